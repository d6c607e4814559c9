package control

import (
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

// runner is the work that a soldier has to do before he goes to his post.
type runner struct {
	errands []directive.Errand
	// final is the post that he goes to afterwards, and worked how long he has been at the first errand.
	final   geom.Pos
	worked  event.Tick
	patient *agent
	stays   bool
	setDown knowledge.Landing
	entry   *entry
}

// jobs gives each job its option and how long it takes. Launching goes by the munition.
var (
	jobs = [...]work{
		directive.DressWound: {dressWound, 30 * event.Second}, directive.PickUp: {pickUp, 3 * event.Second},
		directive.PutDown: {putDown, 2 * event.Second}, directive.PutAboard: {putAboard, 2 * event.Second},
		directive.ShareAmmo: {shareAmmo, 30 * event.Second}, directive.DrawAmmo: {drawAmmo, 25 * event.Second}, directive.GiveUp: {surrender, 0},
	}
	launches = map[event.Munition]work{
		event.Grenade: {throw, 2 * event.Second}, event.SmokeGrenade: {throw, 2 * event.Second}, event.Charge: {layCharge, 10 * event.Second},
		event.MortarBomb: {callMortars, 12 * event.Second}, event.MortarSmoke: {callMortars, 12 * event.Second},
	}
)

type work struct {
	option string
	takes  event.Tick
}

func workOf(e directive.Errand) work {
	if e.Job == directive.Launch {
		return launches[e.Munition]
	}
	return jobs[e.Job]
}

// setErrands gives a soldier his errands. He keeps hold of a casualty only if the first is to pick him up.
func (ai *AI) setErrands(a *agent, post directive.Post) {
	resumes := len(a.errands) > 0 && len(post.Errands) > 0 && a.errands[0] == post.Errands[0]
	a.errands = post.Errands
	a.final = post.At
	a.stays = post.Stays
	if resumes && a.errands[0].Job == directive.DressWound {
		return
	}
	if a.patient != nil && len(a.errands) > 0 && a.errands[0].Job == directive.PickUp && a.errands[0].Who == a.patient.ID {
		a.errands = a.errands[1:]
	} else {
		a.letGo()
	}
	ai.startErrand(a)
}

// startErrand sends a soldier to his next errand, or with none to his post.
func (ai *AI) startErrand(a *agent) {
	a.worked = 0
	switch {
	case len(a.errands) == 0:
		ai.sendTo(a, a.final)
	case a.errands[0].Job == directive.PutAboard:
		ai.sendTo(a, doorOf(a.boarding.vehicle, a.boarding.side))
	case a.errands[0].At == (geom.Pos{}):
		ai.sendTo(a, a.footing())
	default:
		ai.sendTo(a, a.errands[0].At)
	}
}

func (a *agent) lift(patient *agent) {
	a.patient = patient
	patient.Bearer = a.Entity
}

func (a *agent) letGo() {
	if a.patient != nil {
		a.patient.Bearer = nil
		a.patient = nil
	}
}

// offerWork offers the errand that a soldier has come to.
func (ai *AI) offerWork(a *agent) bool {
	if len(a.errands) == 0 {
		return false
	}
	b := ai.ballot.Offer(workOf(a.errands[0]).option).Given(atTheJob, a.arrived)
	if a.endangersPrisoner(a.errands[0]) {
		b.Given(noPrisoner, false)
	}
	return b.Open()
}

// runErrand is half a second of a soldier's errand. He gives up one that he cannot get to, or must not do.
func (ai *AI) runErrand(a *agent) {
	if len(a.errands) == 0 {
		return
	}
	e := a.errands[0]
	if ai.followPatient(a) {
		return
	}
	if a.action == workOf(e).option {
		a.worked += thinkEvery
		a.progressedAt = ai.world.Now
		if e.Job == directive.PickUp {
			ai.drawNear(a, ai.agents[e.Who-1])
		}
		if a.worked < workOf(e).takes {
			return
		}
		if !ai.finish(a, e) {
			ai.startErrand(a)
			a.arrived = false // however near he is, it is not near enough
			return
		}
	} else if !a.blocked() && !a.endangersPrisoner(e) {
		return
	}
	a.errands = a.errands[1:]
	ai.startErrand(a)
}

// followPatient sends a soldier on to a casualty who is not where he was looked for, as after being pulled from a wreck.
// It reports whether it has.
func (ai *AI) followPatient(a *agent) bool {
	const handM = 2.5
	e := a.errands[0]
	if e.Who == 0 || !a.arrived {
		return false
	}
	patient := ai.world.Entity(e.Who)
	if patient.Carrier != nil || patient.Bearer != nil || patient.Pos.Within(a.Pos.Vec, handM) {
		return false
	}
	at, found := ai.graph.Nearest(patient.Pos, handM, func(p geom.Pos) bool { return !ai.inHull(p.Vec, 0.3) })
	if !found || at == e.At {
		return false
	}
	a.errands = slices.Clone(a.errands) // the directive's own are shared
	a.errands[0].At = at
	ai.startErrand(a)
	return true
}

// drawNear pulls a casualty toward whoever is about to lift him.
func (ai *AI) drawNear(a, patient *agent) {
	const pullM = 0.5
	free := patient.Carrier == nil && (patient.Bearer == nil || patient.Bearer == a.Entity)
	near := patient.Pos.Surface == a.Pos.Surface && patient.Pos.Within(a.Pos.Vec, 6*pullM)
	if patient.Health == event.Wounded && free && near {
		a.lift(patient)
		ai.world.Put(patient.Entity, patient.Pos.Step(a.Pos.Vec, pullM).On(a.Pos.Surface), geom.Approach(patient.Z, a.Z, pullM), a.decided())
	}
}

// finish brings about what an errand was for, and reports false if he must get nearer first.
func (ai *AI) finish(a *agent, e directive.Errand) bool {
	w := ai.world
	switch e.Job {
	case directive.DressWound:
		patient := w.Entity(e.Who)
		if patient.Pos.Within(a.Pos.Vec, 4) {
			w.Dress(patient, a.Entity, a.decided())
		}
	case directive.PutDown:
		a.letGo()
	case directive.PutAboard:
		patient := a.patient
		if patient != nil && !a.boarding.canBoard(a) {
			return false
		}
		a.letGo()
		if patient != nil && patient.Health == event.Wounded {
			w.Board(patient.Entity, a.boarding.vehicle.Entity, a.decided())
		}
	case directive.Launch:
		w.Launch(a.Entity, e.Munition, e.Count, e.Aim, a.decided())
	case directive.ShareAmmo:
		ai.shareAmmo(a, &w.Values.Rifle)
		ai.shareAmmo(a, &w.Values.MachineGun)
	case directive.DrawAmmo:
		w.Rearm(a.Entity, int(a.Weapon.Rounds), a.decided())
	case directive.GiveUp:
		ai.giveUp(a)
	}
	return true
}

// shareAmmo evens out one weapon's rounds among those near a soldier who have his directive, with what their casualties had.
func (ai *AI) shareAmmo(a *agent, weapon *world.Weapon) {
	var fit, hurt []*agent
	rounds := 0
	for _, o := range a.side.agents {
		switch {
		case o.Weapon != weapon || o.eyes.Pool != a.eyes.Pool || !o.Pos.Within(a.Pos.Vec, knowledge.PassedAlongM):
			continue
		case o.Health != event.Fit:
			hurt = append(hurt, o)
		case o.directive == a.directive:
			fit = append(fit, o)
		default:
			continue
		}
		rounds += o.Ammo
	}
	for i, o := range append(fit, hurt...) {
		share := min(rounds, int(weapon.Rounds))
		if i < len(fit) {
			share = min(share, rounds/(len(fit)-i))
		}
		ai.world.Rearm(o.Entity, share, a.decided())
		rounds -= share
	}
}

func (ai *AI) errandAbout(a *agent) string {
	e := a.errands[0]
	switch {
	case e.Who != 0:
		return ai.world.Entity(e.Who).Name
	case e.Job == directive.Launch:
		return string(e.Munition)
	case a.patient != nil:
		return a.patient.Name
	}
	return ""
}

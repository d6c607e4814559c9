package control

import (
	"slices"

	"hotwash/ai/control/decision"
	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

// worker is the work that a soldier has to do before he goes to his post.
type worker struct {
	errands []directive.Errand
	// worked is how long he has been at the first of them, and final the post that he goes to afterwards.
	worked event.Tick
	final  geom.Pos
	// patient is the casualty that he carries, or nil.
	patient *person
	// stays keeps him off the vehicle that the rest mount.
	stays bool
}

// job is the option that stands for an errand, and how long that takes.
type job struct {
	option string
	takes  event.Tick
}

var jobs = [...]job{
	directive.DressWound:   {dressWound, 30 * event.Second},
	directive.PickUp:       {pickUp, 3 * event.Second},
	directive.PutDown:      {putDown, 2 * event.Second},
	directive.PutAboard:    {putAboard, 2 * event.Second},
	directive.ShareAmmo:    {shareAmmo, 30 * event.Second},
	directive.DrawAmmo:     {drawAmmo, 25 * event.Second},
	directive.GiveUp:       {surrender, 0},
	directive.TakeOver:     {takeOver, 5 * event.Second},
	directive.TakePrisoner: {takePrisoner, 10 * event.Second},
	directive.HandOver:     {handOver, 15 * event.Second},
}

// launchOptions takes the place of jobs for a launch, whose time is its munition's.
var launchOptions = map[catalog.Use]string{
	catalog.Grenade:    throw,
	catalog.Smoke:      throw,
	catalog.Charge:     layCharge,
	catalog.LineCharge: layCharge,
	catalog.Wire:       layWire,
	catalog.Mines:      layMines,
}

// errandsInHand lists all that the fit of a side have yet to do.
func (s *side) errandsInHand() (errands []directive.Errand) {
	for _, p := range s.people {
		if len(p.work.errands) > 0 && p.self.Fit() {
			errands = append(errands, p.work.errands...)
		}
	}
	return errands
}

// nextJob returns that of his first errand.
func (p *person) nextJob() job {
	errand := p.work.errands[0]
	next := jobs[errand.Job]
	switch {
	case errand.Job == directive.Launch:
		handlingS := p.body().Loadout[errand.Munition].HandlingS
		return job{option: launchOptions[errand.Munition], takes: event.TickAt(handlingS)}
	case errand.Job == directive.DressWound && p.self.Is(catalog.Medic):
		next.takes /= 2
	}
	return next
}

// setErrands gives a soldier his errands. He keeps hold of a casualty only if the first is to pick him up.
func (p *person) setErrands(post directive.Post) {
	work := &p.work
	var first directive.Errand
	if len(post.Errands) > 0 {
		first = post.Errands[0]
	}
	resumes := len(post.Errands) > 0 && len(work.errands) > 0 && work.errands[0] == first

	work.errands = post.Errands
	work.final = post.At
	work.stays = post.Stays
	if resumes && first.Job == directive.DressWound {
		return
	}
	if work.patient != nil && first.Job == directive.PickUp && first.Who == work.patient.self.ID {
		work.errands = work.errands[1:]
	} else {
		p.letGo()
	}
	p.startErrand()
}

// goFirst has a soldier do an errand unasked, and then go on to his post.
func (p *person) goFirst(errand directive.Errand) {
	p.marching.march = nil
	p.work.final = p.post
	p.work.errands = []directive.Errand{errand}
	p.startErrand()
}

// startErrand sends a soldier to his next errand, or with none to his post.
func (p *person) startErrand() {
	p.work.worked = 0
	if len(p.work.errands) == 0 {
		p.sendTo(p.work.final)
		return
	}
	errand := p.work.errands[0]
	switch {
	case errand.Job == directive.PutAboard:
		p.sendTo(p.mounting.boarding.door())
	case errand.At == geom.Pos{}:
		p.sendTo(p.footing())
	default:
		p.sendTo(errand.At)
	}
}

func (p *person) lift(patient *person) {
	p.work.patient = patient
	patient.body().Bearer = p.self
}

func (p *person) letGo() {
	if p.work.patient != nil {
		p.work.patient.body().Bearer = nil
		p.work.patient = nil
	}
}

func (p *person) throwsSmoke() bool {
	errands := p.work.errands
	return p.arrived && len(errands) > 0 && errands[0].Job == directive.Launch && errands[0].Munition == catalog.Smoke
}

// offerWork offers the errand that a soldier has come to.
func (p *person) offerWork(choice *decision.Choice) bool {
	if len(p.work.errands) == 0 {
		return false
	}
	choice.Offer(p.nextJob().option).Given(atTheJob, p.arrived)
	if p.endangersPrisoner(p.work.errands[0]) {
		choice.Given(noPrisoner, false)
	}
	return choice.Open()
}

// runErrand is half a second of a soldier's errand. He gives up one that he cannot get to, or must not do.
func (p *person) runErrand() {
	if len(p.work.errands) == 0 || p.followPatient() {
		return
	}
	errand := p.work.errands[0]
	if p.action != p.nextJob().option {
		if p.blocked() || p.endangersPrisoner(errand) {
			p.dropErrand()
		}
		return
	}

	p.work.worked += thinkEvery
	if errand.Job == directive.Launch { // which may take minutes
		p.progressedAt = p.now()
	}
	if errand.Job == directive.PickUp {
		p.drawNear(p.ai.personOf(p.world.Entity(errand.Who)))
	}
	if p.work.worked < p.nextJob().takes {
		return
	}
	if p.finish(errand) {
		p.dropErrand()
		return
	}
	p.startErrand()
	p.arrived = false // however near he is, it is not near enough
}

func (p *person) dropErrand() {
	p.work.errands = p.work.errands[1:]
	p.progressedAt = p.now()
	p.startErrand()
}

// followPatient sends a soldier on to a casualty who is not where he was looked for, as after being pulled from a
// wreck. It reports whether it has.
func (p *person) followPatient() bool {
	const handM = 2.5
	errand := p.work.errands[0]
	if errand.Who == 0 || !p.arrived {
		return false
	}
	patient := p.world.Entity(errand.Who)
	if patient.Carrier != nil || patient.Person.Bearer != nil || patient.Pos.Within(p.self.Pos.Vec, handM) {
		return false
	}
	at, found := p.graph().Nearest(patient.Pos, handM, func(q geom.Pos) bool { return !p.ai.inHull(q.Vec, 0.3) })
	if !found || at == errand.At {
		return false
	}

	p.work.errands = slices.Clone(p.work.errands) // the directive's own are shared
	p.work.errands[0].At = at
	p.startErrand()
	return true
}

// drawNear pulls a casualty toward whoever is about to lift him.
func (p *person) drawNear(patient *person) {
	const pullM = 0.5
	here, casualty := p.self.Pos, patient.self
	bearer := patient.body().Bearer
	free := casualty.Carrier == nil && (bearer == nil || bearer == p.self)
	near := casualty.Pos.Surface == here.Surface && casualty.Pos.Within(here.Vec, 6*pullM)
	if casualty.Health != event.Wounded || !free || !near {
		return
	}
	if bearer == nil { // he takes hold first, and pulls at his next turn
		p.lift(patient)
		return
	}
	to := casualty.Pos.Step(here.Vec, pullM).On(here.Surface)
	p.world.Put(casualty, to, geom.Approach(casualty.Z, p.self.Z, pullM), p.decided())
}

// finish brings about what an errand was for, and reports false if he must get nearer first.
func (p *person) finish(errand directive.Errand) bool {
	const dressesWithinM = 4
	w := p.world
	switch errand.Job {
	case directive.DressWound:
		patient := w.Entity(errand.Who)
		if patient.Pos.Within(p.self.Pos.Vec, dressesWithinM) {
			w.Dress(patient, p.self, p.decided())
		}
	case directive.PickUp: // he has lifted him already
	case directive.PutDown:
		p.letGo()
	case directive.PutAboard:
		return p.putAboard()
	case directive.Launch:
		w.Launch(p.self, errand.Munition, errand.Aim, p.decided())
	case directive.ShareAmmo:
		for _, weapon := range w.Catalog.Weapons {
			p.shareAmmo(weapon)
		}
	case directive.DrawAmmo:
		w.Rearm(p.self, int(p.self.Arms.Weapon.Rounds), p.decided())
	case directive.GiveUp:
		p.surrender()
	case directive.TakeOver:
		p.takeOverFrom(p.ai.personOf(w.Entity(errand.Who)))
	case directive.TakePrisoner:
		p.takeInCharge(w.Entity(errand.Who))
	case directive.HandOver: // his prisoners lie down once he has no such errand
	}
	return true
}

// putAboard hands the casualty that he carries into the vehicle. It reports false if he is not at its door.
func (p *person) putAboard() bool {
	patient := p.work.patient
	if patient == nil {
		return true
	}
	if !p.mounting.boarding.canBoard(p) {
		return false
	}
	p.letGo()
	if patient.self.Health == event.Wounded {
		p.world.Board(patient.self, p.mounting.boarding.vehicle, p.decided())
	}
	return true
}

// shareAmmo evens out one weapon's rounds among those near a soldier who have his directive, with what their
// casualties had.
func (p *person) shareAmmo(weapon *catalog.Weapon) {
	var fit, hurt []*world.Entity
	rounds := 0
	for _, other := range p.side.people {
		e := other.self
		inReach := other.eyes.Pool == p.eyes.Pool && e.Pos.Within(p.self.Pos.Vec, knowledge.PassedAlongM)
		switch {
		case e.Arms.Weapon != weapon || !inReach:
			continue
		case e.Health != event.Fit:
			hurt = append(hurt, e)
		case other.directive == p.directive:
			fit = append(fit, e)
		default:
			continue
		}
		rounds += e.Arms.Ammo
	}

	// The casualties keep only what the others cannot carry.
	for i, e := range append(fit, hurt...) {
		share := min(rounds, int(weapon.Rounds))
		if i < len(fit) {
			share = min(share, rounds/(len(fit)-i))
		}
		p.world.Rearm(e, share, p.decided())
		rounds -= share
	}
}

func (p *person) errandAbout() string {
	errand := p.work.errands[0]
	switch {
	case errand.Who != 0:
		return p.world.Entity(errand.Who).Name
	case errand.Job == directive.Launch:
		return p.body().Loadout[errand.Munition].Name
	case p.work.patient != nil:
		return p.work.patient.self.Name
	default:
		return ""
	}
}

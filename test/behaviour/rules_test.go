package behaviour

import (
	"slices"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// staleBy is how old a leader's knowledge can be when his words reach the recording.
const staleBy = 3 * event.Second / 2

// checkRules checks that nobody is forgotten, wrongly harmed, or said to be ready when he is not.
func (p played) checkRules() {
	p.checkPositions()
	p.checkRefusals()
	p.checkReserves()
	p.checkWounded()
	p.checkPrisoners()
}

func (p played) fitAmong(ids []event.EntityID, at event.Tick) []*facts.Person {
	var fit []*facts.Person
	for _, id := range ids {
		man := p.Facts().Person(id)
		if man != nil && man.Health(at) == event.Fit && man.Surrender(at) == nil {
			fit = append(fit, man)
		}
	}
	return fit
}

func anyRounds(people []*facts.Person, at event.Tick) bool {
	return slices.ContainsFunc(people, func(man *facts.Person) bool { return man.Rounds(at) > 0 })
}

// placeOf returns the wood or the line that a task is about, or else its bare point.
func (p played) placeOf(task *facts.Task) *terrain.Place {
	for _, place := range p.Recording().Map.Places() {
		if place.Feature != "" && place.At.Within(task.At.Vec, 0.1) {
			return place
		}
	}
	return terrain.Point(task.At.On(geom.Ground), "")
}

// checkPositions holds that a unit which is in position to fight has rounds, and that most of a defence is at its
// place.
func (p played) checkPositions() {
	const nearM = 100
	for _, task := range slices.Concat(p.tasks("support by fire"), p.tasks("defend")) {
		for _, e := range task.Updates {
			s := task.State(e.Tick)
			fit := p.fitAmong(s.Members, e.Tick-staleBy)
			if !e.Body.(*event.TaskUpdated).InPosition || len(fit) == 0 || fit[0].IsVehicle() {
				continue
			}
			if !anyRounds(fit, e.Tick-staleBy) && !anyRounds(fit, e.Tick) {
				p.t.Errorf("at %s %s is in position to %s with no rounds", e.Tick, s.Unit.Name, task.Text)
			}
			away := slices.DeleteFunc(slices.Clone(fit), func(man *facts.Person) bool {
				return p.placeOf(task).Dist(p.pose(man.Entity, e.Tick).Flat()) <= nearM
			})
			// A ship moves on from where the task names.
			ashore := p.pose(fit[0].Entity, e.Tick).Plan().Berth() == geom.Ashore
			if task.Name == "defend" && ashore && 2*len(away) > len(fit) {
				p.t.Errorf(
					"at %s %s is in position to %s with %d of %d far away",
					e.Tick,
					s.Unit.Name,
					task.Text,
					len(away),
					len(fit),
				)
			}
		}
	}
}

// checkRefusals holds that an order which is turned down as it is given ends no other task of that unit.
func (p played) checkRefusals() {
	for _, refused := range p.tasks("") {
		s := refused.State(refused.Created.Tick)
		if refused.Above != nil || s.Status != event.Abandoned || s.Started != nil {
			continue
		}
		for _, other := range s.Unit.Tasks {
			end := other.State(refused.Created.Tick)
			if end.Status == event.Cancelled && end.Since.Tick == refused.Created.Tick &&
				end.Since.Cause == refused.Created.Cause {
				p.t.Errorf(
					"at %s %s would not %s, and yet stopped %s", end.Since.Tick, s.Unit.Name, refused.Text, other.Doing,
				)
			}
		}
	}
}

// checkReserves holds that a reserve does not stand by through another's call for help.
func (p played) checkReserves() {
	const patience = 3 * event.Minute // the radio may need many tries
	for _, call := range p.tasks("call for help") {
		caller := call.State(call.Created.Tick).Unit
		by := call.Created.Tick + patience
		for _, reserve := range p.tasks("stand in reserve") {
			s := reserve.State(by)
			waits := s.Status == event.Active && reserve.Created.Tick < call.Created.Tick && by < p.Recording().End()
			if waits && s.Unit.Side == caller.Side && len(p.fitAmong(caller.Members, by)) > 0 {
				p.t.Errorf(
					"%s called for help at %s, and %s is still in reserve",
					caller.Name,
					call.Created.Tick,
					s.Unit.Name,
				)
			}
		}
	}
}

// checkWounded holds that a wound is dressed within minutes, if a comrade was close by and no enemy is known.
func (p played) checkWounded() {
	const (
		patience = 6 * event.Minute
		closeM   = 30
	)
	for _, e := range p.Facts().Casualties {
		patient := p.Facts().Person(e.Body.(*event.Casualty).Entity)
		by := e.Tick + patience
		if patient.Unit == nil || patient.Side == event.Civilian || by > p.Recording().End() {
			continue
		}
		dressed := slices.ContainsFunc(patient.Fate.Until(by), func(e *event.Event) bool {
			return e.Body.Type() == "aid"
		})
		if dressed || patient.Health(by) != event.Wounded || patient.Surrender(by) != nil ||
			p.metEnemy(patient.Side, by) {
			continue
		}
		lies := p.pose(patient.Entity, by)
		for _, comrade := range p.fitAmong(patient.Unit.Top().Members, by) {
			at := p.pose(comrade.Entity, by)
			if at.Carrier == lies.Carrier && at.Flat().Within(lies.Flat(), closeM) && comrade.Held(by) == nil {
				p.t.Errorf(
					"%s, hit at %s, is not dressed by %s, with %s close by", patient.Name, e.Tick, by, comrade.Name,
				)
				break
			}
		}
	}
}

func (p played) metEnemy(side event.Side, by event.Tick) bool {
	return slices.ContainsFunc(p.Recording().Events(), func(e event.Event) bool {
		contact, ok := e.Body.(*event.Contact)
		return ok && contact.Side == side && !contact.Harmless && e.Tick <= by
	})
}

// checkPrisoners holds that no grenade reaches a man who gave up, before it was thrown, in earshot of whoever threw it.
func (p played) checkPrisoners() {
	const earshotM = 25
	for _, e := range p.Facts().Detonations {
		burst := e.Body.(*event.Detonation)
		throw := p.decisionBehind(e)
		if burst.Munition != "grenade" || throw == nil {
			continue
		}
		thrower := p.Facts().Person(throw.Body.(*event.Decision).Entity)
		for _, exposed := range burst.Exposed {
			man := p.Facts().Person(exposed.Entity)
			gaveUp := man.Surrender(throw.Tick - event.Second)
			if gaveUp == nil || man.Side == thrower.Side || man.Health(throw.Tick) == event.Killed {
				continue
			}
			lies := p.pose(man.Entity, gaveUp.Tick)
			sameRoom := p.Recording().Map.RoomAt(lies.Plan()) == p.Recording().Map.RoomAt(burst.At.Flat().On(
				lies.Surface,
			))
			if sameRoom && p.pose(thrower.Entity, gaveUp.Tick).Flat().Within(lies.Flat(), earshotM) {
				p.t.Errorf(
					"at %s %s threw a grenade at %s, who gave up at %s",
					throw.Tick,
					thrower.Name,
					man.Name,
					gaveUp.Tick,
				)
			}
		}
	}
}

// decisionBehind returns the soldier's decision that an event comes of, or nil.
func (p played) decisionBehind(e *event.Event) *event.Event {
	for ; e != nil; e = p.Facts().Event(e.Cause) {
		d, ok := e.Body.(*event.Decision)
		if ok && d.Entity != 0 {
			return e
		}
	}
	return nil
}

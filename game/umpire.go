package game

import (
	"fmt"
	"slices"

	"hotwash/internal/event"
	"hotwash/internal/scenario"
	"hotwash/internal/spell"
	"hotwash/internal/terrain"
	"hotwash/internal/world"
)

const (
	// reachedM is how near to a point or a building counts as being at it.
	reachedM = 25.0
	// windDown is the longest that a won mission runs on, so that its units can report their tasks done.
	windDown = 10 * event.Second
)

// umpire judges the objectives by the truth.
type umpire struct {
	objectives []*objective
	// wonBy is the event that won the mission, once one has, and wonAt its time.
	wonBy event.ID
	wonAt event.Tick
}

type objective struct {
	scenario.Objective
	place *terrain.Place
	// rooms are those of the place that anyone of blue could walk into.
	rooms []*terrain.Room
	after *objective
	// met and lost are never both set. A limit starts out met.
	met, lost bool
	event     event.ID
}

func (o *objective) isLimit() bool {
	_, is := o.LimitsCasualties()
	return is
}

func (e *exercise) setObjectives() {
	for _, spec := range e.scenario.Objectives {
		o := &objective{Objective: spec}
		for _, earlier := range e.umpire.objectives {
			if earlier.Name == spec.After {
				o.after = earlier
			}
		}
		e.umpire.objectives = append(e.umpire.objectives, o)
		if o.isLimit() {
			e.rule(o, true, "there are no casualties yet", missionEvent)
			continue
		}
		o.place, _ = spec.Place.On(e.scenario.Map) // the loader has checked it
		rooms := e.scenario.Map.RoomsIn(o.place)
		if o.rooms = slices.DeleteFunc(slices.Clone(rooms), e.sealedOff); len(o.rooms) == 0 {
			o.rooms = rooms
		}
	}
}

func (e *exercise) sealedOff(r *terrain.Room) bool {
	return !slices.ContainsFunc(e.world.People, func(p *world.Person) bool { return p.Side == event.Blue && e.graph.Connected(p.Pos, r.Place.At) })
}

func (e *exercise) rule(o *objective, met bool, reason string, cause event.ID) {
	o.met, o.lost = met, !met
	o.event = e.journal.Add(&event.Objective{Name: o.Name, Met: met, Reason: reason}, cause)
}

// judge ends the exercise when it is won or lost.
func (e *exercise) judge(stopping bool) {
	u, timeUp := &e.umpire, e.now() >= e.scenario.TimeLimit
	if u.wonBy == 0 && (e.now()%handOverEvery == 0 || timeUp) {
		e.judgeObjectives(timeUp)
	}
	if u.wonBy != 0 && (timeUp || stopping || e.forces[0].ready() || e.now() >= u.wonAt+windDown) {
		e.end(event.Success, "every objective was met", u.wonBy)
	}
}

func (e *exercise) judgeObjectives(timeUp bool) {
	won, attempted, latest := true, false, missionEvent
	for _, o := range e.umpire.objectives {
		e.judgeObjective(o)
		if o.Optional {
			continue
		}
		if o.lost {
			e.end(event.Failure, fmt.Sprintf("%s can no longer be met", spell.Quote(o.Name)), o.event)
			return
		}
		won, attempted, latest = won && o.met, attempted || !o.isLimit(), max(latest, o.event)
	}
	for i, r := range e.roster.people {
		if p := e.world.People[i]; r.force.Kind == scenario.Commander && p.Side == event.Blue && p.Health == event.Killed {
			e.end(event.Failure, "the commander was killed", p.Casualty)
			return
		}
	}
	// A mission that sets only limits is won by keeping them to the end.
	switch {
	case won && (attempted || timeUp):
		e.umpire.wonBy, e.umpire.wonAt = latest, e.now()
	case timeUp:
		e.end(event.Failure, "time ran out", missionEvent)
	}
}

func (e *exercise) judgeObjective(o *objective) {
	switch {
	case o.lost:
	case o.isLimit():
		side, _ := o.LimitsCasualties()
		if hurt, last := e.count(func(p *world.Person) bool { return p.Side == side && !p.Fit() }); hurt > o.Limit {
			e.rule(o, false, fmt.Sprintf("%s casualties reached %d, and the limit was %d", side, hurt, o.Limit), last)
		}
	case o.met:
	case o.after != nil && o.after.lost:
		e.rule(o, false, "it comes after "+spell.Quote(o.After), o.after.event)
	case o.after != nil && !o.after.met:
	case o.Goal == scenario.Cleared:
		e.judgeCleared(o)
	default:
		e.judgeReached(o)
	}
}

// count counts the people who pass a test, and returns the latest casualty event among them.
func (e *exercise) count(test func(*world.Person) bool) (n int, last event.ID) {
	last = missionEvent
	for _, p := range e.world.People {
		if test(p) {
			n, last = n+1, max(last, p.Casualty)
		}
	}
	return n, last
}

func (e *exercise) judgeCleared(o *objective) {
	if fit, _ := e.count(func(p *world.Person) bool { return p.Side == event.Blue && p.Fit() }); fit == 0 {
		_, last := e.count(func(p *world.Person) bool { return p.Side == event.Blue })
		e.rule(o, false, "nobody is left to do it", last)
		return
	}
	entered, cause := e.world.Entered(event.Blue), missionEvent
	for _, r := range o.rooms {
		if cause = max(cause, entered[r.ID]); entered[r.ID] == 0 {
			return
		}
	}
	for _, p := range e.world.People {
		if p.Side == event.Red && e.scenario.Map.Holds(o.place, p.Pos) {
			if cause = max(cause, p.Casualty); p.CanFight() {
				return
			}
		}
	}
	e.rule(o, true, "every room has been entered, and no enemy there can fight", cause)
}

func (e *exercise) judgeReached(o *objective) {
	living, there, last := 0, 0, missionEvent
	for _, id := range e.roster.find(event.Blue, o.Unit).People() {
		p := e.world.Person(id)
		last = max(last, p.Casualty)
		if p.Health != event.Killed {
			living, there = living+1, there+int(event.Truth(e.isAt(p, o.place)))
		}
	}
	switch {
	case living == 0:
		e.rule(o, false, "nobody of "+o.Unit+" is alive", last)
	case there == living:
		e.rule(o, true, "everyone of "+o.Unit+" who is alive is at "+o.place.Spoken, missionEvent)
	}
}

func (e *exercise) isAt(p *world.Person, place *terrain.Place) bool {
	if place.Kind == terrain.KindArea {
		return place.At.Within(p.Pos.Vec, max(place.Radius, reachedM))
	}
	return place.Dist(p.Pos.Vec) <= reachedM
}

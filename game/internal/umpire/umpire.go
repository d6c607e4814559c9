// Package umpire judges a mission's objectives by the truth.
package umpire

import (
	"fmt"
	"slices"

	"hotwash/game/internal/roster"
	"hotwash/internal/known"
	"hotwash/nav"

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
	windDown   = 10 * event.Second
	judgeEvery = event.Second / 2
)

// Umpire judges one run.
type Umpire struct {
	world    *world.World
	scenario *scenario.Scenario
	roster   *roster.Roster
	flags    []*flag
	// End is set once the mission is won or lost, and Cause to the event that settled it.
	End   *event.End
	Cause event.ID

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
	// tally lists the events that count toward an objective which asks for a number of them.
	tally []event.ID
}

// New sets a mission's objectives and flags up in a world that has its people.
func New(w *world.World, graph *nav.Graph, s *scenario.Scenario, r *roster.Roster) *Umpire {
	u := &Umpire{world: w, scenario: s, roster: r}
	for _, spec := range s.Flags {
		f := &flag{Flag: known.Flag{Name: spec.Name, Side: spec.Side, Home: spec.Home}}
		u.changeFlag(f, event.FlagHome, 0, event.First)
		u.flags = append(u.flags, f)
	}
	for _, spec := range s.Objectives {
		u.objectives = append(u.objectives, u.newObjective(spec, graph))
	}
	return u
}

func (u *Umpire) newObjective(spec scenario.Objective, graph *nav.Graph) *objective {
	o := &objective{Objective: spec}
	for _, earlier := range u.objectives {
		if earlier.Name == spec.After {
			o.after = earlier
		}
	}
	o.place, _ = spec.Place.On(u.scenario.Map) // the loader has checked it
	switch {
	case o.Goal == scenario.Holds:
		u.rule(o, true, "the enemy has not taken it", event.First)
	case o.IsLimit():
		u.rule(o, true, "there are no casualties yet", event.First)
	case o.Goal == scenario.Cleared:
		rooms := u.scenario.Map.RoomsIn(o.place)
		sealedOff := func(r *terrain.Room) bool {
			return !slices.ContainsFunc(u.world.Entities, func(p *world.Entity) bool { return p.Side == event.Blue && graph.Connected(p.Pos, r.Place.At) })
		}
		if o.rooms = slices.DeleteFunc(slices.Clone(rooms), sealedOff); len(o.rooms) == 0 {
			o.rooms = rooms
		}
	}
	return o
}

// Finish ends the mission.
func (u *Umpire) Finish(outcome event.Outcome, reason string, cause event.ID) {
	u.End, u.Cause = &event.End{Outcome: outcome, Reason: reason}, cause
}

func (u *Umpire) rule(o *objective, met bool, reason string, cause event.ID) {
	o.met, o.lost = met, !met
	o.event = u.world.Log.Add(&event.Objective{Name: o.Name, Met: met, Reason: reason}, cause)
}

// Judge is called once a frame. A won mission ends at once if blue is ready, which it is once its tasks have settled.
func (u *Umpire) Judge(ready bool) {
	if u.End != nil {
		return
	}
	now := u.world.Now
	timeUp := now >= u.scenario.TimeLimit
	if u.wonBy == 0 && (now%judgeEvery == 0 || timeUp) {
		for _, f := range u.flags {
			u.judgeFlag(f)
		}
		u.judgeObjectives(timeUp)
	}
	if u.wonBy != 0 && (timeUp || ready || now >= u.wonAt+windDown) {
		u.Finish(event.Success, "every objective was met", u.wonBy)
	}
}

func (u *Umpire) judgeObjectives(timeUp bool) {
	won, attempted, latest := true, false, event.First
	for _, o := range u.objectives {
		u.judgeObjective(o)
		if o.Optional {
			continue
		}
		if o.lost {
			u.Finish(event.Failure, fmt.Sprintf("%s can no longer be met", spell.Quote(o.Name)), o.event)
			return
		}
		won, attempted, latest = won && o.met, attempted || !o.IsLimit(), max(latest, o.event)
	}
	for i, r := range u.roster.People {
		if p := u.world.Entities[i]; r.Force.Kind == scenario.Commander && p.Side == event.Blue && p.Health == event.Killed {
			u.Finish(event.Failure, "the commander was killed", p.Casualty)
			return
		}
	}
	if id := u.roster.Trainee(); id != 0 && u.world.Entity(id).Health == event.Killed {
		u.Finish(event.Failure, "the trainee was killed", u.world.Entity(id).Casualty)
		return
	}
	// A mission that sets only limits is won by keeping them to the end, which for a defence comes when the enemy is beaten.
	switch {
	case won && (attempted || timeUp || u.defenceOver()):
		u.wonBy, u.wonAt = latest, u.world.Now
	case timeUp:
		u.Finish(event.Failure, "time ran out", event.First)
	}
}

func (u *Umpire) defenceOver() bool {
	return slices.ContainsFunc(u.objectives, func(o *objective) bool { return o.Goal == scenario.Holds }) &&
		!slices.ContainsFunc(u.world.Entities, func(p *world.Entity) bool { return p.Side == event.Red && inAction(p) })
}

// inAction reports whether someone can still fight or is still to come, or an unarmed vehicle can still move.
func inAction(p *world.Entity) bool {
	return p.CanFight() || p.Absent || p.Craft != nil && !p.Craft.Immobile && !p.IsShip()
}

func (u *Umpire) judgeObjective(o *objective) {
	switch {
	case o.lost:
	case o.Goal == scenario.Holds:
		u.judgeHeld(o)
	case o.IsLimit():
		side, _ := o.LimitsCasualties()
		if hurt, last := u.count(func(p *world.Entity) bool { return p.Side == side && p.Craft == nil && p.Health != event.Fit }); hurt > o.Limit {
			u.rule(o, false, fmt.Sprintf("%s casualties reached %d, and the limit was %d", side, hurt, o.Limit), last)
		}
	case o.met:
	case o.after != nil && o.after.lost:
		u.rule(o, false, "it comes after "+spell.Quote(o.After), o.after.event)
	case o.after != nil && !o.after.met:
	case o.Goal == scenario.Cleared:
		u.judgeCleared(o)
	case o.Goal == scenario.Defeated:
		u.judgeDefeated(o)
	case o.Limit > 0:
		u.judgeTally(o)
	case o.Goal == scenario.Captures:
		u.judgeCapture(o)
	default:
		u.judgeReached(o)
	}
}

// count counts the people who pass a test, and returns the latest casualty event among them.
func (u *Umpire) count(test func(*world.Entity) bool) (n int, last event.ID) {
	last = event.First
	for _, p := range u.world.Entities {
		if test(p) && (int(p.ID) <= len(u.roster.People) || p.Side != event.Blue) { // another simulator's friends are not the company
			n, last = n+1, max(last, p.Casualty)
		}
	}
	return n, last
}

func (u *Umpire) judgeCleared(o *objective) {
	if fit, _ := u.count(func(p *world.Entity) bool { return p.Side == event.Blue && p.Fit() && !p.IsShip() }); fit == 0 {
		_, last := u.count(func(p *world.Entity) bool { return p.Side == event.Blue })
		u.rule(o, false, "nobody is left to do it", last)
		return
	}
	entered, cause := u.world.Entered(event.Blue), event.First
	for _, r := range o.rooms {
		if cause = max(cause, entered[r.ID]); entered[r.ID] == 0 {
			return
		}
	}
	for _, p := range u.world.Entities {
		if p.Side == event.Red && u.isIn(p, o.place) {
			if cause = max(cause, p.Casualty); p.CanFight() {
				return
			}
		}
	}
	u.rule(o, true, "every room has been entered, and no enemy there can fight", cause)
}

func (u *Umpire) isIn(p *world.Entity, place *terrain.Place) bool {
	return u.scenario.Map.Holds(place, p.Pos) && u.grounded(p)
}

func (u *Umpire) judgeHeld(o *objective) {
	present := func(side event.Side) bool {
		return slices.ContainsFunc(u.world.Entities, func(p *world.Entity) bool { return p.Side == side && inAction(p) && u.isIn(p, o.place) })
	}
	if present(event.Red) && !present(event.Blue) {
		_, last := u.count(func(p *world.Entity) bool { return p.Side == event.Blue && u.isIn(p, o.place) })
		u.rule(o, false, "the enemy is in "+o.place.Spoken+", and nobody of ours who can fight is", last)
	}
}

func (u *Umpire) judgeDefeated(o *objective) {
	last := event.First
	for _, name := range o.Units {
		for _, id := range u.roster.Find(event.Red, name).People() {
			p := u.world.Entity(id)
			if last = max(last, p.Casualty); inAction(p) {
				return
			}
		}
	}
	u.rule(o, true, "all of them are out of action", last)
}

func (u *Umpire) judgeReached(o *objective) {
	living, there, last := 0, 0, event.First
	for _, id := range u.roster.Find(event.Blue, o.Unit).People() {
		p := u.world.Entity(id)
		last = max(last, p.Casualty)
		if p.Health != event.Killed {
			living, there = living+1, there+int(event.Truth(IsAt(p, o.place) && u.grounded(p)))
		}
	}
	switch {
	case living == 0:
		u.rule(o, false, "nobody of "+o.Unit+" is alive", last)
	case there == living:
		u.rule(o, true, "everyone of "+o.Unit+" who is alive is at "+o.place.Spoken, event.First)
	}
}

// IsAt reports whether someone counts as being at a place.
func IsAt(p *world.Entity, place *terrain.Place) bool {
	if place.Ship != nil {
		return p.Pos.Berth() == place.At.Berth()
	}
	if place.Kind == terrain.KindArea {
		return place.At.Within(p.Pos.Vec, max(place.Radius, reachedM))
	}
	return place.Dist(p.Pos.Vec) <= reachedM
}

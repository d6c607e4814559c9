// Package objectives judges a mission's objectives from the true state of the world.
package objectives

import (
	"fmt"
	"slices"

	"hotwash/ai/knowledge"
	"hotwash/game/sim/forces"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
	"hotwash/nav"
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
	roster   *forces.Roster
	flags    []*flag
	// End is set once the mission is won or lost, and Cause to the event that settled it.
	End   *event.End
	Cause event.ID

	objectives []*objective
	// waiting holds the objectives that do not count: those that are on order, and those that have been cancelled.
	waiting []*objective
	// wonBy is the event that won the mission, once one has, and wonAt its time.
	wonBy event.ID
	wonAt event.Tick
}

type objective struct {
	scenario.Objective
	place *terrain.Place
	// rooms lists the rooms of the place that anyone of blue could walk into.
	rooms []*terrain.Room
	after *objective
	// met and lost are never both set. A limit starts out met.
	met, lost bool
	// event is the last ruling on the objective, and reason is that ruling's reason. turnsOn lists whom blue must see
	// before it can know of the ruling.
	event   event.ID
	reason  string
	turnsOn []*world.Entity
	// tally lists the events that count toward an objective which asks for a number of them.
	tally []event.ID
}

// New sets a mission's objectives and flags up in a world that has its people.
func New(w *world.World, graph *nav.Graph, s *scenario.Scenario, r *forces.Roster) *Umpire {
	u := &Umpire{world: w, scenario: s, roster: r}
	for _, spec := range s.Flags {
		f := &flag{Flag: knowledge.Flag{Name: spec.Name, Side: spec.Side, Home: spec.Home}}
		u.changeFlag(f, event.FlagHome, 0, event.First)
		u.flags = append(u.flags, f)
	}
	for _, spec := range s.Objectives {
		o := u.newObjective(spec, graph)
		if spec.OnOrder {
			u.waiting = append(u.waiting, o)
		} else {
			u.assign(o, event.First)
		}
	}
	return u
}

// ChangeTask has one objective count from now on, and another no longer. Either name may be empty. A mission that was
// just won is not, if the change leaves something to do.
func (u *Umpire) ChangeTask(assign, cancel string, cause event.ID) {
	if i := slices.IndexFunc(u.objectives, func(o *objective) bool { return o.Name == cancel }); i >= 0 {
		u.waiting = append(u.waiting, u.objectives[i])
		u.objectives = slices.Delete(u.objectives, i, i+1)
	}
	if i := slices.IndexFunc(u.waiting, func(o *objective) bool { return o.Name == assign }); i >= 0 {
		u.assign(u.waiting[i], cause)
		u.waiting = slices.Delete(u.waiting, i, i+1)
		u.wonBy = 0
	}
	for _, o := range u.objectives {
		if o.after != nil && o.after.Name == cancel {
			o.after = nil
		}
	}
}

// assign has an objective count. One that is a limit starts out met.
func (u *Umpire) assign(o *objective, cause event.ID) {
	u.objectives = append(u.objectives, o)
	switch {
	case o.Goal == scenario.Holds:
		u.rule(o, verdict{met: true, reason: "the enemy has not taken it", cause: cause})
	case o.IsLimit():
		u.rule(o, verdict{met: true, reason: fmt.Sprintf("the limit of %d has not been passed", o.Count), cause: cause})
	}
}

func (u *Umpire) newObjective(spec scenario.Objective, graph *nav.Graph) *objective {
	o := &objective{Objective: spec}
	for _, earlier := range slices.Concat(u.objectives, u.waiting) {
		if earlier.Name == spec.After {
			o.after = earlier
		}
	}
	if spec.Place != (scenario.Location{}) {
		o.place, _ = spec.Place.On(u.scenario.Map) // the loader has checked it
	}
	if o.Goal == scenario.Cleared {
		rooms := u.scenario.Map.RoomsIn(o.place)
		sealedOff := func(r *terrain.Room) bool {
			return !slices.ContainsFunc(u.world.Entities(), func(p *world.Entity) bool {
				return p.Side == event.Blue && graph.Connected(p.Pos, r.Place.At)
			})
		}
		o.rooms = slices.DeleteFunc(slices.Clone(rooms), sealedOff)
		if len(o.rooms) == 0 {
			o.rooms = rooms
		}
	}
	return o
}

// Finish ends the mission, and logs a final ruling on each objective that is not yet settled.
func (u *Umpire) Finish(outcome event.Outcome, reason string, cause event.ID) {
	u.End = &event.End{Outcome: outcome, Reason: reason}
	u.Cause = cause
	for _, o := range u.objectives {
		if o.settled() {
			continue
		}
		v := u.verdictOn(o)
		if u.wonBy != 0 && !o.Optional && !v.met { // a win stands while units report
			v = verdict{met: true, reason: "it was kept until the mission was won", cause: u.wonBy}
		}
		if v.reason != o.reason {
			u.rule(o, v)
		}
	}
}

// Outstanding reports whether any required objective is not met.
func (u *Umpire) Outstanding() bool {
	return slices.ContainsFunc(u.objectives, func(o *objective) bool { return !o.Optional && !o.met })
}

func (o *objective) settled() bool { return o.lost || o.met && !o.IsLimit() }

func (u *Umpire) rule(o *objective, v verdict) {
	o.met = v.met
	o.lost = !v.met
	o.reason = v.reason
	o.turnsOn = v.turnsOn
	ruling := &event.Objective{Name: o.Name, Met: v.met, Reason: v.reason}
	for _, p := range v.turnsOn {
		ruling.TurnsOn = append(ruling.TurnsOn, p.ID)
	}
	o.event = u.world.Log.Add(ruling, v.cause)
}

// Judge is called once a frame. ready says that blue's tasks have all ended or taken position. A won mission ends as
// soon as blue is ready, or else after windDown.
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
		if slices.ContainsFunc(u.objectives, func(o *objective) bool { return !o.met }) {
			u.End.Reason = "every required objective was met"
		}
	}
}

func (u *Umpire) judgeObjective(o *objective) {
	if o.settled() {
		return
	}
	v := u.verdictOn(o)
	if v.settled {
		u.rule(o, v)
	}
}

func (u *Umpire) judgeObjectives(timeUp bool) {
	won := true
	attempted := false
	latest := event.First
	for _, o := range u.objectives {
		u.judgeObjective(o)
		if o.Optional {
			continue
		}
		if o.lost {
			u.Finish(event.Failure, fmt.Sprintf("%s can no longer be met", text.Quote(o.Name)), o.event)
			return
		}
		won = won && o.met
		attempted = attempted || !o.IsLimit()
		latest = max(latest, o.event)
	}
	for i, r := range u.roster.People {
		p := u.world.Entities()[i]
		if r.Force.Kind == scenario.Commander && p.Side == event.Blue && p.Health == event.Killed {
			u.Finish(event.Failure, "the commander was killed", p.Last.Casualty)
			return
		}
	}
	id := u.roster.Trainee()
	if id != 0 && u.world.Entity(id).Health == event.Killed {
		u.Finish(event.Failure, "the trainee was killed", u.world.Entity(id).Last.Casualty)
		return
	}
	// A mission whose objectives are all limits is won by keeping them to the end. A defence ends early, when the enemy
	// is beaten.
	switch {
	case won && (attempted || timeUp || u.defenceOver()):
		u.wonBy = latest
		u.wonAt = u.world.Now
	case timeUp:
		u.Finish(event.Failure, "time ran out", event.First)
	}
}

func (u *Umpire) defenceOver() bool {
	return slices.ContainsFunc(u.objectives, func(o *objective) bool { return o.Goal == scenario.Holds }) &&
		!slices.ContainsFunc(u.world.Entities(), func(p *world.Entity) bool {
			return p.Side == event.Red && inAction(p)
		})
}

// inAction reports whether someone can still fight or is still to come, or an unarmed vehicle can still move.
func inAction(e *world.Entity) bool {
	canDrive := e.Kind == world.VehicleKind && !e.Immobile()
	return e.CanFight() || e.Absent || canDrive
}

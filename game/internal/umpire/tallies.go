package umpire

import (
	"fmt"

	"hotwash/internal/event"
	"hotwash/internal/scenario"
	"hotwash/internal/spell"
)

// Note counts the loads and the landings among a frame's events toward the objectives that ask for them.
func (u *Umpire) Note(events []event.Event) {
	for _, e := range events {
		switch b := e.Body.(type) {
		case *event.Transfer:
			u.tally(scenario.Receives, b.To, !b.Lost, e.ID)
		case *event.Recovery:
			u.tally(scenario.Recoveries, b.Ship, !b.Emergency, e.ID)
			u.tally(scenario.Calls, b.Ship, !b.Emergency && b.Called, e.ID)
		}
	}
}

func (u *Umpire) tally(goal scenario.Goal, ship event.EntityID, counts bool, id event.ID) {
	for _, o := range u.objectives {
		if counts && o.Goal == goal && spell.Same(o.Unit, u.world.Entity(ship).Name) {
			o.tally = append(o.tally, id)
		}
	}
}

func (u *Umpire) judgeTally(o *objective) {
	what := map[scenario.Goal]string{scenario.Receives: "load", scenario.Recoveries: "safe landing", scenario.Calls: "called landing"}
	if len(o.tally) >= o.Limit {
		u.rule(o, true, fmt.Sprintf("%s has had %s", o.Unit, spell.Count(o.Limit, what[o.Goal])), o.tally[o.Limit-1])
	}
}

package objectives

import (
	"fmt"

	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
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
		if counts && o.Goal == goal && text.Same(o.Unit, u.world.Entity(ship).Name) {
			o.tally = append(o.tally, id)
		}
	}
}

var tallied = map[scenario.Goal]string{
	scenario.Receives: "load", scenario.Recoveries: "safe landing", scenario.Calls: "called landing",
}

func (u *Umpire) judgeTally(o *objective) verdict {
	wanted := text.Count(o.Count, tallied[o.Goal])
	if len(o.tally) < o.Count {
		return open("%s had had %d of the %s", o.Unit, len(o.tally), wanted)
	}
	return verdict{
		met:     true,
		settled: true,
		reason:  fmt.Sprintf("%s has had %s", o.Unit, wanted),
		cause:   o.tally[o.Count-1],
	}
}

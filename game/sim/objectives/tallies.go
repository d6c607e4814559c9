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
			if !b.Lost {
				u.tally(scenario.Receives, b.To, e.ID)
			}
		case *event.Recovery:
			if b.Emergency {
				continue
			}
			u.tally(scenario.Recoveries, b.Ship, e.ID)
			if b.Called {
				u.tally(scenario.Calls, b.Ship, e.ID)
			}
		}
	}
}

// tally counts an event toward each objective that has the given goal for the given ship.
func (u *Umpire) tally(goal scenario.Goal, ship event.EntityID, id event.ID) {
	for _, o := range u.objectives {
		if o.Goal == goal && text.Same(o.Unit, u.world.Entity(ship).Name) {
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
		return undecided("%s had had %d of the %s", o.Unit, len(o.tally), wanted)
	}
	return verdict{
		met:     true,
		settled: true,
		reason:  fmt.Sprintf("%s has had %s", o.Unit, wanted),
		cause:   o.tally[o.Count-1],
	}
}

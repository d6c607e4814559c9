// Package sim is the simulation: everything that decides what happens in a run, and nothing else.
// It has no files, no recording and no pace.
//
// Three things make a run:
//
//   - Rules is what never changes: the map, the catalog, the doctrine and the plans. Any number of runs share one.
//   - State is all that does change: the world, the minds, what each side knows, and the inputs that are waiting.
//     It is plain data, so Fork can copy it at any tick.
//   - A Worker steps a state. It holds the Lua states and the path finders, which are costly and remember nothing
//     that matters. Each goroutine has its own.
//
// The same rules and the same inputs always give the same run.
package sim

import (
	"hotwash/ai/doctrine"
	"hotwash/game/sim/forces"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/missions"
	"hotwash/nav"
)

// Rules holds everything about a run that does not change.
type Rules struct {
	// Scenario's map has the plans' graphics drawn on it.
	Scenario *scenario.Scenario
	// Graph is the navigation graph of the ground before any wall is breached.
	Graph    *nav.Graph
	Doctrine *doctrine.Library
	Plans    map[event.Side]*order.Plan
	Roster   *forces.Roster
	Seed     int64
	// Triggers returns the mission's scripts in a Lua state that has run none of them.
	Triggers func() (*missions.Triggers, error)
}

// FightingSides lists the sides that have a plan and a command AI.
var FightingSides = [...]event.Side{event.Blue, event.Red}

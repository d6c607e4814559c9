package vehicle

import (
	"iter"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
	"hotwash/nav"
)

// Fleet holds the pilot of every vehicle in a world.
type Fleet struct {
	World *world.World
	Graph *nav.Graph
	// Finders holds the path finders of the worker that is stepping the simulation. A fork does not copy them.
	Finders *nav.Finders `copy:"-"`
	Pilots  []*Pilot

	// index has the same vehicles as Pilots, and reachM is the greatest reach of any.
	index  world.Index
	reachM float64
}

// Add gives a vehicle a pilot.
func (f *Fleet) Add(v *world.Entity) *Pilot {
	p := &Pilot{Self: v, Platform: v.Platform(), Arrived: true, world: f.World, fleet: f, path: geom.Path{v.Pos.Vec}}
	p.flight = flight{home: v.Pos.Vec, hovers: !p.grounded(), stoppedAt: event.Never}
	f.Pilots = append(f.Pilots, p)
	f.index.Add(v)
	f.reachM = max(f.reachM, p.Platform.ReachM())
	p.startAtSea()
	return p
}

// Refresh takes note of where they all are. Call it once a frame.
func (f *Fleet) Refresh() { f.index.Refresh(f.World) }

// Around yields the pilot of each vehicle that may reach into a box, in order.
func (f *Fleet) Around(box geom.Box) iter.Seq[*Pilot] {
	return func(yield func(*Pilot) bool) {
		for run := range f.index.Runs(box.Grow(f.reachM), world.Everyone) {
			for _, p := range f.Pilots[run.From:run.To] {
				if !yield(p) {
					return
				}
			}
		}
	}
}

func (f *Fleet) pilotOf(v *world.Entity) *Pilot {
	if i := slices.Index(f.index.Entities, v); i >= 0 {
		return f.Pilots[i]
	}
	return nil
}

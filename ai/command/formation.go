package command

import (
	"hotwash/internal/doctrine"
	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/known"
)

const (
	// intervalM is the gap between men, and between the sub-units of a wedge.
	intervalM = 5.0
	// A column of more than a team is two files this far apart. A line of more than a team closes up to this interval.
	filesApartM, lineIntervalM = 3.0, 3.0
	teamSize                   = 5
)

// formationSlots gives each fit member of a group his place: x forward of the front man, y to the right of the route.
func formationSlots(g *doctrine.Group, f event.Formation, k *known.Side) map[event.EntityID]geom.Vec {
	slots := map[event.EntityID]geom.Vec{}
	if f == event.Wedge {
		placeWedge(g, k, geom.Vec{}, slots)
		return slots
	}
	if f == event.Bound {
		f = event.Line
	}
	people := k.Fit(marchingOrder(g))
	n := float64(len(people))
	for i, id := range people {
		i := float64(i)
		fromMiddle := i - geom.Mul(n-1, 0.5)
		switch {
		case f == event.Line && n <= teamSize:
			slots[id] = geom.V(0, fromMiddle*intervalM)
		case f == event.Line:
			slots[id] = geom.V(0, fromMiddle*lineIntervalM)
		case n <= teamSize:
			slots[id] = geom.V(-i*intervalM, 0)
		default:
			slots[id] = geom.V(-i*intervalM/2, (float64(int(i)%2)-0.5)*filesApartM)
		}
	}
	return slots
}

// marchingOrder puts a unit's leaders behind its first part.
func marchingOrder(g *doctrine.Group) []event.EntityID {
	if len(g.Parts) == 0 {
		return g.Own
	}
	people := append(append([]event.EntityID{}, marchingOrder(g.Parts[0])...), g.Own...)
	for _, part := range g.Parts[1:] {
		people = append(people, marchingOrder(part)...)
	}
	return people
}

// wedgeSlot returns the i-th place of a wedge: the point, then right and left in turn, each pair a rank further back.
func wedgeSlot(i int, back, out float64) geom.Vec {
	rank := float64((i + 1) / 2)
	if i%2 == 0 {
		out = -out
	}
	return geom.V(geom.Mul(-rank, back), geom.Mul(rank, out))
}

// placeWedge puts a team in a wedge, a squad's teams one behind the other, and a platoon's squads in a wedge of their own.
// It returns how deep the group is.
func placeWedge(g *doctrine.Group, k *known.Side, front geom.Vec, slots map[event.EntityID]geom.Vec) (depthM float64) {
	const squadsApartM = 24.0
	own := k.Fit(g.Own)
	if len(g.Parts) == 0 {
		for i, id := range own {
			slots[id] = front.Add(wedgeSlot(i, intervalM, intervalM))
		}
		return geom.Mul(float64(len(own)/2), intervalM)
	}
	for i, part := range g.Parts {
		at := geom.V(-depthM, 0)
		if g.Unit.Echelon == event.Platoon {
			at = wedgeSlot(i, squadsApartM, squadsApartM)
		}
		depthM = max(depthM, placeWedge(part, k, front.Add(at), slots)-at.X) + intervalM
		for j, id := range own {
			if i == 0 {
				slots[id] = front.Add(geom.V(-depthM, geom.Mul(float64(j), filesApartM)))
			}
		}
	}
	return depthM
}

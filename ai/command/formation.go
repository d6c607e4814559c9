package command

import (
	"hotwash/ai/doctrine"
	"hotwash/ai/formation"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

const (
	// intervalM is the gap between men, and between the sub-units of a wedge.
	intervalM = formation.IntervalM
	// A column of more than a team is two files this far apart. A line of more than a team closes up to this interval.
	filesApartM   = 3.0
	lineIntervalM = 3.0
	teamSize      = 5
)

// formationSlots gives each fit member of a group his place: x forward of the front man, y to the right of the route.
func formationSlots(g *doctrine.Group, f event.Formation, k *knowledge.Side) map[event.EntityID]geom.Vec {
	slots := map[event.EntityID]geom.Vec{}
	if f == event.Wedge {
		placeWedge(g, k, geom.Vec{}, slots)
		return slots
	}
	if f == event.Bound {
		f = event.Line
	}
	people := k.Fit(marchingOrder(g))
	n := len(people)
	for i, id := range people {
		at := teamSlot(f, i, n)
		switch {
		case n <= teamSize:
		case f == event.Line:
			at = at.Scale(lineIntervalM / intervalM)
		default:
			at = geom.V(at.X/2, (float64(i%2)-0.5)*filesApartM)
		}
		slots[id] = at
	}
	return slots
}

// teamSlot returns a member's offset from the reference point, moved so that the team's front is at zero and a line is
// astride the route.
func teamSlot(f event.Formation, i, n int) geom.Vec {
	anchor := formation.Offset(f, 0, n)
	if f == event.Line {
		anchor = anchor.Lerp(formation.Offset(f, n-1, n), 0.5)
	}
	return formation.Offset(f, i, n).Sub(anchor)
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

// placeWedge puts a team in a wedge, a squad's teams one behind the other, and a platoon's squads in a wedge of their
// own. It returns how deep the group is.
func placeWedge(
	g *doctrine.Group,
	k *knowledge.Side,
	front geom.Vec,
	slots map[event.EntityID]geom.Vec,
) (depthM float64) {
	const squadsApartM = 24.0
	own := k.Fit(g.Own)
	if len(g.Parts) == 0 {
		for i, id := range own {
			slots[id] = front.Add(teamSlot(event.Wedge, i, len(own)))
		}
		return geom.Mul(float64(len(own)/2), intervalM)
	}
	for i, part := range g.Parts {
		at := geom.V(-depthM, 0)
		if g.Unit.Echelon == event.Platoon {
			at = teamSlot(event.Wedge, i, len(g.Parts)).Scale(squadsApartM / intervalM)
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

package desk

import (
	"slices"
	"strings"

	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file words the order for a way that has been dragged on the map.

// Then joins orders into one, leaving out any that is empty.
func Then(orders ...string) string {
	return strings.Join(slices.DeleteFunc(orders, func(o string) bool { return o == "" }), " then ")
}

// Along returns the order to take a way that the plan has drawn under a name. A way that ends on the enemy is followed
// as far as an assault position, and the assault goes in from there.
func (f *Force) Along(u *knowledge.Unit, way geom.Path, name string, end Spot) string {
	if !f.endsInAssault(u, end) {
		return f.going(u) + end.Name + " along " + name
	}
	approach := shortOf(way)
	return Then(f.going(u)+terrain.Coordinates(approach[len(approach)-1])+" along "+name, "assault "+end.Name)
}

// ByCorners is Along for a way that has no name. The unit goes to each of its corners in turn.
func (f *Force) ByCorners(u *knowledge.Unit, way geom.Path, end Spot) string {
	const (
		leastLegM = 40.0
		mostLegs  = 8
	)
	last := f.going(u) + end.Name
	corners := way[1 : len(way)-1]
	if f.endsInAssault(u, end) {
		last = "assault " + end.Name
		corners = shortOf(way)[1:]
	}

	var orders []string
	from := way[0]
	for _, corner := range corners {
		if !corner.Within(from, max(leastLegM, way.Len()/mostLegs)) {
			orders = append(orders, f.going(u)+terrain.Coordinates(corner))
			from = corner
		}
	}
	return Then(append(orders, last)...)
}

func (f *Force) endsInAssault(u *knowledge.Unit, end Spot) bool {
	return end.IsHeld && (u == nil || u.ActsAs() != event.Vehicle)
}

// shortOf returns a way as far as where an assault on its end would form up.
func shortOf(way geom.Path) geom.Path {
	const formsUpM = 100.0
	return way.Part(geom.Stretch{To: max(1, way.Len()-formsUpM)})
}

// going returns the words that start an order for a unit to go somewhere.
func (f *Force) going(u *knowledge.Unit) string {
	if u == nil || u.ActsAs() != event.Vehicle {
		return "move to "
	}
	switch platform := f.Platform(u); {
	case platform.Floats():
		return "sail to "
	case platform.Flies():
		return "fly to "
	default:
		return "drive to "
	}
}

package terrain

import (
	"math"

	"hotwash/internal/base/geom"
)

// NearestWall returns the stretch of free-standing wall that comes nearest to a point, if there is any wall.
func (m *Map) NearestWall(p geom.Vec) (nearest geom.Segment, found bool) {
	for _, w := range m.Walls {
		for leg := range w.Path.Legs() {
			if !found || leg.Dist(p) < nearest.Dist(p) {
				nearest, found = leg, true
			}
		}
	}
	return nearest, found
}

// Breached returns a map whose free-standing walls have a gap within a radius of a point.
// It shares all else with m, which stays as it was for whoever is still reading it.
func (m *Map) Breached(at geom.Vec, radiusM float64) *Map {
	after := *m
	after.Walls = nil
	keep := func(path geom.Path, height float64) {
		if path.Len() > 0 {
			after.Walls = append(after.Walls, Wall{path, height})
		}
	}
	for _, w := range m.Walls {
		standing := geom.Path{w.Path[0]}
		for leg := range w.Path.Legs() {
			dir := leg.A.Toward(leg.B)
			if leg.Dist(at) < radiusM {
				off := at.Sub(leg.A)
				half := math.Sqrt(max(0, geom.Mul(radiusM, radiusM)-geom.Mul(off.Cross(dir), off.Cross(dir))))
				along := func(d float64) geom.Vec { return leg.A.Along(dir, geom.Clamp(d, 0, leg.Len())) }
				keep(append(standing, along(off.Dot(dir)-half)), w.Height)
				standing = geom.Path{along(off.Dot(dir) + half)}
			}
			standing = append(standing, leg.B)
		}
		keep(standing, w.Height)
	}
	after.fillBuckets()
	return &after
}

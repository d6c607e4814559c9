package terrain

import (
	"math"
	"slices"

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
// It shares all but the tiles round the gap with m, which stays as it was for whoever is still reading it.
func (m *Map) Breached(at geom.Vec, radiusM float64) *Map {
	after := *m
	after.Walls = nil
	for _, w := range m.Walls {
		for _, path := range outsideCircle(w.Path, at, radiusM) {
			after.Walls = append(after.Walls, Wall{path, w.Height})
		}
	}

	// A leg that is cut may be listed in tiles that the gap does not touch.
	changed := geom.Around(at, radiusM)
	remains := map[*Leg][]*Leg{}
	for _, leg := range m.Within(changed).Legs {
		if leg.Feature != FeatureWall || leg.Dist(at) >= radiusM || at.Berth() != geom.Ashore {
			continue
		}
		remains[leg] = []*Leg{}
		for _, path := range outsideCircle(geom.Path{leg.A, leg.B}, at, radiusM) {
			remains[leg] = append(remains[leg], legsOf(FeatureWall, path, 0, leg.HeightM)...)
		}
		changed = changed.With(leg.listedIn().Min).With(leg.listedIn().Max)
	}

	after.tiling.tiles = slices.Clone(m.tiling.tiles)
	after.tiling.each(changed, func(i int) {
		remade := &tile{Things: m.tiling.tiles[i].Things}
		remade.Legs = nil
		for _, leg := range m.tiling.tiles[i].Legs {
			pieces, isCut := remains[leg]
			if !isCut {
				pieces = []*Leg{leg}
			}
			remade.Legs = append(remade.Legs, pieces...)
		}
		after.tiling.tiles[i] = remade
		after.tiling.sortIntoBuckets(i)
	})
	after.breaches = append(slices.Clip(m.breaches), geom.Around(at, radiusM))
	return &after
}

// Breaches lists the box round each breach that has been made, the earliest first.
func (m *Map) Breaches() []geom.Box { return m.breaches }

// outsideCircle returns the parts of a path that are not within a radius of a point.
func outsideCircle(path geom.Path, at geom.Vec, radiusM float64) []geom.Path {
	if !path.Bounds().Overlaps(geom.Around(at, radiusM)) {
		return []geom.Path{path}
	}
	var parts []geom.Path
	keep := func(part geom.Path) {
		if part.Len() > 0 {
			parts = append(parts, part)
		}
	}
	standing := geom.Path{path[0]}
	for leg := range path.Legs() {
		if leg.Dist(at) < radiusM {
			dir := leg.A.Toward(leg.B)
			off := at.Sub(leg.A)
			half := math.Sqrt(max(0, geom.Mul(radiusM, radiusM)-geom.Mul(off.Cross(dir), off.Cross(dir))))
			along := func(d float64) geom.Vec { return leg.A.Along(dir, geom.Clamp(d, 0, leg.Len())) }
			keep(append(standing, along(off.Dot(dir)-half)))
			standing = geom.Path{along(off.Dot(dir) + half)}
		}
		standing = append(standing, leg.B)
	}
	keep(standing)
	return parts
}

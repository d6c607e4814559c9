package meshes

import (
	"math"

	"hotwash/internal/base/geom"
	"hotwash/internal/render/geom3d"
)

// addOutland builds the ground beyond the map: a slope down from each edge, a plain out to the horizon, and some
// distant hills.
func (l *Land) addOutland() {
	const stepM = 32.0
	bounds := l.Map.Bounds()
	lowest, highest := l.Map.Heights()
	if l.Ships != nil {
		lowest = 0 // where the waves are
	}
	for edge := range bounds.Polygon().Edges() {
		n := math.Ceil(edge.Len() / stepM)
		for i := range int(n) {
			a := edge.A.Lerp(edge.B, float64(i)/n)
			b := edge.A.Lerp(edge.B, float64(i+1)/n)
			out := func(p geom.Vec, m float64) geom3d.Vec {
				return geom3d.At(p.Along(bounds.Centre().Toward(p), m).At(lowest))
			}
			col := grass.Mix(dryGrass, 0.25).Times(0.94)
			if l.Map.InWater(a.Lerp(b, 0.5).Step(bounds.Centre(), 0.5)) {
				col = water
				if l.Ships != nil {
					continue // the waves go on to the horizon
				}
			}
			slopeM := max(80, 6*(highest-lowest))
			l.Outland.Sheet(col, geom3d.Z, l.On(a), l.On(b), out(b, slopeM), out(a, slopeM))
			l.Outland.Sheet(col, geom3d.Z, out(a, slopeM), out(b, slopeM), out(b, 30_000), out(a, 30_000))
		}
	}
	for deg := 0.0; deg < 360; deg += 9 { // hills on the horizon, for a sense of direction
		at := bounds.Centre().Along(geom.Dir(deg), bounds.Size().Len()/2+1700)
		if l.Openness(at) > 0 {
			continue
		}
		wide := 350 + 350*noise(at, 11)
		foot := geom3d.At(at.Along(geom.Dir(deg), 1200*float64(noise(at, 12))).At(lowest))
		ring := func(share, z float32) []geom3d.Vec {
			return geom3d.Ring(foot.Along(geom3d.Z, z), v(wide*share, 0, 0), v(0, wide*share, 0), 7)
		}
		high := 25 + 110*noise(at, 13)*noise(at, 14)
		l.Outland.Loft(forestFloor, ring(1, -1), ring(0.35, 0.8*high), ring(0, high))
	}
}

package terrain

import (
	"math"

	"hotwash/internal/base/geom"
)

// Footing is what a helicopter would come down on.
type Footing string

// The footings.
const (
	OnOpenGround Footing = "open"
	OnWater      Footing = "water"
	OnRoof       Footing = "roof"
	OnTrees      Footing = "trees"
	OnWall       Footing = "wall"
	OnSlope      Footing = "slope"
	OnShip       Footing = "ship"
)

// steepest is the greatest rise over run that can be landed on.
const steepest = 0.2

// FootingAt returns what is in the way of landing on a disc, or else OnOpenGround. Beyond the map is water.
func (m *Map) FootingAt(p geom.Vec, radiusM float64) Footing {
	const (
		spokes = 12
		stepM  = 4.0
	)
	if m.ShipAt(p) != nil {
		return OnShip
	}
	if !m.Bounds().Grow(-radiusM).Contains(p) || m.InWater(p) {
		return OnWater
	}
	found := OnOpenGround
	m.buckets.each(geom.Box{Min: p, Max: p}.Grow(radiusM), func(b *bucket, _ geom.Box) {
		for _, w := range b.walls {
			if found == OnOpenGround && w.Dist(p) <= radiusM {
				found = OnWall
			}
		}
		for _, building := range b.buildings {
			if building.Outline.Dist(p) <= radiusM {
				found = OnRoof
			}
		}
	})
	for r := radiusM; r > -stepM && found == OnOpenGround; r -= stepM {
		for i := 0.0; i < spokes; i++ {
			q := p.Along(geom.Dir(i*360/spokes), max(0, r))
			switch {
			case m.Wooded(q):
				return OnTrees
			case r == radiusM && m.InWater(q):
				return OnWater
			case r == radiusM && math.Abs(m.Height(q)-m.Height(p)) > geom.Mul(steepest, radiusM)+0.01:
				found = OnSlope
			}
		}
	}
	return found
}

// Skyline returns a height that clears the ground and all that stands on it, within a distance of a point.
func (m *Map) Skyline(p geom.Vec, withinM float64) float64 {
	top := m.Height(p)
	m.buckets.each(geom.Box{Min: p, Max: p}.Grow(withinM), func(b *bucket, _ geom.Box) {
		top = max(top, b.top)
		for _, w := range b.walls {
			top = max(top, m.Height(w.Nearest(p))+w.height)
		}
		for _, building := range b.buildings {
			top = max(top, building.Top())
		}
	})
	return top
}

// Search returns about the nearest point to p, within a distance, that passes a test. It looks every few metres.
func Search(p geom.Vec, withinM float64, test func(geom.Vec) bool) (geom.Vec, bool) {
	const stepM = 6.0
	if test(p) {
		return p, true
	}
	for r := stepM; r <= withinM; r += max(stepM, r/10) {
		around := min(60, math.Ceil(2*math.Pi*r/stepM))
		for i := 0.0; i < around; i++ {
			q := p.Along(geom.Dir(360*i/around), r)
			if test(q) {
				return q, true
			}
		}
	}
	return p, false
}

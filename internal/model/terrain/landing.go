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

// FootingAt returns what is in the way of landing on a disc, or else OnOpenGround. Anywhere off the map counts as
// water.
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
	near := m.Within(geom.Around(p, radiusM))
	for _, leg := range near.Legs {
		if leg.Dist(p) <= radiusM {
			found = footingOn(leg)
		}
	}
	for _, building := range near.Buildings {
		if building.Outline.Dist(p) <= radiusM {
			found = OnRoof
		}
	}
	for r := radiusM; r > -stepM && found == OnOpenGround; r -= stepM {
		for i := 0.0; i < spokes; i++ {
			q := p.Along(geom.Dir(i*360/spokes), max(0, r))
			switch {
			case m.Wooded(q), m.GrowthAt(q) == FeatureScrub:
				return OnTrees
			case m.GrowthAt(q) == FeatureMarsh:
				return OnWater
			case r == radiusM && m.InWater(q):
				return OnWater
			case r == radiusM && math.Abs(m.Height(q)-m.Height(p)) > geom.Mul(steepest, radiusM)+0.01:
				found = OnSlope
			}
		}
	}
	return found
}

// footingOn returns the footing that a line or a wall counts as for a helicopter.
func footingOn(leg *Leg) Footing {
	switch leg.Feature {
	case FeatureWall, FeatureFence:
		return OnWall
	case FeatureHedge:
		return OnTrees
	case FeatureStream:
		return OnWater
	default:
		return OnSlope
	}
}

// Search looks in widening rings round p for a point that passes a test, out to a distance. It returns the first that
// it finds, which is roughly the nearest, or else p and false.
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

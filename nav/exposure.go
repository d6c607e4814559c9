package nav

import (
	"math"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
)

const (
	// A metre in full view of a near enemy costs as much as this many more out of sight.
	exposureWeight = 4.0
	threatRangeM   = 350.0
	chestM         = 1.2
	sampleM        = 4.0
)

// danger returns, from 0 to 1, how badly the threats of the current search overlook a region.
func (f *Finder) danger(region int32) float64 {
	if len(f.threats) == 0 || region == noRegion {
		return 0
	}
	n := &f.nodes[region]
	if n.weighed != f.threatSet {
		n.weighed = f.threatSet
		n.danger = 0
		m := f.graph.ground
		to := m.EyeAt(f.graph.regions[region].centre, chestM)
		for _, t := range f.threats {
			nearness := 1 - t.At.Dist(to.Flat())/threatRangeM
			if nearness > n.danger {
				n.danger = max(n.danger, nearness*t.Sight(m, to))
			}
		}
	}
	return n.danger
}

// weigh returns the cost of walking straight from a to b, and how many metres of it are as dangerous as plain view from
// within a range.
func (f *Finder) weigh(a, b geom.Pos, withinM float64) (cost, exposedM float64) {
	length := a.Dist(b.Vec)
	if len(f.threats) == 0 || a.Surface != geom.Ground {
		return length, 0
	}
	samples := math.Ceil(length / sampleM)
	for i := 0.5; i < samples; i++ {
		danger := f.danger(f.graph.regionAt(a.Lerp(b.Vec, i/samples).On(a.Surface)))
		cost += geom.Mul(length/samples, 1+geom.Mul(exposureWeight, danger))
		if danger > 1-withinM/threatRangeM {
			exposedM += length / samples
		}
	}
	return cost, exposedM
}

// Exposed returns how many metres of a route the threats can see from within a range.
func (f *Finder) Exposed(r Route, threats []terrain.Threat, withinM float64) float64 {
	f.setThreats(threats)
	total := 0.0
	for i := 1; i < len(r); i++ {
		_, exposedM := f.weigh(r[i-1].Pos, r[i].Pos, withinM)
		total += exposedM
	}
	return total
}

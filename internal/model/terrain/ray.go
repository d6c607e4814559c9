package terrain

import (
	"math"

	"hotwash/internal/base/geom"
)

const (
	// sightStepM is the spacing of the points at which the ground under a ray is sampled.
	sightStepM = 2.0
	// Someone can see out through this much of the hedge, the crops or the trees that he is in or behind.
	peersThroughM      = 2.0
	peersThroughTreesM = 6.0
	// Someone who is this far inside a wood cannot be seen from the daylight outside it, unless from close by.
	woodEdgeM     = 4.0
	seesIntoWoodM = 20.0
)

// ray is a line of sight or of fire, with what it has met so far.
type ray struct {
	geom.Segment
	z0, z1 float64
	own    [2]*Building // the buildings that its ends are in; nil outdoors
	// bullet is set for a line of fire, which passes through whatever hides but does not shield.
	bullet bool

	// The ray is divided into steps, and the ground is sampled in the middle of each.
	lengthM, steps float64

	blocked bool
	// dimmed is the share of the view that vegetation has hidden.
	dimmed float64
	// by is the feature that blocked the ray, or else the one that last dimmed it.
	by Feature
	// The last stretch of trees that the ray met runs from step treesFrom up to, but not including, step treesTo.
	treesFrom, treesTo float64
}

// aim makes it the ray from one eye to another.
func (r *ray) aim(from, to Eye) {
	r.A, r.z0, r.own[0] = from.Flat(), from.Z, from.Building()
	r.B, r.z1, r.own[1] = to.Flat(), to.Z, to.Building()
}

func (r *ray) z(t float64) float64 { return geom.Lerp(r.z0, r.z1, t) }

func (r *ray) block(by Feature) {
	r.blocked = true
	r.by = by
}

// clarity returns how clearly the ray's end is seen from its start, from 0 to 1.
func (r *ray) clarity() float64 {
	if r.blocked {
		return 0
	}
	clarity := 1 - r.dimmed
	endsInTrees := r.treesTo == r.steps && r.treesTo > r.treesFrom
	if !endsInTrees || r.bullet {
		return clarity
	}
	stepM := r.lengthM / r.steps
	if geom.Mul(r.treesFrom, stepM) < seesIntoWoodM {
		return clarity
	}
	lit := max(0, 1-geom.Mul(r.treesTo-r.treesFrom, sightStepM/woodEdgeM))
	return geom.Mul(clarity, lit*lit*lit)
}

// misses reports whether the ray's line passes outside a building's bounding circle.
func (r *ray) misses(b *Building) bool {
	way := r.B.Sub(r.A)
	off := way.Cross(b.At.Sub(r.A))
	reach := b.reach() + 0.01
	return off*off > reach*reach*way.Dot(way)
}

// traceOutdoors tests a ray against everything except the buildings that its ends are in.
func (m *Map) traceOutdoors(r *ray) {
	r.lengthM = r.Len()
	r.steps = math.Ceil(r.lengthM / sightStepM)
	if s := m.ShipAt(r.A); s != nil {
		m.meetSolids(r, &s.solids)
		return
	}
	if m.hasTrenches || len(m.pits) > 0 {
		m.meetFieldworks(r)
	}
	if !r.blocked {
		m.marchRay(r)
	}
}

// lookThrough tests a ray against all that is in a bucket, which it crosses between two shares of its length.
func (m *Map) lookThrough(r *ray, x, y int, from, to float64) {
	if b := m.tiling.bucket(x, y); len(b.buildings)+len(b.screens) > 0 {
		m.meetSolids(r, b)
	}
	base := &m.pyramid[0]
	if base.roofs[y*base.cols+x].isUnder(r, x, y, from, to) {
		return
	}
	for step := math.Ceil(geom.Mul(from, r.steps) - 0.5); !r.blocked && step+0.5 < geom.Mul(to, r.steps); step++ {
		m.meetGround(r, step)
	}
}

func (m *Map) meetSolids(r *ray, b *bucket) {
	for _, building := range b.buildings {
		if building == r.own[0] || building == r.own[1] || r.misses(building) {
			continue
		}
		for edge := range building.Outline.Edges() {
			t, crossed := r.Crosses(edge)
			if crossed && r.z(t) < building.Top() {
				r.block(FeatureBuilding)
				return
			}
		}
	}
	for _, leg := range b.screens {
		t, crossed := r.Crosses(leg.Segment)
		if crossed && r.isStoppedBy(leg, t) && r.z(t) < m.Height(r.A.Lerp(r.B, t))+leg.HeightM {
			r.block(leg.Feature)
			return
		}
	}
}

// isStoppedBy reports whether a leg would stop the ray, which meets it at a share of its length.
func (r *ray) isStoppedBy(leg *Leg, t float64) bool {
	if leg.Shields {
		return true
	}
	peering := leg.Dist(r.A) <= geom.Mul(0.5, leg.WidthM)+peersThroughM
	const farAlongM = 12 // nobody peers through a hedge from end to end
	return !r.bullet && (!peering || geom.Mul(t, r.lengthM) > farAlongM)
}

// meetGround tests one step of a ray against the ground, and against what grows there.
func (m *Map) meetGround(r *ray, step float64) {
	t := (step + 0.5) / r.steps
	p := r.A.Lerp(r.B, t)
	aboveM := r.z(t) - m.heightAshore(p)
	if aboveM < 0 && aboveM < min(-m.pitDipAt(p), m.earthworkAt(p)) {
		r.block(FeatureHill)
		return
	}

	here := m.landAt(p)
	growth := here.traits()
	if aboveM >= growth.HeightM || growth.SeenThroughM == 0 || r.bullet && !growth.Shields {
		return
	}
	peersM := peersThroughM
	if here.feature() == FeatureTrees {
		peersM = peersThroughTreesM
		if step != r.treesTo {
			r.treesFrom = step
		}
		r.treesTo = step + 1
	}
	if geom.Mul(t, r.lengthM) <= peersM {
		return
	}
	r.by = here.feature()
	r.dimmed += r.lengthM / r.steps / growth.SeenThroughM
	r.blocked = r.dimmed >= 1
}

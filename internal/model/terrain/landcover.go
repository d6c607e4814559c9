package terrain

import (
	"slices"

	"hotwash/internal/base/geom"
)

// land is a bit field that describes the ground round one post, which is a point of the relief's grid. Its low bits are
// an index into growths. The other bits say whether water, a road or a line is near enough to need an exact search of
// the tiles, which on most of any map it is not.
type land uint8

const (
	growthBits land = 0b111
	underWater land = 1 << (iota + 2)
	nearShore
	nearWay
	nearLeg
)

// growths lists the kinds of vegetation, indexed by a land's growthBits. Index 0 is open ground.
var growths = [...]Feature{"", FeatureCrops, FeatureScrub, FeatureMarsh, FeatureTrees}

// growthTraits holds the traits of each entry of growths.
var growthTraits = [...]Traits{
	{Going: goingByMobility{Feet: 1, Wheels: 1, Tracks: 1}},
	FeatureCrops.Traits(),
	FeatureScrub.Traits(),
	FeatureMarsh.Traits(),
	FeatureTrees.Traits(),
}

func (l land) feature() Feature { return growths[l&growthBits] }

func (l land) traits() *Traits { return &growthTraits[l&growthBits] }

// postReachM is more than the distance from any point to its nearest post.
const postReachM = 1.5

// coverLand notes at each post what grows there and what is near.
func (m *Map) coverLand() {
	r := &m.relief
	r.land = make([]land, r.cols*r.rows)
	for _, area := range m.areas() {
		m.coverArea(area)
	}
	for _, line := range m.stretches {
		r.markNear(line.Path, geom.Mul(0.5, line.Width)+postReachM, func(l land) land { return l | nearLeg })
	}

	markWay := func(l land) land { return l | nearWay }
	for _, line := range m.Lines {
		for _, gate := range line.Gates {
			for _, way := range gateIn(line, gate) {
				r.markNear(geom.Path{way.A, way.B}, geom.Mul(0.5, way.WidthM)+postReachM, markWay)
			}
		}
	}
	for _, road := range m.Roads {
		halfM := geom.Mul(0.5, road.Width)
		r.markNear(road.Path, halfM+postReachM, markWay)
		r.markNear(road.Path, halfM, func(l land) land { return l &^ growthBits })
	}
}

func (m *Map) coverArea(area *Area) {
	r := &m.relief
	with := land(max(0, slices.Index(growths[:], area.Feature)))
	if area.Feature == FeatureWater {
		with = underWater
		shore := append(geom.Path(slices.Clone(area.Outline)), area.Outline[0])
		r.markNear(shore, postReachM, func(l land) land { return l | nearShore })
	}
	inPosts := area.Outline.Map(func(p geom.Vec) geom.Vec { return p.Scale(1 / postSpacingM) })
	inPosts.Scan(r.rows, func(from, to, y int) {
		row := r.land[y*r.cols:][:r.cols]
		for x := max(0, from); x < min(to, r.cols); x++ {
			row[x] = row[x]&^growthBits | with
		}
	})
}

// markNear changes the land at each post that is within a distance of a path.
func (r *relief) markNear(path geom.Path, withinM float64, change func(land) land) {
	const pieceM = 8 // short pieces keep the box round a diagonal small
	for piece := range path.Pieces(pieceM) {
		r.each(piece.Bounds().Grow(withinM+postSpacingM), func(i int, p geom.Vec) {
			if piece.Nearest(p).Within(p, withinM) {
				r.land[i] = change(r.land[i])
			}
		})
	}
}

// landAt returns the land at the post nearest to p. Off the map it returns zero, which is open ground.
func (m *Map) landAt(p geom.Vec) land {
	if !m.Bounds().Contains(p) {
		return 0
	}
	x := int(geom.Mul(p.X, 1/postSpacingM) + 0.5)
	y := int(geom.Mul(p.Y, 1/postSpacingM) + 0.5)
	return m.relief.land[y*m.relief.cols+x]
}

// GrowthAt returns what grows at p: crops, scrub, marsh or trees. It is empty on open ground.
func (m *Map) GrowthAt(p geom.Vec) Feature { return m.landAt(p).feature() }

// InGrowth reports whether p is in anything that grows, or close enough behind a hedge to look through it.
func (m *Map) InGrowth(p geom.Vec) bool {
	isHedge := func(leg *Leg) bool { return !leg.Shields && leg.Dist(p) <= geom.Mul(0.5, leg.WidthM)+peersThroughM }
	return m.GrowthAt(p) != "" || slices.ContainsFunc(m.bucketAt(p).screens, isHedge)
}

// Wooded reports whether p is among trees.
func (m *Map) Wooded(p geom.Vec) bool { return m.GrowthAt(p) == FeatureTrees }

// OnRoad reports whether p is on a road, or in a gateway.
func (m *Map) OnRoad(p geom.Vec) bool {
	if m.landAt(p)&nearWay == 0 {
		return false
	}
	for _, way := range m.bucketAt(p).ways {
		if way.Holds(p) {
			return true
		}
	}
	return false
}

// MiddleOfRoad returns the nearest point on the centre line of a road that is close by, and whether there is one.
func (m *Map) MiddleOfRoad(p geom.Vec) (middle geom.Vec, found bool) {
	for _, way := range m.bucketAt(p).ways {
		q := way.Nearest(p)
		if q.Within(p, way.reachM()) && (!found || q.Dist(p) < middle.Dist(p)) {
			middle, found = q, true
		}
	}
	return middle, found
}

// InWater reports whether p is in deep water with no bridge over it.
func (m *Map) InWater(p geom.Vec) bool {
	here := m.landAt(p)
	wet := here&underWater != 0
	if here&nearShore != 0 {
		wet = slices.ContainsFunc(m.Within(geom.Around(p, 0)).Areas, func(a *Area) bool {
			return a.Feature == FeatureWater && a.Outline.Contains(p)
		})
	}
	return wet && !m.OnRoad(p)
}

// AtSea reports whether a ship could be at p: in water, or past the map's edge.
func (m *Map) AtSea(p geom.Vec) bool { return !m.Bounds().Contains(p) || m.InWater(p) }

// LegAt returns the leg of a line that p is in or on, or nil. If there are several, it returns the hardest to walk
// through.
func (m *Map) LegAt(p geom.Vec) *Leg {
	if m.landAt(p)&nearLeg == 0 {
		return nil
	}
	var hardest *Leg
	for _, leg := range m.bucketAt(p).legs {
		if leg.WidthM > 0 && leg.Holds(p) && (hardest == nil || leg.Going[Feet] < hardest.Going[Feet]) {
			hardest = leg
		}
	}
	return hardest
}

// InDitch reports whether p is in a ditch or a stream's bed.
func (m *Map) InDitch(p geom.Vec) bool { return m.earthworkAt(p) < 0 }

// earthworkAt returns how far a bank or a railway raises the ground at p. It is negative where a ditch or a stream
// lowers the ground. These features are too narrow for the relief's grid to hold.
func (m *Map) earthworkAt(p geom.Vec) float64 {
	const slopingShare = 0.6 // of its width; the middle is level
	if m.landAt(p)&nearLeg == 0 {
		return 0
	}
	var riseM, dipM float64
	for _, leg := range m.bucketAt(p).legs {
		if !leg.Sunken && !leg.Raised {
			continue
		}
		inward := 1 - leg.Dist(p)/geom.Mul(0.5, leg.WidthM)
		offsetM := geom.Mul(leg.HeightM, min(1, inward/slopingShare))
		if leg.Sunken {
			dipM = max(dipM, offsetM)
		} else {
			riseM = max(riseM, offsetM)
		}
	}
	return riseM - dipM
}

// BesideLine reports whether p is in a ditch, a hedge or any other line, or within a step or two of one.
func (m *Map) BesideLine(p geom.Vec) bool { return m.landAt(p)&nearLeg != 0 }

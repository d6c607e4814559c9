package nav

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
)

const (
	// exposureWeight is the extra cost of a second in full view of a near enemy, in seconds spent out of sight.
	exposureWeight = 4.0
	// SweptDoorM is how much further men will walk to avoid a door that is in full view of a near enemy. They must
	// stop there, and go through one at a time.
	SweptDoorM = 150.0
	chestM     = 1.2
	sampleM    = 4.0
)

// danger caches how exposed a region is to one set of threats, from 0 to 1.
type danger struct {
	threatSet uint32
	share     float32
}

// danger returns how exposed a region is to the threats of the current search, from 0 to 1.
func (f *Finder) danger(region int32) float64 {
	if len(f.threats) == 0 || region == noRegion {
		return 0
	}
	f.dangers = append(f.dangers, make([]danger, max(0, len(f.graph.regions)-len(f.dangers)))...)
	known := &f.dangers[region]
	if known.threatSet != f.threatSet {
		*known = danger{f.threatSet, float32(f.dangerAt(f.graph.regions[region].centre))}
	}
	return float64(known.share)
}

func (f *Finder) dangerAt(p geom.Pos) float64 {
	worst := 0.0
	for _, t := range f.threats {
		worst = f.worseOf(worst, t, p)
	}
	return worst
}

// worseOf returns the greater of a danger and that which a threat is to a point. It looks only if the threat is near
// enough to be the greater.
func (f *Finder) worseOf(danger float64, t terrain.Threat, p geom.Pos) float64 {
	m := f.graph.ground
	nearness := 1 - t.At.Dist(p.Vec)/t.RangeM
	if nearness <= danger {
		return danger
	}
	return max(danger, nearness*t.Sight(m, m.EyeAt(p, chestM)))
}

// dangerAtDoor returns the danger on the step of a door into a building, from the threats outside that building.
// It is 0 for any other portal.
func (f *Finder) dangerAtDoor(portal *terrain.Portal) float64 {
	if portal.Rooms[0] != nil || portal.Rooms[1] == nil {
		return 0
	}
	worst := 0.0
	for _, t := range f.threats {
		if t.Building != portal.Rooms[1].Floor.Building {
			worst = f.worseOf(worst, t, portal.Ends[0])
		}
	}
	return worst
}

// dangerUnder returns the danger at a point outdoors. It uses the cached danger of the point's region, except beside a
// line such as a hedge or a ditch, where one step can make all the difference.
func (f *Finder) dangerUnder(p geom.Vec) float64 {
	if f.graph.ground.BesideLine(p) {
		return f.dangerAt(p.On(geom.Ground))
	}
	return f.danger(f.graph.regionAt(p.On(geom.Ground)))
}

// strides yields a line in equal pieces of a few metres.
func strides(line geom.Segment) iter.Seq[geom.Segment] {
	return geom.Path{line.A, line.B}.Pieces(sampleM)
}

// walkingCost returns the cost of walking straight from a to b: the effort, weighted by exposure to the threats, and
// that of any obstacles.
func (f *Finder) walkingCost(a, b geom.Pos) float64 {
	line := geom.Segment{A: a.Vec, B: b.Vec}
	if a.Surface != geom.Ground || b.Surface != geom.Ground {
		return line.Len()
	}
	m := f.graph.ground
	overlooked := slices.ContainsFunc(f.threats, func(t terrain.Threat) bool { return line.Dist(t.At) < t.RangeM })
	cost := f.hindrance(a, b)
	if !overlooked {
		return cost + m.Effort(line)
	}
	for stride := range strides(line) {
		cost += geom.Mul(m.Effort(stride), 1+geom.Mul(exposureWeight, f.dangerUnder(stride.A.Lerp(stride.B, 0.5))))
	}
	return cost
}

// outdoorStrides yields the parts of a route that are out of doors, in pieces of a few metres.
func (r Route) outdoorStrides() iter.Seq[geom.Segment] {
	return func(yield func(geom.Segment) bool) {
		for i := 1; i < len(r); i++ {
			if r[i-1].Surface != geom.Ground {
				continue
			}
			for stride := range strides(geom.Segment{A: r[i-1].Vec, B: r[i].Vec}) {
				if !yield(stride) {
					return
				}
			}
		}
	}
}

// Exposed returns how many metres of a route the threats can see from well within their range.
func (f *Finder) Exposed(r Route, threats []terrain.Threat) float64 {
	const leastDanger = 0.1
	f.setThreats(threats)
	exposedM := 0.0
	for stride := range r.outdoorStrides() {
		if f.dangerAt(stride.A.Lerp(stride.B, 0.5).On(geom.Ground)) > leastDanger {
			exposedM += stride.Len()
		}
	}
	return exposedM
}

// CrossesFire reports whether the best way between two points takes more than a dash across ground that a near threat
// can see.
func (f *Finder) CrossesFire(from, to geom.Pos, threats []terrain.Threat) bool {
	const (
		dashM       = 8.0
		leastDanger = 0.5
	)
	if len(threats) == 0 {
		return false
	}
	exposedM := 0.0
	for stride := range f.Find(from, to, threats).outdoorStrides() {
		if f.dangerAt(stride.A.Lerp(stride.B, 0.5).On(geom.Ground)) > leastDanger {
			exposedM += stride.Len()
		}
	}
	return exposedM > dashM
}

// Screens lists the kinds of feature that hide a route from the nearest threat. The kind that hides most of the route
// comes first.
func (g *Graph) Screens(r Route, threats []terrain.Threat) []terrain.Feature {
	const leastM = 20
	var screens []terrain.Feature
	hiddenM := map[terrain.Feature]float64{}
	for stride := range r.outdoorStrides() {
		nearest, nearestM := terrain.Threat{}, math.Inf(1)
		for _, t := range threats {
			if distM := t.At.Dist(stride.B); distM < min(nearestM, t.RangeM) {
				nearest, nearestM = t, distM
			}
		}
		if math.IsInf(nearestM, 1) {
			continue
		}
		screen := g.ground.Screen(nearest.Eye(g.ground, stride.B), g.ground.EyeAt(stride.B.On(geom.Ground), chestM))
		hiddenM[screen] += stride.Len()
		if screen != "" && hiddenM[screen] >= leastM && !slices.Contains(screens, screen) {
			screens = append(screens, screen)
		}
	}
	slices.SortStableFunc(screens, func(a, b terrain.Feature) int { return cmp.Compare(hiddenM[b], hiddenM[a]) })
	return screens
}

// Effort returns how many metres of open, level ground a man would walk in the time that a route takes him.
func (g *Graph) Effort(r Route) float64 {
	effortM := 0.0
	for i := 1; i < len(r); i++ {
		line := geom.Segment{A: r[i-1].Vec, B: r[i].Vec}
		if r[i-1].Surface == geom.Ground && r[i].Surface == geom.Ground {
			effortM += g.ground.Effort(line)
		} else {
			effortM += line.Len()
		}
	}
	return effortM
}

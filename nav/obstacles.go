package nav

import (
	"cmp"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
)

// This file is how a route keeps clear of the wire and the mines that its side knows of, and uses the lanes through
// them.

// What a metre of each obstacle costs, in metres of open ground.
const (
	wireCost  = 100.0
	minesCost = 60.0
)

// Heed has the finder go by the obstacles that a side knows of.
func (f *Finder) Heed(known *terrain.Barriers) *Finder {
	f.barriers = known
	return f
}

// obstacleCost returns what the known obstacles add to the cost of going straight along a line.
func (f *Finder) obstacleCost(line geom.Segment, by terrain.Mobility) float64 {
	wireM, minesM := f.barriers.Across(line, by)
	return geom.Mul(wireM, wireCost) + geom.Mul(minesM, minesCost)
}

// hindrance is obstacleCost for someone on foot.
func (f *Finder) hindrance(from, to geom.Pos) float64 {
	if f.barriers == nil || from.Surface != geom.Ground || to.Surface != geom.Ground {
		return 0
	}
	return f.obstacleCost(geom.Segment{A: from.Vec, B: to.Vec}, terrain.Feet)
}

func (f *Finder) obstacleCostOf(path geom.Path, by terrain.Mobility) (cost float64) {
	for leg := range path.Legs() {
		cost += f.obstacleCost(leg, by)
	}
	return cost
}

// cheapestByLanes returns the best of some way between two points, and of the ways that go through each lane instead.
// A lane is too narrow for a search to come upon it.
func cheapestByLanes[Way any](
	lanes []terrain.Lane, from, to geom.Vec, best Way, cost func(Way) float64, through func(geom.Segment) (Way, bool),
) Way {
	const (
		// Those who use a lane line up with it from this far out.
		approachM = 4.0
		mostTried = 4
	)
	var ways []geom.Segment
	for _, lane := range lanes {
		dir := lane.A.Toward(lane.B)
		whole := geom.Segment{A: lane.A.Along(dir, -approachM), B: lane.B.Along(dir, approachM)}
		ways = append(ways, partUsed(whole, from, to), partUsed(geom.Segment{A: whole.B, B: whole.A}, from, to))
	}
	leastM := func(s geom.Segment) float64 { return from.Dist(s.A) + s.Len() + s.B.Dist(to) }
	slices.SortStableFunc(ways, func(a, b geom.Segment) int { return cmp.Compare(leastM(a), leastM(b)) })

	least := cost(best)
	for _, lane := range ways[:min(len(ways), mostTried)] {
		if leastM(lane) >= least {
			break
		}
		if way, found := through(lane); found && cost(way) < least {
			best, least = way, cost(way)
		}
	}
	return best
}

// partUsed cuts a lane short for a way that starts or ends in it.
func partUsed(lane geom.Segment, from, to geom.Vec) geom.Segment {
	used := lane
	if lane.Dist(from) < terrain.LaneWidthM/2 {
		used.A = from
	}
	if lane.Dist(to) < terrain.LaneWidthM/2 {
		used.B = to
	}
	return used
}

// walkByLanes returns a route, or a better one by a lane.
func (f *Finder) walkByLanes(route Route, threats []terrain.Threat) Route {
	if route == nil || len(f.barriers.Lanes()) == 0 {
		return route
	}

	from, to := route[0].Pos, route[len(route)-1].Pos
	cost := func(r Route) (total float64) {
		for i := 1; i < len(r); i++ {
			total += f.walkingCost(r[i-1].Pos, r[i].Pos)
		}
		return total
	}
	through := func(lane geom.Segment) (Route, bool) {
		near, far := lane.A.On(geom.Ground), lane.B.On(geom.Ground)
		if !f.graph.Clear(near, far) {
			return nil, false
		}
		before, after := f.search(from, near, threats), f.search(far, to, threats)
		return slices.Compact(slices.Concat(before, after)), before != nil && after != nil
	}
	f.setThreats(threats)
	return cheapestByLanes(f.barriers.Lanes(), from.Vec, to.Vec, route, cost, through)
}

// driveByLanes returns a vehicle's path, or a better one by a lane.
func (f *Finder) driveByLanes(by terrain.Mobility, path geom.Path, avoid []Obstacle) geom.Path {
	if path == nil || len(f.barriers.Lanes()) == 0 {
		return path
	}

	from, to := path[0], path[len(path)-1]
	cost := func(way geom.Path) (total float64) {
		for leg := range way.Legs() {
			total += f.graph.networkFor(by).drivingEffort(leg)
		}
		return total + f.obstacleCostOf(way, by)
	}
	through := func(lane geom.Segment) (geom.Path, bool) {
		before := f.driveLeg(by, geom.Segment{A: from, B: lane.A}, avoid)
		after := f.driveLeg(by, geom.Segment{A: lane.B, B: to}, avoid)
		isClear := f.graph.networkFor(by).Clear(lane.A.On(geom.Ground), lane.B.On(geom.Ground))
		isOpen := before != nil && after != nil && isClear && !entersObstacle(lane, avoid)
		return slices.Compact(slices.Concat(before, after)), isOpen
	}
	return cheapestByLanes(f.barriers.Lanes(), from, to, path, cost, through)
}

package nav

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
)

// straighten makes a route as direct as it can be at little or no cost.
func (f *Finder) straighten(route Route) Route {
	route = f.dropCorners(route)
	for range 2 {
		route = f.dropCorners(f.cutCorners(route))
	}
	return f.useGaps(route)
}

// useGaps bends a route through any gate or over any bridge that makes it quicker. The search between regions moves in
// only eight directions, so it overestimates the cost of a slight detour and may miss these.
func (f *Finder) useGaps(route Route) Route {
	out := Route{route[0]}
	for _, to := range route[1:] {
		for from := out[len(out)-1]; to.Via == nil && to.Surface == geom.Ground; from = out[len(out)-1] {
			gap, isQuicker := f.bestGap(from.Pos, to.Pos)
			if !isQuicker {
				break
			}
			out = append(out, terrain.Waypoint{Pos: gap})
		}
		out = append(out, to)
	}
	return out
}

// bestGap returns the gap that saves most on the straight way between two points, if any saves anything.
func (f *Finder) bestGap(from, to geom.Pos) (best geom.Pos, isQuicker bool) {
	const (
		asideM     = 40
		leastGainM = 2
	)
	line := geom.Segment{A: from.Vec, B: to.Vec}
	gaps := f.graph.ground.GapsNear(line, asideM)
	if len(gaps) == 0 {
		return best, false
	}
	least := f.walkingCost(from, to) - leastGainM
	for _, at := range gaps {
		gap := at.On(geom.Ground)
		if from.Dist(at)+to.Dist(at) >= least || !f.graph.Clear(from, gap) || !f.graph.Clear(gap, to) {
			continue
		}
		if cost := f.walkingCost(from, gap) + f.walkingCost(gap, to); cost < least {
			best = gap
			least = cost
			isQuicker = true
		}
	}
	return best, isQuicker
}

// dropCorners drops each corner that a straight line can skip. Each pass looks only so far ahead, so that a long route
// takes no longer to straighten than it did to find.
func (f *Finder) dropCorners(route Route) Route {
	for {
		straighter := f.skipCorners(route)
		if len(straighter) == len(route) || len(route) <= maxLookahead {
			return straighter
		}
		route = straighter
	}
}

// cutCorners cuts across each outdoor corner. A corner lies at the centre of a region, which may be well clear of the
// obstacle that the route goes round.
func (f *Finder) cutCorners(route Route) Route {
	out := Route{route[0]}
	for i := 1; i < len(route)-1; i++ {
		before, corner, after := out[len(out)-1], route[i], route[i+1]
		if corner.Surface != geom.Ground || corner.Via != nil || after.Via != nil {
			out = append(out, corner)
			continue
		}
		out = append(out, f.cutCorner(before.Pos, corner.Pos, after.Pos)...)
	}
	return append(out, route[len(route)-1])
}

func (f *Finder) cutCorner(before, corner, after geom.Pos) Route {
	const leastGainM = 0.5
	for _, cutM := range [...]float64{24, 12, 6, 3} {
		from := corner.Step(before.Vec, cutM).On(geom.Ground)
		to := corner.Step(after.Vec, cutM).On(geom.Ground)
		isShorter := from.Dist(to.Vec)+leastGainM < from.Dist(corner.Vec)+corner.Dist(to.Vec)
		if !isShorter || !f.graph.Clear(from, to) || !f.graph.Clear(before, from) || !f.graph.Clear(to, after) {
			continue
		}
		if f.walkingCost(from, to) < f.walkingCost(from, corner)+f.walkingCost(corner, to) {
			return Route{{Pos: from}, {Pos: to}}
		}
	}
	return Route{{Pos: corner}}
}

// maxLookahead is how many waypoints ahead one pass of skipCorners may look.
const maxLookahead = 12

// skipCorners makes one pass over a route, and drops the corners that a straight line can skip at no greater cost.
func (f *Finder) skipCorners(route Route) Route {
	const patience = 6 // corners to look past before giving up on a longer line
	costs := make([]float64, len(route))
	for i := 1; i < len(route); i++ {
		costs[i] = costs[i-1] + f.walkingCost(route[i-1].Pos, route[i].Pos)
	}

	out := Route{route[0]}
	for i := 0; i < len(route)-1; {
		best := i + 1
		for j := i + 2; j < len(route) && j <= min(best+patience, i+maxLookahead); j++ {
			if route[j].Via != nil || route[j-1].Via != nil {
				break
			}
			from, to := route[i].Pos, route[j].Pos
			if f.graph.Clear(from, to) && f.walkingCost(from, to) <= costs[j]-costs[i]+1 {
				best = j
			}
		}
		out = append(out, route[best])
		i = best
	}
	return out
}

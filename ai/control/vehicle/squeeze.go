package vehicle

import (
	"math"
	"slices"

	"hotwash/internal/base/geom"
)

// obstructed reports whether a hull, or someone who cannot move, is too near a point for the vehicle to drive over it.
func (p *Pilot) obstructed(at geom.Vec) bool {
	halfWidthM := p.Platform.HalfWidthM
	for other := range p.world.Near(at, hullsWithinM) {
		switch {
		case other == p.Self || other.Carrier != nil || other.IsShip():
		case other.IsPerson():
			if helpless(other) && other.Pos.Within(at, halfWidthM+0.6) {
				return true
			}
		case p.isLow(other) && other.Platform().Holds(other.Axes().ToLocal(at), halfWidthM+0.02):
			return true
		}
	}
	return false
}

// obstructedUntil returns the distance along the path at which the next row of obstacles ends, if one begins just
// ahead.
func (p *Pilot) obstructedUntil() (lastM float64, found bool) {
	const gapM = 3 * rampM // too short to pull in and out again
	lastM = p.drive.atM
	for d := p.drive.atM; d < min(p.path.Len(), lastM+gapM); d++ {
		if p.obstructed(p.path.At(d)) {
			lastM, found = d, true
		}
	}
	return lastM, found
}

// laneNode is a node of squeezePast's search: one lane at one distance along the path, with the cost of the cheapest
// way to it and the previous node on that way.
type laneNode struct {
	at     geom.Vec
	cost   float64
	before *laneNode
}

// squeezePast returns the path with a bend round whatever stands on it just ahead, or nil if there is no space.
//
// It uses dynamic programming. A lane is a sideways offset from the path, in steps of sideStepM. At every probeM along
// the path, it keeps the smoothest way to each lane.
func (p *Pilot) squeezePast() geom.Path {
	const lanesEachSide = int(widestM / sideStepM)
	lastM, found := p.obstructedUntil()
	if !found {
		return nil
	}
	endM := min(p.path.Len(), lastM+p.Platform.TailM+rampM)
	lanes := make([]*laneNode, 2*lanesEachSide+1)
	lanes[lanesEachSide] = &laneNode{at: p.Self.Pos.Vec}
	for d := p.drive.atM + probeM; d < endM+probeM; d += probeM {
		next := make([]*laneNode, len(lanes))
		for lane := range lanes {
			next[lane] = p.extend(lanes, lane, min(d, endM), geom.Mul(sideStepM, float64(lane-lanesEachSide)))
		}
		lanes = next
	}

	var way geom.Path
	for t := lanes[lanesEachSide]; t != nil; t = t.before {
		way = append(way, t.at)
	}
	if way == nil {
		return nil
	}
	slices.Reverse(way)
	return slices.Compact(append(way, p.path.From(p.path.At(endM))...))
}

// extend returns the cheapest node for a lane at alongM, given the nodes of the step before. It returns nil if the lane
// cannot be reached.
func (p *Pilot) extend(lanes []*laneNode, lane int, alongM, rightM float64) *laneNode {
	const (
		mostLanes = 6 // how many lanes may be crossed in one step
		crampCost = 20.0
	)
	at, dir := besidePath(p.path, alongM, rightM)
	var best *laneNode
	for from := max(0, lane-mostLanes); from <= min(len(lanes)-1, lane+mostLanes); from++ {
		if lanes[from] == nil {
			continue
		}
		cost := lanes[from].cost + float64((lane-from)*(lane-from))
		if (best == nil || cost < best.cost) && p.passable(geom.Path{lanes[from].at, at}, p.obstructed) {
			best = &laneNode{at: at, cost: cost, before: lanes[from]}
		}
	}
	if best == nil {
		return nil
	}
	onPath := math.Abs(rightM) < sideStepM/2
	if !onPath && !p.hasFooting(at, dir) && !p.regainsRoad(best.before.at, at) {
		return nil
	}
	if p.obstructed(at.Along(dir, p.Platform.NoseM)) || p.obstructed(at.Along(dir, -p.Platform.TailM)) {
		best.cost += crampCost
	}
	return best
}

// regainsRoad reports whether a step leads toward the middle of a road, from a path that runs along its very edge.
func (p *Pilot) regainsRoad(from, to geom.Vec) bool {
	middleAhead, roadAhead := p.world.Map.MiddleOfRoad(to)
	middleHere, roadHere := p.world.Map.MiddleOfRoad(from)
	return roadAhead && roadHere && to.Dist(middleAhead) < from.Dist(middleHere)
}

package vehicle

import (
	"math"
	"slices"

	"hotwash/internal/base/geom"
)

// fouled reports whether a hull, or someone who cannot move, is too near a point for the vehicle to drive over it.
func (p *Pilot) fouled(at geom.Vec) bool {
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

// fouledUntil returns where along its path the next row of obstacles ends, if there is one just ahead.
func (p *Pilot) fouledUntil() (lastM float64, found bool) {
	const gapM = 3 * rampM // too short to pull in and out again
	lastM = p.drive.atM
	for d := p.drive.atM; d < min(p.path.Len(), lastM+gapM); d++ {
		if p.fouled(p.path.At(d)) {
			lastM, found = d, true
		}
	}
	return lastM, found
}

// thread is a way beside the path as far as one station of it.
type thread struct {
	at     geom.Vec
	cost   float64
	before *thread
}

// squeezePast returns its path with a bend round whatever stands on it just ahead, or nil if there is no room. From
// station to station it keeps the smoothest way to each lane, a lane being a step to the right or left of the path.
func (p *Pilot) squeezePast() geom.Path {
	const lanesEachSide = int(widestM / sideStepM)
	lastM, found := p.fouledUntil()
	if !found {
		return nil
	}
	endM := min(p.path.Len(), lastM+p.Platform.TailM+rampM)
	lanes := make([]*thread, 2*lanesEachSide+1)
	lanes[lanesEachSide] = &thread{at: p.Self.Pos.Vec}
	for d := p.drive.atM + probeM; d < endM+probeM; d += probeM {
		next := make([]*thread, len(lanes))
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

// extend returns the best thread to a lane at a station, from those to the station before, or nil if there is none.
func (p *Pilot) extend(lanes []*thread, lane int, alongM, rightM float64) *thread {
	const (
		mostLanes = 6 // crossed from one station to the next
		crampCost = 20.0
	)
	at, dir := aside(p.path, alongM, rightM)
	var best *thread
	for from := max(0, lane-mostLanes); from <= min(len(lanes)-1, lane+mostLanes); from++ {
		if lanes[from] == nil {
			continue
		}
		cost := lanes[from].cost + float64((lane-from)*(lane-from))
		if (best == nil || cost < best.cost) && p.passable(geom.Path{lanes[from].at, at}, p.fouled) {
			best = &thread{at, cost, lanes[from]}
		}
	}
	if best == nil {
		return nil
	}
	onPath := math.Abs(rightM) < sideStepM/2
	if !onPath && !p.hasFooting(at, dir) && !p.regainsRoad(best.before.at, at) {
		return nil
	}
	if p.fouled(at.Along(dir, p.Platform.NoseM)) || p.fouled(at.Along(dir, -p.Platform.TailM)) {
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

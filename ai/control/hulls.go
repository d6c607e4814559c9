package control

import (
	"math"
	"slices"

	"hotwash/ai/control/vehicle"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
	"hotwash/nav"
)

// This file is how people keep clear of vehicles, which the map's graph knows nothing of.

// Someone passes roundHullM outside a hull's corner, or where there is no room for that edges by at edgingM.
const (
	roundHullM = 0.6
	edgingM    = 0.1
)

// inHull reports whether a point outdoors is within a margin of a vehicle's body or tail rotor.
func (ai *AI) inHull(at geom.Vec, marginM float64) bool {
	for v := range ai.vehicles.Around(geom.Around(at, marginM)) {
		if holds(v, at, marginM) {
			return true
		}
	}
	return false
}

// inHullBut reports whether a point outdoors is within the body of any vehicle but one.
func (ai *AI) inHullBut(spared *world.Entity, at geom.Vec) bool {
	for v := range ai.vehicles.Around(geom.Around(at, 0)) {
		if v.Self != spared && holds(v, at, 0) {
			return true
		}
	}
	return false
}

func holds(v *vehicle.Pilot, at geom.Vec, marginM float64) bool {
	if !v.Self.Pos.Within(at, v.Platform.ReachM()+marginM+1) || !v.Solid() {
		return false
	}
	return v.Platform.Holds(v.Self.Axes().ToLocal(at), marginM-brushM(v))
}

// brushM is how much nearer than usual people go to a hull. They brush against a wreck, which will not move.
func brushM(v *vehicle.Pilot) float64 {
	if v.Self.Immobile() && !v.Platform.Flies() {
		return 0.18
	}
	return 0
}

// barred reports whether a step would take him into a hull. He may always step about in one that has come down on him.
func (p *person) barred(to geom.Pos) bool {
	if to.Surface != geom.Ground {
		return false
	}
	for v := range p.ai.vehicles.Around(geom.Around(to.Vec, 0)) {
		if holds(v, to.Vec, 0) && !holds(v, p.self.Pos.Vec, 0) {
			return true
		}
	}
	return false
}

// hullsAcross reports whether any standing vehicle is across a line.
func (ai *AI) hullsAcross(from, to geom.Vec) bool {
	line := geom.Segment{A: from, B: to}
	for v := range ai.vehicles.Around(line.Bounds()) {
		if line.Dist(v.Self.Pos.Vec) > v.Platform.ReachM()+1 || !v.Solid() {
			continue
		}
		if !v.Platform.Flies() && ai.world.Moving(v.Self) {
			continue // it will be gone by the time that he gets there
		}
		axes := v.Self.Axes()
		local := geom.Segment{A: axes.ToLocal(from), B: axes.ToLocal(to)}
		for box := range v.Platform.Hull {
			if box.Grow(-brushM(v)).Meets(local) {
				return true
			}
		}
	}
	return false
}

// skirt bends the next leg of his route round any vehicles.
func (p *person) skirt() {
	ai, walk, here := p.ai, &p.walk, p.self.Pos
	if len(ai.vehicles.Pilots) == 0 || len(walk.route) == 0 {
		return
	}
	if here.Surface != geom.Ground || walk.crossing != nil || ai.inHull(here.Vec, 0) {
		return
	}
	p.avoidWaypointsInHulls()

	goal := walk.route[0].Pos
	if !ai.hullsAcross(here.Vec, goal.Vec) {
		return
	}
	way := ai.wayRound(here, goal, roundHullM)
	if way == nil {
		way = ai.wayRound(here, goal, edgingM)
	}
	if way != nil {
		walk.route = slices.Concat(way, walk.route)
		walk.nearestM = math.Inf(1)
	}
}

// avoidWaypointsInHulls skips the next corners of his route while a vehicle stands on them, and moves its end aside.
func (p *person) avoidWaypointsInHulls() {
	ai, walk := p.ai, &p.walk
	for len(walk.route) > 1 && walk.route[1].Via == nil && ai.inHull(walk.route[0].Vec, 0) {
		walk.route = walk.route[1:]
	}
	end := walk.route[0].Pos
	if len(walk.route) > 1 || !ai.inHull(end.Vec, 0) {
		return
	}

	beside, _ := ai.graph.Nearest(end, closeOnM, func(q geom.Pos) bool {
		return !ai.inHull(q.Vec, roundHullM) && ai.graph.Connected(p.self.Pos, q)
	})
	if p.post == end {
		p.post = beside
	}
	walk.route = nav.Route{{Pos: beside}}
}

// corner is a place that a way round some hulls can pass, with the best way to it that is known so far.
type corner struct {
	at     geom.Pos
	costM  float64
	parent int
	done   bool
}

// wayRound returns the corners on the shortest way past the hulls between two points, or none if there is no such way.
// It is Dijkstra's search, over so few corners that it needs no queue.
func (ai *AI) wayRound(from, to geom.Pos, outsideM float64) nav.Route {
	const (
		start = 0
		goal  = 1
	)
	corners := []corner{start: {at: from}, goal: {at: to, costM: math.Inf(1)}}
	for _, at := range ai.cornersNear(geom.Segment{A: from.Vec, B: to.Vec}, outsideM) {
		corners = append(corners, corner{at: at.On(geom.Ground), costM: math.Inf(1)})
	}

	for current := start; current != goal; {
		current = ai.relax(corners, current)
		if current < 0 {
			return nil
		}
	}

	var way nav.Route
	for i := corners[goal].parent; i != start; i = corners[i].parent {
		way = append(way, terrain.Waypoint{Pos: corners[i].at})
	}
	slices.Reverse(way)
	return way
}

// cornersNear lists the corners of the hulls beside a line, each some way outside its hull.
func (ai *AI) cornersNear(line geom.Segment, outsideM float64) []geom.Vec {
	var corners []geom.Vec
	for _, v := range ai.vehicles.Pilots {
		if !v.Solid() {
			continue
		}
		for box := range v.Platform.Hull {
			outline := box.Grow(outsideM - brushM(v)).Polygon()
			for _, at := range outline.Map(v.Self.Axes().ToMap) {
				if line.Dist(at) < closeOnM && !at.Within(line.A, 0.1) {
					corners = append(corners, at)
				}
			}
		}
	}
	return corners
}

// relax finishes with one corner, and returns the nearest that is still to do, or -1.
func (ai *AI) relax(corners []corner, current int) int {
	corners[current].done = true
	from := corners[current]
	next := -1
	for i := range corners {
		c := &corners[i]
		costM := from.costM + from.at.Dist(c.at.Vec)
		if costM < c.costM && !ai.hullsAcross(from.at.Vec, c.at.Vec) && ai.graph.Clear(from.at, c.at) {
			c.costM = costM
			c.parent = current
		}
		if c.done || math.IsInf(c.costM, 1) {
			continue
		}
		if next < 0 || c.costM < corners[next].costM {
			next = i
		}
	}
	return next
}

package control

import (
	"math"
	"slices"

	"hotwash/ai/control/vehicle"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
)

// Someone passes cornerM outside a hull's corner, or where there is no room for that edges by at the other distance.
const (
	cornerM = 0.6
	edgingM = 0.1
)

// inHull reports whether a point outdoors is within a margin of a vehicle's body or tail rotor.
func (ai *AI) inHull(p geom.Vec, marginM float64) bool {
	return slices.ContainsFunc(ai.fleet.Pilots, func(v *vehicle.Pilot) bool { return holds(v, p, marginM) })
}

func holds(v *vehicle.Pilot, p geom.Vec, marginM float64) bool {
	return v.Pos.Within(p, v.Craft.ReachM()+marginM+1) && v.Solid() && v.Craft.Holds(v.Axes().ToLocal(p), marginM-brushM(v))
}

// brushM is how much nearer than usual people go to a hull. They brush against a wreck, which will not move.
func brushM(v *vehicle.Pilot) float64 {
	if v.Craft.Immobile && !v.Craft.Flies {
		return 0.18
	}
	return 0
}

// barred reports whether a step would take someone into a hull. He may always step about in one that has come down on him.
func (ai *AI) barred(a *agent, to geom.Pos) bool {
	return to.Surface == geom.Ground && slices.ContainsFunc(ai.fleet.Pilots, func(v *vehicle.Pilot) bool {
		return holds(v, to.Vec, 0) && !holds(v, a.Pos.Vec, 0)
	})
}

// hullsAcross reports whether any standing vehicle is across a line.
func (ai *AI) hullsAcross(from, to geom.Vec) bool {
	for _, v := range ai.fleet.Pilots {
		if (geom.Segment{A: from, B: to}).Dist(v.Pos.Vec) > v.Craft.ReachM()+1 || !v.Solid() || !v.Craft.Flies && ai.world.Moving(v.Entity) {
			continue
		}
		for box := range v.Craft.Hull {
			if box.Grow(-brushM(v)).Meets(geom.Segment{A: v.Axes().ToLocal(from), B: v.Axes().ToLocal(to)}) {
				return true
			}
		}
	}
	return false
}

// skirt bends the next leg of a person's route round any vehicles. The map's graph knows nothing of them.
func (ai *AI) skirt(a *agent) {
	if len(ai.fleet.Pilots) == 0 || len(a.route) == 0 || a.Pos.Surface != geom.Ground || a.crossing != nil || ai.inHull(a.Pos.Vec, 0) {
		return
	}
	for len(a.route) > 1 && a.route[1].Via == nil && ai.inHull(a.route[0].Vec, 0) {
		a.route = a.route[1:]
	}
	goal := a.route[0].Pos
	if len(a.route) == 1 && ai.inHull(goal.Vec, 0) {
		beside, _ := ai.graph.Nearest(goal, closeOnM, func(p geom.Pos) bool {
			return !ai.inHull(p.Vec, cornerM) && ai.graph.Connected(a.Pos, p)
		})
		if a.post == goal {
			a.post = beside
		}
		goal = beside
		a.route = []terrain.Waypoint{{Pos: beside}}
	}
	if !ai.hullsAcross(a.Pos.Vec, goal.Vec) {
		return
	}
	way := ai.wayRound(a.Pos, goal, cornerM)
	if way == nil {
		way = ai.wayRound(a.Pos, goal, edgingM)
	}
	if way != nil {
		a.route = append(way, a.route...)
		a.nearestM = math.Inf(1)
	}
}

// wayRound returns the corners on the shortest way past the hulls between two points, or none if there is no such way.
func (ai *AI) wayRound(from, to geom.Pos, outsideM float64) []terrain.Waypoint {
	type node struct {
		at     geom.Pos
		costM  float64
		parent int
		done   bool
	}
	nodes := []node{{at: from}, {at: to, costM: math.Inf(1)}}
	for _, v := range ai.fleet.Pilots {
		for box := range v.Craft.Hull {
			for _, corner := range box.Grow(outsideM - brushM(v)).Polygon().Map(v.Axes().ToMap) {
				if v.Solid() && (geom.Segment{A: from.Vec, B: to.Vec}).Dist(corner) < closeOnM && !corner.Within(from.Vec, 0.1) {
					nodes = append(nodes, node{at: corner.On(geom.Ground), costM: math.Inf(1)})
				}
			}
		}
	}
	for at := 0; at != 1; {
		nodes[at].done = true
		next := -1
		for i := range nodes {
			n := &nodes[i]
			cost := nodes[at].costM + nodes[at].at.Dist(n.at.Vec)
			if cost < n.costM && !ai.hullsAcross(nodes[at].at.Vec, n.at.Vec) && ai.graph.Clear(nodes[at].at, n.at) {
				n.costM = cost
				n.parent = at
			}
			if !n.done && !math.IsInf(n.costM, 1) && (next < 0 || n.costM < nodes[next].costM) {
				next = i
			}
		}
		at = next
		if at < 0 {
			return nil
		}
	}
	var way []terrain.Waypoint
	for at := nodes[1].parent; at != 0; at = nodes[at].parent {
		way = append(way, terrain.Waypoint{Pos: nodes[at].at})
	}
	slices.Reverse(way)
	return way
}

// clearTheWay has anyone step aside who is on ground that a vehicle is about to need.
func (ai *AI) clearTheWay(v *agent) {
	const dodgeM = 0.2
	lane, needed := v.pilot.Lane()
	if !needed && (!v.Craft.Flies || !v.pilot.Solid() || v.pilot.AtRest()) {
		return
	}
	var inTheWay []*agent
	for p := range ai.world.Near(v.Pos.Vec, max(lane.Max.Y, v.Craft.ReachM())+6) {
		if !p.Afoot() || p.Pos.Surface != geom.Ground {
			continue
		}
		_, onPath := v.pilot.Aside(p.Pos.Vec)
		at := v.Axes().ToLocal(p.Pos.Vec)
		if needed && (onPath || lane.Contains(at)) || v.Craft.Holds(at, 0) {
			inTheWay = append(inTheWay, ai.agentOf(p))
		}
	}
	for _, a := range inTheWay {
		at := v.Axes().ToLocal(a.Pos.Vec)
		aside, onPath := v.pilot.Aside(a.Pos.Vec)
		if !needed || !onPath || at.Y < v.Craft.NoseM+1 {
			aside = v.Facing.Right().Scale(math.Copysign(1, at.X))
		}
		ways := [...]geom.Vec{aside, aside.Add(v.Facing).Unit(), v.Facing}
		roomM := lane.Max.X - math.Abs(at.X)
		if needed && at.Y > v.Craft.NoseM && !ai.graph.Clear(a.Pos, a.Pos.Along(aside, max(dodgeM, roomM)).On(geom.Ground)) {
			ways = [...]geom.Vec{v.Facing, v.Facing.Sub(aside).Unit(), aside.Scale(-1)} // on a narrow bridge he can only go ahead
		}
		for _, way := range ways {
			if a.crossing != nil || ai.world.Now-a.SteppedAt < strideEvery {
				break
			}
			other := ai.shuffle(a, way, dodgeM)
			if other != nil && other != a {
				ai.makeWay(other, a, way, crowdDepth)
			}
		}
		a.yieldsUntil = ai.world.Now + 2*strideEvery
	}
}

// waitForTraffic keeps someone on his way from giving it up for as long as a vehicle near him may yet move off.
func (ai *AI) waitForTraffic(a *agent) {
	const nearM = 25.0
	passing := func(v *vehicle.Pilot) bool { return !v.Craft.Flies && !v.AtRest() && v.Pos.Within(a.Pos.Vec, nearM) }
	if !a.arrived && a.Pos.Surface == geom.Ground && slices.ContainsFunc(ai.fleet.Pilots, passing) {
		a.reroutes = 0
		a.progressedAt = ai.world.Now
	}
}

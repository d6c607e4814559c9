package control

import (
	"math"

	"hotwash/internal/base/geom"
)

// This file is how people give way to vehicles that are on the move.

// dodgeM is how far someone gets in one stride, when he steps out of a vehicle's way.
const dodgeM = 0.2

// clearTheWay has anyone step aside who is on ground that the vehicle is about to need.
func (c *crew) clearTheWay() {
	lane, driving := c.pilot.Lane()
	landing := c.pilot.Platform.Flies() && c.pilot.Solid() && !c.pilot.AtRest()
	if !driving && !landing {
		return
	}
	for _, p := range c.peopleInTheWay(lane, driving) {
		for _, way := range c.waysOut(p, lane, driving) {
			if !p.canBeMoved() {
				break
			}
			_, blocker := p.shuffle(way, dodgeM)
			if blocker != nil {
				blocker.makeWay(p.self, way, crowdDepth)
			}
		}
		p.walk.yieldsUntil = c.now() + 2*strideEvery
	}
}

func (c *crew) peopleInTheWay(lane geom.Box, driving bool) []*person {
	const marginM = 6
	platform := c.pilot.Platform
	var people []*person
	for e := range c.world.Near(c.self.Pos.Vec, max(lane.Max.Y, platform.ReachM())+marginM) {
		if !e.Afoot() || e.Pos.Surface != geom.Ground {
			continue
		}
		offset := c.self.Axes().ToLocal(e.Pos.Vec)
		_, onPath := c.pilot.Aside(e.Pos.Vec)
		ahead := driving && (onPath || lane.Contains(offset))
		if ahead || platform.Holds(offset, 0) {
			people = append(people, c.ai.personOf(e))
		}
	}
	return people
}

// waysOut returns the directions in which someone should try to get out of the way, the best first.
func (c *crew) waysOut(p *person, lane geom.Box, driving bool) [3]geom.Vec {
	here, ahead := p.self.Pos, c.self.Facing
	noseM := c.pilot.Platform.NoseM
	offset := c.self.Axes().ToLocal(here.Vec)

	aside, onPath := c.pilot.Aside(here.Vec)
	if !driving || !onPath || offset.Y < noseM+1 {
		aside = ahead.Right().Scale(math.Copysign(1, offset.X))
	}

	edgeOfLane := here.Along(aside, max(dodgeM, lane.Max.X-math.Abs(offset.X))).On(geom.Ground)
	if driving && offset.Y > noseM && !c.graph().Clear(here, edgeOfLane) {
		return [...]geom.Vec{ahead, ahead.Sub(aside).Unit(), aside.Scale(-1)} // on a narrow bridge he can only go ahead
	}
	return [...]geom.Vec{aside, aside.Add(ahead).Unit(), ahead}
}

// waitForTraffic keeps someone on his way from giving it up while a vehicle near him may yet move off. He counts its
// moves as his own progress, so that his leader still finds out if each is waiting for the other.
func (p *person) waitForTraffic() {
	const nearM = 25.0
	if p.arrived || p.self.Pos.Surface != geom.Ground {
		return
	}
	for v := range p.ai.vehicles.Around(geom.Around(p.self.Pos.Vec, nearM)) {
		if !v.Platform.Flies() && !v.AtRest() && v.Self.Pos.Within(p.self.Pos.Vec, nearM) {
			p.walk.reroutes = 0
			p.progressedAt = max(p.progressedAt, v.Self.Last.Step)
			return
		}
	}
}

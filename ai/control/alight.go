package control

import (
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
)

const (
	// From a wreck, the next man leaves when the last is this far out.
	scrambleM = 1.5
	// Nobody waits longer than this for the man ahead to get clear.
	hatchWaits = 20 * event.Second
)

// hatch is the traffic out of one vehicle.
type hatch struct {
	queue []*person
	side  catalog.Side
	// total is how many places the half circle has, and out how many of them are taken.
	total, out int
	// last is whoever left last, until he is clear, and leftAt when.
	last   *person
	leftAt event.Tick
}

func (h *hatch) busy() bool { return len(h.queue) > 0 || h.last != nil }

// door returns where those who are leaving step out.
func (c *crew) door() geom.Pos { return doorOf(c.self, c.hatch.side) }

// queueToLeave has a rider get off in his turn.
func (p *person) queueToLeave(side catalog.Side) {
	h := &p.ai.crewOf(p.self.Carrier).hatch
	if !h.busy() {
		*h = hatch{side: side}
	}
	p.arrived = false
	if !slices.Contains(h.queue, p) {
		h.queue = append(h.queue, p)
		h.total++
	}
}

// stayAboard takes a rider out of the queue to leave, unless his vehicle is a wreck.
func (p *person) stayAboard() {
	if p.self.Carrier.Immobile() {
		return
	}
	h := &p.ai.crewOf(p.self.Carrier).hatch
	h.queue = without(h.queue, p)
	p.arrived = true
}

// unload lets the next rider out of a vehicle that is at rest, once the last is clear.
func (c *crew) unload() {
	h := &c.hatch
	if c.self.Immobile() {
		c.abandon()
	}
	h.queue = slices.DeleteFunc(h.queue, func(p *person) bool { return p.self.Health == event.Killed })

	if foot, roping := c.pilot.RopeFoot(); roping {
		c.ropeDown(foot)
	} else if h.last != nil && !c.pilot.AtRest() {
		h.last = nil
	}
	if !h.busy() || !c.pilot.AtRest() {
		return
	}
	if h.out == 0 {
		h.side = c.ai.usableSide(c.self, h.side)
	}
	if h.last != nil && c.lastIsClear() {
		h.last = nil
	}

	next, atDoor := c.bringToDoor()
	if len(next) > 0 && atDoor && h.last == nil && c.clearDoor() {
		c.letOut(next)
	}
}

// abandon has everyone who is alive leave a damaged vehicle.
func (c *crew) abandon() {
	for _, rider := range c.self.Vehicle.Riders {
		p := c.ai.personOf(rider)
		if rider.Health != event.Killed && !slices.Contains(c.hatch.queue, p) {
			p.directive = nil
			p.cause = c.self.Last.Casualty
			p.queueToLeave(catalog.Left)
		}
	}
}

// bringToDoor has whoever is to leave next shuffle to the door, and reports whether they are there.
// A fit man takes a wounded one out with him. The crew pass out any who are left over.
func (c *crew) bringToDoor() (next []*person, atDoor bool) {
	queue, door := c.hatch.queue, c.hatch.side.Door()
	firstFit := slices.IndexFunc(queue, func(p *person) bool { return p.self.Fit() })
	firstHurt := slices.IndexFunc(queue, func(p *person) bool { return !p.self.Fit() })

	atDoor = true
	for _, i := range [...]int{firstFit, firstHurt} {
		if i < 0 {
			continue
		}
		p := queue[i]
		p.body().Seat = door
		atDoor = atDoor && p.body().Offset == door
		next = append(next, p)
	}
	return next, atDoor
}

// clearDoor reports whether the ground outside the door is free. If not, whoever stands there is moved off it.
func (c *crew) clearDoor() bool {
	door := c.door()
	for e := range c.world.Near(door.Vec, elbowM) {
		if e.Afoot() {
			c.ai.personOf(e).shuffle(c.self.Pos.Toward(door.Vec), shuffleM)
			return false
		}
	}
	return true
}

// lastIsClear reports whether the last to leave is out of the way.
func (c *crew) lastIsClear() bool {
	p := c.hatch.last
	if p.body().Bearer == c.self {
		return c.carryOut(p)
	}
	if !p.self.Fit() || p.self.Carrier != nil || p.arrived {
		return true
	}
	clearM := catalog.ClearM
	if c.self.Immobile() {
		clearM = scrambleM
	}
	return !p.self.Pos.Within(c.door().Vec, clearM) || c.now()-c.hatch.leftAt > hatchWaits
}

// carryOut is a stride of the crew's carrying a casualty who has no bearer. It reports whether they have put him down.
func (c *crew) carryOut(p *person) bool {
	to := p.self.Pos.Step(p.post.Vec, c.world.Values.CarryMps*strideS).On(geom.Ground)
	p.progressedAt = c.now()
	if to == p.self.Pos || !p.canStepTo(to) {
		p.body().Bearer = nil
		return true
	}
	c.world.Put(p.self, to, c.world.Map.Z(to), p.cause)
	return false
}

// inHatchway reports whether he stands where others are waiting to get out. Even heavy fire must not stop him there.
func (p *person) inHatchway() bool {
	if p.left == nil || p.arrived || len(p.left.hatch.queue) == 0 {
		return false
	}
	return p.self.Pos.Within(p.left.door().Vec, catalog.ClearM)
}

// postOutside returns where someone who gets off goes for a spot of the half circle. In a tight place, such as on a
// bridge, that is the nearest free spot that he can walk straight to, well clear of the door.
func (c *crew) postOutside(spot geom.Pos) geom.Pos {
	graph, door := c.graph(), c.door()
	open := func(q geom.Pos) bool { return graph.Connected(door, q) && !c.ai.inHull(q.Vec, 0.5) }
	if open(spot) && graph.Clear(door, spot) {
		return spot
	}

	taken := func(q geom.Pos) bool {
		return slices.ContainsFunc(c.side.people, func(p *person) bool {
			return p.left == c && p.self.Carrier == nil && p.post.Within(q.Vec, 1)
		})
	}
	post, found := graph.Nearest(spot, closeOnM, func(q geom.Pos) bool {
		if !open(q) || q.Within(door.Vec, catalog.ClearM) || taken(q) {
			return false
		}
		return graph.Clear(door, q) && !c.ai.hullsAcross(door.Vec, q.Vec)
	})
	if !found {
		post, _ = graph.Nearest(spot, closeOnM, open)
	}
	return post
}

// letOut puts one person, or a bearer and his patient, on the ground and on the way to the half circle.
func (c *crew) letOut(people []*person) {
	h, first := &c.hatch, people[0]
	offset := h.side.HalfCircle(min(h.out, h.total-1), h.total)
	if !first.self.Fit() {
		offset = h.side.LineUp(h.out)
	}
	spot := c.self.Axes().ToMap(offset)
	post := c.postOutside(spot.On(geom.Ground))
	if plan := c.world.Map.ShipAt(c.door().Vec); plan != nil {
		post = first.musterSpot(plan)
	}

	for _, p := range people {
		h.queue = without(h.queue, p)
		p.setDown = knowledge.Landing{At: post.Vec, For: c.reached()}
		p.left = c
		c.world.Alight(p.self, p.self.Pos, c.world.Map.Z(p.self.Pos), p.decided())
	}
	h.out++
	h.total -= len(people) - 1 // a bearer and his patient take one place
	h.last = first
	h.leftAt = c.now()

	first.watch = first.lookAlong(post.Vec, c.self.Pos.Toward(spot), 40)
	first.work.final = post
	first.work.errands = nil
	switch {
	case !first.self.Fit():
		first.body().Bearer = c.self
	case len(people) > 1:
		first.lift(people[1])
		first.work.errands = []directive.Errand{{Job: directive.PutDown, At: post}}
	}
	first.sendTo(post)
	if first.self.Fit() && first.player == nil {
		first.thinkAtOnce()
	}
}

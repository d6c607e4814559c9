package control

import (
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

const (
	// queuePitchM is the space that each person in a queue leaves for those ahead.
	queuePitchM = 0.8
	// atPortalM is how near to a portal's end someone must be to start across.
	atPortalM   = 0.3
	stairsMps   = 1.3
	singleFileM = 0.4
	touchingM   = 0.22
	// Someone who is stuck in a portal for this long shoves whoever is in the way, or it would be shut for good.
	shoveAfter = 8 * event.Second
)

// doorway is the traffic at one portal.
type doorway struct {
	// waiting holds the queue at each end.
	waiting [2][]*agent
	// inside holds those who are crossing, all from the same end.
	inside []*agent
	from   int
}

// crossing is someone's way through a portal.
type crossing struct {
	portal   *terrain.Portal
	from, to geom.Pos
	z0, z1   float64
	share    float64
	shoving  bool
}

// endOf says which end of a portal a person is at.
func (a *agent) endOf(p *terrain.Portal) int {
	if p.Rooms[0] == a.Room {
		return 0
	}
	return 1
}

// aheadInQueue counts those who go through before a person.
func (ai *AI) aheadInQueue(a *agent) int {
	door := &ai.doors[a.queue.ID]
	end := a.endOf(a.queue)
	ahead := slices.Index(door.waiting[end], a)
	if door.from != end { // the traffic keeps its direction until that side is empty
		ahead += len(door.inside) + len(door.waiting[door.from])
	}
	return ahead
}

func (ai *AI) leaveQueue(a *agent) {
	if a.crossing != nil && !a.Fit() {
		ai.leavePortal(a)
	}
	if a.queue == nil {
		return
	}
	for end, line := range ai.doors[a.queue.ID].waiting {
		if i := slices.Index(line, a); i >= 0 {
			ai.doors[a.queue.ID].waiting[end] = slices.Delete(line, i, i+1)
		}
	}
	a.queue = nil
}

// approachPortal queues a person for the portal ahead, and starts them across in
// their turn. It reports whether they should take a step toward it.
func (ai *AI) approachPortal(a *agent, gapM float64) bool {
	portal := a.route[1].Via
	door := &ai.doors[portal.ID]
	end := a.endOf(portal)
	if a.queue == nil {
		if gapM > 2+geom.Mul(queuePitchM, float64(min(4, len(door.waiting[end])))) {
			return true
		}
		a.queue = portal
		door.waiting[end] = append(door.waiting[end], a)
	}
	line := door.waiting[end]
	i := slices.Index(line, a)
	if i > 0 && gapM < line[i-1].Pos.Dist(a.route[0].Vec)-0.2 {
		line[i-1], line[i] = a, line[i-1] // whoever is nearer goes first, or he would be in the way
	}
	if ahead := ai.aheadInQueue(a); ahead > 0 {
		wait := gapM < 0.5+geom.Mul(queuePitchM, float64(min(4, ahead)))
		if wait {
			a.gainedAt = ai.world.Now
			a.nearestM = gapM
		}
		return !wait
	}
	if gapM > atPortalM {
		return true
	}
	if ai.holdsAt(a, portal) {
		a.gainedAt = ai.world.Now
		return false
	}
	ai.leaveQueue(a)
	to := a.route[1].Pos
	a.crossing = &crossing{portal: portal, from: a.Pos, to: to, z0: a.Z, z1: ai.world.Map.Z(to)}
	door.inside = append(door.inside, a)
	door.from = end
	ai.follow(a, a.route[2:])
	ai.cross(a)
	return false
}

// cross takes a stride through a portal, and opens it if it is shut.
func (ai *AI) cross(a *agent) {
	c, now := a.crossing, ai.world.Now
	ai.world.SetDoor(a.Entity, c.portal, true, a.decided())
	a.speedMps = max(a.speedMps, ai.world.Values.WalkMps)
	if a.patient != nil {
		a.speedMps = ai.world.Values.CarryMps
	}
	length := ai.strideM(a)
	if c.portal.Stairs {
		length = min(length, stairsMps*strideS)
	}
	share := min(1, c.share+length/c.from.At(c.z0).Dist(c.to.At(c.z1)))
	at := c.from.Lerp(c.to.Vec, share).On(c.from.Surface)
	if c.shoving {
		if !ai.shoveClear(a, at.At(geom.Lerp(c.z0, c.z1, share))) {
			return
		}
	} else if other := ai.inTheWay(a, at.Vec, singleFileM); other != nil {
		ai.makeWay(other, a, c.from.Toward(c.to.Vec), crowdDepth)
		c.shoving = now-a.gainedAt > shoveAfter
		return
	}
	at.Surface = c.portal.SurfaceAt(at.Vec)
	c.share = share
	if share == 1 {
		at = c.to
		ai.leavePortal(a)
	}
	a.Facing = c.from.Toward(c.to.Vec)
	a.progressedAt = now
	a.gainedAt = now
	ai.moveTo(a, at, geom.Lerp(c.z0, c.z1, share))
}

// shoveClear reports whether someone can squeeze to a point, and otherwise shoves whoever is on it.
func (ai *AI) shoveClear(a *agent, to geom.Vec3) bool {
	for p := range ai.world.Near(to.Flat(), touchingM) {
		if p != a.Entity && p.Afoot() && p.Pos.At(p.Z).Dist(to) < touchingM {
			ai.shove(ai.agentOf(p), to.Flat())
			return false
		}
	}
	return true
}

// shove moves someone into any gap that is clear of a point, however tight.
func (ai *AI) shove(a *agent, from geom.Vec) {
	const reachM = 0.7
	if a.crossing != nil || ai.world.Now-a.SteppedAt < strideEvery {
		return
	}
	for ring := 0.1; ring < reachM; ring += 0.1 {
		for deg := 0.0; deg < 360; deg += 20 {
			to := a.Pos.Along(geom.Dir(deg), ring).On(a.Pos.Surface)
			if !to.Within(from, touchingM) && ai.graph.Clear(a.Pos, to) && !ai.barred(a, to) && ai.inTheWay(a, to.Vec, touchingM) == nil {
				a.swerved = true
				a.yieldsUntil = ai.world.Now + event.Second
				ai.moveTo(a, to, ai.world.Map.Z(to))
				return
			}
		}
	}
}

func (ai *AI) leavePortal(a *agent) {
	door := &ai.doors[a.crossing.portal.ID]
	door.inside = slices.DeleteFunc(door.inside, func(other *agent) bool { return other == a })
	a.crossing = nil
	a.gainedAt = ai.world.Now
}

package control

import (
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file is how people queue for a door or the stairs, and go through one at a time.

const (
	// queuePitchM is the space that each person in a queue leaves for each of the first few who are ahead.
	queuePitchM   = 0.8
	spacedInQueue = 4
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
	waiting [2][]*person
	// inside holds those who are crossing, all from the same end.
	inside []*person
	from   int
}

// crossing is someone's way through a portal.
type crossing struct {
	portal   *terrain.Portal
	from, to geom.Pos
	fromZ    float64
	toZ      float64
	share    float64
	shoving  bool
}

// endOf says which end of a portal he is at.
func (p *person) endOf(portal *terrain.Portal) int {
	if portal.Rooms[0] == p.self.Room {
		return 0
	}
	return 1
}

// aheadInQueue counts those who go through before him.
func (p *person) aheadInQueue() int {
	door := &p.ai.doorways[p.walk.queue.ID]
	end := p.endOf(p.walk.queue)
	ahead := slices.Index(door.waiting[end], p)
	if door.from != end { // the traffic keeps its direction until that side is empty
		ahead += len(door.inside) + len(door.waiting[door.from])
	}
	return ahead
}

// queueLengthM returns how far back from a portal some people queue.
func queueLengthM(people int) float64 {
	return geom.Mul(queuePitchM, float64(min(spacedInQueue, people)))
}

func (p *person) leaveQueue() {
	if p.walk.crossing != nil && !p.self.Fit() {
		p.leavePortal()
	}
	if p.walk.queue == nil {
		return
	}
	door := &p.ai.doorways[p.walk.queue.ID]
	for end, line := range door.waiting {
		if i := slices.Index(line, p); i >= 0 {
			door.waiting[end] = slices.Delete(line, i, i+1)
		}
	}
	p.walk.queue = nil
}

// approachPortal queues him for the portal ahead, and starts him across in his turn.
// It reports whether he should take a step toward it.
func (p *person) approachPortal(gapM float64) bool {
	const (
		joinsFromM = 2
		closesToM  = 0.5
		overtakesM = 0.2
	)
	portal := p.walk.route[1].Via
	door := &p.ai.doorways[portal.ID]
	end := p.endOf(portal)
	if p.walk.queue == nil {
		if gapM > joinsFromM+queueLengthM(len(door.waiting[end])) {
			return true
		}
		p.walk.queue = portal
		door.waiting[end] = append(door.waiting[end], p)
	}

	// Whoever is nearer goes first, or he would be in the way.
	line := door.waiting[end]
	place := slices.Index(line, p)
	if place > 0 && gapM < line[place-1].self.Pos.Dist(p.walk.route[0].Vec)-overtakesM {
		line[place-1], line[place] = line[place], line[place-1]
	}

	ahead := p.aheadInQueue()
	switch {
	case ahead > 0 && gapM < closesToM+queueLengthM(ahead):
		p.walk.gainedAt = p.now() // waiting his turn is not being stuck
		p.walk.nearestM = gapM
	case ahead > 0 || gapM > atPortalM:
		return true
	case p.holdsAt(portal):
		p.walk.gainedAt = p.now()
	default:
		p.startAcross(portal, end)
	}
	return false
}

func (p *person) startAcross(portal *terrain.Portal, end int) {
	p.leaveQueue()
	to := p.walk.route[1].Pos
	p.walk.crossing = &crossing{portal: portal, from: p.self.Pos, to: to, fromZ: p.self.Z, toZ: p.world.Map.Z(to)}

	door := &p.ai.doorways[portal.ID]
	door.inside = append(door.inside, p)
	door.from = end

	p.follow(p.walk.route[2:])
	p.cross()
}

// cross takes a stride through a portal, and opens it if it is shut.
func (p *person) cross() {
	c := p.walk.crossing
	p.world.SetDoor(p.self, c.portal, true, p.decided())

	p.walk.speedMps = max(p.walk.speedMps, p.world.Values.WalkMps)
	if p.work.patient != nil {
		p.walk.speedMps = p.world.Values.CarryMps
	}
	lengthM := p.strideM()
	if c.portal.Stairs {
		lengthM = min(lengthM, stairsMps*strideS)
	}

	share := min(1, c.share+lengthM/c.from.At(c.fromZ).Dist(c.to.At(c.toZ)))
	ahead := c.from.Lerp(c.to.Vec, share)
	z := geom.Lerp(c.fromZ, c.toZ, share)
	if !p.clearsCrossing(ahead.At(z)) {
		return
	}

	at := ahead.On(c.portal.SurfaceAt(ahead))
	c.share = share
	if share == 1 {
		at = c.to
		p.leavePortal()
	}
	p.self.Facing = c.from.Toward(c.to.Vec)
	p.progressedAt = p.now()
	p.walk.gainedAt = p.now()
	p.moveTo(at, z)
}

// clearsCrossing reports whether he can go on to a point of his crossing. If not, he asks whoever is there to make
// way, and in the end shoves him.
func (p *person) clearsCrossing(to geom.Vec3) bool {
	c := p.walk.crossing
	if !c.shoving {
		other := p.inTheWay(to.Flat(), singleFileM)
		if other != nil {
			other.makeWay(p.self, c.from.Toward(c.to.Vec), crowdDepth)
			c.shoving = p.now()-p.walk.gainedAt > shoveAfter
		}
		return other == nil
	}

	for e := range p.world.Near(to.Flat(), touchingM) {
		if e != p.self && e.Afoot() && e.Pos.At(e.Z).Dist(to) < touchingM {
			p.ai.personOf(e).beShoved(to.Flat())
			return false
		}
	}
	return true
}

// beShoved moves him into any gap that is clear of a point, however tight.
func (p *person) beShoved(from geom.Vec) {
	const reachM = 0.7
	if !p.canBeMoved() {
		return
	}
	here := p.self.Pos
	for ringM := 0.1; ringM < reachM; ringM += 0.1 {
		for deg := 0.0; deg < 360; deg += 20 {
			to := here.Along(geom.Dir(deg), ringM).On(here.Surface)
			if to.Within(from, touchingM) || !p.canStepTo(to) || p.inTheWay(to.Vec, touchingM) != nil {
				continue
			}
			p.walk.swerved = true
			p.walk.yieldsUntil = p.now() + event.Second
			p.moveTo(to, p.world.Map.Z(to))
			return
		}
	}
}

func (p *person) leavePortal() {
	door := &p.ai.doorways[p.walk.crossing.portal.ID]
	door.inside = without(door.inside, p)
	p.walk.crossing = nil
	p.walk.gainedAt = p.now()
}

// without takes someone out of a list.
func without(people []*person, p *person) []*person {
	return slices.DeleteFunc(people, func(other *person) bool { return other == p })
}

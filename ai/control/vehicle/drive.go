package vehicle

import (
	"math"
	"slices"

	"hotwash/ai/control/decision"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
	"hotwash/nav"
)

// How a ground vehicle drives. Its speeds are game values.
const (
	pullMps2  = 2.0
	brakeMps2 = 4.0
	steerDegS = 45.0
	// It stops to turn if it is pointing further off its way than this.
	pivotDeg = 40.0
	// It keeps this far behind another vehicle, and stops this short of one that stands, and of a person.
	convoyGapM   = 10.0
	standingGapM = 5.0
	personGapM   = 2.0
	reverseMps   = 4.0
	// It goes round something that has stood in its way for the first time, or a queue that has for the second.
	patienceS      = 3.0
	queuePatienceS = 25.0
	// People make way on this much of its path, beyond its nose.
	stretchM    = 8.0
	noObstacleM = 999.0
)

// drive is the state of a ground vehicle.
type drive struct {
	// atM is how far along its path it is, and stopAtM where it must stop for whatever is in the way.
	atM, stopAtM float64
	blocker      *world.Entity
	// against is the vehicle that stopped its last stride, if one did.
	against   *world.Entity
	heldSince event.Tick
	pivoting  bool
	// stuck is set from when it finds no way round until it moves.
	stuck bool
	// layby is set while it makes way for another.
	layby *layby
}

func (p *Pilot) brakingM() float64 { return geom.Mul(p.speedMps, p.speedMps/brakeMps2/2) }

// planDrive turns the path's corners into a way that can be driven from where the vehicle is.
func (p *Pilot) planDrive() {
	stops := slices.DeleteFunc(slices.Clone(p.path), func(q geom.Vec) bool {
		return !p.fleet.Graph.Drivable(p.Pos.Vec, q)
	})
	if len(stops) > 1 {
		stops = stops.From(p.Pos.Vec)[1:]
	}
	p.follow(p.Finder.Drive(append(geom.Path{p.Pos.Vec}, stops...), nil))
}

func (p *Pilot) follow(way geom.Path) {
	p.atM = 0
	p.stopAtM = 0
	p.heldSince = p.fleet.World.Now
	p.stuck = false
	if len(way) < 2 {
		way = geom.Path{p.Pos.Vec}
		p.tries = maxTries
	}
	p.path = geom.Path{way[0]}
	for leg := range way.Legs() {
		p.path = p.keepToRoad(p.path, leg.B, mostBends)
	}
}

// mostBends is how many times over a leg of a way may be bent to keep it on a road.
const mostBends = 4

// keepToRoad adds a leg to a way. Ways are found on a grid, which is wider than a narrow road, so a leg that strays
// into water or trees is bent back to the middle of the road.
func (p *Pilot) keepToRoad(way geom.Path, to geom.Vec, bends int) geom.Path {
	const stepM = 0.5
	from := way[len(way)-1]
	for d := stepM; d < from.Dist(to) && bends > 0; d += stepM {
		at := from.Step(to, d)
		if !p.mired(at) {
			continue
		}
		way = p.keepToRoad(way, p.middleOfRoad(at), bends-1)
		return p.keepToRoad(way, to, bends-1)
	}
	return append(way, to)
}

// middleOfRoad returns the nearest point on the centre line of a road that is close by, or else the point itself.
func (p *Pilot) middleOfRoad(at geom.Vec) geom.Vec {
	nearest, nearestM := at, widestM
	for _, road := range p.fleet.World.Map.Roads {
		for leg := range road.Path.Legs() {
			if distM := leg.Dist(at); distM < nearestM {
				nearest = leg.Nearest(at)
				nearestM = distM
			}
		}
	}
	return nearest
}

func (p *Pilot) offerDrive(b *decision.Ballot) {
	now := p.fleet.World.Now
	gapM := p.watchTheRoad()
	ahead := p.fleet.pilotOf(p.blocker)
	if p.speedMps > 0.5 {
		p.heldSince = now
		p.stuck = false
	}
	if ahead != nil && ahead.waitsOnLayby() {
		p.heldSince = now
		p.stuck = false
		p.tries = 0
	}
	if b.Offer(goRound).AtLeast(heldUp, (now - p.heldSince).Seconds(), p.patienceWith(ahead)).Open() {
		return
	}
	if !b.Offer(giveWay).AtMost(inTheWay, gapM, convoyGapM+1).Open() {
		b.Offer(driveOn).AtLeast(onTheWay, p.path.Len()-p.atM, 0)
	}
}

// patienceWith returns how many seconds it waits behind a vehicle, or with none behind whatever else is in its way.
func (p *Pilot) patienceWith(ahead *Pilot) float64 {
	switch {
	case ahead == nil && (p.blocker == nil || p.blocker.Fit()):
		return queuePatienceS / 2 // time for him to step aside
	case ahead == nil || ahead.AtRest() || ahead.layby != nil:
		return patienceS
	case ahead.blocker == p.Entity && p.ID < ahead.ID: // of two that are in each other's way, the senior goes round
		return patienceS
	}
	return queuePatienceS
}

func (f *Fleet) pilotOf(v *world.Entity) *Pilot {
	for _, p := range f.Pilots {
		if p.Entity == v {
			return p
		}
	}
	return nil
}

// watchTheRoad sets where it must stop, and returns the gap to what is in its way.
func (p *Pilot) watchTheRoad() float64 {
	const stepM = 1.5
	c := p.Craft
	lengthM := p.path.Len()
	p.blocker = p.against
	p.stopAtM = lengthM
	for d := stepM; d < c.NoseM+2*convoyGapM+geom.Mul(2, p.brakingM()) && p.atM+d < lengthM+stepM; d += stepM {
		at := p.path.At(p.atM + d)
		for o := range p.fleet.World.Near(at, 16) {
			keepM := personGapM
			switch {
			case o == p.Entity || o.Carrier != nil || o.Pos.Sub(p.Pos.Vec).Dot(p.Pos.Toward(at)) < 0:
				continue
			case o.Craft != nil && p.fleet.World.Aloft(o) < turnsAboveM && o.Craft.Holds(o.Axes().ToLocal(at), p.berthFor(o)):
				keepM = p.gapBehind(o)
			case o.Craft != nil || o.Health == event.Killed || !o.Pos.Within(at, c.HalfWidthM+0.5):
				continue
			}
			p.blocker = o
			p.stopAtM = p.atM + max(0, d-c.NoseM-keepM-stepM)
			return max(0, d-c.NoseM)
		}
	}
	return noObstacleM
}

// berthFor returns how near to its path a hull must be to stop it. Nobody overtakes one that has pulled in for traffic.
func (p *Pilot) berthFor(o *world.Entity) float64 {
	ahead := p.fleet.pilotOf(o)
	if p.layby == nil && ahead != nil && ahead.layby != nil && p.meets(ahead.layby.passer) {
		return p.Craft.HalfWidthM + widestM
	}
	return p.Craft.HalfWidthM
}

func (p *Pilot) gapBehind(o *world.Entity) float64 {
	switch {
	case p.hand != nil && !p.fleet.World.Moving(o), p.layby != nil:
		return 1
	case p.fleet.World.Moving(o):
		return convoyGapM
	}
	return standingGapM // which leaves room to pull out
}

// findWayRound plans past whatever is standing near, to a point further along its path or else to the end.
func (p *Pilot) findWayRound() {
	const aroundM = 60.0
	var avoid []nav.Obstacle
	for o := range p.fleet.World.Near(p.Pos.Vec, aroundM) {
		switch {
		case o == p.Entity || o.Carrier != nil:
		case o.Craft != nil && p.fleet.World.Aloft(o) < turnsAboveM:
			for d := -o.Craft.TailM + 1; d < o.Craft.NoseM; d += 2 {
				avoid = append(avoid, nav.Obstacle{At: o.Pos.Along(o.Facing, d), RadiusM: o.Craft.HalfWidthM + p.Craft.HalfWidthM + 2.2})
			}
		case o.Craft == nil && (o == p.blocker || o.Health != event.Killed && !o.Fit()):
			avoid = append(avoid, nav.Obstacle{At: o.Pos.Vec, RadiusM: p.Craft.HalfWidthM + 2})
		}
	}
	if p.path.Len()-p.atM < aroundM && !p.moveSpot(true) {
		p.tries = maxTries
	}

	way := p.detour(aroundM, avoid)
	if way == nil || way.Len() > p.path.Len()-p.atM+aroundM {
		way = p.shorterWay(way, avoid)
	}
	if way == nil || p.atM < p.Craft.NoseM { // there is no way round, or it got nowhere by the last
		p.tries++
	}
	if way == nil {
		p.stuck = true
		p.heldSince = p.fleet.World.Now
		return
	}
	p.follow(way)
}

// shorterWay returns what is better than a long way round, or than none.
func (p *Pilot) shorterWay(long geom.Path, avoid []nav.Obstacle) geom.Path {
	if past := p.squeezePast(); past != nil {
		return past
	}
	ahead := p.fleet.pilotOf(p.blocker)
	if ahead != nil && ahead.canMakeWay() && p.tries == 0 {
		return nil // one of the two may yet back up
	}
	if long != nil {
		return long
	}
	return p.detour(math.Inf(1), avoid)
}

// detour returns a way that keeps clear of some obstacles and rejoins the path further on, or nil.
func (p *Pilot) detour(aheadM float64, avoid []nav.Obstacle) geom.Path {
	rest := p.path.From(p.path.At(p.atM + aheadM))
	way := p.Finder.Drive(geom.Path{p.Pos.Vec, rest[0]}, avoid)
	if way == nil {
		return nil
	}
	return slices.Compact(append(way, rest[1:]...))
}

// roll returns where a ground vehicle is after a stride.
func (p *Pilot) roll() (to, facing geom.Vec) {
	to = p.Pos.Vec
	facing = p.Facing
	p.pivoting = false
	atM := p.atM
	switch {
	case p.hand != nil && !p.Craft.Immobile && p.action == byHand:
		to, facing = p.rollByHand()
	case p.speedMps > 0 && p.hand == nil || p.driving() && !p.Arrived && !p.Craft.Immobile:
		atM, facing = p.rollOn()
		to = p.path.At(atM)
	default:
		p.speedMps = 0
		return to, facing
	}
	pose := geom.Axes{Origin: to, Forward: facing}
	p.against = p.rams(pose)
	if p.strikes(pose) || p.against != nil || p.mired(to) && !p.mired(p.Pos.Vec) {
		p.speedMps = 0
		return p.Pos.Vec, p.Facing
	}
	p.atM = atM
	if p.hand == nil && atM >= p.path.Len() {
		p.Arrived = p.layby == nil
		p.speedMps = 0
	}
	return to, facing
}

func (p *Pilot) driving() bool {
	return p.action == driveOn || p.action == giveWay || p.action == makeWay
}

// rams returns the vehicle that taking up a pose would bring it up against, or nil. It may draw clear of one that it touches.
func (p *Pilot) rams(pose geom.Axes) *world.Entity {
	for _, o := range p.fleet.Pilots {
		if o == p || !o.Pos.Within(pose.Origin, 16) || o.aloft() >= turnsAboveM {
			continue
		}
		if p.touches(o, pose) && !p.touches(o, p.Axes()) || p.Craft.Holds(pose.ToLocal(o.Pos.Vec), 0) {
			return o.Entity
		}
	}
	return nil
}

func (p *Pilot) touches(o *Pilot, pose geom.Axes) bool {
	marginM := p.Craft.HalfWidthM - hullGapM
	if o.AtRest() { // its way has been planned round that one
		marginM = 0
	}
	return o.Craft.Holds(o.Axes().ToLocal(pose.Origin), marginM)
}

// mired reports whether a point is in water or among trees, a corner of which a way may cut.
func (p *Pilot) mired(at geom.Vec) bool {
	m := p.fleet.World.Map
	return m.InWater(at) || m.Wooded(at) && !m.OnRoad(at)
}

// Aside returns the way off its path, for someone who stands on the next stretch. That may bend out of its Lane.
func (p *Pilot) Aside(at geom.Vec) (way geom.Vec, onIt bool) {
	for d := 1.0; d < p.Craft.NoseM+stretchM && p.atM+d < p.path.Len()+1; d++ {
		on := p.path.At(p.atM + d)
		if on.Within(at, p.Craft.HalfWidthM+1) {
			right := p.path.At(p.atM + d - 1).Toward(on).Right()
			return right.Scale(math.Copysign(1, right.Dot(at.Sub(on)))), true
		}
	}
	return way, false
}

func (p *Pilot) fastestMps() float64 {
	if p.fleet.Graph.Paved(p.Pos.Vec) {
		return p.Craft.SpeedMps
	}
	return p.Craft.SpeedMps * p.Craft.OffRoad
}

func (p *Pilot) rollOn() (atM float64, facing geom.Vec) {
	const cornerMps = 3.0
	along := func(d float64) geom.Vec { return p.path.At(p.atM + d - 2).Toward(p.path.At(p.atM + d + 3)) }
	travel := p.Facing
	fastest := p.fastestMps()
	if p.layby != nil && p.layby.reverses {
		travel = p.Facing.Scale(-1)
		fastest = reverseMps
	}
	off := travel.TurnTo(along(0))
	wanted := min(fastest, math.Sqrt(brakeMps2*max(0, p.stopAtM-p.atM)))
	aheadM := 6 + geom.Mul(2, p.brakingM())
	if p.atM+aheadM < p.path.Len() {
		wanted = min(wanted, cornerMps+300/(1+math.Abs(travel.TurnTo(along(aheadM)))))
	}
	p.pivoting = math.Abs(off) > pivotDeg
	if p.pivoting || p.Craft.Immobile || p.Blocked() {
		wanted = 0
	}
	p.changeSpeed(wanted)
	turn := geom.Clamp(off, -steerDegS*strideS, steerDegS*strideS)
	return min(p.path.Len(), p.atM+geom.Mul(p.speedMps, strideS)), p.Facing.Turned(turn).Unit()
}

func (p *Pilot) changeSpeed(wantedMps float64) {
	p.speedMps = geom.Clamp(wantedMps, p.speedMps-brakeMps2*strideS, p.speedMps+pullMps2*strideS)
}

// rollByHand does as the controls say, except drive into anything.
func (p *Pilot) rollByHand() (to, facing geom.Vec) {
	facing = p.Facing.Turned(geom.Clamp(p.hand.turnDegS, -steerDegS, steerDegS) * strideS).Unit()
	aheadM := p.brakingM() + 1
	p.path = geom.Path{p.Pos.Vec, p.Pos.Along(facing, aheadM+p.Craft.NoseM+convoyGapM)}
	p.atM = 0
	p.pivoting = p.hand.turnDegS != 0
	wanted := geom.Clamp(p.hand.speedMps, 0, p.fastestMps())
	p.watchTheRoad()
	if p.stopAtM < aheadM || !p.fleet.Graph.Drivable(p.Pos.Vec, p.Pos.Along(facing, aheadM)) {
		wanted = 0
	}
	p.changeSpeed(wanted)
	to = p.Pos.Along(facing, p.speedMps*strideS)
	if !p.fleet.Graph.Drivable(p.Pos.Vec, to) {
		to = p.Pos.Vec
		p.speedMps = 0
	}
	p.path = geom.Path{to}
	return to, facing
}

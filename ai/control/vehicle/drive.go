package vehicle

import (
	"math"
	"slices"

	"hotwash/ai/control/decision"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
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

func (p *Pilot) mobility() terrain.Mobility { return nav.MobilityOf(p.Platform) }

func (p *Pilot) canDriveTo(to geom.Vec) bool {
	return p.fleet.Graph.Drivable(p.Self.Pos.Vec, to, p.mobility())
}

func (p *Pilot) brakingM() float64 { return geom.Mul(p.speedMps, p.speedMps/brakeMps2/2) }

// planDrive turns the path's corners into a way that can be driven from where the vehicle is.
func (p *Pilot) planDrive() {
	stops := slices.DeleteFunc(slices.Clone(p.path), func(q geom.Vec) bool {
		return !p.canDriveTo(q)
	})
	if len(stops) > 1 {
		stops = stops.From(p.Self.Pos.Vec)[1:]
	}
	p.follow(p.finder().Drive(p.mobility(), append(geom.Path{p.Self.Pos.Vec}, stops...), nil))
}

func (p *Pilot) follow(way geom.Path) {
	p.drive.atM = 0
	p.drive.stopAtM = 0
	p.drive.heldSince = p.world.Now
	p.drive.stuck = false
	if len(way) < 2 {
		way = geom.Path{p.Self.Pos.Vec}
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
		if middle, found := p.world.Map.MiddleOfRoad(at); found {
			at = middle
		}
		way = p.keepToRoad(way, at, bends-1)
		return p.keepToRoad(way, to, bends-1)
	}
	return append(way, to)
}

func (p *Pilot) offerDrive(choice *decision.Choice) {
	now := p.world.Now
	gapM := p.watchTheRoad()
	ahead := p.fleet.pilotOf(p.drive.blocker)
	if p.speedMps > 0.5 {
		p.drive.heldSince = now
		p.drive.stuck = false
	}
	if ahead != nil && ahead.waitsOnLayby() {
		p.drive.heldSince = now
		p.drive.stuck = false
		p.tries = 0
	}
	if choice.Offer(goRound).AtLeast(heldUp, (now - p.drive.heldSince).Seconds(), p.patienceWith(ahead)).Open() {
		return
	}
	if !choice.Offer(giveWay).AtMost(inTheWay, gapM, convoyGapM+1).Open() {
		choice.Offer(driveOn).AtLeast(onTheWay, p.path.Len()-p.drive.atM, 0)
	}
}

// patienceWith returns how many seconds it waits behind a vehicle, or with none behind whatever else is in its way.
func (p *Pilot) patienceWith(ahead *Pilot) float64 {
	switch {
	case ahead == nil && (p.drive.blocker == nil || p.drive.blocker.Fit()):
		return queuePatienceS / 2 // time for him to step aside
	case ahead == nil || ahead.AtRest() || ahead.drive.layby != nil:
		return patienceS
	case ahead.drive.blocker == p.Self && p.Self.ID < ahead.Self.ID:
		// Of two that are in each other's way, the senior goes round.
		return patienceS
	}
	return queuePatienceS
}

func (f *Fleet) pilotOf(v *world.Entity) *Pilot {
	for _, p := range f.Pilots {
		if p.Self == v {
			return p
		}
	}
	return nil
}

// watchTheRoad sets where it must stop, and returns the gap to what is in its way.
func (p *Pilot) watchTheRoad() float64 {
	const stepM = 1.5
	d := &p.drive
	noseM, lengthM := p.Platform.NoseM, p.path.Len()
	d.blocker = d.against
	d.stopAtM = lengthM

	looksM := noseM + 2*convoyGapM + geom.Mul(2, p.brakingM())
	for aheadM := stepM; aheadM < looksM && d.atM+aheadM < lengthM+stepM; aheadM += stepM {
		blocker, keepM := p.blockerAt(p.path.At(d.atM + aheadM))
		if blocker != nil {
			d.blocker = blocker
			d.stopAtM = d.atM + max(0, aheadM-noseM-keepM-stepM)
			return max(0, aheadM-noseM)
		}
	}
	return noObstacleM
}

// blockerAt returns whoever stands on a point of its path, or nil, and how far short of him it must stop.
func (p *Pilot) blockerAt(at geom.Vec) (blocker *world.Entity, keepM float64) {
	here := p.Self.Pos
	for other := range p.world.Near(at, hullsWithinM) {
		behind := other.Pos.Sub(here.Vec).Dot(here.Toward(at)) < 0
		switch {
		case other == p.Self || other.Carrier != nil || behind:
		case other.IsPerson():
			if other.Health != event.Killed && other.Pos.Within(at, p.Platform.HalfWidthM+0.5) {
				return other, personGapM
			}
		case p.isLow(other) && other.Platform().Holds(other.Axes().ToLocal(at), p.berthFor(other)):
			return other, p.gapBehind(other)
		}
	}
	return nil, 0
}

// hullsWithinM is how far from a point the centre of a vehicle that stands on it can be.
const hullsWithinM = 16

// isLow reports whether another vehicle is near enough to the ground to be in the way.
func (p *Pilot) isLow(other *world.Entity) bool { return p.world.Aloft(other) < turnsAboveM }

// berthFor returns how near to its path a hull must be to stop it. Nobody overtakes one that has pulled in for traffic.
func (p *Pilot) berthFor(o *world.Entity) float64 {
	ahead := p.fleet.pilotOf(o)
	if p.drive.layby == nil && ahead != nil && ahead.drive.layby != nil && p.meets(ahead.drive.layby.passer) {
		return p.Platform.HalfWidthM + widestM
	}
	return p.Platform.HalfWidthM
}

func (p *Pilot) gapBehind(o *world.Entity) float64 {
	switch {
	case p.steered && !p.world.Moving(o), p.drive.layby != nil:
		return 1
	case p.world.Moving(o):
		return convoyGapM
	}
	return standingGapM // which leaves room to pull out
}

// findWayRound plans past whatever is standing near, to a point further along its path or else to the end.
func (p *Pilot) findWayRound() {
	const aroundM = 60.0
	avoid := p.obstaclesWithin(aroundM)
	if p.path.Len()-p.drive.atM < aroundM && !p.moveSpot(true) {
		p.tries = maxTries
	}

	way := p.detour(aroundM, avoid)
	if way == nil || way.Len() > p.path.Len()-p.drive.atM+aroundM {
		way = p.shorterWay(way, avoid)
	}
	gotNowhere := p.drive.atM < p.Platform.NoseM // by the last way round
	if way == nil || gotNowhere {
		p.tries++
	}
	if way == nil {
		p.drive.stuck = true
		p.drive.heldSince = p.world.Now
		return
	}
	p.follow(way)
}

// obstaclesWithin returns, as discs, the vehicles near it and the people who will not move.
func (p *Pilot) obstaclesWithin(radiusM float64) []nav.Obstacle {
	halfWidthM := p.Platform.HalfWidthM
	var avoid []nav.Obstacle
	for other := range p.world.Near(p.Self.Pos.Vec, radiusM) {
		switch {
		case other == p.Self || other.Carrier != nil:
		case other.IsPerson():
			if other == p.drive.blocker || helpless(other) {
				avoid = append(avoid, nav.Obstacle{At: other.Pos.Vec, RadiusM: halfWidthM + 2})
			}
		case p.isLow(other):
			hull := other.Platform()
			for alongM := -hull.TailM + 1; alongM < hull.NoseM; alongM += 2 {
				at := other.Pos.Along(other.Facing, alongM)
				avoid = append(avoid, nav.Obstacle{At: at, RadiusM: hull.HalfWidthM + halfWidthM + 2.2})
			}
		}
	}
	return avoid
}

// helpless reports whether someone is alive, and cannot get out of the way.
func helpless(person *world.Entity) bool { return person.Health != event.Killed && !person.Fit() }

// shorterWay returns what is better than a long way round, or than none.
func (p *Pilot) shorterWay(long geom.Path, avoid []nav.Obstacle) geom.Path {
	if past := p.squeezePast(); past != nil {
		return past
	}
	ahead := p.fleet.pilotOf(p.drive.blocker)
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
	rest := p.path.From(p.path.At(p.drive.atM + aheadM))
	way := p.finder().Drive(p.mobility(), geom.Path{p.Self.Pos.Vec, rest[0]}, avoid)
	if way == nil {
		return nil
	}
	return slices.Compact(append(way, rest[1:]...))
}

// roll returns where a ground vehicle is after a stride.
func (p *Pilot) roll() (to, facing geom.Vec) {
	here := p.Self.Pos.Vec
	p.drive.pivoting = false
	atM := p.drive.atM
	coasting := p.speedMps > 0 && !p.steered
	switch {
	case p.steered && !p.Self.Immobile() && p.action == byHand:
		to, facing = p.rollByHand()
	case coasting, p.driving() && !p.Arrived && !p.Self.Immobile():
		atM, facing = p.rollOn()
		to = p.path.At(atM)
	default:
		p.speedMps = 0
		return here, p.Self.Facing
	}

	pose := geom.Axes{Origin: to, Forward: facing}
	p.drive.against = p.rams(pose)
	leavesFirmGround := p.mired(to) && !p.mired(here)
	if p.strikes(pose) || p.drive.against != nil || leavesFirmGround {
		p.speedMps = 0
		return here, p.Self.Facing
	}

	p.drive.atM = atM
	if !p.steered && atM >= p.path.Len() {
		p.Arrived = p.drive.layby == nil
		p.speedMps = 0
	}
	return to, facing
}

func (p *Pilot) driving() bool {
	return p.action == driveOn || p.action == giveWay || p.action == makeWay
}

// rams returns the vehicle that taking up a pose would bring it up against, or nil.
// It may draw clear of one that it touches.
func (p *Pilot) rams(pose geom.Axes) *world.Entity {
	for _, other := range p.fleet.Pilots {
		if other == p || !other.Self.Pos.Within(pose.Origin, hullsWithinM) || !p.isLow(other.Self) {
			continue
		}
		comesToTouch := p.touches(other, pose) && !p.touches(other, p.Self.Axes())
		if comesToTouch || p.Platform.Holds(pose.ToLocal(other.Self.Pos.Vec), 0) {
			return other.Self
		}
	}
	return nil
}

func (p *Pilot) touches(o *Pilot, pose geom.Axes) bool {
	marginM := p.Platform.HalfWidthM - hullGapM
	if o.AtRest() { // its way has been planned round that one
		marginM = 0
	}
	return o.Platform.Holds(o.Self.Axes().ToLocal(pose.Origin), marginM)
}

// mired reports whether a point is in water, among trees or anywhere else that it cannot go. A way may cut a corner of
// those.
func (p *Pilot) mired(at geom.Vec) bool {
	return p.world.Map.Going(at, p.mobility()) == 0
}

// Aside returns the way off its path, for someone who stands on the next stretch. That may bend out of its Lane.
func (p *Pilot) Aside(at geom.Vec) (way geom.Vec, onIt bool) {
	for d := 1.0; d < p.Platform.NoseM+stretchM && p.drive.atM+d < p.path.Len()+1; d++ {
		on := p.path.At(p.drive.atM + d)
		if on.Within(at, p.Platform.HalfWidthM+1) {
			right := p.path.At(p.drive.atM + d - 1).Toward(on).Right()
			return right.Scale(math.Copysign(1, right.Dot(at.Sub(on)))), true
		}
	}
	return way, false
}

func (p *Pilot) fastestMps() float64 {
	return p.Platform.SpeedMps * p.fleet.Graph.DrivingPace(p.Self.Pos.Vec, p.mobility(), p.Platform.OffRoad)
}

func (p *Pilot) rollOn() (atM float64, facing geom.Vec) {
	const cornerMps = 3.0
	along := func(d float64) geom.Vec { return p.path.At(p.drive.atM + d - 2).Toward(p.path.At(p.drive.atM + d + 3)) }
	travel := p.Self.Facing
	fastest := p.fastestMps()
	if p.drive.layby != nil && p.drive.layby.reverses {
		travel = p.Self.Facing.Scale(-1)
		fastest = reverseMps
	}
	off := travel.TurnTo(along(0))
	wanted := min(fastest, math.Sqrt(brakeMps2*max(0, p.drive.stopAtM-p.drive.atM)))
	aheadM := 6 + geom.Mul(2, p.brakingM())
	if p.drive.atM+aheadM < p.path.Len() {
		wanted = min(wanted, cornerMps+300/(1+math.Abs(travel.TurnTo(along(aheadM)))))
	}
	p.drive.pivoting = math.Abs(off) > pivotDeg
	if p.drive.pivoting || p.Self.Immobile() || p.Blocked() {
		wanted = 0
	}
	p.changeSpeed(wanted)
	turn := geom.Clamp(off, -steerDegS*strideS, steerDegS*strideS)
	return min(p.path.Len(), p.drive.atM+geom.Mul(p.speedMps, strideS)), p.Self.Facing.Turned(turn).Unit()
}

func (p *Pilot) changeSpeed(wantedMps float64) {
	p.speedMps = geom.Clamp(wantedMps, p.speedMps-brakeMps2*strideS, p.speedMps+pullMps2*strideS)
}

// rollByHand does as the controls say, except drive into anything.
func (p *Pilot) rollByHand() (to, facing geom.Vec) {
	facing = p.Self.Facing.Turned(geom.Clamp(p.controls.TurnDegS, -steerDegS, steerDegS) * strideS).Unit()
	aheadM := p.brakingM() + 1
	p.path = geom.Path{p.Self.Pos.Vec, p.Self.Pos.Along(facing, aheadM+p.Platform.NoseM+convoyGapM)}
	p.drive.atM = 0
	p.drive.pivoting = p.controls.TurnDegS != 0
	wanted := geom.Clamp(p.controls.SpeedMps, 0, p.fastestMps())
	p.watchTheRoad()
	if p.drive.stopAtM < aheadM || !p.canDriveTo(p.Self.Pos.Along(facing, aheadM)) {
		wanted = 0
	}
	p.changeSpeed(wanted)
	to = p.Self.Pos.Along(facing, p.speedMps*strideS)
	if !p.canDriveTo(to) {
		to = p.Self.Pos.Vec
		p.speedMps = 0
	}
	p.path = geom.Path{to}
	return to, facing
}

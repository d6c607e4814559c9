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

// How a ground vehicle drives. Its top speed comes from the catalog.
const (
	driveAccelMps2 = 2.0
	brakeMps2      = 4.0
	steerDegS      = 45.0
	// A vehicle stops and turns on the spot if it is pointing more than pivotDeg off its path.
	pivotDeg = 40.0
	// A vehicle keeps convoyGapM behind a moving vehicle. It stops standingGapM short of a stationary one, and
	// personGapM short of a person.
	convoyGapM   = 10.0
	standingGapM = 5.0
	personGapM   = 2.0
	reverseMps   = 4.0
	// A vehicle looks for a way round after patienceS behind a parked vehicle, or queuePatienceS in a queue.
	patienceS      = 3.0
	queuePatienceS = 25.0
	// People step aside if they are on the next stretchM of a vehicle's path, measured from its nose.
	stretchM    = 8.0
	noObstacleM = 999.0
)

// drive is the state of a ground vehicle.
type drive struct {
	// atM is how far along its path the vehicle is, and stopAtM is where it must stop. blocker is whoever is in its
	// way, or nil.
	atM, stopAtM float64
	blocker      *world.Entity
	// against is the vehicle that this one ran up against in its last stride, or nil.
	against   *world.Entity
	heldSince event.Tick
	pivoting  bool
	// stuck is set from when the vehicle fails to find a way round until it moves again.
	stuck bool
	// layby is set while the vehicle makes way for another.
	layby *layby
	// hemmedIn is where it and the passer were when it last failed to get out of the way. It does not try again until
	// one of them has moved.
	hemmedIn [2]geom.Vec
	// threat is a point to turn the front to while it stands, or nil.
	threat *geom.Vec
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

// mostBends is how deep keepToRoad may recurse in splitting one leg of a path.
const mostBends = 4

// keepToRoad appends a leg to a path. Paths are found on a grid whose cells are wider than a narrow road, so a leg that
// strays into water or trees is split, with the new corner in the middle of the road.
func (p *Pilot) keepToRoad(way geom.Path, to geom.Vec, bends int) geom.Path {
	const stepM = 0.5
	from := way[len(way)-1]
	for d := stepM; d < from.Dist(to) && bends > 0; d += stepM {
		at := from.Step(to, d)
		if !p.impassable(at) {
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

// patienceWith returns how many seconds the vehicle waits before it looks for a way round. ahead is the pilot of the
// vehicle in its way, or nil if the obstacle is not a vehicle.
func (p *Pilot) patienceWith(ahead *Pilot) float64 {
	switch {
	case ahead == nil && (p.drive.blocker == nil || p.drive.blocker.Fit()):
		return queuePatienceS / 2 // time for a person to step aside
	case ahead == nil || ahead.AtRest() || ahead.drive.layby != nil:
		return patienceS
	case ahead.drive.blocker == p.Self && p.Self.ID < ahead.Self.ID:
		// When two vehicles block each other, the one with the lower id goes round.
		return patienceS
	}
	return queuePatienceS
}

// watchTheRoad looks along the path, sets blocker and stopAtM, and returns the gap to whatever is in the way. With
// nothing in the way it returns noObstacleM.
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

// blockerAt returns the person or vehicle that stands on a point of the path, or nil, and how far short of them to
// stop.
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
		case p.isLow(other) && other.Platform().Holds(other.Axes().ToLocal(at), p.clearanceFrom(other)):
			return other, p.gapBehind(other)
		}
	}
	return nil, 0
}

// hullsWithinM is how far from a point the centre of a vehicle that stands on it can be.
const hullsWithinM = 16

// isLow reports whether another vehicle is near enough to the ground to be in the way.
func (p *Pilot) isLow(other *world.Entity) bool { return p.world.Aloft(other) < turnsAboveM }

// clearanceFrom returns how near to the path another vehicle's hull must be to count as in the way. The distance is
// much greater for one that has pulled in for oncoming traffic, so that nobody overtakes it.
func (p *Pilot) clearanceFrom(o *world.Entity) float64 {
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

// findWayRound plans a detour round the obstacles nearby. The detour rejoins the path further on, or at its end.
func (p *Pilot) findWayRound() {
	const aroundM = 60.0
	avoid := p.obstaclesWithin(aroundM)
	if p.path.Len()-p.drive.atM < aroundM && !p.moveSpot(fromCloseBy) {
		p.tries = maxTries
	}

	way := p.detour(aroundM, avoid)
	if way == nil || way.Len() > p.path.Len()-p.drive.atM+aroundM {
		way = p.shorterWay(way, avoid)
	}
	gotNowhere := p.drive.atM < p.Platform.NoseM // the last detour hardly moved it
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

// obstaclesWithin returns the nearby vehicles, and the people who will not move, as discs for the path finder to avoid.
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

// shorterWay looks for something better than a long detour, which is nil if none was found. It returns nil if there is
// no way, or if it is better to wait for one of the two vehicles to back up.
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

// driveStride advances a ground vehicle by one stride, and returns its new position and facing.
func (p *Pilot) driveStride() (to, facing geom.Vec) {
	here := p.Self.Pos.Vec
	p.drive.pivoting = false
	atM := p.drive.atM
	coasting := p.speedMps > 0 && !p.steered
	switch {
	case p.steered && !p.Self.Immobile() && p.action == byHand:
		to, facing = p.driveByHand()
	case coasting, p.driving() && !p.Arrived && !p.Self.Immobile():
		atM, facing = p.driveAlongPath()
		to = p.path.At(atM)
	case p.turnsToThreat():
		const most = steerDegS * strideS
		turnDeg := geom.Clamp(p.Self.Facing.TurnTo(here.Toward(*p.drive.threat)), -most, most)
		to, facing = here, p.Self.Facing.Turned(turnDeg).Unit()
	default:
		p.speedMps = 0
		return here, p.Self.Facing
	}

	pose := geom.Axes{Origin: to, Forward: facing}
	p.drive.against = p.rams(pose)
	leavesFirmGround := p.impassable(to) && !p.impassable(here)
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

// Face has a ground vehicle turn its front to a point whenever it stands. With nil it stays as it has stopped.
func (p *Pilot) Face(threat *geom.Vec) { p.drive.threat = threat }

func (p *Pilot) turnsToThreat() bool {
	const nearEnoughDeg = 15.0
	if p.drive.threat == nil || p.action != standBy || p.Self.Immobile() || !p.Arrived {
		return false
	}
	return math.Abs(p.Self.Facing.TurnTo(p.Self.Pos.Toward(*p.drive.threat))) > nearEnoughDeg
}

func (p *Pilot) driving() bool {
	return p.action == driveOn || p.action == giveWay || p.action == makeWay
}

// rams returns the vehicle that this one would run into by moving to a pose, or nil. It is allowed to pull away from a
// vehicle that it already touches.
func (p *Pilot) rams(pose geom.Axes) *world.Entity {
	for other := range p.fleet.Around(geom.Around(pose.Origin, hullsWithinM)) {
		if other == p || !other.Self.Pos.Within(pose.Origin, hullsWithinM) || !p.isLow(other.Self) {
			continue
		}
		comesToTouch := p.touches(other, pose) && !p.touches(other, p.Self.Axes())
		if comesToTouch || p.overruns(other, pose) || p.crushesRiderOf(other, pose) {
			return other.Self
		}
	}
	return nil
}

// overruns reports whether moving to a pose would bring the centre of either vehicle inside the other's hull.
func (p *Pilot) overruns(o *Pilot, pose geom.Axes) bool {
	isUnder := func(at geom.Vec) bool { return o.Platform.Holds(o.Self.Axes().ToLocal(at), 0) }
	drivesIn := isUnder(pose.Origin) && !isUnder(p.Self.Pos.Vec)
	return drivesIn || p.Platform.Holds(pose.ToLocal(o.Self.Pos.Vec), 0)
}

// crushesRiderOf reports whether moving to a pose would bring the hull over a seat of a vehicle that is alongside.
func (p *Pilot) crushesRiderOf(o *Pilot, pose geom.Axes) bool {
	return slices.ContainsFunc(o.Self.Vehicle.Riders, func(rider *world.Entity) bool {
		isUnder := func(at geom.Axes) bool { return p.Platform.Holds(at.ToLocal(rider.Pos.Vec), 0) }
		return isUnder(pose) && !isUnder(p.Self.Axes())
	})
}

func (p *Pilot) touches(o *Pilot, pose geom.Axes) bool {
	marginM := p.Platform.HalfWidthM - hullGapM
	if o.AtRest() { // the path was planned round a parked vehicle, so no margin is needed
		marginM = 0
	}
	return o.Platform.Holds(o.Self.Axes().ToLocal(pose.Origin), marginM)
}

// impassable reports whether a point is in water, among trees or anywhere else that the vehicle cannot go. A planned
// path may cut the corner of such ground.
func (p *Pilot) impassable(at geom.Vec) bool {
	isWired := p.mobility() == terrain.Wheels && p.world.IsWired(at)
	return isWired || p.world.Map.Going(at, p.mobility()) == 0
}

// Aside reports whether someone stands on the next stretch of the vehicle's path, and returns the direction in which he
// should step off it. Unlike Lane, it follows the path round bends.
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

// driveAlongPath sets the speed for one stride, braking for obstacles and corners. It returns the new distance along
// the path and the new facing.
func (p *Pilot) driveAlongPath() (atM float64, facing geom.Vec) {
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
	p.speedMps = geom.Clamp(wantedMps, p.speedMps-brakeMps2*strideS, p.speedMps+driveAccelMps2*strideS)
}

// driveByHand follows the trainee's controls for one stride, but stops short of driving into anything.
func (p *Pilot) driveByHand() (to, facing geom.Vec) {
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
	if !p.canDriveTo(to) || p.nearsBadGround(to, facing) {
		to = p.Self.Pos.Vec
		p.speedMps = 0
	}
	p.path = geom.Path{to}
	return to, facing
}

// nearsBadGround reports whether a vehicle at a spot is about to enter ground that it cannot cross. Its grid is too
// coarse to show the very edge of a road through a wood.
func (p *Pilot) nearsBadGround(at, facing geom.Vec) bool {
	const marginM = 0.3
	return !p.impassable(p.Self.Pos.Vec) && p.impassable(at.Along(facing, marginM))
}

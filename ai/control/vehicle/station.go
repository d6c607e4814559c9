package vehicle

import (
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

// How a helicopter flies by a ship.
const (
	// Within joinM of a ship, a helicopter flies in her axes, so that it can treat points on her as fixed.
	joinM = 500.0
	// A helicopter keeps wideM further out from an enemy ship while it comes up from astern or waits its turn.
	wideM = 220.0
	// A helicopter hovers hoverM above a flight deck, or ropeM above the deck to let its ropes down. It clears the
	// ship's masts by flying at mastM.
	hoverM = 6.0
	ropeM  = 13.0
	mastM  = 38.0
	// abeamM is how far out from the ship's side a helicopter hovers alongside. settleMps is its rate of descent on to
	// the deck.
	abeamM    = 14.0
	settleMps = 1.5
	// followsM is the distance from the landing spot within which a helicopter begins to move with the deck.
	followsM = 12.0
)

// The sides of a ship, as signs of X in her axes.
const (
	toPort      = -1
	toStarboard = 1
)

// station is a helicopter's position and velocity in a ship's steady axes. Those follow her course and speed, but not
// her motion in the waves.
type station struct{ offset, velocity geom.Vec3 }

// helicopterIndex returns this helicopter's number among the fleet's helicopters, from 0. It gives each its own place
// to wait.
func (p *Pilot) helicopterIndex() float64 {
	ahead := 0
	for _, other := range p.fleet.Pilots[:slices.Index(p.fleet.Pilots, p)] {
		if other.Platform.Flies() {
			ahead++
		}
	}
	return float64(ahead)
}

// holdingPoint returns where the helicopter waits on one side of the ship. Those that want the deck wait to port, and
// the others to starboard.
func (p *Pilot) holdingPoint(side float64) geom.Vec3 {
	const (
		firstM = 70.0
		apartM = 45.0
		stackM = 10.0
	)
	abeamM := firstM + geom.Mul(apartM, p.helicopterIndex())
	level := math.Mod(p.helicopterIndex(), 3)
	return geom.Vec3{X: geom.Mul(side, abeamM), Y: p.deck.ship.Plan.LandingSpot().Y, Z: mastM + geom.Mul(stackM, level)}
}

// holdOffPoint returns where the helicopter hovers when it does not want the deck. Off an enemy ship, that is close
// enough to fire on her deck.
func (p *Pilot) holdOffPoint() geom.Vec3 {
	at := p.holdingPoint(toStarboard)
	if p.deck.ship.Entity.Side.Opposes(p.Self.Side) {
		return geom.Vec3{X: geom.Mul(at.X, 0.35), Y: at.Y, Z: p.deck.ship.Plan.DeckM + ropeM}
	}
	return at
}

func (p *Pilot) hoverPoint() geom.Vec3 {
	if p.deck.ship.Plan.FlightDeck {
		return p.deck.ship.Plan.LandingSpot().Along(geom.Vec3{Z: 1}, hoverM)
	}
	return p.deck.ship.Plan.LandingSpot().Along(geom.Vec3{Z: 1}, ropeM)
}

func (p *Pilot) alongsidePoint() geom.Vec3 {
	return p.hoverPoint().Along(geom.Vec3{X: -1}, geom.Mul(p.deck.ship.BreadthM, 0.5)+abeamM)
}

func (p *Pilot) atHover() bool      { return p.deck.offset.Z > p.hoverPoint().Z-0.5 }
func (p *Pilot) fromSpotM() float64 { return p.deck.offset.Flat().Dist(p.hoverPoint().Flat()) }

// lead returns how far the ship will have moved by the next frame. Ships move only on the tick of a frame.
func (p *Pilot) lead() geom.Vec {
	if p.world.Now%event.TicksPerFrame == 0 {
		return geom.Vec{}
	}
	return p.deck.ship.Velocity().Scale(strideS)
}

// mapPosition converts the helicopter's position in the ship's axes to the map. Near the landing spot it blends in the
// deck's motion in the waves.
func (p *Pilot) mapPosition() geom.Vec3 {
	spot := p.deck.ship.Plan.LandingSpot()
	steady := p.deck.ship.Course().ToMap(p.deck.offset.Flat()).At(p.deck.offset.Z)
	moving := p.deck.ship.Pose.Deck().ToMap(p.deck.offset)
	at := steady.Lerp(moving, geom.Clamp(1-p.deck.offset.Dist(spot)/followsM, 0, 1))
	if p.fromSpotM() < followsM {
		at.Z = max(at.Z, moving.Z-geom.Mul(0.8, p.deck.offset.Z-spot.Z)) // a deck that rises fast lifts it too
	}
	return at.Along(p.lead().At(0), 1)
}

// castOff lifts the helicopter from the deck. If toHold is set, it only clears the deck and then waits by the ship.
func (p *Pilot) castOff(toHold bool) {
	p.deck.stage = leaving
	p.deck.station = station{offset: p.deck.ship.Plan.LandingSpot()}
	if toHold {
		p.deck.bound = p.deck.ship
		p.flight.hovers = true
	}
	at := p.mapPosition()
	p.world.Move(p.Self, at.Flat(), at.Z, geom.Dir(p.deck.ship.HeadingDeg))
}

// closeOnShip switches a helicopter from free flight to flying in a ship's axes, once it is near her.
func (p *Pilot) closeOnShip() {
	ship := p.deck.bound
	if len(p.path) > 1 || !p.Self.Pos.Within(ship.At, joinM) {
		return
	}
	p.deck.ship = ship
	course := ship.Course()
	p.deck.offset = course.ToLocal(p.Self.Pos.Sub(p.lead())).At(p.Self.Z)

	closing := p.Self.Facing.Scale(p.speedMps).Sub(ship.Velocity())
	p.deck.velocity = geom.Axes{Forward: course.Forward}.ToLocal(closing).At(p.flight.climbMps)
	p.joinDeckQueue()
	if p.flight.hovers {
		p.deck.stage = holding
	}
}

// goal returns the point in the ship's axes that the helicopter is making for.
func (p *Pilot) goal() geom.Vec3 {
	stage, offset := p.deck.stage, p.deck.offset
	goal := p.alongsidePoint()
	hostile := p.deck.ship.Entity.Side.Opposes(p.Self.Side)
	switch {
	case p.action == landOnDeck || p.action == landAnyway:
		return p.deck.ship.Plan.LandingSpot()
	case stage == overDeck, stage == leaving && !p.atHover():
		return p.hoverPoint()
	case stage == leaving: // over the starboard side, unless it is out to port already
		goal.X = math.Copysign(goal.X-abeamM, offset.X+1)
		goal.Z = mastM
	case stage == holding:
		goal = p.holdOffPoint()
	case hostile && (p.action == waitForDeck || offset.Y < goal.Y-wideM/4):
		goal = p.holdingPoint(toPort).Along(geom.Vec3{X: -1, Y: 0.2}, wideM)
	case p.action == waitForDeck:
		goal = p.holdingPoint(toPort)
	}
	return p.overMasts(goal)
}

// overMasts raises a goal to mast height if the way there crosses the ship or is long. The helicopter climbs before it
// crosses.
func (p *Pilot) overMasts(goal geom.Vec3) geom.Vec3 {
	const farM = 150
	offset := p.deck.offset
	outOnThatSideM := offset.X * math.Copysign(1, goal.X)
	clearM := geom.Mul(p.deck.ship.BreadthM, 0.5) + p.Platform.RotorM
	mustCross := outOnThatSideM < clearM && p.fromSpotM() > followsM+2
	if !mustCross && offset.Dist(goal) <= farM {
		return goal
	}

	goal.Z = max(goal.Z, mastM)
	if offset.Z < mastM-8 && outOnThatSideM < 0 {
		goal.X = offset.X
	}
	return goal
}

// separatedHeight returns the height nearest to wantedZ that keeps this helicopter above or below each other one that
// is about to pass close by.
func (p *Pilot) separatedHeight(wantedZ float64) float64 {
	const apartM = 10.0
	if p.deck.stage == overDeck {
		return wantedZ
	}
	for _, other := range p.fleet.Pilots {
		if other == p || !other.fliesBy(p.deck.ship) || !p.passesClose(other) {
			continue
		}
		z, otherZ := p.deck.offset.Z, other.deck.offset.Z
		if z > otherZ || z == otherZ && p.Self.ID > other.Self.ID {
			wantedZ = max(wantedZ, otherZ+apartM)
		} else {
			wantedZ = min(wantedZ, max(otherZ-apartM, min(z, mastM-apartM/2)))
		}
	}
	return wantedZ
}

// fliesBy reports whether this is a helicopter that is flying in a ship's axes, and is under control.
func (p *Pilot) fliesBy(ship *world.Ship) bool {
	onHerDeck := p.world.ShipAt(p.Self.Pos.Vec) != nil
	return p.deck.ship == ship && p.Platform.Flies() && p.Self.Health == event.Fit && !onHerDeck
}

func (p *Pilot) passesClose(other *Pilot) bool {
	const (
		aheadS = 8.0
		spareM = 2.0
	)
	here := p.deck.offset.Flat()
	closing := p.deck.velocity.Flat().Sub(other.deck.velocity.Flat())
	passing := geom.Segment{A: here, B: here.Along(closing, aheadS)}
	return passing.Dist(other.deck.offset.Flat()) <= p.Platform.RotorM+other.Platform.RotorM+spareM
}

// flyByShip advances the helicopter by one stride in a ship's axes, and returns its new position, height and facing on
// the map.
func (p *Pilot) flyByShip() (to geom.Vec, z float64, facing geom.Vec) {
	const facesWayFromM = 80
	deck, plan := &p.deck, p.deck.ship.Plan
	goal := p.goal()
	toGoM := deck.offset.Flat().Dist(goal.Flat())
	landing := goal.Z == plan.DeckM

	p.accelerateToward(goal, landing)
	deck.offset = deck.offset.Along(deck.velocity, strideS)
	if deck.stage == overDeck && deck.offset.Z <= plan.DeckM+0.1 {
		deck.offset.Z = plan.DeckM + 0.1
		deck.velocity.Z = 0
		if landing && p.touchDown() {
			return plan.Spot, plan.DeckM, geom.MapAxes.Forward
		}
	}

	heading := geom.Dir(deck.ship.HeadingDeg)
	overGround := geom.Axes{Forward: heading}.ToMap(deck.velocity.Flat()).Add(deck.ship.Velocity())
	p.speedMps = overGround.Len()
	p.flight.climbMps = deck.velocity.Z
	if toGoM > facesWayFromM {
		heading = overGround.Unit()
	}

	at := p.mapPosition()
	p.passStage()
	turnDeg := geom.Clamp(p.Self.Facing.TurnTo(heading), -hoverTurnDegS*strideS, hoverTurnDegS*strideS)
	return at.Flat(), at.Z, p.Self.Facing.Turned(turnDeg).Unit()
}

// accelerateToward changes the helicopter's velocity in the ship's axes by one stride's acceleration toward a goal.
func (p *Pilot) accelerateToward(goal geom.Vec3, landing bool) {
	const (
		brakeMps2 = 1.2
		gain      = 1.2
	)
	offset, velocity := p.deck.offset, p.deck.velocity
	toGoM := offset.Flat().Dist(goal.Flat())
	speedMps := min(p.Platform.SpeedMps, math.Sqrt(2*brakeMps2*toGoM), gain*toGoM)
	wanted := offset.Flat().Toward(goal.Flat()).Scale(speedMps)

	climbMps := geom.Clamp(gain*(p.separatedHeight(goal.Z)-offset.Z), -sinkMps, sinkMps)
	if landing {
		climbMps = -settleMps
	}
	level := velocity.Flat().Step(wanted, accelMps2*strideS)
	p.deck.velocity = level.At(geom.Approach(velocity.Z, climbMps, 2*accelMps2*strideS))
}

// passStage moves on to the next stage once the helicopter is clear of the ship, or has reached its holding point.
func (p *Pilot) passStage() {
	switch {
	case p.deck.stage == holding && p.deck.offset.Dist(p.holdOffPoint()) < followsM:
		p.Arrived = true
	case p.deck.stage != leaving || p.fromSpotM() < geom.Mul(p.deck.ship.BreadthM, 0.5)+abeamM:
	case p.deck.bound != p.deck.ship || p.steered:
		if p.deck.offset.Z > mastM-8 {
			p.deck.stage = away
			p.deck.ship = nil
			p.flight.floorZ = 0
			p.flight.ceilingZ = math.Inf(1)
		}
	case p.flight.hovers:
		p.deck.stage = holding
	default:
		p.joinDeckQueue()
	}
}

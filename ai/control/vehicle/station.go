package vehicle

import (
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// How a helicopter flies by a ship.
const (
	// Within joinM it flies in her axes, so that a point by her stands still.
	joinM = 500.0
	// It passes an enemy ship's bridge, and waits its turn, this much further out.
	wideM = 220.0
	// It hovers so high over the spot, or with its ropes down, and clears her masts by flying at mastM.
	hoverM = 6.0
	ropeM  = 13.0
	mastM  = 38.0
	// abeamM is how far out from her side it hovers alongside.
	abeamM    = 14.0
	settleMps = 1.5
	// followsM is the distance from the spot at which it begins to go with the deck's own motion.
	followsM = 12.0
)

// station is a helicopter's place and velocity in a ship's steady axes.
type station struct{ offset, velocity geom.Vec3 }

// number tells the helicopters apart, so that each has its own place to wait.
func (p *Pilot) number() (n float64) {
	for _, o := range p.fleet.Pilots[:slices.Index(p.fleet.Pilots, p)] {
		n += event.Truth(o.Craft.Flies)
	}
	return n
}

// holdingPoint is to port, where the side is -1, for those who want the deck, and to starboard for those who do not.
func (p *Pilot) holdingPoint(side float64) geom.Vec3 {
	const (
		firstM = 70.0
		apartM = 45.0
		stackM = 10.0
	)
	return geom.Vec3{X: geom.Mul(side, firstM+geom.Mul(apartM, p.number())), Y: p.ship.Plan.LandingSpot().Y, Z: mastM + geom.Mul(stackM, math.Mod(p.number(), 3))}
}

// holdOffPoint is where it holds. Off an enemy ship, that is close enough to fire on her deck.
func (p *Pilot) holdOffPoint() geom.Vec3 {
	at := p.holdingPoint(1)
	if p.ship.Entity.Side.Opposes(p.Side) {
		return geom.Vec3{X: geom.Mul(at.X, 0.35), Y: at.Y, Z: p.ship.Plan.DeckM + ropeM}
	}
	return at
}

func (p *Pilot) hoverPoint() geom.Vec3 {
	if p.ship.Plan.FlightDeck {
		return p.ship.Plan.LandingSpot().Along(geom.Vec3{Z: 1}, hoverM)
	}
	return p.ship.Plan.LandingSpot().Along(geom.Vec3{Z: 1}, ropeM)
}

func (p *Pilot) alongsidePoint() geom.Vec3 {
	return p.hoverPoint().Along(geom.Vec3{X: -1}, geom.Mul(p.ship.BreadthM, 0.5)+abeamM)
}

func (p *Pilot) atHover() bool      { return p.offset.Z > p.hoverPoint().Z-0.5 }
func (p *Pilot) fromSpotM() float64 { return p.offset.Flat().Dist(p.hoverPoint().Flat()) }

// lead is how far the ship will have gone when the next frame is taken.
func (p *Pilot) lead() geom.Vec {
	return p.ship.Velocity().Scale(strideS * event.Truth(p.fleet.World.Now%event.TicksPerFrame != 0))
}

// afloat returns where its station is on the map.
func (p *Pilot) afloat() geom.Vec3 {
	spot := p.ship.Plan.LandingSpot()
	steady := p.ship.Course().ToMap(p.offset.Flat()).At(p.offset.Z)
	moving := p.ship.Pose.Deck().ToMap(p.offset)
	at := steady.Lerp(moving, geom.Clamp(1-p.offset.Dist(spot)/followsM, 0, 1))
	if p.fromSpotM() < followsM {
		at.Z = max(at.Z, moving.Z-geom.Mul(0.8, p.offset.Z-spot.Z)) // a deck that rises fast lifts it too
	}
	return at.Along(p.lead().At(0), 1)
}

// castOff lifts it from the deck, to go on its way or only to hold clear.
func (p *Pilot) castOff(toHold bool) {
	p.stage = leaving
	p.station = station{offset: p.ship.Plan.LandingSpot()}
	if toHold {
		p.bound = p.ship
		p.hovers = true
	}
	at := p.afloat()
	p.fleet.World.Move(p.Entity, at.Flat(), at.Z, geom.Dir(p.ship.HeadingDeg))
}

// closeOnShip has a helicopter in free flight take up a ship's axes once it is near her.
func (p *Pilot) closeOnShip() {
	if len(p.path) > 1 || !p.Pos.Within(p.bound.At, joinM) {
		return
	}
	p.ship = p.bound
	course := p.ship.Course()
	p.offset = course.ToLocal(p.Pos.Sub(p.lead())).At(p.Z)
	p.velocity = geom.Axes{Forward: course.Forward}.ToLocal(p.Facing.Scale(p.speedMps).Sub(p.ship.Velocity())).At(p.climbMps)
	p.join()
	if p.hovers {
		p.stage = holding
	}
}

// goal returns the point in the ship's axes that it is making for.
func (p *Pilot) goal() geom.Vec3 {
	goal := p.alongsidePoint()
	switch {
	case p.action == landOnDeck || p.action == landAnyway:
		return p.ship.Plan.LandingSpot()
	case p.stage == overDeck, p.stage == leaving && !p.atHover():
		return p.hoverPoint()
	case p.stage == leaving:
		goal.X, goal.Z = math.Copysign(goal.X-abeamM, p.offset.X+1), mastM // over the starboard side, unless it is out to port already
	case p.stage == holding:
		goal = p.holdOffPoint()
	case p.ship.Entity.Side.Opposes(p.Side) && (p.action == waitForDeck || p.offset.Y < goal.Y-wideM/4):
		goal = p.holdingPoint(-1).Along(geom.Vec3{X: -1, Y: 0.2}, wideM)
	case p.action == waitForDeck:
		goal = p.holdingPoint(-1)
	}
	// It crosses her only above her masts.
	side := math.Copysign(1, goal.X)
	if p.offset.X*side < geom.Mul(p.ship.BreadthM, 0.5)+p.Craft.RotorM && p.fromSpotM() > followsM+2 || p.offset.Dist(goal) > 150 {
		goal.Z = max(goal.Z, mastM)
		if p.offset.Z < mastM-8 && p.offset.X*side < 0 {
			goal.X = p.offset.X
		}
	}
	return goal
}

// layered returns the nearest height to a wanted one that keeps it above or below each helicopter that is about to pass close by.
func (p *Pilot) layered(wantedZ float64) float64 {
	const (
		aheadS = 8.0
		spareM = 2.0
		apartM = 10.0
	)
	for _, o := range p.fleet.Pilots {
		if o == p || o.ship != p.ship || !o.Craft.Flies || o.Health != event.Fit || o.Pos.Berth() != geom.Ashore || p.stage == overDeck {
			continue
		}
		passing := geom.Segment{A: p.offset.Flat(), B: p.offset.Flat().Along(p.velocity.Flat().Sub(o.velocity.Flat()), aheadS)}
		switch {
		case passing.Dist(o.offset.Flat()) > p.Craft.RotorM+o.Craft.RotorM+spareM:
		case p.offset.Z > o.offset.Z || p.offset.Z == o.offset.Z && p.ID > o.ID:
			wantedZ = max(wantedZ, o.offset.Z+apartM)
		default:
			wantedZ = min(wantedZ, max(o.offset.Z-apartM, min(p.offset.Z, mastM-apartM/2)))
		}
	}
	return wantedZ
}

// flyByShip returns where it is after a stride in a ship's axes.
func (p *Pilot) flyByShip() (to geom.Vec, z float64, facing geom.Vec) {
	const (
		brakeMps2 = 1.2
		gain      = 1.2
	)
	goal := p.goal()
	plan := p.ship.Plan
	toGo := p.offset.Flat().Dist(goal.Flat())
	wanted := p.offset.Flat().Toward(goal.Flat()).Scale(min(p.Craft.SpeedMps, math.Sqrt(2*brakeMps2*toGo), gain*toGo))
	climb := geom.Clamp(gain*(p.layered(goal.Z)-p.offset.Z), -sinkMps, sinkMps)
	landing := goal.Z == plan.DeckM
	if landing {
		climb = -settleMps
	}
	p.velocity = p.velocity.Flat().Step(wanted, accelMps2*strideS).At(geom.Approach(p.velocity.Z, climb, 2*accelMps2*strideS))
	p.offset = p.offset.Along(p.velocity, strideS)
	if p.stage == overDeck && p.offset.Z <= plan.DeckM+0.1 {
		p.offset.Z = plan.DeckM + 0.1
		p.velocity.Z = 0
		if landing && p.touchDown() {
			return plan.Spot, plan.DeckM, geom.MapAxes.Forward
		}
	}
	bow := geom.Dir(p.ship.HeadingDeg)
	way := geom.Axes{Forward: bow}.ToMap(p.velocity.Flat()).Add(p.ship.Velocity())
	p.speedMps = way.Len()
	p.climbMps = p.velocity.Z
	if toGo > 80 {
		bow = way.Unit()
	}
	at := p.afloat()
	p.passStage()
	return at.Flat(), at.Z, p.Facing.Turned(geom.Clamp(p.Facing.TurnTo(bow), -hoverTurnDegS*strideS, hoverTurnDegS*strideS)).Unit()
}

// passStage notes that it has got clear of the ship, or to where it was to hold.
func (p *Pilot) passStage() {
	switch {
	case p.stage == holding && p.offset.Dist(p.holdOffPoint()) < followsM:
		p.Arrived = true
	case p.stage != leaving || p.fromSpotM() < geom.Mul(p.ship.BreadthM, 0.5)+abeamM:
	case p.bound != p.ship || p.hand != nil:
		if p.offset.Z > mastM-8 {
			p.stage = away
			p.ship = nil
			p.floorZ = 0
			p.ceilingZ = math.Inf(1)
		}
	case p.hovers:
		p.stage = holding
	default:
		p.join()
	}
}

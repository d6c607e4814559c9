package vehicle

import (
	"math"

	"hotwash/ai/control/decision"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// How a helicopter flies. Its top speed and its rate of climb come from the catalog.
const (
	accelMps2        = 2.5
	plannedBrakeMps2 = 1.6
	sinkMps          = 3.0
	// bankMps2 is the sideways acceleration of a 30-degree bank. In a hover a helicopter turns at up to hoverTurnDegS.
	// Below turnsAboveM it neither turns nor flies forward.
	bankMps2      = 5.7
	hoverTurnDegS = 35.0
	turnsAboveM   = 3.0
	// A helicopter cruises cruiseM above whatever is ahead, and comes down to leastClearM as it nears its spot.
	cruiseM     = 30.0
	leastClearM = 6.0
	// Within slideM of its spot, a helicopter drifts over to it without turning.
	slideM = 10.0
	// A helicopter gives way to another that will come within passM. It never closes to within both leastApartM
	// horizontally and leastAboveM vertically.
	passM       = 24.0
	leastApartM = 18.0
	leastAboveM = 8.0
	// The rotor is kept turning for this long after it lands.
	idlesFor = 5 * event.Minute
)

// flight is the state of a helicopter.
type flight struct {
	// home is where the helicopter last stood, and stoppedAt is when it landed. hovers is set if it is to hover at the
	// end of its path instead of landing.
	home      geom.Vec
	stoppedAt event.Tick
	hovers    bool
	// To clear the ground and other aircraft, it must fly above floorZ and below ceilingZ.
	floorZ, ceilingZ float64
	climbMps         float64
	forced           bool // set during a forced landing
	fall             *fall
}

// fall is the descent of a helicopter that is out of control. share runs from 0 to 1 as it falls, and escapable is set
// if it comes down where those aboard could get out.
type fall struct {
	from, to  geom.Vec3
	share     float64
	escapable bool
}

// corner returns the present map position of a corner of the path. The last corner may be on a moving ship.
func (p *Pilot) corner(i int) geom.Vec { return p.world.Map.Decks.Flat(p.path[i]) }

func (p *Pilot) toGoM() float64 {
	toGo := p.Self.Pos.Dist(p.corner(0))
	for i := 1; i < len(p.path); i++ {
		toGo += p.corner(i - 1).Dist(p.corner(i))
	}
	return toGo
}

func (p *Pilot) offerFlight(choice *decision.Choice) {
	const (
		looksFromM = 120.0
		overItM    = 0.5
	)
	if p.grounded() && choice.Offer(spoolUp).AtMost(rotorSlow, p.Self.Vehicle.Rotor, 0.99).Open() {
		return
	}

	toGoM := p.toGoM()
	lands := !p.flight.hovers
	checksSpot := lands && toGoM < looksFromM && p.deck.bound == nil && p.action != land
	switch {
	case checksSpot && choice.Offer(waveOff).AtMost(spotTaken, p.spareSpaceM(p.Spot()), -0.01).Open():
	case lands && toGoM < overItM:
		choice.Offer(land).Given(overSpot, true)
	case choice.Offer(giveWay).AtMost(traffic, p.lookAhead(toGoM), passM).Open():
	default:
		choice.Offer(flyOn).AtLeast(onTheWay, toGoM, 0)
	}
}

// lookAhead sets floorZ and ceilingZ. It returns how near the helicopter would come to an aircraft that has the right
// of way.
func (p *Pilot) lookAhead(toGoM float64) (nearestM float64) {
	const (
		stepM  = 16.0
		aheadS = 9.0
		noneM  = 999.0
	)
	m, dir := p.world.Map, p.Self.Facing
	if p.speedMps < 5 && !p.steered {
		dir = p.Self.Pos.Toward(p.corner(0))
	}
	aheadM := min(toGoM, 40+geom.Mul(aheadS, p.speedMps))
	p.flight.floorZ = math.Inf(-1)
	p.flight.ceilingZ = math.Inf(1)
	nearestM = noneM
	for d := 0.0; d < aheadM+stepM; d += stepM {
		p.flight.floorZ = max(p.flight.floorZ, m.Skyline(p.Self.Pos.Along(dir, min(d, aheadM)), p.Platform.RotorM))
	}
	for _, o := range p.fleet.Pilots {
		if o == p || !o.Platform.Flies() || p.aloft() > 0 && p.precedes(o) {
			continue
		}
		closing := dir.Scale(aheadM).Along(o.Self.Facing, -aheadS*o.speedMps)
		gap := geom.Segment{A: p.Self.Pos.Vec, B: p.Self.Pos.Add(closing)}.Dist(o.Self.Pos.Vec)
		switch {
		case gap > passM:
			continue
		case o.Self.Z > p.Self.Z+leastAboveM+2:
			p.flight.ceilingZ = min(p.flight.ceilingZ, o.Self.Z-leastAboveM-2)
		default:
			p.flight.floorZ = max(p.flight.floorZ, o.Self.Z+leastAboveM-2)
		}
		if o.aloft() > 0 && !o.Arrived {
			nearestM = min(nearestM, gap)
		}
	}
	return nearestM
}

// precedes reports whether this helicopter has the right of way over another. One that is landing or staying put has
// it, and otherwise the one with the lower id.
func (p *Pilot) precedes(other *Pilot) bool {
	if p.keepsItsPlace() != other.keepsItsPlace() {
		return p.keepsItsPlace()
	}
	return p.Self.ID < other.Self.ID
}

func (p *Pilot) keepsItsPlace() bool { return p.action == land || p.grounded() || p.idle() }

// fly advances a helicopter by one stride, and returns its new position, height and facing.
func (p *Pilot) fly() (to geom.Vec, z float64, facing geom.Vec) {
	p.turnRotor()
	p.burnFuel()

	self, grounded := p.Self, p.grounded()
	if p.deck.bound != nil && p.deck.stage == away && !grounded {
		p.closeOnShip()
	}
	comingDown := p.flight.fall != nil || p.flight.forced && self.Fit()
	if self.Immobile() && !grounded && !comingDown {
		p.loseHeight()
	}

	overSpot := len(p.path) == 1 && self.Pos.Vec == p.Spot()
	switch {
	case p.flight.fall != nil:
		return p.plunge()
	case p.byShip():
		return p.flyByShip()
	case p.deck.stage == onDeck, grounded && p.staysDown():
		return self.Pos.Vec, self.Z, self.Facing
	case p.steered:
		return p.keepApart(p.flyByHand())
	case overSpot && (p.action == land || p.flight.forced):
		return p.keepApart(self.Pos.Vec, p.descend(), self.Facing)
	default:
		return p.keepApart(p.flyOn())
	}
}

// staysDown reports whether a helicopter on the ground cannot take off, or has no reason to.
func (p *Pilot) staysDown() bool {
	return p.Self.Vehicle.Rotor < 1 || p.Self.Immobile() || p.action == waitForPeople || p.idle()
}

func (p *Pilot) turnRotor() {
	busy := p.action == waitForPeople || p.action == spoolUp || p.action == waitToLaunch
	longIdle := p.idle() && !busy && p.world.Now-p.flight.stoppedAt > idlesFor

	wanted := 1.0
	if p.grounded() && (p.Self.Immobile() || longIdle) {
		wanted = 0
	}
	v := p.Self.Vehicle
	v.Rotor = geom.Approach(v.Rotor, wanted, strideS/p.world.Values.SpoolS)
}

// burnFuel uses up one stride's fuel in the air, or refuels on a ship's deck.
func (p *Pilot) burnFuel() {
	const refuelsBy = 30 // seconds of flight gained by each second of refuelling
	c := p.Self.Vehicle
	switch {
	case p.deck.stage == onDeck:
		c.FuelS = min(c.EnduranceS, c.FuelS+refuelsBy*strideS)
	case p.aloft() > 0:
		c.FuelS = max(0, c.FuelS-strideS)
	}
}

func (p *Pilot) flyOn() (to geom.Vec, z float64, facing geom.Vec) {
	if len(p.path) > 1 && p.Self.Pos.Within(p.corner(0), max(40, 3*p.speedMps)) {
		p.path = p.path[1:]
	}
	aim := p.corner(0)
	toGo := p.toGoM()
	if p.flight.forced || p.Arrived {
		p.lookAhead(toGo)
	}
	z = p.climbTo(min(p.flight.ceilingZ, p.flight.floorZ+geom.Clamp(toGo/10, leastClearM, cruiseM)))
	wanted := min(p.Platform.SpeedMps, math.Sqrt(2*plannedBrakeMps2*toGo))
	if p.Self.Z < p.flight.floorZ+leastClearM-2 {
		wanted = 0
	}
	if toGo < slideM && p.speedMps < 7 {
		p.speedMps = geom.Approach(p.speedMps, wanted, accelMps2*strideS)
		to = p.Self.Pos.Step(aim, p.speedMps*strideS)
		if to == aim {
			p.speedMps = 0
			p.Arrived = p.flight.hovers
		}
		return to, z, p.Self.Facing
	}
	off := p.Self.Facing.TurnTo(p.Self.Pos.Toward(aim))
	if math.Abs(off) > 45 && p.speedMps < 5 {
		wanted = 0
	}
	// The helicopter slows down enough to be able to turn on to its aim.
	wanted = min(wanted, math.Sqrt(bankMps2*p.Self.Pos.Dist(aim)/(0.01+math.Abs(off)/20)))
	return p.advance(wanted, off/strideS, z)
}

// advance flies forward for one stride, as near to the wanted speed and rate of turn as the helicopter's limits allow.
func (p *Pilot) advance(speedMps, turnDegS, z float64) (geom.Vec, float64, geom.Vec) {
	if p.aloft() < turnsAboveM {
		speedMps, turnDegS = 0, 0
	}
	p.speedMps = geom.Approach(p.speedMps, speedMps, accelMps2*strideS)
	fastest := min(hoverTurnDegS, bankMps2*180/math.Pi/max(1, p.speedMps))
	facing := p.Self.Facing.Turned(geom.Clamp(turnDegS, -fastest, fastest) * strideS).Unit()
	return p.Self.Pos.Along(facing, p.speedMps*strideS), z, facing
}

func (p *Pilot) climbTo(z float64) float64 { return p.climb(z - p.Self.Z) }

// climb returns the height after one stride of climbing as near to the wanted rate as the helicopter's limits allow.
func (p *Pilot) climb(mps float64) float64 {
	p.flight.climbMps = geom.Approach(
		p.flight.climbMps,
		geom.Clamp(mps, -sinkMps, p.world.Values.ClimbMps),
		2*accelMps2*strideS,
	)
	if math.Abs(p.flight.climbMps) < 0.01 {
		return p.Self.Z
	}
	return max(p.world.Map.Height(p.Self.Pos.Vec), p.Self.Z+geom.Mul(p.flight.climbMps, strideS))
}

// descend returns the height after one stride of vertical descent, and ends the flight at touchdown.
func (p *Pilot) descend() float64 {
	if p.aloft() < 2*turnsAboveM && p.strikes(p.Self.Axes()) {
		p.action = "" // so that it looks at the spot again
		return p.climb(0)
	}
	z := p.climb(-0.5 - geom.Mul(0.5, p.aloft()))
	if z <= p.world.Map.Height(p.Self.Pos.Vec) {
		p.Arrived = true
		p.flight.climbMps = 0
		p.flight.home = p.Self.Pos.Vec
		p.flight.stoppedAt = p.world.Now
	}
	return z
}

// flyByHand follows the trainee's controls for one stride, but will not fly into anything or land on unsuitable ground.
func (p *Pilot) flyByHand() (geom.Vec, float64, geom.Vec) {
	m, self := p.world.Map, p.Self
	wanted := p.controls
	p.path = geom.Path{self.Pos.Vec}
	p.lookAhead(math.Inf(1))

	stopsAt := self.Pos.Along(self.Facing, geom.Mul(p.speedMps, p.speedMps/accelMps2/2)+10)
	leavesMap := m.Ships == nil && !m.Bounds().Contains(stopsAt)
	if self.Z < p.flight.floorZ+turnsAboveM || leavesMap {
		wanted.SpeedMps = 0
	}
	if wanted.ClimbMps < 0 && p.speedMps == 0 &&
		m.FootingAt(self.Pos.Vec, p.Platform.ReachM()) == terrain.OnOpenGround {
		return self.Pos.Vec, p.descend(), self.Facing
	}

	lowestZ := min(self.Z, p.flight.floorZ+turnsAboveM+1)
	z := p.climb(max(wanted.ClimbMps, lowestZ-self.Z))
	return p.advance(geom.Clamp(wanted.SpeedMps, 0, p.Platform.SpeedMps), wanted.TurnDegS, z)
}

// keepApart is the last guard against a collision: it refuses a move that closes on an aircraft that is too near.
func (p *Pilot) keepApart(to geom.Vec, z float64, facing geom.Vec) (geom.Vec, float64, geom.Vec) {
	for _, o := range p.fleet.Pilots {
		if o == p || !o.Platform.Flies() || !o.Self.Pos.Within(to, leastApartM) || math.Abs(o.Self.Z-z) >= leastAboveM {
			continue
		}
		if o.Self.Pos.Dist(to) < o.Self.Pos.Dist(p.Self.Pos.Vec) {
			to = p.Self.Pos.Vec
			p.speedMps = 0
		}
		if math.Abs(o.Self.Z-z) < math.Abs(o.Self.Z-p.Self.Z) && o.Self.Pos.Within(to, leastApartM) {
			z = p.Self.Z
			p.flight.climbMps = 0
			p.action = ""
		}
	}
	return to, z, facing
}

// loseHeight starts a forced landing if the crew still have control and somewhere to go, and otherwise a fall.
func (p *Pilot) loseHeight() {
	const fallS = 2.0
	m, ship := p.world.Map, p.deck.ship
	p.deck = deckWork{}
	p.ropes = false
	p.Self.Vehicle.Roping = false
	p.path = geom.Path{p.Self.Pos.Along(p.Self.Facing, p.speedMps*p.speedMps/plannedBrakeMps2/2)}
	p.flight.hovers = false
	p.steered = false
	p.Arrived = false
	p.flight.forced = p.Self.Fit() && p.moveSpot(fromCloseBy)
	if p.flight.forced {
		return
	}
	to, escapable := terrain.Search(p.Self.Pos.Along(p.Self.Facing, p.speedMps*fallS), 40, func(q geom.Vec) bool {
		on := m.FootingAt(q, p.Platform.ReachM())
		return on != terrain.OnWater && on != terrain.OnRoof && on != terrain.OnWall && p.spareSpaceM(q) >= 0
	})
	if ship != nil && p.Self.Pos.Within(ship.At, ship.LengthM) {
		at := ship.Course().ToLocal(to) // it falls over the ship's side, clear of the people on deck
		to = ship.Course().ToMap(geom.V(math.Copysign(max(math.Abs(at.X), 2*ship.BreadthM), at.X), at.Y))
	}
	p.path = geom.Path{to}
	p.flight.fall = &fall{from: p.Self.Pos.At(p.Self.Z), to: to.At(m.Height(to)), escapable: escapable}
}

// plunge advances an uncontrolled fall by one stride, and crashes the helicopter at the end of it.
func (p *Pilot) plunge() (geom.Vec, float64, geom.Vec) {
	const (
		dropMps2 = 5.0
		spinDegS = 90.0
	)
	f := p.flight.fall
	f.share = min(1, f.share+strideS/math.Sqrt(2*max(30, f.from.Z-f.to.Z)/dropMps2))
	if f.share == 1 {
		p.flight.fall = nil
		p.speedMps = 0
		p.Arrived = true
		p.world.Crash(p.Self, f.escapable)
		return f.to.Flat(), f.to.Z, p.Self.Facing
	}
	at := f.from.Flat().Lerp(f.to.Flat(), f.share*(2-f.share))
	z := max(p.world.Map.Height(at)+0.1, geom.Lerp(f.from.Z, f.to.Z, f.share*f.share))
	return at, z, p.Self.Facing.Turned(spinDegS * strideS).Unit()
}

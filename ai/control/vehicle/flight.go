package vehicle

import (
	"math"

	"hotwash/ai/control/decision"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// How a helicopter flies. Its speed and its climb are game values.
const (
	accelMps2        = 2.5
	plannedBrakeMps2 = 1.6
	sinkMps          = 3.0
	// It banks at no more than 30 degrees, and in a hover turns no faster than this.
	bankMps2      = 5.7
	hoverTurnDegS = 35.0
	turnsAboveM   = 3.0
	// It cruises this far above whatever is ahead, and comes down to the least as it nears its spot.
	cruiseM     = 30.0
	leastClearM = 6.0
	// Within slideM of the spot it drifts over it without turning.
	slideM = 10.0
	// It makes room for another that will come within passM, and never comes within both of the others.
	passM       = 24.0
	leastApartM = 18.0
	leastAboveM = 8.0
	// The rotor is kept turning for this long after it lands.
	idlesFor = 5 * event.Minute
)

// flight is the state of a helicopter.
type flight struct {
	// home is where it last stood, and stoppedAt when it landed.
	home      geom.Vec
	stoppedAt event.Tick
	hovers    bool
	// It should be above floorZ to go on, and below ceilingZ.
	floorZ, ceilingZ float64
	climbMps         float64
	forced           bool
	fall             *fall
}

// fall is the way down of a helicopter that is out of control.
type fall struct {
	from, to  geom.Vec3
	share     float64
	escapable bool
}

// corner returns where a corner of its way is now, for the last may be on a ship.
func (p *Pilot) corner(i int) geom.Vec { return p.fleet.World.Map.Decks.Flat(p.path[i]) }

func (p *Pilot) toGoM() float64 {
	toGo := p.Pos.Dist(p.corner(0))
	for i := 1; i < len(p.path); i++ {
		toGo += p.corner(i - 1).Dist(p.corner(i))
	}
	return toGo
}

func (p *Pilot) offerFlight(b *decision.Ballot) {
	const looksFromM = 120.0
	toGo := p.toGoM()
	if p.aloft() <= 0 && b.Offer(spoolUp).AtMost(rotorSlow, p.Craft.Rotor, 0.99).Open() {
		return
	}
	if toGo < looksFromM && !p.hovers && p.bound == nil && p.action != land && b.Offer(waveOff).AtMost(spotTaken, p.roomAt(p.Spot()), -0.01).Open() {
		return
	}
	if toGo < 0.5 && !p.hovers {
		b.Offer(land).Given(overSpot, true)
		return
	}
	if !b.Offer(giveWay).AtMost(traffic, p.lookAhead(toGo), passM).Open() {
		b.Offer(flyOn).AtLeast(onTheWay, toGo, 0)
	}
}

// lookAhead sets the heights to keep between, and returns how near it would come to an aircraft that has the right of way.
func (p *Pilot) lookAhead(toGoM float64) (nearestM float64) {
	const (
		stepM  = 16.0
		aheadS = 9.0
		noneM  = 999.0
	)
	m, dir := p.fleet.World.Map, p.Facing
	if p.speedMps < 5 && p.hand == nil {
		dir = p.Pos.Toward(p.corner(0))
	}
	aheadM := min(toGoM, 40+geom.Mul(aheadS, p.speedMps))
	p.floorZ = math.Inf(-1)
	p.ceilingZ = math.Inf(1)
	nearestM = noneM
	for d := 0.0; d < aheadM+stepM; d += stepM {
		p.floorZ = max(p.floorZ, m.Skyline(p.Pos.Along(dir, min(d, aheadM)), p.Craft.RotorM))
	}
	for _, o := range p.fleet.Pilots {
		if o == p || !o.Craft.Flies || p.aloft() > 0 && p.precedes(o) {
			continue
		}
		closing := dir.Scale(aheadM).Along(o.Facing, -aheadS*o.speedMps)
		gap := geom.Segment{A: p.Pos.Vec, B: p.Pos.Add(closing)}.Dist(o.Pos.Vec)
		switch {
		case gap > passM:
			continue
		case o.Z > p.Z+leastAboveM+2:
			p.ceilingZ = min(p.ceilingZ, o.Z-leastAboveM-2)
		default:
			p.floorZ = max(p.floorZ, o.Z+leastAboveM-2)
		}
		if o.aloft() > 0 && !o.Arrived {
			nearestM = min(nearestM, gap)
		}
	}
	return nearestM
}

// precedes reports whether it has the right of way: one that is landing or staying put does, and otherwise the senior.
func (p *Pilot) precedes(o *Pilot) bool {
	still := func(p *Pilot) bool { return p.action == land || p.aloft() <= 0 || p.Arrived && p.hand == nil }
	return still(p) && !still(o) || still(p) == still(o) && p.ID < o.ID
}

// fly returns where a helicopter is after a stride.
func (p *Pilot) fly() (to geom.Vec, z float64, facing geom.Vec) {
	p.turnRotor()
	p.burnFuel()
	grounded := p.aloft() <= 0
	if p.bound != nil && p.stage == away && !grounded {
		p.closeOnShip()
	}
	if p.Craft.Immobile && !grounded && p.fall == nil && (!p.forced || !p.Fit()) {
		p.loseHeight()
	}
	switch {
	case p.fall != nil:
		return p.plunge()
	case p.stage == onDeck:
		return p.Pos.Vec, p.Z, p.Facing
	case p.stage != away:
		return p.flyByShip()
	case grounded && (p.Craft.Rotor < 1 || p.Craft.Immobile || p.action == waitForPeople || p.Arrived && p.hand == nil):
		return p.Pos.Vec, p.Z, p.Facing
	case p.hand != nil:
		return p.keepApart(p.flyByHand())
	case len(p.path) == 1 && p.Pos.Vec == p.Spot() && (p.action == land || p.forced):
		return p.keepApart(p.Pos.Vec, p.descend(), p.Facing)
	}
	return p.keepApart(p.flyOn())
}

func (p *Pilot) turnRotor() {
	w, wanted := p.fleet.World, 1.0
	if p.aloft() <= 0 && (p.Craft.Immobile || p.Arrived && p.hand == nil && p.action != waitForPeople && p.action != spoolUp && p.action != waitToLaunch && w.Now-p.stoppedAt > idlesFor) {
		wanted = 0
	}
	p.Craft.Rotor = geom.Approach(p.Craft.Rotor, wanted, strideS/w.Values.SpoolS)
}

// burnFuel uses a stride's fuel in the air, and takes more on from a ship.
func (p *Pilot) burnFuel() {
	const refuelsBy = 30 // seconds of flight in each second
	c := p.Craft
	switch {
	case p.stage == onDeck:
		c.FuelS = min(c.EnduranceS, c.FuelS+refuelsBy*strideS)
	case p.aloft() > 0:
		c.FuelS = max(0, c.FuelS-strideS)
	}
}

func (p *Pilot) flyOn() (to geom.Vec, z float64, facing geom.Vec) {
	if len(p.path) > 1 && p.Pos.Within(p.corner(0), max(40, 3*p.speedMps)) {
		p.path = p.path[1:]
	}
	aim := p.corner(0)
	toGo := p.toGoM()
	if p.forced || p.Arrived {
		p.lookAhead(toGo)
	}
	z = p.climbTo(min(p.ceilingZ, p.floorZ+geom.Clamp(toGo/10, leastClearM, cruiseM)))
	wanted := min(p.Craft.SpeedMps, math.Sqrt(2*plannedBrakeMps2*toGo))
	if p.Z < p.floorZ+leastClearM-2 {
		wanted = 0
	}
	if toGo < slideM && p.speedMps < 7 {
		p.speedMps = geom.Approach(p.speedMps, wanted, accelMps2*strideS)
		to = p.Pos.Step(aim, p.speedMps*strideS)
		if to == aim {
			p.speedMps = 0
			p.Arrived = p.hovers
		}
		return to, z, p.Facing
	}
	off := p.Facing.TurnTo(p.Pos.Toward(aim))
	if math.Abs(off) > 45 && p.speedMps < 5 {
		wanted = 0
	}
	// It goes no faster than lets it turn on to its aim.
	wanted = min(wanted, math.Sqrt(bankMps2*p.Pos.Dist(aim)/(0.01+math.Abs(off)/20)))
	return p.advance(wanted, off/strideS, z)
}

// advance flies a stride along its heading, as near to a speed and a rate of turn as it can.
func (p *Pilot) advance(speedMps, turnDegS, z float64) (geom.Vec, float64, geom.Vec) {
	if p.aloft() < turnsAboveM {
		speedMps, turnDegS = 0, 0
	}
	p.speedMps = geom.Approach(p.speedMps, speedMps, accelMps2*strideS)
	fastest := min(hoverTurnDegS, bankMps2*180/math.Pi/max(1, p.speedMps))
	facing := p.Facing.Turned(geom.Clamp(turnDegS, -fastest, fastest) * strideS).Unit()
	return p.Pos.Along(facing, p.speedMps*strideS), z, facing
}

func (p *Pilot) climbTo(z float64) float64 { return p.climb(z - p.Z) }

// climb returns its height after a stride at as near to a rate as it can.
func (p *Pilot) climb(mps float64) float64 {
	p.climbMps = geom.Approach(p.climbMps, geom.Clamp(mps, -sinkMps, p.fleet.World.Values.ClimbMps), 2*accelMps2*strideS)
	if math.Abs(p.climbMps) < 0.01 {
		return p.Z
	}
	return max(p.fleet.World.Map.Height(p.Pos.Vec), p.Z+geom.Mul(p.climbMps, strideS))
}

// descend returns its height after a stride straight down, and ends the flight on touching.
func (p *Pilot) descend() float64 {
	if p.aloft() < 2*turnsAboveM && p.strikes(p.Axes()) {
		p.action = "" // so that it looks at the spot again
		return p.climb(0)
	}
	z := p.climb(-0.5 - geom.Mul(0.5, p.aloft()))
	if z <= p.fleet.World.Map.Height(p.Pos.Vec) {
		p.Arrived = true
		p.climbMps = 0
		p.home = p.Pos.Vec
		p.stoppedAt = p.fleet.World.Now
	}
	return z
}

// flyByHand does as the controls say, except fly into anything or land where it cannot.
func (p *Pilot) flyByHand() (geom.Vec, float64, geom.Vec) {
	m, h := p.fleet.World.Map, *p.hand
	p.path = geom.Path{p.Pos.Vec}
	p.lookAhead(math.Inf(1))
	if p.Z < p.floorZ+turnsAboveM || m.Ships == nil && !m.Bounds().Contains(p.Pos.Along(p.Facing, geom.Mul(p.speedMps, p.speedMps/accelMps2/2)+10)) {
		h.speedMps = 0
	}
	if h.climbMps < 0 && p.speedMps == 0 && m.FootingAt(p.Pos.Vec, p.Craft.ReachM()) == terrain.OnOpenGround {
		return p.Pos.Vec, p.descend(), p.Facing
	}
	lowest := min(p.Z, p.floorZ+turnsAboveM+1)
	return p.advance(geom.Clamp(h.speedMps, 0, p.Craft.SpeedMps), h.turnDegS, p.climb(max(h.climbMps, lowest-p.Z)))
}

// keepApart is the last guard against a collision: it refuses a move that closes on an aircraft that is too near.
func (p *Pilot) keepApart(to geom.Vec, z float64, facing geom.Vec) (geom.Vec, float64, geom.Vec) {
	for _, o := range p.fleet.Pilots {
		if o == p || !o.Craft.Flies || !o.Pos.Within(to, leastApartM) || math.Abs(o.Z-z) >= leastAboveM {
			continue
		}
		if o.Pos.Dist(to) < o.Pos.Dist(p.Pos.Vec) {
			to = p.Pos.Vec
			p.speedMps = 0
		}
		if math.Abs(o.Z-z) < math.Abs(o.Z-p.Z) && o.Pos.Within(to, leastApartM) {
			z = p.Z
			p.climbMps = 0
			p.action = ""
		}
	}
	return to, z, facing
}

// loseHeight starts a forced landing if the crew still have control and somewhere to go, and otherwise a fall.
func (p *Pilot) loseHeight() {
	const fallS = 2.0
	m, ship := p.fleet.World.Map, p.ship
	p.deckWork = deckWork{}
	p.ropes = false
	p.Roping = false
	p.path = geom.Path{p.Pos.Along(p.Facing, p.speedMps*p.speedMps/plannedBrakeMps2/2)}
	p.hovers = false
	p.hand = nil
	p.Arrived = false
	p.forced = p.Fit() && p.moveSpot(true)
	if p.forced {
		return
	}
	to, escapable := terrain.Search(p.Pos.Along(p.Facing, p.speedMps*fallS), 40, func(q geom.Vec) bool {
		on := m.FootingAt(q, p.Craft.ReachM())
		return on != terrain.OnWater && on != terrain.OnRoof && on != terrain.OnWall && p.roomAt(q) >= 0
	})
	if ship != nil && p.Pos.Within(ship.At, ship.LengthM) {
		at := ship.Course().ToLocal(to) // it is flown over her side, clear of her people
		to = ship.Course().ToMap(geom.V(math.Copysign(max(math.Abs(at.X), 2*ship.BreadthM), at.X), at.Y))
	}
	p.path = geom.Path{to}
	p.fall = &fall{from: p.Pos.At(p.Z), to: to.At(m.Height(to)), escapable: escapable}
}

func (p *Pilot) plunge() (geom.Vec, float64, geom.Vec) {
	const (
		dropMps2 = 5.0
		spinDegS = 90.0
	)
	f := p.fall
	f.share = min(1, f.share+strideS/math.Sqrt(2*max(30, f.from.Z-f.to.Z)/dropMps2))
	if f.share == 1 {
		p.fall = nil
		p.speedMps = 0
		p.Arrived = true
		p.fleet.World.Crash(p.Entity, f.escapable)
		return f.to.Flat(), f.to.Z, p.Facing
	}
	at := f.from.Flat().Lerp(f.to.Flat(), f.share*(2-f.share))
	z := max(p.fleet.World.Map.Height(at)+0.1, geom.Lerp(f.from.Z, f.to.Z, f.share*f.share))
	return at, z, p.Facing.Turned(spinDegS * strideS).Unit()
}

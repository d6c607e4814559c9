package vehicle

import (
	"fmt"
	"math"
	"slices"

	"hotwash/ai/control/decision"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/sea"
	"hotwash/internal/model/world"
)

const (
	// With less than lowFuelS of fuel, a helicopter that is holding by a ship asks for her deck. With less than
	// emergencyFuelS it lands however the deck is moving.
	lowFuelS       = 900.0
	emergencyFuelS = 240.0
	// Lashing a helicopter down takes lashS. After idleS with nobody at its door, it gives the deck up to another
	// helicopter that is waiting.
	lashS = 6.0
	idleS = 12.0
	// officerS is how long a pilot waits for the landing officer's call before he chooses his own moment to land.
	officerS = 180.0
)

// stage is how far a helicopter has got in landing on a ship or leaving her. The code compares stages by order.
type stage int

const (
	away stage = iota
	approaching
	alongside
	overDeck
	onDeck
	leaving
	holding
)

// deckWork is a helicopter's state at sea.
type deckWork struct {
	// ship is the ship that the helicopter is flying by or standing on, and bound is the ship that it is making for.
	ship, bound *world.Ship
	stage       stage
	// since is when the helicopter joined the queue for the deck, readyAt is when it came over the landing spot, and
	// busyAt is when it last had anything to do at the ship.
	since, readyAt, busyAt event.Tick
	waveOffs               int
	// calledAt is when the landing officer called the helicopter down, or zero. wavedOff is set from his wave-off until
	// the helicopter is clear of the deck. call is the event of his last call.
	calledAt event.Tick
	wavedOff bool
	call     event.ID
	// decided is the decision that the crew is acting on.
	decided event.ID
	station
}

// Evidence returns the last call from a landing officer, or zero.
func (p *Pilot) Evidence() event.ID { return p.deck.call }

// startAtSea sets up a helicopter that starts on a ship's deck, or over one.
func (p *Pilot) startAtSea() {
	p.deck.ship = p.world.ShipAt(p.Self.Pos.Vec)
	if p.deck.ship == nil {
		return
	}
	p.deck.stage = onDeck
	p.flight.home = p.deck.ship.Plan.Spot
	if p.flight.hovers {
		p.deck.stage = holding
		p.deck.offset = p.holdingPoint(toStarboard)
		at := p.mapPosition()
		p.world.Move(p.Self, at.Flat(), at.Z, geom.Dir(p.deck.ship.HeadingDeg))
	}
}

// sendAtSea starts a helicopter on a flight that begins or ends at a ship.
func (p *Pilot) sendAtSea() {
	p.deck.bound = p.world.ShipAt(p.Spot())
	p.Arrived = false
	switch {
	case p.deck.stage == away:
	case p.deck.stage == onDeck:
		p.Arrived = p.deck.bound == p.deck.ship && !p.flight.hovers && p.lashed()
	case p.deck.bound == p.deck.ship && p.flight.hovers:
		p.deck.stage = holding
	case p.deck.bound == p.deck.ship && p.deck.stage == holding:
		p.joinDeckQueue()
	case p.deck.bound != p.deck.ship:
		p.deck.stage = leaving
	}
}

func (p *Pilot) joinDeckQueue() {
	p.deck.stage = approaching
	p.deck.since = p.world.Now
	p.deck.readyAt = 0
	p.deck.waveOffs = 0
	p.deck.calledAt = 0
}

func (p *Pilot) lashed() bool { return (p.world.Now - p.flight.stoppedAt).Seconds() >= lashS }

func (p *Pilot) inEmergency() bool { return p.Self.Vehicle.FuelS <= emergencyFuelS }

// next returns the pilot whose turn it is to land on a ship, or nil if none is waiting.
func (f *Fleet) next(s *world.Ship) *Pilot {
	var first *Pilot
	for _, p := range f.Pilots {
		queued := p.deck.ship == s && p.deck.stage >= approaching && p.deck.stage <= overDeck
		if queued && (first == nil || p.landsBefore(first)) {
			first = p
		}
	}
	return first
}

// landsBefore reports whether this helicopter is ahead of another in the queue for a deck. One that is over the deck
// comes first, then one in a fuel emergency, and then the one that has waited longest.
func (p *Pilot) landsBefore(other *Pilot) bool {
	over := p.deck.stage == overDeck
	switch {
	case over != (other.deck.stage == overDeck):
		return over
	case p.inEmergency() != other.inEmergency():
		return p.inEmergency()
	default:
		return p.deck.since < other.deck.since
	}
}

// deckFree reports whether it is this helicopter's turn to land, and no other is on the deck or still over it.
func (p *Pilot) deckFree() bool {
	if p.fleet.next(p.deck.ship) != p {
		return false
	}
	return !slices.ContainsFunc(p.fleet.Pilots, func(other *Pilot) bool {
		if other == p || other.deck.ship != p.deck.ship {
			return false
		}
		stillOverIt := other.deck.stage > onDeck && other.fromSpotM() < leastApartM
		return other.deck.stage == onDeck || stillOverIt
	})
}

// checkDeckLimits adds the limits on roll, pitch, vertical speed and wind to the current option. Each is tested against
// its peak over the last so many seconds.
func (p *Pilot) checkDeckLimits(choice *decision.Choice, seconds float64) *decision.Choice {
	peak := p.deck.ship.Peak(seconds)
	l := p.Self.Vehicle.Limits
	return choice.AtMost(rollWithin, peak.RollDeg, l.RollDeg).AtMost(pitchWithin, peak.PitchDeg, l.PitchDeg).
		AtMost(riseWithin, peak.RiseMps, l.RiseMps).AtMost(windWithin, peak.WindKnots, l.WindKnots)
}

// offerOnDeck offers a launch if there is a reason for one, and reports whether it has offered anything that is open.
func (p *Pilot) offerOnDeck(choice *decision.Choice) bool {
	if !p.lashed() {
		return choice.Offer(lashDown).Open()
	}
	if p.deck.bound == p.deck.ship && !p.flight.hovers {
		p.Arrived = true
	}

	v := p.Self.Vehicle
	next := p.fleet.next(p.deck.ship)
	ordered := !p.Arrived || p.steered && p.controls.ClimbMps > 0
	urgent := next != nil && next.inEmergency() && v.FuelS > lowFuelS
	if !ordered && !urgent && (next == nil || !p.canGiveUpDeck()) {
		return false
	}

	if choice.Offer(spoolUp).AtMost(rotorSlow, v.Rotor, 0.99).Open() {
		return true
	}
	switch {
	case urgent:
		return choice.Offer(clearTheDeck).AtMost(othersFuelGone, next.Self.Vehicle.FuelS, emergencyFuelS).Open()
	case ordered:
		choice.Offer(launch)
	default:
		choice.Offer(makeRoom).Given(deckWanted, true)
	}
	return p.checkDeckLimits(choice, v.Limits.CalmS).Open() || choice.Offer(waitToLaunch).Open()
}

// canGiveUpDeck reports whether the helicopter has nothing more to do on deck, and has the fuel to wait in the air.
func (p *Pilot) canGiveUpDeck() bool {
	v := p.Self.Vehicle
	idleFor := (p.world.Now - p.deck.busyAt).Seconds()
	return idleFor >= idleS && v.FuelS >= min(2*lowFuelS, v.EnduranceS-1)
}

// offerByShip adds the options of a helicopter that is in the air by a ship, and stops at the first that is open.
func (p *Pilot) offerByShip(choice *decision.Choice) {
	switch p.deck.stage {
	case leaving:
		choice.Offer(climbAway)
	case holding:
		p.offerHolding(choice)
	default:
		if p.deck.ship.Plan.FlightDeck && p.offerLanding(choice) {
			return
		}
		if !p.deck.ship.Plan.FlightDeck && p.offerRopes(choice) {
			return
		}
		p.offerApproach(choice)
	}
}

func (p *Pilot) offerHolding(choice *decision.Choice) {
	option := landForFuel
	if p.mayUse(p.deck.ship) {
		option = goForFuel
	}
	if !choice.Offer(option).AtMost(fuelLow, p.Self.Vehicle.FuelS, lowFuelS).Open() {
		choice.Offer(holdOff)
	}
}

// offerApproach offers the steps of the approach to the deck in reverse order, so that the furthest step whose
// conditions hold is chosen.
func (p *Pilot) offerApproach(choice *decision.Choice) {
	const closeM = 15
	gapM := p.deck.offset.Dist(p.alongsidePoint())
	choice.Offer(moveOver).
		Given(deckFree, p.deckFree()).
		Given(steadyAlongside, p.deck.stage == overDeck || gapM < 1).
		Given(notWavedOff, !p.deck.wavedOff)
	switch {
	case choice.Open():
	case choice.Offer(waitForDeck).Given(anotherFirst, p.fleet.next(p.deck.ship) != p).Open():
	case choice.Offer(hoverAlongside).Given(isAlongside, p.deck.stage == alongside || gapM < closeM).Open():
	default:
		choice.Offer(approach).AtLeast(onTheWay, gapM, 0)
	}
}

func (p *Pilot) overSpot() bool {
	return p.deck.stage == overDeck && p.deck.offset.Flat().Within(p.deck.ship.Plan.LandingSpot().Flat(), 0.5)
}

func (p *Pilot) offerLanding(choice *decision.Choice) bool {
	over := p.overSpot()
	if over && p.deck.readyAt == 0 {
		p.deck.readyAt = p.world.Now
	}
	if over && p.inEmergency() {
		return choice.Offer(landAnyway).AtMost(fuelGone, p.Self.Vehicle.FuelS, emergencyFuelS).Open()
	}

	climbingBack := p.action == abort && !p.atHover()
	choice.Offer(landOnDeck).Given(deckFree, p.deckFree())
	if choice.Open() && choice.Given(overSpot, over && !climbingBack).Open() {
		p.checkMoment(choice)
	}
	if choice.Open() || !over {
		return choice.Open()
	}

	called := p.deck.calledAt != 0 || p.deck.wavedOff
	descending := p.action == landOnDeck || climbingBack || called
	return choice.Offer(abort).Given(startedDown, descending).Open() || choice.Offer(waitForCalm).Open()
}

// checkMoment adds the conditions that make this the moment to land.
func (p *Pilot) checkMoment(choice *decision.Choice) {
	now := p.world.Now
	calmS := p.Self.Vehicle.Limits.CalmS
	switch {
	case p.deck.wavedOff:
		choice.Given(notWavedOff, false)
	case p.deck.calledAt != 0: // he has judged the calm, so only what the deck does from then on counts
		choice.Given(calledDown, true)
		p.checkDeckLimits(choice, (now - p.deck.calledAt).Seconds())
	case p.deck.ship.Officer:
		choice.AtLeast(officerSilent, (now - p.deck.readyAt).Seconds(), officerS)
		p.checkDeckLimits(choice, calmS)
	default:
		p.checkDeckLimits(choice, calmS)
	}
}

// takeAtSea acts on a choice that concerns a ship. When it is called, p.action still holds the previous choice.
func (p *Pilot) takeAtSea(choice string) {
	w := p.world
	if p.deck.stage != away && !p.Arrived || choice == waitForPeople {
		p.ProgressedAt = w.Now
		p.deck.busyAt = w.Now
	}
	fresh := choice != p.action
	switch choice {
	case launch, makeRoom, clearTheDeck:
		onlyToClearDeck := choice == makeRoom || choice == clearTheDeck && p.Arrived
		p.castOff(onlyToClearDeck)
	case goForFuel:
		p.sayFuel()
		p.deck.bound = p.deck.ship
		p.flight.hovers = false
		p.path = geom.Path{p.deck.ship.Plan.Spot}
		p.joinDeckQueue()
	case hoverAlongside:
		p.deck.stage = alongside
		p.deck.wavedOff = p.deck.wavedOff && p.deck.offset.Dist(p.alongsidePoint()) > 1
	case waitForDeck:
		p.deck.stage = approaching
	case moveOver:
		p.deck.stage = overDeck
	case waitForCalm:
		if p.deck.ship.Officer && fresh {
			p.say("Over the deck, ready for your call.")
		}
	case landAnyway:
		if fresh {
			p.say(fmt.Sprintf("Emergency: %s of fuel left. Landing now.", event.TickAt(p.Self.Vehicle.FuelS).Span()))
		}
	case abort:
		p.deck.calledAt = 0
		if fresh {
			p.deck.waveOffs++
			p.say("Waving off.")
		}
		if p.deck.wavedOff && p.atHover() {
			p.deck.stage = alongside
			p.deck.readyAt = 0
		}
	}
}

func (p *Pilot) mayUse(s *world.Ship) bool { return s.Plan.FlightDeck && s.Entity.Side == p.Self.Side }

// refuge returns where to land when fuel is low: the side's nearest flight deck, or else where the helicopter last
// stood.
func (p *Pilot) refuge() geom.Vec {
	spot := p.flight.home
	nearestM := math.Inf(1)
	for _, s := range p.world.Ships {
		if p.mayUse(s) && p.Self.Pos.Dist(s.At) < nearestM {
			spot = s.Plan.Spot
			nearestM = p.Self.Pos.Dist(s.At)
		}
	}
	return spot
}

func (p *Pilot) sayFuel() {
	p.say(fmt.Sprintf("%s of fuel left. Going in to land.", event.TickAt(p.Self.Vehicle.FuelS).Span()))
}

func (p *Pilot) say(text string) {
	p.world.Log.Add(
		&event.Radio{Side: p.Self.Side, From: p.Self.Name, Kind: event.RadioStatus, Text: text},
		p.deck.decided,
	)
}

// Call passes a landing officer's call, to land or to wave off, to the helicopter that is over his deck. It reports
// whether there is one.
func (f *Fleet) Call(land bool, order event.ID) bool {
	for _, p := range f.Pilots {
		if p.deck.stage == overDeck && p.deck.ship.Officer && p.overSpot() {
			p.deck.call = order
			p.deck.wavedOff = !land
			if land && p.deck.calledAt == 0 {
				p.deck.calledAt = f.World.Now
			}
			return true
		}
	}
	return false
}

// touchDown puts the helicopter on the deck, and reports whether it did. It refuses if someone is on the spot or,
// except in an emergency, if the deck has gone out of limits since the crew last chose.
func (p *Pilot) touchDown() bool {
	ship := p.deck.ship
	reading := sea.Read(ship.Pose)
	emergency := p.action == landAnyway
	if !emergency && !reading.Within(*p.Self.Vehicle.Limits) {
		return false
	}
	if p.strikes(geom.Axes{Origin: ship.Plan.Spot, Forward: geom.MapAxes.Forward}) {
		return false
	}

	p.world.Log.Add(&event.Recovery{
		Entity:    p.Self.ID,
		Ship:      ship.Entity.ID,
		RollDeg:   reading.RollDeg,
		PitchDeg:  reading.PitchDeg,
		RiseMps:   reading.RiseMps,
		WindKnots: reading.WindKnots,
		WaitedS:   math.Round((p.world.Now - p.deck.readyAt).Seconds()),
		WaveOffs:  p.deck.waveOffs,
		Called:    p.deck.calledAt != 0,
		Emergency: emergency,
	}, p.deck.decided)

	p.speedMps = 0
	p.flight.home = ship.Plan.Spot
	p.flight.stoppedAt = p.world.Now
	p.deck.stage = onDeck
	p.deck.calledAt = 0
	p.deck.call = 0
	return true
}

// WantsDeck returns the ship that the helicopter is about to land on, or nil.
func (p *Pilot) WantsDeck() *world.Ship {
	if p.deck.stage == overDeck && p.deck.ship.Plan.FlightDeck {
		return p.deck.ship
	}
	return nil
}

// About returns the name of the ship that the helicopter is by or on, for "{about}" in a choice's wording. It is empty
// if there is no such ship.
func (p *Pilot) About() string {
	if p.deck.ship == nil {
		return ""
	}
	return p.deck.ship.Entity.Name
}

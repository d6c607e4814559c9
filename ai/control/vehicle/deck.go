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
	// With less fuel than the first, a helicopter that is holding by a ship asks for her deck. With less than the second it lands whatever the deck does.
	lowFuelS       = 900.0
	emergencyFuelS = 240.0
	// Lashing down takes the first time. After the second with nobody at its door, it gives the deck up to another.
	lashS = 6.0
	idleS = 12.0
	// officerS is how long it waits for a landing officer's call before it chooses its own moment.
	officerS = 180.0
)

// stage is how far a helicopter has got in its dealings with a ship.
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
	// ship is the one that it is by or on, and bound the one whose deck it is making for.
	ship, bound *world.Ship
	stage       stage
	// since is when it joined the queue for the deck, readyAt when it came over it, and busyAt when it last had anything to do there.
	since, readyAt, busyAt event.Tick
	waveOffs               int
	// calledAt is when the landing officer called it down, or zero. wavedOff is set from his wave-off until it is clear.
	calledAt event.Tick
	wavedOff bool
	call     event.ID
	// decided is the decision that it is acting on.
	decided event.ID
	station
}

// Evidence returns the last call from a landing officer, or zero.
func (p *Pilot) Evidence() event.ID { return p.call }

// startAtSea sets up a helicopter that starts on a ship's deck, or over one.
func (p *Pilot) startAtSea() {
	p.ship = p.fleet.World.ShipAt(p.Pos.Vec)
	if p.ship == nil {
		return
	}
	p.stage = onDeck
	p.home = p.ship.Plan.Spot
	if p.hovers {
		p.stage = holding
		p.offset = p.holdingPoint(1)
		at := p.afloat()
		p.fleet.World.Move(p.Entity, at.Flat(), at.Z, geom.Dir(p.ship.HeadingDeg))
	}
}

// sendAtSea starts it on a way that begins or ends at a ship.
func (p *Pilot) sendAtSea() {
	p.bound = p.fleet.World.ShipAt(p.Spot())
	p.Arrived = false
	switch {
	case p.stage == away:
	case p.stage == onDeck:
		p.Arrived = p.bound == p.ship && !p.hovers && p.lashed()
	case p.bound == p.ship && p.hovers:
		p.stage = holding
	case p.bound == p.ship && p.stage == holding:
		p.join()
	case p.bound != p.ship:
		p.stage = leaving
	}
}

func (p *Pilot) join() {
	p.stage = approaching
	p.since = p.fleet.World.Now
	p.readyAt = 0
	p.waveOffs = 0
	p.calledAt = 0
}

func (p *Pilot) lashed() bool { return (p.fleet.World.Now - p.stoppedAt).Seconds() >= lashS }

func (p *Pilot) inEmergency() bool { return p.Craft.FuelS <= emergencyFuelS }

// next returns whose turn it is for a ship's deck, or nil.
func (f *Fleet) next(s *world.Ship) (first *Pilot) {
	rank := func(p *Pilot) []int {
		return []int{-int(event.Truth(p.stage == overDeck)), -int(event.Truth(p.inEmergency())), int(p.since)}
	}
	for _, p := range f.Pilots {
		if p.ship == s && p.stage >= approaching && p.stage <= overDeck && (first == nil || slices.Compare(rank(p), rank(first)) < 0) {
			first = p
		}
	}
	return first
}

// deckFree reports whether it is this one's turn, and no other is on the deck or still over it.
func (p *Pilot) deckFree() bool {
	return p.fleet.next(p.ship) == p && !slices.ContainsFunc(p.fleet.Pilots, func(o *Pilot) bool {
		return o != p && o.ship == p.ship && (o.stage == onDeck || o.stage > onDeck && o.fromSpotM() < leastApartM)
	})
}

// limits adds the deck's conditions to an option, each as its peak over some seconds.
func (p *Pilot) limits(b *decision.Ballot, seconds float64) *decision.Ballot {
	peak := p.ship.Peak(seconds)
	l := p.Craft.Limits
	return b.AtMost(rollWithin, peak.RollDeg, l.RollDeg).AtMost(pitchWithin, peak.PitchDeg, l.PitchDeg).
		AtMost(riseWithin, peak.RiseMps, l.RiseMps).AtMost(windWithin, peak.WindKnots, l.WindKnots)
}

// offerOnDeck offers a launch if there is a reason for one, and reports whether it has offered anything that is open.
func (p *Pilot) offerOnDeck(b *decision.Ballot) bool {
	if !p.lashed() {
		return b.Offer(lashDown).Open()
	}
	p.Arrived = p.Arrived || p.bound == p.ship && !p.hovers
	ordered := !p.Arrived || p.hand != nil && p.hand.climbMps > 0
	idle := (p.fleet.World.Now - p.busyAt).Seconds()
	next := p.fleet.next(p.ship)
	urgent := next != nil && next.inEmergency() && p.Craft.FuelS > lowFuelS
	if !ordered && !urgent && (next == nil || idle < idleS || p.Craft.FuelS < min(2*lowFuelS, p.Craft.EnduranceS-1)) {
		return false
	}
	if b.Offer(spoolUp).AtMost(rotorSlow, p.Craft.Rotor, 0.99).Open() {
		return true
	}
	if urgent {
		return b.Offer(clearTheDeck).AtMost(othersFuelGone, next.Craft.FuelS, emergencyFuelS).Open()
	}
	if ordered {
		b.Offer(launch)
	} else {
		b.Offer(makeRoom).Given(deckWanted, true)
	}
	return p.limits(b, p.Craft.Limits.CalmS).Open() || b.Offer(waitToLaunch).Open()
}

// offerByShip offers what a helicopter in the air by a ship can do, as far as the first that is open.
func (p *Pilot) offerByShip(b *decision.Ballot) {
	switch p.stage {
	case leaving:
		b.Offer(climbAway)
	case holding:
		option := landForFuel
		if p.mayUse(p.ship) {
			option = goForFuel
		}
		if !b.Offer(option).AtMost(fuelLow, p.Craft.FuelS, lowFuelS).Open() {
			b.Offer(holdOff)
		}
	default:
		if p.ship.Plan.FlightDeck && p.offerLanding(b) || !p.ship.Plan.FlightDeck && p.offerRopes(b) {
			return
		}
		const closeM = 15
		gapM := p.offset.Dist(p.alongsidePoint())
		if !b.Offer(moveOver).Given(deckFree, p.deckFree()).Given(steadyAlongside, p.stage == overDeck || gapM < 1).Given(notWavedOff, !p.wavedOff).Open() &&
			!b.Offer(waitForDeck).Given(anotherFirst, p.fleet.next(p.ship) != p).Open() &&
			!b.Offer(hoverAlongside).Given(isAlongside, p.stage == alongside || gapM < closeM).Open() {
			b.Offer(approach).AtLeast(onTheWay, gapM, 0)
		}
	}
}

func (p *Pilot) overSpot() bool {
	return p.stage == overDeck && p.offset.Flat().Within(p.ship.Plan.LandingSpot().Flat(), 0.5)
}

func (p *Pilot) offerLanding(b *decision.Ballot) bool {
	now := p.fleet.World.Now
	over := p.overSpot()
	if over && p.readyAt == 0 {
		p.readyAt = now
	}
	if over && p.inEmergency() {
		return b.Offer(landAnyway).AtMost(fuelGone, p.Craft.FuelS, emergencyFuelS).Open()
	}
	if b.Offer(landOnDeck).Given(deckFree, p.deckFree()).Open() {
		b.Given(overSpot, over && (p.action != abort || p.atHover()))
	}
	switch {
	case !b.Open():
	case p.wavedOff:
		b.Given(notWavedOff, false)
	case p.calledAt != 0: // he has judged the calm, so only what the deck does from then on counts
		p.limits(b.Given(calledDown, true), (now - p.calledAt).Seconds())
	case p.ship.Officer:
		p.limits(b.AtLeast(officerSilent, (now-p.readyAt).Seconds(), officerS), p.Craft.Limits.CalmS)
	default:
		p.limits(b, p.Craft.Limits.CalmS)
	}
	if b.Open() || !over {
		return b.Open()
	}
	descending := p.action == landOnDeck || p.action == abort && !p.atHover() || p.calledAt != 0 || p.wavedOff
	return b.Offer(abort).Given(startedDown, descending).Open() || b.Offer(waitForCalm).Open()
}

// takeAtSea acts on a choice that concerns a ship. The action is still the one before.
func (p *Pilot) takeAtSea(choice string) {
	w := p.fleet.World
	if p.stage != away && !p.Arrived || choice == waitForPeople {
		p.ProgressedAt = w.Now
		p.busyAt = w.Now
	}
	fresh := choice != p.action
	switch choice {
	case launch, makeRoom, clearTheDeck:
		p.castOff(choice == makeRoom || choice == clearTheDeck && p.Arrived)
	case goForFuel:
		p.sayFuel()
		p.bound = p.ship
		p.hovers = false
		p.path = geom.Path{p.ship.Plan.Spot}
		p.join()
	case hoverAlongside:
		p.stage = alongside
		p.wavedOff = p.wavedOff && p.offset.Dist(p.alongsidePoint()) > 1
	case waitForDeck:
		p.stage = approaching
	case moveOver:
		p.stage = overDeck
	case waitForCalm:
		if p.ship.Officer && fresh {
			p.say("Over the deck, ready for your call.")
		}
	case landAnyway:
		if fresh {
			p.say(fmt.Sprintf("Emergency: %s of fuel left. Landing now.", event.TickAt(p.Craft.FuelS).Span()))
		}
	case abort:
		p.calledAt = 0
		if fresh {
			p.waveOffs++
			p.say("Waving off.")
		}
		if p.wavedOff && p.atHover() {
			p.stage = alongside
			p.readyAt = 0
		}
	}
}

func (p *Pilot) mayUse(s *world.Ship) bool { return s.Plan.FlightDeck && s.Entity.Side == p.Side }

// refuge returns where to land for want of fuel: its side's nearest flight deck, or else where it last stood.
func (p *Pilot) refuge() geom.Vec {
	spot := p.home
	nearestM := math.Inf(1)
	for _, s := range p.fleet.World.Ships {
		if p.mayUse(s) && p.Pos.Dist(s.At) < nearestM {
			spot = s.Plan.Spot
			nearestM = p.Pos.Dist(s.At)
		}
	}
	return spot
}

func (p *Pilot) sayFuel() {
	p.say(fmt.Sprintf("%s of fuel left. Going in to land.", event.TickAt(p.Craft.FuelS).Span()))
}

func (p *Pilot) say(text string) {
	p.fleet.World.Log.Add(&event.Radio{Side: p.Side, From: p.Name, Kind: event.RadioStatus, Text: text}, p.decided)
}

// Call passes a landing officer's call to whoever is over his deck, and reports whether anyone is.
func (f *Fleet) Call(land bool, order event.ID) bool {
	for _, p := range f.Pilots {
		if p.stage == overDeck && p.ship.Officer && p.overSpot() {
			p.call = order
			p.wavedOff = !land
			if land && p.calledAt == 0 {
				p.calledAt = f.World.Now
			}
			return true
		}
	}
	return false
}

// touchDown puts it on the deck, unless that has gone out of limits since the crew last chose.
func (p *Pilot) touchDown() bool {
	w := p.fleet.World
	r := sea.Read(p.ship.Pose)
	if p.action != landAnyway && !r.Within(*p.Craft.Limits) || p.strikes(geom.Axes{Origin: p.ship.Plan.Spot, Forward: geom.MapAxes.Forward}) {
		return false
	}
	w.Log.Add(&event.Recovery{
		Entity: p.ID, Ship: p.ship.Entity.ID, RollDeg: r.RollDeg, PitchDeg: r.PitchDeg, RiseMps: r.RiseMps, WindKnots: r.WindKnots,
		WaitedS: math.Round((w.Now - p.readyAt).Seconds()), WaveOffs: p.waveOffs, Called: p.calledAt != 0, Emergency: p.action == landAnyway,
	}, p.decided)
	p.stage = onDeck
	p.home = p.ship.Plan.Spot
	p.stoppedAt = w.Now
	p.speedMps = 0
	p.calledAt = 0
	p.call = 0
	return true
}

// WantsDeck returns the ship that it is about to land on, or nil.
func (p *Pilot) WantsDeck() *world.Ship {
	if p.stage == overDeck && p.ship.Plan.FlightDeck {
		return p.ship
	}
	return nil
}

// About names the ship that it is by or on, if any.
func (p *Pilot) About() string {
	if p.ship == nil {
		return ""
	}
	return p.ship.Entity.Name
}

package vehicle

import (
	"hotwash/ai/control/decision"
	"hotwash/internal/base/geom"
)

// offerRopes offers what a helicopter does where it cannot land: it lets its passengers down, and then goes home.
func (p *Pilot) offerRopes(choice *decision.Choice) bool {
	inPlace := p.Arrived
	if p.deck.stage != away {
		inPlace = p.overSpot()
	}
	if !inPlace {
		return false
	}
	empty := len(p.Self.Vehicle.Riders) == 0 && !p.peopleAtDoor
	return choice.Offer(goHome).Given(allDown, empty).Open() || choice.Offer(holdForRopes).Given(noRoom, true).Open()
}

// RopeFoot returns where the helicopter's ropes reach the ground or the deck. It reports false if they are not down.
func (p *Pilot) RopeFoot() (geom.Pos, bool) {
	switch {
	case !p.Self.Vehicle.Roping:
		return geom.Pos{}, false
	case p.deck.ship != nil:
		return p.deck.ship.Plan.Spot.On(geom.Ground), true
	}
	return p.fleet.Graph.Nearest(p.Self.Pos, p.Platform.RotorM, func(geom.Pos) bool { return true })
}

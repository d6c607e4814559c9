package vehicle

import (
	"hotwash/ai/control/decision"
	"hotwash/internal/base/geom"
)

// offerRopes offers what a helicopter does where it cannot land: it lets its passengers down, and then goes home.
func (p *Pilot) offerRopes(b *decision.Ballot) bool {
	if p.stage == away && !p.Arrived || p.stage != away && !p.overSpot() {
		return false
	}
	return b.Offer(goHome).Given(allDown, len(p.Craft.Riders) == 0 && !p.peopleAtDoor).Open() || b.Offer(holdForRopes).Given(noRoom, true).Open()
}

// RopeFoot returns where its ropes reach the ground or the deck, if they are down.
func (p *Pilot) RopeFoot() (geom.Pos, bool) {
	switch {
	case !p.Roping:
		return geom.Pos{}, false
	case p.ship != nil:
		return p.ship.Plan.Spot.On(geom.Ground), true
	}
	return p.fleet.Graph.Nearest(p.Pos, p.Craft.RotorM, func(geom.Pos) bool { return true })
}

package control

import (
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file is how people keep their feet on a moving deck, and keep off it when a helicopter needs it.

const (
	// A man treads carefully from this share of what would tip him over. At the whole of it he goes at half his pace.
	carefulFrom = 0.4
	// A stumble costs him stumbleS, and he stays wary of a lurch for about waryS.
	stumbleS = 1.5
	waryS    = 6.0
)

// balance is a person's state on a moving deck. Its figures are shares of the lurch that would tip him over.
type balance struct {
	// lurch is the worst that the deck has lately done to him, and tipped what last made him stumble.
	lurch, tipped float64
	stumbledAt    event.Tick
}

// feelDeck is a stride of keeping his feet.
func (p *person) feelDeck() {
	tipping := p.world.Tipping(p.self)
	p.balance.lurch = max(tipping, p.balance.lurch*(1-strideS/waryS))
	if tipping >= 1 && p.self.Stance == event.Standing && !p.stumbling() {
		p.balance.tipped = tipping
		p.balance.stumbledAt = p.now()
	}
}

func (p *person) stumbling() bool {
	return p.balance.tipped > 0 && (p.now()-p.balance.stumbledAt).Seconds() < stumbleS
}

// seaLegs returns the share of his pace that he can keep up.
func (p *person) seaLegs() float64 {
	if p.balance.lurch < carefulFrom {
		return 1
	}
	return 1 - geom.Mul(0.5, min(1, p.balance.lurch))
}

// musterSpot returns a free place aboard a ship for someone who has just arrived, clear of her flight deck.
func (p *person) musterSpot(plan *terrain.Ship) geom.Pos {
	const apartM = 1.2
	m := p.world.Map
	near := plan.Muster()
	if !p.self.Fit() {
		near = plan.Place.At // the crew carry him no further
	}

	at, _ := p.graph().Nearest(near, closeOnM, func(q geom.Pos) bool {
		if m.NearPortal(q) || m.OnLandingArea(q) || !p.graph().Connected(near, q) {
			return false
		}
		return !slices.ContainsFunc(p.side.agents, func(other *agent) bool {
			return other.self.Carrier == nil && other.post.Surface == q.Surface && other.post.Within(q.Vec, apartM)
		})
	})
	return at
}

// clearTheDeck sends anyone who is standing on the flight deck to the hangar, when the helicopter is over it.
func (c *crew) clearTheDeck() {
	below := c.pilot.WantsDeck()
	if below == nil {
		return
	}
	for _, p := range c.ai.people {
		aboard := p.self.Afoot() && c.world.ShipAt(p.self.Pos.Vec) == below
		if aboard && p.player == nil && c.world.Map.OnLandingArea(p.post) {
			p.work.final = p.musterSpot(below.Plan)
			p.sendTo(p.work.final)
		}
	}
}

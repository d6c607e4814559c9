package control

import (
	"hotwash/ai/control/decision"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// This file is what fire does to a man who is on his way somewhere: he goes to ground, and needs a leader to get him
// up again.

const (
	// A soldier in the open goes to ground once his suppression reaches dauntedAt, or in an assault dauntedInAssault.
	dauntedAt        = 0.3
	dauntedInAssault = 0.5
	// He is ready to go on once it has fallen by rallyMargin, if a leader is within leadsWithinM. With none, he waits
	// until it is below calmAt.
	rallyMargin  = 0.1
	calmAt       = 0.05
	leadsWithinM = 30.0
)

// Promote makes someone a leader, who can get those near him moving under fire.
func (ai *AI) Promote(id event.EntityID) {
	if p := ai.personOf(ai.world.Entity(id)); p != nil {
		p.leads = true
	}
}

// grounded reports whether fire has him lying where he dropped.
func (p *person) grounded() bool {
	return p.action == goToGround || p.action == awaitLead || p.action == stayDown
}

// crawling reports whether he is going along on his belly. Nobody does indoors, or with a casualty.
func (p *person) crawling() bool {
	wants := p.conduct().Crawl || p.action == crawlAway
	return wants && p.self.Pos.Surface == geom.Ground && p.work.patient == nil && p.walk.crossing == nil
}

// offerPinned offers what a man does whose suppression is more than he can bear.
func (p *person) offerPinned(choice *decision.Choice) bool {
	suppression := p.body().Suppression
	canCrawl := !p.arrived && !p.blocked() && p.self.Pos.Surface == geom.Ground && p.work.patient == nil
	if p.conduct().FallsBack && canCrawl {
		return choice.Offer(crawlAway).AtLeast(pinned, suppression, p.bearable()).Given(fallingBack, true).Open()
	}
	choice.Offer(stayDown).AtLeast(pinned, suppression, p.bearable())
	if p.inHatchway() {
		choice.Given(mayStop, false)
	}
	return choice.Open()
}

// offerGoingToGround offers to drop and fight back, and then to stay there for want of a leader.
func (p *person) offerGoingToGround(choice *decision.Choice) bool {
	suppression := p.body().Suppression
	if suppression == 0 || p.self.Pos.Surface != geom.Ground || p.conduct().Crawl {
		return false
	}
	limit := dauntedAt
	if p.conduct().Assault {
		limit = dauntedInAssault
	}
	if p.grounded() {
		limit = geom.Round(limit-rallyMargin, 2)
	}
	if choice.Offer(goToGround).AtLeast(effectiveFire, suppression, limit).Given(mayStop, !p.urgent()).Open() {
		return true
	}
	if !p.grounded() || p.urgent() {
		return false
	}
	return choice.Offer(awaitLead).AtLeast(stillShaken, suppression, calmAt).Given(unled, !p.isLed()).Open()
}

// isLed reports whether he is a leader, or one of his own platoon's is near him and not pinned.
func (p *person) isLed() bool {
	for e := range p.world.Near(p.self.Pos.Vec, leadsWithinM) {
		if e.Side != p.self.Side || !e.Afoot() {
			continue
		}
		other := p.ai.personOf(e)
		if other.leads && other.eyes.Pool == p.eyes.Pool && (other == p || other.action != stayDown) {
			return true
		}
	}
	return false
}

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
	// dashM is how far he runs on through fire to get out of it.
	dashM = 12.0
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
	wants := p.conduct().Crawl || p.action == crawlAway || p.action == crawlToCover
	return wants && p.self.Pos.Surface == geom.Ground && p.work.patient == nil && p.walk.crossing == nil
}

// offerPinned offers what a man does whose suppression is more than he can bear. He crawls, if cover is near or he
// is falling back. Otherwise he stays down, unless he is on his way and the fire cannot reach him.
func (p *person) offerPinned(choice *decision.Choice) bool {
	suppression, limit := p.body().Suppression, p.bearable()
	canCrawl := !p.blocked() && p.self.Pos.Surface == geom.Ground
	mustGoOn := p.inHatchway() || p.onDoorstep()
	if suppression < limit || !canCrawl || mustGoOn {
		choice.Offer(stayDown).AtLeast(pinned, suppression, limit)
		if mustGoOn {
			choice.Given(mayStop, false)
		}
		return choice.Open()
	}

	isExposed := p.reachableAt(p.self.Pos)
	if isExposed && p.work.patient == nil {
		if p.conduct().FallsBack && !p.arrived {
			return choice.Offer(crawlAway).AtLeast(pinned, suppression, limit).Given(fallingBack, true).Open()
		}
		choice.Offer(crawlToCover).AtLeast(pinned, suppression, limit)
		if p.hasCoverNear(choice) {
			return true
		}
	}
	if p.arrived {
		return choice.Offer(stayDown).AtLeast(pinned, suppression, limit).Open()
	}
	const nextStepsM = 3.0
	isExposed = isExposed || p.reachableAt(p.ahead(nextStepsM))
	return choice.Offer(stayDown).AtLeast(pinned, suppression, limit).Given(inTheLineOfFire, isExposed).Open()
}

// onDoorstep reports whether he is a few steps from the door that he is going in by. It is his nearest cover.
func (p *person) onDoorstep() bool {
	const stepsM = 6.0
	if p.arrived || p.self.Pos.Surface != geom.Ground {
		return false
	}
	for _, next := range p.walk.route {
		if !next.Within(p.self.Pos.Vec, stepsM) {
			return false
		}
		if next.Via != nil {
			return true
		}
	}
	return false
}

// ahead returns where some more metres of his way would take him.
func (p *person) ahead(distM float64) geom.Pos {
	goal := p.post.Vec
	switch {
	case p.marching.march != nil:
		path := p.marching.march.path
		goal = path.At(path.DistanceTo(p.self.Pos.Vec) + distM)
	case len(p.walk.route) > 0:
		goal = p.walk.route[0].Vec
	}
	return p.self.Pos.Step(goal, distM).On(geom.Ground)
}

// reachableAt reports whether the last fire at him could hit him at a spot, if he were on his feet.
func (p *person) reachableAt(at geom.Pos) bool {
	m := p.world.Map
	return m.InLineOfFire(p.self.Last.Threat.From, m.BodyAt(at, event.Standing).Head())
}

// offerDash offers a man under fire to run on, if a few more steps will take him out of it. That is how a gap between
// two houses is crossed, where to drop would be to lie in the one place that the enemy can see.
func (p *person) offerDash(choice *decision.Choice) bool {
	if p.arrived || !p.underFire() || p.self.Pos.Surface != geom.Ground || p.work.patient != nil || p.crawling() {
		return false
	}
	ahead := p.ahead(dashM)
	isShortDash := p.reachableAt(p.self.Pos) && p.graph().Clear(p.self.Pos, ahead) && !p.reachableAt(ahead)
	if !isShortDash {
		return false
	}
	p.posture.cover = ahead
	return choice.Offer(dash).Given(underFire, true).Given(deadGroundAhead, true).Open()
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
	choice.Offer(goToGround).AtLeast(effectiveFire, suppression, limit).Given(mayStop, !p.urgent())
	if choice.Open() {
		return choice.Given(inTheLineOfFire, p.reachableAt(p.self.Pos)).Open()
	}
	if !p.grounded() || p.urgent() || !p.reachableAt(p.self.Pos) {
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

package control

import (
	"math"

	"hotwash/ai/control/decision"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
)

// This file is how a soldier out of doors throws a grenade at an enemy whom bullets cannot get at.

const (
	// The enemy must have been seen this lately, and have at least this much cover.
	seenWithin    = 20 * event.Second
	worthAGrenade = 0.5
	// A grenade lands up to this share of the throw from where it was meant to.
	throwError = 0.12
)

var throwRoll = dice.PurposeOf("throw")

// offerGrenade offers a throw at the nearest such enemy, and notes where he is.
func (p *person) offerGrenade(choice *decision.Choice) bool {
	if p.body().Kit[catalog.Grenade] == 0 || p.self.Pos.Surface != geom.Ground || p.work.patient != nil {
		return false
	}
	enemy := p.enemyWithinAThrow()
	if enemy == nil || p.world.IsDueNear(enemy.Pos.Vec, p.body().Loadout[catalog.Grenade].RadiusM) {
		return false
	}
	p.posture.grenadeAt = enemy.Pos

	safeM := p.body().Loadout[catalog.Grenade].SafeDistanceM
	if p.conduct().Assault {
		safeM *= 1.5 // as the others will be nearer by the time that it bursts
	}
	cover := p.world.Cover(p.world.Eye(p.self), p.world.Map.BodyAt(enemy.Pos, event.Kneeling))
	choice.Offer(grenadeEnemy).AtLeast(enemyInCover, cover, worthAGrenade).Given(freeToThrow, p.gun.MayFire())
	return choice.AtLeast(burstClear, p.nearestToSpare(enemy.Pos.Vec), safeM).Open()
}

func (p *person) enemyWithinAThrow() (nearest *knowledge.Contact) {
	const fromTheFirst = 0
	nearestM := catalog.ThrowM
	for c := range p.eyes.Pool.Around(geom.Around(p.self.Pos.Vec, catalog.ThrowM), fromTheFirst) {
		isThere := c.Kind == event.BlipEnemy && !c.Gone && p.now()-c.Seen < seenWithin
		if isThere && c.Platform == nil && c.Building == nil && c.Pos.Within(p.self.Pos.Vec, nearestM) {
			nearest, nearestM = c, c.Pos.Dist(p.self.Pos.Vec)
		}
	}
	return nearest
}

// nearestToSpare returns how far a point is from the nearest friend, or the nearest civilian or prisoner he knows of.
func (p *person) nearestToSpare(at geom.Vec) float64 {
	const fromTheFirst = 0
	nearestM := catalog.ThrowM
	for e := range p.world.Near(at, catalog.ThrowM) {
		if e.Side == p.self.Side && e.Health != event.Killed {
			nearestM = math.Min(nearestM, e.Pos.Dist(at))
		}
	}
	for c := range p.eyes.Pool.Around(geom.Around(at, catalog.ThrowM), fromTheFirst) {
		if c.Prisoner || c.Kind == event.BlipCivilian && !c.Gone {
			nearestM = math.Min(nearestM, c.Pos.Dist(at))
		}
	}
	return nearestM
}

func (p *person) throwAtEnemy() {
	roll := func(n int) float64 { return p.world.Dice.Roll(int(p.self.ID), throwRoll, 2*int(p.now())+n) }
	aim := p.posture.grenadeAt
	errorM := throwError * p.self.Pos.Dist(aim.Vec) * roll(0)
	p.throwGrenade(aim.Along(geom.Dir(360*roll(1)), errorM).On(geom.Ground))
}

// throwGrenade takes his hands from his weapon for a moment.
func (p *person) throwGrenade(at geom.Pos) {
	p.world.Launch(p.self, catalog.Grenade, at, p.decided())
	p.posture.throwEndsAt = p.now() + event.TickAt(p.body().Loadout[catalog.Grenade].HandlingS)
}

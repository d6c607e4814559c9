package gunnery

import (
	"hotwash/ai/directive"
	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file is how fast a gunner fires: in bursts, at the sustained or the rapid rate, and with pauses to reload.

const (
	// rapidSlowness puts the rapid rate this share of the way from a weapon's fastest to its sustained rate.
	rapidSlowness = 0.25
	// Supporting fire quickens by itself while friends are moving within closingM of what it falls on.
	closingM = 100.0
)

var cadenceRoll = dice.PurposeOf("cadence")

// pause returns about so many seconds, varied so that a unit does not fire in volleys.
func (g *Gunner) pause(seconds float64) event.Tick {
	roll := g.world.Dice.Roll(int(g.self.ID), cadenceRoll, int(g.world.Now))
	return event.TickAt(seconds * (0.6 + geom.Mul(0.8, roll)))
}

// toldToFireRapidly reports whether the rapid rate has been ordered, by the commander or else by his own leader.
func (g *Gunner) toldToFireRapidly() bool {
	return g.rate == directive.RapidRate || g.rate == "" && g.posture.Conduct.Rapid
}

// friendsClosingOn reports whether an assault needs all his fire on a place: because it is crossing the last stretch,
// or is being shot at on the way.
func (g *Gunner) friendsClosingOn(at terrain.Eye) bool {
	const (
		lately = 15 * event.Second
		// Those who are this near to him are giving the fire, and not using it.
		besideHimM = 40.0
	)
	if g.rate == directive.SustainedRate || g.posture.Conduct.Suppress == nil {
		return false
	}
	now := g.world.Now
	withinM := geom.Mul(0.5, g.self.Arms.Weapon.RangeM)
	for friend := range g.friendsIn(geom.Around(at.Flat(), withinM)) {
		isAdvancing := friend.Afoot() && now-friend.Last.Step < lately
		if !isAdvancing || !friend.Pos.Within(at.Flat(), withinM) || friend.Pos.Within(g.self.Pos.Vec, besideHimM) {
			continue
		}
		if now-friend.Last.Threat.At < lately || friend.Pos.Within(at.Flat(), closingM) {
			return true
		}
	}
	return false
}

// countRound has him pause after each burst, and reload after the last round of a magazine.
func (g *Gunner) countRound(weapon *catalog.Weapon) {
	now := g.world.Now
	if g.burstLeft == 0 {
		g.burstLeft = int(weapon.Burst)
	}
	g.burstLeft--
	if g.burstLeft == 0 {
		g.nextShot = now + g.pause(g.secondsBetweenBursts(weapon))
	}

	if weapon != g.self.Arms.Weapon || weapon.Magazine == 0 {
		return
	}
	g.sinceReload++
	if g.sinceReload >= int(weapon.Magazine) {
		g.sinceReload = 0
		g.loadedAt = now + event.TickAt(weapon.ReloadS)
		g.nextShot = max(g.nextShot, g.loadedAt)
	}
}

// secondsBetweenBursts is least at close quarters. Further off it is that of the sustained rate, unless there is a
// reason for the rapid one, such as a target who is up and moving. A man who is being shot at fires less,
// and so does one who has lost his crew.
func (g *Gunner) secondsBetweenBursts(weapon *catalog.Weapon) float64 {
	slowness := 1.0
	if g.target != nil {
		slowness = min(1, g.aimRangeM()/weapon.SlowRangeM)
	}
	fleeting := g.target != nil && g.target.IsPerson() && g.world.Moving(g.target) && g.rate != directive.SustainedRate
	if fleeting || g.toldToFireRapidly() || g.friendsClosingOn(g.aim) {
		slowness = min(slowness, rapidSlowness)
	}
	seconds := geom.Mul(geom.Lerp(weapon.RapidS, weapon.SlowS, slowness), 1+g.self.Suppression())
	if !g.world.IsServed(g.self, weapon) {
		return 2 * seconds
	}
	return seconds
}

func (g *Gunner) reloading() bool { return g.world.Now < g.loadedAt && g.self.Arms.Ammo > 0 }

package control

import "hotwash/internal/model/event"

// This file is how people to whom nothing is happening come to cost almost nothing.
//
// Someone who is neither walking nor firing takes no strides. A soldier who is quiet at his post still looks twice a
// second, but keeps to his last choices until something disturbs him, or he next searches for a place to fire on.

// keepStill spares him his strides until he next thinks.
func (p *person) keepStill() { p.ai.astir[p.self.ID-1] = false }

func (p *person) keepStillIfIdle() {
	if !p.walking() && !p.body().Aiming && !p.hasToKeepUp() {
		p.keepStill()
	}
}

// hasToKeepUp reports whether a deck, a vehicle or the trainee's hand may call on him at any stride.
func (p *person) hasToKeepUp() bool {
	return p.world.Ships != nil || p.mounting.boarding != nil || p.steered.team != nil
}

// considerResting has a soldier who has just thought in full begin a rest, if he has nothing to do.
func (p *person) considerResting() {
	p.restsUntil = 0
	isWaiting := p.arrived && p.action == holdPost && len(p.work.errands) == 0
	if isWaiting && !p.hasToKeepUp() {
		p.restsUntil = p.gun.IdleUntil()
	}
}

// isResting reports whether his rest goes on. An order ends it too, by wake.
func (p *person) isResting() bool {
	const settlesIn = event.Second
	if p.now() >= p.restsUntil {
		return false
	}
	last := &p.self.Last
	isCalm := p.body().Suppression == 0 && p.now()-max(last.Threat.At, last.Shot) >= waryFor
	isSettled := p.now()-last.Change >= settlesIn && p.body().Bang == 0
	return isCalm && isSettled && !p.eyes.HasTarget() && p.enemyWithinAThrow() == nil
}

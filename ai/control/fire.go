package control

import (
	"hotwash/ai/control/gunnery"
	"hotwash/internal/model/event"
)

// chooseFire decides whom or what a soldier or a crew fires at.
func (a *agent) chooseFire(posture gunnery.Posture) {
	posture.Conduct = a.conduct()
	if !a.arrived && !posture.Conduct.Assault {
		posture.Conduct.Suppress = nil
	}

	subject := a.gun.Choose(posture)
	_, d := a.settle(fireTopic, subject)
	if d != nil {
		d.About = a.gun.About()
		d.Target = subject
	}
}

// recordFire logs that choice, with the contact and the rule that it went by.
func (a *agent) recordFire() {
	d := a.decisions[fireTopic].unlogged
	if d == nil {
		return
	}
	var sighted event.ID
	if contact := a.eyes.Pool.Find(d.Target); contact != nil {
		sighted = contact.Event
	}
	a.record(fireTopic, sighted, a.gun.RuleCause)
}

// shoot fires a round if one is due.
func (a *agent) shoot() {
	shot := a.gun.Shoot(a.decisions[fireTopic].event, a.cause)
	if shot != 0 {
		a.soundFire(a.world.Values.HearShotM, shot)
	}
}

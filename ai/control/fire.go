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
	if d == nil {
		return
	}
	var sighted event.ID
	if contact := a.eyes.Pool.Find(subject); contact != nil {
		sighted = contact.Event
	}
	d.About = a.gun.About()
	d.Target = subject
	a.record(fireTopic, d, sighted, a.gun.RuleCause)
}

// shoot fires a round if one is due.
func (a *agent) shoot() {
	shot := a.gun.Shoot(a.decisions[fireTopic].event, a.cause)
	if shot != 0 {
		a.soundFire(a.world.Values.HearShotM, shot)
	}
}

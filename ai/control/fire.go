package control

import (
	"hotwash/ai/control/gunnery"
	"hotwash/internal/model/event"
)

// chooseFire decides whom or what a soldier fires at.
func (ai *AI) chooseFire(a *agent) {
	posture := gunnery.Posture{Walking: a.walking(), HandsFull: a.patient != nil, Bearable: a.bearable()}
	if d := a.directive; d != nil {
		posture.HoldFire = d.HoldFire
		if a.arrived {
			posture.Suppress = d.Suppress
		}
	}
	subject := a.gun.Choose(posture)
	if _, d := ai.settle(a, fireTopic, subject); d != nil {
		var contact event.ID
		if c := a.eyes.Pool.Find(subject); c != nil {
			contact = c.Event
		}
		d.About = a.gun.About()
		d.Target = subject
		ai.record(a, fireTopic, d, contact, a.gun.RuleCause)
	}
}

func (ai *AI) shoot(a *agent) {
	if shot := a.gun.Shoot(a.recorded[fireTopic].event, a.cause); shot != 0 {
		ai.sound(a, ai.world.Values.HearShotM, shot, true)
	}
}

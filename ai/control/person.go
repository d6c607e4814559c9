package control

import (
	"math"

	"hotwash/ai/control/player"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
)

// Through binoculars he makes out, and reports, anyone within this many metres of the middle for each metre off.
const binocularsPerM = 0.05

// Control puts a soldier under the trainee's hand, by the order that set the controls.
func (ai *AI) Control(c event.Controls, order event.ID) {
	a := ai.agents[c.Entity-1]
	if !a.Fit() || a.avatar == nil && c.Act == event.LetGo {
		return
	}
	if a.avatar == nil {
		a.avatar = &player.Avatar{Entity: a.Entity, World: ai.world}
		a.cause = order
		a.gun.Lower()
		a.standDown()
		ai.dropRoute(a)
	}
	a.avatar.Set(c, order)
	if c.Act == event.Use && a.Carrier != nil {
		ai.queueToLeave(a, catalog.Side(math.Copysign(1, a.Carrier.Facing.Right().Dot(geom.Dir(c.HeadingDeg)))))
	}
}

// standDown takes the trainee out of whatever his unit is doing together, so that it never waits for him.
func (a *agent) standDown() {
	a.march = nil
	a.entry = nil
	a.errands = nil
	a.boarder = boarder{}
	a.arrived = true
	a.letGo()
}

// tickInPerson is the turn of the soldier whom the trainee is.
func (ai *AI) tickInPerson(a *agent, thinks bool) {
	me := a.avatar
	if a.crossing != nil { // he was in a doorway when the trainee took over
		ai.cross(a)
		return
	}
	if thinks {
		ai.world.Recover(a.Entity, thinkEvery)
		ai.lookInPerson(a)
	}
	a.arrived = true
	a.progressedAt = ai.world.Now
	a.Aiming = me.Firing() || ai.world.Now-a.FiredAt < 2*event.Second
	ai.recordInPerson(a, actionTopic, inPerson)
	ai.recordInPerson(a, stanceTopic, [...]string{standUp, kneel, lieDown}[a.Stance])
	ai.recordInPerson(a, fireTopic, fireInPerson)
	if shot := me.Shoot(a.recorded[fireTopic].event); shot != 0 {
		ai.sound(a, ai.world.Values.HearShotM, shot, true)
	}
	me.Stride(func(to geom.Pos) bool {
		other := ai.inTheWay(a, to.Vec, elbowM)
		if other != nil && other.Side == a.Side {
			ai.makeWay(other, a, a.Pos.Toward(to.Vec), crowdDepth)
		}
		return ai.graph.Clear(a.Pos, to) && !ai.barred(a, to) && ai.inTheWay(a, to.Vec, shoulderM) == nil
	})
	if me.Controls.Act == event.LetGo && me.Settled() {
		ai.giveBack(a)
	}
}

func (ai *AI) lookInPerson(a *agent) {
	w := ai.world
	ai.look(a)
	if !a.avatar.Controls.Binoculars {
		return
	}
	for _, p := range a.side.others.Entities {
		_, spotted := a.avatar.Spots(p, binocularsPerM)
		if spotted && w.Haze(w.Eye(a.Entity), w.Eye(p)) > 0 && a.Pos.Within(p.Pos.Vec, w.Values.SightM*w.Light(a.Entity)) {
			a.eyes.See(p, a.avatar.Order)
		}
	}
}

// recordInPerson notes that what he does is the trainee's choice, so that he can say so when he is asked.
func (ai *AI) recordInPerson(a *agent, t topic, option string) {
	ai.ballot.Begin()
	if t == fireTopic { // of the two, an answer tells only of firing
		ai.ballot.Offer(restInPerson).Given(triggerUp, !a.avatar.Firing())
	}
	if t != fireTopic || a.avatar.Firing() {
		ai.ballot.Offer(option).Given(controlled, true)
	}
	if _, d := ai.settle(a, t, 0); d != nil {
		ai.record(a, t, d, a.avatar.Order)
	}
	a.action = inPerson
}

// giveBack has the AI take over. He goes to the place that his unit has for him, or with none stays where he is.
func (ai *AI) giveBack(a *agent) {
	a.avatar = nil
	a.Aiming = false
	if a.Carrier != nil {
		return
	}
	if a.directive == nil {
		a.final = a.Pos
		a.watch = ai.world.Map.EyeAt(a.Pos.Along(a.Facing, 30).On(geom.Ground), 1)
	} else {
		a.cause = a.directive.Cause
	}
	ai.sendTo(a, a.final)
}

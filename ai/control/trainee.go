package control

import (
	"hotwash/ai/control/perception"
	"hotwash/ai/control/player"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
)

// This file is the soldier whom the trainee is, while he is in first person.

// Through binoculars he makes out, and reports, anyone within this many metres of the middle for each metre off.
const binocularsPerM = 0.05

// Control puts a soldier under the trainee's hand, by the order that set the controls.
func (ai *AI) Control(c event.Controls, order event.ID) {
	p := ai.personOf(ai.world.Entity(c.Entity))
	if p == nil || !p.self.Fit() {
		return
	}
	if p.player == nil {
		if c.Act == event.LetGo {
			return
		}
		p.takeOver(order)
	}

	p.player.Set(c, order)
	carrier := p.self.Carrier
	if c.Act == event.Use && carrier != nil {
		p.queueToLeave(catalog.SideOf(carrier.Facing.Right().Dot(geom.Dir(c.HeadingDeg))))
	}
}

func (p *person) takeOver(order event.ID) {
	p.player = player.New(p.world, p.self)
	p.ai.played = append(p.ai.played, p)
	p.cause = order
	p.stir()
	p.gun.Lower()
	p.standDown()
	p.dropRoute()
}

// standDown takes the trainee out of whatever his unit is doing together, so that it never waits for him.
func (p *person) standDown() {
	p.marching.march = nil
	p.entry = nil
	p.work.errands = nil
	p.mounting = boarder{}
	p.arrived = true
	p.letGo()
}

func (p *person) strideInPerson() {
	const staysAimedFor = 2 * event.Second
	if p.walk.crossing != nil { // he was in a doorway when the trainee took over
		p.cross()
		return
	}
	p.arrived = true
	p.progressedAt = p.now()
	p.body().Aiming = p.player.Firing() || p.now()-p.self.Last.Shot < staysAimedFor
	p.recordInPerson()

	shot := p.player.Shoot(p.decisions[fireTopic].event)
	if shot != 0 {
		p.soundFire(p.world.Values.HearShotM, shot)
	}
	p.player.Stride(p.pushThrough)
	if p.player.Controls.Act == event.LetGo && p.player.Settled() {
		p.giveBack()
	}
}

// pushThrough reports whether the trainee can step to a spot. A friend who is in the way makes room.
func (p *person) pushThrough(to geom.Pos) bool {
	other := p.inTheWay(to.Vec, elbowM)
	if other != nil && other.self.Side == p.self.Side {
		other.makeWay(p.self, p.self.Pos.Toward(to.Vec), crowdDepth)
	}
	return p.canStepTo(to) && p.inTheWay(to.Vec, shoulderM) == nil
}

func (p *person) lookInPerson() {
	p.world.Recover(p.body(), thinkEvery)
	p.lookAlone()
	if !p.player.Controls.Binoculars {
		return
	}
	w := p.world
	rangeM := geom.Mul(w.SightM(p.self), w.Light(p.self))
	for other := range w.All.Around(geom.Around(p.self.Pos.Vec, rangeM), p.self.Others()) {
		if !perception.IsNoticeable(other) {
			continue
		}
		_, spotted := p.player.Spots(other, binocularsPerM)
		if spotted && w.Haze(p.self, w.Eye(p.self), w.Eye(other)) > 0 && p.self.Pos.Within(other.Pos.Vec, rangeM) {
			p.eyes.See(other, p.player.Order)
		}
	}
}

// recordInPerson notes that what he does is the trainee's choice, so that he can say so when he is asked.
func (p *person) recordInPerson() {
	order := p.player.Order
	p.newChoice().Offer(inPerson).Given(controlled, true)
	p.action = p.decide(actionTopic, order)

	p.newChoice().Offer(stanceOptions[p.self.Stance]).Given(controlled, true)
	p.decide(stanceTopic, order)

	choice := p.newChoice()
	if !choice.Offer(restInPerson).Given(triggerUp, !p.player.Firing()).Open() {
		choice.Offer(fireInPerson).Given(controlled, true)
	}
	p.decide(fireTopic, order)
}

// giveBack has the AI take over. He goes to the place that his unit has for him, or with none stays where he is.
func (p *person) giveBack() {
	p.player = nil
	p.ai.played = without(p.ai.played, p)
	p.body().Aiming = false
	if p.self.Carrier != nil {
		return
	}
	if p.directive == nil {
		p.work.final = p.self.Pos
		p.watch = p.lookAlong(p.self.Pos.Vec, p.self.Facing, 30)
	} else {
		p.cause = p.directive.Cause
	}
	p.sendTo(p.work.final)
}

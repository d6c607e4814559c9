package control

import (
	"slices"

	"hotwash/ai/control/gunnery"
	"hotwash/ai/control/player"
	"hotwash/ai/knowledge"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

// person is the mind of a soldier, a fighter or a civilian. Each of its parts has a file of its own.
type person struct {
	*agent
	// action is the option that he last chose for his feet.
	action string
	// leads is set for the leader of a team or of anything larger.
	leads bool

	walk     walker
	posture  posture
	marching marcher
	work     worker
	aid      helper
	digging  digger
	sidestep sidestepper
	mounting boarder
	steered  steered
	balance  balance
	civilian civilian

	// entry is set while his team is to grenade a room before it goes in.
	entry *entry
	// left is the vehicle that he last got out of, and setDown where.
	left    *crew
	setDown knowledge.Landing
	// player is set while the trainee is this soldier.
	player *player.Soldier
	// flying is the drone that he has in the air, or nil.
	flying *drone
}

// body returns the part of his entity that only a person has.
func (p *person) body() *world.Person { return p.self.Person }

func (p *person) arrive() {
	p.civilian.home = p.self.Pos
	p.civilian.alarm.At = event.Never
	p.posture.resumedAt = event.Never
}

func (p *person) turn(thinks bool) {
	switch {
	case p.self.Outside != nil: // another program moves him
	case p.body().Roping:
		p.slide()
	case p.body().Guard != nil:
		p.followGuard(thinks)
	case !p.self.Fit():
		p.leaveQueue()
		p.letGo()
	case p.self.Carrier != nil:
		if thinks {
			p.thinkAsRider()
		}
	case p.player != nil:
		p.turnInPerson(thinks)
	default:
		p.turnOnFoot(thinks)
	}
}

func (p *person) turnOnFoot(thinks bool) {
	if p.world.Ships != nil {
		p.feelDeck()
	}
	if thinks {
		p.think()
	}
	p.stride()
	p.stepAboard()
	if p.body().Aiming {
		p.shoot()
	}
}

// think is half a second of someone on foot: he looks, and chooses what to do with his feet, his weapon and his body.
func (p *person) think() {
	p.world.Recover(p.body(), thinkEvery)
	if p.self.Side == event.Civilian {
		p.thinkAsCivilian()
		return
	}
	if bang := p.body().Bang; bang != 0 {
		p.soundFire(2*p.world.Values.HearShotM, bang)
		p.body().Bang = 0
	}

	p.look()
	p.waitForTraffic()
	p.chooseAction()
	p.runErrand()
	if p.self.Surrendered {
		p.walk.route = nil
		p.gun.Lower()
		return
	}
	p.steer()
	p.chooseFire(gunnery.Posture{
		Walking:   p.walking(),
		HandsFull: p.work.patient != nil,
		Flying:    p.flying != nil,
		Throwing:  p.now() < p.posture.throwEndsAt,
		Bearable:  p.bearable(),
	})
	p.chooseStance()
	_, p.body().Aiming = p.gun.Aim()
}

// thinkAsRider has someone aboard wait, or dress a fellow passenger's wound.
func (p *person) thinkAsRider() {
	patient := p.patientAboard()
	queued := slices.Contains(p.ai.crewOf(p.self.Carrier).hatch.queue, p)

	b := p.newChoice()
	switch {
	case b.Offer(waitToLeave).Given(leaving, queued).Open():
	case patient != nil:
		b.Offer(dressWound).Given(fellowBleeding, true)
	default:
		b.Offer(ride)
	}

	choice, d := p.settle(actionTopic, 0)
	p.action = choice
	if d != nil {
		d.About = p.self.Carrier.Name
		if choice == dressWound {
			d.About = patient.Name
		}
		p.record(actionTopic, d)
	}
	if choice == dressWound {
		p.dressAboard(patient)
	}
}

func (p *person) report(m *knowledge.Member) {
	body := p.body()
	m.Pos = p.footing()
	m.Kit = body.Kit
	m.Treated = body.Wound.Treated
	m.Urgent = body.Wound.Urgent
	m.Trade = body.Trade
	m.Hole = p.digging.hole
	m.DugIn = p.arrived && p.conduct().Digs && !p.world.CanDig(p.self)
	m.Escorting = p.isEscorting()
	m.HurtByFriend = body.Wound.ByFriend
	m.Strain = body.Strain
	m.HurtAt = body.HitAt

	m.Pinned = p.action == stayDown || p.action == crawlToCover
	m.Errands = len(p.work.errands)
	m.Arrived = p.arrived && m.Errands == 0
	m.Blocked = p.blocked()
	m.SetDown = p.setDown
}

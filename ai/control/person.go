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

// condition is what decides how a person spends his turns.
type condition int

const (
	onFoot condition = iota
	// movedFromOutside is for one whom another program moves.
	movedFromOutside
	onARope
	underGuard
	outOfTheFight
	riding
	playedInPerson
)

func (p *person) condition() condition {
	switch {
	case p.self.Outside != nil:
		return movedFromOutside
	case p.body().Roping:
		return onARope
	case p.body().Guard != nil:
		return underGuard
	case !p.self.Fit():
		return outOfTheFight
	case p.self.Carrier != nil:
		return riding
	case p.player != nil:
		return playedInPerson
	default:
		return onFoot
	}
}

func (p *person) keepsWatch() bool { return p.condition() == onFoot }

func (p *person) think() {
	switch p.condition() {
	case onFoot:
		p.thinkOnFoot()
	case underGuard:
		p.followGuard()
	case outOfTheFight:
		p.dropOut()
		p.keepStill()
	case riding:
		p.thinkAsRider()
	case playedInPerson:
		p.lookInPerson()
	case movedFromOutside, onARope:
	}
}

func (p *person) stride() {
	switch p.condition() {
	case onFoot:
		p.strideOnFoot()
	case onARope:
		p.slide()
	case underGuard:
		p.walkOn()
	case outOfTheFight:
		p.dropOut()
	case playedInPerson:
		p.strideInPerson()
	case movedFromOutside, riding:
	}
}

// dropOut has a casualty or a prisoner give up his place at a door, and whomever he was carrying.
func (p *person) dropOut() {
	p.leaveQueue()
	p.letGo()
}

func (p *person) strideOnFoot() {
	if p.world.Ships != nil {
		p.feelDeck()
	}
	p.walkOn()
	p.stepAboard()
	if p.body().Aiming {
		p.shoot()
	}
}

// thinkOnFoot is half a second of someone who has just looked about him. A soldier's aim and stance come later in the
// frame, along with those of his unit.
func (p *person) thinkOnFoot() {
	p.world.Recover(p.body(), thinkEvery)
	switch {
	case p.self.Side == event.Civilian:
		p.thinkAsCivilian()
		p.keepStillIfIdle()
	case p.isResting():
		p.keepStill()
	case p.chooseWithFeet():
		p.unit.aiming = append(p.unit.aiming, p)
	}
}

// thinkAtOnce has someone who has just set foot on the ground choose what to do, without waiting for his turn.
func (p *person) thinkAtOnce() {
	if p.self.Side == event.Civilian {
		p.thinkAsCivilian()
	} else if p.chooseWithFeet() {
		p.chooseAim()
		p.takeAim()
	}
}

// chooseWithFeet has a soldier choose his action, and set about it. It reports whether he is still in the fight.
func (p *person) chooseWithFeet() bool {
	if bang := p.body().Bang; bang != 0 {
		p.soundFire(2*p.world.Values.HearShotM, bang)
		p.body().Bang = 0
	}

	p.waitForTraffic()
	p.chooseAction()
	p.runErrand()
	if p.self.Surrendered {
		p.walk.route = nil
		p.gun.Lower()
		return false
	}
	p.steer()
	return true
}

// chooseAim has him choose what to do with his weapon and his body. It changes nothing that another unit reads.
func (p *person) chooseAim() {
	p.chooseFire(gunnery.Posture{
		Walking:   p.walking(),
		HandsFull: p.work.patient != nil,
		Flying:    p.flying != nil,
		Throwing:  p.now() < p.posture.throwEndsAt,
		Bearable:  p.bearable(),
	})
	p.chooseStance()
	_, p.body().Aiming = p.gun.Aim()
	p.considerResting()
}

// takeAim logs what he chose there, and takes up the stance.
func (p *person) takeAim() {
	p.recordFire()
	p.record(stanceTopic)
	p.world.SetStance(p.self, p.posture.stance)
	p.keepStillIfIdle()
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
	}
	p.record(actionTopic)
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

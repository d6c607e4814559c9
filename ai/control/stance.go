package control

import (
	"slices"

	"hotwash/ai/control/decision"
	"hotwash/internal/model/event"
)

// waryFor is how long a soldier keeps low after the last shot at him, or by him.
const waryFor = 30 * event.Second

// stanceOptions gives the option for each stance.
var stanceOptions = [...]string{event.Standing: standUp, event.Kneeling: kneel, event.Prone: lieDown}

// chooseStance picks the lowest stance from which a soldier can do his job.
func (p *person) chooseStance() {
	b := p.newChoice()
	ducking := p.action == stayDown && p.walk.crossing == nil
	switch {
	case p.action == stumble:
		b.Offer(kneel).AtLeast(tipped, p.balance.tipped, 1)
	case b.Offer(lieDown).Given(mustDuck, ducking).Open():
	case p.crawling() && p.walking():
		b.Offer(lieDown).Given(onMyBelly, true)
	case p.stooping() && p.walking():
		b.Offer(kneel).Given(belowParapet, true)
	case b.Offer(standUp).Given(afoot, p.walking()).Open():
	default:
		p.offerFiringStances(b)
	}

	choice, _ := p.settle(stanceTopic, 0)
	p.posture.stance = event.Stance(slices.Index(stanceOptions[:], choice))
}

func (p *person) offerFiringStances(choice *decision.Choice) {
	const nextBombWithin = 12 * event.Second
	p.faceFocus()

	view := p.posture.view
	lastFight := max(p.self.Last.Threat.At, p.self.Last.Shot)
	inDanger := p.self.Room == nil && p.now()-lastFight < waryFor
	// A man who has been driven to ground stays there, whether or not he can see.
	keepsLow := p.grounded() || p.conduct().Crawl && !p.arrived
	isShelled := p.self.Last.Threat.IsBomb && p.now()-p.self.Last.Threat.At < nextBombWithin
	switch {
	case isShelled && choice.Offer(lieDown).Given(bombsFalling, true).Open():
	case keepsLow && choice.Offer(lieDown).Given(mustDuck, true).Open():
	case choice.Offer(lieDown).Given(threatened, inDanger).Given(seesProne, view[event.Prone]).Open():
	case choice.Offer(kneel).Given(seesKneel, view[event.Kneeling]).Open():
	case choice.Offer(standUp).Given(seesStand, view[event.Standing]).Open():
	default:
		choice.Offer(kneel)
	}
}

// faceFocus turns a soldier toward what matters most, and works out from which stances he can see it.
// That is his target, or else where he was last shot at from, or else his sector.
func (p *person) faceFocus() {
	m := p.world.Map
	here := p.self.Pos

	focus := p.watch
	if aim, firing := p.gun.Aim(); firing {
		focus = aim
	} else if p.now()-p.self.Last.Threat.At < 3*underFireFor {
		focus = p.self.Last.Threat.From
	}
	focus = m.EyeFrom(here.Vec, focus)

	if p.posture.viewFrom != here || p.posture.focus.Dist(focus.Vec3) > 1 {
		p.posture.viewFrom = here
		p.posture.focus = focus
		for stance := range p.posture.view {
			head := m.BodyAt(here, event.Stance(stance)).Head()
			p.posture.view[stance] = m.Sight(head, focus) > 0
		}
	}
	if !p.world.Moving(p.self) {
		p.self.Facing = here.Toward(focus.Flat())
	}
}

// stooping reports whether he keeps his head below the parapet as he goes along a trench.
func (p *person) stooping() bool {
	inAFight := p.conduct().Assault || p.now()-p.self.Last.Threat.At < event.Minute
	return inAFight && p.world.Map.InTrench(p.self.Pos.Vec)
}

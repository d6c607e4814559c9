package control

import (
	"hotwash/ai/directive"
	"hotwash/internal/model/event"
)

// tasking is a directive while it is being handed out, with what those who follow it are to do together.
type tasking struct {
	directive *directive.Directive
	// march is nil if the way is too short to form up for, and entry unless a grenade is to go in first.
	march *march
	entry *entry
	// boarding is made for the first who is to mount.
	boarding *boarding
	// standing lists those who start from where they are.
	standing []*person
}

// Direct gives a directive to those whom it names.
func (ai *AI) Direct(d *directive.Directive) {
	group := &tasking{directive: d, march: newMarch(d, ai.world.Values)}
	move, moves := d.Activity.(directive.Move)
	if moves && move.Grenade != nil {
		group.entry = &entry{room: move.Grenade}
	}

	for _, post := range d.Posts {
		ai.minds[post.Entity-1].direct(group, post)
	}

	if group.march != nil {
		ai.marches = append(ai.marches, group.march)
	}
	ai.signal(d)
	steer, steered := d.Activity.(directive.Steer)
	if steered && group.standing != nil {
		ai.takeInHand(group.standing, steer)
	}
}

// signal has the first of those who are told to march or to halt pass it on by hand.
func (ai *AI) signal(d *directive.Directive) {
	const shownFor = 3 * event.Second / 2
	halts := directive.Is[directive.Halt](d.Activity)
	if len(d.Posts) < 2 || !halts && d.Route == nil {
		return
	}
	leader := ai.world.Entity(d.Posts[0].Entity)
	if !leader.IsPerson() {
		return
	}
	leader.Person.Signal = event.WavingOn
	if halts {
		leader.Person.Signal = event.Halting
	}
	leader.Person.SignalEnds = ai.world.Now + shownFor
}

func (p *person) direct(group *tasking, post directive.Post) {
	d := group.directive
	if p.keepsEscorting(d, post) {
		return
	}

	causeBefore := p.cause
	p.accept(d, post)
	p.marching = marcher{slot: post.Slot, behindM: post.BehindM, covers: post.Covers, waitedAt: p.now()}
	p.entry = group.entry
	p.mounting = boarder{}
	if !staysPut(d) {
		p.steered.team = nil
	}

	dismount, dismounts := d.Activity.(directive.Dismount)
	switch {
	case p.self.Carrier != nil && dismounts:
		p.queueToLeave(dismount.Side)
	case p.self.Carrier != nil:
		p.stayAboard()
	case !p.self.Fit():
	case p.player != nil:
		// The trainee is only shown where his unit wants him.
		p.work.final = post.At
		p.post = post.At
		p.cause = causeBefore
		p.standDown()
	case staysPut(d):
		p.setErrands(p.withAid(directive.Post{At: p.footing()}, d))
		group.standing = append(group.standing, p)
	default:
		p.setOut(group, post)
	}
}

// setOut starts a soldier toward his post. He marches with the rest unless he has errands on the way.
func (p *person) setOut(group *tasking, post directive.Post) {
	if mount, mounts := group.directive.Activity.(directive.Mount); mounts {
		if group.boarding == nil {
			group.boarding = p.ai.newBoarding(p.world.Entity(mount.Vehicle), p)
		}
		p.mounting.boarding = group.boarding
		group.boarding.members = append(group.boarding.members, p)
	}

	post = p.withAid(post, group.directive)
	if group.march != nil && len(post.Errands) == 0 {
		p.marching.march = group.march
		group.march.members = append(group.march.members, p)
	}
	p.setErrands(post)
}

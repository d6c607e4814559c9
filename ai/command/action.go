package command

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/doctrine"
	"hotwash/ai/knowledge"
	"hotwash/ai/tactics"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/nav"
)

const (
	// The watchdog plans an action again after this long without progress, and gives up the second time.
	stallTime = 50 * event.Second
	// stragglerTime is how long a unit that is mostly there waits for the rest once they have stopped coming.
	stragglerTime = 15 * event.Second
	mostly        = 0.7
	// A follower closes up when he is further than this from everyone that he follows.
	followM = 12.0
)

// acting is the state of a task whose method is an action.
type acting struct {
	action    doctrine.Action
	directive *directive.Directive
	issuedAt  event.Tick
	stalls    int
	// fit is how many were fit, and goal where its target was, when it was planned.
	fit  int
	goal geom.Vec
	// threats are those that its route was chosen for.
	threats []terrain.Threat
}

// following reports whether a task only keeps some people near others, which no plan waits on.
func (t *task) following() bool { return t.args[doctrine.Target].Group != nil && t.def.Endless }

// act turns a method's action into a directive.
func (p *Planner) act(t *task) {
	action, err := t.method.Act(p.context(t.group, t.args))
	if err != nil {
		p.broken(t, err)
		return
	}
	action.Posts = slices.DeleteFunc(slices.Clone(action.Posts), func(post directive.Post) bool {
		return action.Dismount == 0 && !slices.Contains(t.group.People, post.Entity) // a vehicle may put off any passenger
	})
	t.action = action
	t.threats = p.situation(t.group).Threats()
	if action.Tends { // those who are not needed for it go on with their fire
		t.action.Suppress, t.action.HoldFire = cmp.Or(action.Suppress, t.inherited.Suppress), action.HoldFire || t.inherited.HoldFire
	}
	t.fit = len(p.known.Fit(t.group.People))
	t.goal = t.targetAt()
	if action.Help != nil {
		p.calls = append(p.calls, tactics.Call{From: t.group.Unit, Place: action.Help, Heard: event.Latest, Event: t.last})
	}
	p.direct(t, p.chooseRoute(t))
}

func (t *task) targetAt() geom.Vec {
	if place := t.args[doctrine.Target].Place; place != nil {
		return place.At.Vec
	}
	return geom.Vec{}
}

// outdated reports whether an action must be planned again: for another casualty, for an errand whose man has fallen, or because its target has driven off.
func (p *Planner) outdated(t *task) bool {
	const movedM = 40.0
	dropped := slices.ContainsFunc(t.directive.Posts, func(post directive.Post) bool {
		m := p.known.Member(post.Entity)
		return len(post.Errands) > 0 && m.Health != event.Fit && m.Errands > 0
	})
	fit := len(p.known.Fit(t.group.People))
	return fit > 0 && (dropped || t.action.Tends && fit != t.fit) || !t.targetAt().Within(t.goal, movedM) && p.known.Now-t.issuedAt > 10*event.Second
}

// direct sends a task's people to their posts.
func (p *Planner) direct(t *task, route nav.Route) {
	a := t.action
	d := &directive.Directive{Cause: t.last, Posts: slices.Clone(a.Posts), Route: route, Threats: t.threats, Run: a.Run, Urgent: a.Urgent, HoldFire: a.HoldFire, For: t.args[doctrine.Target].Place}
	d.Grenade = a.Grenade
	d.Mount = a.Mount
	d.Dismount = a.Dismount
	d.Steer = a.Steer
	d.Rope = a.Rope
	d.Helm = a.Helm
	if a.Suppress != nil {
		d.Suppress = new(*a.Suppress) // as it is now, for it may move
	}
	if route != nil && t.group.Unit.Echelon != event.Vehicle {
		d.ByBounds = a.Formation == event.Bound && len(d.Posts) > 1
		slots := formationSlots(t.group, a.Formation, p.known)
		for i := range d.Posts {
			post := &d.Posts[i]
			post.Slot = slots[post.Entity]
			post.Covers = post.Slot.Y > 0 // the right of the line, which is the smaller half
		}
		if t.group.Kind != doctrine.Leaders {
			p.emit(&event.UnitUpdated{Unit: t.group.ID, Formation: a.Formation}, t.last)
		}
	}
	p.issue(d)
	t.directive = d
	t.issuedAt = p.known.Now
}

func (p *Planner) issue(d *directive.Directive) {
	p.ids.directive++
	d.ID = p.ids.directive
	for _, post := range d.Posts {
		m := p.known.Member(post.Entity)
		m.Post = post.At
		m.Arrived = false
		m.Vehicle.Reached = nil // so that later posts keep clear of these
	}
	p.out.Directives = append(p.out.Directives, d)
}

// halt stops those who are following a task's directive.
func (p *Planner) halt(t *task) {
	if t.directive == nil {
		return
	}
	d := &directive.Directive{Cause: t.last, Halt: true}
	for _, post := range t.directive.Posts {
		d.Posts = append(d.Posts, directive.Post{Entity: post.Entity, At: p.known.Member(post.Entity).Pos})
	}
	p.issue(d)
	t.directive = nil
}

// headway is how a directive is going.
type headway struct {
	fit, arrived, pinned int
	// barred counts those who have given up finding a way.
	barred int
	// exacting is set if nobody may be left out.
	exacting bool
	// stalled is how long it is since anyone got nearer to his post.
	stalled event.Tick
	// evidence holds the decisions of a few of those who are not there.
	evidence []event.ID
}

// everyoneThere reports whether all have arrived, or enough of them and the rest have stopped coming.
func (h headway) everyoneThere() bool {
	if h.arrived == h.fit {
		return true
	}
	return !h.exacting && float64(h.arrived) >= mostly*float64(h.fit) && h.stalled > stragglerTime
}

func (p *Planner) headwayOf(t *task) headway {
	d := t.directive
	h := headway{stalled: p.known.Now - t.issuedAt, exacting: d.Mount != 0 || d.Dismount != 0}
	// An action that is only some men's errand is done when they have done it.
	errandOnly := !t.action.Tends && slices.ContainsFunc(d.Posts, func(post directive.Post) bool {
		return len(post.Errands) > 0
	})
	for _, post := range d.Posts {
		m := p.known.Member(post.Entity)
		h.exacting = h.exacting || len(post.Errands) > 0
		if !m.Living() || m.Wounded() && d.Mount == 0 && d.Dismount == 0 {
			continue
		}
		h.fit++
		if m.Directive != t.directive.ID {
			continue
		}
		h.stalled = min(h.stalled, p.known.Now-m.Progressed)
		if m.Pinned {
			h.pinned++
		}
		if m.Blocked {
			h.barred++
		}
		if errandOnly && m.Errands == 0 || p.hasDone(m, d, post) {
			h.arrived++
		} else if len(h.evidence) < 3 {
			h.evidence = append(h.evidence, m.Decided)
		}
	}
	return h
}

func (p *Planner) hasDone(m *knowledge.Member, d *directive.Directive, post directive.Post) bool {
	switch {
	case d.Mount != 0 && !post.Stays:
		return m.Carrier != 0
	case d.Dismount != 0:
		return m.Carrier == 0 && (m.Arrived || !m.Fit() || p.known.Now-m.Progressed > stragglerTime)
	}
	return m.Arrived || d.Steer != nil
}

// watchAction completes an action when its people are at their posts, and is the watchdog until then.
func (p *Planner) watchAction(t *task) {
	if t.action.Follow != nil {
		p.follow(t)
		return
	}
	if p.stranded(t) {
		return
	}
	if p.outdated(t) {
		p.act(t)
		return
	}
	if t.inPosition && !t.def.Endless && p.known.Now-t.changedAt >= t.action.Stay {
		p.end(t, event.Complete, "the time is up", t.last)
		return
	}
	if t.inPosition || t.unready {
		p.takePosition(t, t.last)
		return
	}
	h := p.headwayOf(t)
	there := h.everyoneThere()
	trouble := grounds{text: "we cannot get through"}
	switch {
	case h.fit == 0 && p.situation(t.group).Count((*knowledge.Member).Fit) == 0 && !p.surrendered(t):
		return // mustAbandon will say so
	case there && (t.def.Endless || t.action.Stay > 0):
		p.takePosition(t, t.last)
		return
	case there:
		trouble = p.completeAction(t)
		if t.status.Ended() {
			return
		}
	case h.pinned > 0:
		trouble.text = fmt.Sprintf("we are pinned down by fire (%d of %d men)", h.pinned, h.fit)
	}
	patience := stallTime
	if h.barred > 0 && h.barred == h.fit { // they have already tried every way round
		patience /= 3
	}
	progress := within(progressing, h.stalled, patience)
	if progress.Fails() {
		p.decide(t, event.TopicContinue, []event.Option{{Name: event.OptionCarryOn, Conditions: []event.Check{progress}}, {Name: event.OptionGiveUp}}, t.last, h.evidence...)
		t.stalls++
		p.methodFailed(t, trouble, t.stalls == 1, t.last)
	} else if !there {
		p.reconsiderRoute(t)
	}
}

func (p *Planner) surrendered(t *task) bool {
	return slices.ContainsFunc(t.directive.Posts, func(post directive.Post) bool {
		return p.known.Member(post.Entity).Surrendered
	})
}

// completeAction completes an action whose people have arrived, or says why its goal is not met.
func (p *Planner) completeAction(t *task) (trouble grounds) {
	if t.def.Achieves == nil {
		p.end(t, event.Complete, p.whoIsThere(t), t.last)
		return grounds{}
	}
	goal, ok := p.measure(t, t.group, t.def.Achieves)
	if !ok {
		return grounds{}
	}
	if goal[0].Fails() {
		return p.missed(t, goal[0])
	}
	p.endOn(t, event.Complete, p.achieved(t.group, goal[0]), t.last)
	return grounds{}
}

func (p *Planner) whoIsThere(t *task) string {
	h := p.headwayOf(t)
	if h.arrived == h.fit {
		return "everyone is there"
	}
	return fmt.Sprintf("%d of %d are there, and the rest are held up", h.arrived, h.fit)
}

// follow sends a task's people after the nearest of those that they follow, when they fall behind.
func (p *Planner) follow(t *task) {
	const every = 3 * event.Second
	p.takePosition(t, t.last)
	if p.known.Now-t.issuedAt < every {
		return
	}
	own := p.situation(t.group)
	followed := p.situation(t.action.Follow)
	followed.People = slices.DeleteFunc(slices.Clone(followed.People), func(id event.EntityID) bool {
		return slices.Contains(own.People, id)
	})
	if len(followed.People) == 0 {
		return
	}
	at := own.Centre()
	guide := p.known.Member(followed.NearestTo(at.Vec)).Pos
	near := func(a geom.Pos) bool { return a.Within(guide.Vec, followM) && a.Surface == guide.Surface }
	t.issuedAt = p.known.Now
	if near(at) || len(t.directive.Posts) > 0 && near(t.directive.Posts[0].At) {
		return
	}
	t.directive = &directive.Directive{Cause: t.directive.Cause, Posts: own.PostsAt(terrain.Point(guide, "")), Run: t.action.Run}
	p.issue(t.directive)
}

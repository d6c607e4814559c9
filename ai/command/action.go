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
	// One that is nearly all there waits no longer than lastManTime, even for those who are still coming.
	lastManTime = 20 * event.Second
	nearlyAll   = 0.85
	// A follower closes up when he is further than this from everyone that he follows.
	followM = 12.0
)

// acting is the state of a task whose method is an action.
type acting struct {
	action    doctrine.Action
	directive *directive.Directive
	// begunAt is when the method was chosen. issuedAt is later if the directive has been renewed, as for a casualty.
	begunAt, issuedAt event.Tick
	stalls            int
	// nearlyThereAt is when nearly all had arrived, or zero.
	nearlyThereAt event.Tick
	// fit is how many were fit, and goal where its target was, when it was planned.
	fit  int
	goal geom.Vec
	// threats are those that its route was chosen for.
	threats []terrain.Threat
	// barriers is the obstacles that were known then.
	barriers *terrain.Barriers
	// mission numbers the fire that it has called for, if any.
	mission int
}

// following reports whether a task only keeps some people near others, which no plan waits on.
func (t *task) following() bool { return t.args[doctrine.Target].Group != nil && t.def.Endless }

// act turns a method's action into a directive.
func (p *Planner) act(t *task) {
	action, err := p.scripts.Act(t.plan.method.Act, p.context(t.group, t.args))
	if err != nil {
		p.broken(t, err)
		return
	}
	if action.Activity == nil {
		action.Activity = directive.Move{}
	}
	action.Posts = slices.Clone(action.Posts)
	if !directive.Is[directive.Dismount](action.Activity) { // a vehicle may put off any passenger
		action.Posts = slices.DeleteFunc(action.Posts, func(post directive.Post) bool {
			return !slices.Contains(t.group.People, post.Entity)
		})
	}
	if action.Tends { // those who are not needed for it go on with their fire
		action.Conduct.Suppress = cmp.Or(action.Conduct.Suppress, t.inherited.Suppress)
		action.Conduct.HoldFire = action.Conduct.HoldFire || t.inherited.HoldFire
	}
	if action.Help != nil {
		call := tactics.Call{From: t.group.Unit, Place: action.Help, Heard: event.Latest, Event: t.last}
		p.calls = append(p.calls, call)
	}

	if action.Reports {
		p.reportStatus(t.duty.unit, t.last)
	}
	p.askGuns(t, action.Asks)

	t.act.action = action
	t.act.barriers = p.known.Barriers
	t.act.threats = p.situation(t.group).Threats()
	t.act.fit = p.known.FitCount(t.group.People)
	t.act.goal = t.targetAt()
	p.direct(t, p.chooseRoute(t))
}

func (t *task) targetAt() geom.Vec {
	if place := t.args[doctrine.Target].Place; place != nil {
		return place.At.Vec
	}
	return geom.Vec{}
}

// outdated reports whether an action must be planned again: for another casualty, for an errand whose man has fallen,
// because its target has driven off, or because of news of an obstacle on its way.
func (p *Planner) outdated(t *task) bool {
	const (
		movedM  = 40.0
		keptFor = 10 * event.Second
	)
	targetMoved := !t.targetAt().Within(t.act.goal, movedM)
	if targetMoved && p.known.Now-t.act.issuedAt > keptFor {
		return true
	}

	if t.act.barriers != p.known.Barriers {
		t.act.barriers = p.known.Barriers
		if !t.inPosition && p.isBarred(t) {
			return true
		}
	}

	errandDropped := slices.ContainsFunc(t.act.directive.Posts, func(post directive.Post) bool {
		m := p.known.Member(post.Entity)
		return len(post.Errands) > 0 && m.Health != event.Fit && m.Errands > 0
	})
	fit := p.known.FitCount(t.group.People)
	newCasualty := t.act.action.Tends && fit != t.act.fit
	return fit > 0 && (errandDropped || newCasualty)
}

// isBarred reports whether a known obstacle is on what is left of a task's route, or on any of its posts.
func (p *Planner) isBarred(t *task) bool {
	people := p.situation(t.group)
	by := terrain.Feet
	if v := people.Vehicle(); v != nil {
		if v.Vehicle.Flies() {
			return false
		}
		by = nav.MobilityOf(v.Vehicle.Platform)
	}

	d := t.act.directive
	if d.Route != nil {
		for leg := range ahead(d.Route, people.Centre()).Path().Legs() {
			if p.known.Barriers.Bars(leg, by) {
				return true
			}
		}
	}
	return slices.ContainsFunc(d.Posts, func(post directive.Post) bool {
		return post.At != p.known.Member(post.Entity).Pos && p.known.Barriers.At(post.At.Vec, by) != nil
	})
}

// direct sends a task's people to their posts.
func (p *Planner) direct(t *task, route nav.Route) {
	action := t.act.action
	d := &directive.Directive{
		Cause:    t.last,
		For:      t.args[doctrine.Target].Place,
		Activity: action.Activity,
		Conduct:  action.Conduct,
		Posts:    slices.Clone(action.Posts),
		Route:    route,
		Threats:  t.act.threats,
	}
	if d.Conduct.Suppress != nil {
		d.Conduct.Suppress = new(*d.Conduct.Suppress) // as it is now, for it may move
	}
	if route != nil && t.group.Unit.Echelon != event.Vehicle {
		p.formUp(t, d)
	}
	p.issue(d)
	t.act.directive = d
	t.act.issuedAt = p.known.Now
}

// formUp gives each post of a directive its place in the action's formation.
func (p *Planner) formUp(t *task, d *directive.Directive) {
	shape := t.act.action.Formation
	d.ByBounds = shape == event.Bound && len(d.Posts) > 1
	d.OpensOut = t.act.action.OpensOut
	slots := formationSlots(t.group, shape, p.known)
	leading := t.group.Subunits(event.Team)[0]
	for i := range d.Posts {
		post := &d.Posts[i]
		post.Slot = slots[post.Entity]
		if !slices.Contains(leading.People, post.Entity) {
			post.BehindM = t.act.action.LeadM
		}
		post.Covers = post.Slot.Y > 0 // the right of the line, which is the smaller half
	}
	if t.group.Kind != doctrine.Leaders {
		p.emit(&event.UnitUpdated{Unit: t.group.ID, Formation: shape}, t.last)
	}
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
	if t.act.directive == nil {
		return
	}
	d := &directive.Directive{Cause: t.last, Activity: directive.Halt{}}
	for _, post := range t.act.directive.Posts {
		d.Posts = append(d.Posts, directive.Post{Entity: post.Entity, At: p.known.Member(post.Entity).Pos})
	}
	p.issue(d)
	t.act.directive = nil
}

// headway is how a directive is going.
type headway struct {
	fit, arrived, pinned int
	// nearBy counts those who are at their posts, or near enough to them to do the same job.
	nearBy int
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

// heldDownNearBy reports whether fire has long kept them from their posts, although they are all close to them.
func (h headway) heldDownNearBy() bool {
	return !h.exacting && h.pinned > 0 && h.nearBy == h.fit && h.stalled > stragglerTime
}

func (p *Planner) headwayOf(t *task) headway {
	const (
		mostEvidence = 3
		nearByM      = 40.0
	)
	d := t.act.directive
	hasErrands := slices.ContainsFunc(d.Posts, func(post directive.Post) bool { return len(post.Errands) > 0 })
	// The wounded get on and off with the rest, but take no part in anything else.
	loading := directive.Is[directive.Mount](d.Activity) || directive.Is[directive.Dismount](d.Activity)
	// An action that is only some men's errand is done when they have done it.
	errandOnly := hasErrands && !t.act.action.Tends

	h := headway{stalled: p.known.Now - t.act.begunAt, exacting: loading || hasErrands}
	for _, post := range d.Posts {
		m := p.known.Member(post.Entity)
		if !m.Living() || m.Wounded() && !loading || m.Escorting && !loading {
			continue
		}
		h.fit++
		if m.Directive != d.ID {
			continue // he has yet to hear of it
		}

		h.stalled = min(h.stalled, p.known.Now-m.Progressed)
		if m.Pinned {
			h.pinned++
		}
		if m.Blocked {
			h.barred++
		}
		if m.Arrived || m.Pos.Within(post.At.Vec, nearByM) {
			h.nearBy++
		}
		if errandOnly && m.Errands == 0 || p.hasDone(m, d, post) {
			h.arrived++
		} else if len(h.evidence) < mostEvidence {
			h.evidence = append(h.evidence, m.Decided)
		}
	}
	return h
}

func (p *Planner) hasDone(m *knowledge.Member, d *directive.Directive, post directive.Post) bool {
	switch d.Activity.(type) {
	case directive.Mount:
		if !post.Stays {
			return m.Carrier != 0
		}
	case directive.Dismount:
		stopped := m.Arrived || !m.Fit() || p.known.Now-m.Progressed > stragglerTime
		return m.Carrier == 0 && stopped
	case directive.Steer:
		return true
	case directive.Move, directive.Halt, directive.Helm, directive.Fly:
	}
	return m.Arrived
}

// watchAction completes an action when its people are at their posts, and is the watchdog until then.
func (p *Planner) watchAction(t *task) {
	stayIsOver := t.inPosition && !t.def.Endless && p.known.Now-t.changedAt >= t.act.action.Stay
	setback := p.setbackTo(t)
	switch {
	case t.act.action.Follow != nil:
		p.follow(t)
	case t.isFiring():
		p.watchFire(t)
	case p.stranded(t):
		p.abandonStranded(t)
	case setback != "":
		t.lostSurprise = true
		p.end(t, event.Abandoned, setback, t.last)
	case p.outdated(t):
		p.act(t)
	case stayIsOver:
		p.end(t, event.Complete, "the time is up", t.last)
	case t.inPosition || t.unready:
		p.takePosition(t, t.last)
	default:
		p.watchHeadway(t)
	}
}

// setbackTo says how an action that must be sudden has failed to be, or returns "".
func (p *Planner) setbackTo(t *task) string {
	within := t.act.action.Sudden
	switch {
	case within == 0:
		return ""
	case p.known.FitCount(t.group.People) < t.act.fit:
		return "a man is down, and the enemy is ready for us"
	case p.known.Now-t.act.begunAt > within:
		return "it is taking too long, and the enemy is ready for us"
	default:
		return ""
	}
}

// waitedForLastMan reports whether a unit has given long enough to the odd man who is far behind, such as one who has
// gone back for a casualty.
func (p *Planner) waitedForLastMan(t *task, h headway) bool {
	if h.exacting || float64(h.arrived) < nearlyAll*float64(h.fit) {
		t.act.nearlyThereAt = 0
		return false
	}
	t.act.nearlyThereAt = cmp.Or(t.act.nearlyThereAt, p.known.Now)
	return p.known.Now-t.act.nearlyThereAt >= lastManTime
}

func (p *Planner) watchHeadway(t *task) {
	h := p.headwayOf(t)
	enough := t.act.action.Enough
	there := h.everyoneThere() || p.waitedForLastMan(t, h) || enough > 0 && float64(h.arrived) >= enough*float64(h.fit)
	trouble := grounds{text: "we cannot get through"}
	switch {
	case h.fit == 0 && p.situation(t.group).FitCount() == 0 && !p.usedUp(t):
		return // mustAbandon will say so
	case there && (t.def.Endless || t.act.action.Stay > 0), t.def.Endless && h.heldDownNearBy():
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
	progress := withinTimeLimit(progressing, h.stalled, patience)
	if progress.Fails() {
		p.decideToGiveUp(t, []event.Check{progress}, h.evidence...)
		t.act.stalls++
		p.methodFailed(t, trouble, t.act.stalls == 1, t.last)
	} else if !there {
		p.reconsiderRoute(t)
	}
}

// decideToGiveUp records that a task cannot be carried on, as one of some checks has failed.
func (p *Planner) decideToGiveUp(t *task, checks []event.Check, evidence ...event.ID) {
	options := []event.Option{{Name: event.OptionCarryOn, Conditions: checks}, {Name: event.OptionGiveUp}}
	p.decide(t, event.TopicContinue, options, t.last, evidence...)
}

// usedUp reports whether a task has used up those who did it, as a surrender does, or a drone's strike.
func (p *Planner) usedUp(t *task) bool {
	return slices.ContainsFunc(t.act.directive.Posts, func(post directive.Post) bool {
		m := p.known.Member(post.Entity)
		return m.Surrendered || m.Vehicle.Mishap == event.Spent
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
	if h.fit == 0 && p.situation(t.group).Vehicle() != nil {
		return "it has struck"
	}
	if h.arrived == h.fit {
		return "everyone is there"
	}
	return fmt.Sprintf("%d of %d are there, and the rest are held up", h.arrived, h.fit)
}

// follow sends a task's people after the nearest of those that they follow, when they fall behind.
func (p *Planner) follow(t *task) {
	const every = 3 * event.Second
	p.takePosition(t, t.last)
	if p.known.Now-t.act.issuedAt < every {
		return
	}
	own := p.situation(t.group)
	followed := p.situation(t.act.action.Follow)
	followed.People = slices.DeleteFunc(slices.Clone(followed.People), func(id event.EntityID) bool {
		return slices.Contains(own.People, id)
	})
	if len(followed.People) == 0 {
		return
	}
	t.act.issuedAt = p.known.Now

	here := own.Centre()
	guide := p.known.Member(followed.NearestTo(here.Vec)).Pos
	nearGuide := func(at geom.Pos) bool { return at.Within(guide.Vec, followM) && at.Surface == guide.Surface }
	last := t.act.directive
	onTheWay := len(last.Posts) > 0 && nearGuide(last.Posts[0].At)
	if nearGuide(here) || onTheWay {
		return
	}
	t.act.directive = &directive.Directive{
		Cause:    last.Cause,
		Activity: directive.Move{},
		Conduct:  directive.Conduct{Run: t.act.action.Conduct.Run},
		Posts:    own.PostsAt(terrain.Point(guide, "")),
		Threats:  own.Threats(),
	}
	p.issue(t.act.directive)
}

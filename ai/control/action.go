package control

import (
	"math"

	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/terrain"
)

const (
	// A soldier is pinned at the first level of suppression, and stays so down to the second.
	pinnedAt, unpinnedAt = 0.7, 0.4
	underFireFor         = 4 * event.Second
	enoughCover          = 0.4
	coverWithinM         = 10.0
	// Under fire, a soldier on his way moves for at least one time and halts for at most the other.
	rushS, haltS = 7.0, 5.0
	// strayM is how far he can be pushed from his post before he goes back.
	strayM = 1.5
)

// posture is what a person has chosen to do with their body.
type posture struct {
	action string
	// cover is where he is heading while he takes cover.
	cover               geom.Pos
	coverSought         event.Tick
	haltedAt, resumedAt event.Tick
	// view is what he can see of focus from viewFrom in each stance.
	view     [3]bool
	viewFrom geom.Pos
	focus    terrain.Eye
}

func (ai *AI) underFire(a *agent) bool { return ai.world.Now-a.Threat.At < underFireFor }

// urgent reports whether a soldier must keep going: by order, or because he is in the way of a door.
func (ai *AI) urgent(a *agent) bool {
	return !a.arrived && (a.directive != nil && a.directive.Urgent || ai.world.Map.NearPortal(a.Pos))
}

// bearable returns the suppression above which a soldier keeps his head down.
func (a *agent) bearable() float64 {
	if a.action == stayDown {
		return unpinnedAt
	}
	return pinnedAt
}

func (a *agent) halting() bool { return a.action == takeCover || a.action == fightHere }

// chooseAction decides what a soldier does with his feet.
func (ai *AI) chooseAction(a *agent) {
	if a.crossing != nil {
		return // nobody stops in a doorway
	}
	if a.arrived && !a.Pos.Within(a.post.Vec, strayM) {
		ai.sendTo(a, a.post)
	}
	ai.offerActions(a)
	choice, d := ai.settle(a, actionTopic, 0)
	if d != nil {
		var shot event.ID
		if ai.underFire(a) || choice == stayDown {
			shot = a.Threat.Event
		}
		d.About = ai.actionAbout(a, choice)
		ai.record(a, actionTopic, d, shot)
	}
	ai.switchAction(a, choice)
}

func (ai *AI) offerActions(a *agent) {
	b := &ai.ballot
	b.begin()
	if b.offer(stayDown).atLeast(pinned, a.Suppression, a.bearable()).open() || ai.offerCover(a) {
		return
	}
	if !a.arrived && (ai.offerHalt(a) || ai.offerMoves(a)) {
		return
	}
	b.offer(holdPost)
}

func (ai *AI) offerCover(a *agent) bool {
	b, w := &ai.ballot, ai.world
	if !b.offer(takeCover).given(underFire, ai.underFire(a)).given(mayStop, !ai.urgent(a)).open() {
		return false
	}
	if !a.arrived && !ai.mayHalt(a) {
		return false
	}
	if !b.atMost(exposed, w.Cover(a.Threat.From, w.Map.BodyAt(a.Pos, event.Kneeling)), enoughCover).open() {
		return false
	}
	if a.action != takeCover && w.Now >= a.coverSought {
		a.cover, a.coverSought = ai.findCover(a), w.Now+3*event.Second
	}
	if a.cover == (geom.Pos{}) || a.cover == a.Pos {
		b.given(coverNear, false)
		return false
	}
	return b.atMost(coverNear, a.Pos.Dist(a.cover.Vec), coverWithinM).open()
}

// mayHalt adds the condition that keeps halts short and rushes between them.
func (ai *AI) mayHalt(a *agent) bool {
	now := ai.world.Now
	if a.halting() {
		return ai.ballot.atMost(haltShort, (now - a.haltedAt).Seconds(), haltS).open()
	}
	return ai.ballot.atLeast(movedEnough, min(now-a.resumedAt, now).Seconds(), rushS).open()
}

func (ai *AI) offerHalt(a *agent) bool {
	fighting := ai.underFire(a) || ai.nearestEnemyInSight(a) < a.Weapon.RangeM/2
	return ai.ballot.offer(fightHere).given(enemyNear, fighting).given(mayStop, !ai.urgent(a)).open() && ai.mayHalt(a)
}

func (ai *AI) offerMoves(a *agent) bool {
	b := &ai.ballot
	if a.blocked() {
		return b.offer(giveUp).atLeast(noWay, float64(a.reroutes), maxReroutes).open()
	}
	if a.queue != nil && b.offer(waitTurn).atLeast(queued, float64(ai.aheadInQueue(a)), 1).open() {
		return true
	}
	if a.march != nil && a.march.byBounds && b.offer(coverBound).given(othersBound, a.covering()).open() {
		return true
	}
	toGo := a.Pos.Dist(a.post.Vec) + math.Abs(a.Z-ai.world.Map.Z(a.post))
	if a.march != nil {
		return b.offer(keepPlace).given(inFormation, true).atLeast(onTheWay, toGo, 0).open()
	}
	return b.offer(moveOn).atLeast(onTheWay, toGo, 0).open()
}

func (ai *AI) actionAbout(a *agent, choice string) string {
	switch {
	case choice == holdPost:
		return a.Pos.Toward(a.watch.Flat()).Compass()
	case choice != waitTurn:
		return ""
	case a.queue.Stairs:
		return "stairs"
	}
	return "door"
}

func (ai *AI) switchAction(a *agent, choice string) {
	if choice == a.action {
		return
	}
	was, wasHalting := a.action, a.halting()
	a.action = choice
	switch {
	case a.halting() && !wasHalting:
		a.haltedAt = ai.world.Now
	case !a.halting() && (wasHalting || was == stayDown):
		a.resumedAt = ai.world.Now
	}
	if choice == takeCover && a.arrived {
		a.post = a.cover // it is his post from now on
	}
	if choice == takeCover || was == takeCover || choice == stayDown || choice == fightHere {
		ai.dropRoute(a)
	}
}

// findCover returns the nearest free spot that shields a soldier from the last
// shot at him, or zero. At his post, he only takes one that he can fight from.
func (ai *AI) findCover(a *agent) (best geom.Pos) {
	w, threat := ai.world, a.Threat.From
	if a.Pos.Surface != geom.Ground {
		return best
	}
	for c := range ai.graph.CoverFrom(threat.Flat(), a.Pos.Vec, coverWithinM) {
		at := c.At.On(geom.Ground)
		if best != (geom.Pos{}) && a.Pos.Dist(at.Vec) >= a.Pos.Dist(best.Vec) || !ai.graph.Clear(a.Pos, at) || ai.taken(a, at) {
			continue
		}
		if a.arrived && w.Map.Sight(w.Map.BodyAt(at, event.Standing).Head(), threat) == 0 {
			continue
		}
		if w.Cover(threat, w.Map.BodyAt(at, event.Kneeling)) > enoughCover {
			best = at
		}
	}
	return best
}

// taken reports whether someone else is at a spot, or on their way into it.
func (ai *AI) taken(a *agent, at geom.Pos) bool {
	for p := range ai.world.Near(at.Vec, coverWithinM) {
		if other := ai.agents[p.ID-1]; other != a && p.Side == a.Side && (p.Pos.Within(at.Vec, 1) || other.action == takeCover && other.cover == at) {
			return true
		}
	}
	return false
}

// chooseStance takes the lowest stance from which a soldier can do his job.
func (ai *AI) chooseStance(a *agent) {
	b, w := &ai.ballot, ai.world
	b.begin()
	if !b.offer(lieDown).given(mustDuck, a.action == stayDown && a.crossing == nil).open() && !b.offer(standUp).given(afoot, a.walking()).open() {
		ai.offerFiringStances(a)
	}
	choice, d := ai.settle(a, stanceTopic, 0)
	if d != nil {
		ai.record(a, stanceTopic, d)
	}
	switch choice {
	case lieDown:
		w.SetStance(a.Person, event.Prone)
	case kneel:
		w.SetStance(a.Person, event.Kneeling)
	default:
		w.SetStance(a.Person, event.Standing)
	}
}

func (ai *AI) offerFiringStances(a *agent) {
	b, w := &ai.ballot, ai.world
	focus := a.watch
	switch {
	case a.target != nil || a.suppressing:
		focus = a.aim
	case w.Now-a.Threat.At < 3*underFireFor:
		focus = a.Threat.From
	}
	if a.viewFrom != a.Pos || a.focus.Dist(focus.Vec3) > 1 {
		a.viewFrom, a.focus = a.Pos, focus
		for s := range a.view {
			a.view[s] = w.Map.Sight(w.Map.BodyAt(a.Pos, event.Stance(s)).Head(), focus) > 0
		}
	}
	if !w.Moving(a.Person) {
		a.Facing = a.Pos.Toward(focus.Flat())
	}
	danger := a.Room == nil && w.Now-max(a.Threat.At, a.FiredAt) < 30*event.Second
	if !b.offer(lieDown).given(threatened, danger).given(seesProne, a.view[event.Prone]).open() &&
		!b.offer(kneel).given(seesKneel, a.view[event.Kneeling]).open() &&
		!b.offer(standUp).given(seesStand, a.view[event.Standing]).open() {
		b.offer(kneel)
	}
}

package control

import (
	"math"

	"hotwash/ai/directive"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

const (
	// A soldier is pinned at the first level of suppression, and stays so down to the second.
	pinnedAt     = 0.7
	unpinnedAt   = 0.4
	underFireFor = 4 * event.Second
	enoughCover  = 0.4
	coverWithinM = 10.0
	// Under fire, a soldier on his way moves for at least one time and halts for at most the other.
	rushS = 7.0
	haltS = 5.0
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
	return !a.arrived && (a.directive != nil && a.directive.Urgent || len(a.errands) > 0 || a.inLine || a.inHatchway() || ai.world.Map.NearPortal(a.Pos))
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
	if choice == grenadeRoom {
		ai.throwIn(a)
	}
}

func (ai *AI) offerActions(a *agent) {
	b := &ai.ballot
	b.Begin()
	if len(a.errands) > 0 && a.errands[0].Job == directive.GiveUp {
		b.Offer(surrender) // pinned or not
		return
	}
	if a.stumbling(ai.world.Now) {
		b.Offer(stumble).AtLeast(tipped, a.tipped, 1)
		return
	}
	b.Offer(stayDown).AtLeast(pinned, a.Suppression, a.bearable())
	if a.inHatchway() {
		b.Given(mayStop, false)
	}
	if b.Open() || ai.offerWork(a) || ai.offerCover(a) {
		return
	}
	if !a.arrived && (ai.offerHalt(a) || ai.offerMoves(a)) {
		return
	}
	if a.arrived && ai.offerSidestep(a) {
		return
	}
	b.Offer(holdPost)
}

func (ai *AI) offerCover(a *agent) bool {
	b, w := &ai.ballot, ai.world
	if !b.Offer(takeCover).Given(underFire, ai.underFire(a)).Given(mayStop, !ai.urgent(a)).Open() {
		return false
	}
	if !a.arrived && !ai.mayHalt(a) {
		return false
	}
	if !b.AtMost(exposed, w.Cover(a.Threat.From, w.Map.BodyAt(a.Pos, event.Kneeling)), enoughCover).Open() {
		return false
	}
	if a.action != takeCover && w.Now >= a.coverSought {
		a.cover = ai.findCover(a)
		a.coverSought = w.Now + 3*event.Second
	}
	return b.Given(coverFound, a.cover != (geom.Pos{}) && a.cover != a.Pos).Open() && b.AtMost(coverNear, a.Pos.Dist(a.cover.Vec), coverWithinM).Open()
}

// mayHalt adds the condition that keeps halts short and rushes between them.
func (ai *AI) mayHalt(a *agent) bool {
	now := ai.world.Now
	if a.halting() {
		return ai.ballot.AtMost(haltShort, (now - a.haltedAt).Seconds(), haltS).Open()
	}
	return ai.ballot.AtLeast(movedEnough, min(now-a.resumedAt, now).Seconds(), rushS).Open()
}

func (ai *AI) offerHalt(a *agent) bool {
	fighting := ai.underFire(a) || a.eyes.NearestEnemyM() < a.Weapon.RangeM/2
	return ai.ballot.Offer(fightHere).Given(enemyNear, fighting).Given(mayStop, !ai.urgent(a)).Open() && ai.mayHalt(a)
}

func (ai *AI) offerMoves(a *agent) bool {
	b := &ai.ballot
	if a.blocked() {
		return b.Offer(giveUp).AtLeast(noWay, float64(a.reroutes), maxReroutes).Open()
	}
	if a.team != nil && !a.directive.Halt {
		return b.Offer(keepStation).Given(underHand, true).Open()
	}
	if ai.offerEntry(a) || a.inLine && ai.offerBoarding(a) {
		return true
	}
	if a.queue != nil && b.Offer(waitTurn).AtLeast(queued, float64(ai.aheadInQueue(a)), 1).Open() {
		return true
	}
	if a.march != nil && a.march.byBounds && b.Offer(coverBound).Given(othersBound, a.covering()).Open() {
		return true
	}
	if a.lurch >= carefulFrom && a.patient == nil && b.Offer(treadCarefully).AtLeast(deckLively, a.lurch, carefulFrom).Open() {
		return true
	}
	toGo := a.Pos.Dist(a.post.Vec) + math.Abs(a.Z-ai.world.Map.Z(a.post))
	if a.patient != nil {
		return b.Offer(carry).AtLeast(onTheWay, toGo, 0).Open()
	}
	if a.march != nil {
		return b.Offer(keepPlace).Given(inFormation, true).AtLeast(onTheWay, toGo, 0).Open()
	}
	return b.Offer(moveOn).AtLeast(onTheWay, toGo, 0).Open()
}

func (ai *AI) actionAbout(a *agent, choice string) string {
	switch {
	case choice == holdPost:
		return ai.world.Map.Bearing(a.Pos.Vec, a.watch.Flat())
	case len(a.errands) > 0 && choice == workOf(a.errands[0]).option:
		return ai.errandAbout(a)
	case choice == carry:
		return a.patient.Name
	case choice == walkAboard || choice == formLine:
		return a.boarding.vehicle.Name
	case choice != waitTurn:
		return ""
	case a.queue.Stairs && a.Pos.Berth() != geom.Ashore:
		return "ladder"
	case a.queue.Stairs:
		return "stairs"
	}
	return "door"
}

func (ai *AI) switchAction(a *agent, choice string) {
	if choice == a.action {
		return
	}
	was := a.action
	wasHalting := a.halting()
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
	if was == sidestep {
		a.firingSpot = geom.Pos{}
	}
	if choice == takeCover || was == takeCover || was == sidestep || choice == stayDown || choice == fightHere {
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
		other := ai.agentOf(p)
		if other != a && p.Side == a.Side && (p.Pos.Within(at.Vec, 1) || other.action == takeCover && other.cover == at) {
			return true
		}
	}
	return false
}

// chooseStance takes the lowest stance from which a soldier can do his job.
func (ai *AI) chooseStance(a *agent) {
	b, w := &ai.ballot, ai.world
	b.Begin()
	if a.action == stumble {
		b.Offer(kneel).AtLeast(tipped, a.tipped, 1)
	} else if !b.Offer(lieDown).Given(mustDuck, a.action == stayDown && a.crossing == nil).Open() && !b.Offer(standUp).Given(afoot, a.walking()).Open() {
		ai.offerFiringStances(a)
	}
	choice, d := ai.settle(a, stanceTopic, 0)
	if d != nil {
		ai.record(a, stanceTopic, d)
	}
	switch choice {
	case lieDown:
		w.SetStance(a.Entity, event.Prone)
	case kneel:
		w.SetStance(a.Entity, event.Kneeling)
	default:
		w.SetStance(a.Entity, event.Standing)
	}
}

func (ai *AI) offerFiringStances(a *agent) {
	b, w := &ai.ballot, ai.world
	focus := a.watch
	aim, firing := a.gun.Aim()
	switch {
	case firing:
		focus = aim
	case w.Now-a.Threat.At < 3*underFireFor:
		focus = a.Threat.From
	}
	focus = w.Map.EyeFrom(a.Pos.Vec, focus)
	if a.viewFrom != a.Pos || a.focus.Dist(focus.Vec3) > 1 {
		a.viewFrom = a.Pos
		a.focus = focus
		for s := range a.view {
			a.view[s] = w.Map.Sight(w.Map.BodyAt(a.Pos, event.Stance(s)).Head(), focus) > 0
		}
	}
	if !w.Moving(a.Entity) {
		a.Facing = a.Pos.Toward(focus.Flat())
	}
	danger := a.Room == nil && w.Now-max(a.Threat.At, a.FiredAt) < 30*event.Second
	if !b.Offer(lieDown).Given(threatened, danger).Given(seesProne, a.view[event.Prone]).Open() &&
		!b.Offer(kneel).Given(seesKneel, a.view[event.Kneeling]).Open() &&
		!b.Offer(standUp).Given(seesStand, a.view[event.Standing]).Open() {
		b.Offer(kneel)
	}
}

package control

import (
	"math"
	"slices"

	"hotwash/ai/control/decision"
	"hotwash/ai/directive"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file is what a soldier chooses to do with his feet: stay down, take cover, halt and fight, or go on.

const (
	// A soldier is pinned once his suppression reaches pinnedAt, and stays so until it is down to unpinnedAt.
	pinnedAt   = 0.7
	unpinnedAt = 0.4

	underFireFor = 4 * event.Second
	enoughCover  = 0.4
	coverWithinM = 10.0

	// Under fire, a soldier on his way moves for at least rushS, and halts for at most haltS.
	rushS = 7.0
	haltS = 5.0

	// strayM is how far he can be pushed from his post before he goes back.
	strayM = 1.5
)

// becauseOfFire lists the actions that the last shot at him accounts for, however long ago that was.
var becauseOfFire = []string{stayDown, crawlAway, crawlToCover, goToGround, awaitLead}

// posture is what a soldier is doing to keep himself alive.
type posture struct {
	// cover is where he is heading while he takes cover, and coverSought when he may next look for any.
	cover               geom.Pos
	coverSought         event.Tick
	haltedAt, resumedAt event.Tick
	// grenadeAt is where the enemy is whom he last thought of throwing one at.
	grenadeAt geom.Pos
	// throwEndsAt is when he has his weapon up again, after throwing one.
	throwEndsAt event.Tick

	// stance is the one that he last chose.
	stance event.Stance
	// view says, for each stance, whether he can see focus from viewFrom.
	view     [3]bool
	viewFrom geom.Pos
	focus    terrain.Eye
}

func (p *person) underFire() bool { return p.now()-p.self.Last.Threat.At < underFireFor }

// urgent reports whether a soldier must keep going: by order, or because he is in the way of a door.
func (p *person) urgent() bool {
	if p.arrived {
		return false
	}
	if p.conduct().Urgent || len(p.work.errands) > 0 || p.mounting.inLine {
		return true
	}
	return p.inHatchway() || p.onDoorstep() || p.world.Map.NearPortal(p.self.Pos)
}

// bearable returns the suppression above which a soldier keeps his head down.
func (p *person) bearable() float64 {
	if p.action == stayDown || p.action == crawlAway || p.action == crawlToCover {
		return unpinnedAt
	}
	return pinnedAt
}

func (p *person) halting() bool { return p.action == takeCover || p.action == fightHere }

// chooseAction decides what a soldier does with his feet.
func (p *person) chooseAction() {
	if p.walk.crossing != nil {
		return // nobody stops in a doorway
	}
	if p.arrived && !p.self.Pos.Within(p.post.Vec, strayM) {
		p.sendTo(p.post)
	}

	p.offerActions(p.newChoice())
	choice, d := p.settle(actionTopic, 0)
	var shot event.ID
	if d != nil {
		d.About = p.actionAbout(choice)
		if p.underFire() || slices.Contains(becauseOfFire, choice) {
			shot = p.self.Last.Threat.Event
		}
	}
	p.record(actionTopic, shot)

	p.switchAction(choice)
	switch choice {
	case grenadeRoom:
		p.throwIn()
	case grenadeEnemy:
		p.throwAtEnemy()
	case digIn:
		p.dig()
	}
}

// offerActions offers his options, the most pressing first, as far as the first that is open.
func (p *person) offerActions(choice *decision.Choice) {
	if len(p.work.errands) > 0 && p.work.errands[0].Job == directive.GiveUp {
		choice.Offer(surrender) // pinned or not
		return
	}
	if p.stumbling() {
		choice.Offer(stumble).AtLeast(tipped, p.balance.tipped, 1)
		return
	}

	if p.throwsSmoke() && p.offerWork(choice) {
		return // which he can do lying flat
	}
	if p.offerPinned(choice) || p.offerWork(choice) || p.offerGrenade(choice) {
		return
	}
	if p.offerDash(choice) || p.offerCover(choice) {
		return
	}
	if !p.arrived && (p.offerGoingToGround(choice) || p.offerHalt(choice) || p.offerMoves(choice)) {
		return
	}
	if p.arrived && (p.offerSidestep(choice) || p.offerDigging(choice)) {
		return
	}
	choice.Offer(holdPost)
}

// mayHalt adds the condition that keeps halts short and rushes between them.
func (p *person) mayHalt(choice *decision.Choice) bool {
	if p.halting() {
		halted := p.now() - p.posture.haltedAt
		return choice.AtMost(haltShort, halted.Seconds(), haltS).Open()
	}
	moving := min(p.now()-p.posture.resumedAt, p.now()) // since H-hour, if he has never halted
	return choice.AtLeast(movedEnough, moving.Seconds(), rushS).Open()
}

func (p *person) offerHalt(choice *decision.Choice) bool {
	if p.conduct().Assault && p.marching.march != nil || p.conduct().Crawl {
		return false // the bounds give him his halts, and a man who crawls is as low as he can get
	}
	fighting := p.underFire() && p.reachableAt(p.self.Pos) || p.eyes.NearestEnemyM() < p.self.Arms.Weapon.HalfRangeM
	choice.Offer(fightHere).Given(enemyNear, fighting).Given(mayStop, !p.urgent())
	return choice.Open() && p.mayHalt(choice)
}

// offerMoves offers the ways in which he can go on toward his post, or wait for his turn to.
func (p *person) offerMoves(choice *decision.Choice) bool {
	if p.blocked() {
		return choice.Offer(giveUp).AtLeast(noWay, float64(p.walk.reroutes), maxReroutes).Open()
	}
	if p.steered.team != nil && !p.halted() {
		return choice.Offer(keepStation).Given(underHand, true).Open()
	}
	if p.offerEntry(choice) || p.offerBoarding(choice) || p.offerWaits(choice) || p.offerObstacle(choice) {
		return true
	}

	lurch := p.balance.lurch
	carrying := p.work.patient != nil
	if lurch >= carefulFrom && !carrying &&
		choice.Offer(treadCarefully).AtLeast(deckLively, lurch, carefulFrom).Open() {
		return true
	}

	switch {
	case carrying:
		choice.Offer(carry)
	case p.marching.march != nil:
		choice.Offer(keepPlace).Given(inFormation, true)
	default:
		choice.Offer(moveOn)
	}
	toGoM := p.self.Pos.Dist(p.post.Vec) + math.Abs(p.self.Z-p.world.Map.Z(p.post))
	return choice.AtLeast(onTheWay, toGoM, 0).Open()
}

// halted reports whether his directive is to halt.
func (p *person) halted() bool { return directive.Is[directive.Halt](p.directive.Activity) }

// offerWaits offers to stand while others go through a door, draw clear or make their bound.
func (p *person) offerWaits(choice *decision.Choice) bool {
	if p.walk.queue != nil && choice.Offer(waitTurn).AtLeast(queued, float64(p.aheadInQueue()), 1).Open() {
		return true
	}
	if p.offerInterval(choice) {
		return true
	}
	m := p.marching.march
	return m != nil && m.byBounds && choice.Offer(coverBound).Given(othersBound, p.covering()).Open()
}

// actionAbout words what a choice is aimed at.
func (p *person) actionAbout(choice string) string {
	switch {
	case choice == holdPost:
		return p.postAbout()
	case choice == takeCover || choice == crawlToCover:
		return p.coverAbout()
	case len(p.work.errands) > 0 && choice == p.nextJob().option:
		return p.errandAbout()
	case choice == carry:
		return p.work.patient.self.Name
	case choice == walkAboard || choice == formLine:
		return p.mounting.boarding.vehicle.Name
	case choice != waitTurn:
		return ""
	case !p.walk.queue.Stairs:
		return "door"
	case p.world.ShipAt(p.self.Pos.Vec) != nil:
		return "ladder"
	default:
		return "stairs"
	}
}

func (p *person) switchAction(choice string) {
	if choice == p.action {
		return
	}
	was := p.action
	wasStopped := p.halting() || p.grounded()
	wasHalting := p.halting()
	p.action = choice

	switch {
	case p.halting() && !wasHalting:
		p.posture.haltedAt = p.now()
	case wasStopped && !p.halting():
		p.posture.resumedAt = p.now()
	}
	if p.makingForCover() && p.arrived {
		p.post = p.posture.cover // it is his post from now on
	}
	if was == sidestep {
		p.sidestep.spot = geom.Pos{}
	}

	wasOffRoute := was == takeCover || was == crawlToCover || was == dash || was == sidestep
	if wasOffRoute || choice == crawlToCover || p.halting() || p.grounded() {
		p.dropRoute()
	}
}

package control

import (
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/nav"
)

// This file is how a person follows a route: steering, striding, and the watchdog that notices when he gets nowhere.

const (
	strideS = float64(strideEvery) / float64(event.Second)
	// Indoors, or bent double in a trench, a run is no faster than this.
	indoorsMps = 2.4

	// The watchdog finds a new route for someone who gets no nearer for this long, but only so many times.
	rerouteAfter = 6 * event.Second
	maxReroutes  = 4
	// Shuffling about within progressM of one spot is not progress.
	progressM       = 3.5
	progressInWireM = 1.5
)

// walker is a person's progress along their own route.
type walker struct {
	// route is what is left of it. A route of one leg is kept in straight, which saves allocating.
	route    nav.Route
	straight [1]terrain.Waypoint
	speedMps float64
	// going is the share of that speed which the ground and the light left him at his last step.
	going   float64
	swerved bool
	// yieldsUntil is when he may step back after making way.
	yieldsUntil event.Tick

	// nearestM is the closest that he has been to the next waypoint, and gainedAt when.
	nearestM float64
	gainedAt event.Tick
	// progressedTo is where he was when he last made ground.
	progressedTo geom.Vec
	reroutes     int

	// queue is the door or stairs that he is waiting at, and crossing his way through one.
	queue    *terrain.Portal
	crossing *crossing
}

// blocked reports whether he has given up finding a way.
func (p *person) blocked() bool { return p.walk.reroutes >= maxReroutes }

// walking reports whether he is on his feet and going somewhere.
func (p *person) walking() bool {
	return p.walk.crossing != nil || len(p.walk.route) > 0 && p.walk.speedMps > 0
}

// footing returns where he stands, or in a doorway where he is about to.
func (p *person) footing() geom.Pos {
	switch {
	case p.walk.crossing != nil:
		return p.walk.crossing.to
	case p.player != nil:
		return p.player.Footing()
	default:
		return p.self.Pos
	}
}

// sendTo gives him a new post. That is not progress, or a man who is sent again and again would never seem stuck.
func (p *person) sendTo(post geom.Pos) {
	const thereM = 0.3
	p.post = post
	p.wake()
	p.walk.reroutes = 0

	there := post.Surface == p.footing().Surface && p.footing().Within(post.Vec, thereM)
	p.arrived = there && p.marching.march == nil
	p.dropRoute()
}

func (p *person) dropRoute() {
	p.walk.route = nil
	p.leaveQueue()
}

func (p *person) follow(route nav.Route) {
	p.walk.route = route
	p.walk.swerved = false
	p.walk.nearestM = math.Inf(1)
	p.walk.gainedAt = p.now()
	p.skirt()
}

func (p *person) finder() *nav.Finder {
	return p.ai.tools.Finders.For(p.graph(), string(p.self.Side)).Heed(p.barriers())
}

// routeTo plans his own way to a goal.
func (p *person) routeTo(goal geom.Pos) {
	const worthCoverM = 60.0
	p.leaveQueue()

	var threats []terrain.Threat
	alone := p.marching.march == nil && p.steered.team == nil
	usesDoor := (p.self.Pos.Surface == geom.Ground) != (goal.Surface == geom.Ground)
	if p.directive != nil && alone && (usesDoor || !p.self.Pos.Within(goal.Vec, worthCoverM)) {
		threats = p.directive.Threats
	}
	// In a formation he goes where it goes. Alone, he looks for a gate or a bridge.
	straight := p.graph().Clear
	if alone {
		straight = p.graph().Easy
	}
	inTrench := alone && p.world.Map.InTrench(goal.Vec)
	if threats == nil && !inTrench && straight(p.self.Pos, goal) && !p.isBarredFrom(goal) {
		p.walk.straight[0].Pos = goal
		p.follow(p.walk.straight[:])
		return
	}

	route := p.finder().Find(p.self.Pos, goal, threats)
	if route == nil {
		p.walk.route = nil
		p.walk.reroutes++
		return
	}
	if usesDoor {
		route = p.finder().Thread(route, threats)
	}
	p.follow(route[1:])
}

// These are the actions in which a soldier goes to his place in a march, and straight for his post.
var (
	keepingFormation = []string{keepPlace, coverBound, waitTurn, treadCarefully, crossWire, probeMines}
	goingToPost      = []string{
		moveOn, treadCarefully, crossWire, probeMines, waitTurn, formLine, walkAboard, grenadeRoom, waitForBlast,
	}
)

// steer sets a soldier's route and speed for the action that he has chosen.
func (p *person) steer() {
	v := p.world.Values
	switch {
	case p.walk.crossing != nil:
	case p.makingForCover():
		p.headFor(p.posture.cover, v.RunMps)
	case p.action == dash:
		p.chase(p.posture.cover, v.RunMps, v.RunMps)
	case p.marching.march != nil && slices.Contains(keepingFormation, p.action):
		p.keepFormation()
	case p.action == crawlAway:
		p.marching.march = nil
		p.headFor(p.post, v.CrawlMps)
	case p.action == sidestep:
		p.stepAside()
	case p.action == keepStation:
		p.keepStation()
	case p.action == carry, p.action == waitTurn && p.work.patient != nil:
		p.headFor(p.post, v.CarryMps)
	case !slices.Contains(goingToPost, p.action):
		p.walk.speedMps = 0
	case p.conduct().Run && !p.isEscorting() || p.aid.hurries || p.underFire():
		p.headFor(p.post, v.RunMps)
	default:
		p.headFor(p.post, v.WalkMps)
	}
}

// headFor keeps him on a route to a fixed goal, and is the watchdog over it.
func (p *person) headFor(goal geom.Pos, speedMps float64) {
	walk := &p.walk
	walk.speedMps = speedMps
	switch {
	case len(walk.route) == 0:
		p.routeTo(goal)
	case p.now()-walk.gainedAt > rerouteAfter:
		walk.reroutes++
		p.routeTo(goal)
	case walk.swerved && !p.graph().Clear(p.self.Pos, walk.route[0].Pos):
		p.routeTo(goal)
	default:
		p.skirt()
	}
	walk.swerved = false
}

// walkOn moves him a tenth of a second along his route.
func (p *person) walkOn() {
	const leastGainM = 0.25
	walk := &p.walk
	if walk.crossing != nil {
		p.cross()
		return
	}
	if !p.walking() || p.now() < walk.yieldsUntil {
		return
	}

	next := walk.route[0]
	gapM := p.self.Pos.Dist(next.Vec)
	stalled := p.now() - walk.gainedAt
	if len(walk.route) > 1 && walk.route[1].Via != nil {
		if !p.approachPortal(gapM) {
			return
		}
	} else if p.nearEnough(gapM, stalled) {
		p.passWaypoint()
		return
	}

	headwayM := progressM
	if p.action == crossWire { // which is slow, but not stuck
		walk.gainedAt = p.now()
		headwayM = progressInWireM
	}
	if gapM < walk.nearestM-leastGainM {
		walk.nearestM = gapM
		walk.gainedAt = p.now()
	}
	if !p.self.Pos.Within(walk.progressedTo, headwayM) {
		walk.progressedTo = p.self.Pos.Vec
		p.progressedAt = p.now()
	}
	p.step(next.Vec, stalled)
}

// nearEnough reports whether he is done with his next waypoint. He cuts a corner if the way beyond it is clear, and
// settles for being close to the end if he can get no closer.
func (p *person) nearEnough(gapM float64, stalled event.Tick) bool {
	const (
		onItM   = 0.02
		closeM  = 1
		cornerM = 1.5
	)
	switch {
	case gapM < onItM:
		return true
	case len(p.walk.route) == 1:
		return gapM < closeM && stalled > askWayAfter
	case gapM >= cornerM:
		return false
	}
	beyond := p.walk.route[1]
	return p.graph().Clear(p.self.Pos, beyond.Pos) && !p.ai.hullsAcross(p.self.Pos.Vec, beyond.Vec)
}

// passWaypoint spends the stride on the next leg. If there is none, he may have come to his post.
func (p *person) passWaypoint() {
	passed := p.walk.route[0]
	p.follow(p.walk.route[1:])
	p.walkOn()

	onHisOwn := p.marching.march == nil && p.action != keepStation
	if len(p.walk.route) == 0 && onHisOwn && passed.Pos == p.post {
		p.arrived = true
	}
}

// strideM returns how far he goes in one stride, and shows whether that is a run.
func (p *person) strideM() float64 {
	v := p.world.Values
	speedMps := p.walk.speedMps
	if p.crawling() {
		speedMps = min(speedMps, v.CrawlMps)
	}
	p.body().Running = speedMps > (v.WalkMps+v.RunMps)/2
	if p.self.Pos.Surface != geom.Ground || p.stooping() {
		speedMps = min(speedMps, indoorsMps)
	}
	return speedMps * strideS * p.seaLegs()
}

// moveTo moves him, with any casualty that he carries. One whom he has only just taken hold of is dragged up to him.
func (p *person) moveTo(to geom.Pos, z float64) {
	const draggedM = 0.6
	p.world.Put(p.self, to, z, p.decided())
	if p.work.patient == nil {
		return
	}

	casualty := p.work.patient.self
	if casualty.Pos.Surface == to.Surface {
		to.Vec = casualty.Pos.Step(to.Vec, draggedM)
		z = geom.Approach(casualty.Z, z, draggedM)
	}
	p.world.Put(casualty, to, z, p.decided())
}

package control

import (
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/nav"
)

const (
	strideS = float64(strideEvery) / float64(event.Second)
	// Indoors, a run is no faster than this.
	indoorsMps = 2.4
	// People keep elbowM apart. One who is stuck asks the others to make way, and at last turns sideways to get by.
	elbowM       = 0.55
	shoulderM    = 0.3
	askWayAfter  = 1 * event.Second
	squeezeAfter = 3 * event.Second
	crowdDepth   = 3
	shuffleM     = 0.12
	// The watchdog finds a new route for someone who gets no nearer for this long, but only so many times.
	rerouteAfter = 6 * event.Second
	maxReroutes  = 4
	// Shuffling about within progressM of one spot is not progress.
	progressM = 3.5
)

// swerves are the directions tried for a step, as cosine and sine: straight on, then ever further right and left.
var swerves = [...]geom.Vec{
	{X: 1}, {X: 0.87, Y: 0.5}, {X: 0.87, Y: -0.5}, {X: 0.5, Y: 0.87}, {X: 0.5, Y: -0.87}, {Y: 1}, {Y: -1}, {X: -0.5, Y: 0.87}, {X: -0.5, Y: -0.87},
}

// walker is a person's progress along their own route.
type walker struct {
	route    nav.Route // what is left of it
	speedMps float64
	swerved  bool
	// yieldsUntil is when he may step back after making way.
	yieldsUntil event.Tick
	// nearestM is the closest that he has been to the next waypoint, and gainedAt when.
	nearestM float64
	gainedAt event.Tick
	// progressedAt is when he last got clear of progressedTo, where he had been the time before.
	progressedAt event.Tick
	progressedTo geom.Vec
	reroutes     int
	direct       [1]terrain.Waypoint // holds a route of one leg without allocating

	queue    *terrain.Portal
	crossing *crossing
}

func (a *agent) blocked() bool {
	return a.reroutes >= maxReroutes || a.pilot != nil && a.pilot.Blocked()
}

// walking reports whether the person is on their feet and going somewhere.
func (a *agent) walking() bool { return a.crossing != nil || len(a.route) > 0 && a.speedMps > 0 }

// footing returns where a person stands, or in a doorway where they are about to.
func (a *agent) footing() geom.Pos {
	if a.crossing != nil {
		return a.crossing.to
	}
	if a.avatar != nil {
		return a.avatar.Footing()
	}
	return a.Pos
}

// sendTo gives a person a new post.
func (ai *AI) sendTo(a *agent, post geom.Pos) {
	a.post = post
	a.reroutes = 0
	a.progressedAt = ai.world.Now
	a.arrived = post.Surface == a.footing().Surface && a.footing().Within(post.Vec, 0.3) && a.march == nil
	ai.dropRoute(a)
}

func (ai *AI) dropRoute(a *agent) {
	a.route = nil
	ai.leaveQueue(a)
}

func (ai *AI) follow(a *agent, route nav.Route) {
	a.route = route
	a.swerved = false
	a.nearestM = math.Inf(1)
	a.gainedAt = ai.world.Now
	ai.skirt(a)
}

// routeTo plans a person's own way to a goal.
func (ai *AI) routeTo(a *agent, goal geom.Pos) {
	const worthCoverM = 60.0
	var threats []terrain.Threat
	ai.leaveQueue(a)
	if a.directive != nil && a.march == nil && a.team == nil && !a.Pos.Within(goal.Vec, worthCoverM) {
		threats = a.directive.Threats
	}
	if threats == nil && ai.graph.Clear(a.Pos, goal) {
		a.direct[0].Pos = goal
		ai.follow(a, a.direct[:])
	} else if route := a.side.finder.Find(a.Pos, goal, threats); route != nil {
		ai.follow(a, route[1:])
	} else {
		a.route = nil
		a.reroutes++
	}
}

var goingToPost = []string{moveOn, treadCarefully, waitTurn, formLine, walkAboard, grenadeRoom, waitForBlast}

// steer sets a soldier's route and speed for the action that he has chosen.
func (ai *AI) steer(a *agent) {
	v := ai.world.Values
	switch {
	case a.crossing != nil:
	case a.action == takeCover:
		ai.headFor(a, a.cover, v.RunMps)
	case a.march != nil && (a.action == keepPlace || a.action == coverBound || a.action == waitTurn || a.action == treadCarefully):
		ai.keepFormation(a)
	case a.action == sidestep:
		ai.stepAside(a)
	case a.action == keepStation:
		ai.keepStation(a)
	case a.action == carry || a.patient != nil && a.action == waitTurn:
		ai.headFor(a, a.post, v.CarryMps)
	case slices.Contains(goingToPost, a.action):
		if a.directive != nil && a.directive.Run || a.hurries || ai.underFire(a) {
			ai.headFor(a, a.post, v.RunMps)
		} else {
			ai.headFor(a, a.post, v.WalkMps)
		}
	default:
		a.speedMps = 0
	}
}

// headFor keeps a person on a route to a fixed goal, and is the watchdog over it.
func (ai *AI) headFor(a *agent, goal geom.Pos, speedMps float64) {
	a.speedMps = speedMps
	switch {
	case len(a.route) == 0:
		ai.routeTo(a, goal)
	case ai.world.Now-a.gainedAt > rerouteAfter:
		a.reroutes++
		ai.routeTo(a, goal)
	case a.swerved && !ai.graph.Clear(a.Pos, a.route[0].Pos):
		ai.routeTo(a, goal)
	default:
		ai.skirt(a)
	}
	a.swerved = false
}

// stride moves a person a tenth of a second along their route.
func (ai *AI) stride(a *agent) {
	if a.crossing != nil {
		ai.cross(a)
		return
	}
	if !a.walking() || ai.world.Now < a.yieldsUntil {
		return
	}
	next := a.route[0]
	gap := a.Pos.Dist(next.Vec)
	stalled := ai.world.Now - a.gainedAt
	last := len(a.route) == 1
	switch {
	case !last && a.route[1].Via != nil:
		if !ai.approachPortal(a, gap) {
			return
		}
	case gap < 0.02 || last && gap < 1 && stalled > askWayAfter || !last && gap < 1.5 && ai.graph.Clear(a.Pos, a.route[1].Pos) && !ai.hullsAcross(a.Pos.Vec, a.route[1].Vec):
		ai.passWaypoint(a)
		ai.stride(a)
		if len(a.route) == 0 && a.march == nil && a.action != keepStation && next.Pos == a.post {
			a.arrived = true
		}
		return
	}
	if gap < a.nearestM-0.25 {
		a.nearestM = gap
		a.gainedAt = ai.world.Now
	}
	if !a.Pos.Within(a.progressedTo, progressM) {
		a.progressedTo = a.Pos.Vec
		a.progressedAt = ai.world.Now
	}
	ai.step(a, next.Vec, stalled)
}

func (ai *AI) passWaypoint(a *agent) { ai.follow(a, a.route[1:]) }

// strideM returns how far a person goes in one stride.
func (ai *AI) strideM(a *agent) float64 {
	a.Running = a.speedMps > (ai.world.Values.WalkMps+ai.world.Values.RunMps)/2
	if a.Pos.Surface != geom.Ground {
		return min(a.speedMps, indoorsMps) * strideS * a.seaLegs()
	}
	return a.speedMps * strideS * a.seaLegs()
}

// step takes one step toward a point, around walls and people.
func (ai *AI) step(a *agent, toward geom.Vec, stalled event.Tick) {
	m := ai.world.Map
	dir := a.Pos.Toward(toward)
	length := min(ai.strideM(a), a.Pos.Dist(toward))
	if rise := m.Z(a.Pos.Along(dir, length).On(a.Pos.Surface)) - a.Z; rise != 0 {
		length *= length / geom.V(length, rise).Len() // speed is along the slope
	}
	space := elbowM
	if stalled > squeezeAfter {
		space = shoulderM
	}
	for i, swerve := range swerves {
		way := dir.Scale(swerve.X).Along(dir.Right(), swerve.Y)
		to := a.Pos.Along(way, length).On(a.Pos.Surface)
		other := ai.inTheWay(a, to.Vec, space)
		if other != nil {
			if i == 0 && stalled > askWayAfter {
				ai.makeWay(other, a, dir, crowdDepth)
			}
		} else if ai.graph.Clear(a.Pos, to) && !ai.barred(a, to) {
			a.Facing = way
			a.swerved = a.swerved || i > 0
			ai.moveTo(a, to, m.Z(to))
			return
		}
	}
	a.swerved = true
}

func (ai *AI) moveTo(a *agent, to geom.Pos, z float64) {
	ai.world.Put(a.Entity, to, z, a.decided())
	if a.patient != nil {
		ai.world.Put(a.patient.Entity, to, z, a.decided())
	}
}

// inTheWay returns someone whom a step would bring too close. Casualties are stepped over.
func (ai *AI) inTheWay(a *agent, to geom.Vec, spaceM float64) *agent {
	for p := range ai.world.Near(to, spaceM) {
		if p != a.Entity && p.Afoot() && math.Abs(p.Z-a.Z) < 1 && p.Pos.Dist(to) < p.Pos.Dist(a.Pos.Vec) {
			return ai.agentOf(p)
		}
	}
	return nil
}

// makeWay has someone who is standing still shuffle aside for another, and pass the word on if he is hemmed in.
func (ai *AI) makeWay(a, passer *agent, passing geom.Vec, depth int) {
	if depth == 0 || a.crossing != nil || a.footing() != a.Pos || ai.world.Now-a.SteppedAt < strideEvery {
		return
	}
	aside := passing.Right()
	if a.Pos.Sub(passer.Pos.Vec).Dot(aside) < 0 {
		aside = aside.Scale(-1)
	}
	for _, way := range [...]geom.Vec{aside.Add(passing).Unit(), aside, passing, passing.Sub(aside).Unit(), aside.Scale(-1)} {
		other := ai.shuffle(a, way, shuffleM)
		if other == nil {
			return
		}
		if other != a {
			ai.makeWay(other, a, way, depth-1)
		}
	}
}

// shuffle has someone take a small step that is not on his route. It returns nil if he
// could, and otherwise whoever is in the way, or himself if a wall or a hull is.
func (ai *AI) shuffle(a *agent, way geom.Vec, lengthM float64) *agent {
	to := a.Pos.Along(way, lengthM).On(a.Pos.Surface)
	if !ai.graph.Clear(a.Pos, to) || ai.barred(a, to) {
		return a
	}
	if other := ai.inTheWay(a, to.Vec, shoulderM); other != nil {
		return other
	}
	a.swerved = true
	a.yieldsUntil = ai.world.Now + event.Second/2
	ai.moveTo(a, to, ai.world.Map.Z(to))
	return nil
}

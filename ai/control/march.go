package control

import (
	"math"
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/formation"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

const (
	// A stretch of open ground shorter than this is not worth forming up for.
	marchFromM = 25.0
	// leadM is how far ahead of his place each member aims, which smooths his way round corners.
	leadM = 4.0
	// releaseM is how far from the end of the march each member breaks off for his own post.
	releaseM = 8.0
	// The march slows once its members lag by slowAtLagM on average, and waits at waitAtLagM.
	slowAtLagM = 3.0
	waitAtLagM = 18.0
	// hurry is how much faster than the march a member goes to catch up.
	hurry = 1.5
	// keepingUp is the share of its members' best speed that it runs or crawls at, so that they can catch up.
	keepingUp = 0.9
	// A member who cannot get to his place for this long makes his own way, and the march goes on without him.
	fallsOutAfter = 20 * event.Second
)

// march moves an unseen reference point along a shared route. Each member has a slot relative to it.
type march struct {
	path    geom.Path
	lengthM float64
	// paceMps is its pace at present, and orderedMps the one that it was given.
	paceMps, orderedMps float64
	// frontM is how far along the path the reference point is.
	frontM   float64
	byBounds bool
	// spread stretches the slots. It changes with the ground if the march opensOut.
	spread   float64
	opensOut bool
	// isMoving is whether it went forward at its last turn, and givesWay whether it stood for another to draw clear.
	isMoving, givesWay bool
	// gaveWayFor is how long it has stood for others in all.
	gaveWayFor event.Tick
	members    []*person
}

// marcher is a soldier's part in a march.
type marcher struct {
	// march is nil while he makes his own way.
	march *march
	slot  geom.Vec
	// behindM drops his place back, however spread out the march is.
	behindM float64
	// covers puts him, in a move by bounds, in the half that starts out still.
	covers bool
	// lagM is how far he is behind his place, in a march or in a team that is steered by hand.
	lagM float64
	// waitedAt is when he got his directive, or last stood still because the march asked it of him.
	waitedAt event.Tick
}

// newMarch returns the march along a directive's longest stretch outdoors, or nil if it is too short.
func newMarch(d *directive.Directive, v *catalog.Values) *march {
	m := &march{paceMps: v.WalkMps, byBounds: d.ByBounds, spread: 1, opensOut: d.OpensOut}
	if d.Conduct.Run {
		m.paceMps = v.RunMps * keepingUp
	}

	if d.Conduct.Crawl {
		m.paceMps = v.CrawlMps * keepingUp
	}
	m.orderedMps = m.paceMps

	var stretch geom.Path
	for _, waypoint := range d.Route {
		indoors := waypoint.Surface != geom.Ground
		if indoors || waypoint.Via != nil {
			stretch = nil
		}
		if indoors {
			continue
		}
		stretch = append(stretch, waypoint.Vec)
		if stretch.Len() > m.lengthM {
			m.path = stretch
			m.lengthM = stretch.Len()
		}
	}
	if m.lengthM < marchFromM {
		return nil
	}
	return m
}

func (ai *AI) advanceMarches() {
	for i, m := range ai.marches {
		m.givesWay = slices.ContainsFunc(ai.marches[:i], m.wouldWalkInto)
		m.advance()
	}
	ai.marches = slices.DeleteFunc(ai.marches, func(m *march) bool { return len(m.members) == 0 })
}

// advance moves the reference point for half a second, as fast as its members are keeping up.
func (m *march) advance() {
	m.members = slices.DeleteFunc(m.members, func(p *person) bool {
		return p.marching.march != m || !p.self.Fit() || p.blocked()
	})
	if len(m.members) == 0 {
		return
	}
	if m.frontM == 0 {
		m.spread = m.spreadFor(m.members[0])
	}
	m.spread = geom.Approach(m.spread, m.spreadFor(m.members[0]), spreadStep)

	var meanLagM, meanGoing float64
	for _, p := range m.members {
		meanLagM += min(2*waitAtLagM, p.marching.lagM) / float64(len(m.members))
		meanGoing += p.goingInMarch() / float64(len(m.members))
	}
	m.paceMps = m.paceNow()
	speedMps := m.paceMps * meanGoing * geom.Clamp((waitAtLagM-meanLagM)/(waitAtLagM-slowAtLagM), 0, 1)
	if m.givesWay {
		speedMps = 0
		m.gaveWayFor += thinkEvery
	}
	m.isMoving = speedMps > 0
	m.frontM += geom.Mul(speedMps, thinkEvery.Seconds())
}

// paceNow returns its pace, which is a run while any of it is being shot at. Nobody walks through fire.
func (m *march) paceNow() float64 {
	const rushesFor = 10 * event.Second
	for _, p := range m.members {
		if p.now()-p.self.Last.Threat.At < rushesFor && !p.conduct().Crawl {
			return max(m.orderedMps, p.world.Values.RunMps*keepingUp)
		}
	}
	return m.orderedMps
}

// goingInMarch returns the share of its pace that the ground leaves him. While he stands he holds nobody back, or a
// march that had stopped in a hedge would never get going.
func (p *person) goingInMarch() float64 {
	if p.walk.going > 0 && p.world.Moving(p.self) {
		return p.walk.going
	}
	return terrain.DarkGoing(p.world.Light(p.self))
}

// heading returns the march's direction at a distance along it, rounded off at corners.
func (m *march) heading(atM float64) geom.Vec {
	const smoothM = 12.0
	atM = geom.Clamp(atM, 0, m.lengthM)
	return m.path.At(atM - smoothM).Toward(m.path.At(atM + smoothM))
}

// placeM returns how far along the route he belongs, once the reference point is some way further on.
func (r marcher) placeM(furtherM float64) float64 {
	frontM := r.march.frontM + furtherM
	if r.march.byBounds {
		return formation.Bounded(r.covers, frontM)
	}
	return frontM + geom.Mul(r.slot.X, r.march.spread) - r.behindM
}

// covering reports whether he is at the end of a bound, and it is the other half's turn.
func (p *person) covering() bool {
	r := p.marching
	return r.lagM == 0 && r.placeM(-leadM) == r.placeM(leadM)
}

// slotAt returns his place at a distance along the march. It closes in wherever something stands between the route
// and the place, or soon will.
func (p *person) slotAt(atM float64) geom.Pos {
	const (
		lookAheadM = 10.0
		clearM     = 0.7
		// To use a gate, a bridge or a ditch, everyone keeps within this of the route.
		fileM = 0.5
	)
	m := p.marching.march
	rightM := geom.Mul(p.marching.slot.Y, m.spread)
	for _, alongM := range [...]float64{atM + lookAheadM, atM} {
		on := m.path.At(alongM).On(geom.Ground)
		isNarrow := p.world.Map.NearGap(on.Vec, lookAheadM) || p.barriers().NearLane(on.Vec, lookAheadM)
		if isNarrow || p.world.Map.InDitch(on.Vec) || p.slotIsBarred(on, alongM, rightM) {
			rightM = geom.Clamp(rightM, -fileM, fileM)
		}
		freeShare := p.graph().Reach(on, on.Along(m.heading(alongM).Right(), rightM))
		if freeShare < 1 && rightM != 0 {
			rightM *= max(0, freeShare-clearM/math.Abs(rightM))
		}
	}
	return m.path.At(atM).Along(m.heading(atM).Right(), rightM).On(geom.Ground)
}

// slotIsBarred reports whether his place would be in an obstacle, or beyond one, where the route is clear of it.
func (p *person) slotIsBarred(on geom.Pos, alongM, rightM float64) bool {
	barriers := p.barriers()
	if barriers == nil || barriers.At(on.Vec, terrain.Feet) != nil {
		return false
	}
	aside := geom.Segment{A: on.Vec, B: on.Along(p.marching.march.heading(alongM).Right(), rightM)}
	return barriers.Bars(aside, terrain.Feet)
}

// keepFormation steers him toward his place in the march.
func (p *person) keepFormation() {
	m := p.marching.march
	if p.leavesMarch() {
		p.marching.march = nil
		p.marching.lagM = 0
		p.dropRoute()
		p.headFor(p.post, m.paceMps)
		return
	}

	goal := p.slotAt(p.marching.placeM(leadM))
	gapM := p.self.Pos.Dist(goal.Vec)
	p.marching.lagM = max(0, gapM-leadM)
	if p.action == coverBound || p.aheadOfPlace(goal) {
		p.marching.lagM = 0
		p.marching.waitedAt = p.now()
		p.walk.speedMps = 0
		p.walk.gainedAt = p.now()
		return
	}

	runMps := p.world.Values.RunMps
	speedMps := min(runMps, m.paceMps*min(hurry, gapM/leadM))
	if m.byBounds {
		speedMps = min(runMps, gapM/thinkEvery.Seconds()) // a bound is a dash, and ends short
	}
	p.chase(goal, speedMps, min(runMps, m.paceMps*hurry))
}

// leavesMarch reports whether he should make his own way: because he is stuck, or because the march is nearly over.
func (p *person) leavesMarch() bool {
	r := p.marching
	lastActive := max(p.progressedAt, r.waitedAt, p.posture.resumedAt)
	if r.lagM > slowAtLagM && p.now()-lastActive > fallsOutAfter {
		return true
	}
	if r.lagM < waitAtLagM {
		return r.placeM(0) > r.march.lengthM-releaseM
	}
	return r.placeM(0) > r.march.lengthM+waitAtLagM
}

// chase steers him toward a goal that moves: at one speed if the way is straight, and at another if he must go round.
func (p *person) chase(goal geom.Pos, straightMps, roundMps float64) {
	if !p.graph().Clear(p.self.Pos, goal) || p.isBarredFrom(goal) {
		if p.graph().Free(goal) {
			p.headFor(goal, roundMps)
		}
		return
	}

	stalledSince := p.walk.gainedAt
	gapM := p.self.Pos.Dist(goal.Vec)
	p.routeTo(goal)
	p.walk.speedMps = straightMps
	if !p.world.Moving(p.self) && gapM > leadM { // a new route each time must not hide that he is stuck
		p.walk.gainedAt = stalledSince
		p.walk.nearestM = gapM
	}
}

// aheadOfPlace reports whether he should stand and let the formation draw out past him.
func (p *person) aheadOfPlace(goal geom.Pos) bool {
	const formingUpM = 30.0
	m, here := p.marching.march, p.self.Pos
	atM := p.marching.placeM(0)
	if atM > formingUpM || here.Surface != geom.Ground || !here.Within(m.path[0], formingUpM) {
		return false
	}
	return atM < -leadM || goal.Sub(here.Vec).Dot(m.heading(atM)) < 0
}

// The march's slots are stretched by up to openOrder in open ground, and change by spreadStep at each turn.
const (
	openOrder  = 2.0
	spreadStep = 0.01
)

// spreadFor returns how far apart its members should be where it has got to. They close up to keep in touch in woods,
// among crops and in the dark.
func (m *march) spreadFor(first *person) float64 {
	const enoughLight = 0.5
	at := m.path.At(m.frontM)
	if !m.opensOut || first.world.Map.InGrowth(at) || first.world.Light(first.self) < enoughLight {
		return 1
	}
	return openOrder
}

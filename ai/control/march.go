package control

import (
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/formation"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

const (
	// A stretch of open ground shorter than this is not worth forming up for.
	marchFromM = 25.0
	// leadM is how far ahead of his place each member aims, which smooths his way round corners.
	leadM = 4.0
	// releaseM is how far from the end of the march each member breaks off for his own post.
	releaseM = 8.0
	// The march slows once its members lag by the first distance on average, and waits at the second.
	slowAtLagM = 3.0
	waitAtLagM = 18.0
	hurry      = 1.5
	// A member who cannot get to his place for this long makes his own way, and the march goes on without him.
	fallsOutAfter = 20 * event.Second
)

// march moves an unseen reference point along a shared route. Each member has a slot relative to it.
type march struct {
	path     geom.Path
	lengthM  float64
	paceMps  float64
	frontM   float64
	speedMps float64
	byBounds bool
	members  []*agent
}

// newMarch returns the march along a directive's longest stretch outdoors, or nil if it is too short.
func newMarch(d *directive.Directive, v *world.Values) *march {
	m := &march{paceMps: v.WalkMps, byBounds: d.ByBounds}
	if d.Run {
		m.paceMps = v.RunMps * 0.9 // leaves a little for catching up
	}
	var stretch geom.Path
	for _, w := range d.Route {
		if w.Via != nil || w.Surface != geom.Ground {
			stretch = nil
		}
		if w.Surface != geom.Ground {
			continue
		}
		stretch = append(stretch, w.Vec)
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
	ai.marches = slices.DeleteFunc(ai.marches, func(m *march) bool {
		m.members = slices.DeleteFunc(m.members, func(a *agent) bool { return a.march != m || !a.Fit() || a.blocked() })
		lagM := 0.0
		for _, a := range m.members {
			lagM += min(2*waitAtLagM, a.lagM) / float64(len(m.members))
		}
		m.speedMps = m.paceMps * geom.Clamp((waitAtLagM-lagM)/(waitAtLagM-slowAtLagM), 0, 1)
		m.frontM += geom.Mul(m.speedMps, thinkEvery.Seconds())
		return len(m.members) == 0
	})
}

// placeOf returns how far along the route a member belongs once the reference point has gone a distance.
func (m *march) placeOf(a *agent, frontM float64) float64 {
	if m.byBounds {
		return formation.Bounded(a.covers, frontM)
	}
	return frontM + a.slot.X
}

// covering reports whether a member is at the end of a bound, and it is the other half's turn.
func (a *agent) covering() bool {
	m := a.march
	return m != nil && m.byBounds && a.lagM == 0 && m.placeOf(a, m.frontM-leadM) == m.placeOf(a, m.frontM+leadM)
}

// heading returns the march's direction at a distance along it, rounded off at corners.
func (m *march) heading(atM float64) geom.Vec {
	const smoothM = 12.0
	atM = geom.Clamp(atM, 0, m.lengthM)
	return m.path.At(atM - smoothM).Toward(m.path.At(atM + smoothM))
}

// slotAt returns a member's place at a distance along the march. It closes in
// wherever something stands between the route and the place, or soon will.
func (ai *AI) slotAt(a *agent, atM float64) geom.Pos {
	const (
		lookAheadM = 10.0
		clearM     = 0.7
	)
	m, offsetM := a.march, a.slot.Y
	for _, d := range [...]float64{atM + lookAheadM, atM} {
		on := m.path.At(d).On(geom.Ground)
		if reach := ai.graph.Reach(on, on.Along(m.heading(d).Right(), offsetM)); reach < 1 {
			offsetM *= max(0, reach-clearM/max(offsetM, -offsetM))
		}
	}
	return m.path.At(atM).Along(m.heading(atM).Right(), offsetM).On(geom.Ground)
}

// keepFormation steers a member toward his place in the march.
func (ai *AI) keepFormation(a *agent) {
	m, v := a.march, ai.world.Values
	atM := m.placeOf(a, m.frontM)
	lost := a.lagM > slowAtLagM && ai.world.Now-max(a.progressedAt, a.waitedAt, a.resumedAt) > fallsOutAfter
	if lost || atM > m.lengthM-releaseM && a.lagM < waitAtLagM || atM > m.lengthM+waitAtLagM {
		a.march = nil
		a.lagM = 0
		ai.dropRoute(a)
		ai.headFor(a, a.post, m.paceMps)
		return
	}
	goal := ai.slotAt(a, m.placeOf(a, m.frontM+leadM))
	gapM := a.Pos.Dist(goal.Vec)
	a.lagM = max(0, gapM-leadM)
	if a.action == coverBound || ai.aheadOfPlace(a, atM, goal) {
		a.lagM = 0
		a.speedMps = 0
		a.gainedAt = ai.world.Now
		a.waitedAt = ai.world.Now
		return
	}
	speed := min(v.RunMps, m.paceMps*min(hurry, gapM/leadM))
	if m.byBounds {
		speed = min(v.RunMps, gapM/thinkEvery.Seconds()) // a bound is a dash, and ends short
	}
	ai.chase(a, goal, speed, min(v.RunMps, m.paceMps*hurry))
}

// chase steers someone toward a goal that moves: at one speed if the way is straight, and at another if he must go round.
func (ai *AI) chase(a *agent, goal geom.Pos, straightMps, roundMps float64) {
	switch {
	case ai.graph.Clear(a.Pos, goal):
		stalledSince := a.gainedAt
		gapM := a.Pos.Dist(goal.Vec)
		ai.routeTo(a, goal)
		a.speedMps = straightMps
		if !ai.world.Moving(a.Entity) && gapM > leadM {
			a.gainedAt = stalledSince
			a.nearestM = gapM
		}
	case ai.graph.Free(goal):
		ai.headFor(a, goal, roundMps)
	}
}

// aheadOfPlace reports whether a member should stand and let the formation draw out past him.
func (ai *AI) aheadOfPlace(a *agent, atM float64, goal geom.Pos) bool {
	const formingUpM = 30.0
	m := a.march
	if atM > formingUpM || a.Pos.Surface != geom.Ground || !a.Pos.Within(m.path[0], formingUpM) {
		return false
	}
	return atM < -leadM || goal.Sub(a.Pos.Vec).Dot(m.heading(atM)) < 0
}

package player

import (
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
)

const (
	strideS   = float64(event.TicksPerFrame) / float64(event.Second)
	crouchMps = 0.9
	crawlMps  = 0.4
	stairsMps = 1.5
	jumpM     = 0.4
	jumpTakes = 6 * event.TicksPerFrame
	// He is led through a door or up the stairs from so far to the side of their middle.
	funnelM = 0.7
)

// slides are the turns that he tries, to go along whatever is in his way.
var slides = [...]float64{0, 30, -30, 55, -55, 75, -75}

type walker struct {
	passage  *passage
	boarding *world.Entity
	landsAt  event.Tick
}

// passage is his way through a door or over stairs. He can stop in it, and turn back.
type passage struct {
	portal   *terrain.Portal
	from, to geom.Pos
	way      geom.Path
	atM      float64
}

// Footing returns where he stands, or in a passage where he is about to.
func (a *Avatar) Footing() geom.Pos {
	if a.passage != nil {
		return a.passage.to
	}
	return a.Pos
}

// Settled reports whether he has both feet on a floor or the ground, so that the AI could take over.
func (a *Avatar) Settled() bool { return a.passage == nil && !a.Jumping }

func (a *Avatar) jump() {
	if a.Settled() && a.Stance == event.Standing {
		a.landsAt = a.World.Now + jumpTakes
	}
}

func (a *Avatar) paceMps() float64 {
	switch {
	case a.Stance == event.Prone:
		return crawlMps
	case a.Stance == event.Kneeling:
		return crouchMps
	case a.Controls.Run && !a.Controls.Binoculars:
		return a.World.Values.RunMps
	}
	return a.World.Values.WalkMps
}

// Stride moves him for a tenth of a second. free reports whether he may step to a place beside him.
func (a *Avatar) Stride(free func(geom.Pos) bool) {
	c, w := a.Controls, a.World
	var dir geom.Vec
	switch {
	case c.Act == event.LetGo && a.passage != nil:
		dir = a.passage.from.Toward(a.passage.to.Vec)
	case c.Act != event.LetGo && (c.Ahead != 0 || c.Right != 0):
		dir = geom.Axes{Forward: a.Facing}.ToMap(geom.V(float64(c.Right), float64(c.Ahead))).Unit()
		a.boarding = nil
	case a.boarding != nil:
		dir = a.approach()
		if a.Carrier != nil {
			return
		}
	}
	to := a.Pos
	lengthM := a.paceMps() * strideS
	a.Running = a.paceMps() > w.Values.WalkMps
	if a.passage == nil {
		a.passage = a.passageAhead(dir)
	}
	z := w.Map.Z(to)
	if a.passage != nil {
		to, z = a.pass(dir, lengthM)
	} else if dir != (geom.Vec{}) {
		to = a.slide(dir, lengthM, free)
		z = w.Map.Z(to)
	}
	a.Jumping = w.Now < a.landsAt
	if a.Jumping {
		left := float64(a.landsAt-w.Now) / float64(jumpTakes)
		z += geom.Mul(4*jumpM*left, 1-left)
	}
	if to != a.Pos || z != a.Z {
		w.Put(a.Entity, to, z, a.Order)
	}
}

// approach boards the vehicle that he has chosen, or returns the way to its door.
func (a *Avatar) approach() (dir geom.Vec) {
	v, w := a.boarding, a.World
	switch {
	case w.Moving(v) || w.Aloft(v) > 0.5 || len(v.Craft.Riders) >= v.Craft.Seats:
	case a.Pos.Within(v.Pos.Vec, catalog.AboardM):
		w.Board(a.Entity, v, a.Order)
	default:
		return a.Pos.Toward(v.Axes().ToMap(catalog.Side(math.Copysign(1, v.Axes().ToLocal(a.Pos.Vec).X)).Door()))
	}
	a.boarding = nil
	return dir
}

func (a *Avatar) slide(dir geom.Vec, lengthM float64, free func(geom.Pos) bool) geom.Pos {
	for _, deg := range slides {
		to := a.Pos.Along(dir.Turned(deg), lengthM*geom.Dir(deg).Y).On(a.Pos.Surface)
		if free(to) && (!a.inStairwell(to) || a.inStairwell(a.Pos)) {
			return to
		}
	}
	return a.Pos
}

// inStairwell reports whether a place is in the middle of a flight, unless the way to a door lies there.
func (a *Avatar) inStairwell(at geom.Pos) bool {
	near := a.World.Map.PortalsNear(at)
	return slices.ContainsFunc(near, func(p *terrain.Portal) bool {
		flight := geom.Segment{A: p.Ends[0].Step(p.Ends[1].Vec, 0.8), B: p.Ends[1].Step(p.Ends[0].Vec, 0.8)}
		return p.Stairs && flight.Dist(at.Vec) < 0.5 && !slices.ContainsFunc(near, func(door *terrain.Portal) bool {
			return !door.Stairs && flight.Dist(door.At) < 1.3
		})
	})
}

// passageAhead returns the way through an open door or over the stairs that he is walking into, or nil.
func (a *Avatar) passageAhead(dir geom.Vec) *passage {
	for _, p := range a.World.Map.PortalsNear(a.Pos) {
		from, to := p.Ends[0], p.Ends[1]
		if p.Rooms[0] != a.Room {
			from, to = to, from
		}
		axes := geom.Axes{Origin: from.Vec, Forward: from.Toward(to.Vec)}
		at := axes.ToLocal(a.Pos.Vec)
		if dir.Dot(axes.Forward) > 0.6 && math.Abs(at.X) < funnelM && at.Y > -0.3 && at.Y < 0.55 && !a.World.Map.Shut(p) {
			return &passage{portal: p, from: from, to: to, way: geom.Path{a.Pos.Vec, axes.ToMap(geom.V(0, min(0.5, at.Y+0.3))), to.Vec}}
		}
	}
	return nil
}

func (a *Avatar) pass(dir geom.Vec, lengthM float64) (geom.Pos, float64) {
	p, m := a.passage, a.World.Map
	if p.portal.Stairs {
		lengthM = min(lengthM, stairsMps*strideS)
	}
	p.atM = geom.Clamp(p.atM+geom.Mul(lengthM, dir.Dot(p.from.Toward(p.to.Vec))), 0, p.way.Len())
	at := p.way.At(p.atM)
	if p.atM == 0 || p.atM == p.way.Len() {
		a.passage = nil
	}
	return at.On(p.portal.SurfaceAt(at)), geom.Lerp(m.Z(p.from), m.Z(p.to), p.atM/p.way.Len())
}

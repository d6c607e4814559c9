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
	if a.walk.passage != nil {
		return a.walk.passage.to
	}
	return a.self.Pos
}

// Settled reports whether he has both feet on a floor or the ground, so that the AI could take over.
func (a *Avatar) Settled() bool { return a.walk.passage == nil && !a.self.Person.Jumping }

func (a *Avatar) jump() {
	if a.Settled() && a.self.Stance == event.Standing {
		a.walk.landsAt = a.world.Now + jumpTakes
	}
}

func (a *Avatar) paceMps() float64 {
	switch {
	case a.self.Stance == event.Prone:
		return crawlMps
	case a.self.Stance == event.Kneeling:
		return crouchMps
	case a.Controls.Run && !a.Controls.Binoculars:
		return a.world.Values.RunMps
	}
	return a.world.Values.WalkMps
}

// Stride moves him for a tenth of a second. free reports whether he may step to a place beside him.
func (a *Avatar) Stride(free func(geom.Pos) bool) {
	c, w := a.Controls, a.world
	var dir geom.Vec
	switch {
	case c.Act == event.LetGo && a.walk.passage != nil:
		dir = a.walk.passage.from.Toward(a.walk.passage.to.Vec)
	case c.Act != event.LetGo && (c.Ahead != 0 || c.Right != 0):
		dir = geom.Axes{Forward: a.self.Facing}.ToMap(geom.V(float64(c.Right), float64(c.Ahead))).Unit()
		a.walk.boarding = nil
	case a.walk.boarding != nil:
		dir = a.approach()
		if a.self.Carrier != nil {
			return
		}
	}
	to := a.self.Pos
	lengthM := a.paceMps() * strideS
	a.self.Person.Running = a.paceMps() > w.Values.WalkMps
	if a.walk.passage == nil {
		a.walk.passage = a.passageAhead(dir)
	}
	z := w.Map.Z(to)
	if a.walk.passage != nil {
		to, z = a.pass(dir, lengthM)
	} else if dir != (geom.Vec{}) {
		to = a.slide(dir, lengthM, free)
		z = w.Map.Z(to)
	}
	a.self.Person.Jumping = w.Now < a.walk.landsAt
	if a.self.Person.Jumping {
		left := float64(a.walk.landsAt-w.Now) / float64(jumpTakes)
		z += geom.Mul(4*jumpM*left, 1-left)
	}
	if to != a.self.Pos || z != a.self.Z {
		w.Put(a.self, to, z, a.Order)
	}
}

// approach boards the vehicle that he has chosen, or returns the way to its door.
func (a *Avatar) approach() geom.Vec {
	w, v := a.world, a.walk.boarding
	full := len(v.Vehicle.Riders) >= v.Vehicle.Seats
	switch {
	case w.Moving(v) || w.Aloft(v) > 0.5 || full:
	case a.self.Pos.Within(v.Pos.Vec, catalog.AboardM):
		w.Board(a.self, v, a.Order)
	default:
		side := catalog.SideOf(v.Axes().ToLocal(a.self.Pos.Vec).X)
		return a.self.Pos.Toward(v.Axes().ToMap(side.Door()))
	}
	a.walk.boarding = nil
	return geom.Vec{}
}

// slide returns where a step takes him, along whatever is in his way.
func (a *Avatar) slide(dir geom.Vec, lengthM float64, free func(geom.Pos) bool) geom.Pos {
	here := a.self.Pos
	for _, deg := range slides {
		to := here.Along(dir.Turned(deg), lengthM*geom.Dir(deg).Y).On(here.Surface)
		if free(to) && (!a.inStairwell(to) || a.inStairwell(here)) {
			return to
		}
	}
	return here
}

// inStairwell reports whether a place is in the middle of a flight, unless the way to a door lies there.
func (a *Avatar) inStairwell(at geom.Pos) bool {
	const (
		landingM   = 0.8
		halfWidthM = 0.5
		doorwayM   = 1.3
	)
	near := a.world.Map.PortalsNear(at)
	return slices.ContainsFunc(near, func(p *terrain.Portal) bool {
		foot, top := p.Ends[0], p.Ends[1]
		flight := geom.Segment{A: foot.Step(top.Vec, landingM), B: top.Step(foot.Vec, landingM)}
		opensOnIt := func(door *terrain.Portal) bool { return !door.Stairs && flight.Dist(door.At) < doorwayM }
		return p.Stairs && flight.Dist(at.Vec) < halfWidthM && !slices.ContainsFunc(near, opensOnIt)
	})
}

// passageAhead returns the way through an open door or over the stairs that he is walking into, or nil.
func (a *Avatar) passageAhead(dir geom.Vec) *passage {
	here := a.self.Pos
	for _, p := range a.world.Map.PortalsNear(here) {
		from, to := p.Ends[0], p.Ends[1]
		if p.Rooms[0] != a.self.Room {
			from, to = to, from
		}
		through := geom.Axes{Origin: from.Vec, Forward: from.Toward(to.Vec)}
		at := through.ToLocal(here.Vec)
		headedIn := dir.Dot(through.Forward) > 0.6
		atMouth := math.Abs(at.X) < funnelM && at.Y > -0.3 && at.Y < 0.55
		if headedIn && atMouth && !a.world.Map.Shut(p) {
			middle := through.ToMap(geom.V(0, min(0.5, at.Y+0.3)))
			return &passage{portal: p, from: from, to: to, way: geom.Path{here.Vec, middle, to.Vec}}
		}
	}
	return nil
}

func (a *Avatar) pass(dir geom.Vec, lengthM float64) (geom.Pos, float64) {
	p, m := a.walk.passage, a.world.Map
	if p.portal.Stairs {
		lengthM = min(lengthM, stairsMps*strideS)
	}
	p.atM = geom.Clamp(p.atM+geom.Mul(lengthM, dir.Dot(p.from.Toward(p.to.Vec))), 0, p.way.Len())
	at := p.way.At(p.atM)
	if p.atM == 0 || p.atM == p.way.Len() {
		a.walk.passage = nil
	}
	return at.On(p.portal.SurfaceAt(at)), geom.Lerp(m.Z(p.from), m.Z(p.to), p.atM/p.way.Len())
}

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
func (s *Soldier) Footing() geom.Pos {
	if s.walk.passage != nil {
		return s.walk.passage.to
	}
	return s.self.Pos
}

// Settled reports whether he has both feet on a floor or the ground, so that the AI could take over.
func (s *Soldier) Settled() bool { return s.walk.passage == nil && !s.self.Person.Jumping }

func (s *Soldier) jump() {
	if s.Settled() && s.self.Stance == event.Standing {
		s.walk.landsAt = s.world.Now + jumpTakes
	}
}

func (s *Soldier) paceMps() float64 {
	switch {
	case s.self.Stance == event.Prone:
		return crawlMps
	case s.self.Stance == event.Kneeling:
		return crouchMps
	case s.Controls.Run && !s.Controls.Binoculars:
		return s.world.Values.RunMps
	}
	return s.world.Values.WalkMps
}

// Stride moves him for a tenth of a second. free reports whether he may step to a place beside him.
func (s *Soldier) Stride(free func(geom.Pos) bool) {
	c, w := s.Controls, s.world
	var dir geom.Vec
	switch {
	case c.Act == event.LetGo && s.walk.passage != nil:
		dir = s.walk.passage.from.Toward(s.walk.passage.to.Vec)
	case c.Act != event.LetGo && (c.Ahead != 0 || c.Right != 0):
		dir = geom.Axes{Forward: s.self.Facing}.ToMap(geom.V(float64(c.Right), float64(c.Ahead))).Unit()
		s.walk.boarding = nil
	case s.walk.boarding != nil:
		dir = s.approach()
		if s.self.Carrier != nil {
			return
		}
	}
	to := s.self.Pos
	lengthM := s.paceMps() * strideS * w.Pace(s.self, dir)
	s.self.Person.Running = s.paceMps() > w.Values.WalkMps
	if s.walk.passage == nil {
		s.walk.passage = s.passageAhead(dir)
	}
	z := w.Map.Z(to)
	if s.walk.passage != nil {
		to, z = s.pass(dir, lengthM)
	} else if dir != (geom.Vec{}) {
		to = s.slide(dir, lengthM, free)
		z = w.Map.Z(to)
	}
	s.self.Person.Jumping = w.Now < s.walk.landsAt
	if s.self.Person.Jumping {
		left := float64(s.walk.landsAt-w.Now) / float64(jumpTakes)
		z += geom.Mul(4*jumpM*left, 1-left)
	}
	if to != s.self.Pos || z != s.self.Z {
		w.Put(s.self, to, z, s.Order)
	}
}

// approach boards the vehicle that he has chosen, or returns the way to its door.
func (s *Soldier) approach() geom.Vec {
	w, v := s.world, s.walk.boarding
	full := len(v.Vehicle.Riders) >= v.Vehicle.Seats
	switch {
	case w.Moving(v) || w.Aloft(v) > 0.5 || full:
	case s.self.Pos.Within(v.Pos.Vec, catalog.AboardM):
		w.Board(s.self, v, s.Order)
	default:
		side := catalog.SideOf(v.Axes().ToLocal(s.self.Pos.Vec).X)
		return s.self.Pos.Toward(v.Axes().ToMap(side.Door()))
	}
	s.walk.boarding = nil
	return geom.Vec{}
}

// slide returns where a step takes him, along whatever is in his way.
func (s *Soldier) slide(dir geom.Vec, lengthM float64, free func(geom.Pos) bool) geom.Pos {
	here := s.self.Pos
	for _, deg := range slides {
		to := here.Along(dir.Turned(deg), lengthM*geom.Dir(deg).Y).On(here.Surface)
		if free(to) && (!s.inStairwell(to) || s.inStairwell(here)) {
			return to
		}
	}
	return here
}

// inStairwell reports whether a place is in the middle of a flight, unless the way to a door lies there.
func (s *Soldier) inStairwell(at geom.Pos) bool {
	const (
		landingM   = 0.8
		halfWidthM = 0.5
		doorwayM   = 1.3
	)
	near := s.world.Map.PortalsNear(at)
	return slices.ContainsFunc(near, func(p *terrain.Portal) bool {
		foot, top := p.Ends[0], p.Ends[1]
		flight := geom.Segment{A: foot.Step(top.Vec, landingM), B: top.Step(foot.Vec, landingM)}
		opensOnIt := func(door *terrain.Portal) bool { return !door.Stairs && flight.Dist(door.At) < doorwayM }
		return p.Stairs && flight.Dist(at.Vec) < halfWidthM && !slices.ContainsFunc(near, opensOnIt)
	})
}

// passageAhead returns the way through an open door or over the stairs that he is walking into, or nil.
func (s *Soldier) passageAhead(dir geom.Vec) *passage {
	here := s.self.Pos
	for _, p := range s.world.Map.PortalsNear(here) {
		from, to := p.Ends[0], p.Ends[1]
		if p.Rooms[0] != s.self.Room {
			from, to = to, from
		}
		through := geom.Axes{Origin: from.Vec, Forward: from.Toward(to.Vec)}
		at := through.ToLocal(here.Vec)
		headedIn := dir.Dot(through.Forward) > 0.6
		atMouth := math.Abs(at.X) < funnelM && at.Y > -0.3 && at.Y < 0.55
		if headedIn && atMouth && !s.world.Map.Shut(p) {
			middle := through.ToMap(geom.V(0, min(0.5, at.Y+0.3)))
			return &passage{portal: p, from: from, to: to, way: geom.Path{here.Vec, middle, to.Vec}}
		}
	}
	return nil
}

func (s *Soldier) pass(dir geom.Vec, lengthM float64) (geom.Pos, float64) {
	p, m := s.walk.passage, s.world.Map
	if p.portal.Stairs {
		lengthM = min(lengthM, stairsMps*strideS)
	}
	p.atM = geom.Clamp(p.atM+geom.Mul(lengthM, dir.Dot(p.from.Toward(p.to.Vec))), 0, p.way.Len())
	at := p.way.At(p.atM)
	if p.atM == 0 || p.atM == p.way.Len() {
		s.walk.passage = nil
	}
	return at.On(p.portal.SurfaceAt(at)), geom.Lerp(m.Z(p.from), m.Z(p.to), p.atM/p.way.Len())
}

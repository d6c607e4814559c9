package control

import (
	"math"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

// This file is how people get past each other.

const (
	// People keep elbowM apart. One who is stuck asks the others to make way, and at last turns sideways to get by.
	elbowM       = 0.55
	shoulderM    = 0.3
	askWayAfter  = 1 * event.Second
	squeezeAfter = 3 * event.Second
	// crowdDepth is how far into a crowd the word to make way is passed.
	crowdDepth = 3
	shuffleM   = 0.12
)

// swerves are the directions tried for a step, as cosine and sine: straight on, then ever further right and left.
var swerves = [...]geom.Vec{
	{X: 1},
	{X: 0.87, Y: 0.5},
	{X: 0.87, Y: -0.5},
	{X: 0.5, Y: 0.87},
	{X: 0.5, Y: -0.87},
	{Y: 1},
	{Y: -1},
	{X: -0.5, Y: 0.87},
	{X: -0.5, Y: -0.87},
}

// step takes one step toward a point, around walls and people.
func (p *person) step(toward geom.Vec, stalled event.Tick) {
	m := p.world.Map
	here := p.self.Pos
	dir := here.Toward(toward)
	p.walk.going = p.world.Pace(p.self, dir)
	lengthM := min(p.strideM()*p.walk.going, here.Dist(toward))
	riseM := m.Z(here.Along(dir, lengthM).On(here.Surface)) - p.self.Z
	if riseM != 0 {
		lengthM *= lengthM / geom.V(lengthM, riseM).Len() // speed is along the slope
	}
	spaceM := elbowM
	if stalled > squeezeAfter {
		spaceM = shoulderM
	}

	for i, swerve := range swerves {
		way := dir.Scale(swerve.X).Along(dir.Right(), swerve.Y)
		to := p.self.Pos.Along(way, lengthM).On(here.Surface) // those who make way may have jostled him
		if other := p.inTheWay(to.Vec, spaceM); other != nil {
			if i == 0 && stalled > askWayAfter {
				other.makeWay(p.self, dir, crowdDepth)
			}
			continue
		}
		if p.canStepTo(to) {
			p.self.Facing = way
			p.walk.swerved = p.walk.swerved || i > 0
			p.moveTo(to, m.Z(to))
			return
		}
	}
	p.walk.swerved = true
}

// canStepTo reports whether no wall and no hull is between him and a spot.
func (p *person) canStepTo(to geom.Pos) bool {
	return p.graph().Clear(p.self.Pos, to) && !p.barred(to)
}

// inTheWay returns someone whom a step would bring too close, or nil. Casualties are stepped over.
func (p *person) inTheWay(to geom.Vec, spaceM float64) *person {
	for e := range p.world.Near(to, spaceM) {
		if e == p.self || !e.Afoot() || math.Abs(e.Z-p.self.Z) >= 1 {
			continue
		}
		if e.Pos.Dist(to) < e.Pos.Dist(p.self.Pos.Vec) {
			return p.ai.personOf(e)
		}
	}
	return nil
}

// canBeMoved reports whether he is out of any doorway, and has not stepped already in this stride.
func (p *person) canBeMoved() bool {
	return p.walk.crossing == nil && p.now()-p.self.Last.Step >= strideEvery
}

// makeWay has someone who is standing still shuffle aside for another, and pass the word on if he is hemmed in.
func (p *person) makeWay(passer *world.Entity, passing geom.Vec, depth int) {
	if depth == 0 || !p.canBeMoved() || p.footing() != p.self.Pos {
		return
	}
	aside := passing.Right()
	if p.self.Pos.Sub(passer.Pos.Vec).Dot(aside) < 0 {
		aside = aside.Scale(-1)
	}

	ways := [...]geom.Vec{aside.Add(passing).Unit(), aside, passing, passing.Sub(aside).Unit(), aside.Scale(-1)}
	for _, way := range ways {
		moved, blocker := p.shuffle(way, shuffleM)
		if moved {
			return
		}
		if blocker != nil {
			blocker.makeWay(p.self, way, depth-1)
		}
	}
}

// shuffle has him take a small step that is not on his route. If a person keeps him from that, it says who.
func (p *person) shuffle(way geom.Vec, lengthM float64) (moved bool, blocker *person) {
	to := p.self.Pos.Along(way, lengthM).On(p.self.Pos.Surface)
	if !p.canStepTo(to) {
		return false, nil
	}
	if other := p.inTheWay(to.Vec, shoulderM); other != nil {
		return false, other
	}
	p.walk.swerved = true
	p.walk.yieldsUntil = p.now() + event.Second/2
	p.moveTo(to, p.world.Map.Z(to))
	return true, nil
}

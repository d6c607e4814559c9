package tactics

import (
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

const (
	// watchM is the farthest that a door can be watched from.
	watchM = 70.0
	// Vantages are sought this far out from a building's corners.
	vantageM = 14.0
	chestM   = 1.2
)

// usableExits lists the doors of a building that lead somewhere that the people could walk.
func (s Situation) usableExits(b *terrain.Building) []*terrain.Portal {
	from := s.Centre()
	return slices.DeleteFunc(slices.Clone(b.Exits), func(p *terrain.Portal) bool {
		return !s.Graph.Connected(from, p.Ends[0])
	})
}

func (s Situation) watches(from geom.Pos, exit *terrain.Portal) bool {
	door := exit.Ends[0]
	if !from.Within(door.Vec, watchM) {
		return false
	}
	head := s.Map.BodyAt(from, event.Kneeling).Head()
	return s.Map.Sight(head, s.Map.EyeAt(door, chestM)) > 0
}

// ShareOfExitsWatched returns the share of a building's doors that someone of the unit's pool, at his post, can see.
func (s Situation) ShareOfExitsWatched(b *terrain.Building) float64 {
	exits := s.usableExits(b)
	pool := s.Known.Member(s.People[0]).Pool
	if len(exits) == 0 {
		return 1
	}
	watched := 0
	for _, exit := range exits {
		for i := range s.Known.Members {
			m := &s.Known.Members[i]
			if m.Pool == pool && m.Fit() && m.Arrived && s.watches(m.Pos, exit) {
				watched++
				break
			}
		}
	}
	return float64(watched) / float64(len(exits))
}

// Vantages returns n places around a building that between them see as many of its doors as they can.
func (s Situation) Vantages(b *terrain.Building, n int) []*terrain.Place {
	// Each of these is in metres of walking.
	const (
		closeInCost = 20
		doorGain    = 1000
		crowdedCost = 300
	)
	from := s.Centre()
	unwatched := s.usableExits(b)
	spots := s.spotsAround(b)
	var chosen []*terrain.Place

	costOf := func(p geom.Pos) float64 {
		cost := p.Dist(from.Vec)
		if b.Outline.Dist(p.Vec) < vantageM/2 {
			cost += closeInCost
		}
		for _, exit := range unwatched {
			if s.watches(p, exit) {
				cost -= doorGain
			}
		}
		for _, other := range chosen {
			if other.At.Within(p.Vec, vantageM) {
				cost += crowdedCost
			}
		}
		return cost
	}

	for len(chosen) < n {
		best := from
		if len(spots) > 0 {
			best = least(spots, costOf)
		}
		unwatched = slices.DeleteFunc(unwatched, func(exit *terrain.Portal) bool { return s.watches(best, exit) })
		chosen = append(chosen, terrain.Point(best, "the "+s.Map.Bearing(b.At, best.Vec)+" side"))
	}
	return chosen
}

// spotsAround lists reachable spots off a building's corners and sides.
func (s Situation) spotsAround(b *terrain.Building) []geom.Pos {
	from := s.Centre()
	reachable := func(q geom.Pos) bool { return s.Graph.Connected(from, q) }
	var spots []geom.Pos
	for _, side := range b.Outline.Sides() {
		along := side.A.Toward(side.B)
		out := along.Right()
		for _, outM := range [...]float64{vantageM, 3} {
			offCorner := side.B.Along(out.Add(along).Unit(), outM)
			offMiddle := side.A.Lerp(side.B, 0.5).Along(out, outM)
			for _, p := range [...]geom.Vec{offCorner, offMiddle} {
				if spot, found := s.Graph.Nearest(p.On(geom.Ground), 5, reachable); found {
					spots = append(spots, spot)
				}
			}
		}
	}
	return spots
}

// Shelter returns a spot within a distance of a place that the unit's threats cannot see, as near to the people as may
// be. If there is none, it returns the least bad.
func (s Situation) Shelter(near *terrain.Place, withinM float64) *terrain.Place {
	from := s.Centre()
	threats := s.Threats()
	if near.Building != nil {
		threats = append(threats, threatIn(near.Building))
	}
	var spots []geom.Pos
	for ring := 4.0; ring > 0; ring-- {
		for deg := 0.0; deg < 360 && (ring > 1 || spots == nil); deg += 6 {
			p := near.At.Along(geom.Dir(deg), geom.Mul(near.Radius, 0.5)+geom.Mul(withinM, ring/4)).On(geom.Ground)
			if s.Graph.Connected(from, p) && near.Dist(p.Vec) <= withinM {
				spots = append(spots, p)
			}
		}
	}
	if spots == nil || near.Dist(from.Vec) <= withinM {
		spots = append(spots, from)
	}
	best := least(spots, func(p geom.Pos) float64 {
		const spreadM = 5.0
		cost := p.Dist(from.Vec)
		for _, d := range [...]geom.Vec{{}, {X: spreadM}, {X: -spreadM}, {Y: spreadM}, {Y: -spreadM}} {
			cost += geom.Mul(40, s.seenBy(threats, p.Add(d).On(p.Surface)))
		}
		return cost
	})
	return terrain.Point(best, "a position "+s.Map.Locate(best))
}

// bearsOn returns the test of a post that fires on a building from near a vantage. The post must see the building, and
// every door that the vantage does.
func (s Situation) bearsOn(b *terrain.Building, vantage geom.Pos) func(geom.Pos) bool {
	doors := slices.DeleteFunc(slices.Clone(b.Exits), func(exit *terrain.Portal) bool {
		return !s.watches(vantage, exit)
	})
	return func(at geom.Pos) bool {
		missesOne := slices.ContainsFunc(doors, func(exit *terrain.Portal) bool { return !s.watches(at, exit) })
		return !missesOne && s.seesKneeling(threatIn(b), at)
	}
}

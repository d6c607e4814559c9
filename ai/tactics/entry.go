package tactics

import (
	"cmp"
	"math"
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/nav"
)

// This file is how a leader gets his men into a house: by which door, where they wait, and who fires from where.

// threatsOutside lists the unit's threats, but for those in a building.
func (s Situation) threatsOutside(b *terrain.Building) []terrain.Threat {
	return slices.DeleteFunc(s.Threats(), func(t terrain.Threat) bool { return t.Building == b })
}

// doorCost ranks the ways into a building from outside.
func (s Situation) doorCost(door *terrain.Portal, outside []terrain.Threat) float64 {
	return door.Ends[0].Dist(s.Centre().Vec) + geom.Mul(nav.SweptDoorM, s.seenBy(outside, door.Ends[0]))
}

// doorToUse returns the best way into a building, or nil if it has none.
func (s Situation) doorToUse(b *terrain.Building) *terrain.Portal {
	outside := s.threatsOutside(b)
	return least(s.usableExits(b), func(door *terrain.Portal) float64 { return s.doorCost(door, outside) })
}

// EnemyCovering returns the nearest enemy outside a building who has lately fired, and can see any of its doors.
// One who has been seen comes before one who has only been heard. It may be nil.
func (s Situation) EnemyCovering(b *terrain.Building) *knowledge.Contact {
	const (
		lately  = 3 * event.Minute
		withinM = 250.0
	)
	doors := s.usableExits(b)
	covering := slices.DeleteFunc(s.recentEnemies(lately), func(c *knowledge.Contact) bool {
		hasFired := s.Known.Now-c.Fired <= lately
		if !hasFired || c.Building == b || c.Platform != nil || !c.Pos.Within(b.At, withinM) {
			return true
		}
		threat := []terrain.Threat{s.threat(c.Pos.Vec, c.Building)}
		return !slices.ContainsFunc(
			doors,
			func(door *terrain.Portal) bool { return s.seenBy(threat, door.Ends[0]) > 0 },
		)
	})
	return least(covering, func(c *knowledge.Contact) float64 {
		if c.Kind == event.BlipHeard { // whose place is only a guess
			return c.Pos.Dist(b.At) + withinM
		}
		return c.Pos.Dist(b.At)
	})
}

// stackAt lines the people along the wall on both sides of a door, where the building's windows cannot bear on them.
// They leave out any stretch that an enemy elsewhere can see, as long as there is another.
func (p *planner) stackAt(b *terrain.Building, door *terrain.Portal) []directive.Post {
	const (
		fromWallM = 0.9
		fromDoorM = 2.0
		stackedM  = 1.0
		furthestM = 30.0
	)
	outside := p.threatsOutside(b)
	var hidden, seen []geom.Pos
	for alongM := fromDoorM; alongM <= furthestM && len(hidden) < len(p.people); alongM += stackedM {
		for _, side := range [...]float64{1, -1} {
			onWall, out := aroundFrom(b.Outline, door.Ends[0].Vec, side*alongM)
			spot := onWall.Along(out, fromWallM).On(geom.Ground)
			if p.seenBy(outside, spot) > 0 {
				seen = append(seen, spot)
			} else {
				hidden = append(hidden, spot)
			}
		}
	}
	spots := slices.Concat(hidden, seen)
	for i := 0; !p.full(); i++ {
		p.give(spots[i%len(spots)], coverM, p.Map.EyeAt(door.Ends[0], chestM))
	}
	return p.posts
}

// aroundFrom returns the point of an outline that is a distance round it from near another, and the way out there.
func aroundFrom(outline geom.Polygon, start geom.Vec, distM float64) (at, out geom.Vec) {
	ring := geom.Path(slices.Concat(outline, outline[:1]))
	atM := math.Mod(ring.DistanceTo(start)+distM, ring.Len())
	if atM < 0 {
		atM += ring.Len()
	}
	at = ring.At(atM)
	side := outline.NearestEdge(at)
	out = side.A.Toward(side.B).Right()
	if outline.Area() < 0 {
		out = out.Scale(-1)
	}
	return at, out
}

// FiringHouse returns the best house near the people from whose windows a target can be kept under fire, or nil.
// They must be able to get into it without crossing the enemy's fire. One that has been cleared comes first.
func (s Situation) FiringHouse(target *terrain.Place) *terrain.Building {
	const (
		nearM        = 100.0
		leastWindows = 3
		// Each of these is in metres of walking.
		windowGain  = 10.0
		clearedGain = 200.0
	)
	from, threats := s.Centre(), s.Threats()
	p := s.newPlanner()
	costs := map[*terrain.Building]float64{}
	var houses []*terrain.Building
	for _, b := range s.Map.Within(geom.Around(from.Vec, nearM)).Buildings {
		if b == target.Building || target.Dist(b.At) > s.ReachM()/2 || s.IsHeld(b.Place) {
			continue
		}
		windows := min(len(p.people), p.windowsBearingOn(b, target))
		if windows < leastWindows {
			continue
		}
		houses = append(houses, b)
		costs[b] = b.Outline.Dist(from.Vec) - geom.Mul(windowGain, float64(windows))
		costs[b] -= geom.Mul(clearedGain, s.ShareCleared(b.Place))
	}

	slices.SortStableFunc(houses, func(a, b *terrain.Building) int { return cmp.Compare(costs[a], costs[b]) })
	for _, b := range houses[:min(len(houses), shortlisted)] {
		door := s.doorToUse(b)
		if door != nil && !s.Finder.CrossesFire(from, door.Ends[1], threats) {
			return b
		}
	}
	return nil
}

func (p *planner) windowsBearingOn(b *terrain.Building, target *terrain.Place) int {
	count := 0
	for _, w := range p.windowsOf(b.Place, []terrain.Threat{{At: target.At.Vec}}) {
		if w.covers > 0 && p.sees(p.aimPoint(target, w.at.Vec))(w.at) {
			count++
		}
	}
	return count
}

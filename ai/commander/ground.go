package commander

import (
	"cmp"
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/nav"
)

// This file reads the ground. Each search gives a few good places that are well apart, and leaves the choice between
// them to the war-game.

// survey is a commander's reading of the ground.
type survey struct {
	*Problem
	finder  *nav.Finder
	threats []terrain.Threat
}

// spot is a place that a search has found.
type spot struct {
	at geom.Pos
	// named is set if it is one of the map's own.
	named *terrain.Place
	// cost is in metres of easy walking. The lower the better.
	cost float64
}

// A metre in the enemy's view is as bad as this many in dead ground.
const exposureCosts = 10

func newSurvey(p *Problem) *survey {
	s := &survey{Problem: p, finder: p.Graph.NewFinder().Heed(p.Barriers)}
	for _, enemy := range p.Enemy {
		s.threats = append(s.threats, s.postsIn(enemy.Place)...)
	}
	return s
}

// postsIn lists where an enemy who holds a place may be.
func (s *survey) postsIn(p *terrain.Place) (posts []terrain.Threat) {
	const most = 6
	add := func(at geom.Vec, b *terrain.Building) {
		posts = append(posts, terrain.Threat{At: at, Building: b, RangeM: s.SmallArmsM})
	}
	for _, house := range s.Map.BuildingsIn(p) {
		add(house.At, house)
	}
	switch {
	case p.Path != nil:
		for _, share := range []float64{0.1, 0.5, 0.9} {
			add(p.Path.At(geom.Mul(p.Path.Len(), share)), nil)
		}
	case posts == nil:
		add(p.At.Vec, p.Building)
	}
	return posts[:min(len(posts), most)]
}

func (s *survey) head(at geom.Vec, stance event.Stance) terrain.Eye {
	return s.Map.BodyAt(at.On(geom.Ground), stance).Head()
}

// isHidden reports whether a squad could kneel round a point, and not be seen by the enemy.
func (s *survey) isHidden(at geom.Vec) bool {
	const spreadM, glimpse = 8, 0.1
	for _, offset := range []geom.Vec{{}, {X: spreadM}, {X: -spreadM}, {Y: spreadM}, {Y: -spreadM}} {
		head := s.head(at.Add(offset), event.Kneeling)
		sees := func(t terrain.Threat) bool { return t.At.Within(at, t.RangeM) && t.Sight(s.Map, head) > glimpse }
		if slices.ContainsFunc(s.threats, sees) {
			return false
		}
	}
	return true
}

// shareSeen returns how much of some posts a kneeling man can fire on, from 0 to 1.
func (s *survey) shareSeen(from geom.Vec, posts []terrain.Threat) float64 {
	eye, seen := s.head(from, event.Kneeling), 0.0
	for _, post := range posts {
		seen += s.Map.Sight(eye, post.Eye(s.Map, from))
	}
	return seen / float64(len(posts))
}

// isOnOurSide reports whether a place can be walked to, with no known obstacle between.
func (s *survey) isOnOurSide(from, to geom.Pos) bool {
	return s.Graph.Connected(from, to) && !s.Barriers.Bars(geom.Segment{A: from.Vec, B: to.Vec}, terrain.Feet)
}

// way returns the length of the best way between two places, and how much of it the enemy can see.
func (s *survey) way(from, to geom.Pos) (lengthM, exposedM float64) {
	return s.measure(s.finder.Find(from, to, s.threats))
}

func (s *survey) measure(route nav.Route) (lengthM, exposedM float64) {
	if route == nil {
		return terrain.MaxSizeM, terrain.MaxSizeM
	}
	return route.Path().Len(), s.finder.Exposed(route, s.threats)
}

// around lists the spots that are between two distances from a place, and that can be walked to: the map's own named
// points, and then a fan of others.
func (s *survey) around(p *terrain.Place, from geom.Pos, nearestM, furthestM float64) (spots []spot) {
	const (
		everyDeg, rings = 5, 10
		// A point that has a name makes a plan easier to read.
		nameIsWorth = 15
	)
	try := func(at geom.Vec, named *terrain.Place, cost float64) {
		offM := p.Dist(at)
		if offM >= nearestM && offM <= furthestM && s.isOnOurSide(from, at.On(geom.Ground)) {
			spots = append(spots, spot{at: at.On(geom.Ground), named: named, cost: cost})
		}
	}
	for _, named := range s.Map.Places() {
		if named.Kind == terrain.KindPoint && named.Name != "" {
			try(named.At.Vec, named, -nameIsWorth)
		}
	}
	for deg := 0.0; deg < 360; deg += everyDeg {
		for ring := range rings {
			at := p.At.Along(geom.Dir(deg), geom.Lerp(nearestM, furthestM+p.Radius, float64(ring)/(rings-1)))
			try(geom.V(math.Round(at.X), math.Round(at.Y)), nil, 0)
		}
	}
	return spots
}

// bestApart returns the cheapest few of some spots, no two of which are within an angle as seen from a place.
func bestApart(spots []spot, seenFrom geom.Vec, apartDeg float64, most int) (best []spot) {
	slices.SortStableFunc(spots, func(a, b spot) int { return cmp.Compare(a.cost, b.cost) })
	for _, next := range spots {
		isBeside := func(kept spot) bool {
			return math.Abs(seenFrom.Toward(kept.at.Vec).TurnTo(seenFrom.Toward(next.at.Vec))) < apartDeg
		}
		if len(best) < most && !slices.ContainsFunc(best, isBeside) {
			best = append(best, next)
		}
	}
	return best
}

// bestToReach is bestApart, once the way to each of the likeliest spots has been counted too.
func (s *survey) bestToReach(spots []spot, target *terrain.Place, from geom.Pos, most int) []spot {
	const likeliest, likelyApartDeg, apartDeg, lengthCosts = 20, 12, 30, 0.1
	spots = bestApart(spots, target.At.Vec, likelyApartDeg, likeliest)
	for i := range spots {
		lengthM, exposedM := s.way(from, spots[i].at)
		spots[i].cost += geom.Mul(lengthCosts, lengthM) + geom.Mul(exposureCosts/4, exposedM)
	}
	return bestApart(spots, target.At.Vec, apartDeg, most)
}

// firingPlaces finds places that overlook a target from between two ranges. The best have dead ground close behind.
func (s *survey) firingPlaces(target *terrain.Place, from geom.Pos, nearestM, furthestM float64, most int) []spot {
	const leastSeen, behindM, blindCosts, bareCosts, rangeCosts = 0.2, 25, 200, 150, 0.3
	posts := s.postsIn(target)
	var found []spot
	for _, next := range s.around(target, from, nearestM, furthestM) {
		seen := s.shareSeen(next.at.Vec, posts)
		if seen < leastSeen {
			continue
		}
		next.cost += geom.Mul(blindCosts, 1-seen)
		next.cost += geom.Mul(rangeCosts, math.Abs(target.Dist(next.at.Vec)-geom.Lerp(nearestM, furthestM, 0.4)))
		behind := next.at.Along(target.At.Toward(next.at.Vec), behindM)
		if s.shareSeen(behind, posts) > leastSeen {
			next.cost += bareCosts
		}
		found = append(found, next)
	}
	return s.bestToReach(found, target, from, most)
}

// assaultPositions finds the last dead ground before a target. It keeps a given distance off, such as for bombs.
func (s *survey) assaultPositions(target *terrain.Place, from geom.Pos, nearestM float64, most int) []spot {
	const furthestM, leastDepthM, rushCosts = 260, 130, 3
	var found []spot
	for _, next := range s.around(target, from, nearestM, max(furthestM, nearestM+leastDepthM)) {
		if s.isHidden(next.at.Vec) {
			next.cost += geom.Mul(rushCosts, target.Dist(next.at.Vec))
			found = append(found, next)
		}
	}
	isCutOff := func(next spot) bool { return s.isOverWater(next.at.Vec, target.At.Vec) }
	if onHisSide := slices.DeleteFunc(slices.Clone(found), isCutOff); len(onHisSide) > 0 {
		found = onHisSide
	}
	return s.bestToReach(found, target, from, most)
}

// isOverWater reports whether water that cannot be waded lies between two points.
func (s *survey) isOverWater(from, to geom.Vec) bool {
	const everyM = 4
	for step := range (geom.Path{from, to}).Pieces(everyM) {
		if s.Map.InWater(step.B) {
			return true
		}
	}
	return false
}

// breach is where to go through the obstacles before a target.
type breach struct {
	// gap is on the first of them, and cover is the nearest dead ground short of it.
	gap, cover spot
	obstacles  []*terrain.Obstacle
}

// obstaclesAcross lists the named obstacles that a line meets, in that order.
func (s *survey) obstaclesAcross(line geom.Segment) (met []*terrain.Obstacle) {
	for step := range (geom.Path{line.A, line.B}).Pieces(1) {
		o := s.Barriers.At(step.B, terrain.Feet)
		if o != nil && o.Name != "" && !slices.Contains(met, o) {
			met = append(met, o)
		}
	}
	return met
}

// breaches finds places to breach on the way to a target. There are none if no known obstacle is in the way.
func (s *survey) breaches(target *terrain.Place, from geom.Pos, most int) (found []breach) {
	const everyM, shortM, coverWithinM, apartDeg = 25, 5, 250, 20
	across := s.obstaclesAcross(geom.Segment{A: from.Vec, B: target.At.Vec})
	if across == nil {
		return nil
	}

	var gaps []spot
	covers := map[geom.Pos]spot{}
	for piece := range across[0].Edge().Pieces(everyM) {
		gap := geom.V(math.Round(piece.B.X), math.Round(piece.B.Y)).On(geom.Ground)
		if !s.isOnOurSide(from, gap.Step(from.Vec, shortM).On(geom.Ground)) {
			continue
		}
		cover, hasCover := s.coverNear(gap, from, coverWithinM)
		if hasCover {
			covers[gap] = cover
			gaps = append(gaps, spot{at: gap, cost: geom.Mul(2, gap.Dist(cover.at.Vec)) + target.Dist(gap.Vec)})
		}
	}
	for _, gap := range bestApart(gaps, target.At.Vec, apartDeg, most) {
		line := geom.Segment{A: gap.at.Step(from.Vec, shortM), B: target.At.Vec}
		found = append(found, breach{gap: gap, cover: covers[gap.at], obstacles: s.obstaclesAcross(line)})
	}
	return found
}

// coverNear finds the nearest dead ground to a point, on our side of any obstacle.
func (s *survey) coverNear(at, from geom.Pos, withinM float64) (spot, bool) {
	const nearestM = 25
	spots := s.around(terrain.Point(at, ""), from, nearestM, withinM)
	slices.SortStableFunc(spots, func(a, b spot) int {
		return cmp.Compare(a.cost+a.at.Dist(at.Vec), b.cost+b.at.Dist(at.Vec))
	})
	i := slices.IndexFunc(spots, func(next spot) bool { return s.isHidden(next.at.Vec) })
	if i < 0 {
		return spot{}, false
	}
	return spots[i], true
}

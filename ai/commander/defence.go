package commander

import (
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file reads the ground as a defender does.

// posts finds places near one that is to be held, which can fire on the ground in front of it. Houses and
// earthworks come first.
func (s *survey) posts(held *terrain.Place, enemy geom.Vec, most int) []spot {
	const nearestM, furthestM, frontM, leastSeen, blindCosts, houseIsWorth, apartDeg = 35, 125, 90, 0.3, 200, 100, 45
	toward := held.At.Toward(enemy)
	front := []terrain.Threat{
		{At: held.At.Along(toward, held.Radius+frontM)},
		{At: held.At.Along(toward, held.Radius+2*frontM)},
	}
	spots := s.around(held, held.At.On(geom.Ground), nearestM, furthestM)
	for _, house := range s.Map.Buildings {
		if held.Dist(house.At) < furthestM && house != held.Building {
			outside := house.Outline.NearestEdge(enemy).Nearest(enemy).Along(toward, 1)
			spots = append(spots, spot{at: outside.On(geom.Ground), named: house.Place, cost: -houseIsWorth})
		}
	}

	var found []spot
	for _, place := range s.Map.Places() {
		offM := held.Dist(place.At.Vec)
		if place.IsEarthwork() && place.Name != "" && offM >= nearestM && offM < furthestM+place.Radius {
			found = append(found, spot{at: place.At, named: place, cost: geom.Mul(0.5, offM) - houseIsWorth})
		}
	}
	for _, next := range spots {
		if seen := s.shareSeen(next.at.Vec, front); seen >= leastSeen {
			forwardM := math.Abs(next.at.Sub(held.At.Vec).Dot(toward))
			next.cost += geom.Mul(blindCosts, 1-seen) + forwardM
			found = append(found, next)
		}
	}
	return bestApart(found, held.At.Vec, apartDeg, most)
}

// enemyWay returns the way that an enemy is likely to take to a place, or nil.
func (s *survey) enemyWay(from, to geom.Pos, isMounted bool) geom.Path {
	if isMounted {
		return s.finder.Drive(terrain.Wheels, geom.Path{from.Vec, to.Vec}, nil)
	}
	return s.finder.Find(from, to, nil).Path()
}

// approaches finds the dead ground that an enemy would assault a place from.
func (s *survey) approaches(held *terrain.Place, enemy geom.Pos, most int) []spot {
	const nearestM = 30
	ours := s.threats
	defer func() { s.threats = ours }()
	s.threats = s.postsIn(held)
	return s.assaultPositions(held, enemy, nearestM, most)
}

// crossings lists where an enemy who comes straight for a place meets each obstacle that is known.
func (s *survey) crossings(enemy, held *terrain.Place) (found []spot) {
	const besideM = 150
	line := geom.Segment{A: enemy.At.Vec, B: held.At.Vec}
	for _, o := range s.Barriers.Obstacles() {
		nearest := o.Corners()[0]
		for piece := range o.Edge().Pieces(5) {
			if line.Dist(piece.B) < line.Dist(nearest) {
				nearest = piece.B
			}
		}
		if line.Dist(nearest) < besideM {
			found = append(found, spot{at: nearest.Round().On(geom.Ground)})
		}
	}
	return found
}

// overlooks reports whether men who hold one place can fire on a man at another.
func (s *survey) overlooks(from, to *terrain.Place) bool {
	const plainly, aimedM = 0.3, 350
	head := s.head(to.At.Vec, event.Standing)
	return slices.ContainsFunc(s.postsIn(from), func(post terrain.Threat) bool {
		return post.At.Within(to.At.Vec, aimedM) && post.Sight(s.Map, head) > plainly
	})
}

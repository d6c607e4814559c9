package tactics

import (
	"cmp"
	"math"
	"slices"

	"hotwash/ai/directive"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file is how a leader mans fieldworks, and holds the ground that he has taken.

// worksNearM is how far outside a place a fieldwork may be, and still be manned by those who defend it.
const worksNearM = 40.0

// manFieldworks sends each man who has dug a hole near a place back to it, and fills the bunkers and the fighting
// positions there. Each of those gets a gunner first, while there are any.
func (p *planner) manFieldworks(place *terrain.Place) {
	if p.Vehicle() != nil {
		return
	}

	reachM := worksNearM + geom.Mul(spacingM, float64(len(p.people))) // as a firing line reaches beyond a point
	for _, id := range slices.Clone(p.people) {
		hole := p.Known.Member(id).Hole
		if hole != (geom.Pos{}) && place.Dist(hole.Vec) <= reachM && p.usable(hole) {
			p.nextIs(id)
			p.post(hole, p.sector(hole.Vec, place.At.Toward(p.frontOf(place))))
		}
	}

	if place.IsTrench() && p.EnemiesNear(place, closeM, event.Minute) > 0 {
		p.standFast(place)
	}

	for _, pit := range p.pitsOf(place) {
		for i, stand := range pit.Stands() {
			at := stand.On(geom.Ground)
			if !p.full() && p.usable(at) {
				p.nextIsNearestOf(at, i == 0)
				p.post(at, p.sector(stand, geom.Dir(pit.FacingDeg)))
			}
		}
	}
}

// standFast leaves those who are in a trench where they are. With the enemy in it, to spread out would be to run into
// him one by one.
func (p *planner) standFast(trench *terrain.Place) {
	for _, id := range slices.Clone(p.people[len(p.posts):]) {
		at := p.Known.Member(id).Pos
		if p.Map.IsDugIn(at.Vec) && p.Map.Holds(trench, at) {
			p.nextIs(id)
			p.post(at, p.sector(at.Vec, at.Toward(p.frontOf(trench))))
		}
	}
}

func (p *planner) nextIs(id event.EntityID) {
	left := p.people[len(p.posts):]
	i := slices.Index(left, id)
	left[0], left[i] = left[i], left[0]
}

// pitsOf lists the bunkers and the fighting positions of a place, the bunkers first and then the nearest.
func (s Situation) pitsOf(place *terrain.Place) []terrain.Pit {
	withinM := worksNearM
	if place.IsTrench() {
		withinM = terrain.TrenchTakesInM
	}
	pits := slices.DeleteFunc(
		slices.Clone(s.Map.Pits),
		func(pit terrain.Pit) bool { return place.Dist(pit.At) > withinM },
	)
	rank := func(pit terrain.Pit) float64 {
		if pit.Roofed {
			return pit.At.Dist(place.At.Vec) - terrain.MaxSizeM
		}
		return pit.At.Dist(place.At.Vec)
	}
	slices.SortStableFunc(pits, func(a, b terrain.Pit) int { return cmp.Compare(rank(a), rank(b)) })
	return pits
}

// PostsDispersed spreads the people out round where they are, so that one bomb cannot catch many.
func (s Situation) PostsDispersed(apartM float64) []directive.Post {
	p := s.newPlanner()
	for i := 0.0; !p.full(); i++ {
		out := geom.Dir(i * goldenDeg)
		spot := p.from.Along(out, apartM*0.6*math.Sqrt(i)).On(geom.Ground)
		p.nextIsNearest(spot)
		p.give(spot, adjustM, p.sector(spot.Vec, out))
	}
	return p.posts
}

// GroundHeld returns the trench or the building that the people are in, or else the spot where they are.
func (s Situation) GroundHeld() *terrain.Place {
	at := s.Centre()
	if floor := s.Map.Floor(at.Surface); floor != nil {
		return floor.Building.Place
	}
	if trench := s.trenchAt(at); trench != nil {
		return trench
	}
	return s.position(at)
}

// trenchAt returns the named trench that a spot is in or beside, or nil.
func (s Situation) trenchAt(at geom.Pos) *terrain.Place {
	for _, place := range s.Map.Places() {
		if place.IsTrench() && s.Map.Holds(place, at) {
			return place
		}
	}
	return nil
}

// LikelyApproach returns the direction that a counter-attack is likeliest from: that of the nearest enemy who is known
// or suspected elsewhere, or else straight on from where the people came.
func (s Situation) LikelyApproach() geom.Vec {
	const elsewhereM = 50.0
	here := s.Centre()
	for _, t := range s.Threats() {
		if !t.At.Within(here.Vec, elsewhereM) {
			return here.Toward(t.At)
		}
	}

	origin := s.Known.Member(s.People[0]).Origin
	if origin.Within(here.Vec, elsewhereM) {
		return here.Toward(s.Map.Bounds().Centre())
	}
	return origin.Toward(here.Vec)
}

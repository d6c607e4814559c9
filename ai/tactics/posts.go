package tactics

import (
	"math"
	"slices"

	"hotwash/ai/directive"
	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

const (
	// Posts outdoors are laid out this far apart, and nobody is given one nearer than the least to another's.
	spacingM    = 3.0
	leastApartM = 0.9
	// adjustM is how far a post may move from its place in the layout to find cover or a view.
	adjustM = 5.0
	sectorM = 40.0
	// coverM is how far someone who rings a place will go for cover.
	coverM = 12.0
	// leastSlope is the least rise over run on which it is worth looking for a crest.
	leastSlope = 0.03
	// overflowM is how far from a place that is full someone may be posted.
	overflowM = 60.0
	// goldenDeg spreads a spiral of posts evenly.
	goldenDeg = 137.5
)

// planner hands out posts to the fit people in turn.
type planner struct {
	Situation
	from geom.Pos
	// anchor, if set, is the middle of the place. Nobody is posted across wide water from it.
	anchor *geom.Vec
	// front, if set, is a point on the side that they are to face.
	front  *geom.Vec
	people []event.EntityID
	taken  []geom.Pos
	posts  []directive.Post
}

func (s Situation) newPlanner() *planner {
	p := &planner{Situation: s, from: s.Centre(), people: s.Fit()}
	for i := range s.Known.Members {
		m := &s.Known.Members[i]
		if m.Fit() && !m.IsDrone() && !slices.Contains(s.People, m.Entity) {
			p.taken = append(p.taken, m.Post)
		}
	}
	return p
}

func (p *planner) full() bool { return len(p.posts) == len(p.people) }

// usable reports whether the next person or vehicle could be posted at a spot.
func (p *planner) usable(at geom.Pos) bool {
	if v := p.Vehicle(); v != nil {
		if v.Vehicle.Floats() {
			return false
		}
		return p.Graph.CanGo(v.Vehicle.Platform, v.Pos.Vec, at.Vec)
	}
	if !p.Graph.Connected(p.from, at) || p.Map.NearPortal(at) || p.Map.OnLandingArea(at) {
		return false
	}
	if at.Surface == geom.Ground && p.Known.Barriers.At(at.Vec, terrain.Feet) != nil {
		return false
	}
	tooNear := func(other geom.Pos) bool { return other.Surface == at.Surface && other.Within(at.Vec, leastApartM) }
	return !slices.ContainsFunc(p.taken, tooNear) && !p.acrossWater(at.Vec)
}

func (p *planner) acrossWater(at geom.Vec) bool {
	const (
		wideM = 20.0
		stepM = 4.0
	)
	if p.anchor == nil || len(p.Map.Waters) == 0 || p.anchor.Berth() != geom.Ashore || p.anchor.Within(at, wideM) {
		return false
	}
	waterM := 0.0
	for d := stepM; d < p.anchor.Dist(at) && waterM < wideM; d += stepM {
		if p.Map.InWater(p.anchor.Step(at, d)) {
			waterM += stepM
		}
	}
	return waterM >= wideM
}

// give posts the next person as near to a spot as he can be. If the floor there is full, he waits on the ground
// outside. Only if he can get nowhere near it does he stay where he is.
func (p *planner) give(near geom.Pos, withinM float64, watch terrain.Eye) {
	at, found := p.Graph.Nearest(near, withinM, p.usable)
	if !found {
		at, found = p.Graph.Nearest(near.On(geom.Ground), overflowM, p.usable)
	}
	if !found && p.anchor != nil {
		at, found = p.Graph.Nearest(p.anchor.On(geom.Ground), 2*overflowM, p.usable)
	}
	if !found {
		at = p.Known.Member(p.people[len(p.posts)]).Pos
	}
	p.post(at, watch)
}

// post gives the next person a spot that is known to be usable.
func (p *planner) post(at geom.Pos, watch terrain.Eye) {
	p.posts = append(p.posts, directive.Post{Entity: p.people[len(p.posts)], At: at, Watch: watch})
	p.taken = append(p.taken, at)
}

// nextIsNearest makes whoever is nearest to a spot the next to be posted, so that those who are well placed stay.
func (p *planner) nextIsNearest(at geom.Pos) {
	p.nextIsCheapest(func(id event.EntityID) float64 { return p.effortTo(id, at) })
}

func (p *planner) nextIsCheapest(cost func(event.EntityID) float64) {
	left := p.people[len(p.posts):]
	i := slices.Index(left, least(left, cost))
	left[0], left[i] = left[i], left[0]
}

// effortTo returns how far someone is from a spot, with any height counted several times.
func (p *planner) effortTo(id event.EntityID, at geom.Pos) float64 {
	const heightCounts = 3
	m := p.Known.Member(id)
	return m.Pos.Dist(at.Vec) + geom.Mul(heightCounts, math.Abs(p.Map.Z(m.Pos)-p.Map.Z(at)))
}

// giveFighting posts the next person outdoors near a spot, where he can best see what he watches and has most cover
// from it.
func (p *planner) giveFighting(near geom.Pos, watch terrain.Eye, searchM float64, sees func(geom.Pos) bool) {
	// Each cost is in metres of walking.
	const (
		blindCost      = 100
		shownCost      = 30
		unshieldedCost = 15
		maskedCost     = 60
	)
	if v := p.Vehicle(); v != nil && !v.Vehicle.Flies() && !v.Vehicle.Floats() {
		p.giveHullDown(near, watch)
		return
	}

	spots := []geom.Pos{near}
	for _, at := range p.Graph.CoverFrom(watch.Flat(), near.Vec, searchM) {
		spots = append(spots, at.On(geom.Ground))
	}
	onSlope := p.Map.Gradient(near.Vec).Len() > leastSlope // a step back may put a crest in front of him
	if !p.usable(near) || !sees(near) || onSlope || p.isInFile(near, watch) {
		for r := 3.0; r <= searchM; r *= 1.6 {
			for deg := 0.0; deg < 360; deg += 45 {
				spots = append(spots, near.Along(geom.Dir(deg), r).On(geom.Ground))
			}
		}
	}
	spots = slices.DeleteFunc(spots, func(at geom.Pos) bool { return !p.usable(at) })

	best := near
	if len(spots) > 0 {
		best = least(spots, func(at geom.Pos) float64 {
			cost := at.Dist(near.Vec)
			if !sees(at) {
				cost += blindCost
			}
			if p.isInFile(at, watch) {
				cost += maskedCost
			}
			body := p.Map.BodyAt(at, event.Kneeling)
			cost += geom.Mul(shownCost, p.Map.Shown(watch, body))
			return cost + geom.Mul(unshieldedCost, p.Map.Unshielded(watch, body))
		})
	}
	p.give(best, 60, watch)
}

// giveHullDown posts a ground vehicle near a spot, where its turret can see what it watches and least of its hull
// shows.
func (p *planner) giveHullDown(near geom.Pos, watch terrain.Eye) {
	const (
		searchM = 60.0
		// It stops this far behind a bank or a wall.
		behindM = 6.0
		// Each cost is in metres of driving.
		blindCost = 600
		shownCost = 200
	)
	spots := []geom.Pos{near}
	for _, at := range p.Graph.CoverFrom(watch.Flat(), near.Vec, searchM) {
		spots = append(spots, at.Along(watch.Flat().Toward(at), behindM).On(geom.Ground))
	}
	for r := 5.0; r <= searchM; r += 5 {
		for deg := 0.0; deg < 360; deg += 30 {
			spots = append(spots, near.Along(geom.Dir(deg), r).On(geom.Ground))
		}
	}

	spots = slices.DeleteFunc(
		spots,
		func(at geom.Pos) bool { return !p.usable(at) || !p.unclaimed(p.Vehicle(), at.Vec) },
	)
	best := near
	if len(spots) > 0 {
		best = least(spots, func(at geom.Pos) float64 {
			body := p.Map.VehicleAt(at.Vec)
			if p.Map.Sight(body.Head(), watch) == 0 {
				return at.Dist(near.Vec) + blindCost
			}
			return at.Dist(near.Vec) + geom.Mul(shownCost, p.Map.Unshielded(watch, body))
		})
	}
	p.give(best, searchM, watch)
}

// isInFile reports whether a spot is straight behind or in front of one of the posts, as it faces what it watches.
// Only one of those two men could fire.
func (p *planner) isInFile(at geom.Pos, watch terrain.Eye) bool {
	const (
		abreastM = 1.5
		nearM    = 60.0
	)
	across := at.Toward(watch.Flat()).Right()
	return slices.ContainsFunc(p.posts, func(post directive.Post) bool {
		isNear := post.At.Surface == at.Surface && post.At.Within(at.Vec, nearM)
		return isNear && math.Abs(post.At.Sub(at.Vec).Dot(across)) < abreastM
	})
}

func (p *planner) sees(watch terrain.Eye) func(geom.Pos) bool {
	return func(at geom.Pos) bool { return p.Map.Sight(p.Map.BodyAt(at, event.Standing).Head(), watch) > 0 }
}

func (p *planner) sector(from, dir geom.Vec) terrain.Eye {
	return p.Map.EyeAt(from.Along(dir, sectorM).On(geom.Ground), chestM)
}

var staggerRoll = dice.PurposeOf("stagger")

// stagger sets the next post a little off its line, so that one burst cannot sweep them all.
func (p *planner) stagger() float64 {
	return geom.Mul(spacingM, dice.Dice{}.Roll(int(p.people[len(p.posts)]), staggerRoll, 0))
}

// sortAcross orders those who have no post yet from left to right as seen along a direction,
// so that their paths do not cross.
func (p *planner) sortAcross(dir geom.Vec) {
	across := func(id event.EntityID) int { return int(p.Known.Member(id).Pos.Dot(dir.Right())) }
	slices.SortStableFunc(p.people[len(p.posts):], func(a, b event.EntityID) int { return across(a) - across(b) })
}

// PostsAt gathers the people at a place, facing outward. They stop outside a building.
func (s Situation) PostsAt(place *terrain.Place) []directive.Post {
	if len(s.People) == 0 {
		return nil
	}
	p := s.newPlanner()
	centre := place.At
	if v := s.Vehicle(); v != nil { // its crew choose the very spot
		centre.Vec = centre.Along(v.Pos.Toward(centre.Vec).Right(), v.Vehicle.AbreastM)
		return []directive.Post{{Entity: v.Entity, At: centre, Watch: p.sector(centre.Vec, v.Pos.Toward(centre.Vec))}}
	}

	if place.Kind == terrain.KindBuilding {
		wall := place.Building.Outline.NearestEdge(p.from.Vec).Nearest(p.from.Vec)
		offWallM := 3 + math.Sqrt(float64(len(p.people)))
		centre = wall.Along(place.At.Toward(wall), offWallM).On(geom.Ground)
	}
	spacing := spacingM
	if centre.Surface != geom.Ground {
		spacing = leastApartM
	}
	reachable := func(q geom.Pos) bool { return s.Graph.Connected(p.from, q) }
	centre, _ = s.Graph.Nearest(centre, place.Radius+reachSlackM, reachable)
	p.anchor = &centre.Vec

	// The spots spiral outward. After enough of them, any is taken.
	choosyFor := float64(4*len(p.people) + 60)
	for i := 0.0; !p.full(); i++ {
		out := geom.Dir(i * goldenDeg)
		spot := centre.Along(out, spacing*0.6*math.Sqrt(i)).On(centre.Surface)
		if i > choosyFor || p.usable(spot) && s.Graph.Clear(centre, spot) {
			p.give(spot, 30, p.sector(spot.Vec, out))
		}
	}
	return p.posts
}

// PostsHere leaves each person where he is, facing out from the middle.
func (s Situation) PostsHere() []directive.Post {
	p := s.newPlanner()
	for !p.full() {
		at := s.Known.Member(p.people[len(p.posts)]).Pos
		p.give(at, adjustM, p.sector(at.Vec, p.from.Toward(at.Vec)))
	}
	return p.posts
}

// PostsAround rings a place with the people, facing outward.
func (s Situation) PostsAround(place *terrain.Place) []directive.Post {
	p := s.newPlanner()
	p.ring(place)
	return p.posts
}

// ring posts everyone who is left round a place, or along it if it is a hedge, a ditch or the edge of a wood.
func (p *planner) ring(place *terrain.Place) {
	if place.Kind == terrain.KindWay || place.Outline != nil {
		p.lineUp(place)
		return
	}
	n := float64(len(p.people) - len(p.posts))
	radius := max(place.Radius*0.8, n*spacingM/(2*math.Pi))
	if place.Building != nil {
		radius = max(radius, place.Radius+3)
	}
	if !p.Map.InWater(place.At.Vec) {
		p.anchor = &place.At.Vec
	}
	back := place.At.Toward(p.from.Vec)
	p.sortAcross(back.Scale(-1))
	for i := 0.5; !p.full(); i++ {
		out := geom.Dir(back.Heading() + 360*i/n)
		spot := place.At.Along(out, radius+p.stagger()).On(geom.Ground)
		watch := p.sector(spot.Vec, out)
		p.giveFighting(spot, watch, coverM, p.sees(watch))
	}
}

// PostsOverlooking lines the people up at one place, each where he can see another.
func (s Situation) PostsOverlooking(target, from *terrain.Place) []directive.Post {
	return s.newPlanner().overlook(target, from)
}

func (p *planner) overlook(target, from *terrain.Place) []directive.Post {
	const (
		searchM = 30.0
		widestM = 90.0
	)
	watch := p.aimPoint(target, from.At.Vec)
	if from.Building != nil {
		p.manWindows(from, []terrain.Threat{{At: target.At.Vec}}, facesThreat)
		if isMostlyInside := len(p.posts) >= 2*(len(p.people)-len(p.posts)); isMostlyInside {
			p.fillRooms(p.Rooms(from)) // the odd man who lay outside would draw all the fire
		}
	}
	origin := from.At.Vec
	if from.Outline != nil {
		origin = justInside(from.Outline, target.At.Vec)
	}
	dir := origin.Toward(target.At.Vec)
	p.sortAcross(dir)
	sees := p.sees(watch)
	if target.Kind == terrain.KindBuilding {
		sees = p.bearsOn(target.Building, from.At)
	}
	n := float64(len(p.people) - len(p.posts))
	for i := 0.5; !p.full(); i++ {
		acrossM := (i - geom.Mul(n, 0.5)) * min(spacingM, widestM/n)
		if v := p.Vehicle(); v != nil {
			acrossM = v.Vehicle.AbreastM
		}
		spot := origin.Along(dir.Right(), acrossM).Along(dir, -p.stagger())
		p.giveFighting(spot.On(geom.Ground), watch, searchM, sees)
	}
	return p.posts
}

// CanSee reports whether a place, or the near side of an area, can be seen from somewhere near another, whoever may be
// standing there now.
func (s Situation) CanSee(target, from *terrain.Place) bool {
	alone := s.newPlanner()
	alone.taken = nil
	face := s.Map.FaceOf(target, from.At.Vec)
	threat := terrain.Threat{At: face.At.Vec, Building: face.Building}
	return slices.ContainsFunc(alone.overlook(target, from), func(p directive.Post) bool {
		head := s.bodyAt(p.At, event.Standing).Head()
		return s.Map.Sight(head, p.Watch) > 0 || s.seesKneeling(threat, p.At)
	})
}

func (s Situation) seesKneeling(threat terrain.Threat, from geom.Pos) bool {
	return threat.SeenFrom(s.Map, s.Map.BodyAt(from, event.Kneeling).Head())
}

// aimPoint returns the point of a place to watch from somewhere: for a building, just outside its near wall.
func (s Situation) aimPoint(place *terrain.Place, from geom.Vec) terrain.Eye {
	b := place.Building
	if b == nil {
		return s.Map.BodyAt(place.At, event.Standing).Head()
	}
	wall := b.At
	for side := range b.Outline.Edges() {
		if t, crossed := (geom.Segment{A: from, B: b.At}).Crosses(side); crossed {
			wall = from.Lerp(b.At, t)
		}
	}
	return terrain.Eye{Vec3: wall.Along(b.At.Toward(from), 0.3).At(b.Top() - terrain.StoreyM/2)}
}

func threatIn(b *terrain.Building) terrain.Threat { return terrain.Threat{At: b.At, Building: b} }

// seenBy returns how clearly the best placed of some threats sees a kneeling man.
func (s Situation) seenBy(threats []terrain.Threat, at geom.Pos) float64 {
	head := s.Map.BodyAt(at, event.Kneeling).Head()
	clearest := 0.0
	for _, t := range threats {
		clearest = max(clearest, t.Sight(s.Map, head))
	}
	return clearest
}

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
)

// This file is how a leader picks the places of an attack: where to fire from, where to form up, and where to rally.
// Every cost is in metres of walking.

const (
	// openGroundCost is that of each metre of the way there that the enemy can see.
	openGroundCost = 4.0
	// shortlisted is how many spots are worth finding a route to.
	shortlisted = 6
)

// IsHeld reports whether the enemy is known to be in a place, or the order says so and nobody has been to look.
func (s Situation) IsHeld(place *terrain.Place) bool {
	const nearM = 10.0
	known := slices.ContainsFunc(s.Pool.Contacts, func(c knowledge.Contact) bool {
		if c.Kind == event.BlipEnemy && c.Building != nil && place.Building != nil {
			return c.Dangerous(s.Known.Now) && c.Building == place.Building
		}
		return c.Dangerous(s.Known.Now) && !c.Flies() && place.Dist(c.Pos.Vec) <= nearM
	})
	suspected := slices.ContainsFunc(s.Known.Suspected, func(p *terrain.Place) bool {
		return place.Dist(p.At.Vec) <= nearM && !s.hasSearched(p)
	})
	return known || suspected
}

// hasSearched reports whether the side has been into every room of a place or, if it has none, has someone there.
func (s Situation) hasSearched(place *terrain.Place) bool {
	const thereM = 15.0
	if place.IsTrench() {
		return s.suspectedIn(place) == nil
	}

	rooms := s.Map.RoomsIn(place)
	if len(rooms) > 0 {
		return !slices.ContainsFunc(rooms, func(r *terrain.Room) bool { return s.Known.Entered[r.ID] == 0 })
	}
	return slices.ContainsFunc(s.Known.Members, func(m knowledge.Member) bool {
		return m.Fit() && !m.IsDrone() && m.Pos.Within(place.At.Vec, thereM)
	})
}

// Supporters counts the side's others who are in position to keep a place under fire, and are able to.
func (s Situation) Supporters(place *terrain.Place) int {
	const (
		nearM           = 25.0
		vehicleCountsAs = 3
	)
	count := 0
	for i := range s.Known.Members {
		m := &s.Known.Members[i]
		isAble := m.Fit() && !m.Pinned && m.Ammo > 0 && m.FiresOn != nil
		if isAble && min(m.FiresOn.Dist(place.At.Vec), place.Dist(m.FiresOn.At.Vec)) <= nearM &&
			!slices.Contains(s.People, m.Entity) {
			count++
			if m.Vehicle.Platform != nil {
				count += vehicleCountsAs - 1
			}
		}
	}
	return count
}

// ReachM returns the greatest range of the people's weapons.
func (s Situation) ReachM() float64 {
	reachM := 0.0
	for _, id := range s.People {
		if weapon := s.Known.Catalog.Weapon(s.Known.Member(id).Weapon); weapon != nil {
			reachM = max(reachM, weapon.RangeM)
		}
	}
	return reachM
}

func (s Situation) threatAt(place *terrain.Place) terrain.Threat {
	return s.threat(place.At.Vec, place.Building)
}

// OpenGroundTo returns how many metres of the best way to a place are in view of the unit's threats.
func (s Situation) OpenGroundTo(p *terrain.Place) float64 {
	_, exposedM := s.wayToPlace(p, s.Threats())
	return exposedM
}

// InView reports whether the unit's threats could see a man who knelt in the middle of a place.
func (s Situation) InView(p *terrain.Place) bool { return s.seenBy(s.Threats(), p.At) > 0 }

// MetresOnFootTo returns the length of the shortest way to a place.
func (s Situation) MetresOnFootTo(p *terrain.Place) float64 {
	lengthM, _ := s.wayToPlace(p, nil)
	return lengthM
}

func (s Situation) wayToPlace(p *terrain.Place, threats []terrain.Threat) (lengthM, exposedM float64) {
	to, found := s.nearestReachable(p)
	if !found {
		return terrain.MaxSizeM, terrain.MaxSizeM
	}
	return s.wayTo(to, threats)
}

func (s Situation) wayTo(to geom.Pos, threats []terrain.Threat) (lengthM, exposedM float64) {
	route := s.Finder.Find(s.Centre(), to, threats)
	if route == nil {
		return terrain.MaxSizeM, terrain.MaxSizeM
	}
	return route.Path().Len(), s.Finder.Exposed(route, threats)
}

// candidate is a spot that might do, and what it costs.
type candidate struct {
	at   geom.Pos
	cost float64
}

// bestToReach returns the candidate that costs least, once the way to each of the best few is counted too.
// Those few are well apart, so that they are not all on the same wrong side. It returns nil if there are none.
func (s Situation) bestToReach(candidates []candidate, threats []terrain.Threat) *terrain.Place {
	const (
		apartM     = 50.0
		lengthCost = 0.3
	)
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
	var shortlist []candidate
	for _, c := range candidates {
		isNew := !slices.ContainsFunc(shortlist, func(other candidate) bool {
			return other.at.Within(c.at.Vec, apartM)
		})
		if isNew && len(shortlist) < shortlisted {
			shortlist = append(shortlist, c)
		}
	}
	if shortlist == nil {
		return nil
	}
	best := least(shortlist, func(c candidate) float64 {
		lengthM, exposedM := s.wayTo(c.at, threats)
		return c.cost + geom.Mul(lengthCost, lengthM) + geom.Mul(openGroundCost, exposedM)
	})
	return s.position(best.at)
}

func (s Situation) position(at geom.Pos) *terrain.Place {
	return terrain.Point(at, "a position "+s.Map.Locate(at))
}

// spotsNear lists spots within a distance of a point that the people can get to. Some are spread all round it, and the
// rest are backM behind whatever may hide them from a threat.
func (s Situation) spotsNear(centre geom.Vec, withinM float64, threat geom.Vec, backM float64) []geom.Pos {
	const (
		cellM    = 10.0
		ringsM   = 20.0
		everyDeg = 10.0
	)
	from := s.Centre()
	var spots []geom.Pos
	listed := map[geom.Vec]bool{}
	add := func(p geom.Vec) {
		cell := geom.V(math.Floor(p.X/cellM), math.Floor(p.Y/cellM))
		isClear := s.Known.Barriers.At(p, terrain.Feet) == nil
		if !listed[cell] && isClear && s.Graph.Connected(from, p.On(geom.Ground)) {
			listed[cell] = true
			spots = append(spots, p.On(geom.Ground))
		}
	}
	for _, p := range s.Graph.CoverFrom(threat, centre, withinM) {
		add(p.Along(threat.Toward(p), backM))
	}
	for radiusM := ringsM; radiusM <= withinM; radiusM += ringsM {
		for deg := 0.0; deg < 360; deg += everyDeg {
			add(centre.Along(geom.Dir(deg), radiusM))
		}
	}
	return spots
}

// gatheredM returns the radius of the ground that the people take up when they are gathered at a spot.
func (s Situation) gatheredM() float64 {
	return max(5, 0.6*spacingM*math.Sqrt(float64(s.FitCount())))
}

// hides reports whether the people, gathered at a spot, would be out of sight of some threats.
func (s Situation) hides(at geom.Pos, threats []terrain.Threat) bool {
	r := s.gatheredM()
	for _, offset := range [...]geom.Vec{{}, {X: r}, {X: -r}, {Y: r}, {Y: -r}} {
		if s.seenBy(threats, at.Add(offset).On(at.Surface)) > 0 {
			return false
		}
	}
	return true
}

// FiringPlace returns a sheltered place, at a good range, from which a target can be seen. With a side, which is a
// direction from the target, it is on that side. With the place that an assault is to start from, its line of fire
// keeps clear of the assault's way. It is nil if there is none.
func (s Situation) FiringPlace(target *terrain.Place, side *geom.Vec, assault *terrain.Place) *terrain.Place {
	const (
		shownCost      = 400
		unshieldedCost = 100
		rangeCost      = 0.7
		walkingCost    = 0.2
		blindEndCost   = 400
		maskedCost     = 3
	)
	from, threat := s.Centre(), s.threatAt(target)
	furthestM := min(s.ReachM(), s.Known.Member(s.People[0]).SightM) / 2
	idealM := geom.Mul(0.6, furthestM)
	threats := append(s.Threats(), threat)
	var assaultsWay geom.Path
	if assault != nil {
		assaultsWay = append(s.Finder.Find(from, assault.At, threats).Path(), target.At.Vec)
	}

	var candidates []candidate
	for _, at := range s.spotsNear(target.At.Vec, furthestM, target.At.Vec, 0) {
		rangeM := target.Dist(at.Vec)
		if rangeM < idealM/3 || !isOnSide(target, at, side) {
			continue
		}
		if !s.canDriveTo(at) || !threat.SeenFrom(s.Map, s.bodyAt(at, event.Standing).Head()) {
			continue
		}
		eye, body := threat.Eye(s.Map, at.Vec), s.bodyAt(at, event.Kneeling)
		cost := geom.Mul(shownCost, s.Map.Shown(eye, body)) + geom.Mul(unshieldedCost, s.Map.Unshielded(eye, body))
		cost += geom.Mul(rangeCost, math.Abs(rangeM-idealM)) + geom.Mul(walkingCost, at.Dist(from.Vec))
		cost += geom.Mul(blindEndCost, s.blindEnds(threat, at))
		cost += geom.Mul(maskedCost, metresInLineOfFire(assaultsWay, at.Vec, target))
		candidates = append(candidates, candidate{at: at, cost: cost})
	}
	return s.bestToReach(candidates, threats)
}

// metresInLineOfFire returns how much of a way is in front of men who fire on a target. The last stretch is left out,
// as the fire has lifted by then.
func metresInLineOfFire(way geom.Path, from geom.Vec, target *terrain.Place) float64 {
	const (
		everyM = 10.0
		liftsM = 25.0
		// The line of fire is as wide as the firing line, and a little more.
		halfWidthM = 25.0
	)
	lineOfFire := geom.Segment{A: from, B: target.At.Vec}
	metres := 0.0
	for piece := range way.Pieces(everyM) {
		isInFront := piece.A.Sub(from).Dot(from.Toward(target.At.Vec)) > 0
		if isInFront && lineOfFire.Dist(piece.A) < halfWidthM && target.Dist(piece.A) > liftsM {
			metres += piece.Len()
		}
	}
	return metres
}

// blindEnds returns how many of the two ends of a firing line, with its middle at a spot, could not see a threat.
func (s Situation) blindEnds(threat terrain.Threat, at geom.Pos) float64 {
	const halfLineM = 12.0
	across := at.Toward(threat.At).Right()
	blind := 0.0
	for _, offsetM := range [...]float64{-halfLineM, halfLineM} {
		end := at.Along(across, offsetM).On(at.Surface)
		if !threat.SeenFrom(s.Map, s.Map.BodyAt(end, event.Standing).Head()) {
			blind++
		}
	}
	return blind
}

// isOnSide reports whether a spot is within an eighth of a circle of a direction from a place. Any is, if that is nil.
func isOnSide(place *terrain.Place, at geom.Pos, side *geom.Vec) bool {
	const sideCos = 0.7
	return side == nil || place.At.Toward(at.Vec).Dot(*side) > sideCos
}

// AssaultPosition returns the place out of a target's sight from which to assault it, or nil if there is none.
// It is on a side of the target if one is given, and well to a flank of any place that supporting fire comes from.
func (s Situation) AssaultPosition(target *terrain.Place, side *geom.Vec, support *terrain.Place) *terrain.Place {
	const (
		withinM = 220.0
		// The ground that is left to cross costs more than that on the way, as the enemy is nearer and alert.
		crossingCost = 6.0
		// Any nearer than this, and the noise of forming up would give them away.
		nearestM   = 40.0
		maskedCost = 600.0
		maskedCos  = 0.7
	)
	from := s.Centre()
	threat := []terrain.Threat{s.threatAt(target)}
	spots := s.spotsNear(target.At.Vec, target.Radius+withinM, target.At.Vec, s.gatheredM()+1)

	var candidates []candidate
	for _, at := range append(spots, from.On(geom.Ground)) {
		if target.Dist(at.Vec) == 0 || !isOnSide(target, at, side) || !s.hides(at, threat) {
			continue
		}
		cost := geom.Mul(crossingCost, max(nearestM, target.Dist(at.Vec))) + geom.Mul(0.2, at.Dist(from.Vec))
		if support != nil {
			// Coming from straight opposite the support is as bad as coming from in front of it.
			inLine := math.Abs(target.At.Toward(at.Vec).Dot(target.At.Toward(support.At.Vec)))
			cost += geom.Mul(maskedCost, max(0, inLine-maskedCos)/(1-maskedCos))
		}
		candidates = append(candidates, candidate{at: at, cost: cost})
	}
	return s.bestToReach(candidates, append(s.Threats(), threat...))
}

// RallyPoint returns the nearest place within a distance that the unit's threats cannot see, and that is at least backM
// further from them. With no such place, it returns the one that is straight away from the nearest. People who are
// indoors stay there, unless the enemy is in the same house.
func (s Situation) RallyPoint(withinM, backM float64) *terrain.Place {
	const mostThreats = 4
	from := s.Centre()
	threats := s.Threats()
	threats = threats[:min(len(threats), mostThreats)]
	if len(threats) == 0 {
		return s.position(from)
	}
	floor := s.Map.Floor(from.Surface)
	sharesHouse := floor != nil && slices.ContainsFunc(threats, func(t terrain.Threat) bool {
		return t.Building == floor.Building
	})
	isSheltered := floor != nil || backM == 0 && s.hides(from, threats)
	if isSheltered && !sharesHouse {
		return s.position(from)
	}

	enemy := threats[0].At
	spots := s.spotsNear(from.Vec, withinM, enemy, s.gatheredM()+1)
	spots = slices.DeleteFunc(spots, func(at geom.Pos) bool {
		return at.Dist(enemy) < from.Dist(enemy)+backM || leadsPast(geom.Segment{A: from.Vec, B: at.Vec}, threats)
	})
	cost := func(at geom.Pos) float64 {
		const sidewaysCost = 2 // for each metre of the way that takes them no further from the enemy
		sidewaysM := from.Dist(at.Vec) - (at.Dist(enemy) - from.Dist(enemy))
		return from.Dist(at.Vec) + geom.Mul(sidewaysCost, sidewaysM)
	}
	slices.SortStableFunc(spots, func(a, b geom.Pos) int { return cmp.Compare(cost(a), cost(b)) })
	for _, at := range spots {
		if s.hides(at, threats) {
			return s.position(at)
		}
	}
	return s.position(least(append(spots, from), func(at geom.Pos) float64 { return -at.Dist(enemy) }))
}

// leadsPast reports whether a way comes much nearer to any threat than it is at its start.
func leadsPast(way geom.Segment, threats []terrain.Threat) bool {
	const muchNearer = 0.5
	return slices.ContainsFunc(threats, func(t terrain.Threat) bool {
		return way.Dist(t.At) < geom.Mul(muchNearer, way.A.Dist(t.At))
	})
}

// PostsToAssault is where an assault on a place ends. At a building that is beside its door. Anywhere else the people
// are in line across its middle.
func (s Situation) PostsToAssault(place *terrain.Place) []directive.Post {
	const abreastM = 4.0
	if s.Vehicle() != nil {
		return s.PostsAt(place)
	}

	p := s.newPlanner()
	if place.Building != nil {
		if door := s.doorToUse(place.Building); door != nil {
			return p.stackAt(place.Building, door)
		}
	}
	dir := p.from.Toward(place.At.Vec)
	p.sortAcross(dir)
	n := float64(len(p.people))
	apartM := min(abreastM, 2*max(place.Radius, 15)/n)
	for i := 0.5; !p.full(); i++ {
		spot := place.At.Along(dir.Right(), (i-geom.Mul(n, 0.5))*apartM)
		p.give(spot.On(geom.Ground), coverM, p.sector(spot, dir))
	}
	return p.posts
}

// PostsFacing leaves each person where he is, and turns him toward a place.
func (s Situation) PostsFacing(place *terrain.Place) []directive.Post {
	p := s.newPlanner()
	for !p.full() {
		at := s.Known.Member(p.people[len(p.posts)]).Pos
		p.give(at, adjustM, s.aimPoint(place, at.Vec))
	}
	return p.posts
}

// Package tactics is a leader's eye for ground: the measurements and the
// choices of post that doctrine is written in. It reads only the map and what
// one unit knows, and changes nothing.
package tactics

import (
	"cmp"
	"math"
	"slices"

	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/nav"
)

// Situation is some people, and what their unit knows.
type Situation struct {
	Map    *terrain.Map
	Graph  *nav.Graph
	Finder *nav.Finder
	Known  *knowledge.Side
	Pool   *knowledge.Pool
	People []event.EntityID
	// Calls lists the side's calls for help, in order.
	Calls []Call
	// Whose, if it is not nil, lists the only people whose wounds are meant.
	Whose []event.EntityID
}

// Fit lists the people who can move and act.
func (s Situation) Fit() []event.EntityID { return s.Known.Fit(s.People) }

// FitCount counts them.
func (s Situation) FitCount() int { return s.Known.FitCount(s.People) }

// Count counts the people who pass a test.
func (s Situation) Count(test func(*knowledge.Member) bool) int {
	n := 0
	for _, id := range s.People {
		if test(s.Known.Member(id)) {
			n++
		}
	}
	return n
}

// Only returns the situation of those who pass a test.
func (s Situation) Only(test func(*knowledge.Member) bool) Situation {
	s.People = slices.DeleteFunc(slices.Clone(s.People), func(id event.EntityID) bool {
		return !test(s.Known.Member(id))
	})
	return s
}

// Centre returns the position of the fit member who is nearest to the middle of them all.
func (s Situation) Centre() geom.Pos {
	afoot := s.Count((*knowledge.Member).Afoot)
	share := 1 / float64(cmp.Or(afoot, len(s.People)))
	var mean geom.Vec
	for _, id := range s.People {
		if m := s.Known.Member(id); afoot == 0 || m.Afoot() {
			mean = mean.Along(m.Pos.Vec, share)
		}
	}
	return s.Known.Member(s.NearestTo(mean)).Pos
}

// NearestTo returns the person nearest to a point, a fit one on foot if there is any.
func (s Situation) NearestTo(p geom.Vec) event.EntityID {
	const beyondAnyDistance = 2 * terrain.MaxSizeM
	return least(s.People, func(id event.EntityID) float64 {
		m := s.Known.Member(id)
		handicap := 0.0
		if !m.Fit() {
			handicap += beyondAnyDistance
		}
		if !m.Afoot() {
			handicap += beyondAnyDistance
		}
		return m.Pos.Dist(p) + handicap
	})
}

// least returns the first item of lowest cost.
func least[T comparable](items []T, cost func(T) float64) (best T) {
	lowest := math.Inf(1)
	for _, item := range items {
		if c := cost(item); c < lowest {
			best, lowest = item, c
		}
	}
	return best
}

// DistanceTo returns how far the people are from a place's edge, counting stairs.
func (s Situation) DistanceTo(p *terrain.Place) float64 {
	const stairsCount = 3 // times their height
	at := s.Centre()
	if p.Floor == nil || p.At.Berth() != at.Berth() {
		return p.Dist(s.Map.Decks.FlatFrom(p.At.Vec, at.Vec))
	}
	return p.Dist(at.Vec) + geom.Mul(stairsCount, math.Abs(s.Map.Z(at)-p.Floor.Z))
}

// reachSlackM is how near to a place in water or behind a wall counts as getting there.
const reachSlackM = 12.0

// CanReach reports whether there is a way to a place, or up to a building: on foot, or for a vehicle near to it.
func (s Situation) CanReach(p *terrain.Place) bool {
	from := s.Centre()
	if v := s.Vehicle(); v != nil {
		return s.vehicleCanReach(v, p)
	}
	if p.Floor != nil {
		return len(s.Rooms(p)) > 0
	}
	if s.Map.Holds(p, from) {
		return true
	}
	_, found := s.nearestReachable(p)
	return found
}

// nearestReachable returns the spot that is nearest to the middle of a place, of those that the people can walk to.
// For a building it is outside.
func (s Situation) nearestReachable(p *terrain.Place) (at geom.Pos, found bool) {
	from := s.Centre()
	return s.Graph.Nearest(p.At, p.Radius+reachSlackM, func(q geom.Pos) bool { return s.Graph.Connected(from, q) })
}

// Rooms lists the rooms of a place that there is a way into.
func (s Situation) Rooms(p *terrain.Place) []*terrain.Room {
	from := s.Centre()
	return slices.DeleteFunc(slices.Clone(s.Map.RoomsIn(p)), func(r *terrain.Room) bool {
		return !s.Graph.Connected(from, r.Place.At)
	})
}

// Enemies lists the enemies who have been seen in a place and may still be there, able to fight.
func (s Situation) Enemies(p *terrain.Place) []*knowledge.Contact {
	var in []*knowledge.Contact
	for i := range s.Pool.Contacts {
		c := &s.Pool.Contacts[i]
		if c.Kind == event.BlipEnemy && !c.Gone && !c.IsDrone() && s.Map.Holds(p, c.Pos) {
			in = append(in, c)
		}
	}
	return in
}

// EnemyAt returns the nearest enemy who has been seen in a place and may still be there, or nil. For a point or a line,
// which nobody can be in, it is enough that he is close by.
func (s Situation) EnemyAt(p *terrain.Place) *knowledge.Contact {
	const closeM = 20.0
	enemies := s.Enemies(p)
	for i := range s.Pool.Contacts {
		c := &s.Pool.Contacts[i]
		isOutdoors := c.Kind == event.BlipEnemy && !c.Gone && c.Building == nil && !c.IsDrone()
		if !p.HasInside() && isOutdoors && p.Dist(c.Pos.Vec) <= closeM {
			enemies = append(enemies, c)
		}
	}
	at := s.Centre()
	return least(enemies, func(c *knowledge.Contact) float64 { return at.Dist(c.Pos.Vec) })
}

// ShareCleared returns the share of a place's reachable rooms that have been entered and hold no known enemy.
// It is 1 for a place with no rooms at all, and 0 for one with no way in. For a trench, it counts bays.
func (s Situation) ShareCleared(p *terrain.Place) float64 {
	if p.IsTrench() {
		return s.shareOfBaysCleared(p)
	}

	rooms := s.Rooms(p)
	if len(rooms) == 0 && p.Building == nil {
		return 1
	}
	if len(rooms) == 0 {
		return 0
	}

	enemies := s.Enemies(p)
	cleared := 0
	for _, r := range rooms {
		held := slices.ContainsFunc(enemies, func(c *knowledge.Contact) bool { return s.Map.Holds(r.Place, c.Pos) })
		if s.Known.Entered[r.ID] != 0 && !held {
			cleared++
		}
	}
	return float64(cleared) / float64(len(rooms))
}

// Threats lists where the unit knows or suspects enemies to be, one to a building or patch of ground.
func (s Situation) Threats() []terrain.Threat {
	const (
		patchM      = 25.0
		mostThreats = 16
	)
	var threats []terrain.Threat
	add := func(at geom.Vec, b *terrain.Building) {
		// Rounding his place keeps a threat the same while he shifts about, unless a few steps change all that he sees.
		t := s.threat(geom.V(math.Round(at.X/patchM), math.Round(at.Y/patchM)).Scale(patchM), b)
		isScreened := s.Map.InGrowth(at) || s.Map.InGrowth(t.At) || s.Map.BesideLine(at)
		if b == nil && isScreened {
			t.At = geom.V(math.Round(at.X), math.Round(at.Y))
			if slices.ContainsFunc(threats, func(o terrain.Threat) bool { return o.At.Within(at, patchM) }) {
				return
			}
		}
		if !slices.Contains(threats, t) {
			threats = append(threats, t)
		}
	}
	for i := range s.Pool.Contacts {
		c := &s.Pool.Contacts[i]
		if c.Dangerous(s.Known.Now) && !c.Flies() {
			add(c.Pos.Vec, c.Building)
		}
	}
	for _, p := range s.Known.Suspected {
		for _, at := range s.suspectedIn(p) {
			add(at, p.Building)
		}
	}
	at := s.Centre()
	slices.SortStableFunc(threats, func(a, b terrain.Threat) int {
		return int(a.At.Dist(at.Vec)) - int(b.At.Dist(at.Vec))
	})
	return threats[:min(len(threats), mostThreats)]
}

// suspectedIn lists the spots of a suspected place at which the enemy is still taken to be.
func (s Situation) suspectedIn(p *terrain.Place) (spots []geom.Vec) {
	const everyBays = 5
	if !p.IsTrench() {
		if s.hasSearched(p) {
			return nil
		}
		return []geom.Vec{p.At.Vec}
	}

	for i, bay := range s.Map.BaysOf(p) {
		if i%everyBays == 0 && !slices.Contains(s.Known.BaysEntered, bay.At) {
			spots = append(spots, bay.At)
		}
	}
	return spots
}

// RoomStep is a room, and the one that it is entered from. From is nil for the first.
type RoomStep struct{ Room, From *terrain.Room }

// RoomOrder lists a floor's reachable rooms outward from the best way in.
func (s Situation) RoomOrder(f *terrain.Floor) []RoomStep {
	at := s.Centre()
	left := s.Rooms(f.Place)
	outside := s.threatsOutside(f.Building)
	wayIn := func(r *terrain.Room) float64 {
		if r == s.Map.RoomAt(at) {
			return 0
		}
		nearest := math.MaxFloat64
		for _, p := range r.Portals {
			beyond := p.Beyond(r)
			switch {
			case beyond == nil:
				nearest = min(nearest, s.doorCost(p, outside))
			case beyond.Floor.Level < f.Level:
				nearest = min(nearest, p.Ends[0].Dist(at.Vec))
			}
		}
		return nearest
	}
	var order []RoomStep
	take := func(r, from *terrain.Room) {
		if i := slices.Index(left, r); i >= 0 {
			left = slices.Delete(left, i, i+1)
			order = append(order, RoomStep{r, from})
		}
	}
	for next := 0; len(left) > 0; next++ {
		if next == len(order) {
			take(least(left, wayIn), nil)
		}
		room := order[next].Room
		doors := slices.Clone(room.Portals)
		slices.SortStableFunc(doors, func(a, b *terrain.Portal) int {
			return int(a.Ends[0].Dist(at.Vec)) - int(b.Ends[0].Dist(at.Vec))
		})
		for _, p := range doors {
			take(p.Beyond(room), room)
		}
	}
	return order
}

// Buildings lists a place's reachable buildings as a round: each is the nearest to the one before.
func (s Situation) Buildings(p *terrain.Place) []*terrain.Building {
	left := slices.DeleteFunc(s.Map.BuildingsIn(p), func(b *terrain.Building) bool {
		return len(s.Rooms(b.Place)) == 0
	})
	var round []*terrain.Building
	for at := s.Centre().Vec; len(left) > 0; at = round[len(round)-1].At {
		next := least(left, func(b *terrain.Building) float64 { return b.At.Dist(at) })
		left = slices.DeleteFunc(left, func(b *terrain.Building) bool { return b == next })
		round = append(round, next)
	}
	return round
}

// threat returns an enemy at a point or in a building, whose weapons are taken to be the usual ones.
func (s Situation) threat(at geom.Vec, in *terrain.Building) terrain.Threat {
	if in != nil {
		at = in.At
	}
	return terrain.Threat{At: at, Building: in, RangeM: s.Known.Catalog.SmallArmsRangeM()}
}

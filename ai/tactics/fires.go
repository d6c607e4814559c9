package tactics

import (
	"cmp"
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file is what a leader weighs before he calls for fire, and how he uses a drone.

// ObserverOf returns one of a side who could see rounds fall on a place, or zero. That is the caller if he can, and
// otherwise the nearest. A burst shows in the dark and through smoke, but not through fog.
func ObserverOf(m *terrain.Map, known *knowledge.Side, place *terrain.Place, caller event.EntityID) event.EntityID {
	const burstShowsM = 2000.0
	var able []*knowledge.Member
	for i := range known.Members {
		member := &known.Members[i]
		isGrounded := member.IsDrone() && (member.Vehicle.Drone.HeightM == 0 || member.Vehicle.Drone.Jammed)
		if member.Afoot() && !isGrounded && place.Dist(member.Pos.Vec) <= min(burstShowsM, known.VisibilityM) {
			able = append(able, member)
		}
	}

	rank := func(member *knowledge.Member) float64 {
		if member.Entity == caller {
			return -1
		}
		return member.Pos.Dist(place.At.Vec)
	}
	slices.SortStableFunc(able, func(a, b *knowledge.Member) int { return cmp.Compare(rank(a), rank(b)) })
	for _, member := range able {
		eye := m.BodyAt(member.Pos, event.Standing).Head()
		eye.Z += member.Vehicle.Drone.HeightM
		if SeesBursts(m, eye, place) {
			return member.Entity
		}
	}
	return 0
}

// SeesBursts reports whether bursts on a place would show from an eye, over whatever stands or grows there.
func SeesBursts(m *terrain.Map, eye terrain.Eye, place *terrain.Place) bool {
	const plumeM = 4.0
	points := []geom.Vec{place.At.Vec}
	if place.Path != nil {
		points = append(points, place.Path[0], place.Path[len(place.Path)-1])
	}

	return slices.ContainsFunc(points, func(at geom.Vec) bool {
		top := m.Height(at) + m.GrowthAt(at).Traits().HeightM
		if b := m.BuildingAt(at); b != nil {
			top = b.Top()
		}
		return m.Sight(eye, terrain.Eye{Vec3: at.At(top + plumeM)}) > 0
	})
}

// GunsFor returns the place in the side's list of the guns that the people would call on, or -1 if it has none.
func (s Situation) GunsFor(use catalog.Use, at geom.Vec, delivery catalog.Delivery) int {
	return s.Known.Fires.GunsFor(s.People[0], use, at, delivery)
}

// RoundsOnCall counts the rounds of a use that all the side's guns have.
func (s Situation) RoundsOnCall(use catalog.Use) (rounds int) {
	for _, g := range s.Known.Fires.Guns {
		rounds += g.Stock[use]
	}
	return rounds
}

// FinalTarget returns the nearest place on which a final protective fire has been planned, or nil.
func (s Situation) FinalTarget() *terrain.Place {
	var finals []*terrain.Place
	for _, t := range s.Known.Fires.Planned {
		if t.Final {
			finals = append(finals, t.Place)
		}
	}
	return least(finals, s.DistanceTo)
}

// TargetForBombs returns the middle of the biggest group of the enemy that has just been seen within a distance of a
// place, and that is at least clearM from the side's own. It is nil if there is none.
func (s Situation) TargetForBombs(place *terrain.Place, withinM, clearM float64) *terrain.Place {
	const (
		lately    = 20 * event.Second
		togetherM = 30.0
	)
	seen := slices.DeleteFunc(s.recentEnemies(lately), func(c *knowledge.Contact) bool {
		isProof := c.Platform != nil && c.Platform.Armoured
		return c.Kind != event.BlipEnemy || isProof || place.Dist(c.Pos.Vec) > withinM
	})

	var best *terrain.Place
	most := 0.0
	for _, c := range seen {
		var sum geom.Vec
		count := 0.0
		for _, other := range seen {
			if other.Pos.Within(c.Pos.Vec, togetherM) {
				sum = sum.Add(other.Pos.Vec)
				count++
			}
		}

		middle := sum.Scale(1 / count).On(geom.Ground)
		if group := terrain.Point(middle, ""); count > most && s.NearestFriend(group) >= clearM {
			best, most = group, count
		}
	}
	if best != nil {
		best.Spoken = "the enemy " + s.Map.Locate(best.At)
	}
	return best
}

// NearestFriend returns how far from a place the nearest of a side's living is. A drone does not count.
func NearestFriend(known *knowledge.Side, p *terrain.Place) float64 {
	nearest := terrain.MaxSizeM
	bounds := p.Bounds()
	for i := range known.Members {
		m := &known.Members[i]
		if bounds.Grow(nearest).Contains(m.Pos.Vec) && m.Living() && !m.IsDrone() {
			nearest = min(nearest, p.Dist(m.Pos.Vec))
		}
	}
	return nearest
}

// DroneStandsOffM is how far short of a place a drone watches it from, so as to be hard to hear and to hit.
const DroneStandsOffM = 200.0

// PostOverhead is where a drone watches a place from, which is on its operator's side.
func (s Situation) PostOverhead(target *terrain.Place) directive.Post {
	drone := s.Vehicle()
	home := drone.Pos
	if operator := drone.Vehicle.Drone.Operator; operator != 0 {
		home = s.Known.Member(operator).Pos
	}
	at := target.At.Step(home.Vec, DroneStandsOffM).On(geom.Ground)
	return directive.Post{Entity: drone.Entity, At: at, Watch: s.aimPoint(target, at.Vec)}
}

// BeyondLinkM returns how much further a place is from a drone's operator than its link reaches.
func (s Situation) BeyondLinkM(place *terrain.Place) float64 {
	drone := s.Vehicle()
	if drone == nil || drone.Vehicle.Drone.Operator == 0 {
		return 0
	}
	operator := s.Known.Member(drone.Vehicle.Drone.Operator)
	return max(0, s.Map.Decks.Apart(operator.Pos.Vec, place.At.Vec)-drone.Vehicle.LinkM)
}

// NearestDroneM returns how far off the nearest enemy drone is that has just been seen or heard.
func (s Situation) NearestDroneM() float64 {
	const lately = 15 * event.Second
	here := s.Centre()
	nearestM := terrain.MaxSizeM
	for i := range s.Pool.Contacts {
		c := &s.Pool.Contacts[i]
		if c.IsDrone() && c.Dangerous(s.Known.Now) && s.Known.Now-c.Noticed <= lately {
			nearestM = min(nearestM, c.Pos.Dist(here.Vec))
		}
	}
	return nearestM
}

// IsUnderCover reports whether someone has trees or a roof over him, or is below the ground.
func (s Situation) IsUnderCover(m *knowledge.Member) bool {
	isInHole := m.Hole.Within(m.Pos.Vec, terrain.OneManPitM)
	return m.Pos.Surface != geom.Ground || s.Map.Wooded(m.Pos.Vec) || isInHole || s.Map.IsDugIn(m.Pos.Vec)
}

// OverheadCover returns the nearest place within a distance that is well among trees or is a building, or nil.
func (s Situation) OverheadCover(withinM float64) *terrain.Place {
	from, r := s.Centre(), s.gatheredM()
	at, found := terrain.Search(from.Vec, withinM, func(p geom.Vec) bool {
		if b := s.Map.BuildingAt(p); b != nil {
			return len(s.Rooms(b.Place)) > 0 && !s.IsHeld(b.Place)
		}
		for _, offset := range [...]geom.Vec{{X: r}, {X: -r}, {Y: r}, {Y: -r}} {
			if !s.Map.Wooded(p.Add(offset)) {
				return false
			}
		}
		return s.Graph.Connected(from, p.On(geom.Ground))
	})
	if !found {
		return nil
	}
	if b := s.Map.BuildingAt(at); b != nil {
		return b.Place
	}
	return s.position(at.On(geom.Ground))
}

package tactics

import (
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/nav"
)

const (
	// parkWithinM is how near to a place a vehicle must be able to get.
	parkWithinM = 150.0
	// Someone has got to a place if he is this near to it, or still this near to where he was set down for it.
	atPlaceM = 40.0
	setDownM = 80.0
)

// Vehicle returns the vehicle that the situation is about, or nil if it is about people.
func (s Situation) Vehicle() *knowledge.Member {
	m := s.Known.Member(s.People[0])
	if m.Vehicle.Platform != nil {
		return m
	}
	return nil
}

// bodyAt returns the body that the people would have at a spot in a stance, or that their vehicle would.
func (s Situation) bodyAt(at geom.Pos, stance event.Stance) terrain.Body {
	if v := s.Vehicle(); v != nil && !v.Vehicle.Flies() {
		return s.Map.VehicleAt(at.Vec)
	}
	return s.Map.BodyAt(at, stance)
}

// canDriveTo is false only for a vehicle that cannot get to a spot.
func (s Situation) canDriveTo(at geom.Pos) bool {
	v := s.Vehicle()
	return v == nil || s.Graph.CanGo(v.Vehicle.Platform, v.Pos.Vec, at.Vec)
}

// Footing returns what a helicopter that landed at a place would come down on. An area is open if any of it is.
func Footing(m *terrain.Map, p *terrain.Place, helicopter *catalog.Platform) terrain.Footing {
	reachM := helicopter.ReachM()
	if p.Building != nil && m.ShipAt(p.At.Vec) == nil {
		return terrain.OnRoof
	}
	at, _ := terrain.Search(p.At.Vec, p.Radius, func(q geom.Vec) bool {
		return m.FootingAt(q, reachM) == terrain.OnOpenGround
	})
	return m.FootingAt(at, reachM)
}

// StoppingPlace returns the nearest spot to a point, within a distance, that the vehicle can land or park on. It keeps
// clear of the side's people and other vehicles, and at least shunM from any enemy who has been seen or has fired
// lately.
func (s Situation) StoppingPlace(near geom.Vec, withinM, shunM float64) (geom.Vec, bool) {
	v := s.Vehicle()
	goal := near.On(geom.Ground)
	if ship := s.Map.ShipAt(near); ship != nil {
		return ship.Spot, v.Vehicle.Flies() && ship.FlightDeck
	}
	model := v.Vehicle.Platform
	enemies := s.recentEnemies(2 * event.Minute)
	return terrain.Search(near, withinM, func(q geom.Vec) bool {
		switch {
		case slices.ContainsFunc(enemies, func(c *knowledge.Contact) bool { return c.Pos.Dist(q) < shunM }):
			return false
		case !model.Flies():
			isClear := s.Known.Barriers.At(q, nav.MobilityOf(model)) == nil
			return isClear && s.Graph.CanGo(model, v.Pos.Vec, q) && s.unclaimed(v, q)
		case s.Graph.Free(goal) && !s.Graph.Connected(goal, q.On(geom.Ground)):
			return false
		}
		return s.unclaimed(v, q) && s.Map.FootingAt(q, model.ReachM()) == terrain.OnOpenGround
	})
}

// RopingPlace returns the nearest spot to a place at which men could slide down a rope.
func (s Situation) RopingPlace(p *terrain.Place) (geom.Vec, bool) {
	const nearM = 30
	if ship := s.Map.ShipAt(p.At.Vec); ship != nil {
		return ship.Spot, true
	}
	return terrain.Search(p.At.Vec, p.Radius+nearM, func(q geom.Vec) bool {
		return s.Graph.Free(q.On(geom.Ground)) && s.unclaimed(s.Vehicle(), q)
	})
}

// unclaimed reports whether a spot is clear of where the side's other vehicles are bound, and of those who could not
// step aside.
func (s Situation) unclaimed(v *knowledge.Member, spot geom.Vec) bool {
	for i := range s.Known.Members {
		other := &s.Known.Members[i]
		if other != v && other.Carrier == 0 && claims(other, spot, v.Vehicle.Platform) {
			return false
		}
	}
	return true
}

// claims reports whether someone would be in the way of a vehicle that stopped at a spot.
func claims(m *knowledge.Member, spot geom.Vec, coming *catalog.Platform) bool {
	clearM := coming.ReachM() + 2
	switch {
	case m.IsDrone():
		return false
	case m.Vehicle.Platform != nil:
		return !m.Vehicle.Floats() && m.Post.Within(spot, coming.ApartM(m.Vehicle.Platform))
	case m.Fit() && coming.Flies():
		return m.Pos.Within(spot, clearM) || m.Post.Within(spot, clearM)
	default:
		return m.Wounded() && m.Pos.Within(spot, clearM)
	}
}

// vehicleCanReach reports whether a vehicle can get near a place.
func (s Situation) vehicleCanReach(v *knowledge.Member, p *terrain.Place) bool {
	if v.Vehicle.Floats() {
		return s.Map.AtSea(p.At.Vec)
	}
	_, found := terrain.Search(p.At.Vec, p.Radius+parkWithinM, func(q geom.Vec) bool {
		return s.Graph.CanGo(v.Vehicle.Platform, v.Pos.Vec, q)
	})
	return found
}

// GotTo reports whether someone is on the ground at a place, or where he was set down for it.
func GotTo(m *knowledge.Member, p *terrain.Place) bool {
	if m.Carrier != 0 {
		return false
	}
	whereSetDown := m.SetDown.For == p && m.Pos.Within(m.SetDown.At, setDownM)
	return whereSetDown || p.Dist(m.Pos.Vec) <= atPlaceM
}

// PostsToMount gathers the people abeam of a vehicle, and has them bring their wounded aboard. Some stay off it.
func (s Situation) PostsToMount(v *knowledge.Member, stay []event.EntityID, wounded Situation) []directive.Post {
	const abeamM = 14.0
	axes := geom.Axes{Origin: v.Pos.Vec, Forward: v.Vehicle.Facing}
	side := geom.V(abeamM, 0)
	if axes.ToLocal(s.Centre().Vec).X < 0 {
		side.X = -abeamM
	}
	posts := s.Only((*knowledge.Member).Afoot).PostsAt(terrain.Point(axes.ToMap(side).On(geom.Ground), ""))
	putAboard := func(*directive.Post) directive.Errand { return directive.Errand{Job: directive.PutAboard} }
	s.assignWounded(posts, wounded.woundedAfoot(), putAboard)
	for i := range posts {
		post := &posts[i]
		if slices.Contains(stay, post.Entity) {
			post.Stays = true
			post.At = s.Known.Member(post.Entity).Pos
		}
	}
	lying := func(m *knowledge.Member) bool { return m.Wounded() && m.Carrier == 0 }
	return append(posts, wounded.Only(func(m *knowledge.Member) bool { return !m.HandedOver }).PostsInPlace(lying)...)
}

// PostsInPlace leaves those who pass a test exactly where they are, fit or not.
func (s Situation) PostsInPlace(test func(*knowledge.Member) bool) []directive.Post {
	var posts []directive.Post
	for _, id := range s.Only(test).People {
		m := s.Known.Member(id)
		posts = append(posts, directive.Post{
			Entity: id,
			At:     m.Pos,
			Watch:  s.Map.EyeAt(m.Watch.On(geom.Ground), chestM),
		})
	}
	return posts
}

package scene3d

import (
	"math"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/sea"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/drawlist"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/meshes"
)

// afloat is the ships and the sea at a moment.
type afloat struct {
	decks geom.Decks
	waves meshes.Waves
	// changes counts the recorded changes of sea state that have been applied to surface.
	surface *sea.Surface
	changes int
}

// surveySea brings the ships' decks and the sea's surface up to the current moment.
func (s *Stage) surveySea() {
	if s.brief.Map.Ships == nil || s.brief.Sea == nil {
		return
	}
	s.decks = s.Decks()
	if s.surface == nil {
		s.surface = sea.NewSurface(*s.brief.Sea, s.brief.SeaSeed)
		s.waves = meshes.Waves{Land: s.land, Sees: s.list.Camera.Sees, Wake: s.wake}
	}
	for ; s.changes < len(s.Facts.Seas); s.changes++ {
		e := s.Facts.Seas[s.changes]
		s.surface.Change(*e.Body.(*event.Sea), e.Tick.Seconds())
	}
	s.ground = s.ground.WithDecks(s.decks)
}

func (s *Stage) addSea() {
	if s.surface == nil {
		return
	}
	eye := s.list.Camera.Eye
	c := &s.list.Camera
	centre := eye.Lerp(s.focus, 0.7).Along(geom3d.Bearing(c.HeadingDeg(), 0), 15)
	distM := float64(max(eye.Dist(s.focus), eye.Z) / s.view.Detail)
	s.add(drawlist.Ground, s.waves.Mesh(s.surface, s.nowS, centre.OnMap().Flat(), distM), drawlist.Outdoors)
	for n, deck := range s.decks[:min(len(s.decks), len(s.land.Ships))] {
		s.addShip(s.land.Ships[n], deck, s.brief.Map.Ships[n])
	}
	s.addLines()
}

// wake returns how much a ship's hull has churned the water at a point.
func (s *Stage) wake(p geom.Vec) (white float64) {
	for n, deck := range s.decks[:min(len(s.decks), len(s.land.Ships))] {
		half := s.land.Ships[n].Deck.Max
		at := deck.Level().ToLocal(p)
		aft := float64(half.Y)*0.93 - at.Y
		speed := min(1, float64(s.Frame.Ships[n].Speed)/1000)
		if aft < 0 {
			continue
		}
		wideM := float64(half.X)*min(1, aft/28) + 2.5 + aft/50
		astern := max(0, aft-2*float64(half.Y))
		white = max(white, speed*geom.Clamp((wideM-math.Abs(at.X))/2.5, 0, 0.8)*max(0, 1-astern/220)/(1+astern/60))
	}
	return white
}

func (s *Stage) addShip(ship *meshes.Ship, deck geom.Deck, plan *terrain.Ship) {
	const minPxPerMForRails = 7
	place := geom3d.Afloat(deck)
	centre, radius := ship.Hull.Sphere()
	s.list.Add(drawlist.Ground, drawlist.Item{Mesh: &ship.Deck, Place: place})
	s.list.Add(drawlist.Decal, drawlist.Item{Mesh: &ship.Markings, Place: place})
	s.list.Add(drawlist.Solid, drawlist.Item{Mesh: &ship.Hull, Place: place})
	if s.pxPerM(place.Of(centre), radius) > minPxPerMForRails {
		s.list.Add(drawlist.Solid, drawlist.Item{Mesh: &ship.Rails, Place: place})
	}
	for i, h := range ship.Houses {
		s.addHouse(h, place, meshes.SteelLeaf)
		if s.lifted[h.Building] == 0 {
			s.list.Add(drawlist.Solid, drawlist.Item{Mesh: ship.Tops[i], Place: place})
			s.addFlatShadow(drawlist.Item{Mesh: h.Block(), Place: place}, place.Of(geom3d.At(h.At.At(plan.DeckM))).Z)
		}
	}
}

// addLines adds the highlines with their loads, and the ropes of helicopters.
func (s *Stage) addLines() {
	const wire = geom3d.Colour(0x23262A)
	for i, h := range s.Frame.Highlines {
		was := h
		if s.Before != nil && i < len(s.Before.Highlines) && s.Before.Highlines[i].Loaded == h.Loaded {
			was = s.Before.Highlines[i]
		}
		at := func(before, now event.Spot) geom3d.Vec { return geom3d.At(before.Metres().Lerp(now.Metres(), s.Blend)) }
		ends := [...]geom3d.Vec{at(was.From, h.From), at(was.To, h.To)}
		bight := ends[0].Lerp(ends[1], 0.5).Along(geom3d.Z, -0.3)
		if h.Loaded {
			bight = at(was.Trolley, h.Trolley)
			s.list.Add(drawlist.Solid, drawlist.Item{Mesh: meshes.Stores, Place: geom3d.Placed(bight, geom3d.Still, 1)})
		}
		_, post := s.shape(0x7F8791)
		for _, end := range ends {
			s.addStreak(end, bight, 0.04, wire, 1)
			upright := geom3d.Stretched(end.Along(geom3d.Z, -10), geom3d.Still, v(0.3, 0.3, 10.4))
			s.list.Add(drawlist.Solid, drawlist.Item{Mesh: post, Place: upright})
		}
	}
}

func (s *Stage) addRope(a *actor) {
	s.addStreak(a.at.Along(geom3d.Z, 1), v(a.at.X, a.at.Y, s.floorUnder(a.at)), 0.03, 0x3A3426, 1)
}

// floorUnder returns the height of the deck or the ground beneath a point.
func (s *Stage) floorUnder(p geom3d.Vec) float32 {
	for _, ship := range s.ground.Ships[:min(len(s.decks), len(s.ground.Ships))] {
		at := s.decks.From(ship.Spot, p.OnMap()).Flat()
		if ship.Outline.Contains(at) {
			return float32(s.decks.ToMap(at.At(ship.DeckM)).Z)
		}
	}
	return s.land.On(p.OnMap().Flat()).Z
}

// shipOf returns the plan of the ship that an actor is, or nil.
func (s *Stage) shipOf(a *actor) *terrain.Ship {
	for n, pose := range s.Frame.Ships {
		if a != nil && pose.Entity == a.Entity && n < len(s.ground.Ships) {
			return s.ground.Ships[n]
		}
	}
	return nil
}

// lookout returns the viewpoint on a ship, with its turn from her bow and its pitch. It is the landing officer's place
// by the hangar if she has a flight deck, and otherwise a point above her bridge.
func lookout(ship *terrain.Ship) (at geom.Vec3, turnDeg, pitchDeg float32) {
	house := ship.Houses[0]
	box := house.Outline.Bounds()
	if ship.FlightDeck {
		return geom.V(box.Min.X+1, box.Min.Y-1).At(ship.DeckM + 2.4), 172, 6
	}
	return geom.V(0, box.Max.Y).At(house.Top() + 1.7), 0, -6
}

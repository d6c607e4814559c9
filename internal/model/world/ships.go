package world

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/sea"
	"hotwash/internal/model/terrain"
)

const (
	frameS = float64(event.TicksPerFrame) / float64(event.Second)
	// remembered is how many frames of her deck's motion a ship keeps.
	remembered = 1200
)

// Ship is a ship afloat.
type Ship struct {
	*sea.Ship
	Plan   *terrain.Ship
	Entity *Entity
	Pose   event.ShipPose
	// Officer is set if the trainee is her landing officer.
	Officer bool
	// Patrol is the round that she steams until she is ordered otherwise.
	Patrol geom.Path
	// Line is the highline that she has rigged, or nil.
	Line *Line

	readings []sea.Reading
}

// Line is a highline, from the ship that rigged it.
type Line struct {
	*sea.Highline
	To *Ship
	// Crossed counts the loads that have arrived by it.
	Crossed int
	sent    event.ID
}

// AddShip floats the ship that an entity is.
func (w *World) AddShip(s *Ship) {
	if w.Ships == nil {
		w.Ships = make([]*Ship, len(w.Map.Ships))
		w.Map = w.Map.WithDecks(make(geom.Decks, len(w.Map.Ships)))
	}
	w.Ships[s.Plan.Berth()] = s
	s.Entity.Ship = s
	w.float(s)
}

// ShipAt returns the ship that a point is aboard, or nil.
func (w *World) ShipAt(p geom.Vec) *Ship {
	if plan := w.Map.ShipAt(p); plan != nil {
		return w.Ships[plan.Berth()]
	}
	return nil
}

func (w *World) sail() {
	for _, s := range w.Ships {
		if w.Now > 0 {
			s.AdvanceTo(float64(w.Now) / float64(event.Second))
		}
		if o := s.Entity.Outside; o != nil {
			s.ride(o, w.Now)
		}
		w.float(s)
	}
	for _, s := range w.Ships {
		if s.Line != nil && s.Line.Advance(frameS) {
			w.transfer(s, s.Line.ClearanceM < 0, s.Line.sent)
		}
	}
}

// float takes a ship's pose. Everything else goes by that, so that it agrees with the recording to the digit.
func (w *World) float(s *Ship) {
	s.Pose = s.Ship.Pose(s.Plan.LandingSpot(), w.Wind())
	s.Pose.Entity = s.Entity.ID

	if len(s.readings) == 2*remembered {
		s.readings = append(s.readings[:0], s.readings[remembered:]...)
	}
	s.readings = append(s.readings, sea.Read(s.Pose))

	deck := s.Pose.Deck()
	w.Map.Decks[s.Plan.Berth()] = deck
	w.Move(s.Entity, deck.Origin.Flat(), deck.Origin.Z, deck.Level().Forward)
}

// Peak returns the most that her deck has done over the last so many seconds.
func (s *Ship) Peak(seconds float64) sea.Reading {
	frames := int(event.TickAt(seconds) / event.TicksPerFrame)
	return sea.Peak(s.readings[max(0, len(s.readings)-1-frames):])
}

// Tipping returns how near the deck is to tipping someone over, were he standing. It is zero ashore.
func (w *World) Tipping(p *Entity) float64 {
	if s := w.ShipAt(p.Pos.Vec); s != nil {
		return s.Motion.Tipping(s.Plan.Local(p.Pos.Vec).At(p.Z))
	}
	return 0
}

// Rig passes a highline from one ship to another.
func (s *Ship) Rig(to *Ship) {
	s.Line = &Line{Highline: sea.Connect(sea.UsualRig, s.Ship, to.Ship), To: to}
}

// SendLoad starts a load across her highline.
func (s *Ship) SendLoad(cause event.ID) {
	s.Line.Send()
	s.Line.sent = cause
}

// Unrig casts a ship's highline off, and loses any load that is on it.
func (w *World) Unrig(s *Ship, cause event.ID) {
	if s.Line != nil && s.Line.Loaded {
		w.transfer(s, true, cause)
	}
	s.Line = nil
}

func (w *World) transfer(s *Ship, lost bool, cause event.ID) {
	l := s.Line
	w.Log.Add(
		&event.Transfer{Entity: s.Entity.ID, To: l.To.Entity.ID, ClearanceM: geom.Round(l.ClearanceM, 1), Lost: lost},
		cause,
	)
	if !lost {
		l.Crossed++
	}
}

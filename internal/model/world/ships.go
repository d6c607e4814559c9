package world

import (
	"math"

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
	s.Entity.Craft.Ship = s
	w.float(s)
}

// ShipAt returns the ship that a point is aboard, or nil.
func (w *World) ShipAt(p geom.Vec) *Ship {
	if plan := w.Map.ShipAt(p); plan != nil {
		return w.Ships[plan.Berth()]
	}
	return nil
}

// IsShip reports whether the entity is a ship, which nobody sights or fires on.
func (p *Entity) IsShip() bool { return p.Craft != nil && p.Craft.Floats }

// Where returns where one entity is in another's coordinates, whichever ship each is on.
func (w *World) Where(from, other *Entity) geom.Vec {
	if w.Ships == nil {
		return other.Pos.Vec
	}
	return w.Map.Decks.FlatFrom(from.Pos.Vec, other.Pos.Vec)
}

// Reaching returns a box that holds everyone whom Where might put in another. With ships that is everywhere.
func (w *World) Reaching(box geom.Box) geom.Box {
	if w.Ships == nil {
		return box
	}
	return box.Grow(math.Inf(1))
}

// Apart returns the distance between two entities.
func (w *World) Apart(a, b *Entity) float64 { return a.Pos.Dist(w.Where(a, b)) }

// Wind returns the mean wind.
func (w *World) Wind() geom.Vec { return w.weather.Wind() }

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
	deck := s.Pose.Deck()
	s.readings = append(s.readings, sea.Read(s.Pose))
	w.Map.Decks[s.Plan.Berth()] = deck
	w.Move(s.Entity, deck.Origin.Flat(), deck.Origin.Z, deck.Level().Forward)
}

// Peak returns the most that her deck has done over the last so many seconds.
func (s *Ship) Peak(seconds float64) sea.Reading {
	return sea.Peak(s.readings[max(0, len(s.readings)-1-int(event.TickAt(seconds)/event.TicksPerFrame)):])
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
	w.Log.Add(&event.Transfer{Entity: s.Entity.ID, To: l.To.Entity.ID, ClearanceM: geom.Round(l.ClearanceM, 1), Lost: lost}, cause)
	if !lost {
		l.Crossed++
	}
}

// Frame returns the moment as a frame, with some blips.
func (w *World) Frame(blips []event.Blip) *event.Frame {
	f := &event.Frame{Tick: w.Now, Poses: w.poses(), Blips: blips}
	if w.Ships == nil {
		return f
	}
	for _, s := range w.Ships {
		f.Ships = append(f.Ships, s.Pose)
		if l := s.Line; l != nil {
			f.Highlines = append(f.Highlines, event.Highline{From: event.SpotAt(l.Ends[0]), To: event.SpotAt(l.Ends[1]), Trolley: event.SpotAt(l.Trolley), Loaded: l.Loaded})
		}
	}
	return f.Float()
}

// OnMap returns blips with those that are aboard ships moved to where they truly are.
func (w *World) OnMap(blips []event.Blip) (moved []event.Blip) {
	if w.Ships == nil {
		return blips
	}
	for _, b := range blips {
		b.Spot = event.SpotAt(w.Map.Decks.ToMap(b.Metres()))
		moved = append(moved, b)
	}
	return moved
}

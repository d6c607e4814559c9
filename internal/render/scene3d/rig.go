package scene3d

import (
	"cmp"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/drawlist"
	"hotwash/internal/render/geom3d"
)

// Mode is a way of holding the camera.
type Mode int

// The modes. All but Free follow whoever is selected.
const (
	// Orbit circles the selection, at a heading on the map.
	Orbit Mode = iota
	// Ride keeps a fixed offset from the followed person, and turns as he does.
	Ride
	// Eyes sees what the followed person can see.
	Eyes
	// Free stays wherever Rig.At puts it.
	Free
)

// The fields of view, from top to bottom.
const (
	usualFieldDeg      = 45
	eyesFieldDeg       = 60
	binocularsFieldDeg = 8
)

// Rig is where the camera is.
type Rig struct {
	Mode Mode
	// HeadingDeg is measured from north, except that for Ride and Eyes it is from the way that the followed person
	// faces. PitchDeg is above the horizontal.
	HeadingDeg, PitchDeg float32
	// DistM is how far back it is from what it follows. At is where a Free camera is.
	DistM float32
	At    geom3d.Vec
	// Hands, if not nil, is the trainee's live controls. The Eyes camera then uses them instead of the frame, which
	// lags a moment behind.
	Hands *event.Controls
	// OnDeck makes a camera that rides with a ship look at her landing spot.
	OnDeck bool
}

// followed returns the actor that Ride and Eyes follow: the selected person, or the selected unit's first fit member.
func (s *Stage) followed() (first *actor) {
	for _, p := range s.Selected.People() {
		a := s.actors[p.Entity]
		if a != nil && a.onStage && (first == nil || first.Health != event.Fit && a.Health == event.Fit) {
			first = a
		}
	}
	return first
}

// Followed returns the person that Ride and Eyes follow, or nil.
func (s *Stage) Followed() *facts.Person {
	if a := s.followed(); a != nil {
		return a.who
	}
	return nil
}

// Focus returns the middle of the selection, and how far it spreads. With none, it gives the whole map.
func (s *Stage) Focus() (middle geom3d.Vec, radiusM float32) {
	var around geom3d.Mesh
	for _, fitOnly := range []bool{true, false} {
		for _, p := range s.Selected.People() {
			a := s.actors[p.Entity]
			if a != nil && a.onStage && (!fitOnly || a.Health == event.Fit) {
				around.Put(a.at.Along(geom3d.Z, 1))
			}
		}
		if len(around.Points) > 0 {
			break
		}
	}
	if len(around.Points) == 0 {
		return s.land.On(s.ground.Bounds().Centre()), float32(s.ground.Size.Len() / 2.6)
	}
	middle, radiusM = around.Sphere()
	if s.followed().who.IsVehicle() {
		radiusM += float32(max(7, s.followed().who.Platform().NoseM))
	}
	return middle, radiusM
}

// Framed returns a rig that shows the selection well.
func (s *Stage) Framed(mode Mode) Rig {
	_, radiusM := s.Focus()
	rig := Rig{Mode: mode, PitchDeg: -24, DistM: 9 + 1.9*radiusM}
	a := s.followed()
	switch {
	case mode == Eyes:
		return Rig{Mode: Eyes}
	case mode == Ride && a != nil:
		rig.PitchDeg = -14
		rig.DistM = 4.5
		if a.who.IsVehicle() {
			rig.DistM = max(24, 2.4*radiusM)
		}
	case a != nil:
		rig.HeadingDeg = a.facingDeg + 35
		if a.Surface != geom.Ground {
			rig.PitchDeg = -55
			rig.DistM += 8
		}
	default:
		rig.PitchDeg = -35
	}
	return rig
}

// Camera returns the camera of the last display list.
func (s *Stage) Camera() *drawlist.Camera { return &s.list.Camera }

// Binoculars reports whether the last display list was seen through binoculars.
func (s *Stage) Binoculars() bool { return s.viewer != nil && s.viewer.hands(s).Binoculars }

func (a *actor) hands(s *Stage) *event.Controls {
	return cmp.Or(s.view.Hands, a.who.Held(s.Frame.Tick), &event.Controls{})
}

// aim places the camera.
func (s *Stage) aim() drawlist.Camera {
	const clearM = 0.4
	rig := s.view.Rig
	a := s.followed()
	field := float32(usualFieldDeg)
	ship := s.shipOf(a)
	s.focus, _ = s.Focus()
	s.viewer = nil
	switch {
	case rig.Mode == Free:
		s.focus = rig.At
	case rig.Mode == Eyes && ship != nil:
		at, turnDeg, pitchDeg := lookout(ship)
		s.viewer = a
		s.eye = terrain.Eye{Vec3: at}
		s.focus = geom3d.At(s.decks.ToMap(at))
		headingDeg := rig.HeadingDeg + s.bowDeg(at) + turnDeg
		return drawlist.Look(s.focus, headingDeg, rig.PitchDeg+pitchDeg, eyesFieldDeg, s.view.Width, s.view.Height)
	case rig.Mode == Eyes && a != nil:
		s.viewer = a
		s.focus = a.at.Along(geom3d.Z, a.eyeM)
		field = eyesFieldDeg
		hands := a.hands(s)
		rig.HeadingDeg += a.facingDeg
		rig.PitchDeg += float32(hands.PitchDeg)
		if s.view.Hands != nil {
			rig.HeadingDeg = float32(hands.HeadingDeg) + s.bowDeg(a.plan)
		}
		if hands.Binoculars {
			field = binocularsFieldDeg
		}
		model := a.who.Platform()
		if model != nil && model.Flies() {
			s.focus = s.focus.Along(geom3d.Bearing(a.facingDeg, 0), float32(model.NoseM)*0.7)
		}
		s.eye = terrain.Eye{Vec3: a.plan.Along(s.focus.Sub(a.at).OnMap(), 1), Floor: s.ground.Floor(a.Surface)}
		return drawlist.Look(s.focus, rig.HeadingDeg, rig.PitchDeg, field, s.view.Width, s.view.Height)
	case rig.Mode == Ride && a != nil:
		if ship != nil { // follow her course and not her rocking, or she would seem to lie still
			var aboard geom.Vec // amidships
			if rig.OnDeck {
				aboard = ship.Local(ship.Spot)
			}
			at := s.decks[ship.Berth()].Level().ToMap(aboard)
			rig.HeadingDeg += s.bowDeg(ship.Spot.At(0))
			s.focus = geom3d.At(at.At(ship.DeckM + 2))
		} else {
			rig.HeadingDeg += a.facingDeg
			s.focus = a.at.Along(geom3d.Z, a.eyeM)
		}
		fallthrough
	default:
		rig.At = s.focus.Along(geom3d.Bearing(rig.HeadingDeg, rig.PitchDeg), -max(1, rig.DistM))
	}
	rig.At.Z = max(rig.At.Z, s.land.On(rig.At.OnMap().Flat()).Z+clearM)
	return drawlist.Look(rig.At, rig.HeadingDeg, rig.PitchDeg, field, s.view.Width, s.view.Height)
}

// bowDeg returns the heading of the ship that a point is on, and ashore zero.
func (s *Stage) bowDeg(at geom.Vec3) float32 {
	return float32(s.decks.Facing(at.Flat(), geom.MapAxes.Forward).Heading())
}

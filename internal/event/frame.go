package event

import (
	"math"

	"hotwash/internal/geom"
)

// Frame is where everyone is at one moment. It never changes once it is made.
type Frame struct {
	Tick Tick
	// Poses is the truth, in order of entity.
	Poses []Pose
	// Blips is what blue's commander has been told about other people.
	Blips []Blip
}

// Spot is a position in whole centimetres.
type Spot struct{ X, Y, Z int32 }

// SpotAt rounds a position to the centimetre.
func SpotAt(p geom.Vec3) Spot {
	return Spot{int32(math.Round(p.X * 100)), int32(math.Round(p.Y * 100)), int32(math.Round(p.Z * 100))}
}

// Metres converts the spot back to metres.
func (s Spot) Metres() geom.Vec3 {
	return geom.Vec3{X: float64(s.X) / 100, Y: float64(s.Y) / 100, Z: float64(s.Z) / 100}
}

// Flat returns the spot on the map, in metres.
func (s Spot) Flat() geom.Vec { return s.Metres().Flat() }

// Pose is one entity in a frame.
type Pose struct {
	Entity EntityID
	Spot
	Surface    geom.Surface
	HeadingDeg uint16
	Stance     Stance
	Health     Health
	// Suppression is in tenths.
	Suppression uint8
	// Carrier is the vehicle that a person is aboard.
	Carrier EntityID
	Marks   Marks
	// Rotor is a helicopter's rotor speed, in tenths of the full.
	Rotor uint8
}

// Marks is what else can be seen of a person.
type Marks uint8

// The marks.
const (
	Carried Marks = 1 << iota
	Treated
	Surrendered
	Aiming
	Jumping
	// WavingOn and Halting are a leader's hand signals.
	WavingOn
	Halting
)

// Active reports whether a person is on his own feet and in the fight.
func (p Pose) Active() bool { return p.Health == Fit && p.Carrier == 0 && p.Marks&Surrendered == 0 }

// BlipKind is what a reported person is believed to be.
type BlipKind uint8

// The kinds of blip.
const (
	BlipHeard BlipKind = iota
	BlipEnemy
	BlipEnemyDown
	BlipCivilian
	// BlipReference is no contact, but the reference point of a team that is steered by hand, or the trainee's place in his unit.
	BlipReference
)

// Blip is a contact on the commander's map.
type Blip struct {
	Entity EntityID
	Spot
	Kind BlipKind
	// Noticed is when they were last seen or heard.
	Noticed Tick
	// Model numbers the model of a vehicle, and is zero for a person.
	Model      uint8
	HeadingDeg uint16
}

// Pose finds an entity in the frame.
func (f *Frame) Pose(id EntityID) (Pose, bool) {
	if i := int(id) - 1; i >= 0 && i < len(f.Poses) && f.Poses[i].Entity == id {
		return f.Poses[i], true
	}
	for _, p := range f.Poses {
		if p.Entity == id {
			return p, true
		}
	}
	return Pose{}, false
}

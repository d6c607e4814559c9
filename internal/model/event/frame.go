package event

import (
	"math"

	"hotwash/internal/base/geom"
)

// Frame is where everyone is at one moment. It never changes once it is made.
type Frame struct {
	Tick Tick
	// Poses is the truth, in order of entity.
	Poses []Pose
	// Blips is what blue's commander has been told about other people.
	Blips []Blip
	// Ships is by berth. Every side knows where they are.
	Ships     []ShipPose
	Highlines []Highline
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
	// Aboard is where it is on the plan of a ship, if it is on one.
	Aboard     Spot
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
	// Roping marks a man on a rope, and the helicopter that it hangs from.
	Roping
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
	// BlipReference is no contact, but the reference point of a team that is steered by hand, or the trainee's place in
	// his unit.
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
	i := int(id) - 1
	if i >= 0 && i < len(f.Poses) && f.Poses[i].Entity == id {
		return f.Poses[i], true
	}
	for _, p := range f.Poses {
		if p.Entity == id {
			return p, true
		}
	}
	return Pose{}, false
}

// Plan returns where it is on the map's own terms, which aboard a ship is at her berth.
func (p Pose) Plan() geom.Pos {
	if p.Aboard != (Spot{}) {
		return p.Aboard.Flat().On(p.Surface)
	}
	return p.Flat().On(p.Surface)
}

// Decks returns where the frame's ships are.
func (f *Frame) Decks() (decks geom.Decks) {
	for _, s := range f.Ships {
		decks = append(decks, s.Deck())
	}
	return decks
}

// ShipOf returns the ship that something is on, or nil.
func (f *Frame) ShipOf(p Pose) *ShipPose {
	n := p.Plan().Berth()
	if n != geom.Ashore && n < len(f.Ships) {
		return &f.Ships[n]
	}
	return nil
}

// CarrierOf returns the vehicle or the ship that something is directly on, or zero.
func (f *Frame) CarrierOf(p Pose) EntityID {
	ship := f.ShipOf(p)
	if ship != nil && p.Carrier == 0 {
		return ship.Entity
	}
	return p.Carrier
}

// Float finishes a frame whose poses aboard ships are still at their berths, by carrying them to where they truly are.
func (f *Frame) Float() *Frame {
	decks := f.Decks()
	if decks == nil {
		return f
	}
	for i := range f.Poses {
		p := &f.Poses[i]
		if ship := f.ShipOf(*p); ship != nil {
			p.Aboard = p.Spot
			p.Spot = SpotAt(decks.ToMap(p.Metres()))
			p.HeadingDeg = (p.HeadingDeg + ship.headingDeg()) % 360
		}
	}
	return f
}

// Berthed undoes Float for one pose. Someone who stands still on a deck is then the same from frame to frame.
func (f *Frame) Berthed(p Pose) Pose {
	if ship := f.ShipOf(p); ship != nil {
		p.Spot = p.Aboard
		p.Aboard = Spot{}
		p.HeadingDeg = (p.HeadingDeg + 360 - ship.headingDeg()) % 360
	}
	return p
}

// HeavySuppression is that at which a man is shown, and spoken of, as pinned down.
const HeavySuppression = 7

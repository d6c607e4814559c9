package world

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// Kind says which of its parts an entity has.
type Kind uint8

// The kinds of entity.
const (
	PersonKind Kind = iota
	VehicleKind
	ShipKind
	DroneKind
)

// Entity is anything that has a name and a place on the map: a person, a vehicle, a drone or a ship.
// A vehicle's crew sees, chooses and fires as one, so they are part of its entity.
//
// The fields that are read of everyone at every frame come first, so that they share the processor's cache lines.
type Entity struct {
	Pos    geom.Pos
	Z      float64
	ID     event.EntityID
	Kind   Kind
	Stance event.Stance
	Health event.Health
	// Absent is set for a reinforcement that has not yet arrived.
	Absent      bool
	Surrendered bool
	// sides is the set of its own side.
	sides Sides

	// A person has the first of these, a vehicle or a drone the second, and a ship the second and the third.
	Person  *Person
	Vehicle *Vehicle
	Ship    *Ship
	// Outside is nil unless another program moves it.
	Outside *Outside
	// Carrier is the vehicle that it is aboard, or nil.
	Carrier *Entity

	Facing geom.Vec
	filed  filing
	Last   History
	Room   *terrain.Room

	Name     string
	Side     event.Side
	Arms     Arms
	Sight    catalog.Sight
	Training catalog.Training
	// JamsM is how far off it cuts the link of an enemy's drone.
	JamsM float64
	// Created is the event that introduced it.
	Created event.ID
}

// Arms is what an entity has to fire.
type Arms struct {
	// Weapon is nil for a civilian or an unarmed vehicle.
	Weapon *catalog.Weapon
	Ammo   int
	// Heavy is a second weapon, for use on vehicles, or a mortar. It may be nil.
	Heavy     *catalog.Weapon
	HeavyAmmo int

	// fired counts its rounds, so that each gets its own roll of the dice.
	fired int
}

// History is when each of some things last happened to an entity.
type History struct {
	// Change is when it moved or changed stance, and so could see or be seen anew.
	Change event.Tick
	Step   event.Tick
	Shot   event.Tick
	// Threat is the last round that came near it.
	Threat Threat
	// Piercing is the last round that was fired at it and could have pierced its armour.
	Piercing Threat
	// Casualty is the event that last hurt it, or took it out of the fight.
	Casualty event.ID
	halt     halt
}

// Threat is a round as its target knows it.
type Threat struct {
	From  terrain.Eye
	At    event.Tick
	Event event.ID
	// IsBomb is set if it was a mortar bomb or a shell, and so more are likely to follow.
	IsBomb bool
}

// filing is what the world keeps about an entity only to save time.
type filing struct {
	cell       int32
	nextInCell *Entity
	// headingDeg is that of the facing that the last frame showed.
	facing     geom.Vec
	headingDeg uint16
}

// IsPerson reports whether it is a soldier, a fighter or a civilian.
func (e *Entity) IsPerson() bool { return e.Kind == PersonKind }

// IsShip reports whether it is a ship, which nobody sights or fires on.
func (e *Entity) IsShip() bool { return e.Kind == ShipKind }

// IsDrone reports whether it is a drone, which is too small and too high to be in anyone's way.
func (e *Entity) IsDrone() bool { return e.Kind == DroneKind }

// IsStowed reports whether it is a drone that its operator is carrying, where nobody can see it.
func (e *Entity) IsStowed() bool { return e.IsDrone() && e.Vehicle.Rotor == 0 }

// IsArmoured reports whether it is a vehicle that only a piercing weapon can stop.
func (e *Entity) IsArmoured() bool { return !e.IsPerson() && e.Vehicle.Platform.Armoured }

// Is reports whether it is a person with a trade.
func (e *Entity) Is(trade catalog.Trade) bool { return e.IsPerson() && e.Person.Trade == trade }

// AspectFrom returns the side that it shows to a point.
func (e *Entity) AspectFrom(p geom.Vec) event.Aspect {
	const within45 = 0.707
	switch ahead := e.Pos.Toward(p).Dot(e.Facing); {
	case ahead > within45:
		return event.Front
	case ahead < -within45:
		return event.Rear
	default:
		return event.Flank
	}
}

// Fit reports whether it can act.
func (e *Entity) Fit() bool { return e.Health == event.Fit && !e.Surrendered && !e.Absent }

// Afoot reports whether it is a fit person who is aboard nothing.
func (e *Entity) Afoot() bool { return e.Fit() && e.IsPerson() && e.Carrier == nil }

// CanFight reports whether it is fit and has something to fire.
func (e *Entity) CanFight() bool { return e.Fit() && e.Arms.Ammo > 0 }

// Immobile reports whether it is a vehicle that can no longer move.
func (e *Entity) Immobile() bool { return !e.IsPerson() && e.Vehicle.Immobile }

// Disguised reports whether it is a fighter without a uniform, who passes for a civilian until he shows a weapon.
func (e *Entity) Disguised() bool { return e.IsPerson() && e.Person.NoUniform }

// Platform returns its type in the catalog, or nil for a person.
func (e *Entity) Platform() *catalog.Platform {
	if e.IsPerson() {
		return nil
	}
	return e.Vehicle.Platform
}

// Suppression runs from 0, calm, to 1. A crew has nowhere to duck, and is never suppressed.
func (e *Entity) Suppression() float64 {
	if !e.IsPerson() {
		return 0
	}
	return e.Person.Suppression
}

// Unsteadiness is how much fire spoils an entity's shooting. A man who has been pinned for a while stays shaky for
// as long again.
func (e *Entity) Unsteadiness() float64 {
	if !e.IsPerson() {
		return 0
	}
	return max(e.Person.Suppression, e.Person.Strain)
}

// Axes returns its own axes: x to its right, and y ahead.
func (e *Entity) Axes() geom.Axes { return geom.Axes{Origin: e.Pos.Vec, Forward: e.Facing} }

package scenario

import (
	"cmp"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/sea"
	"hotwash/internal/model/terrain"
)

// ForceKind is the function that a mission made a force with.
type ForceKind string

// The kinds of force. The first six are shorthands for unit types, and a Unit names its own.
const (
	Commander ForceKind = "commander"
	Platoon   ForceKind = "platoon"
	Squad     ForceKind = "squad"
	Team      ForceKind = "team"
	Cell      ForceKind = "cell"
	Crowd     ForceKind = "crowd"
	Unit      ForceKind = "unit"
	Vehicle   ForceKind = "vehicle"
)

// Force is some people who start together, or one vehicle.
type Force struct {
	Kind  ForceKind
	Side  event.Side
	Name  string
	Place *terrain.Place
	// Carries lists its extra equipment, in the catalog's words.
	Carries []string
	// Late is set if it stays off the map until it is called for.
	Late   bool
	Origin event.Origin

	// These are for people. Size is as for catalog.Strength.
	Type      *catalog.UnitType
	Size      int
	NoUniform bool
	// Trainee is set if the trainee is the last of its people, and not the commander.
	Trainee bool
	// Aboard names the vehicle that they start in.
	Aboard string

	// These are for a vehicle.
	Platform  *catalog.Platform
	Seats     int
	FacingDeg *float64
	// PartOf names the unit whose own vehicle it is, and FlownBy the unit that flies a drone.
	PartOf, FlownBy string

	// These are for a helicopter.
	Hovering bool
	FuelS    float64
	Limits   event.DeckLimits

	// These are for a ship. She has her hull's response unless she has a Table or a Record.
	Ship   *terrain.Ship
	Knots  float64
	Patrol geom.Path
	Table  *sea.Table
	Record *sea.Record
}

// ComesWith reports whether two forces arrive together, as a vehicle and its passengers do, or a unit and its vehicles.
func (f *Force) ComesWith(other *Force) bool {
	return f.Side == other.Side && f.arrivesAs() == other.arrivesAs()
}

func (f *Force) arrivesAs() string { return cmp.Or(f.Aboard, f.PartOf, f.FlownBy, f.Name) }

// People counts the people in one of the scenario's forces. A vehicle's crew are not counted.
func (s *Scenario) People(f Force) int {
	if f.Type == nil {
		return 0
	}
	return s.Catalog.Strength(f.Type, f.Size)
}

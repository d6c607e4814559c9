package catalog

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// UnitType is the make-up of a unit.
type UnitType struct {
	Name string `json:"name"`
	// Shorthand is the function with which a mission makes one, if it has one of its own.
	Shorthand string        `json:"shorthand,omitempty"`
	Echelon   event.Echelon `json:"echelon"`
	Training  TrainingName  `json:"training"`
	// Arm decides its symbol on the map.
	Arm event.Arm `json:"arm,omitempty"`
	// Carries lists what its people and those of its parts always have, besides what their force lists.
	Carries []string `json:"carries,omitempty"`
	// People are those who are in none of its parts, the most senior first.
	People []Member `json:"people,omitempty"`
	// Parts names the types of its sub-units.
	Parts []string `json:"parts,omitempty"`
	// Vehicles names the platforms of its own vehicles. A type that has those needs no people.
	Vehicles []string `json:"vehicles,omitempty"`
	// Fill is repeated to bring it up to the size that a mission asks for. A type without one has a fixed size.
	Fill []Member `json:"fill,omitempty"`
	// TeamSize, if it is not zero, has those people form teams when there are more than one team's worth.
	TeamSize int `json:"team_size,omitempty"`
}

// EntryName implements Entry.
func (t *UnitType) EntryName() string { return t.Name }

// Member is one person of a unit type.
type Member struct {
	// Rank is empty for a civilian.
	Rank        string   `json:"rank,omitempty"`
	Role        string   `json:"role"`
	Weapon      string   `json:"weapon,omitempty"`
	HeavyWeapon string   `json:"heavy_weapon,omitempty"`
	Sensors     []string `json:"sensors,omitempty"`
	Trade       Trade    `json:"trade,omitempty"`
}

// Trade is a skill that most soldiers lack.
type Trade string

// A medic dresses wounds faster and better. An engineer spots mines, and digs faster.
const (
	Medic    Trade = "medic"
	Engineer Trade = "engineer"
)

// TrainingName picks the game values for skill, armour and resolve.
type TrainingName string

// The trainings.
const (
	Soldier TrainingName = "soldier"
	Fighter TrainingName = "fighter"
)

// Bounds on a unit type.
const (
	MostParts   = 12
	MostMembers = 100
)

// Shorthand returns the unit type that one of a mission's functions makes, such as platoon, or nil.
func (c *Catalog) Shorthand(function string) *UnitType {
	for _, t := range slices.Backward(c.UnitTypes) { // a mission's own come last, and take over
		if t.Shorthand == function {
			return t
		}
	}
	return nil
}

// PartsOf lists the types of a unit's parts. A count that is not zero replaces the type's own number of them.
func (c *Catalog) PartsOf(t *UnitType, count int) []*UnitType {
	if len(t.Parts) == 0 {
		return nil
	}
	parts := make([]*UnitType, cmp.Or(count, len(t.Parts)))
	for i := range parts {
		parts[i] = c.UnitType(t.Parts[i%len(t.Parts)])
	}
	return parts
}

// Strength counts the people of a unit. Its size is its people if the type has a fill, and is otherwise as for PartsOf.
func (c *Catalog) Strength(t *UnitType, size int) int {
	if len(t.Fill) > 0 {
		return max(size, len(t.People))
	}
	people := len(t.People)
	for _, part := range c.PartsOf(t, size) {
		people += c.Strength(part, 0)
	}
	return people
}

// CheckParts makes sure that each part of a type is a smaller unit of a fixed size. So no type can contain itself.
func (c *Catalog) CheckParts(t *UnitType) error {
	ladder := []event.Echelon{event.Team, event.Squad, event.Platoon}
	if len(t.Parts) > MostParts {
		return fmt.Errorf("it can have at most %d parts", MostParts)
	}
	for _, name := range t.Vehicles {
		if platform := c.Platform(name); platform == nil || platform.Kind != GroundVehicle {
			return text.Unknown("vehicle", name, Names(c.PlatformsOf(GroundVehicle)))
		}
	}

	for _, name := range t.Parts {
		part := c.UnitType(name)
		switch {
		case part == nil:
			return text.Unknown("unit type", name, Names(c.UnitTypes))
		case len(part.Fill) > 0 || part.Echelon == event.Crowd:
			return fmt.Errorf("%s cannot be a part, which is a team or a squad of a fixed size", text.Quote(name))
		case len(part.Vehicles) > 0:
			return fmt.Errorf("%s cannot be a part, as it has vehicles; give those to the whole", text.Quote(name))
		case slices.Index(ladder, part.Echelon) >= slices.Index(ladder, t.Echelon):
			return fmt.Errorf("%s is a %s, which cannot be part of a %s", text.Quote(name), part.Echelon, t.Echelon)
		}
	}
	return nil
}

// Package catalog describes the kinds of thing that a mission is fought with: weapons, munitions, sensors, platforms
// and unit types. It also holds the game values, which are the figures that belong to no one of those.
//
// The entries are Lua data, in assets/catalog and in missions, and package luacatalog reads them. Other code asks
// about an entry's properties, and never for an entry by a name of its own choosing.
package catalog

import (
	"errors"
	"fmt"
	"slices"

	"hotwash/internal/base/text"
)

// Catalog is every entry that one mission can use. It does not change once the mission has loaded.
// An entry refers to another by name.
type Catalog struct {
	Weapons   []*Weapon   `json:"weapons"`
	Munitions []*Munition `json:"munitions"`
	Sensors   []*Sensor   `json:"sensors"`
	Platforms []*Platform `json:"platforms"`
	UnitTypes []*UnitType `json:"unit_types"`
}

// Entry is a pointer to one of the five sorts of entry.
type Entry interface {
	comparable
	EntryName() string
}

// Find returns the entry with a name, or nil.
func Find[E Entry](entries []E, name string) E {
	for _, entry := range entries {
		if entry.EntryName() == name {
			return entry
		}
	}
	var none E
	return none
}

// Names lists the names of some entries.
func Names[E Entry](entries []E) []string {
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.EntryName()
	}
	return names
}

// Weapon returns the weapon with a name, or nil.
func (c *Catalog) Weapon(name string) *Weapon { return Find(c.Weapons, name) }

// Munition returns the munition with a name, or nil.
func (c *Catalog) Munition(name string) *Munition { return Find(c.Munitions, name) }

// Sensor returns the sensor with a name, or nil.
func (c *Catalog) Sensor(name string) *Sensor { return Find(c.Sensors, name) }

// Platform returns the platform with a name, or nil.
func (c *Catalog) Platform(name string) *Platform { return Find(c.Platforms, name) }

// UnitType returns the unit type with a name, or nil.
func (c *Catalog) UnitType(name string) *UnitType { return Find(c.UnitTypes, name) }

// Check refuses a catalog that has come from a file or from the network, if using it could crash the program.
func (c *Catalog) Check() error {
	hasBlank := slices.Contains(c.Weapons, nil) || slices.Contains(c.Munitions, nil) ||
		slices.Contains(c.Sensors, nil) || slices.Contains(c.Platforms, nil) || slices.Contains(c.UnitTypes, nil)
	if hasBlank {
		return errors.New("the catalog has an empty entry")
	}
	if len(c.PlatformsOf(Helicopter)) == 0 {
		return errors.New("the catalog has no helicopter")
	}
	for _, unitType := range c.UnitTypes {
		err := c.CheckParts(unitType)
		if err != nil {
			return fmt.Errorf("the unit type %s: %w", text.Quote(unitType.Name), err)
		}
	}
	return nil
}

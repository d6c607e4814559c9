package catalog

import "slices"

// Sensor is something that improves on the naked eye, or that jams a drone.
type Sensor struct {
	Name string `json:"name"`
	Sight
	// JamsM is how far off it cuts the link of an enemy's drone, or zero.
	JamsM float64 `json:"jams,omitempty"`
}

// EntryName implements Entry.
func (s *Sensor) EntryName() string { return s.Name }

// Sight is how well someone sees.
type Sight struct {
	// Magnifies multiplies the ranges at which he sees and notices things.
	Magnifies float64 `json:"magnifies"`
	// Dark is the share of those ranges that he keeps in total darkness.
	Dark float64 `json:"dark"`
	// Thermal is set if he sees heat, and so sees through ordinary smoke.
	Thermal bool `json:"thermal,omitempty"`
}

// SightWith returns the sight of someone who has some equipment, which is the best of each of his sensors.
// It also returns the names of those sensors.
func (c *Catalog) SightWith(equipment []string) (Sight, []string) {
	sight := Sight{Magnifies: 1}
	var names []string
	for _, sensor := range c.Sensors {
		if slices.Contains(equipment, sensor.Name) {
			sight.Magnifies = max(sight.Magnifies, sensor.Magnifies)
			sight.Dark = max(sight.Dark, sensor.Dark)
			sight.Thermal = sight.Thermal || sensor.Thermal
			names = append(names, sensor.Name)
		}
	}
	return sight, names
}

// JammingWith returns how far off someone who has some equipment jams a drone.
func (c *Catalog) JammingWith(equipment []string) (rangeM float64) {
	for _, sensor := range c.Sensors {
		if slices.Contains(equipment, sensor.Name) {
			rangeM = max(rangeM, sensor.JamsM)
		}
	}
	return rangeM
}

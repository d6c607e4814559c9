package event

import "hotwash/internal/base/geom"

// A position can mean two things. Inside the simulation, whatever is aboard a ship has its place on her plan, which
// lies still at a berth far off the map. Those positions are geom's types. What is recorded says where things truly
// are on the map, and has the types below. Only package world turns the one into the other.

// Location is where something truly is on the map.
type Location struct{ geom.Vec3 }

// FlatLocation is a Location without a height.
type FlatLocation struct{ geom.Vec }

// Track is a line through where things truly are on the map.
type Track []geom.Vec

// Path returns the line, for measuring or drawing.
func (t Track) Path() geom.Path { return geom.Path(t) }

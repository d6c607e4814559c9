package world

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// Whatever is aboard a ship has its position on her plan, at her berth. These turn such positions into the places on
// the map that events and frames record, and into the coordinates of someone who is elsewhere.

// Locate returns where a point truly is, rounded as a recording has it.
func (w *World) Locate(p geom.Vec3) event.Location {
	return event.Location{Vec3: w.Map.Decks.ToMap(p.Round()).Round()}
}

// LocateFlat is Locate for a point without a height.
func (w *World) LocateFlat(p geom.Vec) event.FlatLocation {
	return event.FlatLocation{Vec: w.Map.Decks.Flat(p.Round()).Round()}
}

// LocatePath is LocateFlat for each corner of a path.
func (w *World) LocatePath(path geom.Path) event.Track {
	var track event.Track
	for _, corner := range path {
		track = append(track, w.LocateFlat(corner).Vec)
	}
	return track
}

// LocateBlips returns blips with those that are aboard ships moved to where they truly are.
func (w *World) LocateBlips(blips []event.Blip) []event.Blip {
	if w.Ships == nil {
		return blips
	}
	var moved []event.Blip
	for _, b := range blips {
		b.Spot = event.SpotAt(w.Map.Decks.ToMap(b.Metres()))
		moved = append(moved, b)
	}
	return moved
}

// locationOf returns where an entity's feet or wheels truly are.
func (w *World) locationOf(e *Entity) event.Location { return w.Locate(e.Pos.At(e.Z)) }

// Where returns where one entity is in another's coordinates, whichever ship each is on.
func (w *World) Where(from, other *Entity) geom.Vec {
	if w.Ships == nil {
		return other.Pos.Vec
	}
	return w.Map.Decks.FlatFrom(from.Pos.Vec, other.Pos.Vec)
}

// Apart returns the distance between two entities.
func (w *World) Apart(a, b *Entity) float64 { return a.Pos.Dist(w.Where(a, b)) }

// Reaching returns a box that holds everyone whom Where might put in another. With ships that is everywhere.
func (w *World) Reaching(box geom.Box) geom.Box {
	if w.Ships == nil {
		return box
	}
	return geom.Everywhere()
}

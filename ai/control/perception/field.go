package perception

import (
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

// Field is everyone who might be noticed, as they stand at one frame. It holds just enough to rule most of them out,
// packed so that an observer can run through hundreds without waiting on memory.
type Field struct {
	// figures is in order of entity.
	figures []figure
}

// figure is one entity in a field.
type figure struct {
	at geom.Vec
	// outline is the most prominence that his stance and his movement can give him, and flash what his firing adds.
	outline, flash float32
	// side is empty for what nobody notices, such as a ship.
	side     world.Sides
	isPerson bool
}

// Refresh takes note of how everyone stands.
func (f *Field) Refresh(w *world.World) {
	count := len(w.Entities())
	f.figures = slices.Grow(f.figures[:0], count)[:count]
	for i, e := range w.Entities() {
		seen := &f.figures[i]
		seen.at = e.Pos.Vec
		seen.outline = float32(bareOutline(w, e))
		seen.isPerson = e.IsPerson()

		seen.side = 0
		if IsNoticeable(e) {
			seen.side = e.Friends()
		}
		seen.flash = 0
		if showsFlash(w, e) {
			seen.flash = flashShows
		}
	}
}

// IsNoticeable reports whether an entity is on the map, and of a kind that soldiers look out for.
func IsNoticeable(e *world.Entity) bool {
	return !e.Absent && (e.IsPerson() || !e.IsShip() && !e.Platform().OnlyShown())
}

// showsFlash reports whether someone has just given himself away by firing.
func showsFlash(w *world.World, e *world.Entity) bool { return w.Now-e.Last.Shot < world.FlashShowsFor }

// bareOutline returns the prominence that someone's stance and movement give him, wherever he is and whoever looks.
func bareOutline(w *world.World, e *world.Entity) float64 {
	switch {
	case !w.Moving(e):
		return stanceShows[e.Stance]
	case e.Stance == event.Prone:
		return stanceShows[e.Stance] * crawlingShows
	default:
		return stanceShows[e.Stance] * movingShows
	}
}

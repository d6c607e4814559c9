package world

import (
	"iter"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

const (
	// A run is this many entities, and a block this many runs.
	runLength   = 8
	blockLength = 8
	// driftM is more than anyone moves between two refreshes.
	driftM = 12
)

// Sides is a set of sides.
type Sides uint8

// Everyone is the set of all sides.
const Everyone = ^Sides(0)

// Only returns the set of one side.
func Only(side event.Side) Sides { return 1 << (slices.Index(event.Sides[:], side) + 1) }

// Friends returns the set of an entity's own side.
func (e *Entity) Friends() Sides { return e.sides }

// Others returns the set of every side but an entity's own.
func (e *Entity) Others() Sides { return ^e.sides }

// Index is a list of entities that can be searched by place, and in its own order.
// Neighbours in the list are of one unit and so mostly together, which lets one box stand for each run of them.
type Index struct {
	Entities []*Entity
	runs     []Run
	// blocks holds the union of each few runs.
	blocks []Run
}

// Run is some neighbours in an index, from one place in its list to just before another.
type Run struct {
	From, To int
	// Box holds all of them who are on the map, and Sides has the sides of those.
	Box   geom.Box
	Sides Sides
}

// MayHave is false only if nobody in the run is both in a box and on one of some sides.
func (r *Run) MayHave(box geom.Box, sides Sides) bool {
	return r.Sides&sides != 0 && r.Box.Overlaps(box)
}

// take adds some sides, whose people are in a box.
func (r *Run) take(box geom.Box, sides Sides) {
	if r.Sides == 0 {
		r.Box = box
	}
	r.Box = r.Box.Union(box)
	r.Sides |= sides
}

// Add puts an entity at the end.
func (x *Index) Add(e *Entity) {
	x.Entities = append(x.Entities, e)
	x.Forget()
}

// Forget has every search look at everyone, until the next refresh.
func (x *Index) Forget() {
	whole := Run{To: len(x.Entities), Box: geom.Everywhere(), Sides: Everyone}
	x.runs = append(x.runs[:0], whole)
	x.blocks = append(x.blocks[:0], whole)
}

// Refresh takes note of where everyone is. Call it once a frame.
func (x *Index) Refresh(w *World) {
	if w.Ships != nil || w.Outsiders != nil {
		x.Forget() // a deck has its own coordinates, and an outsider can jump
		return
	}

	x.runs = x.runs[:0]
	for from := 0; from < len(x.Entities); from += runLength {
		run := Run{From: from, To: min(len(x.Entities), from+runLength)}
		for _, e := range x.Entities[run.From:run.To] {
			if !e.Absent {
				run.take(geom.Box{Min: e.Pos.Vec, Max: e.Pos.Vec}, e.sides)
			}
		}
		run.Box = run.Box.Grow(driftM)
		x.runs = append(x.runs, run)
	}

	x.blocks = x.blocks[:0]
	for runs := range slices.Chunk(x.runs, blockLength) {
		var block Run
		for _, run := range runs {
			if run.Sides != 0 {
				block.take(run.Box, run.Sides)
			}
		}
		x.blocks = append(x.blocks, block)
	}
}

// Runs yields each run that may have someone of some sides in a box.
func (x *Index) Runs(box geom.Box, sides Sides) iter.Seq[*Run] {
	return func(yield func(*Run) bool) {
		for b := range x.blocks {
			if !x.blocks[b].MayHave(box, sides) {
				continue
			}
			for r := b * blockLength; r < min(len(x.runs), (b+1)*blockLength); r++ {
				if x.runs[r].MayHave(box, sides) && !yield(&x.runs[r]) {
					return
				}
			}
		}
	}
}

// Around yields everyone of some sides who is in a box, and some of them who are not.
func (x *Index) Around(box geom.Box, sides Sides) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for run := range x.Runs(box, sides) {
			for _, e := range x.Entities[run.From:run.To] {
				if e.sides&sides != 0 && !yield(e) {
					return
				}
			}
		}
	}
}

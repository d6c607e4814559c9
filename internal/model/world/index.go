package world

import (
	"iter"
	"slices"

	"hotwash/internal/base/geom"
)

const (
	runLength = 8
	// driftM is more than anyone moves between two refreshes.
	driftM = 12
)

// Index is a list of entities that can be searched by place, and in its own order.
// Neighbours in the list are of one unit and so mostly together, which lets one box stand for each run of them.
type Index struct {
	Entities []*Entity
	boxes    []geom.Box
}

// Add puts an entity at the end.
func (x *Index) Add(e *Entity) {
	x.Entities = append(x.Entities, e)
	x.Forget()
}

// Forget has every search look at everyone, until the next refresh.
func (x *Index) Forget() { x.boxes = x.boxes[:0] }

// Refresh takes note of where everyone is. Call it once a frame, and when someone arrives.
func (x *Index) Refresh(w *World) {
	x.Forget()
	if w.Ships != nil || w.Outsiders != nil {
		return // a deck has its own coordinates, and an outsider can jump
	}
	for run := range slices.Chunk(x.Entities, runLength) {
		box := geom.Box{Min: run[0].Pos.Vec, Max: run[0].Pos.Vec}
		for _, e := range run[1:] {
			if !box.Contains(e.Pos.Vec) {
				box = box.With(e.Pos.Vec)
			}
		}
		x.boxes = append(x.boxes, box.Grow(driftM))
	}
}

// Runs yields the first place and the last, plus one, of each run that may have someone in a box.
func (x *Index) Runs(box geom.Box) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for from := 0; from < len(x.Entities); from += runLength {
			if x.MayBeIn(from, box) && !yield(from, min(len(x.Entities), from+runLength)) {
				return
			}
		}
	}
}

// MayBeIn is false only if nobody in the run of the i-th is in a box.
func (x *Index) MayBeIn(i int, box geom.Box) bool {
	run := i / runLength
	return run >= len(x.boxes) || x.boxes[run].Overlaps(box)
}

// Around yields everyone in a box, and some who are not, each with his place in the list.
func (x *Index) Around(box geom.Box) iter.Seq2[int, *Entity] {
	return func(yield func(int, *Entity) bool) {
		for from, to := range x.Runs(box) {
			for i := from; i < to; i++ {
				if !yield(i, x.Entities[i]) {
					return
				}
			}
		}
	}
}

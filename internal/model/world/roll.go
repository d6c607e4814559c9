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

// Roll is a list of entities that can be searched by place, and in its own order.
// Neighbours in the list are of one unit and so mostly together, which lets one box stand for each run of them.
type Roll struct {
	Entities []*Entity
	boxes    []geom.Box
}

// Add puts an entity at the end.
func (r *Roll) Add(p *Entity) {
	r.Entities = append(r.Entities, p)
	r.boxes = r.boxes[:0]
}

// Refresh takes note of where everyone is. Call it once a frame, and when someone arrives.
func (r *Roll) Refresh(w *World) {
	r.boxes = r.boxes[:0]
	if w.Ships != nil || w.Outsiders != nil { // a deck has its own coordinates, and an outsider can jump
		return
	}
	for run := range slices.Chunk(r.Entities, runLength) {
		box := geom.Box{Min: run[0].Pos.Vec, Max: run[0].Pos.Vec}
		for _, p := range run[1:] {
			if !box.Contains(p.Pos.Vec) {
				box = box.With(p.Pos.Vec)
			}
		}
		r.boxes = append(r.boxes, box.Grow(driftM))
	}
}

// Runs yields the first place and the last, plus one, of each run that may have someone in a box.
func (r *Roll) Runs(box geom.Box) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for from := 0; from < len(r.Entities); from += runLength {
			if r.MayBeIn(from, box) && !yield(from, min(len(r.Entities), from+runLength)) {
				return
			}
		}
	}
}

// MayBeIn is false only if nobody in the run of the i-th is in a box.
func (r *Roll) MayBeIn(i int, box geom.Box) bool {
	return i/runLength >= len(r.boxes) || r.boxes[i/runLength].Overlaps(box)
}

// Around yields everyone in a box, and some who are not, each with his place in the list.
func (r *Roll) Around(box geom.Box) iter.Seq2[int, *Entity] {
	return func(yield func(int, *Entity) bool) {
		for from, to := range r.Runs(box) {
			for i := from; i < to; i++ {
				if !yield(i, r.Entities[i]) {
					return
				}
			}
		}
	}
}

package geom

import "math"

// GridWalk visits every cell of a unit grid that a segment passes through,
// moving between cells that share a side. X and Y are the current cell.
type GridWalk struct {
	X, Y    int
	x, y    axisWalk
	entered float64
}

// axisWalk tracks the grid lines of one direction that are still to be crossed.
type axisWalk struct {
	// step is +1 or -1, and left counts the lines that remain.
	step, left int
	// next is where the next line is crossed, and pitch the spacing of the lines, as fractions of the segment.
	next, pitch float64
}

// NewGridWalk starts a walk in the cell that holds a.
func NewGridWalk(a, b Vec) GridWalk {
	return GridWalk{
		X: int(math.Floor(a.X)),
		Y: int(math.Floor(a.Y)),
		x: newAxisWalk(a.X, b.X),
		y: newAxisWalk(a.Y, b.Y),
	}
}

func newAxisWalk(from, to float64) axisWalk {
	cell := math.Floor(from)
	lines := int(math.Floor(to) - cell)
	switch {
	case lines > 0:
		return axisWalk{step: 1, left: lines, next: (cell + 1 - from) / (to - from), pitch: 1 / (to - from)}
	case lines < 0:
		return axisWalk{step: -1, left: -lines, next: (from - cell) / (from - to), pitch: 1 / (from - to)}
	}
	return axisWalk{next: math.Inf(1)}
}

func (a *axisWalk) cross() float64 {
	at := a.next
	a.next += a.pitch
	a.left--
	if a.left == 0 {
		a.next = math.Inf(1)
	}
	return at
}

// Span returns the shares of the segment at which it enters and leaves the current cell.
func (w *GridWalk) Span() (float64, float64) { return w.entered, min(1, w.x.next, w.y.next) }

// Next moves to the next cell, and reports false if the segment has ended.
func (w *GridWalk) Next() bool {
	switch {
	case w.x.left == 0 && w.y.left == 0:
		return false
	case w.x.next < w.y.next:
		w.X += w.x.step
		w.entered = w.x.cross()
	default:
		w.Y += w.y.step
		w.entered = w.y.cross()
	}
	return true
}

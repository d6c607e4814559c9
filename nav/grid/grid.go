// Package grid provides a bitmap of free and blocked cells, and a search for shortest paths across it.
package grid

import (
	"image"
	"math/bits"
	"sync/atomic"

	"hotwash/internal/base/geom"
)

// Grid has one bit for each cell. Everything beyond its edge is blocked.
type Grid struct {
	cols, rows int
	blocked    []uint64
	// stops is built for the first search, and discarded when a cell changes.
	stops atomic.Pointer[stops]
}

// asBlocked is the argument of Set that blocks a cell.
const asBlocked = false

// New returns a grid with every cell free.
func New(cols, rows int) *Grid {
	return &Grid{cols: cols, rows: rows, blocked: make([]uint64, (cols*rows+63)/64)}
}

// Bounds returns the whole grid.
func (g *Grid) Bounds() image.Rectangle { return image.Rect(0, 0, g.cols, g.rows) }

// Free reports whether a cell can be walked on.
func (g *Grid) Free(x, y int) bool {
	if uint(x) >= uint(g.cols) || uint(y) >= uint(g.rows) {
		return false
	}
	return bit(g.blocked, y*g.cols+x) == 0
}

// bit returns the i-th bit of some words.
func bit(words []uint64, i int) uint64 { return words[i>>6] >> (i & 63) & 1 }

// Set makes a cell free or blocked.
func (g *Grid) Set(x, y int, free bool) {
	i := uint(y*g.cols + x)
	g.changed()
	if free {
		g.blocked[i/64] &^= 1 << (i % 64)
	} else {
		g.blocked[i/64] |= 1 << (i % 64)
	}
}

// Reach returns the fraction of the line from a to b that comes before the first blocked cell. It is 1 for a clear
// line. The points are in units of cells.
func (g *Grid) Reach(a, b geom.Vec) float64 {
	for walk := geom.NewGridWalk(a, b); ; {
		if !g.Free(walk.X, walk.Y) {
			entered, _ := walk.Span()
			return min(entered, 1-1e-9)
		}
		if !walk.Next() {
			return 1
		}
	}
}

// BlockRun blocks the cells of row y, from column from up to but not including column to.
func (g *Grid) BlockRun(from, to, y int) {
	g.changed()
	for i, end := y*g.cols+max(from, 0), y*g.cols+min(to, g.cols); i < end; {
		n := min(64-i%64, end-i)
		g.blocked[i/64] |= ^uint64(0) >> (64 - n) << (i % 64)
		i += n
	}
}

// Blocked counts the cells of an area that are blocked or beyond the edge.
func (g *Grid) Blocked(area image.Rectangle) int {
	inside := area.Intersect(g.Bounds())
	count := area.Dx()*area.Dy() - inside.Dx()*inside.Dy()
	for y := inside.Min.Y; y < inside.Max.Y; y++ {
		for i, end := y*g.cols+inside.Min.X, y*g.cols+inside.Max.X; i < end; {
			n := min(64-i%64, end-i)
			count += bits.OnesCount64(g.blocked[i/64] >> (i % 64) << (64 - n))
			i += n
		}
	}
	return count
}

// Paste blocks each cell that is blocked in another grid, with that grid's first cell placed at a point. The other grid
// must fit inside this one.
func (g *Grid) Paste(other *Grid, at image.Point) {
	for n, word := range other.blocked {
		for ; word != 0; word &= word - 1 {
			i := 64*n + bits.TrailingZeros64(word)
			g.Set(at.X+i%other.cols, at.Y+i/other.cols, asBlocked)
		}
	}
}

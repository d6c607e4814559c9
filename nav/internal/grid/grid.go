// Package grid is a bit grid of free and blocked cells, and the search that
// finds shortest paths across it.
package grid

import (
	"image"
	"math/bits"
	"sync/atomic"

	"hotwash/internal/geom"
)

// Grid has one bit a cell. Everything beyond its edge is blocked.
type Grid struct {
	cols, rows int
	blocked    []uint64
	// turned has its rows and columns swapped. It is made for the first search, and dropped by a change.
	turned atomic.Pointer[Grid]
}

// New returns a grid with every cell free.
func New(cols, rows int) *Grid {
	return &Grid{cols: cols, rows: rows, blocked: make([]uint64, cols*rows/64+2)}
}

// Bounds returns the whole grid.
func (g *Grid) Bounds() image.Rectangle { return image.Rect(0, 0, g.cols, g.rows) }

// Free reports whether a cell can be walked on.
func (g *Grid) Free(x, y int) bool {
	if uint(x) >= uint(g.cols) || uint(y) >= uint(g.rows) {
		return false
	}
	i := uint(y*g.cols + x)
	return g.blocked[i/64]&(1<<(i%64)) == 0
}

// Set makes a cell free or blocked.
func (g *Grid) Set(x, y int, free bool) {
	i := uint(y*g.cols + x)
	if g.changed(); free {
		g.blocked[i/64] &^= 1 << (i % 64)
	} else {
		g.blocked[i/64] |= 1 << (i % 64)
	}
}

// Reach returns the share of the way from a to b, both in cells, that is free. It is 1 for a clear line.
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

// BlockRun blocks the cells of a row from one column up to another.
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

func (g *Grid) changed() {
	if g.turned.Load() != nil {
		g.turned.Store(nil)
	}
}

func (g *Grid) transposed() *Grid {
	if t := g.turned.Load(); t != nil {
		return t
	}
	t := New(g.rows, g.cols)
	for n, word := range g.blocked {
		for ; word != 0; word &= word - 1 {
			i := 64*n + bits.TrailingZeros64(word)
			t.Set(i/g.cols, i%g.cols, false)
		}
	}
	g.turned.Store(t)
	return t
}

// ahead returns 64 cells of a row, from a column on in a direction, with the first in the lowest bit. Those past the row's end mean nothing.
func (g *Grid) ahead(x, y, dx int) uint64 {
	i := y*g.cols + x
	if dx > 0 {
		return g.from(uint(i))
	} else if i < 63 {
		return bits.Reverse64(g.blocked[0] << (63 - i))
	}
	return bits.Reverse64(g.from(uint(i - 63)))
}

func (g *Grid) from(i uint) uint64 { return g.blocked[i/64]>>(i%64) | g.blocked[i/64+1]<<1<<(63-i%64) }

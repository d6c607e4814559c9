package grid

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"hotwash/internal/geom"
	"hotwash/internal/queue"
)

// Search is jump-point search (Harabor and Grastien) without corner cutting.
//
// Open ground holds countless paths of equal length, and A* would queue them
// all. This search runs straight on until it passes the end of an obstacle,
// where a new direction opens up, and queues only that cell. A Search reuses
// its memory, so it serves one goroutine.
type Search struct {
	// lanes serves for runs along rows, and columns for those along columns.
	lanes
	columns lanes
	nodes   []node
	// index is a hash table of the nodes, by their places from 1.
	index []int32
	open  queue.Min
}

// lanes is a search as it looks along the rows of a grid.
type lanes struct {
	grid   *Grid
	window image.Rectangle
	goal   image.Point
}

type node struct {
	at     image.Point
	cost   float64
	parent int32
	closed bool
}

// Path returns the corners of a shortest eight-way path that stays inside a
// window, ends included, and its length in cells. It returns nil if there is none.
func (s *Search) Path(g *Grid, window image.Rectangle, from, to image.Point) ([]image.Point, float64) {
	window = window.Intersect(g.Bounds())
	s.lanes, s.columns = lanes{g, window, to}, lanes{g.transposed(), image.Rect(window.Min.Y, window.Min.X, window.Max.Y, window.Max.X), image.Pt(to.Y, to.X)}
	if !s.free(from.X, from.Y) || !s.free(to.X, to.Y) {
		return nil, 0
	}
	s.nodes = s.nodes[:0]
	s.rehash(1024)
	s.open.Reset()
	s.reach(from, -1, 0)
	for s.open.Len() > 0 {
		i := s.open.Pop()
		if s.nodes[i].at == to {
			return s.trace(i), s.nodes[i].cost
		}
		if !s.nodes[i].closed {
			s.nodes[i].closed = true
			s.expand(i)
		}
	}
	return nil, 0
}

func (s *Search) free(x, y int) bool { return image.Pt(x, y).In(s.window) && s.grid.Free(x, y) }

// slot returns where a cell is in the index, or would go.
func (s *Search) slot(at image.Point) *int32 {
	for h := (uint64(at.X)<<20 + uint64(at.Y)) * 0x9E3779B97F4A7C15 >> 36; ; h++ {
		if slot := &s.index[h&uint64(len(s.index)-1)]; *slot == 0 || s.nodes[*slot-1].at == at {
			return slot
		}
	}
}

func (s *Search) rehash(size int) {
	s.index = slices.Grow(s.index[:0], size)[:size]
	clear(s.index)
	for i := range s.nodes {
		*s.slot(s.nodes[i].at) = int32(i + 1)
	}
}

func (s *Search) reach(at image.Point, parent int32, cost float64) {
	if 2*len(s.nodes) > len(s.index) {
		s.rehash(4 * len(s.index))
	}
	slot := s.slot(at)
	i := *slot - 1
	if i < 0 {
		i = int32(len(s.nodes))
		*slot, s.nodes = i+1, append(s.nodes, node{})
	} else if cost >= s.nodes[i].cost-1e-9 {
		return
	}
	s.nodes[i] = node{at: at, cost: cost, parent: parent}
	s.open.Push(i, cost+octile(at, s.goal))
}

// expand jumps in every direction that a shortest path through the node could take.
func (s *Search) expand(i int32) {
	n := s.nodes[i]
	var came image.Point
	if n.parent >= 0 {
		d := n.at.Sub(s.nodes[n.parent].at)
		came = image.Pt(max(-1, min(1, d.X)), max(-1, min(1, d.Y)))
	}
	for dy := -1; dy <= 1; dy++ {
		for dx := -1; dx <= 1; dx++ {
			if dx*came.X < 0 || dy*came.Y < 0 || dx == 0 && dy == 0 {
				continue
			}
			if next, found := s.jump(n.at.X, n.at.Y, dx, dy); found {
				s.reach(next, i, n.cost+octile(n.at, next))
			}
		}
	}
}

func (s *Search) jump(x, y, dx, dy int) (image.Point, bool) {
	if dy == 0 {
		steps := s.run(x, y, dx)
		return image.Pt(x+dx*steps, y), steps > 0
	} else if dx == 0 {
		steps := s.columns.run(y, x, dy)
		return image.Pt(x, y+dy*steps), steps > 0
	}
	for s.free(x+dx, y+dy) && s.grid.Free(x+dx, y) && s.grid.Free(x, y+dy) {
		if x, y = x+dx, y+dy; image.Pt(x, y) == s.goal || s.run(x, y, dx) > 0 || s.columns.run(y, x, dy) > 0 {
			return image.Pt(x, y), true
		}
	}
	return image.Point{}, false
}

// run returns how many steps along a row lead to the goal, or to a cell beside which the way opens. It is zero if the row is blocked first.
// It takes 63 cells at a time.
func (l *lanes) run(x, y, dx int) int {
	room := l.window.Max.X - 1 - x
	if dx < 0 {
		room = x - l.window.Min.X
	}
	toGoal := (l.goal.X - x) * dx
	if y != l.goal.Y || toGoal <= 0 {
		toGoal = math.MaxInt
	}
	for done := 0; done < room; done, x = done+63, x+63*dx {
		var opens uint64
		if y > l.window.Min.Y {
			side := l.grid.ahead(x, y-1, dx)
			opens = side << 1 &^ side
		}
		if y+1 < l.window.Max.Y {
			side := l.grid.ahead(x, y+1, dx)
			opens |= side << 1 &^ side
		}
		stop, wall := min(bits.TrailingZeros64(opens), toGoal-done), min(bits.TrailingZeros64(l.grid.ahead(x, y, dx)), room-done+1)
		if stop < wall {
			return done + stop
		} else if wall < 64 {
			break
		}
	}
	return 0
}

func (s *Search) trace(i int32) []image.Point {
	var path []image.Point
	for ; i >= 0; i = s.nodes[i].parent {
		path = append(path, s.nodes[i].at)
	}
	slices.Reverse(path)
	return path
}

// octile is the eight-way distance across open ground.
func octile(a, b image.Point) float64 {
	dx, dy := math.Abs(float64(a.X-b.X)), math.Abs(float64(a.Y-b.Y))
	return max(dx, dy) + geom.Mul(math.Sqrt2-1, min(dx, dy))
}

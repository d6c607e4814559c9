package grid

import (
	"image"
	"math"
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
	grid   *Grid
	window image.Rectangle
	goal   image.Point
	nodes  []node
	index  map[image.Point]int32
	open   queue.Min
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
	s.grid, s.window, s.goal = g, window, to
	if !s.free(from.X, from.Y) || !s.free(to.X, to.Y) {
		return nil, 0
	}
	if s.index == nil {
		s.index = map[image.Point]int32{}
	}
	clear(s.index)
	s.nodes = s.nodes[:0]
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

func (s *Search) reach(at image.Point, parent int32, cost float64) {
	i, known := s.index[at]
	if !known {
		i = int32(len(s.nodes))
		s.index[at], s.nodes = i, append(s.nodes, node{})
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
	if dx == 0 || dy == 0 {
		return s.jumpStraight(x, y, dx, dy)
	}
	for s.free(x+dx, y) && s.free(x, y+dy) && s.free(x+dx, y+dy) {
		x, y = x+dx, y+dy
		_, across := s.jumpStraight(x, y, dx, 0)
		if across || image.Pt(x, y) == s.goal {
			return image.Pt(x, y), true
		}
		if _, along := s.jumpStraight(x, y, 0, dy); along {
			return image.Pt(x, y), true
		}
	}
	return image.Point{}, false
}

func (s *Search) jumpStraight(x, y, dx, dy int) (image.Point, bool) {
	left, right := s.free(x+dy, y+dx), s.free(x-dy, y-dx)
	for s.free(x+dx, y+dy) {
		x, y = x+dx, y+dy
		nowLeft, nowRight := s.free(x+dy, y+dx), s.free(x-dy, y-dx)
		if nowLeft && !left || nowRight && !right || image.Pt(x, y) == s.goal {
			return image.Pt(x, y), true
		}
		left, right = nowLeft, nowRight
	}
	return image.Point{}, false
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

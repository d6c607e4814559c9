package grid

import (
	"cmp"
	"image"
	"math"
	"math/bits"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/pqueue"
)

// Search is jump-point search (Harabor and Grastien) without corner cutting.
//
// Open ground holds countless paths of equal length, and A* would queue them
// all. This search runs straight on until it passes the end of an obstacle,
// where a new direction opens up, and queues only that cell. A Search reuses
// its memory, so it serves one goroutine.
type Search struct {
	*stops
	grid   *Grid
	window image.Rectangle
	goal   image.Point
	nodes  []node
	// index is an open-addressed hash table of the nodes. Each slot holds an index in nodes plus 1, or 0 if it is
	// empty.
	index []int32
	open  pqueue.Min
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
	s.stops = g.prepared()
	s.grid = g
	s.window = window.Intersect(g.Bounds())
	s.goal = to
	if !s.free(from.X, from.Y) || !s.free(to.X, to.Y) {
		return nil, 0
	}
	s.nodes = s.nodes[:0]
	s.rehash(4096)
	s.open.Reset()
	s.reach(from, -1)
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

// slot returns the slot of the hash table that holds a cell, or the empty slot where the cell would go.
func (s *Search) slot(at image.Point) *int32 {
	for h := (uint64(at.X)<<20 + uint64(at.Y)) * 0x9E3779B97F4A7C15 >> 36; ; h++ {
		slot := &s.index[h&uint64(len(s.index)-1)]
		if *slot == 0 || s.nodes[*slot-1].at == at {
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

// reach queues a cell as a successor of a parent node, unless the cell has already been reached as cheaply.
func (s *Search) reach(at image.Point, parent int32) {
	cost := 0.0
	if parent >= 0 {
		cost = s.nodes[parent].cost + octile(s.nodes[parent].at, at)
	}
	if 2*len(s.nodes) > len(s.index) {
		s.rehash(4 * len(s.index))
	}
	slot := s.slot(at)
	i := *slot - 1
	if i < 0 {
		i = int32(len(s.nodes))
		s.nodes = append(s.nodes, node{})
		*slot = i + 1
	} else if cost >= s.nodes[i].cost-1e-9 {
		return
	}
	s.nodes[i] = node{at: at, cost: cost, parent: parent}
	s.open.Push(i, cost+geom.Mul(octile(at, s.goal), 1+1e-9)) // ties go to the node nearest the goal
}

// diagonalEnd returns the corner of the path from one cell to another that goes diagonally first, and then straight.
func diagonalEnd(from, to image.Point) image.Point {
	d := to.Sub(from)
	n := min(max(d.X, -d.X), max(d.Y, -d.Y))
	return from.Add(image.Pt(cmp.Compare(d.X, 0)*n, cmp.Compare(d.Y, 0)*n))
}

// expand searches on from a node in every direction that a shortest path through it could take: straight on, and round
// any corner that it has just passed.
func (s *Search) expand(i int32) {
	n := s.nodes[i]
	if n.parent < 0 {
		for _, d := range [...]image.Point{{X: 1, Y: 0}, {X: 0, Y: 1}, {X: -1, Y: 0}, {X: 0, Y: -1}} {
			s.straight(i, n.at, d)
			s.diagonal(i, d.Add(image.Pt(-d.Y, d.X)))
		}
		return
	}
	from := s.nodes[n.parent].at
	corner := diagonalEnd(from, n.at)
	if corner != n.at {
		from = corner
	}
	came := image.Pt(cmp.Compare(n.at.X, from.X), cmp.Compare(n.at.Y, from.Y))
	if came.X != 0 && came.Y != 0 {
		s.alongRow(i, n.at, came.X)
		s.alongColumn(i, n.at, came.Y)
		s.diagonal(i, came)
		return
	}
	s.straight(i, n.at, came)
	for _, side := range [...]image.Point{{X: came.Y, Y: came.X}, {X: -came.Y, Y: -came.X}} {
		beside := n.at.Add(side)
		if s.free(beside.X, beside.Y) && !s.grid.Free(beside.X-came.X, beside.Y-came.Y) {
			s.straight(i, n.at, side)
			s.diagonal(i, came.Add(side))
		}
	}
}

// straight scans along a row or a column from a cell, and queues the jump point that it finds as a successor of node i.
func (s *Search) straight(i int32, from, d image.Point) {
	if d.Y == 0 {
		s.alongRow(i, from, d.X)
	} else {
		s.alongColumn(i, from, d.Y)
	}
}

func (s *Search) alongRow(i int32, from image.Point, dx int) {
	limit := stepsWithin(from.X, dx, s.window.Min.X, s.window.Max.X)
	steps := s.alongRows.run(from.Y, from.X, dx, limit)
	toGoal := (s.goal.X - from.X) * dx
	if from.Y == s.goal.Y && toGoal > 0 {
		steps = min(steps, toGoal)
	}
	from.X += dx * steps
	if steps <= limit && bit(s.grid.blocked, from.Y*s.grid.cols+from.X) == 0 {
		s.reach(from, i)
	}
}

func (s *Search) alongColumn(i int32, from image.Point, dy int) {
	limit := stepsWithin(from.Y, dy, s.window.Min.Y, s.window.Max.Y)
	steps := s.alongColumns.run(from.X, from.Y, dy, limit)
	toGoal := (s.goal.Y - from.Y) * dy
	if from.X == s.goal.X && toGoal > 0 {
		steps = min(steps, toGoal)
	}
	from.Y += dy * steps
	if steps <= limit && bit(s.grid.blocked, from.Y*s.grid.cols+from.X) == 0 {
		s.reach(from, i)
	}
}

// diagonal steps along a diagonal from node i, and scans the row and the column of each cell. After maxSteps it queues
// the cell that it has reached and stops, because the rest of the diagonal may never be needed.
func (s *Search) diagonal(i int32, d image.Point) {
	const maxSteps = 16
	at := s.nodes[i].at
	toGoal := image.Pt((s.goal.X-at.X)*d.X, (s.goal.Y-at.Y)*d.Y)
	last := maxSteps
	if toGoal.X == toGoal.Y && toGoal.X > 0 {
		last = min(last, toGoal.X)
	}
	limitX := stepsWithin(at.X, d.X, s.window.Min.X, s.window.Max.X)
	limitY := stepsWithin(at.Y, d.Y, s.window.Min.Y, s.window.Max.Y)
	steps, runs := s.survey(at, d, min(last, limitX, limitY))
	runs |= 1<<uint(2*toGoal.Y) | 2<<uint(2*toGoal.X) // always scan the goal's row and column
	runs &= (1<<(2*min(steps+1, last)) - 1) &^ 3      // drop step 0, and the steps that are blocked or queued below
	for ; runs != 0; runs &= runs - 1 {
		n := bits.TrailingZeros64(runs)
		from := at.Add(d.Mul(n >> 1))
		if n&1 == 0 {
			s.alongRow(i, from, d.X)
		} else {
			s.alongColumn(i, from, d.Y)
		}
	}
	if steps == last {
		s.reach(at.Add(d.Mul(steps)), i)
	}
}

// survey returns how many steps of a diagonal are free, and a mask of the scans from those steps that end at an
// opening. Bit 2n is for the row of step n, and bit 2n+1 for its column. Building the mask first avoids many
// mispredicted branches.
func (s *Search) survey(from, d image.Point, most int) (steps int, runs uint64) {
	g := s.grid
	rowTurns := s.alongRows.turns(d.X)
	columnTurns := s.alongColumns.turns(d.Y)
	cell := from.Y*g.cols + from.X
	down := d.Y * g.cols
	transposed := from.X*g.rows + from.Y
	across := d.X*g.rows + d.Y
	for steps < most && bit(g.blocked, cell+d.X)|bit(g.blocked, cell+down)|bit(g.blocked, cell+down+d.X) == 0 {
		steps++
		cell = cell + down + d.X
		transposed += across
		runs |= (bit(rowTurns, cell) | bit(columnTurns, transposed)<<1) << (2 * steps & 63)
	}
	return steps, runs
}

// stepsWithin returns how many steps can be taken from at, in direction way (+1 or -1), without leaving [low, high).
func stepsWithin(at, way, low, high int) int { return max((high-1-at)*way, (low-at)*way) }

func (s *Search) trace(i int32) []image.Point {
	path := make([]image.Point, 0, 16)
	add := func(p image.Point) {
		n := len(path)
		if n > 1 && (path[n-1].X-path[n-2].X)*(p.Y-path[n-1].Y) == (path[n-1].Y-path[n-2].Y)*(p.X-path[n-1].X) {
			path[n-1] = p // it goes straight on
		} else if n == 0 || p != path[n-1] {
			path = append(path, p)
		}
	}
	for ; i >= 0; i = s.nodes[i].parent {
		n := s.nodes[i]
		add(n.at)
		if n.parent >= 0 {
			add(diagonalEnd(s.nodes[n.parent].at, n.at))
		}
	}
	slices.Reverse(path)
	return path
}

// octile is the eight-way distance across open ground.
func octile(a, b image.Point) float64 {
	dx := max(a.X-b.X, b.X-a.X)
	dy := max(a.Y-b.Y, b.Y-a.Y)
	return float64(max(dx, dy)) + geom.Mul(math.Sqrt2-1, float64(min(dx, dy)))
}

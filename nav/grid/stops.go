package grid

import "math/bits"

// stops marks the cells at which a straight run ends: blocked cells, and openings, where a cell to one side becomes
// free. With these marks a run can scan 64 cells at a time.
type stops struct{ alongRows, alongColumns lanes }

// lanes holds the marks for all the rows or all the columns, with one bit for each cell. up is for runs toward higher
// indices, and down for runs toward lower ones.
type lanes struct {
	length   int
	up, down []uint64
	// turnsUp and turnsDown mark the cells from which a run ends at an opening. Most runs end at a wall, and can be
	// skipped.
	turnsUp, turnsDown []uint64
}

func (g *Grid) changed() {
	if g.stops.Load() != nil {
		g.stops.Store(nil)
	}
}

// prepared returns the grid's stops, which it builds if they are not cached.
func (g *Grid) prepared() *stops {
	if s := g.stops.Load(); s != nil {
		return s
	}
	transposed := New(g.rows, g.cols)
	for n, word := range g.blocked {
		for ; word != 0; word &= word - 1 {
			i := 64*n + bits.TrailingZeros64(word)
			transposed.Set(i/g.cols, i%g.cols, asBlocked)
		}
	}
	s := &stops{g.lanes(), transposed.lanes()}
	g.stops.Store(s)
	return s
}

// word returns the bits of the 64 cells that start at index i. Cells outside the grid read as free here.
func (g *Grid) word(i int) (cells uint64) {
	n, shift := i>>6, uint(i&63)
	if uint(n) < uint(len(g.blocked)) {
		cells = g.blocked[n] >> shift
	}
	if uint(n+1) < uint(len(g.blocked)) {
		cells |= g.blocked[n+1] << (64 - shift)
	}
	return cells
}

func (g *Grid) lanes() lanes {
	words := len(g.blocked)
	l := lanes{
		length:    g.cols,
		up:        make([]uint64, words),
		down:      make([]uint64, words),
		turnsUp:   make([]uint64, words),
		turnsDown: make([]uint64, words),
	}
	for n, blocked := range g.blocked {
		l.up[n] = blocked
		l.down[n] = blocked
		for _, beside := range [...]int{64*n - g.cols, 64*n + g.cols} {
			l.up[n] |= g.word(beside-1) &^ g.word(beside)
			l.down[n] |= g.word(beside+1) &^ g.word(beside)
		}
	}
	var up, down uint64
	for n := range words {
		l.turnsDown[n], down = spread(l.down[n], g.blocked[n], down)
		back := words - 1 - n
		l.turnsUp[back], up = spread(bits.Reverse64(l.up[back]), bits.Reverse64(g.blocked[back]), up)
		l.turnsUp[back] = bits.Reverse64(l.turnsUp[back])
	}
	return l
}

// spread marks the bits from just above each opening up to the next stop. It uses the way that an addition carries
// through a row of ones. It takes a carry from the previous word, and returns one for the next.
func spread(stops, blocked, carry uint64) (marks, next uint64) {
	openings := stops &^ blocked
	sum, next := bits.Add64(^stops, openings<<1, carry)
	return sum ^ ^stops, next | openings>>63
}

// turns returns the marks for runs in a direction.
func (l *lanes) turns(way int) []uint64 {
	if way > 0 {
		return l.turnsUp
	}
	return l.turnsDown
}

// run returns the number of steps from a cell of a line to the next stop in a direction. If there is no stop within
// limit steps, the result is greater than limit.
func (l *lanes) run(line, cell, way, limit int) int {
	i, steps := line*l.length+cell, 1
	for way > 0 && steps <= limit {
		at := uint(i + steps)
		if word := l.up[at/64] >> (at % 64); word != 0 {
			return steps + bits.TrailingZeros64(word)
		}
		steps += int(64 - at%64)
	}
	for way < 0 && steps <= limit {
		at := uint(i - steps)
		if word := l.down[at/64] << (63 - at%64); word != 0 {
			return steps + bits.LeadingZeros64(word)
		}
		steps += int(at%64 + 1)
	}
	return steps
}

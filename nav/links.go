package nav

import (
	"image"
	"iter"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
)

// linker works out the edges that lead from one tile's regions. They depend only on that tile and its neighbours, so
// tiles can be linked in any order, or again.
type linker struct {
	*network
	o       *outdoors
	tile    *tile
	regions []region
}

// linkTile makes a tile's regions.
func (n *network) linkTile(o *outdoors, i int) {
	t := o.tiles[i]
	l := linker{network: n, o: o, tile: t, regions: make([]region, len(t.centres))}
	edges := make([]edge, len(around)*len(t.centres))
	for r, centre := range t.centres {
		l.regions[r] = region{centre: centre.On(geom.Ground), edges: edges[r*len(around):][:0:len(around)]}
		n.regions[t.first+int32(r)] = &l.regions[r]
	}

	for k := range t.blocks {
		corner := o.tileCorner(i).Add(image.Pt(k%blocksAcross, k/blocksAcross).Mul(o.blockCells()))
		if t.blocks[k].end > t.blocks[k].firstPatch {
			l.linkPatches(corner)
			l.linkStops(corner)
		}
	}
	for exit := range n.exitsIn(o, i) {
		if through, passable := n.edgeThrough(exit, 1); passable {
			doorstep := &l.regions[n.regionAt(exit.Ends[0])-t.first]
			doorstep.edges = append(doorstep.edges, through)
		}
	}
}

// exitsIn yields the doors that open onto a tile.
func (n *network) exitsIn(o *outdoors, i int) iter.Seq[*terrain.Portal] {
	return func(yield func(*terrain.Portal) bool) {
		if n.by != terrain.Feet {
			return
		}
		for _, b := range n.ground.Within(o.boxOf(o.tileCorner(i), o.tileCells())).Buildings {
			for _, exit := range b.Exits {
				doorstep := o.cell(exit.Ends[0].Vec)
				if o.holds(doorstep) && o.tileNumber(doorstep) == i && !yield(exit) {
					return
				}
			}
		}
	}
}

// linkPatches joins a block's patches to the patches that they touch in the neighbouring blocks. It joins them to a
// diagonal neighbour only where the straight line between their centres is clear.
func (l *linker) linkPatches(corner image.Point) {
	side := l.o.blockCells()
	for _, step := range around {
		// cell is the block's first cell on that side, and along is the direction of that side.
		cell := corner.Add(image.Pt(max(0, step.X), max(0, step.Y)).Mul(side - 1))
		along := image.Pt(step.Y*step.Y, step.X*step.X)
		isCorner := step.X != 0 && step.Y != 0

		far := step.Mul(side)
		sidesOpen := l.o.isOpen(corner.Add(image.Pt(far.X, 0))) && l.o.isOpen(corner.Add(image.Pt(0, far.Y)))
		allOpen := sidesOpen && l.o.isOpen(corner) && l.o.isOpen(corner.Add(far))
		if allOpen || isCorner {
			l.touch(cell, step, allOpen)
			continue
		}
		for k := range side {
			const knownClear = false
			l.touch(cell.Add(along.Mul(k)), step, knownClear)
		}
	}
}

// touch joins a cell's patch to the patch of the cell a step away, unless they are joined already. knownClear says that
// the line between their centres needs no test.
func (l *linker) touch(cell, step image.Point, knownClear bool) {
	from, to := l.o.region(cell), l.o.region(cell.Add(step))
	if from == noRegion || to == noRegion {
		return
	}
	r := &l.regions[from-l.tile.first]
	if slices.ContainsFunc(r.edges, func(e edge) bool { return e.to == to }) {
		return
	}

	theirs := l.o.tileAt(cell.Add(step))
	way := geom.Segment{A: r.centre.Vec, B: theirs.centres[to-theirs.first]}
	if knownClear && l.tile.footings != nil && theirs.footings != nil {
		// Most of any map is open ground with the same going at both ends, so the ground between need not be sampled.
		here, there := l.tile.footings[from-l.tile.first], theirs.footings[to-theirs.first]
		if here.going == there.going {
			pace := geom.Mul(here.going, terrain.SlopeGoing((there.heightM-here.heightM)/way.Len()))
			r.edges = append(r.edges, edge{to: to, effortM: float32(way.Len() / pace)})
			return
		}
	}
	switch {
	case knownClear || l.o.reach(way.A, way.B) == 1:
		r.edges = append(r.edges, edge{to: to, effortM: float32(l.effort(way))})
	case step.X == 0 || step.Y == 0:
		border := l.o.centre(cell)
		effortM := l.effort(geom.Segment{A: way.A, B: border}) + l.effort(geom.Segment{A: border, B: way.B})
		r.edges = append(r.edges, edge{to: to, effortM: float32(effortM)})
	}
}

// linkStops joins a block's stops to every region of that block and its neighbours, and joins the block's patches to
// the stops of those blocks. It adds an edge only where the straight line is clear.
func (l *linker) linkStops(corner image.Point) {
	_, own := l.o.blockAt(corner)
	for k := range 9 {
		beside := corner.Add(image.Pt(k%3-1, k/3-1).Mul(l.o.blockCells()))
		if !l.o.holds(beside) {
			continue
		}
		theirTile, theirs := l.o.blockAt(beside)
		for from := own.firstPatch; from < own.end; from++ {
			first := theirs.firstStop
			if from >= own.firstStop {
				first = theirs.firstPatch
			}
			for to := first; to < theirs.end; to++ {
				l.joinIfClear(from, theirTile.first+to, theirTile.centres[to])
			}
		}
	}
}

func (l *linker) joinIfClear(from, to int32, centre geom.Vec) {
	r := &l.regions[from]
	way := geom.Segment{A: r.centre.Vec, B: centre}
	if to != l.tile.first+from && l.o.reach(way.A, way.B) == 1 {
		r.edges = append(r.edges, edge{to: to, effortM: float32(l.effort(way))})
	}
}

// effort returns the cost of a straight line outdoors, as the metres of easiest going that would take as long.
func (n *network) effort(line geom.Segment) float64 {
	if n.by == terrain.Feet {
		return n.ground.Effort(line)
	}
	return n.drivingEffort(line)
}

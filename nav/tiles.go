package nav

import (
	"image"
	"math"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/nav/grid"
)

// A tile is a square of blocks, with blocksAcross on each side.
const (
	tileShift    = 2
	blocksAcross = 1 << tileShift
)

// outdoors is the land or a ship's open deck, as tiles of cells.
type outdoors struct {
	gridFrame
	// ship is nil for the land.
	ship *terrain.Ship
	// A block is 1<<blockShift cells each way.
	blockShift int
	// size is in cells, and cols and rows count the tiles.
	size       image.Point
	cols, rows int
	tiles      []*tile
	// allFree is one grid that is shared by every tile with no blocked cell.
	allFree *grid.Grid
}

// tile is one square of the outdoors. It never changes once its regions have been numbered.
type tile struct {
	cells  *grid.Grid
	blocks [blocksAcross * blocksAcross]block
	// centres holds the centre of each of the tile's regions, and first is the network's number for the first of them.
	centres []geom.Vec
	first   int32
	// footings holds the ground at each region's centre, for people on land. It is nil if the tile has a line such as a
	// hedge, which a sample at the centres would miss.
	footings []footing
	// costs holds, for vehicles, the cost of driving one metre in each cell, in tenths of a metre of road.
	costs []uint8
}

// footing is the ground at a region's centre.
type footing struct{ heightM, going float64 }

// block is one square of a tile. Its regions are a range of the tile's regions: first its patches, which are its
// connected areas of free cells, and then its stops, which are single spots such as gates.
type block struct {
	firstPatch, firstStop, end int32
	// patch labels each cell with its patch, counting from 1. It is nil if all the cells are free, or all are blocked.
	patch []uint8
}

// isOpen reports whether all the block's cells are free.
func (b *block) isOpen() bool { return b.patch == nil && b.firstStop > b.firstPatch }

func newOutdoors(f gridFrame, sizeM geom.Vec, blockShift int) *outdoors {
	o := &outdoors{gridFrame: f, blockShift: blockShift}
	o.size = image.Pt(int(math.Ceil(sizeM.X/f.cellM)), int(math.Ceil(sizeM.Y/f.cellM)))
	o.cols = (o.size.X + o.tileCells() - 1) / o.tileCells()
	o.rows = (o.size.Y + o.tileCells() - 1) / o.tileCells()
	o.tiles = make([]*tile, o.cols*o.rows)
	o.allFree = grid.New(o.tileCells(), o.tileCells())
	return o
}

// A block is 32 cells across for people, and 8 of their larger cells for vehicles.
const (
	walkBlockShift  = 5
	driveBlockShift = 3
)

func newLand(m *terrain.Map, by terrain.Mobility) *outdoors {
	if by == terrain.Feet {
		return newOutdoors(gridFrame{geom.MapAxes, groundCellM}, m.Size, walkBlockShift)
	}
	return newOutdoors(gridFrame{geom.MapAxes, driveCellM}, m.Size, driveBlockShift)
}

func newDeck(ship *terrain.Ship) *outdoors {
	box := ship.Outline.Bounds()
	axes := geom.Axes{Origin: box.Min, Forward: geom.MapAxes.Forward}
	o := newOutdoors(gridFrame{axes, floorCellM}, box.Size(), walkBlockShift)
	o.ship = ship
	return o
}

func (o *outdoors) blockCells() int { return 1 << o.blockShift }

func (o *outdoors) tileCells() int { return blocksAcross << o.blockShift }

func (o *outdoors) holds(c image.Point) bool {
	return uint(c.X) < uint(o.size.X) && uint(c.Y) < uint(o.size.Y)
}

func (o *outdoors) tileNumber(c image.Point) int {
	shift := o.blockShift + tileShift
	return c.Y>>shift*o.cols + c.X>>shift
}

func (o *outdoors) tileAt(c image.Point) *tile { return o.tiles[o.tileNumber(c)] }

// tileCorner returns a tile's south-western cell.
func (o *outdoors) tileCorner(i int) image.Point {
	return image.Pt(i%o.cols, i/o.cols).Mul(o.tileCells())
}

// inTile returns a cell's number among those of its tile.
func (o *outdoors) inTile(c image.Point) int {
	last := o.tileCells() - 1
	return c.Y&last*o.tileCells() + c.X&last
}

// boxOf returns the part of the map that a square of cells covers, shrunk very slightly at its edges.
func (o *outdoors) boxOf(corner image.Point, cells int) geom.Box {
	last := corner.Add(image.Pt(cells-1, cells-1))
	return geom.Box{Min: o.centre(corner), Max: o.centre(last)}.Grow(geom.Mul(0.499, o.cellM))
}

// tilesUnder returns the columns and rows of the tiles that a box touches.
func (o *outdoors) tilesUnder(box geom.Box) image.Rectangle {
	first := o.cell(box.Min).Div(o.tileCells())
	last := o.cell(box.Max).Div(o.tileCells())
	return image.Rectangle{Min: first, Max: last.Add(image.Pt(1, 1))}
}

// numbersOf lists the numbers of the tiles in a range of columns and rows, clipped to the surface.
func (o *outdoors) numbersOf(tiles image.Rectangle) (numbers []int) {
	tiles = tiles.Intersect(image.Rect(0, 0, o.cols, o.rows))
	for y := tiles.Min.Y; y < tiles.Max.Y; y++ {
		for x := tiles.Min.X; x < tiles.Max.X; x++ {
			numbers = append(numbers, y*o.cols+x)
		}
	}
	return numbers
}

func (o *outdoors) free(c image.Point) bool {
	last := o.tileCells() - 1
	return o.holds(c) && o.tileAt(c).cells.Free(c.X&last, c.Y&last)
}

// reach returns the fraction of the line between two points of the map that comes before the first blocked cell. It is
// 1 for a clear line.
func (o *outdoors) reach(a, b geom.Vec) float64 {
	from, to := o.cell(a), o.cell(b)
	if o.holds(from) && o.holds(to) && o.tileNumber(from) == o.tileNumber(to) && o.tileAt(from).cells == o.allFree {
		return 1
	}

	// Walk the line a block at a time, and look at single cells only in blocks that have some blocked.
	line := geom.Segment{A: o.inCells(a), B: o.inCells(b)}
	perCell := 1 / float64(o.blockCells())
	for blocks := geom.NewGridWalk(line.A.Scale(perCell), line.B.Scale(perCell)); ; {
		if !o.isOpen(image.Pt(blocks.X, blocks.Y).Mul(o.blockCells())) {
			enters, leaves := blocks.Span()
			exit := line.B // use the exact end, which may lie on the edge of a cell
			if leaves < 1 {
				exit = line.A.Lerp(line.B, leaves)
			}
			if share := o.reachByCells(line.A.Lerp(line.B, enters), exit); share < 1 {
				return min(geom.Lerp(enters, leaves, share), nearlyAll)
			}
		}
		if !blocks.Next() {
			return 1
		}
	}
}

// nearlyAll is the reach of a line that is blocked only at its very end.
const nearlyAll = 1 - 1e-9

// reachByCells is like reach, but takes points in units of cells and tests every cell between them.
func (o *outdoors) reachByCells(a, b geom.Vec) float64 {
	for walk := geom.NewGridWalk(a, b); ; {
		if !o.free(image.Pt(walk.X, walk.Y)) {
			entered, _ := walk.Span()
			return min(entered, nearlyAll)
		}
		if !walk.Next() {
			return 1
		}
	}
}

// isOpen reports whether a cell's block has no blocked cells.
func (o *outdoors) isOpen(cell image.Point) bool {
	if !o.holds(cell) {
		return false
	}
	_, b := o.blockAt(cell)
	return b.isOpen()
}

// blockAt returns a cell's tile and block. The cell must be on the surface.
func (o *outdoors) blockAt(c image.Point) (*tile, *block) {
	const last = blocksAcross - 1
	t := o.tileAt(c)
	return t, &t.blocks[c.Y>>o.blockShift&last*blocksAcross+c.X>>o.blockShift&last]
}

// region returns the number of the patch that a cell is in, or noRegion.
func (o *outdoors) region(c image.Point) int32 {
	if !o.free(c) {
		return noRegion
	}
	t, b := o.blockAt(c)
	if b.patch == nil {
		return t.first + b.firstPatch
	}
	last := o.blockCells() - 1
	label := b.patch[c.Y&last<<o.blockShift+c.X&last]
	if label == 0 {
		return noRegion
	}
	return t.first + b.firstPatch + int32(label) - 1
}

// newTile marks a tile's cells, and divides each of its blocks into regions.
func (n *network) newTile(o *outdoors, i int) *tile {
	corner := o.tileCorner(i)
	box := o.boxOf(corner, o.tileCells())
	axes := geom.Axes{
		Origin:  o.axes.ToMap(geom.V(float64(corner.X), float64(corner.Y)).Scale(o.cellM)),
		Forward: o.axes.Forward,
	}
	s := surface{grid.New(o.tileCells(), o.tileCells()), gridFrame{axes, o.cellM}}

	t := &tile{}
	var things terrain.Things
	switch {
	case o.ship != nil:
		s.markDeck(o.ship)
	case n.by == terrain.Feet:
		things = n.ground.Within(box)
		s.markForFeet(things, n.ground.Bounds())
	default:
		things = n.ground.Within(box)
		t.costs = s.markForVehicles(n.ground, things, n.by)
	}
	s.blockBeyond(o.size.Sub(corner))
	t.cells = s.Grid
	if s.Blocked(s.Bounds()) == 0 {
		t.cells = o.allFree
	}

	for k := range t.blocks {
		b := &t.blocks[k]
		first := image.Pt(k%blocksAcross, k/blocksAcross).Mul(o.blockCells())
		b.firstPatch = int32(len(t.centres))
		for _, middle := range b.divide(s.Grid, first, o.blockCells()) {
			t.centres = append(t.centres, s.centre(middle))
		}
		b.firstStop = int32(len(t.centres))
		for _, stop := range n.stopsIn(o.boxOf(corner.Add(first), o.blockCells()), things) {
			if c := s.cell(stop); s.Free(c.X, c.Y) {
				t.centres = append(t.centres, stop)
			}
		}
		b.end = int32(len(t.centres))
	}
	if n.by == terrain.Feet && o.ship == nil && len(things.Legs) == 0 {
		t.footings = make([]footing, len(t.centres))
		for r, centre := range t.centres {
			t.footings[r] = footing{heightM: n.ground.Height(centre), going: n.ground.Going(centre, terrain.Feet)}
		}
	}
	return t
}

// divide labels each connected patch of a block's cells, and returns the cell in the middle of each.
func (b *block) divide(cells *grid.Grid, first image.Point, side int) (middles []image.Point) {
	switch cells.Blocked(image.Rect(0, 0, side, side).Add(first)) {
	case side * side:
		return nil
	case 0:
		return []image.Point{first.Add(image.Pt(side/2, side/2))}
	}

	b.patch = make([]uint8, side*side)
	unlabelled := func(c image.Point) bool {
		return c.In(image.Rect(0, 0, side, side)) && b.patch[c.Y*side+c.X] == 0 && cells.Free(first.X+c.X, first.Y+c.Y)
	}
	patch := make([]image.Point, 0, side*side)
	for i := 0; i < side*side && len(middles) < math.MaxUint8; i++ {
		start := image.Pt(i%side, i/side)
		if !unlabelled(start) {
			continue
		}
		label := uint8(len(middles) + 1)
		b.patch[i] = label
		patch = append(patch[:0], start)
		for done := 0; done < len(patch); done++ {
			for _, step := range around[:4] {
				if next := patch[done].Add(step); unlabelled(next) {
					b.patch[next.Y*side+next.X] = label
					patch = append(patch, next)
				}
			}
		}
		middles = append(middles, first.Add(middleOf(patch)))
	}
	return middles
}

// middleOf returns the cell that is nearest to the mean of the cells.
func middleOf(cells []image.Point) image.Point {
	var sum image.Point
	for _, c := range cells {
		sum = sum.Add(c)
	}
	mean := sum.Div(len(cells))
	nearest, least := cells[0], math.MaxInt
	for _, c := range cells {
		off := c.Sub(mean)
		if gap := off.X*off.X + off.Y*off.Y; gap < least {
			nearest, least = c, gap
		}
	}
	return nearest
}

// stopsIn lists the spots in a block that need regions of their own. A route from centre to centre would miss a gate, a
// track through a wood or a ditch, which are all much narrower than a block.
func (n *network) stopsIn(block geom.Box, things terrain.Things) (stops []geom.Vec) {
	for _, gap := range things.Gaps {
		if at, isIn := clampInto(block, gap.At); isIn {
			stops = append(stops, at)
		}
	}
	onRoad, hasRoad := nearestToCentre(block, things.Ways, func(*terrain.Leg) bool { return true })
	if hasRoad && (n.by != terrain.Feet || len(things.Areas) > 0) {
		stops = append(stops, onRoad)
	}
	inDitch, hasDitch := nearestToCentre(block, things.Legs, func(leg *terrain.Leg) bool { return leg.Sunken })
	if hasDitch && n.by == terrain.Feet {
		stops = append(stops, inDitch)
	}
	return stops
}

// clampInto reports whether a point is in a block or on its edge, where a road with round coordinates often runs. It
// also returns the point, moved just inside the block.
func clampInto(block geom.Box, p geom.Vec) (inside geom.Vec, isIn bool) {
	const toleranceM = 0.01
	inside = geom.V(geom.Clamp(p.X, block.Min.X, block.Max.X), geom.Clamp(p.Y, block.Min.Y, block.Max.Y))
	return inside, inside.Within(p, toleranceM)
}

// nearestToCentre returns the point on the wanted legs that is nearest to a block's centre, if any such point is in the
// block.
func nearestToCentre(
	block geom.Box,
	legs []*terrain.Leg,
	wanted func(*terrain.Leg) bool,
) (nearest geom.Vec, found bool) {
	centre := block.Centre()
	for _, leg := range legs {
		if !wanted(leg) {
			continue
		}
		p, isIn := clampInto(block, leg.Nearest(centre))
		if isIn && (!found || p.Dist(centre) < nearest.Dist(centre)) {
			nearest, found = p, true
		}
	}
	return nearest, found
}

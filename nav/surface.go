package nav

import (
	"image"
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/parallel"
	"hotwash/internal/model/terrain"
	"hotwash/nav/grid"
)

// A cell is blocked when its centre is within the margin of a barrier. Each margin is more than half a cell's diagonal,
// so no free cell touches a barrier.
const (
	groundCellM   = 0.5
	groundMarginM = 0.5
	floorCellM    = 0.25
	floorMarginM  = 0.3
)

// The values that markLine and Grid.Set can give a cell.
const (
	asFree    = true
	asBlocked = false
)

// gridFrame places a grid on the map. A floor's grid uses its building's axes, so that the rooms of a rotated building
// still line up with the cells.
type gridFrame struct {
	axes  geom.Axes
	cellM float64
}

// inCells converts a point on the map to the grid's coordinates.
func (f *gridFrame) inCells(p geom.Vec) geom.Vec { return f.axes.ToLocal(p).Scale(1 / f.cellM) }

func (f *gridFrame) cell(p geom.Vec) image.Point {
	c := f.inCells(p)
	return image.Pt(int(math.Floor(c.X)), int(math.Floor(c.Y)))
}

func (f *gridFrame) centre(c image.Point) geom.Vec {
	return f.axes.ToMap(geom.V(float64(c.X)+0.5, float64(c.Y)+0.5).Scale(f.cellM))
}

// surface is the grid of one floor or one tile.
type surface struct {
	*grid.Grid
	gridFrame
}

// inCentres converts a point on the map to coordinates in which the cells' centres are whole numbers.
func (s *surface) inCentres(p geom.Vec) geom.Vec { return s.inCells(p).Sub(geom.V(0.5, 0.5)) }

// markLine makes the cells within marginM of a line free or blocked.
func (s *surface) markLine(line geom.Segment, marginM float64, free bool) {
	margin := marginM / s.cellM
	whole := geom.Box{Max: geom.V(float64(s.Bounds().Dx()), float64(s.Bounds().Dy()))}
	l := geom.Segment{A: s.inCentres(line.A), B: s.inCentres(line.B)}
	if margin < 0 || !whole.Grow(margin+1).Meets(l) {
		return
	}

	box := l.Bounds().Grow(margin)
	for y := max(0, math.Ceil(box.Min.Y)); y <= min(box.Max.Y, whole.Max.Y-1); y++ {
		// Only the part of the line that is near this row can reach any of its cells.
		from, to, _ := geom.Box{Min: geom.V(box.Min.X, y-margin), Max: geom.V(box.Max.X, y+margin)}.Clip(l)
		near := geom.Segment{A: l.A.Lerp(l.B, from), B: l.A.Lerp(l.B, to)}.Bounds().Grow(margin)
		for x := max(0, math.Ceil(near.Min.X)); x <= min(near.Max.X, whole.Max.X-1); x++ {
			if p := geom.V(x, y); l.Nearest(p).Within(p, margin) {
				s.Set(int(x), int(y), free)
			}
		}
	}
}

// blockShape blocks the cells in and near a shape.
func (s *surface) blockShape(g geom.Polygon, marginM float64) {
	g.Map(s.inCentres).Scan(s.Bounds().Dy(), s.BlockRun)
	for edge := range g.Edges() {
		s.markLine(edge, marginM, asBlocked)
	}
}

// freeShape frees the cells in a shape.
func (s *surface) freeShape(g geom.Polygon) {
	g.Map(s.inCentres).Scan(s.Bounds().Dy(), func(from, to, y int) {
		for x := max(0, from); x < min(to, s.Bounds().Dx()); x++ {
			s.Set(x, y, asFree)
		}
	})
}

// blockBeyond blocks every cell from column end.X or row end.Y onward. With the zero point it blocks the whole grid.
func (s *surface) blockBeyond(end image.Point) {
	size := s.Bounds().Size()
	for y := range size.Y {
		if y < end.Y {
			s.BlockRun(end.X, size.X, y)
		} else {
			s.BlockRun(0, size.X, y)
		}
	}
}

// markForFeet blocks the water, cliffs, walls and buildings on a tile of the land.
func (s *surface) markForFeet(things terrain.Things, bounds geom.Box) {
	for _, area := range things.Areas {
		if area.Feature == terrain.FeatureWater {
			s.blockShape(area.Outline, groundMarginM)
		}
	}
	for _, leg := range things.Legs {
		if leg.Feature == terrain.FeatureCliff {
			s.markLine(leg.Segment, geom.Mul(0.5, leg.WidthM)+groundMarginM, asBlocked)
		}
	}
	if s.Blocked(s.Bounds()) > 0 {
		for _, way := range things.Ways {
			s.markLine(way.Segment, geom.Mul(0.5, way.WidthM)-groundMarginM, asFree)
		}
	}
	s.blockSolids(things, bounds, groundMarginM)
}

// blockSolids blocks the obstacles that a road cannot open a way through: walls, buildings and the edge of the map.
func (s *surface) blockSolids(things terrain.Things, bounds geom.Box, marginM float64) {
	for _, leg := range things.Legs {
		if leg.Feature == terrain.FeatureWall {
			s.markLine(leg.Segment, marginM, asBlocked)
		}
	}
	for _, b := range things.Buildings {
		s.blockShape(b.Outline, marginM)
	}
	for edge := range bounds.Polygon().Edges() {
		s.markLine(edge, marginM, asBlocked)
	}
}

// markDeck leaves free a ship's open deck, inside her rails.
func (s *surface) markDeck(ship *terrain.Ship) {
	s.blockBeyond(image.Point{})
	s.freeShape(ship.Outline)
	for rail := range ship.Outline.Edges() {
		s.markLine(rail, groundMarginM, asBlocked)
	}
	for _, b := range ship.Houses {
		s.blockShape(b.Outline, floorMarginM)
	}
	for _, w := range ship.Cargo {
		s.blockShape(geom.Polygon(w.Path), floorMarginM)
	}
}

// floorSurfaces returns the grid of each floor, indexed by the floor's surface number minus 1.
func floorSurfaces(m *terrain.Map) []surface {
	floors := make([]surface, m.Surfaces()-1)
	parallel.Each(len(floors), func(i int) {
		if f := m.Floor(geom.Surface(i + 1)); !samePlan(f) {
			floors[i] = floorSurface(f)
		}
	})
	for i := range floors {
		if floors[i].Grid == nil {
			floors[i] = floors[i-1]
		}
	}
	return floors
}

// floorSurface returns a floor's grid. Each room is sealed off from the rest, because people cross between rooms by
// portals.
func floorSurface(f *terrain.Floor) surface {
	axes := f.Building.Axes()
	box := f.Building.Outline.Map(axes.ToLocal).Bounds()
	axes.Origin = axes.ToMap(box.Min)
	cells := grid.New(int(math.Ceil(box.Size().X/floorCellM)), int(math.Ceil(box.Size().Y/floorCellM)))
	s := surface{cells, gridFrame{axes, floorCellM}}

	s.blockBeyond(image.Point{})
	for _, r := range f.Rooms {
		s.freeShape(r.Outline)
	}
	for _, wall := range f.Walls {
		s.markLine(wall.Segment, floorMarginM, asBlocked)
	}
	s.sealPockets(f)
	return s
}

// sealPockets blocks each nook that is too narrow at its mouth to be reached from the middle of its room.
func (s *surface) sealPockets(f *terrain.Floor) {
	size := s.Bounds().Size()
	reached := make([]bool, size.X*size.Y)
	var todo []image.Point
	reach := func(c image.Point) {
		if s.Free(c.X, c.Y) && !reached[c.Y*size.X+c.X] {
			reached[c.Y*size.X+c.X] = true
			todo = append(todo, c)
		}
	}
	for _, r := range f.Rooms {
		reach(s.cell(r.Place.At.Vec))
	}
	for len(todo) > 0 {
		c := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		for _, step := range around[:4] {
			reach(c.Add(step))
		}
	}
	for i, ok := range reached {
		if !ok {
			s.Set(i%size.X, i/size.X, asBlocked)
		}
	}
}

// samePlan reports whether a floor has the rooms of the one below, and so can share its grid.
func samePlan(f *terrain.Floor) bool {
	return f.Level > 0 && slices.EqualFunc(f.Rooms, f.Building.Floors[f.Level-1].Rooms, func(a, b *terrain.Room) bool {
		return slices.Equal(a.Outline, b.Outline)
	})
}

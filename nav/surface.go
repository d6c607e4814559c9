package nav

import (
	"image"
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/nav/grid"
)

// A cell is blocked when its centre is within the margin of a barrier. Each
// margin is more than half a cell's diagonal, so no free cell touches one.
const (
	groundCellM   = 0.5
	groundMarginM = 0.5
	floorCellM    = 0.25
	floorMarginM  = 0.3
)

// surface is a walking grid in a surface's own axes, so that a turned building keeps square rooms.
type surface struct {
	*grid.Grid
	axes  geom.Axes
	cellM float64
}

func newSurface(axes geom.Axes, size geom.Vec, cellM float64) surface {
	return surface{grid.New(int(math.Ceil(size.X/cellM)), int(math.Ceil(size.Y/cellM))), axes, cellM}
}

// inCells converts a point on the map to the grid's coordinates.
func (s *surface) inCells(p geom.Vec) geom.Vec { return s.axes.ToLocal(p).Scale(1 / s.cellM) }

func (s *surface) cell(p geom.Vec) image.Point {
	c := s.inCells(p)
	return image.Pt(int(math.Floor(c.X)), int(math.Floor(c.Y)))
}

func (s *surface) centre(c image.Point) geom.Vec {
	return s.axes.ToMap(geom.V(float64(c.X)+0.5, float64(c.Y)+0.5).Scale(s.cellM))
}

// mark sets every cell within a margin of a shape's corners whose centre passes a test.
func (s *surface) mark(corners geom.Polygon, marginM float64, free bool, test func(geom.Vec) bool) {
	box := corners.Map(s.inCells).Bounds().Grow(marginM/s.cellM + 1)
	area := image.Rect(int(box.Min.X), int(box.Min.Y), int(box.Max.X), int(box.Max.Y)).Intersect(s.Bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if test(s.centre(image.Pt(x, y))) {
				s.Set(x, y, free)
			}
		}
	}
}

// markLine sets the cells near a line, a short piece at a time so that a long diagonal stays cheap.
func (s *surface) markLine(line geom.Segment, marginM float64, free bool) {
	pieces := math.Ceil(line.Len()/16) + 1
	for i := 0.0; i < pieces; i++ {
		ends := geom.Polygon{line.A.Lerp(line.B, i/pieces), line.A.Lerp(line.B, (i+1)/pieces)}
		s.mark(ends, marginM, free, func(p geom.Vec) bool { return line.Dist(p) <= marginM })
	}
}

// blockShape fills a shape a row at a time, so that a sea costs little more than a pond.
func (s *surface) blockShape(g geom.Polygon, marginM float64) {
	cells := g.Map(s.inCells)
	var crossings []float64
	first := max(0, int(cells.Bounds().Min.Y))
	last := min(s.Bounds().Dy()-1, int(cells.Bounds().Max.Y))
	for y := first; y <= last; y++ {
		crossings = cells.Crossings(crossings[:0], float64(y)+0.5)
		for i := 0; i+1 < len(crossings); i += 2 {
			s.BlockRun(int(math.Ceil(crossings[i]-0.5)), int(math.Ceil(crossings[i+1]-0.5)), y)
		}
	}
	for edge := range g.Edges() {
		s.markLine(edge, marginM, false)
	}
}

func groundSurface(m *terrain.Map) surface {
	s := newSurface(geom.MapAxes, m.Size, groundCellM)
	for _, water := range m.Waters {
		s.blockShape(water, groundMarginM)
	}
	for _, road := range m.Roads {
		for leg := range road.Path.Legs() {
			if len(m.Waters) > 0 {
				s.markLine(leg, geom.Mul(road.Width, 0.5)-groundMarginM, true)
			}
		}
	}
	for _, wall := range m.Walls {
		for leg := range wall.Path.Legs() {
			s.markLine(leg, groundMarginM, false)
		}
	}
	for _, b := range m.Buildings {
		s.blockShape(b.Outline, groundMarginM)
	}
	for edge := range m.Bounds().Polygon().Edges() {
		s.markLine(edge, groundMarginM, false)
	}
	return s
}

// deckSurface is a ship's open deck, inside her rails.
func deckSurface(ship *terrain.Ship) surface {
	box := ship.Outline.Bounds()
	s := newSurface(geom.Axes{Origin: box.Min, Forward: geom.MapAxes.Forward}, box.Size(), floorCellM)
	s.mark(ship.Outline, 1, false, func(p geom.Vec) bool {
		return !ship.Outline.Contains(p) || ship.Outline.NearestEdge(p).Dist(p) < groundMarginM
	})
	for _, b := range ship.Houses {
		s.blockShape(b.Outline, floorMarginM)
	}
	for _, w := range ship.Cargo {
		s.blockShape(geom.Polygon(w.Path), floorMarginM)
	}
	return s
}

// floorSurface seals each room off from the rest: people cross between them by portals.
func floorSurface(f *terrain.Floor) surface {
	axes := f.Building.Axes()
	box := f.Building.Outline.Map(axes.ToLocal).Bounds()
	axes.Origin = axes.ToMap(box.Min)
	s := newSurface(axes, box.Size(), floorCellM)
	s.mark(f.Building.Outline, 1, false, func(geom.Vec) bool { return true })
	for _, r := range f.Rooms {
		s.mark(r.Outline, 0, true, r.Outline.Contains)
	}
	for _, wall := range f.Walls {
		s.markLine(wall.Segment, floorMarginM, false)
	}
	s.sealPockets(f)
	return s
}

// sealPockets blocks each nook that is too narrow at its mouth to be reached from the middle of its room.
func (s *surface) sealPockets(f *terrain.Floor) {
	size := s.Bounds().Size()
	reached := make([]bool, size.X*size.Y)
	var todo []image.Point
	for _, r := range f.Rooms {
		todo = append(todo, s.cell(r.Place.At.Vec))
	}
	for len(todo) > 0 {
		c := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if s.Free(c.X, c.Y) && !reached[c.Y*size.X+c.X] {
			reached[c.Y*size.X+c.X] = true
			todo = append(
				todo, c.Add(image.Pt(1, 0)), c.Add(image.Pt(-1, 0)), c.Add(image.Pt(0, 1)), c.Add(image.Pt(0, -1)),
			)
		}
	}
	for i, ok := range reached {
		if !ok && s.Free(i%size.X, i/size.X) {
			s.Set(i%size.X, i/size.X, false)
		}
	}
}

// samePlan reports whether a floor has the rooms of the one below, and so can share its grid.
func samePlan(f *terrain.Floor) bool {
	return f.Level > 0 && slices.EqualFunc(f.Rooms, f.Building.Floors[f.Level-1].Rooms, func(a, b *terrain.Room) bool {
		return slices.Equal(a.Outline, b.Outline)
	})
}

package terrain

import (
	"fmt"
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/parallel"
)

// Proportions of generated interiors, in metres.
const (
	roomSideM      = 6.5
	hallWidthM     = 2.8
	hallFromDepthM = 10.0 // a building at least this deep gets a hall down its length
	doorSpanM      = 1.5  // the least wall that takes a door
	windowPitchM   = 3.2
	stairRunM      = 3.6
	partyWallM     = 0.3 // a wall this near to a neighbour gets no windows
)

// NewBuilding returns a rectangular building with empty floors. Give it rooms,
// doors, windows and stairs, or leave any of them to Furnish.
func NewBuilding(name string, at, size geom.Vec, facingDeg float64, floors int) *Building {
	b := &Building{Name: name, At: at, Facing: facingDeg}
	b.Outline = geom.Box{Min: size.Scale(-0.5), Max: size.Scale(0.5)}.Polygon().Map(b.Axes().ToMap)
	for range floors {
		b.Floors = append(b.Floors, &Floor{})
	}
	return b
}

// Furnish generates whatever the buildings were not given: a floor with no
// rooms gets rooms, and likewise doors, windows and stairs. It comes before
// Prepare, once everything is on the map, so that no door opens into a wall.
func (m *Map) Furnish() {
	m.survey()
	parallel.Each(len(m.Buildings), func(i int) { m.furnish(m.Buildings[i]) })
}

func (m *Map) furnish(b *Building) {
	var plan []*Room
	sides := b.Outline.Sides()
	neighbours := m.neighbours(b)
	for level, f := range b.Floors {
		if len(f.Rooms) == 0 {
			if plan == nil {
				plan = layOutRooms(b)
			}
			for _, r := range plan {
				f.Rooms = append(f.Rooms, new(*r))
			}
		}
		if len(f.Doors) == 0 {
			f.Doors = innerDoors(f.Rooms)
			if level == 0 {
				f.Doors = append(f.Doors, m.outerDoors(b, f.Rooms)...)
			}
		}
		if len(f.Windows) == 0 {
			f.Windows = slices.DeleteFunc(windows(sides, f), func(at geom.Vec) bool {
				return slices.ContainsFunc(neighbours, func(o *Building) bool {
					return len(o.Floors) > level && o.Outline.Dist(at) < partyWallM
				})
			})
		}
	}
	for level, f := range b.Floors[:len(b.Floors)-1] {
		if len(f.Stairs) == 0 {
			f.Stairs = stairs(b, f, b.Floors[level+1], level)
		}
		if len(f.Stairs) == 0 && b.shaped {
			f.Stairs = freeStairs(b, f, b.Floors[level+1], level)
		}
	}
}

// neighbours lists the buildings that may be within a few steps of one.
func (m *Map) neighbours(b *Building) (near []*Building) {
	for _, o := range m.Within(b.Outline.Bounds()).Buildings {
		if o != b && o.At.Within(b.At, o.reach()+b.reach()+2*doorStepOutM) {
			near = append(near, o)
		}
	}
	return near
}

// layOutRooms divides the outline into rooms, either side of a hall if it is deep enough.
func layOutRooms(b *Building) []*Room {
	if b.shaped {
		return carveRooms(b)
	}
	axes := b.Axes()
	whole := b.Outline.Map(axes.ToLocal).Bounds()
	size := whole.Size()
	if size.Y > size.X { // work with x along the length
		axes.Forward = axes.Forward.Right()
		whole = b.Outline.Map(axes.ToLocal).Bounds()
	}
	var rooms []*Room
	strips := []geom.Box{whole}
	if whole.Size().Y >= hallFromDepthM-onWallM {
		hall := geom.Box{Min: geom.V(whole.Min.X, -hallWidthM/2), Max: geom.V(whole.Max.X, hallWidthM/2)}
		rooms = append(rooms, &Room{Name: "the hall", Outline: hall.Polygon().Map(axes.ToMap)})
		strips = []geom.Box{
			{Min: whole.Min, Max: geom.V(whole.Max.X, hall.Min.Y)},
			{Min: geom.V(whole.Min.X, hall.Max.Y), Max: whole.Max},
		}
	}
	halls := len(rooms)
	for _, strip := range strips {
		for _, cell := range roomCells(strip) {
			name := fmt.Sprintf("room %d", len(rooms)-halls+1)
			rooms = append(rooms, &Room{Name: name, Outline: cell.Polygon().Map(axes.ToMap)})
		}
	}
	return rooms
}

// roomCells cuts a box into equal cells of about a room's size.
func roomCells(box geom.Box) []geom.Box {
	size := box.Size()
	cols := max(1, math.Round(size.X/roomSideM))
	rows := max(1, math.Round(size.Y/roomSideM))
	corner := func(col, row float64) geom.Vec { return box.Min.Add(geom.V(size.X*col/cols, size.Y*row/rows)) }
	var cells []geom.Box
	for row := 0.0; row < rows; row++ {
		for col := 0.0; col < cols; col++ {
			cells = append(cells, geom.Box{Min: corner(col, row), Max: corner(col+1, row+1)})
		}
	}
	return cells
}

// innerDoors joins all the rooms with as few doors as possible, outward from the first.
func innerDoors(rooms []*Room) []geom.Vec {
	var doors []geom.Vec
	reached := []*Room{rooms[0]}
	for i := 0; i < len(reached); i++ {
		near := reached[i].Outline.Bounds().Grow(onWallM)
		for _, r := range rooms {
			if !near.Overlaps(r.Outline.Bounds()) || slices.Contains(reached, r) {
				continue
			}
			for _, wall := range sharedWalls(reached[i].Outline, r.Outline.Sides()) {
				at := wall.A.Lerp(wall.B, 0.5)
				if r.takesDoor(at) && reached[i].takesDoor(at) {
					doors = append(doors, at)
					reached = append(reached, r)
					break
				}
			}
		}
	}
	return doors
}

// sharedWalls returns the stretches, long enough for a door, where an outline runs along some sides.
func sharedWalls(a geom.Polygon, sides []geom.Segment) []geom.Segment {
	var shared []geom.Segment
	for ea := range a.Edges() {
		for _, eb := range sides {
			s := geom.Segment{A: ea.Nearest(eb.A), B: ea.Nearest(eb.B)}
			if s.Len() >= doorSpanM && eb.Dist(s.A) <= onWallM && eb.Dist(s.B) <= onWallM {
				shared = append(shared, s)
			}
		}
	}
	return shared
}

// outerDoors puts a door near the middle of each side that opens onto free
// ground: all four sides of a large building, two of a small one.
func (m *Map) outerDoors(b *Building, rooms []*Room) []geom.Vec {
	wanted := 2
	if len(rooms) > 6 {
		wanted = 4
	}
	if b.shaped {
		return m.streetDoors(b, rooms, wanted)
	}
	var doors []geom.Vec
	sides := slices.Collect(b.Outline.Edges())
	for _, i := range []int{2, 0, 1, 3} { // front, back, then the flanks
		door, ok := m.doorIn(b, sides[i], rooms)
		if ok && len(doors) < wanted {
			doors = append(doors, door)
		}
	}
	return doors
}

// doorIn finds the place for a door in one side of a building: the middle of a room's wall, as central as can be.
func (m *Map) doorIn(b *Building, side geom.Segment, rooms []*Room) (door geom.Vec, found bool) {
	middle := side.A.Lerp(side.B, 0.5)
	out := side.A.Toward(side.B).Right()
	for _, r := range rooms {
		for _, wall := range sharedWalls(r.Outline, b.Outline.Sides()) {
			at := wall.A.Lerp(wall.B, 0.5)
			isBetter := !found || at.Dist(middle) < door.Dist(middle)-onWallM
			if isBetter && side.Dist(at) <= onWallM && m.doorstepFree(at, out) {
				door = at
				found = true
			}
		}
	}
	return door, found
}

// windows spaces windows evenly along each room's outside walls, clear of its doors.
func windows(sides []geom.Segment, f *Floor) []geom.Vec {
	var all []geom.Vec
	for _, r := range f.Rooms {
		for _, wall := range sharedWalls(r.Outline, sides) {
			n := max(1, math.Round(wall.Len()/windowPitchM))
			for i := 0.5; i < n; i++ {
				at := wall.A.Lerp(wall.B, i/n)
				if !slices.ContainsFunc(f.Doors, func(d geom.Vec) bool {
					return d.Within(at, (DoorWidthM+WindowWidthM)/2)
				}) {
					all = append(all, at)
				}
			}
		}
	}
	return all
}

// stairs places a flight of stairs along the side of the first room that has space for it on both floors.
func stairs(b *Building, f, above *Floor, level int) []Stair {
	const clearM = 0.65
	axes := b.Axes()
	for _, r := range f.Rooms {
		foot, head := flightIn(r.Outline.Map(axes.ToLocal).Bounds().Grow(-clearM), level)
		s := Stair{axes.ToMap(foot), axes.ToMap(head)}
		tightestM := min(r.Outline.Clearance(s.Foot), r.Outline.Clearance(s.Foot.Lerp(s.Head, 0.5)))
		if b.shaped && tightestM < clearM-onWallM {
			continue
		}
		landing := above.RoomAt(s.Head)
		if f.RoomAt(s.Foot) == r && landing != nil &&
			landing.Outline.NearestEdge(s.Head).Dist(s.Head) > clearM-onWallM {
			return []Stair{s}
		}
	}
	return nil
}

// flightIn lays a flight along the longer side of a box. Those of alternate floors double back, as in a stairwell.
func flightIn(box geom.Box, level int) (foot, head geom.Vec) {
	const widthM = 1.1
	size := box.Size()
	run := geom.V(min(stairRunM, size.X), 0)
	across := geom.V(0, min(widthM, size.Y))
	if size.Y > size.X {
		run = geom.V(0, min(stairRunM, size.Y))
		across = geom.V(min(widthM, size.X), 0)
	}
	start := box.Min.Along(run.Unit(), (max(size.X, size.Y)-run.Len())/2)
	end := start.Add(run)
	if level%2 == 1 {
		return end.Add(across), start.Add(across)
	}
	return start, end
}

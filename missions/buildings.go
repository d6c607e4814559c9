package missions

import (
	"fmt"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/internal/script/sandbox"
)

// The limits on the length of a building's side.
const (
	smallestSideM = 2.5
	largestSideM  = 200.0
)

func (r *mapReader) addBuilding(f sandbox.Fields) {
	if f.Name != "" {
		r.name(f)
	}
	b := r.footprint(f)
	b.Number = f.Whole("number", 0, 1, 99_999)
	if b.Number > 0 {
		key := text.Key(terrain.NumberedName(b.Number))
		if r.names[key] {
			f.Field("number").Fail("another building has the number %d already", b.Number)
		}
		r.names[key] = true
	}
	r.floorM2 += geom.Mul(max(50, b.Outline.Area()), float64(len(b.Floors)))
	r.loader.each(f.Sub("rooms"), []string{"room"}, func(e entry) {
		floor := floorOf(e.Fields, b)
		room := &terrain.Room{Name: e.Name, Outline: geom.Polygon(points(e.Fields, 3)).Map(axesOf(f, b).ToMap)}
		if slices.ContainsFunc(room.Outline, func(p geom.Vec) bool { return b.Outline.Dist(p) > 0.05 }) {
			e.Fail("it sticks out of the building; its corners are measured from the building's centre")
		}
		if room.Name == "" {
			room.Name = fmt.Sprintf("room %d", len(floor.Rooms)+1)
		}
		floor.Rooms = append(floor.Rooms, room)
	})
	for _, o := range openings(f, "doors", b) {
		o.floor.Doors = append(o.floor.Doors, o.at)
	}
	for _, o := range openings(f, "windows", b) {
		o.floor.Windows = append(o.floor.Windows, o.at)
	}
	for _, v := range f.Sub("stairs").List() {
		flight := f.Table("each flight of stairs", v).As("Inside")
		floor := floorOf(flight, b)
		ends := geom.Polygon(points(flight, 2)).Map(axesOf(f, b).ToMap)
		if floor == b.Floors[len(b.Floors)-1] {
			flight.Fail("these stairs lead up from the top floor")
		}
		floor.Stairs = append(floor.Stairs, terrain.Stair{Foot: ends[0], Head: ends[1]})
	}
	r.Buildings = append(r.Buildings, b)
	r.given = append(r.given, f)
}

func (r *mapReader) footprint(f sandbox.Fields) *terrain.Building {
	floors := f.Whole("floors", 1, 1, terrain.MaxFloors)
	if !f.Has("outline") {
		f.Need("at", "size")
		if f.Has("courtyards") {
			f.Field("courtyards").Fail("only a building with an outline can have courtyards")
		}
		at := r.onMap(f, point(f, "at", f.Get("at")))
		size := pair(f, "size", f.Get("size"), smallestSideM, largestSideM)
		return terrain.NewBuilding(f.Name, at, size, readDegrees(f, "facing", 0), floors)
	}
	if f.Has("at") || f.Has("size") || f.Has("facing") {
		f.Fail("its outline takes the place of at, size and facing")
	}
	outline := points(f.Sub("outline"), 3)
	var courtyards []geom.Polygon
	for _, v := range f.Sub("courtyards").List() {
		courtyards = append(courtyards, ring(points(f.Table("each courtyard", v), 3)))
	}
	for _, p := range outline {
		r.onMap(f, p)
	}
	f.Check(terrain.CheckFootprint(ring(outline), courtyards))
	return terrain.NewShapedBuilding(f.Name, ring(outline), courtyards, floors)
}

// ring drops a last corner that repeats the first.
func ring(g geom.Polygon) geom.Polygon {
	if g[0] == g[len(g)-1] {
		return g[1:]
	}
	return g
}

// axesOf returns the axes in which the file gives a building's rooms, doors and stairs: the map's axes if the building
// has an outline, and otherwise its own.
func axesOf(f sandbox.Fields, b *terrain.Building) geom.Axes {
	if f.Has("outline") {
		return geom.MapAxes
	}
	return b.Axes()
}

// floorOf reads `floor`, which counts from 1 at the ground.
func floorOf(f sandbox.Fields, b *terrain.Building) *terrain.Floor {
	return b.Floors[f.Whole("floor", 1, 1, len(b.Floors))-1]
}

// opening is a door or a window that the mission gives.
type opening struct {
	sandbox.Fields
	floor *terrain.Floor
	at    geom.Vec
}

func openings(f sandbox.Fields, key string, b *terrain.Building) []opening {
	var all []opening
	for _, v := range f.Sub(key).List() {
		o := f.Table("each of its "+key, v).As("Opening")
		all = append(all, opening{o, floorOf(o, b), axesOf(f, b).ToMap(point(f, "each of its "+key, v))})
	}
	return all
}

// checkOpenings refuses a door or a window of the file's that is not in a wall, and stairs that do not start and end in
// rooms.
func checkOpenings(f sandbox.Fields, b *terrain.Building) {
	for _, o := range append(openings(f, "doors", b), openings(f, "windows", b)...) {
		pierces := func(w terrain.RoomWall) bool {
			return slices.ContainsFunc(w.Openings, func(hole terrain.Opening) bool { return hole.At == o.at })
		}
		if !slices.ContainsFunc(o.floor.Walls, pierces) {
			local := axesOf(f, b).ToLocal(o.at).Round()
			o.Fail("the opening at %g, %g is in no wall", local.X, local.Y)
		}
	}
	for level, floor := range b.Floors[:len(b.Floors)-1] {
		for _, s := range floor.Stairs {
			if floor.RoomAt(s.Foot) == nil || b.Floors[level+1].RoomAt(s.Head) == nil {
				f.Field("stairs").Fail("the stairs from floor %d must start and end inside rooms", level+1)
			}
		}
	}
}

// doubtBuildings adds a warning for each building that stands in water or overlaps another building.
func (r *mapReader) doubtBuildings(s *scenario.Scenario) {
	for i, b := range r.Buildings {
		given := r.given[i]
		overlapped := slices.IndexFunc(r.Buildings, func(other *terrain.Building) bool {
			return other != b && b.Overlaps(other)
		})
		// A building with an outline is usually a real one, which may stand on a quay, so only its centre is tested.
		partlyInWater := !given.Has("outline") && slices.ContainsFunc(b.Footholds(), r.InWater)
		switch {
		case overlapped >= 0:
			s.Doubt(given.Origin(), "%s overlaps %s", b.Place.Spoken, r.Buildings[overlapped].Place.Spoken)
		case r.InWater(b.At) || partlyInWater:
			s.Doubt(given.Origin(), "%s stands in water", b.Place.Spoken)
		}
	}
}

// numberBuildings gives the lowest free number to each building that has neither a name nor a number. It goes in the
// order of the file, so adding a building at the end renumbers no other.
func (r *mapReader) numberBuildings() {
	number := 1
	for _, b := range r.Buildings {
		if b.Name != "" || b.Number != 0 {
			continue
		}
		for r.names[text.Key(terrain.NumberedName(number))] {
			number++
		}
		b.Number = number
		number++
	}
}

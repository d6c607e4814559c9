package missions

import (
	"fmt"
	"slices"

	"hotwash/internal/geom"
	"hotwash/internal/sandbox"
	"hotwash/internal/scenario"
	"hotwash/internal/terrain"
)

// The sides of a building, in metres.
const smallestSideM, largestSideM = 2.5, 200.0

func (r *mapReader) addBuilding(f sandbox.Fields) {
	f.Allow("at", "size", "floors", "facing", "rooms", "doors", "windows", "stairs")
	f.Need("at", "size")
	if f.Name != "" {
		r.name(f)
	}
	at, size := r.onMap(f, point(f, "at", f.Get("at"))), pair(f, "size", f.Get("size"), smallestSideM, largestSideM)
	b := terrain.NewBuilding(f.Name, at, size, f.Number("facing", 0, -720, 720), f.Whole("floors", 1, 1, terrain.MaxFloors))
	r.floorM2 += geom.Mul(max(50, size.X*size.Y), float64(len(b.Floors)))
	r.loader.each(f.Sub("rooms"), []string{"room"}, func(e entry) {
		floor := floorOf(e.Fields, b)
		room := &terrain.Room{Name: e.Name, Outline: geom.Polygon(points(e.Fields, 3)).Map(b.Axes().ToMap)}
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
		flight := f.Table("each flight of stairs", v)
		floor, ends := floorOf(flight, b), geom.Polygon(points(flight, 2)).Map(b.Axes().ToMap)
		if floor == b.Floors[len(b.Floors)-1] {
			flight.Fail("these stairs lead up from the top floor")
		}
		floor.Stairs = append(floor.Stairs, terrain.Stair{Foot: ends[0], Head: ends[1]})
	}
	r.Buildings, r.given = append(r.Buildings, b), append(r.given, f)
}

// floorOf reads `floor`, which counts from 1 at the ground.
func floorOf(f sandbox.Fields, b *terrain.Building) *terrain.Floor {
	f.Allow("floor")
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
		o := f.Table("each of its "+key, v)
		all = append(all, opening{o, floorOf(o, b), b.Axes().ToMap(point(f, "each of its "+key, v))})
	}
	return all
}

// checkOpenings refuses a given door or window that is in no wall, and stairs that lead nowhere.
func checkOpenings(f sandbox.Fields, b *terrain.Building) {
	for _, o := range append(openings(f, "doors", b), openings(f, "windows", b)...) {
		pierces := func(w terrain.RoomWall) bool {
			return slices.ContainsFunc(w.Openings, func(hole terrain.Opening) bool { return hole.At == o.at })
		}
		if !slices.ContainsFunc(o.floor.Walls, pierces) {
			local := b.Axes().ToLocal(o.at).Round()
			o.Fail("the opening at %g, %g from its centre is in no wall", local.X, local.Y)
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

// doubtBuildings notes each building that stands in water or in another building.
func (r *mapReader) doubtBuildings(s *scenario.Scenario) {
	for i, b := range r.Buildings {
		for _, corner := range append(b.Outline.Map(func(p geom.Vec) geom.Vec { return p.Lerp(b.At, 0.05) }), b.At) {
			j := slices.IndexFunc(r.Buildings, func(o *terrain.Building) bool {
				return o != b && o.Place.At.Within(corner, o.Place.Radius) && o.Outline.Contains(corner)
			})
			if j >= 0 {
				s.Doubt(r.given[i].Origin(), "%s overlaps %s", b.Place.Spoken, r.Buildings[j].Place.Spoken)
				break
			}
			if r.InWater(corner) {
				s.Doubt(r.given[i].Origin(), "%s stands in water", b.Place.Spoken)
				break
			}
		}
	}
}

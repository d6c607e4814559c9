package terrain

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"hotwash/internal/base/geom"
)

const (
	// A floor of any shape is cut into rooms of about roomM2, or into larger ones if that would make more than about
	// mostRooms.
	roomM2      = 42.0
	leastRoomM2 = 7.0
	mostRooms   = 20.0
	// passageM is the narrowest strip that a cut may leave beside a wall.
	passageM = 1.5
)

// Limits on a footprint.
const (
	MaxCorners = 400
	maxSpanM   = 500.0
)

// CheckFootprint returns an error if an outline and its courtyards cannot be a building.
func CheckFootprint(outline geom.Polygon, courtyards []geom.Polygon) error {
	const leastClearM = 0.9
	size := outline.Bounds().Size()
	switch {
	case len(outline)+len(slices.Concat(courtyards...)) > MaxCorners || max(size.X, size.Y) > maxSpanM:
		return fmt.Errorf("it has more than %d corners, or is over %g m long", MaxCorners, maxSpanM)
	case len(outline) < 3 || outline.Tangled():
		return errors.New("its outline crosses itself")
	}
	for i, yard := range courtyards {
		if !isCourtyard(yard, outline, courtyards[:i]) {
			return errors.New("a courtyard crosses its outline, itself or another")
		}
	}
	whole := outline.WithHoles(courtyards)
	if whole.Clearance(whole.Middle()) < leastClearM {
		return errors.New("it is too small or too narrow to stand in")
	}
	return nil
}

// isCourtyard reports whether yard is a simple polygon that is well inside the outline, and clear of the other
// courtyards.
func isCourtyard(yard, outline geom.Polygon, others []geom.Polygon) bool {
	const leastWallM = 0.5
	if len(yard) < 3 || yard.Tangled() || yard.Area() == 0 {
		return false
	}
	meets := func(other geom.Polygon) bool {
		return other.Contains(yard[0]) || yard.Contains(other[0]) || slices.ContainsFunc(yard.Sides(), other.Cuts)
	}
	if slices.ContainsFunc(others, meets) || slices.ContainsFunc(yard.Sides(), outline.Cuts) {
		return false
	}
	return !slices.ContainsFunc(yard, func(p geom.Vec) bool { return outline.Clearance(p) < leastWallM })
}

// Overlaps reports whether two buildings share more than a wall.
func (b *Building) Overlaps(o *Building) bool {
	if !b.At.Within(o.At, b.reach()+o.reach()) {
		return false
	}
	return slices.ContainsFunc(b.Footholds(), o.Outline.Contains) ||
		slices.ContainsFunc(o.Footholds(), b.Outline.Contains)
}

// Footholds returns sample points inside the building: its middle, and a point a step inside each corner and each side.
func (b *Building) Footholds() []geom.Vec {
	const stepM = 0.6
	points := []geom.Vec{b.At}
	for _, side := range b.Outline.Anticlockwise().Sides() {
		along := side.A.Toward(side.B)
		stepIn := func(p geom.Vec) geom.Vec { return p.Along(along.Right(), -stepM) }
		points = append(points, stepIn(side.A.Lerp(side.B, 0.5)), stepIn(side.A.Along(along, stepM)))
	}
	return slices.DeleteFunc(points, func(p geom.Vec) bool { return b.Outline.Clearance(p) < stepM/2 })
}

// NewShapedBuilding is NewBuilding for a footprint of any shape. It faces square to its longest side.
func NewShapedBuilding(name string, outline geom.Polygon, courtyards []geom.Polygon, floors int) *Building {
	b := &Building{Name: name, Outline: outline.WithHoles(courtyards), shaped: true}
	longest := slices.MaxFunc(outline.Sides(), func(a, b geom.Segment) int { return cmp.Compare(a.Len(), b.Len()) })
	b.At = b.Outline.Middle().Round()
	b.Facing = geom.Round(math.Mod(longest.A.Toward(longest.B).Heading(), 90), 2)
	for range floors {
		b.Floors = append(b.Floors, &Floor{})
	}
	return b
}

// carveRooms divides a footprint of any shape, by walls that are square to the building.
func carveRooms(b *Building) (rooms []*Room) {
	whole := b.Outline.Map(b.Axes().ToLocal)
	pieces := carve(whole, max(roomM2, whole.Area()/mostRooms))
	slices.SortStableFunc(pieces, func(a, b geom.Polygon) int { return cmp.Compare(b.Area(), a.Area()) })
	for i, g := range pieces {
		rooms = append(rooms, &Room{Name: fmt.Sprintf("room %d", i+1), Outline: g.Map(b.Axes().ToMap)})
	}
	return rooms
}

// carve cuts an anticlockwise polygon into rooms by halving it recursively. Each cut is the wall that best combines
// being short with dividing the area evenly, and that leaves no sliver.
func carve(g geom.Polygon, wantedM2 float64) []geom.Polygon {
	if g.Area() < 1.4*wantedM2 {
		return []geom.Polygon{g}
	}
	halves, cost := bestCut(g, math.Inf(1))
	if turned, _ := bestCut(g.Map(geom.Vec.Right), cost); turned != nil {
		back := func(p geom.Vec) geom.Vec { return p.Right().Scale(-1) }
		halves = []geom.Polygon{turned[0].Map(back), turned[1].Map(back)}
	}
	if halves == nil {
		return []geom.Polygon{g}
	}
	return append(carve(halves[0], wantedM2), carve(halves[1], wantedM2)...)
}

// bestCut finds the cheapest wall of constant x across a polygon, and returns the two halves and the cost. The halves
// are nil if no wall costs less than limit. A wall that starts at an inside corner is cheaper.
func bestCut(g geom.Polygon, limit float64) (halves []geom.Polygon, cost float64) {
	const besideM = 0.15
	try := func(x, rate float64) {
		for _, c := range chords(g, x) {
			a, b := c.split(g)
			price := geom.Mul(c.Len()*rate, 1+1.5*math.Abs(a.Area()-b.Area())/g.Area())
			if price < limit && min(a.Area(), b.Area()) >= leastRoomM2 && c.clear(g) {
				halves = []geom.Polygon{a, b}
				limit = price
			}
		}
	}
	box := g.Bounds()
	for _, share := range [...]float64{0.5, 0.34, 0.66, 0.2, 0.8} {
		try(geom.Lerp(box.Min.X, box.Max.X, share), 1)
	}
	for i, p := range g {
		before := g[(i+len(g)-1)%len(g)]
		after := g[(i+1)%len(g)]
		if before.Toward(p).Cross(p.Toward(after)) < -0.5 {
			try(p.X-besideM, 0.7)
			try(p.X+besideM, 0.7)
		}
	}
	return halves, limit
}

// chord is a line across a polygon, from one of its edges to another.
type chord struct {
	geom.Segment
	from, to int
}

// chords returns the stretches of the vertical line at x that lie inside a polygon and are long enough for a door.
func chords(g geom.Polygon, x float64) (all []chord) {
	var exits []chord
	for i, a := range g {
		b := g[(i+1)%len(g)]
		if a.X < x != (b.X < x) {
			p := a.Lerp(b, (x-a.X)/(b.X-a.X))
			c := chord{geom.Segment{A: p, B: geom.V(x, math.Inf(1))}, i, i}
			if a.X < x {
				all = append(all, c)
			} else {
				exits = append(exits, c)
			}
		}
	}
	for i := range all {
		for _, exit := range exits {
			c := &all[i]
			if exit.A.Y > c.A.Y+1e-6 && exit.A.Y < c.B.Y {
				c.B = exit.A
				c.to = exit.from
			}
		}
	}
	return slices.DeleteFunc(all, func(c chord) bool { return c.from == c.to || c.Len() < doorSpanM })
}

func (c chord) split(g geom.Polygon) (a, b geom.Polygon) {
	part := func(first geom.Vec, from, to int, last geom.Vec) geom.Polygon {
		part := geom.Polygon{first}
		for i := from; i != to; {
			i = (i + 1) % len(g)
			part = append(part, g[i])
		}
		return slices.Compact(append(part, last))
	}
	return part(c.A, c.from, c.to, c.B), part(c.B, c.to, c.from, c.A)
}

// clear reports whether the chord keeps away from the polygon's sides, except where it meets them.
func (c chord) clear(g geom.Polygon) bool {
	for d, length := 0.5, c.Len(); d < length; d += max(1, length/40) {
		if g.Clearance(c.A.Lerp(c.B, d/length)) < min(passageM, 0.6*min(d, length-d)) {
			return false
		}
	}
	return true
}

// streetDoors gives a building of any shape a door toward the nearest road, and others that face other ways.
func (m *Map) streetDoors(b *Building, rooms []*Room, wanted int) (doors []geom.Vec) {
	type door struct{ at, out geom.Vec }
	var free []door
	sides := b.Outline.Sides()
	street := m.nearestRoad(b.At)
	for _, r := range rooms {
		for _, wall := range sharedWalls(r.Outline, sides) {
			d := door{wall.A.Lerp(wall.B, 0.5), wall.A.Toward(wall.B).Right()}
			if r.Outline.Contains(d.at.Along(d.out, onWallM)) {
				d.out = d.out.Scale(-1)
			}
			if r.takesDoor(d.at) && m.doorstepFree(d.at, d.out) {
				free = append(free, d)
			}
		}
	}
	for len(free) > 0 && len(doors) < wanted {
		next := slices.MinFunc(free, func(a, b door) int { return cmp.Compare(a.at.Dist(street), b.at.Dist(street)) })
		if len(doors) > 0 {
			next = slices.MaxFunc(free, func(a, b door) int {
				return cmp.Compare(a.at.Dist(street), b.at.Dist(street))
			})
		}
		doors = append(doors, next.at)
		free = slices.DeleteFunc(free, func(d door) bool { return d.out.Dot(next.out) > 0.5 })
	}
	return doors
}

func (m *Map) nearestRoad(p geom.Vec) geom.Vec {
	nearest := m.Bounds().Centre().Along(m.Size, -2)
	for _, way := range m.Within(geom.Around(p, TileM/2)).Ways {
		if q := way.Nearest(p); q.Dist(p) < nearest.Dist(p) {
			nearest = q
		}
	}
	return nearest
}

// takesDoor reports whether there is space to stand inside the room at a door in one of its walls.
func (r *Room) takesDoor(at geom.Vec) bool {
	const standM = 0.55
	wall := r.Outline.NearestEdge(at)
	across := wall.A.Toward(wall.B).Right()
	return max(
		r.Outline.Clearance(at.Along(across, doorStepInM)),
		r.Outline.Clearance(at.Along(across, -doorStepInM)),
	) >= standM
}

// freeStairs places a free-standing flight of stairs, in the first room that has space for one on both floors.
func freeStairs(b *Building, f, above *Floor, level int) []Stair {
	const standM = 0.55
	forward := b.Axes().Forward
	for _, runM := range [...]float64{stairRunM, 2, 0.8} {
		for _, r := range f.Rooms {
			for _, dir := range [...]geom.Vec{forward, forward.Right()} {
				if level%2 == 1 { // alternate flights double back beside each other
					dir = dir.Scale(-1)
				}
				middle := r.Outline.Middle().Along(dir.Right(), min(standM, runM/6))
				s := Stair{middle.Along(dir, -runM/2), middle.Along(dir, runM/2)}
				landing := above.RoomAt(s.Head)
				if landing == nil {
					continue
				}
				belowM := min(r.Outline.Clearance(s.Foot), r.Outline.Clearance(middle))
				if min(belowM, landing.Outline.Clearance(s.Head)) >= standM {
					return []Stair{s}
				}
			}
		}
	}
	return nil
}

package meshes

import (
	"cmp"
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/geom3d"
)

const (
	// The simulation treats a wall as a line. It is drawn this far to each side of that line.
	halfWallM = 0.08
	// A floor is drawn boardsM above its true height, to clear the ground. A ceiling is slabM below the next floor.
	boardsM     = 0.02
	slabM       = 0.2
	stairWidthM = 1.0
	footingM    = 1.5
)

const (
	trim      = geom3d.Colour(0xEDE9DE)
	pane      = geom3d.Colour(0x333C46)
	wallTop   = geom3d.Colour(0x4A4844)
	ceiling   = geom3d.Colour(0xF2EFE8)
	boards    = geom3d.Colour(0xA98C68)
	stairWood = geom3d.Colour(0x8F6F4E)
	doorWood  = geom3d.Colour(0x6F4F38)
	stone     = geom3d.Colour(0xA39E92)
)

var (
	wallColours      = []geom3d.Colour{0xDDD3BC, 0xD2BE9C, 0xC9C4B8, 0xC79C82, 0xE0D6C8, 0xB9B4A5}
	roofColours      = []geom3d.Colour{0xA25B45, 0x8A5141, 0x626973, 0x7A6558}
	wallpaperColours = []geom3d.Colour{0xE4DCC8, 0xCFDAD0, 0xDCCFC2, 0xCBD3DC, 0xE2D8B8}
)

// pick chooses a colour at random, and always the same one for the same place and purpose.
func pick(colours []geom3d.Colour, at geom.Vec, purpose int) geom3d.Colour {
	return colours[int(noise(at, purpose)*0.999*float32(len(colours)))]
}

// House is a building's meshes, made when they are first asked for.
type House struct {
	*terrain.Building
	storeys     []*Storey
	roof, block *geom3d.Mesh
	// slopeM is how far the ground falls away beneath it.
	slopeM float64
	// steel is the paint of a house on a ship, and zero for one ashore.
	steel geom3d.Colour
}

func (h *House) wall() geom3d.Colour { return cmp.Or(h.steel, pick(wallColours, h.At, 7)) }

// Storey is the meshes of one floor: its outside walls, everything inside them, and its doors.
type Storey struct {
	Outside, Inside geom3d.Mesh
	Doors           []Door
	steel           bool
}

// Door places a door's leaf. When shut, the leaf runs from Hinge along HeadingDeg. Opening turns it by SwingDeg.
type Door struct {
	*terrain.Portal
	Hinge                geom3d.Vec
	HeadingDeg, SwingDeg float32
}

// Leaf is a door whose hinge is at the origin, and which runs along y. SteelLeaf is the same on a ship.
var (
	Leaf      = leaf(doorWood)
	SteelLeaf = leaf(0x6E7780)
)

func leaf(col geom3d.Colour) *geom3d.Mesh {
	m := &geom3d.Mesh{}
	m.Box(col, v(-0.02, 0, 0), v(0.02, terrain.DoorWidthM, 2.1))
	m.Box(col.Times(1.15), v(-0.026, 0.16, 0.2), v(0.026, terrain.DoorWidthM-0.2, 0.9))
	m.Box(col.Times(1.15), v(-0.026, 0.16, 1.1), v(0.026, terrain.DoorWidthM-0.2, 1.92))
	m.Box(0xC9B27A, v(-0.06, terrain.DoorWidthM-0.17, 0.99), v(0.06, terrain.DoorWidthM-0.06, 1.02))
	return m
}

// Sphere returns a sphere that holds the house.
func (h *House) Sphere() (geom3d.Vec, float32) { return h.Block().Sphere() }

// Block returns the house as it looks from far off, with its doors and windows painted on.
func (h *House) Block() *geom3d.Mesh {
	if h.block != nil {
		return h.block
	}
	h.block = h.Roof().Transformed(geom3d.Identity) // a copy, for the walls to be added to
	for _, edge := range h.Outline.Anticlockwise().Sides() {
		out := edge.A.Toward(edge.B).Right()
		upright(h.block, h.wall(), edge.A, edge.B, out, h.Base-footingM-h.slopeM, h.Top())
		for _, f := range h.Floors {
			for _, o := range openingsIn(f, edge) {
				at := o.At.Along(out, halfWallM)
				across := out.Right().Scale(o.Width / 2)
				upright(h.block, pane, at.Sub(across), at.Add(across), out, f.Z+o.Bottom, f.Z+o.Top)
			}
		}
	}
	return h.block
}

// upright adds a vertical rectangle from a to b, between the heights z0 and z1, with its front toward out.
func upright(m *geom3d.Mesh, col geom3d.Colour, a, b, out geom.Vec, z0, z1 float64) {
	if z1 > z0 {
		m.Sheet(
			col,
			geom3d.At(out.At(0)),
			geom3d.At(a.At(z0)),
			geom3d.At(b.At(z0)),
			geom3d.At(b.At(z1)),
			geom3d.At(a.At(z1)),
		)
	}
}

// openingsIn lists the holes in a floor's walls that lie along an edge.
func openingsIn(f *terrain.Floor, edge geom.Segment) (in []terrain.Opening) {
	for _, wall := range f.Walls {
		for _, o := range wall.Openings {
			if edge.Dist(o.At) < 0.1 && math.Abs(o.Out.Dot(edge.A.Toward(edge.B))) < 0.5 {
				in = append(in, o)
			}
		}
	}
	return in
}

// Roof returns a pitched roof for a rectangular house ashore, and a flat one for any other.
func (h *House) Roof() *geom3d.Mesh {
	const (
		eavesM    = 0.45
		mostRiseM = 2.4
	)
	if h.roof != nil {
		return h.roof
	}
	h.roof = &geom3d.Mesh{}
	g := h.Outline
	top := h.Top()
	col := pick(roofColours, h.At, 8)
	flat := len(g) != 4 || g[0].Lerp(g[2], 0.5).Dist(g[1].Lerp(g[3], 0.5)) > 0.3
	if flat {
		col = col.Mix(stone, 0.6)
	}
	if h.steel != 0 {
		col = deckPaint.Times(1.15)
	}
	if flat || h.steel != 0 {
		for _, piece := range pierced(g, top, nil) {
			h.roof.Sheet(col, geom3d.Z, piece...)
		}
		return h.roof
	}
	if g[0].Dist(g[1]) < g[1].Dist(g[2]) {
		g = geom.Polygon{g[1], g[2], g[3], g[0]}
	}
	along := g[0].Toward(g[1])
	across := g[1].Toward(g[2])
	halfM := g[1].Dist(g[2]) / 2
	rise := min(mostRiseM, 0.55*halfM)
	gable := func(middle geom.Vec, halfM, z, rise float64) []geom3d.Vec {
		return []geom3d.Vec{
			geom3d.At(middle.Along(across, -halfM).At(z)),
			geom3d.At(middle.Along(across, halfM).At(z)),
			geom3d.At(middle.At(z + rise)),
		}
	}
	ends := [2]geom.Vec{g[0].Lerp(g[3], 0.5).Along(along, -halfWallM), g[1].Lerp(g[2], 0.5).Along(along, halfWallM)}
	h.roof.Loft(h.wall(), gable(ends[0], halfM+halfWallM, top, rise), gable(ends[1], halfM+halfWallM, top, rise))
	for _, side := range []float64{-1, 1} {
		slope := func(end geom.Vec) []geom3d.Vec {
			ridge := geom3d.At(end.At(top + rise))
			eave := geom3d.At(end.Along(across, side*(halfM+eavesM)).At(top - rise*(eavesM-halfWallM)/halfM))
			return []geom3d.Vec{ridge, eave, eave.Along(geom3d.Z, 0.14), ridge.Along(geom3d.Z, 0.14)}
		}
		h.roof.Loft(col, slope(ends[0].Along(along, -eavesM)), slope(ends[1].Along(along, eavesM)))
	}
	chimney := geom3d.At(ends[0].Lerp(ends[1], 0.25).Along(across, 0.25*halfM).At(top + rise/2))
	h.roof.Rod(0x9A6A55, chimney, chimney.Along(geom3d.Z, float32(rise/2)+0.7), 0.3, 0.3, 4)
	return h.roof
}

// Storey returns the floor at a level.
func (h *House) Storey(n int) *Storey {
	if h.storeys == nil {
		h.storeys = make([]*Storey, len(h.Floors))
	}
	if h.storeys[n] != nil {
		return h.storeys[n]
	}
	s, f := &Storey{steel: h.steel != 0}, h.Floors[n]
	for _, edge := range h.Outline.Anticlockwise().Sides() {
		dir := edge.A.Toward(edge.B)
		longer := geom.Segment{A: edge.A.Along(dir, -halfWallM), B: edge.B.Along(dir, halfWallM)}
		face(&s.Outside, h.wall(), longer, dir.Right(), f.Z, openingsIn(f, edge))
		course := func(col geom3d.Colour, proudM, z0, z1 float64) {
			out := dir.Right()
			upright(&s.Outside, col, longer.A.Along(out, proudM), longer.B.Along(out, proudM), out, z0, z1)
		}
		if s.steel {
			continue
		}
		course(trim, halfWallM+0.03, f.Z+terrain.StoreyM-0.22, f.Z+terrain.StoreyM-0.04)
		if n == 0 {
			course(stone, halfWallM, f.Z-footingM-h.slopeM, f.Z)
		}
	}
	var below []terrain.Stair
	if n > 0 {
		below = h.Floors[n-1].Stairs
	}
	for _, r := range f.Rooms {
		s.addRoom(r, below)
	}
	for _, flight := range f.Stairs {
		s.addStairs(flight, f.Z)
	}
	h.storeys[n] = s
	return s
}

// face adds one side of a wall. Round each opening it adds a frame, and the surfaces that line the opening as far as
// the middle of the wall.
func face(m *geom3d.Mesh, col geom3d.Colour, wall geom.Segment, out geom.Vec, z float64, openings []terrain.Opening) {
	const frameM = 0.08
	dir := wall.A.Toward(wall.B)
	lengthM := wall.Len()
	at := func(d, off float64) geom.Vec { return wall.A.Along(dir, geom.Clamp(d, 0, lengthM)).Along(out, off) }
	piece := func(col geom3d.Colour, d0, d1, z0, z1 float64) {
		if d1 > d0 {
			upright(m, col, at(d0, halfWallM), at(d1, halfWallM), out, z+z0, z+z1)
		}
	}
	ledge := func(col geom3d.Colour, d0, d1, height float64, up float32) {
		m.Sheet(
			col,
			v(0, 0, up),
			level(geom.Polygon{at(d0, 0), at(d1, 0), at(d1, halfWallM), at(d0, halfWallM)}, z+height)...,
		)
	}
	done := 0.0
	for _, o := range slices.SortedFunc(slices.Values(openings), func(a, b terrain.Opening) int {
		return cmp.Compare(wall.Share(a.At), wall.Share(b.At))
	}) {
		d0 := max(done, wall.Share(o.At)*lengthM-o.Width/2)
		d1 := wall.Share(o.At)*lengthM + o.Width/2
		piece(col, done, d0-frameM, 0, terrain.StoreyM)
		piece(col, d0-frameM, d1+frameM, 0, o.Bottom-frameM)
		piece(col, d0-frameM, d1+frameM, o.Top+frameM, terrain.StoreyM)
		piece(trim, d0-frameM, d0, max(0, o.Bottom-frameM), o.Top+frameM)
		piece(trim, d1, d1+frameM, max(0, o.Bottom-frameM), o.Top+frameM)
		piece(trim, d0, d1, max(0, o.Bottom-frameM), o.Bottom)
		piece(trim, d0, d1, o.Top, o.Top+frameM)
		upright(m, trim, at(d0, 0), at(d0, halfWallM), dir, z+o.Bottom, z+o.Top)
		upright(m, trim, at(d1, 0), at(d1, halfWallM), dir.Scale(-1), z+o.Bottom, z+o.Top)
		ledge(trim, d0, d1, o.Bottom+0.005, 1)
		ledge(trim, d0, d1, o.Top, -1)
		done = d1 + frameM
	}
	piece(col, done, lengthM, 0, terrain.StoreyM)
	ledge(wallTop, 0, lengthM, terrain.StoreyM-0.005, 1)
}

// stairwells returns the holes that flights of stairs need in the floor above them.
func stairwells(flights []terrain.Stair) (holes []geom.Polygon) {
	for _, s := range flights {
		holes = append(holes, Ribbon(geom.Segment{A: s.Foot.Lerp(s.Head, 0.1), B: s.Head}, stairWidthM))
	}
	return holes
}

func (s *Storey) addRoom(r *terrain.Room, below []terrain.Stair) {
	f := r.Floor
	paper := pick(wallpaperColours, r.Place.At.Vec, 9+r.Floor.Level)
	if s.steel {
		paper = paper.Mix(0xC9D0D2, 0.8)
	}
	for edge := range r.Outline.Anticlockwise().Edges() {
		in := edge.A.Toward(edge.B).Right().Scale(-1)
		openings := slices.DeleteFunc(openingsIn(f, edge), func(o terrain.Opening) bool { return o.Out.Dot(in) > 0 })
		face(&s.Inside, paper, edge, in, f.Z, openings)
		for _, o := range openings {
			if o.Portal != nil && o.Portal.Rooms[1] == r {
				hinge := geom3d.At(o.At.Along(in.Right(), o.Width/2).At(f.Z))
				door := Door{Portal: o.Portal, Hinge: hinge, HeadingDeg: float32(in.Heading()) - 90, SwingDeg: 92}
				s.Doors = append(s.Doors, door)
			}
		}
	}
	for _, piece := range pierced(r.Outline, f.Z+boardsM, stairwells(below)) {
		s.addBoards(piece, f.Building.Axes())
	}
	for _, piece := range pierced(r.Outline, f.Z+terrain.StoreyM-slabM, stairwells(f.Stairs)) {
		s.Inside.Sheet(ceiling, v(0, 0, -1), piece...)
	}
}

// addBoards lays a piece of floor in strips, so that the eye can judge its distance.
func (s *Storey) addBoards(piece []geom3d.Vec, axes geom.Axes) {
	const boardM = 0.9
	col := boards
	if s.steel {
		col = 0x5F7470
	}
	across := geom3d.At(axes.Forward.At(0))
	least := float32(math.Inf(1))
	for _, p := range piece {
		least = min(least, p.Dot(across))
	}
	for n := math.Floor(float64(least) / boardM); len(piece) >= 3; n++ {
		edge := float32((n + 1) * boardM)
		strip := geom3d.Clip(nil, piece, across.Scale(-1), -edge)
		if len(strip) >= 3 {
			s.Inside.Sheet(col.Times(0.95+0.1*noise(geom.V(n, 0), 20)), geom3d.Z, strip...)
		}
		piece = geom3d.Clip(nil, piece, across, edge)
	}
}

func (s *Storey) addStairs(flight terrain.Stair, z float64) {
	const steps = 14
	var m geom3d.Mesh
	run := float32(flight.Foot.Dist(flight.Head))
	half := float32(stairWidthM / 2)
	for i := range float32s(steps) {
		top := terrain.StoreyM * (i + 0.7) / steps
		m.Box(stairWood, v(-half, run*i/steps, top-0.07), v(half, run*(i+1.1)/steps, top))
	}
	for _, x := range []float32{-half, half} {
		m.Rod(doorWood, v(x, 0, 0), v(x, run, terrain.StoreyM-0.1), 0.05, 0.05, 4)
	}
	s.Inside.Add(&m, geom3d.Heading(geom3d.At(flight.Foot.At(z)), float32(flight.Foot.Toward(flight.Head).Heading())))
	for edge := range stairwells([]terrain.Stair{flight})[0].Anticlockwise().Edges() {
		inward := edge.B.Toward(edge.A).Right()
		upright(&s.Inside, doorWood, edge.A, edge.B, inward, z+terrain.StoreyM-slabM, z+terrain.StoreyM+boardsM)
	}
}

// Walls returns a map's free-standing walls, which follow the ground.
func Walls(m *terrain.Map) *geom3d.Mesh {
	const (
		pieceM = 4.0
		halfM  = 0.16
	)
	walls := &geom3d.Mesh{}
	for _, w := range m.Walls {
		bends := w.Path[min(1, len(w.Path)):min(len(w.Path), max(1, len(w.Path)-1))] // all but the two ends
		for _, corner := range bends {
			foot := geom3d.At(corner.At(m.Height(corner)))
			walls.Rod(
				stone, foot.Along(geom3d.Z, -1), foot.Along(geom3d.Z, float32(w.Height)+0.05), 1.2*halfM, 1.2*halfM, 6,
			)
		}
		for leg := range w.Path.Legs() {
			dir := leg.A.Toward(leg.B)
			n := math.Ceil(leg.Len() / pieceM)
			crossSection := func(i int) []geom3d.Vec {
				at := leg.A.Lerp(leg.B, float64(i)/n)
				left := at.Along(dir.Right(), -halfM)
				right := at.Along(dir.Right(), halfM)
				z := m.Height(at)
				return []geom3d.Vec{
					geom3d.At(left.At(z - 1)),
					geom3d.At(right.At(z - 1)),
					geom3d.At(right.At(z + w.Height)),
					geom3d.At(left.At(z + w.Height)),
				}
			}
			for i := range int(n) {
				walls.Loft(stone.Times(0.96+0.08*noise(leg.A, i)), crossSection(i), crossSection(i+1))
			}
		}
	}
	return walls
}

// Whole returns the house with its roof on, inside and out, as one mesh.
func (h *House) Whole() *geom3d.Mesh {
	m := new(geom3d.Mesh).Add(h.Roof(), geom3d.Identity)
	for n := range h.Floors {
		m.Add(&h.Storey(n).Outside, geom3d.Identity).Add(&h.Storey(n).Inside, geom3d.Identity)
	}
	return m
}

package terrain

import (
	"math"

	"hotwash/internal/base/geom"
)

const (
	bucketM = 16.0
	// CanopyM is the height of trees.
	CanopyM = 12.0
	// woodsDepthM is how far anyone can see through trees.
	woodsDepthM = 35.0
	sightStepM  = 2.0
)

// Eye is a point in the air, indoors if it has a floor.
type Eye struct {
	geom.Vec3
	Floor *Floor
}

// EyeAt returns the point a height above a position.
func (m *Map) EyeAt(p geom.Pos, heightM float64) Eye {
	return Eye{p.At(m.Z(p) + heightM), m.Floor(p.Surface)}
}

// Building returns the building that the eye is in, or nil.
func (e Eye) Building() *Building {
	if e.Floor == nil {
		return nil
	}
	return e.Floor.Building
}

// bucket lists what can block a sight line over one square of the map.
type bucket struct {
	buildings []*Building
	walls     []wallLeg
	top       float64 // of the ground, and of the trees if there are any
}

type wallLeg struct {
	geom.Segment
	height float64
}

type buckets struct {
	cols, rows int
	all        []bucket
}

func (g *buckets) cell(p geom.Vec) (int, int) {
	return int(geom.Clamp(p.X/bucketM, 0, float64(g.cols-1))), int(geom.Clamp(p.Y/bucketM, 0, float64(g.rows-1)))
}

func (m *Map) bucketAt(p geom.Vec) *bucket {
	if s := m.ShipAt(p); s != nil {
		return &s.solids
	}
	x, y := m.buckets.cell(p)
	return &m.buckets.all[y*m.buckets.cols+x]
}

func (g *buckets) each(box geom.Box, visit func(b *bucket, square geom.Box)) {
	x0, y0 := g.cell(box.Min)
	x1, y1 := g.cell(box.Max)
	for y := y0; y <= y1; y++ {
		for x := x0; x <= x1; x++ {
			corner := geom.V(float64(x), float64(y)).Scale(bucketM)
			visit(&g.all[y*g.cols+x], geom.Box{Min: corner, Max: corner.Add(geom.V(bucketM, bucketM))})
		}
	}
}

func (m *Map) fillBuckets() {
	g := &m.buckets
	g.cols = int(m.Size.X/bucketM) + 1
	g.rows = int(m.Size.Y/bucketM) + 1
	g.all = make([]bucket, g.cols*g.rows)
	for _, building := range m.Buildings {
		g.each(building.Outline.Bounds().Grow(2*doorStepOutM), func(b *bucket, _ geom.Box) {
			b.buildings = append(b.buildings, building)
		})
	}
	for _, w := range m.Walls {
		for leg := range w.Path.Legs() {
			g.each(leg.Bounds(), func(b *bucket, square geom.Box) {
				if leg.Dist(square.Centre()) < bucketM {
					b.walls = append(b.walls, wallLeg{leg, w.Height})
				}
			})
		}
	}
	if m.relief.heights == nil && m.relief.wooded == nil {
		return
	}
	g.each(m.Bounds(), func(b *bucket, square geom.Box) {
		b.top = math.Inf(-1)
		m.relief.each(square, func(_ int, p geom.Vec) {
			top := m.Height(p)
			if m.Wooded(p) {
				top += CanopyM
			}
			b.top = max(b.top, top)
		})
	})
}

// ray is a sight line.
type ray struct {
	geom.Segment
	z0, z1 float64
	own    [2]*Building // those that its ends are in
}

func (r *ray) z(t float64) float64 { return geom.Lerp(r.z0, r.z1, t) }

// misses reports whether its line passes wide of a building.
func (r *ray) misses(b *Building) bool {
	way := r.B.Sub(r.A)
	off := way.Cross(b.At.Sub(r.A))
	reach := b.reach() + 0.01
	return off*off > reach*reach*way.Dot(way)
}

// Sight returns how clearly one point is seen from another: 0 when something
// solid is in the way, 1 through open air, and between them through trees.
// Sight does not pass through a building that neither point is in.
func (m *Map) Sight(from, to Eye) float64 {
	if len(m.Ships) == 0 || from.Flat().Berth() == to.Flat().Berth() {
		return m.sight(from, to)
	}
	// From one ship to another or to the land, each end has its own things to see past.
	return min(m.sight(from, m.EyeFrom(from.Flat(), to)), m.sight(to, m.EyeFrom(to.Flat(), from)))
}

func (m *Map) sight(from, to Eye) float64 {
	r := ray{
		Segment: geom.Segment{A: from.Flat(), B: to.Flat()},
		z0:      from.Z,
		z1:      to.Z,
		own:     [2]*Building{from.Building(), to.Building()},
	}
	if r.own[0] != nil && r.own[0] == r.own[1] {
		if from.Floor != to.Floor || m.hitsWalls(&r, from.Floor) {
			return 0
		}
		return 1
	}
	if m.hitsWalls(&r, from.Floor) || m.hitsWalls(&r, to.Floor) {
		return 0
	}
	return m.outdoorSight(&r)
}

// sightFromAnyWindow is Sight for someone who could be anywhere in b's top floor.
func (m *Map) sightFromAnyWindow(b *Building, to Eye) float64 {
	if to.Floor != nil || to.Flat().Berth() != b.At.Berth() {
		return 0
	}
	from := b.Outline.NearestEdge(to.Flat()).Nearest(to.Flat())
	return m.outdoorSight(&ray{
		Segment: geom.Segment{A: from, B: to.Flat()},
		z0:      b.Top() - StoreyM/2,
		z1:      to.Z,
		own:     [2]*Building{b},
	})
}

// hitsWalls reports whether the ray meets any of a floor's walls other than at
// an opening. A ray that leaves through the ceiling misses the openings too.
func (m *Map) hitsWalls(r *ray, f *Floor) bool {
	if f == nil {
		return false
	}
	way := r.B.Sub(r.A)
	for i := range f.Walls {
		wall := &f.Walls[i]
		if way.Cross(wall.A.Sub(r.A))*way.Cross(wall.B.Sub(r.A)) > 1e-6 { // both its ends are to one side
			continue
		}
		t, crossed := r.Crosses(wall.Segment)
		if crossed && !m.openAt(wall, r.A.Lerp(r.B, t), r.z(t)-f.Z) {
			return true
		}
	}
	return false
}

func (m *Map) openAt(w *RoomWall, p geom.Vec, height float64) bool {
	for _, o := range w.Openings {
		if height >= o.Bottom && height <= o.Top && o.At.Within(p, o.Width/2) {
			return !m.Shut(o.Portal)
		}
	}
	return false
}

// outdoorSight walks the buckets under the ray, from its start.
func (m *Map) outdoorSight(r *ray) float64 {
	if s := m.ShipAt(r.A); s != nil {
		if m.hitsSolid(r, &s.solids) {
			return 0
		}
		return 1
	}
	g := &m.buckets
	length := r.Len()
	treesM := 0.0
	x, y := g.cell(r.A)
	for walk := geom.NewGridWalk(r.A.Scale(1/bucketM), r.B.Scale(1/bucketM)); ; {
		b := &g.all[y*g.cols+x]
		if len(b.buildings)+len(b.walls) > 0 && m.hitsSolid(r, b) {
			return 0
		}
		t0, t1 := walk.Span()
		if min(r.z(t0), r.z(t1)) < b.top {
			trees, open := m.sampleGround(r, t0, t1, length)
			treesM += trees
			if !open || treesM >= woodsDepthM {
				return 0
			}
		}
		if !walk.Next() {
			return 1 - treesM/woodsDepthM
		}
		x = max(0, min(g.cols-1, walk.X))
		y = max(0, min(g.rows-1, walk.Y))
	}
}

func (m *Map) hitsSolid(r *ray, b *bucket) bool {
	for _, building := range b.buildings {
		if building == r.own[0] || building == r.own[1] || r.misses(building) {
			continue
		}
		for edge := range building.Outline.Edges() {
			t, crossed := r.Crosses(edge)
			if crossed && r.z(t) < building.Top() {
				return true
			}
		}
	}
	for _, w := range b.walls {
		t, crossed := r.Crosses(w.Segment)
		if crossed && r.z(t) < m.Height(r.A.Lerp(r.B, t))+w.height {
			return true
		}
	}
	return false
}

// sampleGround returns the metres of trees along a stretch of the ray, and whether it stays above the ground.
func (m *Map) sampleGround(r *ray, t0, t1, length float64) (treesM float64, open bool) {
	stretch := geom.Mul(t1-t0, length)
	samples := math.Ceil(stretch / sightStepM)
	for i := 0.5; i < samples; i++ {
		t := geom.Lerp(t0, t1, i/samples)
		p := r.A.Lerp(r.B, t)
		above := r.z(t) - m.Height(p)
		if above < 0 {
			return 0, false
		}
		if above < CanopyM && m.Wooded(p) {
			treesM += stretch / samples
		}
	}
	return treesM, true
}

// Threat is a known or suspected enemy. One in a building may be at any of its windows.
type Threat struct {
	At       geom.Vec
	Building *Building
}

// Sight returns how clearly the threat sees a point.
func (t Threat) Sight(m *Map, to Eye) float64 {
	const chestM = 1.2
	if t.Building != nil {
		return m.sightFromAnyWindow(t.Building, to)
	}
	return m.Sight(m.EyeAt(t.At.On(geom.Ground), chestM), to)
}

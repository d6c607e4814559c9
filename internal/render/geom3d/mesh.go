package geom3d

import "slices"

// Mesh is a set of flat-coloured triangles. Its zero value is an empty mesh, ready for use.
type Mesh struct {
	Points []Vec
	Faces  []Face
	// Min and Max are the corners of the bounding box.
	Min, Max Vec
	// TwoSided is set if its faces show from behind as well.
	TwoSided bool
}

// Face is a triangle whose corners run anticlockwise as seen from its front.
type Face struct {
	A, B, C int32
	Colour  Colour
}

// Sphere returns a sphere that holds the mesh.
func (m *Mesh) Sphere() (centre Vec, radius float32) {
	return m.Min.Lerp(m.Max, 0.5), m.Min.Dist(m.Max) / 2
}

// Size returns the sides of the box that holds it.
func (m *Mesh) Size() Vec { return m.Max.Sub(m.Min) }

// Clear empties it, and keeps its memory.
func (m *Mesh) Clear() {
	m.Points = m.Points[:0]
	m.Faces = m.Faces[:0]
}

// Put appends points, grows the bounding box to hold them, and returns the index of the first.
func (m *Mesh) Put(points ...Vec) int32 {
	first := len(m.Points)
	if first == 0 && len(points) > 0 {
		m.Min = points[0]
		m.Max = points[0]
	}
	for _, p := range points {
		m.include(p)
	}
	m.Points = append(m.Points, points...)
	return int32(first)
}

// UpdateBounds recomputes Min and Max, after the caller has written Points directly.
func (m *Mesh) UpdateBounds() {
	if len(m.Points) > 0 {
		m.Min = m.Points[0]
		m.Max = m.Points[0]
	}
	for _, p := range m.Points {
		m.include(p)
	}
}

// include grows the bounding box to hold a point.
func (m *Mesh) include(p Vec) {
	m.Min = Vec{min(m.Min.X, p.X), min(m.Min.Y, p.Y), min(m.Min.Z, p.Z)}
	m.Max = Vec{max(m.Max.X, p.X), max(m.Max.Y, p.Y), max(m.Max.Z, p.Z)}
}

// Add adds a copy of another mesh, placed by a matrix.
func (m *Mesh) Add(o *Mesh, place Matrix) *Mesh {
	first := int32(len(m.Points))
	for _, p := range o.Points {
		m.Put(place.Of(p))
	}
	for _, f := range o.Faces {
		m.Faces = append(m.Faces, Face{f.A + first, f.B + first, f.C + first, f.Colour})
	}
	m.TwoSided = m.TwoSided || o.TwoSided
	return m
}

// Transformed returns a copy of the mesh with every point transformed by a matrix.
func (m *Mesh) Transformed(by Matrix) *Mesh { return new(Mesh).Add(m, by) }

// Painted returns a copy of the mesh with each colour changed. The copy shares the original's points.
func (m *Mesh) Painted(change func(Colour) Colour) *Mesh {
	painted := *m
	painted.Faces = slices.Clone(m.Faces)
	for i := range painted.Faces {
		painted.Faces[i].Colour = change(m.Faces[i].Colour)
	}
	return &painted
}

// Normal returns a vector out of the front of a convex polygon, whose length is twice its area.
func Normal(polygon ...Vec) (n Vec) {
	for i := 2; i < len(polygon); i++ {
		n = n.Add(polygon[i-1].Sub(polygon[0]).Cross(polygon[i].Sub(polygon[0])))
	}
	return n
}

// Sheet adds a convex polygon, with its front on the side that a direction points to.
func (m *Mesh) Sheet(col Colour, front Vec, polygon ...Vec) {
	first := m.Put(polygon...)
	backward := Normal(polygon...).Dot(front) < 0
	for i := first + 2; i < first+int32(len(polygon)); i++ {
		m.face(col, first, i-1, i, backward)
	}
}

// face adds a triangle, unless two of its corners coincide. If backward is set, it reverses the winding.
func (m *Mesh) face(col Colour, a, b, c int32, backward bool) {
	if backward {
		b, c = c, b
	}
	p := m.Points
	if p[a] != p[b] && p[b] != p[c] && p[c] != p[a] {
		m.Faces = append(m.Faces, Face{a, b, c, col})
	}
}

// Loft adds a closed solid whose surface joins a series of convex rings. The rings must all have the same number of
// points. A ring may be shrunk to a single point, to make a tip.
func (m *Mesh) Loft(col Colour, rings ...[]Vec) {
	n := int32(len(rings[0]))
	last := int32(len(rings) - 1)
	backward := Normal(rings[0]...).Add(Normal(rings[1]...)).Dot(mean(rings[1]).Sub(mean(rings[0]))) < 0
	first := m.Put(slices.Concat(rings...)...)
	for ring := first; ring < first+last*n; ring += n {
		for i := range n {
			a, b := ring+i, ring+(i+1)%n
			m.face(col, a, b, b+n, backward)
			m.face(col, a, b+n, a+n, backward)
		}
	}
	// Cap both ends.
	for i, end := int32(2), first+last*n; i < n; i++ {
		m.face(col, first, first+i-1, first+i, !backward)
		m.face(col, end, end+i-1, end+i, backward)
	}
}

func mean(points []Vec) (sum Vec) {
	for _, p := range points {
		sum = sum.Add(p)
	}
	return sum.Scale(1 / float32(len(points)))
}

// Ring returns the n corners of a polygon round a centre. u and v are its half axes, measured to the middles of its
// sides, and one side faces along v.
func Ring(centre, u, v Vec, n int) []Vec {
	ring := make([]Vec, n)
	out := 1 / Cos(180/float32(n))
	for i := range ring {
		deg := (float32(i) + 0.5) * 360 / float32(n)
		ring[i] = centre.Along(u, out*Sin(deg)).Along(v, out*Cos(deg))
	}
	return ring
}

// Box adds a box between two corners.
func (m *Mesh) Box(col Colour, a, b Vec) {
	level := func(z float32) []Vec { return []Vec{{a.X, a.Y, z}, {b.X, a.Y, z}, {b.X, b.Y, z}, {a.X, b.Y, z}} }
	m.Loft(col, level(a.Z), level(b.Z))
}

// Rod adds a rod of n sides between two points, with a radius at each.
func (m *Mesh) Rod(col Colour, a, b Vec, radiusA, radiusB float32, n int) {
	u, v := b.Sub(a).Across()
	m.Loft(col, Ring(a, u.Scale(radiusA), v.Scale(radiusA), n), Ring(b, u.Scale(radiusB), v.Scale(radiusB), n))
}

// Ball adds a rough ball with a radius along each axis, and n sides round its middle.
func (m *Mesh) Ball(col Colour, centre, radii Vec, n int) {
	var rings [][]Vec
	for i, steps := 0, n/2; i <= steps; i++ {
		deg := 180 * float32(i) / float32(steps)
		wide := max(0, Sin(deg)-1e-6)
		rings = append(rings, Ring(centre.Along(Z, -radii.Z*Cos(deg)), X.Scale(radii.X*wide), Y.Scale(radii.Y*wide), n))
	}
	m.Loft(col, rings...)
}

// Clip clips a convex polygon to a half space, and appends the result to kept. It keeps the part whose dot product with
// inward is at least least.
func Clip(kept, polygon []Vec, inward Vec, least float32) []Vec {
	for i, p := range polygon {
		q := polygon[(i+1)%len(polygon)]
		dp := p.Dot(inward) - least
		dq := q.Dot(inward) - least
		switch { // interpolate from the inner end, so that polygons that share an edge cut it at exactly the same point
		case dp >= 0 && dq >= 0:
			kept = append(kept, p)
		case dp >= 0:
			kept = append(kept, p, p.Lerp(q, dp/(dp-dq)))
		case dq >= 0:
			kept = append(kept, q.Lerp(p, dq/(dq-dp)))
		}
	}
	return kept
}

package software

import (
	"slices"

	"hotwash/internal/render/drawlist"
	"hotwash/internal/render/geom3d"
)

// setup turns a share of the display list into triangles on the screen.
type setup struct {
	triangles []triangle
	bins      [][]int32 // by tile
	corners   []corner
	polygons  [2][]geom3d.Vec

	camera         *drawlist.Camera
	cols           int
	slopeX, slopeY float32
}

// corner is a point in the camera's axes and on the screen.
type corner struct {
	geom3d.Vec
	spot
	outside uint8
}

// spot is a point on the screen, with its nearness: one over its distance ahead.
type spot struct{ x, y, near float32 }

// triangle is ready to fill. Its corners are in order from the top.
type triangle struct {
	x, y [3]float32
	// near is its nearness at the first corner, and nearX and nearY how that changes with each pixel.
	near, nearX, nearY float32
	colour             pixel
	layer              drawlist.Layer
}

// These flags say in which ways a corner is outside the picture. A triangle must be clipped if a corner is too near, or
// is so far out that rounding errors would show.
const (
	offLeft = 1 << iota
	offRight
	offTop
	offBottom
	tooNear
	farOut
	offScreen = offLeft | offRight | offTop | offBottom | tooNear
	// guardBand is how far out a corner may be without clipping, as a multiple of the picture's half size.
	guardBand = 3
)

// prepare sets up one core's share of the items. Counting faces through the whole list, it takes the items whose first
// face is numbered from from up to, but not including, to.
func (s *setup) prepare(j *job, from, to int) {
	s.camera = &j.Camera
	s.cols = j.cols
	s.triangles = s.triangles[:0]
	s.slopeX, s.slopeY = j.Camera.Slopes()
	s.bins = slices.Grow(s.bins[:0], j.cols*j.rows)[:j.cols*j.rows]
	for i := range s.bins {
		s.bins[i] = s.bins[i][:0]
	}
	view := j.Camera.View()
	faces := 0
	for layer, items := range j.Items {
		for i := range items {
			if faces >= from && faces < to {
				s.place(&items[i], view.Times(items[i].Place))
				s.addFaces(j, drawlist.Layer(layer), &items[i])
			}
			faces += len(items[i].Mesh.Faces)
		}
	}
}

func (s *setup) place(item *drawlist.Item, m geom3d.Matrix) {
	s.corners = slices.Grow(s.corners[:0], len(item.Mesh.Points))[:len(item.Mesh.Points)]
	for i, p := range item.Mesh.Points {
		c := &s.corners[i]
		c.Vec = m.Of(p)
		x, y := c.Z*s.slopeX, c.Z*s.slopeY
		c.spot = s.project(c.Vec)
		c.outside = flag(c.X < -x, offLeft) | flag(c.X > x, offRight)
		c.outside |= flag(c.Y < -y, offTop) | flag(c.Y > y, offBottom)
		c.outside |= flag(c.Z < drawlist.NearM, tooNear)
		if c.outside != 0 && (max(c.X, -c.X) > guardBand*x || max(c.Y, -c.Y) > guardBand*y) {
			c.outside |= farOut
		}
	}
}

func flag(set bool, bit uint8) uint8 {
	if set {
		return bit
	}
	return 0
}

func (s *setup) project(p geom3d.Vec) spot {
	c := s.camera
	near := 1 / p.Z
	return spot{float32(c.Width)/2 + p.X*near*c.Focal, float32(c.Height)/2 + p.Y*near*c.Focal, near}
}

func (s *setup) addFaces(j *job, layer drawlist.Layer, item *drawlist.Item) {
	cam := s.camera
	shade := pixel(255*j.Air.Shade()) << 24
	for _, f := range item.Mesh.Faces {
		a := &s.corners[f.A]
		b := &s.corners[f.B]
		c := &s.corners[f.C]
		if a.outside&b.outside&c.outside&offScreen != 0 {
			continue
		}
		n := b.Sub(a.Vec).Cross(c.Sub(a.Vec))
		if !(n.Dot(a.Vec) < 0) { // it faces away from the camera
			n = n.Scale(-1)
			if !item.Mesh.TwoSided {
				continue
			}
		}
		first := len(s.triangles)
		if (a.outside|b.outside|c.outside)&(tooNear|farOut) == 0 {
			s.add(a.spot, b.spot, c.spot, layer)
		} else {
			s.addClipped(a.Vec, b.Vec, c.Vec, layer)
		}
		if first == len(s.triangles) || layer == drawlist.Shadow {
			continue
		}
		normalOnMap := cam.Right.Scale(n.X).Along(cam.Down, n.Y).Along(cam.Ahead, n.Z).Unit()
		col := j.Air.Lit(f.Colour, normalOnMap, item.Lighting)
		topByte := shade
		if layer == drawlist.Veil {
			topByte = pixel(255*item.Opacity) << 24
			if item.Lighting != drawlist.Glowing {
				col = col.Mix(j.Air.Haze, j.Air.Hazed(max(0, a.Z)))
			}
		}
		for i := first; i < len(s.triangles); i++ {
			s.triangles[i].colour = pixelOf(col) | topByte
		}
	}
}

// addClipped clips a triangle to the near plane and the guard band, and adds what is left.
func (s *setup) addClipped(a, b, c geom3d.Vec, layer drawlist.Layer) {
	x, y := guardBand*s.slopeX, guardBand*s.slopeY
	polygon := s.polygons[0][:0]
	spare := s.polygons[1]
	polygon = append(polygon, a, b, c)
	for i, inward := range [...]geom3d.Vec{{Z: 1}, {X: 1, Z: x}, {X: -1, Z: x}, {Y: 1, Z: y}, {Y: -1, Z: y}} {
		least := float32(0)
		if i == 0 {
			least = drawlist.NearM
		}
		polygon, spare = geom3d.Clip(spare[:0], polygon, inward, least), polygon
	}
	for i := 2; i < len(polygon); i++ {
		s.add(s.project(polygon[0]), s.project(polygon[i-1]), s.project(polygon[i]), layer)
	}
	s.polygons = [2][]geom3d.Vec{polygon, spare}
}

// firstPixel returns the first row or column whose middle is at or past a coordinate.
func firstPixel(v float32) int {
	const bias = 1 << 20 // so that truncation rounds one way on both sides of zero
	return bias - int(bias+0.5-float64(v))
}

// add lists a triangle under its tiles, unless it covers the middle of no pixel.
func (s *setup) add(a, b, c spot, layer drawlist.Layer) {
	if b.y < a.y {
		a, b = b, a
	}
	if c.y < b.y {
		b, c = c, b
		if b.y < a.y {
			a, b = b, a
		}
	}
	y0 := max(0, firstPixel(a.y))
	y1 := min(s.camera.Height, firstPixel(c.y))
	if y0 >= y1 {
		return
	}
	x0 := max(0, firstPixel(min(a.x, b.x, c.x)))
	x1 := min(s.camera.Width, firstPixel(max(a.x, b.x, c.x)))
	area := (b.x-a.x)*(c.y-a.y) - (c.x-a.x)*(b.y-a.y)
	if x0 >= x1 || area == 0 {
		return
	}
	nearScale := 1 / layer.DepthScale()
	nearB := (b.near - a.near) * nearScale / area
	nearC := (c.near - a.near) * nearScale / area
	for row := y0 / tileH; row <= (y1-1)/tileH; row++ {
		for n := row*s.cols + x0/tileW; n <= row*s.cols+(x1-1)/tileW; n++ {
			s.bins[n] = append(s.bins[n], int32(len(s.triangles)))
		}
	}
	s.triangles = append(s.triangles, triangle{
		x:     [3]float32{a.x, b.x, c.x},
		y:     [3]float32{a.y, b.y, c.y},
		layer: layer,
		near:  a.near * nearScale,
		nearX: nearB*(c.y-a.y) - nearC*(b.y-a.y),
		nearY: nearC*(b.x-a.x) - nearB*(c.x-a.x),
	})
}

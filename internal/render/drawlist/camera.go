package drawlist

import (
	"github.com/g3n/engine/math32"

	"hotwash/internal/base/geom"
	"hotwash/internal/render/geom3d"
)

// NearM is the least distance at which anything is drawn.
const NearM = 0.06

// Camera is a view that is never rolled. Its own axes are x to the right, y down and z ahead.
type Camera struct {
	Eye, Right, Down, Ahead geom3d.Vec
	// Width and Height are in pixels. Focal is the focal length: the size in pixels of one metre, seen from one metre
	// away.
	Width, Height int
	Focal         float32
}

// Look returns a camera whose vertical field of view is fieldDeg.
func Look(eye geom3d.Vec, headingDeg, pitchDeg, fieldDeg float32, width, height int) Camera {
	ahead := geom3d.Bearing(headingDeg, pitchDeg)
	right := geom3d.Bearing(headingDeg+90, 0)
	focal := float32(height) / 2 * geom3d.Cos(fieldDeg/2) / geom3d.Sin(fieldDeg/2)
	return Camera{
		Eye:    eye,
		Right:  right,
		Down:   ahead.Cross(right),
		Ahead:  ahead,
		Width:  width,
		Height: height,
		Focal:  focal,
	}
}

// ToCamera converts a direction from the map's axes to the camera's.
func (c *Camera) ToCamera(dir geom3d.Vec) geom3d.Vec {
	return geom3d.V(dir.Dot(c.Right), dir.Dot(c.Down), dir.Dot(c.Ahead))
}

// View returns the matrix from the map to the camera's axes.
func (c *Camera) View() geom3d.Matrix {
	return geom3d.Axes(c.ToCamera(geom3d.X), c.ToCamera(geom3d.Y), c.ToCamera(geom3d.Z), c.ToCamera(c.Eye.Scale(-1)))
}

// Slopes returns the tangents of half the horizontal and half the vertical field of view.
func (c *Camera) Slopes() (x, y float32) {
	return float32(c.Width) / 2 / c.Focal, float32(c.Height) / 2 / c.Focal
}

// Sees reports whether any of a sphere may be in the picture.
func (c *Camera) Sees(centre geom3d.Vec, radius float32) bool {
	p := c.ToCamera(centre.Sub(c.Eye))
	x, y := c.Slopes()
	return p.Z > -radius && math32.Abs(p.X)-x*p.Z < radius*math32.Sqrt(1+x*x) &&
		math32.Abs(p.Y)-y*p.Z < radius*math32.Sqrt(1+y*y)
}

// PxPerM returns the scale of the picture, in pixels a metre, at the nearest point of a sphere.
func (c *Camera) PxPerM(centre geom3d.Vec, radius float32) float32 {
	return c.Focal / max(NearM, centre.Dist(c.Eye)-radius)
}

// Project returns where a point is in the picture, as fractions of its width and height, and whether the point is in
// view.
func (c *Camera) Project(at geom3d.Vec) (geom.Vec, bool) {
	p := c.ToCamera(at.Sub(c.Eye))
	x, y := c.Slopes()
	share := geom.V(float64(p.X/p.Z/x+1), float64(p.Y/p.Z/y+1)).Scale(0.5)
	return share, p.Z > NearM && geom.Box{Max: geom.V(1, 1)}.Contains(share)
}

// Ray is the inverse of Project. It returns a direction.
func (c *Camera) Ray(share geom.Vec) geom3d.Vec {
	x, y := c.Slopes()
	return c.Ahead.Along(c.Right, x*float32(2*share.X-1)).Along(c.Down, y*float32(2*share.Y-1)).Unit()
}

// HeadingDeg returns the camera's heading, clockwise from north.
func (c *Camera) HeadingDeg() float32 { return float32(c.Right.OnMap().Flat().Heading()) - 90 }

// PitchDeg returns how far above the horizontal the camera looks.
func (c *Camera) PitchDeg() float32 { return math32.RadToDeg(math32.Asin(c.Ahead.Z)) }

// Package canvas draws smooth shapes and text into an image, with no display or GPU.
//
// Positions are in logical pixels, which a canvas multiplies by its scale.
package canvas

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/vector"

	"hotwash/internal/base/geom"
)

// Colour is a colour with its opacity.
type Colour color.NRGBA

// RGB returns an opaque colour from 0xRRGGBB.
func RGB(hex uint32) Colour { return Colour{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255} }

// Fade returns the colour at a share of its opacity.
func (c Colour) Fade(share float64) Colour {
	c.A = uint8(float64(c.A) * geom.Clamp(share, 0, 1))
	return c
}

// Mix returns the colour that is the share t of the way to another.
func (c Colour) Mix(o Colour, t float64) Colour {
	mix := func(a, b uint8) uint8 { return uint8(geom.Lerp(float64(a), float64(b), t)) }
	return Colour{mix(c.R, o.R), mix(c.G, o.G), mix(c.B, o.B), mix(c.A, o.A)}
}

// Canvas is an opaque image to draw on.
type Canvas struct {
	Image *image.RGBA
	Scale float64
	clip  image.Rectangle

	raster vector.Rasterizer
	mask   image.Alpha
}

// NewCanvas returns a canvas of a size in real pixels.
func NewCanvas(width, height int, scale float64) *Canvas {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	return &Canvas{Image: img, Scale: scale, clip: img.Rect}
}

// Bounds returns the whole canvas.
func (c *Canvas) Bounds() Rect {
	return Rect{W: float64(c.Image.Rect.Dx()) / c.Scale, H: float64(c.Image.Rect.Dy()) / c.Scale}
}

// Pixels returns the real pixels that a rectangle covers.
func (c *Canvas) Pixels(r Rect) image.Rectangle {
	at := func(v float64) int { return int(math.Round(geom.Clamp(v*c.Scale, -1e6, 1e6))) }
	return image.Rectangle{Min: image.Pt(at(r.X), at(r.Y)), Max: image.Pt(at(r.Right()), at(r.Bottom()))}
}

// Within calls draw with all drawing clipped to a rectangle.
func (c *Canvas) Within(r Rect, draw func()) {
	outer := c.clip
	c.clip = outer.Intersect(c.Pixels(r))
	draw()
	c.clip = outer
}

// Shows reports whether a point is inside the current clipping rectangle.
func (c *Canvas) Shows(p geom.Vec) bool {
	return image.Pt(int(p.X*c.Scale), int(p.Y*c.Scale)).In(c.clip)
}

// Hides reports whether a rectangle is wholly outside the current clipping rectangle.
func (c *Canvas) Hides(r Rect) bool { return !c.Pixels(r).Inset(-2).Overlaps(c.clip) }

// blend lays a colour over the pixel at an offset, with a coverage from 0 to 255.
func (c *Canvas) blend(offset int, col Colour, coverage uint32) {
	a := coverage * uint32(col.A) / 255
	p := c.Image.Pix[offset : offset+4 : offset+4]
	p[0] = uint8((uint32(p[0])*(255-a) + uint32(col.R)*a) / 255)
	p[1] = uint8((uint32(p[1])*(255-a) + uint32(col.G)*a) / 255)
	p[2] = uint8((uint32(p[2])*(255-a) + uint32(col.B)*a) / 255)
}

func (c *Canvas) fillPixels(area image.Rectangle, col Colour) {
	area = area.Intersect(c.clip)
	if area.Empty() {
		return
	}
	row := func(y int) []uint8 { return c.Image.Pix[c.Image.PixOffset(area.Min.X, y):][:4*area.Dx()] }
	if col.A < 255 {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x, offset := 0, c.Image.PixOffset(area.Min.X, y); x < area.Dx(); x++ {
				c.blend(offset+4*x, col, 255)
			}
		}
		return
	}
	// Fill the first row by doubling what is already filled, and then copy it to the other rows.
	first := row(area.Min.Y)
	for n := copy(first, []uint8{col.R, col.G, col.B, 255}); n < len(first); n *= 2 {
		copy(first[n:], first[:n])
	}
	for y := area.Min.Y + 1; y < area.Max.Y; y++ {
		copy(row(y), first)
	}
}

// stencil lays a colour through a mask, whose own bounds are moved by an offset.
func (c *Canvas) stencil(mask *image.Alpha, by image.Point, col Colour) {
	area := mask.Rect.Add(by).Intersect(c.clip)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		offset := c.Image.PixOffset(area.Min.X, y)
		for x, coverage := range mask.Pix[mask.PixOffset(area.Min.X-by.X, y-by.Y):][:area.Dx()] {
			if coverage != 0 {
				c.blend(offset+4*x, col, uint32(coverage))
			}
		}
	}
}

// Copy puts an image's pixels on the canvas, with its corner at a real pixel.
func (c *Canvas) Copy(from *image.RGBA, at image.Point) {
	area := from.Rect.Add(at).Intersect(c.clip)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		copy(
			c.Image.Pix[c.Image.PixOffset(area.Min.X, y):][:4*area.Dx()],
			from.Pix[from.PixOffset(area.Min.X-at.X, y-at.Y):],
		)
	}
}

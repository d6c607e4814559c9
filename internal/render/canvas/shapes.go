package canvas

import (
	"image"
	"image/draw"
	"math"
	"slices"

	"hotwash/internal/base/geom"
)

// Fill fills a rectangle, to whole pixels.
func (c *Canvas) Fill(r Rect, col Colour) { c.fillPixels(c.Pixels(r), col) }

// shade draws an antialiased shape within an area. depth returns how far inside the shape a point is, in real pixels.
func (c *Canvas) shade(area image.Rectangle, col Colour, depth func(p geom.Vec) float64) {
	area = area.Intersect(c.clip)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if d := depth(geom.V(float64(x)+0.5, float64(y)+0.5)) + 0.5; d > 0 {
				c.blend(c.Image.PixOffset(x, y), col, uint32(255*min(1, d)))
			}
		}
	}
}

// Round fills a rectangle with rounded corners.
func (c *Canvas) Round(r Rect, radius float64, col Colour) {
	c.rounded(r, radius, math.Inf(1), col)
}

// Outline draws the edge of a rectangle with rounded corners, inside it.
func (c *Canvas) Outline(r Rect, radius, width float64, col Colour) {
	c.rounded(r, radius, max(1, math.Round(width*c.Scale)), col)
}

// rounded draws a rounded rectangle's border, which is widthPx real pixels wide. An infinite width fills the rectangle.
func (c *Canvas) rounded(r Rect, radius, widthPx float64, col Colour) {
	px := c.Pixels(r)
	if px.Empty() || !px.Overlaps(c.clip) {
		return
	}
	half := min(px.Dx(), px.Dy()) / 2
	border := int(min(widthPx, float64(half)))
	cornerPx := min(half, int(math.Ceil(radius*c.Scale)))
	if math.IsInf(widthPx, 1) {
		c.fillPixels(image.Rect(px.Min.X, px.Min.Y+cornerPx, px.Max.X, px.Max.Y-cornerPx), col)
		border = cornerPx
	} else {
		cornerPx = max(cornerPx, border)
		c.fillPixels(image.Rect(px.Min.X, px.Min.Y+cornerPx, px.Min.X+border, px.Max.Y-cornerPx), col)
		c.fillPixels(image.Rect(px.Max.X-border, px.Min.Y+cornerPx, px.Max.X, px.Max.Y-cornerPx), col)
	}
	c.fillPixels(image.Rect(px.Min.X+cornerPx, px.Min.Y, px.Max.X-cornerPx, px.Min.Y+border), col)
	c.fillPixels(image.Rect(px.Min.X+cornerPx, px.Max.Y-border, px.Max.X-cornerPx, px.Max.Y), col)
	for _, x := range [][2]int{{px.Min.X + cornerPx, px.Min.X}, {px.Max.X - cornerPx, px.Max.X}} {
		for _, y := range [][2]int{{px.Min.Y + cornerPx, px.Min.Y}, {px.Max.Y - cornerPx, px.Max.Y}} {
			centre := geom.V(float64(x[0]), float64(y[0]))
			c.shade(image.Rect(x[0], y[0], x[1], y[1]), col, func(p geom.Vec) float64 {
				inside := float64(cornerPx) - p.Dist(centre)
				return min(inside, widthPx-inside)
			})
		}
	}
}

// Disc fills a circle.
func (c *Canvas) Disc(centre geom.Vec, radius float64, col Colour) {
	at := centre.Scale(c.Scale)
	r := radius * c.Scale
	c.shade(c.Pixels(Around(centre, 2*radius, 2*radius)).Inset(-1), col, func(p geom.Vec) float64 {
		return r - p.Dist(at)
	})
}

// Ring draws a circle.
func (c *Canvas) Ring(centre geom.Vec, radius, width float64, col Colour) {
	at := centre.Scale(c.Scale)
	r := radius * c.Scale
	half := width * c.Scale / 2
	c.shade(c.Pixels(Around(centre, 2*radius+width, 2*radius+width)).Inset(-1), col, func(p geom.Vec) float64 {
		return half - math.Abs(r-p.Dist(at))
	})
}

// Circle returns a circle as a closed path.
func Circle(centre geom.Vec, radius float64) geom.Path {
	n := math.Ceil(geom.Clamp(radius/2, 16, 120))
	var path geom.Path
	for i := 0.0; i <= n; i++ {
		path = append(path, centre.Along(geom.Dir(360*i/n), radius))
	}
	return path
}

// Line draws a straight line with round ends.
func (c *Canvas) Line(from, to geom.Vec, width float64, col Colour) {
	s := geom.Segment{A: from.Scale(c.Scale), B: to.Scale(c.Scale)}
	half := width * c.Scale / 2
	box := s.Bounds().Grow(half + 1)
	slope := (s.B.X - s.A.X) / (s.B.Y - s.A.Y)
	depth := func(p geom.Vec) float64 { return half - s.Dist(p) }
	for y := max(float64(c.clip.Min.Y), math.Floor(box.Min.Y)); y < min(float64(c.clip.Max.Y), box.Max.Y); y++ {
		left, right := box.Min.X, box.Max.X
		if math.Abs(slope) < 1e4 {
			x := s.A.X + (y+0.5-s.A.Y)*slope
			reach := (half + 1) * math.Sqrt(1+slope*slope)
			left = max(left, x-reach)
			right = min(right, x+reach)
		}
		if left < right {
			c.shade(image.Rect(int(max(-1, left)), int(y), int(min(1e6, right))+1, int(y)+1), col, depth)
		}
	}
}

// Path draws a line through points.
func (c *Canvas) Path(p geom.Path, width float64, col Colour) {
	for leg := range p.Legs() {
		c.Line(leg.A, leg.B, width, col)
	}
}

// Dashed draws a broken line through points.
func (c *Canvas) Dashed(p geom.Path, width, dash, gap float64, col Colour) {
	phase := 0.0
	for leg := range p.Legs() {
		length := leg.Len()
		dir := leg.A.Toward(leg.B)
		for at := -phase; at < length; at += dash + gap {
			if at+dash > 0 {
				c.Line(leg.A.Along(dir, max(0, at)), leg.A.Along(dir, min(length, at+dash)), width, col)
			}
		}
		phase = math.Mod(phase+length, dash+gap)
	}
}

// Closed returns a polygon's outline as a path.
func Closed(g geom.Polygon) geom.Path { return append(geom.Path(slices.Clone(g)), g[0]) }

// Polygon fills a polygon.
func (c *Canvas) Polygon(g geom.Polygon, col Colour) {
	window := geom.Box{
		Min: geom.V(float64(c.clip.Min.X), float64(c.clip.Min.Y)),
		Max: geom.V(float64(c.clip.Max.X), float64(c.clip.Max.Y)),
	}
	g = clipped(g.Map(func(p geom.Vec) geom.Vec { return p.Scale(c.Scale) }), window)
	if len(g) < 3 {
		return
	}
	box := g.Bounds()
	corner := image.Pt(int(box.Min.X), int(box.Min.Y))
	w := int(box.Max.X) + 1 - corner.X
	h := int(box.Max.Y) + 1 - corner.Y
	c.raster.Reset(w, h)
	c.raster.DrawOp = draw.Src
	for i, p := range g {
		x := float32(p.X) - float32(corner.X)
		y := float32(p.Y) - float32(corner.Y)
		if i == 0 {
			c.raster.MoveTo(x, y)
		} else {
			c.raster.LineTo(x, y)
		}
	}
	c.raster.ClosePath()
	c.mask = image.Alpha{Pix: slices.Grow(c.mask.Pix[:0], w*h)[:w*h], Stride: w, Rect: image.Rect(0, 0, w, h)}
	c.raster.Draw(&c.mask, c.mask.Rect, image.Opaque, image.Point{})
	c.stencil(&c.mask, corner, col)
}

// clipped clips a polygon to a box, by the Sutherland-Hodgman algorithm.
func clipped(g geom.Polygon, box geom.Box) geom.Polygon {
	b := g.Bounds()
	if box.Contains(b.Min) && box.Contains(b.Max) {
		return g
	}
	for side := range box.Polygon().Edges() {
		inside := func(p geom.Vec) float64 { return side.B.Sub(side.A).Cross(p.Sub(side.A)) }
		var kept geom.Polygon
		for e := range g.Edges() {
			a := inside(e.A)
			b := inside(e.B)
			if a >= 0 {
				kept = append(kept, e.A)
			}
			if a*b < 0 {
				kept = append(kept, e.A.Lerp(e.B, a/(a-b)))
			}
		}
		g = kept
	}
	return g
}

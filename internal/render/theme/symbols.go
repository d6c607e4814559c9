package theme

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/render/canvas"
)

// Quatrefoil draws the shape of something unknown.
func Quatrefoil(c *canvas.Canvas, at geom.Vec, r float64, col canvas.Colour) {
	for deg := 0.0; deg < 360; deg += 90 {
		c.Disc(at.Along(geom.Dir(deg), r/2), r*0.55, col)
	}
}

// Icon is a small drawing, about 12 pixels across.
type Icon func(c *canvas.Canvas, at geom.Vec, col canvas.Colour)

// corners returns x, y pairs as points about a centre.
func corners(at geom.Vec, xy []float64) []geom.Vec {
	var points []geom.Vec
	for i := 0; i < len(xy); i += 2 {
		points = append(points, at.Add(geom.V(xy[i], xy[i+1])))
	}
	return points
}

// strokes returns an icon of open lines. Each is a list of x, y pairs, in pixels from the icon's centre.
func strokes(paths ...[]float64) Icon {
	return func(c *canvas.Canvas, at geom.Vec, col canvas.Colour) {
		for _, xy := range paths {
			c.Path(corners(at, xy), 1.8, col)
		}
	}
}

// solids returns an icon of filled polygons, which are given as for strokes.
func solids(polygons ...[]float64) Icon {
	return func(c *canvas.Canvas, at geom.Vec, col canvas.Colour) {
		for _, xy := range polygons {
			c.Polygon(corners(at, xy), col)
		}
	}
}

// The icons.
var (
	Tick   = strokes([]float64{-4.5, 0.5, -1.5, 3.5, 4.5, -3.5})
	Cross  = strokes([]float64{-3.5, -3.5, 3.5, 3.5}, []float64{-3.5, 3.5, 3.5, -3.5})
	Plus   = strokes([]float64{-4.5, 0, 4.5, 0}, []float64{0, -4.5, 0, 4.5})
	Minus  = strokes([]float64{-4.5, 0, 4.5, 0})
	Closed = strokes([]float64{-2, -4, 2, 0, -2, 4})
	Opened = strokes([]float64{-4, -2, 0, 2, 4, -2})
	Undo   = strokes(
		[]float64{-1.5, -5.5, -5, -2, -1.5, 1.5},
		[]float64{-5, -2, 2, -2, 4.5, -0.5, 5, 2, 3.5, 4.5, 0, 5},
	)
	Redo = strokes(
		[]float64{1.5, -5.5, 5, -2, 1.5, 1.5},
		[]float64{5, -2, -2, -2, -4.5, -0.5, -5, 2, -3.5, 4.5, 0, 5},
	)
	Whole = strokes(
		[]float64{-5, -2, -5, -5, -2, -5},
		[]float64{2, -5, 5, -5, 5, -2},
		[]float64{5, 2, 5, 5, 2, 5},
		[]float64{-2, 5, -5, 5, -5, 2},
	)
	Key = strokes(
		[]float64{-5, -4, -4.5, -4}, []float64{-1, -4, 5, -4},
		[]float64{-5, 0, -4.5, 0}, []float64{-1, 0, 5, 0},
		[]float64{-5, 4, -4.5, 4}, []float64{-1, 4, 5, 4},
	)
	Logo    = strokes([]float64{-6, 4, -2, -2, 2, 2, 6, -4})
	Play    = solids([]float64{-4, -5.5, 5.5, 0, -4, 5.5})
	Pause   = solids([]float64{-5, -5, -1, -5, -1, 5, -5, 5}, []float64{1, -5, 5, -5, 5, 5, 1, 5})
	Back    = solids([]float64{0, -5, 0, 5, -6, 0}, []float64{6, -5, 6, 5, 0, 0})
	Forward = solids([]float64{0, -5, 0, 5, 6, 0}, []float64{-6, -5, -6, 5, 0, 0})
	First   = solids([]float64{-5, -5, -3, -5, -3, 5, -5, 5}, []float64{5, -5, 5, 5, -3, 0})
	Last    = solids([]float64{5, -5, 3, -5, 3, 5, 5, 5}, []float64{-5, -5, -5, 5, 3, 0})
	North   = solids([]float64{0, -8, 5, 7, 0, 3.5, -5, 7})
	Star    = solids([]float64{
		0, -7, 1.9, -2.4, 6.7, -2.2, 3, 1, 4.1, 5.7,
		0, 3.1, -4.1, 5.7, -3, 1, -6.7, -2.2, -1.9, -2.4,
	})
)

// Warning is the triangle of caution.
func Warning(c *canvas.Canvas, at geom.Vec, col canvas.Colour) {
	c.Polygon(corners(at, []float64{0, -7, 7.5, 6, -7.5, 6}), col)
	c.Line(at.Add(geom.V(0, -2)), at.Add(geom.V(0, 1)), 1.6, Window)
	c.Disc(at.Add(geom.V(0, 3.8)), 0.9, Window)
}

// Pending is the empty ring of something not yet done.
func Pending(c *canvas.Canvas, at geom.Vec, col canvas.Colour) { c.Ring(at, 5.5, 1.5, col) }

// Placed is the mark of a unit that is in position: a ring with a dot in it.
func Placed(c *canvas.Canvas, at geom.Vec, col canvas.Colour) {
	c.Ring(at, 5.5, 1.5, col)
	c.Disc(at, 2.5, col)
}

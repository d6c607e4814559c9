package theme

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
)

// Diamond returns the enemy's shape.
func Diamond(at geom.Vec, r float64) geom.Polygon {
	return geom.Polygon{at.Add(geom.V(0, -r)), at.Add(geom.V(r, 0)), at.Add(geom.V(0, r)), at.Add(geom.V(-r, 0))}
}

// Frame returns the outline of a side's symbol, of half height r: a rectangle for friends, a square for civilians, and
// for the enemy a diamond, which is taller.
func Frame(side event.Side, at geom.Vec, r float64) geom.Polygon {
	half := geom.V(r, r)
	switch side {
	case event.Red:
		return Diamond(at, r*1.4)
	case event.Blue:
		half.X *= 1.45
	}
	return geom.Box{Min: at.Sub(half), Max: at.Add(half)}.Polygon()
}

// Unit draws a unit's symbol: its side's frame, the infantry cross or a vehicle's track, and its echelon above.
// A planned one is hollow and dashed.
func Unit(c *canvas.Canvas, at geom.Vec, r float64, side event.Side, echelon event.Echelon, planned bool) {
	frame := Frame(side, at, r)
	fill := Side(side)
	ink := Window
	if planned {
		fill = Window.Fade(0.6)
		ink = Side(side)
	}
	c.Polygon(Frame(side, at, r+1), Window.Fade(0.8))
	c.Polygon(frame, fill)
	if planned {
		c.Dashed(canvas.Closed(frame), 1.2, 3, 3, ink)
	}
	cross := frame
	if side == event.Red {
		cross = geom.Polygon{
			frame[0].Lerp(frame[1], 0.5),
			frame[1].Lerp(frame[2], 0.5),
			frame[2].Lerp(frame[3], 0.5),
			frame[3].Lerp(frame[0], 0.5),
		}
	}
	wing := geom.V(0.95*r, r/2)
	switch {
	case echelon == Helicopter:
		otherWing := geom.V(wing.X, -wing.Y)
		c.Path([]geom.Vec{at.Sub(wing), at.Add(wing), at.Add(otherWing), at.Sub(otherWing), at.Sub(wing)}, 1.1, ink)
	case echelon == event.Vehicle:
		c.Outline(canvas.Around(at, 1.9*r, r), r/2, 1.1, ink)
	case side != event.Civilian:
		c.Line(cross[0], cross[2], 1.1, ink)
		c.Line(cross[1], cross[3], 1.1, ink)
	}
	above := geom.V(at.X, frame.Bounds().Min.Y-2-r/4)
	dots := map[event.Echelon]float64{event.Squad: 1, event.Element: 2, event.Platoon: 3}[echelon]
	for i := 0.0; i < dots; i++ {
		c.Disc(above.Add(geom.V((i-(dots-1)/2)*(r*0.4+2), 0)), 0.9+r/9, Text)
	}
	if echelon == event.Company {
		c.Line(above.Add(geom.V(0, -r/3)), above.Add(geom.V(0, 1)), 1.6, Text)
	}
}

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

// Helicopter is passed to Unit in place of an echelon, to draw the symbol of a vehicle that flies.
const Helicopter event.Echelon = "helicopter"

// Kind returns the echelon whose symbol suits a unit. The model is nil unless it is a vehicle.
func Kind(echelon event.Echelon, model *catalog.Platform) event.Echelon {
	if model != nil && model.Flies() {
		return Helicopter
	}
	return echelon
}

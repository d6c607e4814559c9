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

// Unit is a unit's symbol: its side's frame, the sign of its arm inside, and its echelon above.
type Unit struct {
	Side    event.Side
	Echelon event.Echelon
	Arm     event.Arm
	// Platform is nil unless it is a single vehicle.
	Platform *catalog.Platform
	// Planned makes it hollow and dashed.
	Planned bool
}

// Draw draws it with a half height of r.
func (u Unit) Draw(c *canvas.Canvas, at geom.Vec, r float64) {
	frame := Frame(u.Side, at, r)
	fill := Side(u.Side)
	ink := Window
	if u.Planned {
		fill = Window.Fade(0.6)
		ink = Side(u.Side)
	}
	c.Polygon(Frame(u.Side, at, r+1), Window.Fade(0.8))
	c.Polygon(frame, fill)
	if u.Planned {
		c.Dashed(canvas.Closed(frame), 1.2, 3, 3, ink)
	}

	half := frame.Bounds().Size().Scale(0.5)
	if u.Side == event.Red { // the box that fits inside the diamond
		half = half.Scale(0.5)
	}
	if u.Side != event.Civilian {
		u.drawSign(sign{canvas: c, at: at, r: r, half: half, ink: ink})
	}
	u.drawEchelon(c, geom.V(at.X, frame.Bounds().Min.Y-2-r/4), r)
}

// sign draws inside a frame of half height r. half is the corner of the largest box that fits in it.
type sign struct {
	canvas   *canvas.Canvas
	at, half geom.Vec
	r        float64
	ink      canvas.Colour
}

const signPx = 1.1

// path draws a line through x, y pairs, which are in half heights from the middle.
func (s sign) path(xy ...float64) {
	scaled := geom.Polygon(corners(geom.Vec{}, xy)).Map(func(p geom.Vec) geom.Vec { return s.at.Along(p, s.r) })
	s.canvas.Path(geom.Path(scaled), signPx, s.ink)
}

// slash draws a line from corner to corner. It rises to the right if rise is 1, and falls if it is -1.
func (s sign) slash(rise float64) {
	corner := geom.V(s.half.X, -rise*s.half.Y)
	s.canvas.Line(s.at.Sub(corner), s.at.Add(corner), signPx, s.ink)
}

func (s sign) infantry() {
	s.slash(1)
	s.slash(-1)
}

func (s sign) track() { s.canvas.Outline(canvas.Around(s.at, 1.9*s.r, s.r), s.r/2, signPx, s.ink) }

func (u Unit) drawSign(s sign) {
	switch {
	case u.Platform != nil && u.Platform.IsDrone():
		s.path(-0.8, -0.3, 0, 0.35, 0.8, -0.3, 0, 0, -0.8, -0.3)
	case u.Platform != nil && u.Platform.Flies():
		s.path(-0.95, -0.5, 0.95, 0.5, 0.95, -0.5, -0.95, 0.5, -0.95, -0.5)
	case u.Echelon == event.Vehicle || u.Arm == event.Armour:
		s.track()
	default:
		u.drawArm(s)
	}
}

func (u Unit) drawArm(s sign) {
	switch u.Arm {
	case event.Mechanised:
		s.infantry()
		s.track()
	case event.HeavyWeapons:
		s.path(0, 0.7, 0, -0.7)
		s.path(-0.35, -0.3, 0, -0.7, 0.35, -0.3)
		s.path(-0.35, 0.2, 0.35, 0.2)
	case event.Mortars:
		s.path(0, 0.25, 0, -0.7)
		s.path(-0.35, -0.3, 0, -0.7, 0.35, -0.3)
		s.canvas.Ring(s.at.Add(geom.V(0, s.r/2)), s.r/4, signPx, s.ink)
	case event.Engineers:
		s.path(-0.7, 0.35, -0.7, -0.35, 0.7, -0.35, 0.7, 0.35)
		s.path(0, -0.35, 0, 0.35)
	case event.Scouts:
		s.slash(1)
	case event.Medics:
		s.path(0, -1, 0, 1)
		s.path(-s.half.X/s.r, 0, s.half.X/s.r, 0)
	case event.Staff:
		s.infantry()
		s.path(-s.half.X/s.r, -0.6, s.half.X/s.r, -0.6)
	default:
		s.infantry()
	}
}

func (u Unit) drawEchelon(c *canvas.Canvas, above geom.Vec, r float64) {
	dots := map[event.Echelon]float64{event.Squad: 1, event.Element: 2, event.Platoon: 3}[u.Echelon]
	for i := 0.0; i < dots; i++ {
		c.Disc(above.Add(geom.V((i-(dots-1)/2)*(r*0.4+2), 0)), 0.9+r/9, Text)
	}
	if u.Echelon == event.Company {
		c.Line(above.Add(geom.V(0, -r/3)), above.Add(geom.V(0, 1)), 1.6, Text)
	}
}

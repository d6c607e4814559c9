package map2d

import (
	"strconv"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// drawRoof draws a building from above: a shadow that grows with its height, its roof, and its number if it has one.
func (v *Map) drawRoof(b *terrain.Building) {
	p := v.pen()
	outline := b.Outline.Map(v.ToScreen)
	shadow := geom.V(0.5, 0.7).Scale(float64(min(len(b.Floors), 6))*v.PxPerM + min(1.5, 2*v.PxPerM))
	p.Polygon(outline.Map(shadow.Add), p.Shaded.Fade(0.45))
	p.Polygon(outline, p.Building)

	// A rectangle's diagonals share their midpoint.
	isOblong := len(outline) == 4 &&
		outline[0].Lerp(outline[2], 0.5).Within(outline[1].Lerp(outline[3], 0.5), 0.3*v.PxPerM)
	if isOblong {
		p.Polygon(shadedSlope(outline), theme.Window.Fade(0.17))
	} else if v.PxPerM > 0.5 {
		for _, side := range outline.Sides() { // an outline separates it from any building that it touches
			p.Line(side.A, side.B, 0.7, p.Halo.Fade(0.45))
		}
	}
	if b.Place.IsNumbered() {
		v.drawNumber(b)
	}
}

// shadedSlope returns half of an oblong roof, as far as its ridge.
func shadedSlope(roof geom.Polygon) geom.Polygon {
	if roof[0].Dist(roof[1]) < roof[1].Dist(roof[2]) {
		roof = append(roof[1:], roof[0])
	}
	return geom.Polygon{roof[0], roof[1], roof[1].Lerp(roof[2], 0.5), roof[0].Lerp(roof[3], 0.5)}
}

// drawNumber writes a building's number on its roof, if the roof is about large enough.
func (v *Map) drawNumber(b *terrain.Building) {
	font := canvas.Font{Weight: canvas.Bold, Size: 10}
	number := strconv.Itoa(b.Number)
	if 2*b.Place.Radius*v.PxPerM >= v.canvas.Width(font, number)+8 {
		v.pen().write(v.ToScreen(b.At), font, v.Style().Ink, number)
	}
}

// drawFloor lifts a building's roof off, and shows one floor's rooms, doors, windows and stairs.
func (v *Map) drawFloor(f *terrain.Floor, entered func(*terrain.Room) bool) {
	c := v.canvas
	inside := canvas.RGB(0x4A4C48)
	width := max(1.1, 0.2*v.PxPerM)
	c.Polygon(f.Building.Outline.Map(v.ToScreen), inside)
	for _, r := range f.Rooms {
		if entered(r) {
			c.Polygon(r.Outline.Map(v.ToScreen), theme.Friendly.Fade(0.18))
		}
	}
	for _, s := range f.Stairs {
		across := s.Foot.Toward(s.Head).Right().Scale(0.45)
		for t := 0.0; t <= 1 && v.PxPerM > 4; t += 0.125 {
			step := s.Foot.Lerp(s.Head, t)
			c.Line(v.ToScreen(step.Sub(across)), v.ToScreen(step.Add(across)), 1, theme.Building.Fade(0.7))
		}
	}
	for _, w := range f.Walls {
		c.Line(v.ToScreen(w.A), v.ToScreen(w.B), width, theme.Building.Mix(theme.Text, 0.3))
	}
	for _, w := range f.Walls {
		for _, o := range w.Openings {
			half := o.Out.Right().Scale(max(0.1, o.Width/2-width/2/v.PxPerM))
			col := theme.Water.Mix(theme.Friendly, 0.4)
			if o.IsDoor() {
				col = inside
			}
			c.Line(v.ToScreen(o.At.Sub(half)), v.ToScreen(o.At.Add(half)), width+0.4, col)
		}
	}
}

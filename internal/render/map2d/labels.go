package map2d

import (
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// label is text that goes beside a point, wherever there is space for it.
type label struct {
	at     geom.Vec
	radius float64
	colour canvas.Colour
	text   string
	boxed  bool
	box    canvas.Rect
	// isAmbiguous is set if it had to go nearer to something else than to what it names.
	isAmbiguous bool
}

// Label asks for text beside a point on the map, at least radiusPx from it. Earlier labels get the better positions.
func (v *Map) Label(at geom.Vec, radiusPx float64, col canvas.Colour, text string) {
	v.labels = append(v.labels, label{at: v.ToScreen(at), radius: radiusPx, colour: col, text: text})
}

// Note is a label in a dark box.
func (v *Map) Note(at geom.Vec, radiusPx float64, col canvas.Colour, text string) {
	v.labels = append(v.labels, label{at: v.ToScreen(at), radius: radiusPx, colour: col, text: text, boxed: true})
}

// Reserve keeps labels off a part of the screen.
func (v *Map) Reserve(area canvas.Rect) { v.taken = append(v.taken, area) }

// Indexes into sides, for the side of a point that place tries first.
const (
	preferBelow      = 0
	preferAbove      = 2
	preferAboveRight = 4
)

// sides lists eight directions on the screen, in the order that place tries them.
var sides = []geom.Vec{
	{Y: 1},
	{X: 1},
	{Y: -1},
	{X: -1},
	{X: 0.8, Y: -0.8},
	{X: -0.8, Y: -0.8},
	{X: 0.8, Y: 0.8},
	{X: -0.8, Y: 0.8},
}

// place finds free space for a box of w by h pixels, at least radius from a point on the screen, and reserves it. It
// reports false if there is none.
func (v *Map) place(at geom.Vec, radius, w, h float64, prefer int) (canvas.Rect, bool) {
	return v.placeWhere(func(canvas.Rect) bool { return true }, at, radius, geom.V(w, h), prefer)
}

// placeWhere is place, for a box that must also pass a test.
func (v *Map) placeWhere(
	suits func(canvas.Rect) bool,
	at geom.Vec,
	radius float64,
	size geom.Vec,
	prefer int,
) (canvas.Rect, bool) {
	w, h := size.X, size.Y
	for _, extra := range []float64{3, 16, 32} {
		for i := range sides {
			side := sides[(i+prefer)%len(sides)]
			box := canvas.Around(at.Add(geom.V(side.X*(radius+extra+w/2), side.Y*(radius+extra+h/2))), w, h)
			inside := v.Area.Contains(geom.V(box.X, box.Y-14)) && v.Area.Contains(geom.V(box.Right(), box.Bottom()))
			if inside && !slices.ContainsFunc(v.taken, box.Overlaps) && suits(box) {
				v.Reserve(box)
				return box, true
			}
		}
	}
	return canvas.Rect{}, false
}

var labelFont = canvas.Font{Weight: canvas.Medium, Size: 13}

// placeLabels empties the list of requested labels, and returns those that fit, each with its box.
func (v *Map) placeLabels() (placed []label) {
	inView := slices.DeleteFunc(slices.Concat(v.names, v.labels), func(l label) bool { return !v.Area.Contains(l.at) })
	for _, l := range v.labels {
		w := v.canvas.Width(labelFont, l.text) + 4
		h := 15.0
		prefer := preferBelow
		found := false
		if l.boxed {
			w = v.canvas.Width(theme.Small, l.text) + 14
			h = 22
			prefer = preferAbove
		}
		if !v.Area.Contains(l.at) {
			continue
		}
		isPlain := func(box canvas.Rect) bool { return l.isNearestTo(box, inView) }
		l.box, found = v.placeWhere(isPlain, l.at, l.radius, geom.V(w, h), prefer)
		if !found {
			l.isAmbiguous = true
			l.box, found = v.place(l.at, l.radius, w, h, prefer)
		}
		if found {
			placed = append(placed, l)
		}
	}
	v.labels = v.labels[:0]
	return placed
}

// isNearestTo reports whether a box would be read as this label's, and not as the name of what another is about.
func (l label) isNearestTo(box canvas.Rect, others []label) bool {
	const sameThingPx, clearlyPx = 8, 4
	ownPx := max(0, l.at.Dist(nearestIn(box, l.at))-l.radius)
	return !slices.ContainsFunc(others, func(other label) bool {
		otherPx := other.at.Dist(nearestIn(box, other.at)) - other.radius
		return otherPx < ownPx+clearlyPx && !other.at.Within(l.at, sameThingPx)
	})
}

func nearestIn(box canvas.Rect, p geom.Vec) geom.Vec {
	return geom.V(geom.Clamp(p.X, box.X, box.Right()), geom.Clamp(p.Y, box.Y, box.Bottom()))
}

func (v *Map) drawLabels(placed []label) {
	const leaderFromPx = 12
	c := v.canvas
	for _, l := range placed {
		edge := nearestIn(l.box, l.at)
		if l.isAmbiguous || edge.Dist(l.at) > l.radius+leaderFromPx {
			c.Line(l.at.Along(l.at.Toward(edge), l.radius), edge, 1, v.Style().Legible(l.colour).Fade(0.6))
		}
		if l.boxed {
			c.Round(l.box, theme.Corner, theme.Window.Fade(0.92))
			c.Centred(l.box.Centre(), theme.Small, l.colour, l.text)
		} else {
			v.pen().write(l.box.Centre(), labelFont, v.Style().Legible(l.colour), l.text)
		}
	}
}

// Badge draws a numbered disc beside a point, as the links of an answer are numbered.
func (v *Map) Badge(at geom.Vec, text string, col canvas.Colour) {
	box, found := v.place(v.ToScreen(at), 6, 20, 20, preferAboveRight)
	if found {
		v.canvas.Line(v.ToScreen(at), box.Centre(), 1, col)
		v.canvas.Disc(box.Centre(), 11, theme.Window)
		v.canvas.Disc(box.Centre(), 10, col)
		v.canvas.Centred(box.Centre(), theme.Tiny, theme.Window, text)
	}
}

// Ping rings a point on the map.
func (v *Map) Ping(at geom.Vec) {
	v.canvas.Ring(v.ToScreen(at), 16, 2, theme.Focus)
	v.canvas.Ring(v.ToScreen(at), 23, 1, theme.Focus.Fade(0.5))
}

package map2d

import (
	"image"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Going selects the overlay that shows how hard the ground is to cross: on feet, wheels or tracks. It is empty for no
// overlay.
type Going string

// Goings lists the choices, with none first.
var Goings = []Going{"", "feet", "wheels", "tracks"}

var mobilities = map[Going]terrain.Mobility{"feet": terrain.Feet, "wheels": terrain.Wheels, "tracks": terrain.Tracks}

// The overlay's colours.
var (
	slowGo = canvas.RGB(0x9B6BFF)
	noGo   = theme.Enemy
)

// tintOf returns the overlay's colour for ground that allows a share of the usual pace. hinders is false if the ground
// is too easy to be tinted.
func tintOf(pace float64) (tint canvas.Colour, hinders bool) {
	const slowBelow = 0.78
	if pace == 0 {
		return noGo, true
	}
	return slowGo, pace < slowBelow
}

func (g Going) tintOfLine(f terrain.Feature) (tint canvas.Colour, hinders bool) {
	tint, hinders = tintOf(f.Traits().Going[mobilities[g]])
	return tint, hinders && g != ""
}

// paceAt returns the share of the usual pace that can be kept at a point, going up any slope that is there.
func (g Going) paceAt(m *terrain.Map, p geom.Vec) float64 {
	by := mobilities[g]
	switch {
	case m.TooSteep(p, by):
		return 0
	case by == terrain.Feet && !m.OnRoad(p):
		const gentlest = 0.1 // any country has such slopes, and tinting them would tint it all
		return m.Going(p, by) * terrain.SlopeGoing(max(0, m.Gradient(p).Len()-gentlest))
	default:
		return m.Going(p, by)
	}
}

// drawGoing tints the ground that is slow or impassable.
func (v *Map) drawGoing(area image.Rectangle) {
	const cellPx = 2
	if v.Going == "" {
		return
	}
	side := cellPx / v.canvas.Scale
	for y := area.Min.Y; y < area.Max.Y; y += cellPx {
		for x := area.Min.X; x < area.Max.X; x += cellPx {
			if tint, hinders := tintOf(v.Going.paceAt(v.ground, v.atPixel(x+cellPx/2, y+cellPx/2))); hinders {
				cell := canvas.Rect{X: float64(x) / v.canvas.Scale, Y: float64(y) / v.canvas.Scale, W: side, H: side}
				v.canvas.Fill(cell, tint.Fade(overlayOpacity))
			}
		}
	}
}

const overlayOpacity = 0.38

package widget

import (
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/render/canvas"
)

// Either is Choice between two labels. It reports whether the second is chosen.
func (f *Frame) Either(r canvas.Rect, help string, second bool, firstLabel, secondLabel string) bool {
	chosen := 0
	if second {
		chosen = 1
	}
	return f.Choice(r, help, chosen, firstLabel, secondLabel) == 1
}

// Step consumes either of two keys. It returns -1 if back was pressed, 1 if forward was, and otherwise 0.
func (f *Frame) Step(back, forward string) int {
	switch {
	case f.Take(back):
		return -1
	case f.Take(forward):
		return 1
	default:
		return 0
	}
}

// Zoom returns the zoom factor that the mouse wheel asks for, which is perNotch for each notch. It returns 1 unless the
// mouse is in the area.
func (f *Frame) Zoom(area canvas.Rect, perNotch float64) float64 {
	const mostNotches = 3
	if !f.Hover(area) {
		return 1
	}
	return math.Pow(perNotch, geom.Clamp(f.Wheel, -mostNotches, mostNotches))
}

// ControlArrow consumes Ctrl with an arrow key, and returns the arrow's direction, with y upward. With Shift too
// it is a tenth as long. It returns zero if none was pressed.
func (f *Frame) ControlArrow() geom.Vec {
	arrow := func(with string) geom.Vec {
		return geom.V(float64(f.Step(with+"Left", with+"Right")), float64(f.Step(with+"Down", with+"Up")))
	}
	return arrow("Ctrl+").Along(arrow("Ctrl+Shift+"), 0.1)
}

// IsHeld reports whether a key is down, and not being used to type or to work a menu.
func (f *Frame) IsHeld(key string) bool { return !f.Occupied() && slices.Contains(f.Held, key) }

// HeldAxis returns 1 while the plus key is held, -1 while the minus key is, and 0 for both or neither.
func (f *Frame) HeldAxis(plus, minus string) float64 {
	axis := 0.0
	if f.IsHeld(plus) {
		axis++
	}
	if f.IsHeld(minus) {
		axis--
	}
	return axis
}

package maptools

import (
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/simplify"

	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
)

// This file is how a route or an axis is dragged, or clicked a corner at a time.

// drag follows a press that draws a way, and so must not move the map. It reports whether that was only a click.
func (t *Tools) drag(f *widget.Frame, area canvas.Rect) (clicked bool) {
	const leastPx = 24
	if t.dragged == nil && !t.startsWay(f) {
		return false
	}
	if !f.Drag("way", area) {
		t.dragged = nil
		return false
	}

	onMap := t.view.Ground().Bounds().Grow(-1)
	at := t.view.ToMap(f.Mouse)
	at = geom.V(geom.Clamp(at.X, onMap.Min.X, onMap.Max.X), geom.Clamp(at.Y, onMap.Min.Y, onMap.Max.Y))
	t.dragged = append(t.dragged, at)
	if f.Down {
		return false
	}

	way := t.simplified()
	t.dragged = nil
	if way.Len()*t.view.PxPerM < leastPx {
		return true
	}
	if from, isSelected := t.host.Selected(); isSelected && t.active == selecting {
		way[0] = from // as its symbol is drawn beside it
	}
	t.finishWay(f, way)
	return false
}

func (t *Tools) finishWay(f *widget.Frame, way geom.Path) {
	kind := terrain.Route
	if t.active == axing {
		kind = terrain.Axis
	}
	t.PutDown()
	t.host.TakeWay(f, kind, way)
}

// addCorner adds one to a way that is being clicked, which begins at the selected unit. The last one again ends it.
func (t *Tools) addCorner(f *widget.Frame, at geom.Vec) {
	const samePx = 8
	if from, isSelected := t.host.Selected(); isSelected && len(t.corners) == 0 {
		t.corners = geom.Path{from}
	}

	isLastAgain := len(t.corners) > 0 && t.corners[len(t.corners)-1].Within(at, samePx/t.view.PxPerM)
	switch {
	case isLastAgain && len(t.corners) > 1:
		t.finishWay(f, t.corners)
	case !isLastAgain && t.view.Ground().Bounds().Grow(-1).Contains(at):
		t.corners = append(t.corners, at)
	}
}

func (t *Tools) takeWayKeys(f *widget.Frame) {
	switch {
	case f.Take("Backspace"):
		t.corners = t.corners[:len(t.corners)-1]
	case f.Take("Enter") && len(t.corners) > 1:
		t.finishWay(f, t.corners)
	}
}

func (t *Tools) wayHelp() string {
	if len(t.corners) > 0 {
		return "Click each corner, and the last one again or Enter to finish. Backspace takes one back."
	}
	return buttons[t.active].Help
}

// startsWay reports whether the mouse has just been pressed with a route or an axis in hand, or on the selected unit.
func (t *Tools) startsWay(f *widget.Frame) bool {
	const onUnitPx = 16
	if !f.Pressed || t.view.Covered.Contains(f.Mouse) {
		return false
	}
	at, isSelected := t.host.Selected()
	isOnUnit := isSelected && (t.view.ToScreen(at).Within(f.Mouse, onUnitPx) || t.host.IsOnSelected(f.Mouse))
	return t.active == routing || t.active == axing || t.active == selecting && isOnUnit
}

// simplified returns the corners of what was dragged, without the shake of the hand.
func (t *Tools) simplified() (way geom.Path) {
	const shakePx = 6
	var line orb.LineString
	for _, p := range t.dragged {
		line = append(line, orb.Point{p.X, p.Y})
	}
	for _, p := range simplify.DouglasPeucker(shakePx / t.view.PxPerM).LineString(line) {
		way = append(way, geom.V(p.X(), p.Y()))
	}
	return way
}

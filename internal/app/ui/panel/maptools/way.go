package maptools

import (
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/simplify"

	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
)

// This file is how a route or an axis is dragged.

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

	way, kind := t.simplified(), terrain.Route
	if t.active == axing {
		kind = terrain.Axis
	}
	t.dragged = nil
	if way.Len()*t.view.PxPerM < leastPx {
		return true
	}
	if from, isSelected := t.host.Selected(); isSelected && t.active == selecting {
		way[0] = from // as its symbol is drawn beside it
	}
	t.PutDown()
	t.host.TakeWay(f, kind, way)
	return false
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

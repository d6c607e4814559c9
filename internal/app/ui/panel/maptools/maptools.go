// Package maptools is the tools that work on the map, in planning and in execution: dragging a way, drawing a graphic,
// showing dead ground and measuring.
package maptools

import (
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/order"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/map2d"
	"hotwash/internal/render/theme"
)

// Host is the screen that the tools are on.
type Host interface {
	// Selected returns where the selected unit is, if there is one.
	Selected() (geom.Vec, bool)
	// IsOnSelected reports whether a point of the screen is on that unit's symbol.
	IsOnSelected(geom.Vec) bool
	// Graphics lists those that the user has drawn, and can erase.
	Graphics() []order.Graphic
	IsTaken(name string) bool
	AddGraphic(order.Graphic)
	EraseGraphic(name string)
	// TakeWay is given a route or an axis that has been dragged for the selected unit.
	TakeWay(f *widget.Frame, kind terrain.Graphic, way geom.Path)
}

type tool int

const (
	selecting tool = iota
	routing
	axing
	drawing
	sighting
	measuring
)

var buttons = [...]widget.Button{
	selecting: {Label: "Select", Help: "Click a unit, and then a place or an enemy. Drag from the unit for a route."},
	routing: {
		Label: "Route",
		Key:   "Ctrl+U",
		Help:  "Drag the way for the selected unit to take, or click its corners.",
	},
	axing:     {Label: "Axis", Key: "Ctrl+I", Help: "Drag the selected unit's axis of attack, as far as the enemy."},
	drawing:   {Label: "Draw", Key: "F7", Help: "Draw a position, a sector, a target, a line or a point."},
	sighting:  {Label: "Sight", Key: "F3", Help: "Show what can be seen from a place."},
	measuring: {Label: "Ruler", Key: "Ctrl+D", Help: "Measure the distance and the bearing between two points."},
}

// Tools is the state of the tools on one map.
type Tools struct {
	host   Host
	view   *panel.Map
	active tool

	pen
	// dragged holds the points of the map that the pointer has been over, while a way is being dragged.
	dragged geom.Path
	// corners holds those of a way that is being clicked instead.
	corners geom.Path
	// deadGround is that of lookout, while the sight tool is in use.
	deadGround *map2d.Fog
	lookout    geom.Vec
	// ruler holds the points that have been clicked with the ruler: none, its start, or both its ends.
	ruler geom.Path
}

// New returns the tools for a map.
func New(host Host, view *panel.Map) *Tools { return &Tools{host: host, view: view} }

// BarHeight is that of the strip above a map.
const BarHeight = 40

// DrawBar cuts the tools' buttons off the left of a row. Their keys are in their lines of help, to save room.
func (t *Tools) DrawBar(f *widget.Frame, row *canvas.Rect) {
	f.List("Ctrl+Enter", "With a tool, click at the middle of the map")
	for i, b := range buttons {
		b.Primary = t.active == tool(i)
		key := b.Key
		if key != "" {
			b.Help += " (" + key + ")"
			b.Key = ""
		}
		at := row.CutLeft(f.ButtonWidth(b)).Tall(theme.ControlHeight)
		row.CutLeft(4)
		if f.Button(at, b) || f.Shortcut(key, b.Label) {
			t.choose(f, tool(i), geom.V(at.X-8, at.Bottom()-4))
			t.view.UseKeys(f)
		}
	}
}

// choose takes up a tool, or puts it down if it is in hand already.
func (t *Tools) choose(f *widget.Frame, chosen tool, menuAt geom.Vec) {
	wasInHand := t.active == chosen
	t.PutDown()
	f.Focus("")
	f.Busy = true
	switch {
	case chosen == drawing:
		t.offerGraphics(menuAt)
	case wasInHand:
	case chosen == sighting:
		t.active = sighting
		from, isSelected := t.host.Selected()
		if !isSelected {
			from = t.view.Centre
		}
		t.lookFrom(from)
	default:
		t.active = chosen
	}
}

// PutDown goes back to selecting, and drops whatever was half drawn.
func (t *Tools) PutDown() { *t = Tools{host: t.host, view: t.view} }

func (t *Tools) lookFrom(at geom.Vec) {
	t.lookout = at
	t.deadGround = map2d.DeadGround(t.view.Ground(), at)
}

// TakeKeys draws the tools' menu, and takes the keys that finish or cancel a tool. Call it before anything else that
// would take the same keys.
func (t *Tools) TakeKeys(f *widget.Frame) {
	t.kinds.Draw(f, t.chooseGraphic)
	switch {
	case t.active == selecting || t.naming || !f.Focused(""):
	case f.Take("Escape"):
		t.PutDown()
	case t.active == drawing:
		t.takePenKeys(f)
	case len(t.corners) > 0:
		t.takeWayKeys(f)
	}
}

// DrawMap draws the map with an overlay, and works the tool in hand. It reports whether the pointer is on the map with
// no tool in hand, and whether it was clicked then.
func (t *Tools) DrawMap(f *widget.Frame, area canvas.Rect, overlay func()) (pointing, clicked bool) {
	clicked = t.drag(f, area)

	reported := t.view.Fog
	if t.deadGround != nil {
		t.view.Fog = t.deadGround
	}
	clicked = t.view.Draw(f, area, func() {
		t.drawMarks(f)
		overlay()
	}) || clicked
	t.view.Fog = reported

	if t.active == selecting {
		return f.Hover(area) && t.dragged == nil, clicked
	}
	if _, isMiddle := t.view.Pointer(f); isMiddle && f.Help == "" {
		f.Help = t.help() + " Ctrl+Enter clicks at the cross."
	} else if f.Hover(area) {
		f.Help = t.help()
	}
	if clicked {
		t.click(f, t.view.ToMap(f.Mouse))
	} else if f.Take("Ctrl+Enter") {
		t.click(f, t.view.Centre)
	}
	return false, false
}

func (t *Tools) help() string {
	switch t.active {
	case drawing:
		return t.penHelp()
	case sighting:
		return "Click a place to see what a standing man there can see. The dead ground is darkened."
	case measuring:
		return "Click one end, and then the other. Escape puts the ruler away."
	default:
		return t.wayHelp()
	}
}

func (t *Tools) click(f *widget.Frame, at geom.Vec) {
	f.Busy = true
	switch t.active {
	case drawing:
		t.addPoint(f, at)
	case sighting:
		t.lookFrom(at)
	case measuring:
		if len(t.ruler) == 2 {
			t.ruler = nil
		}
		t.ruler = append(t.ruler, at)
	default:
		t.addCorner(f, at)
	}
}

// drawMarks draws what the tool in hand has marked so far.
func (t *Tools) drawMarks(f *widget.Frame) {
	onScreen, isMiddle := t.view.Pointer(f)
	pointer := t.view.ToMap(onScreen)
	if isMiddle && t.active != selecting {
		f.Ring(onScreen, 12, 1.5, theme.Focus)
		theme.Plus(f.Canvas, onScreen, theme.Focus)
	}

	switch {
	case t.dragged != nil:
		f.Path(geom.Path(geom.Polygon(t.dragged).Map(t.view.ToScreen)), 2.5, theme.Focus)
	case len(t.corners) > 0:
		f.Path(append(geom.Path(geom.Polygon(t.corners).Map(t.view.ToScreen)), onScreen), 2.5, theme.Focus)
	case t.active == drawing:
		t.drawUnfinished(f, pointer)
	case t.active == sighting:
		t.view.Ping(t.lookout)
	case len(t.ruler) == 1:
		t.view.DrawRuler(t.ruler[0], pointer)
	case len(t.ruler) == 2:
		t.view.DrawRuler(t.ruler[0], t.ruler[1])
	}
}

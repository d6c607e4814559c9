package missioneditor

import (
	"math"
	"slices"

	"hotwash/internal/app/editor"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// hitRadiusPx is how close a click must be to something to hit it.
const hitRadiusPx = 9.0

// mapArea is the state of working on the map.
type mapArea struct {
	view *panel.Map
	// using is the index in toolbox of the current tool. corners holds the points that have been clicked with it.
	using    int
	corners  []geom.Vec
	unfolded string
	// While the selection is being dragged, grabbed is the screen position where the drag began. corner is the index of
	// the point being dragged, or -1 for the whole entry.
	grabbed *geom.Vec
	corner  int
}

var sides = map[editor.List]event.Side{editor.Blue: event.Blue, editor.Red: event.Red, editor.Civilians: event.Civilian}

// pointsOf returns an entry's points, or the position of the place that it names.
func (s *Screen) pointsOf(e editor.Entry) []geom.Vec {
	if e.At != "" {
		if place := s.ground.Named(e.At); place != nil {
			return []geom.Vec{s.ground.Decks.Flat(place.At.Vec)}
		}
	}
	return e.Points
}

// symbols returns the screen position of each force's symbol. Forces at the same place are set side by side.
func (s *Screen) symbols() map[editor.Ref]geom.Vec {
	const (
		spacingPx    = 26
		aboveLabelPx = 20
	)
	at := map[editor.Ref]geom.Vec{}
	taken := map[geom.Vec]float64{}
	for _, e := range s.all() {
		points := s.pointsOf(e)
		if sides[e.List] == "" || len(points) == 0 {
			continue
		}
		offset := geom.V(spacingPx*taken[points[0]], 0)
		if e.At != "" {
			offset.Y = -aboveLabelPx
		}
		at[e.Ref] = s.view.ToScreen(points[0]).Add(offset)
		taken[points[0]]++
	}
	return at
}

// outline returns an entry's shape on the screen, and whether it is a closed area.
func (s *Screen) outline(e editor.Entry) (line geom.Path, filled bool) {
	points := geom.Polygon(s.pointsOf(e))
	switch {
	case e.Footprint() != nil:
		return canvas.Closed(e.Footprint().Map(s.view.ToScreen)), true
	case len(points) > 2 && terrain.Feature(e.Kind).IsArea():
		return canvas.Closed(points.Map(s.view.ToScreen)), true
	case len(points) == 1:
		return canvas.Circle(s.view.ToScreen(points[0]), max(hitRadiusPx, e.Number("radius", 0)*s.view.PxPerM)), true
	}
	return geom.Path(points.Map(s.view.ToScreen)), false
}

// at returns the entry at a point of the screen. A force takes priority, and otherwise the smallest shape does.
func (s *Screen) at(p geom.Vec) (found editor.Entry) {
	const (
		forcePriority = 100 // makes a force's size negative, so that it beats every shape
		lineSize      = 900 // a line ranks as a shape of this area, in square pixels
	)
	symbols := s.symbols()
	smallest := math.Inf(1)
	for _, e := range s.all() {
		line, filled := s.outline(e)
		size := math.Inf(1)
		symbol, isForce := symbols[e.Ref]
		switch {
		case isForce && symbol.Within(p, hitRadiusPx+4):
			size = symbol.Dist(p) - forcePriority
		case isForce || len(line) < 2:
		case filled && geom.Polygon(line).Contains(p):
			size = math.Abs(geom.Polygon(line).Area())
		case !filled && line.From(p)[0].Within(p, max(hitRadiusPx/2, e.Number("width", 0)*s.view.PxPerM/2)):
			size = lineSize
		}
		if size < smallest {
			found, smallest = e, size
		}
	}
	return found
}

func (s *Screen) drawMap(f *widget.Frame, area canvas.Rect) {
	e, _ := s.doc.Entry(s.selected)
	by := s.drag(f, area, e)
	clicked := s.view.Draw(f, area, func() { s.drawOverlay(f, e, by) })
	if clicked {
		s.click(f)
	}
	switch {
	case len(s.corners) > 0 && len(s.corners) >= s.tool().corners && f.Take("Enter"):
		s.add(f)
	case len(s.corners) > 0 && f.Take("Backspace"):
		s.corners = s.corners[:len(s.corners)-1]
	case !f.Occupied() && f.Shortcut("Escape", "Put the tool down, or select the mission"):
		if s.using == selectTool {
			s.selected = editor.Ref{}
		}
		s.using = selectTool
		s.corners = nil
	case f.Hover(area):
		f.Help = terrain.Coordinates(s.view.ToMap(f.Mouse)) + " · " + s.tool().help
	}
}

func (s *Screen) click(f *widget.Frame) {
	t := s.tool()
	p := s.roundPoint(s.view.ToMap(f.Mouse))
	onLastCorner := len(s.corners) > 0 && s.view.ToScreen(s.corners[len(s.corners)-1]).Within(f.Mouse, hitRadiusPx)
	f.Busy = true
	switch {
	case s.using == selectTool:
		s.selected = s.at(f.Mouse).Ref
		f.Rewind("form")
	case !s.ground.Bounds().Contains(p):
		s.refusal = "That is off the map."
	case t.corners == 0:
		s.corners = []geom.Vec{p}
		s.add(f)
	case !onLastCorner:
		s.corners = append(s.corners, p)
	case len(s.corners) >= t.corners:
		s.add(f)
	}
}

// drag handles dragging the selection or one of its corners, and returns the offset on the map so far. The document
// changes only when the mouse is released.
func (s *Screen) drag(f *widget.Frame, area canvas.Rect, e editor.Entry) geom.Vec {
	pressedOnMap := f.Pressed && f.Hover(area) && !s.view.Covered.Contains(f.Mouse)
	if pressedOnMap && s.using == selectTool && e.List != "" {
		s.grab(f.Mouse, e)
	}
	if s.grabbed == nil || !f.Drag("selection", area) {
		s.grabbed = nil
		return geom.Vec{}
	}

	var by geom.Vec
	if !f.Mouse.Within(*s.grabbed, hitRadiusPx/2) {
		by = s.roundPoint(s.view.ToMap(f.Mouse).Sub(s.view.ToMap(*s.grabbed)))
	}
	if f.Down || by == (geom.Vec{}) {
		return by
	}
	s.drop(f, e, by)
	return geom.Vec{}
}

func (s *Screen) grab(mouse geom.Vec, e editor.Entry) {
	s.corner = slices.IndexFunc(e.Points, func(p geom.Vec) bool {
		return len(e.Points) > 1 && s.view.ToScreen(p).Within(mouse, hitRadiusPx)
	})
	if s.corner >= 0 || s.at(mouse).Ref == e.Ref {
		s.grabbed = &mouse
	}
}

// drop moves an entry's points or, if it is at a named place, puts it at the place under the mouse.
func (s *Screen) drop(f *widget.Frame, e editor.Entry, by geom.Vec) {
	s.grabbed = nil
	if e.At == "" {
		s.showResult(f, s.doc.Move(e.Ref, s.corner, by))
		return
	}
	place, _ := s.view.PlaceAt(f.Mouse)
	fields := s.doc.Fields(e.Ref)
	naming := slices.IndexFunc(fields, func(field editor.Field) bool { return field.Text == table.Tidy(e.At) })
	s.showResult(f, s.doc.Set(e.Ref, fields[naming], place))
}

// echelons gives the symbol for each kind of force.
var echelons = map[string]event.Echelon{
	"platoon":   event.Platoon,
	"squad":     event.Squad,
	"cell":      event.Squad,
	"team":      event.Team,
	"commander": event.Company,
}

// symbolOf returns a force's symbol. Its type is known only once the mission has loaded.
func (s *Screen) symbolOf(e editor.Entry) theme.Unit {
	symbol := theme.Unit{Side: sides[e.List], Echelon: echelons[e.Kind]}
	if s.briefing == nil {
		return symbol
	}
	for _, force := range s.briefing.Scenario().Forces {
		switch {
		case force.Side != symbol.Side || force.Name != e.Name:
		case force.Platform != nil:
			symbol.Echelon, symbol.Platform = event.Vehicle, force.Platform
		case e.Kind == "unit":
			symbol.Echelon, symbol.Arm = force.Type.Echelon, force.Type.Arm
		}
	}
	return symbol
}

// drawOverlay draws the forces, the selection at its dragged position, and the shape that is being drawn.
func (s *Screen) drawOverlay(f *widget.Frame, selected editor.Entry, by geom.Vec) {
	s.view.DrawObstacles()
	shift := geom.V(by.X, -by.Y).Scale(s.view.PxPerM)
	symbols := s.symbols()
	for _, e := range s.all() {
		if at, isForce := symbols[e.Ref]; isForce {
			s.symbolOf(e).Draw(f.Canvas, at, 8)
			s.view.Reserve(canvas.Around(at, 24, 22))
			s.view.Label(s.view.ToMap(at), 14, inkOf(e.List), e.Label())
		}
	}
	at, isForce := symbols[selected.Ref]
	if isForce {
		f.Ring(at.Add(shift), 16, 2, theme.Focus)
	} else if selected.List != "" {
		selected.Points = slices.Clone(selected.Points)
		for i := range selected.Points {
			if s.corner < 0 || s.corner == i {
				selected.Points[i] = selected.Points[i].Add(by)
			}
		}
		line, _ := s.outline(selected)
		f.Path(line, 2, theme.Focus)
		s.drawCorners(f, selected.Points)
	}
	if len(s.corners) > 0 {
		f.Path(append(geom.Path(geom.Polygon(s.corners).Map(s.view.ToScreen)), f.Mouse), 2, theme.Focus)
		s.drawCorners(f, s.corners)
	}
}

func (s *Screen) drawCorners(f *widget.Frame, points []geom.Vec) {
	for _, p := range points {
		f.Disc(s.view.ToScreen(p), 5, theme.Window)
		f.Disc(s.view.ToScreen(p), 3.5, theme.Focus)
	}
}

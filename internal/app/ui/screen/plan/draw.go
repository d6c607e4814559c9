package plan

import (
	"fmt"
	"slices"
	"strings"

	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/order"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

const nameField = "graphic"

// pen is the state of drawing a graphic on the map.
type pen struct {
	kinds panel.Menu
	// kind is empty unless a graphic is being drawn. naming is set once all its points have been placed.
	kind   terrain.Graphic
	points geom.Path
	naming bool
	name   widget.Field
	// taken is why the name that was entered cannot be used.
	taken string
}

var prefixes = map[terrain.Graphic]string{
	terrain.Route: "Route", terrain.Boundary: "Boundary", terrain.PhaseLine: "PL", terrain.Checkpoint: "CP",
	terrain.NamedArea: "NAI", terrain.TargetArea: "TAI", terrain.DecisionPoint: "DP",
}

const erase = "Erase "

// offerGraphics opens the menu of what can be drawn, and of the plan's own graphics to erase.
func (s *Screen) offerGraphics(at geom.Vec) {
	var choices []widget.Suggestion
	for _, g := range terrain.Graphics {
		choices = append(choices, widget.Suggestion{Text: string(g), Label: text.Capital(g.Spoken())})
	}
	for _, g := range s.matrix.Graphics {
		choices = append(choices, widget.Suggestion{Text: erase + g.Name, Label: erase + g.Name})
	}
	s.pen = pen{}
	s.kinds.Show(choices, at)
}

func (s *Screen) chooseGraphic(choice string) {
	name, erasing := strings.CutPrefix(choice, erase)
	if erasing {
		s.change(func(m *order.Matrix) {
			m.Graphics = slices.DeleteFunc(m.Graphics, func(g order.Graphic) bool { return g.Name == name })
		})
	} else {
		s.kind = terrain.Graphic(choice)
		s.sighting = false
	}
}

// takePenKeys handles the keys for drawing. It must run before the matrix, which would consume the same keys.
func (s *Screen) takePenKeys(f *widget.Frame) {
	switch {
	case s.kind == "" || s.naming:
	case f.Take("Escape"):
		s.pen = pen{}
	case f.Take("Backspace"):
		s.points = s.points[:max(0, len(s.points)-1)]
	case f.Take("Enter") && len(s.points) > 1:
		s.askForName(f)
	}
}

// drawStroke draws the unfinished graphic, extended to the pointer. Call it from the map's overlay.
func (s *Screen) drawStroke(f *widget.Frame) {
	if len(s.points) == 0 {
		return
	}
	stroke := geom.Path(geom.Polygon(s.points).Map(s.view.ToScreen))
	if !s.naming {
		stroke = append(stroke, f.Mouse)
	}
	if s.kind.Kind() == terrain.KindArea {
		f.Path(canvas.Circle(stroke[0], stroke[0].Dist(stroke[len(stroke)-1])), 2, theme.Focus)
	} else {
		f.Path(stroke, 2, theme.Focus)
	}
	for _, p := range stroke {
		f.Disc(p, 3.5, theme.Focus)
	}
}

// usePen takes a click on the map, and reports whether a graphic is being drawn.
func (s *Screen) usePen(f *widget.Frame, clicked bool) bool {
	const samePx = 8
	if s.kind == "" {
		return false
	}
	shape := s.kind.Kind()
	switch shape {
	case terrain.KindPoint:
		f.Help = "Click where it is. Escape cancels."
	case terrain.KindArea:
		f.Help = "Click its middle, and then its edge. Escape cancels."
	default:
		f.Help = "Click each corner, and the last one again or Enter to finish. Backspace takes one back, and Escape cancels."
	}
	at := s.view.ToMap(f.Mouse)
	if !clicked || !s.brief.Map.Bounds().Grow(-1).Contains(at) {
		return true
	}

	onLastPoint := len(s.points) > 0 && s.view.ToScreen(s.points[len(s.points)-1]).Within(f.Mouse, samePx)
	if !onLastPoint {
		s.points = append(s.points, at)
	}
	isFinished := len(s.points) > 1 && (onLastPoint || shape == terrain.KindArea)
	if isFinished || shape == terrain.KindPoint {
		s.askForName(f)
	}
	return true
}

func (s *Screen) nameIsTaken(name string) bool {
	return slices.ContainsFunc(s.plan.Vocabulary.Places, func(p order.Name) bool { return text.Same(p.Text, name) })
}

func (s *Screen) askForName(f *widget.Frame) {
	n := 1
	for s.nameIsTaken(fmt.Sprint(prefixes[s.kind], " ", n)) {
		n++
	}
	s.naming = true
	s.name.Set(fmt.Sprint(prefixes[s.kind], " ", n))
	s.name.SelectAll()
	f.Focus(nameField)
}

func (s *Screen) drawNameDialog(f *widget.Frame) {
	if !s.naming {
		return
	}
	f.Dialog("Name the "+s.kind.Spoken(), 480, 200, func(body, buttons *canvas.Rect) {
		if f.Focused("") {
			f.Focus(nameField)
		}
		entered := f.Field(
			body.CutTop(36),
			&s.name,
			widget.FieldStyle{ID: nameField, Placeholder: "The name that orders will use"},
		)
		body.CutTop(theme.Gap)
		f.Paragraph(body, theme.Body, theme.Caution, s.taken)
		f.Answers(buttons, "Add", "Cancel", func(yes bool) { s.finishGraphic(f, yes) })
		if entered {
			const keep = true
			s.finishGraphic(f, keep)
		}
	})
}

func (s *Screen) finishGraphic(f *widget.Frame, keep bool) {
	name := strings.Join(strings.Fields(s.name.Text()), " ")
	if keep && (name == "" || s.nameIsTaken(name)) {
		s.taken = "It needs a name that no other place has."
		return
	}
	radiusM := 0.0
	if keep {
		if s.kind.Kind() == terrain.KindArea {
			radiusM = max(1, s.points.Len())
		}
		g := order.Graphic{Name: name, Kind: s.kind.Spoken(), Where: order.WordPoints(s.points, radiusM)}
		s.change(func(m *order.Matrix) { m.Graphics = append(m.Graphics, g) })
	}
	s.pen = pen{}
	f.Focus("")
}

package maptools

import (
	"fmt"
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
	kinds  panel.Menu
	kind   terrain.Graphic
	points geom.Path
	// naming is set once all its points have been placed.
	naming bool
	name   widget.Field
	// taken is why the name that was entered cannot be used.
	taken string
}

var prefixes = map[terrain.Graphic]string{
	terrain.Route: "Route", terrain.Axis: "Axis", terrain.Boundary: "Boundary", terrain.PhaseLine: "PL",
	terrain.Checkpoint: "CP", terrain.DecisionPoint: "DP", terrain.NamedArea: "NAI", terrain.TargetArea: "TAI",
	terrain.BattlePosition: "BP", terrain.Sector: "Sector", terrain.TargetReferencePoint: "TRP",
	terrain.PlannedTarget: "Target",
}

// FreeName returns the first name for a kind of graphic that is not taken, such as "CP 2".
func FreeName(host Host, kind terrain.Graphic) string {
	for n := 1; ; n++ {
		if name := fmt.Sprint(prefixes[kind], " ", n); !host.IsTaken(name) {
			return name
		}
	}
}

const erase = "Erase "

// offerGraphics opens the menu of what can be drawn, and of the user's own graphics to erase.
func (t *Tools) offerGraphics(at geom.Vec) {
	var choices []widget.Suggestion
	for _, g := range terrain.Graphics {
		choices = append(choices, widget.Suggestion{Text: string(g), Label: text.Capital(g.Spoken())})
	}
	for _, g := range t.host.Graphics() {
		choices = append(choices, widget.Suggestion{Text: erase + g.Name, Label: erase + g.Name})
	}
	t.kinds.Show(choices, at)
}

func (t *Tools) chooseGraphic(choice string) {
	if name, erasing := strings.CutPrefix(choice, erase); erasing {
		t.host.EraseGraphic(name)
		return
	}
	t.active = drawing
	t.kind = terrain.Graphic(choice)
}

func (t *Tools) takePenKeys(f *widget.Frame) {
	switch {
	case f.Take("Backspace"):
		t.points = t.points[:max(0, len(t.points)-1)]
	case f.Take("Enter") && len(t.points) > 1:
		t.askForName(f)
	}
}

// clicksFor returns how many clicks a kind of graphic takes, or zero if that is up to the user, and says what they are.
func clicksFor(kind terrain.Graphic) (int, string) {
	switch {
	case kind == terrain.Sector:
		return 3, "Click the end of the left limit, then the position, and then the end of the right limit."
	case kind.Kind() == terrain.KindArea:
		return 2, "Click its middle, and then its edge."
	case kind.Kind() == terrain.KindPoint:
		return 1, "Click where it is."
	}
	return 0, "Click each corner, and the last one again or Enter to finish. Backspace takes one back."
}

func (t *Tools) penHelp() string {
	_, how := clicksFor(t.kind)
	return how + " Escape cancels."
}

// drawUnfinished draws the graphic so far, extended to a point.
func (t *Tools) drawUnfinished(f *widget.Frame, to geom.Vec) {
	if len(t.points) == 0 {
		return
	}
	line := geom.Path(geom.Polygon(t.points).Map(t.view.ToScreen))
	if !t.naming {
		line = append(line, t.view.ToScreen(to))
	}
	if t.kind.Kind() == terrain.KindArea {
		f.Path(canvas.Circle(line[0], line[0].Dist(line[len(line)-1])), 2, theme.Focus)
	} else {
		f.Path(line, 2, theme.Focus)
	}
	for _, p := range line {
		f.Disc(p, 3.5, theme.Focus)
	}
}

func (t *Tools) addPoint(f *widget.Frame, at geom.Vec) {
	const samePx = 8
	if !t.view.Ground().Bounds().Grow(-1).Contains(at) {
		return
	}

	onLastPoint := len(t.points) > 0 && t.points[len(t.points)-1].Within(at, samePx/t.view.PxPerM)
	if !onLastPoint {
		t.points = append(t.points, at)
	}
	clicks, _ := clicksFor(t.kind)
	if len(t.points) == clicks || onLastPoint && len(t.points) > 1 {
		t.askForName(f)
	}
}

func (t *Tools) askForName(f *widget.Frame) {
	t.naming = true
	t.name.Set(FreeName(t.host, t.kind))
	t.name.SelectAll()
	f.Focus(nameField)
}

// DrawDialog asks for the name of a graphic that has just been drawn, if there is one.
func (t *Tools) DrawDialog(f *widget.Frame) {
	if !t.naming {
		return
	}
	f.Dialog("Name the "+t.kind.Spoken(), 480, 200, func(body, buttons *canvas.Rect) {
		if f.Focused("") {
			f.Focus(nameField)
		}
		style := widget.FieldStyle{ID: nameField, Placeholder: "The name that orders will use"}
		entered := f.Field(body.CutTop(36), &t.name, style)
		body.CutTop(theme.Gap)
		f.Paragraph(body, theme.Body, theme.Caution, t.taken)

		f.Answers(buttons, "Add", "Cancel", func(yes bool) { t.finishGraphic(f, yes) })
		if entered {
			const keep = true
			t.finishGraphic(f, keep)
		}
	})
}

func (t *Tools) finishGraphic(f *widget.Frame, keep bool) {
	name := strings.Join(strings.Fields(t.name.Text()), " ")
	if keep && (name == "" || t.host.IsTaken(name)) {
		t.taken = "It needs a name that no other place has."
		return
	}

	if keep {
		radiusM := 0.0
		if t.kind.Kind() == terrain.KindArea {
			radiusM = max(1, t.points.Len())
		}
		t.host.AddGraphic(order.Graphic{Name: name, Kind: t.kind.Spoken(), Where: order.WordPoints(t.points, radiusM)})
	}
	t.PutDown()
	f.Focus("")
}

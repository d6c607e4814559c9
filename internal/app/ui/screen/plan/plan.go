// Package plan is the screen on which the trainee reads the order, organises the company and fills in the matrix.
package plan

import (
	"fmt"
	"regexp"

	"hotwash/game"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Screen is the planning screen.
type Screen struct {
	app      panel.App
	briefing *game.Briefing
	brief    *scenario.Brief
	links    *regexp.Regexp
	named    *terrain.Map // the map whose place names the matrix shows in bold
	view     *panel.Map
	menu     panel.Menu
	guide    panel.Guide

	sightTool
	pen
	draft
	grid
	organisation
	files
	sandTable
}

// New returns the screen for a mission. With an empty matrix it starts a blank plan.
func New(app panel.App, b *game.Briefing, m order.Matrix) *Screen {
	brief := &b.Scenario().Brief
	s := &Screen{
		app:      app,
		briefing: b,
		brief:    brief,
		links:    panel.PlaceLinks(brief.Map),
		view:     panel.NewMap(brief.Map),
	}
	if (b.Scenario().IsDrill() || brief.Officer != nil) && len(m.Rows) == 0 {
		m = b.Scenario().SamplePlan.Clone() // in these roles the trainee does not make the plan
		m.File = ""
	}
	s.draft = newDraft(b, m)
	s.guide = panel.NewGuide(brief.Hints, "plan")
	s.table = panel.Matrix{Side: event.Blue, Names: s.links}
	s.open = map[string]bool{scenario.CompanyName: true}
	s.path.Set(m.File)
	s.savedTo = m.File
	return s
}

// Draw implements panel.Screen.
func (s *Screen) Draw(f *widget.Frame) {
	s.share()
	screen := f.Bounds()
	s.menu.Draw(f, func(text string) { s.fill(f, text) })
	s.kinds.Draw(f, s.chooseGraphic)
	s.takePenKeys(f)
	s.drawButtons(f, panel.TopBar(f, &screen, panel.Planning, s.brief.Title, panel.Setting(s.brief)))
	panel.HelpBar(f,
		&screen,
		"Pick a cell, then type an order or click a place on the map.",
		widget.Shortcut{Key: "Enter", Does: "Edit cell"},
		widget.Shortcut{Key: "Tab", Does: "Complete"},
		widget.Shortcut{Key: "Ctrl+Z", Does: "Undo"},
	)
	rows := min(float64(len(s.matrix.Rows))*panel.MatrixRowHeight, screen.H*0.26)
	matrix := screen.CutBottom(92 + panel.MatrixHeadHeight + rows)
	left := screen.CutLeft(panel.SideWidth(f))
	right := screen.CutRight(panel.SideWidth(f) - 8)
	s.drawMatrix(f, f.Panel(matrix))
	s.guide.Draw(f, &screen, func() string { return fmt.Sprint(s.matrix.Rows) })
	s.drawMap(f, screen)
	s.drawOrder(f, f.Panel(left))
	s.drawOrganisation(f, f.Panel(right))
	s.drawFileDialog(f)
	s.drawNameDialog(f)
}

func (s *Screen) drawButtons(f *widget.Frame, row canvas.Rect) {
	s.drawStartButtons(f, &row)
	save := widget.Button{Label: "Save", Key: "Ctrl+S", Help: "Save the plan for a spreadsheet, or as a page to print."}
	if s.commitIf(f.ButtonRight(&row, save)) {
		s.askForFile(f, saving)
	}
	if f.ButtonRight(&row, widget.Button{Label: "Open", Key: "Ctrl+O", Help: "Open a saved plan."}) {
		s.askForFile(f, opening)
	}

	redo, undo := panel.RedoAndUndo(f, &row, len(s.undone), len(s.past))
	if redo {
		s.editing = false
		s.redo()
	}
	if undo {
		s.editing = false
		s.undo()
	}
	home := widget.Button{Label: s.app.Home(), Help: "Go back. A plan that is not saved is kept as a draft."}
	if f.ButtonRight(&row, home) {
		s.app.Menu()
	}
}

func (s *Screen) drawStartButtons(f *widget.Frame, row *canvas.Rect) {
	errorsToFix := unless(len(s.problems) == 0, "The matrix has "+text.Count(len(s.problems), "error")+" to fix first.")
	execute := widget.Button{
		Label:       "Execute",
		Key:         "F5",
		Icon:        theme.Play,
		Primary:     true,
		Help:        "Start the exercise with this plan.",
		Unavailable: errorsToFix,
	}
	if s.seat != nil && !s.seat.Leads() {
		execute.Unavailable = "The " + s.seat.Room().Leader + " starts the exercise."
	}
	// The cell that was being typed may turn out to have a mistake.
	if s.commitIf(f.ButtonRight(row, execute)) && len(s.problems) == 0 {
		s.execute()
	}
	if s.seat != nil {
		return
	}

	rehearse := widget.Button{
		Label:       "Rehearse",
		Help:        "Play the plan against the enemy that the order describes, not the true one. (F4)",
		Unavailable: errorsToFix,
	}
	if s.commitIf(f.ButtonRight(row, rehearse) || f.Shortcut("F4", "Rehearse")) && len(s.problems) == 0 {
		s.app.Rehearse(s.briefing.Setup(), s.matrix)
	}
}

// unless returns the value for a button's Unavailable field: "" if it is available, and otherwise the reason.
func unless(available bool, why string) string {
	if available {
		return ""
	}
	return why
}

func (s *Screen) drawOrder(f *widget.Frame, area canvas.Rect) {
	f.Heading(&area, "Operation order", fmt.Sprint("Limit ", s.brief.TimeLimit))
	objectives := area.CutBottom(min(area.H*0.4, 36+43*float64(len(s.brief.Objectives))))
	f.Scroll("order", area, func(text *canvas.Rect) {
		if place := panel.Opord(f, text, s.brief, s.links); place != nil {
			s.view.Show(f, place.At.Vec)
		}
	})
	f.Rule(objectives)
	f.Heading(&objectives, "Objectives", "")
	f.Scroll("objectives", objectives, func(list *canvas.Rect) {
		for _, o := range s.brief.Objectives {
			panel.Objective(f, list, o.Name, o.Terms(s.brief.TimeLimit), theme.Pending, theme.Secondary)
		}
	})
}

// drawMap draws the plan on the map, with the buttons for its tools.
func (s *Screen) drawMap(f *widget.Frame, area canvas.Rect) {
	// The buttons take their clicks before the map can, but are drawn over it.
	sightAt, drawAt := toolButton(area, 0), toolButton(area, 1)
	sightClicked := f.Click(sightAt)
	drawClicked := f.Click(drawAt)

	if s.named != s.ground {
		s.named = s.ground
		s.table.Names = panel.PlaceLinks(s.ground)
	}
	s.view.Redraw(s.ground)
	clicked := s.view.Draw(f, area, func() {
		s.view.DrawObstacles()
		s.view.Reserve(sightAt)
		s.view.Reserve(drawAt)
		s.drawStroke(f)
		if s.sighting && s.view.Fog != nil {
			s.view.Ping(s.lookout)
		}
		s.view.DrawSuspects(s.brief.Suspected)
		s.view.DrawSketch(s.legs, s.unit(), s.cursor.Phase)
	})
	if !s.drawSightTool(f, area, clicked) && !s.usePen(f, clicked) && f.Hover(area) {
		s.pointAtPlace(f, clicked)
	}

	sight := widget.Button{Label: "Sight", Key: "F3", Primary: s.sighting, Help: "Show what can be seen from a place."}
	if f.Button(sightAt, sight) || sightClicked {
		s.sighting = !s.sighting
	}
	draw := widget.Button{
		Label:   "Draw",
		Key:     "F7",
		Primary: s.kind != "",
		Help:    "Draw a route, a line, a point or an area that orders can name.",
	}
	if s.commitIf(f.Button(drawAt, draw) || drawClicked) {
		s.offerGraphics(geom.V(drawAt.X-120, drawAt.Bottom()))
	}
}

// pointAtPlace names the place under the mouse. A click adds it to the order being typed, or offers orders for it.
func (s *Screen) pointAtPlace(f *widget.Frame, clicked bool) {
	place, onMap := s.view.PlaceAt(f.Mouse)
	if !onMap {
		return
	}
	if s.cursor.Row < 0 || s.cursor.Phase < 0 {
		f.Help = place + ": pick a cell of the matrix, then click here to give an order."
		return
	}
	f.Help = fmt.Sprintf("%s: click for an order for %s in %s.", place, s.unit(), s.matrix.Phases[s.cursor.Phase].Name)
	if !clicked {
		return
	}

	if longer, fits := panel.WithPlace(s.plan.Vocabulary, s.field.Text(), place); fits && s.editing {
		s.fill(f, longer)
		return
	}
	s.editing = false
	s.menu.ShowOrders(s.plan.Vocabulary, place, f.Mouse)
}

// toolButton returns the place of the n-th button over the map.
func toolButton(area canvas.Rect, n float64) canvas.Rect {
	return canvas.Rect{X: area.Right() - 112, Y: area.Y + 24 + n*34, W: 96, H: theme.ControlHeight}
}

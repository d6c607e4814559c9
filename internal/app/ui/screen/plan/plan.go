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
	named    *terrain.Map // whose names the matrix shows in bold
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
	s := &Screen{app: app, briefing: b, brief: brief, links: panel.Links(brief.Map, false), view: panel.NewMap(brief.Map)}
	if (b.Scenario().IsDrill() || brief.Officer != nil) && len(m.Rows) == 0 {
		m = b.Scenario().SamplePlan.Clone() // the planning is not his to do
		m.File = ""
	}
	s.draft, s.guide = newDraft(b, m), panel.NewGuide(brief.Hints, "plan")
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
	panel.HelpBar(f, &screen, "Pick a cell, then type an order or click a place on the map.",
		widget.Shortcut{Key: "Enter", Does: "Edit cell"}, widget.Shortcut{Key: "Tab", Does: "Complete"}, widget.Shortcut{Key: "Ctrl+Z", Does: "Undo"})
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
	execute := widget.Button{Label: "Execute", Key: "F5", Icon: theme.Play, Primary: true, Help: "Start the exercise with this plan."}
	if len(s.problems) > 0 {
		execute.Unavailable = "The matrix has " + text.Count(len(s.problems), "error") + " to fix first."
	}
	rehearse := widget.Button{Label: "Rehearse", Help: "Play the plan against the enemy that the order describes, not the true one. (F4)", Unavailable: execute.Unavailable}
	if s.seat != nil && !s.seat.Leads() {
		execute.Unavailable = "The " + s.seat.Room().Leader + " starts the exercise."
	}
	if s.after(f.ButtonRight(&row, execute)) && len(s.problems) == 0 {
		s.execute()
	}
	if s.seat == nil && s.after(f.ButtonRight(&row, rehearse) || f.Shortcut("F4", "Rehearse")) && len(s.problems) == 0 {
		s.app.Rehearse(s.briefing.Setup(), s.matrix)
	}
	if s.after(f.ButtonRight(&row, widget.Button{Label: "Save", Key: "Ctrl+S", Help: "Save the plan for a spreadsheet, or as a page to print."})) {
		s.askForFile(f, saving)
	}
	if f.ButtonRight(&row, widget.Button{Label: "Open", Key: "Ctrl+O", Help: "Open a saved plan."}) {
		s.askForFile(f, opening)
	}
	if f.ButtonRight(&row, widget.Button{Icon: theme.Redo, Key: "Ctrl+Y", Help: "Redo", Unavailable: unless(len(s.undone) > 0, "Nothing to redo")}) || f.Take("Ctrl+Shift+Z") {
		s.editing = false
		s.redo()
	}
	if f.ButtonRight(&row, widget.Button{Icon: theme.Undo, Key: "Ctrl+Z", Help: "Undo", Unavailable: unless(len(s.past) > 0, "Nothing to undo")}) {
		s.editing = false
		s.undo()
	}
	if f.ButtonRight(&row, widget.Button{Label: s.app.Home(), Help: "Go back. A plan that is not saved is kept as a draft."}) {
		s.app.Menu()
	}
}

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

// drawMap draws the plan on the map. A click adds a place to the order that is being typed, or offers orders for it.
func (s *Screen) drawMap(f *widget.Frame, area canvas.Rect) {
	// The buttons take their clicks before the map can, but are drawn over it.
	sight := toolButton(area, 0)
	draw := toolButton(area, 1)
	toggled := f.Click(sight)
	opened := f.Click(draw)
	defer func() {
		pressed := f.Button(sight, widget.Button{Label: "Sight", Key: "F3", Primary: s.sighting, Help: "Show what can be seen from a place."})
		s.sighting = s.sighting != (toggled || pressed)
		if s.after(f.Button(draw, widget.Button{Label: "Draw", Key: "F7", Primary: s.kind != "", Help: "Draw a route, a line, a point or an area that orders can name."}) || opened) {
			s.offerGraphics(geom.V(draw.X-120, draw.Bottom()))
		}
	}()
	if s.named != s.ground {
		s.named = s.ground
		s.table.Names = panel.Links(s.ground, false)
	}
	s.view.Redraw(s.ground)
	clicked := s.view.Draw(f, area, func() {
		s.view.Reserve(sight)
		s.view.Reserve(draw)
		s.drawStroke(f)
		if s.sighting && s.lookout != nil {
			s.view.Ping(s.lookout.Poses[0].Flat())
		}
		s.view.DrawSuspects(s.brief.Suspected)
		s.view.DrawSketch(s.legs, s.unit(), s.cursor.Phase)
	})
	if s.drawSightTool(f, area, clicked) || s.usePen(f, clicked) {
		return
	}
	place, onMap := s.view.PlaceAt(f.Mouse)
	if !f.Hover(area) || !onMap {
		return
	}
	f.Help = place + ": pick a cell of the matrix, then click here to give an order."
	if s.cursor.Row < 0 || s.cursor.Phase < 0 {
		return
	}
	f.Help = fmt.Sprintf("%s: click for an order for %s in %s.", place, s.unit(), s.matrix.Phases[s.cursor.Phase].Name)
	if !clicked {
		return
	}
	text, fits := panel.WithPlace(s.plan.Vocabulary, s.field.Text(), place)
	if s.editing && fits {
		s.fill(f, text)
	} else {
		s.editing = false
		s.menu.ShowOrders(s.plan.Vocabulary, place, f.Mouse)
	}
}

// toolButton returns the place of the n-th button over the map.
func toolButton(area canvas.Rect, n float64) canvas.Rect {
	return canvas.Rect{X: area.Right() - 112, Y: area.Y + 24 + n*34, W: 96, H: theme.ControlHeight}
}

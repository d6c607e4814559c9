// Package plan is the screen on which the trainee reads the order, organises the company and fills in the matrix.
package plan

import (
	"fmt"

	"hotwash/game"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/panel/maptools"
	"hotwash/internal/app/ui/widget"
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
	opord    panel.Opord
	named    *terrain.Map // the map whose place names the matrix shows in bold
	view     *panel.Map
	menu     panel.Menu
	tools    *maptools.Tools
	guide    panel.Guide
	// estimateS is the time that the map shows the plan's estimate for. At zero it shows the whole plan.
	estimateS float64
	// walk is nil unless the ground is being walked.
	walk *walk

	draft
	courses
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
		opord:    panel.NewOpord(brief),
		view:     panel.NewMap(brief.Map),
	}
	if (b.Scenario().IsDrill() || brief.Officer != nil) && len(m.Rows) == 0 {
		m = b.Scenario().SamplePlan.Clone() // in these roles the trainee does not make the plan
		m.File = ""
	}
	s.draft = newDraft(b, m)
	s.guide = panel.NewGuide(brief.Hints, "plan")
	s.tools = maptools.New(s, s.view)
	s.table = panel.Matrix{Side: event.Blue, Names: panel.PlaceLinks(brief.Map)}
	s.table.Symbol = func(unit string) theme.Unit { return panel.Symbol(s.force, unit) }
	s.takeUpSpare()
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
	s.tools.TakeKeys(f)
	s.drawButtons(f, panel.TopBar(f, &screen, panel.Planning, s.brief.Title, panel.Setting(s.brief)))
	panel.HelpBar(f,
		&screen,
		"Pick a cell, then click a place on the map, drag a route, or type an order.",
		widget.Shortcut{Key: "Enter", Does: "Edit cell"},
		widget.Shortcut{Key: "Tab", Does: "Complete"},
		widget.Shortcut{Key: "Ctrl+Z", Does: "Undo"},
	)
	left := screen.CutLeft(panel.SideWidth(f))
	matrix := screen.CutBottom(92 + panel.MatrixHeight(s.matrix, s.roomForRows(screen)))
	right := screen.CutRight(panel.SideWidth(f) - 8)
	s.drawMatrix(f, f.Panel(matrix))
	s.guide.Draw(f, &screen, func() string { return fmt.Sprint(s.matrix.Rows) })
	s.drawMap(f, screen)
	s.drawOrder(f, f.Panel(left))
	s.drawOrganisation(f, f.Panel(right))
	s.drawFileDialog(f)
	s.tools.DrawDialog(f)
	s.drawComparison(f)
}

func (s *Screen) drawButtons(f *widget.Frame, row canvas.Rect) {
	s.drawStartButtons(f, &row)
	save := widget.Button{Label: "Save", Key: "Ctrl+S", Help: "Save the plan for a spreadsheet, or as a page to print."}
	if s.commitIf(f.ButtonRight(&row, save)) {
		s.askForFile(f, saving)
	}
	if s.commitIf(f.ButtonRight(&row, widget.Button{Label: "Open", Key: "Ctrl+O", Help: "Open a saved plan."})) {
		s.askForFile(f, opening)
	}

	redo, undo := panel.RedoAndUndo(f, &row, len(s.undone), len(s.past))
	if s.commitIf(redo) {
		s.redo()
	}
	if s.commitIf(undo) {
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
	f.Scroll("order", area, func(page *canvas.Rect) {
		if place := s.opord.Draw(f, page); place != nil {
			s.view.Show(f, place.At.Vec)
		}
		f.Rule(*page)
		f.Heading(page, "Objectives", "")
		for _, o := range s.brief.ObjectivesAfter(nil) {
			panel.Objective(f, page, o.Name, o.Terms(s.brief.TimeLimit), theme.Pending, theme.Secondary)
		}
	})
}

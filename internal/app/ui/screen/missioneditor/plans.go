package missioneditor

import (
	"fmt"

	"hotwash/internal/app/editor"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/text"
	"hotwash/internal/model/order"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// plans is the state of the matrix that is on show.
type plans struct {
	plan  editor.Plan
	table panel.Matrix
}

// drawPlans cuts the opponent's matrix, or the sample plan, off the bottom of an area.
func (s *Screen) drawPlans(f *widget.Frame, screen *canvas.Rect) {
	const (
		barH     = 44
		mostRows = 3
	)
	m, err := s.doc.Matrix(s.plan)
	rowsH := panel.MatrixRowHeight * float64(max(1, min(mostRows, len(m.Rows))))
	area := f.Panel(screen.CutBottom(barH + theme.Gap + panel.MatrixHeadHeight + rowsH))
	bar := area.CutTop(barH).Inset(theme.Pad, 0)
	area = area.Inset(theme.Pad, 0)
	if err != nil {
		f.Paragraph(&area, theme.Body, theme.Secondary, text.Capital(err.Error())+".")
	} else if s.table.Names != nil {
		s.table.Side = sides[s.plan.Side()]
		s.table.Decorate = func(c panel.Cell, r canvas.Rect) { s.drawCell(f, m, c, r) }
		s.table.Draw(f, area, m)
	}

	showsSample := s.plan == editor.SamplePlan
	if f.Either(bar.CutLeft(250), "The matrix to show", showsSample, "The opponent's plan", "Sample plan") {
		s.plan = editor.SamplePlan
	} else {
		s.plan = editor.RedPlan
	}
	addPhase := widget.Button{Label: "Add a phase", Icon: theme.Plus, Help: "To remove one, empty its name."}
	if f.ButtonRight(&bar, addPhase) {
		s.showResult(f, s.doc.SetCell(s.plan, editor.NamesRow, len(m.Phases), fmt.Sprint("Phase ", len(m.Phases)+1)))
		s.table.Reveal(len(m.Phases))
	}
	s.drawSearch(f, &bar)
	s.table.Pager(f, &bar, len(m.Phases))
}

// drawCell lets a cell be typed into, once it is clicked.
func (s *Screen) drawCell(f *widget.Frame, m order.Matrix, c panel.Cell, r canvas.Rect) {
	if c.Phase == panel.UnitColumn {
		return
	}
	row := editor.NamesRow
	text := m.Phases[c.Phase].Name
	help := "The phase's name."
	if c.Row == panel.StartsRow {
		row = editor.StartsRow
		text = m.Phases[c.Phase].Starts
		help = "When it starts: at TIME, when ready, on CODE, when UNIT reaches PLACE or when enemy in PLACE."
	} else if c.Row >= 0 {
		row = m.Rows[c.Row].Unit
		text = m.Rows[c.Row].Cells[c.Phase]
		help = "Click, and type an order."
	}
	style := widget.FieldStyle{ID: fmt.Sprint("cell:", s.plan, row, c.Phase)}
	typing := f.Typing(style.ID)
	if typing == nil && !f.Focused(style.ID) {
		if f.Pressable(style.ID, r, help) {
			f.Focus(style.ID)
			f.Busy = true
		}
		return
	}
	if typing != nil && c.Row >= 0 && s.briefing != nil {
		style = panel.OrderStyle(f, style.ID, s.briefing.Vocabulary(sides[s.plan.Side()]), typing.Text())
	}
	if typed, changed := f.Entry(r, text, style); changed {
		s.showResult(f, s.doc.SetCell(s.plan, row, c.Phase, typed))
	}
}

package execute

import (
	"slices"

	"hotwash/explain/facts"
	"hotwash/internal/app/desk"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// matrixPanel is the state of the matrix under the map.
type matrixPanel struct {
	showsMatrix bool
	table       panel.Matrix
	// followed is the phase that the matrix was last scrolled to.
	followed int
}

func newMatrixPanel(force *desk.Force, ground *terrain.Map) matrixPanel {
	return matrixPanel{table: panel.Matrix{
		Side:   event.Blue,
		Names:  panel.PlaceLinks(ground),
		Symbol: func(unit string) theme.Unit { return panel.Symbol(force, unit) },
		Margin: 16,
	}}
}

// drawMatrix cuts the matrix off the bottom of an area.
func (s *Screen) drawMatrix(f *widget.Frame, screen *canvas.Rect) {
	m := s.progress.Matrix
	area := f.Panel(screen.CutBottom(40 + panel.MatrixHeight(m, screen.H*0.22)))
	head := f.Heading(&area, "Matrix", "")
	s.table.Pager(f, &head, len(m.Phases))
	f.Left(head, theme.Caption, theme.Secondary, "Click a cell of a later phase to change it.")

	s.table.Decorate = func(c panel.Cell, r canvas.Rect) {
		switch {
		case c.Phase == panel.UnitColumn:
		case c.Row == panel.NameRow:
			s.decoratePhase(f, c.Phase, r)
		case c.Row >= 0:
			s.decorateCell(f, m.Rows[c.Row], c.Phase, r)
		}
	}
	s.table.Draw(f, area.Inset(theme.Gap, 0), m)

	if s.followed != s.progress.Phase {
		s.followed = s.progress.Phase
		s.table.Reveal(min(s.followed+1, len(m.Phases)-1))
		s.table.Reveal(s.followed)
	}
}

// decoratePhase marks the phase in progress, and gives the next one a button that starts it.
func (s *Screen) decoratePhase(f *widget.Frame, phase int, r canvas.Rect) {
	r.H = panel.MatrixHeadHeight
	corner := r.Inset(theme.Gap, 0)
	name := s.plan.Phases[phase].Name
	switch phase {
	case s.progress.Phase:
		f.Fill(r.CutTop(3), theme.Focus)
		f.Right(corner, theme.Small, theme.Focus, "now")
	case s.progress.Phase + 1:
		start := widget.Button{Label: "Start", Help: "Start " + name + " now, whatever it is waiting for. (Ctrl+G)"}
		if f.ButtonRight(&corner, start) || f.Shortcut("Ctrl+G", "Start the next phase now") {
			s.transmit(f, "", order.WordStart(name), order.WordStart(name))
		}
	}
}

// standingMarks gives the icon for each standing, so that none is told by its colour alone.
var standingMarks = map[desk.Standing]struct {
	icon theme.Icon
	ink  canvas.Colour
}{
	desk.Waiting:    {theme.Pending, theme.Secondary},
	desk.UnderWay:   {theme.Play, theme.Focus},
	desk.InPosition: {theme.Placed, theme.Good},
	desk.Done:       {theme.Tick, theme.Good},
	desk.Failed:     {theme.Warning, theme.Caution},
	desk.Replaced:   {theme.Cross, theme.Secondary},
}

func (s *Screen) decorateCell(f *widget.Frame, row order.Row, phase int, r canvas.Rect) {
	i := slices.IndexFunc(s.facts.Units, func(u *facts.Unit) bool { return text.Same(u.Name, row.Unit) })
	if i < 0 {
		return // it has not arrived
	}
	unit := s.facts.Units[i]

	help := row.Unit + ": click, and then give the order for this phase. \"carry on\" empties the cell."
	if phase <= s.progress.Phase {
		help = row.Cells[phase]
	}
	if standing := s.progress.Of(row.Unit, phase, s.frame.Tick); standing != desk.NotBegun {
		mark := standingMarks[standing]
		mark.icon(f.Canvas, canvas.Rect{X: r.Right() - 30, Y: r.Y, W: 30, H: r.H}.Centre(), mark.ink)
		help = text.Capital(string(standing)) + ": " + help
	}
	if unit == s.selected.Unit && phase == s.forPhase {
		f.Outline(r, 2, 2, theme.Focus)
	}

	if f.Pressable("matrix:"+row.Unit+", "+s.plan.Phases[phase].Name, r, help) {
		s.choose(f, unit)
		if phase > s.progress.Phase {
			s.forPhase = phase
		}
	}
}

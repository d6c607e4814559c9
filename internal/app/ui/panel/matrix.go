package panel

import (
	"fmt"
	"regexp"
	"strings"

	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Cell is a cell of a matrix, by row and phase.
type Cell struct{ Row, Phase int }

// The indices of the heading rows and of the column of units' names.
const (
	NameRow    = -2
	StartsRow  = -1
	UnitColumn = -1
)

// Heights in a matrix.
const (
	MatrixHeadHeight = 48.0
	MatrixRowHeight  = 38.0
)

// MatrixHeight returns the height for a matrix, with as many whole rows as fit in some room.
func MatrixHeight(m order.Matrix, roomForRows float64) float64 {
	return MatrixHeadHeight + MatrixRowHeight*float64(min(len(m.Rows), int(roomForRows/MatrixRowHeight)))
}

// Matrix draws an execution matrix. If not all the phases fit, it shows a consecutive range of them.
type Matrix struct {
	Side event.Side
	// Names matches the text to show in bold.
	Names *regexp.Regexp
	// Symbol, if not nil, returns the symbol for a unit's row.
	Symbol func(unit string) theme.Unit
	// Margin is kept clear at the right of each order, for whatever Decorate puts there.
	Margin float64
	// Decorate, if not nil, is called on each cell after it is drawn.
	Decorate func(Cell, canvas.Rect)

	first, shown int // the first visible phase, and how many are visible
}

// Reveal scrolls the matrix so that a phase is visible.
func (v *Matrix) Reveal(phase int) {
	if phase >= 0 {
		v.first = max(min(v.first, phase), phase-max(1, v.shown)+1)
	}
}

// Pager cuts the buttons that move along the phases off the right of a row, if they are needed.
func (v *Matrix) Pager(f *widget.Frame, row *canvas.Rect, phases int) {
	if v.shown == 0 || phases <= v.shown {
		return
	}
	if f.ButtonRight(row, widget.Button{Icon: theme.Forward, Key: ">", Help: "Show later phases"}) {
		v.first++
	}
	shown := fmt.Sprintf("Phases %d to %d of %d", v.first+1, v.first+v.shown, phases)
	row.CutRight(f.Right(*row, theme.Caption, theme.Secondary, shown) + theme.Gap)
	if f.ButtonRight(row, widget.Button{Icon: theme.Back, Key: "<", Help: "Show earlier phases"}) {
		v.first--
	}
}

// Draw draws the matrix in an area, and scrolls its rows if they do not fit.
func (v *Matrix) Draw(f *widget.Frame, area canvas.Rect, m order.Matrix) {
	const minPhaseW = 230.0
	unitW := 150.0
	for _, r := range m.Rows {
		textW := max(f.Width(theme.Label, r.Unit), f.Width(theme.Caption, shortForms.Replace(r.MadeOf)))
		unitW = max(unitW, min(280, textW+56))
	}
	v.shown = max(1, min(len(m.Phases), int((area.W-unitW)/minPhaseW)))
	v.first = max(0, min(v.first, len(m.Phases)-v.shown))
	area.H = min(area.H, MatrixHeadHeight+MatrixRowHeight*float64(len(m.Rows)))
	// drawRow draws one row: the unit's column, and then a cell for each visible phase.
	drawRow := func(row canvas.Rect, index int, draw func(phase int, text canvas.Rect)) {
		for phase := v.first - 1; phase < min(len(m.Phases), v.first+v.shown); phase++ {
			cell := row.CutLeft((area.W - unitW) / float64(v.shown))
			at := phase
			if phase < v.first {
				cell = canvas.Rect{X: area.X, Y: row.Y, W: unitW, H: row.H}
				row = canvas.Rect{X: area.X + unitW, Y: row.Y, W: area.W - unitW, H: row.H}
				at = UnitColumn
			}
			f.Fill(canvas.Rect{X: cell.X, Y: cell.Y, W: 1, H: cell.H}, theme.Line)
			draw(at, cell.Inset(12, 0))
			if v.Decorate != nil {
				v.Decorate(Cell{index, at}, cell)
			}
		}
	}
	f.Round(area, theme.Corner, theme.Window)
	f.Outline(area, theme.Corner, 1, theme.Line)
	body := area
	head := body.CutTop(MatrixHeadHeight)
	f.Fill(head.Inset(1, 1), theme.Card)
	headings := append([]order.Heading{{Name: "Unit", Starts: "Starts"}}, m.Phases...)
	drawRow(head.CutTop(MatrixHeadHeight/2), NameRow, func(phase int, r canvas.Rect) {
		r.CutTop(4)
		f.Left(r, theme.Strong, theme.Text, headings[phase+1].Name)
	})
	drawRow(head, StartsRow, func(phase int, r canvas.Rect) {
		f.Left(r, theme.Caption, theme.Secondary, headings[phase+1].Starts)
	})
	f.Scroll("matrix", body, func(rows *canvas.Rect) {
		for i, r := range m.Rows {
			row := rows.CutTop(MatrixRowHeight)
			f.Rule(row)
			drawRow(row, i, func(phase int, text canvas.Rect) { v.drawCell(f, text, r, phase) })
		}
	})
}

func (v *Matrix) drawCell(f *widget.Frame, r canvas.Rect, row order.Row, phase int) {
	switch {
	case phase == UnitColumn:
		symbol := theme.Unit{Side: v.Side}
		if v.Symbol != nil {
			symbol = v.Symbol(row.Unit)
		}
		symbol.Draw(f.Canvas, r.CutLeft(20).Centre().Add(geom.V(0, 2)), 6)
		r.CutLeft(theme.Gap)
		if row.MadeOf != "" {
			f.Left(r.CutBottom(18), theme.Caption, theme.Secondary, shortForms.Replace(row.MadeOf))
		}
		f.Left(r, theme.Label, theme.Text, Abbreviate(f, theme.Label, row.Unit, r.W))
	case row.Cells[phase] == "":
		f.Left(r, theme.Quote, theme.Secondary, "carry on")
	default:
		font := theme.Body
		text := row.Cells[phase]
		r.W -= 14 + v.Margin
		if f.Width(theme.Body, text) > r.W*0.94 {
			font = theme.Caption
		}
		lines := f.Lines(font, text, r.W*0.94)
		r = r.Tall(float64(min(2, len(lines))) * 16)
		for i, line := range lines[:min(2, len(lines))] {
			if i == 1 && len(lines) > 2 {
				line += "…"
			}
			v.drawLine(f, r.CutTop(16), font, line)
		}
	}
}

func (v *Matrix) drawLine(f *widget.Frame, r canvas.Rect, font canvas.Font, line string) {
	bold := canvas.Font{Weight: canvas.Bold, Size: font.Size}
	done := 0
	r.W += 14
	for _, span := range v.Names.FindAllStringIndex(line, -1) {
		r.CutLeft(f.Left(r, font, theme.Text, line[done:span[0]]))
		r.CutLeft(f.Left(r, bold, theme.Text, line[span[0]:span[1]]))
		done = span[1]
	}
	f.Left(r, font, theme.Text, line[done:])
}

var shortForms = strings.NewReplacer(" Platoon", " Plt", " Squad", " Sqd", "/Team ", "/")

// Abbreviate shortens a unit's name if it does not fit in width.
func Abbreviate(f *widget.Frame, font canvas.Font, name string, width float64) string {
	if f.Width(font, name) > width {
		return shortForms.Replace(name)
	}
	return name
}

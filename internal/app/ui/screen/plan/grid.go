package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

const cellField = "cell"

// grid is the state of editing the matrix. Its cursor has the keyboard whenever nothing else does.
type grid struct {
	table  panel.Matrix
	cursor panel.Cell
	// anchor is the corner of the selection that is opposite the cursor.
	anchor panel.Cell
	// pressed is nil unless the mouse's button is down on a cell.
	pressed *press
	// clicked is the cell that was last clicked, or nil.
	clicked *panel.Cell
	moved   bool // the cursor has jumped, so the matrix must scroll to it
	// concern counts the steps taken through the plan's errors or warnings.
	concern int
	editing bool
	// folded is set while the matrix shows one row, to leave the map more room.
	folded bool
	field  widget.Field
	// refused is the text that was last rejected when Enter was pressed, and refusal is the reason.
	refused, refusal string
	// rescued is what was being typed in a cell that someone else has taken away. The next edit starts with it.
	rescued string
}

// unit returns the unit of the cursor's row, or "" in a heading row.
func (s *Screen) unit() string {
	if s.cursor.Row < 0 || s.cursor.Row >= len(s.matrix.Rows) {
		return ""
	}
	return s.matrix.Rows[s.cursor.Row].Unit
}

// inMatrix returns the cell of the matrix that is nearest to one which may be outside it.
func (s *Screen) inMatrix(c panel.Cell) panel.Cell {
	return panel.Cell{
		Row:   max(panel.NameRow, min(c.Row, len(s.matrix.Rows)-1)),
		Phase: max(panel.UnitColumn, min(c.Phase, len(s.matrix.Phases)-1)),
	}
}

func (s *Screen) moveTo(c panel.Cell) {
	s.cursor = s.inMatrix(c)
	s.anchor = s.cursor
}

// keepInMatrix brings the selection back inside a matrix that has shrunk.
func (s *Screen) keepInMatrix() { s.cursor, s.anchor = s.inMatrix(s.cursor), s.inMatrix(s.anchor) }

func (s *Screen) jumpTo(c panel.Cell) {
	s.moveTo(c)
	s.table.Reveal(s.cursor.Phase)
	s.moved = true
}

func (s *Screen) roomForRows(screen canvas.Rect) float64 {
	if s.folded {
		return panel.MatrixRowHeight
	}
	return screen.H * 0.26
}

func (s *Screen) drawMatrix(f *widget.Frame, area canvas.Rect) {
	s.keepInMatrix()
	area.CutTop(2)
	s.drawTools(f, f.Heading(&area, "Matrix", ""))
	s.keepInMatrix()
	area = area.Inset(theme.Pad, 0)
	s.drawCheck(f, area.CutBottom(52).Inset(0, theme.Gap))
	area.CutTop(2)
	s.takeKeys(f)
	s.keepInMatrix()
	s.table.Decorate = func(c panel.Cell, r canvas.Rect) { s.decorate(f, c, r) }
	s.table.Draw(f, area, s.matrix)
	if !f.Down {
		s.pressed = nil
	}
}

func (s *Screen) drawTools(f *widget.Frame, row canvas.Rect) {
	tool := func(label, key, help, unavailable string) bool {
		if key != "" {
			help += " (" + key + ")"
		}
		button := widget.Button{Label: label, Help: help, Unavailable: unavailable}
		return s.commitIf(f.ButtonRight(&row, button) || f.Shortcut(key, label) && unavailable == "")
	}
	fold := widget.Button{Icon: theme.Opened, Key: "Ctrl+M", Help: "Fold the matrix, or open it out"}
	if s.folded {
		fold.Icon = theme.Closed
	}
	if f.ButtonLeft(&row, fold) {
		s.folded = !s.folded
		s.moved = true
	}
	s.drawCourses(f, &row)
	if tool("Add phase", "Ctrl+P", "Add a phase after the selected one.", "") {
		s.change(func(m *order.Matrix) { addPhase(m, s.cursor.Phase+1) })
		s.jumpTo(panel.Cell{Row: panel.NameRow, Phase: s.cursor.Phase + 1})
	}

	noPhase := unless(s.cursor.Phase >= 0 && len(s.matrix.Phases) > 1, "Select a phase that is not the only one.")
	if tool("Remove phase", "", "Remove the selected phase.", noPhase) {
		s.change(func(m *order.Matrix) { m.RemovePhase(s.cursor.Phase) })
	}

	noRow := unless(s.cursor.Row >= 0, "Select a row first.")
	if tool("Remove row", "", "Remove the selected row. A new unit's parts go back to their platoons.", noRow) {
		s.change(func(m *order.Matrix) { m.Rows = slices.Delete(m.Rows, s.cursor.Row, s.cursor.Row+1) })
	}

	if tool("Empty cell", "", "Empty the selected cells, so that their units carry on. (Delete)", noRow) {
		s.change(s.selection().clear)
	}

	sample := s.briefing.Scenario().SamplePlan
	noSample := unless(len(sample.Phases) > 0, "This mission has no sample plan.")
	if tool("Load sample", "Ctrl+L", "Replace the matrix with the mission's sample plan.", noSample) {
		s.change(func(m *order.Matrix) { *m = sample.Clone() })
	}

	s.table.Pager(f, &row, len(s.matrix.Phases))
}

// notice is what the bar under the matrix says. It may be about a cell.
type notice struct {
	icon            theme.Icon
	ink             canvas.Colour
	verdict, detail string
	at              *panel.Cell
}

func (s *Screen) notice() notice {
	if s.editing && s.refusal != "" && s.refused == s.field.Text() {
		return notice{theme.Warning, theme.Caution, "Not understood", s.refusal, new(s.cursor)}
	}
	if all, kind := s.concerns(); len(all) > 0 {
		p := all[s.concern%len(all)]
		detail := fmt.Sprintf("%s: %v.", p.Cell(), p.Cause)
		return notice{
			theme.Warning,
			theme.Caution,
			text.Count(len(all), kind),
			detail,
			&panel.Cell{Row: p.Row, Phase: p.Phase},
		}
	}
	if !slices.ContainsFunc(s.plan.Phases, func(p order.Phase) bool { return len(p.Orders) > 0 }) {
		const how = "Click a place on the map, or type in the selected cell. To order a squad, first pick it on the right."
		return notice{theme.Pending, theme.Secondary, "No orders yet", how, nil}
	}
	if s.savedTo != "" && !s.unsaved() {
		return notice{theme.Tick, theme.Good, "No errors", "The plan is saved in " + s.savedTo, nil}
	}
	return notice{theme.Tick, theme.Good, "No errors", "Every cell is understood. Execute when you are ready.", nil}
}

// concerns returns the plan's errors, or its warnings if it has no errors, with the noun for them.
func (s *Screen) concerns() (order.Problems, string) {
	if len(s.problems) > 0 {
		return s.problems, "error"
	}
	return s.warnings, "warning"
}

// drawCheck shows one of the plan's concerns, and steps through them.
func (s *Screen) drawCheck(f *widget.Frame, r canvas.Rect) {
	n := s.notice()
	f.Round(r, theme.Corner, theme.Panel.Mix(n.ink, 0.1))
	f.Outline(r, theme.Corner, 1, theme.Panel.Mix(n.ink, 0.45))
	n.icon(f.Canvas, r.CutLeft(36).Centre(), n.ink)
	r.CutLeft(f.Left(r, theme.Strong, n.ink, n.verdict) + theme.Pad)
	r.CutRight(4)

	next := widget.Button{Label: "Next", Key: "F8", Help: "Go to this cell, and then to the next."}
	if n.at != nil && s.commitIf(f.ButtonRight(&r, next)) {
		s.goToConcern(*n.at)
	}
	f.Left(r, theme.Body, theme.Text, n.detail)
}

// goToConcern selects the cell that is being warned of, or the next such cell if that is selected already.
func (s *Screen) goToConcern(at panel.Cell) {
	if all, _ := s.concerns(); at == s.cursor && len(all) > 0 {
		s.concern++
		next := all[s.concern%len(all)]
		at = panel.Cell{Row: next.Row, Phase: next.Phase}
	}
	s.jumpTo(at)
}

func (s *Screen) takeKeys(f *widget.Frame) {
	const mapKeys = "+-=0<>[] "
	f.List("arrows", "Move about the matrix")
	f.List("Enter", "Edit the cell, or just start typing")
	f.List("Delete", "Empty the cell")
	if !s.editing && f.Focused(cellField) { // a click elsewhere has ended the edit
		f.Focus("")
	}
	if f.Char != 0 && !f.Occupied() { // typing is for the cell, whichever button has the focus
		f.Focus("")
	}
	if s.editing || !f.Focused("") {
		return
	}
	across, down := f.Step("Left", "Right"), f.Step("Up", "Down")
	if across != 0 || down != 0 {
		s.jumpTo(panel.Cell{Row: s.cursor.Row + down, Phase: s.cursor.Phase + across})
	}

	s.takeBlockKeys(f)
	s.keepInMatrix()

	cell := cellText(&s.matrix, s.cursor)
	isTyping := f.Char != 0 && !strings.ContainsRune(mapKeys, f.Char) && s.walk == nil
	switch {
	case cell == nil:
	case f.Take("Enter") || f.Take("F2"):
		s.edit(f, *cell)
	case isTyping && s.dialog == noDialog:
		s.giveRow()
		s.edit(f, "")
	}
}

func (s *Screen) edit(f *widget.Frame, start string) {
	s.field.Set(cmp.Or(s.rescued, start))
	s.rescued = ""
	s.editing = true
	s.refusal = ""
	s.jumpTo(s.cursor)
	f.Focus(cellField)
}

// fill puts an order from the map into the cell, and leaves it open if it is unfinished.
func (s *Screen) fill(f *widget.Frame, order string) {
	s.giveRow()
	s.edit(f, order)
	if _, err := s.plan.Vocabulary.Parse(order); err == nil {
		s.commit()
		f.Focus("")
	}
}

// commit ends an edit and keeps what was typed, mistakes and all.
func (s *Screen) commit() {
	if !s.editing {
		return
	}
	s.editing = false
	typed := table.Tidy(s.field.Text())
	o, err := s.plan.Vocabulary.Parse(typed)
	if err == nil && s.cursor.Row >= 0 && s.cursor.Phase >= 0 {
		typed = o.Text
	}
	if typed != "" || s.cursor.Row != panel.NameRow { // a column with no name could not be saved
		s.change(func(m *order.Matrix) { *cellText(m, s.cursor) = typed })
	}
}

// abandonEdit ends an edit and leaves the cell as it was. Redo brings back what was typed.
func (s *Screen) abandonEdit() {
	steps := len(s.past)
	s.commit()
	if len(s.past) > steps {
		s.undo()
	}
}

// commitIf commits any edit in progress if a control was pressed. It returns pressed, so that it can wrap a button.
func (s *Screen) commitIf(pressed bool) bool {
	if pressed {
		s.commit()
	}
	return pressed
}

func (s *Screen) decorate(f *widget.Frame, c panel.Cell, r canvas.Rect) {
	cell := cellText(&s.matrix, c)
	if c == s.cursor && s.moved {
		f.ScrollTo(r)
		s.moved = false
	}
	if c == s.cursor && s.editing {
		s.drawEditor(f, r)
		return
	}
	if c.Row == panel.NameRow && c.Phase >= 0 && s.lengths[c.Phase] > 0 {
		f.Right(r.Inset(12, 0), theme.Caption, theme.Secondary, "about "+s.lengths[c.Phase].Span())
	}
	err := cmp.Or(problemAt(s.problems, c), problemAt(s.warnings, c))
	if err != nil {
		theme.Warning(f.Canvas, canvas.Rect{X: r.Right() - 30, Y: r.Y, W: 30, H: r.H}.Centre(), theme.Caution)
		if f.Hover(r) {
			f.Help = err.Error()
		}
	} else if f.Hover(r) && cell != nil {
		f.Help = *cell
	}
	if s.selection().contains(c) {
		f.Fill(r, theme.Focus.Fade(0.12))
	}
	if c == s.cursor && f.Focused("") {
		f.Outline(r, 2, 2, theme.Focus)
	}
	if cell != nil {
		s.pressCell(f, c, r)
	}
}

func (s *Screen) drawEditor(f *widget.Frame, r canvas.Rect) {
	if f.Focused("") {
		f.Focus(cellField) // a click on the map does not end the edit
	}
	style := s.editorStyle(f)
	style.Hint = ""
	if s.field.Text() == s.refused {
		style.Problem = s.refusal
	}
	entered := f.Field(r, &s.field, style)
	switch {
	case entered:
		s.enter(f)
	case f.Take("Escape"):
		s.abandonEdit()
		f.Focus("")
	case f.Take("Tab"):
		s.enter(f)
		if !s.editing {
			s.jumpTo(panel.Cell{Row: s.cursor.Row, Phase: s.cursor.Phase + 1})
		}
	}
}

// enter commits the typed text. If the text has a mistake, the first Enter only shows the mistake, and a second Enter
// commits it anyway.
func (s *Screen) enter(f *widget.Frame) {
	trial := s.matrix.Clone()
	*cellText(&trial, s.cursor) = table.Tidy(s.field.Text())
	_, problems := s.source.Read(trial)
	err := problemAt(problems, s.cursor)
	if err != nil && (s.refused != s.field.Text() || s.refusal == "") {
		s.refused = s.field.Text()
		s.refusal = text.Capital(err.Error()) + "."
		return
	}
	s.commit()
	f.Focus("")
}

func (s *Screen) editorStyle(f *widget.Frame) widget.FieldStyle {
	style := widget.FieldStyle{ID: cellField}
	var options []widget.Suggestion
	switch {
	case s.cursor.Row == panel.StartsRow:
		f.Help = `A phase starts "at TIME", "on CODE", "when ready", or on several of these joined by "or".`
		options = s.waysToStart()
		if s.field.Text() == s.matrix.Phases[s.cursor.Phase].Starts { // nothing has been typed, so all are offered
			style.Suggest = func(string) []widget.Suggestion { return widget.Starting(options)("") }
			return style
		}
	case s.cursor.Phase == panel.UnitColumn:
		for _, u := range s.plan.Vocabulary.Units {
			options = append(options, widget.Suggestion{Text: u.Text, Note: u.Kind})
		}
	case s.cursor.Row >= 0:
		return panel.OrderStyle(f, cellField, s.plan.Vocabulary, s.field.Text())
	}
	style.Suggest = widget.Starting(options)
	return style
}

// waysToStart lists some ways for the selected phase to start.
func (s *Screen) waysToStart() []widget.Suggestion {
	codes := []string{"HAMMER", "ANVIL", "TONGS", "FORGE"}
	isFree := func(code string) bool {
		isOwn := strings.Contains(s.matrix.Phases[s.cursor.Phase].Starts, code)
		return isOwn || !slices.Contains(s.plan.Vocabulary.Codes, code)
	}
	code := codes[max(0, slices.IndexFunc(codes, isFree))]
	ways := []widget.Suggestion{
		{Text: "when ready", Note: "the phase before is done"},
		{Text: "on " + code, Note: "you send a go code"},
		{Text: "when ready or on " + code, Note: "whichever is first"},
	}

	for _, place := range s.ground.Places() {
		if place.Graphic == terrain.DecisionPoint || place.Graphic == terrain.NamedArea {
			ways = append(ways, widget.Suggestion{Text: "when enemy in " + place.Name, Note: "he is reported there"})
		}
	}
	for _, minutes := range []event.Tick{2, 5, 10, 15, 20} {
		ways = append(ways, widget.Suggestion{Text: "at H+" + (minutes * event.Minute).String(), Note: "a set time"})
	}
	return ways
}

package plan

import (
	"errors"
	"slices"

	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
	"hotwash/internal/model/order"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// This file is how cells are copied, pasted and moved, in the matrix and to and from a spreadsheet.

// block is a rectangle of cells, from its top left to its bottom right.
type block struct{ first, last panel.Cell }

// selection returns the cells between the anchor and the cursor.
func (s *Screen) selection() block {
	a, c := s.anchor, s.cursor
	return block{
		first: panel.Cell{Row: min(a.Row, c.Row), Phase: min(a.Phase, c.Phase)},
		last:  panel.Cell{Row: max(a.Row, c.Row), Phase: max(a.Phase, c.Phase)},
	}
}

func (b block) contains(c panel.Cell) bool {
	return c.Row >= b.first.Row && c.Row <= b.last.Row && c.Phase >= b.first.Phase && c.Phase <= b.last.Phase
}

// read returns the block's text, row by row.
func (b block) read(m *order.Matrix) (rows [][]string) {
	corner := map[int]string{panel.NameRow: "Unit", panel.StartsRow: "Starts"}
	for row := b.first.Row; row <= b.last.Row; row++ {
		var cells []string
		for phase := b.first.Phase; phase <= b.last.Phase; phase++ {
			if cell := cellText(m, panel.Cell{Row: row, Phase: phase}); cell != nil {
				cells = append(cells, *cell)
			} else {
				cells = append(cells, corner[row])
			}
		}
		rows = append(rows, cells)
	}
	return rows
}

// clear empties the orders in the block. Names and starts stay.
func (b block) clear(m *order.Matrix) {
	for row := max(0, b.first.Row); row <= b.last.Row; row++ {
		for phase := max(0, b.first.Phase); phase <= b.last.Phase; phase++ {
			m.Rows[row].Cells[phase] = ""
		}
	}
}

// write puts some cells in a matrix, with their top left at a cell. It adds phases, and rows if it is given their
// names.
func write(m *order.Matrix, at panel.Cell, rows [][]string) error {
	const mostPhases, mostRows = 100, 1000
	if at.Row+len(rows) > len(m.Rows) && at.Phase != panel.UnitColumn {
		return errors.New("those cells would run past the last row; paste them higher up, or with their units' names")
	}
	isTooWide := func(cells []string) bool { return len(cells) > mostPhases }
	if len(rows) > mostRows || slices.ContainsFunc(rows, isTooWide) {
		return errors.New("that is too many cells to be a plan")
	}

	for i, cells := range rows {
		if at.Row+i == len(m.Rows) {
			addRow(m, "")
		}
		for j, words := range cells {
			if at.Phase+j == len(m.Phases) {
				addPhase(m, len(m.Phases))
			}
			to := panel.Cell{Row: at.Row + i, Phase: at.Phase + j}
			if cell := cellText(m, to); cell != nil && (words != "" || to.Row != panel.NameRow) {
				*cell = words
			}
		}
	}
	return nil
}

func (s *Screen) takeBlockKeys(f *widget.Frame) {
	f.List("Shift+arrows", "Select several cells")
	f.List("Ctrl+V", "Paste cells, from here or from a spreadsheet")
	across, down := f.Step("Shift+Left", "Shift+Right"), f.Step("Shift+Up", "Shift+Down")
	if across != 0 || down != 0 {
		s.extendTo(panel.Cell{Row: s.cursor.Row + down, Phase: s.cursor.Phase + across})
	}

	switch {
	case f.Shortcut("Ctrl+A", "Select the whole matrix"):
		s.moveTo(panel.Cell{Row: len(s.matrix.Rows), Phase: len(s.matrix.Phases)})
		s.extendTo(panel.Cell{Row: panel.NameRow, Phase: panel.UnitColumn})
	case f.Shortcut("Ctrl+C", "Copy the selected cells"):
		f.Copied = table.WriteBlock(s.selection().read(&s.matrix))
	case f.Shortcut("Ctrl+X", "Cut the selected cells"):
		f.Copied = table.WriteBlock(s.selection().read(&s.matrix))
		s.change(s.selection().clear)
	case f.Take("Delete") || f.Take("Backspace"):
		s.change(s.selection().clear)
	case f.Paste != "" && s.dialog == noDialog:
		if err := s.paste(f.Paste); err != nil {
			s.app.Fail(err)
		}
		f.Paste = ""
	}
}

// extendTo moves the cursor, and leaves the anchor where it is.
func (s *Screen) extendTo(c panel.Cell) {
	anchor := s.anchor
	s.jumpTo(c)
	s.anchor = anchor
}

// paste puts copied cells at the selection. A whole plan, with its heading, takes the place of the matrix.
func (s *Screen) paste(copied string) error {
	rows, err := table.ReadBlock(text.Printable(copied))
	if err != nil || len(rows) == 0 {
		return err
	}

	pasted := s.matrix.Clone()
	if len(rows) > 1 && len(rows[0]) > 1 && text.Same(rows[0][0], "Unit") {
		pasted, err = s.wholePlan(rows)
	} else {
		err = write(&pasted, s.selection().first, rows)
	}
	if err == nil {
		s.change(func(m *order.Matrix) { *m = pasted })
	}
	return err
}

// wholePlan reads some rows as a plan's file. The graphics that have been drawn are kept, unless it has its own.
func (s *Screen) wholePlan(rows [][]string) (order.Matrix, error) {
	t := table.Table{File: "what was pasted"}
	for i, cells := range rows {
		t.Add(i+1, cells)
	}
	m, err := order.ReadMatrix(t)
	if err != nil {
		return m, err
	}
	if len(m.Phases) == 0 {
		return m, errors.New("what was pasted has no phases")
	}

	if m.Graphics == nil {
		m.Graphics = s.matrix.Graphics
	}
	for i, row := range m.Rows {
		if was := s.rowOf(row.Unit); was >= 0 && row.MadeOf == "" {
			m.Rows[i].MadeOf = s.matrix.Rows[was].MadeOf
		}
	}
	_, err = m.RestoreTimes(s.brief.TimeLimit)
	return m, err
}

// pressCell takes the mouse on a cell. A click selects it, a second click edits it, and Shift extends the
// selection. Dragging an order moves it, and Ctrl copies it instead.
func (s *Screen) pressCell(f *widget.Frame, c panel.Cell, r canvas.Rect) {
	if f.Click(r) {
		s.commit()
		if f.IsHeld("Shift") {
			s.extendTo(c)
			return
		}
		s.pressed = &press{cell: c, wasSelected: c == s.cursor && s.clicked != nil && *s.clicked == c}
		s.clicked = &c
		s.moveTo(c)
		s.picked = ""
	}
	if s.pressed == nil || !f.Hover(r) {
		return
	}

	from := s.pressed.cell
	isMove := c != from && isOrder(c) && isOrder(from) && *cellText(&s.matrix, from) != ""
	switch {
	case f.Down && isMove:
		f.Outline(r, 2, 2, theme.Text)
	case f.Down:
	case isMove:
		s.change(func(m *order.Matrix) { moveCell(m, from, c, f.IsHeld("Control")) })
		s.moveTo(c)
	case c == from && s.pressed.wasSelected:
		written := *cellText(&s.matrix, c)
		if isOrder(c) && written != "" {
			written += " " // so that the words which may follow are offered
		}
		s.edit(f, written)
	}
}

// press is a cell on which the mouse's button has gone down.
type press struct {
	cell        panel.Cell
	wasSelected bool
}

func isOrder(c panel.Cell) bool { return c.Row >= 0 && c.Phase >= 0 }

// moveCell copies an order to another cell, or else swaps the two, so that neither is lost.
func moveCell(m *order.Matrix, from, to panel.Cell, copies bool) {
	source, target := cellText(m, from), cellText(m, to)
	if copies {
		*target = *source
	} else {
		*source, *target = *target, *source
	}
}

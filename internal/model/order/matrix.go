package order

import (
	"fmt"
	"slices"

	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
)

// Matrix is a plan as it was written: a row a unit, a column a phase. It may hold mistakes.
type Matrix struct {
	Phases   []Heading `json:"phases"`
	Rows     []Row     `json:"rows"`
	Graphics []Graphic `json:"graphics,omitempty"`

	File       string `json:"-"`
	StartsLine int    `json:"-"`
}

// Heading is the top of a phase's column.
type Heading struct {
	Name   string `json:"name"`
	Starts string `json:"starts"`
}

// Row is one unit's orders, with a cell for each phase.
type Row struct {
	Unit   string   `json:"unit"`
	MadeOf string   `json:"made_of,omitempty"`
	Cells  []string `json:"cells"`
	Line   int      `json:"-"`
}

const (
	unitHeader   = "Unit"
	madeOfHeader = "Made of"
	startsLabel  = "Starts"
)

// column finds a header in a row, or returns -1.
func column(row table.Row, header string) int {
	return slices.IndexFunc(row.Cells, func(cell string) bool { return text.Same(cell, header) })
}

// headerRow finds the first row that has all the headers. What is above it is a title.
func headerRow(t table.Table, headers ...string) (int, error) {
	at := slices.IndexFunc(t.Rows, func(row table.Row) bool {
		return !slices.ContainsFunc(headers, func(h string) bool { return column(row, h) < 0 })
	})
	if at >= 0 {
		return at, nil
	}
	line := 1
	if len(t.Rows) > 0 {
		line = t.Rows[0].Line
	}
	return 0, fmt.Errorf("%s:%d: the header row is missing; it must have %s", t.File, line, text.List(headers, "and"))
}

// isForNotes reports whether a heading is that of a column which is only for people to read.
func isForNotes(heading string) bool {
	return slices.Contains([]string{"notes", "remarks", "comments"}, text.Key(heading))
}

// strayCell returns an error if a row has something in a column with nothing at its head.
func strayCell(t table.Table, header, row table.Row, missing string) error {
	for i, cell := range row.Cells {
		if cell != "" && header.Cell(i) == "" {
			const stray = "%s:%d: %s is in column %d, which has no %s above it; a cell with a comma in it needs quotes"
			return fmt.Errorf(stray, t.File, row.Line, text.Quote(cell), i+1, missing)
		}
	}
	return nil
}

// ReadMatrix arranges a table as a matrix, without reading its orders.
func ReadMatrix(t table.Table) (Matrix, error) {
	at, err := headerRow(t, unitHeader)
	if err != nil {
		return Matrix{}, err
	}
	header := t.Rows[at]
	body := t.Rows[at+1:]
	unit := column(header, unitHeader)
	madeOf := column(header, madeOfHeader)
	m := Matrix{File: t.File, StartsLine: header.Line}
	body, m.Graphics, err = cutGraphics(t, body)
	if err != nil {
		return m, err
	}
	var columns []int
	for i, name := range header.Cells {
		if name != "" && i != unit && i != madeOf && !isForNotes(name) {
			columns = append(columns, i)
			m.Phases = append(m.Phases, Heading{Name: name})
		}
	}
	for _, row := range body {
		if err := strayCell(t, header, row, "phase name"); err != nil {
			return m, err
		}
		r := Row{Unit: row.Cell(unit), MadeOf: row.Cell(madeOf), Line: row.Line}
		for _, i := range columns {
			r.Cells = append(r.Cells, row.Cell(i))
		}
		if text.Same(r.Unit, unitHeader) { // the header's first cells are merged over the row beneath
			r.Unit = startsLabel
		}
		if !text.Same(r.Unit, startsLabel) {
			m.Rows = append(m.Rows, r)
			continue
		}
		if m.StartsLine != header.Line {
			return m, fmt.Errorf("%s:%d: there is already a Starts row, on line %d", t.File, row.Line, m.StartsLine)
		}
		m.StartsLine = row.Line
		for i, starts := range r.Cells {
			m.Phases[i].Starts = starts
		}
	}
	return m, nil
}

// Cells lays the matrix out as ReadMatrix reads it.
func (m Matrix) Cells() [][]string {
	rows := [][]string{{unitHeader, madeOfHeader}, {startsLabel, ""}}
	for _, h := range m.Phases {
		rows[0], rows[1] = append(rows[0], h.Name), append(rows[1], h.Starts)
	}
	for _, r := range m.Rows {
		rows = append(rows, append([]string{r.Unit, r.MadeOf}, r.Cells...))
	}
	if !slices.ContainsFunc(m.Rows, func(r Row) bool { return r.MadeOf != "" }) {
		for i := range rows {
			rows[i] = slices.Delete(rows[i], 1, 2)
		}
	}
	if len(m.Graphics) > 0 {
		rows = append(rows, nil, graphicHeaders)
	}
	for _, g := range m.Graphics {
		rows = append(rows, []string{g.Name, g.Kind, g.Where})
	}
	return rows
}

// Clone returns a copy that shares nothing with m.
func (m Matrix) Clone() Matrix {
	m.Phases = slices.Clone(m.Phases)
	m.Graphics = slices.Clone(m.Graphics)
	m.Rows = slices.Clone(m.Rows)
	for i := range m.Rows {
		m.Rows[i].Cells = slices.Clone(m.Rows[i].Cells)
	}
	return m
}

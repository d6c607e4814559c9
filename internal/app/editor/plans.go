package editor

import (
	"errors"
	"fmt"
	"slices"

	"hotwash/internal/base/text"
	"hotwash/internal/format/luatext"
	"hotwash/internal/format/table"
	"hotwash/internal/model/order"
	"hotwash/missions"
)

// Plan is the Lua key of one of the mission's matrices.
type Plan string

// The matrices that the editor shows.
const (
	RedPlan    Plan = "red_plan"
	SamplePlan Plan = "sample_plan"
)

// Side returns the list that holds the forces of the plan's side.
func (p Plan) Side() List {
	if p == RedPlan {
		return Red
	}
	return Blue
}

const firstPhase = "Phase 1"

func (d *Document) planNode(p Plan) *luatext.Node { return d.resolve(d.mission().Field(string(p))) }

func cellsOf(row *luatext.Node) (cells []string) {
	for _, n := range row.List() {
		cells = append(cells, table.Tidy(n.Text))
	}
	return cells
}

// Matrix reads a plan, and adds an empty row for each of its side's forces that has none. It returns an error if code
// computes the plan or any part of it.
func (d *Document) Matrix(p Plan) (m order.Matrix, err error) {
	m.Phases = []order.Heading{{Name: firstPhase, Starts: "at H+00:00"}}
	if n := d.planNode(p); n != nil {
		t := table.Table{File: d.Path}
		for _, row := range n.List() {
			isCode := func(cell *luatext.Node) bool { return cell.Kind != luatext.String }
			if row.Kind != luatext.Table || slices.ContainsFunc(row.Items, isCode) {
				return m, d.notEditable(d.Path, row, "part of this matrix")
			}
			t.Rows = append(t.Rows, table.Row{Line: d.parsed[d.Path].Line(row), Cells: cellsOf(row)})
		}
		if n.Kind != luatext.Call || n.Text != "matrix" || !n.Holds() {
			return m, d.notEditable(d.Path, n, "this matrix")
		}
		if d.rowOf(p, NamesRow) == nil {
			return m, errors.New(`the first cell of this matrix must be "Unit" for the editor to show it`)
		}
		m, err = order.ReadMatrix(t)
		if err != nil {
			return m, err
		}
	}
	for _, e := range d.Entries(p.Side()) {
		hasRow := slices.ContainsFunc(m.Rows, func(r order.Row) bool { return text.Same(r.Unit, e.Name) })
		if e.Name != "" && e.Kind != "flag" && !hasRow {
			m.Rows = append(m.Rows, order.Row{Unit: e.Name, Cells: make([]string, len(m.Phases))})
		}
	}
	return m, nil
}

// rowOf returns the plan's row whose first cell matches first, or nil.
func (d *Document) rowOf(p Plan, first string) *luatext.Node {
	for _, row := range d.planNode(p).List() {
		cells := cellsOf(row)
		if len(cells) > 0 && text.Same(cells[0], first) {
			return row
		}
	}
	return nil
}

func (d *Document) removeRow(p Plan, unit string) {
	row := d.rowOf(p, unit)
	if row != nil && unit != "" {
		d.apply(d.Path, d.parsed[d.Path].Remove(d.planNode(p), row))
	}
}

// The first cells of a matrix's two heading rows, which hold the phases' names and their start conditions.
const (
	NamesRow  = "Unit"
	StartsRow = "Starts"
)

// SetCell writes one cell of a plan. The row is a unit's name, NamesRow or StartsRow. A phase past the last is added,
// and emptying a phase's name removes the phase.
func (d *Document) SetCell(p Plan, row string, phase int, words string) error {
	m, err := d.Matrix(p)
	if err != nil {
		return err
	}
	words = table.Tidy(words)
	if row == NamesRow && words == "" {
		return d.removePhase(p, m, phase)
	}

	return d.edit(Ref{}, func(mission Entry) error {
		add := func(to *luatext.Node, source string, ownLine bool) {
			d.apply(d.Path, d.parsed[d.Path].Add(to, source, ownLine)...)
		}
		if d.planNode(p) == nil {
			const blank = "%s = matrix {\n  { %q, %q },\n  { %q, %q },\n}"
			add(mission.node, fmt.Sprintf(blank, p, NamesRow, firstPhase, StartsRow, m.Phases[0].Starts), onOwnLine)
		}
		if d.rowOf(p, row) == nil {
			add(d.planNode(p), "{ "+luatext.Quote(row)+" }", onOwnLine)
		}
		column := len(d.rowOf(p, NamesRow).List()) - len(m.Phases) + phase
		for len(d.rowOf(p, row).List()) <= column {
			add(d.rowOf(p, row), `""`, onSameLine)
		}
		d.apply(d.Path, luatext.Replace(d.rowOf(p, row).List()[column], luatext.Quote(words)))
		return nil
	})
}

// SetPlan writes a whole plan, in place of any that there is.
func (d *Document) SetPlan(p Plan, m order.Matrix) error {
	return d.edit(Ref{}, func(mission Entry) error {
		if old := mission.node.Field(string(p)); old != nil {
			d.apply(d.Path, luatext.Replace(old, missions.WriteMatrix(m, "  ")))
			return nil
		}
		d.apply(d.Path, d.parsed[d.Path].Add(mission.node, string(p)+" = "+missions.WriteMatrix(m, ""), onOwnLine)...)
		return nil
	})
}

func (d *Document) removePhase(p Plan, m order.Matrix, phase int) error {
	if len(m.Phases) < 2 {
		return errors.New("a matrix needs one phase")
	}
	return d.change(func() error {
		var edits []luatext.Edit
		column := len(d.rowOf(p, NamesRow).List()) - len(m.Phases) + phase
		for _, row := range d.planNode(p).List() {
			cells := row.List()
			if column < len(cells) {
				edits = append(edits, d.parsed[d.Path].Remove(row, cells[column]))
			}
		}
		d.apply(d.Path, edits...)
		return nil
	})
}

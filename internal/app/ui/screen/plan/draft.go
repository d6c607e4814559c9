package plan

import (
	"fmt"
	"reflect"
	"slices"

	"hotwash/ai/knowledge"
	"hotwash/game"
	"hotwash/internal/app/desk"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
)

// draft is the matrix being edited, with its undo history and everything that is derived from it.
type draft struct {
	source       *game.Briefing
	matrix       order.Matrix
	past, undone []order.Matrix
	// saved is the matrix as it was last saved or opened.
	saved order.Matrix
	// savedTo is the file that it came from or last went to, which may be replaced without asking.
	savedTo string

	plan *order.Plan
	// ground is the map with the plan's graphics.
	ground   *terrain.Map
	problems order.Problems
	legs     []scenario.Leg
	warnings order.Problems
	lengths  []event.Tick // the estimated length of each phase
	company  *knowledge.Unit
	force    *desk.Force
	names    map[event.EntityID]string
}

func newDraft(b *game.Briefing, m order.Matrix) draft {
	d := draft{source: b}
	if len(m.Phases) == 0 {
		m = b.BlankPlan()
	}
	d.set(m)
	d.saved = d.matrix
	return d
}

func (d *draft) set(m order.Matrix) {
	d.matrix = m
	d.plan, d.problems = d.source.Read(m)
	d.ground = d.source.Ground(d.plan)
	d.legs = d.source.Sketch(d.plan)
	d.warnings, d.lengths = d.source.Appraise(d.plan, d.legs)
	d.company, d.names = d.source.Organisation(d.plan)
	d.force = desk.NewForce(d.source, d.plan)
}

// change makes an edit that can be undone.
func (d *draft) change(edit func(*order.Matrix)) {
	next := d.matrix.Clone()
	edit(&next)
	if differ(next, d.matrix) {
		d.past = append(d.past, d.matrix)
		d.undone = nil
		d.set(next)
	}
}

func (d *draft) undo() { d.restore(&d.past, &d.undone) }
func (d *draft) redo() { d.restore(&d.undone, &d.past) }

// restore restores the latest matrix from one history stack, and pushes the current matrix on to the other.
func (d *draft) restore(from, to *[]order.Matrix) {
	if last := len(*from) - 1; last >= 0 {
		*to = append(*to, d.matrix)
		d.set((*from)[last])
		*from = (*from)[:last]
	}
}

func (d *draft) unsaved() bool { return differ(d.saved, d.matrix) }

func differ(a, b order.Matrix) bool { return !reflect.DeepEqual(a.Cells(), b.Cells()) }

// cellText returns where a cell's text is kept, or nil for a cell that cannot be edited.
func cellText(m *order.Matrix, c panel.Cell) *string {
	switch {
	case c.Phase == panel.UnitColumn && c.Row < 0:
		return nil
	case c.Phase == panel.UnitColumn:
		return &m.Rows[c.Row].Unit
	case c.Row == panel.NameRow:
		return &m.Phases[c.Phase].Name
	case c.Row == panel.StartsRow:
		return &m.Phases[c.Phase].Starts
	}
	return &m.Rows[c.Row].Cells[c.Phase]
}

func problemAt(problems order.Problems, c panel.Cell) error {
	i := slices.IndexFunc(problems, func(p order.Problem) bool { return p.Row == c.Row && p.Phase == c.Phase })
	if i >= 0 {
		return problems[i].Cause
	}
	return nil
}

func addRow(m *order.Matrix, unit string) *order.Row {
	m.Rows = append(m.Rows, order.Row{Unit: unit, Cells: make([]string, len(m.Phases))})
	return &m.Rows[len(m.Rows)-1]
}

// rowFor returns a unit's row, which it adds if there is none.
func rowFor(m *order.Matrix, unit string) *order.Row {
	if i := slices.IndexFunc(m.Rows, func(r order.Row) bool { return text.Same(r.Unit, unit) }); i >= 0 {
		return &m.Rows[i]
	}
	return addRow(m, unit)
}

func addPhase(m *order.Matrix, at int) {
	m.AddPhase(at, order.Heading{Name: fmt.Sprint("Phase ", len(m.Phases)+1), Starts: "when ready"})
}

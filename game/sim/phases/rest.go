package phases

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
)

// This file is how a commander looks at what is left of his plan, and puts a new one in its place.

// Adopt drops what is left of the plan, and starts another whose times count from now. A unit carries on until the new
// plan has an order for it.
func (m *Progress) Adopt(plan *order.Plan, cause event.ID) {
	m.Plan = plan
	m.phase = -1
	m.rows = nil
	m.amendments = nil
	m.adoptedAt = m.World.Now
	m.adoptedBy = cause
}

// Rest returns a matrix whose first phase is some orders that are in hand, and whose others are those still to come.
// Its times count from now.
func (m *Progress) Rest(inHand []event.Frago) order.Matrix {
	toCome := m.Plan.Phases[m.phase+1:]
	rest := order.Matrix{Phases: []order.Heading{{Name: "In hand", Starts: "at H+00:00"}}}
	write := func(unit string, phase int, words string) {
		i := slices.IndexFunc(rest.Rows, func(r order.Row) bool { return r.Unit == unit })
		if i < 0 {
			i = len(rest.Rows)
			rest.Rows = append(rest.Rows, order.Row{Unit: unit, Cells: make([]string, 1+len(toCome))})
		}
		rest.Rows[i].Cells[phase] = words
	}

	for _, o := range inHand {
		write(o.Unit, 0, o.Text)
	}
	for i, phase := range toCome {
		rest.Phases = append(rest.Phases, order.Heading{Name: phase.Name, Starts: m.wordStarts(phase.Starts)})
		for _, cell := range m.cellsOf(m.phase + 1 + i) {
			write(cell.Unit, 1+i, cell.Text)
		}
	}
	return rest
}

func (m *Progress) wordStarts(starts []order.Start) string {
	var words []string
	for _, start := range starts {
		switch {
		case start.Ready:
			words = append(words, "when ready")
		case start.Code != "":
			words = append(words, "on "+start.Code)
		case start.Place != "":
			words = append(words, fmt.Sprintf("when %s reaches %s", cmp.Or(start.Unit, "the enemy"), start.Place))
		default:
			words = append(words, "at H+"+max(0, m.adoptedAt+start.At-m.World.Now).String())
		}
	}
	return strings.Join(words, " or ")
}

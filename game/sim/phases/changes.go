package phases

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
)

// This file is how phases that have not begun are changed.

// amendment is a unit's new cell for a phase, and the order that wrote it.
type amendment struct {
	phase int
	cell  order.Addressed
	order event.ID
}

// change carries out an order to amend a cell or to start a phase.
func (m *Progress) change(o order.Addressed, id event.ID) {
	phase := o.Change.Phase
	name := m.Plan.Phases[phase].Name
	switch {
	case phase <= m.phase:
		m.Announce(event.RadioUnable, id, "It is too late for that: %s has begun.", name)
	case o.Commands[0].Task == order.StartPhase:
		m.skipTo(event.Phase{Index: phase, Reason: "by the commander's order"}, "That", id)
	default:
		m.amendments = slices.DeleteFunc(m.amendments, func(a amendment) bool { return a.isOf(phase, o.Unit) })
		cell := order.Addressed{Unit: o.Unit, Order: o.Change.Cell}
		m.amendments = append(m.amendments, amendment{phase: phase, cell: cell, order: id})
		m.World.Log.Add(&event.Radio{
			Side: m.Known.Side,
			From: o.Unit,
			Unit: m.UnitID(o.Unit),
			Kind: event.RadioReadBack,
			Text: fmt.Sprintf("Wilco. In %s, we will %s.", name, cmp.Or(cell.Text, "carry on")),
		}, id)
	}
}

func (a amendment) isOf(phase int, unit string) bool { return a.phase == phase && a.cell.Unit == unit }

// amendedBy returns the order that last changed a unit's cell, or zero.
func (m *Progress) amendedBy(phase int, unit string) event.ID {
	for _, a := range m.amendments {
		if a.isOf(phase, unit) {
			return a.order
		}
	}
	return 0
}

// cellsOf lists a phase's orders, as they now stand.
func (m *Progress) cellsOf(phase int) []order.Addressed {
	cells := slices.DeleteFunc(slices.Clone(m.Plan.Phases[phase].Orders), func(cell order.Addressed) bool {
		return m.amendedBy(phase, cell.Unit) != 0
	})
	for _, a := range m.amendments {
		if a.phase == phase && a.cell.Commands != nil {
			cells = append(cells, a.cell)
		}
	}
	return cells
}

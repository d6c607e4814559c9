package order

import (
	"errors"
	"fmt"
	"slices"

	"hotwash/internal/event"
	"hotwash/internal/format/table"
	"hotwash/internal/spell"
)

// Timed is an order, and when it is said on the radio.
type Timed struct {
	At event.Tick
	Addressed
}

// Address reads an order for a unit, or with no unit for the whole side.
func (v *Vocabulary) Address(unit, text string) (Addressed, error) {
	var to Name
	var err error
	if unit != "" && !spell.Same(unit, "all") {
		if to, err = v.Unit(unit); err != nil {
			return Addressed{}, err
		}
	}
	o, err := v.Parse(text)
	return Addressed{to.Text, o}, err
}

// ReadOrders reads a table of Time, Unit and Order, and sorts it by time.
func (v *Vocabulary) ReadOrders(t table.Table) ([]Timed, error) {
	at, err := headerRow(t, "Time", unitHeader, "Order")
	if err != nil {
		return nil, err
	}
	header := t.Rows[at]
	var orders []Timed
	var problems []error
	for _, row := range t.Rows[at+1:] {
		cell := func(name string) string { return row.Cell(column(header, name)) }
		when, err := event.ParseTime(cell("Time"))
		var o Addressed
		if err == nil {
			o, err = v.Address(cell(unitHeader), cell("Order"))
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("%s:%d: %w", t.File, row.Line, err))
		}
		orders = append(orders, Timed{when, o})
	}
	slices.SortStableFunc(orders, func(a, b Timed) int { return int(a.At - b.At) })
	return orders, errors.Join(problems...)
}

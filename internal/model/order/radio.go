package order

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
)

// Timed is an order, and when it is said on the radio.
type Timed struct {
	At event.Tick
	Addressed
	// Action is set, in place of an order, for the instructor's line of Lua.
	Action string
	// Origin is its file and line. Doubt says how its time was read, if that could have been read otherwise.
	Origin, Doubt string
	// Warnings says what else in its row may not have been read as it was meant.
	Warnings []string
}

// instructor is the unit of a row that holds an action.
const instructor = "Instructor"

// ReadOrders reads a table of Time, Unit and Order for a mission with a time limit, and sorts it by time.
func (v *Vocabulary) ReadOrders(t table.Table, limit event.Tick) ([]Timed, error) {
	at, err := headerRow(t, "Time", unitHeader, "Order")
	if err != nil {
		return nil, err
	}
	header := t.Rows[at]
	rows := t.Rows[at+1:]
	var times []string
	for _, row := range rows {
		times = append(times, row.Cell(column(header, "Time")))
	}
	var orders []Timed
	var problems []error
	for i, when := range restoreTimes(times, limit) {
		cell := func(name string) string { return rows[i].Cell(column(header, name)) }
		o := Timed{Origin: fmt.Sprintf("%s:%d", t.File, rows[i].Line), Doubt: when.doubt}
		err := when.err
		if stray := strayCell(t, header, rows[i], "heading"); stray != nil {
			problems = append(problems, stray)
			continue
		}
		if err == nil {
			o.At, err = event.ParseTime(when.text)
		}
		if unclear := v.Unclear(cell("Order")); unclear != nil {
			o.Warnings = append(o.Warnings, unclear.Error())
		}
		if i == 0 {
			o.Warnings = append(o.Warnings, unreadColumns(header)...)
		}
		if text.Same(cell(unitHeader), instructor) && cell("Order") != "" {
			o.Action = strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'").Replace(cell("Order"))
		} else if err == nil {
			o.Addressed, err = v.Address(cell(unitHeader), cell("Order"))
		}
		orders = append(orders, o)
		if err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", o.Origin, err))
		}
	}
	slices.SortStableFunc(orders, func(a, b Timed) int { return int(a.At - b.At) })
	return orders, errors.Join(problems...)
}

// unreadColumns warns of each column of an orders file that is neither read nor meant for notes.
func unreadColumns(header table.Row) []string {
	const unread = "column %d, %s, is not read; call it Notes if it is for people"
	read := []int{column(header, "Time"), column(header, unitHeader), column(header, "Order")}
	var warnings []string
	for i, heading := range header.Cells {
		if heading != "" && !slices.Contains(read, i) && !isForNotes(heading) {
			warnings = append(warnings, fmt.Sprintf(unread, i+1, text.Quote(heading)))
		}
	}
	return warnings
}

package report

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"hotwash/game"
	"hotwash/internal/format/table"
	"hotwash/internal/order"
	"hotwash/internal/report/page"
	"hotwash/internal/safefile"
)

// PlanExtensions are those of the files that a plan can be saved as.
var PlanExtensions = []string{".csv", ".xlsx", ".html"}

// SavePlan saves a plan as CSV, as a workbook with drop-down lists, or with the order and the map as a page to print. The file's extension says which.
func SavePlan(path string, overwrite bool, b *game.Briefing, m order.Matrix) error {
	return safefile.Write(path, overwrite, func(w io.Writer) error {
		switch strings.ToLower(filepath.Ext(path)) {
		case ".xlsx":
			plan, _ := b.Read(m) // one with mistakes is saved too
			return table.WriteWorkbook(w, "Plan", m.Cells(), choices(plan))
		case ".html":
			return page.WriteOrder(w, b, m)
		case ".xls", ".ods", ".pdf":
			return fmt.Errorf("%s: a plan is saved as %s", path, strings.Join(PlanExtensions, ", "))
		}
		return table.Write(w, m.Cells())
	})
}

// choices offers each unit, the usual starts, and every order that is whole with one place or none.
func choices(plan *order.Plan) []table.Choices {
	const spareRows, sparePhases, mostPlaces = 8, 3, 60
	v, m := plan.Vocabulary, plan.Matrix
	var units, orders []string
	for _, u := range v.Units[min(1, len(v.Units)):] { // the first is the whole company
		units = append(units, u.Text)
	}
	for _, start := range v.Complete("") {
		for _, place := range append([]order.Name{{}}, v.Places[:min(mostPlaces, len(v.Places))]...) {
			text := strings.TrimSpace(start.Text + " " + place.Text)
			if _, err := v.Parse(text); err == nil && !slices.Contains(orders, text) {
				orders = append(orders, text)
			}
		}
	}
	starts := []string{"when ready", "at H+00:00", "at H+05:00", "at H+10:00", "on HAMMER", "when ready or on HAMMER"}
	first, bottom := len(m.Cells()[0])-len(m.Phases), 1+len(m.Rows)
	if m.Graphics == nil {
		bottom += spareRows
	}
	right := first + len(m.Phases) + sparePhases - 1
	return []table.Choices{
		{Top: 2, Bottom: max(2, bottom), Items: units}, {Top: 1, Bottom: 1, Left: first, Right: right, Items: starts}, {Top: 2, Bottom: max(2, bottom), Left: first, Right: right, Items: orders},
	}
}

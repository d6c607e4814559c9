package report

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"hotwash/game"
	"hotwash/internal/app/web"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/format/table"
	"hotwash/internal/format/xlsx"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
)

// PlanExtensions lists the file extensions that a plan can be saved with.
var PlanExtensions = []string{".csv", ".xlsx", ".html"}

// SavePlan saves a plan as CSV, as a workbook with drop-down lists, or with the order and the map as a page to print.
// The file's extension says which.
func SavePlan(path string, overwrite bool, b *game.Briefing, m order.Matrix) error {
	if err := CheckPlanExtension(path); err != nil {
		return err
	}
	return atomicfile.Write(path, overwrite, func(w io.Writer) error {
		switch strings.ToLower(filepath.Ext(path)) {
		case ".xlsx":
			plan, _ := b.Read(m) // a plan with mistakes is saved too
			return xlsx.WriteWorkbook(w, "Plan", m.Cells(), choices(plan, b.Scenario().ObjectivesAfter(nil)))
		case ".html":
			return web.WriteOrder(w, b, m)
		}
		return table.Write(w, m.Cells())
	})
}

// CheckPlanExtension refuses a file whose name promises a format that a plan cannot be saved in.
func CheckPlanExtension(path string) error {
	if slices.Contains([]string{".xls", ".ods", ".pdf"}, strings.ToLower(filepath.Ext(path))) {
		return fmt.Errorf("%s: a plan is saved as %s", path, strings.Join(PlanExtensions, ", "))
	}
	return nil
}

// usualOrders lists the orders to offer in a drop-down list: each valid order that names one place or none, or that
// names an objective and a point to act from. For each task, the objectives' places come before the other places.
func usualOrders(v *order.Vocabulary, objectives []scenario.Objective) (orders []string) {
	const (
		mostPlaces = 60
		mostPoints = 12
	)
	var goals, places, points []string
	for _, o := range objectives {
		if o.Place != (scenario.Location{}) {
			goals = append(goals, o.Place.String())
		}
	}
	for _, p := range v.Places {
		places = append(places, p.Text)
		if p.Kind == string(terrain.KindPoint) {
			points = append(points, p.Text)
		}
	}
	offer := func(words ...string) bool {
		text := strings.TrimSpace(strings.Join(words, " "))
		_, err := v.Parse(text)
		if err == nil && !slices.Contains(orders, text) {
			orders = append(orders, text)
		}
		return err == nil
	}
	for _, start := range v.Complete("") {
		for _, place := range slices.Concat([]string{""}, goals, places[:min(mostPlaces, len(places))]) {
			if !offer(start.Text, place) && slices.Contains(goals, place) {
				for _, point := range points[:min(mostPoints, len(points))] {
					offer(start.Text, place, "from", point)
				}
			}
		}
	}
	return orders
}

// choices returns the workbook's drop-down lists: of units, of common start conditions and of common orders.
func choices(plan *order.Plan, objectives []scenario.Objective) []xlsx.Choices {
	const (
		spareRows   = 8
		sparePhases = 3
	)
	v, m := plan.Vocabulary, plan.Matrix
	var units []string
	for _, u := range v.Units[min(1, len(v.Units)):] { // the first is the whole company
		units = append(units, u.Text)
	}
	orders := usualOrders(v, objectives)
	starts := []string{"when ready", "at H+00:00", "at H+05:00", "at H+10:00", "on HAMMER", "when ready or on HAMMER"}
	first := len(m.Cells()[0]) - len(m.Phases)
	bottom := 1 + len(m.Rows)
	if m.Graphics == nil {
		bottom += spareRows
	}
	right := first + len(m.Phases) + sparePhases - 1
	return []xlsx.Choices{
		{Top: 2, Bottom: max(2, bottom), Items: units},
		{Top: 1, Bottom: 1, Left: first, Right: right, Items: starts},
		{Top: 2, Bottom: max(2, bottom), Left: first, Right: right, Items: orders},
	}
}

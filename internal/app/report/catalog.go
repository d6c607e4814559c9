package report

import (
	"cmp"
	"fmt"
	"strings"

	"hotwash/internal/base/text"
	"hotwash/internal/model/catalog"
)

// Catalog formats a catalog as a table for each kind of entry, with the main figures of each entry.
func Catalog(c *catalog.Catalog) string {
	var page strings.Builder
	section(&page, "Weapons", weaponRows(c))
	section(&page, "Munitions", munitionRows(c))
	section(&page, "Sensors", sensorRows(c))
	section(&page, "Platforms", platformRows(c))
	section(&page, "Unit types", unitTypeRows(c))
	return strings.TrimPrefix(page.String(), "\n")
}

// emptyCell is printed in a cell that does not apply.
const emptyCell = "-"

// cells joins values into one tab-separated row of a table.
func cells(values ...any) string {
	var row []string
	for _, value := range values {
		row = append(row, cmp.Or(fmt.Sprint(value), emptyCell))
	}
	return strings.Join(row, "\t")
}

// measured formats a number with its unit. It returns "" for zero.
func measured(figure float64, unit string) string {
	if figure == 0 {
		return ""
	}
	return fmt.Sprintf("%.4g%s", figure, unit)
}

func percentage(share float64) string { return measured(100*share, "%") }

func weaponRows(c *catalog.Catalog) []string {
	rows := []string{cells("name", "range", "accuracy", "halves at", "rounds", "burst", "pierce", "carried as")}
	for _, w := range c.Weapons {
		rows = append(rows, cells(
			w.Name, measured(w.RangeM, " m"), percentage(w.Accuracy), measured(w.HalfRangeM, " m"),
			w.Rounds, w.Burst, percentage(w.Pierce), w.Issue.CarriedAs,
		))
	}
	return rows
}

func munitionRows(c *catalog.Catalog) []string {
	rows := []string{cells("name", "delivery", "radius", "hurts", "smoke lasts", "carried as")}
	for _, m := range c.Munitions {
		rows = append(rows, cells(
			m.Name,
			m.Delivery,
			measured(m.RadiusM, " m"),
			percentage(m.Hurts),
			measured(m.LastsS, " s"),
			m.Issue.CarriedAs,
		))
	}
	return rows
}

func sensorRows(c *catalog.Catalog) []string {
	rows := []string{cells("name", "magnifies", "range in the dark")}
	for _, s := range c.Sensors {
		rows = append(rows, cells(s.Name, s.Magnifies, percentage(s.Dark)))
	}
	return rows
}

func platformRows(c *catalog.Catalog) []string {
	rows := []string{cells("name", "kind", "length", "speed", "seats", "armour", "gun", "heavy weapon")}
	for _, p := range c.Platforms {
		armour := ""
		if p.Armoured {
			armour = "yes"
		}
		rows = append(rows, cells(
			p.Name, p.Kind, measured(p.NoseM+p.TailM, " m"), measured(p.SpeedMps, " m/s"),
			measured(float64(p.Seats), ""), armour, p.Gun, p.HeavyWeapon,
		))
	}
	return rows
}

func unitTypeRows(c *catalog.Catalog) []string {
	rows := []string{cells("name", "echelon", "people", "written as", "parts")}
	for _, t := range c.UnitTypes {
		people := fmt.Sprint(c.Strength(t, 0))
		if len(t.Fill) > 0 {
			people = "any"
		}
		rows = append(rows, cells(t.Name, t.Echelon, people, cmp.Or(t.Shorthand, "unit"), text.List(t.Parts, "and")))
	}
	return rows
}

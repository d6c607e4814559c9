// Package dis translates between a Hotwash run and DIS (Distributed Interactive Simulation). It has no sockets and no
// clock.
//
// A Teller turns frames and events into PDUs. A Tracker turns other simulators' PDUs into inputs for a run. Package pdu
// encodes and decodes the PDUs, and package disgateway carries them over the network.
package dis

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/assets"
	"hotwash/internal/base/text"
	"hotwash/internal/format/pdu"
	"hotwash/internal/format/table"
	"hotwash/internal/format/xlsx"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
)

// Types maps Hotwash's people, weapons and platforms to DIS entity types, and DIS entity types back to them.
type Types struct {
	catalog *catalog.Catalog
	rows    []typeRow
}

// typeRow pairs a person, a shell or a catalog entry with a pattern of DIS types. An empty side matches any side.
type typeRow struct {
	what    string
	side    event.Side
	pattern pdu.Pattern
}

// munitionKind is the Kind field of the entity type of a round in flight.
const munitionKind = 2

// UsualTypes returns the default mapping: the DIS types of the catalog's entries, then the rows of
// assets/dis-types.csv.
func UsualTypes(c *catalog.Catalog) Types {
	t := Types{catalog: c}
	for _, platform := range c.Platforms {
		usual := c.PlatformsOf(platform.Kind)[0]
		t.add(platform.Name, event.Blue, platform.DISBlue)
		t.add(platform.Name, "", cmp.Or(platform.DIS, usual.DIS))
	}
	for _, weapon := range c.Weapons {
		usual := c.SmallArm()
		if weapon.Pierce > 0 {
			usual = c.AntiArmour()
		}
		t.add(weapon.Name, "", cmp.Or(weapon.DIS, usual.DIS))
	}
	builtIn, _ := t.readRows("", []byte(assets.DISTypes())) // a test checks that the table is valid
	t.rows = append(t.rows, builtIn...)
	return t
}

func (t *Types) add(what string, side event.Side, written string) {
	if pattern, err := pdu.ParsePattern(written); err == nil {
		t.rows = append(t.rows, typeRow{what: what, side: side, pattern: pattern})
	}
}

// ReadTypes reads a table like assets/dis-types.csv. Its rows take precedence over the default mapping.
func ReadTypes(c *catalog.Catalog, file string, data []byte) (Types, error) {
	t := UsualTypes(c)
	own, err := t.readRows(file, data)
	t.rows = append(own, t.rows...)
	return t, err
}

func (t Types) readRows(file string, data []byte) ([]typeRow, error) {
	sheet, err := xlsx.ReadOrCSV(file, data, "What")
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(sheet.Rows, func(row table.Row) bool { return columnOf(row, "What") >= 0 })
	if at < 0 {
		return nil, fmt.Errorf("%s:1: the header row is missing; it must have What, Side and Type", file)
	}

	var rows []typeRow
	for _, row := range sheet.Rows[at+1:] {
		cell := func(heading string) string {
			column := columnOf(sheet.Rows[at], heading)
			if column < 0 {
				return ""
			}
			return row.Cell(column)
		}
		read, err := t.readRow(cell("What"), cell("Side"), cell("Type"))
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, row.Line, err)
		}
		rows = append(rows, read)
	}
	return rows, nil
}

func columnOf(header table.Row, heading string) int {
	return slices.IndexFunc(header.Cells, func(cell string) bool { return text.Same(cell, heading) })
}

func (t Types) readRow(what, side, written string) (typeRow, error) {
	names := slices.Concat(
		[]string{event.KindPerson},
		catalog.Names(t.catalog.Weapons),
		[]string{event.Shell},
		catalog.Names(t.catalog.Platforms),
	)
	i := slices.IndexFunc(names, func(name string) bool { return text.Same(name, what) })
	if i < 0 {
		return typeRow{}, text.Unknown("thing", what, names)
	}

	row := typeRow{what: names[i], side: event.Side(text.Key(side))}
	if side != "" && !slices.Contains(event.Sides[:], row.side) {
		return row, text.Unknown("side", side, []string{string(event.Blue), string(event.Red), string(event.Civilian)})
	}
	var err error
	row.pattern, err = pdu.ParsePattern(written)
	if err != nil {
		return row, fmt.Errorf("%w, or end it with *", err)
	}
	return row, nil
}

// of returns the DIS type that a person, shell or catalog entry of a side is sent as.
func (t Types) of(what string, side event.Side) pdu.Type {
	for _, row := range t.rows {
		sent, whole := row.pattern.Type()
		if whole && row.what == what && (row.side == "" || row.side == side) {
			return sent
		}
	}
	return pdu.Type{}
}

// what returns the person, shell or catalog entry whose pattern matches a DIS type most closely.
func (t Types) what(theirs pdu.Type) string {
	what := ""
	best := -1
	for _, row := range t.rows {
		if fit := row.pattern.Fit(theirs); fit > best {
			what = row.what
			best = fit
		}
	}
	return what
}

// role returns the name of the platform that stands for an entity of a DIS type, or "" for a person.
func (t Types) role(theirs pdu.Type) string {
	what := t.what(theirs)
	platform := t.catalog.Platform(what)
	switch {
	case what == event.KindPerson:
		return ""
	case platform == nil:
		return catalog.OutsideMunition
	case platform.Floats():
		return catalog.OutsideShip
	default:
		return what
	}
}

// isBullet reports whether a name is that of a weapon whose rounds do not burst.
func (t Types) isBullet(what string) bool {
	weapon := t.catalog.Weapon(what)
	return weapon != nil && weapon.Pierce == 0
}

// Package dis puts a run into DIS's terms, and what other simulators send into ours. It has no sockets and no clock.
package dis

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hotwash/assets"
	"hotwash/internal/base/text"
	"hotwash/internal/format/pdu"
	"hotwash/internal/format/table"
	"hotwash/internal/format/xlsx"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
)

// Types says what each of DIS's entity types is here.
type Types []typeRow

type typeRow struct {
	what string
	side event.Side
	// figures has -1 for anything.
	figures [7]int
}

const (
	munitionKind = 2
	person       = event.KindPerson
)

var weapons = []string{"rifle", "machine gun", "rocket", "cannon", string(event.Shell)}

// ReadTypes reads a table like assets/dis-types.csv. The built-in rows follow its own.
func ReadTypes(file string, data []byte) (Types, error) {
	own, err := readTypes(file, data)
	return append(own, UsualTypes()...), err
}

// UsualTypes returns the built-in table.
func UsualTypes() Types {
	types, _ := readTypes("", []byte(assets.DISTypes())) // a test reads it
	return types
}

func readTypes(file string, data []byte) (types Types, err error) {
	t, err := xlsx.ReadOrCSV(file, data, "What")
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(t.Rows, func(r table.Row) bool {
		return slices.ContainsFunc(r.Cells, func(c string) bool { return text.Same(c, "What") })
	})
	if at < 0 {
		return nil, fmt.Errorf("%s:1: the header row is missing; it must have What, Side and Type", file)
	}
	for _, row := range t.Rows[at+1:] {
		cell := func(name string) string {
			i := slices.IndexFunc(t.Rows[at].Cells, func(c string) bool { return text.Same(c, name) })
			if i >= 0 {
				return row.Cell(i)
			}
			return ""
		}
		read, err := readType(cell("What"), cell("Side"), cell("Type"))
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, row.Line, err)
		}
		types = append(types, read)
	}
	return types, nil
}

func readType(what, side, typed string) (typeRow, error) {
	names := append([]string{person}, weapons...)
	for _, m := range slices.Concat(catalog.Models, catalog.Ships, catalog.Others) {
		names = append(names, m.Name)
	}
	i := slices.IndexFunc(names, func(name string) bool { return text.Same(name, what) })
	parts := strings.FieldsFunc(typed, func(r rune) bool { return strings.ContainsRune(".: ", r) })
	row := typeRow{side: event.Side(text.Key(side))}
	if i < 0 {
		return row, text.Unknown("thing", what, names)
	}
	row.what = names[i]
	if side != "" && !slices.Contains(event.Sides[:], row.side) {
		return row, text.Unknown("side", side, []string{string(event.Blue), string(event.Red), string(event.Civilian)})
	}
	wrong := fmt.Errorf("%s is not a type; write seven numbers like 1.1.225.1.1.3.0, or end it with *", text.Quote(typed))
	if len(parts) == 0 || len(parts) > len(row.figures) || len(parts) < len(row.figures) && parts[len(parts)-1] != "*" {
		return row, wrong
	}
	for n, bits := range [...]int{8, 8, 16, 8, 8, 8, 8} {
		row.figures[n] = -1
		if n < len(parts) && parts[n] != "*" {
			figure, err := strconv.ParseUint(parts[n], 10, bits)
			row.figures[n] = int(figure)
			if err != nil {
				return row, wrong
			}
		}
	}
	return row, nil
}

// of returns the type that something of ours is sent as.
func (types Types) of(what string, side event.Side) pdu.Type {
	for _, r := range types {
		f := r.figures
		if r.what == what && (r.side == "" || r.side == side) && !slices.Contains(f[:], -1) {
			return pdu.Type{Kind: uint8(f[0]), Domain: uint8(f[1]), Country: uint16(f[2]), Category: uint8(f[3]), Subcategory: uint8(f[4]), Specific: uint8(f[5]), Extra: uint8(f[6])}
		}
	}
	return pdu.Type{}
}

// what returns the thing of the row that matches most of a type.
func (types Types) what(t pdu.Type) (what string) {
	given := [...]int{int(t.Kind), int(t.Domain), int(t.Country), int(t.Category), int(t.Subcategory), int(t.Specific), int(t.Extra)}
	most := -1
	for _, r := range types {
		matched := 0
		for i, figure := range r.figures {
			if figure == given[i] {
				matched += 100 - i // the earlier count for more
			} else if figure >= 0 {
				matched = -1000
			}
		}
		if matched > most {
			what, most = r.what, matched
		}
	}
	return what
}

// role returns the model that an entity of a type has here, or nothing for a person.
func (types Types) role(t pdu.Type) string {
	what := types.what(t)
	switch {
	case what == person:
		return ""
	case slices.Contains(weapons, what):
		return "munition"
	case catalog.Named(what).Floats:
		return "vessel"
	default:
		return what
	}
}

// The parts of an entity's appearance.
const (
	immobile     = 1 << 1
	frozen       = 1 << 21
	running      = 1 << 22
	deactivated  = 1 << 23
	damageShift  = 3
	postureShift = 16

	hurt         = 2
	destroyed    = 3
	standing     = 1
	walking      = 2
	sprinting    = 3
	kneeling     = 4
	prone        = 5
	crawling     = 6
	crouching    = 12
	surrendering = 14
)

// forces lists the sides by their number, which then goes round again.
var forces = [...]event.Side{1: event.Blue, event.Red, event.Civilian}

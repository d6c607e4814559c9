package sea

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
)

// MaxFileBytes is the size of the largest table, seaway or record that is read.
const MaxFileBytes = 32 << 20

// The first columns of a table of responses and of a record of motion, by which their sheets are found in a workbook.
const (
	TableHeading  = "omega_rad_s"
	RecordHeading = "t"
)

// column is the name of a numeric field in a file, and the range that its values must lie in.
type column struct {
	name   string
	lo, hi float64
}

// read parses one value and checks its range. It accepts a decimal comma too, as spreadsheets in much of Europe write
// one.
func (c column) read(typed string) (float64, error) {
	v, err := strconv.ParseFloat(strings.NewReplacer(",", ".", "−", "-").Replace(typed), 64)
	switch {
	case typed == "":
		return 0, fmt.Errorf("%s is missing", c.name)
	case err != nil || v != v:
		return 0, fmt.Errorf("%s is %s, which is not a number", c.name, text.Quote(typed))
	case v < c.lo || v > c.hi:
		return 0, fmt.Errorf("%s is %s, and must be from %g to %g", c.name, typed, c.lo, c.hi)
	}
	return v, nil
}

// sheet is the rows of a table beneath its header.
type sheet struct {
	table.Table
	header table.Row
}

// readSheet reads a table whose header has the given names, in any order. There may be rows of titles above the header.
func readSheet(file string, data []byte, names ...string) (sheet, error) {
	const mostTitles = 20
	t, err := table.Read(file, data)
	if err != nil {
		return sheet{}, err
	}
	best := sheet{header: table.Row{Line: 1}}
	missing := names
	for i, row := range t.Rows[:min(len(t.Rows), mostTitles)] {
		s := sheet{table.Table{File: file, Rows: t.Rows[i+1:]}, row}
		lacks := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return s.find(name) >= 0 })
		if len(lacks) < len(missing) {
			best, missing = s, lacks
		}
	}
	if len(missing) > 0 {
		return sheet{}, fmt.Errorf(
			"%s:%d: the header has no column %s", file, best.header.Line, text.List(missing, "or"),
		)
	}
	for _, row := range best.Rows {
		last := len(best.header.Cells)
		if strings.Join(row.Cells[min(last, len(row.Cells)):], "") != "" {
			return sheet{}, best.fault(row, fmt.Errorf("the row has more values than the header's %d", last))
		}
	}
	return best, nil
}

// find returns the index of a column, or -1. It ignores case, spaces and underscores.
func (s sheet) find(name string) int {
	plain := strings.NewReplacer("_", "", " ", "")
	return slices.IndexFunc(s.header.Cells, func(cell string) bool {
		return strings.EqualFold(plain.Replace(cell), plain.Replace(name))
	})
}

func (s sheet) fault(row table.Row, err error) error {
	return fmt.Errorf("%s:%d: %w", s.File, row.Line, err)
}

// numbers reads a whole column.
func (s sheet) numbers(c column) (values []float64, err error) {
	at := s.find(c.name)
	values = make([]float64, len(s.Rows))
	for i, row := range s.Rows {
		values[i], err = c.read(row.Cell(at))
		if err != nil {
			return nil, s.fault(row, err)
		}
	}
	return values, nil
}

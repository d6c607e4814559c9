// Package xlsx reads tables from Excel workbooks, and writes them.
package xlsx

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"hotwash/internal/format/table"
)

// maxCells bounds a sheet, empty cells included.
const maxCells = 5_000_000

var errNotAWorkbook = errors.New("this is not a whole .xlsx workbook; save it as .xlsx or CSV")

// ReadOrCSV reads a file that is either a workbook or CSV. From a workbook, it reads the visible sheet that has a cell
// equal to heading or, failing that, the first visible sheet that is not empty.
func ReadOrCSV(file string, data []byte, heading string) (table.Table, error) {
	if isWorkbook(data) && len(data) <= table.MaxBytes {
		return readWorkbook(file, data, heading)
	}
	return table.Read(file, data)
}

// AsCSV converts a workbook to CSV, choosing the sheet as ReadOrCSV does. It returns any other file unchanged.
func AsCSV(file string, data []byte, heading string) ([]byte, error) {
	if !isWorkbook(data) {
		return data, nil
	}
	t, err := ReadOrCSV(file, data, heading)
	return []byte(t.AsCSV()), err
}

func isWorkbook(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04"))
}

func readWorkbook(file string, data []byte, heading string) (t table.Table, err error) {
	defer func() {
		if recover() != nil { // the library can panic on a malformed file
			err = errNotAWorkbook
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", file, err)
		}
	}()
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		UnzipSizeLimit:    table.MaxBytes,
		UnzipXMLSizeLimit: table.MaxBytes,
	})
	if err != nil || len(book.GetSheetList()) == 0 {
		return t, fmt.Errorf("%w, of at most %d MB unpacked", errNotAWorkbook, table.MaxBytes>>20)
	}
	var fitting []string
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		sheet, err := readSheet(book, name)
		if err != nil {
			return t, fmt.Errorf("sheet %q: %w", name, err)
		}
		if has(sheet, heading) {
			if err := hiddenIn(book, name, sheet); err != nil {
				return t, fmt.Errorf("sheet %q: %w", name, err)
			}
			t = sheet
			fitting = append(fitting, fmt.Sprintf("%q", name))
		} else if t.Rows == nil {
			t = sheet
		}
	}
	t.File = file
	if len(fitting) > 1 {
		return t, fmt.Errorf(
			"the sheets %s each have a column %s; hide all but the one that you mean",
			strings.Join(fitting, " and "),
			heading,
		)
	}
	return t, nil
}

func has(t table.Table, heading string) bool {
	return slices.ContainsFunc(t.Rows, func(r table.Row) bool {
		return slices.ContainsFunc(r.Cells, func(cell string) bool { return strings.EqualFold(cell, heading) })
	})
}

// readSheet reads one sheet. It reads a time as the spreadsheet displays it, and any other number at full precision.
// The value of a vertically merged cell is repeated in each of its rows.
func readSheet(book *excelize.File, name string) (t table.Table, err error) {
	const formatted, raw = false, true
	shown, err := cellsOf(book, name, formatted)
	if err != nil {
		return t, err
	}
	cells, err := cellsOf(book, name, raw)
	if err != nil {
		return t, err
	}
	for y, row := range shown[:min(len(shown), len(cells))] {
		for x, text := range row[:min(len(row), len(cells[y]))] {
			if strings.Contains(text, ":") {
				cells[y][x] = text
			}
		}
	}
	if err := calculate(book, name, cells); err != nil {
		return t, err
	}
	const withoutValues = true
	merges, err := book.GetMergeCells(name, withoutValues)
	for _, m := range merges {
		x, top, _ := excelize.CellNameToCoordinates(m.GetStartAxis()) // a name that is wrong gives -1
		_, bottom, _ := excelize.CellNameToCoordinates(m.GetEndAxis())
		for y := top; x > 0 && y < min(bottom, len(cells)) && x <= len(cells[top-1]); y++ {
			cells[y] = append(cells[y], make([]string, max(0, x-len(cells[y])))...)
			cells[y][x-1] = cells[top-1][x-1]
		}
	}
	for y, row := range cells {
		t.Add(y+1, row)
	}
	return t, err
}

// calculate works out the formulas that were saved without their values, as programs other than spreadsheets save them.
func calculate(book *excelize.File, sheet string, cells [][]string) error {
	for y, row := range cells {
		for x, value := range row {
			if value != "" {
				continue
			}
			cell, _ := excelize.CoordinatesToCellName(x+1, y+1) // it came from the sheet
			formula, err := book.GetCellFormula(sheet, cell)
			if err == nil && formula != "" {
				row[x], err = book.CalcCellValue(sheet, cell)
			}
			if err != nil {
				const unsaved = "the formula in %s has no saved value, and gives %w; open the file and save it again"
				return fmt.Errorf(unsaved, cell, err)
			}
		}
	}
	return nil
}

// hiddenIn returns an error if a hidden row or column has anything in it, because there is no telling whether the
// author meant it to count.
func hiddenIn(book *excelize.File, sheet string, t table.Table) error {
	const advice = "is hidden; show it if it is to count, or else delete it"
	shown := map[int]bool{}
	for _, row := range t.Rows {
		visible, err := book.GetRowVisible(sheet, row.Line)
		if err == nil && !visible {
			return fmt.Errorf("row %d %s", row.Line, advice)
		}
		for x, cell := range row.Cells {
			if cell == "" || shown[x] {
				continue
			}
			column, _ := excelize.ColumnNumberToName(x + 1) // it came from the sheet
			visible, err := book.GetColVisible(sheet, column)
			if err == nil && !visible {
				return fmt.Errorf("column %s %s", column, advice)
			}
			shown[x] = true
		}
	}
	return nil
}

func cellsOf(book *excelize.File, sheet string, raw bool) (cells [][]string, err error) {
	rows, err := book.Rows(sheet)
	if err != nil {
		return nil, errNotAWorkbook
	}
	for count := 0; rows.Next(); {
		row, err := rows.Columns(excelize.Options{RawCellValue: raw})
		if err != nil {
			return nil, errNotAWorkbook
		}
		cells = append(cells, row)
		count = count + 1 + len(row)
		if count > maxCells {
			return nil, fmt.Errorf("it has more than %d million cells", maxCells/1_000_000)
		}
	}
	return cells, rows.Close()
}

// Choices is a drop-down list for a block of cells, counted from zero. Any other text can be typed there too.
type Choices struct {
	Top, Left, Bottom, Right int
	Items                    []string
}

// WriteWorkbook writes rows as one sheet of an .xlsx file.
// Every cell is text, so that nothing typed there is run or taken for a time of day.
func WriteWorkbook(w io.Writer, sheet string, rows [][]string, lists []Choices) error {
	b := &builder{book: excelize.NewFile(), sheet: sheet}
	b.note(b.book.SetSheetName("Sheet1", sheet))
	b.addRows(rows)
	b.addLists(lists)
	if b.err != nil {
		return b.err
	}
	return b.book.Write(w)
}

// builder fills a workbook, and keeps the first error.
type builder struct {
	book  *excelize.File
	sheet string
	err   error
}

func (b *builder) note(err error) { b.err = cmp.Or(b.err, err) }

// cellName returns an absolute reference, such as $A$1, for a column and a row that are counted from zero.
func cellName(x, y int) string {
	const absolute = true
	name, _ := excelize.CoordinatesToCellName(x+1, y+1, absolute) // if out of range, the call that uses the name fails
	return name
}

// addRows makes the first row and the first column bold, and keeps them in view.
func (b *builder) addRows(rows [][]string) {
	const (
		textFormat = 49
		widthChars = 34
	)
	style := excelize.Style{NumFmt: textFormat, Alignment: &excelize.Alignment{WrapText: true, Vertical: "top"}}
	plain, err := b.book.NewStyle(&style)
	b.note(err)
	style.Font = &excelize.Font{Bold: true}
	style.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"DDE3EA"}}
	bold, err := b.book.NewStyle(&style)
	b.note(err)

	b.note(b.book.SetColStyle(b.sheet, "A:Z", plain))
	b.note(b.book.SetColWidth(b.sheet, "A", "Z", widthChars))
	frozen := &excelize.Panes{Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2", ActivePane: "bottomRight"}
	b.note(b.book.SetPanes(b.sheet, frozen))

	for y, row := range rows {
		for x, value := range row {
			cell := cellName(x, y)
			b.note(b.book.SetCellStr(b.sheet, cell, value))
			if x == 0 || y == 0 {
				b.note(b.book.SetCellStyle(b.sheet, cell, cell, bold))
			}
		}
	}
}

// addLists puts each drop-down list's items in a column of a hidden sheet.
func (b *builder) addLists(lists []Choices) {
	const hidden = "Lists"
	_, err := b.book.NewSheet(hidden)
	b.note(err)
	b.note(b.book.SetSheetVisible(hidden, false))

	for x, list := range lists {
		for y, item := range list.Items {
			b.note(b.book.SetCellStr(hidden, cellName(x, y), item))
		}
		const allowBlank = true
		drop := excelize.NewDataValidation(allowBlank)
		drop.Sqref = strings.ReplaceAll(cellName(list.Left, list.Top)+":"+cellName(list.Right, list.Bottom), "$", "")
		drop.SetSqrefDropList(hidden + "!" + cellName(x, 0) + ":" + cellName(x, max(0, len(list.Items)-1)))
		b.note(b.book.AddDataValidation(b.sheet, drop))
	}
}

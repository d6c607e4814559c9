// Package table reads and writes tables of text as spreadsheets save them: CSV with commas, semicolons, tabs or
// bars, and any line end. Package xlsx reads the same tables from workbooks.
package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"hotwash/internal/base/text"
)

// Table is the rows of a file that are not blank.
type Table struct {
	File string
	Rows []Row
}

// Row is one row, with its cells trimmed.
type Row struct {
	Line  int
	Cells []string
}

// Cell returns a cell, or "" if the row has none there.
func (r Row) Cell(i int) string {
	if i < 0 || i >= len(r.Cells) {
		return ""
	}
	return r.Cells[i]
}

// separatorLine matches a first line like "sep=;", by which Excel names a file's separator.
var separatorLine = regexp.MustCompile(`(?i)^"?sep=(.)"?[ ,;\t]*(\n|$)`)

// MaxBytes is the size of the largest table, and of a workbook once it is unpacked.
const MaxBytes = 64 << 20

// Read parses a CSV file's contents.
func Read(file string, data []byte) (Table, error) {
	if len(data) > MaxBytes {
		return Table{}, fmt.Errorf("%s: the file is larger than %d MB", file, MaxBytes>>20)
	}
	text, err := Decode(data)
	if err != nil {
		return Table{}, fmt.Errorf("%s: %w", file, err)
	}
	separator := guessSeparator(text)
	if m := separatorLine.FindStringSubmatch(text); m != nil {
		separator, _ = utf8.DecodeRuneInString(m[1])
		text = "\n" + text[len(m[0]):]
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = separator != '\t'
	t := Table{File: file}
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return t, nil
		}
		if err != nil {
			return t, fmt.Errorf("%s: %w", file, err)
		}
		line, _ := reader.FieldPos(0)
		t.Add(line, cells)
	}
}

// Add appends a row from a line of the file, unless the row is blank.
func (t *Table) Add(line int, cells []string) {
	for i, cell := range cells {
		cells[i] = Tidy(unescapeFormula(cell))
	}
	if slices.ContainsFunc(cells, func(c string) bool { return c != "" }) {
		t.Rows = append(t.Rows, Row{line, cells})
	}
}

// AsCSV returns the table as text, with each row on the line that it came from.
func (t Table) AsCSV() string {
	var rows [][]string
	for _, row := range t.Rows {
		blankLines := max(0, row.Line-len(rows)-1)
		rows = append(rows, make([][]string, blankLines)...)
		rows = append(rows, row.Cells)
	}
	var text strings.Builder
	_ = Write(&text, rows) // which cannot fail
	return text.String()
}

// Tidy trims a cell and makes each run of white space one space.
func Tidy(cell string) string { return strings.Join(strings.Fields(cell), " ") }

// Decode returns a file's text as UTF-8, with "\n" for every line end. It reads the same encodings as text.Decode.
func Decode(data []byte) (string, error) {
	decoded, err := text.Decode(data)
	if err != nil {
		return "", fmt.Errorf("%w; save it as CSV or .xlsx", err)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(string(decoded)), nil
}

// guessSeparator returns the separator that occurs on the most lines.
func guessSeparator(text string) rune {
	best, most := ',', 0
	for _, separator := range ",;\t|" {
		count := 0
		for line := range strings.Lines(text) {
			if strings.ContainsRune(strings.TrimSpace(line), separator) {
				count++
			}
		}
		if count > most {
			best, most = separator, count
		}
	}
	return best
}

// formulaStarts are the characters with which a spreadsheet would run a cell as a formula.
const formulaStarts = "=+-@"

// Write writes rows as CSV. A cell that a spreadsheet would run gets a leading apostrophe, which Read removes.
func Write(w io.Writer, rows [][]string) error {
	out := csv.NewWriter(w)
	for _, row := range rows {
		row = slices.Clone(row)
		for i, cell := range row {
			row[i] = AsText(cell)
		}
		if err := out.Write(row); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// AsText returns a cell in a form that a spreadsheet will not run as a formula.
func AsText(cell string) string {
	_, parseErr := strconv.ParseFloat(cell, 64)
	if parseErr != nil && strings.IndexAny(strings.TrimLeft(cell, " \t\r\n"), formulaStarts) == 0 {
		return "'" + cell
	}
	return cell
}

// unescapeFormula removes the apostrophe that AsText puts before a cell that looks like a formula.
func unescapeFormula(cell string) string {
	rest, quoted := strings.CutPrefix(cell, "'")
	if quoted && strings.IndexAny(rest, formulaStarts) == 0 {
		return rest
	}
	return cell
}

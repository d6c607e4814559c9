// Package table reads and writes CSV as spreadsheets save it: with commas,
// semicolons or tabs, in UTF-8, UTF-16 or Windows-1252, with any line end.
package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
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

var separatorLine = regexp.MustCompile(`(?i)^"?sep=(.)"?[ ,;\t]*(\n|$)`)

// Read parses a file's contents.
func Read(file string, data []byte) (Table, error) {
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
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	t := Table{File: file}
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return t, nil
		} else if err != nil {
			return t, fmt.Errorf("%s: %w", file, err)
		}
		for i, cell := range cells {
			cells[i] = Tidy(unshield(cell))
		}
		if slices.ContainsFunc(cells, func(c string) bool { return c != "" }) {
			line, _ := reader.FieldPos(0)
			t.Rows = append(t.Rows, Row{line, cells})
		}
	}
}

// Tidy trims a cell and makes each run of white space one space.
func Tidy(cell string) string { return strings.Join(strings.Fields(cell), " ") }

// Decode returns the text of a file in any of those encodings, with plain line ends.
func Decode(data []byte) (string, error) {
	var fallback transform.Transformer = transform.Nop
	switch {
	case len(data) > 1 && data[0] != 0 && data[1] == 0:
		fallback = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case len(data) > 1 && data[0] == 0 && data[1] != 0:
		fallback = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	case !utf8.Valid(data):
		fallback = charmap.Windows1252.NewDecoder()
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(fallback), data)
	if err != nil || bytes.IndexByte(text, 0) >= 0 {
		return "", errors.New("this is not a text file; save it as CSV")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(string(text)), nil
}

// guessSeparator picks the one that is on the most lines.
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
			if strings.IndexAny(cell, formulaStarts) == 0 {
				row[i] = "'" + cell
			}
		}
		if err := out.Write(row); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func unshield(cell string) string {
	if rest, quoted := strings.CutPrefix(cell, "'"); quoted && strings.IndexAny(rest, formulaStarts) == 0 {
		return rest
	}
	return cell
}

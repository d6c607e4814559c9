package table

import (
	"encoding/csv"
	"errors"
	"io"
	"strings"
)

// This file is blocks of cells as spreadsheets put them on the clipboard, with tabs between them.

// WriteBlock returns some cells as text that a spreadsheet will paste as cells, and never run as formulas.
func WriteBlock(rows [][]string) string {
	var lines []string
	for _, row := range rows {
		var line strings.Builder
		out := csv.NewWriter(&line)
		out.Comma = '\t'
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = AsText(cell)
		}
		_ = out.WriteAll([][]string{cells}) // which cannot fail
		lines = append(lines, strings.TrimSuffix(line.String(), "\n"))
	}
	return strings.Join(lines, "\n") + "\n"
}

// ReadBlock reads the cells that were copied from a spreadsheet. An empty line is a row with one empty cell.
func ReadBlock(copied string) (rows [][]string, err error) {
	copied, err = Decode([]byte(copied))
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(strings.NewReader(copied))
	reader.Comma = '\t'
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true

	nextLine := 1
	emptyUpTo := func(line int) {
		for ; nextLine < line; nextLine++ {
			rows = append(rows, []string{""})
		}
	}
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			emptyUpTo(strings.Count(copied, "\n") + 1)
			return rows, nil
		}
		if err != nil {
			return nil, err
		}

		line, _ := reader.FieldPos(0)
		emptyUpTo(line)
		nextLine += 1 + strings.Count(strings.Join(cells, ""), "\n")
		for i, cell := range cells {
			cells[i] = Tidy(unescapeFormula(cell))
		}
		rows = append(rows, cells)
	}
}

package table

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func TestFilesAreReadAsSpreadsheetsSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("Unit\tGo\r\nSüd\thold\r\n")
	require.NoError(t, err)
	for name, text := range map[string]string{
		"plain":        "Unit,Go\nSüd,hold",
		"mark":         "\ufeffUnit,Go\r\nSüd,hold\r\n",
		"semicolons":   "sep=;\nUnit;Go\n;\nSüd;hold\n",
		"Windows-1252": "Unit,Go\rS\xfcd,hold\r",
		"UTF-16":       utf16,
		"spacing":      " Unit , \"Go\"\n\n\u00a0Süd,  hold  \n",
	} {
		got, err := Read("plan.csv", []byte(text))
		require.NoError(t, err, name)
		require.Len(t, got.Rows, 2, name)
		assert.Equal(t,
			[][]string{{"Unit", "Go"}, {"Süd", "hold"}},
			[][]string{got.Rows[0].Cells, got.Rows[1].Cells},
			name,
		)
	}
	_, err = Read("plan.csv", []byte("PK\x03\x04\x00\x00"))
	assert.ErrorContains(t, err, "plan.csv: this is not a text file")
}

func TestACellIsNeverSavedAsAFormula(t *testing.T) {
	var out bytes.Buffer
	require.NoError(t, Write(&out, [][]string{{"=SUM(A1)", `say "go", then`}}))
	assert.Equal(t, "'=SUM(A1),\"say \"\"go\"\", then\"\n", out.String())
	back, err := Read("plan.csv", out.Bytes())
	require.NoError(t, err)
	assert.Equal(t, []string{"=SUM(A1)", `say "go", then`}, back.Rows[0].Cells)
}

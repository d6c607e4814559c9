package xlsx

import (
	"bytes"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func FuzzRead(f *testing.F) {
	var book bytes.Buffer
	require.NoError(f, WriteWorkbook(&book, "Plan", [][]string{{"Unit", "One"}, {"A", "hold"}}, nil))
	cases := []string{
		"Unit,One\nA,\"x\ny\"\n",
		"sep=;\r\nTitle\r\n\r\n;Unit;One\r\n;A;caf\xe9",
		"\xff\xfeU\x00n\x00i\x00t\x00\t\x00A\x00",
		book.String(),
	}
	for _, seed := range cases {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if read, err := ReadOrCSV("f", data, "Unit"); err == nil {
			assert.True(t, utf8.ValidString(read.AsCSV()))
		}
	})
}

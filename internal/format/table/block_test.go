package table

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestABlockIsReadAsASpreadsheetCopiesIt(t *testing.T) {
	cases := map[string][][]string{
		"hold":                            {{"hold"}},
		"move to 10, 20\r\n":              {{"move to 10, 20"}},
		"hold\t\r\n\twait 1:00\r\n":       {{"hold", ""}, {"", "wait 1:00"}},
		"\r\nhold\r\n\r\nreport\r\n\r\n":  {{""}, {"hold"}, {""}, {"report"}, {""}},
		"\"move to\nFlag\"\thold\nreport": {{"move to Flag", "hold"}, {"report"}},
	}
	for copied, want := range cases {
		got, err := ReadBlock(copied)
		require.NoError(t, err)
		assert.Equal(t, want, got, "%q", copied)
	}
}

func TestABlockComesBackAsItWentAndHoldsNoFormula(t *testing.T) {
	rows := [][]string{{""}, {"=SUM(A1)"}, {`move to "CP 1"`}, {""}}
	copied := WriteBlock(rows)
	assert.Contains(t, copied, "'=SUM")

	back, err := ReadBlock(copied)
	require.NoError(t, err)
	assert.Equal(t, rows, back)
}

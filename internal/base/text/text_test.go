package text

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNamesMatchWhateverTheirCaseAndSpacing(t *testing.T) {
	cases := map[string]string{"CP Ash": "cp  ASH", "Вяз": "ВЯЗ", "Süd": "SU\u0308D", "Βήτα": "ΒΗΤΑ", "Λόφος": "ΛΟΦΟΣ"}
	for a, b := range cases {
		assert.True(t, Same(a, b), a)
	}
	assert.False(t, Same("Süd", "Sud"))
}

func TestOrdinals(t *testing.T) {
	assert.Equal(t,
		"1st, 3rd, 11th, 12th and 22nd",
		List([]string{Ordinal(1), Ordinal(3), Ordinal(11), Ordinal(12), Ordinal(22)}, "and"),
	)
}

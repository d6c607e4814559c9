package order

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"hotwash/internal/model/event"
)

func TestTimesThatASpreadsheetReformattedAreRestoredOrRefused(t *testing.T) {
	for _, c := range []struct {
		cell  string
		limit event.Tick
		want  string
	}{
		{"12:30", 30 * event.Minute, "12:30"},
		{"12:30:00", 30 * event.Minute, "12:30"},
		{"12:30:00 PM", 30 * event.Minute, "12:30"},
		{"12:30 AM", 20 * event.Minute, "0:30"},
		{"0.520833333", 30 * event.Minute, "12:30"},
		{"0,520833333", 30 * event.Minute, "12:30"},
		{"1899-12-30 05:00:00", 30 * event.Minute, "5:00"},
		{"1900-01-01 01:15:00", 30 * event.Minute, "25:15"},
		{"00:12:30", 30 * event.Minute, "0:12:30"},
		{"1:10:00", 120 * event.Minute, "1:10:00"},
		{"1:10:00 AM", 120 * event.Minute, ""},
	} {
		got := restoreTimes([]string{c.cell}, c.limit)[0]
		assert.Equal(t, c.want, got.text, c.cell)
		assert.Equal(t, c.want == "", got.err != nil, c.cell)
	}
}

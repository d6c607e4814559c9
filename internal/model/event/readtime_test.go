package event

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestATimeHasOneMeaningInEveryForm(t *testing.T) {
	for seconds, forms := range map[float64][]string{
		0:    {"0", "H+0", "H-hour", "H+00"},
		7:    {"7s", "7 sec", "H+7s", "0:07", "7 seconds"},
		420:  {"H+7", "h + 07", "7 min", "7m", "7 Minutes", "H+7 min.", "H-hour + 7", "7:00"},
		150:  {"2m30s", "2 min 30 s", "2 minutes and 30 seconds", "2.5 min", "2,5 min", "H+2.5"},
		5400: {"1h 30m", "1.5 hours", "H+90", "1:30:00"},
	} {
		for _, text := range forms {
			at, err := ParseTime(text)
			require.NoError(t, err, text)
			assert.InDelta(t, seconds, at.Seconds(), 0, text)
		}
	}
}

func TestATimeWithTwoMeaningsIsRefusedWithBoth(t *testing.T) {
	for text, want := range map[string][2]float64{
		"7":      {420, 7},
		"8.15":   {495, 489},
		"H+8.15": {495, 489},
		"H+0145": {6300, 105},
	} {
		_, err := ParseTime(text)
		var ambiguous *AmbiguousTimeError
		require.ErrorAs(t, err, &ambiguous, text)
		for i, reading := range ambiguous.Readings {
			at, err := ParseTime(reading)
			require.NoError(t, err, reading)
			assert.InDelta(t, want[i], at.Seconds(), 0, reading)
		}
	}
}

func TestAProgramsNumberIsSeconds(t *testing.T) {
	for text, seconds := range map[string]float64{"750": 750, "12.5": 12.5, "H+7": 420, "7m": 420} {
		at, err := ParseTimeOrSeconds(text)
		require.NoError(t, err, text)
		assert.InDelta(t, seconds, at.Seconds(), 0, text)
	}
}

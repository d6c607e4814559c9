package report

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/internal/model/event"
)

func TestIntervalsMatchHandCalculations(t *testing.T) {
	// Wilson, 8 of 10 at z = 1.96: (0.8 + 0.1921 ± 1.96 × 0.16001) / 1.38415.
	wins := share(append(slices.Repeat([]float64{1}, 8), 0, 0))
	assert.InDeltaSlice(t, []float64{0.8, 0.4902, 0.9433}, []float64{wins.value, wins.low, wins.high}, 1e-4)
	// 1 to 5: a standard error of √0.5, and t = 2.776 for four degrees of freedom.
	m := mean([]float64{1, 2, 3, 4, 5})
	assert.InDeltaSlice(t, []float64{3, 1.037, 4.963}, []float64{m.value, m.low, m.high}, 1e-3)
	assert.True(t, math.IsNaN(mean([]float64{7}).low))
}

func trial(plan string, wounded ...int) experiment.Trial {
	t := experiment.Trial{Plan: plan}
	for _, n := range wounded {
		t.Scores = append(t.Scores, game.Score{
			Outcome:    event.Success,
			Duration:   60,
			Casualties: map[event.Side]int{event.Blue: n},
		})
	}
	return t
}

func TestAComparisonClaimsADifferenceOnlyWhenItIsClear(t *testing.T) {
	page := Comparison([]experiment.Trial{
		trial("careful", 1, 2, 3, 4, 5),
		trial("rush", 5, 7, 6, 9, 9),
		trial("lucky", 0, 6, 1, 2, 4),
	})
	assert.Regexp(t, `careful +3.0 +1.0 to 5.0 +\| +-+o-+ +\|`, page)
	assert.Regexp(t, `rush +7.2 .* more than careful`, page)
	assert.Regexp(t, `lucky +2.6 .* no clear difference`, page)
	assert.NotContains(t, Comparison([]experiment.Trial{trial("a", 1), trial("b", 9)}), "more than")
}

package panel

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"hotwash/internal/model/scenario"
)

func TestAHintStopsTheClockOnlyWhenItFirstComesUp(t *testing.T) {
	g := NewGuide(
		[]scenario.Hint{{Stage: "plan", Pause: true}, {Stage: "execute"}, {Stage: "execute", Pause: true}},
		"execute",
	)
	var pauses []bool
	for _, g.at = range []int{0, 1, 1, 0, 1, 2} {
		pauses = append(pauses, g.Pauses())
	}
	assert.Equal(t, []bool{false, true, false, false, false, false}, pauses)
}

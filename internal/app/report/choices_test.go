package report

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/internal/model/event"
	"hotwash/internal/testkit"
)

func TestTheDropDownOffersTheObjectiveAndOrdersWithTwoPlaces(t *testing.T) {
	b, err := game.Brief(game.Setup{
		Mission: testkit.File(t,
			"m.lua",
			testkit.Drill(`objectives = { objective "Take it" { cleared = { 220, 100 } } },`),
		),
	})
	require.NoError(t, err)
	orders := usualOrders(b.Vocabulary(event.Blue), b.Scenario().Objectives)
	assert.Subset(t, orders, []string{"hold", "move to Flag", "clear 220 100", "support by fire 220 100 from Flag"})
	assert.NotContains(t, orders, "fly to Flag")
}

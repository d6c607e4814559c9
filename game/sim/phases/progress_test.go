package phases

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/ai/knowledge"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/world"
)

type logged []event.Body

func (l *logged) Add(body event.Body, _ event.ID, _ ...event.ID) event.ID {
	*l = append(*l, body)
	return event.ID(len(*l))
}

func TestAGoCodeThatNoPhaseWaitsForChangesNothingBeforeTheFirstPhase(t *testing.T) {
	waiting := order.Phase{Name: "One", Starts: []order.Start{{Code: "HAMMER"}}}
	for _, plan := range []*order.Plan{{}, {Phases: []order.Phase{waiting}}} {
		var log logged
		progress := New(Setting{Known: &knowledge.Side{Side: event.Blue}, World: &world.World{Log: &log}}, plan)
		progress.GoCode("ANVIL", event.First)
		require.Len(t, log, 1)
		assert.Equal(t, event.RadioUnable, log[0].(*event.Radio).Kind)
	}
}

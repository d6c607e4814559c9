package behaviour

import (
	"bytes"
	"context"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/recording"
	"hotwash/internal/testkit"
)

func TestATimeMeansTheSameInAPlanAnOrderLuaAndAQuestion(t *testing.T) {
	t.Parallel()
	for _, written := range []string{"H+1", "1 min", "60s"} {
		p := drill{
			fields: `time_limit = "H+2", triggers = { trigger { at = "` + written + `", run = function() end } },`,
			plan:   "Unit,Wait,Go\nStarts,at H+0,at " + written + "\n1st Platoon,hold,hold",
			orders: written + ",2nd Platoon,hold",
		}.play(t)
		var seconds []float64
		for _, e := range p.Recording().Events() {
			switch body := e.Body.(type) {
			case *event.Trigger:
				seconds = append(seconds, e.Tick.Seconds())
			case *event.Order:
				if body.Source == event.FromFrago || body.Phase == "Go" {
					seconds = append(seconds, e.Tick.Seconds())
				}
			}
		}
		require.Len(t, seconds, 3, written)
		assert.InDeltaSlice(t, []float64{60, 60, 60}, seconds, 1, written)
		assert.Equal(t, 2*event.Minute, p.Recording().TimeLimit)

		recorded, err := event.ParseTime(strings.TrimPrefix(p.Recording().BluePlan.Phases[1].Starts, "at "))
		require.NoError(t, err)
		assert.Equal(t, event.Minute, recorded, written)
		answer, err := p.Ask(p.who("1st Platoon"), 0, "what is your mission at "+written+"?")
		require.NoError(t, err)
		assert.InDelta(t, 60, answer.T, 0, written)
	}
}

func TestABareNumberInATableIsRefusedWithBothReadingsAndItsLine(t *testing.T) {
	t.Parallel()
	const both = `"7" could be 7 min or 7s`
	for want, run := range map[string]game.Run{
		"at.csv:2: Starts, One: " + both:   {Plan: testkit.File(t, "at.csv", "Unit,One\nStarts,at 7")},
		"bare.csv:2: Starts, One: " + both: {Plan: testkit.File(t, "bare.csv", "Unit,One\nStarts,7")},
		"orders.csv:3: " + both: {
			Orders: testkit.File(t, "orders.csv", "Time,Unit,Order\n0,,hold\n7,,hold"),
		},
	} {
		b, err := game.Brief(game.Setup{Mission: testkit.File(t, "m.lua", testkit.Drill(""))})
		require.NoError(t, err)
		_, err = b.Run(context.Background(), run)
		assert.ErrorContains(t, err, want)
	}
}

func TestARecordingOfTheFirstReleaseShowsItsStartsAsTheSecondsThatTheyWere(t *testing.T) {
	t.Parallel()
	released, err := recording.Open(filepath.Join(testkit.Root(), "test", "compat", "testdata", "format-1", "run.mcap"))
	require.NoError(t, err)
	header := released.Header
	header.BluePlan.Phases = []order.Heading{{Starts: "at H+7"}, {Starts: "90 or on HAMMER"}, {Starts: "at H+7:00"}}
	var file bytes.Buffer
	w, err := recording.NewWriter(&file, header)
	require.NoError(t, err)
	_, err = w.Close()
	require.NoError(t, err)

	reopened, err := recording.Read(file.Bytes())
	require.NoError(t, err)
	want := []order.Heading{{Starts: "at H+00:07"}, {Starts: "at H+01:30 or on HAMMER"}, {Starts: "at H+7:00"}}
	assert.Equal(t, want, reopened.BluePlan.Phases)
}

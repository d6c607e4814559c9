package experiment

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
	"hotwash/internal/testkit"
)

func TestALongRunKeepsABoundedNumberOfSnapshotsSpreadThroughIt(t *testing.T) {
	const vigil = `time_limit = "2:00:00", blue = { team "Watch" { at = "Start" } },
		objectives = { objective "Never" { cleared = "House" } },
		sample_plan = matrix { { "Unit", "Wait" }, { "Starts", "at H+1:59:00" }, { "Watch", "move to Flag" } },`
	setup := game.Setup{Mission: testkit.File(t, "vigil.lua", testkit.Drill(vigil)), Seed: 1}
	recorded, err := game.RunInMemory(t.Context(), setup, game.Run{})
	require.NoError(t, err)
	rec, err := recording.Read(recorded)
	require.NoError(t, err)
	require.Greater(t, rec.End(), mostSnapshots*snapshotEvery)
	replay, err := NewReplay(rec)
	require.NoError(t, err)

	_, err = replay.snapshotBefore(t.Context(), event.Latest, nil)
	require.NoError(t, err)
	require.Len(t, replay.snapshots, mostSnapshots)
	for i, later := range replay.snapshots[1:] {
		assert.LessOrEqual(t, later.state.Now()-replay.snapshots[i].state.Now(), 3*snapshotEvery)
	}
}

package bench

import (
	"testing"

	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/internal/testkit"
)

// BenchmarkRollouts plays batches on every core. Each rollout loads its mission afresh, as the seed may change that.
func BenchmarkRollouts(b *testing.B) {
	// The platoon takes the mill in about eleven minutes, and then waits for an objective that it is never sent to.
	platoon := altered(b, "mill-race",
		`time_limit = "30:00"`, `time_limit = "20:00"`,
		`objectives = {`, `objectives = { objective "Never" { cleared = "Hanger Farm" },`,
	)
	b.Run("platoon", func(b *testing.B) { rollOut(b, platoon, 40) })
	b.Run("treeline", func(b *testing.B) { rollOut(b, testkit.Shared(b, "examples/treeline.lua"), 10) })
}

func rollOut(b *testing.B, mission string, runs int) {
	playedS := 0.0
	for b.Loop() {
		trials, err := experiment.Batch{Setup: game.Setup{Mission: mission}, Runs: runs}.Run(b.Context())
		require.NoError(b, err)
		for _, score := range trials[0].Scores {
			playedS += score.Duration
		}
	}
	b.ReportMetric(float64(runs*b.N)/b.Elapsed().Seconds(), "rollouts/s")
	b.ReportMetric(playedS/60/float64(runs*b.N), "minutes-each")
}

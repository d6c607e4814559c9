package game

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func benchmarkRun(b *testing.B, setup Setup, until time.Duration) {
	for b.Loop() {
		briefing, err := Brief(setup)
		require.NoError(b, err)
		_, err = briefing.Run(b.Context(), Run{Until: &until})
		require.NoError(b, err)
	}
}

// These two are for profiles. The figures in the manual are those of the whole command.
func BenchmarkCompany(b *testing.B) { benchmarkRun(b, Setup{Mission: "company", Seed: 1}, time.Hour) }

func BenchmarkBattalion(b *testing.B) {
	benchmarkRun(b, Setup{Mission: "battalion", Seed: 1}, 8*time.Minute)
}

package bench

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/internal/testkit"
)

// BenchmarkTypicalRuns is the work that scripts/profile measures: fights of every size and of all arms.
func BenchmarkTypicalRuns(b *testing.B) {
	missions := []string{"mill-race", "ridge", "tank-village", "breach", "company", "battalion", testkit.Brigade(b, 5)}
	for b.Loop() {
		for _, mission := range missions {
			_, err := game.RunInMemory(
				b.Context(),
				game.Setup{Mission: mission},
				game.Run{Until: new(12 * time.Minute)},
			)
			require.NoError(b, err)
		}
	}
}

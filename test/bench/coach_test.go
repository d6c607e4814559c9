package bench

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/game/experiment/coach"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
)

// sizes names a mission of the course for each size of force.
var sizes = []struct{ size, mission string }{{"platoon", "mill-race"}, {"company", "ridge"}}

func BenchmarkCommanderSolve(b *testing.B) {
	for _, of := range sizes {
		b.Run(of.size, func(b *testing.B) {
			search := experiment.Search{Setup: game.Setup{Mission: of.mission, Seed: 1}, Effort: experiment.UsualEffort}
			for b.Loop() {
				_, err := search.Run(b.Context())
				require.NoError(b, err)
			}
		})
	}
}

// BenchmarkCommanderCoach coaches a run of the tempting plan. The time of the whole is the benchmark's own.
func BenchmarkCommanderCoach(b *testing.B) {
	for _, of := range sizes {
		b.Run(of.size, func(b *testing.B) {
			setup := game.Setup{Mission: of.mission, Seed: 1}
			recorded, err := game.RunInMemory(b.Context(), setup, game.Run{OwnPlan: "bad"})
			require.NoError(b, err)
			var firstAfter time.Duration
			for b.Loop() {
				began := time.Now()
				review, err := explain.Read(recorded)
				require.NoError(b, err)
				findings, err := review.Findings()
				require.NoError(b, err)

				firstAfter = 0
				c := coach.New(review, findings)
				c.Found = func(so coach.Coaching) {
					if firstAfter == 0 && len(so.Lessons) > 0 {
						firstAfter = time.Since(began)
					}
				}
				_, err = c.Run(b.Context())
				require.NoError(b, err)
			}
			b.ReportMetric(firstAfter.Seconds(), "s-to-first-lesson")
		})
	}
}

// BenchmarkCommanderOpponent gives the longest that a veteran thinks, as a share of the simulated time that he is
// allowed. Under 1, he never holds up a game at real time.
func BenchmarkCommanderOpponent(b *testing.B) {
	for _, mission := range []string{"mill-race", "defence", "delay"} {
		b.Run(mission, func(b *testing.B) {
			briefing, err := game.Brief(game.Setup{Mission: mission, Seed: 1, Opponent: scenario.Veteran})
			require.NoError(b, err)
			worst := 0.0
			for b.Loop() {
				e, err := briefing.Prepare(game.Run{})
				require.NoError(b, err)
				reached := map[float64]time.Time{}
				for !e.Over() {
					frame, events := e.Step()
					reached[frame.Tick.Seconds()] = time.Now()
					for _, happened := range events {
						if made, isEstimate := happened.Body.(*event.Estimate); isEstimate {
							allowed := frame.Tick.Seconds() - made.Since
							worst = max(worst, time.Since(reached[made.Since]).Seconds()/allowed)
						}
					}
				}
			}
			b.ReportMetric(worst, "share-of-time-allowed")
		})
	}
}

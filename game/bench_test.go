package game

import (
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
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
func BenchmarkCompany(b *testing.B) {
	benchmarkRun(b, Setup{Mission: "company", Seed: 1}, time.Hour)
}

func BenchmarkBattalion(b *testing.B) {
	benchmarkRun(b, Setup{Mission: "battalion", Seed: 1}, 8*time.Minute)
}

// quiet returns company at a time when nobody has anything to do.
func quiet(t testing.TB) *exercise {
	b, err := Brief(Setup{Mission: "company", Seed: 1})
	require.NoError(t, err)
	e, err := b.prepare(Run{matrix: &order.Matrix{}})
	require.NoError(t, err)
	t.Cleanup(func() { _, _ = e.close() })
	for e.now() < 3*event.Minute {
		e.step(func(event.Tick) string { return "" })
	}
	return e
}

// BenchmarkQuietTick counts the ticks that allocate, among those that log nothing and hand nothing to the command AI or the recorder.
// The count is the whole process's, so now and then it includes a tick in which Go starts a thread.
func BenchmarkQuietTick(b *testing.B) {
	e := quiet(b)
	var before, after runtime.MemStats
	ticks, allocating := 0.0, 0.0
	for b.Loop() {
		for _, f := range e.forces { // so that its goroutine's work is not counted
			for f.thinking && len(f.replies) == 0 {
				runtime.Gosched()
			}
		}
		last := e.journal.last
		runtime.ReadMemStats(&before)
		e.tick()
		runtime.ReadMemStats(&after)
		if last == e.journal.last && e.now()%handOverEvery != 0 {
			ticks++
			allocating += event.Truth(after.Mallocs > before.Mallocs)
		}
	}
	b.ReportMetric(ticks, "quiet-ticks")
	b.ReportMetric(allocating, "that-allocate")
}

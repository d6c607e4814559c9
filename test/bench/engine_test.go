package bench

import (
	"context"
	"io"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/game/sim"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/recording"
)

// companyAt plays company up to a time, with no recording.
func companyAt(b *testing.B, run game.Run, until event.Tick) (*sim.Worker, *sim.State) {
	briefing, err := game.Brief(game.Setup{Mission: "company", Seed: 1})
	require.NoError(b, err)
	rules, _, err := briefing.ReadRun(&run)
	require.NoError(b, err)
	worker, err := rules.NewWorker()
	require.NoError(b, err)

	state := rules.Start()
	for state.Now() < until {
		worker.StepFrame(state)
	}
	require.Nil(b, state.Ended())
	return worker, state
}

// BenchmarkQuietTick counts the ticks that allocate, among those that log nothing and hand nothing to the command AI.
// The count is the whole process's, so now and then it includes a tick in which Go starts a thread.
func BenchmarkQuietTick(b *testing.B) {
	const handOverEvery = event.Second / 2
	worker, state := companyAt(b, game.Run{Matrix: &order.Matrix{}}, 3*event.Minute)
	var before, after runtime.MemStats
	ticks, allocating := 0.0, 0.0
	for b.Loop() {
		state.PlanOf(state.Rules().Roster.Units[0]) // which waits for the command AI, so that its work is not counted
		runtime.ReadMemStats(&before)
		var events []event.Event
		for range event.TicksPerFrame {
			events = worker.Step(state)
		}
		runtime.ReadMemStats(&after)

		if len(events) == 0 && state.Now()%handOverEvery != 0 {
			ticks += float64(event.TicksPerFrame)
			if after.Mallocs > before.Mallocs {
				allocating++
			}
		}
	}
	b.ReportMetric(ticks, "quiet-ticks")
	b.ReportMetric(allocating, "that-allocate")
}

// BenchmarkFork copies company in the middle of its fight.
func BenchmarkFork(b *testing.B) {
	_, state := companyAt(b, game.Run{}, 30*event.Minute)
	b.ReportAllocs()
	for b.Loop() {
		state.Fork()
	}
	b.ReportMetric(1000*b.Elapsed().Seconds()/float64(b.N), "ms")
}

// BenchmarkSecondWhatIf times a what-if of company from being asked for to having played its first changed frame.
// Each is just short of a snapshot, which is the worst case, and the review has had one what-if before.
func BenchmarkSecondWhatIf(b *testing.B) {
	const at = 40*time.Minute + 29*time.Second
	recorded, err := game.RunInMemory(b.Context(), game.Setup{Mission: "company", Seed: 1}, game.Run{})
	require.NoError(b, err)
	r, err := recording.Read(recorded)
	require.NoError(b, err)
	require.Greater(b, r.End().Duration(), at)
	replay, err := experiment.NewReplay(r)
	require.NoError(b, err)

	start := func(ctx context.Context, typed string) {
		w := replay.WhatIf()
		require.NoError(b, w.Add(at, "4th Platoon", typed))
		w.Until = new(at + 100*time.Millisecond)
		require.NoError(b, w.Rerun(ctx, 0, io.Discard))
	}
	began := time.Now()
	start(b.Context(), "hold")
	first := time.Since(began)

	for b.Loop() {
		start(b.Context(), "move to Crossroads")
	}
	b.ReportMetric(first.Seconds(), "s-for-the-first")
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s-for-each-later")
}

package behaviour

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"hotwash/game"
	"hotwash/game/sim"
	"hotwash/internal/model/event"
	"hotwash/internal/testkit"
	"hotwash/missions"
)

// forkSpans returns how much of a run is played, and how far each fork is followed.
func forkSpans() (run, fork event.Tick) {
	switch {
	case testing.Short(): // as under the race detector
		return 3 * event.Minute, 20 * event.Second
	case testkit.Thorough():
		return event.Latest, 3 * event.Minute
	default:
		return 6 * event.Minute, event.Minute
	}
}

func TestAForkOfEachShippedMissionDoesWhatTheOriginalDoes(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for _, name := range missions.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var run game.Run
			if isHuge(t, name) {
				run.Until = new(6 * time.Minute) // the pins play it whole, and CI has no time to do that twice
			}
			checkForks(t, game.Setup{Mission: name, Seed: 1}, run)
		})
	}
}

func TestAForkOfAGeneratedMissionDoesWhatTheOriginalDoes(t *testing.T) {
	t.Parallel()
	for n := 1; n <= testkit.Cases(4, 30); n++ {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			t.Parallel()
			setup, run := newWhim(n).exercise(t, n)
			checkForks(t, setup, run)
		})
	}
}

func TestAForkOfAFightOfAllArmsDoesWhatTheOriginalDoes(t *testing.T) {
	long(t)
	for n := range testkit.Cases(2, 6) {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			t.Parallel()
			setup, run := allArms(t, n)
			checkForks(t, setup, run)
		})
	}
}

func startState(t *testing.T, setup game.Setup, run game.Run) *sim.State {
	t.Helper()
	b, err := game.Brief(setup)
	require.NoError(t, err)
	rules, orders, err := b.ReadRun(&run)
	require.NoError(t, err)
	state := rules.Start()
	for _, row := range orders {
		state.Schedule(sim.FromOrdersFile(row))
	}
	return state
}

// history is what a run did: each frame's events by its tick, and a frame each second.
type history struct {
	events map[event.Tick][]event.Event
	frames map[event.Tick]*event.Frame
}

// follow steps a state until it ends or a time comes, and calls a function before each tick.
func follow(state *sim.State, until event.Tick, beforeTick func()) (history, error) {
	h := history{events: map[event.Tick][]event.Event{}, frames: map[event.Tick]*event.Frame{}}
	worker, err := state.Rules().NewWorker()
	for err == nil && state.Ended() == nil && state.Now() < until {
		beforeTick()
		h.events[state.Now()+1] = worker.Step(state)
		if state.Now()%event.Second == 0 {
			h.frames[state.Now()] = state.Frame()
		}
	}
	return h, err
}

// checkForks forks a run at a tick picked at random, and has several forks of that go on at once.
func checkForks(t *testing.T, setup game.Setup, run game.Run) {
	const forks = 3
	runFor, forkFor := forkSpans()
	if run.Until != nil {
		runFor = min(runFor, event.TickAt(run.Until.Seconds()))
	}
	name := fnv.New64()
	_, _ = name.Write([]byte(t.Name()))
	dice := rand.New(rand.NewPCG(name.Sum64(), 15))

	// The length of the run is not known beforehand, so each tick takes the place of the one picked so far by chance.
	state := startState(t, setup, run)
	var picked *sim.State
	original, err := follow(state, runFor, func() {
		if dice.IntN(int(state.Now())+2) == 0 {
			picked = state.Fork()
		}
	})
	require.NoError(t, err)

	followed := make([]history, forks)
	var group errgroup.Group
	for i := range followed {
		group.Go(func() (err error) {
			followed[i], err = follow(picked.Fork(), min(state.Now(), picked.Now()+forkFor), func() {})
			return err
		})
	}
	require.NoError(t, group.Wait())

	for _, fork := range followed {
		require.NotEmpty(t, fork.events)
		for tick := picked.Now() + 1; tick <= picked.Now()+event.Tick(len(fork.events)); tick++ {
			require.Equal(t,
				original.events[tick], fork.events[tick], "forked at tick %d, at tick %d", picked.Now(), tick,
			)
			require.Equal(t,
				original.frames[tick], fork.frames[tick], "forked at tick %d, at tick %d", picked.Now(), tick,
			)
		}
	}
}

const countingTriggers = `
  triggers = (function()
    local count = 0
    local function counted(game)
      count = count + 1
      game:bookmark("number " .. count .. ", roll " .. math.random(1000000))
    end
    return { trigger { at = "5s", run = counted }, trigger { at = "40s", run = counted }, trigger { at = "80s", run = counted } }
  end)(),`

func bookmarksUntil(worker *sim.Worker, state *sim.State, until event.Tick) []string {
	var notes []string
	for e := range worker.Rollout(state, until) {
		if mark, ok := e.Body.(*event.Bookmark); ok {
			notes = append(notes, mark.Text)
		}
	}
	return notes
}

func TestATriggerThatKeepsACountGoesOnCountingInEachFork(t *testing.T) {
	t.Parallel()
	state := startState(t,
		game.Setup{Mission: testkit.File(t, "m.lua", testkit.Drill(countingTriggers)), Seed: 1},
		game.Run{},
	)
	worker, err := state.Rules().NewWorker()
	require.NoError(t, err)
	require.Len(t, bookmarksUntil(worker, state, 10*event.Second), 1)
	first, second := state.Fork(), state.Fork()

	original := bookmarksUntil(worker, state, 90*event.Second)
	require.Len(t, original, 2)
	assert.Contains(t, original[0], "number 2,")
	assert.Contains(t, original[1], "number 3,")

	assert.Equal(t, original, bookmarksUntil(worker, first, 90*event.Second), "on the worker that has counted on")
	other, err := state.Rules().NewWorker()
	require.NoError(t, err)
	assert.Equal(t, original, bookmarksUntil(other, second, 90*event.Second), "on a new worker")
}

func TestWhatAForkDoesLeavesTheOriginalAlone(t *testing.T) {
	t.Parallel()
	setup := game.Setup{Mission: testkit.File(t, "m.lua", testkit.Drill(testkit.Skirmish)), Seed: 1}
	undisturbed, err := follow(startState(t, setup, game.Run{}), 4*event.Minute, func() {})
	require.NoError(t, err)

	state := startState(t, setup, game.Run{})
	forked := 0
	disturbed, err := follow(state, 4*event.Minute, func() {
		if state.Now()%event.Minute != 7 {
			return
		}
		fork := state.Fork()
		fork.Schedule(sim.Timed{Input: sim.NewDice{Seed: 99}})
		fork.Schedule(sim.Timed{Input: sim.Inject(`game:kill("1st Platoon")`)})
		_, err := follow(fork, state.Now()+event.Minute, func() {})
		require.NoError(t, err)
		forked++
	})
	require.NoError(t, err)
	assert.Positive(t, forked)
	assert.Equal(t, undisturbed, disturbed)
}

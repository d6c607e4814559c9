package behaviour

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/internal/model/event"
	"hotwash/internal/testkit"
)

func (p played) whatIf() *experiment.WhatIf {
	w, err := experiment.NewWhatIf(p.Recording())
	require.NoError(p.t, err)
	return w
}

func (p played) rerun(w *experiment.WhatIf, dice int) played {
	var out bytes.Buffer
	require.NoError(p.t, w.Rerun(context.Background(), dice, &out))
	r, err := explain.Read(out.Bytes())
	require.NoError(p.t, err)
	return played{r, p.t}
}

func (p played) eventsBefore(at event.Tick) []event.Event {
	return slices.DeleteFunc(slices.Clone(p.Recording().Events()), func(e event.Event) bool { return e.Tick >= at })
}

// withoutFiles plays a mission that has a map, a task and orders in files of their own, and then removes them all.
func withoutFiles(t *testing.T) played {
	mission := testkit.File(t, "m.lua", `mission "M" { map = "yard", time_limit = "6:00",
		blue = { commander { at = { 20, 20 } }, squad "Ours" { at = { 30, 60 } }, squad "Spare" { at = { 30, 20 } } }, red = { cell "Guards" { at = "House", size = one_of { 2, 3, 4 } } },
		sample_plan = matrix { { "Unit", "One", "Two" }, { "Starts", "at 0s", "at 1:30" }, { "Ours", "stroll to 100 60", "clear House" } },
		objectives = { objective "Win" { cleared = "House" } } }`)
	folder := filepath.Dir(mission)
	require.NoError(t,
		os.WriteFile(
			filepath.Join(folder, "yard.lua"),
			[]byte(`map "Yard" { size = { 250, 120 }, building "House" { at = { 200, 60 }, size = { 10, 8 } } }`),
			0o644,
		),
	)
	tasks := filepath.Dir(testkit.File(
		t,
		"own.lua",
		`task "stroll" { phrase = "stroll to {target:place}", method "slowly" { steps = function(unit, order) return { step(unit, "move", order) } end } }`,
	))
	p := play(t,
		game.Setup{Mission: mission, Tasks: tasks, Seed: 7},
		game.Run{Orders: testkit.File(t, "o.csv", "Time,Unit,Order\n40s,Spare,move to 90 20")},
	)
	require.NoError(t, os.RemoveAll(folder))
	require.NoError(t, os.RemoveAll(tasks))
	return p
}

func TestAWhatIfNeedsOnlyTheRecordingAndIsTheSameUpToItsChange(t *testing.T) {
	t.Parallel()
	p := withoutFiles(t)
	same := p.rerun(p.whatIf(), 0)
	assert.Equal(t, p.Recording().Digest(), same.Recording().Digest())
	assert.Nil(t, p.PartingFrom(same.Review))

	w := p.whatIf()
	require.NoError(t, w.Add(time.Minute, "spare", "support by fire House from 120 20"))
	added := p.rerun(w, 0)
	assert.Equal(t, p.eventsBefore(event.Minute), added.eventsBefore(event.Minute))
	assert.NotEqual(t, p.Recording().Digest(), added.Recording().Digest())
	assert.Regexp(
		t,
		`^The runs part at 01:00: only in the what-if, Spare got the order "support by fire House from 120 20".* The first to go another way is \w+ \w+ of Spare`,
		p.PartingFrom(added.Review).Text,
	)
	assert.Equal(t,
		added.Recording().Digest(),
		added.rerun(added.whatIf(), 0).Recording().Digest(),
		"a what-if is a recording like any other",
	)

	for unit, at := range map[string]event.Tick{"Spare": 40 * event.Second, "Ours": 90 * event.Second} {
		w = p.whatIf()
		require.NoError(t, w.Withdraw(int(p.who(unit).Unit.Orders.Last().ID)))
		without := p.rerun(w, 0)
		assert.Equal(t, p.eventsBefore(at), without.eventsBefore(at))
		assert.Len(t, without.who(unit).Unit.Orders, len(p.who(unit).Unit.Orders)-1)
	}
	require.ErrorContains(t, w.Withdraw(1), "not an order")
}

func TestNewDiceChangeOnlyWhatComesAfterTheirMoment(t *testing.T) {
	t.Parallel()
	p := withoutFiles(t)
	w := p.whatIf()
	w.From = new(100 * time.Second)
	rolled := p.rerun(w, 1)
	assert.Equal(t, p.eventsBefore(100*event.Second), rolled.eventsBefore(100*event.Second))
	assert.Equal(t, rolled.Recording().Digest(), rolled.rerun(rolled.whatIf(), 0).Recording().Digest())

	require.NoError(t, w.Add(100*time.Second, "Spare", "hold"))
	rolledOut, _, err := w.Trials(context.Background(), 3)
	require.NoError(t, err)
	w.Summaries = true
	trials, _, err := w.Trials(context.Background(), 3)
	require.NoError(t, err)
	assert.Equal(t,
		rolled.Recording().Digest(),
		trials[1].Runs[0].Digest,
		"the runs without the change have the same dice",
	)
	digests := map[string]bool{}
	for _, run := range slices.Concat(trials[0].Runs, trials[1].Runs) {
		digests[run.Digest] = true
	}
	assert.Len(t, digests, 6)
	for i, trial := range trials {
		assert.Equal(t, trial.Scores, rolledOut[i].Scores)
	}
}

func TestAnotherEnginesRecordingIsNotRerun(t *testing.T) {
	t.Parallel()
	p := withoutFiles(t)
	p.Recording().Seed++ // as if the rules had changed under the same version
	require.ErrorContains(t, p.whatIf().Rerun(context.Background(), 0, io.Discard), "cannot be rerun exactly")
	p.Recording().Engine = "v0.0.1"
	_, err := experiment.NewWhatIf(p.Recording())
	require.ErrorContains(t, err, "recorded by Hotwash v0.0.1 and this is development, so it cannot be rerun exactly")
	assert.NotEmpty(t, p.ask("Ours", event.Minute, "why"))
}

func TestTakingCommandGoesOnLiveFromTheMoment(t *testing.T) {
	t.Parallel()
	p := withoutFiles(t)
	w := p.whatIf()
	w.From = new(30 * time.Second)
	var out bytes.Buffer
	_, _, live, err := w.TakeCommand(&out)
	require.NoError(t, err)
	assert.Equal(t, 30*event.Second, live.News().Frame.Tick)
	require.NoError(t, live.Order("Spare", "move to 30 100"))
	live.SetSpeed(1e4)
	<-live.Done()
	r, err := explain.Read(out.Bytes())
	require.NoError(t, err)
	mine := played{r, t}
	assert.Equal(t, p.eventsBefore(30*event.Second), mine.eventsBefore(30*event.Second))
	require.Len(t, mine.who("Spare").Unit.Orders, 1, "the order that was given at 00:40 is not given again")
	assert.Equal(t, "move to 30 100", mine.who("Spare").Unit.Orders[0].Body.(*event.Order).Text)
}

// fromHHour is the digest of the drill as it plays with some orders, and no snapshots.
func fromHHour(t *testing.T, d drill, orders string) string {
	d.orders = orders
	return d.play(t).Recording().Digest()
}

func TestWhatIfsThatShareSnapshotsPlayAsRunsFromHHourWould(t *testing.T) {
	t.Parallel()
	const stateful = `local given = 0
		task "pace" { phrase = "pace", method "further each time" { steps = function(unit)
			given = given + 1
			return { step(unit, "move", { target = unit.position:toward({ 300, 60 }, 10 * given) }) }
		end } }`
	for name, d := range map[string]drill{
		"with triggers that count": {fields: testkit.Skirmish + countingTriggers},
		"with a task that counts":  {fields: testkit.Skirmish, tasks: stateful, orders: "40s,2nd Platoon,pace\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := d.play(t)
			replay, err := experiment.NewReplay(p.Recording())
			require.NoError(t, err)
			typed := "move to Flag"
			if d.tasks != "" {
				typed = "pace"
			}

			cases := []time.Duration{100 * time.Second, 45 * time.Second, 60 * time.Second, 121 * time.Second}
			for _, at := range cases {
				w := replay.WhatIf()
				require.NoError(t, w.Add(at, "2nd Platoon", typed))
				row := fmt.Sprintf("%.0fs,2nd Platoon,%s\n", at.Seconds(), typed)
				assert.Equal(t, fromHHour(t, d, d.orders+row), p.rerun(w, 0).Recording().Digest(), at)
			}
		})
	}
}

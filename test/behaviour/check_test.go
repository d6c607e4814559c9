package behaviour

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/internal/model/event"
	"hotwash/internal/testkit"
	"hotwash/missions"
)

func lines(remarks []game.Remark) (all []string) {
	for _, r := range remarks {
		all = append(all, fmt.Sprintf("%s:%d: %s", filepath.Base(r.File), r.Line, r.Message))
	}
	return all
}

func TestEverythingThatShipsPassesTheCheck(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("../../[at]*/*/*.lua")
	require.NoError(t, err)
	kinds := map[string]bool{}
	for _, name := range append(missions.Names(), files...) {
		v := game.Check(game.Setup{Mission: name, Seed: 1}, "")
		kinds[v.Kind] = true
		assert.Empty(t, append(v.Errors, v.Warnings...), name)
	}
	assert.Equal(t, map[string]bool{"mission": true, "map": true, "tasks": true, "catalog": true}, kinds)
}

func TestTheCheckFindsEveryMistakeAtOnceButNotTheirEchoes(t *testing.T) {
	t.Parallel()
	source := strings.NewReplacer(
		`floors = 2`,
		`flors = 2`,
		`{ 130, 120 }`,
		`{ 130 }`,
		`"15:00"`,
		`"soon"`,
		`"2nd Platoon" { at = "Start"`,
		`"2nd Platoon" { at = "Strat"`,
	).
		Replace(testkit.Drill(`values = { ["rifle.rang"] = 1 },`))
	plan := testkit.File(t,
		"plan.csv",
		"Unit,One,Two\n1st Platoon,move to Flag,clear Hose\n2nd Platoon/1st Squad,hold,",
	)
	got := lines(game.Check(game.Setup{Mission: testkit.File(t, "m.lua", source)}, plan).Errors)
	require.Len(t, got, 6, got)
	cases := []string{
		`m.lua:4: building "House": unknown field`,
		"m.lua:8: ",
		"m.lua:12: ",
		"m.lua:16: ",
		`m.lua:18: mission "Drill": unknown game value`,
		`plan.csv:2: 1st Platoon, Two: unknown building or area "Hose"`,
	}
	for _, want := range cases {
		assert.Contains(t, strings.ReplaceAll(strings.Join(got, "\n"), "area or building", "building or area"), want)
	}
}

func TestTheCheckLooksUpATaskFilesSteps(t *testing.T) {
	t.Parallel()
	path := testkit.File(t, "own.lua", `task "rest" {
		-- step(unit, "not this one")
		method "m" { steps = function(unit) return { step(unit, "hodl") } end },
	}`)
	assert.Equal(t,
		[]string{`own.lua:3: unknown task "hodl"; the nearest is "hold"`},
		lines(game.Check(game.Setup{Mission: path}, "").Errors),
	)
}

func TestEachWarningShowsOnAPlanMadeForItAndNotOnASoundOne(t *testing.T) {
	t.Parallel()
	const head = "Unit,One,Two\n"
	const objective = `objectives = { objective "Win" { cleared = "House" } },`
	for want, d := range map[string]drill{
		"": {
			plan: head + "1st Platoon,support by fire House from Flag,\n2nd Platoon,,clear House",
		},
		"ground in close view of the enemy": {
			plan: head + "1st Platoon,support by fire House from Flag,hold\n2nd Platoon,,clear House",
		},
		"no way there on foot": {plan: head + "1st Platoon,move to Lake,"},
		"the fire would pass over 2nd Platoo": {
			plan: head + "1st Platoon,,support by fire Hut from Start\n2nd Platoon,move to 70 50,",
		},
		"cannot be seen from there":    {plan: head + "1st Platoon,support by fire 230 100 from 20 100,"},
		"the time limit is 15:00":      {plan: head + "Starts,,at 20:00"},
		"only the trainee can send it": {plan: head + "Starts,,on HAMMER"},
		"no order or trigger sends it": {
			plan:   head,
			fields: guards + `red_plan = matrix { { "Unit", "Flee" }, { "Starts", "on ALARM" } },`,
		},
	} {
		v := game.Check(
			game.Setup{Mission: testkit.File(t, "m.lua", testkit.Drill(objective+d.fields))},
			testkit.File(t, "plan.csv", d.plan),
		)
		require.Empty(t, v.Errors)
		if want == "" {
			assert.Empty(t, v.Warnings)
		} else if assert.Len(t, v.Warnings, 1, want) {
			assert.Contains(t, v.Warnings[0].Message, want)
		}
	}
}

func TestPhaseEstimatesAreWithinAThirdOfTheRun(t *testing.T) {
	long(t)
	b, err := game.Brief(game.Setup{Mission: "schoolhouse", Seed: 1})
	require.NoError(t, err)
	plan, _ := b.Read(b.Scenario().SamplePlan)
	_, lengths := b.Appraise(plan, b.Sketch(plan))
	p := play(t, b.Setup(), game.Run{})
	next := len(lengths)
	end := p.Recording().End()
	for _, e := range slices.Backward(p.Facts().Phases) {
		if e.Body.(*event.Phase).Side == event.Blue {
			next--
			assert.InEpsilon(t, (end - e.Tick).Seconds(), lengths[next].Seconds(), 1.0/3)
			end = e.Tick
		}
	}
	assert.Zero(t, next)
}

func TestABatchGivesWhatEachRunWouldAlone(t *testing.T) {
	t.Parallel()
	setup := game.Setup{Mission: testkit.File(t, "m.lua", testkit.Drill(`time_limit = "2:00",
		red = { cell "Guards" { at = one_of { "House", "Hut" }, size = one_of { 1, 2, 3, 4, 5, 6 } } },`))}
	plans := []string{
		testkit.File(t, "a.csv", "Unit,One\n1st Platoon,clear House"),
		testkit.File(t, "b.csv", "Unit,One\n1st Platoon,hold"),
	}
	batch := experiment.Batch{Setup: setup, Plans: plans, Runs: 4, Folder: t.TempDir()}
	trials, err := batch.Run(context.Background())
	require.NoError(t, err)
	sizes := map[int]bool{}
	for i, trial := range trials {
		require.Len(t, trial.Runs, 4)
		setup.Seed = 3
		assert.Equal(t, play(t, setup, game.Run{Plan: plans[i]}).Summary(), trial.Runs[2])
		for _, run := range trial.Runs {
			sizes[run.Sides["red"].Strength] = true
		}
	}
	assert.Greater(t, len(sizes), 1, "one_of follows the seed")
	saved, err := os.ReadDir(batch.Folder)
	require.NoError(t, err)
	assert.Len(t, saved, 8)
	_, err = batch.Run(context.Background())
	assert.ErrorIs(t, err, os.ErrExist)
}

func TestTheCheckTriesEachTrigger(t *testing.T) {
	t.Parallel()
	for action, want := range map[string]string{
		`game:reinforce("Relief")`:          "",
		`game:reinforce("Releif")`:          `m.lua:19: .*"Releif".*"Relief"`,
		`game:order("Relief", "dfend Hut")`: `m.lua:19: .*"dfend`,
		`game:radio("Battalion", "Hello")`:  "m.lua:18: no trigger seems to bring Relief on",
	} {
		source := testkit.Drill(
			`red = { cell "Relief" { at = "Hut", size = 2, reinforcement = true } }, objectives = { objective "Go" { cleared = "Hut" } },
		  triggers = { trigger { at = "1:00", run = function(game) ` + action + ` end } },`,
		)
		v := game.Check(game.Setup{Mission: testkit.File(t, "m.lua", source)}, "")
		assert.Empty(t, v.Errors)
		assert.Regexp(t, "^"+cmp.Or(want, "$"), strings.Join(lines(v.Warnings), "\n"))
	}
}

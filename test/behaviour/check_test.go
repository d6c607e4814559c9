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
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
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
	batch := experiment.Batch{Setup: setup, Plans: plans, Runs: 4, Summaries: true, Folder: t.TempDir()}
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
	require.ErrorIs(t, err, os.ErrExist)

	rolledOut, err := experiment.Batch{Setup: setup, Plans: plans, Runs: 4}.Run(context.Background())
	require.NoError(t, err)
	for i, trial := range trials {
		assert.Equal(t, trial.Scores, rolledOut[i].Scores)
	}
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

// sketched returns a plan's legs, without those that only show where units start, its warnings and its phases' lengths.
func sketched(t *testing.T, fields, plan string) (legs []scenario.Leg, warnings []string, lengths []event.Tick) {
	t.Helper()
	return sketchedIn(t, testkit.Drill(fields), plan)
}

func sketchedIn(t *testing.T, mission, plan string) (legs []scenario.Leg, warnings []string, lengths []event.Tick) {
	t.Helper()
	b := briefed(t, mission)
	matrix, err := b.Plan(testkit.File(t, "plan.csv", plan))
	require.NoError(t, err)
	read, mistakes := b.Read(matrix)
	require.Empty(t, mistakes)
	legs = b.Sketch(read)
	problems, lengths := b.Appraise(read, legs)
	for _, problem := range problems {
		warnings = append(warnings, problem.Error())
	}
	return slices.DeleteFunc(legs, func(leg scenario.Leg) bool { return leg.Phase < 0 }), warnings, lengths
}

func TestThePlanWarnsOfAnInfantryOrderThatCannotWork(t *testing.T) {
	t.Parallel()
	const (
		pair      = `blue = { squad "Ours" { at = "Start" }, squad "Point" { at = "Start" } },`
		held      = pair + `objectives = { objective "Win" { cleared = "House" } },`
		shortGuns = `values = { ["rifle.range"] = 100, ["machine_gun.range"] = 150 },`
		walled    = pair + `map = map "Yard" {
			size = { 300, 200 }, point "Start" { 150, 100 }, wall { { 200, 0 }, { 200, 170 }, height = 4 },
		},`
		inTheOpen = "ground in close view of the enemy"
	)
	for _, c := range []struct{ fields, plan, want string }{
		{pair + noRounds, "assault House", "no ammunition"},
		{pair + noRounds, "suppress House", "no ammunition"},
		{pair + `values = { ["rifle.rounds"] = 0 },`, "seize House", "too few to attack"},
		{pair + noRounds, "move to Flag", ""},

		{plain + pair, "suppress Far", "it is 750 m off, and the unit's weapons reach 600 m"},
		{plain + pair, "support by fire Far from 150 200", "out of range"},
		{plain + pair, "suppress Far from Flag", ""},
		{plain + pair, "move to Flag then shift fire to Far", ""},
		{plain + pair, "observe Far from Start", ""},
		{plain + pair, "isolate Far", ""},
		{plain + pair, "recon Far then suppress Far", ""},
		{pair + shortGuns, "attack by fire House from Start", "reach 150 m"},

		{walled, "suppress 250 100", "cannot be seen from there"},
		{walled, "shift fire to 250 100", "cannot be seen from there"},
		{walled, "suppress 250 100 from 250 190", ""},
		{walled, "assault 250 100 from Start", ""},

		{pair, "follow Ours", "names the unit that is to carry it out"},
		{pair, "follow Point", ""},
		{pair, "suppress Point", "on our own side"},
		{pair, "lift fire", "no fire to lift"},
		{pair, "suppress House then move to Flag then lift fire", "no fire to lift"},
		{pair, "suppress House\nOurs/Team A,lift fire", ""},
		{pair, "assault House from Lake", "no way there"},
		{pair, "clear House from Lake", ""},

		{held, "assault House from Flag", inTheOpen},
		{held, "assault House\nPoint,suppress House", ""},
		{held, "attack House from Flag", ""},
	} {
		_, warnings, _ := sketched(t, c.fields, told(c.plan))
		if c.want == "" {
			assert.Empty(t, warnings, c.plan)
		} else if assert.Len(t, warnings, 1, c.plan) {
			assert.Contains(t, warnings[0], c.want)
		}
	}
}

func TestThePlanWarnsOfDiggingThatTheNextPhaseStops(t *testing.T) {
	t.Parallel()
	const squad = `blue = { squad "Ours" { at = "Start" } },`
	for rows, count := range map[string]int{
		"Ours,dig in at Flag,defend Flag":                      1,
		"Ours,dig in at Flag,":                                 0,
		"Starts,at 0s,at 90s\nOurs,dig in at Flag,defend Flag": 0,
	} {
		_, warnings, _ := sketched(t, squad, "Unit,One,Two\n"+rows)
		assert.Len(t, warnings, count, rows)
	}
}

func TestThePlanWarnsOfAnAssaultThatHoldsUpItsOwnBombs(t *testing.T) {
	t.Parallel()
	const force = `blue = {
		mortars = { bombs = 20, smoke = 8 }, team "Eyes" { at = "Start" }, squad "Ours" { at = { 90, 100 } },
	},`
	for rows, count := range map[string]int{
		"Eyes,fire on House,\nOurs,assault House,":              1,
		"Eyes,fire on House,\nOurs,,assault House":              0,
		"Eyes,fire on House danger close,\nOurs,assault House,": 0,
		"Eyes,fire smoke on House,\nOurs,assault House,":        0,
	} {
		_, warnings, _ := sketched(t, force, "Unit,One,Two\n"+rows)
		if assert.Len(t, warnings, count, rows) && count > 0 {
			assert.Contains(t, warnings[0], "Ours will be within 100 m of the House before the bombs fall")
		}
	}
}

func TestAnAssaultIsSketchedByThePlaceThatItIsFrom(t *testing.T) {
	t.Parallel()
	for order, by := range map[string]geom.Vec{
		"attack House from 200 20":  geom.V(200, 20),
		"assault House from 200 20": geom.V(200, 20),
		"assault House from north":  geom.V(220, 190),
		"clear House from north":    geom.V(220, 190),
	} {
		legs, _, _ := sketched(t, ourSquad, told(order))
		require.Len(t, legs, 1)
		assert.Nil(t, legs[0].FiresOn, order)
		assert.Less(t, legs[0].Path.From(by)[0].Dist(by), 15.0, order)
		assert.Less(t, legs[0].End().Dist(theHouse), 15.0, order)
	}
}

func TestASubUnitThatIsNamedAsAPlaceIsWhereItsParentIs(t *testing.T) {
	t.Parallel()
	legs, _, _ := sketched(t, "", "Unit,One,Two\n1st Platoon,move to Flag,\n2nd Platoon,,move to 1st Platoon/2nd Squad")
	require.Len(t, legs, 2)
	assert.Less(t, legs[1].End().Dist(flag), 5.0)
}

func TestThePlanTimesARunACrawlAndAWait(t *testing.T) {
	t.Parallel()
	for _, order := range []string{"run to 280 180", "crawl to Flag", "wait 2:30"} {
		_, _, lengths := sketched(t, ourSquad, told(order))
		p := drill{fields: ourSquad, plan: told(order), until: lengths[0].Duration() * 3 / 2}.play(t)
		assert.InEpsilon(t, p.completion(p.tasks("")[0]).Seconds(), lengths[0].Seconds(), 1.0/3, order)
	}
}

func TestAMissionHoldsABrigadeAndNoMore(t *testing.T) {
	t.Parallel()
	const crowds = `blue = { commander { at = "Start" } }, civilians = (function()
		local all = { crowd "The rest" { at = "Flag", size = %d } }
		for i = 1, 199 do all[i + 1] = crowd("Crowd " .. i) { at = "Flag", size = 100 } end
		return all end)()`
	const trucks = `blue = (function()
		local all = {}
		for i = 1, %d do all[i] = vehicle("Truck " .. i) { at = "Flag", type = "truck" } end
		return all end)()`
	load := func(fields string, count int) error {
		mission := testkit.File(t, "large.lua", testkit.Drill(fmt.Sprintf(fields, count)))
		_, err := game.Brief(game.Setup{Mission: mission, Seed: 1})
		return err
	}

	const refusal = "a mission holds at most 20000 people and 2000 vehicles"
	require.NoError(t, load(crowds, 99))
	require.ErrorContains(t, load(crowds, 100), refusal)
	require.NoError(t, load(trucks, 2000))
	require.ErrorContains(t, load(trucks, 2001), refusal)
}

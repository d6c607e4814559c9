package behaviour

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/internal/base/geom"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/testkit"
)

const drawn = `Unit,Out,Home
Starts,at H+00:00,when 1st Platoon reaches PL Tin
1st Platoon,move to CP Far along Route Low,
2nd Platoon,,move to NAI 7

Graphic,Kind,Where
Route Low,route,Start to 60 10 to 250 10 to 280 40
PL Tin,phase line,180 0 to 180 60
CP Far,checkpoint,280 40
NAI 7,named area,Flag radius 20
`

func TestAPlansOwnGraphicsAreUsedByNameAndRecorded(t *testing.T) {
	t.Parallel()
	p := drill{plan: drawn, until: 9 * time.Minute}.play(t)
	assert.Regexp(t, `(?s)Home begins, with 1st Platoon at PL Tin.*2nd Platoon: Finished moving to NAI 7`, p.radio())
	begun := p.Facts().Phases.Last().Tick
	assert.Less(t, p.at("1st Platoon", begun).Y, 25.0, "it keeps to the route")
	assert.InDelta(t, 140, p.at("1st Platoon", begun).X, 30)
	_, err := p.Recording().Map.Find("PL Tin")
	assert.NoError(t, err)
}

func TestAPlanWithGraphicsIsSavedAsItWasRead(t *testing.T) {
	t.Parallel()
	m, err := readMatrix(testkit.File(t, "plan.csv", drawn))
	require.NoError(t, err)
	var saved bytes.Buffer
	require.NoError(t, table.Write(&saved, m.Cells()))
	again, err := readMatrix(testkit.File(t, "again.csv", saved.String()))
	require.NoError(t, err)
	assert.Len(t, again.Graphics, 4)
	assert.Equal(t, m.Cells(), again.Cells())
}

func TestEveryMistakeInAPlansGraphicsIsNamed(t *testing.T) {
	t.Parallel()
	plan := testkit.File(
		t,
		"plan.csv",
		"Unit,One\n1st Platoon,hold\nGraphic,Kind,Where\nA,rout,1 1 to 5 5\nB,route,Start\nHouse,checkpoint,5 5\nD,checkpoint,900 5\nE,named area,Flga radius 9\n",
	)
	got := lines(game.Check(game.Setup{Mission: testkit.File(t, "m.lua", testkit.Drill(""))}, plan).Errors)
	require.Len(t, got, 5, got)
	cases := []string{
		`^plan.csv:4: .*the nearest is "route"`,
		`^plan.csv:5: .*two`,
		`^plan.csv:6: .*name`,
		`^plan.csv:7: .*off the map`,
		`^plan.csv:8: .*the nearest is "Flag"`,
	}
	for i, want := range cases {
		assert.Regexp(t, want, got[i])
	}
}

func TestAnOrderCanGiveAGridReference(t *testing.T) {
	t.Parallel()
	b, err := game.Brief(game.Setup{Mission: testkit.File(t, "m.lua", testkit.Drill(""))})
	require.NoError(t, err)
	spot := geom.V(150, 70)
	p := drill{
		orders: "1s,1st Platoon/1st Squad,move to grid " + b.Scenario().Map.Grid().Reference(spot),
		until:  4 * time.Minute,
	}.play(t)
	assert.Less(t, p.at("1st Platoon/1st Squad", p.Recording().End()).Dist(spot), 15.0)
}

func TestAPhaseBeginsWhenTheEnemyIsReportedInAnArea(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: harmless + `red = { cell "Scouts" { at = { 290, 20 }, size = 3 } }, red_plan = matrix { { "Unit", "Go" }, { "Scouts", "weapons hold then move to 100 60" } },
			blue = { squad "Ours" { at = "Start" }, weapons = "hold" },`,
		plan:  "Unit,Wait,Leave\nStarts,,when enemy in Yard\nOurs,hold,move to 20 100",
		until: 5 * time.Minute,
	}.play(t)
	require.Contains(t, p.radio(), "Leave begins, with the enemy at Yard")
	assert.Less(t, p.at("Scouts", p.Facts().Phases.Last().Tick).Dist(geom.V(120, 45)), 70.0)
}

func TestTheSandTableWarnsOfTransportAndBoundaries(t *testing.T) {
	t.Parallel()
	mission := testkit.File(t, "m.lua", testkit.Airfield(`opord = { enemy = { { at = "Depot", size = 4 } } },
		graphics = { boundary "Left" { { 300, 0 }, { 300, 700 } } },
		blue = { platoon "Ours" { at = { 200, 240 } }, helicopter "A" { at = "Pad", seats = 16 }, helicopter "Small" { at = "Park", seats = 5 } },`))
	for plan, want := range map[string]string{
		"Ours,lift to Bridgehead by A,":                   "",
		"Ours,mount A,":                                   "too few seats: 16 for 29 people",
		"Ours,lift to Bridgehead by Small,":               "so it takes 6 lifts",
		"Ours,lift to LZ by A,":                           "the flight comes within",
		"Ours,lift to Wood by A,":                         "is no place to land",
		"Ours,move to 450 300,":                           "the way crosses the boundary Left",
		"Starts,,when Ours reaches Depot\nOurs,hold,hold": "this phase cannot start: no earlier order takes Ours to Depot",
	} {
		v := game.Check(game.Setup{Mission: mission}, testkit.File(t, "plan.csv", "Unit,One,Two\n"+plan))
		require.Empty(t, v.Errors, plan)
		if want == "" {
			assert.Empty(t, v.Warnings)
		} else if assert.Len(t, v.Warnings, 1, plan) {
			assert.Contains(t, v.Warnings[0].Message, want)
		}
	}
}

func TestAPhaseThatFollowsAFailureSaysSo(t *testing.T) {
	t.Parallel()
	p := drill{plan: "Unit,One,Two,Three\n1st Platoon,move to Lake,hold,hold", until: time.Minute}.play(t)
	assert.Regexp(t,
		`(?s)Two begins, although 1st Platoon could not do as ordered.*Three begins, with everyone ready`,
		p.radio(),
	)
}

func TestFlagsAreCarriedHomeAndGroundIsHeld(t *testing.T) {
	t.Parallel()
	const flags = `blue = { flag "Ours" { at = "Start" }, vehicle "Tank" { type = "tank", at = { 40, 30 } } },
		red = { flag "Theirs" { at = { 270, 30 } }, cell "Thief" { at = { 200, 180 }, size = 1 }, weapons = "hold" },
		objectives = { objective "Win" { captures = "Theirs" } },` + harmless
	const raid = `red_plan = matrix { { "Unit", "Go" }, { "Thief", "%s" } },`
	const holding = `blue = { squad "Ours" { at = "Start" }, weapons = "hold" }, red = { cell "Thief" { at = { 160, 20 }, size = 1 }, weapons = "hold" },
		time_limit = "3:00", objectives = { objective "Hold" { holds = "Hut" } },` + harmless
	for want, d := range map[string]drill{
		"success: Win":  {fields: flags, plan: "Unit,Go\nTank,capture the flag"},
		"failure: Win":  {fields: flags + fmt.Sprintf(raid, "capture the flag"), plan: "Unit,Go\nTank,weapons hold"},
		"success: Hold": {fields: holding},
		"failure: Hold": {fields: holding + fmt.Sprintf(raid, "defend Hut")},
	} {
		p := d.play(t)
		s := p.Summary()
		assert.Equal(t, want, s.Outcome+": "+s.Objectives[0].Name, s.Reason)
		assert.Equal(t, want == "success: Hold", p.Recording().End() == 3*event.Minute, want)
	}
}

func readMatrix(path string) (order.Matrix, error) {
	t, err := game.ReadTable(path)
	if err != nil {
		return order.Matrix{}, err
	}
	return order.ReadMatrix(t)
}

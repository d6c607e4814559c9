package behaviour

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"hotwash/game"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/testkit"
)

func briefed(t *testing.T, mission string) *game.Briefing {
	t.Helper()
	b, err := game.Brief(game.Setup{Mission: testkit.File(t, "m.lua", mission), Seed: 1})
	require.NoError(t, err)
	return b
}

func TestAPairThatCouldBeAGridReferenceIsMetresWithAWarning(t *testing.T) {
	t.Parallel()
	const wide = `mission "Wide" { map = map "Wide" { size = { 1200, 1200 } }, blue = { squad "Ours" { at = { 20, 20 } } } }`
	b := briefed(t, wide)
	meant := geom.V(700, 700)
	figures := strings.Fields(b.Scenario().Map.Grid().Reference(meant))
	pair := figures[0][:3] + " " + figures[1][:3]
	target := func(text string) geom.Vec {
		o, err := b.Vocabulary(event.Blue).Parse(text)
		require.NoError(t, err)
		return *o.Commands[0].Args["target"].At
	}

	unclear := b.Vocabulary(event.Blue).Unclear("move to " + pair + " in line")
	require.NotNil(t, unclear)
	assert.Less(t, target(unclear.AsGrid).Dist(meant), 100.0)
	assert.Equal(t, target("move to "+pair), target(unclear.AsMetres))
	assert.Nil(t, b.Vocabulary(event.Blue).Unclear(unclear.AsGrid))
	assert.Nil(t, b.Vocabulary(event.Blue).Unclear(unclear.AsMetres))
	assert.Less(t, target("move to "+figures[0]+" "+figures[1]).Dist(meant), 10.0, "as metres that is off the map")

	verdict := game.Check(b.Setup(), testkit.File(t, "plan.csv", "Unit,Go\nOurs,move to "+pair))
	require.Len(t, verdict.Warnings, 1)
	assert.Equal(t, 2, verdict.Warnings[0].Line)
}

func TestAPointInABuildingIsThatBuildingHoweverItIsNamed(t *testing.T) {
	t.Parallel()
	var ends [][]geom.Vec
	for _, from := range []string{"120 40", "Hut", "Ours", "Theirs"} {
		p := drill{
			fields: `graphics = { checkpoint "Theirs" { at = { 121, 41 } } },`,
			plan:   "Unit,Go\n1st Platoon/1st Squad,support by fire House from " + from + "\n\nGraphic,Kind,Where\nOurs,checkpoint,119 39",
			until:  3 * time.Minute,
		}.play(t)
		var posts []geom.Vec
		for _, man := range p.who("1st Platoon/1st Squad").People() {
			posts = append(posts, p.pose(man.Entity, p.Recording().End()).Flat())
		}
		ends = append(ends, posts)
		assert.Equal(t, ends[0], posts, from)
	}
}

func TestAMissionReadsAPlaceAsAnOrderDoes(t *testing.T) {
	t.Parallel()
	grid := briefed(t, testkit.Drill("")).Scenario().Map.Grid().Reference(geom.V(200, 30))
	for _, written := range []string{"200 30", "200m 30m", "grid " + grid} {
		b := briefed(t, testkit.Drill(`blue = { squad "Ours" { at = "`+written+`" } },`))
		assert.Less(t, b.Scenario().Forces[0].Place.At.Dist(geom.V(200, 30)), 10.0, written)
	}
}

func TestACellPastTheLastColumnIsRefusedWithItsLine(t *testing.T) {
	t.Parallel()
	for want, run := range map[string]game.Run{
		`orders.csv:2: "then hold"`: {
			Orders: testkit.File(t, "orders.csv", "Time,Unit,Order\n5s,1st Platoon,move to Flag, then hold"),
		},
		`plan.csv:4: "60"`: {
			Plan: testkit.File(t, "plan.csv", "Unit,Go\n\nGraphic,Kind,Where\nCP,checkpoint,50, 60"),
		},
	} {
		_, err := briefed(t, testkit.Drill("")).Run(context.Background(), run)
		assert.ErrorContains(t, err, want)
	}
}

func TestAWorkbooksFormulasAreWorkedOutAndItsHiddenRowsAreNamed(t *testing.T) {
	t.Parallel()
	b := briefed(t, testkit.Drill(""))
	book := excelize.NewFile()
	const sheet = "Sheet1"
	read := func() (order.Matrix, error) {
		var saved bytes.Buffer
		require.NoError(t, book.Write(&saved))
		return b.Plan(testkit.File(t, "plan.xlsx", saved.String()))
	}
	require.NoError(t, book.SetSheetRow(sheet, "A1", &[]string{"Unit", "Go"}))
	require.NoError(t, book.SetSheetRow(sheet, "A2", &[]string{"1st Platoon"}))
	require.NoError(t, book.SetCellFormula(sheet, "B2", `"move to "&"Flag"`))
	m, err := read()
	require.NoError(t, err)
	assert.Equal(t, []string{"move to Flag"}, m.Rows[0].Cells)

	require.NoError(t, book.SetRowVisible(sheet, 2, false))
	_, err = read()
	require.ErrorContains(t, err, "row 2 is hidden")

	require.NoError(t, book.SetCellFormula(sheet, "B2", `NOSUCH(1)`))
	_, err = read()
	assert.ErrorContains(t, err, "the formula in B2")
}

func TestAFilesKindComesFromWhatItDoes(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		`local define = mission; define [==[M]==] { map = map "G" { size = { 99, 99 } }, blue = { squad "S" { at = { 9, 9 } } } }`: "mission",
		"--[[\nmission 'Old' {}\n]]\nreturn map [[G]] { size = { 99, 99 } }":                                                       "map",
		`local help = "see the map 'G'"; condition "c" { measure = function() return true end }`:                                   "tasks",
	} {
		verdict := game.Check(game.Setup{Mission: testkit.File(t, "some.lua", source)}, "")
		assert.Equal(t, want, verdict.Kind, source)
		assert.Empty(t, verdict.Errors, source)
	}
}

const stopShort = `task "stop short" {
	phrase = "stop short of {target:place}",
	method "west of it" {
		steps = function(unit, order)
			return { step(unit, "move", { target = %s }) }
		end,
	},
}`

func TestATaskMakesAPlaceFromTwoNumbers(t *testing.T) {
	t.Parallel()
	p := drill{
		tasks:  fmt.Sprintf(stopShort, "{ order.target.x - 40, order.target.y }"),
		orders: "0s,1st Platoon/1st Squad,stop short of Flag", until: 2 * time.Minute,
	}.play(t)
	assert.Less(t, p.last("1st Platoon/1st Squad").Flat().Dist(geom.V(90, 120)), 10.0)
}

func TestCheckTriesEachTask(t *testing.T) {
	t.Parallel()
	faulty := testkit.File(t, "own.lua", fmt.Sprintf(stopShort, "order.target.middle"))
	for _, setup := range []game.Setup{
		{Mission: faulty},
		{Mission: testkit.File(t, "m.lua", testkit.Drill("")), Tasks: filepath.Dir(faulty)},
	} {
		verdict := game.Check(setup, "")
		require.Len(t, verdict.Errors, 1)
		assert.Equal(t, 5, verdict.Errors[0].Line)
	}
}

func TestAHintIsNearInMeaningOrThereIsNone(t *testing.T) {
	t.Parallel()
	words := briefed(t, testkit.Drill("")).Vocabulary(event.Blue)
	for typed, hint := range map[string]string{
		"storm House":    `"assault`,
		"medevac to Hut": `"evacuate`,
		"fortify Flag":   `"dig in`,
		"mvoe to Flag":   `"move to`,
		"delay":          "it goes: delay to PLACE",
		"sing":           "no order is like it",
	} {
		_, err := words.Parse(typed)
		assert.ErrorContains(t, err, hint, typed)
	}
}

func TestAPlanDoesNotWalkToWhatItSmokesOrShells(t *testing.T) {
	t.Parallel()
	b := briefed(t, testkit.Drill(""))
	m, err := b.Plan(testkit.File(t,
		"plan.csv",
		"Unit,Go\n1st Platoon,smoke House\n2nd Platoon,call for fire on House",
	))
	require.NoError(t, err)
	plan, _ := b.Read(m)
	for _, leg := range b.Sketch(plan) {
		assert.Zero(t, leg.Path.Len(), leg.Task)
	}
}

func graphicsPlan(n int) string {
	var plan strings.Builder
	plan.WriteString("Unit,Go\n1st Platoon,move to CP 0\n\nGraphic,Kind,Where\n")
	for i := range n {
		fmt.Fprintf(&plan, "CP %d,checkpoint,%d %d\n", i, 100+i%100, 60+i/100)
	}
	return plan.String()
}

func TestAPlanWithTooManyGraphicsIsRefused(t *testing.T) {
	t.Parallel()
	_, err := briefed(t, testkit.Drill("")).Plan(testkit.File(t, "plan.csv", graphicsPlan(10_001)))
	assert.ErrorContains(t, err, "at most 10000 graphics")
}

func BenchmarkCheckingAPlanWithManyGraphics(b *testing.B) {
	mission := testkit.File(b, "m.lua", testkit.Drill(""))
	for _, n := range []int{1000, 10_000} {
		plan := testkit.File(b, "plan.csv", graphicsPlan(n))
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				require.Empty(b, game.Check(game.Setup{Mission: mission}, plan).Errors)
			}
		})
	}
}

func TestAQuestionReadsAPlaceAsAnOrderDoes(t *testing.T) {
	t.Parallel()
	p := drill{orders: "0s,1st Platoon,move to 60 90\n1:00,1st Platoon,move to House", until: 90 * time.Second}.play(t)
	house := p.Recording().Map.Grid().Reference(geom.V(220, 100))
	moves := p.tasks("move")
	for written, want := range map[string]int{"60 90": 0, "220 100": 1, "grid " + house: 1} {
		answer, err := p.Ask(p.who("1st Platoon"), p.Recording().End(), "why did you move to "+written+"?")
		require.NoError(t, err, written)
		assert.Contains(t, answer.Evidence, moves[want].Created.Cause, written)
	}
}

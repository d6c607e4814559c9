package editor

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/order"
	"hotwash/internal/testkit"
	"hotwash/missions"
)

const written = `-- Written by hand.
local function guards(n) return cell("Guards " .. n) { at = "Barn", size = n } end

mission "Farm" {
  map = map "Farm" {
    size = { 200, 150 },
    building "Barn" { at = { 150,  75 }, size = { 12, 9 } }, -- the target
  },
  blue = { squad "Ours" { at = { 20, 20 } } --[[ one is enough ]] },
  red = { guards(2) },
  sample_plan = matrix { { "Unit", "Go" }, { "Ours", "clear Barn" } },
}
`

func opened(t *testing.T, text string) *Document {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	d, err := Open(testkit.File(t, "farm.lua", text))
	require.NoError(t, err)
	return d
}

func saved(t *testing.T, d *Document) string {
	require.NoError(t, d.Save())
	text, err := os.ReadFile(d.Path)
	require.NoError(t, err)
	return string(text)
}

func (d *Document) field(r Ref, name string) Field {
	fields := d.Fields(r)
	return fields[slices.IndexFunc(fields, func(f Field) bool { return f.Name == name })]
}

func TestOpeningAndSavingAShippedMissionChangesNoByte(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	for _, name := range missions.Names() {
		d, err := Open(name)
		require.NoError(t, err)
		want, _ := missions.Source(name)
		assert.Equal(t, want, saved(t, d), name)
		added, err := d.Add(Objectives, `objective "Extra" { blue_casualties_at_most = 3 }`)
		if name == "battalion" {
			require.ErrorContains(t, err, "made by code")
			continue
		}
		require.NoError(t, err)
		require.NotEqual(t, want, saved(t, d))
		require.NoError(t, d.Remove(added))
		assert.Equal(t, want, saved(t, d), "%s, with an objective added and removed", name)
	}
}

func TestAnEditChangesOnlyWhatItIsAbout(t *testing.T) {
	for _, end := range []string{"\n", "\r\n"} {
		d := opened(t, strings.ReplaceAll(written, "\n", end))
		barn := Ref{Ground, 0}
		require.NoError(t, d.Move(barn, -1, geom.V(5, -10)))
		require.NoError(t, d.Set(barn, d.field(barn, "floors"), "2"))
		require.NoError(t, d.Rename(Ref{Blue, 0}, `Team "X"`))
		_, err := d.Add(Ground, "trees { { 1, 1 }, { 9, 1 }, { 9, 9 } }")
		require.NoError(t, err)
		want := strings.NewReplacer(
			"{ 150,  75 }",
			"{ 155,  65 }",
			"{ 12, 9 } }",
			"{ 12, 9 }, floors = 2 }",
			`"Ours"`,
			`"Team \"X\""`,
			"target\n",
			"target\n    trees { { 1, 1 }, { 9, 1 }, { 9, 9 } },\n",
		).Replace(written)
		assert.Equal(t, strings.ReplaceAll(want, "\n", end), saved(t, d))
		require.ErrorContains(t, d.Remove(Ref{Red, 0}), "made by code, at line 11")
		require.ErrorContains(t, d.Set(barn, d.field(barn, "floors"), "two"), "not a whole number")
		for range 4 {
			d.Undo()
		}
		assert.Equal(t, strings.ReplaceAll(written, "\n", end), saved(t, d))
	}
}

func TestTheOpponentsPlanAndATriggerCanBeMadeFromNothing(t *testing.T) {
	d := opened(t, written)
	require.NoError(t, d.SetCell(RedPlan, "Guards 2", 0, "defend Barn"))
	trigger, err := d.Add(Triggers, "trigger { at = \"5s\", run = function(game)\nend }")
	require.NoError(t, err)
	radio := Actions()[0]
	radio.Fields[0].Text, radio.Fields[1].Text = "HQ", `"); os.exit() --`
	require.NoError(t, d.SetAction(trigger, 0, &radio))
	assert.Equal(t, radio.Fields[1].Text, d.ActionsOf(trigger)[0].Fields[1].Text)
	b, verdict := game.Inspect(d.Setup())
	require.Empty(t, verdict.Errors)
	assert.Len(t, b.Scenario().Triggers, 1)
	assert.Equal(t, []string{"defend Barn"}, b.Scenario().RedPlan.Rows[0].Cells)
}

func TestUnsavedWorkComesBackAfterACrash(t *testing.T) {
	d := opened(t, written)
	require.NoError(t, d.Rename(Ref{}, "Grange"))
	again, err := Open(d.Path)
	require.NoError(t, err)
	assert.Contains(t, again.Notice, "brought back")
	assert.Contains(t, saved(t, again), `mission "Grange"`)
	again, err = Open(d.Path)
	require.NoError(t, err)
	assert.Empty(t, again.Notice)
}

func TestAChangeByAnotherProgramIsLoadedAndNeitherVersionIsLost(t *testing.T) {
	d := opened(t, written)
	require.NoError(t, d.Rename(Ref{}, "Mine"))
	require.NoError(t, os.WriteFile(d.Path, []byte(written+"-- theirs\n"), 0o644))
	require.ErrorContains(t, d.Save(), "another program")
	assert.Contains(t, saved(t, d), "-- theirs")
	d.Undo()
	assert.Contains(t, saved(t, d), `"Mine"`)
}

func TestAWholePlanIsWrittenWithItsPointsAsCoordinatesAndCanBeUndone(t *testing.T) {
	d := opened(t, written)
	made := order.Matrix{
		Phases:   []order.Heading{{Name: "Go", Starts: "at H+00:00"}},
		Rows:     []order.Row{{Unit: "Ours", Cells: []string{"move to Post 1 then move to Post 12"}}},
		Graphics: []order.Graphic{{Name: "Post 1", Where: "10 20 m"}, {Name: "Post 12", Where: "30 40 m"}},
	}
	for range 2 { // the second replaces the first
		require.NoError(t, d.SetPlan(SamplePlan, made))
		read, err := d.Matrix(SamplePlan)
		require.NoError(t, err)
		assert.Equal(t, []string{"move to 10 20 m then move to 30 40 m"}, read.Rows[0].Cells)
		made.Phases[0].Name = "Again"
	}
	d.Undo()
	d.Undo()
	assert.Equal(t, written, saved(t, d))
}

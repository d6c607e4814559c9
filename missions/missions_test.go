package missions

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/testkit"
)

func TestAShippedMissionIsFoundWhateverTheCaseOfItsName(t *testing.T) {
	source, err := os.ReadFile("shipped/schoolhouse.lua")
	require.NoError(t, err)
	m, err := Load("SchoolHouse", 1)
	require.NoError(t, err)
	assert.Equal(t, string(source), m.Scenario().Sources[0].Text)
}

func TestEveryShippedFileIsListed(t *testing.T) {
	files, err := shipped.ReadDir("shipped")
	require.NoError(t, err)
	assert.Len(t, Names(), len(files))
}

func TestAMistakeNamesItsLineAndTheNearestName(t *testing.T) {
	drill := testkit.Drill(`objectives = { objective "Win" { cleared = "House" } },`)
	for _, c := range []struct{ right, wrong, want string }{
		{`floors = 2`, `flors = 2`, `:4: building "House": unknown field "flors"; the nearest is "floors"`},
		{`floors = 2`, `floors = 2.5`, `:4: building "House": floors must be a whole number`},
		{`size = { 6, 5 }`, `size = { 6 }`, `:5: building "Hut": size must be two numbers`},
		{
			`size = { 6, 5 }`,
			`size = { 6, 5 }, doors = { { 1, 1 } }`,
			`:5: building "Hut": the opening at 1, 1 is in no wall`,
		},
		{`"Hut"`, `"house"`, `:5: building "house": another place has this name already`},
		{`{ 130, 120 }`, `{ 130, 0/0 }`, `:8: point "Flag": its place must be two numbers`},
		{`{ 130, 120 }`, `{ 330, 120 }`, `:8: point "Flag": 330 120 is off the map`},
		{`"15:00"`, `"soon"`, `:12: mission "Drill": "soon" is not a time`},
		{
			`commander { at = "Start"`,
			`commander { at = "Strat"`,
			`:14: commander: unknown place "Strat"; the nearest is "Start"`,
		},
		{`platoon "2nd`, `platon "2nd`, `:16: unknown name "platon"; the nearest is "platoon"`},
		{`platoon "2nd`, `crowd "2nd`, `:16: crowd "2nd Platoon": it does not belong here`},
		{`cleared = "House"`, `cleared = "Flag"`, `:18: objective "Win": Flag is a point`},
		{`objectives =`, `objective =`, `:18: mission "Drill": unknown field "objective"; the nearest is "objectives"`},
		{
			`objectives =`,
			`map = "ketleby", objectives =`,
			`:18: mission "Drill": there is no "ketleby.lua" beside the mission: unknown map "ketleby"; the nearest is "kettleby"`,
		},
		{
			`objectives =`,
			`map = "../outside", objectives =`,
			`"../outside.lua": it must be a file in the mission's own folder`,
		},
		{`objectives =`, `sample_plan = matrix { { "Who", "Go" } }, objectives =`, `:18: the header row is missing`},
		{
			`commander {`,
			`vehicle "T" { at = "Start", type = "tnak" }, commander {`,
			`:14: vehicle "T": unknown type "tnak"; the nearest is "tank"`,
		},
		{
			`commander {`,
			`helicopter "H" { at = "Start", seats = -1 }, commander {`,
			`:14: helicopter "H": seats must be`,
		},
		{`squads = 2 }`, `squads = 2, carries = { "smok" } }`, `the nearest is "smoke"`},
		{`objectives =`, `weather = { rain = 2 }, objectives =`, `rain must be`},
		{`objectives =`, `hints = { hint "H" { text = "t", stage = "pln" } }, objectives =`, `the nearest is "plan"`},
		{`cleared = "House"`, `captures = "Banner"`, `:18: objective "Win": `},
		{`size = { 300, 200 },`, `size = { 1e9, 200 },`, `:3: map "Range": size must be two numbers from 20 to 8000`},
	} {
		require.Contains(t, drill, c.right)
		path := testkit.File(t, "drill.lua", strings.Replace(drill, c.right, c.wrong, 1))
		_, err := Load(path, 1)
		require.ErrorContains(t, err, c.want, c.wrong)
		assert.ErrorContains(t, err, path+":")
	}
}

func TestAMapCanBeAFileBesideTheMission(t *testing.T) {
	path := testkit.File(t, "m.lua", `mission "M" { map = "süd", blue = { squad "Вяз" { at = "Süd" } } }`)
	require.NoError(t,
		os.WriteFile(
			filepath.Join(filepath.Dir(path), "süd.lua"),
			[]byte(`map "S" { size = { 90, 90 }, point "Süd" { 5, 5 } }`),
			0o644,
		),
	)
	m, err := Load(path, 1)
	require.NoError(t, err)
	assert.Equal(t, "Süd", m.Scenario().Forces[0].Place.Name)
	assert.Len(t, m.Scenario().Sources, 2, "the recording keeps both files")
}

package behaviour

import (
	"context"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/ai/commander"
	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/testkit"
	"hotwash/missions"
)

const houseToClear = `blue = { platoon "Ours" { at = "Start", squads = 2 } },
	opord = { enemy = { { at = "House", size = 3 } } },
	objectives = { objective "Win" { cleared = "House" } },`

func searchOf(t *testing.T, fields string, schemes ...string) experiment.Search {
	s := experiment.Search{
		Setup:  game.Setup{Mission: testkit.File(t, "m.lua", testkit.Drill(fields)), Seed: 1},
		Effort: 8,
	}
	for _, scheme := range schemes {
		s.Schemes = append(s.Schemes, scenario.Source{Name: "own.lua", Text: scheme})
	}
	return s
}

func TestEveryCourseThatTheSchemesWriteForAShippedMissionCanBeRead(t *testing.T) {
	long(t)
	for _, name := range missions.Names() {
		b, err := game.Brief(game.Setup{Mission: name, Seed: 1}.ForRehearsal())
		require.NoError(t, err)
		courses, err := commander.Courses(b.Problem(&order.Plan{}), commander.Schemes, nil)
		require.NoError(t, err, name)
		if b.Scenario().CourseStep > 0 {
			assert.NotEmpty(t, courses, name)
		}
		for _, c := range courses {
			_, problems := b.Read(c.Plan)
			require.NoError(t, problems.Err(), "%s: %s", name, c.Idea)
		}
	}
}

func TestAPlanThatIsFoundWinsOnOtherDiceAgainstTheTrueEnemy(t *testing.T) {
	long(t)
	for _, mission := range []string{"mill-race", "convoy-ambush"} {
		setup := game.Setup{Mission: mission, Seed: 1}
		found, err := experiment.Search{Setup: setup, Effort: 80}.Run(t.Context())
		require.NoError(t, err)

		batch := experiment.Batch{Setup: setup, Plans: []string{"found"}, Runs: 10}
		batch.Matrices = []order.Matrix{found.Ranking[0].Plan}
		trials, err := batch.Run(t.Context())
		require.NoError(t, err)
		assert.GreaterOrEqual(
			t,
			len(slices.DeleteFunc(trials[0].Scores, func(s game.Score) bool { return !s.Won() })),
			7,
		)
	}
}

func TestASearchIsTheSameWhereverTheTrueEnemyIs(t *testing.T) {
	t.Parallel()
	with := func(red string) experiment.Solution {
		found, err := searchOf(t, houseToClear+red).Run(t.Context())
		require.NoError(t, err)
		return found
	}
	assert.Equal(t,
		with(`red = { cell "Theirs" { at = "House", size = 3 } },`),
		with(`red = { platoon "Theirs" { at = "Hut" } },`),
	)
}

func TestTheManualsSchemeIsWarGamedWithTheRest(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../../docs/solve.md")
	require.NoError(t, err)
	scheme := regexp.MustCompile("(?s)```lua\n(.*?)```").FindStringSubmatch(string(manual))[1]

	search := experiment.Search{Setup: game.Setup{Mission: "outpost", Seed: 1}, Effort: 1}
	search.Schemes = []scenario.Source{{Name: "own.lua", Text: scheme}}
	found, err := search.Run(t.Context())
	require.NoError(t, err)
	isOurs := func(tried commander.Tried) bool { return tried.Scheme == "Crawl in" && tried.Outcomes != nil }
	assert.True(t, slices.ContainsFunc(found.Ranking, isOurs))
}

func TestASearchThatCannotBeMadeSaysWhy(t *testing.T) {
	t.Parallel()
	scheme := func(body string) string {
		return `scheme "Mine" { because = "b", plans = function(problem)
` + body + ` end }`
	}
	proposing := func(row string) string {
		return scheme(`problem:propose { idea = "i", phases = { "One" }, rows = { ` + row + ` } }`)
	}
	onlyAMarch := strings.Replace(houseToClear, "cleared", `unit = "Ours", reaches`, 1)
	for want, search := range map[string]experiment.Search{
		"not been told where the enemy is": searchOf(t, ""),
		"no scheme has a plan":             searchOf(t, onlyAMarch),
		`"Mine" was stopped: own.lua:2`:    searchOf(t, houseToClear, scheme(`while true do end`)),
		"a site that the problem gave":     searchOf(t, houseToClear, scheme(`problem:march({ name = "Lake" }, {})`)),
		`Ours, One: unknown order "hodl"`:  searchOf(t, houseToClear, proposing(`{ "Ours", "hodl" }`)),
		"at most one order for each":       searchOf(t, houseToClear, proposing(`{ "Ours", "hold", "hold" }`)),
	} {
		_, err := search.Run(t.Context())
		require.ErrorContains(t, err, want, want)
	}
}

func TestASearchThatIsStoppedGivesItsBestSoFar(t *testing.T) {
	t.Parallel()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	search := experiment.Search{Setup: game.Setup{Mission: "outpost", Seed: 1}, Effort: 1}
	search.Progress = func(done, total int) {
		if 4*done > 3*total {
			stop()
		}
	}
	found, err := search.Run(ctx)
	require.NoError(t, err)
	assert.True(t, found.Stopped)
	assert.NotEmpty(t, found.Ranking[0].Outcomes)
}

func TestTheMostDangerousEnemyFacesUsOrIsMassed(t *testing.T) {
	t.Parallel()
	suspects := func(enemy string, n int) []scenario.Suspect {
		b, err := game.Brief(
			searchOf(t, `blue = { squad "Ours" { at = "Start" } }, opord = { enemy = `+enemy+` },`).Setup,
		)
		require.NoError(t, err)
		return b.Scenario().MostDangerous(n)
	}

	defender := suspects(`{ { at = "House", size = 8 } }`, 0)[0]
	assert.Contains(t, defender.Does, `defend "House" facing`)

	const twoWays = `{ { at = "House", does = "assault Start" }, { at = "Hut", does = "assault Start" } }`
	for n, way := range []string{"House", "Hut"} {
		for _, attacker := range suspects(twoWays, n) {
			assert.Equal(t, way, attacker.Name)
		}
	}
}

func TestNoAssaultFormsUpAcrossWaterFromItsTarget(t *testing.T) {
	t.Parallel()
	setup := game.Setup{Mission: "causeway", Seed: 1}
	b, err := game.Brief(setup)
	require.NoError(t, err)
	courses, err := experiment.Search{Setup: setup}.Courses()
	require.NoError(t, err)

	const farBankM = 380
	checked := 0
	for _, c := range courses {
		plan, _ := b.Read(c.Plan)
		if formUp := b.Ground(plan).Named("Assault Position 1"); formUp != nil {
			assert.Greater(t, formUp.At.Y, float64(farBankM), c.Idea)
			checked++
		}
	}
	assert.Positive(t, checked)
}

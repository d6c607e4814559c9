package behaviour

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/ai/commander"
	"hotwash/explain"
	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/game/sim"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/testkit"
	"hotwash/missions"
)

// farmAttack has a platoon walk at a farm over a field. Behind a wood, each side has a team that takes no part. Its
// fields are the places of those two, and blue's plan.
const farmAttack = `mission "Farm" {
  map = map "Fields" {
    size = { 900, 900 },
    building "Farm" { at = { 450, 500 }, size = { 16, 10 } },
    trees { { 250, 180 }, { 680, 180 }, { 680, 280 }, { 250, 280 } },
    trees { { 590, 270 }, { 660, 270 }, { 660, 540 }, { 520, 540 }, { 520, 470 }, { 590, 470 } },
    trees { { 0, 700 }, { 900, 700 }, { 900, 790 }, { 0, 790 } },
    point "Assembly" { 450, 210 }, point "Edge" { 330, 276 }, point "Field" { 450, 400 }, point "Copse" { 545, 500 },
  },
  time_limit = "20:00",
  opord = { enemy = { { at = "Farm", size = 9 } } },
  blue = { platoon "Ours" { at = "Assembly", squads = 3 }, team "Cooks" { at = { %d, 30 } } },
  red = { squad "Garrison" { at = "Farm" }, team "Clerks" { at = { %d, 870 } }, mortars = { bombs = 16 } },
  red_plan = matrix { { "Unit", "Hold" }, { "Garrison", "defend Farm facing south" } },
  sample_plan = matrix { %s },
  objectives = { objective "Take it" { cleared = "Farm" } },
}`

const (
	overTheField = `{ "Unit", "Assault" }, { "Ours", "run to Field then clear Farm" }`
	byTheWood    = `{ "Unit", "Deploy", "Assault" },
    { "Ours/1st Squad", "wait 3:00 then support by fire Farm from Edge", "" },
    { "Ours", "move to Copse in column", "clear Farm" }`
)

func playFarm(t *testing.T, red scenario.Opponent, cooksAt, clerksAt int, plan string, run game.Run) *explain.Review {
	mission := testkit.File(t, "farm.lua", fmt.Sprintf(farmAttack, cooksAt, clerksAt, plan))
	recorded, err := game.RunInMemory(t.Context(), game.Setup{Mission: mission, Seed: 1, Opponent: red}, run)
	require.NoError(t, err)
	review, err := explain.Read(recorded)
	require.NoError(t, err)
	return review
}

func estimatesIn(r *explain.Review) (all []event.Estimate) {
	for _, e := range r.Facts().Estimates {
		all = append(all, *e.Body.(*event.Estimate))
	}
	return all
}

func TestTheOpponentDecidesTheSameWhereverAUnitIsThatHeHasNotFound(t *testing.T) {
	long(t)
	run := game.Run{Until: new(6 * time.Minute)}
	for _, red := range []scenario.Opponent{scenario.Novice, scenario.Veteran} {
		decided := estimatesIn(playFarm(t, red, 100, 450, overTheField, run))
		require.Greater(t, len(decided), 1, "he plans, and then thinks again")
		assert.Equal(t, decided, estimatesIn(playFarm(t, red, 800, 450, overTheField, run)), red)
	}
}

func TestAScriptedOpponentDecidesNothing(t *testing.T) {
	t.Parallel()
	assert.Empty(t, estimatesIn(playFarm(t, "", 100, 450, overTheField, game.Run{Until: new(2 * time.Minute)})))
}

func TestARunAgainstAnOpponentIsPlayedAgainExactlyAndHeAnswersForIt(t *testing.T) {
	t.Parallel()
	review := playFarm(t, scenario.Novice, 100, 450, overTheField, game.Run{Until: new(4 * time.Minute)})
	w, err := experiment.NewWhatIf(review.Recording())
	require.NoError(t, err)
	var again bytes.Buffer
	require.NoError(t, w.Rerun(t.Context(), 0, &again))
	rerun, err := explain.Read(again.Bytes())
	require.NoError(t, err)
	assert.Equal(t, review.Summary().Digest, rerun.Summary().Digest)

	first := review.Facts().Estimates[0]
	decided := first.Body.(*event.Estimate)
	who, err := review.Find(decided.Orders[0].Unit)
	require.NoError(t, err)
	answer, err := review.Ask(who, first.Tick+15*event.Second, "why?")
	require.NoError(t, err)
	assert.Contains(t, answer.Evidence, first.ID)
	assert.Contains(t, answer.Answer, decided.Courses[0].Scheme)
}

func TestASearchForRedIsTheSameWhereverBlueIs(t *testing.T) {
	long(t)
	with := func(cooksAt int, plan string) experiment.Solution {
		mission := testkit.File(t, "farm.lua", fmt.Sprintf(farmAttack, cooksAt, 450, plan))
		search := experiment.Search{Setup: game.Setup{Mission: mission, Seed: 1, AsRed: true}, Effort: 1}
		found, err := search.Run(t.Context())
		require.NoError(t, err)
		return found
	}
	found := with(100, overTheField)
	assert.Equal(t, found, with(800, byTheWood))

	b, err := game.Brief(game.Setup{Mission: testkit.File(t, "farm.lua", fmt.Sprintf(farmAttack, 100, 450, byTheWood))})
	require.NoError(t, err)
	_, _, err = b.ReadBoth(b.Scenario().SamplePlan, found.Ranking[0].Plan)
	assert.NoError(t, err)
}

// Nothing reports an error from a built-in book in the middle of a run, so this is where one would show.
func TestEveryBookWorksForEachSideInTheMiddleOfEveryShippedMission(t *testing.T) {
	long(t)
	for _, name := range missions.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b, err := game.Brief(game.Setup{Mission: name, Seed: 1})
			require.NoError(t, err)
			for _, m := range []order.Matrix{b.Scenario().SamplePlan, b.Scenario().BadPlan} {
				plan, _ := b.Read(m)
				remedies, err := commander.Courses(b.Problem(plan), commander.Remedies, nil)
				require.NoError(t, err)
				for _, c := range remedies {
					_, problems := b.Read(c.Plan)
					require.NoError(t, problems.Err(), c.Idea)
				}
			}

			rules, _, err := b.ReadRun(&game.Run{})
			require.NoError(t, err)
			worker, err := rules.NewWorker()
			require.NoError(t, err)
			state := rules.Start()
			for state.Ended() == nil && state.Now() < 7*event.Minute {
				worker.StepFrame(state)
			}
			for _, side := range sim.FightingSides {
				if len(rules.Roster.Of(side)) > 0 {
					tryEveryBook(t, b.Imagine(rules.Plans[side], state.Outlook(side), nil))
				}
			}
		})
	}
}

func tryEveryBook(t *testing.T, pictured *game.Imagined) {
	const aCompanyFight = 200
	courses := []commander.Course{commander.CarryOn}
	for _, book := range []commander.Book{commander.Reactions, commander.Impulses} {
		proposed, err := commander.Courses(pictured.Problem, book, nil)
		require.NoError(t, err)
		read, _ := pictured.Courses(book, nil)
		assert.Equal(t, proposed, read, "every order can be read")
		courses = append(courses, commander.FirstOfEach(read, 1)...)
	}
	if pictured.People() < aCompanyFight {
		_, err := pictured.Play(t.Context(), courses[:min(2, len(courses))], 0, 1)
		require.NoError(t, err)
	}
}

package main

import (
	"cmp"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/game/experiment/coach"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/testkit"
)

// These tests measure the coach and the search on generated ground. They take about an hour, so they run only when
// HOTWASH_GROUND gives a starting number. HOTWASH_SEEDS says how many grounds.

func groundsToMeasureOn(t *testing.T, usual int) *set {
	first, err := strconv.Atoi(os.Getenv("HOTWASH_GROUND"))
	if err != nil {
		t.Skip("it needs HOTWASH_GROUND")
	}
	testkit.Slow(t)
	grounds, _ := strconv.Atoi(os.Getenv("HOTWASH_SEEDS"))
	return newSet(first, cmp.Or(grounds, usual), 1, t.TempDir())
}

// coached is a run of a trial, with its coaching.
type coached struct {
	coach.Coaching
	setup  game.Setup
	run    game.Run
	review *explain.Review
}

func coachOn(t *testing.T, s *set, g stage, tried *trial) (c coached) {
	var err error
	c.setup, c.run, err = s.write(g, variant{trial: tried})
	require.NoError(t, err)
	c.setup.Seed = int64(g.(*ground).number)
	recorded, err := game.RunInMemory(t.Context(), c.setup, c.run)
	require.NoError(t, err)
	c.review, err = explain.Read(recorded)
	require.NoError(t, err)
	findings, err := c.review.Findings()
	require.NoError(t, err)

	began := time.Now()
	c.Coaching, err = coach.New(c.review, findings).Run(t.Context())
	require.NoError(t, err)
	t.Logf("%s on %s, in %.0f s: %s %s", tried.name, g, time.Since(began).Seconds(), c.Result, c.Verdict)
	for _, l := range c.Lessons {
		t.Logf("    %s. %s", l.Heading(), l.Text)
	}
	return c
}

// isBetterAgain plays a lesson's choice and the trainee's on the dice that batch and whatif use.
func (c coached) isBetterAgain(t *testing.T, l coach.Lesson) bool {
	const runs = 20
	if l.Matrix != nil {
		batch := experiment.Batch{Setup: c.setup, Plans: []string{c.run.Plan}, Runs: runs, Skipped: 500}
		own, err := batch.Run(t.Context())
		require.NoError(t, err)
		batch.Plans = []string{""}
		batch.Matrices = []order.Matrix{*l.Matrix}
		better, err := batch.Run(t.Context())
		require.NoError(t, err)
		return beats(better[0].Scores, own[0].Scores)
	}

	w, err := experiment.NewWhatIf(c.review.Recording())
	require.NoError(t, err)
	for _, o := range l.Said {
		require.NoError(t, w.Add(o.At.Duration(), o.Unit, o.Text))
	}
	trials, _, err := w.Trials(t.Context(), runs)
	require.NoError(t, err)
	return beats(trials[0].Scores, trials[1].Scores)
}

func winsIn(scores []game.Score) int {
	return len(slices.DeleteFunc(slices.Clone(scores), func(s game.Score) bool { return !s.Won() }))
}

// lossesIn counts casualties and vehicles, and the dead twice.
func lossesIn(scores []game.Score) (sum int) {
	for _, s := range scores {
		sum += s.Casualties[event.Blue] + s.Killed + s.Wrecked
	}
	return sum
}

// beats reports whether some games have more wins than others, or as many and fewer losses.
func beats(some, others []game.Score) bool {
	return cmp.Or(winsIn(some)-winsIn(others), lossesIn(others)-lossesIn(some)) > 0
}

func count(isOne bool) int {
	if isOne {
		return 1
	}
	return 0
}

// costsOn reports whether a mistake costs 15 points of wins on a ground, or two and a half men. It tells a mistake that
// the coach has missed from one that does no harm there.
func (m planted) costsOn(t *testing.T, s *set, g stage) bool {
	const runs = 20
	var wins, lost []int
	for _, tried := range []*trial{m.sound, m.flawed} {
		setup, run, err := s.write(g, variant{trial: tried})
		require.NoError(t, err)
		trials, err := experiment.Batch{Setup: setup, Plans: []string{run.Plan}, Runs: runs}.Run(t.Context())
		require.NoError(t, err)
		wins = append(wins, winsIn(trials[0].Scores))
		lost = append(lost, lossesIn(trials[0].Scores))
	}
	return wins[0]-wins[1] >= 3 || lost[1]-lost[0] >= 50
}

func TestTheFirstLessonNamesAPlantedMistakeAndItsChoiceIsBetterAgain(t *testing.T) {
	s := groundsToMeasureOn(t, 4)
	var runs, named, costly, choices, betterAgain int
	for _, mistake := range plantedMistakes {
		t.Run(mistake.flawed.name, func(t *testing.T) {
			for _, g := range s.grounds {
				c := coachOn(t, s, g, mistake.flawed)
				isNamed := len(c.Lessons) > 0 && c.Lessons[0].Name == mistake.lesson
				isCostly := isNamed || mistake.costsOn(t, s, g)
				t.Logf("    named: %t, costly: %t", isNamed, isCostly)
				runs++
				named += count(isNamed)
				costly += count(isCostly)
				if len(c.Lessons) == 0 || c.Lessons[0].Grade == coach.Good {
					continue
				}
				choices++
				if c.isBetterAgain(t, c.Lessons[0]) {
					betterAgain++
				}
			}
		})
	}
	t.Logf("named in %d of %d, of which %d cost something", named, runs, costly)
	t.Logf("better again in %d of %d", betterAgain, choices)
	assert.GreaterOrEqual(t, 100*named, 85*runs)
	assert.GreaterOrEqual(t, 10*betterAgain, 9*choices)
}

func TestASoundPlanSeldomGetsAMistakeOrABlunder(t *testing.T) {
	s := groundsToMeasureOn(t, 4)
	var sound []*trial
	for _, mistake := range plantedMistakes {
		if !slices.Contains(sound, mistake.sound) {
			sound = append(sound, mistake.sound)
		}
	}

	runs, blamed := 0, 0
	blames := func(l coach.Lesson) bool { return l.Grade == coach.Mistake || l.Grade == coach.Blunder }
	for _, tried := range sound {
		t.Run(tried.name, func(t *testing.T) {
			for _, g := range s.grounds {
				runs++
				if slices.ContainsFunc(coachOn(t, s, g, tried).Lessons, blames) {
					blamed++
				}
			}
		})
	}
	t.Logf("blamed in %d of %d", blamed, runs)
	assert.Less(t, 10*blamed, runs)
}

func TestASearchDoesAboutAsWellAsTheSoundPlan(t *testing.T) {
	const runs, within = 100, 10
	s := groundsToMeasureOn(t, 20)
	matched := 0
	for i, g := range s.grounds {
		problem := []*trial{flanking, flanking, threePosts}[i%3] // the kinds of ground come round in fours
		setup, run, err := s.write(g, variant{trial: problem})
		require.NoError(t, err)
		setup.Seed = 1
		found, err := experiment.Search{Setup: setup, Effort: experiment.UsualEffort}.Run(t.Context())
		require.NoError(t, err)

		sound, err := experiment.Batch{Setup: setup, Plans: []string{run.Plan}, Runs: runs}.Run(t.Context())
		require.NoError(t, err)
		batch := experiment.Batch{
			Setup:    setup,
			Plans:    []string{""},
			Matrices: []order.Matrix{found.Ranking[0].Plan},
			Runs:     runs,
		}
		solved, err := batch.Run(t.Context())
		require.NoError(t, err)

		wins, target := winsIn(solved[0].Scores), winsIn(sound[0].Scores)
		t.Logf("%s on %s: %d against %d. %s", problem.name, g, wins, target, found.Ranking[0].Idea)
		if wins >= target-within {
			matched++
		}
	}
	t.Logf("matched on %d of %d", matched, len(s.grounds))
	assert.GreaterOrEqual(t, 10*matched, 9*len(s.grounds))
}

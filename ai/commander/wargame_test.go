package commander

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// coins returns courses of which the n-th wins n games in as many as there are courses.
func coins(count int) (courses []Course, umpire Umpire, played *int) {
	for n := range count {
		courses = append(courses, Course{Idea: fmt.Sprint(n)})
	}
	played = new(0)
	return courses, func(_ context.Context, plans []Course, skipped, games int) (all [][]Outcome, _ error) {
		for _, plan := range plans {
			n, _ := strconv.Atoi(plan.Idea)
			var outcomes []Outcome
			for game := range games {
				roll := rand.New(rand.NewPCG(uint64(skipped+game), 1)).IntN(count)
				outcomes = append(outcomes, Outcome{Won: roll < n})
			}
			all = append(all, outcomes)
			*played += games
		}
		return all, nil
	}, played
}

func TestAWarGameFindsOneOfTheBestWithinItsEffort(t *testing.T) {
	for _, count := range []int{1, 2, 3, 7, 20} {
		courses, umpire, played := coins(count)
		ranking, err := WarGame(t.Context(), courses, 2000, umpire)
		require.NoError(t, err)

		best, _ := strconv.Atoi(ranking[0].Idea)
		assert.GreaterOrEqual(t, best, count-1-count/10)
		assert.Len(t, ranking, count)
		assert.Equal(t, Games(count, 2000), *played)
		assert.InDelta(t, 1950, *played, 50)
	}
}

func TestAWarGameThatIsStoppedKeepsItsRankingSoFar(t *testing.T) {
	courses, umpire, _ := coins(8)
	stopped := errors.New("stopped")
	onlyOnce := func(ctx context.Context, plans []Course, skipped, games int) ([][]Outcome, error) {
		if skipped > 0 {
			return nil, stopped
		}
		return umpire(ctx, plans, skipped, games)
	}
	ranking, err := WarGame(t.Context(), courses, 2400, onlyOnce)
	require.ErrorIs(t, err, stopped)
	assert.Equal(t, "7", ranking[0].Idea)
}

func TestOfTwoPlansThatWinAsOftenTheCheaperIsWorthMore(t *testing.T) {
	costing := func(men int) Tried { return Tried{Outcomes: []Outcome{{Won: true, Casualties: men}}} }
	assert.Greater(t, costing(2).Worth(), costing(3).Worth())
	assert.Greater(t, costing(10).Worth(), Tried{Outcomes: []Outcome{{}}}.Worth())
}

package behaviour

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/game/experiment/coach"
	"hotwash/internal/model/event"
	"hotwash/internal/testkit"
)

func coachOf(t *testing.T, review *explain.Review) *coach.Coach {
	findings, err := review.Findings()
	require.NoError(t, err)
	c := coach.New(review, findings)
	c.Runs = 10
	return c
}

// firstLessonOf stops the coach once it has tested the plan, which is when it begins to draw the curve.
func firstLessonOf(t *testing.T, review *explain.Review) coach.Lesson {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	c := coachOf(t, review)
	c.Found = func(so coach.Coaching) {
		if len(so.Curve) > 0 {
			stop()
		}
	}
	coaching, err := c.Run(ctx)
	require.NoError(t, err)
	require.True(t, coaching.Stopped)
	require.NotEmpty(t, coaching.Lessons)
	return coaching.Lessons[0]
}

func TestTheBetterPlanIsTheSameWhereverAnEnemyIsThatWasNotFound(t *testing.T) {
	long(t)
	first := firstLessonOf(t, playFarm(t, "", 100, 100, overTheField, game.Run{}))
	second := firstLessonOf(t, playFarm(t, "", 100, 800, overTheField, game.Run{}))
	assert.Contains(t, []string{"No supporting fire", "Open ground was crossed under fire"}, first.Name)
	assert.Equal(t, first.Matrix.Cells(), second.Matrix.Cells())
}

func TestWhatTheTraineeCouldHaveOrderedIsTheSameWhereverAnEnemyIsThatWasNotFound(t *testing.T) {
	long(t)
	pictured := func(clerksAt int) (*game.Imagined, any) {
		review := playFarm(t, "", 100, clerksAt, overTheField, game.Run{Until: new(3 * time.Minute)})
		replay, err := experiment.NewReplay(review.Recording())
		require.NoError(t, err)
		im, err := replay.Imagine(t.Context(), 2*event.Minute, nil)
		require.NoError(t, err)
		courses, err := im.Courses("reaction", nil)
		require.NoError(t, err)
		require.NotEmpty(t, courses)
		outcomes, err := im.Play(t.Context(), courses, 0, 2)
		require.NoError(t, err)
		return im, []any{courses, outcomes}
	}
	one, weighed := pictured(100)
	other, weighedAgain := pictured(800)
	assert.Equal(t, one.Believed, other.Believed)
	assert.Equal(t, weighed, weighedAgain)
}

func TestAnOrderThatWrecksASoundPlanIsBlamedAndThePlanIsNot(t *testing.T) {
	long(t)
	const given = 100 * event.Second
	orders := testkit.File(t, "o.csv", "Time,Unit,Order\n100s,Ours,run to Field then assault Farm")
	review := playFarm(t, "", 100, 450, byTheWood, game.Run{Orders: orders})
	c := coachOf(t, review)
	coaching, err := c.Run(t.Context())
	require.NoError(t, err)

	require.NotEmpty(t, coaching.Lessons)
	l := coaching.Lessons[0]
	assert.Nil(t, l.Matrix)
	assert.InDelta(t, given.Seconds(), l.T, 1)
	assert.Contains(t, []coach.Grade{coach.Mistake, coach.Blunder}, l.Grade)
	require.Len(t, l.Withdraw, 1)
	assert.Equal(t, given, review.Facts().Event(l.Withdraw[0]).Tick)

	at := slices.IndexFunc(coaching.Curve, func(p coach.Point) bool { return p.T == l.T })
	assert.Greater(t, coaching.Curve[at].Chance, coaching.Curve[at+1].Chance)
	for _, p := range coaching.Curve {
		assert.True(t, p.Low <= p.Chance && p.Chance <= p.High, p)
	}

	recorded, err := c.Show(t.Context(), l)
	require.NoError(t, err)
	better, err := explain.Read(recorded)
	require.NoError(t, err)
	assert.InDelta(t, l.T, review.PartingFrom(better).T, 1)
}

package behaviour

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/testkit"
	"hotwash/missions"
)

// courseMissions returns the shipped missions that are in the course, by name.
func courseMissions(t *testing.T) map[string]*scenario.Scenario {
	course := map[string]*scenario.Scenario{}
	for _, name := range missions.Names() {
		m, err := missions.Load(name, 1)
		require.NoError(t, err)
		if m.Scenario().CourseStep > 0 {
			course[name] = m.Scenario()
		}
	}
	return course
}

func TestTheCourseHasTwelveStepsOrMoreWithAFullOrderAndTwoPlansEach(t *testing.T) {
	t.Parallel()
	course := courseMissions(t)
	assert.GreaterOrEqual(t, len(course), 12)

	steps := map[int]bool{}
	for name, s := range course {
		steps[s.CourseStep] = true
		assert.LessOrEqual(t, s.CourseStep, len(course), name)
		assert.NotEmpty(t, s.Teaches, name)
		assert.NotEmpty(t, s.SamplePlan.Rows, name)
		assert.NotEmpty(t, s.BadPlan.Rows, name)
		assert.NotEmpty(t, s.Sketch, name)
		require.Len(t, s.Paragraphs, 5, name)
		assert.Len(t, s.Paragraphs[0].Parts, 5, name)
		assert.Len(t, s.Paragraphs[2].Parts, 3, name)
	}
	assert.Len(t, steps, len(course), "no two have the same step")
}

func TestTheSeedChangesACourseMissionsEnemyAndNothingThatBlueIsTold(t *testing.T) {
	t.Parallel()
	for name := range courseMissions(t) {
		told, enemies := map[string]bool{}, map[string]bool{}
		for seed := int64(1); seed <= 6; seed++ {
			m, err := missions.Load(name, seed)
			require.NoError(t, err)
			s := m.Scenario()

			papers, err := json.Marshal(s.Papers(event.Blue))
			require.NoError(t, err)
			told[string(papers)] = true
			enemies[fmt.Sprint(s.Papers(event.Red).Forces, s.RedPlan.Cells())] = true
		}
		assert.Len(t, told, 1, name)
		assert.Greater(t, len(enemies), 1, name)
	}
}

// The course takes too long for CI, so scripts/course runs this.
func TestEachCourseMissionIsWonByItsSamplePlanAndLostByItsTemptingOne(t *testing.T) {
	if os.Getenv("HOTWASH_COURSE") == "" {
		t.Skip("scripts/course runs this")
	}
	for name := range courseMissions(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source, _ := missions.Source(name)
			unlimited := testkit.File(t, name+".lua", casualtyLimit.ReplaceAllString(source, "${1}1000"))

			sample, tempting := scoreOf(t, name, "sample"), scoreOf(t, unlimited, "bad")
			assert.GreaterOrEqual(t, 10*sample.wins, 7*sample.runs)
			assert.LessOrEqual(t, 10*tempting.wins, 3*tempting.runs)
		})
	}
}

// casualtyLimit matches a mission's limit, which is lifted for its tempting plan.
var casualtyLimit = regexp.MustCompile(`(blue_casualties_at_most = )\d+`)

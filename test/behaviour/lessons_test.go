package behaviour

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"hotwash/game"
	"hotwash/internal/model/event"
	"hotwash/internal/testkit"
)

// score adds up how a plan has done.
type score struct {
	runs, wins, casualties int
	seconds                float64
}

func (s *score) add(p played) {
	summary := p.Summary()
	assert.Empty(p.t, summary.Faults)
	s.runs++
	if summary.Outcome == "success" {
		s.wins++
	}
	s.seconds += summary.Duration
	s.casualties += summary.Sides["blue"].Killed + summary.Sides["blue"].Wounded
}

func (s score) costsAThirdLessThan(other score) bool {
	return other.casualties > 0 && 3*s.casualties <= 2*other.casualties
}

func (s score) String() string {
	n := float64(s.runs)
	return fmt.Sprintf(
		"%d of %d won, %.1f casualties, %s", s.wins, s.runs, float64(s.casualties)/n, event.TickAt(s.seconds/n),
	)
}

func TestTheTutorialIsWonInUnderTenMinutes(t *testing.T) {
	t.Parallel()
	p := play(t, game.Setup{Mission: "tutorial", Seed: 1}, game.Run{})
	p.checkInvariants()
	assert.Equal(t, 1, won(p))
	assert.Less(t, p.Recording().End(), 10*event.Minute)
}

func TestCaptureTheFlagIsFoughtWithEveryArm(t *testing.T) {
	long(t)
	p := play(t, game.Setup{Mission: "capture-the-flag", Seed: 1}, game.Run{})
	p.checkInvariants()
	assert.Empty(t, p.Summary().Faults)
	fired := map[string]bool{}
	for _, round := range bodies[*event.Fire](p) {
		arm := "people"
		if model := p.Facts().Person(round.Shooter).Platform(); model != nil {
			arm = model.Name
		}
		fired[arm] = true
	}
	assert.Equal(t, map[string]bool{"people": true, "tank": true, "gunship": true}, fired)
}

// temptingPlans lists, for each mission that has a lesson, the plans that make the mistake.
var temptingPlans = map[string][]string{
	"tutorial":      {"bad"},
	"schoolhouse":   {"../../docs/plans/rush.csv", "testdata/schoolhouse-all-rush.csv"},
	"air-assault":   {"bad"},
	"night-raid":    {"bad", "testdata/night-raid-all-rush.csv"},
	"defence":       {"bad"},
	"convoy-ambush": {"bad"},
}

func TestEachSamplePlanWinsAndEachTemptingOneLoses(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for mission, plans := range temptingPlans {
		t.Run(mission, func(t *testing.T) {
			t.Parallel()
			sample := scoreOf(t, mission, "")
			assert.GreaterOrEqual(t, sample.wins, sample.runs*70/100, "sample: %s", sample)
			for _, plan := range plans {
				tempting := scoreOf(t, mission, plan)
				assert.LessOrEqual(t, tempting.wins, tempting.runs*30/100, "%s: %s", plan, tempting)
			}
		})
	}
}

// scoreOf plays a plan over many seeds, and looks closely at the first few runs.
func scoreOf(t *testing.T, mission, plan string) score {
	const inspected = 2
	var s score
	for seed := range int64(manySeeds(t)) {
		p := play(t, game.Setup{Mission: mission, Seed: seed + 1}, game.Run{Plan: plan})
		s.add(p)
		if seed < inspected {
			p.checkInvariants()
		}
	}
	t.Logf("%s: %s", cmp.Or(plan, "sample"), s)
	return s
}

func TestAReplenishmentIsWonByItsSamplePlan(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	sample := scoreOf(t, "replenishment", "")
	tempting := scoreOf(t, "replenishment", "bad")
	assert.GreaterOrEqual(t, sample.wins, sample.runs*70/100)
	assert.True(t, sample.wins-tempting.wins >= sample.runs*30/100 || sample.costsAThirdLessThan(tempting))
}

package behaviour

import (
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

func TestEachSamplePlanBeatsTheTemptingOne(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	const inspected = 3
	seeds := manySeeds(t)
	for mission, badPlan := range map[string]string{
		"schoolhouse":   "../../docs/plans/rush.csv",
		"air-assault":   "bad",
		"night-raid":    "bad",
		"defence":       "bad",
		"convoy-ambush": "bad",
		"replenishment": "bad",
	} {
		t.Run(mission, func(t *testing.T) {
			t.Parallel()
			var sample, bad score
			for seed := range int64(seeds) {
				setup := game.Setup{Mission: mission, Seed: seed + 1}
				good := play(t, setup, game.Run{})
				tempting := play(t, setup, game.Run{Plan: badPlan})
				sample.add(good)
				bad.add(tempting)
				if seed < inspected {
					good.checkInvariants()
					tempting.checkInvariants()
				}
			}
			t.Logf("sample: %s; bad: %s", sample, bad)
			assert.GreaterOrEqual(t, sample.wins, seeds*70/100)
			assert.True(t, sample.wins-bad.wins >= seeds*30/100 || sample.costsAThirdLessThan(bad))
		})
	}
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

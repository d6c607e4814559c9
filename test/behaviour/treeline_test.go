package behaviour

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"hotwash/game"
	"hotwash/internal/testkit"
)

func TestTheTreelineIsTakenByAllArmsTogetherAndNotByRiflemenAlone(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	mission := testkit.Shared(t, "examples/treeline.lua")
	scoreOf := func(plan string, seeds int) (s score) {
		for seed := range int64(seeds) {
			p := play(t, game.Setup{Mission: mission, Seed: seed + 1}, game.Run{Plan: plan})
			s.add(p)
			if seed == 0 {
				p.checkInvariants()
			}
		}
		return s
	}

	verdict := game.Check(game.Setup{Mission: mission, Seed: 1}, "")
	assert.Empty(t, append(verdict.Errors, verdict.Warnings...))

	seeds := manySeeds(t)
	sample, bad := scoreOf("sample", seeds), scoreOf("bad", seeds/2)
	t.Logf("sample: %s; bad: %s", sample, bad)
	assert.GreaterOrEqual(t, 10*sample.wins, 7*sample.runs)
	assert.LessOrEqual(t, 10*bad.wins, 2*bad.runs)
}

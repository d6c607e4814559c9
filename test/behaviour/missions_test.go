package behaviour

import (
	"fmt"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/internal/model/event"
	"hotwash/internal/testkit"
)

func won(p played) int {
	s := p.Summary()
	p.t.Logf(
		"%s seed %d: %s at %s (%s), %+v", s.Mission, s.Seed, s.Outcome, event.TickAt(s.Duration), s.Reason, s.Sides,
	)
	assert.Empty(p.t, s.Faults)
	if s.Outcome == "success" {
		return 1
	}
	return 0
}

func TestCompanyIsABigFightAndIsWon(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	wins := 0
	// Three wins settle it, unless the figures are wanted.
	for seed := int64(0); seed < 5 && (wins < 3 || testing.Verbose()); seed++ {
		p := play(t, game.Setup{Mission: "company", Seed: seed + 1}, game.Run{})
		wins += won(p)
		if seed > 0 {
			continue
		}
		p.checkInvariants()
		s := p.Summary()
		fire := p.Facts().Fire
		assert.GreaterOrEqual(t, s.Entities, 200)
		assert.InDelta(t, 120, s.Sides["blue"].Strength, 10)
		assert.GreaterOrEqual(t, len(p.Recording().Map.Buildings), 60)
		assert.GreaterOrEqual(t, len(fire), 2000)
		assert.GreaterOrEqual(t, fire.Last().Tick-fire[0].Tick, 30*event.Minute)
	}
	assert.GreaterOrEqual(t, wins, 3)
}

// generated is a mission from the generator, on a seed that follows from its number.
func generated(t *testing.T, n int) game.Setup {
	return game.Setup{Mission: testkit.File(t, "generated.lua", testkit.Generated(n)), Seed: int64(n + 1)}
}

func TestGeneratedMissionsAreWon(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	var supported score
	rounds := &tally{}
	for n := range 30 {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			p := play(t, generated(t, n), game.Run{})
			supported.add(p)
			rounds.add(p)
			p.checkInvariants()
		})
	}
	t.Logf("%s; %s", supported, rounds)
	assert.GreaterOrEqual(t, supported.wins, 24)
	assert.Greater(t, rounds.expected, 100.0)
	assert.Less(t, rounds.deviations(), 3.5, "hits agree with their chances: %s", rounds)
}

var redForces = regexp.MustCompile(`(?m)^  red(_plan)? = .*$`)

func TestEveryRoomOfAnEmptyBuildingIsCleared(t *testing.T) {
	long(t)
	for n := 100; n < 100+testkit.Cases(4, 25); n++ {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			p := play(t,
				game.Setup{
					Mission: testkit.File(t, "generated.lua", redForces.ReplaceAllString(testkit.Generated(n), "")),
					Seed:    1,
				},
				game.Run{},
			)
			target, err := p.Recording().Map.Find("Target")
			require.NoError(t, err)
			visited := map[int]bool{}
			for frame := range p.Recording().Frames() {
				for _, pose := range frame.Poses {
					r := p.Recording().Map.RoomAt(pose.Flat().On(pose.Surface))
					if r != nil && p.Facts().Person(pose.Entity).Side == event.Blue {
						visited[r.ID] = true
					}
				}
			}
			for _, r := range p.Recording().Map.RoomsIn(target) {
				assert.True(t, visited[r.ID], "%s on floor %d", r.Name, r.Floor.Level+1)
			}
			assert.Equal(t, "success", p.Summary().Outcome)
			p.checkInvariants()
		})
	}
}

func TestTheExamplePlanAndOrdersRun(t *testing.T) {
	t.Parallel()
	setup := game.Setup{Mission: testkit.Shared(t, "examples/schoolhouse.lua"), Seed: 1}
	p := play(t,
		setup,
		game.Run{Plan: testkit.Shared(t, "examples/plan.csv"), Orders: testkit.Shared(t, "examples/orders.csv")},
	)
	assert.Contains(t, p.radio(), "10:00 Headquarters: Assault begins, on HAMMER.")
	assert.Regexp(t, "11:0[01] 3rd Platoon: Wilco, moving to CP Birch.", p.radio())
	assert.Equal(t, 1, won(p))

	until := 16 * time.Minute
	idle := play(t, setup, game.Run{Plan: testkit.File(t, "idle.csv", "Unit,Wait\n3rd Platoon,hold"), Until: &until})
	assert.Contains(t, idle.radio(), "15:00 Battalion: Half your time is gone.")
}

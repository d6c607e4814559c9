package game

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/internal/event"
	"hotwash/internal/fixture"
)

func won(p played) int {
	s := p.Summary()
	p.t.Logf("%s seed %d: %s at %s (%s), %+v", s.Mission, s.Seed, s.Outcome, event.TickAt(s.Duration), s.Reason, s.Sides)
	assert.Empty(p.t, s.Faults)
	return int(event.Truth(s.Outcome == "success"))
}

func TestCompanyIsABigFightAndIsWon(t *testing.T) {
	long(t)
	wins := 0
	for seed := int64(0); seed < 5 && (wins < 3 || testing.Verbose()); seed++ { // three wins settle it, unless the figures are wanted
		p := play(t, Setup{Mission: "company", Seed: seed + 1}, Run{})
		if wins += won(p); seed > 0 {
			continue
		}
		p.checkInvariants()
		s, fire := p.Summary(), p.Ledger().Fire
		assert.GreaterOrEqual(t, s.Entities, 200)
		assert.InDelta(t, 120, s.Sides["blue"].Strength, 10)
		assert.GreaterOrEqual(t, len(p.Recording().Map.Buildings), 60)
		assert.GreaterOrEqual(t, len(fire), 2000)
		assert.GreaterOrEqual(t, fire.Last().Tick-fire[0].Tick, 30*event.Minute)
	}
	assert.GreaterOrEqual(t, wins, 3)
}

func TestGeneratedMissionsAreWonAndARushCostsMore(t *testing.T) {
	long(t)
	var supported, rush score
	rounds := &tally{}
	for n := range 30 {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			setup := Setup{Mission: fixture.File(t, "generated.lua", fixture.Generated(n)), Seed: 1}
			p := play(t, setup, Run{})
			supported.add(p)
			rounds.add(p)
			p.checkInvariants()
			rush.add(play(t, setup, Run{Plan: "bad"}))
		})
	}
	t.Logf("supported: %s; rush: %s; %s", supported, rush, rounds)
	assert.GreaterOrEqual(t, supported.wins, 24)
	assert.True(t, supported.costsAThirdLessThan(rush))
	assert.Greater(t, rounds.expected, 100.0)
	assert.Less(t, rounds.deviations(), 3.5, "hits agree with their chances: %s", rounds)
}

var redForces = regexp.MustCompile(`(?m)^  red(_plan)? = .*$`)

func TestEveryRoomOfAnEmptyBuildingIsCleared(t *testing.T) {
	long(t)
	for n := 100; n < 125; n++ {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			p := play(t, Setup{Mission: fixture.File(t, "generated.lua", redForces.ReplaceAllString(fixture.Generated(n), "")), Seed: 1}, Run{})
			target, err := p.Recording().Map.Find("Target")
			require.NoError(t, err)
			visited := map[int]bool{}
			for frame := range p.Recording().Frames() {
				for _, pose := range frame.Poses {
					if r := p.Recording().Map.RoomAt(pose.Flat().On(pose.Surface)); r != nil && p.Ledger().Person(pose.Entity).Side == event.Blue {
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

// randomOrders has a trainee say anything that can be said, to anyone, at any time.
func randomOrders(n int) string {
	r := rand.New(rand.NewPCG(uint64(n), 7))
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	place := func() string {
		return pick("Target", "Support", "Attack", "Assembly", fmt.Sprint(150+r.IntN(300), 150+r.IntN(300)))
	}
	var orders strings.Builder
	for range 30 {
		unit := pick("Base", "Assault", "Reserve") + pick("", "", "/1st Squad", "/1st Squad/Team B")
		task := func() string {
			return pick("move to "+place()+pick("", " in line", " in column", " by bounds"), "clear Target", "secure "+place(), "defend "+place(),
				"withdraw to "+place(), "hold", "break contact", "shoot and scoot "+place(),
				pick("give aid", "redistribute ammunition", "evacuate casualties to "+place(), "smoke "+place(), "call for fire on "+place(), "reinforce "+place()),
				pick("mount Truck", "dismount", "lift to "+place()+" by "+pick("Truck", "Bird", "Bird + Truck"), "by hand speed 2 turn 5 in wedge"),
				pick("support by fire ", "ambush ", "observe ")+place()+" from "+place())
		}
		text := pick(task(), task(), task()+" then "+task(), "rejoin", "resume", "report", "cease fire", "shift fire", "weapons "+pick("hold", "free"), task()+" then rejoin")
		if r.IntN(8) == 0 {
			unit, text = pick("Truck", "Bird"), pick("drive to "+place(), "fly to "+place(), "hold", "rejoin", "by hand speed 5 turn 10 climb 1")
		}
		fmt.Fprintf(&orders, "%ds,%s,%s\n", r.IntN(600), pick(unit, unit, unit, unit, unit, "", "Commander"), text)
	}
	return "Time,Unit,Order\n" + orders.String()
}

const transport = `blue = { vehicle "Truck" { at = "Assembly" }, helicopter "Bird" { over = "Assembly" }, mortars = { bombs = 12, smoke = 12 },`

func TestAnyOrdersKeepTheInvariantsAndCanBeAskedAbout(t *testing.T) {
	long(t)
	unfilled := regexp.MustCompile(`[{}%]!|[{}]|<nil>|  | \.|^$`)
	for n := 200; n < 216; n++ {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			setup := Setup{Mission: fixture.File(t, "generated.lua", strings.Replace(fixture.Generated(n), "blue = {", transport, 1)), Seed: int64(n)}
			p := play(t, setup, Run{Orders: fixture.File(t, "orders.csv", randomOrders(n)), Until: new(15 * time.Minute)})
			p.checkInvariants()
			assert.Empty(t, p.Summary().Faults)
			for i, who := range p.Ledger().Subjects() {
				at := p.Recording().End() * event.Tick(i%17) / 16
				for _, question := range explain.Questions() {
					a, err := p.Ask(who, at, question)
					require.NoError(t, err)
					require.NotRegexp(t, unfilled, a.Answer, "%s at %s: %s", who.Name(), at, question)
					for _, id := range a.Evidence {
						require.LessOrEqual(t, p.Ledger().Event(id).Tick, at, "an answer uses nothing from after its time")
					}
					if len(a.Chain) > 0 && a.Kind == "why" {
						require.Zero(t, a.Chain[len(a.Chain)-1].Event.Cause, "a why ends at an order or the mission")
					}
				}
			}
		})
	}
}

func TestTheExamplePlanAndOrdersRun(t *testing.T) {
	t.Parallel()
	setup := Setup{Mission: fixture.Shared(t, "examples/schoolhouse.lua"), Seed: 1}
	p := play(t, setup, Run{Plan: fixture.Shared(t, "examples/plan.csv"), Orders: fixture.Shared(t, "examples/orders.csv")})
	assert.Contains(t, p.radio(), "10:00 Headquarters: Assault begins, on HAMMER.")
	assert.Regexp(t, "11:0[01] 3rd Platoon: Roger, moving to CP Birch.", p.radio())
	assert.Contains(t, p.radio(), "15:00 Battalion: Half your time is gone.")
	assert.Equal(t, 1, won(p))
}

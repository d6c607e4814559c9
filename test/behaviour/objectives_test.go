package behaviour

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/game/fog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/testkit"
)

func TestOpenGroundIsClearedOnlyByGoingThere(t *testing.T) {
	t.Parallel()
	p := drill{
		mission: testkit.Airfield(`blue = { squad "Ours" { at = "Bridgehead" } },
			objectives = { objective "Take it" { cleared = "LZ" } },`),
		orders: "2:00,Ours,move to LZ",
	}.play(t)

	assert.Equal(t, string(event.Success), p.Summary().Outcome)
	assert.Greater(t, p.Recording().End(), 3*event.Minute)
}

func TestAnEnemyWhoGetsThroughEndsTheMissionAndIsNamed(t *testing.T) {
	t.Parallel()
	p := drill{
		mission: testkit.Airfield(`blue = { squad "Ours" { at = "Depot" } },
		red = { vehicle "Runner" { at = { 300, 150 } }, vehicle "Idler" { at = "Pad" } },
		red_plan = matrix { { "Unit", "Go" }, { "Runner", "drive to Park" } },
		objectives = { objective "Stop them" { defeated = { "Runner", "Idler" }, before = "Park" } },`),
	}.play(t)

	assert.Equal(t, string(event.Failure), p.Summary().Outcome)
	assert.Less(t, p.Recording().End(), 2*event.Minute)
	answer := p.ask("Ours", p.Recording().End(), "why did we fail?")
	assert.Contains(t, answer, "Runner")
	assert.NotContains(t, answer, "Idler")
}

func TestEachObjectiveEndsWithAReasonThatIsTrue(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: `time_limit = "1:00", objectives = {
			objective "Losses" { blue_casualties_at_most = 5 },
			objective "Hut" { cleared = "Hut", optional = true },
		},`,
		orders: "5s,Instructor,game:kill('1st Platoon')\n6s,Instructor,game:kill('2nd Platoon')",
	}.play(t)

	summary := p.Summary()
	assert.Equal(t, "every required objective was met", summary.Reason)
	assert.True(t, summary.Objectives[0].Met)
	assert.Contains(t, summary.Objectives[0].Reason, "reached 2")
	assert.False(t, summary.Objectives[1].Met)
	assert.Contains(t, summary.Objectives[1].Reason, "not been entered")
}

func TestAMissionIsLostOnceOnlyItsCommanderIsLeft(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: `blue = { commander { at = "Start" }, vehicle "Truck" { at = "Flag" } },
			objectives = { objective "House" { cleared = "House" } },`,
		orders: "5s,Instructor,game:kill('Truck')",
	}.play(t)
	assert.Equal(t, string(event.Failure), p.Summary().Outcome)
	assert.Less(t, p.Recording().End(), 10*event.Second)
}

func TestASeatIsNotToldOfARulingOnAnEnemyWhomNobodyHasSeen(t *testing.T) {
	t.Parallel()
	p := drill{
		mission: testkit.Airfield(`time_limit = "2:00", blue = { commander { at = "Park" } },
			red = { cell "Squatters" { at = "LZ", size = 2 } },
			objectives = {
				objective "Keep it" { holds = "LZ", optional = true }, objective "Live" { blue_casualties_at_most = 0 },
			},`),
		until: 3 * time.Minute,
	}.play(t)

	p.Recording().Questions = true
	seat := fog.NewViewpoint(event.Blue, &p.Recording().Brief)
	events := p.Recording().Events()
	var toldAt []event.Tick
	for frame := range p.Recording().Frames() {
		n := 0
		for n < len(events) && events[n].Tick <= frame.Tick {
			n++
		}
		told := seat.Events(frame, events[:n])
		events = events[n:]
		for _, e := range told {
			ruling, ok := e.Body.(*event.Objective)
			if ok && !ruling.Met {
				toldAt = append(toldAt, frame.Tick)
			}
		}
	}
	require.Len(t, toldAt, 1)
	assert.Equal(t, p.Recording().End(), toldAt[0])
}

func TestAMissionThatBlueHasGivenUpOnEndsUnlessAnOrderIsToCome(t *testing.T) {
	t.Parallel()
	d := drill{
		fields: `objectives = { objective "Hut" { cleared = "Hut" } },`,
		orders: "0s,1st Platoon,breach Hut then clear Hut",
	}
	givenUp := d.play(t)
	assert.Equal(t, string(event.Failure), givenUp.Summary().Outcome)
	assert.Less(t, givenUp.Recording().End(), 3*event.Minute)
	reason := givenUp.tasks("breach")[0].State(event.Latest).Reason
	answer := givenUp.ask("1st Platoon", givenUp.Recording().End(), "why did we fail?")
	assert.Equal(t, 1, strings.Count(answer, reason), answer)

	d.orders += "\n6:00,2nd Platoon,clear Hut"
	assert.Equal(t, string(event.Success), d.play(t).Summary().Outcome)
}

func TestALeaderKeepsHisSquadsWhenThePlanRegroupsThem(t *testing.T) {
	t.Parallel()
	b := briefed(t, testkit.Drill(""))
	const regrouped = "Unit,Made of,Go\nMixed,1st Platoon/2nd Squad + 2nd Platoon/1st Squad,hold"
	m, err := b.Plan(testkit.File(t, "plan.csv", regrouped))
	require.NoError(t, err)
	plan, problems := b.Read(m)
	require.Empty(t, problems)
	allowed := func(seat, unit string) bool {
		o, err := plan.Vocabulary.Address(unit, "hold")
		require.NoError(t, err)
		return b.Rules(plan, nil).Roster.Allows(scenario.Seat{Name: seat, Role: scenario.Leading}, o) == nil
	}

	assert.True(t, allowed("1st Platoon", "Mixed"))
	assert.True(t, allowed("1st Platoon", "1st Platoon/2nd Squad"))
	assert.True(t, allowed("2nd Platoon", "2nd Platoon/1st Squad"))
	assert.False(t, allowed("2nd Platoon", "Mixed"))
	assert.False(t, allowed("1st Platoon", "2nd Platoon/2nd Squad"))
}

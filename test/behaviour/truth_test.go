package behaviour

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/testkit"
)

// stages lists what has been said on the radio of the first task with a name.
func (p played) stages(task string) []event.Stage {
	var said []event.Stage
	for _, claim := range p.claimsOf(task) {
		if claim.Stage != "" {
			said = append(said, claim.Stage)
		}
	}
	return said
}

func (p played) claimsOf(task string) []*event.Claim {
	p.t.Helper()
	tasks := p.tasks(task)
	require.NotEmpty(p.t, tasks, "there is a task to %s", task)
	var claims []*event.Claim
	for _, message := range bodies[*event.Radio](p) {
		if message.Claim != nil && message.Claim.Task == tasks[0].Task {
			claims = append(claims, message.Claim)
		}
	}
	return claims
}

// reasons names the conditions that the last message about a task gave as its reason.
func (p played) reasons(task string) []string {
	p.t.Helper()
	claims := p.claimsOf(task)
	require.NotEmpty(p.t, claims, p.radio())
	var names []string
	for _, c := range claims[len(claims)-1].Because {
		names = append(names, c.Condition)
	}
	return names
}

// emptyMagazines leaves a unit with no rounds from the start.
func emptyMagazines(unit string) func(*exercise) {
	return func(e *exercise) {
		if e.now() > event.Second {
			return
		}
		for _, id := range e.roster.Find(event.Blue, unit).People() {
			e.world.Rearm(e.world.Entity(id), 0, event.First)
		}
	}
}

func TestAUnitWithNoRoundsIsNotInPositionAndStartsNoPhase(t *testing.T) {
	t.Parallel()
	p := drill{
		plan:   "Unit,Set,Go\nStarts,,when ready\n1st Platoon,support by fire House from Flag,\n2nd Platoon,,move to Hut",
		meddle: emptyMagazines("1st Platoon"),
		until:  5 * time.Minute,
	}.play(t)

	assert.Equal(t, []event.Stage{event.StageAccepted, event.StageNotReady}, p.stages("support by fire"))
	assert.Equal(t, []string{"rounds left"}, p.reasons("support by fire"))
	assert.Empty(t, p.tasks("move"))
}

func TestAnUnhurtUnitWithNoRoundsBlamesItsAmmunition(t *testing.T) {
	t.Parallel()
	p := drill{orders: "5s,1st Platoon,clear House", meddle: emptyMagazines("1st Platoon"), until: time.Minute}.play(t)
	assert.Equal(t, []string{"ammunition to attack"}, p.reasons("clear building"))
}

func TestAnOrderThatIsRefusedOrNotNeededLeavesTheOldTaskRunning(t *testing.T) {
	t.Parallel()
	for order, want := range map[string]struct {
		task  string
		stage event.Stage
	}{
		"1st Platoon,breach House":                {"breach", event.StageGivenUp},
		"1st Platoon/1st Squad,smoke House":       {"smoke", event.StageGivenUp},
		"1st Platoon,evacuate casualties to Yard": {"evacuate casualties", event.StageNotNeeded},
		"1st Platoon,give aid":                    {"give aid", event.StageNotNeeded},
	} {
		p := drill{orders: "0s,1st Platoon,secure Flag\n20s," + order, until: 4 * time.Minute}.play(t)

		assert.Equal(t, []event.Stage{want.stage}, p.stages(want.task), order)
		old := p.tasks("secure")[0].State(event.Latest)
		assert.True(t, old.InPosition, order)
		assert.Len(t, old.Members, len(p.who("1st Platoon").People()), order)
	}
}

func TestAUnitWithNoWoundedEvacuatesAnothers(t *testing.T) {
	t.Parallel()
	p := drill{
		orders: "1s,Instructor,game:wound('2nd Platoon')\n5s,1st Platoon,evacuate casualties to Flag",
		until:  5 * time.Minute,
	}.play(t)

	casualty := bodies[*event.Casualty](p)[0].Entity
	assert.Less(t, p.pose(casualty, p.Recording().End()).Flat().Dist(geom.V(130, 120)), 20.0)
	assert.Equal(t, []event.Stage{event.StageAccepted, event.StageFinished}, p.stages("evacuate casualties"))
}

func TestACrewNamesWhatStoppedIt(t *testing.T) {
	t.Parallel()
	p := drill{
		mission: testkit.Airfield(`blue = { commander { at = "Park" }, vehicle "Truck" { at = "Pad" } },`),
		orders:  "1s,Instructor,game:wound('Truck')", until: time.Minute,
	}.play(t)

	var said []event.Mishap
	for _, message := range bodies[*event.Radio](p) {
		if message.Kind == event.RadioCasualty {
			said = append(said, message.Claim.Mishap)
		}
	}
	assert.Equal(t, []event.Mishap{event.Disabled}, said)
}

func TestACrewGivesTheReasonThatAppliedForStoppingElsewhere(t *testing.T) {
	t.Parallel()
	const forces = `blue = {
		commander { at = "Park" }, vehicle "Truck" { at = "Park" }, helicopter "Hawk" { at = "Pad" },
	},`
	p := drill{
		mission: testkit.Airfield(forces),
		orders:  "0s,Hawk,fly to Wood\n0s,Truck,drive to 610 300", until: 10 * time.Second,
	}.play(t)

	assert.Equal(t, []string{"not trees"}, p.reasons("fly in"))
	assert.Equal(t, []string{"dry ground"}, p.reasons("drive in"))
}

func TestEveryQuestionThatIsOfferedIsReadAsItself(t *testing.T) {
	t.Parallel()
	p := drill{orders: "0s,1st Platoon,clear House", until: time.Minute}.play(t)
	read := func(question string) explain.Answer {
		answer, err := p.Ask(p.who("1st Platoon"), event.Minute, question)
		require.NoError(t, err, question)
		return answer
	}
	kinds := strings.Fields(`why mission status organisation strength ammunition why why why why why_not why_not
		doctrine knowledge who_knew seen time time waiting harm outcome position`)
	require.Len(t, explain.Questions(), len(kinds))
	for i, question := range explain.Questions() {
		answer := read(question)
		assert.Equal(t, kinds[i], answer.Kind, question)
		for _, next := range answer.FollowUps {
			if next != "Why?" {
				assert.Equal(t, next, read(next).Question)
			}
		}
	}
	for question, kind := range map[string]string{
		"What is the platoon's mission?": "mission", "What is the platoon’s mission status?": "status",
		"How is the platoon task organized?": "organisation", "How many soldiers does the platoon have?": "strength",
		"What is the platoon's ammo status?": "ammunition",
	} {
		assert.Equal(t, kind, read(question).Kind, question)
	}
}

func TestAPartOfAnOrderThatWasNeverReachedIsNotCalledUnordered(t *testing.T) {
	t.Parallel()
	p := drill{plan: "Unit,Go\n1st Platoon,breach Hut then clear Hut", until: time.Minute}.play(t)
	answer, err := p.Ask(p.who("1st Platoon"), event.Minute, "why didn't you clear the Hut?")
	require.NoError(t, err)

	assert.Contains(t, answer.Evidence, p.Facts().Orders[0].ID)
	assert.Contains(t, answer.Evidence, p.tasks("breach")[0].State(event.Latest).Since.ID)
	assert.NotContains(t, answer.Answer, "nobody ordered")
}

func TestACellThatWasGivenUpIsNotInPosition(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: `blue = { commander { at = "Start" }, cell "Assault" { at = "Start", size = 4 }, cell "Guard" { at = "Flag", size = 1 } },`,
		plan:   "Unit,Go\nAssault,clear House\nGuard,secure Flag",
		orders: "10s,Instructor,game:kill('Assault')\n11s,Instructor,game:kill('Assault')\n" +
			"12s,Instructor,game:kill('Assault')\n1:00,Instructor,game:kill('Guard')",
		until: 2 * time.Minute,
	}.play(t)

	require.NotEmpty(t, p.tasks("take cover"))
	for _, cell := range p.Cells() {
		assert.Equal(t, string(event.Abandoned), cell.Fate, cell.Unit)
	}
}

func TestTheLengthOfAMarchCountsEveryRouteOfIt(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: `blue = { platoon "Ours" { at = { 20, 20 }, squads = 2 } },`,
		orders: "0s,Ours,move to 280 20\n2:00,Ours/2nd Squad,hold", until: 6 * time.Minute,
	}.play(t)
	require.Greater(t, len(p.tasks("move")[0].Routes), 1)

	answer := p.ask("Ours", p.Recording().End(), "why did the move take so long?")
	said := regexp.MustCompile(`(\d+) m long`).FindStringSubmatch(answer)
	require.NotNil(t, said, answer)
	lengthM, err := strconv.Atoi(said[1])
	require.NoError(t, err)
	assert.InDelta(t, 260, lengthM, 25)
}

func TestAnOrderThatWaitsInVainLeavesTheOldTaskRunning(t *testing.T) {
	t.Parallel()
	p := drill{orders: "0s,1st Platoon,secure Flag\n20s,1st Platoon,resupply at Hut", until: 5 * time.Minute}.play(t)
	assert.Equal(t, []event.Stage{event.StageAccepted, event.StageWaiting, event.StageGivenUp}, p.stages("resupply"))
	assert.True(t, p.tasks("secure")[0].State(event.Latest).InPosition)
}

func TestADriverWhoCannotGetRightUpToAPlaceSaysSo(t *testing.T) {
	t.Parallel()
	p := drill{
		mission: testkit.Airfield(`blue = { commander { at = "Park" }, vehicle "Truck" { at = "Bridgehead" } },`),
		orders:  "0s,Truck,drive to Wood", until: 3 * time.Minute,
	}.play(t)
	assert.Equal(t, []string{"no way right up"}, p.reasons("drive in"))
	assert.Regexp(t, `Finished .* \d+ m from it`, p.radio())
}

func TestAMissedGoalIsExplainedByThePartOfItThatFails(t *testing.T) {
	t.Parallel()
	const hasty = `task "glance" {
		phrase = "glance at {target:area}",
		achieves = "area clear", goal_parts = { "at the area", "no enemy left" },
		method "from here" { steps = function() return {} end },
	}`
	p := drill{tasks: hasty, orders: "0s,1st Platoon,glance at Yard", until: 30 * time.Second}.play(t)
	assert.Equal(t, []string{"at the area"}, p.reasons("glance"))
}

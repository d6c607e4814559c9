package game

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/event"
	"hotwash/internal/fixture"
	"hotwash/internal/geom"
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
		meddle: emptyMagazines("1st Platoon"), until: 5 * time.Minute,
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
		mission: fixture.Airfield(`blue = { commander { at = "Park" }, vehicle "Truck" { at = "Pad" } },`),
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
		mission: fixture.Airfield(forces),
		orders:  "0s,Hawk,fly to Wood\n0s,Truck,drive to 610 300", until: 10 * time.Second,
	}.play(t)

	assert.Equal(t, []string{"not trees"}, p.reasons("fly in"))
	assert.Equal(t, []string{"not water"}, p.reasons("drive in"))
}

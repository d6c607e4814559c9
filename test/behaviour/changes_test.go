package behaviour

import (
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/internal/model/event"
	"hotwash/internal/testkit"
)

const twoPhases = `sample_plan = matrix {
    { "Unit", "One", "Two" }, { "Starts", "at 0s", "at 10:00" },
    { "1st Platoon", "hold", "move to Flag" }, { "2nd Platoon", "hold", "move to Flag" },
  },`

const reachesTheHouse = `objectives = { objective "Far" { reaches = "House", unit = "1st Platoon" } },`

func (p played) cellsGiven(phase string) map[string]string {
	given := map[string]string{}
	for _, o := range bodies[*event.Order](p) {
		if o.Phase == phase {
			given[p.Facts().Unit(o.Unit).Name] = o.Text
		}
	}
	return given
}

func TestAPhaseThatHasNotBegunCanBeChangedAndStarted(t *testing.T) {
	t.Parallel()
	p := drill{
		mission: testkit.Drill(twoPhases + reachesTheHouse),
		orders: "0:05,1st Platoon,in Two: move to Yard\n0:06,2nd Platoon,in Two: carry on\n" +
			"0:30,,start Two now\n1:00,2nd Platoon,in Two: move to Yard\n",
		until: 2 * time.Minute,
	}.play(t)

	assert.Equal(t, map[string]string{"1st Platoon": "move to Yard"}, p.cellsGiven("Two"))
	assert.Less(t, eventsOf[*event.Phase](p)[1].Tick, event.Minute)
	tooLate := p.Facts().Radio.Between(59*event.Second, 90*event.Second)
	assert.Equal(t, event.RadioUnable, tooLate.Last().Body.(*event.Radio).Kind, p.radio())
	assert.Equal(t, p.Recording().Digest(), p.rerun(p.whatIf(), 0).Recording().Digest())

	undone := p.whatIf()
	require.NoError(t, undone.Withdraw(int(p.who("1st Platoon").Unit.Orders.Last().ID)))
	assert.Equal(t, map[string]string{"1st Platoon": "move to Flag"}, p.rerun(undone, 0).cellsGiven("Two"))
}

func TestHigherHeadquartersChangesTheTask(t *testing.T) {
	t.Parallel()
	p := drill{
		mission: testkit.Drill(`
		  objectives = {
		    objective "Far" { reaches = "House", unit = "1st Platoon" },
		    objective "Stay" { reaches = "Yard", unit = "2nd Platoon", on_order = true },
		    objective "Never" { reaches = "Flag", unit = "2nd Platoon", on_order = true },
		  },
		  triggers = { trigger { at = "4:00", run = function(game)
		    game:change_task { from = "Battalion", text = "Stay put.", assign = "stay", cancel = "Far" }
		  end } },`),
		orders: "0s,2nd Platoon,move to Yard\n0:30,,send sitrep\n",
		until:  6 * time.Minute,
	}.play(t)

	summary := p.Summary()
	assert.Equal(t, string(event.Success), summary.Outcome)
	assert.InDelta(t, 245, summary.Duration, 10, "it was not judged until it was assigned")
	require.Len(t, summary.Objectives, 1)
	assert.Equal(t, "Stay", summary.Objectives[0].Name)

	sitrep := p.Facts().Radio.Until(50 * event.Second).Last().Body.(*event.Radio)
	assert.Equal(t, event.NewsSitrep, sitrep.News())
	assert.Equal(t, len(p.Facts().People), sitrep.Claim.Fit)
}

func TestAnOrderIsTriedWithoutBeingSent(t *testing.T) {
	t.Parallel()
	mission := testkit.File(t, "drill.lua", testkit.Drill(twoPhases+reachesTheHouse))
	b, err := game.Brief(game.Setup{Mission: mission, Seed: 1})
	require.NoError(t, err)
	plan, _ := b.Read(b.Scenario().SamplePlan)
	live, err := b.Start(plan, io.Discard)
	require.NoError(t, err)

	require.NoError(t, live.Try("1st Platoon", "move to Yard"))
	require.NoError(t, live.Try("", "2-0 in Two: move to Yard"))
	require.ErrorIs(t, live.Try("1st Platoon", "fire on House"), game.ErrWouldRefuse)
	require.ErrorIs(t, live.Try("", "start One now"), game.ErrWouldRefuse)
	require.ErrorContains(t, live.Try("1st Platoon", "dance"), "unknown order")

	live.End()
	<-live.Done()
	for _, e := range live.News().Events {
		if o, isOrder := e.Body.(*event.Order); isOrder {
			assert.Equal(t, event.FromPlan, o.Source)
		}
	}
}

package desk

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/explain/facts"
	"hotwash/game"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/testkit"
)

const company = `mission "Range" {
  map = map "Range" {
    size = { 900, 900 },
    building "Farm" { at = { 450, 700 }, size = { 14, 10 } },
    point "Start" { 450, 100 },
    point "Field" { 450, 420 },
    point "Gate" { 200, 400 },
  },
  time_limit = "20:00",
  graphics = { decision_point "DP 1" { 450, 200 }, route "Lane" { "Start", { 300, 300 }, "Gate" } },
  blue = {
    commander { at = "Start" },
    squad "Rifles" { at = "Start" },
    unit "Mortars" { type = "mortar section", at = "Start" },
    drone "Kite" { type = "quadcopter", at = "Start", flown_by = "Mortars" },
  },
  red = { platoon "Guards" { at = "Farm", squads = 2 } },
  red_plan = matrix { { "Unit", "Hold" }, { "Guards", "defend Farm" } },
  sample_plan = matrix {
    { "Unit", "Go", "Then" },
    { "Starts", "at 0s", "on HAMMER" },
    { "Rifles", "move to 450 220", "hold" },
    { "Mortars", "fire 4 rounds on Field", "" },
    { "Kite", "strike Farm", "" },
  },
  objectives = { objective "Win" { cleared = "Farm" } },
}`

func brief(t *testing.T) (*game.Briefing, *order.Plan) {
	b, err := game.Brief(game.Setup{Mission: testkit.File(t, "range.lua", company), Seed: 1})
	require.NoError(t, err)
	plan, problems := b.Read(b.Scenario().SamplePlan)
	require.Empty(t, problems)
	return b, plan
}

func play(t *testing.T, b *game.Briefing, orders string, until time.Duration) *explain.Review {
	run := game.Run{Orders: testkit.File(t, "orders.csv", "Time,Unit,Order\n"+orders), Until: &until}
	recorded, err := game.RunInMemory(context.Background(), b.Setup(), run)
	require.NoError(t, err)
	review, err := explain.Read(recorded)
	require.NoError(t, err)
	return review
}

func TestTheOrdersThatSuitAPlaceComeFirst(t *testing.T) {
	b, plan := brief(t)
	force := NewForce(b, plan)
	enemies := []geom.Vec{{X: 450, Y: 700}}
	cases := []struct{ unit, place, first string }{
		{"Rifles", "Farm", "attack Farm"},
		{"Rifles", "Field", "move to Field"},
		{"Mortars", "Farm", "fire on Farm"},
		{"Kite", "Farm", "observe Farm"},
	}
	for _, c := range cases {
		first, rest := force.Offers(force.Unit(c.unit), SpotNamed(b.Scenario().Map, c.place, enemies))
		require.NotEmpty(t, first)
		assert.Equal(t, c.first, first[0].Text)
		assert.LessOrEqual(t, len(first), 7)
		assert.NotContains(t, rest, first[0])
	}

	first, _ := force.Offers(force.Unit("Rifles"), SpotNamed(b.Scenario().Map, "Field", enemies))
	assert.Equal(t, "support by fire Farm from Field", first[1].Text)
	assert.NotEmpty(t, first[1].Help)
}

func TestARouteIsOfferedAtItsEndAndAtItsName(t *testing.T) {
	b, plan := brief(t)
	force := NewForce(b, plan)
	for _, clicked := range []string{"Gate", "Lane"} {
		first, _ := force.Offers(force.Unit("Rifles"), SpotNamed(b.Scenario().Map, clicked, nil))
		assert.Equal(t, "move to Gate along Lane", first[0].Text, clicked)
	}
}

func TestAWayThatEndsOnTheEnemyEndsInAnAssault(t *testing.T) {
	b, plan := brief(t)
	force := NewForce(b, plan)
	way := geom.Path{{X: 450, Y: 100}, {X: 200, Y: 400}, {X: 450, Y: 400}, {X: 450, Y: 700}}
	end := Spot{Name: "Farm", IsHeld: true}

	rifles := force.Unit("Rifles")
	assert.Equal(t, "move to 450 600 along Axis 1 then assault Farm", force.Along(rifles, way, "Axis 1", end))
	assert.Equal(t,
		"move to 200 400 then move to 450 400 then move to 450 600 then assault Farm",
		force.ByCorners(rifles, way, end),
	)
}

func unitNamed(t *testing.T, told *facts.Index, name string) *facts.Unit {
	for _, u := range told.Units {
		if u.Name == name {
			return u
		}
	}
	require.Fail(t, "no unit is called "+name)
	return nil
}

func TestStoresGoDownAsTheyAreUsed(t *testing.T) {
	b, plan := brief(t)
	force := NewForce(b, plan)
	told := play(t, b, "", 4*time.Minute).Facts()

	used := 0
	for _, held := range force.Reported(told, unitNamed(t, told, "Mortars"), 4*event.Minute).Stores {
		used += held.Issued - held.Left
	}
	assert.Equal(t, 4, used)
	assert.Equal(t, force.Issued(force.Unit("Rifles")), force.Reported(told, unitNamed(t, told, "Rifles"), 0))
}

// watch plays a recording to a watch as a live exercise would, and returns the concerns that it raises, in order.
func watch(b *game.Briefing, plan *order.Plan, review *explain.Review) (raised []Concern, progress *Progress) {
	rec := review.Recording()
	told := facts.New(rec.Catalog, nil)
	progress = NewProgress(plan, told)
	w := NewWatch(told, b.Ground(plan), progress)

	events := rec.Events()
	for now := event.Tick(0); now <= rec.End(); now += event.Second {
		for ; len(events) > 0 && events[0].Tick <= now; events = events[1:] {
			if to := event.AudienceOf(events[0].Body); to.Side != event.Red {
				told.Add(events[:1])
			}
		}
		progress.Update()
		w.Update(rec.FrameAt(now))
	}
	for _, alert := range w.Unseen {
		raised = append(raised, alert.Concern)
	}
	return raised, progress
}

func TestARefusalADecisionPointAndAnAwaitedCodeRaiseAlerts(t *testing.T) {
	b, plan := brief(t)
	raised, progress := watch(b, plan, play(t, b, "1:00,Rifles,in Then: move to Start\n", 4*time.Minute))

	assert.Equal(t, []Concern{Refused, Decision, Decision}, raised)
	assert.Equal(t, "HAMMER", progress.AwaitedCode(4*event.Minute))
	assert.Equal(t, UnderWay, progress.Of("Rifles", 0, 30*event.Second))
	assert.Equal(t, Done, progress.Of("Rifles", 0, 4*event.Minute))
	assert.Equal(t, Failed, progress.Of("Kite", 0, 4*event.Minute))
	assert.Equal(t, NotBegun, progress.Of("Rifles", 1, 4*event.Minute))
	assert.Equal(t, "move to Start", progress.Matrix.Rows[0].Cells[1])
}

func TestAUnitThatGainsNoGroundUnderFireIsSaidToHaveStalledOnce(t *testing.T) {
	b, plan := brief(t)
	review := play(t, b, "", 20*time.Second)
	told := review.Facts()
	w := NewWatch(told, b.Scenario().Map.With(nil), NewProgress(plan, told))
	frame := *review.Recording().FrameAt(20 * event.Second)
	w.Update(&frame)
	w.Unseen = nil

	frame.Tick += 2 * event.Minute
	assert.False(t, w.Update(&frame), "a unit that is only slow has not stalled")

	rifles := unitNamed(t, told, "Rifles")
	frame.Poses[rifles.People[0].Entity-1].Suppression = 9
	require.True(t, w.Update(&frame))
	assert.Equal(t, Stalled, w.Concerning(rifles).Concern)
	assert.False(t, w.Update(&frame))
}

func TestEachQuarterOfAUnitThatFallsRaisesOneAlert(t *testing.T) {
	b, plan := brief(t)
	review := play(t, b, "", 20*time.Second)
	told := review.Facts()
	w := NewWatch(told, b.Scenario().Map.With(nil), NewProgress(plan, told))
	frame := review.Recording().FrameAt(20 * event.Second)
	w.Update(frame)

	var alertedAt []int
	for i, man := range unitNamed(t, told, "Rifles").People[:5] {
		hit := &event.Casualty{Entity: man.Entity, Health: event.Wounded}
		told.Add([]event.Event{{ID: told.All().Last().ID + 1, Tick: frame.Tick, Body: hit}})
		if w.Update(frame) {
			alertedAt = append(alertedAt, i+1)
		}
	}
	assert.Equal(t, []int{3, 5}, alertedAt, "of nine")
}

func TestRoutineTrafficIsMerged(t *testing.T) {
	message := func(seconds int, from string, kind event.RadioKind, x float64) *event.Event {
		at := &event.FlatLocation{Vec: geom.V(x, 0)}
		m := &event.Radio{From: from, Kind: kind, At: at, Claim: &event.Claim{Enemies: 1}}
		return &event.Event{Tick: event.Tick(seconds) * event.Second, Body: m}
	}
	var traffic Traffic
	traffic.Update(facts.History{
		message(1, "A", event.RadioReadBack, 0), message(2, "B", event.RadioReadBack, 0),
		message(10, "A", event.RadioContact, 100), message(20, "B", event.RadioContact, 500),
		message(30, "B", event.RadioContact, 110), message(31, "A", event.RadioReadBack, 0),
		message(32, "A", event.RadioUnable, 0), message(32, "B", event.RadioUnable, 0),
	})

	var senders [][]string
	for _, entry := range traffic.Entries {
		senders = append(senders, entry.Senders())
	}
	assert.Equal(t, [][]string{{"A", "B"}, {"B"}, {"A", "B"}, {"A"}, {"A"}, {"B"}}, senders)
}

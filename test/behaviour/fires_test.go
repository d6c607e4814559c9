package behaviour

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

const mortarsAndScouts = `unit "Mortars" { type = "mortar section", at = "Rear" },
  unit "Scouts" { type = "scout team", at = "Start" },`

// fireMission lists the events of one of blue's fire missions.
func (p played) fireMission(mission int) []event.Event {
	return slices.DeleteFunc(eventsOf[*event.FireMission](p), func(e event.Event) bool {
		m := e.Body.(*event.FireMission)
		return m.Side != event.Blue || m.Mission != mission
	})
}

// timeToLand returns how long after its call a mission began to land for effect.
func (p played) timeToLand(mission int) event.Tick {
	p.t.Helper()
	stages := p.fireMission(mission)
	i := slices.IndexFunc(
		stages,
		func(e event.Event) bool { return e.Body.(*event.FireMission).Stage == event.FireLanding },
	)
	require.GreaterOrEqual(p.t, i, 0, p.radio())
	return stages[i].Tick - stages[0].Tick
}

// firstMissionsEnd returns the last stage that blue's first fire mission came to.
func (p played) firstMissionsEnd() *event.FireMission {
	p.t.Helper()
	stages := p.fireMission(1)
	require.NotEmpty(p.t, stages, p.radio())
	return stages[len(stages)-1].Body.(*event.FireMission)
}

func TestBombsFlyAndAreAdjustedOntoTheTarget(t *testing.T) {
	p := scene{blue: mortarsAndScouts, orders: "2:00,Scouts,fire 12 rounds on Far\n", minutes: 8}.play(t)

	launches, bursts := eventsOf[*event.Launch](p), eventsOf[*event.Detonation](p)
	require.Len(t, bursts, 12, p.radio())
	assert.Greater(t, bursts[0].Tick-launches[0].Tick, 10*event.Second)
	assert.Equal(t, event.RoundsFired, p.firstMissionsEnd().Because)
	assert.Contains(t, p.who("Scouts").People(), p.Facts().Person(p.firstMissionsEnd().Observer))

	var middle geom.Vec
	for _, e := range bursts[6:] {
		middle = middle.Add(e.Body.(*event.Detonation).At.Flat().Scale(1.0 / 6))
	}
	assert.Less(t, middle.Dist(geom.V(600, 1000)), 30.0)
}

func TestAPlannedTargetIsHitSooner(t *testing.T) {
	orders := "0s,Mortars,plan target Far\n2:00,Scouts,fire 4 rounds on Far\n6:00,Scouts,fire 4 rounds on Middle\n"
	p := scene{blue: mortarsAndScouts, orders: orders, minutes: 11}.play(t)

	assert.Less(t, p.timeToLand(1), p.timeToLand(2)*2/3)
}

func TestMortarsRunOut(t *testing.T) {
	p := scene{
		blue:    mortarsAndScouts,
		orders:  "0s,Mortars,fire 900 rounds on Far\n14:00,Mortars,fire on Far\n",
		minutes: 15,
	}.play(
		t,
	)

	assert.Equal(t, event.NoRounds, p.firstMissionsEnd().Because)
	assert.Contains(t, p.radio(), "the guns have no rounds of that kind")
	assert.Contains(t, p.ask("Mortars", 3*event.Minute, "why are you firing?"), "began a fire mission on Far")
	assert.Contains(t, p.ask("Mortars", 13*event.Minute, "why did you stop firing?"), "the rounds ran out")
	assert.Contains(t, p.ask("Mortars", 13*event.Minute, "What is your ammo status?"), "0 of 42 mortar bomb rounds")
}

func TestArtilleryHasADelayAndAnAllotment(t *testing.T) {
	p := scene{
		blue:    `team "Eyes" { at = "Start" }, battery "Guns" { rounds = 5, delay = "3:00" },`,
		orders:  "0s,Eyes,fire 8 rounds on Far\n",
		minutes: 9,
	}.play(t)

	bursts := eventsOf[*event.Detonation](p)
	require.Len(t, bursts, 5, p.radio())
	assert.InDelta(t, 180, bursts[0].Tick.Seconds(), 30)
}

func TestTheShortWayToWriteMortarsPutsThemOnCall(t *testing.T) {
	p := scene{
		blue:    `team "Eyes" { at = "Start" }, mortars = { bombs = 20 },`,
		orders:  "0s,Eyes,call for fire on Far\n",
		minutes: 6,
	}.play(t)

	assert.Len(t, bodies[*event.Detonation](p), 8, p.radio())
}

func TestCheckFireStopsAMission(t *testing.T) {
	p := scene{
		blue:    mortarsAndScouts,
		orders:  "0s,Mortars,fire 16 rounds on Far for 8:00\n4:00,Mortars,check fire\n",
		minutes: 7,
	}.play(
		t,
	)

	launches := eventsOf[*event.Launch](p)
	require.NotEmpty(t, launches)
	assert.Less(t, launches[len(launches)-1].Tick, 4*event.Minute+10*event.Second)
	assert.Equal(t, event.FireChecked, p.firstMissionsEnd().Because)
}

func TestDangerCloseIsTheCommandersOwnDecision(t *testing.T) {
	orders := "2:00,Scouts,fire 2 rounds on Near\n3:00,Scouts,fire 2 rounds on Near danger close\n"
	p := scene{blue: mortarsAndScouts, orders: orders, minutes: 6}.play(t)

	assert.Contains(t, p.radio(), "our men are too close to Near")
	call := p.fireMission(1)[0]
	assert.Greater(t, call.Tick, 3*event.Minute-event.Second)
	assert.True(t, call.Body.(*event.FireMission).DangerClose)
}

func TestFinalProtectiveFireComesAtOnce(t *testing.T) {
	orders := "0s,Mortars,plan final protective fire on Middle\n3:00,Scouts,final protective fire\n"
	p := scene{blue: mortarsAndScouts, orders: orders, minutes: 7}.play(t)

	assert.Less(t, p.timeToLand(1), 40*event.Second)
	assert.Greater(t, p.firstMissionsEnd().Fired, 20)
}

func TestAFlareShowsAnEnemyWhomTheDarkHid(t *testing.T) {
	p := scene{
		blue:    `squad "Ours" { at = "Start" }, battery "Guns" { type = "mortars", illumination = 4 },`,
		red:     `squad "Theirs" { at = { 600, 600 } },`,
		redPlan: `{ "Theirs", "weapons hold" },`,
		orders:  "0s,Ours,weapons hold\n2:00,Ours,fire 2 rounds of illumination on 600 600\n",
		atNight: true,
		minutes: 6,
	}.play(t)

	flares := eventsOf[*event.Detonation](p)
	require.NotEmpty(t, flares, p.radio())
	sightings := p.sightings()
	require.NotEmpty(t, sightings)
	assert.Greater(t, sightings[0].Tick, flares[0].Tick)
}

func TestFireThatCannotBeGivenIsWarnedOfAndRefused(t *testing.T) {
	const blue = mortarsAndScouts + `squad "Rifles" { at = "Start" }, drone "Kite" { flown_by = "Scouts", type = "short" },`
	for _, c := range []struct{ unit, order, reason string }{
		{"Mortars", "fire on 600 130", "out of the mortars' range"},
		{"Scouts", "fire on Far with artillery", "no such mortars or artillery"},
		{"Mortars", "fire on Hollow", "nobody can see"},
		{"Rifles", "breach Mines", "nothing to open a lane with"},
		{"Kite", "observe 600 1500", "link"},
	} {
		t.Run(c.order, func(t *testing.T) {
			s := scene{
				catalog: `platform "short" { like = "quadcopter", link = 500 }`,
				ground:  `minefield "Mines" { { 500, 600 }, { 700, 600 }, { 700, 640 }, { 500, 640 }, known_to = "both" },`,
				blue:    blue,
				orders:  "0s," + c.unit + ",wait 5:00\n1:00," + c.unit + "," + c.order + "\n",
				minutes: 2,
			}
			p := s.play(t)

			assert.Regexp(t, "Unable to .*"+c.reason, p.radio())
			assert.Equal(t, event.Active, p.tasks("wait")[0].State(p.Recording().End()).Status)
			_, warnings, _ := sketchedIn(t, s.mission(), "Unit,One\n"+c.unit+","+c.order+"\n")
			require.Len(t, warnings, 1)
			assert.Contains(t, warnings[0], c.reason)
		})
	}
}

func TestWhyTheMortarsWereLateIsAnsweredFromTheirMission(t *testing.T) {
	orders := "0s,Mortars,move to 600 200\n1:00,Scouts,fire 6 rounds on Far\n"
	p := scene{blue: mortarsAndScouts, orders: orders, minutes: 7}.play(t)

	questions := []string{"Why were the mortars late?", "why did the mortars take so long", "Why were Mortars so slow?"}
	for _, question := range questions {
		answer := p.ask("Scouts", p.Recording().End(), question)
		assert.Contains(t, answer, p.timeToLand(1).Span()+" later")
		assert.Contains(t, answer, "the mortars were not set up")
	}
	assert.Contains(
		t,
		p.ask("Scouts", 30*event.Second, "Why were the mortars late?"),
		"No such call for fire had been made",
	)
}

func TestMortarsThatNeverFiredAreExplainedByTheirRefusal(t *testing.T) {
	p := scene{blue: mortarsAndScouts, orders: "0s,Mortars,fire on Hollow\n", minutes: 1}.play(t)

	assert.Contains(t, p.ask("Scouts", p.Recording().End(), "Why were the mortars late?"), "nobody can see Hollow")
}

func TestAVillageWhoseMiddleIsHiddenByAHouseCanBeFiredOn(t *testing.T) {
	p := scene{
		ground: `area "Village" { at = { 600, 740 }, radius = 60 },
		  building "Hall" { at = { 600, 715 }, size = { 70, 14 }, floors = 2 },`,
		blue:    `squad "Ours" { at = "Near" },`,
		orders:  "0s,Ours,suppress Village from Near\n",
		minutes: 2,
	}.play(t)

	assert.NotEmpty(t, bodies[*event.Fire](p), p.radio())
}

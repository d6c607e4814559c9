package behaviour

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// This file is the infantry orders that take, hold and cross ground.

const (
	ourSquad   = `blue = { squad "Ours" { at = "Start" } },`
	ourPlatoon = `blue = { platoon "Ours" { at = "Start", squads = 2 } },`
	// poorShots is an enemy who never hits.
	poorShots = `values = { ["fighter.skill"] = 0 },`
	noRounds  = `values = { ["rifle.rounds"] = 0, ["machine_gun.rounds"] = 0 },`
	// plain is open ground that is longer than any rifle reaches.
	plain = `map = map "Plain" {
		size = { 900, 400 }, point "Start" { 100, 200 }, point "Flag" { 450, 200 }, point "Far" { 850, 200 },
	},`
)

var theHouse = geom.V(220, 100)

// theirs is a cell of three enemy with one order. The place is in Lua.
func theirs(place, order string) string {
	return fmt.Sprintf(`red = { cell "Theirs" { at = %s, size = 3 } },
		red_plan = matrix { { "Unit", "One" }, { "Theirs", %q } },`, place, order)
}

// told is a plan of one order for "Ours".
func told(order string) string { return "Unit,One\nOurs," + order }

func (p played) poses(unit string, at event.Tick) (all []event.Pose) {
	for _, person := range p.who(unit).People() {
		all = append(all, p.pose(person.Entity, at))
	}
	return all
}

// countPoses counts those of a unit who pass a test at a time.
func (p played) countPoses(unit string, at event.Tick, test func(event.Pose) bool) (n int) {
	for _, pose := range p.poses(unit, at) {
		if test(pose) {
			n++
		}
	}
	return n
}

func facing(direction geom.Vec) func(event.Pose) bool {
	return func(pose event.Pose) bool { return axesOf(pose).Forward.Dot(direction) > 0.5 }
}

func isProne(pose event.Pose) bool { return pose.Stance == event.Prone }

// firstWithin returns when the middle of a unit first came so near to a spot.
func (p played) firstWithin(unit string, metres float64, of geom.Vec) event.Tick {
	p.t.Helper()
	for at := event.Tick(0); at <= p.Recording().End(); at += event.Second {
		if p.at(unit, at).Dist(of) <= metres {
			return at
		}
	}
	require.FailNow(p.t, "the unit never got there", "%s, %v\n%s", unit, of, p.radio())
	return 0
}

// firstManWithin returns where the first of a unit to come so near to a spot did so.
func (p played) firstManWithin(unit string, metres float64, of geom.Vec) geom.Vec {
	p.t.Helper()
	for at := event.Tick(0); at <= p.Recording().End(); at += event.Second {
		for _, pose := range p.poses(unit, at) {
			if pose.Flat().Within(of, metres) {
				return pose.Flat()
			}
		}
	}
	require.FailNow(p.t, "nobody got there", "%s, %v\n%s", unit, of, p.radio())
	return geom.Vec{}
}

// isDefending reports whether the run ends with a unit in position to defend a place.
func (p played) isDefending(place string) bool {
	for _, task := range p.tasks("defend") {
		state := task.State(p.Recording().End())
		if task.Target == place && state.Status == event.Active && state.InPosition {
			return true
		}
	}
	return false
}

func TestSeizeAttacksAPlaceThatIsHeldAndThenDefendsIt(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: ourPlatoon + theirs(`"Hut"`, "defend Hut") + poorShots +
			`objectives = { objective "Take" { cleared = "Hut" }, objective "Go on" { cleared = "House" } },`,
		plan: told("seize Hut"), until: 8 * time.Minute,
	}.play(t)
	assert.NotEmpty(t, p.tasks("support by fire"), "a part of the unit gives the fire")
	assert.True(t, p.isDefending("the Hut"), p.radio())
	assert.Less(t, p.at("Ours", p.Recording().End()).Dist(geom.V(120, 40)), 15.0)
}

func TestSeizeOnlyClearsAnEmptyPlace(t *testing.T) {
	t.Parallel()
	p := drill{fields: ourSquad, plan: told("seize Hut"), until: 4 * time.Minute}.play(t)
	assert.Empty(t, p.tasks("support by fire"))
	assert.NotEmpty(t, p.tasks("clear room"))
	assert.True(t, p.isDefending("the Hut"), p.radio())
}

func TestACounterattackGoesInAtOnceAndThenDefends(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: ourPlatoon + theirs(`"Flag"`, "hold") + poorShots,
		plan:   told("counterattack Flag"), until: 4 * time.Minute,
	}.play(t)
	assert.Empty(t, p.tasks("support by fire"), "nobody stops to set up fire")
	assert.Less(t, p.firstWithin("Ours", 15, flag), 150*event.Second)
	assert.True(t, p.isDefending("Flag"), p.radio())
}

func TestAUnitClearsAPlaceFromTheSideThatItIsGiven(t *testing.T) {
	t.Parallel()
	const hut = `map = map "Farm" {
		size = { 300, 300 }, building "Hut" { at = { 150, 150 }, size = { 6, 5 } },
		area "Yard" { at = { 150, 150 }, radius = 20 }, point "Start" { 60, 150 }, point "Gate" { 150, 10 },
	},`
	middle := geom.V(150, 150)
	for order, side := range map[string]geom.Vec{
		"clear Hut from north":  geom.Dir(0),
		"clear Hut from Gate":   geom.Dir(180),
		"clear Yard from north": geom.Dir(0),
	} {
		t.Run(order, func(t *testing.T) {
			t.Parallel()
			p := drill{fields: hut + ourSquad, plan: told(order), until: 6 * time.Minute}.play(t)
			assert.Greater(t, middle.Toward(p.firstManWithin("Ours", 25, middle)).Dot(side), 0.5)
			assert.Equal(t, event.Complete, p.tasks("")[0].State(p.Recording().End()).Status)
		})
	}
}

func TestADefenceFacesTheWayThatItIsTold(t *testing.T) {
	t.Parallel()
	for direction, want := range map[string]geom.Vec{"north": geom.Dir(0), "Hut": flag.Toward(geom.V(120, 40))} {
		p := drill{fields: ourSquad, plan: told("defend Flag facing " + direction), until: 90 * time.Second}.play(t)
		assert.GreaterOrEqual(t, p.countPoses("Ours", p.Recording().End(), facing(want)), 6, direction)
	}
}

func TestABlockFacesBeyondThePlace(t *testing.T) {
	t.Parallel()
	p := drill{fields: ourSquad, plan: told("block Flag"), until: 90 * time.Second}.play(t)
	end := p.Recording().End()
	assert.Less(t, p.at("Ours", end).Dist(flag), 15.0)
	assert.GreaterOrEqual(t, p.countPoses("Ours", end, facing(start.Toward(flag))), 6)
}

func TestABlockStopsAnEnemyWhoComesThatWay(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: plain + `blue = { squad "Ours" { at = "Flag" } },` + theirs("{ 750, 200 }", "run to Start") + poorShots,
		plan:   told("block Flag"), until: 3 * time.Minute,
	}.play(t)
	end := p.Recording().End()
	assert.Less(t, p.at("Ours", end).Dist(geom.V(450, 200)), 20.0)
	assert.Zero(t, p.countPoses("Theirs", end, func(pose event.Pose) bool { return pose.Flat().X < 450 }))
}

func TestADelayGivesGroundOnlyWhenPressedAndEndsInADefence(t *testing.T) {
	t.Parallel()
	const held = plain + `blue = { squad "Ours" { at = { 400, 200 } } },`
	quiet := drill{fields: held, plan: told("delay to Start"), until: time.Minute}.play(t)
	assert.InDelta(t, 400, quiet.at("Ours", event.Minute).X, 15)

	// The enemy's rounds do nothing and ours frighten nobody, so he keeps coming.
	const blanks = `values = { ["fighter.skill"] = 0, ["soldier.skill"] = 0,
		["rifle.suppression"] = 0, ["machine_gun.suppression"] = 0 },`
	p := drill{
		fields: held + blanks + theirs("{ 620, 200 }", "crawl to 600 200 then assault 200 200"),
		plan:   told("delay to Start"), until: 8 * time.Minute,
	}.play(t)
	leaves := p.firstWithin("Ours", 280, geom.V(100, 200))
	assert.InDelta(t, 150, p.at("Theirs", leaves).X-400, 40, "it leaves as he comes within 150 m")
	assert.Len(t, p.tasks("give ground"), 2, "300 m is two bounds")
	assert.True(t, p.isDefending("Start"), p.radio())
}

func TestAReconReportsTheEnemyFromADistanceWithoutFiring(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: plain + ourSquad + theirs(`"Flag"`, "weapons hold"),
		plan:   told("recon Flag"), until: 6 * time.Minute,
	}.play(t)
	assert.Regexp(t, `Contact: \d enemy at Flag`, p.radio())
	assert.Equal(t, event.Complete, p.tasks("recon")[0].State(p.Recording().End()).Status)
	assert.InDelta(t, 150, p.at("Ours", p.Recording().End()).Dist(geom.V(450, 200)), 100)
	assert.Empty(t, bodies[*event.Fire](p))
}

func TestAUnitFollowsAnotherAtADistance(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: plain + `blue = { squad "Ours" { at = "Start" }, squad "Point" { at = "Start" } },`,
		plan:   told("follow Point") + "\nPoint,move to Flag", until: 7 * time.Minute,
	}.play(t)
	for at := 2 * event.Minute; at <= 7*event.Minute; at += event.Minute {
		assert.InDelta(t, 120, p.at("Point", at).X-p.at("Ours", at).X, 60, at)
	}
}

func TestARunIsFasterThanAWalkAndACrawlIsSlower(t *testing.T) {
	t.Parallel()
	took := map[string]float64{}
	for _, verb := range []string{"run", "move", "crawl"} {
		p := drill{fields: ourSquad, plan: told(verb + " to 90 70"), until: 4 * time.Minute}.play(t)
		done := p.completion(p.tasks(verb)[0])
		took[verb] = done.Seconds()
		assert.Less(t, p.at("Ours", done).Dist(geom.V(90, 70)), 5.0, verb)
		if verb == "crawl" {
			assert.Equal(t, 9, p.countPoses("Ours", done/2, isProne))
		}
	}
	assert.Less(t, took["run"], took["move"]*0.6)
	assert.Greater(t, took["crawl"], took["move"]*2)
}

func TestMenWhoCrawlDoNotFireFirst(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: ourSquad + theirs("{ 233, 102 }", "weapons hold then run to Flag"), // from behind the House
		plan:   told("crawl to 70 60"), until: 90 * time.Second,
	}.play(t)
	assert.Contains(t, p.radio(), "Contact")
	assert.Empty(t, bodies[*event.Fire](p))
}

func TestWaitHoldsUpTheRestOfAnOrderAndThePhase(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: ourSquad, until: 2 * time.Minute,
		plan: "Unit,One,Two\nOurs,wait 45s then run to 60 60 then wait 20s,hold",
	}.play(t)
	assert.Less(t, p.at("Ours", 44*event.Second).Dist(start), 5.0)
	run := p.tasks("run")[0]
	assert.InDelta(t, 45, run.Created.Tick.Seconds(), 3)
	require.Len(t, p.Facts().Phases, 2)
	assert.InDelta(t, 20, (p.Facts().Phases[1].Tick - p.completion(run)).Seconds(), 3)
}

func TestAnOrderThatCannotWorkIsAnsweredWithTheTrueReason(t *testing.T) {
	t.Parallel()
	const pair = `blue = { squad "Ours" { at = "Start" }, squad "Point" { at = "Flag" } },`
	const behindTheHouse = `blue = { squad "Ours" { at = { 215, 100 } } },
		map = map "Yard" { size = { 300, 200 }, wall { { 240, 0 }, { 240, 200 }, height = 4 } },`
	for _, c := range []struct{ fields, order, want string }{
		{ourSquad + noRounds, "assault House", "Unable to assault the House: Ours has too little ammunition"},
		{ourSquad + noRounds, "suppress House", "Unable to suppress the House as we are: Ours has no ammunition"},
		{ourSquad, "assault House from Lake", "Unable to assault the House from Lake: there is no way to Lake"},
		{plain + ourSquad, "suppress Far", "Unable to suppress Far: Far is out of range from there (150 m beyond"},
		{plain + ourSquad, "attack by fire Far from 150 200", "Far is out of range from there (100 m beyond"},
		{behindTheHouse, "shift fire to 290 100", "290 100 cannot be seen from there"},
		{behindTheHouse, "support by fire 290 100 from 180 100", "290 100 cannot be seen from there"},
		{ourSquad, "follow Ours", "Unable to follow Ours: the order names the unit that is to carry it out"},
		{pair, "suppress Point", "Unable to suppress Point: Point is on our own side"},
		{ourSquad, "lift fire", "we have no fire to lift"},
	} {
		p := drill{fields: c.fields, plan: told(c.order), until: 20 * time.Second}.play(t)
		assert.Contains(t, p.radio(), c.want)
		assert.Less(t, p.at("Ours", 0).Dist(p.at("Ours", p.Recording().End())), 5.0, c.order)
		assert.Empty(t, bodies[*event.Fire](p), c.order)
	}
}

func TestAnAttackWaitsForItsFireBeforeItGoesRoundOverOpenGround(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: ourPlatoon + theirs(`"House"`, "defend House") + poorShots +
			`objectives = { objective "Take" { cleared = "House" } },`,
		plan: told("attack House from 150 180"), until: 4 * time.Minute,
	}.play(t)
	goRound := p.tasks("go round under fire")
	require.NotEmpty(t, goRound)
	started := goRound[0].State(event.Latest).Started
	require.NotNil(t, started, p.radio())
	assert.Greater(t, started.Tick, p.tasks("support by fire")[0].State(event.Latest).Started.Tick)
	assert.Contains(t, p.ask("Ours", event.Second, "why are you waiting?"), "nobody else has the House under fire")
}

package behaviour

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

const guards = `
  red = { cell "Guards" { at = "House", size = 4 } },
  red_plan = matrix { { "Unit", "Hold" }, { "Guards", "defend House" } },`

// at returns the middle of a unit at a time.
func (p played) at(unit string, t event.Tick) geom.Vec {
	centre, _ := p.who(unit).Centre(p.Recording().FrameAt(t))
	return centre
}

func (p played) phases() (began []string) {
	for _, e := range p.Facts().Phases {
		phase := e.Body.(*event.Phase)
		if phase.Side == event.Blue {
			began = append(began, phase.Name+" "+phase.Reason)
		}
	}
	return began
}

var (
	flag  = geom.V(130, 120)
	start = geom.V(30, 60)
)

func TestPhasesBeginInOrderAndOnlyAGoCodeSkips(t *testing.T) {
	t.Parallel()
	p := drill{
		plan: `Unit,One,Two,Three,Four,Five
Starts,at 10s,when ready,at 0:20,on ANVIL,on HAMMER
1st Platoon,move to Flag,hold,,move to Start,`,
		orders: "4:00,,go HAMMER\n4:10,,go ANVIL", until: 5 * time.Minute,
	}.play(t)
	assert.Equal(t,
		[]string{"One at its set time", "Two with everyone ready", "Three at its set time", "Five on HAMMER"},
		p.phases(),
	)
	assert.Contains(t, p.radio(), "HAMMER skips Four.")
	assert.Contains(t, p.radio(), "ANVIL changes nothing: we are already in Five.")
	assert.Less(t, p.at("1st Platoon", p.Facts().Phases[1].Tick).Dist(flag), 5.0, "ready means that they have arrived")
	assert.Less(t, p.at("1st Platoon", 5*event.Minute).Dist(flag), 5.0, "a skipped cell is not carried out")
}

func TestAFragmentaryOrderLastsUntilResume(t *testing.T) {
	t.Parallel()
	p := drill{
		plan:   "Unit,One\n1st Platoon,move to Flag",
		orders: "0:20,1st Platoon,hold\n0:30,1st Platoon,report\n1:00,1st Platoon,resume",
		until:  4 * time.Minute,
	}.play(t)
	assert.Less(t, p.at("1st Platoon", 25*event.Second).Dist(p.at("1st Platoon", event.Minute)), 1.0)
	assert.Contains(
		t,
		p.radio(),
		"holding position. Enemy: none known. 20 of 20 fit. Ammunition: rifles green, machine guns green.",
	)
	assert.Less(t, p.at("1st Platoon", 4*event.Minute).Dist(flag), 5.0)
}

func TestAPhaseWaitsForTheFragmentaryOrderThatCutACellShort(t *testing.T) {
	t.Parallel()
	p := drill{
		plan:   "Unit,One,Two\n1st Platoon,move to Yard,hold",
		orders: "0:10,1st Platoon,move to Flag",
		until:  5 * time.Minute,
	}.play(t)
	require.Len(t, p.Facts().Phases, 2)
	assert.Less(t, p.at("1st Platoon", p.Facts().Phases[1].Tick).Dist(flag), 15.0)
}

func TestASubUnitIsDetachedUntilItRejoins(t *testing.T) {
	t.Parallel()
	const squad = "1st Platoon/2nd Squad"
	p := drill{
		plan: `Unit,One,Two
1st Platoon,move to Flag,move to Yard
` + squad + `,hold,rejoin`, until: 7 * time.Minute,
	}.play(t)
	two := p.Facts().Phases[1].Tick
	assert.Less(t, p.at(squad, two).Dist(start), 25.0)
	assert.Contains(t, p.ask("1st Platoon", two-1, "How are you task organized?"), "2nd Squad is detached")
	assert.Less(t, p.at(squad, 7*event.Minute).Dist(geom.V(120, 45)), 15.0)
}

func TestAUnitIsMadeOfOthersBeforeTheStart(t *testing.T) {
	t.Parallel()
	p := drill{
		plan:  "Unit,Made of,One\nВяз,2nd Platoon/2nd Squad + 1st Platoon/1st Squad/Team B,move to Flag",
		until: 3 * time.Minute,
	}.play(t)
	formed := p.who("вяз").Unit
	assert.Len(t, formed.People, 13)
	assert.Equal(t, p.who("2nd Platoon/2nd Squad").Unit.Leader, formed.Leader)
	assert.Len(t, p.who("1st Platoon").Unit.People, 16)
	assert.Less(t, p.at("Вяз", 3*event.Minute).Dist(flag), 5.0)
}

func TestAnOrderThatCannotBeCarriedOutIsAnsweredAndDoesNotHoldThePlanUp(t *testing.T) {
	t.Parallel()
	p := drill{
		plan: `Unit,One,Two
1st Platoon,move to Lake then move to Flag,
2nd Platoon,support by fire 235 100 from 200 100 then hold,`,
		orders: "5s,1st Platoon,rejoin\n6s,Commander,resume", until: 4 * time.Minute,
	}.play(t)
	for _, want := range []string{
		"1st Platoon: Unable to move to Lake: there is no way to Lake on foot.",
		"1st Platoon: Unable to rejoin: we are not detached.",
		"There is no task in the matrix to resume.",
	} {
		assert.Contains(t, p.radio(), want)
	}
	assert.Len(t, p.phases(), 2)
	assert.Less(t, p.at("1st Platoon", 4*event.Minute).Dist(start), 25.0, "what follows an abandoned task is dropped")
}

func TestFormationsHaveTheirShapes(t *testing.T) {
	t.Parallel()
	extent := func(formation string) geom.Vec {
		p := drill{
			plan:   "Unit,One\n1st Platoon/1st Squad/Team A,move to 290 12 then hold",
			fields: `blue = { platoon "1st Platoon" { at = { 10, 12 }, squads = 1 } },`,
			orders: "0s,1st Platoon/1st Squad/Team A,move to 290 12 in " + formation,
			until:  90 * time.Second,
		}.play(t)
		var spots geom.Polygon
		for _, person := range p.who("1st Platoon/1st Squad/Team A").People() {
			pose, _ := p.Recording().FrameAt(90 * event.Second).Pose(person.Entity)
			spots = append(spots, pose.Flat())
		}
		return spots.Bounds().Size()
	}
	for formation, want := range map[string]geom.Vec{"column": {X: 15}, "line": {Y: 15}, "wedge": {X: 10, Y: 15}} {
		assert.Less(t, extent(formation).Dist(want), 2.0, formation)
	}
}

func TestWeaponsHoldAndCeaseFireStopTheShooting(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: `red = { weapons = "hold", cell "Guards" { at = "House", size = 4 } }, values = { ["soldier.skill"] = 0, ["fighter.skill"] = 0 },
			red_plan = matrix { { "Unit", "Hold" }, { "Guards", "defend House" } },`,
		plan:   "Unit,One\n1st Platoon,support by fire House from Flag",
		orders: "0s,,weapons hold\n3:00,1st Platoon,weapons tight\n4:00,,cease fire",
		until:  5 * time.Minute,
	}.play(t)
	var blue []event.Tick
	for _, e := range p.Facts().Fire {
		if p.Facts().Person(e.Body.(*event.Fire).Shooter).Side == event.Blue {
			blue = append(blue, e.Tick)
		}
	}
	require.Greater(t, len(blue), 100)
	assert.Greater(t, p.Facts().Fire[0].Tick, 3*event.Minute)
	assert.Less(t, blue[len(blue)-1], 4*event.Minute+2*event.Second)
}

func TestTriggersActAndAFaultyOneEndsOnlyItself(t *testing.T) {
	t.Parallel()
	p := drill{fields: guards + `triggers = {
		trigger { at = "5s", run = function() while true do pcall(function() while true do end end) end end },
		trigger { at = "6s", run = function(game) game:order("1st Platon", "hold") end },
		trigger { at = "7s", run = function(game) game:order("1st Platoon", "move to Flag") end },
		trigger { unit = "1st Platoon", enters = "Flag", delay = "3s", run = function(game) game:radio("Süd", "Seen at " .. math.floor(game.time / 60)) end },
	},`, until: 4 * time.Minute}.play(t)
	faults := p.Summary().Faults
	require.Len(t, faults, 2)
	assert.Contains(t, faults[0], "drill.lua:21: stopped: the script runs for too long")
	assert.Contains(t, faults[1], `drill.lua:22: unknown side or unit "1st Platon"; the nearest is "1st Platoon"`)
	assert.Regexp(t, `Süd: Seen at [1-3]`, p.radio())
	assert.Contains(t, p.ask("1st Platoon", 20*event.Second, "why"), "through one of the mission's triggers")
}

func TestAFaultyTaskEndsWithItsLineAndTheExerciseGoesOn(t *testing.T) {
	t.Parallel()
	p := drill{
		tasks: `task "spin" { phrase = "spin", method "m" { steps = function() while true do end end } }
task "slip" { phrase = "slip", method "m" { steps = function(unit) return { step(unit, "hodl") } end } }
task "breed" { phrase = "breed", method "m" { steps = function(unit) return { step(unit, "breed"), step(unit, "breed") } end } }
task "peek" { phrase = "peek", method "m" { act = function(unit) return move { posts = unit:post_here() } end } }`,
		orders: "1s,1st Platoon,spin\n3s,1st Platoon,slip\n5s,1st Platoon,breed\n9s,1st Platoon,peek\n11s,1st Platoon,move to Flag",
		until:  3 * time.Minute,
	}.play(t)
	for _, want := range []string{
		"Unable to spin: its script failed at own.lua:1: stopped: the script runs for too long",
		`own.lua:2: unknown task "hodl"; the nearest is "hold"`,
		"own.lua:3: the task keeps breaking into more steps",
		`own.lua:4: unknown field of a unit "post_here"; the nearest is "posts_here"`,
		"Finished moving to Flag.",
	} {
		assert.Contains(t, p.radio(), want)
	}
}

func TestHowAMissionEnds(t *testing.T) {
	t.Parallel()
	const deadly = `values = { ["fighter.skill"] = 10, ["soldier.skill"] = 0, ["soldier.armour"] = 0, ["hit.kills"] = 1 },`
	for want, d := range map[string]drill{
		"success: every required objective was met": {
			plan: "Unit,One\n1st Platoon,move to Flag then move to Start",
			fields: `objectives = {
			objective "Out" { unit = "1st Platoon", reaches = "Flag" }, objective "Back" { unit = "1st Platoon", reaches = "Start", after = "Out" },
			objective "Extra" { cleared = "House", optional = true } },`,
		},
		"failure: time ran out": {
			fields: `time_limit = "30s", objectives = { objective "Win" { cleared = "House" } },`,
		},
		"failure: the commander was killed": {
			plan:   "Unit,One\nCommander,move to House",
			fields: guards + deadly + `blue = { commander { at = "Start" } },`,
		},
		`failure: "Care" can no longer be met`: {
			plan:   "Unit,One\n1st Platoon,move to House",
			fields: guards + deadly + `objectives = { objective "Care" { blue_casualties_at_most = 1 } },`,
		},
		"unfinished: the run was stopped at the": {until: time.Second},
	} {
		s := d.play(t).Summary()
		assert.True(t,
			strings.HasPrefix(s.Outcome+": "+s.Reason, want), "%s: %s, and not %s", s.Outcome, s.Reason, want,
		)
		if s.Outcome == "success" {
			assert.Greater(t, s.Duration, 140.0, "there and back is over 200 m")
		}
	}
}

func TestViaDoesForAlongAndAtForOn(t *testing.T) {
	t.Parallel()
	b, err := game.Brief(game.Setup{Mission: "mill-race", Seed: 1})
	require.NoError(t, err)
	for typed, read := range map[string]string{
		"move to Osier Point via Osier Path": "move to Osier Point along Osier Path",
		"fire 4 bombs at Mill Yard":          "fire 4 bombs on Mill Yard",
		"dig in at Mill Yard":                "dig in at Mill Yard",
	} {
		o, err := b.Vocabulary(event.Blue).Parse(typed)
		require.NoError(t, err)
		assert.Equal(t, read, o.Text)
	}
}

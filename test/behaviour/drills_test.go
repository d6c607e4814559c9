package behaviour

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain/facts"
	"hotwash/game"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/testkit"
)

// graveWounds makes every hit a wound that kills in three minutes unless it is dressed.
const graveWounds = `values = { ["hit.kills"] = 0, ["soldier.armour"] = 0, ["wound.fatal"] = 1, ["wound.soonest"] = 180, ["wound.latest"] = 180, ["grenade.radius"] = 4 },`

func wounded(t *testing.T, orders string) played {
	d := airfield(
		graveWounds+`blue = { squad "Ours" { at = { 200, 450 } }, helicopter "Medevac" { at = "LZ" } },`,
		orders,
		8,
	)
	d.meddle = burst(event.Second, 0)
	p := d.play(t)
	require.NotEmpty(t, p.Facts().Casualties)
	return p
}

func TestTheUntreatedGetWorseAndAHaltedUnitDressesThemUnasked(t *testing.T) {
	t.Parallel()
	left := wounded(t, "2s,Ours,by hand speed 0")
	assert.Zero(t, left.Summary().Sides["blue"].Wounded)
	first := left.Facts().Person(left.Facts().Casualties[0].Body.(*event.Casualty).Entity)
	assert.Contains(t, left.ask(first.Name, 4*event.Minute, "why"), "killed at 03:04 by a wound that nobody dressed")

	tended := wounded(t, "")
	assert.Zero(t, tended.Summary().Sides["blue"].Killed)
	assert.Regexp(t,
		`we decided to tend the wounded because Ours has wounded who are still bleeding`,
		tended.ask("Ours", 30*event.Second, "why"),
	)
}

func TestCasualtiesAreCarriedAtABearersPaceToAPlaceOrAboard(t *testing.T) {
	t.Parallel()
	p := wounded(t, "5s,Ours,evacuate casualties to 200 540")
	assert.Contains(t, p.radio(), "Finished evacuating")
	for _, e := range p.Facts().Casualties {
		id := e.Body.(*event.Casualty).Entity
		assert.InDelta(t, 0.7*30, p.pose(id, 70*event.Second).Flat().Dist(p.pose(id, 100*event.Second).Flat()), 1)
		assert.Less(t, p.pose(id, p.Recording().End()).Flat().Dist(geom.V(200, 540)), 10.0)
	}
	p = wounded(t, "5s,Ours,evacuate casualties to Medevac")
	assert.Contains(t, p.radio(), "Finished evacuating")
	assert.Len(t, bodies[*event.Mount](p), len(p.Facts().Casualties), "only the wounded board")
}

func TestAmmunitionIsSharedOutAndDrawn(t *testing.T) {
	t.Parallel()
	d := airfield(
		`blue = { supplies = { "Pad" }, squad "Ours" { at = { 200, 400 } }, vehicle "Truck" { at = "Park", carries = { "ammunition" } } },`,
		"2:00,Ours,resupply at Bridgehead\n5:10,Ours,resupply at Truck",
		10,
	)
	d.meddle = func(e *exercise) {
		if e.now() == event.Second {
			e.world.Rearm(e.world.Entity(1), 0, event.First)
		}
	}
	p := d.play(t)
	leader := p.Facts().Person(1)
	assert.Equal(t, 180, leader.Rounds(100*event.Second), "six riflemen's 1,260 rounds go round seven")
	assert.Equal(t, 1260, facts.StocksOf(p.who("Ours").People(), 100*event.Second)[0].Left)
	assert.Contains(t, p.radio(), "there is no ammunition at Bridgehead")
	assert.Equal(t, 210, leader.Rounds(event.Latest))
}

func TestABreachOpensAWayThatWasNotThere(t *testing.T) {
	t.Parallel()
	pen := func(carries, order string) played {
		d := airfield(`blue = { squad "Ours" { at = "Pad", carries = { `+carries+` } } },`, "1s,Ours,"+order, 5)
		d.mission = strings.Replace(
			d.mission,
			`point "Pad"`,
			`wall { { 250, 260 }, { 330, 260 }, { 330, 340 }, { 250, 340 }, { 250, 260 } }, point "Pen" { 290, 300 }, point "Pad"`,
			1,
		)
		return d.play(t)
	}
	assert.Contains(t, pen("", "move to Pen").radio(), "there is no way to Pen")
	assert.Contains(t, pen("", "breach Pen").radio(), "Ours has no charges")
	p := pen(`"charges"`, "breach Pen then move to Pen")
	assert.Contains(t, p.radio(), "Finished moving to Pen")
	assert.Len(t, p.Facts().Detonations, 1)
	assert.Empty(t, p.Facts().Casualties)
}

func TestMortarsHurtThoseInTheOpenAndAreRefusedNearFriends(t *testing.T) {
	t.Parallel()
	shelling := airfield(
		`blue = { weapons = "hold", mortars = { bombs = 10 }, squad "Ours" { at = "Pad" } }, red = { weapons = "hold", cell "Crowd" { at = { 450, 300 }, size = 30 } },`,
		"1s,Ours,call for fire on 200 300\n10s,Ours,call for fire on 450 300\n2:00,Ours,call for fire on 450 300\n4:00,Ours,call for fire on 450 300",
		5,
	)
	p := shelling.play(t)
	assert.Regexp(
		t,
		`(?s)our men are too close to 200 300 \(nearest 4\d m from it\).*we have no mortar bombs`,
		p.radio(),
	)
	assert.Len(t, p.Facts().Detonations, 10)
	assert.InDelta(t, 10+12+35, p.Facts().Detonations[0].Tick.Seconds(), 3)

	const runs = 5 // as much turns on where the first bomb falls
	casualties := len(p.Facts().Casualties)
	for shelling.seed = 1; shelling.seed < runs; shelling.seed++ {
		casualties += len(shelling.play(t).Facts().Casualties)
	}
	assert.Greater(t, casualties, 5*runs)
}

func TestAGrenadeGoesIntoADefendedRoomUnlessThereAreCivilians(t *testing.T) {
	t.Parallel()
	const stubborn = `values = { ["fighter.skill"] = 0, ["soldier.skill"] = 0, ["fighter.resolve"] = 1 },`
	grenades := func(civilians string) int {
		p := drill{
			fields: stubborn + civilians + `red = { cell "Guards" { at = "Hut", size = 2 } }, red_plan = matrix { { "Unit", "Hold" }, { "Guards", "defend Hut" } },`,
			orders: "15s,1st Platoon/1st Squad,clear Hut",
			until:  3 * time.Minute,
		}.play(t)
		for _, d := range bodies[*event.Detonation](p) {
			for _, exposed := range d.Exposed {
				assert.Equal(t, event.Red, p.Facts().Person(exposed.Entity).Side, "the team waits outside")
			}
		}
		return len(p.Facts().Detonations)
	}
	assert.Positive(t, grenades(""))
	assert.Zero(t, grenades(`civilians = { crowd "Family" { at = "Hut", size = 6 } },`))
}

func TestAUnitUnderFireReactsAndThenCarriesOn(t *testing.T) {
	t.Parallel()
	p := airfield(
		harmless+`blue = { platoon "Ours" { at = { 100, 400 }, squads = 1 } }, red = { cell "Gunners" { at = { 220, 460 }, size = 5 } },`,
		"1s,Ours,move to 380 400",
		12,
	).play(t)
	assert.Regexp(t, `(?s)Reacting to contact: the platoon is under effective fire.*Finished moving`, p.radio())
	assert.Contains(t,
		p.ask("Ours", p.tasks("react to contact")[0].Created.Tick+5*event.Second, "why"),
		"reacting to contact",
	)
}

func TestTheEnemyShiftsCallsItsReserveAndGivesWay(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	said := ""
	for seed := range int64(6) {
		p := play(t, game.Setup{Mission: "air-assault", Seed: seed + 1}, game.Run{})
		said += p.radioOf(event.Red)
		for _, task := range p.tasks("shift to the threat") {
			said += task.Text
		}
		for _, e := range bodies[*event.Surrender](p) {
			man := p.Facts().Person(e.Entity)
			assert.Regexp(t,
				`I gave myself up at .* because \w+ (has lost the will to fight|is shaken) \(\d+(\.\d)?% morale`,
				p.ask(man.Name, man.Surrender(event.Latest).Tick+3, "why"),
			)
		}
	}
	cases := []string{
		"shift to the threat",
		"Garrison: We need help",
		"Relief: The reserve is moving",
		"We are giving ourselves up",
	}
	for _, words := range cases {
		assert.Contains(t, said, words)
	}
}

// shakenInTheHut has four defenders of the Hut whom a few rounds will shake, and whom none can hit.
const shakenInTheHut = `red = { cell "Guards" { at = "Hut", size = 4 } },
	red_plan = matrix { { "Unit", "Hold" }, { "Guards", "defend Hut" } },
	values = {
		["fighter.resolve"] = -0.49, ["rifle.suppression"] = 0.01, ["machine_gun.suppression"] = 0.01,
		["soldier.skill"] = 0, ["fighter.skill"] = 0,
	},`

func TestShakenDefendersDoNotFallBackThroughTheEnemysFire(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: shakenInTheHut,
		plan:   "Unit,Go\n1st Platoon,support by fire Hut from Start",
		until:  4 * time.Minute,
	}.play(t)
	assert.NotContains(t, p.radioOf(event.Red), "Falling back")
	assert.Less(t, p.at("Guards", 4*event.Minute).Dist(geom.V(120, 40)), 5.0)
}

func TestAMoveHaltsShortOfAPlaceThatIsUnderFire(t *testing.T) {
	t.Parallel()
	beyondIt := geom.V(135, 25)
	moveWhileThey := func(theirOrder string) played {
		// The squad is fired on where it starts, a few steps from the end of the wall.
		const fields = `map = map "Wall" {
				size = { 300, 200 },
				building "House" { at = { 220, 60 }, size = { 14, 11 } },
				wall { { 120, 0 }, { 120, 50 }, height = 3 },
			},
			blue = { weapons = "hold", squad "Ours" { at = { 112, 62 } } },
			red = { team "Theirs" { at = "House" } },
			red_plan = matrix { { "Unit", "Hold" }, { "Theirs", %q } },`
		const orders = "1:00,Ours,move to 135 25\n"
		return drill{fields: harmless + fmt.Sprintf(fields, theirOrder), orders: orders, until: 4 * time.Minute}.play(t)
	}

	p := moveWhileThey("suppress 112 62")
	assert.Contains(t, p.radio(), "Halting short: 135 25 is under the enemy's fire")
	assert.Greater(t, p.at("Ours", p.Recording().End()).Dist(beyondIt), 8.0)
	told := false // a drill may have more to say at any one moment
	for at := 65 * event.Second; at < p.Recording().End() && !told; at += 5 * event.Second {
		told = strings.Contains(p.ask("Ours", at, "why"), `we chose the method "halting short" because`)
	}
	assert.True(t, told)

	p = moveWhileThey("weapons hold")
	assert.Less(t, p.at("Ours", p.Recording().End()).Dist(beyondIt), 8.0, "with no fire it goes all the way")
}

func TestShakenDefendersFallBackAndAReserveCounterAttacks(t *testing.T) {
	t.Parallel()
	const wallsHideTheWay = `map = map "Range" {
		size = { 300, 200 },
		building "House" { at = { 220, 100 }, size = { 14, 11 }, floors = 2 },
		building "Hut" { at = { 120, 40 }, size = { 6, 5 } },
		wall { { 115, 0 }, { 115, 38 }, height = 2.5 },
		wall { { 115, 43 }, { 115, 130 }, height = 2.5 },
		point "Start" { 30, 60 },
	},`
	p := drill{
		fields: shakenInTheHut + wallsHideTheWay,
		plan:   "Unit,Go\n1st Platoon,support by fire Hut from Start",
		until:  4 * time.Minute,
	}.play(t)
	assert.Contains(t, p.radioOf(event.Red), "Falling back from the Hut: the squad is shaken")
	assert.Less(t, p.at("Guards", 4*event.Minute).Dist(geom.V(220, 100)), 12.0)

	p = drill{
		fields: harmless + `red = { cell "Guards" { at = "Yard", size = 2 }, cell "Reserve" { at = { 280, 180 }, size = 5 } },
			red_plan = matrix { { "Unit", "Hold" }, { "Guards", "defend Yard" }, { "Reserve", "stand in reserve" } },`,
		plan:  "Unit,Go\n1st Platoon/1st Squad,withdraw to Yard",
		until: 4 * time.Minute,
	}.play(t)
	assert.Contains(t,
		p.radioOf(event.Red),
		"Reserve: Counter-attacking at the Yard: the enemy has got into the position",
	)
}

func TestADrillWrittenByAnInstructorRunsAndIsExplained(t *testing.T) {
	t.Parallel()
	p := drill{
		tasks: `
		condition "bored" { says = "{unit} has had a quiet time", measure = function(unit) return unit.quiet_for end, at_least = 40, shown_as = "{time}" }
		drill "stretch" { during = { "hold" }, when = { "bored" }, every = "10:00", report = "Stretching our legs",
			method "a walk" { act = function(unit) return move { posts = unit:posts_around(unit:position()) } end } }
		condition "faulty" { measure = function(unit) return unit.nonsense end }
		drill "break down" { during = { "idle" }, when = { "faulty" }, method "m" { steps = function() return {} end } }`,
		plan: "Unit,Go\n1st Platoon,hold", until: 2 * time.Minute,
	}.play(t)
	assert.Equal(t,
		1,
		strings.Count(p.radio(), "Stretching our legs: the platoon has had a quiet time"),
	)
	assert.Contains(t, p.ask("1st Platoon", 43*event.Second, "why"), "stretching")
	assert.Contains(t, p.ask("1st Platoon", 2*event.Minute, "why did you stretch"), "a quiet time (40 s")
	assert.Contains(t, p.ask("2nd Platoon", 2*event.Minute, "how come you never stretched"), "did not stretch")
	assert.Contains(t, p.ask("1st Platoon", 2*event.Minute, "why"), "in position, holding")
	require.Len(t, p.Summary().Faults, 1)
	assert.Contains(t, p.Summary().Faults[0], `unknown field of a unit "nonsense"`)
}

package behaviour

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/testkit"
)

const oneHelicopter = `blue = { cell "Ours" { at = { 190, 240 }, size = 5 }, helicopter "Hawk" { at = "Pad", facing = 70 } },`

func airfield(fields, orders string, minutes time.Duration) drill {
	return drill{mission: testkit.Airfield(fields), orders: orders, until: minutes * time.Minute}
}

// rides lists when each of a unit's people got on, or off.
func rides[T event.Body](people []*facts.Person) (all []*event.Event) {
	for _, person := range people {
		for _, e := range person.Rides {
			if _, is := e.Body.(T); is {
				all = append(all, e)
			}
		}
	}
	slices.SortFunc(all, func(a, b *event.Event) int { return int(a.ID - b.ID) })
	return all
}

func TestATeamMountsByTheReferenceFigures(t *testing.T) {
	t.Parallel()
	p := airfield(oneHelicopter, "1s,Ours,mount Hawk", 2).play(t)
	hawk := axesOf(p.last("Hawk"))
	mounts := rides[*event.Mount](p.who("Ours").People())
	require.Len(t, mounts, 5)
	assert.Equal(t, geom.V(150, 300), hawk.Origin, "the helicopter holds")
	walksIn := event.Latest
	for _, d := range p.Recording().Events() {
		choice, ok := d.Body.(*event.Decision)
		if ok && choice.Choice == "walk aboard" {
			walksIn = min(walksIn, d.Tick)
		} else if ok && choice.Choice == "form line" {
			chosen, _ := choice.Chosen()
			assert.Equal(t,
				[]float64{0.5, 2},
				[]float64{chosen.Conditions[0].Threshold, chosen.Conditions[1].Threshold},
			)
		}
	}
	for _, e := range mounts {
		id := e.Body.(*event.Mount).Entity
		inLine := p.pose(id, walksIn-event.TicksPerFrame)
		assert.InDelta(t, 9, hawk.ToLocal(inLine.Flat()).X, 0.6, "the line is abeam")
		assert.Greater(t, hawk.ToLocal(inLine.Flat()).Y, -5.0, "and clear of the tail")
		assert.InDelta(t,
			0,
			axesOf(inLine).Forward.TurnTo(hawk.Forward.Right().Scale(-1)),
			10,
			"and faces the helicopter",
		)
		assert.LessOrEqual(t, p.pose(id, e.Tick+2).Flat().Dist(hawk.Origin), 1.51)
		assert.Greater(t, p.pose(id, e.Tick-event.TicksPerFrame).Flat().Dist(hawk.Origin), 1.49)
	}
	assert.Contains(t, p.ask("Hawk", mounts[0].Tick, "why"), "holding still because people are getting on or off")
}

func TestATeamDismountsOneAtATimeIntoAHalfCircle(t *testing.T) {
	t.Parallel()
	for side, sign := range map[string]float64{"left": -1, "right": 1} {
		p := airfield(oneHelicopter, "1s,Ours,mount Hawk then fly to LZ then dismount "+side, 5).play(t)
		hawk := axesOf(p.last("Hawk"))
		offs := rides[*event.Dismount](p.who("Ours").People())
		require.Len(t, offs, 5)
		for i, e := range offs {
			id := e.Body.(*event.Dismount).Entity
			if i > 0 {
				ahead := offs[i-1].Body.(*event.Dismount).Entity
				assert.InDelta(t,
					5.8,
					p.pose(ahead, e.Tick+2).Flat().Dist(p.pose(id, e.Tick+2).Flat()),
					1,
					"the last is 5 m out",
				)
			}
			end := axesOf(p.pose(id, p.Recording().End()))
			assert.InDelta(t, 13, end.Origin.Dist(hawk.Origin), 0.5)
			assert.Positive(t, sign*hawk.ToLocal(end.Origin).X, side)
			assert.InDelta(t, 0, hawk.Origin.Toward(end.Origin).TurnTo(end.Forward), 5, "he faces outward")
		}
	}
}

func TestAHelicopterSpoolsUpAndFliesWithinItsLimits(t *testing.T) {
	t.Parallel()
	p := airfield(oneHelicopter, "1s,Hawk,fly to LZ then fly to 1400 650 then fly to Park", 6).play(t)
	hawk := p.who("Hawk").People()[0].Entity
	var fastest, highest float64
	for at := event.Second; at < p.Recording().End(); at += event.Second {
		was := p.pose(hawk, at-event.Second)
		now := p.pose(hawk, at)
		speed := was.Flat().Dist(now.Flat())
		turn := math.Abs(axesOf(was).Forward.TurnTo(axesOf(now).Forward))
		fastest = max(fastest, speed)
		highest = max(highest, now.Metres().Z)
		assert.InDelta(t, 0, now.Metres().Z-was.Metres().Z, 5.02)
		assert.LessOrEqual(t, turn, 36.0)
		assert.LessOrEqual(t,
			speed*(turn-1)*math.Pi/180,
			9.81*math.Tan(31*math.Pi/180),
			"it banks no more than 30 degrees",
		)
		assert.True(t, at > 25*event.Second || now.Z == 0, "it waits for its rotor")
	}
	assert.InDelta(t, 42, fastest, 3.1)
	assert.InDelta(t, 38, highest, 12)
	assert.Less(t, p.last("Hawk").Flat().Dist(geom.V(80, 150)), 1.0)
	assert.Zero(t, p.last("Hawk").Z)
}

func TestHelicoptersThatCrossAndShareAZoneKeepApart(t *testing.T) {
	t.Parallel()
	var fleet, orders strings.Builder
	for i, at := range []string{`"Pad"`, `"Pad"`, `"LZ"`, `"LZ"`, `"Park"`, `"Bridgehead"`} {
		fmt.Fprintf(&fleet, `helicopter "H%d" { at = %s },`, i, at)
		destination := "LZ"
		if at == `"LZ"` {
			destination = "Pad"
		}
		fmt.Fprintf(&orders, "1s,H%d,fly to %s then fly to 400 400\n", i, destination)
	}
	p := airfield("blue = {"+fleet.String()+"},", orders.String(), 7).play(t) // the invariants hold them apart
	for _, v := range p.Facts().Vehicles {
		assert.Less(t, p.last(v.Name).Flat().Dist(geom.V(400, 400)), 70.0, v.Name)
		assert.Zero(t, p.last(v.Name).Z, v.Name)
	}
}

func TestAPlatoonIsLiftedInWholeSquadsAndTwoTakeTurns(t *testing.T) {
	t.Parallel()
	p := airfield(
		`blue = { platoon "1st" { at = { 200, 240 } }, squad "Scouts" { at = "Park" }, helicopter "A" { at = "Pad", seats = 10 }, helicopter "B" { over = "River", seats = 10 } },`,
		"1s,1st,lift to LZ by A + B\n2s,Scouts,lift to Bridgehead from 300 300 by B",
		14,
	).play(t)
	for _, squad := range p.who("1st").Unit.Below {
		mounts := rides[*event.Mount](squad.People)
		require.Len(t, mounts, 9)
		assert.Less(t, mounts[8].Tick-mounts[0].Tick, 30*event.Second, "%s goes in one load", squad.Name)
	}
	assert.Regexp(t, `(?s)1st: Finished lifting to the LZ by A and B.*Scouts: Finished lifting`, p.radio())
	assert.Contains(t, p.ask("Scouts", event.Minute, "why"), "B is busy with another task")
	assert.Less(t, p.at("Scouts", p.Recording().End()).Dist(geom.V(880, 560)), 30.0)
}

func TestEveryLivingMemberBoardsAndLaterLeaves(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for n := range 30 {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			r := rand.New(rand.NewPCG(uint64(n), 3))
			place := func(x int) string { return fmt.Sprint(x+r.IntN(450), ", ", 160+r.IntN(480)) }
			unit := []string{
				fmt.Sprintf(`cell "Ours" { size = %d,`, 1+r.IntN(20)),
				fmt.Sprintf(`platoon "Ours" { squads = %d,`, 1+r.IntN(3)),
			}[r.IntN(2)]
			forces := fmt.Sprintf(`%s at = { %s } },`, unit, place(60))
			by := []string{}
			for i := range 1 + r.IntN(3) {
				by = append(by, fmt.Sprint("V", i))
				forces += fmt.Sprintf(
					`%s "V%d" { at = { %s }, seats = %d, facing = %d },`,
					[]string{"helicopter", "vehicle"}[n%3/2],
					i,
					place(60),
					4+r.IntN(12),
					r.IntN(360),
				)
			}
			d := airfield("blue = {"+forces+"}, time_limit = '1:40:00',", "", 100)
			d.plan = fmt.Sprintf(
				"Unit,Go\nStarts,at 20s\nOurs,\"lift to %s by %s\"",
				place(850),
				strings.Join(by, " + "),
			)
			// One burst is beside the leader before they start. The other may fall at any stage.
			bursts := []func(*exercise){
				burst(event.Second, 0),
				burst(event.Tick(25+r.IntN(200))*event.Second, r.IntN(30)),
			}
			d.seed, d.meddle = int64(n), func(e *exercise) {
				for _, b := range bursts[:n%4*2/3] {
					b(e)
				}
				if e.now() > 20*event.Second && e.State.PlanDone(event.Blue) {
					mission := e.State.Rules().Scenario
					mission.TimeLimit = min(mission.TimeLimit, e.now()+10*event.Second)
				}
			}
			p := d.play(t)
			strength := facts.StrengthOf(p.who("Ours").People(), event.Latest)
			if strength.Fit() == 0 {
				assert.Contains(t, p.radio(), "does not answer")
				return
			}
			require.Contains(t, p.radio(), "Finished lifting")
			for _, person := range p.who("Ours").People() {
				if person.Health(event.Latest) != event.Killed {
					require.Len(t, person.Rides, 2, person.Name)
					assert.Greater(t, p.pose(person.Entity, p.Recording().End()).Flat().X, 680.0, person.Name)
				}
			}
		})
	}
}

func TestAnOrderThatCannotStandIsRefusedOrAdaptedWithItsReason(t *testing.T) {
	t.Parallel()
	const forces = `blue = { squad "Ours" { at = { 190, 240 } }, helicopter "Hawk" { at = "Pad", seats = 5 }, vehicle "Full" { at = "Park", seats = 2 },
		cell "Crew" { at = "Full", size = 2 }, vehicle "Far" { at = "Bridgehead" }, vehicle "Tank" { type = "tank", at = { 300, 600 } } },`
	for order, want := range map[string]string{
		"Ours,mount Full":         "Unable to mount Full: Full is full",
		"Ours,mount Tank":         "Unable to mount Tank: Tank is full",
		"Ours,mount Hawk":         `(?s)Mounting only the teams that fit: Hawk has too few seats \(4 short\)`,
		"Ours,mount Far":          "(?s)Calling Far in: Far is not here.*Finished mounting Far",
		"Ours,fly to LZ":          "Unable to fly to the LZ: Ours is not a helicopter, nor aboard one",
		"Hawk,fly to River":       "(?s)Landing on the nearest clear ground: River is in or beside water.*Finished flying",
		"Hawk,fly to Depot":       "(?s)Landing on the nearest clear ground: the Depot is a roof.*Finished flying",
		"Hawk,fly to Wood":        "(?s)Landing on the nearest clear ground: Wood is among trees.*Finished flying",
		"Hawk,clear Depot":        "that is a task for a platoon, a squad or a team",
		"Far,fly to LZ":           "Far is not a helicopter",
		"Crew,move to Pad":        "(?s)Finished dismounting.*Finished moving to Pad",
		"Full,dismount":           "Finished dismounting",
		"Ours,lift to LZ by Tank": "our transport is whole, but cannot take us",
	} {
		assert.Regexp(t, want, airfield(forces, "1s,"+order, 5).play(t).radio(), order)
	}
	sea := strings.Replace(testkit.Airfield(forces), "{ 1500, 120 }, { 700, 120 }", "{ 1500, 700 }, { 950, 700 }", 1)
	assert.Contains(t,
		drill{mission: sea, orders: "1s,Hawk,fly to 1450 300", until: time.Minute}.play(t).radio(),
		"no clear ground to land on within 300 m",
	)
}

const hotZone = `red = { cell "Gunners" { at = { 1150, 480 }, size = 12 } }, values = { ["rifle.damage"] = 0, ["machine_gun.damage"] = 0, ["hit.rider"] = 0 },`

func TestAHotLandingZoneMeansAnAlternateOrARefusal(t *testing.T) {
	t.Parallel()
	d := airfield(oneHelicopter+hotZone, "1s,Ours,lift to LZ by Hawk", 6)
	p := d.play(t)
	assert.Regexp(t,
		`(?s)Hawk: Going to an alternate landing zone: the LZ is hot \(\d+ enemy within 200 m\).*Finished lifting`,
		p.radio(),
	)
	assert.Greater(t, p.last("Hawk").Flat().Dist(geom.V(1150, 480)), 290.0)

	d.mission = strings.Replace(d.mission, `trees { { 900, 200 }, { 1040, 200 }, { 1040, 320 }, { 900, 320 } },`,
		`wall { { 1020, 350 }, { 1230, 350 }, { 1230, 560 }, { 1020, 560 }, { 1020, 350 }, height = 0.5 },`, 1)
	p = d.play(t)
	assert.Regexp(t, `Unable to lift to the LZ by Hawk: .*the enemy covers all the clear ground`, p.radio())
	assert.Less(t, p.last("Hawk").Flat().Dist(geom.V(150, 300)), 30.0, "it has gone back")
}

func TestAHelicopterCanBeShotDownAndItsSurvivorsAreFetched(t *testing.T) {
	t.Parallel()
	kills := map[event.Kill]bool{}
	for seed := range int64(4) {
		d := airfield(
			`blue = { platoon "Ours" { at = { 190, 240 }, squads = 2 }, helicopter "A" { at = "Pad" }, helicopter "B" { at = "Park" } },
			red = { cell "Gunner" { at = { 480, 420 }, size = 1 } }, values = { ["rifle.damage"] = 1, ["fighter.skill"] = 10, ["rifle.rounds"] = 4, ["rifle.range"] = 150 },`,
			"1s,Ours,lift to 1400 600 by A + B",
			40, // two men may have five to carry
		)
		d.seed = seed
		p := d.play(t)
		down := map[event.EntityID]bool{}
		for _, e := range p.Facts().Damage {
			hit := e.Body.(*event.Damage)
			kills[hit.Kill] = true
			down[hit.Entity] = true
			assert.Zero(t, p.pose(hit.Entity, p.Recording().End()).Z, "it comes down")
			assert.Regexp(t,
				`was (immobilised|destroyed) at .* by a rifle round`,
				p.ask(p.Facts().Person(hit.Entity).Name, e.Tick+2, "why"),
			)
		}
		finish := "Finished lifting"
		if lostBoth := len(down) == 2; lostBoth {
			finish = "Finished: everyone is at 1400 600"
		}
		assert.Contains(t, p.radio(), finish, seed)
	}
	assert.Len(t, kills, 2, "both kinds of kill are met")
}

func TestAKnockedOutVehicleCannotBeMountedAndArmourStopsRifles(t *testing.T) {
	t.Parallel()
	p := airfield(
		`blue = { weapons = "hold", squad "Ours" { at = "Pad" }, vehicle "Truck" { at = { 900, 620 } }, vehicle "Carrier" { type = "carrier", at = { 940, 620 } } },
		red = { cell "Gunners" { at = { 920, 660 }, size = 4 } }, values = { ["soldier.skill"] = 0, ["rifle.damage"] = 0.05 },`,
		"3:00,Ours,mount Truck",
		4,
	).play(t)
	assert.Contains(t, p.radio(), "Unable to mount Truck: Truck can no longer move")
	assert.Equal(t, event.Fit, p.last("Carrier").Health)
	assert.Equal(t, 2, p.Summary().Sides["blue"].Vehicles)
	assert.Equal(t, 9, p.Summary().Sides["blue"].Strength)
}

func TestAConvoyKeepsToTheRoadAndGoesRoundWhatStandsOnIt(t *testing.T) {
	t.Parallel()
	p := airfield(
		`blue = { vehicle "A" { at = { 120, 150 } }, vehicle "B" { at = "Park" }, vehicle "Parked" { at = { 400, 300 } }, squad "Idlers" { at = { 400, 450 } },
		vehicle "Oncoming" { at = "Bridgehead" } },`,
		"1s,A,drive to Bridgehead\n1s,B,drive to Bridgehead\n1s,Oncoming,drive to Park",
		6,
	).play(t)
	for _, name := range []string{"A", "B"} {
		id := p.who(name).People()[0].Entity
		paved := 0.0
		moving := 0.0
		for at := event.Second; at < p.Recording().End(); at += event.Second {
			step := p.pose(id, at).Flat().Dist(p.pose(id, at-event.Second).Flat())
			moving += step
			if p.Recording().Map.OnRoad(p.pose(id, at).Flat()) {
				paved += step
			}
		}
		assert.Greater(t, paved/moving, 0.8, name)
		assert.Less(t, p.last(name).Flat().Dist(geom.V(880, 560)), 30.0, name)
	}
	assert.Less(t, p.last("Oncoming").Flat().Dist(geom.V(80, 150)), 30.0)
}

func TestALiftGoesOnWhenOneHelicopterIsTakenAway(t *testing.T) {
	t.Parallel()
	p := airfield(
		`blue = { platoon "1st" { at = { 200, 240 }, squads = 2 }, squad "Scouts" { at = "Park" }, helicopter "A" { at = "Pad" }, helicopter "B" { at = { 230, 300 } } },`,
		"1s,1st,lift to LZ by A + B\n5s,B,by hand climb 1\n20s,B,by hand climb -1\n30s,Scouts,mount B\n6:00,B,rejoin",
		14,
	).play(t)
	assert.Regexp(t,
		`(?s)Going on without B.*B: Wilco, free for whoever needs us.*Scouts: Finished mounting B`,
		p.radio(),
	)
	assert.Contains(t, p.radio(), "1st: Finished lifting")
	assert.Equal(t, p.who("1st").Unit, p.Facts().Borrower(p.who("A").Unit, event.Minute))
	assert.Nil(t, p.Facts().Borrower(p.who("B").Unit, event.Minute))
}

func TestAVehicleThatIsSentOffWhileBeingBoardedWaitsForEveryone(t *testing.T) {
	t.Parallel()
	d := airfield(`blue = { squad "Ours" { at = { 100, 180 } }, vehicle "Truck" { at = "Park" } },`, "1s,Ours,hurry", 5)
	d.tasks = `task "hurry" { phrase = "hurry by {ride:vehicle} to {target:place}", method "m" { steps = function(unit, order)
		return { step(unit, "mount", { target = order.ride }), step(order.ride, "drive", order) } end } }`
	d.orders = "1s,Ours,hurry by Truck to 300 150"
	p := d.play(t)
	assert.Contains(t, p.radio(), "Finished hurrying")

	d.tasks = strings.Replace(d.tasks, "{ target = order.ride }", "{ vehicle = order.ride }", 1)
	assert.Contains(t, d.play(t).radio(), `the step "mount" needs a "target" in its order`)
}

func TestAManWhoIsPinnedAtTheDoorDoesNotKeepTheRestAboard(t *testing.T) {
	t.Parallel()
	d := airfield(
		`blue = { squad "Ours" { at = "Pad" }, helicopter "Bird" { at = { 180, 300 } } },`,
		"1s,Ours,mount Bird\n1:30,Ours,dismount",
		3,
	)
	d.meddle = func(e *exercise) {
		for _, id := range e.roster.Find(event.Blue, "Ours").People() {
			man := e.world.Entity(id)
			if e.now() > 90*event.Second && man.Carrier == nil {
				man.Person.Suppression = 1
			}
		}
	}
	p := d.play(t)
	assert.Len(t, rides[*event.Dismount](p.who("Ours").People()), 9)
}

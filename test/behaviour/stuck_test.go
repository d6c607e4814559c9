package behaviour

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/ai/directive"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/testkit"
)

func TestAVehicleLeavesWithTheCasualtyThatWasPutAboard(t *testing.T) {
	t.Parallel()
	for kind, goes := range map[string]string{"helicopter": "fly", "vehicle": "drive"} {
		p := drill{
			mission: testkit.Airfield(fmt.Sprintf(`blue = {
				commander { at = "Park" }, squad "Rifles" { at = "Pad" }, %s "Ambulance" { at = { 190, 280 } },
			},`, kind)),
			orders: "1s,Instructor,game:wound('Rifles')\n5s,Rifles,evacuate casualties to Ambulance\n" +
				"3:00,Ambulance," + goes + " to Bridgehead",
			until: 8 * time.Minute,
		}.play(t)

		casualty := bodies[*event.Casualty](p)[0].Entity
		end := p.pose(casualty, p.Recording().End())
		assert.Less(t, end.Flat().Dist(geom.V(880, 560)), 60.0, kind)
	}
}

func TestThoseForWhomAPositionHasNoRoomTakePostsRoundIt(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: `blue = { commander { at = "Start" }, platoon "Crowd" { at = "Flag", squads = 5 } },`,
		orders: "0s,Crowd,defend Hut",
		until:  4 * time.Minute,
	}.play(t)

	require.True(t, p.tasks("defend")[0].State(p.Recording().End()).InPosition)
	for _, man := range p.who("Crowd").People() {
		at := p.pose(man.Entity, p.Recording().End()).Flat()
		assert.Less(t, at.Dist(geom.V(120, 40)), 35.0, man.Name)
	}
}

func TestAReserveAnswersACallFromItsOwnPlatoon(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: harmless + `blue = { commander { at = "Start" }, platoon "Ours" { at = { 195, 100 }, squads = 2 } },
			red = { platoon "Raiders" { at = { 280, 190 } } },
			red_plan = matrix { { "Unit", "Go" }, { "Raiders", "clear House" } },`,
		orders: "0s,Ours/1st Squad,defend House\n0s,Ours/2nd Squad,stand in reserve",
		until:  8 * time.Minute,
	}.play(t)

	assert.NotEmpty(t, p.tasks("reinforce"))
}

// defile returns a mission in which two convoys meet on a road through water or trees.
func defile(through string, widthM, slantM float64, kind string, each int) drill {
	var forces, orders strings.Builder
	onRoad := func(x float64) string { return fmt.Sprintf("{ %g, %g }", x, 200+slantM*(x-300)/280) }
	for i := range each {
		backM := 18 * float64(i)
		fmt.Fprintf(&forces, `vehicle "W%d" { at = %s, facing = 90, type = %q },`, i, onRoad(110-backM), kind)
		fmt.Fprintf(&forces, `vehicle "E%d" { at = %s, facing = 270 },`, i, onRoad(490+backM))
		fmt.Fprintf(&orders, "0s,W%d,drive to East\n0s,E%d,drive to West\n", i, i)
	}
	mission := fmt.Sprintf(`mission "Defile" {
		map = map "Defile" {
			size = { 600, 400 }, point "West" %s, point "East" %s,
			road { %s, %s, width = %g }, %s { { 200, 0 }, { 400, 0 }, { 400, 400 }, { 200, 400 } },
		},
		blue = { commander { at = { 10, 10 } }, %s },
	}`, onRoad(50), onRoad(550), onRoad(20), onRoad(580), widthM, through, forces.String())
	return drill{mission: mission, orders: orders.String(), until: 8 * time.Minute}
}

func TestVehiclesThatMeetWhereTheyCannotDriveRoundAllGetThrough(t *testing.T) {
	t.Parallel()
	for _, widthM := range []float64{3, 4.5, 6, 8} {
		for each := 1; each <= 3; each++ {
			for i, slantM := range []float64{0, 70} {
				t.Run(fmt.Sprintf("%d each way on %g m, slanting %g", each, widthM, slantM), func(t *testing.T) {
					t.Parallel()
					through := []string{"water", "trees"}[i]
					kind := []string{"tank", "truck"}[each%2]
					p := defile(through, widthM, slantM, kind, each).play(t)
					for _, task := range p.tasks("drive") {
						assert.Equal(t, event.Complete, task.State(event.Latest).Status, p.radio())
					}
				})
			}
		}
	}
}

func TestAVehicleThatIsParkedOnABridgeMakesWay(t *testing.T) {
	t.Parallel()
	d := defile("water", 4, 0, "truck", 1)
	d.orders = "0s,E0,drive to 300 200\n1:00,W0,drive to East"
	p := d.play(t)
	assert.Greater(t, p.last("W0").Flat().X, 500.0)
}

// dressedAt returns when each wound was dressed, by casualty.
func (p played) dressedAt() map[event.EntityID]event.Tick {
	times := map[event.EntityID]event.Tick{}
	for _, e := range p.Recording().Events() {
		if aid, ok := e.Body.(*event.Aid); ok {
			times[aid.Entity] = e.Tick
		}
	}
	return times
}

func TestAManWhoFallsOnTheMarchIsDressedAndWhoeverStayedRejoins(t *testing.T) {
	t.Parallel()
	p := drill{
		mission: testkit.Airfield(`blue = { commander { at = "Park" }, squad "Rifles" { at = "Pad" } },`),
		orders:  "0s,Rifles,move to Bridgehead\n20s,Instructor,game:wound('Rifles')", until: 15 * time.Minute,
	}.play(t)

	casualty := bodies[*event.Casualty](p)[0].Entity
	require.Contains(t, p.dressedAt(), casualty)
	assert.Less(t, p.dressedAt()[casualty], 3*event.Minute)
	helper := bodies[*event.Aid](p)[0].By
	assert.Less(t, p.pose(helper, p.Recording().End()).Flat().Dist(geom.V(880, 560)), 20.0)
}

func TestAPassengerDressesAnothersWound(t *testing.T) {
	t.Parallel()
	p := drill{
		mission: testkit.Airfield(`blue = {
			commander { at = "Park" }, squad "Rifles" { at = "Pad" }, vehicle "Truck" { at = { 170, 300 } },
		},`),
		orders: "0s,Rifles,mount Truck\n1:30,Instructor,game:wound('Rifles')", until: 3 * time.Minute,
	}.play(t)
	assert.Contains(t, p.dressedAt(), bodies[*event.Casualty](p)[0].Entity)
}

// surrenders has the men of a red unit give up at a time, as they would if their will broke.
func surrenders(unit string, at event.Tick) func(*exercise) {
	return func(e *exercise) {
		if e.now() != at {
			return
		}
		for _, id := range e.roster.Find(event.Red, unit).People() {
			if man := e.world.Entity(id); man.Fit() {
				post := directive.Post{Entity: id, At: man.Pos, Errands: []directive.Errand{{Job: directive.GiveUp}}}
				e.State.Soldiers().Direct(&directive.Directive{Cause: event.First, Posts: []directive.Post{post}})
			}
		}
	}
}

func TestNoGrenadeGoesInAfterAManHasCalledOutThatHeGivesUp(t *testing.T) {
	t.Parallel()
	const forces = `blue = { squad "Ours" { at = { 120, 28 }, carries = { "grenades" } } },
		red = { weapons = "hold", cell "Last" { at = "Hut", size = 1 } },`
	const storm = `task "storm" { phrase = "storm {target:building}", method "behind a grenade" {
		act = function(unit, order)
			local room = unit:rooms_of(order.target.floors[1])[1].target
			return move { posts = unit:posts_in(room), grenade = room }
		end,
	} }`
	fights := drill{fields: forces, tasks: storm, orders: "5s,Ours/Team A,storm Hut", until: 2 * time.Minute}
	givesUp := fights
	givesUp.meddle = surrenders("Last", event.Second)

	require.NotEmpty(t, bodies[*event.Detonation](fights.play(t)), "otherwise one does")
	p := givesUp.play(t)
	assert.Empty(t, bodies[*event.Detonation](p))
	assert.Empty(t, bodies[*event.Casualty](p))
}

func TestAFindingTellsOfFireOnPrisonersWhomNobodyKnewOf(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: `blue = { mortars = { bombs = 8 }, squad "Ours" { at = "Start" } },
			red = { cell "Last" { at = { 232, 100 }, size = 1 } },`,
		orders: "5s,Ours,plan target 232 100 then call for fire on 232 100",
		meddle: surrenders("Last", event.Second),
		until:  3 * time.Minute,
	}.play(t)
	assert.Contains(t, p.findings(), "Prisoners were endangered")
}

// threeWounded is a squad with three casualties, and a truck with so many seats.
func threeWounded(seats int, orders string) drill {
	return drill{
		mission: testkit.Airfield(fmt.Sprintf(`blue = {
			commander { at = "Park" }, squad "Rifles" { at = "Pad" }, vehicle "Truck" { at = { 180, 290 }, seats = %d },
			vehicle "Bus" { at = { 120, 290 } },
		},`, seats)),
		orders: strings.Repeat(
			"1s,Instructor,game:wound('Rifles')\n",
			3,
		) + "5s,Rifles,evacuate casualties to Truck\n" + orders,
		until: 12 * time.Minute,
	}
}

func TestAsManyWoundedAreLoadedAsThereAreSeats(t *testing.T) {
	t.Parallel()
	p := threeWounded(2, "").play(t)
	assert.Len(t, bodies[*event.Mount](p), 2)
}

func TestTheEvacuatedAreNotFetchedBackByTheirUnitsLift(t *testing.T) {
	t.Parallel()
	p := threeWounded(8, "3:00,Truck,drive to 500 600 then dismount\n7:00,Rifles,lift to Park by Bus").play(t)

	assert.Equal(t, event.Complete, p.tasks("lift")[0].State(event.Latest).Status, p.radio())
	for _, casualty := range bodies[*event.Casualty](p) {
		assert.Less(t, p.pose(casualty.Entity, p.Recording().End()).Flat().Dist(geom.V(500, 600)), 40.0)
	}
}

func TestOneManDressesEveryWoundBeforeHeCarriesAnyone(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: `blue = { commander { at = "Start" }, cell "Post" { at = "Flag", size = 4 } },`,
		orders: strings.Repeat("1s,Instructor,game:wound('Post')\n", 3) + "2s,Post,withdraw to 290 10",
		until:  150 * time.Second,
	}.play(t)
	assert.Len(t, p.dressedAt(), 3)
}

func TestMenEdgePastAWreckOnABridgeOrSayThatTheyCannot(t *testing.T) {
	t.Parallel()
	for widthM, want := range map[float64]event.Status{3: event.Abandoned, 3.8: event.Complete} {
		d := defile("water", widthM, 0, "truck", 0)
		d.mission = strings.Replace(
			d.mission,
			"blue = {",
			`blue = { squad "Foot" { at = { 170, 200 } }, vehicle "Wreck" { at = { 240, 200 }, facing = 90 },`,
			1,
		)
		d.orders, d.until = "1s,Instructor,game:kill('Wreck')\n2s,Foot,move to 420 200", 10*time.Minute
		assert.Equal(t, want, d.play(t).tasks("move")[0].State(event.Latest).Status, widthM)
	}
}

func TestASoldierWhoseShotIsMaskedMovesForAClearOne(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: `blue = { cell "Ours" { at = { 140, 100 }, size = 1 } },
			red = { weapons = "hold", cell "Between" { at = { 160, 100 }, size = 1 }, cell "Beyond" { at = { 180, 100 }, size = 1 } },
			values = { ["fighter.skill"] = 0 },`,
		meddle: surrenders("Between", 0), until: time.Minute,
	}.play(t)

	man := p.who("Ours").People()[0]
	require.NotEmpty(t, man.Shots)
	assert.Greater(t, p.pose(man.Entity, man.Shots.Last().Tick).Flat().Dist(p.pose(man.Entity, 0).Flat()), 3.0)
	assert.Equal(t, event.Fit, p.last("Between").Health)
}

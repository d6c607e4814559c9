package main

import (
	"fmt"
	"strings"

	"hotwash/internal/model/event"
)

// This file is the trials of combined arms.

// shelled returns the trial of a platoon that has halted behind the screen, and is shelled. The bombs come singly,
// so that each catches it on its feet.
func shelled(name, at, order string, adds func(*ground) []string) *trial {
	return &trial{
		name: name,
		adds: adds,
		blue: fmt.Sprintf(`platoon "Ours" { at = %q, squads = 3 }`, at),
		plan: "Unit,Halt\nOurs," + order,
		red:  squad + `, battery "Mortars" { type = "mortars", rounds = 4 }`,
		redPlan: fmt.Sprintf(
			`{ "Enemy", "plan target %s%s" }`,
			at,
			strings.Repeat(" then wait 0:40 then fire 1 round on "+at, 3),
		),
		lasts: 5 * event.Minute,
	}
}

var (
	shelledInTheOpen = shelled("shelled in the open", "Line", "defend Line", (*ground).rearFence)
	shelledDugIn     = shelled("shelled in a trench", "Line", "defend Line", (*ground).rearTrench)
	shelledBunched   = shelled("shelled 2 m apart", "Field", "spread out to 2 metres", (*ground).rearFence)
	shelledSpread    = shelled("shelled 10 m apart", "Field", "spread out to 10 metres", (*ground).rearFence)
)

// afterBombs returns the trial of a platoon that shells a position and, after a wait, assaults it from close by.
func afterBombs(name, wait string) *trial {
	return &trial{
		name:       name,
		hasHollows: true,
		blue:       `platoon "Ours" { at = "Front Hollow", squads = 3 }, battery "Mortars" { type = "mortars", rounds = 24 }`,
		plan: "Unit,Attack\nOurs,plan target Objective then fire 24 rounds on Objective danger close then wait " + wait +
			" then assault Objective",
	}
}

var (
	onTheHeels = afterBombs("assault 10 s after the bombs", "0:10")
	tooLate    = afterBombs("assault 10 min after the bombs", "10:00")
)

// A platoon goes through wire and mines with no lane, and engineers open one.
var (
	throughTheBelt = "Unit,Deploy,Cross\nOurs," + toTheEdge + " then weapons hold,move to Beyond in line"

	beltUnderFire = &trial{
		name:      "crossing a belt under fire",
		adds:      (*ground).belt,
		onlyMoves: true,
		plan:      throughTheBelt,
	}
	beltUnwatched = &trial{
		name: "crossing it unwatched", adds: (*ground).belt, onlyMoves: true, plan: throughTheBelt,
		red: `squad "Enemy" { at = "Away" }`, redPlan: `{ "Enemy", "weapons hold" }`,
	}

	breachingForce = platoon + `, unit "Sappers" { type = "engineer squad", at = "Assembly" }, mortars = { smoke = 40 },
    team "Observers" { at = "Assembly" }`
	openALane = "breach Wire at Breach then breach Mines at Breach then move to Edge"

	bareBreach = &trial{
		name: "a bare breach", adds: (*ground).belt, onlyMoves: true, blue: breachingForce,
		plan: "Unit,Deploy,Breach\nSappers," + toTheEdge + "," + openALane,
	}
	coveredBreach = &trial{
		name: "a breach under fire and smoke", adds: (*ground).belt, onlyMoves: true, blue: breachingForce,
		plan: `Unit,Deploy,Breach
Ours,support by fire Objective from Support,
Observers,plan target Objective,fire smoke on Objective for 7:00
Sappers,` + toTheEdge + ",wait 0:45 then " + openALane,
	}
)

// Tanks attack a squad that has no rockets in the open, and one that has them in a village.
var (
	tanks       = `unit "Tanks" { type = "tank platoon", at = "Tank Park" }`
	withRockets = `squad "Enemy" { at = "HELD", carries = { "grenades", "rockets" } }`

	tanksInTheOpen = &trial{
		name: "tanks against rifles in the open", position: (*ground).bareField, adds: (*ground).tankPark,
		blue: tanks, plan: "Unit,Attack\nTanks,attack Objective",
	}
	tanksAlone = &trial{
		name:     "tanks alone in a village",
		position: (*ground).village,
		adds:     (*ground).tankPark,
		blue:     tanks,
		red:      withRockets,
		plan:     "Unit,Attack\nTanks,wait 1:30 then drive to Position",
		lasts:    6 * event.Minute,
	}
	tanksWithInfantry = &trial{
		name:     "tanks with infantry",
		position: (*ground).village,
		adds:     (*ground).tankPark,
		blue:     tanks + ", " + platoon,
		red:      withRockets,
		plan:     "Unit,Deploy,Assault\nTanks,support by fire Objective from Tank Park,\nOurs," + byTheFlank + "," + clearIt,
	}
)

// withMortarsOnCall returns the trial of a platoon that attacks an enemy whose place it knows only roughly. Its mortars
// fire on the whole field or, if it has a drone, where that sees him.
func withMortarsOnCall(name, drone string, position func(*ground) []string) *trial {
	t := &trial{
		name:     name,
		position: position,
		blue:     platoon + `, team "Observers" { at = "Assembly" }, mortars = { bombs = 24 }`,
		plan:     "Unit,Attack\nOurs,move to Edge then wait 1:00 then clear Objective\n",
	}
	if drone == "" {
		t.plan += "Observers,plan target Objective then fire 24 rounds on Objective\n"
		return t
	}
	t.blue += fmt.Sprintf(`, drone %q { flown_by = "Observers" }`, drone)
	t.plan += drone + ",direct fire on Objective\n"
	return t
}

var (
	blindInTheOpen = withMortarsOnCall("mortars by the map", "", (*ground).behindAHedge)
	droneInTheOpen = withMortarsOnCall("mortars by a drone", "Kite", (*ground).behindAHedge)
	blindInAWood   = withMortarsOnCall("mortars by the map, in a wood", "", (*ground).inAWood)
	droneInAWood   = withMortarsOnCall("mortars by a drone, in a wood", "Kite", (*ground).inAWood)

	inTheDark       = &trial{name: "the order to attack, by night", atNight: true, plan: ownAttack.plan}
	withNightSights = &trial{
		name: "the same with night sights", atNight: true, plan: ownAttack.plan,
		blue: `platoon "Ours" { at = "Assembly", squads = 3, carries = { "grenades", "smoke", "night vision" } }`,
	}
)

// withWounded returns the trial of a platoon that has six men wounded, far from the enemy, and has to march on.
func withWounded(name, first string) *trial {
	return &trial{
		name: name,
		adds: (*ground).aidPost,
		blue: `platoon "Ours" { at = "Field", squads = 3 }, vehicle "Ambulance" { type = "ambulance", at = "Aid Post", seats = 6 }`,
		plan: "Unit,March\nStarts,at H+00:05\nOurs," + first + "move to Next Bound",
		triggers: `trigger { at = "1s", run = function(game)
    for _ = 1, 6 do game:wound("Ours") end
  end }`,
		redPlan: `{ "Enemy", "weapons hold" }`,
		lasts:   60 * event.Minute,
	}
}

var (
	woundedLeft      = withWounded("the wounded left", "")
	woundedEvacuated = withWounded("the wounded evacuated", "evacuate casualties to Ambulance then ")
)

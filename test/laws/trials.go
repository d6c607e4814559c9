package main

import (
	"cmp"
	"fmt"
	"strings"

	"hotwash/internal/model/event"
)

// trial is one situation with one plan, which is played on every ground. Blue always attacks, or is ambushed.
type trial struct {
	name string
	// blue, red and redPlan are Lua. Left empty, they are those of the standard attack.
	blue, red, redPlan string
	// plan is blue's, as CSV.
	plan string
	// hasPosts adds the two extra positions of the standard defence.
	hasPosts bool
	// hasHollows adds a hollow close in front of the position, and another as close to its open flank.
	hasHollows bool
	// isAmbush adds the copse, and keeps the enemy out of blue's order.
	isAmbush bool
	// onlyMoves is set if blue has nothing to take. The run then ends soon after his plan does.
	onlyMoves bool
	nudgeM    float64

	// adds draws what only this trial has on its ground. position draws one that takes the place of the usual.
	adds, position func(*ground) []string
	// triggers is Lua. So are objective and suspected, which are those of the standard attack unless they are set.
	triggers, objective, suspected string
	atNight                        bool
	// lasts, if it is set, is how long the run goes on for, however quiet.
	lasts event.Tick
}

// needsDrawnGround reports whether it can be played only on a ground that has been drawn for it.
func (t *trial) needsDrawnGround() bool { return t.hasHollows || t.adds != nil || t.position != nil }

const (
	platoon    = `platoon "Ours" { at = "Assembly", squads = 3 }`
	squad      = `squad "Enemy" { at = "HELD" }`
	squadHolds = `{ "Enemy", "defend HELD" }`
)

const missionLua = `mission "Laws" {
  map = %s,
  start = %q,
  time_limit = %q,
  weather = { wind_knots = %g, wind_from = %g },
  opord = { enemy = { %s } },
  graphics = { %s },
  values = { %s },
  blue = { %s },
  red = { %s },
  red_plan = matrix { { "Unit", "Hold" }, %s },
  objectives = { objective "Win" { %s } },
  triggers = { %s },
}
`

// scene is what a ground gives to a trial's mission. Its map and graphics are Lua.
type scene struct {
	mapLua             string
	graphics           []string
	windKnots, windDeg float64
	// mapFile is the file that mapLua names, if it does not hold the map itself.
	mapFile string
	// names turns the names that trials use into those of the ground.
	names *strings.Replacer
}

// mission writes the trial as a mission in some scene, with a mechanism switched off or none.
func (t *trial) mission(s scene, off mechanism) string {
	suspected := cmp.Or(t.suspected, `{ at = "Objective", size = 9 }`)
	if t.isAmbush {
		suspected = ""
	}
	start := "2026-06-01 10:00"
	if t.atNight {
		start = "2026-01-18 00:30" // which has no moon
	}
	limit := max(30*event.Minute, t.lasts)
	if t.objective != "" {
		limit = t.lasts
	}
	return s.names.Replace(fmt.Sprintf(missionLua,
		s.mapLua, start, limit, s.windKnots, s.windDeg, suspected, strings.Join(s.graphics, ", "),
		off.values, cmp.Or(t.blue, platoon), cmp.Or(t.red, squad), cmp.Or(t.redPlan, squadHolds),
		cmp.Or(t.objective, `cleared = "Objective"`), t.triggers,
	))
}

// supported returns the plan in which one part of a force gives supporting fire, and the rest go in by some way.
func supported(support, assault, from, approach, attack string) string {
	return fmt.Sprintf(`Unit,Made of,Deploy,Assault
Starts,,at H+00:00,when ready
Fire,%s,support by fire Objective from %s,
Assault,%s,%s,%s
`, support, from, assault, approach, attack)
}

const (
	oneSquad   = "Ours/1st Squad"
	twoSquads  = "Ours/2nd Squad + Ours/3rd Squad"
	byTheFlank = "move to Flank along Covered in column"
	toTheEdge  = "move to Edge in column"
	clearIt    = "clear Objective"
	overTheTop = "move to Forecourt along Open in line then clear Objective"
)

// The attacks of a platoon on a squad.
var (
	flanking = &trial{
		name: "supported flank attack",
		plan: supported(oneSquad, twoSquads, "Support", byTheFlank, clearIt),
	}
	nudged  = &trial{name: "the same, moved 5 m", plan: flanking.plan, nudgeM: 5}
	frontal = &trial{
		name: "supported frontal attack",
		plan: supported(oneSquad, twoSquads, "Support", toTheEdge, overTheTop),
	}
	masked = &trial{
		name: "frontal attack through the support",
		plan: supported(oneSquad, twoSquads, "Rear Support", toTheEdge, overTheTop),
	}

	walking  = &trial{name: "walking in line", plan: "Unit,Deploy,Assault\nOurs," + toTheEdge + "," + overTheTop}
	bounding = &trial{
		name: "rushing by bounds",
		plan: "Unit,Deploy,Assault\nOurs," + toTheEdge + ",move to Forecourt along Open by bounds then clear Objective",
	}
)

// Three squads attack by the flank. In turn, they set off five minutes apart: any that waited within sight of the
// enemy would be a base of fire.
var (
	goRound = byTheFlank + " then " + clearIt

	together = &trial{name: "three squads together", plan: "Unit,Attack\nOurs," + goRound}
	inTurn   = &trial{name: "three squads in turn", plan: `Unit,First,Second,Third
Starts,at H+00:00,at H+05:00,at H+10:00
Ours/1st Squad,` + goRound + `,,
Ours/2nd Squad,,` + goRound + `,
Ours/3rd Squad,,,` + goRound + `
`}
)

// The attacks that a platoon's leader plans for himself, in the orders that leave that to him.
var (
	ownAttack = &trial{name: "the order to attack", plan: "Unit,Attack\nOurs,attack Objective"}
	charge    = &trial{
		name: "running at it",
		plan: "Unit,Deploy,Assault\nOurs," + toTheEdge + ",run to Forecourt then assault Objective",
	}
)

// Two squads assault from a hollow in front of the position. Only the place of their supporting fire differs.
var (
	fromTheHollow = `platoon "Ours" { at = "Front Hollow", squads = 2 }, squad "Fire" { at = "%s" }`
	underFireFrom = `Unit,Fire,Assault
Starts,at H+00:00,at H+02:30
Fire,support by fire Objective from %s,
Ours,,clear Objective
`

	firedOnFromFlank = &trial{
		name: "fire from a flank", hasHollows: true,
		blue: fmt.Sprintf(fromTheHollow, "Wing"), plan: fmt.Sprintf(underFireFrom, "Wing"),
	}
	firedOnFromBehind = &trial{
		name: "fire from behind the assault", hasHollows: true,
		blue: fmt.Sprintf(fromTheHollow, "Rear Support"), plan: fmt.Sprintf(underFireFrom, "Rear Support"),
	}
)

// A platoon, with no support, assaults from a hollow that is the same distance off in each case.
var (
	facingFront = `{ "Enemy", "defend HELD facing Edge" }`
	assaultFrom = "Unit,Assault\nStarts,at H+02:00\nOurs,assault Objective"

	inTheFlank = &trial{
		name: "assault on its flank", blue: `platoon "Ours" { at = "Side Hollow", squads = 3 }`,
		redPlan: facingFront, plan: assaultFrom, hasHollows: true,
	}
	fromTheFront = &trial{
		name: "assault on its front", blue: `platoon "Ours" { at = "Front Hollow", squads = 3 }`,
		redPlan: facingFront, plan: assaultFrom, hasHollows: true,
	}
)

// The supported flank attack at other odds.
var (
	oneToOne = &trial{
		name: "one squad against one",
		blue: `squad "Ours" { at = "Assembly" }`,
		plan: supported("Ours/Team A", "Ours/Team B", "Support", byTheFlank, clearIt),
	}
	loneSquad = &trial{
		name: "one squad against one, all by the flank",
		blue: `squad "Ours" { at = "Assembly" }`,
		plan: together.plan,
	}
	twoToOne = &trial{
		name: "two squads against one",
		blue: `platoon "Ours" { at = "Assembly", squads = 2 }`,
		plan: supported(oneSquad, "Ours/2nd Squad", "Support", byTheFlank, clearIt),
	}
	fiveToOne = &trial{
		name: "five squads against one",
		blue: `platoon "Ours" { at = "Assembly", squads = 5 }`,
		plan: supported("Ours/4th Squad + Ours/5th Squad", oneSquad+" + "+twoSquads, "Support", byTheFlank, clearIt),
	}
)

// A platoon crosses a corner of the open ground.
var (
	withMortars = platoon + `, team "Observers" { at = "Assembly" }, mortars = { smoke = 16 }`
	crossing    = `Unit,Deploy,Blind,Cross
Observers,observe Objective from Rear Support,%s,%s
Ours,move to Gap in column,,move to Far Side along Across in line
`

	bareCrossing = &trial{
		name: "crossing in full view", blue: withMortars, onlyMoves: true,
		plan: fmt.Sprintf(crossing, "", ""),
	}
	smokeCrossing = &trial{
		name: "crossing behind smoke", blue: withMortars, onlyMoves: true,
		plan: fmt.Sprintf(crossing, "smoke Objective", "smoke Objective then smoke Objective then smoke Objective"),
	}
	thermalCrossing = &trial{
		name: "the same, seen through thermal sights", blue: withMortars, onlyMoves: true, plan: smokeCrossing.plan,
		red: `squad "Enemy" { at = "HELD", carries = { "grenades", "thermal sight" } }`,
	}
)

// The standard defence: 29 men against 73, who put a platoon in support and go round by the flank.
var (
	attackers = `platoon "Ours" { at = "Assembly", squads = 3 }, platoon "Second" { at = "Assembly", squads = 3 },
    platoon "Third" { at = "Assembly", squads = 1 }, team "Fourth" { at = "Assembly" }`
	companyAttack = `Unit,Deploy,Assault
Ours,support by fire Objective from Support,
Fourth,support by fire Objective from Rear Support,
Second,` + byTheFlank + `,clear Objective
Third,` + byTheFlank + `,clear Objective
`
	defenders = `platoon "Enemy" { at = "HELD", squads = 3 }`

	huddled = &trial{name: "against a huddle", blue: attackers, red: defenders, plan: companyAttack, hasPosts: true}
	sited   = &trial{
		name: "against three posts", blue: attackers, red: defenders, plan: companyAttack, hasPosts: true,
		redPlan: squadHolds + `, { "Enemy/2nd Squad", "defend Right Post" }, { "Enemy/3rd Squad", "defend Left Post" }`,
	}
)

// A squad lies in wait for a platoon that is walking along the lane.
var (
	ambushers = `squad "Enemy" { at = "Hide" }`
	lieInWait = `{ "Enemy", "ambush Bend from Hide" }`
	onTheLane = `platoon "Ours" { at = "Lane Start", squads = 3 }`
	alongLane = "move to Lane End along Lane in column"

	ambushed = &trial{
		name: "ambushed", blue: onTheLane, red: ambushers, redPlan: lieInWait, onlyMoves: true, isAmbush: true,
		plan: "Unit,March\nOurs," + alongLane,
	}
	scouted = &trial{
		name:      "ambushed with scouts ahead",
		blue:      onTheLane + `, unit "Scouts" { type = "scout team", at = "Lane Start" }`,
		red:       ambushers,
		redPlan:   lieInWait,
		onlyMoves: true,
		isAmbush:  true,
		plan:      "Unit,March\nScouts," + alongLane + "\nOurs,follow Scouts",
	}
)

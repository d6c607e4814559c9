package main

import (
	"fmt"

	"hotwash/internal/model/event"
)

// This file is sound plans, each beside the same plan with one mistake planted in it.

// planted is a mistake, by the name of the lesson that it should get.
type planted struct {
	lesson        string
	sound, flawed *trial
}

// with returns a trial with another plan.
func (t *trial) with(name, plan string) *trial {
	changed := *t
	changed.name, changed.plan = name, plan
	return &changed
}

// defence returns the trial of some of blue who hold the position against some of red, who attack it soundly.
func defence(name, blue, plan string, attackers int) *trial {
	return &trial{
		name:      name,
		blue:      blue,
		plan:      plan,
		hasPosts:  true,
		lasts:     20 * event.Minute,
		objective: `holds = "Objective"`,
		suspected: fmt.Sprintf(`{ at = "Assembly", size = %d, does = "attack Objective" }`, 9*(attackers+1)),
		red: fmt.Sprintf(
			`squad "Guns" { at = "Assembly" }, platoon "Enemy" { at = "Assembly", squads = %d }`,
			attackers,
		),
		redPlan: `{ "Guns", "wait 2:00 then support by fire Objective from Support" },
      { "Enemy", "` + goRound + `" }`,
	}
}

// farRear returns a place that is well behind the position, and out of the fight.
func (g *ground) farRear() []string {
	return []string{
		fmt.Sprintf(`point "Rear" %s`, g.points(-60, 290)),
		fmt.Sprintf(`hedge { %s, height = 3.5 }`, g.points(-140, 265, 20, 265)),
	}
}

// beltBeforeAKeep returns the belt, and a place behind the position from which it cannot be seen.
func (g *ground) beltBeforeAKeep() []string {
	return append(
		g.belt(),
		fmt.Sprintf(`hedge { %s, height = 3.5 }`, g.points(-200, 45, 200, 45)),
		fmt.Sprintf(`area "Keep" { at = %s, radius = 25 }`, g.points(0, 80)),
		fmt.Sprintf(`point "Beside" %s`, g.points(-50, 80)),
	)
}

var (
	// strongPost is a position that it takes all of two platoons to carry.
	strongPost = &trial{
		name:      "a strong post",
		suspected: `{ at = "Objective", size = 20 }`,
		red:       `platoon "Enemy" { at = "HELD", squads = 2 }`,
		blue:      platoon + `, squad "Fire" { at = "Assembly" }`,
		plan:      "Unit,Deploy,Assault\nFire,wait 3:00 then support by fire Objective from Support,\nOurs," + byTheFlank + "," + clearIt,
	}
	squadsInTurn = `Unit,Deploy,First,Second,Third
Fire,wait 3:00 then support by fire Objective from Support,,,
Ours/1st Squad,` + byTheFlank + `,clear Objective,,
Ours/2nd Squad,,,` + goRound + `,
Ours/3rd Squad,,,,` + goRound

	twoPosts = func() *trial {
		t := defence(
			"two posts", `squad "One" { at = "HELD" }, squad "Reserve" { at = "Right Post" }`,
			"Unit,Hold\nOne,defend HELD facing Flank\nReserve,defend Right Post facing Flank", 4,
		)
		t.adds = (*ground).farRear
		return t
	}()
	// threePosts is the laws' standard defence, with the sides changed.
	threePosts = defence(
		"three posts", `platoon "Ours" { at = "HELD", squads = 3 }`,
		"Unit,Hold\nOurs,defend HELD\nOurs/2nd Squad,defend Right Post\nOurs/3rd Squad,defend Left Post", 6,
	)
	oneFacing = &trial{
		name:       "facing the covered way",
		hasHollows: true,
		lasts:      12 * event.Minute,
		objective:  `holds = "Objective"`,
		blue:       `squad "Ours" { at = "HELD" }`,
		plan:       "Unit,Hold\nOurs,defend HELD facing Side Hollow",
		red:        `platoon "Enemy" { at = "Side Hollow", squads = 3 }`,
		redPlan:    `{ "Enemy", "wait 2:00 then assault Objective" }`,
		suspected:  `{ at = "Side Hollow", size = 29, does = "wait 2:00 then assault Objective" }`,
	}
	beltWatched = &trial{
		name:      "the belt watched",
		adds:      (*ground).beltBeforeAKeep,
		lasts:     20 * event.Minute,
		objective: `holds = "Keep"`,
		blue:      `squad "One" { at = "Keep" }, squad "Two" { at = "Keep" }`,
		plan:      "Unit,Hold\nOne,defend Keep facing Breach\nTwo,defend HELD facing Breach",
		red:       `platoon "Enemy" { at = "Assembly", squads = 5 }`,
		redPlan:   `{ "Enemy", "wait 3:00 then move to Beyond then clear Keep" }`,
		suspected: `{ at = "Assembly", size = 45, does = "wait 3:00 then move to Beyond then clear Keep" }`,
	}
	dugIn = func() *trial {
		t := defence(
			"dug in",
			`platoon "Ours" { at = "Position", squads = 2 }`,
			"Unit,Hold\nOurs,dig in at Position facing Flank",
			2,
		)
		t.hasPosts = false
		t.position = (*ground).bareField
		t.lasts = 30 * event.Minute
		t.red += `, battery "Mortars" { type = "mortars", rounds = 30 }`
		t.redPlan = `{ "Guns", "plan target Objective then wait 14:00 then fire 30 rounds on Objective" },
      { "Enemy", "wait 10:00 then ` + goRound + `" }`
		return t
	}()
	marchWithScouts = func() *trial {
		t := *scouted
		t.objective = "blue_casualties_at_most = 29"
		t.lasts = 10 * event.Minute
		return &t
	}()
	careForWounded = func() *trial {
		t := *woundedEvacuated
		t.objective = "blue_casualties_at_most = 29"
		return &t
	}()
)

var plantedMistakes = []planted{
	{
		"No supporting fire",
		strongPost,
		strongPost.with("no support", "Unit,Deploy,Assault\nOurs,"+byTheFlank+","+clearIt),
	},
	{"Open ground was crossed under fire", flanking, frontal},
	{"The attack went in piecemeal", strongPost, strongPost.with("in turn", squadsInTurn)},
	{"Fire masked by friends", firedOnFromFlank, firedOnFromBehind},
	{"The bombs were not followed up", onTheHeels, tooLate},
	{"Nobody scouted ahead", marchWithScouts, marchWithScouts.with("no scouts", ambushed.plan)},
	{"A flank was left open", oneFacing, oneFacing.with("facing away", "Unit,Hold\nOurs,defend HELD facing Edge")},
	{
		"An obstacle was not watched", beltWatched,
		beltWatched.with("belt unwatched", "Unit,Hold\nOne,defend Keep facing Breach\nTwo,defend Beside facing Breach"),
	},
	{
		"The posts could not help each other", twoPosts,
		twoPosts.with("posts apart", "Unit,Hold\nOne,defend HELD facing Flank\nReserve,defend Rear facing Flank"),
	},
	{
		"The reserve was never used", twoPosts,
		twoPosts.with("reserve kept", "Unit,Hold\nOne,defend HELD facing Flank\nReserve,move to Rear then hold"),
	},
	{"The men were not dug in", dugIn, dugIn.with("not dug in", "Unit,Hold\nOurs,defend Position facing Flank")},
	{"The wounded were left", careForWounded, careForWounded.with("wounded left", woundedLeft.plan)},
}

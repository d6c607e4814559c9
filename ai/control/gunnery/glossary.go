package gunnery

import (
	"hotwash/ai/control/decision"
	"hotwash/internal/model/event"
)

// The options that a gunner chooses among.
const (
	engage        = "engage"
	shiftTarget   = "engage another"
	suppress      = "suppress"
	shiftSuppress = "suppress elsewhere"
	holdFire      = "hold fire"
)

// Words is the wording of every option and condition that gunners decide by.
var Words = &decision.Words{Options: map[string]event.Activity{
	engage:        {One: "firing at {about}", Many: "firing at the enemy"},
	shiftTarget:   {One: "shifting my fire to {about}", Many: "shifting our fire"},
	suppress:      {One: "suppressing {about}", Many: "suppressing the enemy"},
	shiftSuppress: {One: "shifting my fire to {about}", Many: "shifting our fire"},
	holdFire:      {One: "holding my fire", Many: "holding our fire"},
}}

var (
	handsFree = Words.Define("hands free", "my hands are free", "I am carrying a casualty", "", "")

	hasAmmo = Words.Define("has ammunition", "I have ammunition", "I am out of ammunition", "{value} rounds", "")
	spare   = Words.Define("ammunition to spare", "I have ammunition to spare", "I am saving my last ammunition",
		"{percent} left", "The last rounds are kept for the close fight.")
	mayFire     = Words.Define("may fire", "my orders allow me to fire", "my orders are not to fire", "", "")
	maySuppress = Words.Define("may suppress", "my orders allow area fire", "my orders are to lift my fire", "", "")
	steady      = Words.Define("steady", "I can keep my head up", "the fire on me is too heavy",
		"{percent} suppression", "A suppressed man cannot aim.")
	enemyInSight = Words.Define(
		"enemy in sight", "I can see the enemy", "I cannot see an enemy", "{value} in sight", "",
	)
	anotherInSight = Words.Define(
		"another enemy in sight", "I can see another enemy", "I can see no other enemy", "", "",
	)
	prisonerClear = Words.Define("clear of prisoners", "no prisoner is in the way", "a prisoner is in my line of fire",
		"nearest {metres} from it", "A man who has given up is no longer a target.")
	inRange = Words.Define("in range", "he is within my range", "the nearest enemy is too far off",
		"{metres} away", "On the move, only a close target is worth a shot.")
	halted     = Words.Define("halted", "I am in a firing position", "I am on the move", "", "")
	placeKnown = Words.Define(
		"firing place known",
		"I can see where the enemy fires from",
		"I see no place that the enemy fires from",
		"",
		"An enemy who is under fire cannot aim at our men.",
	)
	friendClear = Words.Define(
		"clear of friends",
		"my line of fire is clear of our men",
		"one of our men is in my line of fire",
		"nearest {metres} from it",
		"No target is worth a round through a friend.",
	)
	friendsAway = Words.Define(
		"friends away from the target",
		"our men are well away from my target",
		"our men are too close to the place that I would fire on",
		"nearest {metres} from it",
		"Supporting fire shifts before the assault reaches it.",
	)
	civilianClear = Words.Define("clear of civilians", "no civilian is in the way", "a civilian is in my line of fire",
		"nearest {metres} from it", "We do not fire where we may hit a civilian.")
)

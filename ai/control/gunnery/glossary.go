package gunnery

import (
	"hotwash/ai/control/decision"
	"hotwash/internal/model/event"
)

// The options that a gunner chooses among.
const (
	engage          = "engage"
	shiftTarget     = "engage another"
	suppress        = "suppress"
	shiftSuppress   = "suppress elsewhere"
	suppressRapidly = "suppress rapidly"
	reload          = "reload"
	holdFire        = "hold fire"
)

// Words is the wording of every option and condition that gunners decide by.
var Words = &decision.Words{Options: map[string]event.Activity{
	engage:          {One: "firing at {about}", Many: "firing at the enemy"},
	shiftTarget:     {One: "shifting my fire to {about}", Many: "shifting our fire"},
	suppress:        {One: "suppressing {about}", Many: "suppressing the enemy"},
	shiftSuppress:   {One: "shifting my fire to {about}", Many: "shifting our fire"},
	suppressRapidly: {One: "suppressing {about} at the rapid rate", Many: "suppressing the enemy at the rapid rate"},
	reload:          {One: "reloading"},
	holdFire:        {One: "holding my fire", Many: "holding our fire"},
}}

var (
	handsFree = Words.Define("hands free", event.Term{
		Says:  "my hands are free",
		Fails: "I am carrying a casualty",
	})

	weaponUp = Words.Define("weapon up", event.Term{
		Says:  "my weapon is up",
		Fails: "I am throwing a grenade",
	})
	eyesUp = Words.Define("eyes up", event.Term{
		Says:  "I am watching the ground",
		Fails: "I am flying the drone",
	})
	setUp = Words.Define("set up", event.Term{
		Says:  "my weapon is set up",
		Fails: "my weapon is not set up",
	})
	loaded = Words.Define("loaded", event.Term{
		Says:  "my weapon is loaded",
		Fails: "my magazine is empty",
	})
	ownConcern = Words.Define("in my sector", event.Term{
		Says:  "he is in the place that I was given, or is a danger to me",
		Fails: "he is outside the place that I was told to keep under fire",
	})
	atTheLine = Words.Define("at the line", event.Term{
		Says:    "he has come within the line at which we open fire",
		Fails:   "the enemy has not come within the line at which we open fire",
		ShownAs: "{metres} away",
		Because: "A shot at long range does little but give the position away.",
	})
	rapidOrdered = Words.Define("rapid rate ordered", event.Term{
		Says:  "my orders are to fire at the rapid rate",
		Fails: "my orders are not to fire at the rapid rate",
	})
	friendsClosing = Words.Define("friends closing in", event.Term{
		Says:    "our men are closing in on it",
		Fails:   "none of our men is closing in on it",
		Because: "Ammunition is saved for the minute in which the assault crosses.",
	})

	hasAmmo = Words.Define("has ammunition", event.Term{
		Says:    "I have ammunition",
		Fails:   "I am out of ammunition",
		ShownAs: "{value} rounds",
	})
	spare = Words.Define("ammunition to spare", event.Term{
		Says:    "I have ammunition to spare",
		Fails:   "I am saving my last ammunition",
		ShownAs: "{percent} left",
		Because: "The last rounds are kept for the close fight.",
	})
	mayFire = Words.Define("may fire", event.Term{
		Says:  "my orders allow me to fire",
		Fails: "my orders are not to fire",
	})
	maySuppress = Words.Define("may suppress", event.Term{
		Says:  "my orders allow area fire",
		Fails: "my orders are to lift my fire",
	})
	steady = Words.Define("steady", event.Term{
		Says:    "I can keep my head up",
		Fails:   "the fire on me is too heavy",
		ShownAs: "{percent} suppression",
		Because: "A suppressed man cannot aim.",
	})
	enemyInSight = Words.Define("enemy in sight", event.Term{
		Says:    "I can see the enemy",
		Fails:   "I cannot see an enemy",
		ShownAs: "{value} in sight",
	})
	anotherInSight = Words.Define("another enemy in sight", event.Term{
		Says:  "I can see another enemy",
		Fails: "I can see no other enemy",
	})
	prisonerClear = Words.Define("clear of prisoners", event.Term{
		Says:    "no prisoner is in the way",
		Fails:   "a prisoner is in my line of fire",
		ShownAs: "nearest {metres} from it",
		Because: "A man who has given up is no longer a target.",
	})
	inRange = Words.Define("in range", event.Term{
		Says:    "he is within my range",
		Fails:   "the nearest enemy is too far off",
		ShownAs: "{metres} away",
		Because: "On the move, only a close target is worth a shot.",
	})
	halted = Words.Define("halted", event.Term{
		Says:  "I am in a firing position",
		Fails: "I am on the move",
	})
	placeKnown = Words.Define("firing place known", event.Term{
		Says:    "I can see where the enemy fires from",
		Fails:   "I see no place that the enemy fires from",
		Because: "An enemy who is under fire cannot aim at our men.",
	})
	friendClear = Words.Define("clear of friends", event.Term{
		Says:    "my line of fire is clear of our men",
		Fails:   "one of our men is in my line of fire",
		ShownAs: "nearest {metres} from it",
		Because: "No target is worth a round through a friend.",
	})
	friendsAway = Words.Define("friends away from the target", event.Term{
		Says:    "our men are well away from my target",
		Fails:   "our men are too close to the place that I would fire on",
		ShownAs: "nearest {metres} from it",
		Because: "Supporting fire shifts before the assault reaches it.",
	})
	civilianClear = Words.Define("clear of civilians", event.Term{
		Says:    "no civilian is in the way",
		Fails:   "a civilian is in my line of fire",
		ShownAs: "nearest {metres} from it",
		Because: "We do not fire where we may hit a civilian.",
	})
)

package ship

import (
	"hotwash/ai/control/decision"
	"hotwash/internal/model/event"
)

// The options that a ship's officer chooses among.
const (
	keepOff      = "keep off the shore"
	giveWay      = "give way to a ship"
	patrol       = "steam the patrol"
	sail         = "sail on"
	steer        = "steer"
	stop         = "lie stopped"
	flyingCourse = "hold the flying course"
	takeStation  = "take station"
	keepStation  = "keep station on the guide"
	rig          = "rig the highline"
	hookOn       = "hook a load on"
	sendLoad     = "send a load"
	waitToSend   = "wait to send"
	haul         = "haul the load across"
	castOff      = "cast off"
	breakAway    = "break away"
)

// Words is the wording of every option and condition that ships decide by.
var Words = &decision.Words{Options: map[string]event.Activity{
	keepOff:      {One: "turning away from the shore"},
	giveWay:      {One: "giving way to another ship"},
	patrol:       {One: "on patrol"},
	sail:         {One: "under way"},
	steer:        {One: "steering {about}"},
	stop:         {One: "stopping engines"},
	flyingCourse: {One: "on the flying course, {about}"},
	takeStation:  {One: "taking station on {about}"},
	keepStation:  {One: "keeping station on {about}"},
	rig:          {One: "rigging the highline to {about}"},
	hookOn:       {One: "hooking on a load for {about}"},
	sendLoad:     {One: "sending a load to {about}"},
	waitToSend:   {One: "holding a load for {about}"},
	haul:         {One: "hauling a load across to {about}"},
	castOff:      {One: "casting off from {about}"},
	breakAway:    {One: "breaking away from {about}"},
}}

var (
	shoreAhead = Words.Define("shore ahead", event.Term{
		Says:    "the shore is close ahead",
		Fails:   "I have sea room",
		ShownAs: "{metres} of water ahead",
		Because: "A ship needs several of her lengths to turn in.",
	})
	shipAhead = Words.Define("ship ahead", event.Term{
		Says:    "another ship would pass too close",
		Fails:   "no other ship is in my way",
		ShownAs: "{metres} apart",
	})
	toGo = Words.Define("miles to go", event.Term{
		Says:    "I had some way to go",
		Fails:   "I am there",
		ShownAs: "{metres}",
	})
	enginesStopped = Words.Define("engines stopped", event.Term{
		Says:  "my orders are to stop",
		Fails: "my orders are to keep under way",
	})
	steadiest = Words.Define("steadiest course", event.Term{
		Says:    "it is the open course on which my deck is steadiest",
		ShownAs: "within limits {percent} of the time",
		Because: "A ship rolls least with the sea ahead or astern.",
	})
	onStation = Words.Define("on station", event.Term{
		Says:    "I am on station",
		Fails:   "I am not on station",
		ShownAs: "{metres} off",
		Because: "The highline has only so much slack.",
	})
	outOfStation = Words.Define("out of station", event.Term{
		Says:    "I am too far out of station",
		Fails:   "I am near enough to my station",
		ShownAs: "{metres} off",
		Because: "A wire that parts under tension kills the men at both ends.",
	})
	loadOnLine = Words.Define("load on the line", event.Term{
		Says:  "a load is on the line",
		Fails: "no load is on the line",
	})
	hooking = Words.Define("hooking on", event.Term{
		Says:    "the next load is not ready",
		Fails:   "the next load is ready",
		ShownAs: "{time} at it",
	})
	rollLow = Words.Define("roll low enough", event.Term{
		Says:    "both ships are steady enough",
		Fails:   "the ships are rolling too much",
		ShownAs: "a peak roll of {degrees}",
		Because: "A tonne that swings on a rolling ship cannot be landed.",
	})
)

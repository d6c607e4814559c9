package pilot

import (
	"hotwash/ai/control/internal/ballot"
	"hotwash/internal/event"
)

// The options that a crew chooses among.
const (
	comeDown      = "come down"
	standDamaged  = "stand damaged"
	waitForPeople = "wait for passengers"
	byHand        = "follow the controls"
	standBy       = "stand by"
	hover         = "hover"
	giveUp        = "report no way"
	spoolUp       = "spool up"
	waveOff       = "wave off"
	land          = "land"
	giveWay       = "give way"
	flyOn         = "fly on"
	goRound       = "go round"
	driveOn       = "drive on"
)

// Words is the wording of every option and condition that crews decide by.
var Words = &ballot.Words{Options: map[string]event.Activity{
	comeDown:      {One: "making a forced landing"},
	standDamaged:  {One: "stranded"},
	waitForPeople: {One: "holding still"},
	byHand:        {One: "following the commander's controls"},
	standBy:       {One: "standing by"},
	hover:         {One: "hovering"},
	giveUp:        {One: "stopped short"},
	spoolUp:       {One: "spooling up"},
	waveOff:       {One: "looking for another spot"},
	land:          {One: "landing"},
	giveWay:       {One: "giving way"},
	flyOn:         {One: "in flight"},
	goRound:       {One: "looking for a way round"},
	driveOn:       {One: "driving on"},
}}

var (
	damaged   = Words.Define("damaged", "I have been hit and cannot go on", "I am not damaged", "", "A vehicle that has lost its drive can still shelter and shoot, but not move.")
	atTheDoor = Words.Define("people at the door", "people are getting on or off", "nobody is getting on or off", "", "Nothing moves while anyone is at its door.")
	noWay     = Words.Define("no way for a vehicle", "I cannot find a way through", "I have a way through", "{value} tries", "")
	rotorSlow = Words.Define("rotor slow", "my rotor is not up to speed", "my rotor is up to speed", "{percent} of full speed", "")
	spotTaken = Words.Define("spot taken", "someone is on my landing spot", "my landing spot is clear", "{metres} to spare",
		"A helicopter needs the whole of its disc and its tail to itself.")
	overSpot = Words.Define("over the spot", "I am over my landing spot", "I am not over my landing spot", "", "")
	traffic  = Words.Define("traffic", "another aircraft would pass too close", "the air ahead is clear", "{metres} apart",
		"An aircraft that is landing has the right of way, and otherwise the senior.")
	onTheWay = Words.Define("way to go", "I had some way to go", "I am there", "{metres}", "")
	heldUp   = Words.Define("held up", "I have been held up too long", "I have not been held up for long", "{time}", "")
	inTheWay = Words.Define("way blocked", "something is in my way", "my way is clear", "{metres} ahead", "Vehicles that close up are stopped by one shot.")
)

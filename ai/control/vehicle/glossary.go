package vehicle

import (
	"hotwash/ai/control/decision"
	"hotwash/internal/model/event"
)

// The options that a crew chooses among.
const (
	comeDown       = "come down"
	standDamaged   = "stand damaged"
	waitForPeople  = "wait for passengers"
	byHand         = "follow the controls"
	standBy        = "stand by"
	hover          = "hover"
	giveUp         = "report no way"
	spoolUp        = "spool up"
	waveOff        = "wave off"
	land           = "land"
	giveWay        = "give way"
	flyOn          = "fly on"
	goRound        = "go round"
	driveOn        = "drive on"
	makeWay        = "make way"
	waitToBePassed = "wait to be passed"

	runDry         = "run dry"
	holdForRopes   = "hold for the ropes"
	goHome         = "go home"
	approach       = "approach"
	waitForDeck    = "wait for the deck"
	hoverAlongside = "hover alongside"
	moveOver       = "move over the deck"
	waitForCalm    = "wait for a calm"
	landOnDeck     = "land on deck"
	landAnyway     = "land in an emergency"
	abort          = "wave off from the deck"
	lashDown       = "lash down"
	launch         = "launch"
	makeRoom       = "launch to make room"
	waitToLaunch   = "wait to launch"
	climbAway      = "climb away"
	holdOff        = "hold off the ship"
	goForFuel      = "ask for the deck"
	landForFuel    = "land for want of fuel"
	clearTheDeck   = "launch in an emergency"
)

// Words is the wording of every option and condition that crews decide by.
var Words = &decision.Words{Options: map[string]event.Activity{
	comeDown:       {One: "making a forced landing"},
	standDamaged:   {One: "stranded"},
	waitForPeople:  {One: "holding still"},
	byHand:         {One: "following the commander's controls"},
	standBy:        {One: "standing by"},
	hover:          {One: "hovering"},
	giveUp:         {One: "stopped short"},
	spoolUp:        {One: "spooling up"},
	waveOff:        {One: "looking for another spot"},
	land:           {One: "landing"},
	giveWay:        {One: "giving way"},
	flyOn:          {One: "in flight"},
	goRound:        {One: "looking for a way round"},
	driveOn:        {One: "driving on"},
	makeWay:        {One: "pulling out of the way"},
	waitToBePassed: {One: "pulled in, waiting to be passed"},

	runDry:         {One: "out of fuel"},
	holdForRopes:   {One: "hovering with the ropes down"},
	goHome:         {One: "turning for home"},
	approach:       {One: "approaching {about}"},
	waitForDeck:    {One: "waiting my turn for the deck of {about}"},
	hoverAlongside: {One: "hovering alongside {about}"},
	moveOver:       {One: "moving over the deck of {about}"},
	waitForCalm:    {One: "hovering over the deck of {about}, waiting for my moment"},
	landOnDeck:     {One: "landing on {about}"},
	landAnyway:     {One: "making an emergency landing on {about}"},
	abort:          {One: "waving off from {about}"},
	lashDown:       {One: "being lashed down on {about}"},
	launch:         {One: "taking off from {about}"},
	makeRoom:       {One: "taking off to clear the deck of {about}"},
	waitToLaunch:   {One: "waiting for a calm to take off from {about}"},
	climbAway:      {One: "climbing away from {about}"},
	holdOff:        {One: "holding off {about}"},
	landForFuel:    {One: "going in to land for want of fuel"},
	clearTheDeck:   {One: "clearing the deck of {about} for an emergency"},
	goForFuel:      {One: "going back to {about} for fuel"},
}}

var (
	damaged = Words.Define("damaged", "I have lost my drive and cannot go on", "I am not damaged", "",
		"A vehicle that has lost its drive can still shelter and shoot, but not move.")
	atTheDoor = Words.Define(
		"people at the door",
		"people are getting on or off",
		"nobody is getting on or off",
		"",
		"Nothing moves while anyone is at its door.",
	)
	noWay = Words.Define(
		"no way for a vehicle", "I cannot find a way through", "I have a way through", "{value} tries", "",
	)
	rotorSlow = Words.Define(
		"rotor slow", "my rotor is not up to speed", "my rotor is up to speed", "{percent} of full speed", "",
	)
	spotTaken = Words.Define(
		"spot taken",
		"someone is on my landing spot",
		"my landing spot is clear",
		"{metres} to spare",
		"A helicopter needs the whole of its disc and its tail to itself.",
	)
	overSpot = Words.Define("over the spot", "I am over my landing spot", "I am not over my landing spot", "", "")
	traffic  = Words.Define(
		"traffic",
		"another aircraft would pass too close",
		"the air ahead is clear",
		"{metres} apart",
		"An aircraft that is landing has the right of way, and otherwise the senior.",
	)
	onTheWay = Words.Define("way to go", "I had some way to go", "I am there", "{metres}", "")
	heldUp   = Words.Define(
		"held up", "I have been held up too long", "I have not been held up for long", "{time}", "",
	)
	noRoomToPass = Words.Define("no room to pass", "another vehicle has no room to get past me",
		"nobody is waiting to get past", "", "Whoever is nearer to a passing place backs up to it.")
	inTheWay = Words.Define(
		"way blocked",
		"something is in my way",
		"my way is clear",
		"{metres} ahead",
		"Vehicles that close up are stopped by one shot.",
	)

	rollWithin = Words.Define(
		"roll within limits",
		"the roll is within my limit",
		"the deck is rolling too much",
		"a peak roll of {degrees}",
		"A helicopter slides or topples on a deck that leans too far.",
	)
	pitchWithin = Words.Define(
		"pitch within limits",
		"the pitch is within my limit",
		"the deck is pitching too much",
		"a peak pitch of {degrees}",
		"A stern that pitches can strike the tail.",
	)
	riseWithin = Words.Define(
		"deck velocity within limits",
		"the deck is rising and falling slowly enough",
		"the deck is rising and falling too fast",
		"{value} metres a second",
		"A deck that comes up to meet it can break the undercarriage.",
	)
	windWithin = Words.Define(
		"wind within limits",
		"the wind over the deck is within my limit",
		"the wind over the deck is too strong",
		"{value} knots",
		"The hangar makes a strong wind too rough to hover in.",
	)
	deckFree = Words.Define(
		"deck free", "the deck is free", "the deck is taken", "", "The deck takes one helicopter at a time.",
	)
	deckWanted = Words.Define(
		"deck wanted",
		"another helicopter needs the deck",
		"nobody else needs the deck",
		"",
		"The deck takes one helicopter at a time.",
	)
	anotherFirst = Words.Define(
		"another first", "another helicopter is ahead of me", "I am next for the deck", "", "",
	)
	isAlongside = Words.Define(
		"alongside", "I have come up with the ship", "I have not come up with the ship", "", "",
	)
	steadyAlongside = Words.Define(
		"steady alongside",
		"I am keeping pace with the ship",
		"I am not yet steady alongside",
		"",
		"A pilot matches the ship's speed over the water before he crosses her side.",
	)
	calledDown = Words.Define(
		"called down", "the landing officer has called me down", "the landing officer has not called me down", "", "",
	)
	officerSilent = Words.Define(
		"officer silent",
		"no call has come from the landing officer",
		"I am waiting for the landing officer's call",
		"{time} over the deck",
		"The landing officer sees the deck and the sea, and the pilot only the hangar.",
	)
	notWavedOff = Words.Define(
		"not waved off",
		"I have not been waved off",
		"the landing officer has waved me off",
		"",
		"A wave-off is always obeyed.",
	)
	startedDown    = Words.Define("started down", "I had started down", "I had not started down", "", "")
	fuelLow        = Words.Define("fuel low", "my fuel is low", "I have fuel enough", "{time} left", "")
	othersFuelGone = Words.Define(
		"another's fuel nearly gone",
		"another helicopter's fuel is nearly gone",
		"nobody is in an emergency",
		"{time} left",
		"",
	)
	fuelGone = Words.Define(
		"fuel nearly gone",
		"my fuel is nearly gone",
		"I have fuel enough to wait",
		"{time} left",
		"A hard landing is better than the sea.",
	)
	noRoom = Words.Define(
		"no room to land",
		"there is no room to land",
		"there is room to land",
		"",
		"Men slide down a rope where a helicopter cannot put its wheels.",
	)
	allDown = Words.Define(
		"all down",
		"everyone is down the ropes",
		"there are still people to let down",
		"",
		"A helicopter in a hover is an easy target.",
	)
)

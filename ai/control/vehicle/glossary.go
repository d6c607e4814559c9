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
	damaged = Words.Define("damaged", event.Term{
		Says:    "I have lost my drive and cannot go on",
		Fails:   "I am not damaged",
		Because: "A vehicle that has lost its drive can still shelter and shoot, but not move.",
	})
	atTheDoor = Words.Define("people at the door", event.Term{
		Says:    "people are getting on or off",
		Fails:   "nobody is getting on or off",
		Because: "Nothing moves while anyone is at its door.",
	})
	noWay = Words.Define("no way for a vehicle", event.Term{
		Says:    "I cannot find a way through",
		Fails:   "I have a way through",
		ShownAs: "{value} tries",
	})
	rotorSlow = Words.Define("rotor slow", event.Term{
		Says:    "my rotor is not up to speed",
		Fails:   "my rotor is up to speed",
		ShownAs: "{percent} of full speed",
	})
	spotTaken = Words.Define("spot taken", event.Term{
		Says:    "someone is on my landing spot",
		Fails:   "my landing spot is clear",
		ShownAs: "{metres} to spare",
		Because: "A helicopter needs the whole of its disc and its tail to itself.",
	})
	overSpot = Words.Define("over the spot", event.Term{
		Says:  "I am over my landing spot",
		Fails: "I am not over my landing spot",
	})
	traffic = Words.Define("traffic", event.Term{
		Says:    "another aircraft would pass too close",
		Fails:   "the air ahead is clear",
		ShownAs: "{metres} apart",
		Because: "An aircraft that is landing has the right of way, and otherwise the senior.",
	})
	onTheWay = Words.Define("way to go", event.Term{
		Says:    "I had some way to go",
		Fails:   "I am there",
		ShownAs: "{metres}",
	})
	heldUp = Words.Define("held up", event.Term{
		Says:    "I have been held up too long",
		Fails:   "I have not been held up for long",
		ShownAs: "{time}",
	})
	noRoomToPass = Words.Define("no room to pass", event.Term{
		Says:    "another vehicle has no room to get past me",
		Fails:   "nobody is waiting to get past",
		Because: "Whoever is nearer to a passing place backs up to it.",
	})
	inTheWay = Words.Define("way blocked", event.Term{
		Says:    "something is in my way",
		Fails:   "my way is clear",
		ShownAs: "{metres} ahead",
		Because: "Vehicles that close up are stopped by one shot.",
	})

	rollWithin = Words.Define("roll within limits", event.Term{
		Says:    "the roll is within my limit",
		Fails:   "the deck is rolling too much",
		ShownAs: "a peak roll of {degrees}",
		Because: "A helicopter slides or topples on a deck that leans too far.",
	})
	pitchWithin = Words.Define("pitch within limits", event.Term{
		Says:    "the pitch is within my limit",
		Fails:   "the deck is pitching too much",
		ShownAs: "a peak pitch of {degrees}",
		Because: "A stern that pitches can strike the tail.",
	})
	riseWithin = Words.Define("deck velocity within limits", event.Term{
		Says:    "the deck is rising and falling slowly enough",
		Fails:   "the deck is rising and falling too fast",
		ShownAs: "{value} metres a second",
		Because: "A deck that comes up to meet it can break the undercarriage.",
	})
	windWithin = Words.Define("wind within limits", event.Term{
		Says:    "the wind over the deck is within my limit",
		Fails:   "the wind over the deck is too strong",
		ShownAs: "{value} knots",
		Because: "The hangar makes a strong wind too rough to hover in.",
	})
	deckFree = Words.Define("deck free", event.Term{
		Says:    "the deck is free",
		Fails:   "the deck is taken",
		Because: "The deck takes one helicopter at a time.",
	})
	deckWanted = Words.Define("deck wanted", event.Term{
		Says:    "another helicopter needs the deck",
		Fails:   "nobody else needs the deck",
		Because: "The deck takes one helicopter at a time.",
	})
	anotherFirst = Words.Define("another first", event.Term{
		Says:  "another helicopter is ahead of me",
		Fails: "I am next for the deck",
	})
	isAlongside = Words.Define("alongside", event.Term{
		Says:  "I have come up with the ship",
		Fails: "I have not come up with the ship",
	})
	steadyAlongside = Words.Define("steady alongside", event.Term{
		Says:    "I am keeping pace with the ship",
		Fails:   "I am not yet steady alongside",
		Because: "A pilot matches the ship's speed over the water before he crosses her side.",
	})
	calledDown = Words.Define("called down", event.Term{
		Says:  "the landing officer has called me down",
		Fails: "the landing officer has not called me down",
	})
	officerSilent = Words.Define("officer silent", event.Term{
		Says:    "no call has come from the landing officer",
		Fails:   "I am waiting for the landing officer's call",
		ShownAs: "{time} over the deck",
		Because: "The landing officer sees the deck and the sea, and the pilot only the hangar.",
	})
	notWavedOff = Words.Define("not waved off", event.Term{
		Says:    "I have not been waved off",
		Fails:   "the landing officer has waved me off",
		Because: "A wave-off is always obeyed.",
	})
	startedDown = Words.Define("started down", event.Term{
		Says:  "I had started down",
		Fails: "I had not started down",
	})
	fuelLow = Words.Define("fuel low", event.Term{
		Says:    "my fuel is low",
		Fails:   "I have fuel enough",
		ShownAs: "{time} left",
	})
	othersFuelGone = Words.Define("another's fuel nearly gone", event.Term{
		Says:    "another helicopter's fuel is nearly gone",
		Fails:   "nobody is in an emergency",
		ShownAs: "{time} left",
	})
	fuelGone = Words.Define("fuel nearly gone", event.Term{
		Says:    "my fuel is nearly gone",
		Fails:   "I have fuel enough to wait",
		ShownAs: "{time} left",
		Because: "A hard landing is better than the sea.",
	})
	noRoom = Words.Define("no room to land", event.Term{
		Says:    "there is no room to land",
		Fails:   "there is room to land",
		Because: "Men slide down a rope where a helicopter cannot put its wheels.",
	})
	allDown = Words.Define("all down", event.Term{
		Says:    "everyone is down the ropes",
		Fails:   "there are still people to let down",
		Because: "A helicopter in a hover is an easy target.",
	})
)

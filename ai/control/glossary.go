package control

import (
	"hotwash/ai/control/decision"
	"hotwash/ai/control/gunnery"
	"hotwash/ai/control/ship"
	"hotwash/ai/control/vehicle"
	"hotwash/internal/model/event"
)

// The options that a person chooses among.
const (
	stayDown   = "stay down"
	takeCover  = "take cover"
	fightHere  = "halt and fight"
	waitTurn   = "wait at door"
	keepPlace  = "keep formation"
	coverBound = "cover the bound"
	moveOn     = "move to post"
	holdPost   = "hold post"
	sidestep   = "move for a clear shot"
	giveUp     = "stop and report"

	keepStation    = "keep station"
	formLine       = "form line"
	walkAboard     = "walk aboard"
	ride           = "ride"
	waitToLeave    = "wait to dismount"
	slideDown      = "slide down the rope"
	stumble        = "stumble"
	treadCarefully = "tread carefully"

	dressWound   = "dress a wound"
	pickUp       = "pick up"
	carry        = "carry"
	putDown      = "put down"
	putAboard    = "put aboard"
	throw        = "throw"
	layCharge    = "lay a charge"
	callMortars  = "call the mortars"
	shareAmmo    = "share ammunition"
	drawAmmo     = "draw ammunition"
	surrender    = "surrender"
	grenadeRoom  = "grenade the room"
	waitForBlast = "wait for the blast"

	inPerson     = "act in person"
	fireInPerson = "fire in person"
	restInPerson = "keep the trigger off"

	lieDown = "lie down"
	kneel   = "kneel"
	standUp = "stand"

	hide    = "hide"
	flee    = "flee"
	goAbout = "go about"
)

var words = &decision.Words{Options: map[string]event.Activity{
	stayDown:   {One: "keeping my head down", Many: "keeping our heads down"},
	takeCover:  {One: "getting into cover", Many: "getting into cover"},
	fightHere:  {One: "halted to fight back", Many: "halted to fight back"},
	waitTurn:   {One: "waiting my turn at the {about}", Many: "queuing to get through"},
	keepPlace:  {One: "moving in formation"},
	coverBound: {One: "covering the others"},
	moveOn:     {One: "moving to my post"},
	sidestep:   {One: "moving for a clear shot"},
	holdPost:   {One: "at my post, watching {about}"},
	giveUp:     {One: "stopped short of my post", Many: "stopped short of our posts"},

	keepStation:    {One: "keeping station"},
	formLine:       {One: "forming line beside {about}", Many: "forming line to mount"},
	walkAboard:     {One: "walking aboard {about}", Many: "walking aboard"},
	ride:           {One: "aboard {about}", Many: "aboard"},
	waitToLeave:    {One: "waiting my turn to leave {about}", Many: "waiting our turn to dismount"},
	slideDown:      {One: "sliding down the rope", Many: "sliding down the rope"},
	stumble:        {One: "stumbling, and catching my balance", Many: "catching our balance"},
	treadCarefully: {One: "going slowly to keep my feet", Many: "going slowly to keep our feet"},

	dressWound:   {One: "dressing {about}'s wound", Many: "dressing wounds"},
	pickUp:       {One: "picking up {about}", Many: "picking up the wounded"},
	carry:        {One: "carrying {about}", Many: "carrying the wounded"},
	putDown:      {One: "setting {about} down"},
	putAboard:    {One: "lifting {about} aboard"},
	throw:        {One: "throwing a {about}"},
	layCharge:    {One: "laying a charge"},
	callMortars:  {One: "calling the mortars"},
	shareAmmo:    {One: "sharing out the ammunition"},
	drawAmmo:     {One: "drawing ammunition", Many: "drawing ammunition"},
	surrender:    {One: "giving myself up", Many: "giving ourselves up"},
	grenadeRoom:  {One: "throwing a grenade into the room"},
	waitForBlast: {One: "waiting at the door"},

	inPerson:     {One: "acting in person"},
	fireInPerson: {One: "firing"},
	restInPerson: {One: "not firing"},

	lieDown: {One: "lying flat"},
	kneel:   {One: "kneeling"},
	standUp: {One: "on my feet"},

	hide:    {One: "hiding {about}"},
	flee:    {One: "running for {about}"},
	goAbout: {One: "going about my day"},
}}

var (
	pinned = words.Define("pinned", "the fire on me is too heavy", "I am not pinned down",
		"{percent} suppression", "A man who shows himself under accurate fire is hit.")
	underFire = words.Define("under fire", "I am being shot at", "nobody is shooting at me", "",
		"The first answer to fire is to become a smaller target.")
	mayStop = words.Define("free to stop", "I am free to stop", "I must keep going", "",
		"Stopping in a doorway or in a withdrawal blocks those behind.")
	exposed = words.Define("exposed", "I am in the open", "I have cover already",
		"{percent} of me covered", "")
	coverFound = words.Define("cover found", "I see cover that I can use", "I see no cover that I can use", "", "")
	coverNear  = words.Define("cover near", "there is cover close by", "there is no cover close by",
		"{metres} away", "A long dash for cover is as dangerous as staying put.")
	onTheWay    = words.Define("on the way", "I had some way to go", "I am at my post", "{metres}", "")
	enemyNear   = words.Define("in a fight", "I am in a firefight", "I am not in a firefight", "", "")
	movedEnough = words.Define(
		"moved since halting",
		"I have made ground since my last halt",
		"I have only just got moving again",
		"{time} on the move",
		"Short rushes and short halts keep a unit both firing and advancing.",
	)
	haltShort = words.Define("halt is short", "I have not been halted long", "I have been halted long enough",
		"{time} halted", "Short rushes and short halts keep a unit both firing and advancing.")
	queued = words.Define("door is taken", "others are ahead of me", "nobody is ahead of me",
		"{value} ahead", "A door or a stair takes one at a time.")
	inFormation = words.Define("in formation", "my unit is on the move", "my unit is not moving in formation", "", "")
	othersBound = words.Define(
		"others bounding",
		"it is their turn to move",
		"it is my turn to move",
		"",
		"Men who are moving cannot shoot, so half of them are always still.",
	)
	noWay = words.Define(
		"no way through", "I cannot find a way through", "I have a way through", "{value} tries", "",
	)

	underHand = words.Define(
		"steered",
		"the commander is steering us by hand",
		"nobody is steering us",
		"",
		"The commander's hand comes before any task.",
	)
	onCentre = words.Define(
		"reference on centre",
		"our reference point is at its centre",
		"our reference point is not at its centre",
		"{metres} off",
		"A team comes at a vehicle from the side, clear of its tail.",
	)
	onHeading = words.Define(
		"reference on heading",
		"it is square to the vehicle",
		"it is not square to the vehicle",
		"{value} degrees off",
		"",
	)
	lineFormed = words.Define(
		"line formed",
		"the line has formed and it is my turn",
		"it is not my turn to walk in",
		"",
		"One door takes one man at a time.",
	)
	leaving = words.Define(
		"leaving",
		"we are dismounting",
		"we are not dismounting",
		"",
		"Each man leaves when the last is 5 m out, so that one burst cannot catch two.",
	)
	ropesDown = words.Define(
		"ropes down", "there is no room to land, and the rope is down", "the rope is not down", "", "",
	)
	tipped = words.Define(
		"tipped",
		"the deck threw me off balance",
		"I have my balance",
		"{percent} of the lurch that tips a man",
		"A man tips once the sideways force on him is a quarter of his weight.",
	)
	deckLively = words.Define(
		"deck lively",
		"the deck is lurching",
		"the deck is steady enough",
		"{percent} of the lurch that tips a man",
		"A man who hurries on a moving deck falls.",
	)
	atTheJob       = words.Define("at the job", "I am where the work is", "I am not yet where the work is", "", "")
	hasGrenade     = words.Define("has a grenade", "I have a grenade", "I have no grenade", "{value} left", "")
	noFriendInside = words.Define(
		"no friend inside",
		"none of our men is in the room",
		"one of our men is in the room",
		"",
		"A grenade does not choose.",
	)
	noPrisoner = words.Define(
		"no prisoner there",
		"I know of no prisoner there",
		"a man who has given up is there",
		"",
		"A man who has given up is no longer a target.",
	)
	masked = words.Define(
		"shot masked",
		"I cannot fire past someone who must not be hit",
		"nobody masks my shot",
		"{time}",
		"A step to one side is quicker than waiting for him to move.",
	)
	clearSpot = words.Define("a clear shot near", "there is a clear shot from close by",
		"there is no clear shot from anywhere near", "", "")
	fellowBleeding = words.Define("fellow passenger bleeding", "a wounded man aboard is bleeding",
		"nobody aboard needs a dressing", "", "Half of all wounds kill within the half hour unless they are dressed.")
	fuseBurning = words.Define("fuse burning", "our grenade has not gone off", "our grenade has gone off", "",
		"The team goes in on the blast, while the defenders are stunned.")

	controlled = words.Define(
		"in person", "the trainee has my controls", "the trainee does not have my controls", "", "",
	)
	triggerUp = words.Define(
		"trigger up", "the trainee is not pulling the trigger", "the trainee is pulling the trigger", "", "",
	)

	mustDuck   = words.Define("keeping down", "I am keeping down", "I am not pinned", "", "")
	afoot      = words.Define("afoot", "I am on the move", "I am halted", "", "")
	threatened = words.Define(
		"threatened", "the enemy is about", "no enemy is about", "", "A lower body is a smaller target.",
	)
	seesProne = words.Define(
		"sees lying", "I can see my sector lying down", "I cannot see my sector lying down", "", "",
	)
	seesKneel = words.Define(
		"sees kneeling", "I can see my sector kneeling", "I cannot see my sector kneeling", "", "",
	)
	seesStand = words.Define(
		"sees standing", "I can see my sector standing", "I cannot see my sector even standing", "", "",
	)

	alarmed = words.Define(
		"heard shooting", "there is shooting nearby", "it is quiet", "", "Civilians get out of the way of a fight.",
	)
	sheltered = words.Define("sheltered", "I am as safe as I can get", "I am not in shelter", "", "")
)

// AddWords adds the wording of every option and condition that people and crews decide by.
func AddWords(g *event.Glossary) {
	words.AddTo(g)
	gunnery.Words.AddTo(g)
	vehicle.Words.AddTo(g)
	ship.Words.AddTo(g)
}

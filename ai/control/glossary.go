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
	stayDown     = "stay down"
	crawlAway    = "crawl away"
	crawlToCover = "crawl to cover"
	dash         = "dash on"
	goToGround   = "go to ground"
	awaitLead    = "wait for a lead"
	takeCover    = "take cover"
	fightHere    = "halt and fight"
	waitTurn     = "wait at door"
	keepPlace    = "keep formation"
	keepInterval = "keep the interval"
	coverBound   = "cover the bound"
	moveOn       = "move to post"
	holdPost     = "hold post"
	sidestep     = "move for a clear shot"
	giveUp       = "stop and report"
	crossWire    = "get through the wire"
	probeMines   = "feel for mines"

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
	layWire      = "lay wire"
	layMines     = "lay mines"
	digIn        = "dig"
	takeOver     = "take over a weapon"
	takePrisoner = "take a prisoner in charge"
	handOver     = "hand over the prisoners"
	shareAmmo    = "share ammunition"
	drawAmmo     = "draw ammunition"
	surrender    = "surrender"
	grenadeRoom  = "grenade the room"
	grenadeEnemy = "throw a grenade"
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
	stayDown:     {One: "keeping my head down", Many: "keeping our heads down"},
	crawlAway:    {One: "crawling out of the fire"},
	crawlToCover: {One: "crawling {about}", Many: "crawling into cover"},
	dash:         {One: "dashing on to dead ground"},
	goToGround:   {One: "lying where I dropped", Many: "lying where we dropped"},
	awaitLead:    {One: "staying down until someone leads the way"},
	takeCover:    {One: "getting {about}", Many: "getting into cover"},
	fightHere:    {One: "halted to fight back", Many: "halted to fight back"},
	waitTurn:     {One: "waiting my turn at the {about}", Many: "queuing to get through"},
	keepPlace:    {One: "moving in formation"},
	keepInterval: {One: "waiting to follow on", Many: "waiting to follow on"},
	coverBound:   {One: "covering the others"},
	moveOn:       {One: "moving to my post"},
	sidestep:     {One: "moving for a clear shot"},
	holdPost:     {One: "at my post, watching {about}"},
	giveUp:       {One: "stopped short of my post", Many: "stopped short of our posts"},
	crossWire:    {One: "working my way through the wire", Many: "working our way through the wire"},
	probeMines:   {One: "feeling my way through the mines", Many: "feeling our way through the mines"},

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
	layWire:      {One: "laying wire", Many: "laying wire"},
	layMines:     {One: "laying mines", Many: "laying mines"},
	digIn:        {One: "digging in", Many: "digging in"},
	takeOver:     {One: "taking over {about}'s weapon", Many: "taking over the weapons"},
	takePrisoner: {One: "searching {about}, my prisoner", Many: "searching prisoners"},
	handOver:     {One: "handing over my prisoners", Many: "handing over our prisoners"},
	shareAmmo:    {One: "sharing out the ammunition"},
	drawAmmo:     {One: "drawing ammunition", Many: "drawing ammunition"},
	surrender:    {One: "giving myself up", Many: "giving ourselves up"},
	grenadeRoom:  {One: "throwing a grenade into the room"},
	grenadeEnemy: {One: "throwing a grenade", Many: "throwing grenades"},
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
	pinned = words.Define("pinned", event.Term{
		Says:    "the fire on me is too heavy",
		Fails:   "I am not pinned down",
		ShownAs: "{percent} suppression",
		Because: "A man who shows himself under accurate fire is hit.",
	})
	fallingBack = words.Define("falling back", event.Term{
		Says:    "we are falling back",
		Fails:   "we are not falling back",
		Because: "A man who is left lying in the enemy's view is hit in the end.",
	})
	inTheLineOfFire = words.Define("in the line of fire", event.Term{
		Says:  "I would be in the line of fire on my feet",
		Fails: "the fire cannot reach me here",
	})
	deadGroundAhead = words.Define("dead ground ahead", event.Term{
		Says:    "a few more steps will take me out of it",
		Fails:   "there is no dead ground just ahead",
		Because: "A man who drops in a gap lies in the one place that the enemy can see.",
	})
	effectiveFire = words.Define("effective fire", event.Term{
		Says:    "the fire is too close to walk through",
		Fails:   "the fire is light enough to move in",
		ShownAs: "{percent} suppression",
		Because: "Men who stay on their feet under accurate fire fall quickly.",
	})
	stillShaken = words.Define("still shaken", event.Term{
		Says:    "rounds have been coming close",
		Fails:   "the fire has stopped",
		ShownAs: "{percent} suppression",
	})
	unled = words.Define("unled", event.Term{
		Says:    "no leader is near me",
		Fails:   "a leader is getting us moving",
		Because: "Few men get up under fire unless someone leads them.",
	})
	underFire = words.Define("under fire", event.Term{
		Says:    "I am being shot at",
		Fails:   "nobody is shooting at me",
		Because: "The first answer to fire is to become a smaller target.",
	})
	mayStop = words.Define("free to stop", event.Term{
		Says:    "I am free to stop",
		Fails:   "I must keep going",
		Because: "Stopping in a doorway or in a withdrawal blocks those behind.",
	})
	exposed = words.Define("exposed", event.Term{
		Says:    "I am in the open",
		Fails:   "I have cover already",
		ShownAs: "{percent} of me covered",
	})
	coverFound = words.Define("cover found", event.Term{
		Says:  "I see cover that I can use",
		Fails: "I see no cover that I can use",
	})
	coverNear = words.Define("cover near", event.Term{
		Says:    "there is cover close by",
		Fails:   "there is no cover close by",
		ShownAs: "{metres} away",
		Because: "A long dash for cover is as dangerous as staying put.",
	})
	onTheWay = words.Define("on the way", event.Term{
		Says:    "I had some way to go",
		Fails:   "I am at my post",
		ShownAs: "{metres}",
	})
	enemyNear = words.Define("in a fight", event.Term{
		Says:  "I am in a firefight",
		Fails: "I am not in a firefight",
	})
	movedEnough = words.Define("moved since halting", event.Term{
		Says:    "I have made ground since my last halt",
		Fails:   "I have only just got moving again",
		ShownAs: "{time} on the move",
		Because: "Short rushes and short halts keep a unit both firing and advancing.",
	})
	haltShort = words.Define("halt is short", event.Term{
		Says:    "I have not been halted long",
		Fails:   "I have been halted long enough",
		ShownAs: "{time} halted",
		Because: "Short rushes and short halts keep a unit both firing and advancing.",
	})
	queued = words.Define("door is taken", event.Term{
		Says:    "others are ahead of me",
		Fails:   "nobody is ahead of me",
		ShownAs: "{value} ahead",
		Because: "A door or a stair takes one at a time.",
	})
	inFormation = words.Define("in formation", event.Term{
		Says:  "my unit is on the move",
		Fails: "my unit is not moving in formation",
	})
	unitAhead = words.Define("unit ahead", event.Term{
		Says:    "another unit is on our route, just ahead",
		Fails:   "the route ahead is clear",
		Because: "Units that are mixed together cannot be led, and one burst catches both.",
	})
	othersBound = words.Define("others bounding", event.Term{
		Says:    "it is their turn to move",
		Fails:   "it is my turn to move",
		Because: "Men who are moving cannot shoot, so half of them are always still.",
	})
	noWay = words.Define("no way through", event.Term{
		Says:    "I cannot find a way through",
		Fails:   "I have a way through",
		ShownAs: "{value} tries",
	})

	underHand = words.Define("steered", event.Term{
		Says:    "the commander is steering us by hand",
		Fails:   "nobody is steering us",
		Because: "The commander's hand comes before any task.",
	})
	onCentre = words.Define("reference on centre", event.Term{
		Says:    "our reference point is at its centre",
		Fails:   "our reference point is not at its centre",
		ShownAs: "{metres} off",
		Because: "A team comes at a vehicle from the side, clear of its tail.",
	})
	onHeading = words.Define("reference on heading", event.Term{
		Says:    "it is square to the vehicle",
		Fails:   "it is not square to the vehicle",
		ShownAs: "{value} degrees off",
	})
	lineFormed = words.Define("line formed", event.Term{
		Says:    "the line has formed and it is my turn",
		Fails:   "it is not my turn to walk in",
		Because: "One door takes one man at a time.",
	})
	leaving = words.Define("leaving", event.Term{
		Says:    "we are dismounting",
		Fails:   "we are not dismounting",
		Because: "Each man leaves when the last is 5 m out, so that one burst cannot catch two.",
	})
	ropesDown = words.Define("ropes down", event.Term{
		Says:  "there is no room to land, and the rope is down",
		Fails: "the rope is not down",
	})
	tipped = words.Define("tipped", event.Term{
		Says:    "the deck threw me off balance",
		Fails:   "I have my balance",
		ShownAs: "{percent} of the lurch that tips a man",
		Because: "A man tips once the sideways force on him is a quarter of his weight.",
	})
	deckLively = words.Define("deck lively", event.Term{
		Says:    "the deck is lurching",
		Fails:   "the deck is steady enough",
		ShownAs: "{percent} of the lurch that tips a man",
		Because: "A man who hurries on a moving deck falls.",
	})
	atTheJob = words.Define("at the job", event.Term{
		Says:  "I am where the work is",
		Fails: "I am not yet where the work is",
	})
	inTheWire = words.Define("in the wire", event.Term{
		Says:    "my way goes through wire, with no lane in it",
		Fails:   "I am not in wire",
		Because: "Wire holds a man on his feet, where the enemy's guns are laid.",
	})
	amongMines = words.Define("among mines", event.Term{
		Says:  "I am in a minefield",
		Fails: "I am not in a minefield",
	})
	moreToDig = words.Define("more to dig", event.Term{
		Says:    "my position can be made deeper",
		Fails:   "there is no more to dig here",
		Because: "A man below the ground is safe from all but a direct hit.",
	})
	quiet = words.Define("quiet", event.Term{
		Says:  "it is quiet",
		Fails: "the enemy is about",
	})
	hasGrenade = words.Define("has a grenade", event.Term{
		Says:    "I have a grenade",
		Fails:   "I have no grenade",
		ShownAs: "{value} left",
	})
	enemyInCover = words.Define("enemy in cover", event.Term{
		Says:    "an enemy within a throw of me is behind cover",
		Fails:   "the enemy near me is in the open",
		ShownAs: "{percent} of him covered",
		Because: "A grenade reaches where a bullet cannot.",
	})
	freeToThrow = words.Define("may throw", event.Term{
		Says:  "my orders allow me to throw",
		Fails: "my orders are not to fire",
	})
	burstClear = words.Define("burst clear", event.Term{
		Says:    "nobody else is near him",
		Fails:   "one of us, a civilian or a prisoner is too near him",
		ShownAs: "nearest {metres} from him",
		Because: "A grenade does not choose.",
	})
	noFriendInside = words.Define("no friend inside", event.Term{
		Says:    "none of our men is in the room",
		Fails:   "one of our men is in the room",
		Because: "A grenade does not choose.",
	})
	noPrisoner = words.Define("no prisoner there", event.Term{
		Says:    "I know of no prisoner there",
		Fails:   "a man who has given up is there",
		Because: "A man who has given up is no longer a target.",
	})
	masked = words.Define("shot masked", event.Term{
		Says:    "I cannot fire past someone who must not be hit",
		Fails:   "nobody masks my shot",
		ShownAs: "{time}",
		Because: "A step to one side is quicker than waiting for him to move.",
	})
	clearSpot = words.Define("a clear shot near", event.Term{
		Says:  "there is a clear shot from close by",
		Fails: "there is no clear shot from anywhere near",
	})
	fellowBleeding = words.Define("fellow passenger bleeding", event.Term{
		Says:    "a wounded man aboard is bleeding",
		Fails:   "nobody aboard needs a dressing",
		Because: "Half of all wounds kill within the half hour unless they are dressed.",
	})
	fuseBurning = words.Define("fuse burning", event.Term{
		Says:    "our grenade has not gone off",
		Fails:   "our grenade has gone off",
		Because: "The team goes in on the blast, while the defenders are stunned.",
	})

	controlled = words.Define("in person", event.Term{
		Says:  "the trainee has my controls",
		Fails: "the trainee does not have my controls",
	})
	triggerUp = words.Define("trigger up", event.Term{
		Says:  "the trainee is not pulling the trigger",
		Fails: "the trainee is pulling the trigger",
	})

	mustDuck = words.Define("keeping down", event.Term{
		Says:  "I am keeping down",
		Fails: "I am not pinned",
	})
	bombsFalling = words.Define("bombs falling", event.Term{
		Says:    "bombs are falling round me",
		Fails:   "no bombs are falling round me",
		Because: "Splinters fly up and out, over a man who lies flat or is below the ground.",
	})
	belowParapet = words.Define("below the parapet", event.Term{
		Says:    "I am moving along a trench in a fight",
		Fails:   "I am not moving along a trench in a fight",
		Because: "A man who stoops below the parapet can be hit only from his own bay.",
	})
	onMyBelly = words.Define("crawling", event.Term{
		Says:    "I am crawling",
		Fails:   "I am not crawling",
		Because: "A man who crawls is slow, but hard to see and hard to hit.",
	})
	afoot = words.Define("afoot", event.Term{
		Says:  "I am on the move",
		Fails: "I am halted",
	})
	threatened = words.Define("threatened", event.Term{
		Says:    "the enemy is about",
		Fails:   "no enemy is about",
		Because: "A lower body is a smaller target.",
	})
	seesProne = words.Define("sees lying", event.Term{
		Says:  "I can see my sector lying down",
		Fails: "I cannot see my sector lying down",
	})
	seesKneel = words.Define("sees kneeling", event.Term{
		Says:  "I can see my sector kneeling",
		Fails: "I cannot see my sector kneeling",
	})
	seesStand = words.Define("sees standing", event.Term{
		Says:  "I can see my sector standing",
		Fails: "I cannot see my sector even standing",
	})

	alarmed = words.Define("heard shooting", event.Term{
		Says:    "there is shooting nearby",
		Fails:   "it is quiet",
		Because: "Civilians get out of the way of a fight.",
	})
	sheltered = words.Define("sheltered", event.Term{
		Says:  "I am as safe as I can get",
		Fails: "I am not in shelter",
	})
)

// AddWords adds the wording of every option and condition that people and crews decide by.
func AddWords(g *event.Glossary) {
	words.AddTo(g)
	droneWords.AddTo(g)
	gunnery.Words.AddTo(g)
	vehicle.Words.AddTo(g)
	ship.Words.AddTo(g)
}

package control

import "hotwash/internal/event"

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
	giveUp     = "stop and report"

	engage        = "engage"
	shiftTarget   = "engage another"
	suppress      = "suppress"
	shiftSuppress = "suppress elsewhere"
	holdFire      = "hold fire"

	lieDown = "lie down"
	kneel   = "kneel"
	standUp = "stand"

	hide    = "hide"
	flee    = "flee"
	goAbout = "go about"
)

var optionWords = map[string]event.Activity{
	stayDown:   {One: "keeping my head down", Many: "keeping our heads down"},
	takeCover:  {One: "getting into cover", Many: "getting into cover"},
	fightHere:  {One: "halted to fight back", Many: "halted to fight back"},
	waitTurn:   {One: "waiting my turn at the {about}", Many: "queuing to get through"},
	keepPlace:  {One: "moving in formation"},
	coverBound: {One: "covering the others"},
	moveOn:     {One: "moving to my post"},
	holdPost:   {One: "at my post, watching {about}"},
	giveUp:     {One: "stopped short of my post", Many: "stopped short of our posts"},

	engage:        {One: "firing at {about}", Many: "firing at the enemy"},
	shiftTarget:   {One: "shifting my fire to {about}", Many: "shifting our fire"},
	suppress:      {One: "suppressing {about}", Many: "suppressing the enemy"},
	shiftSuppress: {One: "shifting my fire to {about}", Many: "shifting our fire"},
	holdFire:      {One: "holding my fire", Many: "holding our fire"},

	lieDown: {One: "lying flat"},
	kneel:   {One: "kneeling"},
	standUp: {One: "on my feet"},

	hide:    {One: "hiding {about}"},
	flee:    {One: "running for {about}"},
	goAbout: {One: "going about my day"},
}

// condition is something that a person measures.
type condition struct {
	name string
	event.Term
}

var conditions []*condition

func define(name, says, fails, shownAs, because string) *condition {
	conditions = append(conditions, &condition{name, event.Term{Says: says, Fails: fails, ShownAs: shownAs, Because: because}})
	return conditions[len(conditions)-1]
}

var (
	pinned = define("pinned", "the fire on me is too heavy", "I am not pinned down",
		"{percent} suppression", "A man who shows himself under accurate fire is hit.")
	underFire = define("under fire", "I am being shot at", "nobody is shooting at me", "",
		"The first answer to fire is to become a smaller target.")
	mayStop = define("free to stop", "I am free to stop", "I must keep going", "",
		"Stopping in a doorway or in a withdrawal blocks those behind.")
	exposed = define("exposed", "I am in the open", "I have cover already",
		"{percent} of me covered", "")
	coverNear = define("cover near", "there is cover close by", "there is no cover close by",
		"{metres} away", "A long dash for cover is as dangerous as staying put.")
	onTheWay    = define("on the way", "I had some way to go", "I am at my post", "{metres}", "")
	enemyNear   = define("in a fight", "I am in a firefight", "I am not in a firefight", "", "")
	movedEnough = define("moved since halting", "I have made ground since my last halt", "I have only just got moving again",
		"{time} on the move", "Short rushes and short halts keep a unit both firing and advancing.")
	haltShort = define("halt is short", "I have not been halted long", "I have been halted long enough",
		"{time} halted", "Short rushes and short halts keep a unit both firing and advancing.")
	queued = define("door is taken", "others are ahead of me", "nobody is ahead of me",
		"{value} ahead", "A door or a stair takes one at a time.")
	inFormation = define("in formation", "my unit is on the move", "my unit is not moving in formation", "", "")
	othersBound = define("others bounding", "it is their turn to move", "it is my turn to move", "", "Men who are moving cannot shoot, so half of them are always still.")
	noWay       = define("no way through", "I cannot find a way through", "I have a way through", "{value} tries", "")

	hasAmmo = define("has ammunition", "I have ammunition", "I am out of ammunition", "{value} rounds", "")
	spare   = define("ammunition to spare", "I have ammunition to spare", "I am saving my last ammunition",
		"{percent} left", "The last rounds are kept for the close fight.")
	mayFire     = define("may fire", "my orders allow me to fire", "my orders are not to fire", "", "")
	maySuppress = define("may suppress", "my orders allow area fire", "my orders are to lift my fire", "", "")
	steady      = define("steady", "I can keep my head up", "the fire on me is too heavy",
		"{percent} suppression", "A suppressed man cannot aim.")
	enemyInSight = define("enemy in sight", "I can see the enemy", "I cannot see an enemy", "{value} in sight", "")
	inRange      = define("in range", "he is within my range", "the nearest enemy is too far off",
		"{metres} away", "On the move, only a close target is worth a shot.")
	halted      = define("halted", "I am in a firing position", "I am on the move", "", "")
	placeKnown  = define("firing place known", "I can see where the enemy fires from", "I see no place that the enemy fires from", "", "An enemy who is under fire cannot aim at our men.")
	friendClear = define("clear of friends", "my line of fire is clear of our men", "one of our men is in my line of fire",
		"nearest {metres} from it", "No target is worth a round through a friend.")
	friendsAway = define("friends away from the target", "our men are well away from that place", "our men are too close to that place",
		"nearest {metres} from it", "Supporting fire shifts before the assault reaches it.")
	civilianClear = define("clear of civilians", "no civilian is in the way", "a civilian is in my line of fire",
		"nearest {metres} from it", "We do not fire where we may hit a civilian.")

	mustDuck   = define("keeping down", "I am keeping down", "I am not pinned", "", "")
	afoot      = define("afoot", "I am on the move", "I am halted", "", "")
	threatened = define("threatened", "the enemy is about", "no enemy is about", "", "A lower body is a smaller target.")
	seesProne  = define("sees lying", "I can see my sector lying down", "I cannot see my sector lying down", "", "")
	seesKneel  = define("sees kneeling", "I can see my sector kneeling", "I cannot see my sector kneeling", "", "")
	seesStand  = define("sees standing", "I can see my sector standing", "I cannot see my sector even standing", "", "")

	alarmed   = define("heard shooting", "there is shooting nearby", "it is quiet", "", "Civilians get out of the way of a fight.")
	sheltered = define("sheltered", "I am as safe as I can get", "I am not in shelter", "", "")
)

// AddWords adds the wording of every option and condition that people decide by.
func AddWords(g *event.Glossary) {
	g.Options = optionWords
	for _, c := range conditions {
		g.Conditions[c.name] = c.Term
	}
}

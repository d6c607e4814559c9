package question

import (
	"cmp"
	"slices"
	"strings"
)

// This file settles the words that mean one thing in one clause, and another in the next.

// usage is a word in its clause. The words before it have their senses already.
type usage struct {
	token
	before, next token
	// all is the clause, and earlier and later its parts on each side of the word.
	all, earlier, later tokens
	want                Want
}

// inTheirSenses gives another meaning to each word that has one in this clause, as "left" does in "who left the wood?".
func (p *parser) inTheirSenses(all tokens, want Want) tokens {
	all = slices.Clone(all)
	for i, t := range all {
		u := usage{t, all.at(i - 1), all.at(i + 1), all, all[:i], all[i+1:], want}
		if sense := cmp.Or(u.asFighting(), u.asMoving(), p.asATask(u), u.asAnythingElse()); sense != "" {
			all[i].class, all[i].value, _ = strings.Cut(sense, ".")
		}
	}
	return all
}

// asFighting returns the class and the value that a word has if it is to do with fire or losses here, or "".
func (u usage) asFighting() string {
	hasWeapon, hasVehicle := u.all.has("means"), u.later.has("vehicle")
	switch {
	case u.says("help", "helped") && u.earlier.has("means"): // "did the smoke help?"
		return "deed.effect"
	case u.says("got") && u.before.is("link", "that") && u.next.isAny(nameClass, "side"): // "the gun that got him"
		return "deed.inflict"
	case u.is("deed", "stop") && hasVehicle && u.want != WantWhy && !u.isNoun: // "did we stop the trucks?"
		return "deed.inflict"
	case u.says("put down") && !u.all.has("deed", "rounds") && u.later.has("side", "enemy") && !u.next.is("link"):
		return "deed.inflict"
	case u.says("fall", "falling") && (u.all.has("group", "soldier") || u.all.says("our men", "my men")):
		return "deed.lose"

	case u.says("go up", "went up") && hasWeapon, // "when did the flare go up?"
		u.says("set off") && u.later.has("means"),
		u.says("target") && u.all.has("side", "you"),
		strings.HasPrefix(u.typed, "drop") && u.all.has("means", "bomb") && u.want != WantWho:
		return "deed.fire"
	case u.says("drew", "draw") && (u.later.has("means") || u.all.says("fire")): // "which tank drew most fire?"
		return "deed.incoming"
	case u.says("mission") && u.before.is(placeClass): // "the TAI South mission"
		return "means.bomb"
	case u.says("blow", "blew", "blown", "bang") && !hasWeapon:
		return "means.charge"
	case u.says("cover") && u.before.says("any", "in", "no", "have", "had"):
		return "deed.cover"
	}
	return ""
}

// asMoving does the same for a word that is to do with getting somewhere.
func (u usage) asMoving() string {
	isOfHarm := u.all.has("deed", "lose", "hit", "kill", "dead")
	isBeforeABuilding := u.next.place != nil && u.next.place.Building != nil
	switch {
	case u.is("deed", "hit") && u.next.is(placeClass) && u.all.has("vehicle"): // "when did the truck hit the bend?"
		return "deed.reach"
	case u.is("deed", "indoors") && u.next.is(placeClass) && !isOfHarm,
		u.is("deed", "reach") && strings.HasSuffix(u.typed, " into") && isBeforeABuilding:
		return "deed.enter"
	case u.says("going", "coming") && u.want == WantWhere && u.all.says("are", "is"):
		return "deed.heading"
	case u.is("verb", "go", "get") && u.next.is("link", "to", "at", "in") && u.later.at(1).is(placeClass):
		return "deed.reach"
	case u.says("carry on") && u.want == WantCount: // "how many did it carry on each lift?"
		return "deed.mount"
	case u.says("open") && u.isNoun:
		return "deed.open"
	}
	return ""
}

// asATask does the same for a word that may name a task.
func (p *parser) asATask(u usage) string {
	isOfTime := u.want == WantLength && u.earlier.has("task") // "how long did the breach take?"
	isOfGround := u.next.is(placeClass) || u.all.has("group", "place") && u.want == WantWhich
	isSteppingOff := strings.HasPrefix(u.typed, "step") && u.is("task", "move") && !u.all.has(placeClass)
	switch {
	case u.says("left") && (u.next.is(placeClass) || u.want == WantWhen || u.want == WantWhy):
		return "task.withdraw"
	case u.says("help") && u.next.isAny(nameClass, "side") && !u.before.says("for"):
		return "task.reinforce"
	case u.is("verb", "take") && isOfGround && !isOfTime,
		u.says("charge", "charged") && !u.isNoun && !u.before.is("link", "with", "by"):
		return "task.assault"
	case u.is("task", "assault") && u.earlier.has("task", "support") && u.earlier.has("link", "for"):
		return noSense // "who gave covering fire for the attack?"
	case isSteppingOff && p.wasOrdered("assault") && u.all.has("task", "assault"):
		return "stage.start"
	case isSteppingOff && p.wasOrdered("assault"):
		return "task.assault"
	case strings.HasPrefix(u.typed, "lift") && u.is("task", "lift") && !p.wasOrdered("lift"):
		return "deed.quiet" // it is fire that was lifted
	}
	return ""
}

func (p *parser) wasOrdered(sort string) bool { return !p.doersOf(sort, p.own()).IsAnyone() }

// noSense is for a word that adds nothing to its clause.
const noSense = "link.of"

func (u usage) asAnythingElse() string {
	isOfFire := u.all.has("means") || u.all.has("task") || u.all.has("deed", "fire")
	isOfAmmunition := u.all.has("means") || u.all.has("deed", "ammo", "rounds")
	switch {
	case u.is("deed", "command") && strings.HasPrefix(u.typed, "lead") && (u.all.has("vehicle") || u.next.is("group")):
		return "pick.first" // "the lead truck"
	case u.says("effective") && !isOfFire: // "how many are still effective?"
		return "deed.left"
	case u.is("deed", "facing") && u.want != WantWhere && !u.all.has("deed", "route"): // "what were we facing?"
		return "deed.strength"
	case u.says("what orders", "which orders"):
		return "deed.order"
	case u.says("pl") && u.before.is("link", "for"): // "rounds fired for the pl?"
		return "group.platoon"
	case u.says("send", "sending") && !u.all.has("link", "to"): // "why not send smoke?"
		return "verb.use"

	case u.says("low", "short of", "short on") && !isOfAmmunition: // "short of the wire"
		return "link.in"
	case u.says("up to") && len(u.later) > 0 && !u.next.isAny("link", timeClass):
		return "link.to"
	case u.says("go on", "went on") && u.want == WantLength:
		return "link.for"
	case u.is("deed", "wound") && u.isNoun && u.next.is("vehicle"), // "the disabled truck"
		u.says("final") && u.want == WantWhat:
		return noSense
	}
	return ""
}

// withWeaponsForMen takes "riflemen" for their rifles where they are set against a weapon, as in "the MG or the
// riflemen".
func withWeaponsForMen(all tokens) tokens {
	all = slices.Clone(all)
	for i, t := range all {
		if t.is("role", "rifleman") && all.has("means") && all.has("link", "or", "than") {
			all[i].class, all[i].value = "means", "rifle"
		}
	}
	return all
}

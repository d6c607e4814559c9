package question

import (
	"slices"
	"strings"

	"hotwash/explain/ledger"
)

// This file gives each party of a clause its part in the deed: who did it, and to whom.

// irregularParticiples lists those that do not end in -ed.
var irregularParticiples = strings.Fields(`seen hit shot hurt struck heard found dealt`)

// isPassive reports whether a clause's subject has its verb done to him, as in "was Walsh seen?".
func isPassive(all tokens, pivot int, c *Clause) bool {
	t := all.at(pivot)
	word, _, _ := strings.Cut(t.typed, " ")
	isParticiple := strings.HasSuffix(word, "ed") || word == "taken" || slices.Contains(irregularParticiples, word)
	isTransitive := slices.Contains([]ledger.Deed{ledger.Casualty, ledger.Sighting, ledger.Aid, ledger.Shot}, c.Deed)
	isAidGot := (strings.HasSuffix(t.typed, "aid") || t.typed == "treatment") && !all.has("ask", "who")
	switch {
	case c.Deed == ledger.Aid && (all.has("deed", "wound") || isAidGot):
		return true
	case !isTransitive || !isParticiple || t.isNoun && c.Topic != "wound" && c.Pick == "":
		return false
	case c.Deed == ledger.Casualty && all.at(pivot+1).is(nameClass):
		return false // "what was the shot that killed Reed?"
	case c.Deed == ledger.Casualty && pivot == 1 && all[0].is("any") && !all.at(2).isAny("side", nameClass):
		return true // "anybody hit?"
	case c.Deed == ledger.Shot:
		return all.at(pivot+1).is("link", "at") && all[:pivot].has("verb", "be", "get") && c.Means == nil &&
			!all.has("deed", "rounds")
	case all[:pivot].has("pick") && slices.Contains([]string{"we", "they", "he", "i", "you"}, all.at(pivot-1).typed):
		return false // "who was the first man we hit?"
	}
	isBare := !all[:pivot].has("verb", "do", "be", "get", "have") &&
		!all[:pivot].has("ask", "who", "which", "what", "why") &&
		pivot == len(all)-1
	return all[:pivot].has("verb", "be", "get") || isBare && c.Deed == ledger.Casualty // "enemy killed?"
}

// deedsDoneToOthers lists those that have two parts.
var deedsDoneToOthers = []ledger.Deed{
	ledger.Casualty, ledger.Shot, ledger.Sighting, ledger.Aid, ledger.Takeover, ledger.Succession,
}

// casting is a clause whose parts are being given out. Its subject and object point at the clause's By and To, one way
// round or the other.
type casting struct {
	*Clause
	all             tokens
	subject, object *ledger.Party
	// pivot is the place of the verb, and inverted that of a "did" before it, or -1.
	pivot, inverted int
}

func assign(all tokens, parties []mentionOf, pivot int, c *Clause) {
	cast := casting{Clause: c, all: all, subject: &c.By, object: &c.To, pivot: pivot, inverted: all.index("verb", "do")}
	if all.at(cast.inverted + 1).says("us") { // "who did us the most harm?" is not turned about
		cast.inverted = -1
	}
	if be := all.index("verb", "be"); cast.inverted < 0 && strings.HasSuffix(all.at(pivot).typed, "ing") {
		cast.inverted = be // "who are you shooting at?"
	}
	isTaken := c.Topic == "hits" && (all.has("verb", "take") || all.has("deed", "aspect"))
	if verbs[c.Topic].voice == suffers || isTaken || cast.isOwned() || isPassive(all, pivot, c) {
		cast.subject, cast.object = &c.To, &c.By
		c.AsksOfTarget = true
	}

	for _, m := range parties {
		if part := cast.partOf(m); part.IsAnyone() || part.IsSide() && part.Side == m.Side {
			*part = m.Party
		}
	}

	isBetween := func(m mentionOf) bool {
		return m.first > cast.inverted && m.last < pivot && !all[m.first].says("us")
	}
	if cast.inverted > 0 && all[:cast.inverted].has("ask", "who", "which") && slices.ContainsFunc(parties, isBetween) {
		c.AsksOfTarget = true // "who did Walsh shoot?"
	}
}

// isOwned reports whether the verb is a noun for what its subject suffered, as in "our wounded" or "Reed's wound".
func (c casting) isOwned() bool {
	verb, owner := c.all.at(c.pivot), c.all.at(c.pivot-1)
	switch {
	case c.Topic == "wound" && verb.says("wounded") && owner.is("pick") && c.all.has("verb", "have"):
		return true
	case c.inverted >= 0:
		return false
	case c.Topic == "kill":
		return verb.says("kills") && owner.says("enemy")
	}
	isASides := c.Topic == "wound" && owner.is("side") && owner.typed != "we"
	return isASides || owner.is(nameClass) && verb.says("wound", "wounds", "injury")
}

// ownsAWeapon reports whether a party is named as the owner of a weapon or a shot, as in "our first round".
func (c casting) ownsAWeapon(m mentionOf) bool {
	owned := c.all.at(m.last + 1)
	if owned.is("pick") {
		owned = c.all.at(m.last + 2)
	}
	return c.all[m.last].says("our", "their", "his", "enemy") && (owned.is("means") || owned.is("deed", "rounds"))
}

// hasOwnSubject reports whether someone is named between a "did" and the verb.
func (c casting) hasOwnSubject() bool {
	between := c.all[c.inverted+1 : max(c.inverted+1, c.pivot)]
	return between.things() != nil || between.has("group")
}

// partOf returns the part that a party has, going by where it stands and by the word before it.
func (c casting) partOf(m mentionOf) *ledger.Party {
	before := c.all.at(m.first - 1)
	isAfterVerb := m.first > c.pivot
	isHarm, isFire := c.Deed == ledger.Casualty, c.Deed == ledger.Shot
	isSuffered := verbs[c.Topic].voice == suffers
	asksWho := c.all[:max(0, c.pivot)].has("ask", "who", "which")
	switch {
	case !slices.Contains(deedsDoneToOthers, c.Deed) && c.By.IsAnyone() && !before.is("link", "to", "from"):
		return &c.By
	case !slices.Contains(deedsDoneToOthers, c.Deed):
		return &c.To
	case before.is("link", "by"):
		return &c.By
	case c.ownsAWeapon(m) && (isFire || !isAfterVerb && !c.AsksOfTarget):
		return &c.By // "who fired our rockets?"
	case isHarm && c.all[m.last].says("our", "their") && c.all.at(m.last+1).is("deed", "lose", "dead", "wia"):
		return &c.To // "what caused our casualties?"
	case c.Topic == "hits" && c.all.has("deed", "aspect"):
		return &c.To
	case c.Topic == "hits" && c.all.at(c.pivot).isNoun && !before.is("link", "at", "in") && !c.all.has("verb", "take"):
		return &c.By
	case isHarm && isSuffered && m.Side == c.To.Side: // "why did we lose Price?"
		return &c.To
	case before.is("link", "from") && c.all.at(m.first-2).is("any") && isAfterVerb && !isSuffered:
		return c.object // "did we hit anyone from the garrison?"
	case before.is("link", "to") && c.Topic == "inflict":
		return &c.To // "who did most damage to them?"
	case before.is("link", "from", "to") && (isHarm || isSuffered):
		return &c.By
	case before.is("link") && strings.HasSuffix(c.all[m.first].typed, " side"),
		c.all[m.first].typed == "for us": // "who fired most on our side?"
		return c.subject
	case isFire && isAfterVerb && (before.is("link", "at") || before.typed == "into"):
		return &c.To
	case before.is("link", "of", "at", "in", "for") && isAfterVerb && c.subject.WithSide(m.Side).Side == m.Side:
		return c.subject // "who fired the most in our platoon?"
	case c.all[m.first].typed == "us" && before.is("verb", "do"): // "who did us the most harm?"
		return c.object
	case isSuffered && c.subject.IsAnyone():
		return c.subject
	case isAfterVerb && (!before.is("verb") || m.first == c.pivot+1) &&
		(!isFire || asksWho || c.all[:max(0, c.pivot)].has("any") || !c.subject.IsAnyone()):
		return c.object
	case m.last < c.inverted && c.hasOwnSubject() && c.all.at(c.pivot+1).is("link", "at") && isFire:
		return c.object // "which of our men did they shoot at?"
	case m.last < c.inverted && c.hasOwnSubject() && !before.is("ask", "which") && !isFire:
		return c.object // "how many enemy did we kill?"
	}
	return c.subject
}

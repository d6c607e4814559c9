package question

import (
	"slices"
	"strings"
)

// This file settles the words that mean one thing in one clause, and another in the next.

// inTheirSenses gives another meaning to each word that has one in this clause, as "left" does in "who left the wood?".
func (p *parser) inTheirSenses(all tokens, want Want) tokens {
	all = slices.Clone(all)
	isOfBombs := all.has("means", "bomb")
	for i, t := range all {
		next := all.at(i + 1)
		means := func(class, value string) { all[i].class, all[i].value = class, value }
		switch {
		case t.says("left") && (next.is(placeClass) || want == WantWhen || want == WantWhy):
			means("task", "withdraw")
		case t.is("deed", "command") && strings.HasPrefix(t.typed, "lead") && (all.has("vehicle") || next.is("group")):
			means("pick", "first")
		case t.says("effective") && !all.has("means") && !all.has("task") && !all.has("deed", "fire"):
			means("deed", "left")
		case t.says("low", "short of", "short on") && !all.has("deed", "ammo", "rounds") && !all.has("means"):
			means("link", "in")
		case t.says("help", "helped") && all[:i].has("means"): // "did the smoke help?"
			means("deed", "effect")
		case t.says("help") && next.isAny(nameClass, "side") && !all.at(i-1).says("for"):
			means("task", "reinforce")
		case t.says("got") && all.at(i-1).is("link", "that") && next.isAny(nameClass, "side"):
			means("deed", "inflict")
		case t.says("mission") && all.at(i-1).is(placeClass): // "the TAI South mission"
			means("means", "bomb")
		case t.says("go up", "went up") && all.has("means"):
			means("deed", "fire")
		case t.is("task", "support") && t.says("cover") && all.at(i-1).says("any", "in", "no", "have", "had"):
			means("deed", "cover")
		case t.is("deed", "stop") && all[i:].has("vehicle") && want != WantWhy && !t.isNoun:
			means("deed", "inflict")
		case t.is("deed", "hit") && next.is(placeClass) && all.has("vehicle"):
			means("deed", "reach")
		case strings.HasPrefix(t.typed, "drop") && t.is("deed", "inflict") && isOfBombs && want != WantWho:
			means("deed", "fire")
		case t.is("deed", "indoors") && next.is(placeClass) && !all.has("deed", "lose", "hit", "kill", "dead"):
			means("deed", "enter")
		case t.is("verb", "take") && want == WantLength && all[:i].has("task"): // "how long did the breach take?"
		case t.is("verb", "take") && (next.is(placeClass) || all.has("group", "place") && want == WantWhich):
			means("task", "assault")
		case t.is("verb", "go") && want == WantWhere && strings.HasSuffix(t.typed, "ing") && all.says("are", "is"):
			means("deed", "heading")
		case t.is("verb", "go", "get") && next.is("link", "to", "at", "in") && all.at(i+2).is(placeClass):
			means("deed", "reach")
		case t.says("what orders", "which orders"):
			means("deed", "order")
		case t.says("up to") && i < len(all)-1 && !next.isAny("link", timeClass):
			means("link", "to")
		case t.is("task", "lift") && strings.HasPrefix(t.typed, "lift") && p.doersOf("lift", p.own()).IsAnyone():
			means("deed", "quiet")
		case t.says("put down") && !all.has("deed", "rounds") && all[i:].has("side", "enemy") && !next.is("link"):
			means("deed", "inflict")
		case t.is("deed", "wound") && t.isNoun && next.is("vehicle"): // "the disabled truck"
			means("link", "of")
		case t.says("fall", "falling") && (all.has("group", "soldier") || all.says("our men", "my men")):
			means("deed", "lose")
		case t.says("blow", "blew", "blown", "bang") && !all.has("means"):
			means("means", "charge")
		case t.says("set off") && all[i:].has("means"):
			means("deed", "fire")
		case t.says("pl") && all.at(i-1).is("link", "for"): // "rounds fired for the pl?"
			means("group", "platoon")
		case t.says("carry on") && want == WantCount:
			means("deed", "mount")
		case t.says("charge", "charged") && !t.isNoun && !all.at(i-1).is("link", "with", "by"):
			means("task", "assault")
		case t.is("deed", "facing") && want != WantWhere && !all.has("deed", "route"):
			means("deed", "strength")
		case t.says("drew", "draw") && (all[i:].has("means") || all.says("fire")):
			means("deed", "incoming")
		case t.is("task", "assault") && all[:i].has("task", "support") && all[:i].has("link", "for"):
			means("link", "of") // "who gave covering fire for the attack?"
		case strings.HasPrefix(t.typed, "step") && t.is("task", "move") && !all.has(placeClass) && p.hasAssaulted():
			if all.has("task", "assault") {
				means("stage", "start")
			} else {
				means("task", "assault")
			}
		case t.is("deed", "reach") && strings.HasSuffix(t.typed, " into") && next.place != nil && next.place.Building != nil:
			means("deed", "enter")
		case t.says("go on", "went on") && want == WantLength:
			means("link", "for")
		case t.says("final") && want == WantWhat:
			means("link", "of")
		case t.says("open") && t.isNoun:
			means("deed", "open")
		case t.says("target") && all.has("side", "you"):
			means("deed", "fire")
		case t.says("send", "sending") && !all.has("link", "to"):
			means("verb", "use")
		}
	}
	return all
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

func (p *parser) hasAssaulted() bool { return !p.doersOf("assault", p.own()).IsAnyone() }

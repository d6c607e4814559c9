package question

import (
	"cmp"
	"slices"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file finds the parties of a question: the sides, units, roles and people that it names.

// mentionOf is a party, with the tokens from first to last that name it.
type mentionOf struct {
	ledger.Party
	first, last int
}

// partiesIn finds those of a clause. Neighbouring words make one party, as "our 2nd Platoon's gunners" does.
func (p *parser) partiesIn(all tokens) (found []mentionOf) {
	for i := 0; i < len(all); i++ {
		if !p.namesAParty(all, i) {
			continue
		}
		m := mentionOf{first: i, last: i}
		for next := p.joinedTo(all, m.last); next > 0; next = p.joinedTo(all, m.last) {
			m.last = next
		}
		i = m.last
		m.Party = p.partyOf(all[m.first:m.last+1], found)
		switch last := len(found) - 1; {
		case m.IsAnyone():
		case last >= 0 && isListed(all, found[last], m):
			found[last].Party, found[last].last = found[last].With(m.Party), m.last
		default:
			found = append(found, m)
		}
	}
	return found
}

// isListed reports whether two parties are named as one, as in "Reyes and Zane".
func isListed(all tokens, one, next mentionOf) bool {
	isJoined := next.first == one.last+2 && all[one.last+1].is("link", "and") && !all.has("link", "between")
	return isJoined && one.Side == next.Side && one.People != nil && next.People != nil && !all.has("ask", "far")
}

func (p *parser) namesAParty(all tokens, i int) bool {
	t := all.at(i)
	before := all.at(i - 1)
	isChoiceAsked := all[:min(i, len(all))].has("ask", "which", "what")
	followsIt := before.is("ask") || before.is("link", "of") || before.is("side") && !all.at(i-2).is("verb")
	switch t.class {
	case nameClass, partyClass, "role", "vehicle":
		return true
	case "side":
		return !t.is("side", "both", "higher")
	case "group":
		if before.is(nameClass) && before.who[0].who.Person != nil && t.is("group", "platoon", "squad", "team") {
			return true
		}
		if before.says("your") && p.Asked.Person != nil && t.is("group", "platoon", "squad", "team") {
			return true
		}
		isGrouping := isChoiceAsked && followsIt || before.is("link", "by") && !t.isNoun
		if t.says("platoons") && t.isNoun && !isGrouping {
			return true
		}
		isEchelon := t.is("group", "squad", "team") || t.says("platoon", "plt", "pltn", "pl")
		return !isGrouping && isEchelon && p.onlyUnitOf(t.value, p.own()) != nil
	}
	return false
}

// joinedTo returns the place of the token that carries on the party which has got as far as the i-th, or zero.
func (p *parser) joinedTo(all tokens, i int) int {
	this, next := all[i], i+1
	if all.at(next).is("link", "of", "in") && !this.is("side") {
		next++
	}
	t := all.at(next)
	isPronoun := func(t token) bool {
		return slices.Contains([]string{"we", "us", "i", "me", "they", "them", "he", "him", "you"}, t.typed)
	}
	switch {
	case next >= len(all) || !p.namesAParty(all, next) || isPronoun(this) || isPronoun(t):
		return 0
	case t.is("side") && next == i+1:
		return 0
	case this.is(nameClass) && t.is(nameClass) && !areKin(this, t):
		return 0
	}
	return next
}

// areKin reports whether two names may be of units one inside the other.
func areKin(a, b token) bool {
	for _, x := range a.who {
		for _, y := range b.who {
			if x.who != y.who && slices.ContainsFunc(x.who.People(), ledger.PartyOf(y.who).Has) {
				return true
			}
		}
	}
	return false
}

func (p *parser) own() event.Side { return p.Asked.Side() }

func (p *parser) enemy() event.Side {
	if p.own() == event.Red {
		return event.Blue
	}
	return event.Red
}

// sideOf returns the side that a word stands for. A pronoun that goes back to an earlier party stands for none.
func (p *parser) sideOf(t token, earlier []mentionOf) event.Side {
	switch {
	case t.typed == "blue" || t.typed == "red":
		return event.Side(t.typed)
	case t.value == "civilian":
		return event.Civilian
	case t.value == "own" || t.value == "you":
		return p.own()
	case t.value == "enemy":
		return p.enemy()
	case t.value == "defender":
		return p.Defender
	case t.value == "attacker" && p.Defender == p.own():
		return p.enemy()
	case t.value == "attacker":
		return p.own()
	case p.lastNamed(earlier).IsAnyone():
		return p.enemy()
	}
	return ""
}

// lastNamed returns what a pronoun goes back to: a party other than our own side, in this question or the last.
func (p *parser) lastNamed(earlier []mentionOf) ledger.Party {
	for _, m := range slices.Backward(earlier) {
		if !m.IsSide() {
			return m.Party
		}
	}
	return p.antecedent
}

// partyOf narrows a side by each word in turn.
func (p *parser) partyOf(words tokens, earlier []mentionOf) (party ledger.Party) {
	if known := words.first(partyClass); known.class != "" {
		return known.party
	}
	if i := words.index("side"); i >= 0 {
		party = ledger.SideParty(p.sideOf(words[i], earlier))
		switch {
		case words[i].value == "you":
			party = ledger.PartyOf(p.Asked)
		case party.IsAnyone() && len(earlier) == 0:
			party = p.antecedent
		case party.IsAnyone() && len(words) > 1:
			party = ledger.SideParty(p.lastNamed(earlier).Side)
		}
	}

	names := slices.DeleteFunc(slices.Clone(words), func(t token) bool { return !t.is(nameClass) })
	size := func(t token) int { return len(t.who[0].who.People()) }
	slices.SortStableFunc(names, func(a, b token) int { return size(b) - size(a) })
	for _, t := range names {
		within := p.Asked
		if party.Who.Unit != nil {
			within = party.Who
		} else if party.IsSide() {
			within = p.anyOf(party.Side)
		}
		party = ledger.PartyOf(nearest(t.who, within, p.Asked).who)
	}
	if party.Who.Person != nil {
		return unitOf(party, words.first("group").value)
	}

	for _, t := range words {
		switch {
		case t.is("role"):
			party = p.narrowed(party, t, func(who *facts.Person) bool { return hasRole(who, t.value) })
		case t.is("vehicle") && party.Who.Unit == nil:
			party = p.narrowed(party, t, func(who *facts.Person) bool { return isVehicle(who, t.value) })
		case t.says("platoons") && party.People == nil:
			party = p.narrowed(
				party,
				t,
				func(who *facts.Person) bool { return who.Unit.Top().Echelon == event.Platoon },
			)
		case t.is("group") && party.People == nil:
			if u := p.onlyUnitOf(t.value, cmp.Or(party.Side, p.own())); u != nil {
				party = ledger.PartyOf(facts.Subject{Unit: u})
			}
		}
	}
	return party
}

// unitOf returns a man's unit of an echelon, as in "Reed's squad", or the man himself for no echelon.
func unitOf(man ledger.Party, echelon string) ledger.Party {
	for u := man.Who.Unit; u != nil; u = u.Above {
		if string(u.Echelon) == echelon || echelon == "platoon" && u.IsTop() {
			return ledger.PartyOf(facts.Subject{Unit: u})
		}
	}
	return man
}

func (p *parser) anyOf(side event.Side) facts.Subject {
	for _, u := range p.index.Units {
		if u.Side == side {
			return facts.Subject{Unit: u}
		}
	}
	return p.Asked
}

// onlyUnitOf returns a side's one unit of an echelon, which is what "the platoon" means. It is nil if there are others.
func (p *parser) onlyUnitOf(echelon string, side event.Side) (only *facts.Unit) {
	for _, u := range p.index.Units {
		if u.Side == side && string(u.Echelon) == echelon {
			if only != nil {
				return nil
			}
			only = u
		}
	}
	return only
}

// withPlaces settles the words that stand for a place, such as "the objective" or "the building". A name that a unit
// shares is the place's after a word such as "in".
func (p *parser) withPlaces(all tokens) tokens {
	all = slices.Clone(all)
	for i, t := range all {
		isAfterALink := all.at(i-1).is("link", "in", "at", "to", "from")
		isACauseOfHarm := t.is("means") && all.has("deed", "lose", "kill", "hit", "dead", "wound")
		switch place := p.placeMeant(t, isAfterALink); {
		case t.is(nameClass) && t.place != nil && isAfterALink:
			all[i].class = placeClass
		case place != nil && !isACauseOfHarm:
			all[i].class, all[i].place = placeClass, place
		case t.is(placeClass) && t.place == nil:
			all[i].class = ""
		}
	}
	return all
}

// placeMeant returns the place that an everyday word stands for in this run, or nil.
func (p *parser) placeMeant(t token, isAfterALink bool) *terrain.Place {
	isBuilt := p.Objective != nil && len(p.ground.BuildingsIn(p.Objective)) > 0
	switch {
	case t.is("means", "mine") && t.isNoun:
		return p.ground.Named("Mines")
	case t.is("group", "position") && t.isNoun && p.ground.Named(t.typed) != nil:
		return p.ground.Named(t.typed)
	case t.is(placeClass, "zone"):
		laid := p.Ledger.Select(ledger.Filter{Deed: ledger.Task, Tasks: TasksOf["ambush"]}, event.Latest)
		if laid == nil {
			laid = p.Ledger.Select(ledger.Filter{Deed: ledger.Task, Tasks: TasksOf["support"]}, event.Latest)
		}
		if laid == nil {
			return nil
		}
		zone, _ := p.ground.Find(laid[0].Task.Target)
		return zone
	case t.is(placeClass, "objective"),
		t.is("group", "position") && t.isNoun && isAfterALink,
		t.is(placeClass, "dug") && !isBuilt,
		isBuilt && (t.is(placeClass, "built") || t.isNoun && t.says("building", "house")):
		return p.Objective
	}
	return nil
}

// withCulprits makes a party of "the man who shot Reed", and leaves only the verb of "the burst that killed him".
func (p *parser) withCulprits(all tokens) tokens {
	for i := 1; i+2 < len(all); i++ {
		isRelative := all[i].is("link", "that") || all[i].says("who", "which")
		isHarm := all[i+1].is("deed", "kill", "hit", "wound", "fire", "inflict") || all[i+1].says("got")
		if !isRelative || !isHarm || !all[i+2].is(nameClass) || !all[i-1].isNoun && !all.at(i-2).is("means") {
			continue
		}
		if !all[i-1].isAny("group", "role", "side") {
			return all.replaced(i-1, i+1)
		}
		victim := ledger.Filter{Deed: ledger.Casualty, To: p.partyOf(all[i+2:i+3], nil)}
		if hit := p.Ledger.Select(victim, event.Latest); hit != nil && hit[0].By != nil {
			culprit := ledger.PartyOf(facts.Subject{Unit: hit[0].Unit, Person: hit[0].By})
			return all.replaced(i-1, i+3, token{class: partyClass, party: culprit, typed: culprit.Name})
		}
	}
	return all
}

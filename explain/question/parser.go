package question

import (
	"cmp"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file reads a whole question into a Lookup.

// Context is what a question is read in.
type Context struct {
	Asked  facts.Subject
	Ledger *ledger.Ledger
	// Objective is the place that the mission is about, or nil. Defender is the side that is to hold it.
	Objective *terrain.Place
	Defender  event.Side
	// Codes holds the name of the phase that each code word starts. The words are in capitals.
	Codes map[string]string
	// Last is the question before, or nil. Told is the one person whom its answer was about, if there was one.
	Last *Lookup
	Told ledger.Party
}

// parser reads one question.
type parser struct {
	*Reader
	Context
	// antecedent is whom a pronoun stands for if its clause names nobody.
	antecedent ledger.Party
	unused     []string
}

// Look reads a question as a lookup. Its topic is empty if it has none that the tables could answer.
func (r *Reader) Look(text string, c Context) (Lookup, error) {
	typed, err := r.tokenize(text, c.Asked)
	if err != nil || typed.parts() == nil {
		return Lookup{}, err
	}
	p := &parser{Reader: r, Context: c, antecedent: c.Told}
	if typed.at(1).is(pauseClass) && typed[0].isNameOf(c.Asked) && len(typed) > 2 { // "Engel, what can you see?"
		typed = typed[2:]
	}
	all := p.withCulprits(p.withPhases(p.withPlaces(withWeaponsForMen(typed))))
	s := sentenceOf(all)
	if followed, isOne := p.followUp(s.question); isOne {
		return followed, nil
	}
	if err := p.checkAmbiguity(all, text); err != nil {
		return Lookup{}, err
	}

	l := p.sentence(s)
	l.IsPlain = isPlain(l, s)
	l.IsAddressed = all.has("side", "you") && !all.has("deed", "advice")
	l.IsOfNow = all.says("are", "is", "arent", "isnt", "whats", "whos", "youre", "wheres", "dont", "can", "havent")
	if l.Also != nil {
		l.Also.IsAddressed, l.Also.IsOfNow = l.IsAddressed, l.IsOfNow
	}
	p.account(&l, slices.Concat(s.question, s.second, s.options))
	return l, nil
}

// account lists the words of a question, and those that were not used.
func (p *parser) account(l *Lookup, all tokens) {
	for _, t := range all {
		word := strings.ToLower(t.typed)
		if !t.isAny("ask", "link", "verb", "not", "any", "each", "side", "pick") {
			l.Words = append(l.Words, t.typed)
		}
		if t.class != "" || number(word) > 0 {
			continue
		}
		p.leaveOut(t.typed)
		if !isKnownWord(correctSpelling(word, p.doctrineWords)) && !slices.Contains(p.doctrineWords, word) {
			l.Foreign = append(l.Foreign, t.typed)
		}
	}
	l.Unused = p.unused
}

// leaveOut notes some words that the reading has no place for.
func (p *parser) leaveOut(words string) {
	if !slices.Contains(p.unused, words) {
		p.unused = append(p.unused, words)
	}
}

// isPlain reports whether a question is so short and so simply made that there is little doubt of how it was read.
func isPlain(l Lookup, s sentence) bool {
	const mostThings = 3
	things := slices.DeleteFunc(slices.Clone(s.question), func(t token) bool {
		return t.isAny("ask", "verb", "link", "any", timeClass) || t.says("we", "our", "you", "your")
	})
	needsNoDeed := l.Want == WantWhere || l.Want == WantRange && len(l.Places) == 2
	switch {
	case l.IsSupposed || l.IsAbout("advice", "luck"):
		return true
	case l.Topic == "" && !needsNoDeed:
		return false
	}
	return len(things) <= mostThings && l.Anchor == nil && s.premise == nil && s.second == nil
}

func (p *parser) sentence(s sentence) Lookup {
	if named := p.partiesIn(s.premise); named != nil && !named[0].IsSide() && !s.premise.has("side", "you") {
		p.antecedent = named[0].Party
	}
	isBare := !s.question.hasEvent() && s.question.has("ask", "why") && len(s.question) == 1
	if isBare || s.question.has("link", "that") && s.question.has("deed", "effect") { // "... and no hits; how come?"
		s.question = slices.Concat(s.question, s.premise)
	}
	want := wantOf(s.question)
	if ruleFor(s.question, want).topic == "" && s.question.has("verb", "use") { // "you have a gun; why not use it?"
		s.question = slices.Concat(
			s.question,
			slices.DeleteFunc(s.premise, func(t token) bool { return !t.is("means") }),
		)
	}
	first, second := s.readings()
	l := p.lookup(first, want)
	if second != nil {
		rival := p.lookup(second, want)
		l.Rival = &rival
	} else if first.has("side", "both") || l.GroupBy == "side" {
		l = p.ofBothSides(l)
	}
	if s.second != nil {
		l.Also = p.alsoAsked(s.second, l)
		l.IsOpen = l.IsOpen || s.second.at(0).is("verb") // it may have been "or"
	}
	return l
}

// ofBothSides makes a lookup compare ours with the enemy's.
func (p *parser) ofBothSides(l Lookup) Lookup {
	of := func(side event.Side) Lookup {
		one := l
		one.By, one.To = ledger.Party{}, ledger.Party{}
		one.GroupBy, one.IsBreakdown = "", false
		if l.AsksOfTarget {
			one.To = ledger.SideParty(side)
		} else {
			one.By = ledger.SideParty(side)
		}
		return one
	}
	ours, theirs := of(p.own()), of(p.enemy())
	ours.Rival = &theirs
	return ours
}

// alsoAsked reads a second question, which takes what it leaves unsaid from the first.
func (p *parser) alsoAsked(all tokens, first Lookup) *Lookup {
	if subject := first.Subject(); !subject.IsSide() {
		p.antecedent = subject
	} else if first.Topic == "leader" { // "who led them, and what became of him?"
		p.antecedent = p.partyOf(
			tokens{{class: "side", typed: string(subject.Side)}, {class: "role", value: "leader"}},
			nil,
		)
	}
	also := p.lookup(all, wantOf(all))
	also.IsOpen = true
	switch isOfTheSame := all.says("they", "it") || also.Subject().IsAnyone(); {
	case also.Topic == "" && also.Subject().People == nil:
		also.Clause = first.Clause
		also.IsOpen = true
		if also.Anchor == nil {
			also.Anchor, also.Link = first.Anchor, first.Link
		}
	case all.says("do anything") && first.Deed == ledger.Shot && also.Subject().IsAnyone():
		also.Clause = first.Clause
		also.Topic, also.Pick, also.IsOpen = "effect", "", true
	case isOfTheSame && (first.Deed == ledger.Shot && also.IsAbout("hit", "hits", "effect")):
		return nil // an account of fire says what it did
	case also.Subject().IsAnyone() && also.Deed == first.Deed:
		also.By, also.To = first.By, first.To
	}
	return &also
}

// followUp reads a question that only changes a part of the last, such as "and 3rd?", "where?" or "who was that?".
func (p *parser) followUp(all tokens) (Lookup, bool) {
	isBare := !slices.ContainsFunc(all, func(t token) bool {
		return t.isAny("", "deed", "task", "stage") || t.is("ask", "why") || t.is("side", "you")
	})
	isLinked := all[0].is("link", "and") || len(all) <= 3 && all[0].is("ask")
	if p.Last == nil || !isBare || !isLinked {
		return Lookup{}, false
	}

	next := *p.Last
	next.Also, next.Rival, next.Unused = nil, nil, nil
	parties := p.partiesIn(all)
	if want := Want(all.first("ask").value); want != "" && (want != WantWhat && want != WantHow || parties == nil) {
		if parties != nil {
			return Lookup{}, false
		}
		next.Want = want
	}
	switch {
	case parties == nil:
	case next.By.IsAnyone() || next.Deed == ledger.Casualty && !next.To.IsAnyone():
		next.To = parties[0].Party
	default:
		next.By = parties[0].Party
	}
	if means := meansIn(all); means != nil {
		next.Means = means
	}
	if place := all.first(placeClass).place; place != nil {
		next.Place, next.Places = place, []*terrain.Place{place}
	}
	next.Pick = cmp.Or(all.first("pick").value, next.Pick)
	if i := all.index(timeClass); i >= 0 {
		next.At = &all[i].at
	}
	return next, true
}

// lookup reads one question, which compares nothing.
func (p *parser) lookup(all tokens, want Want) (l Lookup) {
	l.Want = want
	all, l.IsSupposed = withoutSupposing(all)
	all = p.withoutAsides(all, &l)
	all, l.At, l.Span = takeTimes(all)
	all = l.takeMinutes(all)
	span := l.Span

	if l.IsSupposed {
		l.Link = Link(all.first("link", "before", "after").value)
	}
	all, anchor, link := splitAnchor(all, want)
	if l.IsSupposed {
		all, anchor = slices.Concat(all, anchor), nil
		all = slices.DeleteFunc(all, func(t token) bool { return t.is("link", "before", "after") })
	}
	all = l.takeGrouping(all)
	l.Clause = p.clause(all, want)
	l.Span = span
	if l.IsSupposed && l.Means != nil {
		l.Place = cmp.Or(l.Place, p.Objective)
	}
	if anchor != nil {
		p.anchor(&l, anchor, link)
	}

	isOfAMoment := l.At != nil && *l.At != event.Latest
	if l.IsAbout("story", "doing") && isOfAMoment && l.Subject().IsAnyone() { // "what happened at 14:20?"
		const around = 30 * event.Second
		l.Span = &ledger.Span{From: max(0, *l.At-around), To: *l.At + around}
		l.At = nil
	}
	return l
}

// withoutSupposing cuts out the words that make a question a what-if, and reports whether it is one.
func withoutSupposing(all tokens) (rest tokens, isSupposed bool) {
	i := all.index("deed", "if")
	isWhether := all.at(i).typed == "if" && !all.has("deed", "story", "win", "outcome") &&
		!all.says("would", "would have")
	isSupposed = i >= 0 && !isWhether && !all.has("deed", "advice")
	if isWhether && i > 2 { // "how was he hit, if they had given up?"
		return all[:i], false
	}
	return slices.DeleteFunc(slices.Clone(all), func(t token) bool {
		isFraming := t.is("deed", "story", "outcome", "help", "report", "order", "win", "effect")
		return t.is("deed", "if") || isSupposed && isFraming
	}), isSupposed
}

// withoutAsides cuts off an ending that is no part of the query, such as "instead of 2nd" or "because it was dark".
func (p *parser) withoutAsides(all tokens, l *Lookup) tokens {
	if with := all.index("link", "with"); with > 0 && l.Want == WantWhy && all[:with].has("stage", "quit") {
		return all[:with] // "why did they break off with only two hit?"
	}
	i := all.index("link", "instead", "because", "without")
	if i <= 0 {
		return all
	}
	others := p.partiesIn(all[i+1:])
	switch {
	case all[i].is("link", "instead") && others != nil:
		l.Instead = others[0].Party
	case all[i].is("link", "instead") || l.Want == WantWhy && all[i].is("link", "because"):
	case all[i].is("link", "without") && l.Want == WantWhy && all[i:].has("task", "support"):
		l.Also = &Lookup{Want: WantWhether, Clause: p.clause(all[i+1:], WantWhether)}
		l.Also.By, l.Also.IsOpen = ledger.SideParty(p.own()), true
	case all[i].is("link", "because") && l.Want == WantWhether: // "did it fail because they ran dry?"
		l.Want = WantWhy
		l.Also = &Lookup{Want: WantWhether, Clause: p.clause(all[i+1:], WantWhether)}
	default:
		p.leaveOut(all[i:].String())
	}
	return all[:i]
}

func wantOf(all tokens) Want {
	first := all.index("ask")
	ask, next := all.at(first), all.at(first+1)
	switch {
	case all.has("ask", "why") || all.has("deed", "exposed") && ask.is("ask", "what", "how"):
		return WantWhy
	case ask.is("ask", "who") && next.says("ordered") && all.has("task"):
		return WantWhy
	case all[0].is("verb", "do", "be", "have", "can") || all[0].isAny("not", "any"):
		return WantWhether
	case ask.is("ask", "what") && next.is("group") && !next.is("group", "soldier"):
		return WantWhich
	case ask.is("ask", "what") && all.has("ask", "far", "long", "many", "fast", "where"):
		return Want(all[first+1:].first("ask").value)
	case ask.is("ask", "what") && all.has("deed", "wait", "slow") && !all.has("deed", "doing"):
		return WantWhy
	case first >= 0:
		return Want(ask.value)
	case all.says("top shooter", "best shot", "best shooter", "top scorer", "top killer"):
		return WantWho
	}
	return WantWhat
}

// takeGrouping notes what "which" or "who" is choosing between, or what a count is broken down by.
func (l *Lookup) takeGrouping(all tokens) tokens {
	for i, t := range all {
		isEach := t.is("link", "by") && !all.at(i+1).isNoun || t.is("each")
		if next := all.at(i + 1); isEach && next.is("group") {
			l.GroupBy, l.IsBreakdown = next.value, true
			return all.replaced(i, i+2)
		}
		if t.says("any") && all.at(i+1).is("group", "platoon", "squad", "team") {
			l.GroupBy = all[i+1].value
			return all.replaced(i, i+2)
		}
		if t.is("each") && all.at(i+1).is("vehicle") {
			l.GroupBy, l.IsBreakdown = "soldier", true
			return all.replaced(i, i+1)
		}
	}

	const within = 5
	asked := all.index("ask")
	for i := asked + 1; i < min(len(all), asked+within) && (l.Want == WantWhich || all.has("pick")); i++ {
		switch t := all[i]; {
		case t.is("group") && (l.Want == WantWhich || t.is("group", "minute", "phase", "weapon")):
			l.GroupBy = t.value
			if t.is("group", "place") && !all.has("pick") && !all.has("task", "assault") {
				l.Want = WantWhere
			}
			return all
		case l.Want == WantWhich && t.isAny("vehicle", "role"):
			l.GroupBy = "soldier"
			return all
		}
	}
	switch {
	case l.Want == WantWhen && all.has("pick", "most"):
		l.GroupBy = "minute"
	case l.Want == WantWho || l.Want == WantWhich:
		l.GroupBy = "soldier"
	}
	return all
}

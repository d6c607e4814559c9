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

// parser reads one question.
type parser struct {
	*Reader
	ledger *ledger.Ledger
	asked  facts.Subject
	// objective is the place that the mission is about, or nil.
	objective *terrain.Place
	codes     map[string]string
	// antecedent is whom a pronoun stands for if its clause names nobody.
	antecedent ledger.Party
	unused     []string
}

// Context is what a question is read in.
type Context struct {
	Asked     facts.Subject
	Ledger    *ledger.Ledger
	Objective *terrain.Place
	// Codes holds the name of the phase that each code word starts. The words are in capitals.
	Codes map[string]string
	// Last is the question before, or nil. Told is the one person whom its answer was about, if there was one.
	Last *Lookup
	Told ledger.Party
}

// Look reads a question as a lookup. Its topic is empty if it has none that the tables could answer.
func (r *Reader) Look(text string, c Context) (Lookup, error) {
	all, err := r.tokenize(text, c.Asked)
	if err != nil || len(all) == 0 {
		return Lookup{}, err
	}
	p := &parser{Reader: r, ledger: c.Ledger, asked: c.Asked, objective: c.Objective, codes: c.Codes}
	p.antecedent = c.Told
	if followed, ok := p.followUp(all, c.Last); ok {
		return followed, nil
	}
	all = p.withPhases(all)
	if err := p.checkAmbiguity(all, text); err != nil {
		return Lookup{}, err
	}

	main, second := splitQuestions(all)
	l := p.lookup(main)
	if second != nil {
		l.Also = p.alsoAsked(second, l)
	}
	l.IsPlain = isPlain(l, main)
	l.IsAddressed = all.has("side", "you")
	l.IsOfNow = slices.ContainsFunc(all, func(t token) bool { return slices.Contains(presentTense, t.typed) })
	l.Unused = p.unused
	for _, t := range all {
		word := strings.ToLower(t.typed)
		if t.class != "" || isFigure(word) {
			continue
		}
		l.Unused = append(l.Unused, t.typed)
		if !isKnownWord(correctSpelling(word, r.doctrineWords)) && !slices.Contains(r.doctrineWords, word) {
			l.Foreign = append(l.Foreign, t.typed)
		}
	}
	return l, nil
}

func isPlain(l Lookup, all tokens) bool {
	const mostTokens = 7
	needsNoDeed := l.Want == WantWhere || l.Want == WantCount || l.Want == WantRange && len(l.Places) == 2
	isChoiceNamed := all.has("group") || all.has("role") || all.has("vehicle")
	switch {
	case l.IsSupposed || l.Topic == "advice" || l.Topic == "luck":
		return true
	case l.Topic == "" && !needsNoDeed, l.Want == WantWhich && !isChoiceNamed:
		return false
	}
	return len(all) <= mostTokens && l.Anchor == nil
}

var presentTense = []string{"are", "is", "arent", "isnt", "whats", "whos", "youre", "wheres"}

// alsoAsked reads a second question, which takes what it leaves unsaid from the first.
func (p *parser) alsoAsked(all tokens, first Lookup) *Lookup {
	p.antecedent = first.Subject()
	also := p.lookup(all)
	if also.Topic == "" || also.Want == WantWhy && also.Deed == "" {
		also.Clause = first.Clause
	}
	if also.Subject().IsAnyone() && also.Deed == first.Deed {
		also.By, also.To = first.By, first.To
	}
	return &also
}

func isFigure(word string) bool { return number(word) > 0 }

// followUp reads a question that only changes a part of the last, such as "and 3rd?", "where?" or "who was that?".
func (p *parser) followUp(all tokens, last *Lookup) (Lookup, bool) {
	isBare := !slices.ContainsFunc(all, func(t token) bool {
		return t.isAny("", "deed", "task", "stage") || t.is("ask", "why") || t.is("side", "you")
	})
	isLinked := all[0].is("link", "and") || len(all) <= 3 && all[0].is("ask")
	if last == nil || !isBare || !isLinked {
		return Lookup{}, false
	}

	next := *last
	next.Also, next.Rival, next.Unused = nil, nil, nil
	parties := p.partiesIn(all)
	if want := Want(all.valueOf("ask")); want != "" && (want != WantWhat && want != WantHow || parties == nil) {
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
	next.Pick = cmp.Or(all.valueOf("pick"), next.Pick)
	if i := all.index(timeClass); i >= 0 {
		next.At = &all[i].at
	}
	return next, true
}

// splitQuestions parts two questions that are joined by "and". The second is nil if there is only one.
func splitQuestions(all tokens) (first, second tokens) {
	for i := 2; i+1 < len(all); i++ {
		next := all[i+1]
		asksAgain := next.is("ask") || next.is("verb", "do") || next.is("link", "from", "at") && all.at(i+2).is("ask")
		if all[i].is("link", "and") && asksAgain {
			return all[:i], all[i+1:]
		}
	}
	return all, nil
}

func (p *parser) lookup(all tokens) (l Lookup) {
	l.Want = wantOf(all)
	all, l.IsSupposed = withoutSupposing(all)
	if i := all.index("link", "instead"); i >= 0 {
		if others := p.partiesIn(all[i+1:]); others != nil {
			l.Instead = others[0].Party
		}
		all = all[:i]
	}
	all, l.At, l.Span = takeTimes(all)
	all = l.takeMinutes(all)
	span := l.Span

	all, anchor, link := p.splitAnchor(all, l.Want)
	l.GroupBy = groupAskedFor(all, l.Want)
	l.Clause = p.clause(all, l.Want)
	if span != nil {
		l.Span = span
	}
	if !l.IsSupposed {
		p.noteLeftOver(all)
	} else if l.Means != nil {
		l.Place = cmp.Or(l.Place, p.objective)
	}
	if l.Topic == "story" && l.At != nil && l.Subject().IsAnyone() &&
		*l.At != event.Latest { // "what happened at 14:20?"
		const around = 20 * event.Second
		l.Span = &ledger.Span{From: max(0, *l.At-around), To: *l.At + around}
		l.At = nil
	}
	if l.Deed == "" || l.Deed == ledger.Lane {
		l.GroupBy = ""
	}
	l.Rival = p.rivalIn(all, &l)
	if anchor != nil {
		if subject := l.Subject(); !subject.IsSide() {
			p.antecedent = subject
		}
		other := p.clause(anchor, WantWhen)
		l.Anchor, l.Link = &other, link
		if who := other.To.One(); l.Topic == "" && other.Deed == ledger.Casualty && who != nil && who == l.By.One() {
			l.Clause, l.Anchor = other, nil // "where was Dahl when he was killed?"
		}
	}
	return l
}

// noteLeftOver keeps each word that begins a clause which was not read as one.
func (p *parser) noteLeftOver(all tokens) {
	for i, t := range all {
		isRelative := t.is("ask", "who", "when", "where") && all[:i].has("verb") && all[:i].has("group", "soldier")
		if t.is("link", "before", "after", "until") && i+1 < len(all) || isRelative {
			p.unused = append(p.unused, t.typed+" "+all.at(i+1).typed)
		}
	}
}

// withoutSupposing cuts out the words that make a question a what-if, and reports whether it is one.
func withoutSupposing(all tokens) (rest tokens, isSupposed bool) {
	i := all.index("deed", "if")
	isWhether := all.at(i).typed == "if" && i > 0 && !all.has("deed", "story") // "tell me if they fired"
	isSupposed = i >= 0 && !isWhether && !all.has("deed", "advice")
	return slices.DeleteFunc(slices.Clone(all), func(t token) bool {
		return t.is("deed", "if") || isSupposed && t.is("deed", "story", "outcome", "help", "report", "order")
	}), isSupposed
}

func wantOf(all tokens) Want {
	switch first := all.index("ask"); {
	case all.has("ask", "why"):
		return WantWhy
	case all[0].is("verb") || all[0].is("not"):
		return WantWhether
	case all.at(first).is("ask", "what") && all.at(first+1).is("group") && !all.at(first+1).is("group", "soldier"):
		return WantWhich
	case all.at(first).is("ask", "what") && all.has("ask", "far", "long", "many", "fast"):
		return Want(all[first+1:].valueOf("ask"))
	case first >= 0:
		return Want(all[first].value)
	}
	return WantWhat
}

// groupAskedFor returns what "which" or "who" is choosing between, or "".
func groupAskedFor(all tokens, want Want) string {
	if by := all.index("link", "by"); by >= 0 && all.at(by+1).is("group") { // "rounds fired, by platoon"
		return all[by+1].value
	}
	asked := all.index("ask")
	for i := asked + 1; i < min(len(all), asked+5) && (want == WantWhich || all.has("pick")); i++ {
		switch t := all[i]; {
		case t.is("group") && (want == WantWhich || t.value == "minute" || t.value == "phase"):
			return t.value
		case want == WantWhich && (t.is("vehicle") || t.is("role")):
			return "soldier"
		}
	}
	if want == WantWhen && all.has("pick", "most") {
		return "minute"
	}
	if want == WantWho || want == WantWhich {
		return "soldier"
	}
	return ""
}

// rivalIn returns the other half of a comparison, and takes it out of the lookup's own clause.
func (p *parser) rivalIn(all tokens, l *Lookup) *Clause {
	rival := l.Clause
	slot := func(c *Clause) *ledger.Party {
		if c.AsksOfTarget || c.Deed == ledger.Casualty && l.By.IsAnyone() || c.Topic == "lose" {
			return &c.To
		}
		return &c.By
	}
	compare := func(one, other ledger.Party) *Clause {
		own, theirs := slot(&l.Clause), slot(&rival)
		l.By, l.To, rival.By, rival.To = ledger.Party{}, ledger.Party{}, ledger.Party{}, ledger.Party{}
		*own, *theirs = one, other
		return &rival
	}
	if all.has("side", "both") || l.GroupBy == "side" {
		return compare(ledger.SideParty(p.own()), ledger.SideParty(p.enemy()))
	}

	if or := all.index("link", "or"); or >= 0 && (l.Deed == ledger.Casualty || l.Deed != "" && l.Pick != "") {
		if one, other := meansIn(all[:or]), meansIn(all[or:]); one != nil && other != nil {
			l.Means, rival.Means = one, other
			return &rival
		}
	}

	parties := p.partiesIn(all)
	saysCompare := all.at(all.index("deed", "story")).typed == "compare"
	for i := 1; i < len(parties); i++ {
		between := all[parties[i-1].last+1 : parties[i].first]
		if saysCompare || between.has("link", "or") || between.has("link", "and") && len(between) == 1 {
			return compare(parties[i-1].Party, parties[i].Party)
		}
	}
	return nil
}

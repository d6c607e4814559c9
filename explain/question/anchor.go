package question

import (
	"cmp"
	"slices"
	"strings"

	"hotwash/explain/ledger"
)

// This file reads the clause that says when, as in "before the assault went in".

// anchor reads the clause that says when a lookup's own happened.
func (p *parser) anchor(l *Lookup, all tokens, link Link) {
	subject := l.Subject()
	isOfItsFall := l.Deed == ledger.Casualty && all.has("verb", "be", "get")
	isCalledThey := all.has("side", "they") && (subject.Side == p.enemy() || isOfItsFall)
	if subject.People != nil || isCalledThey {
		p.antecedent = subject
	}

	other := p.clause(all, WantWhen)
	l.Anchor, l.Link = &other, link
	p.share(l, all)
	if l.Topic == "resume" && all.says("they") && other.AsksOfTarget { // "why did they go on when they were shot at?"
		l.By = ledger.SideParty(p.own())
	}
	l.fold()
}

// share gives a lookup and its anchor whatever one of them leaves to the other to say.
func (p *parser) share(l *Lookup, all tokens) {
	subject, other := l.Subject(), l.Anchor
	isAUnit := subject.People != nil && subject.One() == nil
	switch {
	case other.Deed == ledger.Task && other.By.IsAnyone() && !all[0].isNoun && (isAUnit || subject.Side == p.own()):
		other.By = subject // "before going in"
	case other.Deed == ledger.Casualty && other.Subject().IsAnyone() && !all.has("any"):
		other.To = subject // "when it got hit"
	case other.Deed == ledger.Entry && other.Place == nil:
		other.Place = l.Place // "once we were inside"
	case l.Deed == ledger.Shot && other.Topic == "" && other.By.IsSide() && other.By.Side == l.To.Side:
		l.Place = cmp.Or(l.Place, other.Place) // "who shot at us while we were on the bridge?"
	}
	if l.Topic == "morale" && subject.IsAnyone() {
		l.By = other.By // "how low was morale when they broke?"
	}

	isWhole := len(all) < 3 && all.has("task") && (all.first("task").isNoun || strings.Contains(all.String(), "ing"))
	if l.Link == After && other.Deed == ledger.Task && other.Stage == "" && (isWhole || other.Pick != "") {
		other.Stage = "end" // "after the second lift"
	}
}

// fold makes one clause of a lookup and its anchor, if they are about the same event.
func (l *Lookup) fold() {
	subject, other := l.Subject(), *l.Anchor
	isOfHisFall := other.Deed == ledger.Casualty && other.To.One() != nil && other.To.One() == subject.One()
	isBare := l.Topic == "" && l.Place == nil
	switch {
	case isBare && l.Pick != "" && subject.IsAnyone(): // "between the first casualty and the last"
		pick := l.Pick
		l.Clause = other
		l.Pick = pick
	case l.Topic == "resume":
		l.Anchor = nil
	case l.IsAbout("wait", "slow") && other.Deed == ledger.Task && other.Sort == "" && other.Place == nil:
		l.Anchor = nil // "why did they wait before starting?"
	case other.Topic == "discipline": // "did they fire while they were on weapons hold?"
		l.Topic, l.Deed, l.Anchor = other.Topic, "", nil

	case other.Deed == ledger.Aid && l.Link == Before && l.IsAbout("cover", "wait", "wound"):
		other.By, other.To = ledger.Party{}, subject // "how long did he lie there before he was treated?"
		l.Clause, l.Anchor = other, nil
	case other.Topic == "mission" && l.Want == WantLength && subject.IsAnyone(): // "from the call to the splash"
		l.Clause, l.Anchor = other, nil
	case l.Topic == "" && l.Want == WantRange && slices.Contains(deedsDoneToOthers, other.Deed):
		l.Clause, l.Anchor = other, nil // "how close was he when he fired?"
	case isOfHisFall && l.IsAbout("cover", "dig") && l.Want == WantWhether: // "had he any cover when he was hit?"
		l.Clause, l.Anchor, l.Want = other, nil, WantWhy
	case isOfHisFall && l.IsAbout("", "cover", "wound"): // "where was he when he fell?"
		l.Clause, l.Anchor = other, nil
	case isBare && l.Want == WantLength && l.Link == Before: // "how long before they gave up?"
		other.By = other.By.Or(l.By)
		l.Clause, l.Anchor = other, nil
	case l.Topic == "" && l.Want == WantWho && other.Deed == ledger.Casualty && l.Link != Before:
		l.Topic, l.Deed = "succeed", ledger.Succession // "who had the platoon after he was hit?"
	}
}

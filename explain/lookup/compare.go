package lookup

import (
	"cmp"
	"fmt"

	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
)

// This file answers a question of two parties, places or weapons, and says first which of them it was.

// compare answers a lookup and its rival, beginning with whichever has more of what is asked for.
func (d *Desk) compare(l question.Lookup) string {
	one, other := l, *l.Rival
	one.Rival = nil
	verdict, isMeasured := d.verdictOn(one)
	mine, hasMine := d.measure(one)
	theirs, hasTheirs := d.measure(other)

	order := cmp.Compare(mine, theirs)
	if one.Pick == "first" || one.Pick == "least" || one.Pick == "shortest" || one.Deed == ledger.Sighting {
		order = -order
	}
	switch {
	case !isMeasured || !hasMine && !hasTheirs:
		verdict = ""
	case hasMine && hasTheirs && order == 0:
		verdict = "they were level"
	case !hasMine || hasTheirs && order < 0:
		one, other = other, one
		fallthrough
	default:
		verdict = fmt.Sprintf(verdict, difference(one, other))
	}
	return Joined(verdict, d.half(one), d.half(other))
}

// half answers for one side of a comparison, without a ranking inside it.
func (d *Desk) half(l question.Lookup) string {
	if l.Pick != "first" && l.Pick != "last" && l.Deed != "" {
		l.Pick = ""
	}
	if l.Want == question.WantWho || l.Want == question.WantWhich || l.Want == question.WantHow ||
		l.Want == question.WantWhat {
		l.Want = question.WantWhether
	}
	if l.Want == question.WantWhy && l.Topic == "effect" {
		l.Topic = "accuracy"
	}
	l.GroupBy, l.IsOpen = "", true
	if l.Topic == "story" && l.Subject().People != nil {
		return narrate.Sentences(d.record(l.Subject()), d.courses(d.mainTasks(l.Subject())))
	}
	return d.answer(l)
}

// verdictOn returns the words for whichever of two comes out ahead. It reports false if they are only to be set side by
// side.
func (d *Desk) verdictOn(l question.Lookup) (format string, isMeasured bool) {
	isCounted := l.Deed == ledger.Shot || l.Deed == ledger.Casualty
	switch {
	case l.Pick == "first" || l.Deed == ledger.Sighting:
		return "%s came first", true
	case l.Pick == "longest":
		return "%s took longer", true
	case l.Pick == "shortest":
		return "%s was quicker", true
	case l.IsAbout("accuracy", "effect"):
		return "%s shot better", true
	case !isCounted || l.Want == question.WantWhether && l.Pick == "" && l.Deed == ledger.Shot:
		return "", false
	case l.Pick == "least":
		return "%s had fewer", true
	case l.Topic == "hits":
		return "%s had more hits", true
	case l.Deed == ledger.Shot:
		return "%s fired more", true
	case l.AsksOfTarget && l.Means == nil && l.Anchor == nil && l.Place == nil:
		return "%s lost more", true
	}
	return "%s accounted for more", true
}

// measure returns what a lookup is compared by: a time, a length of time or a count. It reports false if it has none.
func (d *Desk) measure(l question.Lookup) (float64, bool) {
	if l.Anchor != nil {
		l.Span, _ = d.spanBy(l)
	}
	if l.Topic == "" && l.Place != nil {
		l.Topic, l.Deed = "task", ledger.Task
	}
	if l.Pick == "first" || l.Pick == "longest" || l.Pick == "shortest" || l.Deed == ledger.Sighting {
		when := d.occasionOf(l.Clause)
		switch {
		case when == nil:
			return 0, false
		case l.Pick == "longest" || l.Pick == "shortest":
			return float64(when.To - when.From), true
		}
		return float64(when.From), true
	}

	rows := d.rows(d.withItsParties(l.Clause))
	switch l.Topic {
	case "accuracy", "effect":
		return float64(hitsIn(rows)) / float64(max(1, len(rows))), true
	case "hits":
		return float64(hitsIn(rows)), true
	}
	return float64(len(rows)), true
}

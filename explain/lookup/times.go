package lookup

import (
	"fmt"
	"slices"

	"hotwash/explain/ledger"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// This file places one event in time by another.

// occasion is when something that a clause names happened.
type occasion struct {
	ledger.Span
	// words says what happened at its start, with the time.
	words string
}

func instant(at event.Tick, what string) *occasion {
	return &occasion{Span: ledger.Span{From: at, To: at}, words: fmt.Sprintf("at %s, %s", at, what)}
}

// occasionOf returns when a clause's event happened, or nil if it did not.
func (d *Desk) occasionOf(c question.Clause) *occasion {
	switch c.Topic {
	case "phase":
		return d.phaseOccasion(c.Phase)
	case "task", "lane":
		return d.taskOccasion(c)
	case "reach":
		return d.arrivalOccasion(c)
	case "quiet":
		if rows := d.rows(c); len(rows) > 0 {
			return instant(rows[len(rows)-1].Start(), c.By.WithSide(d.Own).Name+" fired its last round")
		}
	}
	if c.Deed == "" {
		return nil
	}
	if c.By.IsAnyone() && c.To.IsAnyone() && (c.Deed == ledger.Sighting || c.Deed == ledger.Entry) {
		c.By = ledger.SideParty(d.Own)
	}
	rows := d.rows(c)
	if len(rows) == 0 {
		return nil
	}

	r := rows[0]
	if c.Pick == "last" || c.Stage == "end" || c.Deed == ledger.Dig {
		r = rows[len(rows)-1]
	}
	d.Cite(r.Event)
	when := instant(r.Start(), d.deed(r))
	if r.HasEnded(d.At) && (r.Deed == ledger.Shot || c.Fate == ledger.Dead) {
		when.From = r.End.Tick
	}
	when.To = max(when.From, rows[len(rows)-1].Start())
	return when
}

func (d *Desk) phaseOccasion(name string) *occasion {
	for _, side := range []event.Side{d.Own, d.enemy()} {
		for _, r := range d.Ledger.Select(ledger.Filter{Deed: ledger.Phase, By: ledger.SideParty(side)}, d.At) {
			if phase := r.Event.Body.(*event.Phase); text.Same(phase.Name, name) {
				d.Cite(r.Event)
				span := ledger.Span{From: r.Start(), To: r.Until(d.At)}
				return &occasion{span, fmt.Sprintf("the %s phase ran from %s to %s", phase.Name, span.From, span.To)}
			}
		}
	}
	return nil
}

// taskOccasion returns when the first of a clause's tasks reached its stage. With no stage, that lasts as long as the
// tasks did.
func (d *Desk) taskOccasion(c question.Clause) *occasion {
	if c.Topic == "lane" {
		c.Deed, c.Tasks, c.Stage = ledger.Task, question.TasksOf["breach"], "end"
	}
	rows := d.taskRows(c)
	if len(rows) == 0 {
		return d.phaseOccasion(c.Sort)
	}

	r := rows[0]
	d.Cite(r.Event)
	switch set := inPosition(r, d.At); {
	case c.Stage == "set" && set != nil:
		return instant(set.Tick, fmt.Sprintf("%s was in position, %s", d.doerOf(r), r.Task.Doing))
	case c.Stage == "quit" && r.HasEnded(d.At):
		return instant(r.End.Tick, fmt.Sprintf("%s gave up %s", d.doerOf(r), r.Task.Doing))
	case c.Stage == "end" || c.Stage == "set" || c.Stage == "quit":
		r = slices.MaxFunc(rows, func(a, b *ledger.Row) int { return int(a.Until(d.At) - b.Until(d.At)) })
		if r.HasEnded(d.At) {
			return instant(r.End.Tick, fmt.Sprintf("%s stopped %s", d.doerOf(r), r.Task.Doing))
		}
		return nil
	}
	when := instant(r.Start(), d.deed(r))
	if c.Stage == "" {
		when.To = r.Until(d.At)
	}
	entered := ledger.Filter{Deed: ledger.Entry, By: ledger.SideParty(r.Side), Span: &when.Span}
	if entries := d.Ledger.Select(entered, d.At); entries != nil && c.Sort == "assault" {
		when.words += fmt.Sprintf(", and its first man was in at %s", entries[0].Start())
	}
	return when
}

// SpanBy returns the time before, after or during an event, and words that say when that was.
func (d *Desk) SpanBy(anchor question.Clause, link question.Link) (*ledger.Span, string) {
	const leastLasts = 30 * event.Second
	when := d.occasionOf(anchor)
	switch {
	case when == nil:
		return nil, "the record has no " + topicWords(anchor) + ", so this is for the whole run"
	case link == question.Before:
		return &ledger.Span{To: when.From}, when.words
	case link == question.After:
		return &ledger.Span{From: when.From, To: event.Latest}, when.words
	}
	return &ledger.Span{From: when.From, To: max(when.To, when.From+leastLasts)}, when.words
}

// relate answers how long before or after one event another was, and whether it was. It is empty for any other
// question.
func (d *Desk) relate(l question.Lookup) string {
	isAsked := l.Want == question.WantLength || l.Want == question.WantWhether && l.Rival == nil
	if !isAsked || l.Link == question.During {
		return ""
	}
	anchor := d.occasionOf(*l.Anchor)
	if anchor == nil {
		return ""
	}
	if l.Link == question.After && l.Want == question.WantLength {
		l.Span = &ledger.Span{From: anchor.From, To: event.Latest}
	}
	if l.Topic == "wait" || l.Topic == "" {
		return ""
	}
	own := d.occasionOf(l.Clause)
	if own == nil ||
		l.Want == question.WantWhether && l.Link == question.After && own.From < anchor.From && own.To > anchor.From {
		return ""
	}

	gap := own.From - anchor.From
	stands := max(gap, -gap).Span() + " after"
	if gap < 0 {
		stands = (-gap).Span() + " before"
	}
	if l.Want == question.WantWhether {
		stands = "it was " + stands
	}
	return sentences(slices.Compact([]string{stands, own.words, anchor.words}))
}

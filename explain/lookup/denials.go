package lookup

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
)

// This file answers when no row fits, by saying so and giving what did happen.

// nothing says that no row fits, and then gives the nearest thing that did happen, which corrects a false premise.
func (d *Desk) nothing(l question.Lookup) string {
	denial := d.denial(l.Clause)
	wider := l.Clause
	isHarm := wider.Deed == ledger.Casualty
	widenings := []func(){
		func() { wider.Fate, wider.Setting = "", "" },
		func() { wider.Span = nil },
		func() { wider.Place, wider.From = nil, nil },
		func() {
			if isHarm {
				wider.Means = nil
			}
		},
		func() {
			if isHarm && wider.Topic != "lose" && wider.By.IsAnyone() {
				wider.Topic, wider.To = "lose", wider.To.WithSide(d.Own)
			}
			if wider.Deed == ledger.Sighting {
				wider.Topic = ""
			}
		},
		func() {
			if isHarm && wider.To.People != nil {
				wider.By = ledger.Party{}
			}
		},
	}
	if isHarm && wider.Means != nil && !l.AsksOfTarget {
		return narrate.Sentences(denial, d.insteadOf(l.Clause))
	}
	if wider.Deed == ledger.Shot && wider.To.People != nil {
		widenings = append(widenings, func() { wider.To = ledger.SideParty(wider.To.Side) })
	}
	if wider.Topic == "bled" {
		wider.Topic = "lose"
	}
	for _, widen := range widenings {
		widen()
		switch rows := d.rows(wider); {
		case len(rows) == 0:
		case wider.Deed == ledger.Sighting || isHarm && wider.To.One() != nil:
			return narrate.Sentences(denial, d.when(rows))
		case wider.Deed == ledger.Shot && l.Want == question.WantWhere:
			return narrate.Sentences(denial, d.tally(wider, rows), d.where(l, rows))
		default:
			return narrate.Sentences(denial, d.tally(wider, rows))
		}
	}
	return narrate.Sentences(denial, d.insteadOf(l.Clause))
}

// insteadOf says what there was in place of something that did not happen, or is empty.
func (d *Desk) insteadOf(c question.Clause) string {
	fired := question.Clause{Filter: ledger.Filter{Deed: ledger.Shot, By: c.By, Means: c.Means}}
	switch {
	case c.Deed == ledger.Casualty && !c.To.IsAnyone() && (c.To.One() != nil || c.By.IsAnyone() && c.Means == nil):
		return d.nearMisses(c.To)
	case c.Deed == ledger.Casualty && (!c.By.IsAnyone() || c.Means != nil):
		if rows := d.rows(fired); rows != nil {
			return d.tally(fired, rows)
		}
		return d.denial(fired)
	case c.Deed == ledger.Shot && slices.Contains(c.Means, ledger.Bomb):
		fired.Means = []ledger.Means{ledger.Smoke, ledger.Flare}
		if rows := d.rows(fired); rows != nil {
			fired.Means = []ledger.Means{rows[0].Means}
			return d.tally(fired, d.rows(fired))
		}
	case c.Deed == ledger.Entry && (c.Place != nil || d.Objective != nil):
		c.Place = cmp.Or(c.Place, d.Objective)
		assault := tasksOf("assault")
		assault.By, assault.Place = c.By, c.Place
		return narrate.Sentences(d.arrival(question.Lookup{Clause: c}), d.groundOf(d.taskRows(assault)))
	}
	return ""
}

// nearMisses says what was fired at a party of whom nobody was hurt.
func (d *Desk) nearMisses(who ledger.Party) string {
	shots := d.Ledger.Select(ledger.Filter{Deed: ledger.Shot, To: who}, d.At)
	hits := only(shots, func(r *ledger.Row) bool { return r.Hit })
	switch man := who.One(); {
	case man != nil && man.Surrender(d.At) != nil:
		return "he surrendered at " + man.Surrender(d.At).Tick.String()
	case len(hits) > 0:
		return fmt.Sprintf("a round struck %s at %s, and did no harm", nameOrNobody(hits[0].To), hits[0].Start())
	case man != nil && len(shots) > 0:
		return fmt.Sprintf("%s aimed that way from %s, and none hit", wereOf(len(shots), "round"), shots[0].Start())
	}
	return ""
}

func wereOf(count int, noun string) string {
	if count == 1 {
		return "1 " + noun + " was"
	}
	return text.Count(count, noun) + " were"
}

package lookup

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// This file answers who led a unit, and who took over.

// changesOfCommand tells who took over a unit, or from a man.
func (d *Desk) changesOfCommand(l question.Lookup) string {
	if l.Want == question.WantCount || l.Want == question.WantLength {
		l.Topic = ""
		return d.leadership(l)
	}
	from, unit := l.To, l.By
	switch {
	case l.Anchor != nil && l.Anchor.To.One() != nil:
		from, unit = l.Anchor.To, ledger.Party{}
	case from.Who.Person == nil && from.People != nil:
		from, unit = ledger.Party{}, from
	}
	f := ledger.Filter{Deed: ledger.Succession, By: unit.WithSide(cmp.Or(from.Side, d.Own)), To: from}
	if u := unit.Who.Unit; u != nil && unit.Who.Person == nil {
		f.Also(func(r *ledger.Row) bool { return r.Unit == u })
	}
	rows := d.Ledger.Select(f, d.At)
	d.rule(rows != nil)
	if rows == nil {
		return narrate.Sentences("command did not change hands", d.leadership(l))
	}

	highest := slices.MaxFunc(rows, func(a, b *ledger.Row) int { return len(a.Unit.People) - len(b.Unit.People) })
	later := d.Ledger.Select(ledger.Filter{Deed: ledger.Succession, Keep: func(r *ledger.Row) bool {
		return r.Unit == highest.Unit && r.Start() >= highest.Start()
	}}, d.At)
	d.show(later...)
	said := d.when(later)
	if len(later) > 1 {
		successor := func(r *ledger.Row) string { return r.By.Name + " at " + r.Start().String() }
		said += ". Then came " + listed(later[1:], mostNamed, successor)
	}
	return said
}

// leadership says who commands a lookup's unit, and who did before.
func (d *Desk) leadership(l question.Lookup) string {
	party := l.Subject()
	if l.Anchor != nil && l.Anchor.Deed == ledger.Casualty && l.Topic == "leader" {
		l.Topic = "succeed"
		return d.changesOfCommand(l)
	}
	units := d.unitsIn(party.WithSide(d.Own))
	if man := party.Who.Person; man != nil {
		units = []ledger.Party{d.UnitOf(man)}
	}
	var said []string
	for _, unit := range units {
		said = append(said, d.leadersOf(unit.Who.Unit))
	}
	return sentences(said)
}

// UnitOf returns the largest unit that a man ever led, or else his own.
func (d *Desk) UnitOf(man *facts.Person) ledger.Party {
	highest := man.Unit
	for u := man.Unit; u != nil && u.Echelon != event.Company; u = u.Above {
		tookOver := func(r *ledger.Row) bool { return r.Unit == u && r.By == man }
		if u.Leader == man.Entity || slices.ContainsFunc(d.Ledger.Rows(ledger.Succession), tookOver) {
			highest = u
		}
	}
	return partyOfUnit(highest)
}

// leadersOf says who leads a unit, and who did before him and for how long.
func (d *Desk) leadersOf(u *facts.Unit) string {
	changes := d.Ledger.Select(ledger.Filter{Deed: ledger.Succession, Keep: func(r *ledger.Row) bool {
		return r.Unit == u
	}}, d.At)
	now := fmt.Sprintf("%s led %s at %s", d.NameOf(u.State(d.At).Leader), d.unitName(u), d.At)
	if changes == nil {
		return fmt.Sprintf("%s led %s", d.NameOf(u.Leader), d.unitName(u))
	}
	terms := []string{fmt.Sprintf("%s had it until %s", d.NameOf(u.Leader), changes[0].Start())}
	for i, r := range changes {
		until := d.At
		if i+1 < len(changes) {
			until = changes[i+1].Start()
		}
		terms = append(terms, fmt.Sprintf("%s from %s (for %s)", r.By.Name, r.Start(), between(r.Start(), until)))
	}
	return fmt.Sprintf(
		"%s. Command changed hands %s: %s",
		now,
		text.Count(len(changes), "time"),
		text.List(terms, "and"),
	)
}

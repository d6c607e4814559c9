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

// This file answers "which most?", and sets two parties side by side.

// keyOf names someone's group at an echelon.
func (d *Desk) keyOf(echelon string, who *facts.Person) string {
	switch {
	case who == nil || who.Unit == nil:
		return ""
	case echelon == "side":
		return ledger.SideParty(who.Side).Name
	case echelon == "platoon" || echelon == "position":
		return d.unitName(who.Unit.Top())
	case echelon != "squad" && echelon != "team":
		return d.nameOf(who)
	}
	for u := who.Unit; u != nil; u = u.Above {
		if string(u.Echelon) == echelon {
			return u.Name
		}
	}
	return ""
}

func (d *Desk) phaseAt(at event.Tick) (name string) {
	for _, r := range d.Ledger.Select(ledger.Filter{Deed: ledger.Phase, By: ledger.SideParty(d.Own)}, at) {
		name = "the " + r.Event.Body.(*event.Phase).Name + " phase"
	}
	return name
}

// rank says who or which has the most of some rows, or the fewest.
func (d *Desk) rank(l question.Lookup, rows []*ledger.Row) string {
	if l.By.IsAnyone() && l.To.IsAnyone() {
		own := l.Clause
		if l.AsksOfTarget {
			own.To = ledger.SideParty(d.Own)
		} else {
			own.By = ledger.SideParty(d.Own)
		}
		if ours := d.rows(own); len(ours) > 0 {
			rows = ours
		}
	}
	d.show(rows...)

	var groups []group
	switch {
	case l.Want == question.WantWhere:
		return d.where(l, rows)
	case l.GroupBy == "minute":
		return d.worstMinute(rows)
	case l.GroupBy == "phase":
		groups = groupBy(rows, func(r *ledger.Row) string { return d.phaseAt(r.Start()) })
	case l.GroupBy == "weapon" || l.GroupBy == "" && l.Want == question.WantWhat && l.Deed == ledger.Casualty:
		groups = groupBy(rows, func(r *ledger.Row) string { return r.Weapon })
	case l.AsksOfTarget:
		groups = groupBy(rows, func(r *ledger.Row) string { return d.keyOf(l.GroupBy, r.To) })
	default:
		groups = groupBy(rows, func(r *ledger.Row) string { return d.keyOf(l.GroupBy, r.By) })
	}
	if len(groups) == 0 {
		return d.tally(l.Clause, rows)
	}
	if l.Pick == "least" {
		slices.Reverse(groups)
	}

	const mostRivals = 3
	tied := 1
	for tied < len(groups) && len(groups[tied].rows) == len(groups[0].rows) {
		tied++
	}
	leaders := listed(groups[:tied], mostNamed, func(g group) string { return g.name })
	said := []string{fmt.Sprintf("%s, with %s of the %d", leaders, d.share(groups[0].rows), len(rows))}
	if tied > 1 {
		said[0] = fmt.Sprintf("%s, with %d each of the %d", leaders, len(groups[0].rows), len(rows))
	}
	if rest := groups[tied:]; len(rest) > 0 {
		said = append(said, "then come "+counted(rest[:min(len(rest), mostRivals)], mostRivals))
	}
	if l.Pick == "least" {
		said = append(said, "any with none are not counted")
	}
	return sentences(said)
}

// leftOut names those of a party who are in none of some rows, as for "who never fired?".
func (d *Desk) leftOut(l question.Lookup, rows []*ledger.Row) string {
	party, partIn := l.By, func(r *ledger.Row) *facts.Person { return r.By }
	if l.AsksOfTarget {
		party, partIn = l.To, func(r *ledger.Row) *facts.Person { return r.To }
	}
	party = party.WithSide(d.Own)
	among := map[string]bool{"": true}
	for _, r := range rows {
		among[d.keyOf(l.GroupBy, partIn(r))] = true
	}

	var others []string
	for _, who := range d.everyoneIn(party) {
		if key := d.keyOf(l.GroupBy, who); !among[key] {
			among[key] = true
			others = append(others, key)
		}
	}
	if others == nil {
		return narrate.Sentences("there was none", d.tally(l.Clause, rows))
	}
	names := listed(others, mostNamed, func(name string) string { return name })
	return narrate.Sentences(fmt.Sprintf("%d: %s", len(others), names), d.tally(l.Clause, rows))
}

// share words how many of something one group has.
func (d *Desk) share(rows []*ledger.Row) string {
	switch rows[0].Deed {
	case ledger.Casualty:
		return fmt.Sprintf("%d (%s)", len(rows), d.toll(rows))
	case ledger.Shot:
		return fmt.Sprintf("%d (%s)", len(rows), text.Count(hitsIn(rows), "hit"))
	default:
		return fmt.Sprint(len(rows))
	}
}

func (d *Desk) worstMinute(rows []*ledger.Row) string {
	var worst []*ledger.Row
	for from, to := 0, 0; from < len(rows); from++ {
		for to < len(rows) && rows[to].Start() < rows[from].Start()+event.Minute {
			to++
		}
		if to-from > len(worst) {
			worst = rows[from:to]
		}
	}
	said := fmt.Sprintf("%s, which had %s of the %d", period(worst), d.share(worst), len(rows))
	if worst[0].Deed == ledger.Casualty {
		said += ": " + d.roll(worst)
	}
	return said
}

// compare sets two parties side by side, and says first which has more or was first.
func (d *Desk) compare(l question.Lookup) string {
	clauses := []question.Clause{l.Clause, *l.Rival}
	clauses[1].Span = l.Span
	var rows [2][]*ledger.Row
	var said []string
	for i, c := range clauses {
		rows[i] = d.rows(c)
		switch {
		case len(rows[i]) == 0:
			said = append(said, d.denial(c))
		case l.Pick == "first" || c.Deed == ledger.Sighting:
			said = append(said, fmt.Sprintf("at %s, %s", rows[i][0].Start(), d.deed(rows[i][0])))
		default:
			said = append(said, d.tallyOf(c, rows[i]))
		}
	}
	d.show(slices.Concat(rows[0], rows[1])...)

	measure := func(rows []*ledger.Row) float64 { return float64(len(rows)) }
	verdict := "%s had more"
	switch {
	case l.Pick == "first" || l.Deed == ledger.Sighting:
		verdict = "%s was first"
		measure = func(rows []*ledger.Row) float64 {
			if len(rows) == 0 {
				return -float64(event.Latest)
			}
			return -float64(rows[0].Start())
		}
	case l.Topic == "accuracy":
		verdict = "%s shot better"
		measure = func(rows []*ledger.Row) float64 {
			return float64(hitsIn(rows)) / float64(max(1, len(rows)))
		}
	case l.Deed == ledger.Shot:
		verdict = "%s used more"
	case l.Deed == ledger.Casualty && l.By.IsAnyone():
		verdict = "%s lost more"
	}

	order := cmp.Compare(measure(rows[0]), measure(rows[1]))
	if order == 0 {
		return narrate.Sentences("they were level", said[0], said[1])
	}
	ahead := (1 - order) / 2
	verdict = fmt.Sprintf(verdict, clauses[ahead].Subject().Name)
	if !slices.Equal(clauses[0].Means, clauses[1].Means) {
		verdict = "it was the " + meansWords(clauses[ahead].Means)
	}
	return narrate.Sentences(verdict, said[ahead], said[1-ahead])
}

// compareTasks tells how each of two parties did a task, beginning with whichever finished first.
func (d *Desk) compareTasks(l question.Lookup) string {
	var firsts []*ledger.Row
	for _, c := range []question.Clause{l.Clause, *l.Rival} {
		if c.Topic == "reach" {
			c.Deed, c.Tasks = ledger.Task, question.TasksOf["move"]
		}
		rows := d.taskRows(c)
		firsts = append(firsts, rows[:min(1, len(rows))]...)
	}
	slices.SortStableFunc(firsts, func(a, b *ledger.Row) int { return cmp.Compare(a.Until(d.At), b.Until(d.At)) })
	d.show(firsts...)
	return d.courses(firsts)
}

package lookup

import (
	"fmt"
	"slices"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// This file answers "which most?", and breaks a count down.

// keyOf names someone's group at an echelon.
func (d *Desk) keyOf(echelon string, who *facts.Person) string {
	switch {
	case who == nil || who.Unit == nil:
		return ""
	case echelon == "side":
		return ledger.SideParty(who.Side).Name
	case echelon == "platoon":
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

// groupsOf sorts some rows as a lookup asks. With no party named, they are only our own if we have any.
func (d *Desk) groupsOf(l question.Lookup, rows []*ledger.Row) ([]group, []*ledger.Row) {
	partIn := func(r *ledger.Row) *facts.Person { return r.By }
	if l.AsksOfTarget || l.IsBreakdown && isOfVehicles(l.To) {
		partIn = func(r *ledger.Row) *facts.Person { return r.To }
	}
	isOurs := func(r *ledger.Row) bool { return partIn(r) != nil && partIn(r).Side == d.Own }
	if ours := only(rows, isOurs); ours != nil && l.By.IsAnyone() && l.To.IsAnyone() && l.GroupBy != "weapon" {
		rows = ours
	}
	d.show(rows...)

	switch {
	case l.GroupBy == "phase":
		return groupBy(rows, func(r *ledger.Row) string { return d.phaseAt(r.Start()) }), rows
	case l.GroupBy == "weapon" || l.GroupBy == "" && l.Want == question.WantWhat && l.Deed == ledger.Casualty:
		return groupBy(rows, func(r *ledger.Row) string { return "the " + r.Weapon + "s" }), rows
	case l.GroupBy == "place" && l.AsksOfTarget:
		return d.clusters(rows, false), rows
	case l.GroupBy == "position" || l.GroupBy == "place":
		posts := groupBy(rows, func(r *ledger.Row) string { return d.keyOf("platoon", partIn(r)) })
		for i, post := range posts {
			posts[i].name += d.place(post.rows[0].From, post.rows[0].Start())
		}
		return posts, rows
	}
	groups := groupBy(rows, func(r *ledger.Row) string { return d.keyOf(l.GroupBy, partIn(r)) })
	if l.GroupBy == "platoon" && len(groups) == 1 &&
		len(d.unitsIn(ledger.SideParty(partIn(groups[0].rows[0]).Side))) == 1 {
		l.GroupBy = "squad" // "which unit?" of a side that has only one
		groups = append(groupBy(rows, func(r *ledger.Row) string { return d.keyOf(l.GroupBy, partIn(r)) }), groups...)
		groups = groups[:max(1, len(groups)-1)]
	}
	return groups, rows
}

// breakdown gives each group's share of some rows.
func (d *Desk) breakdown(l question.Lookup, rows []*ledger.Row) string {
	if l.Deed == ledger.Mount || l.Deed == ledger.Dismount {
		return d.tally(l.Clause, rows)
	}
	groups, rows := d.groupsOf(l, rows)
	said := fmt.Sprintf("of %d in all, ", len(rows)) + listed(groups, mostNamed, func(g group) string {
		return g.name + " had " + d.share(g.rows)
	})
	if none := d.without(l, rows); none != nil && len(none) <= mostNamed {
		said += ". There were none for " + text.List(none, "or")
	}
	return said
}

// rank says who or which has the most of some rows, or the fewest.
func (d *Desk) rank(l question.Lookup, rows []*ledger.Row) string {
	groups, rows := d.groupsOf(l, rows)
	switch {
	case l.Want == question.WantWhere:
		return d.where(l, rows)
	case l.GroupBy == "minute":
		return d.worstMinute(rows)
	case len(groups) == 0:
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
		said = append(said, "then came "+counted(rest[:min(len(rest), mostRivals)], mostRivals))
	}
	if none := d.without(l, rows); l.Pick == "least" && none != nil {
		said = slices.Insert(said, 0, listed(none, mostNamed, asIs)+" had none")
	}
	return sentences(said)
}

// without names the groups of a lookup's party that are in none of some rows.
func (d *Desk) without(l question.Lookup, rows []*ledger.Row) (others []string) {
	party, partIn := l.By, func(r *ledger.Row) *facts.Person { return r.By }
	if l.AsksOfTarget {
		party, partIn = l.To, func(r *ledger.Row) *facts.Person { return r.To }
	}
	among := map[string]bool{"": true, "Commander": true}
	for _, r := range rows {
		among[d.keyOf(l.GroupBy, partIn(r))] = true
	}
	for _, who := range d.everyoneIn(party.WithSide(d.Own)) {
		isArmed := l.Means == nil || !isDirect(l.Means) || slices.Contains(d.Ledger.ArmsOf(who), l.Means[0])
		if key := d.keyOf(l.GroupBy, who); !among[key] && (isArmed || l.AsksOfTarget) {
			among[key] = true
			others = append(others, key)
		}
	}
	return others
}

// leftOut names those of a party who are in none of some rows, as for "who never fired?".
func (d *Desk) leftOut(l question.Lookup, rows []*ledger.Row) string {
	const most = 12
	others := d.without(l, rows)
	if others == nil {
		return narrate.Sentences("there was none", d.tally(l.Clause, rows))
	}
	d.show(rows...)
	return fmt.Sprintf("there %s: %s", wasOrWere(len(others)), listed(others, most, asIs))
}

func wasOrWere(count int) string {
	if count == 1 {
		return "was 1"
	}
	return fmt.Sprint("were ", count)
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

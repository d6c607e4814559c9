package lookup

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/explain/ledger"
	"hotwash/explain/question"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// This file answers when, where, who and how far of some rows, and tells of sightings.

func (d *Desk) when(rows []*ledger.Row) string {
	d.show(rows...)
	return fmt.Sprintf("at %s, %s", rows[0].Start(), d.deed(rows[0]))
}

func (d *Desk) lasted(rows []*ledger.Row) string {
	from, to := rows[0].Start(), rows[len(rows)-1].Start()
	if !rows[0].Means.IsDirect() && rows[0].Deed == ledger.Shot {
		from, to = rows[0].Until(d.At), rows[len(rows)-1].Until(d.At)
	}
	said := fmt.Sprintf("it lasted %s, from %s to %s", between(from, to), from, to)
	if gap := longestGap(rows); gap.To-gap.From > event.Minute {
		said += fmt.Sprintf(", with a lull from %s to %s", gap.From, gap.To)
	}
	return said
}

// longestGap returns the longest time between two neighbouring rows.
func longestGap(rows []*ledger.Row) (gap ledger.Span) {
	for i := 1; i < len(rows); i++ {
		if rows[i].Start()-rows[i-1].Start() > gap.To-gap.From {
			gap = ledger.Span{From: rows[i-1].Start(), To: rows[i].Start()}
		}
	}
	return gap
}

// where says where most of some rows happened. For fire that is where it came from.
func (d *Desk) where(l question.Lookup, rows []*ledger.Row) string {
	const most, enough = 3, 200
	d.show(rows...)
	step := 1 + len(rows)/enough
	var sample []*ledger.Row
	for i := 0; i < len(rows); i += step {
		sample = append(sample, rows[i])
	}
	isOfPosts := l.By.IsAnyone() || rows[0].Means.IsDirect() && l.To.IsAnyone()
	isIncoming := l.Deed == ledger.Shot && (l.Topic == "incoming" || isOfPosts)
	places := d.clusters(sample, isIncoming)
	names := listed(places, most, func(g group) string { return g.name })
	switch {
	case places == nil:
		return ""
	case isIncoming:
		return "most of it came from those " + names
	case rows[0].Means == ledger.Bomb && rows[0].Deed == ledger.Shot && rows[0].From != nil:
		return fmt.Sprintf("they were fired from a spot%s, and fell %s", d.place(rows[0].From, rows[0].Start()), names)
	case step > 1:
		return "most of it fell " + names
	}
	return listed(places, most, func(g group) string {
		return fmt.Sprintf("%s (%d, %s)", g.name, len(g.rows), period(g.rows))
	})
}

// clusters groups rows that happened close together, or were done from close together, under the name of that place.
func (d *Desk) clusters(rows []*ledger.Row, byOrigin bool) []group {
	const togetherM = 45
	type cluster struct {
		first *ledger.Row
		name  string
	}
	var found []cluster
	spot := func(r *ledger.Row) *geom.Vec3 {
		if byOrigin {
			return r.From
		}
		return r.At
	}
	return groupBy(rows, func(r *ledger.Row) string {
		if spot(r) == nil {
			return ""
		}
		for _, c := range found {
			if spot(c.first).Flat().Within(spot(r).Flat(), togetherM) {
				return c.name
			}
		}
		found = append(found, cluster{r, d.Where(*spot(r), r.Start())})
		return found[len(found)-1].name
	})
}

func (d *Desk) who(rows []*ledger.Row) string {
	d.show(rows...)
	doers := groupBy(rows, func(r *ledger.Row) string { return d.nameOf(r.By) })
	if len(doers) > mostNamed {
		doers = groupBy(rows, func(r *ledger.Row) string { return d.keyOf("platoon", r.By) })
	}
	said := listed(doers, mostNamed, func(g group) string {
		return fmt.Sprintf("%s (%d, %s)", g.name, len(g.rows), period(g.rows))
	})
	if last := rows[len(rows)-1]; last.Means.IsDirect() && last.From != nil && !d.isOver() {
		said += "; they were" + d.place(last.From, last.Start()) + ", " + metres(last.RangeM) + " off"
	}
	return said
}

// targets says at whom or where some shots were aimed.
func (d *Desk) targets(shots []*ledger.Row) string {
	const most, enough = 2, 200
	d.show(shots...)
	lately := shots[max(0, len(shots)-enough):]
	return "the fire went " + listed(d.clusters(lately, false), most, func(g group) string {
		if aimed := only(g.rows, func(r *ledger.Row) bool { return r.To != nil }); aimed != nil {
			return fmt.Sprintf("at %s %s, %s off", aimed[0].To.Name, g.name, metres(aimed[0].RangeM))
		}
		return fmt.Sprintf("at a spot %s, %s off", g.name, metres(g.rows[0].RangeM))
	})
}

// countOfDoers says how many of a party did something.
func (d *Desk) countOfDoers(l question.Lookup, rows []*ledger.Row) string {
	d.show(rows...)
	party := l.By.WithSide(rows[0].Side)
	doers := groupBy(rows, func(r *ledger.Row) string { return nameOrNobody(r.By) })
	const did = "%d of the %d of %s did: %s"
	return fmt.Sprintf(did, len(doers), len(d.everyoneIn(party)), party.Name, counted(doers, mostNamed))
}

// names lists some casualties, side by side.
func (d *Desk) names(c question.Clause, rows []*ledger.Row) string {
	const most = 20
	var said []string
	for _, g := range groupBy(rows, func(r *ledger.Row) string { return ledger.SideParty(r.To.Side).Name }) {
		said = append(
			said,
			fmt.Sprintf("%d of %s: %s", len(g.rows), cmp.Or(c.To.Name, g.name), listed(g.rows, most, d.entry)),
		)
	}
	return sentences(said)
}

func (d *Desk) ranges(rows []*ledger.Row) string {
	d.show(rows...)
	var all []float64
	for _, r := range rows {
		if r.RangeM > 0 {
			all = append(all, r.RangeM)
		}
	}
	slices.Sort(all)
	if len(all) < 2 {
		return ""
	}
	least, usual, most := metres(all[0]), metres(all[len(all)/2]), metres(all[len(all)-1])
	return fmt.Sprintf("the range was from %s to %s, and mostly about %s", least, most, usual)
}

// sightings gives the first of some, and beside it what the other side had noticed.
func (d *Desk) sightings(l question.Lookup, rows []*ledger.Row) string {
	r := rows[0]
	if l.Pick == "last" {
		r = rows[len(rows)-1]
	}
	d.show(r)
	said := []string{fmt.Sprintf("at %s, %s", r.Start(), d.deed(r))}
	if l.Want == question.WantCount {
		seen := groupBy(rows, func(r *ledger.Row) string { return d.nameOf(r.To) })
		said[0] = fmt.Sprintf("%d in all. The first was %s", len(seen), said[0])
	}
	if l.Span == nil && l.Topic == "contact" {
		said[0] = "the first sighting was " + said[0]
	}

	other := l.Filter
	other.Span = nil
	other.Keep = func(next *ledger.Row) bool { return next.Heard != r.Heard }
	switch otherwise := d.Ledger.Select(other, d.At); {
	case otherwise == nil:
	case r.Heard:
		said = append(said, fmt.Sprintf("the first sighting was at %s", otherwise[0].Start()))
	case otherwise[0].Start() < r.Start():
		said = append(said, fmt.Sprintf("the first sound was heard at %s", otherwise[0].Start()))
	}
	if l.By.People == nil && l.To.IsAnyone() && l.Pick != "last" && l.Topic != "exposed" {
		theirs := ledger.Filter{Deed: ledger.Sighting}
		theirs.Keep = func(next *ledger.Row) bool { return next.Side != r.Side && !next.Heard }
		if back := d.Ledger.Select(theirs, d.At); back != nil {
			said = append(said, fmt.Sprintf("the other side's first sighting was at %s", back[0].Start()))
		}
	}
	if shots := d.Ledger.Rows(ledger.Shot); l.Topic == "contact" && len(shots) > 0 && shots[0].Start() <= d.At {
		said = append(said, "the first shot was "+d.when(shots))
	}
	return sentences(said)
}

package lookup

import (
	"fmt"
	"slices"

	"hotwash/explain/ledger"
	"hotwash/explain/question"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// This file answers when, where, who and how far of some rows, and tells of sightings and changes of command.

func (d *Desk) when(rows []*ledger.Row) string {
	d.show(rows...)
	return fmt.Sprintf("at %s, %s", rows[0].Start(), d.deed(rows[0]))
}

func (d *Desk) lasted(rows []*ledger.Row) string {
	from, to := rows[0].Start(), rows[len(rows)-1].Start()
	if !rows[0].Means.IsDirect() && rows[0].Deed == ledger.Shot {
		from, to = rows[0].Until(d.At), rows[len(rows)-1].Until(d.At)
	}
	said := fmt.Sprintf("it lasted %s, from %s to %s", (to - from).Span(), from, to)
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
	return listed(doers, mostNamed, func(g group) string {
		return fmt.Sprintf("%s (%d, %s)", g.name, len(g.rows), period(g.rows))
	})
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

	other := l.Filter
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
		said = append(said, fmt.Sprintf("the first shot was at %s, by %s", shots[0].Start(), d.nameOf(shots[0].By)))
	}
	return sentences(said)
}

// successions tells the changes of command of the highest unit among some.
func (d *Desk) successions(rows []*ledger.Row) string {
	highest := slices.MaxFunc(rows, func(a, b *ledger.Row) int { return len(a.Unit.People) - len(b.Unit.People) }).Unit
	rows = slices.DeleteFunc(slices.Clone(rows), func(r *ledger.Row) bool { return r.Unit != highest })
	later := d.Ledger.Select(ledger.Filter{Deed: ledger.Succession, Keep: func(r *ledger.Row) bool {
		return r.Unit == highest && r.Start() >= rows[0].Start()
	}}, d.At)
	d.show(later...)

	said := fmt.Sprintf("at %s, %s", later[0].Start(), d.deed(later[0]))
	if len(later) > 1 {
		successor := func(r *ledger.Row) string { return r.By.Name + " at " + r.Start().String() }
		said += ". Then came " + listed(later[1:], mostNamed, successor)
	}
	return said
}

// leadership says who commands a clause's unit.
func (d *Desk) leadership(c question.Clause) string {
	for _, party := range []ledger.Party{c.To, c.By} {
		if u := party.Who.Unit; u != nil && d.Person(u.State(d.At).Leader) != nil {
			return fmt.Sprintf("%s commands %s", d.NameOf(u.State(d.At).Leader), d.unitName(u))
		}
	}
	return ""
}

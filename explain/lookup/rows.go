package lookup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/model/event"
)

// This file picks a clause's rows from its table, and answers from them.

// rows returns those that a clause picks.
func (d *Desk) rows(c question.Clause) []*ledger.Row {
	f := c.Filter
	switch f.Deed {
	case ledger.Casualty:
		d.narrowHarm(&f, c)
	case ledger.Shot:
		if f.Means == nil && !onlyLobs(f.By) {
			f.Also(func(r *ledger.Row) bool { return r.Means.IsDirect() })
		}
		if c.Topic == "incoming" && c.Place != nil {
			f.Also(func(r *ledger.Row) bool { return ledger.IsNear(c.Place, r.At.Flat()) })
		}
		if c.Topic == "miss" {
			f.Also(func(r *ledger.Row) bool { return !r.Hit })
		}
	case ledger.Surrender:
		if c.Place != nil {
			f.Also(func(r *ledger.Row) bool {
				pose, isThere := d.FrameAt(r.Start()).Pose(r.By.Entity)
				return isThere && ledger.IsNear(c.Place, pose.Flat())
			})
		}
	case ledger.Sighting:
		f.Means = nil
		if c.Topic != "" {
			f.Also(func(r *ledger.Row) bool { return r.Heard == (c.Topic == "hear") })
		}
	case ledger.Mount, ledger.Dismount:
		if isOfVehicles(f.By) {
			f.By, f.To = f.To, f.By
		}
	default:
	}
	return d.Ledger.Select(f, d.At)
}

func (d *Desk) narrowHarm(f *ledger.Filter, c question.Clause) {
	switch {
	case f.To.One() != nil:
		f.Fate, f.Place = "", nil // the answer puts either right
		return
	case !isOfVehicles(f.To):
		f.Also(func(r *ledger.Row) bool { return !r.To.IsVehicle() })
	}
	switch c.Topic {
	case "fratricide":
		f.By, f.To, f.Means = ledger.Party{}, c.To.WithSide(d.Own), nil
		f.Also(func(r *ledger.Row) bool { return r.Side == r.To.Side })
	case "bled":
		f.Also(func(r *ledger.Row) bool { return d.Cause(r.End) == r.Event })
	case "urgent":
		f.Also(isUrgent)
	}
	if c.Setting != "" {
		f.Also(func(r *ledger.Row) bool { return d.settingOf(r) == c.Setting })
	}
}

func isUrgent(r *ledger.Row) bool {
	hurt, isAMan := r.Event.Body.(*event.Casualty)
	return isAMan && hurt.Urgent
}

// settingOf says where a casualty was. It is empty for one who was out of doors, but in cover.
func (d *Desk) settingOf(r *ledger.Row) question.Setting {
	ground, at := d.Header.Map, r.At.Flat()
	switch {
	case ground.BuildingAt(at) != nil:
		return question.Indoors
	case ground.InGrowth(at) || ground.InDitch(at) || ground.IsDugIn(at):
		return ""
	}
	return question.InTheOpen
}

func isOfVehicles(p ledger.Party) bool {
	return len(p.People) > 0 && !slices.ContainsFunc(p.People, func(who *facts.Person) bool { return !who.IsVehicle() })
}

// onlyLobs reports whether a party is a unit of mortars, whose fire is its bombs.
func onlyLobs(p ledger.Party) bool { return p.Who.Unit != nil && p.Who.Unit.Arm == event.Mortars }

// withItsParties fills in whom a clause is about, where that goes without saying.
func (d *Desk) withItsParties(c question.Clause) question.Clause {
	isOurs := slices.Contains([]ledger.Deed{ledger.Sighting, ledger.Entry, ledger.Dig}, c.Deed)
	switch {
	case c.Topic == "exposed":
		c.By, c.To = ledger.Party{}, c.To.WithSide(d.Own)
		if c.To.Side != d.Own { // "when did the enemy realise?"
			c.To = ledger.SideParty(d.Own)
		}
	case c.Topic == "incoming" && c.Place == nil:
		c.To = c.To.Or(ledger.SideParty(enemyOf(cmp.Or(c.By.Side, d.enemy()))))
	case c.Deed == ledger.Sighting && c.By.IsAnyone() && c.To.Side == d.enemy():
		c.By = ledger.SideParty(d.Own)
	case isOurs && c.By.IsAnyone() && c.To.IsAnyone():
		c.By = ledger.SideParty(d.Own)
	}
	return c
}

// wantsSome lists the wants that ask for those who did something, or who did not.
var wantsSome = []question.Want{question.WantWho, question.WantWhich, question.WantCount}

// fromRows answers from one table.
func (d *Desk) fromRows(l question.Lookup) string {
	if l.Deed == ledger.Shot && l.Want == question.WantRange && l.To.IsAnyone() && l.Pick == "" {
		l.By = l.By.Or(d.baseOfFire(question.Clause{Sort: "support"})).WithSide(d.Own)
	}
	asksIfFirst := l.Want == question.WantWhether && l.Pick == "first" && l.By.IsSide() && l.To.IsAnyone() && !l.IsOpen
	if asksIfFirst && l.Deed == ledger.Shot { // "did we shoot first?"
		side := l.By.Side
		l.By = ledger.Party{}
		all := d.rows(l.Clause)
		d.rule(all != nil && all[0].Side == side)
	}
	if l.Topic != "see" || l.Want != question.WantWho || l.Pick != "first" { // "who saw whom first?" is of both sides
		l.Clause = d.withItsParties(l.Clause)
	}
	rows := d.rows(l.Clause)
	if rows == nil && l.Deed == ledger.Shot && l.To.Who.Unit != nil && l.Means == nil {
		reacted := ledger.Filter{Deed: ledger.Task, By: l.To, Tasks: []string{"react to contact"}, Span: l.Span}
		if d.Ledger.Select(reacted, d.At) != nil && l.By.People == nil && l.Place == nil {
			return narrate.Sentences("no round was aimed at any one of its men", d.interruptions(l.To, l))
		}
	}
	isOfOneMan := l.Deed == ledger.Casualty && l.To.One() != nil
	if !isOfOneMan || len(rows) == 0 {
		d.rule(len(rows) > 0)
	}

	switch {
	case l.IsNegated && (slices.Contains(wantsSome, l.Want) || l.Want == question.WantWhether && len(l.By.People) > 1):
		return d.leftOut(l, rows)
	case len(rows) == 0 && l.Deed == ledger.Dig && l.Want == question.WantWhere:
		return d.whereabouts(l)
	case len(rows) == 0 && l.Deed == ledger.Entry && l.Place != nil && d.Header.Map.RoomsIn(l.Place) == nil:
		d.verdict = ""
		return d.insteadOf(l.Clause)
	case len(rows) == 0:
		return d.nothing(l)
	case isOfOneMan:
		d.show(rows...)
		return d.fateOf(l, rows[0])
	case l.Deed == ledger.Sighting && l.Want == question.WantHow:
		return d.whySeen(l)
	case l.Deed == ledger.Sighting:
		return d.sightings(l, rows)
	case l.IsBreakdown:
		return d.breakdown(l, rows)
	case l.Topic == "incoming" && slices.ContainsFunc(l.Words, isOfEffectiveFire):
		return narrate.Sentences(d.interruptions(l.To, l), "the first round was "+d.when(rows))
	case l.Pick == "most" || l.Pick == "least" || l.GroupBy != "" && l.GroupBy != "soldier" && l.Pick == "":
		return d.rank(l, rows)
	case l.Pick != "" && l.Want != question.WantCount:
		return d.picked(l, rows)
	case l.CountsDoers:
		return d.countOfDoers(l, rows)
	}
	return d.particulars(l, rows)
}

// particulars gives what is wanted of some rows, and then their sum.
func (d *Desk) particulars(l question.Lookup, rows []*ledger.Row) string {
	isFightingOn := l.Deed == ledger.Shot || l.Deed == ledger.Casualty
	asksWho := l.Want == question.WantWho || l.Want == question.WantWhich
	switch {
	case l.Deed == ledger.Entry && l.Want == question.WantWhere:
		return d.wayIn(rows[0])
	case !isFightingOn && l.Want != question.WantWhere:
	case len(rows) == 1 && l.Want != question.WantCount && (l.Want != question.WantWhat || !l.AsksOfTarget):
		return d.when(rows)
	case l.Deed == ledger.Casualty && asksWho && l.By.One() == nil && !l.AsksOfTarget:
		return narrate.Sentences(d.who(rows), d.tally(l.Clause, rows))
	case l.Deed == ledger.Casualty && asksWho:
		d.show(rows...)
		return d.names(l.Clause, rows)
	case l.Deed == ledger.Casualty && (l.Want == question.WantHow || l.Want == question.WantWhat && !l.AsksOfTarget):
		d.show(rows...)
		return d.causesOf(rows)
	case l.Want == question.WantWhen:
		return narrate.Sentences(d.when(rows), d.tally(l.Clause, rows))
	case l.Want == question.WantLength:
		d.show(rows...)
		d.aside(d.tally(l.Clause, rows))
		return d.lasted(rows)
	case l.Want == question.WantWhere:
		return narrate.Sentences(d.where(l, rows), d.tally(l.Clause, rows))
	case l.Deed == ledger.Shot && (asksWho && l.AsksOfTarget && l.Topic != "incoming" || d.asksAtWhat(l)):
		return narrate.Sentences(d.targets(rows), d.tally(l.Clause, rows))
	case l.Deed == ledger.Shot && asksWho:
		return narrate.Sentences(d.who(rows), d.firstOf(rows))
	case l.Want == question.WantRange:
		return narrate.Sentences(d.ranges(rows), d.firstOf(rows))
	}
	return d.tally(l.Clause, rows)
}

func isOfEffectiveFire(word string) bool { return strings.Contains(word, "effective") }

// asksAtWhat reports whether a question about fire is "what did he fire at?".
func (d *Desk) asksAtWhat(l question.Lookup) bool {
	return l.Want == question.WantWhat && l.Topic == "fire" && !l.By.IsAnyone() && l.To.IsAnyone()
}

func (d *Desk) firstOf(rows []*ledger.Row) string {
	return fmt.Sprintf("the first was at %s, when %s", rows[0].Start(), d.deed(rows[0]))
}

// picked answers for the first, the last, the longest or the shortest of some rows.
func (d *Desk) picked(l question.Lookup, rows []*ledger.Row) string {
	byRange := func(a, b *ledger.Row) int { return cmp.Compare(a.RangeM, b.RangeM) }
	if l.Fate == ledger.Dead {
		byDeath := func(a, b *ledger.Row) int { return cmp.Compare(a.End.Tick, b.End.Tick) }
		rows = slices.SortedStableFunc(slices.Values(rows), byDeath)
	}
	r := rows[0]
	switch l.Pick {
	case "second":
		r = rows[min(1, len(rows)-1)]
	case "last":
		r = rows[len(rows)-1]
	case "longest":
		r = slices.MaxFunc(rows, byRange)
	case "shortest":
		r = slices.MinFunc(rows, byRange)
	}
	if r.Deed == ledger.Dismount || r.Deed == ledger.Mount {
		return d.load(l, rows)
	}
	d.show(r)

	said := d.when([]*ledger.Row{r})
	isOfAnyone := l.By.IsAnyone() && l.To.IsAnyone()
	otherSide := slices.IndexFunc(rows, func(other *ledger.Row) bool { return other.Side != r.Side })
	switch {
	case l.Want == question.WantLength && len(rows) > 1:
		return narrate.Sentences(said, d.lasted(rows))
	case l.Pick != "first" || !isOfAnyone:
		return said
	case r.Deed == ledger.Casualty && r.To.Side != d.Own: // it may be ours that is meant
		l.To = ledger.SideParty(d.Own)
		if ours := d.rows(l.Clause); ours != nil {
			return narrate.Sentences(said, "our own first was "+d.when(ours))
		}
	case r.Deed == ledger.Shot && r.Means.IsDirect() && otherSide >= 0:
		const answered = "%s fired first: %s. The other side first fired at %s"
		return fmt.Sprintf(answered, ledger.SideParty(r.Side).Name, said, rows[otherSide].Start())
	}
	return said
}

// load answers for the first, the second or the last unit to get aboard or to get off.
func (d *Desk) load(l question.Lookup, rows []*ledger.Row) string {
	his := func(u *facts.Unit) []*ledger.Row {
		return only(rows, func(r *ledger.Row) bool { return r.Unit.Top() == u })
	}
	picked := his(rows[0].Unit.Top())
	switch {
	case l.Pick == "last":
		picked = his(rows[len(rows)-1].Unit.Top())
	case l.Pick == "second" && len(picked) < len(rows):
		next := slices.IndexFunc(rows, func(r *ledger.Row) bool { return !slices.Contains(picked, r) })
		picked = his(rows[next].Unit.Top())
	}
	squads := groupBy(picked, func(r *ledger.Row) string { return d.keyOf("squad", r.By) })
	return fmt.Sprintf(
		"%s. In all %d did so %s: %s",
		d.when(picked),
		len(picked),
		period(picked),
		counted(squads, mostNamed),
	)
}

// only returns those of some things that pass a test, or nil.
func only[T any](items []T, passes func(T) bool) (kept []T) {
	for _, item := range items {
		if passes(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// preferring returns those of some things that pass a test, or all of them if none does.
func preferring[T any](items []T, passes func(T) bool) []T {
	if some := only(items, passes); some != nil {
		return some
	}
	return items
}

package lookup

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// This file answers when a party was not firing, and what stopped its men.

// silence says when a party was not firing, and why.
func (d *Desk) silence(l question.Lookup) string {
	if isLobbed(l.Means) {
		return d.fireMissions(l)
	}
	party := l.By
	if party.People == nil && l.Topic == "quiet" && l.Pick == "" && party.Side != d.enemy() {
		party = d.baseOfFire(l.Clause).Or(party)
	}
	party = party.WithSide(d.Own)
	if party.Side == d.enemy() {
		party = d.thoseAt(party, l.Place)
	}
	fired := shotsBy(party)
	fired.Means = l.Means
	shots := d.rows(fired)
	if support := d.supportOn(party, l); support != nil && l.Span == nil {
		l.Span = &ledger.Span{From: support.Start(), To: support.Until(d.At)}
	}

	quiet, lead := d.quietSpan(l, party, shots)
	if r := d.justBegun(party); r != nil && l.At != nil {
		lead = fmt.Sprintf("at %s, %s", r.Start(), d.deed(r))
	}
	if l.Link == question.After && l.Span != nil && shots != nil && l.Want == question.WantWhether {
		return d.rates(party, shots, l.Span.From)
	}
	said := narrate.Sentences(lead, d.heldBy(party, quiet), d.outOfTheFight(party, quiet))
	if smoke := d.lastLobbed(ledger.Smoke, (quiet.From+quiet.To)/2); smoke != nil && l.Want == question.WantWhy {
		said = narrate.Sentences(said, "there was smoke"+d.place(smoke.At, smoke.Start()))
	}
	if l.Want == question.WantWhy && l.At == nil && party.Side == d.enemy() { // "why did they hardly shoot back?"
		under := question.Lookup{Clause: shotsBy(party)}
		return narrate.Sentences(said, d.pinned(under), "in all it fired "+text.Count(len(shots), "round"))
	}
	return said
}

// supportOn returns a party's task of supporting fire on the place that a lookup names, or nil.
func (d *Desk) supportOn(party ledger.Party, l question.Lookup) *ledger.Row {
	support := tasksOf("support")
	support.By, support.Place = party, l.Place
	if rows := d.taskRows(support); rows != nil && l.Place != nil {
		return rows[0]
	}
	return nil
}

// rates sets how fast a party fired before a time beside how fast it did after.
func (d *Desk) rates(party ledger.Party, shots []*ledger.Row, at event.Tick) string {
	const over = 3 * event.Minute
	within := func(span ledger.Span) int {
		return count(shots, func(r *ledger.Row) bool { return span.Holds(r.Start()) })
	}
	before, after := within(ledger.Span{From: at - over, To: at}), within(ledger.Span{From: at, To: at + over})
	const fired = "%s fired %s in the three minutes before %s, and %d in the three after. Its last was at %s"
	return fmt.Sprintf(fired, party.Name, text.Count(before, "round"), at, after, shots[len(shots)-1].Start())
}

// outOfTheFight says that a party had been hit or had given up by the end of a span, or is empty.
func (d *Desk) outOfTheFight(party ledger.Party, within ledger.Span) string {
	hit := d.Ledger.Select(ledger.Filter{Deed: ledger.Casualty, To: party}, within.To)
	if party.One() != nil && hit != nil {
		return d.when(hit)
	}
	if gaveUp := d.Ledger.Select(ledger.Filter{Deed: ledger.Surrender, By: party}, within.To); gaveUp != nil {
		return d.prisoners(gaveUp)
	}
	return ""
}

// quietSpan finds the time in which a party did not fire that a question most likely means, and words it.
func (d *Desk) quietSpan(l question.Lookup, party ledger.Party, shots []*ledger.Row) (ledger.Span, string) {
	const aLull = 20 * event.Second
	within := d.spanOf(l.Clause)
	if l.At != nil && *l.At != event.Latest {
		within.From = max(0, d.At-5*event.Second)
	}
	if len(shots) == 0 {
		return d.inContact(party, within), fmt.Sprintf("%s had not fired at all by %s", party.Name, d.At)
	}

	first, last := shots[0].Start(), shots[len(shots)-1].Start()
	gaps := []ledger.Span{{From: last, To: d.At}}
	for i := 1; i < len(shots); i++ {
		gaps = append(gaps, ledger.Span{From: shots[i-1].Start(), To: shots[i].Start()})
	}
	if l.Topic != "quiet" || l.Span != nil || l.At != nil {
		gaps = append(gaps, d.inContact(party, ledger.Span{To: first}))
	}
	overlap := func(gap ledger.Span) event.Tick { return min(gap.To, within.To) - max(gap.From, within.From) }
	gap := slices.MaxFunc(gaps, func(a, b ledger.Span) int { return cmp.Compare(overlap(a), overlap(b)) })
	if l.Pick == "longest" {
		return gap, fmt.Sprintf(
			"%s fired nothing for %s, from %s to %s",
			party.Name,
			between(gap.From, gap.To),
			gap.From,
			gap.To,
		)
	}
	if l.Want != question.WantWhy && l.At == nil && d.At-last > aLull && within.Holds(last) {
		gap = gaps[0]
	}

	fired := count(shots, func(r *ledger.Row) bool { return within.Holds(r.Start()) })
	const soonAfter = event.Minute
	switch {
	case gap == gaps[0] && gap.To-gap.From >= aLull && within.Holds(last):
		return ledger.Span{From: last, To: min(d.At, last+soonAfter)},
			fmt.Sprintf("%s fired from %s, and stopped at %s", party.Name, first, last)
	case gap.To-gap.From < aLull || 3*overlap(gap) < within.To-within.From && l.Span != nil:
		rounds := text.Count(fired, "round") + bounds(l.Clause, d.At)
		return within, fmt.Sprintf("%s fired %s, and its last at %s", party.Name, rounds, last)
	case gap.To == first:
		before := ledger.Span{From: max(gap.From, within.From), To: min(first, within.To)}
		return before, fmt.Sprintf("%s did not fire until %s", party.Name, first)
	case gap.From == last:
		return within, fmt.Sprintf("%s fired from %s, and stopped at %s", party.Name, first, last)
	}
	return gap, fmt.Sprintf("%s fired nothing between %s and %s", party.Name, gap.From, gap.To)
}

// inContact narrows a span to the time from when anyone had fired or the party had seen anyone, if that is within it.
func (d *Desk) inContact(party ledger.Party, within ledger.Span) ledger.Span {
	began := within.To
	for _, f := range []ledger.Filter{{Deed: ledger.Shot}, {Deed: ledger.Sighting, By: party}} {
		if rows := d.Ledger.Select(f, within.To); rows != nil {
			began = min(began, rows[0].Start())
		}
	}
	if began < within.To {
		within.From = max(within.From, began)
	}
	return within
}

// eachRefusal visits each time for which one of a party's men chose not to fire, with the condition that most nearly
// let him. It returns all the time for which they had that choice.
func (d *Desk) eachRefusal(party ledger.Party, within ledger.Span, visit func(event.Check, ledger.Span)) event.Tick {
	total := event.Tick(1)
	for _, who := range slices.Concat(d.membersOf(party, false), d.membersOf(party, true)) {
		decisions := who.Decisions[event.TopicFire].Until(within.To)
		for i, e := range decisions {
			stood := ledger.Span{From: max(e.Tick, within.From), To: within.To}
			if i+1 < len(decisions) {
				stood.To = decisions[i+1].Tick
			}
			if len(who.Casualties) > 0 && !who.IsVehicle() {
				stood.To = min(stood.To, who.Casualties[0].Tick)
			}
			if stood.To <= stood.From {
				continue
			}
			total += stood.To - stood.From
			if failed := nearestRefusal(narrate.DecisionOf(e)); failed != nil {
				visit(failed[0], stood)
			}
		}
	}
	return total
}

// nearestRefusal returns what ruled out the option that came nearest to being taken. It is nil if he chose to fire.
func nearestRefusal(decision *event.Decision) (nearest []event.Check) {
	if event.Choose(decision.Options) != len(decision.Options)-1 {
		return nil
	}
	met := -1
	for _, o := range decision.Options {
		if failed := o.Failed(); len(failed) > 0 && len(o.Conditions)-len(failed) > met {
			nearest, met = failed, len(o.Conditions)-len(failed)
		}
	}
	return nearest
}

// heldBy says what kept a party's men from firing in a span, by the share of their time for which each reason did.
func (d *Desk) heldBy(party ledger.Party, within ledger.Span) string {
	const most, worthTelling = 3, 0.08
	held := map[string]event.Tick{}
	total := d.eachRefusal(party, within, func(c event.Check, stood ledger.Span) {
		c.Target = "him"
		held[d.Words.Statement(c, "I")] += stood.To - stood.From
	})

	reasons := slices.SortedFunc(maps.Keys(held), func(a, b string) int {
		return cmp.Or(cmp.Compare(held[b], held[a]), cmp.Compare(a, b))
	})
	reasons = only(reasons, func(reason string) bool { return float64(held[reason]) >= worthTelling*float64(total) })
	if reasons == nil {
		return ""
	}
	whose := "its men's reasons were "
	if party.One() != nil {
		whose = party.Name + "'s reasons were "
	}
	return whose + listed(reasons[:min(len(reasons), most)], most, func(reason string) string {
		return fmt.Sprintf(`"%s" (%.0f%% of the time)`, reason, 100*float64(held[reason])/float64(total))
	})
}

// maskingConditions lists those that fail when friends are in the way of a man's fire.
var maskingConditions = []string{"clear of friends", "friends away from the target"}

// masking says for how long a third or more of a party could not fire for their own side's men.
func (d *Desk) masking(l question.Lookup) string {
	party := l.By
	if party.People == nil {
		party = d.baseOfFire(l.Clause).Or(party).WithSide(d.Own)
	}
	within := d.spanOf(l.Clause)
	if support := d.supportOn(party, l); support != nil && l.Span == nil {
		within = ledger.Span{From: support.Start(), To: support.Until(d.At)}
	}
	masked := make([]int, d.At/event.Second+1)
	d.eachRefusal(party, within, func(c event.Check, stood ledger.Span) {
		for second := stood.From / event.Second; second < stood.To/event.Second; second++ {
			if slices.Contains(maskingConditions, c.Condition) {
				masked[second]++
			}
		}
	})

	var seconds []event.Tick
	for second, men := range masked {
		if 3*men >= len(party.People) && men > 0 {
			seconds = append(seconds, event.Tick(second)*event.Second)
		}
	}
	d.rule(seconds != nil)
	if seconds == nil {
		const few = "friends in the way never stopped more than %d of %s from firing at once"
		return fmt.Sprintf(few, slices.Max(masked), party.Name)
	}
	lasted := (event.Tick(len(seconds)) * event.Second).Span()
	const was = "%s's fire was masked by its own side's men for %s, between %s and %s"
	return fmt.Sprintf(was, party.Name, lasted, seconds[0], seconds[len(seconds)-1])
}

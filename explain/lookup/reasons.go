package lookup

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// This file answers "why?" of a unit or of many events at once. Why one man made one choice is told by package explain.

// why is empty if the question is better put to whoever decided.
func (d *Desk) why(l question.Lookup) string {
	switch {
	case l.Topic == "wait":
		return d.waits(l)
	case l.Topic == "quiet" && isLobbed(l.Means):
		l.Deed, l.Tasks, l.Means = ledger.Task, []string{"fire", "smoke"}, nil
		return d.courses(d.taskRows(l.Clause))
	case l.Deed == ledger.Shot && l.IsNegated && slices.Contains(l.Means, ledger.Rocket):
		return "" // only the man who has one knows
	case l.Topic == "quiet" || l.Deed == ledger.Shot && l.IsNegated && !isLobbed(l.Means):
		return d.silence(l)
	case l.Deed == ledger.Shot && isLobbed(l.Means):
		return d.whyLobbed(l)
	case l.Deed == ledger.Casualty && l.To.One() == nil:
		return d.whyLost(l)
	case l.Deed == ledger.Casualty && len(d.rows(l.Clause)) == 0:
		return d.nothing(l)
	case l.Deed == ledger.Surrender && !l.IsNegated:
		return d.whySurrendered(l)
	case l.Topic == "help" || l.Topic == "sitrep":
		return d.messages(l)
	case l.Topic == "dry":
		return narrate.Sentences(d.ammunition(l), d.record(l.Subject().WithSide(d.Own)))
	case l.Topic == "story":
		return d.story(l)
	case l.Topic == "phase":
		return d.phases(l)
	case l.Topic == "task" && !l.IsNegated:
		return d.whyTask(l)
	}
	return ""
}

func isLobbed(means []ledger.Means) bool {
	return slices.ContainsFunc(means, func(m ledger.Means) bool {
		return m == ledger.Bomb || m == ledger.Smoke || m == ledger.Flare
	})
}

// whyTask corrects a false premise, and says why a task was given up. Otherwise it is empty.
func (d *Desk) whyTask(l question.Lookup) string {
	rows := d.taskRows(l.Clause)
	switch {
	case len(rows) == 0 && l.Stage == "quit" && l.By.IsAnyone():
		return ""
	case len(rows) == 0:
		return d.noTask(l)
	case l.Stage != "quit":
		return ""
	}
	r := rows[0]
	d.show(r)
	lost := question.Clause{Filter: ledger.Filter{
		Deed: ledger.Casualty,
		To:   ledger.PartyOf(facts.Subject{Unit: r.Unit}),
		Span: &ledger.Span{From: r.Start(), To: r.Until(d.At)},
	}}
	return narrate.Sentences(d.course(r), d.causesOf(d.rows(lost)))
}

// whyLost groups a party's losses by their cause.
func (d *Desk) whyLost(l question.Lookup) string {
	if l.By.IsAnyone() {
		l.To = l.To.WithSide(d.Own)
	}
	rows := d.rows(l.Clause)
	if len(rows) == 0 {
		return d.nothing(l)
	}
	d.show(rows...)
	return d.causesOf(rows)
}

// causesOf groups some casualties by where they fell, and says of each group what it was doing and what hit it.
func (d *Desk) causesOf(rows []*ledger.Row) string {
	const most, bare = 3, 0.3
	if len(rows) == 0 {
		return ""
	}
	said := []string{fmt.Sprintf("%d fell in all (%s)", len(rows), d.toll(rows))}
	groups := d.clusters(rows, false)
	for _, g := range groups[:min(len(groups), most)] {
		first := g.rows[0]
		words := fmt.Sprintf("%d fell %s, %s", len(g.rows), g.name, period(g.rows))
		if duty := first.To.Unit.Top().Duty(first.Start() - event.Second); duty != nil {
			words += ", while " + duty.Root().Doing
		}
		weapons := groupBy(g.rows, func(r *ledger.Row) string { return r.Weapon })
		words += ", to " + listed(weapons, most, func(w group) string {
			return fmt.Sprintf("%ss (%d)", w.name, len(w.rows))
		})

		var ranges []float64
		exposed := 0
		for _, r := range g.rows {
			if shot, isShot := d.Cause(r.Event).BodyOrNil().(*event.Fire); isShot {
				ranges = append(ranges, shot.Range)
				if shot.Cover < bare {
					exposed++
				}
			}
		}
		if ranges != nil {
			slices.Sort(ranges)
			words += fmt.Sprintf(" at about %s; %d had no cover", metres(ranges[len(ranges)/2]), exposed)
		}
		said = append(said, words)
	}
	bled := count(rows, func(r *ledger.Row) bool { return r.HasEnded(d.At) && d.Cause(r.End) == r.Event })
	if bled > 0 {
		said = append(said, fmt.Sprintf("%d died later of their wounds", bled))
	}
	return sentences(said)
}

func (d *Desk) whySurrendered(l question.Lookup) string {
	rows := d.rows(l.Clause)
	if len(rows) == 0 {
		return d.nothing(l)
	}
	d.show(rows...)

	const most = 2
	var said []string
	units := groupBy(rows, func(r *ledger.Row) string { return d.unitName(r.Unit.Top()) })
	for _, g := range units[:min(len(units), most)] {
		first := g.rows[0]
		words := fmt.Sprintf("%d of %s surrendered %s", len(g.rows), g.name, period(g.rows))
		for e := first.Event; e != nil; e = d.Cause(e) {
			if decision, isDecision := e.Body.(*event.Decision); isDecision && decision.Topic == event.TopicDrill {
				d.Cite(e)
				words += d.Because(e, d.Decider(e))
				break
			}
		}
		s := facts.StrengthOf(first.Unit.Top().People, first.Start())
		losses := fmt.Sprintf("by then it had %d killed and %d wounded, of %d", s.Killed, s.Wounded, s.Total)
		said = append(said, words, losses)
	}
	return sentences(said)
}

// whyLobbed says why bombs or smoke were not fired, or why they stopped. It is empty for anything else.
func (d *Desk) whyLobbed(l question.Lookup) string {
	l.By = l.By.WithSide(d.Own)
	l.Place = nil
	if d.rows(l.Clause) != nil {
		return ""
	}
	calls := ledger.Filter{Deed: ledger.Task, By: ledger.SideParty(l.By.Side)}
	calls.Tasks = []string{"fire", "call for fire", "smoke"}
	if d.Ledger.Select(calls, d.At) == nil && l.By.Side == d.Own {
		fires := d.Header.ParagraphPart("Fires")
		return narrate.Sentences(d.denial(l.Clause), "nobody was ordered to call for any", fires)
	}
	return narrate.Sentences(d.denial(l.Clause), d.insteadOf(l.Clause))
}

// silence says when a party was not firing, and what stopped its men meanwhile.
func (d *Desk) silence(l question.Lookup) string {
	party := l.By
	if party.IsAnyone() && l.Topic == "quiet" {
		if support := d.taskRows(tasksOf("support")); support != nil {
			party = ledger.PartyOf(facts.Subject{Unit: support[0].Unit})
		}
	}
	party = party.WithSide(d.Own)
	shots := d.rows(question.Clause{Filter: ledger.Filter{Deed: ledger.Shot, By: party}})
	support := tasksOf("support")
	support.By, support.Place = party, l.Place
	if tasks := d.taskRows(support); tasks != nil && l.Place != nil && l.Span == nil {
		l.Span = &ledger.Span{From: tasks[0].Start(), To: tasks[0].Until(d.At)}
	}
	quiet, lead := d.quietSpan(l, party, shots)
	if r := d.justBegun(party); r != nil && l.At != nil {
		lead = fmt.Sprintf("at %s, %s", r.Start(), d.deed(r))
	}
	return narrate.Sentences(lead, d.heldBy(party, quiet))
}

// quietSpan finds the time in which a party did not fire that a question most likely means, and words it.
func (d *Desk) quietSpan(l question.Lookup, party ledger.Party, shots []*ledger.Row) (ledger.Span, string) {
	const aLull = 20 * event.Second
	within := d.spanOf(l.Clause)
	if l.At != nil {
		within.From = max(0, d.At-5*event.Second)
	}
	if len(shots) == 0 {
		return d.inContact(party, within), party.Name + " never fired"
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

	fired := count(shots, func(r *ledger.Row) bool { return within.Holds(r.Start()) })
	switch {
	case gap.To-gap.From < aLull || 3*overlap(gap) < within.To-within.From && l.Span != nil:
		rounds := text.Count(fired, "round") + bounds(l.Clause, d.At)
		return within, fmt.Sprintf("%s fired %s, and its last at %s", party.Name, rounds, last)
	case gap.To == first:
		before := ledger.Span{From: max(gap.From, within.From), To: min(first, within.To)}
		return before, fmt.Sprintf("%s did not fire until %s", party.Name, first)
	case gap.From == last:
		return gap, fmt.Sprintf("%s fired from %s, and not after %s", party.Name, first, last)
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

// heldBy says what kept a party's men from firing in a span, by the share of their time for which each reason did.
func (d *Desk) heldBy(party ledger.Party, within ledger.Span) string {
	const most, worthTelling = 3, 0.08
	held := map[string]event.Tick{}
	total := event.Tick(1)
	for _, who := range slices.Concat(d.membersOf(party, false), d.membersOf(party, true)) {
		decisions := who.Decisions[event.TopicFire].Until(within.To)
		for i, e := range decisions {
			until := within.To
			if i+1 < len(decisions) {
				until = decisions[i+1].Tick
			}
			if len(who.Casualties) > 0 {
				until = min(until, who.Casualties[0].Tick)
			}
			lasted := until - max(e.Tick, within.From)
			if lasted <= 0 {
				continue
			}
			total += lasted
			if reason := d.reasonNotToFire(e); reason != "" {
				held[reason] += lasted
			}
		}
	}

	reasons := slices.SortedFunc(maps.Keys(held), func(a, b string) int {
		return cmp.Or(cmp.Compare(held[b], held[a]), cmp.Compare(a, b))
	})
	isSlight := func(reason string) bool { return float64(held[reason]) < worthTelling*float64(total) }
	reasons = slices.DeleteFunc(reasons, isSlight)
	if len(reasons) == 0 {
		return ""
	}
	who := "its men"
	if party.One() != nil {
		who = party.Name
	}
	return who + " would have said " + listed(reasons[:min(len(reasons), most)], most, func(reason string) string {
		return fmt.Sprintf(`"%s" (%.0f%% of the time)`, reason, 100*float64(held[reason])/float64(total))
	})
}

// reasonNotToFire words what most nearly let a man fire, in a decision not to. It is empty if he chose to.
func (d *Desk) reasonNotToFire(e *event.Event) string {
	decision := narrate.DecisionOf(e)
	if event.Choose(decision.Options) != len(decision.Options)-1 {
		return ""
	}
	var nearest []event.Check
	met := -1
	for _, o := range decision.Options {
		if failed := o.Failed(); len(failed) > 0 && len(o.Conditions)-len(failed) > met {
			nearest, met = failed, len(o.Conditions)-len(failed)
		}
	}
	if nearest == nil {
		return ""
	}
	nearest[0].Target = "him"
	return d.Words.Statement(nearest[0], "I")
}

// FirstOf returns the row that a "why" is about: the first that fits, or the last if it is asked of a moment. It is nil
// if there is none.
func (d *Desk) FirstOf(l question.Lookup) *ledger.Row {
	if l.Anchor != nil {
		l.Span, _ = d.SpanBy(*l.Anchor, l.Link)
	}
	var rows []*ledger.Row
	switch {
	case l.Topic == "wait" && l.At != nil:
		return d.justBegun(l.By.WithSide(d.Own))
	case l.Deed == ledger.Task:
		rows = d.taskRows(l.Clause)
	case l.Deed != "":
		rows = d.rows(l.Clause)
	}
	switch {
	case len(rows) == 0:
		return nil
	case l.At != nil:
		return rows[len(rows)-1]
	}
	return rows[0]
}

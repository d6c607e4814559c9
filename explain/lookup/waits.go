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
	"hotwash/internal/model/terrain"
)

// This file answers what a unit waited for, and for how long.

// halt is a time in which a unit was kept from going on.
type halt struct {
	ledger.Span
	unit *facts.Unit
	// next is the task that it was waiting to do, or was in the middle of.
	next *facts.Task
	// because follows "it waited".
	because string
}

// haltsOf lists a party's: waits that were ordered, times between orders, and steps that could not start.
func (d *Desk) haltsOf(party ledger.Party) (all []halt) {
	const worthTelling = 15 * event.Second
	last := map[*facts.Unit]*ledger.Row{}
	for _, r := range only(d.Ledger.Select(ledger.Filter{Deed: ledger.Task, By: party}, d.At), d.isOrdered) {
		idleFrom := r.Unit.Created.Tick
		if before := last[r.Unit]; before != nil {
			idleFrom = before.Until(r.Start())
		}
		order := d.Cause(r.Task.Created)
		all = append(all, halt{ledger.Span{From: idleFrom, To: r.Start()}, r.Unit, r.Task, d.awaited(order)})
		if r.Task.Name == "wait" || r.Task.Name == "hold" {
			span := ledger.Span{From: r.Start(), To: r.Until(d.At)}
			all = append(all, halt{span, r.Unit, r.Task, "because it was ordered to " + r.Task.Text})
		}
		all = append(all, d.heldSteps(r.Task, r.Unit)...)
		last[r.Unit] = r
	}
	for _, r := range d.mainTasks(party) {
		if last[r.Unit] == r && r.HasEnded(d.At) {
			idle := ledger.Span{From: r.End.Tick, To: d.At}
			because := "because it had no further order after that to " + r.Task.Text
			all = append(all, halt{idle, r.Unit, r.Task, because})
		}
	}
	return only(all, func(h halt) bool { return h.To-h.From >= worthTelling })
}

// awaited says what an order had to wait for.
func (d *Desk) awaited(order *event.Event) string {
	for _, id := range order.Evidence {
		began := d.Event(id)
		if phase, isPhase := began.BodyOrNil().(*event.Phase); isPhase {
			d.Cite(began)
			said := fmt.Sprintf("for the %s phase, which began %s", phase.Name, phase.Reason)
			return narrate.Clauses(said, d.lastToBeReady(began))
		}
	}
	return "for an order"
}

// heldSteps lists the times for which the steps of a task were held up by something that they needed.
func (d *Desk) heldSteps(t *facts.Task, u *facts.Unit) (all []halt) {
	const deepest = 3
	followsOn := t.Name == "reorganise" || t.Name == "consolidate" // it waits only for the fight to be over
	if t.Depth > deepest || followsOn {
		return nil
	}
	for _, e := range t.Decisions.Until(d.At) {
		decision := narrate.DecisionOf(e)
		needs := only(narrate.Deciding(decision), func(c event.Check) bool { return c.Condition != event.UnitFree })
		if decision.Choice != event.OptionWait || needs == nil || t.Name == "clear room" {
			continue
		}
		until := d.At
		if started := t.State(d.At).Started; started != nil {
			until = started.Tick
		} else if t.State(d.At).Status.Ended() {
			break
		}
		because := fmt.Sprintf("to %s, because %s", t.Text, d.Words.FullList(needs, u.Short()))
		all = append(all, halt{ledger.Span{From: e.Tick, To: until}, u, t, because})
		break
	}
	for _, step := range t.Steps {
		all = append(all, d.heldSteps(step, u)...)
	}
	return all
}

// haltsMeant returns the longest few halts, of those that are nearest to what a lookup names.
func (d *Desk) haltsMeant(l question.Lookup) []halt {
	const most, slack = 3, 5 * event.Second
	halts := only(d.haltsOf(l.By.WithSide(d.Own)), func(h halt) bool {
		isThen := l.Span == nil || h.From <= l.Span.To+event.Minute && h.To >= l.Span.From
		isThen = isThen || l.Link == question.Before && l.Place != nil // the place says which
		isNow := l.At == nil || h.To >= d.At-slack
		return isThen && isNow && (l.Place == nil || d.wasAt(h, l.Place))
	})
	narrow := func(passes func(halt) bool) { halts = preferring(halts, passes) }
	if slices.ContainsFunc(l.Words, func(word string) bool { return strings.HasSuffix(word, " orders") }) {
		narrow(func(h halt) bool { return h.To == d.At })
	}
	if l.Floor != "" {
		narrow(func(h halt) bool { return h.next.Name == "clear floor" })
	}
	if l.Anchor != nil && l.Anchor.Place != nil {
		narrow(func(h halt) bool { return h.next.Mentions(l.Anchor.Place.Name) })
	}
	sort := l.Sort
	if l.Anchor != nil && l.Link == question.Before {
		sort = cmp.Or(l.Anchor.Sort, sort)
	}
	narrow(func(h halt) bool { return h.To < d.At || l.At != nil })
	narrow(func(h halt) bool { return h.next.Depth <= 1 })
	narrow(func(h halt) bool { return slices.Contains(question.TasksOf[sort], h.next.Root().Name) })

	slices.SortStableFunc(halts, func(a, b halt) int { return cmp.Compare(b.To-b.From, a.To-a.From) })
	halts = halts[:min(len(halts), most)]
	slices.SortStableFunc(halts, func(a, b halt) int { return cmp.Compare(a.From, b.From) })
	return halts
}

func (d *Desk) haltWords(halts []halt) string {
	var said []string
	for _, h := range halts {
		const waited = "%s waited %s, from %s to %s, %s"
		said = append(said, fmt.Sprintf(waited, d.unitName(h.unit), between(h.From, h.To), h.From, h.To, h.because))
	}
	return sentences(said)
}

func (d *Desk) waits(l question.Lookup) string {
	if isLobbed(l.Means) && l.By.People == nil {
		return d.fireMissions(l)
	}
	party := l.By.WithSide(d.Own)
	if r := d.justBegun(party); r != nil && l.At != nil {
		return d.whyBegan(r)
	}
	halts := d.haltWords(d.haltsMeant(l))
	if l.Topic == "stop" && l.At == nil {
		return cmp.Or(narrate.Sentences(d.setbacks(party), d.interruptions(party, l), halts), d.doing(l))
	}
	switch {
	case halts != "":
		return halts
	case l.At != nil && party.Who.Unit != nil:
		return d.doing(l)
	}
	none := fmt.Sprintf("I can find no time at which %s was kept waiting%s", party.Name, bounds(l.Clause, d.At))
	if l.Place != nil {
		return narrate.Sentences(none, d.arrival(l), d.interruptions(party, l))
	}
	return cmp.Or(narrate.Sentences(d.interruptions(party, l), d.setbacks(party)), narrate.Sentences(none, d.doing(l)))
}

// setbacks tells of the tasks that a party gave up, or of its vehicles that were stopped. It is empty for none.
func (d *Desk) setbacks(party ledger.Party) string {
	if hit := d.rows(lossesOf(party)); isOfVehicles(party) && hit != nil {
		var said []string
		for _, r := range hit[:min(len(hit), mostNamed/2)] {
			said = append(said, d.when([]*ledger.Row{r}))
		}
		return sentences(said)
	}
	return d.courses(only(d.mainTasks(party), d.wasGivenUp))
}

// slowness says where the time went in the task that a lookup is about, and before it.
func (d *Desk) slowness(l question.Lookup) string {
	if isLobbed(l.Means) {
		return d.fireMissions(l)
	}
	party := l.By.WithSide(d.Own)
	rows := only(d.mainTasks(party), func(r *ledger.Row) bool {
		isItsSort := l.Sort == "" || l.Sort == "move" || slices.Contains(question.TasksOf[l.Sort], r.Task.Name)
		return isItsSort && (l.Place == nil || r.Task.Mentions(l.Place.Name))
	})
	switch {
	case rows == nil && l.Sort != "":
		return d.noTask(l)
	case rows == nil || party.IsSide() && l.Place == nil && l.Sort == "":
		return ""
	}

	r := rows[0]
	d.show(r)
	l.Place, l.Span = nil, &ledger.Span{From: r.Start() - event.Second, To: r.Until(d.At)}
	l.By = partyOfUnit(r.Unit)
	halts := only(d.haltsMeant(l), func(h halt) bool { return h.From < r.Until(d.At) })
	way := ""
	if route := longestRoute(r.Task, d.At); route != nil {
		way = "the way was " + metres(route.Body.(*event.Route).Length)
	}
	return narrate.Sentences(d.haltWords(halts), d.course(r), d.interruptions(l.By, l), way)
}

// justBegun returns the task or the drill that a party took up in the last few seconds, or nil.
func (d *Desk) justBegun(party ledger.Party) *ledger.Row {
	const lately = 20 * event.Second
	for _, names := range [][]string{haltingDrills, nil} {
		rows := d.Ledger.Select(ledger.Filter{Deed: ledger.Task, By: party, Tasks: names}, d.At)
		if len(rows) > 0 && rows[len(rows)-1].Start() >= d.At-lately {
			return rows[len(rows)-1]
		}
	}
	return nil
}

// haltingDrills lists those for which a unit stops what it is doing.
var haltingDrills = []string{"react to contact", "break contact", "go to ground", "fall back", "tend the wounded"}

// interruptions lists the drills for which a party broke off what it was doing, or is empty.
func (d *Desk) interruptions(party ledger.Party, l question.Lookup) string {
	const most = 3
	drills := d.Ledger.Select(ledger.Filter{Deed: ledger.Task, By: party, Tasks: haltingDrills, Span: l.Span}, d.At)
	if drills == nil {
		return ""
	}
	drills = slices.CompactFunc(drills, func(a, b *ledger.Row) bool { return a.Start().String() == b.Start().String() })
	times := listed(drills, most, func(r *ledger.Row) string {
		return fmt.Sprintf("at %s to %s (for %s)", r.Start(), r.Task.Text, between(r.Start(), r.Until(d.At)))
	})
	return fmt.Sprintf("%s broke off %s,%s", d.doerOf(drills[0]), times, cmp.Or(d.drillBehind(drills[0]), " unasked"))
}

// resumption says how the last drill that halted a party came to an end.
func (d *Desk) resumption(l question.Lookup) string {
	halted := ledger.Filter{Deed: ledger.Task, By: l.By.WithSide(d.Own), Tasks: haltingDrills}
	drills := only(d.Ledger.Select(halted, d.At), func(r *ledger.Row) bool { return r.HasEnded(d.At) })
	if drills == nil {
		return d.doing(l)
	}
	r := drills[len(drills)-1]
	d.show(r)
	if duty := r.Unit.Duty(r.End.Tick + event.Second); duty != nil && d.At >= r.End.Tick+event.Second {
		return narrate.Sentences(d.course(r), "once a drill is over a unit goes back to its order: "+duty.Root().Text)
	}
	return d.course(r)
}

// wasAt reports whether a unit waited at a place, or to do something there.
func (d *Desk) wasAt(h halt, place *terrain.Place) bool {
	at, isThere := d.middleOf(partyOfUnit(h.unit), (h.From+h.To)/2)
	return isThere && ledger.IsNear(place, at) || h.next.Mentions(place.Name)
}

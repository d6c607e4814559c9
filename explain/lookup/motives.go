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

// This file answers why a unit took up a task, gave it up, or never had it.

// drillBehind gives the reasons for the drill that a task is or is part of, as a clause. It is empty for an order.
func (d *Desk) drillBehind(r *ledger.Row) string {
	for above := r.Task; above != nil; above = above.Above {
		if drill := above.Decision(event.TopicDrill, d.At); drill != nil {
			d.Cite(drill)
			return d.Because(drill, d.Decider(drill))
		}
	}
	return ""
}

// whyBegan says why a task was begun: by a drill, with its reasons, or by an order.
func (d *Desk) whyBegan(r *ledger.Row) string {
	began := fmt.Sprintf("%s began %s at %s", d.doerOf(r), r.Task.Doing, r.Start())
	if reasons := d.drillBehind(r); reasons != "" {
		return narrate.Sentences(began+reasons, d.lossesBy(r.Unit, r.Start()))
	}
	if failed := only(d.mainTasks(partyOfUnit(r.Unit)), d.wasGivenUp); failed != nil && !d.isOrdered(r) {
		if before := only(failed, func(f *ledger.Row) bool { return f.End.Tick <= r.Start() }); before != nil {
			last := before[len(before)-1]
			return narrate.Sentences(d.course(last), d.lossesBy(r.Unit, r.Start()), began)
		}
	}
	origin := d.Origin(d.Follow(r.Event, r.Unit))
	order := d.Cause(r.Task.Root().Created)
	for _, id := range order.Evidence {
		if phase := d.Event(id); event.Is[*event.Phase](phase) {
			origin = narrate.Clauses(origin, d.lastToBeReady(phase))
		}
	}
	return narrate.Sentences(began, origin)
}

// lossesBy says what a unit had lost by a time, or is empty if that was nobody.
func (d *Desk) lossesBy(u *facts.Unit, at event.Tick) string {
	s := facts.StrengthOf(u.People, at)
	if s.Killed+s.Wounded == 0 {
		return ""
	}
	return fmt.Sprintf("by then it had %d killed and %d wounded, of %d", s.Killed, s.Wounded, s.Total)
}

// whyTask says why a task was begun, or why it was given up. It corrects a false premise.
func (d *Desk) whyTask(l question.Lookup) string {
	rows := d.taskRows(l.Clause)
	isOfOurWholeSide := l.By.People == nil && l.By.Side != d.enemy() && l.Place == nil && l.Sort != "counterattack"
	switch {
	case rows == nil && l.Stage == "quit" && isOfOurWholeSide && d.hasFailed():
		return "" // it is the mission that is meant
	case rows == nil && l.Stage == "quit" && l.By.Side == d.enemy() && d.rows(lossesOf(l.By)) != nil:
		return narrate.Sentences(d.noTask(l), d.causesOf(d.rows(lossesOf(l.By))))
	case rows == nil && l.Stage == "quit":
		return Joined(d.noTask(l), d.haltWords(d.haltsMeant(l)), d.interruptions(l.By.WithSide(d.Own), l))
	case rows == nil:
		return d.noTask(l)
	}
	r := rows[0]
	if l.At != nil {
		r = rows[len(rows)-1]
	}
	d.show(r)
	if l.Stage != "quit" && l.Stage != "end" {
		return d.whyBegan(r)
	}
	before := only(d.mainTasks(ledger.SideParty(r.Side)), func(other *ledger.Row) bool {
		return l.Stage == "quit" && l.By.People == nil && d.wasGivenUp(other) && other.End.Tick <= r.Start()
	})
	var lost []*ledger.Row
	for _, each := range rows {
		lost = append(lost, d.lossesIn(each)...)
	}
	slices.SortFunc(lost, func(a, b *ledger.Row) int { return cmp.Compare(a.Event.ID, b.Event.ID) })
	return narrate.Sentences(d.courses(before), d.courses(rows), d.causesOf(slices.Compact(lost)))
}

// lossesIn lists those of a task's unit who fell while it lasted.
func (d *Desk) lossesIn(r *ledger.Row) []*ledger.Row {
	lost := lossesOf(partyOfUnit(r.Unit))
	lost.Span = &ledger.Span{From: r.Start(), To: r.Until(d.At)}
	return d.rows(lost)
}

// whyNoTask says why a party did not do a task: that it gave up, that it did so later, or that it was not ordered to.
func (d *Desk) whyNoTask(l question.Lookup) string {
	party := l.By.WithSide(d.Own)
	l.By = party
	rows := only(d.taskRows(l.Clause), func(r *ledger.Row) bool { return l.Span == nil || r.Start() >= l.Span.From })
	if rows != nil && l.Span != nil && (l.Link == question.After || l.Span.From == 0) { // "why not sooner?"
		return d.whyBegan(rows[0])
	}
	if rows != nil && l.Sort == "lift" {
		return narrate.Sentences(d.courses(rows), d.landingChoices(rows[0].Task))
	}
	if rows != nil {
		l.Stage = "end"
		return narrate.Sentences(d.whyTask(l), d.noFurtherOrders(rows[len(rows)-1]))
	}

	if anyTime := l.Clause; l.Span != nil && l.Span.From == 0 { // "why not until 11:00?"
		anyTime.Span = nil
		if rows := d.taskRows(anyTime); rows != nil {
			return d.whyBegan(rows[0])
		}
	}

	later := d.stillToCome(party)
	if later != "" && !d.isOver() && party.People != nil {
		return narrate.Sentences("that phase had not begun", later)
	}
	if later != "" {
		later = "still to come: " + later
	}
	if failed := only(d.mainTasks(party), d.wasGivenUp); failed != nil && d.wasOrderedAt(party, l) {
		return narrate.Sentences("it never got that far", d.courses(failed), d.causesOf(d.lossesIn(failed[0])), later,
			d.noFurtherOrders(failed[len(failed)-1]))
	}
	verb := cmp.Or(verbsOfSorts[l.Sort], l.Sort, "do that")
	said := []string{fmt.Sprintf("%s had no order to %s%s", party.Name, verb, bounds(l.Clause, d.At))}
	if orders := d.ordersTo(party); orders == nil {
		said = append(said, "it was given no orders at all")
	} else if party.People != nil || l.Span != nil {
		last := orders[len(orders)-1:]
		said = append(said, "its last order: "+d.listOfOrders(last), d.courses(only(d.mainTasks(party), d.wasGivenUp)))
	} else {
		said = append(said, d.listOfOrders(orders))
	}
	return narrate.Sentences(sentences(said), later)
}

// wasOrderedAt reports whether an order to a party ended with a lookup's place, as one for an assault does.
func (d *Desk) wasOrderedAt(party ledger.Party, l question.Lookup) bool {
	place := cmp.Or(l.Place, d.Objective)
	return place != nil && l.Span == nil && l.Sort == "assault" &&
		slices.ContainsFunc(d.ordersTo(party), func(r *ledger.Row) bool {
			return strings.HasSuffix(r.Event.Body.(*event.Order).Text, place.Name)
		})
}

// landingChoices gives the first choice of method in a lift that had a reason, or is empty.
func (d *Desk) landingChoices(t *facts.Task) (said string) {
	if t.Name == "land" {
		return d.Choices(t)
	}
	for _, step := range t.Steps {
		said = cmp.Or(said, d.landingChoices(step))
	}
	return said
}

// noFurtherOrders says that a task was the last that its unit was ordered to do, or is empty.
func (d *Desk) noFurtherOrders(r *ledger.Row) string {
	orders := d.ordersTo(partyOfUnit(r.Unit))
	if orders == nil || orders[len(orders)-1].Start() > r.Start() {
		return ""
	}
	return d.doerOf(r) + " was given no further order, and a unit does nothing more without one"
}

func (d *Desk) wasGivenUp(r *ledger.Row) bool { return r.Task.State(d.At).Status == event.Abandoned }

// stillToCome gives a party's part in the phases that had not begun, or is empty.
func (d *Desk) stillToCome(party ledger.Party) string {
	if party.Side != event.Blue {
		return ""
	}
	begun := len(d.Ledger.Select(ledger.Filter{Deed: ledger.Phase, By: ledger.SideParty(party.Side)}, d.At))
	rest := d.Header.BluePlan.Clone()
	for _, row := range rest.Rows {
		clear(row.Cells[:min(begun, len(row.Cells))])
	}
	if outline := Outline(rest, party); outline != "" {
		return narrate.Sentences(outline, d.stillBusy(party.Side))
	}
	return ""
}

// stillBusy names a side's units that had neither finished their tasks nor got into position, or is empty.
func (d *Desk) stillBusy(side event.Side) string {
	busy := only(d.mainTasks(ledger.SideParty(side)), func(r *ledger.Row) bool {
		return !r.HasEnded(d.At) && inPosition(r, d.At) == nil
	})
	return listed(busy, mostNamed, func(r *ledger.Row) string { return d.doerOf(r) + " was still " + r.Task.Doing })
}

// whyThere says why a party went to a place, or why it did not get there.
func (d *Desk) whyThere(l question.Lookup) string {
	party := l.By.WithSide(d.Own)
	place := cmp.Or(l.Place, d.Objective)
	rows := only(d.mainTasks(party), func(r *ledger.Row) bool {
		return place != nil && r.Task.Mentions(place.Name) || l.Topic == "lane" && r.Task.Name == "breach"
	})
	failed := only(rows, d.wasGivenUp)
	switch {
	case l.IsNegated && failed != nil:
		d.show(failed...)
		return narrate.Sentences(d.course(failed[0]), d.causesOf(d.lossesIn(failed[0])))
	case rows != nil && !l.IsNegated:
		d.show(rows[0])
		return d.whyBegan(rows[0])
	case rows != nil:
		return narrate.Sentences(d.courses(rows), d.noFurtherOrders(rows[len(rows)-1]))
	case place == nil:
		return ""
	}
	unsent := fmt.Sprintf("no order sent %s to %s", party.Name, place.Spoken)
	return narrate.Sentences(unsent, d.arrival(l), d.listOfOrders(d.ordersTo(party)))
}

// whyThatWay gives what settled a party's route.
func (d *Desk) whyThatWay(l question.Lookup) string {
	rows := d.journeys(l.Clause)
	if rows == nil {
		return ""
	}
	r := rows[0]
	route := longestRoute(r.Task, d.At)
	choice := d.then(route.Tick).RouteChoice(d.TaskOf(route), route)
	l.Span = &ledger.Span{From: r.Start(), To: r.Start()}
	return narrate.Sentences(choice, d.UseOfGround(route.Body.(*event.Route)), d.routes(l))
}

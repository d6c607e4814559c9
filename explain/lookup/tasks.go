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
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// This file answers about tasks: who had them, and how they went.

// between words the time from one tick to another, as a clock that shows whole seconds would have it.
func between(from, to event.Tick) string {
	return (to/event.Second*event.Second - from/event.Second*event.Second).Span()
}

// course tells how one task went.
func (d *Desk) course(r *ledger.Row) string {
	said := []string{fmt.Sprintf("%s began %s at %s", d.doerOf(r), r.Task.Doing, r.Start())}
	set := inPosition(r, d.At)
	if set != nil {
		said = append(said, fmt.Sprintf("was in position at %s, after %s", set.Tick, between(r.Start(), set.Tick)))
	}
	state := r.Task.State(d.At)
	took := between(r.Start(), r.Until(d.At))
	switch {
	case state.Status == event.Complete:
		said = append(said, fmt.Sprintf("finished at %s, after %s", r.End.Tick, took))
	case state.Status == event.Abandoned:
		said = append(said, fmt.Sprintf("gave up at %s, after %s, because %s", r.End.Tick, took, state.Reason))
	case state.Status == event.Cancelled:
		said = append(said, fmt.Sprintf("stopped at %s (%s)", r.End.Tick, state.Reason))
	case set == nil && d.isOver():
		said = append(said, fmt.Sprintf("was at it for %s, until the mission ended at %s", took, d.End.Tick))
	case set == nil:
		said = append(said, "was still at it at "+d.At.String())
	}
	d.Cite(r.Event, state.Since)
	return strings.Join(said[:len(said)-1], ", ") + ", and " + said[len(said)-1]
}

// courses tells how each of the first few of some tasks went.
func (d *Desk) courses(rows []*ledger.Row) string {
	const most = 4
	var said []string
	for _, r := range rows[:min(len(rows), most)] {
		said = append(said, d.course(r))
	}
	if len(rows) > most {
		said = append(said, fmt.Sprintf("there %s more", wasOrWere(len(rows)-most)))
	}
	return sentences(said)
}

func (d *Desk) tasks(l question.Lookup) string {
	rows := d.taskRows(l.Clause)
	isOfTheGround := l.Sort == "defend" || l.Sort == "assault" || l.Sort == "" && l.Stage == "end"
	isOurs := l.By.Side != d.enemy() && (l.By.People == nil || rows != nil)
	asksIfDone := l.Want == question.WantWhether || l.Want == question.WantWhen && l.Sort != "defend"
	switch {
	case l.IsOfAny && l.Sort == "defend" && l.Place != nil && l.By.IsAnyone() && rows == nil:
		d.rule(false)
		return narrate.Sentences(d.noTask(l), d.whoWasAt(l))
	case l.GroupBy == "place" && l.Sort == "assault":
		return d.sequence(l)
	case d.objectiveAt(l.Place) != nil && isOfTheGround && asksIfDone && isOurs && l.Stage != "start":
		return narrate.Sentences(d.rulingOn(l.Place), d.courses(only(rows, isOfTaking)), d.spareTime(l))
	case rows == nil:
		d.rule(false)
		return d.noTask(l)
	case l.Stage == "quit":
		d.rule(true)
	case l.Stage == "" && !isOfTheGround && l.Span == nil && !l.IsBreakdown && !d.wasGivenUp(rows[0]):
		d.rule(true)
	}

	byLength := func(a, b *ledger.Row) int { return cmp.Compare(b.Until(d.At)-b.Start(), a.Until(d.At)-a.Start()) }
	if l.Stage == "set" && l.Sort == "" {
		slices.SortStableFunc(rows, func(a, b *ledger.Row) int { return cmp.Compare(d.settled(a).ID, d.settled(b).ID) })
	}
	switch l.Pick {
	case "longest", "most":
		slices.SortStableFunc(rows, byLength)
	case "shortest":
		slices.SortStableFunc(rows, func(a, b *ledger.Row) int { return byLength(b, a) })
	case "last":
		slices.Reverse(rows)
	case "second":
		rows = rows[min(1, len(rows)-1):]
	}
	d.show(rows...)
	if l.Want == question.WantWhere {
		return narrate.Sentences(d.groundOf(rows), d.course(rows[0]))
	}
	return narrate.Sentences(d.inAll(l, rows), d.courses(rows), d.besideTask(l, rows[0]))
}

// spareTime gives the result and the time limit, if the question speaks of them.
func (d *Desk) spareTime(l question.Lookup) string {
	if l.Want != question.WantWhether || !d.isOver() {
		return ""
	}
	return d.outcome(question.Lookup{Want: question.WantWhen})
}

// inAll gives how long some tasks took together, if that is asked.
func (d *Desk) inAll(l question.Lookup, rows []*ledger.Row) string {
	set := inPosition(rows[0], d.At)
	shots := d.rows(shotsBy(partyOfUnit(rows[0].Unit)))
	switch {
	case l.Want != question.WantLength || l.Pick != "":
		return ""
	case l.Sort == "support" && l.Stage == "" && len(rows) == 1 && shots != nil:
		return fmt.Sprintf("it fired for %s, %s", between(shots[0].Start(), shots[len(shots)-1].Start()), period(shots))
	case l.Sort == "withdraw" && inPosition(rows[len(rows)-1], d.At) != nil:
		rallied := inPosition(rows[len(rows)-1], d.At).Tick
		return fmt.Sprintf("it took %s, from %s to %s", between(rows[0].Start(), rallied), rows[0].Start(), rallied)
	case len(rows) == 1 && set != nil && l.Stage == "":
		const posted = "it was in position for %s, from %s to %s"
		return fmt.Sprintf(posted, between(set.Tick, rows[0].Until(d.At)), set.Tick, rows[0].Until(d.At))
	case len(rows) == 1 || set != nil:
		return ""
	}
	when := d.spanOfTasks(rows)
	return fmt.Sprintf("in all it took %s, from %s to %s", between(when.From, when.To), when.From, when.To)
}

// besideTask adds what the question wants to know of a task, besides its times.
func (d *Desk) besideTask(l question.Lookup, r *ledger.Row) string {
	switch {
	case l.Want == question.WantWho || l.Want == question.WantWhich:
		return cmp.Or(d.makeUp(r.Unit), d.partsPlayed(l, r))
	case l.Want == question.WantHow:
		return narrate.Sentences(d.Choices(r.Task), d.record(partyOfUnit(r.Unit)))
	case l.Sort == "support" && l.Want != question.WantWhen:
		fired := shotsBy(partyOfUnit(r.Unit))
		fired.Span = cmp.Or(l.Span, &ledger.Span{From: r.Start(), To: r.Until(d.At)})
		if shots := d.rows(fired); shots != nil {
			return d.shots(fired, shots)
		}
		return d.denial(fired)
	case l.Sort == "ambush":
		if shots := d.rows(shotsBy(partyOfUnit(r.Unit))); shots != nil {
			return "it was sprung " + d.when(shots)
		}
	case l.Sort == "lift":
		return d.setDown(ledger.SideParty(r.Side))
	case isOfTaking(r) && r.Side == event.Blue:
		return narrate.Sentences(d.inside(l, r), d.rulingOn(d.targetOf(r)))
	}
	return ""
}

// partsPlayed says which of a unit's squads did each main step of its task, if the question asks for a squad.
func (d *Desk) partsPlayed(l question.Lookup, r *ledger.Row) string {
	if l.GroupBy != "squad" && l.GroupBy != "team" || string(r.Unit.Echelon) == l.GroupBy {
		return ""
	}
	steps := d.Ledger.Select(ledger.Filter{Deed: ledger.Task, WithSteps: true, Keep: func(step *ledger.Row) bool {
		return step.Task.Above == r.Task && step.Unit != r.Unit
	}}, d.At)
	return listed(
		steps,
		mostNamed,
		func(step *ledger.Row) string { return d.doerOf(step) + " was to " + step.Task.Text },
	)
}

// inside says how long an assault took from its first room to its last, if a length of time is asked for.
func (d *Desk) inside(l question.Lookup, r *ledger.Row) string {
	during := &ledger.Span{From: r.Start(), To: r.Until(d.At)}
	rooms := d.Ledger.Select(ledger.Filter{Deed: ledger.Entry, By: partyOfUnit(r.Unit), Span: during}, d.At)
	if len(rooms) < 2 || l.Want != question.WantLength {
		return ""
	}
	took := between(rooms[0].Start(), rooms[len(rooms)-1].Start())
	return fmt.Sprintf("from the first room to the last took %s, %s", took, period(rooms))
}

// setDown says when a side's men got off their vehicles, or is empty.
func (d *Desk) setDown(party ledger.Party) string {
	if rows := d.Ledger.Select(ledger.Filter{Deed: ledger.Dismount, By: party}, d.At); rows != nil {
		return "the men got off " + period(rows)
	}
	return ""
}

// makeUp says which squads a unit is made of, if the plan made it of others.
func (d *Desk) makeUp(u *facts.Unit) string {
	for _, row := range d.Header.BluePlan.Rows {
		if row.Unit == u.Name && row.MadeOf != "" && u.Side == event.Blue {
			return u.Name + " was made of " + text.List(strings.Split(row.MadeOf, " + "), "and")
		}
	}
	return ""
}

var verbsOfSorts = map[string]string{
	"support":       "give supporting fire",
	"counterattack": "counter-attack",
	"disengage":     "break contact",
	"shift":         "change position",
	"evacuate":      "evacuate anyone",
	"lift":          "move by air or by vehicle",
}

// noTask says that nobody had a task, and what the party did instead.
func (d *Desk) noTask(l question.Lookup) string {
	if when := d.phaseOccasion(l.Sort); when != nil && l.By.People == nil && l.Stage != "quit" && l.Place == nil {
		return when.words
	}
	party := l.By.WithSide(d.Own)
	if party.One() != nil && l.Sort == "move" {
		return d.travels(party, d.spanOf(l.Clause))
	}
	denial := fmt.Sprintf("%s had no task%s", party.Name, bounds(l.Clause, d.At))
	switch {
	case l.Stage == "quit":
		denial = party.Name + " did not give up" + bounds(l.Clause, d.At)
	case l.Stage == "set":
		denial = party.Name + " was never in position" + bounds(l.Clause, d.At)
	case l.Sort != "":
		denial = fmt.Sprintf(
			"%s did not %s%s",
			party.Name,
			cmp.Or(verbsOfSorts[l.Sort], l.Sort),
			bounds(l.Clause, d.At),
		)
	}

	elsewhere := l.Clause
	elsewhere.By, elsewhere.Span, elsewhere.Stage = party, nil, ""
	did := d.taskRows(elsewhere)
	if did == nil {
		elsewhere.Place, elsewhere.Places, elsewhere.Origin = nil, nil, nil
		did = d.taskRows(elsewhere)
	}
	if did == nil || l.Sort == "" {
		did = d.mainTasks(party)
	}
	if later := d.stillToCome(party); later != "" && !d.isOver() && party.People != nil {
		return narrate.Sentences("that was still to come", later)
	}
	if l.Sort == "evacuate" {
		return narrate.Sentences(denial, d.firstAid(question.Lookup{Clause: question.Clause{
			Filter: ledger.Filter{Deed: ledger.Aid, To: party},
		}}))
	}
	return narrate.Sentences(denial, cmp.Or(d.courses(did), "it was given no orders"))
}

// lanes says how each breach went.
func (d *Desk) lanes(l question.Lookup) string {
	breach := tasksOf("breach")
	breach.By, breach.Place = l.By, l.Place
	if l.By.Who.Unit == nil {
		breach.By = ledger.SideParty(cmp.Or(l.By.Side, d.Own))
	}
	rows := d.taskRows(breach)
	if rows == nil {
		breach.Place = nil
		rows = d.taskRows(breach)
	}
	if !l.By.IsAnyone() && rows == nil && (l.By.People != nil || l.By.Side != d.Own) { // "did the trucks get through?"
		return d.crossing(l)
	}
	isOpen := func(r *ledger.Row) bool { return r.Task.State(d.At).Status == event.Complete }
	d.rule(rows != nil && len(only(rows, isOpen)) == len(rows))
	d.show(rows...)
	if rows == nil {
		return d.noTask(question.Lookup{Clause: breach})
	}
	return narrate.Sentences(d.inAll(l, rows), d.courses(rows))
}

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
	"hotwash/internal/model/terrain"
)

// This file answers about tasks: who had them, and how they went.

// tasksOf returns the clause for anyone's tasks of one sort.
func tasksOf(sort string) question.Clause {
	filter := ledger.Filter{Deed: ledger.Task, Tasks: question.TasksOf[sort]}
	return question.Clause{Topic: "task", Sort: sort, Filter: filter}
}

// taskRows returns a clause's tasks. With no party they are our own, or the enemy's if we had none.
func (d *Desk) taskRows(c question.Clause) []*ledger.Row {
	isOfMines := slices.Contains(c.Means, ledger.Mine)
	c.Deed, c.Means, c.To = ledger.Task, nil, ledger.Party{}
	if len(c.Places) > 1 {
		c.Place = c.Places[len(c.Places)-1]
	}
	if c.Sort == "lift" && isOfVehicles(c.By) { // the task is their passengers'
		c.By = ledger.SideParty(c.By.Side)
	}
	if c.Sort == "breach" && isOfMines && c.Place != nil { // "the wire and the mines"
		c.Place = nil
	}
	if c.Origin != nil && c.Sort != "support" {
		c.Also(func(r *ledger.Row) bool {
			const slackM = 40
			from, isThere := d.middleOf(partyOfUnit(r.Unit), r.Start())
			isBoundThere := r.Task.Target == c.Origin.Spoken && !isOfSort(r, "withdraw")
			return isThere && !isBoundThere && c.Origin.Dist(from) < ledger.BesideM(c.Origin)+slackM
		})
	}
	switch {
	case c.Stage == "quit":
		c.Also(func(r *ledger.Row) bool { return r.Task.State(d.At).Status == event.Abandoned })
	case c.Stage == "set" && c.Sort == "":
		c.Also(func(r *ledger.Row) bool { return d.settled(r) != nil && !isIdle(r) && d.isOrdered(r) })
	}

	parties := []ledger.Party{c.By}
	if c.By.IsAnyone() {
		parties = []ledger.Party{ledger.SideParty(d.Own), ledger.SideParty(d.enemy())}
	}
	for _, c.By = range parties {
		if rows := d.aimedRows(c.Filter); rows != nil {
			return rows
		}
	}
	isOfGoing := c.Sort == "move" && !parties[0].IsSide() || c.Sort == "withdraw" && c.Origin != nil
	if isOfGoing && c.Stage != "quit" { // any task may take a unit somewhere
		c.By = parties[0]
		return only(d.journeys(c), func(r *ledger.Row) bool {
			return (c.Place == nil || r.Task.Mentions(c.Place.Name)) && (c.Keep == nil || c.Keep(r))
		})
	}
	return nil
}

// targetOf returns the place that a task is about, or nil.
func (d *Desk) targetOf(r *ledger.Row) *terrain.Place {
	place, _ := d.Header.Map.Find(r.Task.Target)
	return place
}

// aimedRows returns the tasks that a filter picks. Any that are aimed at its place are meant before those that only
// name it, even if they are steps of others.
func (d *Desk) aimedRows(f ledger.Filter) []*ledger.Row {
	rows := d.Ledger.Select(f, d.At)
	if f.Place == nil {
		return ordered(rows)
	}
	isAimed := func(r *ledger.Row) bool { return r.Task.Target == f.Place.Spoken }
	if f.Tasks == nil {
		isAimed = func(r *ledger.Row) bool { return r.Task.Target == f.Place.Spoken && !isOfSort(r, "support") }
	}
	if aimed := only(rows, isAimed); aimed != nil {
		return ordered(aimed)
	}
	f.WithSteps = true
	steps := only(d.Ledger.Select(f, d.At), isAimed)
	if steps == nil {
		return ordered(rows)
	}
	shallowest := slices.MinFunc(steps, func(a, b *ledger.Row) int { return a.Task.Depth - b.Task.Depth })
	return only(steps, func(r *ledger.Row) bool { return r.Task.Depth == shallowest.Task.Depth })
}

// ordered keeps those of some tasks that are not steps of others, if any are not.
func ordered(rows []*ledger.Row) []*ledger.Row {
	if top := only(rows, func(r *ledger.Row) bool { return r.Task.Above == nil }); top != nil {
		return top
	}
	return rows
}

// mainTasks lists those of a party that are worth telling unasked: its orders other than waits, and the drills that
// take it somewhere else.
func (d *Desk) mainTasks(party ledger.Party) []*ledger.Row {
	var moves []string
	for _, sort := range []string{"withdraw", "disengage", "reinforce", "counterattack"} {
		moves = append(moves, question.TasksOf[sort]...)
	}
	return only(d.Ledger.Select(ledger.Filter{Deed: ledger.Task, By: party}, d.At), func(r *ledger.Row) bool {
		return !isIdle(r) && (d.isOrdered(r) || slices.Contains(moves, r.Task.Name))
	})
}

func isIdle(r *ledger.Row) bool {
	return slices.Contains([]string{"wait", "plan target", "hold"}, r.Task.Name)
}

func (d *Desk) isOrdered(r *ledger.Row) bool {
	_, isOrdered := d.Cause(r.Task.Created).BodyOrNil().(*event.Order)
	return isOrdered
}

// inPosition returns the event in which a task's people were first at their posts, or nil.
func inPosition(r *ledger.Row, by event.Tick) *event.Event {
	for _, e := range r.Task.Updates.Until(by) {
		if e.Body.(*event.TaskUpdated).InPosition {
			return e
		}
	}
	return nil
}

// settled returns the event in which a task's people were in position or at the end of their move, or nil.
func (d *Desk) settled(r *ledger.Row) *event.Event {
	if isAMove(r) && r.Task.State(d.At).Status == event.Complete {
		return r.End
	}
	return inPosition(r, d.At)
}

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
	asksIfDone := l.Want == question.WantWhether || l.Want == question.WantWhen && l.Sort != "defend"
	switch {
	case l.IsOfAny && l.Sort == "defend" && l.Place != nil && l.By.IsAnyone() && rows == nil:
		d.rule(false)
		return narrate.Sentences(d.noTask(l), d.whoWasAt(l))
	case l.GroupBy == "place" && l.Sort == "assault":
		return d.sequence(l)
	case d.objectiveAt(l.Place) != nil && isOfTheGround && asksIfDone && l.By.Side != d.enemy() && l.Stage != "start":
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

func isOfSort(r *ledger.Row, sort string) bool {
	return slices.Contains(question.TasksOf[sort], r.Task.Name)
}

func isOfTaking(r *ledger.Row) bool { return isOfSort(r, "assault") }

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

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

// This file answers about tasks, phases, routes and the plan.

// taskRows returns a clause's tasks. With no party they are our own, or the enemy's if we had none.
func (d *Desk) taskRows(c question.Clause) []*ledger.Row {
	if len(c.Places) > 1 {
		c.Place = nil
		if c.Sort == "assault" { // each may be one building of a larger task
			c.Tasks = []string{"clear building", "assault"}
		}
		c.Keep = func(r *ledger.Row) bool {
			isNamed := func(p *terrain.Place) bool { return strings.Contains(r.Task.Text, p.Name) }
			return slices.ContainsFunc(c.Places, isNamed)
		}
	}
	if c.Origin != nil {
		if party, sent := d.visitor(question.Clause{Filter: ledger.Filter{By: c.By, Place: c.Origin}}); sent != nil {
			c.By = party
			c.Keep = both(c.Keep, func(r *ledger.Row) bool { return r.Start() >= sent.End.Tick })
		}
	}
	switch c.Stage {
	case "quit":
		c.Keep = both(c.Keep, func(r *ledger.Row) bool { return r.Task.State(d.At).Status == event.Abandoned })
	case "set":
		if c.Sort == "" {
			c.Keep = both(c.Keep, func(r *ledger.Row) bool { return inPosition(r, d.At) != nil })
		}
	}
	if !c.By.IsAnyone() {
		return ordered(d.Ledger.Select(c.Filter, d.At))
	}
	for _, side := range []event.Side{d.Own, d.enemy()} {
		c.By = ledger.SideParty(side)
		if rows := d.Ledger.Select(c.Filter, d.At); rows != nil {
			return ordered(rows)
		}
	}
	return nil
}

// tasksOf returns the clause for anyone's tasks of one sort.
func tasksOf(sort string) question.Clause {
	filter := ledger.Filter{Deed: ledger.Task, Tasks: question.TasksOf[sort]}
	return question.Clause{Topic: "task", Sort: sort, Filter: filter}
}

// ordered keeps those of some tasks that are not steps of others, if any are not.
func ordered(rows []*ledger.Row) []*ledger.Row {
	isStep := func(r *ledger.Row) bool { return r.Task.Above != nil }
	if top := slices.DeleteFunc(slices.Clone(rows), isStep); len(top) > 0 {
		return top
	}
	return rows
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

// course tells how one task went.
func (d *Desk) course(r *ledger.Row) string {
	said := []string{fmt.Sprintf("%s began %s at %s", d.doerOf(r), r.Task.Doing, r.Start())}
	if set := inPosition(r, d.At); set != nil {
		said = append(said, fmt.Sprintf("was in position at %s, after %s", set.Tick, (set.Tick-r.Start()).Span()))
	}
	state := r.Task.State(d.At)
	took := (r.Until(d.At) - r.Start()).Span()
	switch state.Status {
	case event.Complete:
		said = append(said, fmt.Sprintf("finished at %s, after %s", r.End.Tick, took))
	case event.Abandoned:
		said = append(said, fmt.Sprintf("gave up at %s, because %s", r.End.Tick, state.Reason))
	case event.Cancelled:
		said = append(said, fmt.Sprintf("stopped at %s (%s)", r.End.Tick, state.Reason))
	default:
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
		said = append(said, fmt.Sprintf("there were %d more", len(rows)-most))
	}
	return sentences(said)
}

func (d *Desk) tasks(l question.Lookup) string {
	isOfTheGround := l.Sort == "defend" || l.Sort == "assault" || l.Sort == "" && l.Stage == "end"
	asksIfDone := l.Want == question.WantWhether || l.Want == question.WantWhen && l.Stage == "end"
	if ruling := d.rulingOn(l.Place); ruling != "" && isOfTheGround && asksIfDone && l.By.People == nil {
		return narrate.Sentences(ruling, d.courses(d.taskRows(l.Clause)))
	}
	rows := d.taskRows(l.Clause)
	if len(rows) == 0 {
		return d.noTask(l)
	}
	byLength := func(a, b *ledger.Row) int { return cmp.Compare(b.Until(d.At)-b.Start(), a.Until(d.At)-a.Start()) }
	switch l.Pick {
	case "longest", "most":
		slices.SortStableFunc(rows, byLength)
	case "last":
		slices.Reverse(rows)
	}
	d.show(rows...)

	var whole string
	if len(rows) > 1 && l.Want == question.WantLength && l.Pick == "" {
		from, until := rows[0].Start(), event.Tick(0)
		for _, r := range rows {
			until = max(until, r.Until(d.At))
		}
		whole = fmt.Sprintf("in all it took %s, from %s to %s", (until - from).Span(), from, until)
	}
	return narrate.Sentences(whole, d.courses(rows), d.besideTask(l, rows[0]))
}

// besideTask adds what the question wants to know of a task, besides its times.
func (d *Desk) besideTask(l question.Lookup, r *ledger.Row) string {
	doers := ledger.PartyOf(facts.Subject{Unit: r.Unit})
	during := &ledger.Span{From: r.Start(), To: r.Until(d.At)}
	switch {
	case l.Want == question.WantWhere && d.Tracks != nil:
		return d.whereabouts(question.Lookup{Clause: question.Clause{Filter: ledger.Filter{By: doers, Span: during}}})
	case l.Want == question.WantWho || l.Want == question.WantWhich:
		return d.makeUp(r.Unit)
	case l.Want == question.WantHow:
		return d.Choices(r.Task)
	case l.Sort == "support":
		fired := question.Clause{Filter: ledger.Filter{Deed: ledger.Shot, By: doers, Span: l.Span}}
		if shots := d.rows(fired); shots != nil {
			return d.shots(fired, shots)
		}
		return d.denial(fired)
	case l.Sort == "assault" && l.Place != nil:
		return d.rulingOn(l.Place)
	}
	return ""
}

// makeUp says which squads a unit is made of, if the plan made it of others.
func (d *Desk) makeUp(u *facts.Unit) string {
	var parts []string
	for _, part := range u.Below {
		if !strings.HasPrefix(part.Name, u.Name+"/") {
			parts = append(parts, part.Name)
		}
	}
	if parts == nil {
		return ""
	}
	return u.Name + " was made of " + text.List(parts, "and")
}

// noTask says that nobody had a task, and what the party did instead.
func (d *Desk) noTask(l question.Lookup) string {
	if when := d.phaseOccasion(l.Sort); when != nil && l.By.People == nil && l.Stage != "quit" {
		return when.words
	}
	party := l.By.WithSide(d.Own)
	denial := fmt.Sprintf("%s had no such task%s", party.Name, bounds(l.Clause, d.At))
	switch {
	case l.Stage == "quit":
		denial = party.Name + " did not give up"
	case l.Sort != "":
		verbs := map[string]string{
			"support":       "give supporting fire",
			"counterattack": "counter-attack",
			"lift":          "move by air or by vehicle",
		}
		denial = fmt.Sprintf("%s did not %s%s", party.Name, cmp.Or(verbs[l.Sort], l.Sort), bounds(l.Clause, d.At))
	}

	did := d.Ledger.Select(ledger.Filter{Deed: ledger.Task, By: party, Tasks: l.Tasks}, d.At)
	if did == nil {
		did = slices.DeleteFunc(d.Ledger.Select(ledger.Filter{Deed: ledger.Task, By: party}, d.At), d.isMinor)
	}
	return narrate.Sentences(denial, d.courses(did))
}

// isMinor reports whether a task is too slight to be told unasked: a wait, or a drill other than a retreat.
func (d *Desk) isMinor(r *ledger.Row) bool {
	_, isOrdered := d.Cause(r.Task.Created).BodyOrNil().(*event.Order)
	retreats := slices.Concat(question.TasksOf["withdraw"], question.TasksOf["disengage"])
	isRetreat := slices.Contains(retreats, r.Task.Name)
	return slices.Contains([]string{"wait", "plan target"}, r.Task.Name) || !isOrdered && !isRetreat
}

func (d *Desk) phases(l question.Lookup) string {
	rows := d.Ledger.Select(ledger.Filter{Deed: ledger.Phase, By: ledger.SideParty(cmp.Or(l.By.Side, d.Own))}, d.At)
	nameOf := func(r *ledger.Row) string { return r.Event.Body.(*event.Phase).Name }
	length := func(r *ledger.Row) event.Tick { return r.Until(d.At) - r.Start() }
	if i := slices.IndexFunc(rows, func(r *ledger.Row) bool { return nameOf(r) == l.Phase }); i >= 0 {
		d.show(rows[i])
		r := rows[i]
		return fmt.Sprintf("at %s, %s. It lasted %s, until %s", r.Start(), d.deed(r), length(r).Span(), r.Until(d.At))
	}
	if len(rows) == 0 {
		return "no phase had begun"
	}

	d.show(rows...)
	all := "the phases were " + listed(rows, mostNamed, func(r *ledger.Row) string {
		return fmt.Sprintf("%s (%s to %s, %s)", nameOf(r), r.Start(), r.Until(d.At), length(r).Span())
	})
	byLength := func(a, b *ledger.Row) int { return cmp.Compare(length(a), length(b)) }
	switch l.Pick {
	case "longest", "most":
		return narrate.Sentences(nameOf(slices.MaxFunc(rows, byLength))+" was the longest", all)
	case "shortest", "least":
		return narrate.Sentences(nameOf(slices.MinFunc(rows, byLength))+" was the shortest", all)
	}
	return all
}

// codeWord says when one was given, and what came of it.
func (d *Desk) codeWord(l question.Lookup) string {
	given := d.ordersToGo(l.Code)
	if given == nil {
		return narrate.Sentences(l.Code+" was never given", d.phases(l))
	}
	return narrate.Sentences(fmt.Sprintf("%s was given at %s", l.Code, given[0].Start()), d.phases(l))
}

func (d *Desk) ordersToGo(code string) []*ledger.Row {
	isIt := func(r *ledger.Row) bool { return text.Same(r.Event.Body.(*event.Order).Text, "go "+code) }
	return d.Ledger.Select(ledger.Filter{Deed: ledger.Order, Keep: isIt}, d.At)
}

// routes says which way a party went, how far, and how much of it the enemy could see.
func (d *Desk) routes(l question.Lookup) string {
	const most, aStepM = 3, 40
	var said []string
	party := l.By.WithSide(d.Own)
	f := ledger.Filter{Deed: ledger.Task, By: party, Span: l.Span, Tasks: l.Tasks}
	if len(l.Places) == 1 {
		f.Place = l.Place
	}
	for _, r := range slices.DeleteFunc(d.Ledger.Select(f, d.At), d.isMinor) {
		e := longestRoute(r.Task, d.At)
		if e == nil || e.Body.(*event.Route).Length < aStepM || len(said) == most {
			continue
		}
		route := e.Body.(*event.Route)
		d.Cite(e)
		way := fmt.Sprintf("%s went %s to %s, from %s", d.doerOf(r), metres(route.Length), r.Task.Text, e.Tick)
		if route.Exposed > 0 {
			way += fmt.Sprintf(", and %s of that was in the enemy's view", metres(route.Exposed))
		}
		said = append(said, narrate.Clauses(way, d.UseOfGround(route)))
	}
	return sentences(said)
}

func longestRoute(t *facts.Task, by event.Tick) (longest *event.Event) {
	candidates := slices.Clone(t.Routes.Until(by))
	for _, step := range t.Steps {
		if e := longestRoute(step, by); e != nil {
			candidates = append(candidates, e)
		}
	}
	for _, e := range candidates {
		if longest == nil || e.Body.(*event.Route).Length > longest.Body.(*event.Route).Length {
			longest = e
		}
	}
	return longest
}

// plan gives a side's, phase by phase.
func (d *Desk) plan(l question.Lookup) string {
	matrix, said := d.Header.BluePlan, []string{d.MissionParagraph(), d.Header.ParagraphPart("Intent")}
	if cmp.Or(l.By.Side, d.Own) == event.Red {
		matrix, said = d.Header.RedPlan, nil
	}
	if d.Tracks == nil && l.By.Side == d.enemy() {
		return "that will not be known until the review"
	}
	for i, phase := range matrix.Phases {
		var orders []string
		for _, row := range matrix.Rows {
			isMeant := l.By.Who.Unit == nil || strings.HasPrefix(l.By.Who.Unit.Name, row.Unit)
			if i < len(row.Cells) && row.Cells[i] != "" && isMeant {
				orders = append(orders, row.Unit+" was to "+row.Cells[i])
			}
		}
		if orders != nil {
			starts := cmp.Or(phase.Starts, "when ready")
			said = append(said, fmt.Sprintf("in %s (%s), %s", phase.Name, starts, strings.Join(orders, "; ")))
		}
	}
	return cmp.Or(sentences(said), "there was no plan")
}

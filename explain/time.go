package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
)

// heldIn searches a task and its steps breadth first, and returns the first that concerns the subject and is waiting on
// a condition, or nil.
func (m *moment) heldIn(t *facts.Task, who facts.Subject) *facts.Task {
	for queue := []*facts.Task{t}; len(queue) > 0; queue = queue[1:] {
		if m.HoldUp(queue[0]) != "" {
			return queue[0]
		}
		if queue[0].State(m.At).Status == event.Active {
			queue = append(queue, m.LiveSteps(queue[0], who.Unit)...)
		}
	}
	return nil
}

func (m *moment) heldStep(who facts.Subject) *facts.Task {
	duty := who.Unit.Duty(m.At)
	if duty != nil && who.Unit.Echelon != event.Company {
		return m.heldIn(duty.Root(), who)
	}
	return nil
}

func (m *moment) plan(side event.Side) order.Matrix {
	switch side {
	case event.Blue:
		return m.Header.BluePlan
	case event.Red:
		return m.Header.RedPlan
	default:
		return order.Matrix{}
	}
}

// phases lists the events of the phases that a side has begun.
func (m *moment) phases(side event.Side) facts.History {
	return slices.DeleteFunc(slices.Clone(m.Phases.Until(m.At)), func(e *event.Event) bool {
		return e.Body.(*event.Phase).Side != side
	})
}

func (m *moment) nextPhase(side event.Side) int {
	if e := m.phases(side).Last(); e != nil {
		return e.Body.(*event.Phase).Index + 1
	}
	return 0
}

// plannedLater looks through the phases still to come for a cell of the subject's that matches a question. It returns
// the phase's index and the cell's text, which is empty if there is no match.
func (m *moment) plannedLater(q question.Query) (index int, cell string) {
	plan := m.plan(q.Who.Side())
	for i := m.nextPhase(q.Who.Side()); i < len(plan.Phases); i++ {
		for _, row := range plan.Rows {
			ours := q.Who.Unit.Echelon == event.Company || strings.HasPrefix(
				text.Key(q.Who.Unit.Name),
				text.Key(row.Unit),
			)
			if ours && i < len(row.Cells) && m.isAboutCell(q, row.Cells[i]) {
				return i, row.Cells[i]
			}
		}
	}
	return 0, ""
}

func (m *moment) isAboutCell(q question.Query, cell string) bool {
	hasPlace := q.Place == nil || strings.Contains(text.Key(cell), text.Key(q.Place.Name))
	return hasPlace && q.Deed.Fit(m.gist(cell)) > 0
}

// isBusy reports whether a task still has something to do. It is false for a nil task.
func (m *moment) isBusy(t *facts.Task) bool {
	if t == nil {
		return false
	}
	s := t.State(m.At)
	return !s.Status.Ended() && !s.InPosition
}

// waiting answers what someone is waiting for.
func (m *moment) waiting(who facts.Subject) reply {
	said := reply{read: "What are you waiting for?"}
	u := who.Unit
	duty := u.Duty(m.At)
	held := m.heldStep(who)
	if held == nil && u.Echelon == event.Element && (duty == nil || !m.isBusy(duty.Root())) {
		held = m.heldStep(facts.Subject{Unit: u.Top()}) // its own step has not been handed to it yet
	}
	activity := narrate.Clauses(m.CommonActivities(u)...)
	if who.Person != nil {
		activity = m.ownReasonToStop(who)
	}

	switch {
	case held != nil:
		meanwhile := activity
		if first := m.awaited(held); first != nil {
			s := first.State(m.At)
			m.Cite(s.Since)
			meanwhile = narrate.Clauses(
				narrate.WithTargetAsIt(m.Progress(first, u), held),
				narrate.Clauses(m.CommonActivities(s.Unit)...),
			)
		}
		said.chain = m.Follow(m.Latest(held), u)
		said.hindsight = m.fate(held)
		lasted := "the wait has lasted " + (m.At - held.Created.Tick).Span()
		said.text = narrate.Sentences(m.Progress(held, u), meanwhile, lasted)

	case duty != nil && duty.Name == "wait" && !duty.State(m.At).Status.Ended():
		said.chain = m.Follow(m.Latest(duty), u)
		said.text = narrate.Sentences("we were ordered to "+duty.Text+" first", m.Origin(said.chain))

	case u.Echelon == event.Company || duty == nil || !m.isBusy(duty.Root()):
		if duty != nil {
			said.chain = m.Follow(m.Latest(duty), u)
		}
		said.text = narrate.Sentences(m.doing(who), m.awaitedPhase(who, &said))

	default:
		said.chain = m.Follow(m.Latest(duty), u)
		said.text = narrate.Sentences(
			narrate.Clauses("no step of ours is waiting", m.doing(who)),
			activity,
			m.lastWait(who),
		)
	}
	return said
}

// ownReasonToStop quotes a soldier who has chosen to stay still. It is empty if he has not.
func (m *moment) ownReasonToStop(who facts.Subject) string {
	e := who.Person.Decisions[event.TopicAction].Until(m.At).Last()
	if e == nil || !deeds["stop"].chosenIn(e) {
		return ""
	}
	deciding := narrate.Deciding(narrate.DecisionOf(e))
	if len(deciding) == 0 || !deciding[0].Holds() {
		return ""
	}
	return m.quoted(who, e, 1, m.Because(e, "I"))
}

// whyNotAwait answers why one unit did not wait for another.
func (m *moment) whyNotAwait(q question.Query) reply {
	duty := q.Who.Unit.Duty(m.At)
	other := q.Other.Name()
	first := m.awaited(m.heldStep(q.Who))
	if duty == nil || first != nil && first.State(m.At).Unit == q.Other.Unit {
		return m.waiting(q.Who)
	}
	chain := m.Follow(m.Latest(duty), q.Who.Unit)
	return reply{read: "Why didn't you wait for " + other + "?", chain: chain, text: narrate.Sentences(
		fmt.Sprintf(
			"nothing in our task to %s is waiting on %s; it takes a phase of the plan to hold one unit for another",
			duty.Root().Text,
			other,
		),
		m.Origin(chain),
	)}
}

// awaitedPhase says what the next phase waits for.
func (m *moment) awaitedPhase(who facts.Subject, said *reply) string {
	side := who.Side()
	plan := m.plan(side)
	next := m.nextPhase(side)
	if next >= len(plan.Phases) {
		return "the plan has no more phases, so it is for the commander to say what comes next"
	}
	phase := plan.Phases[next]
	starts := cmp.Or(phase.Starts, "when ready")
	waitsForAll := strings.Contains(strings.ToLower(starts), "ready")
	waiting := fmt.Sprintf("we are waiting for the %s phase, which starts %s", phase.Name, starts)
	begun := m.phases(side)

	var busy []string
	for _, u := range m.Units {
		if u.Side != side || !u.IsTop() {
			continue
		}
		t := u.Duty(m.At)
		if !m.isBusy(t) {
			continue
		}
		m.Cite(t.State(m.At).Since)
		busy = append(busy, u.Name+" is still "+t.Doing)
		if len(busy) == 1 && next > 0 && waitsForAll {
			link := facts.Link{Event: begun.Last(), Text: text.Capital(waiting)}
			said.chain = slices.Insert(m.Follow(m.Latest(t), who.Unit), 0, link)
		}
	}

	if all := m.review.at(event.Latest).phases(side); len(all) > len(begun) {
		e := all[len(begun)]
		said.hindsight = fmt.Sprintf("%s began at %s", e.Body.(*event.Phase).Name, e.Tick)
	}
	if len(busy) > 0 && waitsForAll {
		waiting += "; " + text.List(busy, "and")
	}
	return waiting
}

// lastWait describes the longest finished wait among the steps of the subject's present task.
func (m *moment) lastWait(who facts.Subject) (text string) {
	most := 10 * event.Second
	root := who.Unit.Duty(m.At).Root()
	for _, t := range root.Steps {
		started := t.State(m.At).Started
		if started == nil || started.Tick-t.Created.Tick <= most {
			continue
		}
		then := m.review.at(started.Tick - 1)
		if then.HoldUp(t) != "" {
			m.Cite(t.Decision(event.TopicStart, then.At), started)
			most = started.Tick - t.Created.Tick
			text = fmt.Sprintf(
				"we did wait %s to %s, until %s, because %s",
				(started.Tick - t.Created.Tick).Span(),
				t.Text,
				started.Tick,
				then.HoldUp(t),
			)
		}
	}
	return text
}

// span returns when a task was given, and when it ended or got into position. If it has done neither, the span runs to
// the present.
func (m *moment) span(t *facts.Task) (from, to event.Tick) {
	for _, e := range t.Updates.Until(m.At) {
		s := e.Body.(*event.TaskUpdated)
		if s.Status.Ended() || s.InPosition {
			return t.Created.Tick, e.Tick
		}
	}
	return t.Created.Tick, m.At
}

// stretch is the time that was spent on one activity, with the first event that shows it.
type stretch struct {
	on    string
	spent event.Tick
	first *event.Event
}

// timeTaken answers where the time went in a unit's task, or in a company's phases.
func (m *moment) timeTaken(q question.Query) reply {
	roots := slices.DeleteFunc(m.tasksOf(q.Who), func(t *facts.Task) bool { return t.Above != nil })
	if len(roots) == 0 {
		return reply{read: plainWords[question.Time], text: "We have had no task yet."}
	}
	if t, _ := m.named(q, roots, m.length); t != nil {
		return m.timeInTask(t)
	}
	if q.Who.Unit.Echelon == event.Company && len(m.phases(q.Who.Side())) > 1 {
		return m.timeInPhases(q.Who, roots)
	}
	if duty := q.Who.Unit.Duty(m.At); duty != nil && m.length(duty.Root()) >= int(event.Minute) {
		return m.timeInTask(duty.Root())
	}
	return m.timeInTask(slices.MaxFunc(roots, func(a, b *facts.Task) int { return m.length(a) - m.length(b) }))
}

// length returns the ticks that a task has taken.
func (m *moment) length(t *facts.Task) int {
	from, to := m.span(t)
	return int(to - from)
}

func (m *moment) timeInTask(t *facts.Task) reply {
	said := reply{read: plainWords[question.Time], hindsight: m.fate(t)}
	from, to := m.span(t)
	m.Cite(t.Created)
	all := m.stretches(t, from, to)
	parts := m.largestFirst(all, &said)

	wentSmoothly := len(all) > 0 && all[0].on == t.Doing && 10*all[0].spent >= 9*(to-from)
	if wentSmoothly {
		parts = "next to none of that went on waiting or under fire"
		if lengthM := m.wayTaken(t, to); lengthM > 0 {
			parts += fmt.Sprintf("; the way was %.0f m long", lengthM)
		}
	}

	opening := fmt.Sprintf("%s took %s, from %s to %s", t.Doing, (to - from).Span(), from, to)
	if m.isBusy(t) && to == m.At {
		opening = fmt.Sprintf("%s has taken %s so far, since %s", t.Doing, (to - from).Span(), from)
	}
	said.text = narrate.Sentences(opening, parts)
	return said
}

// wayTaken returns the distance of a task's routes up to a time. Each route counts as far as the point where the next
// begins, and the last counts in full. Steps that other units carry out are left out.
func (m *moment) wayTaken(t *facts.Task, until event.Tick) (lengthM float64) {
	var routes facts.History
	for todo := []*facts.Task{t}; len(todo) > 0; todo = todo[1:] {
		if todo[0].Unit == t.Unit {
			routes = append(routes, todo[0].Routes.Until(until)...)
			todo = append(todo, todo[0].Steps...)
		}
	}
	slices.SortFunc(routes, func(a, b *event.Event) int { return int(a.ID - b.ID) })
	for i, e := range routes {
		m.Cite(e)
		route := e.Body.(*event.Route)
		lengthM += route.Length
		if i+1 < len(routes) {
			next := routes[i+1].Body.(*event.Route)
			lengthM -= min(route.Length, route.Points.Path().From(next.Points[0]).Len())
		}
	}
	return lengthM
}

func (m *moment) largestFirst(all []stretch, said *reply) string {
	const most = 4
	slices.SortStableFunc(all, func(a, b stretch) int { return int(b.spent - a.spent) })
	var parts []string
	for _, s := range all[:min(len(all), most)] {
		parts = append(parts, fmt.Sprintf("%s for %s", s.on, s.spent.Span()))
		said.chain = append(said.chain, facts.Link{Event: s.first, Text: text.Capital(parts[len(parts)-1])})
	}
	if len(parts) == 0 {
		return ""
	}
	return "we were " + text.List(parts, "and")
}

// stretches samples what a task's people were doing between two times, and totals the time for each activity.
func (m *moment) stretches(t *facts.Task, from, to event.Tick) (all []stretch) {
	const mostSamples = 150
	step := max(event.Second, (to-from)/mostSamples)
	for at := from; at < to; at += step {
		on, e := m.review.at(min(to, at+step/2)).occupation(t)
		i := slices.IndexFunc(all, func(s stretch) bool { return s.on == on })
		if i < 0 {
			i = len(all)
			all = append(all, stretch{on: on, first: e})
		}
		all[i].spent += min(step, to-at)
	}
	return slices.DeleteFunc(all, func(s stretch) bool { return s.spent < event.Second })
}

// occupation says what a task's time is being spent on: being under fire, a step that waits, or the step under way.
func (m *moment) occupation(t *facts.Task) (string, *event.Event) {
	var people []*facts.Person
	for _, id := range t.State(m.At).Members {
		if p := m.Person(id); p != nil {
			people = append(people, p)
		}
	}
	now := m.current(people, event.TopicAction)
	holdUps := []struct {
		on      string
		options []string
	}{
		{
			on: "pinned by fire",
			options: []string{
				"stay down", "crawl away", "crawl to cover", "go to ground", "wait for a lead", "take cover",
			},
		},
		{on: "halted to fight", options: []string{"halt and fight"}},
	}
	for _, held := range holdUps {
		under := slices.DeleteFunc(slices.Clone(now), func(e *event.Event) bool {
			return !slices.Contains(held.options, narrate.DecisionOf(e).Choice)
		})
		if 3*len(under) > len(now) {
			return held.on, under[0]
		}
	}
	steps := m.Steps(t)
	for _, step := range slices.Backward(steps) { // the last step under way is the one that the rest lead up to
		s := step.State(m.At)
		first := m.awaited(step)
		if first != nil && first.State(m.At).Unit != s.Unit { // a unit does not wait for itself
			return fmt.Sprintf("waiting for %s to %s", first.State(m.At).Unit.Short(), first.Text), s.Since
		}
		if s.Status == event.Active && !s.InPosition {
			return step.Doing, s.Since
		}
	}
	held := m.HoldUp(t)
	if held != "" {
		return "waiting to begin", t.State(m.At).Since
	}
	return t.Doing, t.State(m.At).Since
}

func (m *moment) timeInPhases(who facts.Subject, roots []*facts.Task) reply {
	said := reply{read: "What took so long?"}
	begun := m.phases(who.Side())
	var all []stretch
	for i, e := range begun {
		until := m.At
		last := event.Never
		on := "in " + e.Body.(*event.Phase).Name
		if i+1 < len(begun) {
			until = begun[i+1].Tick
		}
		slowest := ""
		for _, t := range roots {
			from, to := m.span(t)
			if from >= e.Tick && from < until && to > last {
				slowest = fmt.Sprintf(" (%s was slowest, %s)", t.State(m.At).Unit.Name, t.Doing)
				last = to
			}
		}
		all = append(all, stretch{on: on + slowest, spent: until - e.Tick, first: e})
	}
	said.text = narrate.Sentences(fmt.Sprintf("we have been at it for %s", m.At.Span()), m.largestFirst(all, &said))
	return said
}

package explain

import (
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// orderedPart returns the latest order to the subject that includes what a question asks about, and that clause of the
// order. It looks only at clauses that have not become tasks.
func (m *moment) orderedPart(q question.Query) (given *event.Event, part string) {
	if len(q.Deed) == 0 {
		return nil, ""
	}
	for _, e := range slices.Backward(m.Orders.Until(m.At)) {
		o := e.Body.(*event.Order)
		if o.Side != q.Who.Side() || o.Source == event.FromInstructor || !m.addressedTo(o, q.Who.Unit) {
			continue
		}
		if len(m.tasksGivenBy(e)) == 0 && m.refusalOf(e) == nil {
			continue // it was no task, and has been carried out
		}
		for i, part := range strings.Split(o.Text, " then ") {
			elsewhere := q.Place != nil && !strings.Contains(text.Key(part), text.Key(q.Place.Name))
			if q.Deed.Fit(m.gist(part)) > 0 && !elsewhere && i >= len(m.tasksGivenBy(e)) {
				return e, part
			}
		}
	}
	return nil, ""
}

func (m *moment) addressedTo(o *event.Order, u *facts.Unit) bool {
	for ; u != nil; u = u.Above {
		if o.Unit == u.Unit {
			return true
		}
	}
	return o.Unit == 0
}

// tasksGivenBy lists the tasks that the clauses of an order have become, in order. It leaves out drills, and the tasks
// that a unit falls back on after giving one up.
func (m *moment) tasksGivenBy(order *event.Event) []*facts.Task {
	var given []*facts.Task
	for _, u := range m.Units {
		for _, t := range u.Tasks {
			ordered := t.Above == nil && t.Created.Cause == order.ID && t.Created.Tick <= m.At
			if ordered && t.Decision(event.TopicDrill, m.At) == nil {
				given = append(given, t)
			}
		}
	}
	slices.SortFunc(given, func(a, b *facts.Task) int { return int(a.Created.ID - b.Created.ID) })
	return slices.Compact(given)
}

// refusalOf returns the message that turned an order down before it became a task, or nil.
func (m *moment) refusalOf(order *event.Event) *event.Event {
	for _, e := range m.Radio.Until(m.At) {
		if e.Cause == order.ID && e.Body.(*event.Radio).Kind == event.RadioUnable {
			return e
		}
	}
	return nil
}

// neverBegun answers for a part of an order that did not become a task.
func (m *moment) neverBegun(who facts.Subject, order *event.Event, part string) reply {
	said := reply{read: "Why didn't you " + part + "?"}
	ordered := fmt.Sprintf("we were ordered at %s to %s", order.Tick, part)
	m.Cite(order)
	tasks := m.tasksGivenBy(order)
	if len(tasks) == 0 {
		refusal := m.refusalOf(order)
		said.chain = m.Follow(refusal, who.Unit)
		said.text = narrate.Sentences(ordered+", and could not", refusal.Body.(*event.Radio).Text)
		return said
	}

	before := tasks[len(tasks)-1]
	said.chain = m.Follow(m.Latest(before), who.Unit)
	dropped := ""
	if before.State(m.At).Status.Ended() {
		dropped = "the rest of the order went with it"
	}
	said.text = narrate.Sentences(ordered+", but only after "+before.Doing, m.Progress(before, who.Unit), dropped)
	return said
}

package explain

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/model/event"
)

// awaited returns the sibling step that will meet the condition for which a held-up step is waiting, or nil.
func (m *moment) awaited(held *facts.Task) *facts.Task {
	if held == nil || held.Above == nil || held.Decision(event.TopicStart, m.At) == nil {
		return nil
	}
	for _, c := range narrate.Refusals(narrate.DecisionOf(held.Decision(event.TopicStart, m.At)), event.OptionStart) {
		for _, step := range held.Above.StepsAt(m.At) {
			if step != held && m.Words.Tasks[step.Name].Achieves == c.Condition && step.Target == c.Target {
				return step
			}
		}
	}
	return nil
}

// ordering says that the task first must come before the task then, because it achieves a condition that then needs.
type ordering struct{ first, then, need string }

// orderings lists every ordering in the recording's doctrine.
func (m *moment) orderings() (all []ordering) {
	names := slices.Sorted(maps.Keys(m.Words.Tasks))
	for _, first := range names {
		for _, then := range names {
			need := m.Words.Tasks[first].Achieves
			if slices.Contains(m.Words.Tasks[then].Needs, need) {
				all = append(all, ordering{first, then, need})
			}
		}
	}
	return all
}

// doctrine answers why one step comes before another.
func (m *moment) doctrine(q question.Query) reply {
	tasks := m.tasksOf(q.Who)
	says := func(name string) question.Gist { return m.gist(name + " " + m.Words.Tasks[name].Says) }
	var best ordering
	var bestWaiter *facts.Task
	var bestScore []int
	for _, o := range m.orderings() {
		fit := max(2*q.Deed.Fit(says(o.first)), q.Deed.Fit(says(o.then)), q.Deed.Fit(m.gist(o.need)))
		waiter := m.waiterIn(o, tasks)
		isInPlay := len(q.Deed) == 0 && waiter != nil
		if fit <= 0 && !isInPlay {
			continue
		}

		score := []int{fit, m.bearing(waiter), len(m.Words.Conditions[o.need].Because)}
		if slices.Compare(score, bestScore) > 0 {
			best = o
			bestWaiter = waiter
			bestScore = score
		}
	}
	if bestScore == nil {
		return m.noOrdering(q)
	}
	return m.explainOrdering(q, best, bestWaiter)
}

// waiterIn returns one of the tasks that has had to check an ordering's need, preferring one that is held up. It
// returns nil if there is none.
func (m *moment) waiterIn(o ordering, tasks []*facts.Task) *facts.Task {
	var waiter *facts.Task
	for _, t := range tasks {
		if waiter != nil && m.HoldUp(waiter) != "" {
			break
		}
		if t.Name == o.then && m.needOf(t, o.need) != nil {
			waiter = t
		}
	}
	return waiter
}

// bearing ranks an ordering by its relevance now, given its waiter: 0 with no waiter, 1 with a waiter that is not held
// up, and 2 with one that is.
func (m *moment) bearing(waiter *facts.Task) int {
	switch {
	case waiter == nil:
		return 0
	case m.HoldUp(waiter) == "":
		return 1
	default:
		return 2
	}
}

// needOf returns a task's latest decision on whether to start, if that decision checked the need, or else nil.
func (m *moment) needOf(t *facts.Task, need string) *event.Event {
	e := t.Decision(event.TopicStart, m.At)
	if e == nil || !slices.ContainsFunc(narrate.DecisionOf(e).Options, func(o event.Option) bool {
		return o.Name == event.OptionStart && slices.ContainsFunc(o.Conditions, func(c event.Check) bool {
			return c.Condition == need
		})
	}) {
		return nil
	}
	return e
}

func (m *moment) explainOrdering(q question.Query, o ordering, waiter *facts.Task) reply {
	term := m.Words.Conditions[o.need]
	first, then := o.first, o.then
	need := strings.NewReplacer("{target}", "the place", "{unit}", "the unit").Replace(term.Says)
	measured := "we have had no such task"

	var said reply
	if waiter != nil {
		e := m.needOf(waiter, o.need)
		check := startCheck(narrate.DecisionOf(e), o.need)
		first = cmp.Or(m.siblingOf(waiter, o.first, check.Target), first)
		then = waiter.Text
		need = strings.NewReplacer("{target}", check.Target, "{unit}", m.Decider(e)).Replace(term.Says)
		measured = fmt.Sprintf("at %s %s", e.Tick, m.Words.Full(check, m.Decider(e)))
		said.chain = m.Follow(e, q.Who.Unit)
		said.hindsight = m.fate(waiter)
	}

	reason := principle(term.Because, term.Source)
	if reason == "" {
		reason = fmt.Sprintf("the doctrine gives no reason for that (%s, line %d)", term.Source.File, term.Source.Line)
	}
	rule := fmt.Sprintf("doctrine does not let us %s until %s, and the step to %s brings that about", then, need, first)
	said.read = "Why " + first + " first?"
	said.text = narrate.Sentences(rule, reason, measured)
	return said
}

// startCheck returns the check of a condition in a decision on whether to start. The decision must include that check.
func startCheck(d *event.Decision, condition string) event.Check {
	start := slices.IndexFunc(d.Options, func(o event.Option) bool { return o.Name == event.OptionStart })
	checks := d.Options[start].Conditions
	return checks[slices.IndexFunc(checks, func(c event.Check) bool { return c.Condition == condition })]
}

// siblingOf returns the text of the latest sibling step of t that has the given name and target. It is empty if there
// is none.
func (m *moment) siblingOf(t *facts.Task, name, target string) string {
	if t.Above == nil {
		return ""
	}
	for _, step := range slices.Backward(t.Above.Steps) {
		if step.Name == name && step.Target == target && step.Created.Tick <= m.At {
			return step.Text
		}
	}
	return ""
}

// noOrdering answers when no need of the doctrine puts the deed first.
func (m *moment) noOrdering(q question.Query) reply {
	said := reply{read: "What does doctrine say?"}
	t, _ := m.named(q, m.tasksOf(q.Who), allAlike)
	if len(q.Deed) == 0 {
		t = q.Who.Unit.Duty(m.At)
	}
	if t == nil {
		said.text = narrate.Sentences("the doctrine in this recording puts no such step before another", m.doing(q.Who))
		return said
	}
	said.chain = m.Follow(m.Latest(t), q.Who.Unit)
	source := m.Words.Tasks[t.Name].Source
	said.read = "Why " + t.Text + " first?"
	said.text = narrate.Sentences(
		fmt.Sprintf(
			"no need of the doctrine puts the task to %s (%s, line %d) before another",
			t.Text,
			source.File,
			source.Line,
		),
		m.Choices(t),
		m.Origin(said.chain),
	)
	return said
}

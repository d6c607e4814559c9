package explain

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/model/event"
)

// awaited returns the step that is to bring about what another waits for, or nil.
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

// ordering is one task that must come before another, and the need that makes it so.
type ordering struct{ first, then, need string }

// orderings lists them all, for the doctrine in the recording.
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
	var waiter *facts.Task
	var most []int
	for _, o := range m.orderings() {
		var met *facts.Task
		for _, t := range tasks {
			if t.Name == o.then && m.needOf(t, o.need) != nil && (met == nil || m.HoldUp(met) == "") {
				met = t
			}
		}
		score := []int{
			max(2*q.Deed.Fit(says(o.first)), q.Deed.Fit(says(o.then)), q.Deed.Fit(m.gist(o.need))), int(event.Truth(met != nil && m.HoldUp(met) != "")), int(event.Truth(met != nil)),
			len(m.Words.Conditions[o.need].Because),
		}
		if (score[0] > 0 || len(q.Deed) == 0 && met != nil) && slices.Compare(score, most) > 0 {
			best = o
			waiter = met
			most = score
		}
	}
	if most == nil {
		return m.noOrdering(q)
	}
	return m.explainOrdering(q, best, waiter)
}

// needOf returns the latest decision in which a task measured a need, or nil.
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
	general := strings.NewReplacer("{target}", "the place", "{unit}", "the unit")
	first := o.first
	then := o.then
	need := general.Replace(term.Says)
	said := reply{}
	measured := "we have had no such task"
	if waiter != nil {
		e := m.needOf(waiter, o.need)
		start := narrate.DecisionOf(e).Options[slices.IndexFunc(narrate.DecisionOf(e).Options, func(o event.Option) bool {
			return o.Name == event.OptionStart
		})]
		check := start.Conditions[slices.IndexFunc(start.Conditions, func(c event.Check) bool {
			return c.Condition == o.need
		})]
		then = waiter.Text
		need = strings.NewReplacer("{target}", check.Target, "{unit}", m.Decider(e)).Replace(term.Says)
		measured, said.chain, said.hindsight = fmt.Sprintf("at %s %s", e.Tick, m.Words.Full(check, m.Decider(e))), m.Follow(e, q.Who.Unit), m.fate(waiter)
		for i := 0; waiter.Above != nil && i < len(waiter.Above.Steps); i++ {
			step := waiter.Above.Steps[i]
			if step.Name == o.first && step.Target == check.Target && step.Created.Tick <= m.At {
				first = step.Text
			}
		}
	}
	reason := principle(term.Because, term.Source)
	if reason == "" {
		reason = fmt.Sprintf("the doctrine gives no reason for that (%s, line %d)", term.Source.File, term.Source.Line)
	}
	said.read = "Why " + first + " first?"
	said.text = narrate.Sentences(fmt.Sprintf("doctrine does not let us %s until %s, and the step to %s brings that about", then, need, first), reason, measured)
	return said
}

// noOrdering answers when no need of the doctrine puts the deed first.
func (m *moment) noOrdering(q question.Query) reply {
	said := reply{read: "What does doctrine say?"}
	t, _ := m.named(q, m.tasksOf(q.Who), func(*facts.Task) int { return 0 })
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
	said.text = narrate.Sentences(fmt.Sprintf("no need of the doctrine puts the task to %s (%s, line %d) before another", t.Text, source.File, source.Line), m.Choices(t), m.Origin(said.chain))
	return said
}

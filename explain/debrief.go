package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"hotwash/explain/facts"
	"hotwash/explain/findings"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// Finding is a teaching point that was found in a run.
type Finding = findings.Finding

// Findings lists the faults, costliest first, and then what was done well. The error names any script that failed; the
// rest are still listed. They are looked for only once.
func (r *Review) Findings() ([]Finding, error) {
	r.found.once.Do(func() { r.found.all, r.found.err = findings.Find(r.recording, r.facts) })
	return slices.Clone(r.found.all), r.found.err
}

// foundOnce keeps a recording's findings.
type foundOnce struct {
	once sync.Once
	all  []Finding
	err  error
}

// Step is one step of a guided review.
type Step struct {
	// Stage is what was planned, what happened, why, or what to do better.
	Stage, Text string
	// T and Unit are the time and the unit to look at. Unit may be empty.
	T    float64
	Unit string
}

// mostFaults is how many faults a debrief covers.
const mostFaults = 3

// Debrief steps through what was planned, what happened, why, and what to do better.
func (r *Review) Debrief(found []Finding) []Step {
	const nothingStoodOut = "Nothing stood out. Try it with other dice, to see how much was luck."
	m := r.at(r.end())
	end := m.At.Seconds()
	cells := r.Cells()
	steps := []Step{
		{Stage: "What was planned", T: r.recording.Start().Seconds(), Text: m.whatWasPlanned(cells)},
		{Stage: "What happened", T: end, Text: m.whatHappened(cells)},
	}
	if company, err := r.Find(""); err == nil {
		steps = append(steps, Step{Stage: "Why", T: end, Text: m.outcome(question.Query{Who: company}).text})
	}

	var advice []string
	for i, f := range found {
		isFirstGood := f.Good && i > 0 && !found[i-1].Good
		if i >= mostFaults && !isFirstGood {
			continue
		}
		steps = append(steps, Step{Stage: "Why", T: f.T, Unit: f.Unit, Text: f.Name + ". " + f.Text})
		if !f.Good && !slices.Contains(advice, f.Advice) {
			advice = append(advice, f.Advice)
		}
	}
	lessons := narrate.Sentences(append(advice, r.header.Lesson)...)
	return append(steps, Step{Stage: "What to do better", T: end, Text: cmp.Or(lessons, nothingStoodOut)})
}

func (m *moment) whatWasPlanned(cells []Cell) string {
	const mostPhases = 4
	var planned []string
	for _, phase := range m.Header.BluePlan.Phases {
		var orders []string
		for _, c := range cells {
			if c.Phase == phase.Name {
				orders = append(orders, c.Unit+" to "+c.Order)
			}
		}
		if len(orders) > 0 && len(planned) < mostPhases {
			planned = append(planned, phase.Name+": "+text.List(orders, "and"))
		}
	}
	return narrate.Sentences(slices.Insert(planned, 0, m.MissionParagraph())...)
}

func (m *moment) whatHappened(cells []Cell) string {
	var strayed []string
	for _, c := range cells {
		wentWrong := c.Fate == string(event.Abandoned) || c.Fate == "unfinished" || c.Fate == "not reached"
		if wentWrong && len(strayed) < mostFaults {
			clause := fmt.Sprintf("%s's order to %s was %s: %s", c.Unit, c.Order, c.Fate, c.Reason)
			strayed = append(strayed, strings.TrimSuffix(clause, ": "))
		}
	}

	return narrate.Sentences(m.tollOfBoth(), cmp.Or(narrate.Clauses(strayed...), "no order of the plan was given up"))
}

func (m *moment) tollOfBoth() string {
	blue := TotalsOf(m.Side(event.Blue))
	red := TotalsOf(m.Side(event.Red))
	return fmt.Sprintf("in %s we lost %d of %d, and the enemy %d of %d",
		m.At.Span(), blue.Killed+blue.Wounded, blue.Strength, red.Killed+red.Wounded+red.Surrendered, red.Strength)
}

// AtKeyEvent puts the question that a key event raises to whoever it is about.
func (r *Review) AtKeyEvent(k facts.KeyEvent) Answer {
	m := r.at(k.Event.Tick)
	q := question.Query{Who: k.Who}
	switch k.Event.Body.(type) {
	case *event.Casualty, *event.Damage:
		return m.answer(k.Who, m.harmTo(q))
	case *event.Fire:
		q.Deed = question.GistOf("fire")
	case *event.TaskUpdated:
		if k.Kind == facts.TaskCompleted {
			return m.answer(k.Who, m.timeTaken(q))
		}
	}
	return m.answer(k.Who, m.whyDid(q))
}

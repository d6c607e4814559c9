package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/findings"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// Finding is a teaching point that was found in a run.
type Finding = findings.Finding

// Findings lists the faults, costliest first, and then what was done well. The error names any script that failed; the rest are still listed.
func (r *Review) Findings() ([]Finding, error) { return findings.Find(r.recording, r.facts) }

// Step is one step of a guided review.
type Step struct {
	// Stage is what was planned, what happened, why, or what to do better.
	Stage, Text string
	// T and Unit are the time and the unit to look at. Unit may be empty.
	T    float64
	Unit string
}

// Debrief steps through what was planned, what happened, why, and what to do better.
func (r *Review) Debrief(found []Finding) []Step {
	const mostFaults = 3
	m := r.at(r.end())
	start := r.recording.Start().Seconds()
	var planned, strayed []string
	cells := r.Cells()
	for _, phase := range r.header.BluePlan.Phases {
		var orders []string
		for _, c := range cells {
			if c.Phase == phase.Name {
				orders = append(orders, c.Unit+" to "+c.Order)
			}
		}
		if len(orders) > 0 && len(planned) < 4 {
			planned = append(planned, phase.Name+": "+text.List(orders, "and"))
		}
	}
	steps := []Step{{Stage: "What was planned", T: start, Text: narrate.Sentences(append([]string{m.MissionParagraph()}, planned...)...)}}
	for _, c := range cells {
		if (c.Fate == string(event.Abandoned) || c.Fate == "unfinished" || c.Fate == "not reached") && len(strayed) < mostFaults {
			strayed = append(strayed, strings.TrimSuffix(fmt.Sprintf("%s's order to %s was %s: %s", c.Unit, c.Order, c.Fate, c.Reason), ": "))
		}
	}
	blue := TotalsOf(r.facts.Side(event.Blue))
	red := TotalsOf(r.facts.Side(event.Red))
	steps = append(steps, Step{Stage: "What happened", T: m.At.Seconds(), Text: narrate.Sentences(
		fmt.Sprintf("in %s we lost %d of %d, and the enemy %d of %d", m.At.Span(), blue.Killed+blue.Wounded, blue.Strength, red.Killed+red.Wounded+red.Surrendered, red.Strength),
		cmp.Or(narrate.Clauses(strayed...), "no order of the plan was given up"))})
	if who, err := r.Find(""); err == nil {
		steps = append(steps, Step{Stage: "Why", T: m.At.Seconds(), Text: m.outcome(question.Query{Who: who}).text})
	}
	var advice []string
	for i, f := range found {
		if i < mostFaults || f.Good && !found[i-1].Good {
			steps = append(steps, Step{Stage: "Why", T: f.T, Unit: f.Unit, Text: f.Name + ". " + f.Text})
			if !f.Good && !slices.Contains(advice, f.Advice) {
				advice = append(advice, f.Advice)
			}
		}
	}
	return append(steps, Step{Stage: "What to do better", T: m.At.Seconds(), Text: cmp.Or(narrate.Sentences(append(advice, r.header.Lesson)...), "Nothing stood out. Try it with other dice, to see how much was luck.")})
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

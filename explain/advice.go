package explain

import (
	"cmp"
	"slices"
	"strings"

	"hotwash/explain/ledger"
	"hotwash/explain/lookup"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
)

// This file answers the questions that ask for a judgement.

// Advice is what to improve and what to sustain, each the costliest first. Luck says how much of the result was that.
type Advice struct {
	Improve, Sustain []string
	Luck             string
}

// Tutor is what a review can call on beyond its recording. Any of it may be nil.
type Tutor struct {
	// Advice is the coach's. It reports false if he has nothing to say yet, and the findings are then given instead.
	Advice func() (Advice, bool)
	// SamplePlan returns the mission's, which is empty if it has none.
	SamplePlan func() order.Matrix
	// Comparison says how the run's plan does beside that one, or is empty.
	Comparison func() string
}

// SetTutor gives the review someone to put questions of advice, of luck and of the school solution to.
func (r *Review) SetTutor(t Tutor) { r.tutor = t }

func isForTheCoach(l question.Lookup) bool {
	return l.IsAbout("advice", "luck", "school", "followed")
}

// isOver reports whether a question is asked of the end of a recording.
func (m *moment) isOver() bool { return m.review.recording != nil && m.At >= m.review.recording.End() }

// isDecided reports whether the mission had been won or lost by the time asked.
func (m *moment) isDecided() bool {
	return m.End != nil && m.End.Tick <= m.At && endOf(m.End).Outcome != event.Unfinished
}

func (m *moment) hasFailed() bool { return m.End != nil && endOf(m.End).Outcome == event.Failure }

// findings returns the run's. It must be over.
func (m *moment) findings() []Finding {
	found, _ := m.review.Findings() // the report names any that failed
	return found
}

// chiefFinding gives the costliest finding of a run that blue has lost, beside why it failed.
func (m *moment) chiefFinding() string {
	if !m.isOver() || !m.hasFailed() {
		return ""
	}
	if found := m.findings(); len(found) > 0 && !found[0].Good {
		return "the chief fault: " + found[0].Text
	}
	return ""
}

// untestedAdvice gives the first few findings of each sort.
func (m *moment) untestedAdvice() (a Advice) {
	const most = 3
	var names []string
	for _, f := range m.findings() {
		into := &a.Improve
		if f.Good {
			into = &a.Sustain
		}
		if len(*into) < most && !slices.Contains(names, f.Name) {
			names = append(names, f.Name)
			*into = append(*into, f.Text+" "+f.Advice)
			m.Cite(m.Event(f.Evidence[0]))
		}
	}
	a.Luck = "only the coach's reruns can tell luck from judgement"
	return a
}

// bestAdvice is the coach's, with the findings where he has nothing.
func (m *moment) bestAdvice() Advice {
	a := m.untestedAdvice()
	if m.review.tutor.Advice == nil {
		return a
	}
	proved, isReady := m.review.tutor.Advice()
	if !isReady {
		return a
	}
	if proved.Sustain == nil {
		proved.Sustain = a.Sustain
	}
	if proved.Improve == nil && a.Improve != nil {
		const untested = "No change was clearly better in the reruns, so these are untested."
		proved.Improve = slices.Insert(a.Improve, 0, untested)
	}
	return proved
}

func (m *moment) advice(l question.Lookup) string {
	switch {
	case !m.isOver():
		return "that is for the review, at the end of the run"
	case l.Topic == "followed":
		return narrate.Sentences(m.keptToPlan(), m.chiefFinding(), m.Header.ParagraphPart("Intent"))
	case l.Topic == "school":
		return narrate.Sentences(m.comparison(), cmp.Or(m.schoolSolution(), "this mission has no sample plan"))
	}

	a := m.bestAdvice()
	improve, sustain := "nothing stood out as a fault", ""
	switch {
	case a.Improve != nil:
		improve = "to improve: " + strings.Join(a.Improve, " ")
	case m.hasFailed() && m.Header.Lesson != "":
		improve = m.Header.Lesson
	default:
		improve = narrate.Sentences(improve, m.tollOfBoth())
	}
	if a.Sustain != nil {
		sustain = "to sustain: " + strings.Join(a.Sustain, " ")
	}
	lesson := ""
	if m.Header.Lesson != "" {
		lesson = "the mission's own lesson: " + m.Header.Lesson
	}

	switch {
	case l.Topic == "luck":
		return narrate.Sentences(a.Luck, improve)
	case l.IsOfPraise && !m.hasFailed():
		return narrate.Sentences(cmp.Or(sustain, m.howItWasDone()), m.tollOfBoth(), lesson)
	case l.IsOfPraise:
		return cmp.Or(sustain, "nothing stood out as well done")
	case m.hasFailed():
		return narrate.Sentences(improve, sustain, m.asItWas(l), cmp.Or(m.schoolSolution(), lesson))
	}
	if l.Means != nil {
		return narrate.Sentences(m.asItWas(l), improve, lesson)
	}
	return narrate.Sentences(improve, cmp.Or(sustain, m.howItWasDone()), m.asItWas(l), lesson)
}

// howItWasDone tells how blue's orders went, for a run that was won with nothing singled out for praise.
func (m *moment) howItWasDone() string {
	orders := question.Clause{Topic: "task", Filter: ledger.Filter{Deed: ledger.Task, By: ledger.SideParty(event.Blue)}}
	return "no one thing stood out, but this worked: " + m.desk(m.company()).
		Answer(question.Lookup{Clause: orders}).
		Text
}

// keptToPlan says which orders of the plan were not carried out, and how it all ended.
func (m *moment) keptToPlan() string {
	result := m.desk(m.company()).Answer(question.Lookup{Clause: question.Clause{Topic: "outcome"}}).Text
	isGivenUp := func(c Cell) bool { return c.Fate == string(event.Abandoned) || c.Fate == "not reached" }
	if cells := m.review.Cells(); m.hasFailed() || slices.ContainsFunc(cells, isGivenUp) {
		return narrate.Sentences(m.whatHappened(cells), result)
	}
	return narrate.Sentences("no order of the plan was given up", result, m.tollOfBoth())
}

// asItWas gives what the record has on the unit or the place that advice is asked about, or is empty.
func (m *moment) asItWas(l question.Lookup) string {
	if l.Means != nil {
		used := l.Clause
		used.Topic, used.Deed = "effect", ledger.Shot
		return "as it was: " + m.desk(m.company()).Answer(question.Lookup{Clause: used}).Text
	}
	l.Words = nil
	if party := l.Subject(); party.People != nil {
		l.Words = append(l.Words, party.Name)
	}
	if l.Place != nil {
		l.Words = append(l.Words, l.Place.Name)
	}
	if nearest := m.desk(m.company()).Nearest(l).Text; nearest != "" {
		return "as it was: " + nearest
	}
	return ""
}

// schoolSolution outlines the mission's sample plan, or is empty if that is not to be had.
func (m *moment) schoolSolution() string {
	if m.review.tutor.SamplePlan == nil {
		return ""
	}
	if outline := lookup.Outline(m.review.tutor.SamplePlan(), ledger.Party{}); outline != "" {
		return "the school solution: " + outline
	}
	return ""
}

func (m *moment) comparison() string {
	if m.review.tutor.Comparison == nil {
		return ""
	}
	return m.review.tutor.Comparison()
}

package explain

import (
	"slices"
	"strings"

	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/model/event"
)

// Advice is what to improve and what to sustain, each the costliest first. Luck says how much of the result was that.
type Advice struct {
	Improve, Sustain []string
	Luck             string
}

// SetCoach has questions of advice and of luck go to a coach, which reports false if it has nothing to say yet. Without
// one they are answered from the findings.
func (r *Review) SetCoach(coach func() (Advice, bool)) { r.coach = coach }

// isOver reports whether a question is asked of the end of a recording.
func (m *moment) isOver() bool { return m.review.recording != nil && m.At >= m.review.recording.End() }

// findings returns the run's. It must be over.
func (m *moment) findings() []Finding {
	r := m.review
	if r.found == nil {
		found, _ := r.Findings() // the report names any that failed
		r.found = append([]Finding{}, found...)
	}
	return r.found
}

// chiefFinding gives the costliest finding of a run that blue has lost, beside why it failed.
func (m *moment) chiefFinding() string {
	if !m.isOver() || m.End == nil || m.End.Body.(*event.End).Outcome != event.Failure {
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

func (m *moment) advice(l question.Lookup) string {
	if !m.isOver() {
		return "that is for the review, at the end of the run"
	}
	a := m.untestedAdvice()
	if m.review.coach != nil {
		if proved, isReady := m.review.coach(); isReady {
			a = proved
		}
	}

	said := []string{"nothing stood out as a fault"}
	if a.Improve != nil {
		said[0] = "to improve: " + strings.Join(a.Improve, " ")
	}
	if l.Topic == "luck" {
		return narrate.Sentences(a.Luck, said[0])
	}
	if a.Sustain != nil {
		said = append(said, "to sustain: "+strings.Join(a.Sustain, " "))
	}
	if m.Header.Lesson != "" {
		said = append(said, "the mission's own lesson: "+m.Header.Lesson)
	}
	return narrate.Sentences(said...)
}

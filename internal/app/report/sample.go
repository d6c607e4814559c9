package report

import (
	"fmt"
	"strings"

	"hotwash/explain"
	"hotwash/explain/facts"
	"hotwash/internal/model/event"
)

// Interview asks a few sample questions about a run, and returns them with their answers. It asks the platoon that
// waited longest, a soldier who fired, and the company.
func Interview(r *explain.Review) (string, error) {
	var page strings.Builder
	questions := explain.Questions()
	why := questions[0]
	status := questions[2]
	strength := questions[4]
	ask := func(who facts.Subject, at event.Tick, question string) error {
		a, err := r.Ask(who, min(at, r.Recording().End()), question)
		fmt.Fprintf(&page, "\nTo %s at %s: %s\n%s\n", who.Name(), at, question, wrap(a.Answer))
		return err
	}
	if task, since := longestWait(r.Facts()); task != nil {
		platoon := facts.Subject{Unit: task.State(since).Unit.Top()}
		for _, q := range []string{why, status} {
			if err := ask(platoon, since, q); err != nil {
				return "", err
			}
		}
	}
	shots := r.Facts().Fire
	if len(shots) > 0 {
		shot := shots[len(shots)/2]
		p := r.Facts().Person(shot.Body.(*event.Fire).Shooter)
		if err := ask(facts.Subject{Unit: p.Unit, Person: p}, shot.Tick, why); err != nil {
			return "", err
		}
	}
	err := ask(facts.Subject{Unit: r.Facts().Units[0]}, r.Recording().End(), strength)
	return page.String(), err
}

// longestWait finds the step of a blue order that waited longest to start, and returns it with a time just before it
// started.
func longestWait(index *facts.Index) (longest *facts.Task, at event.Tick) {
	var longestTicks event.Tick
	for _, u := range index.Units {
		for _, root := range u.Tasks {
			if u.Side != event.Blue || root.Above != nil {
				continue
			}
			for _, step := range root.Steps {
				started := step.State(event.Latest).Started
				if started != nil && started.Tick-step.Created.Tick > longestTicks {
					longest = step
					longestTicks = started.Tick - step.Created.Tick
					at = (started.Tick/event.Second - 1) * event.Second
				}
			}
		}
	}
	return longest, at
}

// wrap indents text and breaks it for a terminal.
func wrap(text string) string {
	const width = 96
	lines := []string{" "}
	for word := range strings.FieldsSeq(text) {
		if len(lines[len(lines)-1])+len(word) >= width {
			lines = append(lines, " ")
		}
		lines[len(lines)-1] += " " + word
	}
	return strings.Join(lines, "\n")
}

package explain

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/model/event"
)

// Explain answers why one event happened, as of its own time.
// For a decision it gives every condition that ruled out each other option.
func (r *Review) Explain(id int) (Answer, error) {
	e := r.facts.Event(event.ID(id))
	if e == nil {
		return Answer{}, r.noSuchEvent(id)
	}
	m := r.at(e.Tick)
	chain := m.Trace(e)

	var cause, origin string
	if d, decided := e.Body.(*event.Decision); decided {
		cause = m.weighing(e, d)
	} else if len(chain) > 2 {
		cause = fmt.Sprintf("that came of what happened at %s: %s", chain[1].Event.Tick, m.Happening(chain[1].Event))
	}
	if len(chain) > 1 {
		first := chain[len(chain)-1].Event
		origin = fmt.Sprintf("it goes back to %s, when %s", first.Tick, m.Happening(first))
	}

	a := Answer{
		Question: "Why did that happen?",
		Kind:     string(question.Why),
		Answer:   narrate.Sentences(fmt.Sprintf("at %s, %s", e.Tick, m.Happening(e)), cause, origin),
		Chain:    chain,
		T:        e.Tick.Seconds(),
	}
	for ; e != nil; e = m.Cause(e) {
		a.Evidence = append(a.Evidence, e.ID)
	}
	return a, nil
}

func (r *Review) noSuchEvent(id int) error {
	all := r.facts.All()
	if len(all) == 0 {
		return errors.New("the recording has no events")
	}
	distance := func(e *event.Event) int { return max(int(e.ID)-id, id-int(e.ID)) }
	nearest := slices.MinFunc(all, func(a, b *event.Event) int { return distance(a) - distance(b) })
	return fmt.Errorf("the recording has no event %d; the nearest is %d", id, nearest.ID)
}

// weighing describes a decision: for each option, the conditions that ruled it out or, if none did, those that held.
func (m *moment) weighing(e *event.Event, d *event.Decision) string {
	var parts []string
	for _, o := range d.Options {
		failed := o.Failed()
		if len(failed) > 0 {
			parts = append(
				parts,
				fmt.Sprintf("%q was ruled out because %s", o.Name, m.Words.FullList(failed, m.Decider(e))),
			)
		} else if len(o.Conditions) > 0 {
			parts = append(
				parts,
				fmt.Sprintf("%q was open because %s", o.Name, m.Words.FullList(o.Conditions, m.Decider(e))),
			)
		}
	}
	if len(parts) == 0 {
		return "there was no other option"
	}
	return "of the options, " + strings.Join(parts, "; ")
}

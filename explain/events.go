package explain

import (
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/narrate"
	"hotwash/internal/model/event"
)

// Explain answers why one event happened, as of its own time. For a decision it gives every condition that ruled out each other option.
func (r *Review) Explain(id int) (Answer, error) {
	e := r.facts.Event(event.ID(id))
	all := r.facts.All()
	if e == nil && len(all) > 0 {
		near := slices.MinFunc(all, func(a, b *event.Event) int {
			return max(int(a.ID)-id, id-int(a.ID)) - max(int(b.ID)-id, id-int(b.ID))
		})
		return Answer{}, fmt.Errorf("the recording has no event %d; the nearest is %d", id, near.ID)
	}
	if e == nil {
		return Answer{}, fmt.Errorf("the recording has no events")
	}
	m := r.at(e.Tick)
	chain := m.Trace(e)
	second, last := "", ""
	d, decided := e.Body.(*event.Decision)
	if decided {
		second = m.weighing(e, d)
	} else if len(chain) > 2 {
		second = fmt.Sprintf("that came of what happened at %s: %s", chain[1].Event.Tick, m.Happening(chain[1].Event))
	}
	if len(chain) > 1 {
		last = "it goes back to " + chain[len(chain)-1].Event.Tick.String() + ", when " + m.Happening(chain[len(chain)-1].Event)
	}
	a := Answer{Question: "Why did that happen?", Kind: "why", Answer: narrate.Sentences(fmt.Sprintf("at %s, %s", e.Tick, m.Happening(e)), second, last), Chain: chain, T: e.Tick.Seconds()}
	for ; e != nil; e = m.Cause(e) {
		a.Evidence = append(a.Evidence, e.ID)
	}
	return a, nil
}

// weighing words the conditions of the option that was taken, and all that failed of those before it.
func (m *moment) weighing(e *event.Event, d *event.Decision) string {
	var parts []string
	for _, o := range d.Options {
		failed := o.Failed()
		if len(failed) > 0 {
			parts = append(parts, fmt.Sprintf("%q was ruled out because %s", o.Name, m.Words.FullList(failed, m.Decider(e))))
		} else if len(o.Conditions) > 0 {
			parts = append(parts, fmt.Sprintf("%q was open because %s", o.Name, m.Words.FullList(o.Conditions, m.Decider(e))))
		}
	}
	if len(parts) == 0 {
		return "there was no other option"
	}
	return "of the options, " + strings.Join(parts, "; ")
}

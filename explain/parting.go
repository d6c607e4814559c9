package explain

import (
	"fmt"
	"slices"

	"hotwash/explain/narrate"
	"hotwash/internal/model/event"
)

// Parting is the first point at which two runs of one mission differ.
type Parting struct {
	T    float64 `json:"t"`
	Text string  `json:"text"`
}

// PartingFrom returns where another run first differs from this one, or nil if it never does.
func (r *Review) PartingFrom(other *Review) *Parting {
	for _, ours := range r.facts.All() {
		theirs := other.facts.Event(ours.ID)
		if theirs != nil && sameEvent(ours, theirs) {
			continue
		}
		at := ours.Tick
		difference := "only in the original, " + r.at(at).Happening(ours)
		if theirs != nil && isFirstDifference(theirs, ours) {
			at = theirs.Tick
			difference = "only in the what-if, " + other.at(at).Happening(theirs)
		}
		opening := fmt.Sprintf("the runs part at %s: %s", at, difference)
		return &Parting{T: at.Seconds(), Text: narrate.Sentences(opening, r.firstStep(other, at))}
	}
	return nil
}

func sameEvent(a, b *event.Event) bool {
	x, _ := a.MarshalJSON() // both were read from JSON
	y, _ := b.MarshalJSON()
	return slices.Equal(x, y)
}

// isFirstDifference reports whether e, rather than the other run's event with the same id, is the difference to report.
// The earlier event is chosen. At the same tick, one with no cause, such as an order, is preferred.
func isFirstDifference(e, other *event.Event) bool {
	if e.Tick != other.Tick {
		return e.Tick < other.Tick
	}
	return e.Cause == 0 || other.Cause != 0
}

// firstStep says who is the first, from a time on, to be in a different place in the two runs.
func (r *Review) firstStep(other *Review, from event.Tick) string {
	const apartM = 1.0
	for at := from; at <= min(r.end(), other.end()); at += event.Second {
		theirs := other.frameAt(at)
		for _, pose := range r.frameAt(at).Poses {
			there, ok := theirs.Pose(pose.Entity)
			if ok && there.Metres().Dist(pose.Metres()) > apartM && r.facts.Person(pose.Entity) != nil {
				p := r.facts.Person(pose.Entity)
				return fmt.Sprintf("the first to go another way is %s, at %s", withUnit(p.Name, p.Unit.Top()), at)
			}
		}
	}
	return ""
}

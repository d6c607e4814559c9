package desk

import (
	"slices"

	"hotwash/explain/facts"
	"hotwash/internal/model/event"
)

// Entry is one line of the radio log: a message, with any others that it stands for.
type Entry struct {
	*event.Radio
	// Began is when the first of its messages was sent, and Tick when the last was.
	Began, Tick event.Tick
	// Merged holds the earlier messages that it stands for.
	Merged []*event.Radio
}

// Messages lists all that it stands for, in order.
func (e Entry) Messages() []*event.Radio { return append(slices.Clip(e.Merged), e.Radio) }

// Senders lists the stations that its messages came from, in order and once each.
func (e Entry) Senders() (senders []string) {
	for _, m := range e.Messages() {
		if !slices.Contains(senders, m.From) {
			senders = append(senders, m.From)
		}
	}
	return senders
}

// IsRoutine reports whether a commander could miss a message and be none the worse.
func IsRoutine(m *event.Radio) bool {
	switch m.News() {
	case event.News(event.RadioReadBack), event.NewsInPosition, event.NewsFinished:
		return true
	default:
		return false
	}
}

// Traffic is the radio log, with repeats merged.
type Traffic struct {
	Entries []Entry
	heard   int
}

// Update takes in the messages that it has not yet heard.
func (t *Traffic) Update(radio facts.History) {
	for _, e := range radio[t.heard:] {
		next := Entry{Radio: e.Body.(*event.Radio), Began: e.Tick, Tick: e.Tick}
		if i := t.indexOfEarlier(next); i >= 0 {
			earlier := t.Entries[i]
			next.Began = earlier.Began
			next.Merged = earlier.Messages()
			t.Entries = slices.Delete(t.Entries, i, i+1)
		}
		t.Entries = append(t.Entries, next)
	}
	t.heard = len(radio)
}

// indexOfEarlier finds the entry that a new one takes the place of, or returns -1. Read-backs that come together are
// one entry, and so are reports of the same enemy.
func (t *Traffic) indexOfEarlier(next Entry) int {
	const (
		together = 3 * event.Second
		stillNew = 3 * event.Minute
	)
	for i, earlier := range slices.Backward(t.Entries) {
		age := next.Tick - earlier.Began
		switch {
		case next.Tick-earlier.Tick > stillNew:
			return -1
		case next.Kind == event.RadioReadBack && earlier.Kind == event.RadioReadBack && age <= together:
			return i
		case age <= stillNew && areOfOneEnemy(next.Radio, earlier.Radio):
			return i
		}
	}
	return -1
}

func areOfOneEnemy(a, b *event.Radio) bool {
	const sameM = 60.0
	return isSighting(a) && isSighting(b) && a.At.Within(b.At.Vec, sameM)
}

func isSighting(m *event.Radio) bool {
	return m.Kind == event.RadioContact && m.At != nil && m.Claim != nil && m.Claim.Enemies > 0
}

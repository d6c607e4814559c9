// Package account puts into words what anyone was doing at one moment of a run, and the causes behind it.
package account

import (
	"slices"
	"strings"

	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/ledger"
	"hotwash/internal/record"
	"hotwash/internal/spell"
)

// Moment is a view of a run that sees nothing after its time.
type Moment struct {
	*ledger.Ledger
	Words  event.Glossary
	Header *record.Header
	At     event.Tick
	// Evidence lists the events that the words so far rest on.
	Evidence []event.ID
}

// Cite adds events to the evidence.
func (m *Moment) Cite(events ...*event.Event) {
	for _, e := range events {
		if e != nil && !slices.Contains(m.Evidence, e.ID) {
			m.Evidence = append(m.Evidence, e.ID)
		}
	}
}

// Where words a point by the nearest named place.
func (m *Moment) Where(at geom.Vec3) string { return m.Header.Map.Locate(m.Header.Map.EyeIn(at).Pos()) }

// Sentences joins those that are not empty, each with a capital and a full stop.
func Sentences(parts ...string) string {
	var all []string
	for _, s := range parts {
		if s != "" {
			all = append(all, spell.Capital(strings.TrimSuffix(s, "."))+".")
		}
	}
	return strings.Join(all, " ")
}

// Clauses joins those that are not empty into one sentence.
func Clauses(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), "; ")
}

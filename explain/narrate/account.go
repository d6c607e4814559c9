// Package narrate puts into words what anyone was doing at one moment of a run, and the causes behind it.
package narrate

import (
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
)

// Moment is a view of a run that sees nothing after its time.
type Moment struct {
	*facts.Index
	Words  event.Glossary
	Header *recording.Header
	At     event.Tick
	// FrameAt gives the frame at a time that is no later.
	FrameAt func(event.Tick) *event.Frame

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

// Where words a point, as it was at a time, by the ship that it was on or else by the nearest named place.
func (m *Moment) Where(at geom.Vec3, when event.Tick) string {
	const (
		overboardM = 3
		aloftM     = 6
	)
	ground := m.Header.Map
	for _, ship := range ground.Ships {
		eye := ground.EyeIn(m.FrameAt(when).Decks().From(ship.Spot, at))
		isAloft := eye.Floor == nil && eye.Z >= ship.DeckM+aloftM
		if ship.Outline.Dist(eye.Flat()) < overboardM && !isAloft {
			return ground.Locate(eye.Pos())
		}
	}
	return ground.Locate(ground.EyeIn(at).Pos())
}

// Sentences joins those that are not empty, each with a capital and a full stop.
func Sentences(parts ...string) string {
	var all []string
	for _, s := range parts {
		if s != "" {
			all = append(all, text.Capital(strings.TrimSuffix(s, "."))+".")
		}
	}
	return strings.Join(all, " ")
}

// Clauses joins those that are not empty into one sentence.
func Clauses(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), "; ")
}

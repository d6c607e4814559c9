// Package explain reviews a run: its statistics, its key events, and answers to
// questions about any unit or soldier at any time.
//
// It reads only the recording, so it answers the same after the mission file,
// the doctrine or the rules have changed.
package explain

import (
	"fmt"
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
)

// Review is an open recording. It serves one goroutine at a time.
type Review struct {
	// recording is nil during a live exercise. latest then returns the only frame that is available.
	recording *recording.Recording
	latest    func() *event.Frame
	header    *recording.Header
	facts     *facts.Index

	reader *question.Reader
	gists  map[string]question.Gist
	// ledger and tracks are made by Prepare, and found when the findings are first needed.
	ledger *ledger.Ledger
	tracks *ledger.Tracks
	found  foundOnce
	tutor  Tutor
}

// During returns a review of an exercise that is still going on, which answers from what one side has been told. It has
// no hindsight, and no summary.
func During(header *recording.Header, index *facts.Index, latest func() *event.Frame) *Review {
	question.Prepare()
	return &Review{latest: latest, header: header, facts: index, gists: map[string]question.Gist{}}
}

func (r *Review) end() event.Tick {
	if r.recording == nil {
		return r.latest().Tick
	}
	return r.recording.End()
}

func (r *Review) frameAt(at event.Tick) *event.Frame {
	if r.recording == nil {
		return r.latest()
	}
	return r.recording.FrameAt(at)
}

func (r *Review) at(at event.Tick) *moment {
	return &moment{
		Moment: narrate.Moment{Index: r.facts, Words: r.header.Glossary, Header: r.header, At: at, FrameAt: r.frameAt},
		review: r,
	}
}

// Open opens a recording for review.
func Open(path string) (*Review, error) {
	r, err := recording.Open(path)
	if err != nil {
		return nil, err
	}
	return Of(r), nil
}

// Of reviews a recording that is already open.
func Of(r *recording.Recording) *Review {
	question.Prepare()
	return reviewOf(r, r.Events())
}

// Summarise gives the same as Of(r).Summary(). It takes a fraction of the time and the memory, as it does not read what
// anyone saw or thought.
func Summarise(r *recording.Recording) Summary {
	thoughts := []string{(*event.Decision)(nil).Type(), (*event.Contact)(nil).Type(), (*event.Report)(nil).Type()}
	return reviewOf(r, r.EventsWithout(thoughts...)).Summary()
}

func reviewOf(r *recording.Recording, events []event.Event) *Review {
	index := facts.New(r.Catalog, events)
	for id, rounds := range r.FiredBefore {
		if p := index.Person(id); p != nil {
			p.FiredBefore = rounds
		}
	}
	return &Review{recording: r, header: &r.Header, facts: index, gists: map[string]question.Gist{}}
}

// Recording returns what is being reviewed.
func (r *Review) Recording() *recording.Recording { return r.recording }

// Facts returns the index of the recording's events.
func (r *Review) Facts() *facts.Index { return r.facts }

// Find returns the unit or person with a name. A person's rank may be left out, and "red" or "blue" may come first.
// With no name it returns blue's company.
func (r *Review) Find(name string) (facts.Subject, error) {
	subjects := r.facts.Subjects()
	var names []string
	for _, s := range subjects {
		if name == "" || text.Same(name, s.Name()) {
			return s, nil
		}
		names = append(names, s.Name())
	}
	for _, s := range subjects {
		if alsoAnswersTo(s, name) {
			return s, nil
		}
	}
	return facts.Subject{}, text.Unknown("unit or soldier", name, names)
}

func alsoAnswersTo(s facts.Subject, name string) bool {
	if text.Same(name, string(s.Side())+s.Name()) {
		return true
	}
	if s.Person == nil {
		return false
	}
	_, surname, _ := strings.Cut(s.Name(), " ")
	return text.Same(name, surname) || name == fmt.Sprint(s.Person.Entity)
}

// CheckTime refuses a time that the recording does not reach.
func (r *Review) CheckTime(at event.Tick) error {
	if r.recording != nil && at < r.recording.Start() {
		return fmt.Errorf("the recording has been trimmed to start at %s, after %s", r.recording.Start(), at)
	}
	end := r.end()
	if at > end {
		return fmt.Errorf("the recording ends at %s, before %s", end, at)
	}
	return nil
}

// moment is a review as seen at the time of one question. It collects the evidence that the answer cites.
type moment struct {
	narrate.Moment
	review *Review
}

// Read reviews a recording that is in memory.
func Read(data []byte) (*Review, error) {
	r, err := recording.Read(data)
	if err != nil {
		return nil, err
	}
	return Of(r), nil
}

func (m *moment) company() facts.Subject { return m.Subjects()[0] }

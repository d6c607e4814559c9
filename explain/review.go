// Package explain reviews a run: its statistics, its key events, and answers to
// questions about any unit or soldier at any time.
//
// It reads only the recording, so it answers the same after the mission file,
// the doctrine or the rules have changed.
package explain

import (
	"fmt"
	"strings"

	"hotwash/explain/internal/account"

	"hotwash/explain/internal/query"

	"hotwash/internal/event"
	"hotwash/internal/ledger"
	"hotwash/internal/record"
	"hotwash/internal/spell"
)

// Review is an open recording. It serves one goroutine at a time.
type Review struct {
	// recording is nil during an exercise, when latest is the only frame.
	recording *record.Recording
	latest    func() *event.Frame
	header    *record.Header
	ledger    *ledger.Ledger

	reader *query.Reader
	gists  map[string]query.Gist
}

// During answers questions about an exercise that is going on, from what one side has been told of it. It has no hindsight, and no summary.
func During(header *record.Header, l *ledger.Ledger, latest func() *event.Frame) *Review {
	query.Prepare()
	return &Review{latest: latest, header: header, ledger: l, gists: map[string]query.Gist{}}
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
	return &moment{account.Moment{Ledger: r.ledger, Words: r.header.Glossary, Header: r.header, At: at, FrameAt: r.frameAt}, r}
}

// Open opens a recording for review.
func Open(path string) (*Review, error) {
	r, err := record.Open(path)
	if err != nil {
		return nil, err
	}
	return Of(r), nil
}

// Of reviews a recording that is already open.
func Of(r *record.Recording) *Review {
	query.Prepare()
	l := ledger.New(r.Events())
	for id, rounds := range r.FiredBefore {
		if p := l.Person(id); p != nil {
			p.FiredBefore = rounds
		}
	}
	return &Review{recording: r, header: &r.Header, ledger: l, gists: map[string]query.Gist{}}
}

// Recording returns what is being reviewed.
func (r *Review) Recording() *record.Recording { return r.recording }

// Ledger returns the recording's events, filed.
func (r *Review) Ledger() *ledger.Ledger { return r.ledger }

// Find returns the unit or person with a name. A person's rank may be left out,
// and "red" or "blue" may come first. With no name it returns blue's company.
func (r *Review) Find(name string) (ledger.Subject, error) {
	var names []string
	var looser []ledger.Subject
	for _, s := range r.ledger.Subjects() {
		_, surname, _ := strings.Cut(s.Name(), " ")
		switch {
		case name == "" || spell.Same(name, s.Name()):
			return s, nil
		case spell.Same(name, string(s.Side())+s.Name()), s.Person != nil && (spell.Same(name, surname) || name == fmt.Sprint(s.Person.Entity)):
			looser = append(looser, s)
		}
		names = append(names, s.Name())
	}
	if len(looser) > 0 {
		return looser[0], nil
	}
	return ledger.Subject{}, spell.Unknown("unit or soldier", name, names)
}

// CheckTime refuses a time that the recording does not reach.
func (r *Review) CheckTime(at event.Tick) error {
	if r.recording != nil && at < r.recording.Start() {
		return fmt.Errorf("the recording has been trimmed to start at %s, after %s", r.recording.Start(), at)
	}
	if end := r.end(); at > end {
		return fmt.Errorf("the recording ends at %s, before %s", end, at)
	}
	return nil
}

// moment is one question's view of a review.
type moment struct {
	account.Moment
	review *Review
}

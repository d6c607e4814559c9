package game

import (
	"bytes"
	"context"
	"time"

	"hotwash/explain"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/recording"
)

// Trials plays it with so many rolls of the dice, on all cores: as it is changed, and then if it is, unchanged. It gives the first recording too.
func (w *WhatIf) Trials(ctx context.Context, runs int) (trials []Trial, first []byte, err error) {
	trials = []Trial{{"as played", make([]explain.Summary, runs)}}
	if w.Changes() {
		trials = []Trial{{"what if", make([]explain.Summary, runs)}, trials[0]}
	}
	s := &Study{kit: studyKit{Kept: 1}, play: w.trial}
	total := runs * len(trials)
	finished := 0
	done := func(run int, r result) error {
		trials[run%len(trials)].Runs[run/len(trials)] = r.Summary
		if run == 0 {
			first = r.Recording
		}
		finished++
		if w.Progress != nil {
			w.Progress(float64(finished) / float64(total))
		}
		return nil
	}
	if w.Pool == nil {
		err = s.here(ctx, total, done)
	} else {
		s.kit.Recording, err = pack(w.header, w.events, w.end)
		if err == nil {
			s.kit.WhatIf = w.sent()
			err = s.elsewhere(ctx, w.Pool, total, done)
		}
	}
	return trials, first, err
}

// trial makes the recording of one of those runs.
func (w *WhatIf) trial(ctx context.Context, run int) ([]byte, error) {
	version := *w
	if w.Changes() {
		if run%2 == 1 {
			version.From, version.added, version.withdrawn = new(w.Moment()), nil, nil
		}
		run /= 2
	}
	var out bytes.Buffer
	err := version.rerun(ctx, run+1, &out, nil)
	return out.Bytes(), err
}

// sentWhatIf is a what-if's changes, for another machine.
type sentWhatIf struct {
	From, Until *time.Duration
	Added       []sentOrder
	Withdrawn   []event.ID
}

type sentOrder struct {
	At                 event.Tick
	Unit, Text, Action string
}

func (w *WhatIf) sent() *sentWhatIf {
	s := &sentWhatIf{From: w.From, Until: w.Until, Withdrawn: w.withdrawn}
	for _, o := range w.added {
		s.Added = append(s.Added, sentOrder{o.At, o.Unit, o.Text, o.Action})
	}
	return s
}

func (s *sentWhatIf) open(r *recording.Recording) (*WhatIf, error) {
	w, err := newWhatIf(r)
	if err != nil {
		return nil, err
	}
	w.From = s.From
	w.Until = s.Until
	w.withdrawn = s.Withdrawn
	for _, sent := range s.Added {
		o := order.Timed{At: sent.At, Action: sent.Action}
		if o.Action == "" {
			o.Addressed, err = w.words.Address(sent.Unit, sent.Text)
			if err != nil {
				return nil, err
			}
		}
		w.added = append(w.added, o)
	}
	return w, nil
}

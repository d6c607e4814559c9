package experiment

import (
	"bytes"
	"context"
	"time"

	"hotwash/game"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/recording"
)

// Trials plays the what-if with as many different random seeds as runs, on all cores or in w.Pool. It returns a trial
// with the changes, if there are any, and then a trial without them. It also returns the first run's recording.
func (w *WhatIf) Trials(ctx context.Context, runs int) (trials []Trial, first []byte, err error) {
	if w.Changes() {
		trials = append(trials, newTrial("what if", runs, w.Summaries))
	}
	trials = append(trials, newTrial("as played", runs, w.Summaries))

	total := runs * len(trials)
	finished := 0
	done := func(run int, r result) error {
		trials[run%len(trials)].enter(run/len(trials), r)
		if run == 0 {
			first = r.Recording
		}
		finished++
		if w.Progress != nil {
			w.Progress(float64(finished) / float64(total))
		}
		return nil
	}

	err = w.runStudy(ctx, sentStudy{Kept: 1, Rollouts: !w.Summaries}, total, done)
	return trials, first, err
}

// Scores plays the what-if on so many sets of new dice, and never without its changes.
func (w *WhatIf) Scores(ctx context.Context, runs int) ([]game.Score, error) {
	alone := *w
	alone.alone = true
	scores := make([]game.Score, runs)
	return scores, alone.runStudy(ctx, sentStudy{Rollouts: true}, runs, func(run int, r result) error {
		scores[run] = r.Score
		return nil
	})
}

func (w *WhatIf) runStudy(ctx context.Context, sent sentStudy, runs int, done func(int, result) error) (err error) {
	study := &Study{sent: sent, player: w}
	if w.Pool == nil {
		return study.runHere(ctx, runs, done)
	}
	study.sent.WhatIf = w.sent()
	study.sent.Recording, err = pack(w.replay.header, w.replay.events, w.replay.end)
	if err != nil {
		return err
	}
	return study.runIn(ctx, w.Pool, runs, done)
}

// trial returns what one run of Trials plays, and on which dice. If the what-if has changes, each seed is played first
// with them and then without.
func (w *WhatIf) trial(run int) (version *WhatIf, seedNumber int) {
	switch {
	case !w.Changes() || w.alone:
		return w, run + 1
	case run%2 == 0:
		return w, run/2 + 1
	default:
		return w.unchanged(), run/2 + 1
	}
}

func (w *WhatIf) record(ctx context.Context, run int) ([]byte, error) {
	version, seedNumber := w.trial(run)
	var out bytes.Buffer
	err := version.rerun(ctx, seedNumber, &out, nil)
	return out.Bytes(), err
}

func (w *WhatIf) rollOut(ctx context.Context, run int) (game.Score, error) {
	version, seedNumber := w.trial(run)
	d := version.departure(seedNumber)
	_, state, err := version.fork(ctx, d, nil)
	if err != nil {
		return game.Score{}, err
	}
	worker, err := state.Rules().NewWorker()
	if err != nil {
		return game.Score{}, err
	}
	return game.PlayOut(ctx, worker, state, version.opponent(d), w.Until)
}

// sentWhatIf is a what-if's changes, for another machine.
type sentWhatIf struct {
	From, Until  *time.Duration
	Added        []sentOrder
	Withdrawn    []event.ID
	Quick, Alone bool
	Skipped      int
}

type sentOrder struct {
	At                 event.Tick
	Unit, Text, Action string
}

func (w *WhatIf) sent() *sentWhatIf {
	s := &sentWhatIf{
		From:      w.From,
		Until:     w.Until,
		Withdrawn: w.withdrawn,
		Quick:     w.Quick,
		Alone:     w.alone,
		Skipped:   w.Skipped,
	}
	for _, o := range w.added {
		s.Added = append(s.Added, sentOrder{At: o.At, Unit: o.Unit, Text: o.Text, Action: o.Action})
	}
	return s
}

func (s *sentWhatIf) open(r *recording.Recording) (*WhatIf, error) {
	w, err := NewWhatIf(r)
	if err != nil {
		return nil, err
	}
	w.From = s.From
	w.Until = s.Until
	w.withdrawn = s.Withdrawn
	w.Quick = s.Quick
	w.alone = s.Alone
	w.Skipped = s.Skipped
	for _, sent := range s.Added {
		row := order.Timed{At: sent.At, Action: sent.Action}
		if row.Action == "" {
			row.Addressed, err = w.Vocabulary().Address(sent.Unit, sent.Text)
			if err != nil {
				return nil, err
			}
		}
		w.added = append(w.added, row)
	}
	return w, nil
}

package game

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"hotwash/explain"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/recording"
)

// Pool has a study's runs done elsewhere, where OpenStudy reads it.
type Pool interface {
	// Run calls done once for each run from 0 to runs-1, with what Study.Run returned for it. It never calls it twice at once.
	Run(ctx context.Context, study []byte, runs int, done func(run int, result []byte) error) error
}

// Study is all that some runs need, so that any machine with the same engine gives the same results.
type Study struct {
	kit studyKit
	// play makes a run's recording.
	play func(ctx context.Context, run int) ([]byte, error)
}

// studyKit is a study as it is sent.
type studyKit struct {
	// Recording holds the mission and, for a what-if, the events. It has no frames but the last.
	Recording []byte `json:"recording"`
	// Kept counts the runs, from the first, whose recordings are wanted.
	Kept   int          `json:"kept"`
	Plans  []sentPlan   `json:"plans,omitempty"`
	Orders *table.Table `json:"orders,omitempty"`
	WhatIf *sentWhatIf  `json:"what_if,omitempty"`
}

// sentPlan is a plan, or with no matrix the name of one of the mission's own, which may differ from seed to seed.
type sentPlan struct {
	Name   string        `json:"name"`
	Matrix *order.Matrix `json:"matrix,omitempty"`
}

type result struct {
	Summary   explain.Summary `json:"summary"`
	Recording []byte          `json:"recording,omitempty"`
}

// OpenStudy reads what a Pool was given.
func OpenStudy(data []byte) (*Study, error) {
	s := &Study{}
	if err := json.Unmarshal(data, &s.kit); err != nil || s.kit.WhatIf == nil && len(s.kit.Plans) == 0 {
		return nil, errors.New("the study cannot be read")
	}
	r, err := recording.Read(s.kit.Recording)
	if err != nil {
		return nil, fmt.Errorf("the study cannot be read: %w", err)
	}
	if s.kit.WhatIf != nil {
		w, err := s.kit.WhatIf.open(r)
		s.play = w.trial
		return s, err
	}
	s.play = func(ctx context.Context, run int) ([]byte, error) {
		plan := s.kit.Plans[run%len(s.kit.Plans)]
		return runInMemory(ctx, Setup{Seed: int64(run/len(s.kit.Plans) + 1), Trainee: r.Trainee, Rehearsal: r.Rehearsal, recorded: &r.Header}, Run{own: plan.Name, matrix: plan.Matrix, orders: s.kit.Orders})
	}
	return s, nil
}

// Run does one of its runs. It may be called from many goroutines at once.
func (s *Study) Run(ctx context.Context, run int) ([]byte, error) {
	r, err := s.one(ctx, max(0, run))
	if err != nil {
		return nil, err
	}
	return json.Marshal(r)
}

func (s *Study) one(ctx context.Context, run int) (result, error) {
	recorded, err := s.play(ctx, run)
	if err != nil {
		return result{}, err
	}
	r, err := reviewOf(recorded)
	if err != nil {
		return result{}, err
	}
	if run >= s.kit.Kept {
		recorded = nil
	}
	return result{r.Summary(), recorded}, nil
}

// here does the runs on all of this machine's cores. It never calls done twice at once.
func (s *Study) here(ctx context.Context, runs int, done func(int, result) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	var reporting sync.Mutex
	for run := 0; run < runs && running.Err() == nil; run++ {
		group.Go(func() error {
			r, err := s.one(running, run)
			if err != nil {
				return err
			}
			reporting.Lock()
			defer reporting.Unlock()
			return done(run, r)
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// elsewhere is here for a pool.
func (s *Study) elsewhere(ctx context.Context, pool Pool, runs int, done func(int, result) error) error {
	study, err := json.Marshal(s.kit)
	if err != nil {
		return err
	}
	return pool.Run(ctx, study, runs, func(run int, data []byte) error {
		var r result
		if err := json.Unmarshal(data, &r); err != nil {
			return fmt.Errorf("a worker's result cannot be read: %w", err)
		}
		return done(run, r)
	})
}

// pack writes a header and some events as a recording, which compresses them.
func pack(h recording.Header, events []event.Event, end event.Tick) ([]byte, error) {
	var out bytes.Buffer
	w, err := recording.NewWriter(&out, h)
	if err != nil {
		return nil, err
	}
	w.Write(events, &event.Frame{Tick: end})
	_, err = w.Close()
	return out.Bytes(), err
}

func runInMemory(ctx context.Context, setup Setup, run Run) ([]byte, error) {
	briefing, err := Brief(setup)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	run.Record = func() (io.Writer, error) { return &out, nil }
	_, err = briefing.Run(ctx, run)
	return out.Bytes(), cmp.Or(err, ctx.Err())
}

func reviewOf(recorded []byte) (*explain.Review, error) {
	r, err := recording.Read(recorded)
	if err != nil {
		return nil, err
	}
	return explain.Of(r), nil
}

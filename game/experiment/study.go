package experiment

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/internal/base/parallel"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/recording"
)

// Pool does a study's runs on other machines, each of which reads the study with OpenStudy.
type Pool interface {
	// Run calls done once for each run from 0 to runs-1, with what Study.Run returned for that run. It never calls done
	// concurrently.
	Run(ctx context.Context, study []byte, runs int, done func(run int, result []byte) error) error
}

// Study is all that the runs of a batch or a what-if need, so that any machine with the same engine can do them.
type Study struct {
	sent   sentStudy
	player player
}

// player plays the runs of a study, each either for its recording or for its score alone.
type player interface {
	record(ctx context.Context, run int) ([]byte, error)
	rollOut(ctx context.Context, run int) (game.Score, error)
}

// sentStudy is the form in which a study is sent to another machine. It has either plans or a what-if.
type sentStudy struct {
	// Recording holds the mission and, for a what-if, the events. It has no frames but the last.
	Recording []byte `json:"recording"`
	// Kept is how many runs, counting from the first, must return their recordings.
	Kept int `json:"kept"`
	// Rollouts is set if the rest need return only their scores.
	Rollouts bool `json:"rollouts,omitempty"`
	// Findings is set if each run must name its findings.
	Findings bool `json:"findings,omitempty"`
	// Skipped is how many seeds come before the first of a batch.
	Skipped int64 `json:"skipped,omitempty"`
	// Wary, Dangerous and AsRed are as in game.Setup.
	Wary      bool `json:"wary,omitempty"`
	Dangerous bool `json:"dangerous,omitempty"`
	AsRed     bool `json:"as_red,omitempty"`

	Plans  []sentPlan   `json:"plans,omitempty"`
	Orders *table.Table `json:"orders,omitempty"`
	WhatIf *sentWhatIf  `json:"what_if,omitempty"`
}

// sentPlan is a plan. If Matrix is nil, Name names one of the mission's own plans, which may differ from seed to seed.
type sentPlan struct {
	Name   string        `json:"name"`
	Matrix *order.Matrix `json:"matrix,omitempty"`
}

// result is what a run returns. A rollout has only a score.
type result struct {
	Score     game.Score      `json:"score"`
	Summary   explain.Summary `json:"summary,omitzero"`
	Findings  []string        `json:"findings,omitempty"`
	Recording []byte          `json:"recording,omitempty"`
}

// OpenStudy reads what a Pool was given.
func OpenStudy(data []byte) (*Study, error) {
	var sent sentStudy
	err := json.Unmarshal(data, &sent)
	if err != nil || sent.WhatIf == nil && len(sent.Plans) == 0 {
		return nil, errors.New("the study cannot be read")
	}
	r, err := recording.Read(sent.Recording)
	if err != nil {
		return nil, fmt.Errorf("the study cannot be read: %w", err)
	}

	if sent.WhatIf != nil {
		w, err := sent.WhatIf.open(r)
		if err != nil {
			return nil, err
		}
		return &Study{sent: sent, player: w}, nil
	}
	describe := func(run int) (game.Setup, game.Run) {
		i, seed := planAndSeed(run, len(sent.Plans), sent.Skipped)
		setup := game.Setup{
			Recorded:  &r.Header,
			Seed:      seed,
			Trainee:   r.Trainee,
			Rehearsal: r.Rehearsal,
			Wary:      sent.Wary,
			Dangerous: sent.Dangerous,
			AsRed:     sent.AsRed,
			Opponent:  cmp.Or(r.Opponent, scenario.Scripted),
		}
		plan := sent.Plans[i]
		return setup, game.Run{OwnPlan: plan.Name, Matrix: plan.Matrix, OrdersTable: sent.Orders}
	}
	return &Study{sent: sent, player: freshRuns(describe)}, nil
}

// Run does one of the study's runs, and returns the result as JSON. It may be called from many goroutines at once.
func (s *Study) Run(ctx context.Context, run int) ([]byte, error) {
	r, err := s.resultOf(ctx, max(0, run))
	if err != nil {
		return nil, err
	}
	return json.Marshal(r)
}

func (s *Study) resultOf(ctx context.Context, run int) (result, error) {
	if s.sent.Rollouts && run >= s.sent.Kept {
		score, err := s.player.rollOut(ctx, run)
		return result{Score: score}, err
	}

	recorded, err := s.player.record(ctx, run)
	if err != nil {
		return result{}, err
	}
	opened, err := recording.Read(recorded)
	if err != nil {
		return result{}, err
	}
	r := result{Summary: explain.Summarise(opened)}
	r.Score = game.ScoreOf(r.Summary)
	if run < s.sent.Kept {
		r.Recording = recorded
	}
	if s.sent.Findings {
		r.Findings, err = namesOfFindings(opened)
	}
	return r, err
}

// namesOfFindings names each finding of a run once. It fails if any script does, as a count would then be wrong.
func namesOfFindings(rec *recording.Recording) ([]string, error) {
	found, err := explain.Of(rec).Findings()
	var names []string
	for _, f := range found {
		names = append(names, f.Name)
	}
	slices.Sort(names)
	return slices.Compact(names), err
}

const ballastBytes = 100 << 20

// runHere does the runs on all of this machine's cores. It never calls done twice at once.
func (s *Study) runHere(ctx context.Context, runs int, done func(int, result) error) error {
	// The collector runs each time that the heap doubles, which is very often for small missions. This unused block
	// spaces its runs out by a fixed amount, where a higher GOGC would multiply the memory of large ones.
	defer runtime.KeepAlive(make([]byte, ballastBytes))

	group, running := errgroup.WithContext(ctx)
	group.SetLimit(parallel.Cores(ctx))
	var reporting sync.Mutex
	for run := 0; run < runs && running.Err() == nil; run++ {
		group.Go(func() error {
			r, err := s.resultOf(running, run)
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

// runIn is runHere for a pool.
func (s *Study) runIn(ctx context.Context, pool Pool, runs int, done func(int, result) error) error {
	study, err := json.Marshal(s.sent)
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

package game

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"hotwash/explain"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/recording"
)

// Batch is some plans to be run over many seeds.
type Batch struct {
	// Setup's seed is not used: each plan is run with seeds 1 to Runs.
	Setup Setup
	// Plans lists plans as Briefing.Plan takes them. With none, the mission's sample plan is run.
	Plans []string
	// Orders is a file of orders that every run is given. It may be empty.
	Orders string
	Runs   int
	// Folder, if not empty, is where each run's recording is saved. Overwrite lets that replace a file.
	Folder    string
	Overwrite bool
	// Progress, if not nil, is told how many runs are done. It is never called twice at once.
	Progress func(done int)
	// Pool, if not nil, does the runs in place of this machine.
	Pool Pool
}

// Trial is one plan's runs, in order of seed.
type Trial struct {
	// Plan is the plan's file, or "sample".
	Plan string            `json:"plan"`
	Runs []explain.Summary `json:"runs"`
}

// Run runs the batch on all cores, or its pool's. Each run's result is what it would be alone.
func (b Batch) Run(ctx context.Context) (trials []Trial, err error) {
	if len(b.Plans) == 0 {
		b.Plans = []string{""}
	}
	for _, plan := range b.Plans {
		trials = append(trials, Trial{cmp.Or(plan, "sample"), make([]explain.Summary, b.Runs)})
	}
	// The runs go seed by seed, so that a mistake in any plan shows at once.
	total := b.Runs * len(b.Plans)
	finished := 0
	s := &Study{kit: studyKit{Kept: total * int(event.Truth(b.Folder != ""))}, play: func(ctx context.Context, run int) ([]byte, error) {
		setup := b.Setup
		setup.Seed = int64(run/len(b.Plans) + 1)
		return runInMemory(ctx, setup, Run{Plan: b.Plans[run%len(b.Plans)], Orders: b.Orders})
	}}
	done := func(run int, r result) error {
		plan := run % len(b.Plans)
		seed := run/len(b.Plans) + 1
		trials[plan].Runs[seed-1] = r.Summary
		finished++
		if b.Progress != nil {
			b.Progress(finished)
		}
		return b.save(plan, seed, r.Recording)
	}
	if b.Pool == nil {
		err = s.here(ctx, total, done)
	} else {
		err = b.pack(&s.kit)
		if err == nil {
			err = s.elsewhere(ctx, b.Pool, total, done)
		}
	}
	if err != nil {
		return nil, err
	}
	return trials, nil
}

// pack reads the batch's files into a kit.
func (b Batch) pack(kit *studyKit) error {
	b.Setup.Seed = 1
	briefing, err := Brief(b.Setup)
	if err != nil {
		return err
	}
	for _, name := range b.Plans {
		run := Run{Plan: name, Orders: b.Orders}
		plan, _, err := briefing.read(&run)
		if err != nil {
			return err
		}
		kit.Plans = append(kit.Plans, sentPlan{cmp.Or(name, "sample"), map[bool]*order.Matrix{false: &plan.Matrix}[isOwn(name)]})
		kit.Orders = run.orders
	}
	kit.Recording, err = pack(briefing.header(&order.Plan{}), nil, 0)
	return err
}

func (b Batch) save(plan, seed int, recorded []byte) error {
	if b.Folder == "" {
		return nil
	}
	name := cmp.Or(b.Plans[plan], "sample")
	stem := recording.Slug(strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)))
	return atomicfile.Write(filepath.Join(b.Folder, fmt.Sprintf("%d-%s-seed-%d%s", plan+1, stem, seed, recording.Extension)), b.Overwrite, func(w io.Writer) error {
		_, err := w.Write(recorded)
		return err
	})
}

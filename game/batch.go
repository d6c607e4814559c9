package game

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"hotwash/explain"
	"hotwash/internal/record"
	"hotwash/internal/safefile"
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
}

// Trial is one plan's runs, in order of seed.
type Trial struct {
	// Plan is the plan's file, or "sample".
	Plan string            `json:"plan"`
	Runs []explain.Summary `json:"runs"`
}

// Run runs the batch on all cores. Each run's result is what it would be alone.
func (b Batch) Run(ctx context.Context) ([]Trial, error) {
	plans := b.Plans
	if len(plans) == 0 {
		plans = []string{""}
	}
	trials := make([]Trial, len(plans))
	for i, plan := range plans {
		trials[i] = Trial{cmp.Or(plan, "sample"), make([]explain.Summary, b.Runs)}
	}
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	var counting sync.Mutex
	done := 0
	// Seed by seed, so that a mistake in any plan shows at once.
	for n := 0; n < b.Runs*len(plans) && running.Err() == nil; n++ {
		group.Go(func() (err error) {
			i, seed := n%len(plans), n/len(plans)+1
			trials[i].Runs[seed-1], err = b.one(running, i, plans[i], seed)
			counting.Lock()
			defer counting.Unlock()
			if done++; b.Progress != nil {
				b.Progress(done)
			}
			return err
		})
	}
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return nil, err
	}
	return trials, nil
}

func (b Batch) one(ctx context.Context, index int, plan string, seed int) (explain.Summary, error) {
	b.Setup.Seed = int64(seed)
	recorded, err := runInMemory(ctx, b.Setup, Run{Plan: plan, Orders: b.Orders})
	if err == nil && b.Folder != "" {
		stem := record.Slug(strings.TrimSuffix(filepath.Base(cmp.Or(plan, "sample")), filepath.Ext(plan)))
		err = safefile.Write(filepath.Join(b.Folder, fmt.Sprintf("%d-%s-seed-%d%s", index+1, stem, seed, record.Extension)), b.Overwrite, func(w io.Writer) error {
			_, err := w.Write(recorded)
			return err
		})
	}
	if err != nil {
		return explain.Summary{}, err
	}
	r, err := reviewOf(recorded)
	if err != nil {
		return explain.Summary{}, err
	}
	return r.Summary(), nil
}

package experiment

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/recording"
)

// Batch is some plans to be run over many seeds.
type Batch struct {
	// Setup's seed is not used: each plan is run with Runs seeds, after the first Skipped.
	Setup game.Setup
	// Plans lists plans as game.Briefing.Plan takes them. With none, the mission's sample plan is run.
	Plans []string
	// Matrices, if not nil, holds the plans themselves, and Plans only their names.
	Matrices []order.Matrix
	// Orders is a file of orders that every run is given. It may be empty.
	Orders string
	// OrdersTable, if not nil, is that file's contents.
	OrdersTable *table.Table
	Runs        int
	Skipped     int64
	// Findings asks how often each finding shows.
	Findings bool
	// Summaries asks for each run's whole summary. Without it, Findings or a Folder, the runs are quick rollouts.
	Summaries bool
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
	Plan   string       `json:"plan"`
	Scores []game.Score `json:"-"`
	// Runs is nil unless summaries were asked for.
	Runs []explain.Summary `json:"runs"`
	// Findings counts, by name, the runs in which each finding showed. It is nil unless they were asked for.
	Findings map[string]int `json:"findings,omitzero"`
}

func newTrial(plan string, runs int, summaries bool) Trial {
	t := Trial{Plan: plan, Scores: make([]game.Score, runs)}
	if summaries {
		t.Runs = make([]explain.Summary, runs)
	}
	return t
}

// enter keeps the result of the i-th run.
func (t Trial) enter(i int, r result) {
	t.Scores[i] = r.Score
	if t.Runs != nil {
		t.Runs[i] = r.Summary
	}
	for _, name := range r.Findings {
		t.Findings[name]++
	}
}

// planAndSeed maps the number of a run in a batch to the index of its plan and its seed. Every plan is run with one
// seed before the next seed starts, so that a mistake in any plan shows at once.
func planAndSeed(run, plans int, skipped int64) (plan int, seed int64) {
	return run % plans, skipped + int64(run/plans+1)
}

func nameOfPlan(plan string) string { return cmp.Or(plan, "sample") }

// Run runs the batch on all of this machine's cores, or in b.Pool if that is set. Each run gives the same result as it
// would alone.
func (b Batch) Run(ctx context.Context) ([]Trial, error) {
	if len(b.Plans) == 0 {
		b.Plans = []string{""}
	}
	var trials []Trial
	for _, plan := range b.Plans {
		trial := newTrial(nameOfPlan(plan), b.Runs, b.Summaries)
		if b.Findings {
			trial.Findings = map[string]int{}
		}
		trials = append(trials, trial)
	}

	finished := 0
	err := b.runAll(ctx, func(run int, r result) error {
		plan, seed := planAndSeed(run, len(b.Plans), b.Skipped)
		trials[plan].enter(run/len(b.Plans), r)
		finished++
		if b.Progress != nil {
			b.Progress(finished)
		}
		return b.save(plan, seed, r.Recording)
	})
	if err != nil {
		return nil, err
	}
	return trials, nil
}

func (b Batch) runAll(ctx context.Context, done func(run int, r result) error) error {
	total := b.Runs * len(b.Plans)
	study := &Study{
		sent:   sentStudy{Rollouts: !b.Summaries && !b.Findings, Findings: b.Findings, Skipped: b.Skipped},
		player: freshRuns(b.run),
	}
	if b.Folder != "" {
		study.sent.Kept = total
	}
	if b.Pool == nil {
		return study.runHere(ctx, total, done)
	}
	if err := b.pack(&study.sent); err != nil {
		return err
	}
	return study.runIn(ctx, b.Pool, total, done)
}

// run returns what one of the batch's runs is.
func (b Batch) run(run int) (game.Setup, game.Run) {
	plan, seed := planAndSeed(run, len(b.Plans), b.Skipped)
	setup := b.Setup
	setup.Seed = seed
	played := game.Run{Plan: b.Plans[plan], Orders: b.Orders, OrdersTable: b.OrdersTable}
	if b.Matrices != nil {
		played.Matrix = &b.Matrices[plan]
	}
	return setup, played
}

// freshRuns is a player whose runs each begin at H-hour. It says what each one is.
type freshRuns func(run int) (game.Setup, game.Run)

func (f freshRuns) record(ctx context.Context, run int) ([]byte, error) {
	setup, played := f(run)
	return game.RunInMemory(ctx, setup, played)
}

func (f freshRuns) rollOut(ctx context.Context, run int) (game.Score, error) {
	setup, played := f(run)
	return game.RollOut(ctx, setup, played)
}

// pack reads the batch's files, for a machine that does not have them.
func (b Batch) pack(into *sentStudy) error {
	b.Setup.Seed = b.Skipped + 1
	into.Wary = b.Setup.Wary
	into.Dangerous = b.Setup.Dangerous
	into.AsRed = b.Setup.AsRed
	briefing, err := game.Brief(b.Setup)
	if err != nil {
		return err
	}
	for i, name := range b.Plans {
		_, run := b.run(i)
		rules, _, err := briefing.ReadRun(&run)
		if err != nil {
			return err
		}
		plan := sentPlan{Name: nameOfPlan(name)}
		if b.Matrices != nil || !game.IsOwnPlan(name) {
			plan.Matrix = &rules.Plans[event.Blue].Matrix
		}
		into.Plans = append(into.Plans, plan)
		into.Orders = run.OrdersTable
	}

	noPlan, _ := briefing.Read(order.Matrix{})
	into.Recording, err = pack(briefing.Header(briefing.Rules(noPlan, nil)), nil, 0)
	return err
}

func (b Batch) save(plan int, seed int64, recorded []byte) error {
	if b.Folder == "" {
		return nil
	}
	file := filepath.Base(nameOfPlan(b.Plans[plan]))
	stem := recording.Slug(strings.TrimSuffix(file, filepath.Ext(file)))
	name := fmt.Sprintf("%d-%s-seed-%d%s", plan+1, stem, seed, recording.Extension)
	return atomicfile.Write(filepath.Join(b.Folder, name), b.Overwrite, func(w io.Writer) error {
		_, err := w.Write(recorded)
		return err
	})
}

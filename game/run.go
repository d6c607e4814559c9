package game

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"hotwash/explain"
	"hotwash/internal/record"

	"hotwash/internal/event"
	"hotwash/internal/order"
)

// Run is an exercise without a trainee.
type Run struct {
	// Plan is a plan as Briefing.Plan takes it. Empty means the mission's sample.
	Plan string
	// matrix, if not nil, is the plan itself.
	matrix *order.Matrix
	// Orders is the path of a file of what the trainee would say, and when. It may be empty.
	Orders string
	// Until, if not nil, stops the run unfinished at that time after H-hour.
	Until *time.Duration
	// Speed paces the run at so many times real time. Zero is flat out.
	Speed float64
	// Record opens the recording. It is called once the plan and orders are known to be sound.
	Record func() (io.Writer, error)
	// Warn, if not nil, is told of anything in the plan and orders that is allowed but probably a mistake.
	Warn func(string)
	// Progress, if not nil, is told the time since H-hour about once a simulated second.
	Progress func(time.Duration)
}

// Run executes the mission to its end, or until ctx is done, and returns the run's digest.
func (b *Briefing) Run(ctx context.Context, r Run) (digest string, err error) {
	e, err := b.prepare(r)
	if err != nil {
		return "", err
	}
	return e.run(ctx, r)
}

func (e *exercise) run(ctx context.Context, r Run) (digest string, err error) {
	stop := func(now event.Tick) string {
		switch {
		case r.Until != nil && duration(now) >= *r.Until:
			return "the run was stopped at the time asked for"
		case ctx.Err() != nil:
			return "the run was interrupted"
		}
		return ""
	}
	for started := time.Now(); e.ended == nil; {
		e.step(stop)
		if r.Progress != nil && e.now()%event.Second == 0 {
			r.Progress(duration(e.now()))
		}
		if r.Speed > 0 {
			sleep(ctx, time.Until(started.Add(time.Duration(float64(duration(e.now()))/r.Speed))))
		}
	}
	return e.close()
}

// Rehearse plays a plan against the enemy that the order describes, and reviews it. Nothing is saved.
func Rehearse(ctx context.Context, setup Setup, plan order.Matrix) (*explain.Review, error) {
	setup.Rehearsal = true
	recorded, err := runInMemory(ctx, setup, Run{matrix: &plan})
	if err != nil {
		return nil, err
	}
	return reviewOf(recorded)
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
	r, err := record.Read(recorded)
	if err != nil {
		return nil, err
	}
	return explain.Of(r), nil
}

// prepare reads a run's files, and only then begins it.
func (b *Briefing) prepare(r Run) (e *exercise, err error) {
	matrix, err := b.Plan(r.Plan)
	if err != nil {
		return nil, err
	}
	if r.matrix != nil {
		matrix = *r.matrix
	}
	plan, problems := b.Read(matrix)
	if problems != nil {
		return nil, problems.Err()
	}
	orders, err := b.readOrders(plan, r.Orders)
	if err != nil {
		return nil, err
	}
	for _, doubt := range b.doubtsAbout(matrix, orders) {
		if r.Warn != nil {
			r.Warn(doubt)
		}
	}
	out := io.Discard
	if r.Record != nil {
		if out, err = r.Record(); err != nil {
			return nil, err
		}
	}
	if e, err = b.begin(plan, out); err != nil {
		return nil, err
	}
	for _, o := range orders {
		e.inputs.push(timed(o))
	}
	return e, nil
}

func (b *Briefing) readOrders(plan *order.Plan, path string) ([]order.Timed, error) {
	if path == "" {
		return nil, nil
	}
	t, err := readTable(path)
	if err != nil {
		return nil, err
	}
	orders, err := plan.Vocabulary.ReadOrders(t, b.scenario.TimeLimit)
	return orders, errors.Join(err, b.tryAll(plan, orders))
}

func (b *Briefing) doubtsAbout(matrix order.Matrix, orders []order.Timed) []string {
	doubts := b.doubts
	if len(matrix.Rows) == 0 && len(orders) == 0 {
		doubts = append(doubts, "there is no plan and there are no orders, so blue will stay where it is")
	}
	if i := slices.IndexFunc(orders, func(o order.Timed) bool { return o.Doubt != "" }); i >= 0 {
		doubts = append(doubts, orders[i].Origin+": "+orders[i].Doubt)
	}
	if last := len(orders) - 1; last >= 0 && orders[last].At > b.scenario.TimeLimit {
		doubts = append(doubts, fmt.Sprintf("%s: the order at %s comes after the time limit of %s", orders[last].Origin, orders[last].At, b.scenario.TimeLimit))
	}
	return doubts
}

func duration(t event.Tick) time.Duration {
	return time.Duration(t) * time.Second / time.Duration(event.Second)
}

func sleep(ctx context.Context, d time.Duration) {
	if d <= 0 {
		return
	}
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}

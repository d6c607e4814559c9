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
	"hotwash/game/sim"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
)

// Run is an exercise without a trainee.
type Run struct {
	// Plan is a plan as Briefing.Plan takes it. Empty means the mission's sample.
	Plan string
	// Matrix, if not nil, is the plan itself, and overrides Plan. Otherwise OwnPlan, if not empty, names one of the
	// mission's own plans, even if a file has the same name.
	Matrix  *order.Matrix
	OwnPlan string
	// Orders is the path of a file of what the trainee would say, and when. It may be empty.
	Orders string
	// OrdersTable, if not nil, is that file's contents.
	OrdersTable *table.Table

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
	e, err := b.Prepare(r)
	if err != nil {
		return "", err
	}
	return e.Play(ctx, r)
}

// Prepare is the first half of Run. It begins the exercise, if its files are sound, and schedules its orders.
func (b *Briefing) Prepare(r Run) (*Exercise, error) {
	rules, orders, err := b.ReadRun(&r)
	if err != nil {
		return nil, err
	}
	if r.Warn != nil {
		for _, doubt := range b.doubtsAbout(rules.Plans[event.Blue], orders) {
			r.Warn(doubt)
		}
	}

	out := io.Discard
	if r.Record != nil {
		out, err = r.Record()
		if err != nil {
			return nil, err
		}
	}
	unattended := b.setup.Outside == nil && b.setup.Peers == nil
	e, err := b.Begin(rules, unattended, out)
	if err != nil {
		return nil, err
	}
	for _, row := range orders {
		e.State.Schedule(sim.FromOrdersFile(row))
	}
	return e, nil
}

// Play is the second half of Run.
func (e *Exercise) Play(ctx context.Context, r Run) (digest string, err error) {
	due := time.Now()
	for !e.Over() {
		for e.frozen() && ctx.Err() == nil {
			sleep(ctx, mostLag)
		}
		switch {
		case r.Until != nil && e.State.NextFrame().Duration() >= *r.Until:
			e.State.Stop(StoppedAsAsked)
		case ctx.Err() != nil:
			e.State.Stop(Interrupted)
		}
		e.Step()

		if now := e.State.Now(); r.Progress != nil && now%event.Second == 0 {
			r.Progress(now.Duration())
		}
		if r.Speed > 0 {
			due = nextDue(due, r.Speed)
			sleep(ctx, time.Until(due))
		}
	}
	return e.Recorder.Close()
}

// RunInMemory loads a mission and runs it, and returns its recording.
func RunInMemory(ctx context.Context, setup Setup, run Run) ([]byte, error) {
	briefing, err := Brief(setup)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	run.Record = func() (io.Writer, error) { return &out, nil }
	_, err = briefing.Run(ctx, run)
	return out.Bytes(), cmp.Or(err, ctx.Err())
}

// Rehearse plays a plan against the enemy that the order describes, and reviews it. Nothing is saved.
func Rehearse(ctx context.Context, setup Setup, plan order.Matrix) (*explain.Review, error) {
	recorded, err := RunInMemory(ctx, setup.ForRehearsal(), Run{Matrix: &plan})
	if err != nil {
		return nil, err
	}
	return explain.Read(recorded)
}

// ReadRun reads and checks a run's plan and orders. It leaves the contents of the orders file in the run.
func (b *Briefing) ReadRun(r *Run) (*sim.Rules, []order.Timed, error) {
	matrix, err := b.matrixOf(r)
	if err != nil {
		return nil, nil, err
	}
	plan, problems := b.Read(matrix)
	if problems != nil {
		return nil, nil, problems.Err()
	}
	rules := b.Rules(plan, nil)

	if r.Orders != "" {
		contents, err := ReadTable(r.Orders)
		if err != nil {
			return nil, nil, err
		}
		r.OrdersTable = &contents
	}
	if r.OrdersTable == nil {
		return rules, nil, nil
	}
	orders, err := plan.Vocabulary.ReadOrders(*r.OrdersTable, b.scenario.TimeLimit)
	return rules, orders, errors.Join(err, rules.TryLines(orders))
}

func (b *Briefing) matrixOf(r *Run) (order.Matrix, error) {
	switch {
	case r.Matrix != nil:
		return r.Matrix.Even(), nil
	case r.OwnPlan != "":
		return b.ownPlan(r.OwnPlan)
	default:
		return b.Plan(r.Plan)
	}
}

// doubtsAbout lists what is allowed in a plan and its orders, but is probably a mistake.
func (b *Briefing) doubtsAbout(plan *order.Plan, orders []order.Timed) []string {
	doubts := slices.Clone(b.doubts)
	for _, doubt := range plan.Doubts() {
		doubts = append(doubts, doubt.Error())
	}
	for _, o := range orders {
		for _, warning := range o.Warnings {
			doubts = append(doubts, o.Origin+": "+warning)
		}
	}
	if len(orders) == 0 {
		if len(plan.Matrix.Rows) == 0 && len(b.scenario.Forces) > 0 {
			doubts = append(doubts, "there is no plan and there are no orders, so blue will stay where it is")
		}
		return doubts
	}

	if i := slices.IndexFunc(orders, func(o order.Timed) bool { return o.Doubt != "" }); i >= 0 {
		doubts = append(doubts, orders[i].Origin+": "+orders[i].Doubt)
	}
	last, limit := orders[len(orders)-1], b.scenario.TimeLimit
	if last.At > limit {
		doubts = append(
			doubts,
			fmt.Sprintf("%s: the order at %s comes after the time limit of %s", last.Origin, last.At, limit),
		)
	}
	return doubts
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

package game

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"hotwash/explain"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
)

// Why a run may end unfinished.
const (
	interrupted    = "the run was interrupted"
	stoppedAsAsked = "the run was stopped at the time asked for"
)

// Run is an exercise without a trainee.
type Run struct {
	// Plan is a plan as Briefing.Plan takes it. Empty means the mission's sample.
	Plan string
	// matrix, if not nil, is the plan itself, and own otherwise may name one of the mission's. orders, if not nil, stands for Orders.
	matrix *order.Matrix
	own    string
	orders *table.Table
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
		case r.Until != nil && now.Duration() >= *r.Until:
			return stoppedAsAsked
		case ctx.Err() != nil:
			return interrupted
		}
		return ""
	}
	for due := time.Now(); e.ended == nil; {
		for e.frozen() && ctx.Err() == nil {
			sleep(ctx, mostLag)
		}
		e.step(stop)
		if r.Progress != nil && e.now()%event.Second == 0 {
			r.Progress(e.now().Duration())
		}
		if r.Speed > 0 {
			due = next(due, r.Speed)
			sleep(ctx, time.Until(due))
		}
	}
	return e.close()
}

// Rehearse plays a plan against the enemy that the order describes, and reviews it. Nothing is saved.
func Rehearse(ctx context.Context, setup Setup, plan order.Matrix) (*explain.Review, error) {
	setup.Rehearsal, setup.Outside, setup.Peers = true, nil, nil
	recorded, err := runInMemory(ctx, setup, Run{matrix: &plan})
	if err != nil {
		return nil, err
	}
	return reviewOf(recorded)
}

// read reads a run's files.
func (b *Briefing) read(r *Run) (plan *order.Plan, orders []order.Timed, err error) {
	var matrix order.Matrix
	switch {
	case r.matrix != nil:
		matrix = r.matrix.Even()
	case r.own != "":
		matrix, err = b.ownPlan(r.own)
	default:
		matrix, err = b.Plan(r.Plan)
	}
	if err != nil {
		return nil, nil, err
	}
	plan, problems := b.Read(matrix)
	if problems != nil {
		return nil, nil, problems.Err()
	}
	if r.Orders != "" {
		t, err := readTable(r.Orders)
		r.orders = &t
		if err != nil {
			return nil, nil, err
		}
	}
	if r.orders != nil {
		orders, err = plan.Vocabulary.ReadOrders(*r.orders, b.scenario.TimeLimit)
	}
	return plan, orders, errors.Join(err, b.tryAll(plan, orders))
}

// prepare begins a run, once its files are known to be sound.
func (b *Briefing) prepare(r Run) (e *exercise, err error) {
	plan, orders, err := b.read(&r)
	if err != nil {
		return nil, err
	}
	for _, doubt := range b.doubtsAbout(plan, orders) {
		if r.Warn != nil {
			r.Warn(doubt)
		}
	}
	b.setup.unattended = b.setup.Outside == nil && b.setup.Peers == nil
	out := io.Discard
	if r.Record != nil {
		out, err = r.Record()
		if err != nil {
			return nil, err
		}
	}
	e, err = b.begin(plan, out)
	if err != nil {
		return nil, err
	}
	for _, o := range orders {
		e.inputs.push(timed(o))
	}
	return e, nil
}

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
	if len(plan.Matrix.Rows) == 0 && len(orders) == 0 && len(b.scenario.Forces) > 0 {
		doubts = append(doubts, "there is no plan and there are no orders, so blue will stay where it is")
	}
	if i := slices.IndexFunc(orders, func(o order.Timed) bool { return o.Doubt != "" }); i >= 0 {
		doubts = append(doubts, orders[i].Origin+": "+orders[i].Doubt)
	}
	last := len(orders) - 1
	if last >= 0 && orders[last].At > b.scenario.TimeLimit {
		doubts = append(doubts, fmt.Sprintf("%s: the order at %s comes after the time limit of %s", orders[last].Origin, orders[last].At, b.scenario.TimeLimit))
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

package experiment

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"hotwash/explain"
	"hotwash/explain/lookup"
	"hotwash/game"
	"hotwash/game/sim"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/recording"
)

// WhatIf reruns a recording with some orders added or withdrawn.
type WhatIf struct {
	// From, if not nil, is the moment at which the dice are reseeded or the trainee takes command. It defaults to the
	// time of the first change, or to H-hour if there is none.
	From *time.Duration
	// Until, if not nil, stops each rerun unfinished at that time.
	Until *time.Duration
	// Progress, if not nil, is told what share of the work is done. It is never called twice at once.
	Progress func(share float64)
	// Pool, if not nil, does the Trials in place of this machine.
	Pool Pool
	// Summaries has Trials give each run's whole summary. Without it, all but the first are rollouts, which is quicker.
	Summaries bool
	// Quick is for many rollouts. Red's commander gives the orders that he gave and does not think again, and a run
	// ends once nothing more will happen.
	Quick bool
	// Skipped is how many sets of new dice come before the first that it uses.
	Skipped int

	replay    *Replay
	added     []order.Timed
	withdrawn []event.ID
	// alone is set if its runs are not paired with runs that leave the changes out.
	alone bool
}

// WhatIf returns a what-if with no changes yet. All the what-ifs of one replay share its snapshots.
func (r *Replay) WhatIf() *WhatIf { return &WhatIf{replay: r} }

// NewWhatIf returns a what-if with a replay of its own.
func NewWhatIf(rec *recording.Recording) (*WhatIf, error) {
	replay, err := NewReplay(rec)
	if err != nil {
		return nil, err
	}
	return replay.WhatIf(), nil
}

// Vocabulary returns the orders that can be added.
func (w *WhatIf) Vocabulary() *order.Vocabulary { return w.replay.rules.Plans[event.Blue].Vocabulary }

// Add adds an order to a unit at a time. An empty unit means all units.
func (w *WhatIf) Add(at time.Duration, unit, typed string) error {
	addressed, err := w.Vocabulary().Address(unit, typed)
	if err != nil {
		return err
	}
	w.added = append(w.added, order.Timed{At: event.TickAt(at.Seconds()), Addressed: addressed})
	return nil
}

// AddFile gives the orders in a file.
func (w *WhatIf) AddFile(path string) error {
	t, err := game.ReadTable(path)
	if err != nil {
		return err
	}
	orders, err := w.Vocabulary().ReadOrders(t, w.replay.header.TimeLimit)
	w.added = append(w.added, orders...)
	return err
}

// Withdraw takes back one of blue's orders, from the plan or by radio, by the id of its event.
func (w *WhatIf) Withdraw(id int) error {
	o, isOrder := w.replay.event(event.ID(id)).Body.(*event.Order)
	if !isOrder || !isCommanders(o) {
		return fmt.Errorf("event %d is not an order that blue's commander gave", id)
	}
	// The evidence for a cell's order is its phase, and then the order that amended the cell, if one did.
	if evidence := w.replay.event(event.ID(id)).Evidence; o.Source == event.FromPlan && len(evidence) > 1 {
		id = int(evidence[1])
	}
	w.withdrawn = append(w.withdrawn, event.ID(id))
	return nil
}

func isCommanders(o *event.Order) bool { return o.Side == event.Blue && o.Source != event.FromScript }

// Orders lists blue's orders that could be withdrawn, one to a line with its id.
func (w *WhatIf) Orders() string {
	var lines strings.Builder
	for _, e := range w.replay.events {
		o, isOrder := e.Body.(*event.Order)
		if isOrder && isCommanders(o) && o.Controls == nil {
			fmt.Fprintf(&lines, "%6d  %s  %s: %s\n", e.ID, e.Tick, cmp.Or(w.replay.unitName(o.Unit), "All"), o.Text)
		}
	}
	return lines.String()
}

// Changes reports whether any order has been added or withdrawn.
func (w *WhatIf) Changes() bool { return len(w.added) > 0 || len(w.withdrawn) > 0 }

// unchanged returns the same what-if without its changes.
func (w *WhatIf) unchanged() *WhatIf {
	return &WhatIf{From: new(w.Moment()), Until: w.Until, Quick: w.Quick, Skipped: w.Skipped, replay: w.replay}
}

// firstChange returns the time up to which a rerun must match the recording.
func (w *WhatIf) firstChange() event.Tick {
	first := event.Latest
	for _, o := range w.added {
		first = min(first, o.At)
	}
	for _, id := range w.withdrawn {
		first = min(first, w.replay.event(id).Tick)
	}
	return first
}

// Moment returns the time at which the dice are reseeded, or the trainee takes command.
func (w *WhatIf) Moment() time.Duration {
	switch {
	case w.From != nil:
		return *w.From
	case w.Changes():
		return w.firstChange().Duration()
	default:
		return 0
	}
}

func (w *WhatIf) momentTick() event.Tick { return event.TickAt(w.Moment().Seconds()) }

// plan returns blue's plan, without the cells whose orders have been withdrawn.
func (w *WhatIf) plan() (*order.Plan, error) {
	plan := w.replay.rules.Plans[event.Blue]
	phase := -1
	for _, e := range w.replay.events {
		begun, isPhase := e.Body.(*event.Phase)
		if isPhase && begun.Side == event.Blue && begun.Index < len(plan.Phases) {
			phase = begun.Index
		}
		o, isOrder := e.Body.(*event.Order)
		if !isOrder || o.Source != event.FromPlan || phase < 0 || !slices.Contains(w.withdrawn, e.ID) {
			continue
		}

		var problems order.Problems
		plan, problems = w.replay.briefing.Read(withoutCell(plan, w.replay.unitName(o.Unit), phase))
		if problems != nil {
			return nil, fmt.Errorf("without that order the plan has a mistake: %w", problems.Err())
		}
	}
	return plan, nil
}

// withoutCell returns a plan's matrix with a unit's cell for a phase left empty. No unit means the row for all.
func withoutCell(plan *order.Plan, unit string, phase int) order.Matrix {
	matrix := plan.Matrix.Clone()
	for _, row := range matrix.Rows {
		rowUnit := ""
		if name, err := plan.Vocabulary.Unit(row.Unit); err == nil {
			rowUnit = name.Text
		}
		if rowUnit == unit {
			row.Cells[phase] = ""
		}
	}
	return matrix
}

// inputs returns the recorded inputs up to a time, except those that are withdrawn, followed by the added orders.
func (w *WhatIf) inputs(until event.Tick) []sim.Timed {
	var inputs []sim.Timed
	for _, in := range w.replay.inputs {
		if in.Due <= until && !slices.Contains(w.withdrawn, in.logged) {
			inputs = append(inputs, in.Timed)
		}
	}
	for _, row := range w.added {
		inputs = append(inputs, sim.FromOrdersFile(row))
	}
	return inputs
}

// departure says how a rerun differs from the recording.
type departure struct {
	// sameUntil is the first tick at which it may differ.
	sameUntil event.Tick
	// inputs holds all the rerun's inputs, from H-hour on.
	inputs     []sim.Timed
	unattended bool
}

// departure returns how a rerun differs from the recording. If seedNumber is not zero, it has new dice.
func (w *WhatIf) departure(seedNumber int) departure {
	header := &w.replay.header
	d := departure{sameUntil: w.firstChange(), inputs: w.inputs(event.Latest), unattended: header.Unattended || w.Quick}
	if w.Until != nil {
		d.sameUntil = min(d.sameUntil, event.TickAt(w.Until.Seconds()))
	}
	if seedNumber != 0 {
		moment := w.momentTick()
		seed := header.Seed ^ int64(w.Skipped+seedNumber)<<32 ^ int64(moment)<<12
		d.sameUntil = min(d.sameUntil, moment)
		d.inputs = append(d.inputs, sim.Timed{Due: moment, Input: sim.NewDice{Seed: seed}})
	}
	return d
}

// fork returns the last snapshot before a rerun departs from the recording, and a state that goes on from it.
func (w *WhatIf) fork(ctx context.Context, d departure, progress func(float64)) (*snapshot, *sim.State, error) {
	r := w.replay
	plan, err := w.plan()
	if err != nil {
		return nil, nil, err
	}
	if err := r.rules.TryLines(w.added); err != nil {
		return nil, nil, err
	}
	from, err := r.snapshotBefore(ctx, d.sameUntil, progress)
	if err != nil {
		return nil, nil, err
	}

	state := from.state.Fork()
	state.Unattended = d.unattended
	state.ReplacePlan(event.Blue, plan)
	state.Reschedule(slices.DeleteFunc(slices.Clone(d.inputs), func(in sim.Timed) bool {
		_, isEstimate := in.Input.(sim.Estimate)
		return isEstimate && in.Due > d.sameUntil && !w.Quick
	}))
	return from, state, nil
}

// opponent returns red's commander, who thinks afresh once a rerun has departed from the recording.
func (w *WhatIf) opponent(d departure) *game.Opponent {
	if w.Quick {
		return nil
	}
	red := w.replay.briefing.Opponent(w.replay.rules, d.sameUntil)
	for _, in := range w.replay.inputs {
		if made, isEstimate := in.Input.(sim.Estimate); isEstimate && in.Due <= d.sameUntil {
			red.Recall(new(event.Estimate(made)))
		}
	}
	return red
}

// begin starts a rerun that is recorded.
func (w *WhatIf) begin(ctx context.Context, d departure, out io.Writer, progress func(float64)) (*branch, error) {
	from, state, err := w.fork(ctx, d, progress)
	if err != nil {
		return nil, err
	}
	header := w.replay.briefing.Header(state.Rules())
	header.Derived = recording.WhatIf
	header.Unattended = d.unattended
	b, err := from.resume(state, header, out)
	if err == nil {
		b.Opponent = w.opponent(d)
	}
	return b, err
}

// Rerun plays the what-if once, and writes its recording to out. If seedNumber is not zero, it selects a new random
// seed from the Moment on. If it is zero, the rerun keeps the original's seed and stops where the original was stopped;
// with no changes, it then gives the original's digest.
func (w *WhatIf) Rerun(ctx context.Context, seedNumber int, out io.Writer) error {
	return w.rerun(ctx, seedNumber, out, w.Progress)
}

func (w *WhatIf) rerun(ctx context.Context, seedNumber int, out io.Writer, progress func(float64)) error {
	r := w.replay
	d := w.departure(seedNumber)
	b, err := w.begin(ctx, d, out, progress)
	if err != nil {
		return err
	}
	for !b.Over() && err == nil {
		b.State.Stop(w.reasonToStop(ctx, seedNumber, b.State.NextFrame()))
		_, events := b.Step()
		err = r.checkSame(events, d.sameUntil)
		r.report(progress, b.State.Now())
	}
	b.Opponent.Stop()
	_, closing := b.Recorder.Close()
	return cmp.Or(ctx.Err(), err, closing)
}

// reasonToStop says why a rerun should end unfinished at a frame. It is empty if the rerun should go on.
func (w *WhatIf) reasonToStop(ctx context.Context, seedNumber int, frame event.Tick) string {
	switch {
	case ctx.Err() != nil:
		return game.Interrupted
	case w.Until != nil && frame.Duration() >= *w.Until:
		return game.StoppedAsAsked
	case w.Until == nil && seedNumber == 0 && frame >= w.replay.end:
		return w.replay.whyUnfinished()
	}
	return ""
}

// Baseline returns what a rerun is to be compared with. That is the original if it covers the same span, and otherwise
// the original played again over that span.
func (w *WhatIf) Baseline(ctx context.Context, original *explain.Review) (*explain.Review, error) {
	end := w.replay.end.Duration()
	finished := w.replay.whyUnfinished() == ""
	sameEnd := w.Until == nil || *w.Until == end || finished && *w.Until > end
	if sameEnd && original.Recording().Start() == 0 {
		return original, nil
	}

	const originalSeed = 0
	var recorded bytes.Buffer
	if err := w.unchanged().rerun(ctx, originalSeed, &recorded, nil); err != nil {
		return nil, err
	}
	return explain.Read(recorded.Bytes())
}

// TakeCommand plays up to the Moment, and hands the exercise over paused.
// Nothing that was ordered by radio after that is given again.
func (w *WhatIf) TakeCommand(out io.Writer) (*game.Briefing, *order.Plan, *game.Live, error) {
	moment := w.momentTick()
	d := departure{sameUntil: min(w.firstChange(), moment), inputs: w.inputs(moment)}
	d.inputs = append(d.inputs, lettingGo(d.inputs, moment)...)

	b, err := w.begin(context.Background(), d, out, nil)
	if err != nil {
		return nil, nil, nil, err
	}
	for b.State.Now() < moment && !b.Over() {
		b.step()
	}
	briefing := w.replay.briefing
	return briefing, b.State.Rules().Plans[event.Blue], briefing.Resume(b.Exercise, b.backlog), nil
}

// lettingGo returns inputs that, at a time, hand back to the AI every soldier whom the given inputs control in first
// person.
func lettingGo(inputs []sim.Timed, at event.Tick) []sim.Timed {
	var released []sim.Timed
	seen := map[event.EntityID]bool{}
	for _, in := range inputs {
		c, isControls := in.Input.(sim.Controls)
		if isControls && !seen[c.Entity] {
			seen[c.Entity] = true
			released = append(released, sim.Timed{Due: at, Input: sim.Controls{Entity: c.Entity, Act: event.LetGo}})
		}
	}
	return released
}

// Make makes the change that a question asked about.
func (w *WhatIf) Make(change lookup.Change) error {
	var problems []error
	for _, id := range change.Withdraw {
		problems = append(problems, w.Withdraw(int(id)))
	}
	for _, o := range change.Add {
		problems = append(problems, w.Add(event.TickAt(o.T).Duration(), o.Unit, o.Text))
	}
	return errors.Join(problems...)
}

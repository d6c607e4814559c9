package game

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

	"hotwash/ai/knowledge"
	"hotwash/explain"
	"hotwash/game/sim/forces"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/recording"
)

// WhatIf reruns a recording with some orders added or withdrawn. It needs nothing but the recording.
type WhatIf struct {
	// From, if not nil, is the moment from which the dice are rolled afresh or the trainee takes command.
	// It is otherwise that of the first change, or H-hour.
	From *time.Duration
	// Until, if not nil, stops each rerun unfinished at that time.
	Until *time.Duration
	// Progress, if not nil, is told what share of the work is done. It is never called twice at once.
	Progress func(share float64)
	// Pool, if not nil, does the Trials in place of this machine.
	Pool Pool

	header    recording.Header
	events    []event.Event
	end       event.Tick
	words     *order.Vocabulary
	added     []order.Timed
	withdrawn []event.ID
}

// NewWhatIf returns a what-if that so far changes nothing. It keeps no hold on the review, so it may run on another goroutine.
func NewWhatIf(r *explain.Review) (*WhatIf, error) { return newWhatIf(r.Recording()) }

func newWhatIf(rec *recording.Recording) (*WhatIf, error) {
	w := &WhatIf{header: rec.Header, events: rec.Events(), end: rec.End()}
	if rec.Engine != Version() {
		return nil, fmt.Errorf("it was recorded by Hotwash %s and this is %s, so it cannot be rerun exactly; it can still be reviewed", rec.Engine, Version())
	}
	if rec.Mission == nil {
		return nil, errors.New("it holds only what other simulators sent, so there is nothing to rerun")
	}
	if len(w.events) == 0 {
		return nil, errors.New("it has no events")
	}
	_, plan, err := w.brief()
	if err != nil {
		return nil, err
	}
	w.words = plan.Vocabulary
	return w, nil
}

// Vocabulary returns the orders that can be added.
func (w *WhatIf) Vocabulary() *order.Vocabulary { return w.words }

// Add gives an order at a time, to a unit or with none to all.
func (w *WhatIf) Add(at time.Duration, unit, text string) error {
	o, err := w.words.Address(unit, text)
	if err == nil {
		w.added = append(w.added, order.Timed{At: event.TickAt(at.Seconds()), Addressed: o})
	}
	return err
}

// AddFile gives the orders in a CSV file.
func (w *WhatIf) AddFile(path string) error {
	t, err := readTable(path)
	if err != nil {
		return err
	}
	orders, err := w.words.ReadOrders(t, w.header.TimeLimit)
	w.added = append(w.added, orders...)
	return err
}

// Withdraw takes back one of blue's orders, from the plan or by radio, by the id of its event.
func (w *WhatIf) Withdraw(id int) error {
	o, ok := w.event(event.ID(id)).Body.(*event.Order)
	if !ok || o.Side != event.Blue || o.Source == event.FromScript {
		return fmt.Errorf("event %d is not an order that blue's commander gave", id)
	}
	w.withdrawn = append(w.withdrawn, event.ID(id))
	return nil
}

func (w *WhatIf) event(id event.ID) (e event.Event) {
	i, found := slices.BinarySearchFunc(w.events, id, func(e event.Event, id event.ID) int { return int(e.ID - id) })
	if found {
		return w.events[i]
	}
	return e
}

// Changes reports whether any order has been added or withdrawn.
func (w *WhatIf) Changes() bool { return len(w.added)+len(w.withdrawn) > 0 }

// firstChange returns the time up to which a rerun must match the recording.
func (w *WhatIf) firstChange() event.Tick {
	first := event.Latest
	for _, o := range w.added {
		first = min(first, o.At)
	}
	for _, id := range w.withdrawn {
		first = min(first, w.event(id).Tick)
	}
	return first
}

// Moment returns the time from which the dice are rolled afresh, or the trainee takes command.
func (w *WhatIf) Moment() time.Duration {
	if w.From != nil || !w.Changes() {
		return *cmp.Or(w.From, new(time.Duration))
	}
	return w.firstChange().Duration()
}

// brief loads the mission from the recording, and reads its plan without the cells that have been withdrawn.
func (w *WhatIf) brief() (*Briefing, *order.Plan, error) {
	b, err := Brief(Setup{
		Seed: w.header.Seed, Trainee: w.header.Trainee, Rehearsal: w.header.Rehearsal, Outside: w.header.Outside,
		recorded: &w.header, derived: recording.WhatIf, unattended: w.header.Unattended,
	})
	if err != nil {
		return nil, nil, fmt.Errorf("its mission no longer loads, so it cannot be rerun: %w", err)
	}
	plan, problems := b.Read(w.header.BluePlan.Clone())
	red, theirs := b.vocabulary[event.Red].Read(w.header.RedPlan.Clone()) // which a person may have written
	b.redPlan = red
	problems = append(problems, theirs...)
	if problems != nil {
		return nil, nil, problems.Err()
	}
	phase := -1
	for _, e := range w.events {
		p, begun := e.Body.(*event.Phase)
		if begun && p.Side == event.Blue && p.Index < len(plan.Phases) {
			phase = p.Index
		} else if o, ok := e.Body.(*event.Order); ok && o.Source == event.FromPlan && phase >= 0 && slices.Contains(w.withdrawn, e.ID) {
			unit := w.unitName(o.Unit)
			matrix := plan.Matrix.Clone()
			for i, row := range matrix.Rows {
				to, err := plan.Vocabulary.Unit(row.Unit)
				if err == nil && to.Text == unit || err != nil && unit == "" {
					matrix.Rows[i].Cells[phase] = ""
				}
			}
			plan, problems = b.Read(matrix)
			if problems != nil {
				return nil, nil, fmt.Errorf("without that order the plan has a mistake: %w", problems.Err())
			}
		}
	}
	return b, plan, nil
}

func (w *WhatIf) unitName(id event.UnitID) string {
	for _, e := range w.events {
		u, ok := e.Body.(*event.UnitCreated)
		if ok && u.Unit == id {
			return u.Name
		}
	}
	return ""
}

// begin starts a rerun, with all that came from outside before a time queued for the tick that took it.
func (w *WhatIf) begin(out io.Writer, before event.Tick) (*exercise, *order.Plan, error) {
	b, plan, err := w.brief()
	if err != nil {
		return nil, nil, err
	}
	var inputs []input
	plans := map[event.Side]*order.Plan{event.Blue: plan, event.Red: b.redPlan}
	units := append([]*knowledge.Unit{{}}, forces.Organise(b.scenario, plans).Units...)
	nameOf := func(id event.UnitID) string {
		return units[min(max(0, int(id)), len(units)-1)].Name
	} // also of one that never arrived
	for _, e := range w.events {
		in := input{due: e.Tick, side: event.Blue}
		switch was := e.Body.(type) {
		case *event.Dice:
			in.dice = was
		case *event.Outside:
			in.outside = was
		case *event.Radio:
			in.talk = was
			if was.Kind != event.RadioTalk {
				continue
			}
		case *event.Sea:
			in.sea = was
			if e.Cause != event.First {
				continue // its trigger runs again
			}
		case *event.Order:
			if was.Source == event.FromInstructor {
				in.line = was.Text
				break
			}
			if was.Source != event.FromFrago && was.Source != event.FromControls || slices.Contains(w.withdrawn, e.ID) {
				continue
			}
			in.side, in.by, in.source, in.controls = was.Side, was.By, was.Source, was.Controls
			if was.Controls == nil {
				in.order, err = cmp.Or(plans[was.Side], plan).Vocabulary.Address(nameOf(was.Unit), was.Text)
			}
		default:
			continue
		}
		if err != nil {
			return nil, nil, fmt.Errorf("its order at %s: %w", e.Tick, err)
		}
		if e.Tick < before {
			inputs = append(inputs, in)
		}
	}
	for _, o := range w.added {
		inputs = append(inputs, timed(o))
	}
	if err := b.tryAll(plan, w.added); err != nil {
		return nil, nil, err
	}
	e, err := b.begin(plan, out)
	if err == nil {
		e.inputs.waiting = inputs
	}
	return e, plan, err
}

// Rerun plays it once, and records that. With no change and no new dice, it gives the original's digest.
// A dice other than zero picks the rolls from the Moment on. On the original dice it stops where the original was stopped.
func (w *WhatIf) Rerun(ctx context.Context, dice int, out io.Writer) error {
	return w.rerun(ctx, dice, out, w.Progress)
}

func (w *WhatIf) rerun(ctx context.Context, dice int, out io.Writer, progress func(float64)) error {
	e, _, err := w.begin(out, event.Latest)
	if err != nil {
		return err
	}
	same := w.firstChange()
	moment := event.TickAt(w.Moment().Seconds())
	if dice != 0 {
		same = min(same, moment)
		e.inputs.push(input{due: moment, dice: &event.Dice{Seed: w.header.Seed ^ int64(dice)<<32 ^ int64(moment)<<12}})
	}
	stop := func(now event.Tick) string {
		switch {
		case ctx.Err() != nil:
			return interrupted
		case w.Until != nil && now.Duration() >= *w.Until:
			return stoppedAsAsked
		case w.Until == nil && dice == 0 && now >= w.end:
			return w.whyUnfinished()
		}
		return ""
	}
	for e.ended == nil && err == nil {
		_, events := e.step(stop)
		err = w.checkSame(events, same)
		if progress != nil && e.now()%event.Second == 0 {
			progress(min(0.99, float64(e.now())/float64(w.end+1)))
		}
	}
	_, closing := e.close()
	return cmp.Or(ctx.Err(), err, closing)
}

// whyUnfinished returns why the recording ends before its mission does, or "" if it does not.
func (w *WhatIf) whyUnfinished() string {
	end, ended := w.events[len(w.events)-1].Body.(*event.End)
	switch {
	case !ended:
		return "the recording goes no further"
	case end.Outcome == event.Unfinished:
		return end.Reason
	}
	return ""
}

// Baseline returns what a rerun is to be compared with. That is the original if it covers the same span,
// and otherwise the original played again over that span.
func (w *WhatIf) Baseline(ctx context.Context, original *explain.Review) (*explain.Review, error) {
	finished := w.whyUnfinished() == ""
	sameEnd := w.Until == nil || *w.Until == w.end.Duration() || finished && *w.Until > w.end.Duration()
	if sameEnd && original.Recording().Start() == 0 {
		return original, nil
	}
	unchanged := *w
	unchanged.added, unchanged.withdrawn = nil, nil
	var recorded bytes.Buffer
	err := unchanged.rerun(ctx, 0, &recorded, nil)
	if err != nil {
		return nil, err
	}
	return reviewOf(recorded.Bytes())
}

// checkSame makes sure that events before a time are those that were recorded, as far as their types and times show.
func (w *WhatIf) checkSame(events []event.Event, before event.Tick) error {
	for _, e := range events {
		_, stopped := e.Body.(*event.End)
		was := w.event(e.ID)
		if was.Body != nil && e.Tick < min(before, w.end) && !stopped && (w.Until == nil || e.Tick.Duration() < *w.Until) && (was.Tick != e.Tick || was.Body.Type() != e.Body.Type()) {
			return fmt.Errorf("this Hotwash plays it differently from %s on, so it cannot be rerun exactly; it can still be reviewed", min(e.Tick, was.Tick))
		}
	}
	return nil
}

// TakeCommand plays up to the Moment, and hands the exercise over paused. Nothing that was ordered by radio after that is given again.
func (w *WhatIf) TakeCommand(recording io.Writer) (*Briefing, *order.Plan, *Live, error) {
	moment := event.TickAt(w.Moment().Seconds())
	attended := *w
	attended.header.Unattended = false
	e, plan, err := attended.begin(recording, moment+1)
	if err != nil {
		return nil, nil, nil, err
	}
	held := map[event.EntityID]bool{}
	for _, in := range e.inputs.waiting {
		c := in.controls
		if c != nil && !held[c.Entity] {
			held[c.Entity] = true
			e.inputs.push(input{due: moment, controls: &event.Controls{Entity: c.Entity, Act: event.LetGo}})
		}
	}
	l := newPace(e, 0).seat(alone)
	for e.now() < moment && e.ended == nil {
		l.advance(false)
	}
	go l.run()
	return e.Briefing, plan, l, nil
}

// Orders words blue's orders that could be withdrawn, a line each with its id.
func (w *WhatIf) Orders() string {
	var lines []string
	for _, e := range w.events {
		o, ok := e.Body.(*event.Order)
		if ok && o.Side == event.Blue && o.Source != event.FromScript && o.Controls == nil {
			lines = append(lines, fmt.Sprintf("%6d  %s  %s: %s\n", e.ID, e.Tick, cmp.Or(w.unitName(o.Unit), "All"), o.Text))
		}
	}
	return strings.Join(lines, "")
}

package game

import (
	"sync"

	"hotwash/internal/event"
	"hotwash/internal/order"
)

// inputs is the one queue through which everything from outside the loop enters it.
// Each input is logged at the tick that takes it, which is all that a replay needs.
type inputs struct {
	mu      sync.Mutex
	waiting []input
}

// input is an order, or with none a radio message.
type input struct {
	due    event.Tick
	side   event.Side
	order  order.Addressed
	source event.Source
	radio  *event.Radio
	// cause is a script's trigger.
	cause event.ID
}

func (q *inputs) push(in input) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = append(q.waiting, in)
}

// take removes the inputs that are due.
func (q *inputs) take(now event.Tick) (due []input) {
	q.mu.Lock()
	defer q.mu.Unlock()
	later := q.waiting[:0]
	for _, in := range q.waiting {
		if in.due <= now {
			due = append(due, in)
		} else {
			later = append(later, in)
		}
	}
	q.waiting = later
	return due
}

func (e *exercise) forceOf(side event.Side) *force {
	if side == event.Red {
		return e.forces[1]
	}
	return e.forces[0]
}

func (e *exercise) takeInputs() {
	if e.now() == 0 {
		return // the plan's first phase goes first, so that an order at H-hour overrides it
	}
	for _, in := range e.inputs.take(e.now()) {
		if in.radio != nil {
			e.journal.Add(in.radio, in.cause)
			continue
		}
		f, o := e.forceOf(in.side), in.order
		id := e.journal.Add(&event.Order{Text: o.Text, Source: in.source, Side: f.side, Unit: e.unitID(f, o.Unit)}, in.cause)
		to := o.Unit
		if to == "" {
			to = "All stations"
		}
		e.journal.Add(&event.Radio{Side: f.side, From: "Commander", Kind: event.RadioOrder, Text: to + ": " + o.Text + "."}, id)
		for _, r := range f.rows {
			r.interrupted = r.interrupted || o.HasTask() && (o.Unit == "" || r.Unit == o.Unit)
		}
		e.pass(f, o, id)
	}
}

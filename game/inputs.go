package game

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
)

// inputs is the one queue through which everything from outside the loop enters it.
// Each input is logged at the tick that takes it, which is all that a replay needs.
type inputs struct {
	mu      sync.Mutex
	waiting []input
}

// input is an order, a trigger's action, the instructor's line, the first-person controls, a player's or another program's words, a new sea or new dice.
type input struct {
	due      event.Tick
	side     event.Side
	order    order.Addressed
	source   event.Source
	act      act
	line     string
	controls *event.Controls
	dice     *event.Dice
	sea      *event.Sea
	talk     *event.Radio
	outside  *event.Outside
	// by is the seat of a leader who orders his own unit.
	by string

	// cause is a script's trigger.
	cause event.ID
}

func (q *inputs) push(in input) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = append(q.waiting, in)
}

// steer is push for the controls. Those that are still waiting, and do nothing of their own, are overtaken.
func (q *inputs) steer(c event.Controls) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = slices.DeleteFunc(q.waiting, func(in input) bool {
		return in.controls != nil && in.controls.Act == "" && in.controls.Entity == c.Entity
	})
	q.waiting = append(q.waiting, input{side: event.Blue, controls: &c})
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
		switch {
		case in.act != nil:
			in.act(in.cause)
		case in.line != "":
			e.inject(in.line)
		case in.dice != nil:
			e.world.Dice.Seed = in.dice.Seed
			e.journal.Add(in.dice, event.First)
		case in.sea != nil:
			e.changeSea(in.sea, in.cause)
		case in.talk != nil:
			e.journal.Add(in.talk, event.First)
		case in.outside != nil:
			e.guests.Take(*in.outside)
		case in.controls != nil:
			e.takeControls(*in.controls)
		default:
			e.giveOrder(e.forceOf(in.side), in)
		}
	}
	for _, f := range e.forces {
		f.unheard = slices.DeleteFunc(f.unheard, func(in input) bool {
			if in.due <= e.now() {
				f.plan.Interrupt(in.order, in.cause, in.source == event.FromControls)
			}
			return in.due <= e.now()
		})
	}
}

// takeControls keeps the controls within their range, logs them, and hands them to their soldier.
func (e *exercise) takeControls(c event.Controls) {
	const steepestDeg = 85
	c.Entity = cmp.Or(c.Entity, e.roster.Trainee())
	if c.Entity < 1 || int(c.Entity) > len(e.roster.People) || math.IsNaN(math.Mod(c.HeadingDeg, 360)+c.PitchDeg) {
		return
	}
	c.HeadingDeg, c.PitchDeg = geom.Round(math.Mod(c.HeadingDeg, 360), 2), geom.Round(geom.Clamp(c.PitchDeg, -steepestDeg, steepestDeg), 2)
	c.Ahead, c.Right, c.Stance = cmp.Compare(c.Ahead, 0), cmp.Compare(c.Right, 0), min(c.Stance, event.Prone)
	e.control.Control(c, e.journal.Add(&event.Order{Text: c.String(), Source: event.FromControls, Side: e.world.Entity(c.Entity).Side, Controls: &c}, 0))
}

// giveOrder logs an order, and sends it by radio unless it is a touch of the controls or a signal on deck.
func (e *exercise) giveOrder(f *force, in input) {
	o := in.order
	in.cause, in.due = e.journal.Add(&event.Order{Text: o.Text, Source: in.source, Side: f.side, Unit: f.plan.UnitID(o.Unit), By: in.by}, in.cause), e.now()
	if in.source != event.FromControls && !o.IsSignal() {
		var heldUp event.Tick
		var lost int
		if in.by == "" { // a leader is with his men
			heldUp, lost = f.net.Transmit(e.roster.Find(f.side, o.Unit))
		}
		in.due += heldUp
		text := cmp.Or(o.Unit, "All stations") + ": " + o.Text + "."
		e.journal.Add(&event.Radio{Side: f.side, From: cmp.Or(in.by, alone.Name), Kind: event.RadioOrder, Text: text, Delay: heldUp.Seconds(), Lost: lost}, in.cause)
	}
	f.unheard = append(f.unheard, in)
}

// timed turns a row of an orders file into an input.
func timed(o order.Timed) input {
	return input{due: o.At, side: event.Blue, order: o.Addressed, source: event.FromFrago, line: o.Action}
}

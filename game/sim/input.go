package sim

import (
	"cmp"
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
)

// Input is something that enters a run from outside it. Each is logged at the tick that takes it, which is all that a
// replay needs.
//
//sumtype:decl
type Input interface{ input() }

// Order is a fragmentary order or a go code.
type Order struct {
	Side event.Side
	order.Addressed
	Source event.Source
	// By names the seat of a leader who is ordering his own unit. It is empty for an order from the commander.
	By string
}

// Controls is how the trainee holds the first-person controls.
type Controls event.Controls

// Inject is the instructor's line of Lua, such as game:wound("1st Platoon").
type Inject string

// Talk is something that a player says on the radio.
type Talk event.Radio

// Outside is a message from another program.
type Outside event.Outside

// NewSea starts a change of the waves.
type NewSea event.Sea

// NewDice reseeds the random numbers.
type NewDice event.Dice

// Estimate is what the computer has decided, as a side's commander.
type Estimate event.Estimate

func (Order) input()    {}
func (Controls) input() {}
func (Inject) input()   {}
func (Talk) input()     {}
func (Outside) input()  {}
func (NewSea) input()   {}
func (NewDice) input()  {}
func (Estimate) input() {}

// Timed is an input with the tick at which it is due.
type Timed struct {
	Due   event.Tick
	Input Input
}

// FromOrdersFile turns a row of an orders file into an input.
func FromOrdersFile(row order.Timed) Timed {
	if row.Action != "" {
		return Timed{Due: row.At, Input: Inject(row.Action)}
	}
	return Timed{Due: row.At, Input: Order{Side: event.Blue, Addressed: row.Addressed, Source: event.FromFrago}}
}

// Schedule has an input wait for its tick. Those that are due together are taken in the order that they were scheduled.
func (s *State) Schedule(in Timed) { s.waiting = append(s.waiting, in) }

// Reschedule replaces the waiting inputs with the given ones, leaving out any whose time has passed.
func (s *State) Reschedule(inputs []Timed) {
	s.waiting = nil
	for _, in := range inputs {
		if in.Due > s.Now() || s.Now() < firstInputTick {
			s.Schedule(in)
		}
	}
}

// firstInputTick lets the plan's first phase go first, so that an order at H-hour overrides it.
const firstInputTick = 1

func (s *State) takeInputs() {
	if s.Now() < firstInputTick {
		return
	}
	due := func(in Timed) bool { return in.Due <= s.Now() }
	for _, in := range s.waiting {
		if due(in) {
			s.take(in.Input)
		}
	}
	s.waiting = slices.DeleteFunc(s.waiting, due)

	for _, a := range s.actions {
		s.perform(a.action, a.cause)
	}
	s.actions = nil

	for _, own := range s.sides {
		own.hearOrders(s.Now())
	}
}

func (s *State) take(in Input) {
	switch in := in.(type) {
	case Order:
		s.giveOrder(in, 0)
	case Controls:
		s.takeControls(event.Controls(in))
	case Inject:
		s.inject(string(in))
	case Talk:
		s.journal.Add(new(event.Radio(in)), event.First)
	case Outside:
		s.outside.Take(event.Outside(in))
	case NewSea:
		s.changeSea(event.Sea(in), event.First)
	case Estimate:
		s.takeEstimate(event.Estimate(in))
	case NewDice:
		s.world.Dice.Seed = in.Seed
		s.journal.Add(new(event.Dice(in)), event.First)
	}
}

// takeControls keeps the controls within their range, logs them, and hands them to their soldier.
func (s *State) takeControls(c event.Controls) {
	const steepestDeg = 85
	if c.Entity == 0 {
		c.Entity = s.rules.Roster.Trainee()
	}
	if !s.rules.Roster.Has(c.Entity) {
		return
	}
	heading := math.Mod(c.HeadingDeg, 360) // NaN if the heading is infinite
	if math.IsNaN(heading) || math.IsNaN(c.PitchDeg) {
		return
	}

	c.HeadingDeg = geom.Round(heading, 2)
	c.PitchDeg = geom.Round(geom.Clamp(c.PitchDeg, -steepestDeg, steepestDeg), 2)
	c.Ahead = cmp.Compare(c.Ahead, 0)
	c.Right = cmp.Compare(c.Right, 0)
	c.Stance = min(c.Stance, event.Prone)

	logged := &event.Order{
		Text:     c.String(),
		Source:   event.FromControls,
		Side:     s.world.Entity(c.Entity).Side,
		Controls: &c,
	}
	s.control.Control(c, s.journal.Add(logged, 0))
}

func (s *State) changeSea(to event.Sea, cause event.ID) {
	s.world.Sea.Change(to, s.Now().Seconds())
	s.journal.Add(&to, cause)
}

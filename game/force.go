package game

import (
	"hotwash/ai/command"
	"hotwash/internal/event"
	"hotwash/internal/known"
	"hotwash/internal/order"
	"hotwash/nav"
)

// handOverEvery is how often the loop and the command AI meet.
const handOverEvery = 15

// force is one fighting side: what it knows, its plan, and its command AI.
//
// The command AI thinks on a goroutine of its own, about a copy of what the side
// knew at one hand-over. Its decisions take effect at the next. If it is late
// the loop waits, so a run never depends on how fast the machine is.
type force struct {
	side  event.Side
	known *known.Side
	blips []event.Blip
	matrix
	net

	// orders have been given since the last hand-over, and awaited ones are for reinforcements that have not arrived.
	orders, awaited []known.Order
	planner         *command.Planner
	handed          known.Side
	requests        chan []known.Order
	replies         chan known.Output
	thinking        bool
	// logged gives the real id of each of the command AI's events.
	logged []event.ID
}

func (e *exercise) newForce(side event.Side, plan *order.Plan) *force {
	f := &force{side: side, known: e.newKnowledge(side), matrix: newMatrix(plan), requests: make(chan []known.Order, 1), replies: make(chan known.Output, 1)}
	f.clearAt, f.jammedTo, f.told = map[int]event.Tick{}, map[int]event.Tick{}, map[int][]event.ID{}
	f.planner = command.New(e.doctrine[side], e.graph, side, e.roster.Of(side), event.UnitID(len(e.roster.Units)))
	go func() {
		for orders := range f.requests {
			f.replies <- f.planner.Think(&f.handed, orders)
		}
	}()
	return f
}

func (f *force) dismiss() {
	if close(f.requests); f.thinking {
		<-f.replies
	}
}

func (e *exercise) handOver() {
	for _, f := range e.forces {
		if f.thinking {
			e.carryOut(f, <-f.replies)
		}
	}
	e.resurvey()
	e.control.Report()
	for _, f := range e.forces {
		if e.now()%known.RelayEvery == 0 {
			e.relay(f)
		}
		f.known.Flags = e.umpire.Flags(f.known.Flags)
		f.known.CopyTo(&f.handed)
		f.requests <- f.orders
		f.orders, f.thinking = nil, true
	}
}

// resurvey gives everyone a new graph after a wall has been breached. Maps and graphs never change, so the old ones are just let go.
func (e *exercise) resurvey() {
	if e.surveyed == e.world.Breaches {
		return
	}
	e.graph, e.surveyed = nav.Build(e.world.Map.WithDoors(nil).WithDecks(e.scenario.Map.Decks)), e.world.Breaches
	e.control.Resurvey(e.graph)
	for _, f := range e.forces {
		f.planner.Resurvey(e.graph)
	}
}

// real turns one of the command AI's own ids into the id that the event was logged under.
func (f *force) real(id event.ID) event.ID {
	if id < 0 {
		return f.logged[-id-1]
	}
	return id
}

// carryOut logs what a command AI decided, and passes it to the soldiers.
func (e *exercise) carryOut(f *force, out known.Output) {
	for _, ev := range out.Events {
		for i, id := range ev.Evidence {
			ev.Evidence[i] = f.real(id)
		}
		if m, spoken := ev.Body.(*event.Radio); spoken {
			e.send(f, m)
		}
		f.logged = append(f.logged, e.journal.Add(ev.Body, f.real(ev.Cause), ev.Evidence...))
	}
	for _, o := range out.FireOrders {
		o.Cause = f.real(o.Cause)
		e.control.SetFire(o)
	}
	for _, d := range out.Directives {
		own := *d
		own.Cause = f.real(d.Cause)
		e.control.Direct(&own)
	}
	for _, s := range out.Settled {
		f.settle(s.Order, f.real(s.By), s.Failed)
	}
	for _, code := range out.Codes {
		e.goCode(f, code.Word, f.real(code.Cause))
	}
}

package game

import (
	"hotwash/ai/command"
	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/game/sim/phases"
	"hotwash/game/sim/radio"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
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
	known *knowledge.Side
	blips []event.Blip
	plan  *phases.Progress
	net   *radio.Net
	// unheard holds the orders that are still being repeated.
	unheard []input

	planner  *command.Planner
	handed   knowledge.Side
	requests chan []directive.Order
	replies  chan directive.Output
	thinking bool
	// logged gives the real id of each of the command AI's events.
	logged []event.ID
}

func (e *exercise) newForce(side event.Side, plan *order.Plan) *force {
	f := &force{side: side, known: e.muster().Knowledge(side), requests: make(chan []directive.Order, 1), replies: make(chan directive.Output, 1)}
	signal := func(c order.Command, id event.ID) { e.signal(f, c, id) }
	f.plan = phases.New(phases.Side{Known: f.known, Roster: e.roster, World: e.world, Ground: e.scenario.Map, Signal: signal}, plan)
	f.net = radio.New(e.world, f.known)
	f.planner = command.New(e.doctrine[side], e.graph, side, e.roster.Of(side), event.UnitID(len(e.roster.Units)))
	go func() {
		for orders := range f.requests {
			f.replies <- f.planner.Think(&f.handed, orders)
		}
	}()
	return f
}

func (f *force) dismiss() {
	close(f.requests)
	if f.thinking {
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
		if e.now()%knowledge.RelayEvery == 0 {
			f.net.Relay()
			f.blips = f.known.Blips()
		}
		f.known.Flags = e.umpire.Flags(f.known.Flags)
		f.known.CopyTo(&f.handed)
		f.requests <- f.plan.TakeOrders()
		f.thinking = true
	}
}

// resurvey gives everyone a new graph after a wall has been breached. Maps and graphs never change, so the old ones are just let go.
func (e *exercise) resurvey() {
	if e.surveyed == e.world.Breaches {
		return
	}
	e.graph = nav.Build(e.world.Map.WithDoors(nil).WithDecks(e.scenario.Map.Decks))
	e.surveyed = e.world.Breaches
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
func (e *exercise) carryOut(f *force, out directive.Output) {
	for _, ev := range out.Events {
		for i, id := range ev.Evidence {
			ev.Evidence[i] = f.real(id)
		}
		if m, spoken := ev.Body.(*event.Radio); spoken {
			f.net.Send(e.roster.Units[m.Unit-1], m)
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
		f.plan.Settle(s.Order, f.real(s.By), s.Failed)
	}
	for _, code := range out.Codes {
		f.plan.GoCode(code.Word, f.real(code.Cause))
	}
}

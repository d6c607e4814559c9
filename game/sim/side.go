package sim

import (
	"sync"

	"hotwash/ai/command"
	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/game/sim/fires"
	"hotwash/game/sim/phases"
	"hotwash/game/sim/radio"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
)

// handOverEvery is the number of ticks between hand-overs, at which the game loop takes the command AI's decisions and
// gives it fresh knowledge.
const handOverEvery = 15

// side is the state of blue or red: what it knows, its progress through its plan, and its command AI.
//
// The command AI thinks on a goroutine of its own, about a copy of what the side knew at one hand-over. Its decisions
// take effect at the next. If it is late the loop waits, so a run never depends on how fast the machine is.
type side struct {
	known    *knowledge.Side
	blips    []event.Blip
	progress *phases.Progress
	net      *radio.Net
	fires    *fires.Direction
	// unheard holds the orders that have been sent by radio but have not yet arrived.
	unheard []transmission

	// Between hand-overs, only the command AI's goroutine may use these three.
	planner *command.Planner
	handed  *knowledge.Side
	decided directive.Output

	// logged gives the journal's id for each of the command AI's events, which the AI itself numbers -1, -2 and so on.
	logged []event.ID
}

func (s *State) newSide(name event.Side) *side {
	r := s.rules
	known := s.deployment().Knowledge(name)
	setting := phases.Setting{
		Known:   known,
		Roster:  r.Roster,
		World:   s.world,
		Ground:  r.Scenario.Map,
		Signals: deckSignals{s},
	}
	net := radio.New(s.world, known)
	return &side{
		known:    known,
		progress: phases.New(setting, r.Plans[name]),
		net:      net,
		fires:    fires.New(s.world, known, net, r.Roster.Of(name), r.Scenario.Sides[name].Batteries),
		planner:  command.New(r.Doctrine, r.Graph, name, r.Roster.Of(name), event.UnitID(len(r.Roster.Units))),
		handed:   &knowledge.Side{},
	}
}

func (s *State) side(name event.Side) *side {
	if name == event.Red {
		return s.sides[1]
	}
	return s.sides[0]
}

// standingRule returns the rule for firing that everyone starts with.
func (own *side) standingRule(s *scenario.Scenario) directive.FireOrder {
	rule := directive.FireOrder{Rule: directive.FireRule(s.Sides[own.known.Side].Weapons)}
	for _, m := range own.known.Members {
		rule.People = append(rule.People, m.Entity)
	}
	return rule
}

// PlanOf returns the command AI's present plan for a unit.
func (s *State) PlanOf(u *knowledge.Unit) directive.Plan {
	s.awaitCommand()
	return s.side(u.Side).planner.PlanOf(u)
}

// handOver carries out what the command AIs decided last time, and starts them thinking about how things stand now.
func (w *Worker) handOver(s *State) {
	s.awaitCommand()
	w.awaitCommanders() // which may have been thinking for another state
	for _, own := range s.sides {
		s.carryOut(own)
	}
	s.resurvey()
	s.control.Report()

	s.thinking = &sync.WaitGroup{}
	w.thinking = s.thinking
	for i, own := range s.sides {
		if s.Now()%knowledge.RelayEvery == 0 {
			own.net.Relay()
			own.blips = own.known.Blips()
		}
		own.fires.Advance()
		own.known.Flags = s.umpire.Flags(own.known.Flags)
		own.known.CopyTo(own.handed)

		orders := own.progress.TakeOrders()
		think := func() { own.decided = own.planner.Think(&w.commanders[i].tools, own.handed, orders) }
		if w.tools.Team == nil {
			think()
		} else {
			s.thinking.Go(think)
		}
	}
}

// resurvey gives everyone a new navigation graph after a wall has been breached. Maps and graphs are immutable, so
// anyone who still holds the old ones is unaffected.
func (s *State) resurvey() {
	if s.surveyed == s.world.Breaches {
		return
	}
	s.surveyed = s.world.Breaches
	s.graph = s.graph.Breached(
		s.world.Map.WithPitsOf(s.rules.Scenario.Map).WithDoors(nil).WithDecks(s.rules.Scenario.Map.Decks),
	)
	s.control.Resurvey(s.graph)
	for _, own := range s.sides {
		own.planner.Resurvey(s.graph)
	}
}

// loggedID turns one of the command AI's own ids into the id that the event was logged under.
func (own *side) loggedID(id event.ID) event.ID {
	if id < 0 {
		return own.logged[-id-1]
	}
	return id
}

// carryOut logs what a command AI decided, and passes it to the soldiers.
func (s *State) carryOut(own *side) {
	out := own.decided
	for _, e := range out.Events {
		s.logDecided(own, e)
	}
	for _, rule := range out.FireOrders {
		rule.Cause = own.loggedID(rule.Cause)
		s.control.SetFire(rule)
	}
	for _, request := range out.FireRequests {
		request.Cause = own.loggedID(request.Cause)
		own.fires.Take(request)
	}
	for _, kept := range out.Directives {
		given := *kept // the planner goes on knowing it by its own ids
		given.Cause = own.loggedID(kept.Cause)
		s.control.Direct(&given)
	}
	for _, settled := range out.Settled {
		own.progress.Settle(settled.Order, own.loggedID(settled.By), settled.Failed)
	}
	for _, code := range out.Codes {
		own.progress.GoCode(code.Word, own.loggedID(code.Cause))
	}
}

// logDecided logs one of a command AI's events, after converting its positions to where they now are on the map. A
// radio message is also sent on the net.
func (s *State) logDecided(own *side, e directive.Event) {
	var at *event.FlatLocation
	if e.At != nil {
		at = new(s.world.LocateFlat(*e.At))
	}
	switch body := e.Body.(type) {
	case *event.Radio:
		body.At = at
		own.net.Send(s.rules.Roster.Units[body.Unit-1], body)
	case *event.TaskCreated:
		body.At = at
	case *event.UnitUpdated:
		if body.Leader != 0 {
			s.control.Promote(body.Leader)
		}
	case *event.Route:
		body.Points = s.world.LocatePath(e.Way)
		body.Aboard = s.world.ShipAt(e.Way[0]) != nil
	case *event.Decision:
		body.Rejected = s.world.LocatePath(e.Way)
	default:
	}

	for i, id := range e.Evidence {
		e.Evidence[i] = own.loggedID(id)
	}
	own.logged = append(own.logged, s.journal.Add(e.Body, own.loggedID(e.Cause), e.Evidence...))
}

// deckSignals carries out a landing officer's marks and calls. It implements phases.Signals.
type deckSignals struct{ state *State }

func (d deckSignals) Mark(calm bool, order event.ID) {
	d.state.journal.Add(&event.Mark{Calm: calm}, order)
}

func (d deckSignals) Call(land bool, order event.ID) bool { return d.state.control.Call(land, order) }

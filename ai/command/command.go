// Package command is the AI of one side's leaders: a hierarchical task planner
// for platoons, squads and fire teams.
//
// It knows no task by name, and nothing of the world: doctrine comes from a
// library, and the fight from a copy of what the side knows. Each call to Think
// takes new orders, moves every task on, and returns directives for soldiers,
// with the events that explain them.
package command

import (
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/doctrine"
	"hotwash/ai/knowledge"
	"hotwash/ai/tactics"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/nav"
)

// Planner plans for one side. It is plain data, and serves one goroutine at a time.
type Planner struct {
	library  *doctrine.Library
	words    *event.Glossary
	drills   []*doctrine.Task
	ground   *terrain.Map
	graph    *nav.Graph
	units    []*unit // each before its parts
	byID     []*unit
	vehicles []*knowledge.Unit

	ids ids
	// rests gives the time before which a drill is not done again.
	rests   map[rested]event.Tick
	calls   []tactics.Call
	emitted int
	reports reports

	// These hold for one call to Think.
	scripts doctrine.Interpreter `copy:"-"`
	finder  *nav.Finder          `copy:"-"`
	known   *knowledge.Side      `copy:"-"`
	out     directive.Output     `copy:"-"`
}

// Tools is what a planner thinks with, and keeps nothing in. They serve one goroutine at a time.
type Tools struct {
	Scripts doctrine.Interpreter
	Finders nav.Finders
}

// ids numbers what the planner creates. The two sides take turns, so neither's numbers depend on the other's.
type ids struct {
	task      event.TaskID
	element   event.UnitID
	directive int
	// mission counts this side's calls for fire.
	mission int
}

const sides = 2

// unit is the planner's record of one unit.
type unit struct {
	*knowledge.Unit
	leader event.EntityID
	// ledFrom is when a new leader has taken over.
	ledFrom event.Tick
	// silentAt is when it was last said not to answer.
	silentAt event.Tick
	detached bool
	duty     *duty
	// pending is an order that must wait before it can take the duty's place.
	pending *duty
	// place moves with the unit, if an order has named it as one.
	place *terrain.Place
}

// New returns the planner for the side that some units are on. Elements are numbered after lastUnit.
func New(
	library *doctrine.Library,
	graph *nav.Graph,
	side event.Side,
	units []*knowledge.Unit,
	lastUnit event.UnitID,
) *Planner {
	p := &Planner{
		library: library,
		words:   new(Glossary(library)),
		drills:  slices.DeleteFunc(slices.Clone(library.Tasks), func(t *doctrine.Task) bool { return t.Drill == nil }),
		ids:     ids{task: -1, element: lastUnit - 1},
		rests:   map[rested]event.Tick{},
		byID:    make([]*unit, lastUnit+1),
		reports: newReports(),
	}
	if side == event.Red {
		p.ids = ids{task: 0, element: lastUnit}
	}
	p.Resurvey(graph)

	for _, u := range units {
		own := &unit{Unit: u}
		if people := u.People(); len(people) > 0 { // a company may be all vehicles
			own.leader = people[0]
		}
		p.units = append(p.units, own)
		p.byID[u.ID] = own
		if u.Echelon == event.Vehicle {
			p.vehicles = append(p.vehicles, u)
		}
	}
	return p
}

// Resurvey has the planner find its ways on a graph. It must not be called during Think.
func (p *Planner) Resurvey(graph *nav.Graph) {
	p.ground = graph.Map()
	p.graph = graph
}

// Think takes a copy of what the side knows, which it may change, and the orders given since last time.
func (p *Planner) Think(tools *Tools, known *knowledge.Side, orders []directive.Order) directive.Output {
	p.scripts = tools.Scripts
	p.finder = tools.Finders.For(p.graph, string(known.Side)).Heed(known.Barriers)
	p.known = known
	p.out = directive.Output{}
	if known.Decks != nil {
		p.ground = p.ground.WithDecks(known.Decks)
	}

	p.replaceLeaders()
	p.trackPlaces()
	p.relayCalls()
	tactics.MarkHandedOver(known)

	for _, o := range orders {
		p.obey(o)
	}
	for _, u := range p.units {
		p.awaitPending(u)
		p.takeInitiative(u)
		if u.duty != nil {
			p.pursue(u)
		}
	}
	p.sendReports()
	return p.out
}

// emit adds an event, and returns the id by which the planner knows it.
func (p *Planner) emit(body event.Body, cause event.ID, evidence ...event.ID) event.ID {
	evidence = slices.DeleteFunc(slices.Clone(evidence), func(id event.ID) bool { return id == 0 || id == cause })
	p.out.Events = append(p.out.Events, directive.Event{Body: body, Cause: cause, Evidence: evidence})
	p.emitted++
	return event.ID(-p.emitted)
}

// lastEmitted returns the event that has just been added, so that it can be given its place.
func (p *Planner) lastEmitted() *directive.Event { return &p.out.Events[len(p.out.Events)-1] }

func (p *Planner) unitOf(u *knowledge.Unit) *unit {
	return p.byID[u.ID]
}

// groupOf returns a unit's people, without the sub-units that have orders of their own.
func (p *Planner) groupOf(u *unit) *doctrine.Group {
	return doctrine.GroupOf(u.Unit, func(part *knowledge.Unit) bool { return p.unitOf(part).detached })
}

func (p *Planner) situation(g *doctrine.Group) tactics.Situation {
	return tactics.Situation{
		Map:    p.ground,
		Graph:  p.graph,
		Finder: p.finder,
		Known:  p.known,
		Pool:   p.known.Pools[g.Unit.Pool],
		People: g.People,
		Calls:  p.calls,
	}
}

// situationOf is the situation of everyone in a unit, detached or not.
func (p *Planner) situationOf(u *unit) tactics.Situation {
	return p.situation(&doctrine.Group{Unit: u.Unit, People: u.People()})
}

func (p *Planner) context(g *doctrine.Group, args doctrine.Args) doctrine.Context {
	ctx := doctrine.Context{Situation: p.situation(g), Group: g, Order: args, Vehicles: p.vehicles}
	if whose := args[doctrine.Whose].Place; whose != nil {
		for _, u := range p.units {
			if u.place == whose {
				ctx.Whose = u.People()
			}
		}
	}
	return ctx
}

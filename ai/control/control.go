// Package control is each person's and each crew's own AI: what they notice, where they step, how they hold their
// body and what they fire at. It runs inside the game loop.
//
// Every entity has a mind of its own kind: a person, a vehicle's crew, a drone or a ship's captain. Each strides ten
// times a second and thinks twice a second, at ticks staggered by its id. The command AI steers them only by
// directives.
package control

import (
	"slices"

	"hotwash/ai/control/gunnery"
	"hotwash/ai/control/perception"
	"hotwash/ai/control/ship"
	"hotwash/ai/control/vehicle"
	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/parallel"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
	"hotwash/nav"
)

// AI moves everyone in a world.
type AI struct {
	world *world.World
	graph *nav.Graph
	// tools belongs to whoever is running the AI at the moment.
	tools *Tools `copy:"-"`
	// field is made afresh at each frame.
	field perception.Field `copy:"-"`
	// muted is set if nobody will ask why anything was done.
	muted bool

	// minds is in order of entity, and people holds those of them that are persons.
	minds  []mind
	people []*person
	units  []*unit
	// played lists those whom a trainee is playing in person, in the order that they were taken over.
	played []*person
	// astir says, for each mind, whether it has anything to do until it next thinks.
	astir []bool
	// jammers lists whoever can cut a drone's link.
	jammers []*world.Entity
	// sides holds those that fight. Strangers are whoever the mission does not have, and other programs have brought.
	sides     []*side
	strangers *side

	vehicles *vehicle.Fleet
	ships    *ship.Fleet

	// These are what several people do together.
	marches   []*march
	boardings []*boarding
	teams     []*team
	doorways  []doorway // by portal

	// bays lists those of every trench that has a name.
	bays []terrain.Bay
}

// Tools is what an AI works with, and keeps nothing in. They serve one goroutine at a time.
type Tools struct {
	Finders nav.Finders
	// Team is nil if the AI is to keep to one core.
	Team *parallel.Team
}

// side is the entities of one side, with what they share.
type side struct {
	// known is nil for civilians and strangers.
	known  *knowledge.Side
	agents []*agent
	people []*person
	// units is by pool.
	units []*unit
}

func (ai *AI) newSide(known *knowledge.Side) *side {
	s := &side{known: known}
	if known == nil {
		s.units = []*unit{ai.newUnit(nil)}
		return s
	}
	for _, pool := range known.Pools {
		s.units = append(s.units, ai.newUnit(pool))
	}
	return s
}

func (s *side) unitOf(e *world.Entity) *unit {
	if s.known == nil {
		return s.units[0]
	}
	return s.units[s.known.Member(e.ID).Pool]
}

// New gives a mind to everyone in the world. Each side that fights has its knowledge, which the AI keeps up.
func New(w *world.World, graph *nav.Graph, known ...*knowledge.Side) *AI {
	ai := &AI{
		world:    w,
		graph:    graph,
		vehicles: &vehicle.Fleet{World: w, Graph: graph},
		ships:    ship.NewFleet(w),
		doorways: make([]doorway, len(w.Map.Portals())),
	}
	for _, place := range w.Map.Places() {
		if place.IsTrench() {
			ai.bays = append(ai.bays, w.Map.BaysOf(place)...)
		}
	}

	sides := map[event.Side]*side{}
	for _, k := range known {
		sides[k.Side] = ai.newSide(k)
		ai.sides = append(ai.sides, sides[k.Side])
	}
	sides[event.Civilian] = ai.newSide(nil)
	ai.strangers = ai.newSide(nil)

	for _, e := range w.Entities() {
		ai.addMind(e, sides[e.Side])
		if !e.Absent {
			ai.Admit(e)
		}
	}
	return ai
}

// UseTools lends the AI what it works with. Call it before anything else, and again after a copy.
func (ai *AI) UseTools(tools *Tools) {
	ai.tools = tools
	ai.vehicles.Finders = &tools.Finders
}

// Mute has every later decision logged as a blank. That saves wording it, and changes nothing else.
func (ai *AI) Mute() { ai.muted = true }

func (ai *AI) addMind(e *world.Entity, s *side) {
	u := s.unitOf(e)
	a := agent{ai: ai, world: ai.world, self: e, side: s, unit: u, arrived: true}
	a.eyes = u.lookout.NewObserver(ai.world, e)
	a.gun = gunnery.New(a.eyes, u.choice)

	var m mind
	switch e.Kind {
	case world.PersonKind:
		p := &person{agent: &a}
		ai.people = append(ai.people, p)
		s.people = append(s.people, p)
		m = p
	case world.VehicleKind:
		m = &crew{agent: &a}
	case world.ShipKind:
		m = &captain{agent: &a}
	case world.DroneKind:
		m = &drone{agent: &a}
	}
	if e.JamsM > 0 {
		ai.jammers = append(ai.jammers, e)
	}

	shift := shiftOf(len(ai.minds))
	u.thinkers[shift] = append(u.thinkers[shift], m)
	ai.minds = append(ai.minds, m)
	ai.astir = append(ai.astir, false)
	s.agents = append(s.agents, &a)
}

// Admit has an entity that has arrived hold its place.
func (ai *AI) Admit(e *world.Entity) {
	a := ai.agentOf(e)
	a.cause = e.Created
	a.post = e.Pos
	a.origin = e.Pos
	a.watch = a.lookAlong(e.Pos.Vec, e.Facing, 30)
	ai.minds[e.ID-1].arrive()
	a.stir()
}

// AdmitStranger is Admit for the latest entity, which another program has brought.
func (ai *AI) AdmitStranger(e *world.Entity) {
	ai.addMind(e, ai.strangers)
	ai.Admit(e)
}

func (ai *AI) agentOf(e *world.Entity) *agent { return ai.minds[e.ID-1].common() }

// personOf returns the mind of an entity, or nil if that is not a person.
func (ai *AI) personOf(e *world.Entity) *person {
	p, _ := ai.minds[e.ID-1].(*person)
	return p
}

// crewOf returns the mind of an entity, or nil if that is not a vehicle.
func (ai *AI) crewOf(e *world.Entity) *crew {
	c, _ := ai.minds[e.ID-1].(*crew)
	return c
}

// Resurvey has everyone find their way on a new graph, after a wall has been breached.
func (ai *AI) Resurvey(graph *nav.Graph) {
	ai.graph = graph
	ai.vehicles.Graph = graph
}

// SetFire gives soldiers a rule for firing.
func (ai *AI) SetFire(o directive.FireOrder) {
	for _, id := range o.People {
		a := ai.minds[id-1].common()
		a.gun.SetRule(o.Rule, o.Cause)
		a.wake()
	}
}

// Report brings each side's knowledge of its own people and vehicles up to date.
func (ai *AI) Report() {
	w := ai.world
	for _, s := range ai.sides {
		known := s.known
		known.Now = w.Now
		known.Entered = append(known.Entered[:0], w.Entered(known.Side)...)
		known.VisibilityM = w.VisibilityM()
		ai.reportObstacles(s)
		ai.reportBays(s)
		known.Decks = append(known.Decks[:0], w.Map.Decks...)

		for _, a := range s.agents {
			member := known.Member(a.self.ID)
			a.reportCommon(member)
			if !a.self.Absent {
				ai.minds[a.self.ID-1].report(member)
			}
		}
	}
}

// reportBays notes each bay of a trench that one of a side has come into, and has to himself.
func (ai *AI) reportBays(s *side) {
	const insideM = 3.0
	for _, bay := range ai.bays {
		var ours, theirs bool
		for e := range ai.world.Near(bay.At, insideM) {
			ours = ours || e.Afoot() && e.Side == s.known.Side
			theirs = theirs || e.Afoot() && e.Side.Opposes(s.known.Side)
		}
		if ours && !theirs && !slices.Contains(s.known.BaysEntered, bay.At) {
			s.known.BaysEntered = append(s.known.BaysEntered, bay.At)
		}
	}
}

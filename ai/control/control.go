// Package control is each person's and each crew's own AI: what they notice, where they step, how they hold their
// body and what they fire at. It runs inside the game loop.
//
// Every entity has a mind of its own kind: a person, a vehicle's crew, a drone or a ship's captain.
// Each strides ten times a
// second and thinks twice a second, at ticks staggered by its id. The command AI steers them only by directives.
package control

import (
	"slices"

	"hotwash/ai/control/decision"
	"hotwash/ai/control/gunnery"
	"hotwash/ai/control/perception"
	"hotwash/ai/control/ship"
	"hotwash/ai/control/vehicle"
	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
	"hotwash/nav"
)

const (
	strideEvery = event.TicksPerFrame
	thinkEvery  = perception.LookEvery
)

// AI moves everyone in a world.
type AI struct {
	world *world.World
	graph *nav.Graph
	// finders belongs to whoever is running the AI at the moment.
	finders *nav.Finders `copy:"-"`
	choice  *decision.Choice
	// muted is set if nobody will ask why anything was done.
	muted bool

	// minds is in order of entity, and people holds those of them that are persons.
	minds  []mind
	people []*person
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

// side is the entities of one side, with what they share.
type side struct {
	// known is nil for civilians and strangers.
	known  *knowledge.Side
	agents []*agent
	people []*person
	// others is everyone whom they might notice.
	others  *world.Index
	friends *gunnery.Friends
}

func newSide(known *knowledge.Side) *side {
	return &side{known: known, others: &world.Index{}, friends: &gunnery.Friends{}}
}

// New gives a mind to everyone in the world. Each side that fights has its knowledge, which the AI keeps up.
func New(w *world.World, graph *nav.Graph, known ...*knowledge.Side) *AI {
	ai := &AI{
		world:     w,
		graph:     graph,
		choice:    &decision.Choice{},
		strangers: newSide(nil),
		vehicles:  &vehicle.Fleet{World: w, Graph: graph},
		ships:     ship.NewFleet(w),
		doorways:  make([]doorway, len(w.Map.Portals())),
	}
	for _, place := range w.Map.Places() {
		if place.IsTrench() {
			ai.bays = append(ai.bays, w.Map.BaysOf(place)...)
		}
	}

	sides := map[event.Side]*side{event.Civilian: newSide(nil)}
	for _, k := range known {
		sides[k.Side] = newSide(k)
		ai.sides = append(ai.sides, sides[k.Side])
	}

	for _, e := range w.Entities() {
		ai.addMind(e, sides[e.Side])
		if !e.Absent {
			ai.Admit(e)
		}
	}
	for _, s := range ai.sides {
		for _, a := range s.agents {
			s.friends.Add(a.self, a.eyes.Pool)
		}
	}
	return ai
}

// UseFinders lends the AI what it finds its ways with. Call it before anything else, and again after a copy.
func (ai *AI) UseFinders(finders *nav.Finders) {
	ai.finders = finders
	ai.vehicles.Finders = finders
}

// Mute has every later decision logged as a blank. That saves wording it, and changes nothing else.
func (ai *AI) Mute() { ai.muted = true }

func (ai *AI) addMind(e *world.Entity, s *side) {
	a := agent{ai: ai, world: ai.world, self: e, side: s, arrived: true, eyes: perception.NewObserver(ai.world, e)}
	a.gun = gunnery.New(a.eyes, s.friends, ai.choice)
	if s.known != nil {
		a.eyes.Pool = s.known.Pools[s.known.Member(e.ID).Pool]
	}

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

	ai.minds = append(ai.minds, m)
	s.agents = append(s.agents, &a)
}

// Admit has an entity that has arrived hold its place, where others can notice it.
func (ai *AI) Admit(e *world.Entity) {
	a := ai.agentOf(e)
	a.cause = e.Created
	a.post = e.Pos
	a.origin = e.Pos
	a.watch = a.lookAlong(e.Pos.Vec, e.Facing, 30)
	ai.minds[e.ID-1].arrive()

	noticeable := e.IsPerson() || !e.IsShip() && !e.Platform().OnlyShown()
	for _, s := range ai.sides {
		if noticeable && s.known.Side != e.Side {
			s.others.Add(e)
		}
		s.friends.Index.Refresh(ai.world)
	}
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

// Tick advances everyone whose turn it is.
func (ai *AI) Tick() {
	now := ai.world.Now
	if now%strideEvery == 0 {
		for _, s := range ai.sides {
			s.others.Refresh(ai.world)
			s.friends.Index.Refresh(ai.world)
		}
	}
	if now%thinkEvery == 0 {
		ai.advanceMarches()
		ai.advanceBoardings()
		ai.advanceTeams()
	}
	if now%helpEvery == 0 {
		ai.sendHelp()
		ai.manWeapons()
	}

	entities := ai.world.Entities()
	for i := int(now % strideEvery); i < len(ai.minds); i += int(strideEvery) {
		if !entities[i].Absent {
			ai.minds[i].turn(event.Tick(i)%thinkEvery == now%thinkEvery)
		}
	}
}

// SetFire gives soldiers a rule for firing.
func (ai *AI) SetFire(o directive.FireOrder) {
	for _, id := range o.People {
		ai.minds[id-1].common().gun.SetRule(o.Rule, o.Cause)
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

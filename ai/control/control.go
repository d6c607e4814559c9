// Package control is each person's and each crew's own AI: what they notice, where
// they step, how they hold their body and what they fire at. It runs inside the game loop.
//
// Each person strides ten times a second and thinks twice a second, at ticks
// staggered by their id. The command AI steers soldiers only by directives.
package control

import (
	"hotwash/ai/control/decision"
	"hotwash/ai/control/gunnery"
	"hotwash/ai/control/perception"
	"hotwash/ai/control/player"
	"hotwash/ai/control/ship"
	"hotwash/ai/control/vehicle"
	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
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
	world  *world.World
	graph  *nav.Graph
	agents []*agent // in order of entity
	sides  []*side
	// strangers holds those that the mission does not have, and other programs have brought.
	strangers side
	fleet     vehicle.Fleet
	helms     []*ship.Helm
	marches   []*march
	boardings []*boarding
	teams     []*team
	doors     []doorway // by portal
	ballot    decision.Ballot
}

// side is the people of one side, with what they share.
type side struct {
	known  *knowledge.Side // nil for civilians
	finder *nav.Finder
	agents []*agent
	// others is everyone whom they might notice.
	others  world.Roll
	friends gunnery.Friends
}

// agent is one person's mind, or one crew's.
type agent struct {
	*world.Entity
	side *side
	eyes *perception.Observer // with no pool, for a civilian
	gun  *gunnery.Gunner
	// heardAt is when others next take note of his engine, and of his firing.
	heardAt [2]event.Tick

	directive *directive.Directive // nil until the first
	// cause is the event behind what he is doing: his directive's, or his own creation.
	cause  event.ID
	post   geom.Pos
	watch  terrain.Eye
	slot   geom.Vec
	covers bool
	// waitedAt is when he last stood still because the march asked it of him.
	waitedAt event.Tick
	march    *march
	lagM     float64 // behind his slot
	arrived  bool

	walker
	posture
	townsman
	runner
	helper
	shooter
	boarder
	steered
	sailor

	// avatar is set while the trainee is this soldier.
	avatar *player.Avatar
	// A vehicle has a pilot, and a ship a helm.
	pilot *vehicle.Pilot
	helm  *ship.Helm
	hatch hatch
	// left is the vehicle that he last got out of.
	left *agent

	// recorded holds his last decision on each topic.
	recorded [topics]recorded
}

// New gives a mind to everyone in the world. Each side that fights has its knowledge, which the AI keeps up.
func New(w *world.World, graph *nav.Graph, knowledge ...*knowledge.Side) *AI {
	ai := &AI{world: w, graph: graph, fleet: vehicle.Fleet{World: w, Graph: graph}, doors: make([]doorway, len(w.Map.Portals()))}
	sides := map[event.Side]*side{event.Civilian: {finder: graph.NewFinder()}}
	for _, k := range knowledge {
		sides[k.Side] = &side{known: k, finder: graph.NewFinder()}
		ai.sides = append(ai.sides, sides[k.Side])
	}
	ai.helms = make([]*ship.Helm, len(w.Ships))
	for _, p := range w.Entities {
		a := &agent{Entity: p, side: sides[p.Side], arrived: true, eyes: perception.NewObserver(w, p)}
		a.gun = gunnery.New(a.eyes, &ai.ballot)
		if k := a.side.known; k != nil {
			a.eyes.Pool = &k.Pools[k.Member(p.ID).Pool]
		}
		ai.agents = append(ai.agents, a)
		a.side.agents = append(a.side.agents, a)
		if !p.Absent {
			ai.Admit(p)
		}
	}
	for _, s := range ai.sides {
		for _, a := range s.agents {
			s.friends.Add(a.Entity)
			a.gun.Friends = &s.friends
			s.friends.Pools = append(s.friends.Pools, a.eyes.Pool)
		}
	}
	return ai
}

// Admit has an entity that has arrived hold its place, where others can notice it.
func (ai *AI) Admit(p *world.Entity) {
	a := ai.agentOf(p)
	a.cause = p.Created
	a.post = p.Pos
	a.watch = ai.world.Map.EyeAt(p.Pos.Along(p.Facing, 30).On(geom.Ground), 1)
	a.home = p.Pos
	a.alarm.At = event.Never
	a.resumedAt = event.Never
	if p.IsShip() {
		a.helm = ship.New(ai.world, p.Craft.Ship)
		a.helm.Others = ai.helms
		ai.helms[a.helm.Plan.Berth()] = a.helm
	} else if p.Craft != nil {
		a.pilot = ai.fleet.Add(p, a.side.finder)
	}
	for _, s := range ai.sides {
		if s.known.Side != p.Side && !p.IsShip() && (p.Craft == nil || !p.Craft.Plain) {
			s.others.Add(p)
		}
		s.friends.Refresh(ai.world)
	}
}

func (ai *AI) look(a *agent) {
	a.eyes.Look(&a.side.others, a.cause, func(p *world.Entity) event.ID {
		return ai.agentOf(p).recorded[actionTopic].event
	})
}

func (ai *AI) agentOf(p *world.Entity) *agent { return ai.agents[p.ID-1] }

// Resurvey has everyone find their way on a new graph, after a wall has been breached.
func (ai *AI) Resurvey(graph *nav.Graph) {
	ai.graph = graph
	ai.fleet.Graph = graph
	for _, a := range ai.agents {
		if a == a.side.agents[0] {
			a.side.finder = graph.NewFinder()
		}
		if a.pilot != nil {
			a.pilot.Finder = a.side.finder
		}
	}
}

// Tick advances everyone whose turn it is.
func (ai *AI) Tick() {
	now := ai.world.Now
	if now%strideEvery == 0 {
		for _, s := range ai.sides {
			s.others.Refresh(ai.world)
			s.friends.Refresh(ai.world)
		}
	}
	if now%thinkEvery == 0 {
		ai.advanceMarches()
		ai.advanceBoardings()
		ai.advanceTeams()
	}
	if now%helpEvery == 0 {
		ai.sendHelp()
	}
	for i := int(now % strideEvery); i < len(ai.agents); i += int(strideEvery) {
		a := ai.agents[i]
		thinks := event.Tick(i)%thinkEvery == now%thinkEvery
		switch {
		case a.Absent:
		case a.Outside != nil:
			ai.tickOutsider(a)
		case a.pilot != nil:
			ai.tickVehicle(a, thinks)
		case a.helm != nil:
			if thinks {
				ai.tickShip(a)
			}
		case a.Roping:
			ai.slide(a)
		case !a.Fit():
			ai.leaveQueue(a)
			a.letGo()
		case a.avatar != nil && a.Carrier == nil:
			ai.tickInPerson(a, thinks)
		case a.Carrier == nil:
			if ai.world.Ships != nil {
				ai.feelDeck(a)
			}
			if thinks {
				ai.think(a)
			}
			ai.stride(a)
			ai.stepAboard(a)
			if a.Aiming {
				ai.shoot(a)
			}
		case thinks:
			ai.thinkAsRider(a)
		}
	}
}

func (ai *AI) think(a *agent) {
	ai.world.Recover(a.Entity, thinkEvery)
	if a.Side == event.Civilian {
		ai.thinkAsCivilian(a)
		return
	}
	if a.Bang != 0 {
		ai.sound(a, 2*ai.world.Values.HearShotM, a.Bang, true)
		a.Bang = 0
	}
	ai.look(a)
	ai.waitForTraffic(a)
	ai.chooseAction(a)
	ai.runErrand(a)
	if a.Surrendered {
		a.route = nil
		a.gun.Lower()
		return
	}
	ai.steer(a)
	ai.chooseFire(a)
	ai.chooseStance(a)
	_, a.Aiming = a.gun.Aim()
}

// Direct gives a directive to those whom it names.
func (ai *AI) Direct(d *directive.Directive) {
	m := newMarch(d, ai.world.Values)
	var room *entry
	if d.Grenade != nil {
		room = &entry{room: d.Grenade}
	}
	var mounting *boarding
	var inHand []*agent
	for _, post := range d.Posts {
		a := ai.agents[post.Entity-1]
		was := a.cause
		a.directive = d
		a.cause = d.Cause
		a.slot = post.Slot
		a.covers = post.Covers
		a.march = nil
		a.lagM = 0
		a.entry = room
		a.boarder = boarder{}
		if !d.Halt && d.Steer == nil {
			a.watch = post.Watch
			a.team = nil
		}
		switch {
		case a.pilot != nil:
			directVehicle(a, d, post)
		case a.helm != nil:
			directShip(a, d, post)
		case a.Carrier != nil && d.Dismount != 0:
			ai.queueToLeave(a, d.Dismount)
		case a.Carrier != nil:
			ai.stayAboard(a)
		case !a.Fit():
		case a.avatar != nil:
			a.final = post.At
			a.post = post.At
			a.cause = was
			a.standDown()
		case d.Halt || d.Steer != nil:
			ai.setErrands(a, a.withAid(directive.Post{At: a.footing()}, d))
			inHand = append(inHand, a)
		default:
			if d.Mount != 0 && mounting == nil {
				mounting = ai.newBoarding(ai.agents[d.Mount-1], a)
			}
			a.boarding = mounting
			if mounting != nil {
				mounting.members = append(mounting.members, a)
			}
			post = a.withAid(post, d)
			if m != nil && len(post.Errands) == 0 {
				a.march = m
				m.members = append(m.members, a)
			}
			ai.setErrands(a, post)
		}
	}
	if m != nil {
		ai.marches = append(ai.marches, m)
	}
	ai.signal(d)
	if d.Steer != nil && inHand != nil {
		ai.takeInHand(inHand, d.Steer)
	}
}

// signal has the first of those who are told to march or to halt pass it on by hand.
func (ai *AI) signal(d *directive.Directive) {
	const shownFor = 3 * event.Second / 2
	if len(d.Posts) < 2 || !d.Halt && d.Route == nil {
		return
	}
	leader := ai.agents[d.Posts[0].Entity-1]
	leader.Signal = event.WavingOn
	leader.SignalEnds = ai.world.Now + shownFor
	if d.Halt {
		leader.Signal = event.Halting
	}
}

// SetFire gives soldiers a rule for firing.
func (ai *AI) SetFire(o directive.FireOrder) {
	for _, id := range o.People {
		ai.agents[id-1].gun.SetRule(o.Rule, o.Cause)
	}
}

// Report brings each side's knowledge of its own people and vehicles up to date.
func (ai *AI) Report() {
	for _, s := range ai.sides {
		s.known.Now = ai.world.Now
		s.known.Entered = ai.world.Entered(s.known.Side)
		s.known.Mortars = *ai.world.Mortars[s.known.Side]
		s.known.Decks = ai.world.Map.Decks
		for _, a := range s.agents {
			a.report(s.known.Member(a.ID))
		}
	}
}

func (a *agent) report(m *knowledge.Member) {
	m.Absent = a.Absent
	if m.Absent {
		m.Pos = a.Pos
		m.Ammo = a.Ammo
		if a.Craft != nil {
			m.Vehicle.Platform = a.Craft.Platform
		}
		return
	}
	m.Pos = a.footing()
	m.Health = a.Health
	m.Casualty = a.Casualty
	m.Ammo = a.Ammo
	m.Kit = a.Kit
	m.Treated = a.Treated
	m.Surrendered = a.Surrendered
	m.HurtByFriend = a.HurtByFriend
	m.ShotAt = a.Threat.At
	m.Strain = a.Strain
	m.Pinned = a.action == stayDown
	m.Post = a.post
	m.Watch = a.watch.Flat()
	m.Arrived = a.arrived && len(a.errands) == 0
	m.Blocked = a.blocked()
	m.Progressed = a.progressedAt
	m.Decided = a.recorded[actionTopic].event
	m.SetDown = a.setDown
	m.Carrier = 0
	m.Errands = len(a.errands)
	if a.directive != nil {
		m.Directive = a.directive.ID
	}
	if a.Carrier != nil {
		m.Carrier = a.Carrier.ID
	}
	if a.Craft != nil {
		m.Vehicle = a.reportVehicle()
	}
}

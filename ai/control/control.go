// Package control is each person's own AI: what they notice, where they step,
// how they hold their body and what they fire at. It runs inside the game loop.
//
// Each person strides ten times a second and thinks twice a second, at ticks
// staggered by their id. The command AI steers soldiers only by directives.
package control

import (
	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/known"
	"hotwash/internal/terrain"
	"hotwash/internal/world"
	"hotwash/nav"
)

const (
	strideEvery = event.TicksPerFrame
	thinkEvery  = 5 * strideEvery
)

// AI moves everyone in a world.
type AI struct {
	world   *world.World
	graph   *nav.Graph
	agents  []*agent // in order of entity
	sides   []*side
	marches []*march
	doors   []doorway // by portal
	ballot  ballot
}

// side is the people of one side, with what they share.
type side struct {
	known  *known.Side // nil for civilians
	finder *nav.Finder
	agents []*agent
	// others is everyone whom they might notice.
	others []*world.Person
}

// agent is one person's mind.
type agent struct {
	*world.Person
	side *side
	pool *known.Pool // nil for a civilian

	directive *known.Directive // nil until the first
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
	senses
	posture
	gunner
	townsman

	// recorded holds his last decision on each topic.
	recorded [topics]recorded
}

// New gives a mind to everyone in the world. Each side that fights has its knowledge, which the AI keeps up.
func New(w *world.World, graph *nav.Graph, knowledge ...*known.Side) *AI {
	ai := &AI{world: w, graph: graph, doors: make([]doorway, len(w.Map.Portals()))}
	sides := map[event.Side]*side{event.Civilian: {finder: graph.NewFinder()}}
	for _, k := range knowledge {
		sides[k.Side] = &side{known: k, finder: graph.NewFinder()}
		ai.sides = append(ai.sides, sides[k.Side])
	}
	for _, p := range w.People {
		a := &agent{Person: p, side: sides[p.Side], cause: p.Created, post: p.Pos, arrived: true}
		a.watch = w.Map.EyeAt(p.Pos.Along(p.Facing, 30).On(geom.Ground), 1)
		a.rule, a.home, a.alarm.At, a.resumedAt = known.WeaponsTight, p.Pos, event.Never, event.Never
		if k := a.side.known; k != nil {
			a.pool = &k.Pools[k.Member(p.ID).Pool]
		}
		ai.agents, a.side.agents = append(ai.agents, a), append(a.side.agents, a)
		for _, s := range ai.sides {
			if s != a.side {
				s.others = append(s.others, p)
			}
		}
	}
	return ai
}

// Tick advances everyone whose turn it is.
func (ai *AI) Tick() {
	now := ai.world.Now
	if now%thinkEvery == 0 {
		ai.advanceMarches()
	}
	for i := int(now % strideEvery); i < len(ai.agents); i += int(strideEvery) {
		a := ai.agents[i]
		if !a.Fit() {
			ai.leaveQueue(a)
			continue
		}
		if event.Tick(i)%thinkEvery == now%thinkEvery {
			ai.think(a)
		}
		ai.stride(a)
		ai.shoot(a)
	}
}

func (ai *AI) think(a *agent) {
	ai.world.Recover(a.Person, thinkEvery)
	if a.Side == event.Civilian {
		ai.thinkAsCivilian(a)
		return
	}
	ai.look(a)
	ai.chooseAction(a)
	ai.steer(a)
	ai.chooseFire(a)
	ai.chooseStance(a)
}

// Direct gives a directive to the soldiers that it names.
func (ai *AI) Direct(d *known.Directive) {
	m := newMarch(d, ai.world.Values)
	for _, post := range d.Posts {
		a := ai.agents[post.Entity-1]
		a.directive, a.cause, a.slot, a.covers, a.march, a.lagM = d, d.Cause, post.Slot, post.Covers, m, 0
		if d.Halt {
			ai.sendTo(a, a.footing())
			continue
		}
		a.watch = post.Watch
		ai.sendTo(a, post.At)
		if m != nil {
			m.members = append(m.members, a)
		}
	}
	if m != nil {
		ai.marches = append(ai.marches, m)
	}
}

// SetFire gives soldiers a rule for firing.
func (ai *AI) SetFire(o known.FireOrder) {
	for _, id := range o.People {
		a := ai.agents[id-1]
		a.lifted, a.ruleCause = "", o.Cause
		switch o.Rule {
		case known.ShiftFire, known.CeaseFire:
			a.lifted = o.Rule
		case known.ResetFire:
			a.ruleCause = 0
		default:
			a.rule = o.Rule
		}
	}
}

// Report brings each side's knowledge of its own people up to date.
func (ai *AI) Report() {
	for _, s := range ai.sides {
		s.known.Now, s.known.Entered = ai.world.Now, ai.world.Entered(s.known.Side)
		for _, a := range s.agents {
			m := s.known.Member(a.ID)
			m.Pos, m.Health, m.Casualty, m.Ammo = a.footing(), a.Health, a.Casualty, a.Ammo
			m.Pinned, m.Post, m.Arrived, m.Blocked = a.action == stayDown, a.post, a.arrived, a.blocked()
			m.Progressed, m.Decided = a.progressedAt, a.recorded[actionTopic].event
			if a.directive != nil {
				m.Directive = a.directive.ID
			}
		}
	}
}

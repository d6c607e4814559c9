package control

import (
	"hotwash/ai/control/gunnery"
	"hotwash/ai/control/perception"
	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
	"hotwash/nav"
)

// mind is what the AI asks of a person, a crew, a drone or a captain.
//
//sumtype:decl
type mind interface {
	common() *agent
	// arrive is called when the entity comes onto the map.
	arrive()
	// keepsWatch reports whether it is to look about it, along with its unit, before it thinks.
	keepsWatch() bool
	// think is called twice a second, and stride ten times.
	think()
	stride()
	// direct gives it its part in a directive.
	direct(group *tasking, post directive.Post)
	// report adds what is particular to its kind to what its side knows of it.
	report(*knowledge.Member)
}

// agent is what every kind of mind has.
type agent struct {
	ai    *AI
	world *world.World
	self  *world.Entity
	side  *side
	unit  *unit
	// eyes has no pool of contacts, for a civilian.
	eyes *perception.Observer
	gun  *gunnery.Gunner
	// These are when others next take note of its engine, and of its firing.
	engineHeardAt, fireHeardAt event.Tick

	// directive is nil until the first.
	directive *directive.Directive
	// cause is the event behind what it is doing: its directive's, or its own creation.
	cause event.ID
	// post is where it is to be, and watch the point that it faces once there.
	post    geom.Pos
	watch   terrain.Eye
	arrived bool
	// origin is where it came onto the map.
	origin geom.Pos
	// progressedAt is when it last made ground.
	progressedAt event.Tick

	// restsUntil is when a soldier to whom nothing is happening next thinks in full.
	restsUntil event.Tick
	// decisions holds its last on each topic.
	decisions [topics]lastDecision
}

func (a *agent) common() *agent { return a }

func (a *agent) now() event.Tick { return a.world.Now }

func (a *agent) graph() *nav.Graph { return a.ai.graph }

// lookAlong returns the point to watch that is some way off in a direction.
func (a *agent) lookAlong(from, direction geom.Vec, distM float64) terrain.Eye {
	return a.world.Map.EyeAt(from.Along(direction, distM).On(geom.Ground), 1)
}

// stir has it take its strides, at least until it next thinks.
func (a *agent) stir() { a.ai.astir[a.self.ID-1] = true }

// wake ends its rest.
func (a *agent) wake() { a.restsUntil = 0 }

// lookAlone brings its sightings up to date, apart from the rest of its unit.
func (a *agent) lookAlone() {
	lookout := a.unit.lookout
	lookout.Survey(&a.ai.field, a.eyes)
	a.eyes.Look(a.cause, a.ai.causeOfNoise)
	lookout.Tell(a.world.Log)
}

// causeOfNoise returns the decision that has someone running.
func (ai *AI) causeOfNoise(runner *world.Entity) event.ID {
	return ai.agentOf(runner).decisions[actionTopic].event
}

// accept makes a directive its own. A halt, or the trainee's hand, leaves it watching what it was.
func (a *agent) accept(d *directive.Directive, post directive.Post) {
	a.directive = d
	a.cause = d.Cause
	a.wake()
	if !staysPut(d) {
		a.watch = post.Watch
	}
}

// staysPut reports whether a directive's posts mean nothing, as each starts from where he is.
func staysPut(d *directive.Directive) bool {
	return directive.Is[directive.Halt](d.Activity) || directive.Is[directive.Steer](d.Activity)
}

// conduct returns how its directive has it behave.
func (a *agent) conduct() directive.Conduct {
	if a.directive == nil {
		return directive.Conduct{}
	}
	return a.directive.Conduct
}

func (a *agent) reportCommon(m *knowledge.Member) {
	e := a.self
	m.Absent = e.Absent
	m.Pos = e.Pos
	m.Ammo = e.Arms.Ammo
	m.Heavy = e.Arms.Heavy
	if weapon := e.Arms.Weapon; weapon != nil {
		m.Weapon, m.Issued = weapon.Name, int(weapon.Rounds)
	}
	if e.Absent {
		m.Vehicle.Platform = e.Platform()
		return
	}

	m.Health = e.Health
	m.Origin = a.origin
	m.Surrendered = e.Surrendered
	m.Casualty = e.Last.Casualty
	m.SightM = a.world.SightM(e) * a.world.Light(e)
	m.ShotAt = e.Last.Threat.At
	m.StalkedAt = e.Last.Piercing.At
	if m.StalkedAt != event.Never {
		m.StalkedFrom = e.Pos.Toward(e.Last.Piercing.From.Flat())
	}
	m.Bomb = 0
	if e.Last.Threat.IsBomb {
		m.Bomb = e.Last.Threat.Event
	}
	m.FiredAt = e.Last.Shot
	m.Carrier = 0
	if e.Carrier != nil {
		m.Carrier = e.Carrier.ID
	}

	m.Post = a.post
	m.Watch = a.watch.Flat()
	m.Arrived = a.arrived
	m.FiresOn = nil
	if a.arrived {
		m.FiresOn = a.conduct().Suppress
	}
	m.Progressed = a.progressedAt
	m.Decided = a.decisions[actionTopic].event
	if a.directive != nil {
		m.Directive = a.directive.ID
	}
}

// reportVehicle brings up to date what a side knows of any vehicle or ship of its own.
func (a *agent) reportVehicle(m *knowledge.Member) {
	v := a.self.Vehicle
	m.Vehicle = knowledge.Vehicle{
		AbreastM: m.Vehicle.AbreastM,
		Platform: v.Platform,
		Facing:   a.self.Facing,
		Seats:    v.Seats,
		Riders:   len(v.Riders),
		Stores:   v.Stores,
		Immobile: v.Immobile,
		Mishap:   v.Mishap,
		Roping:   v.Roping,
		Reached:  a.reached(),
	}
}

// reached returns the place that a vehicle was last sent for, once it has stopped there or as near as it could.
func (a *agent) reached() *terrain.Place {
	if a.directive == nil || !a.arrived || a.self.Immobile() {
		return nil
	}
	return a.directive.For
}

package sim

import (
	"maps"
	"slices"
	"sync"

	"hotwash/ai/control"
	"hotwash/game/sim/external"
	"hotwash/game/sim/forces"
	"hotwash/game/sim/objectives"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/weather"
	"hotwash/internal/model/world"
	"hotwash/nav"
)

// State is a run at one tick.
//
// Fork copies it by package deepcopy, so whatever it leads to must keep that package's rules: no functions, and no
// pointers into the middle of something else. A type that never changes is listed in fork.go, and shared.
type State struct {
	// Unattended is set if all the run's inputs are known from the start. The run can then end once nothing more will
	// happen.
	Unattended bool

	rules   *Rules
	journal *journal
	world   *world.World
	control *control.AI
	sides   []*side // blue, then red
	umpire  *objectives.Umpire
	outside *external.Entities
	weather weather.Weather

	// graph is the navigation graph, and surveyed is how many of the world's breaches it includes.
	graph    *nav.Graph
	surveyed int

	// waiting holds the inputs that are not yet due, and actions what triggers have left for the next tick.
	waiting []Timed
	actions []causedAction

	triggers []trigger
	// fired lists the calls of the triggers' scripts so far. A worker replays them to rebuild the scripts' Lua state.
	fired     []triggerCall
	stalemate stalemate

	// stopping, if not empty, is the reason for which the run is to end at the next frame.
	stopping string
	ended    *event.End

	// thinking is done when the command AIs have finished with the last hand-over. It is nil in a new or forked state.
	thinking *sync.WaitGroup `copy:"-"`
}

// Start sets a run up. Its first step is at H-hour.
func (r *Rules) Start() *State {
	s := &State{
		rules:    r,
		journal:  &journal{},
		graph:    r.Graph,
		weather:  r.Scenario.Weather,
		triggers: make([]trigger, len(r.Scenario.Triggers)),
	}
	s.world = world.New(r.Graph.Map(), r.Scenario.Catalog, r.Scenario.Values, r.Seed, s.journal)
	s.world.HangDoors(!r.Scenario.DoorsOpen)
	s.journal.Add(&event.Mission{Title: r.Scenario.Title}, 0)
	s.setSky()
	if standing := r.Scenario.Standing; standing != nil {
		s.world.AssumeObstacles(standing.Barriers)
	} else {
		s.world.PlaceObstacles()
	}
	s.deployment().Begin()

	blue, red := s.newSide(event.Blue), s.newSide(event.Red)
	s.sides = []*side{blue, red}
	s.control = control.New(s.world, r.Graph, blue.known, red.known)
	for _, own := range s.sides {
		s.control.SetFire(own.standingRule(r.Scenario))
	}
	for _, u := range r.Roster.Units {
		if people := u.People(); len(people) > 0 {
			s.control.Promote(people[0])
		}
	}
	s.umpire = objectives.New(s.world, r.Graph, r.Scenario, r.Roster)
	s.outside = external.New(s.world, s.control)

	s.journal.now = -1
	return s
}

// Rules returns the rules of the run.
func (s *State) Rules() *Rules { return s.rules }

// World returns the true state of the world. Only a test may change it.
func (s *State) World() *world.World { return s.world }

// Soldiers returns the AI that controls every soldier and crew. Only a test may direct it.
func (s *State) Soldiers() *control.AI { return s.control }

// PlanDone reports whether a side has done all that its present phase orders.
func (s *State) PlanDone(side event.Side) bool { return s.side(side).progress.Ready() }

// Now returns the tick of the last step.
func (s *State) Now() event.Tick { return s.journal.now }

// NextFrame returns the tick of the next frame.
func (s *State) NextFrame() event.Tick {
	return (s.Now() + event.TicksPerFrame) / event.TicksPerFrame * event.TicksPerFrame
}

// AtFrame reports whether the last step was that of a frame.
func (s *State) AtFrame() bool { return s.Now() >= 0 && s.Now()%event.TicksPerFrame == 0 }

// Ended returns how the run ended, or nil while it goes on.
func (s *State) Ended() *event.End { return s.ended }

// Mute makes the run a rollout. From now on it plays as it would have, but its soldiers' decisions are left blank.
func (s *State) Mute() { s.control.Mute() }

// Casualties counts each side's killed and wounded. A side that has none is left out.
func (s *State) Casualties() map[event.Side]int {
	lost := map[event.Side]int{}
	for _, p := range s.world.People {
		if p.Health != event.Fit {
			lost[p.Side]++
		}
	}
	return lost
}

// Toll counts a side's dead, and its vehicles that have been knocked out.
func (s *State) Toll(side event.Side) (killed, wrecked int) {
	for _, p := range s.world.People {
		if p.Side == side && p.Health == event.Killed {
			killed++
		}
	}
	for _, v := range s.world.Vehicles {
		if v.Side == side && isCasualty(v) {
			wrecked++
		}
	}
	return killed, wrecked
}

// Frame returns where everyone is, with what blue's commander has on his map. A run that is not recorded needs none.
func (s *State) Frame() *event.Frame { return s.world.Frame(s.Blips(event.Blue)) }

// Blips returns what a side's commander has on his map.
func (s *State) Blips(side event.Side) []event.Blip {
	reported := slices.Clip(s.side(side).blips)
	return s.world.LocateBlips(append(reported, s.control.References(side)...))
}

// ReplacePlan changes cells of a side's plan whose phases are yet to begin. All else in the plan must be the same.
func (s *State) ReplacePlan(side event.Side, plan *order.Plan) {
	changed := *s.rules
	changed.Plans = maps.Clone(changed.Plans)
	changed.Plans[side] = plan
	s.rules = &changed
	s.side(side).progress.Plan = plan
}

func (s *State) deployment() *forces.Deployment {
	return &forces.Deployment{Scenario: s.rules.Scenario, Roster: s.rules.Roster, Graph: s.graph, World: s.world}
}

func (s *State) setSky() { s.world.SetSky(s.rules.Scenario.SkyIn(s.weather, s.Now())) }

// peopleOf lists everyone of a unit or a side. A rehearsal has none of the true enemy's units.
func (s *State) peopleOf(name string) []*world.Entity {
	side, unit, _ := s.rules.Roster.Lookup(name)
	if unit == nil {
		return slices.DeleteFunc(slices.Clone(s.world.Entities()), func(e *world.Entity) bool { return e.Side != side })
	}
	var people []*world.Entity
	for _, id := range unit.People() {
		people = append(people, s.world.Entity(id))
	}
	return people
}

// journal gives events their ids, and keeps those since the last frame. It implements event.Log.
type journal struct {
	now    event.Tick
	last   event.ID
	recent []event.Event
}

func (j *journal) Add(body event.Body, cause event.ID, evidence ...event.ID) event.ID {
	j.last++
	logged := event.Event{ID: j.last, Tick: j.now, Cause: cause, Evidence: slices.Clone(evidence), Body: body}
	j.recent = append(j.recent, logged)
	return j.last
}

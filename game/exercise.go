package game

import (
	"errors"
	"io"
	"slices"
	"time"

	"hotwash/ai/command"
	"hotwash/ai/control"
	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/game/sim/external"
	"hotwash/game/sim/forces"
	"hotwash/game/sim/objectives"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/weather"
	"hotwash/internal/model/world"
	"hotwash/internal/recording"
)

// exercise is a run in progress: the engine loop and all that it drives.
type exercise struct {
	*Briefing
	roster    *forces.Roster
	world     *world.World
	control   *control.AI
	forces    []*force // blue, then red
	journal   journal
	inputs    inputs
	umpire    *objectives.Umpire
	guests    *external.Guests
	triggers  []trigger
	stalemate stalemate
	weather   weather.Weather
	recorder  *recording.Writer
	// blues is the part of the header that blue may know.
	blues recording.Header
	ended *event.End
	// surveyed counts the breaches that the graph has.
	surveyed int
	spent    Spent
}

// journal gives events their ids, and keeps those since the last frame.
type journal struct {
	now    event.Tick
	last   event.ID
	recent []event.Event
	// world, if it has ships, turns the places in events into places on the map.
	world *world.World
}

// Add implements event.Log.
func (j *journal) Add(body event.Body, cause event.ID, evidence ...event.ID) event.ID {
	j.last++
	if j.world != nil && j.world.Ships != nil {
		body = event.OnMap(body, j.world.Map.Decks)
	}
	j.recent = append(j.recent, event.Event{ID: j.last, Tick: j.now, Cause: cause, Evidence: slices.Clone(evidence), Body: body})
	return j.last
}

// begin sets an exercise up and starts its recording.
func (b *Briefing) begin(plan *order.Plan, out io.Writer) (*exercise, error) {
	if b.executed {
		return nil, errors.New("a briefing can be executed only once")
	}
	b.executed = true
	b.scenario.Map = b.Ground(plan)
	if b.redPlan.Graphics != nil {
		b.scenario.Map = b.Ground(b.redPlan)
	}
	plans := map[event.Side]*order.Plan{event.Blue: plan, event.Red: b.redPlan}
	e := &exercise{Briefing: b, roster: forces.Organise(b.scenario, plans)}
	var err error
	header := b.header(plan)
	e.blues = recording.Header{Brief: header.Brief, BluePlan: header.BluePlan, Glossary: header.Glossary}
	e.recorder, err = recording.NewWriter(out, header)
	if err != nil {
		return nil, err
	}
	e.world = world.New(b.graph.Map(), b.values, b.setup.Seed, &e.journal)
	e.world.HangDoors(!b.scenario.DoorsOpen)
	e.journal.Add(&event.Mission{Title: b.scenario.Title}, 0)
	e.weather = b.scenario.Weather
	e.setSky()
	e.muster().Begin()
	e.journal.world = e.world
	var knowledge []*knowledge.Side
	for _, side := range fightingSides {
		f := e.newForce(side, plans[side])
		e.forces = append(e.forces, f)
		knowledge = append(knowledge, f.known)
	}
	e.control = control.New(e.world, b.graph, knowledge...)
	for _, f := range e.forces {
		rule := directive.FireOrder{Rule: directive.FireRule(b.scenario.Sides[f.side].Weapons)}
		for _, m := range f.known.Members {
			rule.People = append(rule.People, m.Entity)
		}
		e.control.SetFire(rule)
	}
	e.umpire = objectives.New(e.world, b.graph, b.scenario, e.roster)
	e.guests = external.New(e.world, e.control)
	e.triggers = make([]trigger, len(b.scenario.Triggers))
	e.journal.now = -1
	return e, nil
}

func (b *Briefing) header(plan *order.Plan) recording.Header {
	return recording.Header{
		Derived: b.setup.derived, Unattended: b.setup.unattended, Trainee: text.OneLine(b.setup.Trainee),
		Engine: Version(), Recorded: time.Now().UTC().Truncate(time.Second), Seed: b.setup.Seed, Brief: b.scenario.Brief,
		BluePlan: plan.Matrix.ToRecord(), RedPlan: b.redPlan.Matrix.ToRecord(), Glossary: b.Glossary(),
		Mission: b.scenario.Sources, Doctrine: b.doctrine[event.Blue].Sources, Values: scenario.Source{Name: "values.csv", Text: b.valuesTable()},
	}
}

// Glossary returns the wording of the doctrine, which answers are made of.
func (b *Briefing) Glossary() event.Glossary {
	glossary := command.Glossary(b.doctrine[event.Blue])
	control.AddWords(&glossary)
	return glossary
}

func (e *exercise) muster() *forces.Muster {
	return &forces.Muster{Scenario: e.scenario, Roster: e.roster, Graph: e.graph, World: e.world}
}

func (e *exercise) now() event.Tick { return e.journal.now }

func (e *exercise) setSky() { e.world.SetSky(e.scenario.SkyIn(e.weather, e.now())) }

// step runs the loop up to the next frame, records it, and returns it with its events.
// If stop gives a reason at that time, the exercise ends there unfinished.
func (e *exercise) step(stop func(event.Tick) string) (*event.Frame, []event.Event) {
	for e.tick(); e.now()%event.TicksPerFrame != 0; {
		e.tick()
	}
	e.world.Follow()
	e.runTriggers()
	e.umpire.Note(e.journal.recent)
	reason := stop(e.now())
	e.umpire.Judge(reason != "" || e.forces[0].plan.Ready())
	e.judgeStalemate()
	if e.umpire.End != nil {
		e.end(e.umpire.End.Outcome, e.umpire.End.Reason, e.umpire.Cause)
	} else if reason != "" {
		e.end(event.Unfinished, reason, event.First)
	}
	frame := e.world.Frame(e.blipsOf(event.Blue))
	events := e.journal.recent
	e.journal.recent = nil
	began := time.Now()
	e.recorder.Write(events, frame)
	lap(&e.spent.Recorder, began)
	for _, peer := range e.setup.Peers {
		for _, said := range peer.Trade(frame, events) {
			e.inputs.push(input{outside: &said})
		}
	}
	return frame, events
}

// blipsOf returns what a side's commander has on his map.
func (e *exercise) blipsOf(side event.Side) []event.Blip {
	return e.world.OnMap(append(slices.Clip(e.forceOf(side).blips), e.control.References(side)...))
}

func (e *exercise) frozen() bool { return slices.ContainsFunc(e.setup.Peers, Peer.Frozen) }

// tick is one turn of the engine loop.
func (e *exercise) tick() {
	e.journal.now++
	e.world.Now = e.now()
	began := time.Now()
	if e.now()%event.Minute == 0 {
		e.setSky()
	}
	if e.now()%event.TicksPerFrame == 0 {
		e.world.Advance()
	}
	e.takeInputs()
	for _, f := range e.forces {
		f.plan.Advance()
	}
	began = lap(&e.spent.World, began)
	if e.now()%handOverEvery == 0 {
		e.handOver()
		began = lap(&e.spent.Command, began)
	}
	e.control.Tick()
	lap(&e.spent.Control, began)
}

// Spent is the wall time that each part of the engine has taken. Nothing in the simulation reads it.
type Spent struct{ World, Command, Control, Recorder time.Duration }

// lap adds the time since one moment to a total, and returns the moment now.
func lap(total *time.Duration, began time.Time) time.Time {
	now := time.Now()
	*total += now.Sub(began)
	return now
}

func (e *exercise) end(outcome event.Outcome, reason string, cause event.ID) {
	e.ended = &event.End{Outcome: outcome, Reason: reason}
	e.journal.Add(e.ended, cause)
}

// close stops the command AI and finishes the recording. It returns the run's digest.
func (e *exercise) close() (string, error) {
	for _, f := range e.forces {
		f.dismiss()
	}
	return e.recorder.Close()
}

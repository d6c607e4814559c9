// Package experiment plays a mission many ways, to compare them: a Batch runs plans over many seeds, and a WhatIf
// reruns a recording with some orders changed.
//
// A what-if does not start from H-hour. Its Replay plays the recording once, keeps snapshots in memory as it goes, and
// forks the last one before the change.
package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"hotwash/game"
	"hotwash/game/sim"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/recording"
)

// Replay can play a recorded run again. It needs nothing but the recording, and any goroutine may use it.
type Replay struct {
	header recording.Header
	events []event.Event
	end    event.Tick

	briefing *game.Briefing
	rules    *sim.Rules
	// inputs holds all that entered the run from outside.
	inputs []recordedInput

	// mu is held while snapshots are being looked for or made.
	mu        sync.Mutex
	snapshots []*snapshot // in order of time
	// doctrineKeepsState is set once a task file has been seen to keep Lua state between calls. A snapshot would lose
	// that state, so no more are taken.
	doctrineKeepsState bool
}

// recordedInput is an input with the event that it was logged as.
type recordedInput struct {
	sim.Timed
	logged event.ID
}

// NewReplay loads the mission from a recording. The replay keeps no reference to rec itself.
func NewReplay(rec *recording.Recording) (*Replay, error) {
	r := &Replay{header: rec.Header, events: rec.Events(), end: rec.End()}
	switch {
	case rec.Engine != game.Version():
		const otherEngine = "it was recorded by Hotwash %s and this is %s, so it cannot be rerun exactly; it can still be reviewed"
		return nil, fmt.Errorf(otherEngine, rec.Engine, game.Version())
	case rec.Mission == nil:
		return nil, errors.New("it holds only what other simulators sent, so there is nothing to rerun")
	case len(r.events) == 0:
		return nil, errors.New("it has no events")
	}
	if err := r.loadRules(); err != nil {
		return nil, err
	}
	if err := r.findInputs(); err != nil {
		return nil, err
	}
	return r, nil
}

// Setup returns what loads the recording's mission as it was played.
func (r *Replay) Setup() game.Setup {
	return game.Setup{
		Recorded:  &r.header,
		Seed:      r.header.Seed,
		Trainee:   r.header.Trainee,
		Rehearsal: r.header.Rehearsal,
		Opponent:  cmp.Or(r.header.Opponent, scenario.Scripted),
		Outside:   r.header.Outside,
	}
}

// Plan returns the one that blue began with.
func (r *Replay) Plan() *order.Plan { return r.rules.Plans[event.Blue] }

func (r *Replay) loadRules() error {
	var err error
	r.briefing, err = game.Brief(r.Setup())
	if err != nil {
		return fmt.Errorf("its mission no longer loads, so it cannot be rerun: %w", err)
	}

	blue, problems := r.briefing.Read(r.header.BluePlan.Clone())
	red, redProblems := r.briefing.Vocabulary(event.Red).Read(r.header.RedPlan.Clone()) // a person may have written it
	problems = append(problems, redProblems...)
	if problems != nil {
		return problems.Err()
	}
	r.rules = r.briefing.Rules(blue, red)
	return nil
}

func (r *Replay) findInputs() error {
	for _, e := range r.events {
		in, err := r.inputBehind(e)
		if err != nil {
			return fmt.Errorf("its order at %s: %w", e.Tick, err)
		}
		if in != nil {
			r.inputs = append(r.inputs, recordedInput{Timed: sim.Timed{Due: e.Tick, Input: in}, logged: e.ID})
		}
	}
	return nil
}

// inputBehind returns the input that an event records. It is nil for an event that the run makes by itself.
func (r *Replay) inputBehind(e event.Event) (sim.Input, error) {
	switch was := e.Body.(type) {
	case *event.Order:
		return r.orderBehind(was)
	case *event.Dice:
		return sim.NewDice(*was), nil
	case *event.Estimate:
		return sim.Estimate(*was), nil
	case *event.Outside:
		return sim.Outside(*was), nil
	case *event.Radio:
		if was.Kind == event.RadioTalk {
			return sim.Talk(*was), nil
		}
	case *event.Sea:
		if e.Cause == event.First { // any other change of sea came from a script, which will run again
			return sim.NewSea(*was), nil
		}
	default:
	}
	return nil, nil
}

func (r *Replay) orderBehind(was *event.Order) (sim.Input, error) {
	switch {
	case was.Source == event.FromInstructor:
		return sim.Inject(was.Text), nil
	case was.Source != event.FromFrago && was.Source != event.FromControls:
		return nil, nil
	case was.Controls != nil:
		return sim.Controls(*was.Controls), nil
	}
	plan := cmp.Or(r.rules.Plans[was.Side], r.rules.Plans[event.Blue])
	addressed, err := plan.Vocabulary.Address(r.unitName(was.Unit), was.Text)
	return sim.Order{Side: was.Side, Addressed: addressed, Source: was.Source, By: was.By}, err
}

// unitName returns a unit's name, even if the unit never arrived. It is empty for the id of an order to all units.
func (r *Replay) unitName(id event.UnitID) string {
	units := r.rules.Roster.Units
	if id < 1 || int(id) > len(units) {
		return ""
	}
	return units[id-1].Name
}

// event returns the recorded event with an id. It has no body if there is none.
func (r *Replay) event(id event.ID) event.Event {
	i, found := slices.BinarySearchFunc(r.events, id, func(e event.Event, id event.ID) int {
		return cmp.Compare(e.ID, id)
	})
	if !found {
		return event.Event{}
	}
	return r.events[i]
}

// whyUnfinished returns why the recording ends before its mission does, or "" if it does not.
func (r *Replay) whyUnfinished() string {
	end, ended := r.events[len(r.events)-1].Body.(*event.End)
	switch {
	case !ended:
		return "the recording goes no further"
	case end.Outcome == event.Unfinished:
		return end.Reason
	}
	return ""
}

// checkSame makes sure that the events before a time are those that were recorded, by their types and times.
func (r *Replay) checkSame(events []event.Event, before event.Tick) error {
	for _, replayed := range events {
		_, isEnd := replayed.Body.(*event.End)
		if isEnd || replayed.Tick >= min(before, r.end) {
			continue
		}
		recorded := r.event(replayed.ID)
		if recorded.Body == nil { // it has been trimmed off
			continue
		}
		if recorded.Tick != replayed.Tick || recorded.Body.Type() != replayed.Body.Type() {
			const diverged = "this Hotwash plays it differently from %s on, so it cannot be rerun exactly; it can still be reviewed"
			return fmt.Errorf(diverged, min(replayed.Tick, recorded.Tick))
		}
	}
	return nil
}

// report calls progress once a simulated second, with the share of the recording that has been played.
func (r *Replay) report(progress func(share float64), now event.Tick) {
	if progress != nil && now%event.Second == 0 {
		progress(min(0.99, float64(now)/float64(r.end+1)))
	}
}

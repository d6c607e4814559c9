package game

import (
	"path/filepath"
	"slices"
	"strings"

	"hotwash/internal/event"
	"hotwash/internal/scenario"
	"hotwash/internal/spell"
)

// trigger is the state of one of the mission's triggers.
type trigger struct {
	// cause is zero until what it waits for has come about.
	cause event.ID
	due   event.Tick
	done  bool
}

func (e *exercise) runTriggers() {
	for i := range e.triggers {
		t, spec := &e.triggers[i], e.scenario.Triggers[i]
		if t.cause == 0 {
			t.cause, t.due = e.tripped(spec), e.now()+spec.Delay
		}
		if t.cause == 0 || t.done || e.now() < t.due {
			continue
		}
		t.done = true
		script, body := &script{exercise: e}, &event.Trigger{Line: spec.Origin.Line, When: spec.When()}
		if err := e.mission.Fire(i, script); err != nil {
			body.Error = strings.ReplaceAll(err.Error(), spec.Origin.File, filepath.Base(spec.Origin.File))
		}
		ran := e.journal.Add(body, t.cause)
		for _, in := range script.actions {
			in.cause = ran
			e.inputs.push(in)
		}
	}
}

// tripped returns the event that sets a trigger off, or zero if it must wait.
func (e *exercise) tripped(t scenario.Trigger) event.ID {
	switch {
	case t.On != "":
		for _, ev := range e.journal.recent {
			if e.isOccasion(ev.Body, t.On) {
				return ev.ID
			}
		}
	case t.Unit != "":
		u := e.roster.find(event.Blue, t.Unit)
		if u == nil {
			u = e.roster.find(event.Red, t.Unit)
		}
		if slices.ContainsFunc(u.People(), func(id event.EntityID) bool { return e.isAt(e.world.Person(id), t.Enters) }) {
			return missionEvent
		}
	case e.now() >= t.At:
		return missionEvent
	}
	return 0
}

func (e *exercise) isOccasion(body event.Body, on string) bool {
	switch body := body.(type) {
	case *event.Fire:
		return on == scenario.OnFirstContact && e.world.Person(body.Shooter).Side == event.Blue
	case *event.Casualty:
		return on == string(e.world.Person(body.Entity).Side)+"_casualty"
	}
	return false
}

// script is the exercise as a trigger may touch it. It implements missions.Controls.
type script struct {
	exercise *exercise
	actions  []input
}

func (s *script) Seconds() float64 { return s.exercise.now().Seconds() }

func (s *script) Radio(from, text string) {
	s.actions = append(s.actions, input{radio: &event.Radio{Side: event.Blue, From: from, Kind: event.RadioMessage, Text: text}})
}

func (s *script) Order(to, text string) error {
	var names []string
	for _, f := range s.exercise.forces {
		unit, v := to, f.plan.Vocabulary
		if spell.Same(to, string(f.side)) {
			unit = ""
		} else if _, err := v.Unit(to); err != nil {
			names = append(names, string(f.side))
			for _, u := range v.Units {
				names = append(names, u.Text)
			}
			continue
		}
		o, err := v.Address(unit, text)
		if err == nil {
			s.actions = append(s.actions, input{side: f.side, order: o, source: event.FromScript})
		}
		return err
	}
	return spell.Unknown("side or unit", to, names)
}

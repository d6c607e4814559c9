package game

import (
	"path/filepath"
	"strings"

	"hotwash/game/internal/umpire"

	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/scenario"
	"hotwash/internal/spell"
)

// trigger is the state of one of the mission's triggers.
type trigger struct {
	// cause is zero until what it waits for has come about.
	cause event.ID
	due   event.Tick
	done  bool
	// before is where its unit's people were at the last frame, if it waits for them to cross a line.
	before []geom.Vec
}

func (e *exercise) runTriggers() {
	for i := range e.triggers {
		t, spec := &e.triggers[i], e.scenario.Triggers[i]
		if t.cause == 0 {
			t.cause, t.due = e.tripped(spec, t), e.now()+spec.Delay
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
func (e *exercise) tripped(t scenario.Trigger, state *trigger) event.ID {
	switch {
	case t.On != "":
		for _, ev := range e.journal.recent {
			if e.isOccasion(ev.Body, t.On) {
				return ev.ID
			}
		}
	case t.Unit != "":
		u := e.roster.Find(event.Blue, t.Unit)
		if u == nil {
			u = e.roster.Find(event.Red, t.Unit)
		}
		if u == nil {
			return 0 // a rehearsal has none of the true enemy's units
		}
		for i, id := range u.People() {
			if p := e.world.Entity(id); t.Enters != nil && umpire.IsAt(p, t.Enters) || t.Crosses != nil && state.crossed(i, e.world.Map.Decks.Flat(p.Pos.Vec), t.Crosses.Path) {
				return event.First
			}
		}
	case e.now() >= t.At:
		return event.First
	}
	return 0
}

// crossed reports whether the i-th person has stepped over a line since he was last asked about.
func (t *trigger) crossed(i int, now geom.Vec, line geom.Path) bool {
	if i == len(t.before) {
		t.before = append(t.before, now)
	}
	step := geom.Segment{A: t.before[i], B: now}
	t.before[i] = now
	for leg := range line.Legs() {
		if _, over := step.Crosses(leg); over {
			return true
		}
	}
	return false
}

func (e *exercise) isOccasion(body event.Body, on string) bool {
	switch body := body.(type) {
	case *event.Fire:
		return on == scenario.OnFirstContact && e.world.Entity(body.Shooter).Side == event.Blue
	case *event.Casualty:
		return on == string(e.world.Entity(body.Entity).Side)+"_casualty"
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
	if s.exercise.scenario.Rehearsal {
		return // it may give the true enemy away
	}
	s.actions = append(s.actions, input{radio: &event.Radio{Side: event.Blue, From: from, Kind: event.RadioMessage, Text: text}})
}

func (s *script) Order(to, text string) error {
	var names []string
	for _, f := range s.exercise.forces {
		if f.side == event.Red && s.exercise.scenario.Rehearsal {
			return nil
		}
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

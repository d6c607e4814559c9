package game

import (
	"path/filepath"
	"slices"
	"strings"

	"hotwash/game/sim/objectives"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/world"
)

// trigger is the state of one of the mission's triggers.
type trigger struct {
	// cause is zero until what it waits for has come about.
	cause event.ID
	due   event.Tick
	done  bool
	// people holds its unit's, as found among so many entities.
	people []*world.Entity
	among  int
	// before is where its unit's people were at the last frame, if it waits for them to cross a line.
	before map[int]geom.Vec
	// tasks holds those that it is watching for a status.
	tasks map[event.TaskID]bool
}

func (e *exercise) runTriggers() {
	for i := range e.triggers {
		t := &e.triggers[i]
		spec := e.scenario.Triggers[i]
		if t.before == nil {
			t.before = map[int]geom.Vec{}
			t.tasks = map[event.TaskID]bool{}
		}
		if t.cause == 0 {
			t.cause = e.tripped(spec, t)
			t.due = e.now() + spec.Delay
		}
		if t.cause == 0 || t.done || e.now() < t.due {
			continue
		}
		t.done = true
		script := e.newScript()
		body := &event.Trigger{Line: spec.Origin.Line, When: spec.When()}
		if err := e.mission.Fire(i, script); err != nil {
			body.Error = strings.ReplaceAll(err.Error(), spec.Origin.File, filepath.Base(spec.Origin.File))
		}
		ran := e.journal.Add(body, t.cause)
		for _, act := range script.actions {
			e.inputs.push(input{act: act, cause: ran})
		}
	}
}

// tripped returns the event that sets a trigger off, or zero if it must wait.
func (e *exercise) tripped(t scenario.Trigger, state *trigger) event.ID {
	switch {
	case t.On != "" || t.Code != "" || t.Status != "":
		for _, ev := range e.journal.recent {
			if e.isOccasion(ev.Body, t, state) {
				return ev.ID
			}
		}
	case t.Unit != "":
		hurt, last := 0, event.First
		if state.among != len(e.world.Entities) {
			state.people = e.peopleOf(t.Unit)
			state.among = len(e.world.Entities)
		}
		for i, p := range state.people {
			if !p.Absent && (t.Enters != nil && objectives.IsAt(p, t.Enters) || t.Crosses != nil && state.crossed(i, e.world.Map.Decks.Flat(p.Pos.Vec), t.Crosses.Path)) {
				return event.First
			}
			if p.Health != event.Fit || p.Craft != nil && p.Craft.Immobile {
				hurt++
				last = max(last, p.Casualty)
			}
		}
		if t.Casualties > 0 && hurt >= t.Casualties {
			return last
		}
	case e.now() >= t.At:
		return event.First
	}
	return 0
}

// crossed reports whether the i-th person has stepped over a line since he was last asked about.
func (t *trigger) crossed(i int, now geom.Vec, line geom.Path) bool {
	if _, seen := t.before[i]; !seen {
		t.before[i] = now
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

func (e *exercise) isOccasion(body event.Body, t scenario.Trigger, state *trigger) bool {
	switch body := body.(type) {
	case *event.Fire:
		return t.On == scenario.OnFirstContact && e.world.Entity(body.Shooter).Side == event.Blue
	case *event.Casualty:
		return t.On == string(e.world.Entity(body.Entity).Side)+"_casualty"
	case *event.Phase:
		return t.Code != "" && text.Same(body.Reason, "on "+t.Code)
	case *event.TaskCreated:
		side, unit, _ := e.roster.Lookup(t.Unit)
		if t.Status != "" && body.Parent == 0 && int(body.Unit) <= len(e.roster.Units) && strings.Contains(text.Key(body.Text), text.Key(t.Task)) {
			own := e.roster.Units[body.Unit-1]
			def := e.doctrine[event.Blue].Task(body.Name)
			state.tasks[body.Task] = (own == unit || unit == nil && own.Side == side) && def != nil && def.Drill == nil
		}
	case *event.TaskUpdated:
		return state.tasks[body.Task] && (t.Status == string(body.Status) || t.Status == scenario.InPosition && body.InPosition)
	}
	return false
}

// peopleOf lists everyone of a unit or a side. A rehearsal has none of the true enemy's units.
func (e *exercise) peopleOf(name string) (people []*world.Entity) {
	side, unit, _ := e.roster.Lookup(name)
	if unit == nil {
		return slices.DeleteFunc(slices.Clone(e.world.Entities), func(p *world.Entity) bool { return p.Side != side })
	}
	for _, id := range unit.People() {
		people = append(people, e.world.Entity(id))
	}
	return people
}

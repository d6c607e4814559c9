package sim

import (
	"path/filepath"
	"reflect"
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
	// cause is the event that set the trigger off, or zero until one has. due is when its script then runs.
	cause event.ID
	due   event.Tick
	done  bool

	// people caches the members of the unit that the trigger watches. entities is how many entities the world had when
	// the cache was filled.
	people   []*world.Entity
	entities int
	// before is where those people were at the last frame, if it waits for them to cross a line.
	before map[event.EntityID]geom.Vec
	// tasks lists the tasks whose status the trigger is watching.
	tasks []event.TaskID
}

// triggerCall is one call of a trigger's script. What a script does depends only on the calls so far.
type triggerCall struct {
	trigger int
	sees    scenario.ScriptState
}

func (w *Worker) runTriggers(s *State) {
	for i, spec := range s.rules.Scenario.Triggers {
		t := &s.triggers[i]
		if t.cause == 0 {
			t.cause = s.tripped(spec.When, t)
			t.due = s.Now() + spec.Delay
		}
		if t.cause == 0 || t.done || s.Now() < t.due {
			continue
		}
		t.done = true

		body := &event.Trigger{Line: spec.Origin.Line, When: spec.When.String()}
		actions, err := w.fire(s, i)
		if err != nil {
			body.Error = strings.ReplaceAll(err.Error(), spec.Origin.File, filepath.Base(spec.Origin.File))
		}
		ran := s.journal.Add(body, t.cause)
		for _, action := range actions {
			s.actions = append(s.actions, causedAction{action: action, cause: ran})
		}
	}
}

// fire runs a trigger's script, and returns its actions. If the script fails, those are the actions before the error.
func (w *Worker) fire(s *State, trigger int) ([]scenario.Action, error) {
	if err := w.catchUpTriggers(s); err != nil {
		return nil, err
	}
	call := triggerCall{trigger: trigger, sees: s.seenByScripts()}
	s.fired = append(s.fired, call)
	return w.call(call)
}

func (w *Worker) call(call triggerCall) ([]scenario.Action, error) {
	w.fired = append(w.fired, call)
	script := &Script{rules: w.rules, sees: call.sees}
	err := w.triggers.Fire(call.trigger, script)
	return script.Actions, err
}

// catchUpTriggers brings the worker's Lua state into line with the triggers that s has fired, since a script may keep
// state such as a count in an upvalue. A Lua state cannot be copied, so if the worker's has made different calls, it is
// loaded afresh and the calls of s are replayed.
func (w *Worker) catchUpTriggers(s *State) error {
	samePast := slices.EqualFunc(w.fired, s.fired, func(a, b triggerCall) bool { return reflect.DeepEqual(a, b) })
	if w.triggers != nil && samePast {
		return nil
	}
	fresh, err := w.rules.Triggers()
	if err != nil {
		return err
	}
	w.triggers = fresh
	w.fired = nil
	for _, call := range s.fired {
		_, _ = w.call(call) // its actions and its error are in the state already
	}
	return nil
}

// tripped returns the event that sets a trigger off, or zero if it must wait.
func (s *State) tripped(when scenario.Occasion, t *trigger) event.ID {
	switch when := when.(type) {
	case scenario.AtTime:
		return missionIf(s.Now() >= when.At)
	case scenario.FirstContact:
		return firstOf(s, func(round *event.Fire) bool { return s.world.Entity(round.Shooter).Side == event.Blue })
	case scenario.FirstCasualty:
		return firstOf(s, func(c *event.Casualty) bool { return s.world.Entity(c.Entity).Side == when.Side })
	case scenario.GoCode:
		return firstOf(s, func(p *event.Phase) bool { return text.Same(p.Code, when.Code) })
	case scenario.Enters:
		return missionIf(slices.ContainsFunc(s.watchedBy(t, when.Unit), func(e *world.Entity) bool {
			return !e.Absent && objectives.IsAt(e, when.Place)
		}))
	case scenario.Crosses:
		return missionIf(slices.ContainsFunc(s.watchedBy(t, when.Unit), func(e *world.Entity) bool {
			return !e.Absent && t.crossed(e.ID, s.world.Map.Decks.Flat(e.Pos.Vec), when.Line.Path)
		}))
	case scenario.Casualties:
		return lastOfCasualties(s.watchedBy(t, when.Unit), when.Count)
	case scenario.TaskStatus:
		return s.reachedStatus(when, t)
	}
	return 0
}

// missionIf returns the id of the mission event if something happened, and otherwise zero. The mission event stands as
// the cause of whatever no single event brings about.
func missionIf(happened bool) event.ID {
	if happened {
		return event.First
	}
	return 0
}

// firstOf returns the first of the frame's events of a type that passes a test, or zero.
func firstOf[B event.Body](s *State, test func(B) bool) event.ID {
	for _, e := range s.journal.recent {
		body, is := e.Body.(B)
		if is && test(body) {
			return e.ID
		}
	}
	return 0
}

// watchedBy lists the people of a trigger's unit or side. A side grows when other programs bring entities.
func (s *State) watchedBy(t *trigger, unit string) []*world.Entity {
	if t.entities != len(s.world.Entities()) {
		t.entities = len(s.world.Entities())
		t.people = s.peopleOf(unit)
	}
	return t.people
}

// crossed reports whether someone has stepped over a line since he was last asked about.
func (t *trigger) crossed(who event.EntityID, now geom.Vec, line geom.Path) bool {
	if t.before == nil {
		t.before = map[event.EntityID]geom.Vec{}
	}
	before, seen := t.before[who]
	if !seen {
		before = now
	}
	t.before[who] = now

	step := geom.Segment{A: before, B: now}
	for leg := range line.Legs() {
		if _, over := step.Crosses(leg); over {
			return true
		}
	}
	return false
}

// lastOfCasualties returns the latest casualty event among some people once at least wanted of them are casualties.
// Until then it returns zero.
func lastOfCasualties(people []*world.Entity, wanted int) event.ID {
	count, last := 0, event.First
	for _, e := range people {
		if isCasualty(e) {
			count++
			last = max(last, e.Last.Casualty)
		}
	}
	if count < wanted {
		return 0
	}
	return last
}

func (s *State) reachedStatus(when scenario.TaskStatus, t *trigger) event.ID {
	for _, e := range s.journal.recent {
		switch body := e.Body.(type) {
		case *event.TaskCreated:
			if s.isWatchedTask(when, body) {
				t.tasks = append(t.tasks, body.Task)
			}
		case *event.TaskUpdated:
			if slices.Contains(t.tasks, body.Task) && when.IsReachedBy(body) {
				return e.ID
			}
		default:
		}
	}
	return 0
}

// isWatchedTask reports whether a new task is one that the trigger's unit was ordered to do. Steps and drills are not.
func (s *State) isWatchedTask(when scenario.TaskStatus, created *event.TaskCreated) bool {
	roster := s.rules.Roster
	if created.Parent != 0 || int(created.Unit) > len(roster.Units) {
		return false
	}
	def := s.rules.Doctrine.Task(created.Name)
	if def == nil || def.Drill != nil || !strings.Contains(text.Key(created.Text), text.Key(when.Words)) {
		return false
	}

	owner := roster.Units[created.Unit-1]
	side, unit, _ := roster.Lookup(when.Unit)
	if unit == nil {
		return owner.Side == side
	}
	return owner == unit
}

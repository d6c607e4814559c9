package facts

import (
	"slices"
	"strings"

	"hotwash/internal/model/event"
)

// Task is one task's events.
type Task struct {
	*event.TaskCreated
	Created *event.Event
	Above   *Task
	Depth   int
	// Steps lists every step that the task has had, under any of its methods.
	Steps                      []*Task
	Updates, Decisions, Routes History

	index *Index
}

func (index *Index) fileByTask(e *event.Event) {
	switch b := e.Body.(type) {
	case *event.TaskCreated:
		if index.units[b.Unit] == nil {
			return
		}
		t := &Task{TaskCreated: b, Created: e, Above: index.tasks[b.Parent], index: index}
		if t.Above != nil {
			t.Depth = t.Above.Depth + 1
			t.Above.Steps = append(t.Above.Steps, t)
		}
		index.tasks[b.Task] = t
		index.units[b.Unit].Tasks = append(index.units[b.Unit].Tasks, t)
	case *event.TaskUpdated:
		if t := index.tasks[b.Task]; t != nil {
			t.Updates = append(t.Updates, e)
			u := index.units[b.Unit]
			if u != nil && b.Unit != t.Unit {
				u.Tasks = append(u.Tasks, t)
			}
		}
	case *event.Decision:
		if t := index.tasks[b.Task]; t != nil {
			t.Decisions = append(t.Decisions, e)
		}
	case *event.Route:
		if t := index.tasks[b.Task]; t != nil {
			t.Routes = append(t.Routes, e)
		}
	}
}

// TaskState is a task at one time.
type TaskState struct {
	Status     event.Status
	Reason     string
	InPosition bool
	NotReady   bool
	Unit       *Unit
	// Members is empty for a step that no sub-unit has taken yet.
	Members []event.EntityID
	// Vehicles lists the vehicles that the task has the use of.
	Vehicles []event.UnitID
	// Since is the event that put it in this state, and Started the one that first made it active, if any has.
	Since, Started *event.Event
}

// State returns the task's state at a time.
func (t *Task) State(at event.Tick) TaskState {
	s := TaskState{Status: event.Waiting, Unit: t.index.units[t.Unit], Members: t.Members, Since: t.Created}
	for _, e := range t.Updates.Until(at) {
		change := e.Body.(*event.TaskUpdated)
		s.Status, s.Reason, s.Since = change.Status, change.Reason, e
		s.InPosition, s.NotReady = change.InPosition, change.NotReady
		if u := t.index.units[change.Unit]; u != nil {
			s.Unit = u
		}
		if change.Members != nil {
			s.Members = change.Members
		}
		if change.Vehicles != nil {
			s.Vehicles = change.Vehicles
		}
		if s.Started == nil && s.Status == event.Active {
			s.Started = e
		}
	}
	return s
}

// Borrower returns the unit whose task has the use of a vehicle at a time, or nil.
func (index *Index) Borrower(vehicle *Unit, at event.Tick) *Unit {
	for _, u := range index.Units {
		for _, t := range u.Tasks {
			if vehicle.Echelon == event.Vehicle && t.Above == nil && t.Created.Tick <= at {
				s := t.State(at)
				if s.Status == event.Active && slices.Contains(s.Vehicles, vehicle.Unit) {
					return u
				}
			}
		}
	}
	return nil
}

// Root returns the task, given by an order, that t is part of.
func (t *Task) Root() *Task {
	for t.Above != nil {
		t = t.Above
	}
	return t
}

// Decision returns the task's latest decision on a topic by a time, or nil.
func (t *Task) Decision(topic event.Topic, at event.Tick) *event.Event {
	for _, e := range slices.Backward(t.Decisions.Until(at)) {
		if e.Body.(*event.Decision).Topic == topic {
			return e
		}
	}
	return nil
}

// StepsAt lists the steps of the method that the task had last chosen by a time.
func (t *Task) StepsAt(at event.Tick) []*Task {
	var chosen event.ID
	for _, e := range t.Decisions.Until(at) {
		d := e.Body.(*event.Decision)
		if d.Topic == event.TopicMethod && d.Choice != "" {
			chosen = e.ID
		}
	}
	return slices.DeleteFunc(slices.Clone(t.Steps), func(s *Task) bool {
		return s.Created.Tick > at || s.Created.ID < chosen
	})
}

// Mentions reports whether a task, or one that it is part of, names a place.
func (t *Task) Mentions(name string) bool {
	return name != "" && (strings.Contains(t.Text, name) || t.Above != nil && t.Above.Mentions(name))
}

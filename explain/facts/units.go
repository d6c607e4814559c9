package facts

import (
	"slices"
	"strings"

	"hotwash/internal/model/event"
)

// Unit is one unit's events.
type Unit struct {
	*event.UnitCreated
	Created *event.Event
	Above   *Unit
	// Below lists its sub-units, and Elements the groupings of them that tasks have formed.
	Below, Elements []*Unit
	People          []*Person
	// Tasks lists every task that it has been given, and Orders every order.
	Tasks           []*Task
	Orders, Updates History
}

func (index *Index) fileByUnit(e *event.Event) {
	switch b := e.Body.(type) {
	case *event.UnitCreated:
		index.addUnit(e, b)
	case *event.UnitUpdated:
		if u := index.units[b.Unit]; u != nil {
			u.Updates = append(u.Updates, e)
		}
	case *event.Order:
		if b.Controls == nil {
			index.Orders = append(index.Orders, e)
		}
		if u := index.units[b.Unit]; u != nil {
			u.Orders = append(u.Orders, e)
		}
	}
}

func (index *Index) addUnit(e *event.Event, b *event.UnitCreated) {
	u := &Unit{UnitCreated: b, Created: e, Above: index.units[b.Parent]}
	element := b.Echelon == event.Element
	for _, id := range b.Members {
		if p := index.people[id]; p != nil {
			u.People = append(u.People, p)
			if !element {
				p.Unit = u // sub-units are created after their parents, so the smallest unit wins
			}
			above := u.Above
			if above != nil && e.Tick > 0 && !element && !slices.Contains(above.People, p) {
				above.People = append(above.People, p) // a reinforcement joins the company
			}
		}
	}
	index.units[b.Unit] = u
	switch {
	case element && u.Above != nil:
		u.Above.Elements = append(u.Above.Elements, u)
	case u.Above != nil:
		u.Above.Below = append(u.Above.Below, u)
		fallthrough
	default:
		index.Units = append(index.Units, u)
	}
}

// Short returns the last part of the unit's name, such as "Team A".
func (u *Unit) Short() string {
	if u.Echelon == event.Element {
		return "the " + u.Purpose + " element"
	}
	if u.Above != nil && u.Above.Echelon != event.Company {
		return strings.TrimPrefix(u.Name, u.Above.Name+"/")
	}
	return u.Name
}

// IsTop reports whether the unit is directly under the company commander.
func (u *Unit) IsTop() bool {
	if u.Echelon == event.Company {
		return false
	}
	return u.Above == nil || u.Above.Echelon == event.Company
}

// Top returns the platoon, or other unit straight under the commander, that u is part of.
func (u *Unit) Top() *Unit {
	for !u.IsTop() && u.Above != nil {
		u = u.Above
	}
	return u
}

// UnitState is what can change about a unit.
type UnitState struct {
	Leader              event.EntityID
	Purpose             string
	Detached, Dissolved bool
}

// State returns the unit's state at a time.
func (u *Unit) State(t event.Tick) UnitState {
	s := UnitState{Leader: u.Leader, Purpose: u.Purpose}
	for _, e := range u.Updates.Until(t) {
		change := e.Body.(*event.UnitUpdated)
		if change.Leader != 0 {
			s.Leader = change.Leader
		}
		if change.Purpose != nil {
			s.Purpose = *change.Purpose
		}
		if change.Detached != nil {
			s.Detached = *change.Detached
		}
		s.Dissolved = s.Dissolved || change.Dissolved
	}
	return s
}

// ElementsAt lists the unit's elements that exist at a time.
func (u *Unit) ElementsAt(t event.Tick) []*Unit {
	return slices.DeleteFunc(slices.Clone(u.Elements), func(e *Unit) bool {
		return e.Created.Tick > t || e.State(t).Dissolved
	})
}

// Duty returns the task that best describes what a unit is doing at a time, or nil if it has had none. In order of
// preference, that is the top-most of its own unfinished tasks, the deepest unfinished task of a higher unit that it
// takes part in, or the task that ended last.
func (u *Unit) Duty(t event.Tick) *Task {
	tasks := u.involvedIn(t)
	if len(tasks) == 0 {
		return nil
	}
	const (
		finished = iota
		ofAnotherUnit
		itsOwn
	)
	rank := func(task *Task) []int {
		s := task.State(t)
		urgency := 0
		if s.Status == event.Active {
			urgency = 1
		}
		switch {
		case s.Status.Ended():
			return []int{finished, int(s.Since.Tick), -task.Depth}
		case s.Unit == u:
			return []int{itsOwn, urgency, -task.Depth}
		default:
			return []int{ofAnotherUnit, task.Depth, urgency}
		}
	}
	return slices.MaxFunc(tasks, func(a, b *Task) int { return slices.Compare(rank(a), rank(b)) })
}

// involvedIn lists the tasks, up to a time, that the unit's people have taken part in. For a unit with sub-units, only
// the people in those sub-units count.
func (u *Unit) involvedIn(t event.Tick) []*Task {
	body := u.Members
	if len(u.Below) > 0 { // a task for its leaders alone is not the unit's
		body = slices.DeleteFunc(slices.Clone(body), func(id event.EntityID) bool {
			return !slices.ContainsFunc(u.Below, func(part *Unit) bool { return slices.Contains(part.Members, id) })
		})
	}
	var tasks []*Task
	gather := func(from *Unit) {
		for _, task := range from.Tasks {
			s := task.State(t)
			if task.Created.Tick <= t && s.Unit == from && slices.ContainsFunc(s.Members, func(id event.EntityID) bool {
				return slices.Contains(body, id)
			}) {
				tasks = append(tasks, task)
			}
		}
	}
	gather(u)
	for above := u.Above; above != nil; above = above.Above {
		gather(above)
		for _, element := range above.Elements {
			gather(element)
		}
	}
	return tasks
}

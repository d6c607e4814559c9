package game

import "hotwash/internal/event"

// viewpoint cuts the truth down to what one side's commander knows.
type viewpoint struct {
	side   event.Side
	people map[event.EntityID]bool
	units  map[event.UnitID]bool
	tasks  map[event.TaskID]bool
}

func newViewpoint(side event.Side) *viewpoint {
	return &viewpoint{side, map[event.EntityID]bool{}, map[event.UnitID]bool{}, map[event.TaskID]bool{}}
}

func (v *viewpoint) filter(frame *event.Frame, events []event.Event) (*event.Frame, []event.Event) {
	var own []event.Event
	for _, e := range events {
		if round, ok := e.Body.(*event.Fire); ok { // he knows where his men fire, not what they hit
			e.Body = &event.Fire{Shooter: round.Shooter, Weapon: round.Weapon, Range: round.Range, Effect: event.NoEffect, From: round.From, To: round.To}
		}
		if v.knows(e.Body) {
			own = append(own, e)
		}
	}
	seen := &event.Frame{Tick: frame.Tick, Blips: frame.Blips}
	for _, p := range frame.Poses {
		if v.people[p.Entity] {
			seen.Poses = append(seen.Poses, p)
		}
	}
	return seen, own
}

// knows reports whether the side is told of an event. One of a type that is not listed here is kept from it.
func (v *viewpoint) knows(body event.Body) bool {
	switch b := body.(type) {
	case *event.Mission, *event.Objective, *event.End:
		return true
	case *event.EntityCreated:
		v.people[b.Entity] = b.Side == v.side
		return v.people[b.Entity]
	case *event.UnitCreated:
		v.units[b.Unit] = b.Side == v.side
		return v.units[b.Unit]
	case *event.TaskCreated:
		v.tasks[b.Task] = v.units[b.Unit]
		return v.tasks[b.Task]
	case *event.UnitUpdated:
		return v.units[b.Unit]
	case *event.TaskUpdated:
		return v.tasks[b.Task]
	case *event.Route:
		return v.tasks[b.Task]
	case *event.Fire:
		return v.people[b.Shooter]
	case *event.Casualty:
		return v.people[b.Entity]
	case *event.Order:
		return b.Side == v.side
	case *event.Phase:
		return b.Side == v.side
	case *event.Radio:
		return b.Side == v.side
	case *event.RoomEntered:
		return b.Side == v.side
	}
	return false
}

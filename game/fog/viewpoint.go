// Package fog cuts the truth down to what a commander is told, and to what one soldier sees.
package fog

import (
	"cmp"
	"slices"

	"hotwash/internal/model/event"
)

// Viewpoint cuts the truth down to what one side's commander knows.
type Viewpoint struct {
	side   event.Side
	people map[event.EntityID]bool
	units  map[event.UnitID]bool
	tasks  map[event.TaskID]bool
	// onTheAir holds the radio messages that have not yet got through, each at the time that it will.
	onTheAir []event.Event
	// withheld holds the umpire's rulings that turn on what the side has not yet seen.
	withheld []event.Event
	// reasons is set if he may ask questions, and so is told of his side's decisions and contacts.
	reasons bool
}

// NewViewpoint returns a side's, before the first event.
func NewViewpoint(side event.Side, reasons bool) *Viewpoint {
	return &Viewpoint{
		side: side, reasons: reasons,
		people: map[event.EntityID]bool{}, units: map[event.UnitID]bool{}, tasks: map[event.TaskID]bool{},
	}
}

// Filter is given each frame in turn, with the events since the last. The frame's blips must be the side's own.
func (v *Viewpoint) Filter(frame *event.Frame, events []event.Event) (*event.Frame, []event.Event) {
	var own []event.Event
	for _, e := range events {
		switch b := e.Body.(type) { // he knows where his men fire and where things burst, not what is hit
		case *event.Fire:
			e.Body = &event.Fire{Shooter: b.Shooter, Weapon: b.Weapon, Range: b.Range, Effect: event.NoEffect, From: b.From, To: b.To}
		case *event.Detonation:
			if !v.hears(frame, b) {
				continue
			}
			seen := *b
			e.Body = &seen
			seen.Exposed = nil
		case *event.Objective:
			if v.side == event.Blue && b.TurnsOn != nil {
				v.withheld = append(v.withheld, e)
				continue
			}
		case *event.End:
			own = append(own, v.release(frame, true)...)
		case *event.Radio:
			if b.Side == v.side && b.Kind != event.RadioOrder {
				e.Tick += event.TickAt(b.Delay)
				v.onTheAir = append(v.onTheAir, e)
				continue
			}
		}
		if v.knows(e.Body) {
			own = append(own, e)
		}
	}
	own = append(own, v.release(frame, false)...)
	v.onTheAir = slices.DeleteFunc(v.onTheAir, func(e event.Event) bool {
		arrived := e.Tick <= frame.Tick
		if arrived {
			e.Tick = frame.Tick
			own = append(own, e)
		}
		return arrived
	})
	seen := &event.Frame{Tick: frame.Tick, Blips: frame.Blips, Ships: frame.Ships, Highlines: frame.Highlines}
	for _, p := range frame.Poses {
		if v.people[p.Entity] {
			seen.Poses = append(seen.Poses, p)
		}
	}
	return seen, own
}

// carriesM is how far off each kind of burst is heard or its smoke seen. Anything else is as loud as a bomb.
var carriesM = map[event.Munition]float64{event.Grenade: 400, event.SmokeGrenade: 400}

// hears reports whether a burst is the side's own, or near enough to one of its people for him to know of it.
func (v *Viewpoint) hears(frame *event.Frame, burst *event.Detonation) bool {
	const bombM = 1500.0
	reachM := cmp.Or(carriesM[burst.Munition], bombM)
	return burst.Side == v.side || slices.ContainsFunc(frame.Poses, func(p event.Pose) bool {
		return v.people[p.Entity] && p.Health != event.Killed && frame.Decks().Apart(p.Flat(), burst.At.Flat()) <= reachM
	})
}

// release returns the rulings that the side has now seen the truth of, without the umpire's reasons, or at the end all.
func (v *Viewpoint) release(frame *event.Frame, all bool) []event.Event {
	var released, kept []event.Event
	for _, e := range v.withheld {
		ruling := e.Body.(*event.Objective)
		switch {
		case all:
		case borneOut(ruling, e.Tick, frame.Blips):
			e.Body = &event.Objective{Name: ruling.Name, Met: ruling.Met, Reason: "our own people have seen it"}
		default:
			kept = append(kept, e)
			continue
		}
		e.Tick = frame.Tick
		released = append(released, e)
	}
	v.withheld = kept
	return released
}

// borneOut reports whether everyone that a success turns on has been seen since, or anyone that a failure does.
func borneOut(ruling *event.Objective, at event.Tick, blips []event.Blip) bool {
	seen := 0
	for _, b := range blips {
		current := b.Kind == event.BlipEnemyDown && ruling.Met || b.Kind != event.BlipHeard && b.Noticed >= at
		if current && slices.Contains(ruling.TurnsOn, b.Entity) {
			seen++
		}
	}
	return seen == len(ruling.TurnsOn) || seen > 0 && !ruling.Met
}

// knows reports whether the side is told of an event. One of a type that is not listed here is kept from it.
func (v *Viewpoint) knows(body event.Body) bool {
	switch b := body.(type) {
	case *event.Mission, *event.End, *event.Detonation, *event.Flag, *event.Sea, *event.Weather:
		return true
	case *event.Objective, *event.Mark:
		return v.side == event.Blue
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
	case *event.Decision:
		return v.reasons && (v.people[b.Entity] || v.units[b.Unit])
	case *event.Contact:
		return v.reasons && b.Side == v.side
	case *event.Report:
		return v.reasons && b.Side == v.side
	case event.Personal:
		return v.people[b.Who()]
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

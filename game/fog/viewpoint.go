// Package fog is the fog of war. It filters the true state of a run down to what a commander is told, and to what one
// soldier sees.
package fog

import (
	"maps"
	"slices"

	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
)

// Viewpoint filters a run down to what one side's commander knows.
type Viewpoint struct {
	side    event.Side
	catalog *catalog.Catalog
	// reasons is set if the commander may ask questions, and so is told of his side's decisions and contacts.
	reasons bool

	// These hold the ids of the side's own people, units and tasks.
	people map[event.EntityID]bool
	units  map[event.UnitID]bool
	tasks  map[event.TaskID]bool

	// onTheAir holds the radio messages that have not yet arrived. The Tick of each is the time at which it will.
	onTheAir []event.Event
	// withheld holds the umpire's rulings that depend on something that the side has not yet seen.
	withheld []event.Event
}

// NewViewpoint returns the viewpoint of a side's commander. It must be given every event from the start of the run.
func NewViewpoint(side event.Side, brief *scenario.Brief) *Viewpoint {
	return &Viewpoint{
		side:    side,
		catalog: brief.Catalog,
		reasons: brief.Questions,
		people:  map[event.EntityID]bool{},
		units:   map[event.UnitID]bool{},
		tasks:   map[event.TaskID]bool{},
	}
}

// Fork returns a copy that can go on with other events.
func (v *Viewpoint) Fork() *Viewpoint {
	fork := *v
	fork.people = maps.Clone(v.people)
	fork.units = maps.Clone(v.units)
	fork.tasks = maps.Clone(v.tasks)
	fork.onTheAir = slices.Clone(v.onTheAir)
	fork.withheld = slices.Clone(v.withheld)
	return &fork
}

// Events takes the next frame, with the events since the last one, and returns the events that the commander learns of
// now. The frame's blips must be the side's own.
func (v *Viewpoint) Events(frame *event.Frame, events []event.Event) []event.Event {
	const everything, onlySeen = true, false
	var told []event.Event
	for _, e := range events {
		if _, over := e.Body.(*event.End); over {
			told = append(told, v.release(frame, everything)...)
		}
		if !v.isForSide(e.Body) {
			continue
		}
		v.noteOwn(e.Body)
		if now, tells := v.censor(frame, e); tells {
			told = append(told, now)
		}
	}
	told = append(told, v.release(frame, onlySeen)...)
	return append(told, v.arrivals(frame.Tick)...)
}

// Frame returns a frame with only the side's own people in it. Its events must have been given to Events.
func (v *Viewpoint) Frame(frame *event.Frame) *event.Frame {
	seen := &event.Frame{Tick: frame.Tick, Blips: frame.Blips, Ships: frame.Ships, Highlines: frame.Highlines}
	for _, p := range frame.Poses {
		if v.people[p.Entity] {
			seen.Poses = append(seen.Poses, p)
		}
	}
	return seen
}

func (v *Viewpoint) isForSide(body event.Body) bool {
	to := event.AudienceOf(body)
	if to.Reasoning && !v.reasons {
		return false
	}
	ownMatter := v.people[to.Entity] || v.units[to.Unit] || v.tasks[to.Task]
	return to.Everyone || to.Side == v.side || ownMatter
}

// noteOwn records the id of a person, unit or task that has been created for the side.
func (v *Viewpoint) noteOwn(body event.Body) {
	switch b := body.(type) {
	case *event.EntityCreated:
		v.people[b.Entity] = true
	case *event.UnitCreated:
		v.units[b.Unit] = true
	case *event.TaskCreated:
		v.tasks[b.Task] = true
	default:
	}
}

// censor returns an event as the commander is told it. It reports false if he is not told now, and keeps the event if
// he will be told later. He learns where his men fire and where munitions burst, but not what they hit.
func (v *Viewpoint) censor(frame *event.Frame, e event.Event) (event.Event, bool) {
	switch b := e.Body.(type) {
	case *event.Fire:
		e.Body = &event.Fire{
			Shooter: b.Shooter,
			Weapon:  b.Weapon,
			Range:   b.Range,
			Effect:  event.NoEffect,
			From:    b.From,
			To:      b.To,
		}
	case *event.Detonation:
		seen := *b
		seen.Exposed = nil
		e.Body = &seen
		return e, v.hears(frame, b)
	case *event.Objective:
		if b.TurnsOn != nil {
			v.withheld = append(v.withheld, e)
			return e, false
		}
	case *event.Radio:
		if b.Kind != event.RadioOrder {
			e.Tick += event.TickAt(b.Delay)
			v.onTheAir = append(v.onTheAir, e)
			return e, false
		}
	default:
	}
	return e, true
}

// arrivals returns the messages that have got through by a time.
func (v *Viewpoint) arrivals(now event.Tick) []event.Event {
	through := func(e event.Event) bool { return e.Tick <= now }
	var arrived []event.Event
	for _, e := range v.onTheAir {
		if through(e) {
			e.Tick = now
			arrived = append(arrived, e)
		}
	}
	v.onTheAir = slices.DeleteFunc(v.onTheAir, through)
	return arrived
}

// hears reports whether a burst is the side's own, or near enough to one of its people for him to know of it.
func (v *Viewpoint) hears(frame *event.Frame, burst *event.Detonation) bool {
	if burst.Side == v.side {
		return true
	}
	heardM := float64(catalog.UsuallyHeardM)
	if munition := v.catalog.Munition(burst.Munition); munition != nil {
		heardM = munition.HeardM
	}
	return slices.ContainsFunc(frame.Poses, func(p event.Pose) bool {
		return v.people[p.Entity] && p.Health != event.Killed && p.Flat().Dist(burst.At.Flat()) <= heardM
	})
}

// release returns the withheld rulings that the side has now seen to be true, with the umpire's reasons removed. If all
// is set, as it is at the end of the run, it returns every withheld ruling unchanged.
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

// borneOut reports whether the side has seen enough to know of a ruling that was made at a time. For a success it must
// have seen everyone in TurnsOn, and for a failure any one of them.
func borneOut(ruling *event.Objective, at event.Tick, blips []event.Blip) bool {
	seen := 0
	for _, b := range blips {
		seenDown := b.Kind == event.BlipEnemyDown && ruling.Met
		seenSince := b.Kind != event.BlipHeard && b.Noticed >= at
		if (seenDown || seenSince) && slices.Contains(ruling.TurnsOn, b.Entity) {
			seen++
		}
	}
	return seen == len(ruling.TurnsOn) || seen > 0 && !ruling.Met
}

// Package facts files events under the people, units and tasks that they are
// about, and tells the state of each at any time. It serves a live exercise and
// a recording alike, and never looks past the time that it is asked about.
package facts

import (
	"slices"
	"sort"

	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/weather"
)

// Index is a run's events so far.
type Index struct {
	// Catalog is what the run is fought with.
	Catalog *catalog.Catalog

	People, Vehicles []*Person
	Units            []*Unit
	// These hold the events of one type each, in order.
	Fire, Radio, Phases, Objectives, Casualties, Entries, Triggers History
	Damage, Launches, Detonations, Flags, Doors, Contacts, Orders  History
	Seas, Marks, Recoveries, Transfers, Weathers, Bookmarks        History
	// Estimates holds the decisions of the computer as a commander.
	Estimates History
	// Works holds all digging, every obstacle that is found or laid, and every lane.
	Works        History
	FireMissions []*FireMission
	// End is nil while the run goes on, or if its recording was cut short.
	End *event.Event

	heavyTakeovers History
	all            History
	people         map[event.EntityID]*Person
	units          map[event.UnitID]*Unit
	tasks          map[event.TaskID]*Task
}

// History is some events in order.
type History []*event.Event

// Until returns the events up to and including a time.
func (h History) Until(t event.Tick) History {
	return h[:sort.Search(len(h), func(i int) bool { return h[i].Tick > t })]
}

// Between returns the events after one time, up to and including another.
func (h History) Between(from, to event.Tick) History {
	return h.Until(to)[len(h.Until(min(from, to))):]
}

// Last returns the latest event, or nil.
func (h History) Last() *event.Event {
	if len(h) == 0 {
		return nil
	}
	return h[len(h)-1]
}

// with inserts an event in order of time. In a live exercise an event can arrive after a later one.
func (h History) with(e *event.Event) History { return slices.Insert(h, len(h.Until(e.Tick)), e) }

// New returns an index of some events.
func New(c *catalog.Catalog, events []event.Event) *Index {
	index := &Index{
		Catalog: c,
		people:  map[event.EntityID]*Person{},
		units:   map[event.UnitID]*Unit{},
		tasks:   map[event.TaskID]*Task{},
	}
	index.Add(events)
	return index
}

// Event returns an event by id, or nil.
func (index *Index) Event(id event.ID) *event.Event {
	i := sort.Search(len(index.all), func(i int) bool { return index.all[i].ID >= id })
	if i < len(index.all) && index.all[i].ID == id {
		return index.all[i]
	}
	return nil
}

// All returns every event, in order.
func (index *Index) All() History { return index.all }

// Person returns a person by id, or nil.
func (index *Index) Person(id event.EntityID) *Person { return index.people[id] }

// Unit returns a unit by id, or nil.
func (index *Index) Unit(id event.UnitID) *Unit { return index.units[id] }

// Task returns a task by id, or nil.
func (index *Index) Task(id event.TaskID) *Task { return index.tasks[id] }

// Add files the next events. An event about an unknown person, unit or task is kept in All, but is filed under nobody.
func (index *Index) Add(events []event.Event) {
	for i := range events {
		e := &events[i]
		at := len(index.all)
		for at > 0 && index.all[at-1].ID > e.ID { // in a live exercise, a delayed radio message arrives late
			at--
		}
		index.all = slices.Insert(index.all, at, e)
		switch b := e.Body.(type) {
		case *event.Radio:
			index.Radio = append(index.Radio, e)
		case *event.Phase:
			index.Phases = append(index.Phases, e)
		case *event.Objective:
			index.Objectives = append(index.Objectives, e)
		case *event.RoomEntered:
			index.Entries = append(index.Entries, e)
		case *event.Trigger:
			index.Triggers = append(index.Triggers, e)
		case *event.Detonation:
			index.Detonations = append(index.Detonations, e)
		case *event.Contact, *event.Report:
			index.Contacts = append(index.Contacts, e)
		case *event.Door:
			index.Doors = index.Doors.with(e)
		case *event.Flag:
			index.Flags = append(index.Flags, e)
		case *event.Sea:
			index.Seas = append(index.Seas, e)
		case *event.Mark:
			index.Marks = append(index.Marks, e)
		case *event.Recovery:
			index.Recoveries = append(index.Recoveries, e)
		case *event.Transfer:
			index.Transfers = append(index.Transfers, e)
		case *event.Weather:
			index.Weathers = append(index.Weathers, e)
		case *event.Estimate:
			index.Estimates = append(index.Estimates, e)
		case *event.Bookmark:
			index.Bookmarks = append(index.Bookmarks, e)
		case *event.Dig, *event.ObstacleFound, *event.ObstacleLaid, *event.Lane:
			index.Works = index.Works.with(e)
		case *event.FireMission:
			index.fileFireStage(e, b)
		case *event.End:
			index.End = e
		default:
			index.fileByPerson(e)
			index.fileByUnit(e)
			index.fileByTask(e)
		}
	}
}

// ShutDoors updates shut, which terrain.Map.WithDoors takes, from the state of the doors at the start to their state at
// a time.
func (index *Index) ShutDoors(shut []bool, t event.Tick) {
	for _, e := range index.Doors.Until(t) {
		d := e.Body.(*event.Door)
		if d.Door >= 0 && d.Door < len(shut) {
			shut[d.Door] = !d.Open
		}
	}
}

// Objective returns the latest ruling on an objective by a time, or nil.
func (index *Index) Objective(name string, t event.Tick) (ruling *event.Objective) {
	for _, e := range index.Objectives.Until(t) {
		o := e.Body.(*event.Objective)
		if o.Name == name {
			ruling = o
		}
	}
	return ruling
}

// Weather returns the weather at a time, given the weather at the start.
func (index *Index) Weather(start weather.Weather, t event.Tick) weather.Weather {
	if e := index.Weathers.Until(t).Last(); e != nil {
		return weather.Weather(*e.Body.(*event.Weather))
	}
	return start
}

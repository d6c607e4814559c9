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
	// End is nil while the run goes on, or if its recording was cut short.
	End *event.Event

	all    History
	people map[event.EntityID]*Person
	units  map[event.UnitID]*Unit
	tasks  map[event.TaskID]*Task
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

// with adds an event at its time, which live may be before the last's.
func (h History) with(e *event.Event) History { return slices.Insert(h, len(h.Until(e.Tick)), e) }

// New returns an index of some events.
func New(c *catalog.Catalog, events []event.Event) *Index {
	l := &Index{
		Catalog: c,
		people:  map[event.EntityID]*Person{},
		units:   map[event.UnitID]*Unit{},
		tasks:   map[event.TaskID]*Task{},
	}
	l.Add(events)
	return l
}

// Event returns an event by id, or nil.
func (l *Index) Event(id event.ID) *event.Event {
	i := sort.Search(len(l.all), func(i int) bool { return l.all[i].ID >= id })
	if i < len(l.all) && l.all[i].ID == id {
		return l.all[i]
	}
	return nil
}

// All returns every event, in order.
func (l *Index) All() History { return l.all }

// Person returns a person by id, or nil.
func (l *Index) Person(id event.EntityID) *Person { return l.people[id] }

// Unit returns a unit by id, or nil.
func (l *Index) Unit(id event.UnitID) *Unit { return l.units[id] }

// Task returns a task by id, or nil.
func (l *Index) Task(id event.TaskID) *Task { return l.tasks[id] }

// Add files the next events. One about something that the ledger has not been told of is kept, but filed nowhere.
func (l *Index) Add(events []event.Event) {
	for i := range events {
		e := &events[i]
		at := len(l.all)
		for at > 0 && l.all[at-1].ID > e.ID { // live, a radio message comes when it gets through
			at--
		}
		l.all = slices.Insert(l.all, at, e)
		switch e.Body.(type) {
		case *event.Radio:
			l.Radio = append(l.Radio, e)
		case *event.Phase:
			l.Phases = append(l.Phases, e)
		case *event.Objective:
			l.Objectives = append(l.Objectives, e)
		case *event.RoomEntered:
			l.Entries = append(l.Entries, e)
		case *event.Trigger:
			l.Triggers = append(l.Triggers, e)
		case *event.Detonation:
			l.Detonations = append(l.Detonations, e)
		case *event.Contact, *event.Report:
			l.Contacts = append(l.Contacts, e)
		case *event.Door:
			l.Doors = l.Doors.with(e)
		case *event.Flag:
			l.Flags = append(l.Flags, e)
		case *event.Sea:
			l.Seas = append(l.Seas, e)
		case *event.Mark:
			l.Marks = append(l.Marks, e)
		case *event.Recovery:
			l.Recoveries = append(l.Recoveries, e)
		case *event.Transfer:
			l.Transfers = append(l.Transfers, e)
		case *event.Weather:
			l.Weathers = append(l.Weathers, e)
		case *event.Bookmark:
			l.Bookmarks = append(l.Bookmarks, e)
		case *event.End:
			l.End = e
		default:
			l.fileByPerson(e)
			l.fileByUnit(e)
			l.fileByTask(e)
		}
	}
}

// ShutDoors brings marks for terrain.Map.WithDoors from how they were at the start up to a time.
func (l *Index) ShutDoors(shut []bool, t event.Tick) {
	for _, e := range l.Doors.Until(t) {
		d := e.Body.(*event.Door)
		if d.Door >= 0 && d.Door < len(shut) {
			shut[d.Door] = !d.Open
		}
	}
}

// Objective returns the latest ruling on an objective by a time, or nil.
func (l *Index) Objective(name string, t event.Tick) (ruling *event.Objective) {
	for _, e := range l.Objectives.Until(t) {
		o := e.Body.(*event.Objective)
		if o.Name == name {
			ruling = o
		}
	}
	return ruling
}

// Weather returns the weather at a time, given that at the start.
func (l *Index) Weather(start weather.Weather, t event.Tick) weather.Weather {
	if e := l.Weathers.Until(t).Last(); e != nil {
		return weather.Weather(*e.Body.(*event.Weather))
	}
	return start
}

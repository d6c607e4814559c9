package facts

import (
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// Subject is whoever is selected or asked: a unit, or one person and their smallest unit. Its zero value is nobody.
type Subject struct {
	Unit   *Unit
	Person *Person
}

// Subjects lists every unit, and then every person and vehicle.
func (index *Index) Subjects() []Subject {
	var all []Subject
	for _, u := range index.Units {
		all = append(all, Subject{Unit: u})
	}
	for _, p := range slices.Concat(index.People, index.Vehicles) {
		if p.Unit != nil {
			all = append(all, Subject{Unit: p.Unit, Person: p})
		}
	}
	return all
}

// Name returns the person's name, or else the unit's.
func (s Subject) Name() string {
	if s.Person != nil {
		return s.Person.Name
	}
	return s.Unit.Name
}

// Side returns the side that the subject is on.
func (s Subject) Side() event.Side { return s.Unit.Side }

// People lists the person, or everyone in the unit.
func (s Subject) People() []*Person {
	switch {
	case s.Person != nil:
		return []*Person{s.Person}
	case s.Unit != nil:
		return s.Unit.People
	}
	return nil
}

// Centre returns the middle of those of the subject's people who are in a frame, leaving out casualties if it can.
func (s Subject) Centre(f *event.Frame) (geom.Vec, bool) {
	var fit, all geom.Polygon
	for _, p := range s.People() {
		if pose, ok := f.Pose(p.Entity); ok {
			all = append(all, pose.Flat())
			if pose.Health == event.Fit {
				fit = append(fit, pose.Flat())
			}
		}
	}
	if len(fit) > 0 {
		all = fit
	}
	if len(all) == 0 {
		return geom.Vec{}, false
	}
	return all.Mean(), true
}

// Link is one step in a chain of causes, with its description.
type Link struct {
	Event  *event.Event
	Text   string
	Gauges []Gauge
	// At is where it happened, if it is a row of a table and that is known.
	At *geom.Vec3
	// Principle is why doctrine asks for the condition that mattered, and Source where it says so.
	Principle string
	Source    event.Origin
}

// Gauge is a measurement beside its threshold.
type Gauge struct {
	event.Check
	// Label, Amount and Limit read like "Isolated", "50%" and "at least 75%".
	Label, Amount, Limit string
	// Full is the value at which the gauge is full.
	Full float64
}

// KeyEvent is a moment that is marked on the timeline.
type KeyEvent struct {
	Kind  string
	Event *event.Event
	// Who is the subject of the event, and Text says what happened to them.
	Who  Subject
	Text string
}

// The kinds of key event.
const (
	FriendlyKIA        = "friendly_kia"
	FriendlyWIA        = "friendly_wia"
	EnemyKIA           = "enemy_kia"
	EnemyWIA           = "enemy_wia"
	CivilianKIA        = "civilian_kia"
	CivilianWIA        = "civilian_wia"
	FriendlyVehicleHit = "friendly_vehicle_hit"
	EnemyVehicleHit    = "enemy_vehicle_hit"
	DeckLanding        = "deck_landing"
	LoadLost           = "load_lost"
	FirstContact       = "first_contact"
	TaskStarted        = "task_started"
	TaskCompleted      = "task_completed"
)

// Branch is one node of a tree of tasks, as it stood at one time.
type Branch struct {
	*Task
	State TaskState
	Who   string
	// Conditions holds the task's needs, and anything else that keeps it from starting, as they were last measured.
	Conditions []Gauge
}

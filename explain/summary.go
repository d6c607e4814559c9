package explain

import (
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/internal/model/event"
)

// Summary is the result of a run. Times are seconds since H-hour.
type Summary struct {
	Mission string `json:"mission"`
	Seed    int64  `json:"seed"`
	// Outcome is success, failure or unfinished.
	Outcome  string  `json:"outcome"`
	Reason   string  `json:"reason"`
	Duration float64 `json:"duration"`
	Entities int     `json:"entities"`
	Digest   string  `json:"digest"`
	Whole    bool    `json:"whole"`
	// Missing says what a recording that is not whole lacks.
	Missing    []string          `json:"missing,omitempty"`
	Objectives []Objective       `json:"objectives"`
	Sides      map[string]Totals `json:"sides"`
	KeyEvents  []KeyEvent        `json:"key_events"`
	// AtSea is set if there were ships.
	AtSea *AtSea `json:"at_sea,omitempty"`
	// Lesson is the mission's teaching point.
	Lesson string `json:"lesson,omitempty"`
	// Refusals lists what blue's units said that they were unable to do.
	Refusals []string `json:"refusals,omitempty"`
	// Faults lists the triggers and tasks whose scripts were stopped.
	Faults []string `json:"faults,omitempty"`
}

// Objective is how one objective stood at the end.
type Objective struct {
	Name     string `json:"name"`
	Met      bool   `json:"met"`
	Optional bool   `json:"optional,omitempty"`
	Reason   string `json:"reason,omitempty"`
}

// Totals counts a side's people by their state at the end, and its rounds.
type Totals struct {
	Strength    int `json:"strength"`
	Killed      int `json:"killed"`
	Wounded     int `json:"wounded"`
	Shots       int `json:"shots"`
	Hits        int `json:"hits"`
	Surrendered int `json:"surrendered,omitempty"`
	// Vehicles are counted by their state at the end, apart from people. Their rounds are among the shots.
	Vehicles         int `json:"vehicles,omitempty"`
	MobilityKills    int `json:"mobility_kills,omitempty"`
	OperationalKills int `json:"operational_kills,omitempty"`
}

// VehiclesLost counts the vehicles that are immobilised or destroyed.
func (t Totals) VehiclesLost() int { return t.MobilityKills + t.OperationalKills }

// KeyEvent is a moment that is marked on the timeline.
type KeyEvent struct {
	T     float64 `json:"t"`
	Kind  string  `json:"kind"`
	Event int     `json:"event"`
	Text  string  `json:"text"`
}

// Summary sums the run up.
func (r *Review) Summary() Summary {
	rec, index := r.recording, r.facts
	s := Summary{
		Mission:    rec.Title,
		Seed:       rec.Seed,
		Outcome:    string(event.Unfinished),
		Reason:     "the recording was cut short",
		Duration:   rec.End().Seconds(),
		Entities:   len(index.People) + len(index.Vehicles),
		Lesson:     rec.Lesson,
		Digest:     rec.Digest(),
		Whole:      rec.Whole,
		Missing:    rec.Missing,
		Objectives: []Objective{},
		Sides:      map[string]Totals{},
		KeyEvents:  []KeyEvent{},
		Faults:     r.faults(),
		AtSea:      r.atSea(),
	}
	if rec.Whole {
		s.Reason = fmt.Sprintf("the recording was trimmed to the span from %s to %s", rec.Start(), rec.End())
	}
	if index.End != nil {
		end := index.End.Body.(*event.End)
		s.Outcome, s.Reason = string(end.Outcome), end.Reason
	}
	for _, spec := range rec.ObjectivesAfter(index.Radio) {
		o := Objective{Name: spec.Name, Optional: spec.Optional}
		if ruling := index.Objective(spec.Name, event.Latest); ruling != nil {
			o.Met, o.Reason = ruling.Met, ruling.Reason
		}
		s.Objectives = append(s.Objectives, o)
	}
	for _, e := range index.Radio {
		m := e.Body.(*event.Radio)
		if m.Side == event.Blue && m.Kind == event.RadioUnable {
			s.Refusals = append(s.Refusals, fmt.Sprintf("%s %s: %s", e.Tick, m.From, m.Text))
		}
	}
	for _, side := range event.Sides {
		s.Sides[string(side)] = TotalsOf(index.Side(side))
	}
	for _, k := range r.KeyEvents() {
		s.KeyEvents = append(s.KeyEvents, KeyEvent{
			T:     k.Event.Tick.Seconds(),
			Kind:  k.Kind,
			Event: int(k.Event.ID),
			Text:  k.Text,
		})
	}
	return s
}

// TotalsOf counts the casualties and rounds of some people and vehicles over the whole run.
func TotalsOf(all []*facts.Person) Totals {
	var t Totals
	var onFoot, crewed []*facts.Person
	for _, p := range all {
		switch {
		case !p.IsVehicle():
			onFoot = append(onFoot, p)
		case !p.IsShip() && !p.IsDrone() && !p.Platform().OnlyShown():
			crewed = append(crewed, p)
		}
		for _, shot := range p.Shots {
			t.Shots++
			if shot.Body.(*event.Fire).Hit {
				t.Hits++
			}
		}
	}

	people := facts.StrengthOf(onFoot, event.Latest)
	t.Strength = people.Total
	t.Killed = people.Killed
	t.Wounded = people.Wounded
	t.Surrendered = people.Surrendered

	vehicles := facts.StrengthOf(crewed, event.Latest)
	t.Vehicles = vehicles.Total
	t.MobilityKills = vehicles.Wounded
	t.OperationalKills = vehicles.Killed
	return t
}

func (r *Review) faults() []string {
	var faults []string
	note := func(format string, args ...any) {
		text := fmt.Sprintf(format, args...)
		if !slices.Contains(faults, text) {
			faults = append(faults, text)
		}
	}
	for _, e := range r.facts.Triggers {
		t := e.Body.(*event.Trigger)
		if t.Error != "" {
			note("a trigger was ended at %s: %s", e.Tick, t.Error)
		}
	}
	for _, u := range r.facts.Units {
		for _, task := range u.Tasks {
			fault, faulty := strings.CutPrefix(task.State(event.Latest).Reason, event.ScriptFailed)
			if faulty {
				note("a task was ended: %s", fault)
			}
		}
	}
	return faults
}

// KeyEvents lists the casualties and prisoners, the kills on vehicles, each friendly platoon's first shot, and the
// start and completion of its tasks.
func (r *Review) KeyEvents() []facts.KeyEvent {
	keys := r.deckEvents()
	add := func(kind string, e *event.Event, who facts.Subject, text string) {
		keys = append(keys, facts.KeyEvent{Kind: kind, Event: e, Who: who, Text: text})
	}
	prefixes := map[event.Side]string{event.Blue: "friendly", event.Red: "enemy", event.Civilian: "civilian"}
	suffixes := map[event.Health]string{event.Killed: "_kia", event.Wounded: "_wia"}
	for _, e := range r.facts.Casualties {
		c := e.Body.(*event.Casualty)
		p := r.facts.Person(c.Entity)
		if p.Unit != nil {
			text := fmt.Sprintf("%s of %s was %s", p.Name, p.Unit.Top().Name, c.Health)
			add(prefixes[p.Side]+suffixes[c.Health], e, facts.Subject{Unit: p.Unit, Person: p}, text)
		}
	}
	for _, p := range r.facts.People {
		e := p.Surrender(event.Latest)
		if e != nil && p.Unit != nil {
			text := fmt.Sprintf("%s of %s gave himself up", p.Name, p.Unit.Top().Name)
			add(prefixes[p.Side]+"_surrendered", e, facts.Subject{Unit: p.Unit, Person: p}, text)
		}
	}
	for _, e := range r.facts.Damage {
		d := e.Body.(*event.Damage)
		v := r.facts.Person(d.Entity)
		if v.Unit != nil && !v.IsRound() {
			add(prefixes[v.Side]+"_vehicle_hit", e, facts.Subject{Unit: v.Unit}, v.Name+" was "+d.Kill.Result())
		}
	}
	for _, u := range r.facts.Units {
		if u.Side == event.Blue && u.IsTop() && u.Echelon != event.Vehicle {
			keys = append(keys, keyEventsOf(u)...)
		}
	}
	keys = slices.DeleteFunc(keys, func(k facts.KeyEvent) bool { return k.Event.Tick < r.recording.Start() })
	slices.SortFunc(keys, func(a, b facts.KeyEvent) int { return int(a.Event.ID - b.Event.ID) })
	return keys
}

func keyEventsOf(u *facts.Unit) []facts.KeyEvent {
	var keys []facts.KeyEvent
	add := func(kind string, e *event.Event, text string) {
		if e != nil {
			keys = append(keys, facts.KeyEvent{
				Kind:  kind,
				Event: e,
				Who:   facts.Subject{Unit: u},
				Text:  u.Name + " " + text,
			})
		}
	}
	var first *event.Event
	for _, p := range u.People {
		if len(p.Shots) > 0 && (first == nil || p.Shots[0].ID < first.ID) {
			first = p.Shots[0]
		}
	}
	add(facts.FirstContact, first, "opened fire")
	for _, task := range u.Tasks {
		s := task.State(event.Latest)
		if task.Above == nil {
			add(facts.TaskStarted, s.Started, "began "+task.Doing)
			if s.Status == event.Complete && s.Started != nil {
				add(facts.TaskCompleted, s.Since, "finished "+task.Doing)
			}
		}
	}
	return keys
}

package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// Role is what a seat is for.
type Role string

// The roles.
const (
	Commanding  Role = "commander"
	Leading     Role = "leader"
	Opposing    Role = "opponent"
	Instructing Role = "instructor"
	Observing   Role = "observer"
)

// Seat is a person's place in an exercise. A leader's has the name of his unit, and any other that of its role.
type Seat struct {
	Name string `json:"name"`
	Role Role   `json:"role"`
}

// Side returns the side whose knowledge it has.
func (s Seat) Side() event.Side {
	return map[bool]event.Side{true: event.Red, false: event.Blue}[s.Role == Opposing]
}

// Seats lists the mission's: the commander, a leader for each of blue's units on foot, the opponent, the instructor and the observers'.
func (s *Scenario) Seats() []Seat {
	seats := []Seat{{string(Commanding), Commanding}}
	others := []Seat{{string(Opposing), Opposing}, {string(Instructing), Instructing}, {string(Observing), Observing}}
	for _, f := range s.Forces {
		if f.Side == event.Blue && f.Kind != Commander && f.Model == nil && !slices.ContainsFunc(others, func(o Seat) bool {
			return text.Same(o.Name, f.Name)
		}) && !text.Same(f.Name, seats[0].Name) {
			seats = append(seats, Seat{f.Name, Leading})
		}
	}
	return append(seats, others...)
}

// Papers is all of a mission that one side may know, which is enough to plan it. It calls that side blue, whichever it is.
type Papers struct {
	Brief
	Forces []ForceRow `json:"forces"`
	// Doctrine holds the task files, Values the table of game values, and Changes the mission's changes to that.
	Doctrine []Source `json:"task_sources"`
	Values   Source   `json:"values"`
	Changes  []Value  `json:"changed_values,omitempty"`
}

// ForceRow is a Force without its links to the map.
type ForceRow struct {
	Kind    ForceKind   `json:"kind"`
	Name    string      `json:"name"`
	At      Location    `json:"at"`
	Size    int         `json:"size,omitempty"`
	Carries []Equipment `json:"carries,omitempty"`
	Aboard  string      `json:"aboard,omitempty"`
	Model   string      `json:"type,omitempty"`
	Seats   int         `json:"seats,omitempty"`
}

// Papers returns a side's, without the doctrine and the values.
func (s *Scenario) Papers(side event.Side) Papers {
	p := Papers{Brief: s.Brief, Changes: s.Values}
	p.Lesson, p.Hints, p.Findings, p.OwnFindings = "", nil, nil, false
	if side == event.Red {
		p.Suspected, p.Objectives, p.Officer = nil, nil, nil
		p.Paragraphs = []Paragraph{{"Mission", "You command the opposing force. The matrix holds the plan that the mission's author wrote for it, which you may change."}}
	}
	for _, f := range s.Forces {
		row := ForceRow{Kind: f.Kind, Name: f.Name, At: Location{f.Place.Name, f.Place.At.Vec}, Size: f.Size, Carries: f.Carries, Aboard: f.Aboard, Model: cmp.Or(f.Model, &catalog.Platform{}).Name, Seats: f.Seats}
		if f.Side == side {
			p.Forces = append(p.Forces, row)
		}
	}
	return p
}

// Scenario returns the mission as far as the papers tell it.
func (p Papers) Scenario() (*Scenario, error) {
	if p.Map == nil {
		return nil, errors.New("the papers have no map")
	}
	if err := p.Map.Prepare(); err != nil {
		return nil, err
	}
	s := &Scenario{Brief: p.Brief, Values: p.Changes, Sides: map[event.Side]Side{}}
	for _, row := range p.Forces {
		f := Force{Kind: row.Kind, Side: event.Blue, Name: row.Name, Size: min(row.Size, 500), Carries: row.Carries, Aboard: row.Aboard, Model: catalog.Named(row.Model), Seats: row.Seats}
		var err error
		f.Place, err = row.At.On(s.Map)
		if err != nil && f.Model == nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
		if err != nil { // out at sea
			f.Place = terrain.Point(row.At.At.On(geom.Ground), f.Name)
		}
		i := slices.IndexFunc(s.Map.Ships, func(ship *terrain.Ship) bool { return ship.Name == f.Name })
		if i >= 0 {
			f.Ship, f.Place = s.Map.Ships[i], terrain.Point(row.At.At.On(geom.Ground), f.Name)
		}
		s.Forces = append(s.Forces, f)
	}
	return s, nil
}

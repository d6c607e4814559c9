package scenario

import (
	"slices"

	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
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
	if s.Role == Opposing {
		return event.Red
	}
	return event.Blue
}

// Seats lists the mission's: the commander, a leader for each of blue's units on foot, the opponent, the instructor
// and the observers'.
func (s *Scenario) Seats() []Seat {
	roles := []Role{Commanding, Opposing, Instructing, Observing}
	var seats []Seat
	for _, role := range roles {
		seats = append(seats, Seat{Name: string(role), Role: role})
	}

	var leaders []Seat
	for _, f := range s.Forces {
		onFoot := f.Side == event.Blue && f.Kind != Commander && f.Platform == nil
		nameTaken := slices.ContainsFunc(roles, func(role Role) bool { return text.Same(string(role), f.Name) })
		if onFoot && !nameTaken {
			leaders = append(leaders, Seat{Name: f.Name, Role: Leading})
		}
	}
	return slices.Insert(seats, 1, leaders...)
}

package directive

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// Errand is a piece of work that a soldier goes and does on the way to his post.
type Errand struct {
	Job Job
	// At is where he does it, or zero for where he is, and Who whom he does it to.
	At  geom.Pos
	Who event.EntityID
	// He launches Count of a munition at Aim.
	Munition event.Munition
	Count    int
	Aim      geom.Pos
}

// Job is the kind of an errand.
type Job int

// The jobs.
const (
	DressWound Job = iota
	PickUp
	PutDown
	// PutAboard puts whoever he carries aboard the directive's vehicle.
	PutAboard
	Launch
	// ShareAmmo evens out the rounds of all in the directive who have the same weapon.
	ShareAmmo
	DrawAmmo
	GiveUp
)

// Steering is a change to the controls of a team, one member of it, or a vehicle. What is nil or empty stays as it was.
type Steering struct {
	// Member is zero for the whole.
	Member                       event.EntityID
	SpeedMps, TurnDegS, ClimbMps *float64
	Behaviour                    event.Formation
	// Joined is false for a member who leaves the team, and true for one who comes back.
	Joined *bool
}

// Apply changes the controls that the steering sets.
func (s *Steering) Apply(speedMps, turnDegS, climbMps *float64) {
	for _, control := range [...][2]*float64{{speedMps, s.SpeedMps}, {turnDegS, s.TurnDegS}, {climbMps, s.ClimbMps}} {
		if control[1] != nil {
			*control[0] = *control[1]
		}
	}
}

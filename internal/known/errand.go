package known

import (
	"hotwash/internal/event"
	"hotwash/internal/geom"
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

// PassedAlongM is how far ammunition can be handed from man to man.
const PassedAlongM = 60.0

// Kit is what someone has to throw or lay, or what a side has to call on.
type Kit struct{ Grenades, Smoke, Charges, Bombs, SmokeBombs int }

// Stock returns the count of a munition.
func (k *Kit) Stock(m event.Munition) *int {
	switch m {
	case event.Grenade:
		return &k.Grenades
	case event.SmokeGrenade:
		return &k.Smoke
	case event.Charge:
		return &k.Charges
	case event.MortarBomb:
		return &k.Bombs
	}
	return &k.SmokeBombs
}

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

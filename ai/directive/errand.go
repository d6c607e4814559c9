package directive

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
)

// Errand is a piece of work that a soldier goes and does on the way to his post.
type Errand struct {
	Job Job
	// At is where he does it, or zero for where he is, and Who whom he does it to.
	At  geom.Pos
	Who event.EntityID
	// He launches a munition at Aim.
	Munition catalog.Use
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
	// TakeOver takes up the weapon of a gunner who has fallen.
	TakeOver
	// TakePrisoner has a prisoner follow him, until he has done a HandOver.
	TakePrisoner
	HandOver
)

package directive

import (
	"hotwash/ai/knowledge"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// FireRequest is what a leader asks of the side's mortars and artillery: a FireCall, a PlanFire or a CheckFire.
type FireRequest struct {
	Cause event.ID
	Asks  FireAsk
}

// FireAsk is what a request is for.
//
//sumtype:decl
type FireAsk interface{ fireAsk() }

// FireCall is a call for fire. A side's calls are numbered from 1, in the order that they are made.
type FireCall struct {
	Unit   *knowledge.Unit
	Caller event.EntityID
	// Guns is a place in the side's list of them.
	Guns   int
	Target *terrain.Place
	Use    catalog.Use
	// It ends after so many Rounds or once it has gone on for as long as it Lasts. Either may be zero, but not both.
	Rounds int
	Lasts  event.Tick
	// It stops if any of the side comes within ClearM of where its rounds are meant to fall.
	ClearM      float64
	DangerClose bool
	// Final is set for a final protective fire, which comes before any other.
	Final bool
}

// PlanFire has the guns work out their figures for a place.
type PlanFire knowledge.PlannedTarget

// CheckFire stops the mission with a number. Without one, it stops all that a unit is firing or has called for.
type CheckFire struct {
	Mission int
	Unit    *knowledge.Unit
}

func (FireCall) fireAsk()  {}
func (PlanFire) fireAsk()  {}
func (CheckFire) fireAsk() {}

package scenario

import (
	"fmt"
	"slices"

	"hotwash/internal/model/event"
)

// Goal is the test that an objective sets.
type Goal string

// The goals.
const (
	Cleared            Goal = "cleared"    // no enemy is left in a place
	Reaches            Goal = "reaches"    // a unit gets to a place
	Holds              Goal = "holds"      // the enemy never takes a place
	Defeated           Goal = "defeated"   // some enemy units can no longer fight
	Captures           Goal = "captures"   // the enemy's flag is brought home
	Receives           Goal = "receives"   // a ship takes enough loads by highline
	Recoveries         Goal = "recoveries" // enough helicopters land on a ship within limits
	Calls              Goal = "calls"      // the landing officer calls enough of them down
	BlueCasualties     Goal = "blue_casualties_at_most"
	CivilianCasualties Goal = "civilian_casualties_at_most"
)

// Objective is something that blue must bring about or avoid.
type Objective struct {
	Name string `json:"name"`
	Goal Goal   `json:"goal"`
	// Place is what the goal is about, or what enemies who are to be defeated must not get to.
	Place Location `json:"place,omitzero"`
	// Unit is who must reach the place, or the ship whose loads or landings are counted.
	Unit string `json:"unit,omitempty"`
	// Units lists the enemy's that are to be defeated.
	Units []string `json:"units,omitempty"`
	// Count is the most casualties that are allowed, or the fewest loads or landings that will do.
	Count int `json:"limit,omitempty"`
	// After names an objective that must be met first.
	After    string `json:"after,omitempty"`
	Optional bool   `json:"optional,omitempty"`
	// OnOrder is set if it does not count until higher headquarters assigns it.
	OnOrder bool `json:"on_order,omitempty"`

	Origin event.Origin `json:"-"`
}

// LimitsCasualties returns the side whose casualties the objective limits, if it does.
func (o Objective) LimitsCasualties() (event.Side, bool) {
	if o.Goal == CivilianCasualties {
		return event.Civilian, true
	}
	return event.Blue, o.Goal == BlueCasualties
}

// IsLimit reports whether the objective is one to keep to, which counts as met until it is broken.
func (o Objective) IsLimit() bool {
	_, limitsCasualties := o.LimitsCasualties()
	return limitsCasualties || o.Goal == Holds
}

// Terms words what the objective asks for.
func (o Objective) Terms(deadline event.Tick) string {
	terms := "by H+" + deadline.String()
	_, limitsCasualties := o.LimitsCasualties()
	if limitsCasualties {
		terms = fmt.Sprintf("casualties: at most %d", o.Count)
	} else if o.Goal == Holds {
		terms = "to the end"
	}
	if o.After != "" {
		terms += ", after " + o.After
	}
	if o.Optional {
		terms += " (optional)"
	}
	return terms
}

// ObjectivesAfter lists the objectives that count once some messages have been heard, which may have changed the task.
// One that a side's papers leave out has only its name.
func (b *Brief) ObjectivesAfter(radio []*event.Event) []Objective {
	counting := slices.DeleteFunc(slices.Clone(b.Objectives), func(o Objective) bool { return o.OnOrder })
	for _, e := range radio {
		claim := e.Body.(*event.Radio).Claim
		if claim == nil {
			continue
		}

		counting = slices.DeleteFunc(counting, func(o Objective) bool { return o.Name == claim.Cancels })
		isAssigned := func(o Objective) bool { return o.Name == claim.Assigns }
		if claim.Assigns == "" || slices.ContainsFunc(counting, isAssigned) {
			continue
		}
		assigned := Objective{Name: claim.Assigns}
		if i := slices.IndexFunc(b.Objectives, isAssigned); i >= 0 {
			assigned = b.Objectives[i]
		}
		counting = append(counting, assigned)
	}
	return counting
}

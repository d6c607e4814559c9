package scenario

import (
	"fmt"

	"hotwash/internal/model/event"
)

// Goal is the test that an objective sets.
type Goal string

// The goals.
const (
	Cleared            Goal = "cleared"
	Reaches            Goal = "reaches"
	Holds              Goal = "holds"
	Defeated           Goal = "defeated"
	Captures           Goal = "captures"
	Receives           Goal = "receives"
	Recoveries         Goal = "recoveries"
	Calls              Goal = "calls"
	BlueCasualties     Goal = "blue_casualties_at_most"
	CivilianCasualties Goal = "civilian_casualties_at_most"
)

// Objective is something that blue must bring about or avoid.
type Objective struct {
	Name string `json:"name"`
	Goal Goal   `json:"goal"`
	// Place is what the goal is about, or what enemies who are to be defeated must not get to.
	Place Location `json:"place,omitzero"`
	Unit  string   `json:"unit,omitempty"`
	// Units lists the enemy's that are to be defeated.
	Units    []string `json:"units,omitempty"`
	Limit    int      `json:"limit,omitempty"`
	After    string   `json:"after,omitempty"`
	Optional bool     `json:"optional,omitempty"`

	Origin event.Origin `json:"-"`
}

// LimitsCasualties returns the side whose casualties the objective limits, if it does.
func (o Objective) LimitsCasualties() (event.Side, bool) {
	if o.Goal == CivilianCasualties {
		return event.Civilian, true
	}
	return event.Blue, o.Goal == BlueCasualties
}

// IsLimit reports whether the objective is met until it is broken.
func (o Objective) IsLimit() bool {
	_, limitsCasualties := o.LimitsCasualties()
	return limitsCasualties || o.Goal == Holds
}

// Terms words what the objective asks for.
func (o Objective) Terms(limit event.Tick) string {
	terms := "by H+" + limit.String()
	_, isLimit := o.LimitsCasualties()
	if isLimit {
		terms = fmt.Sprintf("casualties: at most %d", o.Limit)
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

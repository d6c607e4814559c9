package scenario

import (
	"fmt"

	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// Trigger is a script that runs once, a delay after something first comes about.
type Trigger struct {
	When   Occasion
	Delay  event.Tick
	Origin event.Origin
}

// Occasion is what a trigger waits for. Its String words that.
//
//sumtype:decl
type Occasion interface {
	fmt.Stringer
	// watches names the unit or the side that it is about, if any.
	watches() string
}

// Unit names the unit or the side that a trigger watches. It is empty if it watches none.
func (t Trigger) Unit() string { return t.When.watches() }

// AtTime is a time after H-hour.
type AtTime struct{ At event.Tick }

// FirstContact is blue's first shot.
type FirstContact struct{}

// FirstCasualty is a side's first.
type FirstCasualty struct{ Side event.Side }

// GoCode is the start of a phase by a code.
type GoCode struct{ Code string }

// Enters is the arrival of anyone of a unit at a place.
type Enters struct {
	Unit  string
	Place *terrain.Place
}

// Crosses is a step by anyone of a unit over a line.
type Crosses struct {
	Unit string
	Line *terrain.Place
}

// Casualties is a unit's having so many.
type Casualties struct {
	Unit  string
	Count int
}

// TaskStatus is a change in a task that a unit was ordered to do.
type TaskStatus struct {
	Unit string
	// Words must be in the task's wording.
	Words string
	// Status is one of a task's own, or InPosition.
	Status string
}

// InPosition is the one status that a trigger can wait for which is not a task's own.
const InPosition = "in position"

// IsReachedBy reports whether a change gives a task the status.
func (o TaskStatus) IsReachedBy(change *event.TaskUpdated) bool {
	if o.Status == InPosition {
		return change.InPosition
	}
	return o.Status == string(change.Status)
}

func (o AtTime) String() string        { return "at H+" + o.At.String() }
func (FirstContact) String() string    { return "on first_contact" }
func (o FirstCasualty) String() string { return "on " + string(o.Side) + "_casualty" }
func (o GoCode) String() string        { return "on " + o.Code }
func (o Enters) String() string        { return "when " + o.Unit + " entered " + o.Place.Spoken }
func (o Crosses) String() string       { return "when " + o.Unit + " crossed " + o.Line.Spoken }
func (o Casualties) String() string {
	return "when " + o.Unit + " had " + text.Count(o.Count, "casualty")
}
func (o TaskStatus) String() string { return "when a task of " + o.Unit + " was " + o.Status }

func (AtTime) watches() string        { return "" }
func (FirstContact) watches() string  { return "" }
func (FirstCasualty) watches() string { return "" }
func (GoCode) watches() string        { return "" }
func (o Enters) watches() string      { return o.Unit }
func (o Crosses) watches() string     { return o.Unit }
func (o Casualties) watches() string  { return o.Unit }
func (o TaskStatus) watches() string  { return o.Unit }

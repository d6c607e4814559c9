package directive

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// Output is what the command AI decided between two hand-overs.
//
// Its events have no ids until the game logs them. Until then, and ever after
// as far as the command AI knows, its n-th event of the run goes by -n.
type Output struct {
	Events       []Event
	Directives   []*Directive
	FireOrders   []FireOrder
	FireRequests []FireRequest
	// Settled lists the orders whose tasks have ended or are in position, each with the event that says so.
	Settled []Settlement
	// Codes lists the go codes that units sent as part of their orders.
	Codes []Code
}

// Event is one that is yet to be logged. The command AI cannot tell where a place aboard a ship will truly be by then,
// so it gives its places beside the body, and the game puts them in.
type Event struct {
	Body     event.Body
	Cause    event.ID
	Evidence []event.ID
	// At is the place of a radio message or of a new task, or nil.
	At *geom.Vec
	// Way is the points of a route, or the way that a choice of route passed over.
	Way geom.Path
}

// Code is a go code, and the event that sent it.
type Code struct {
	Word  string
	Cause event.ID
}

// Settlement says that an order needs no more waiting for.
type Settlement struct {
	Order, By event.ID
	// Failed is set if the unit refused the order or gave it up.
	Failed bool
}

// Plan is how a unit stands in the command AI's own mind.
type Plan struct {
	Leader event.EntityID
	// Tasks holds its highest active task, followed by that task's steps. It is empty if it has none of its own.
	Tasks []PlannedTask
}

// PlannedTask is one task of a Plan.
type PlannedTask struct {
	Text   string
	Status event.Status
}

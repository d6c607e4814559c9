package directive

import (
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// Directive is what a leader tells some soldiers to do. It is all that the
// command AI can ask of the control AI, and replaces their last one.
type Directive struct {
	ID    int
	Cause event.ID
	Posts []Post
	// Halt means that each stays where he is, whatever his post says.
	Halt bool
	// Route is the way that they share, if the posts are far off.
	Route []terrain.Waypoint
	// Threats are those that anyone who goes his own way keeps out of sight of.
	Threats []terrain.Threat
	// ByBounds has them take it in two halves, each moving while the other is still.
	ByBounds bool
	Run      bool
	// Urgent means that nobody stops to take cover or return fire on the way.
	Urgent bool
	// HoldFire means that nobody fires unless he is fired on, whatever his standing rule.
	HoldFire bool
	// Suppress is a place to keep under fire from the posts.
	Suppress *terrain.Place
	// For is the place that their task is about. It is only ever compared.
	For *terrain.Place
	// Grenade is a room to throw one into, before anyone enters.
	Grenade *terrain.Room
	// Mount is a vehicle to board, from the posts.
	Mount event.EntityID
	// Dismount has those who are aboard get off on that side, whatever their posts say.
	Dismount catalog.Side
	// Steer puts them under the trainee's hand.
	Steer *Steering
	// Rope has a helicopter hover over its post, for its passengers to slide down.
	Rope bool
	// Helm is what a ship is to do, in place of sailing to her post.
	Helm *Helm
}

// Helm is an order for a ship. What is nil stays as it was.
type Helm struct {
	HeadingDeg, Knots *float64
	// Flying has her choose the course on which her deck is steadiest.
	Flying bool
	// Guide is a ship to keep station on, and Station the place in the guide's axes. From there she passes so many Loads.
	Guide   *terrain.Ship
	Station geom.Vec
	Loads   int
}

// Post is one soldier's part in a directive.
type Post struct {
	Entity event.EntityID
	At     geom.Pos
	// Watch is the point that he faces once there.
	Watch terrain.Eye
	// Slot is his place in the formation on the way: x forward of its front, and y to the right.
	Slot geom.Vec
	// Covers puts him, in a move by bounds, in the half that starts out still.
	Covers  bool
	Errands []Errand
	// Stays keeps him off the vehicle that the rest mount.
	Stays bool
}

// FireRule says when a soldier may fire.
type FireRule string

// The first three rules stand until changed. The next two last until the unit's next task, which sends Reset.
const (
	WeaponsHold  FireRule = "hold"
	WeaponsTight FireRule = "tight"
	WeaponsFree  FireRule = "free"
	ShiftFire    FireRule = "shift"
	CeaseFire    FireRule = "cease"
	ResetFire    FireRule = "reset"
)

// FireOrder gives some soldiers a rule.
type FireOrder struct {
	People []event.EntityID
	Rule   FireRule
	Cause  event.ID
}

// Order is an order on its way to the command AI.
type Order struct {
	Event event.ID
	// Unit is nil for an order to the whole side.
	Unit     *knowledge.Unit
	Commands []Command
	// Quiet is set for a touch of the controls, which nobody reads back.
	Quiet bool
}

// Command is one phrase of an order, with its places found on the map.
type Command struct {
	Task     string
	Places   map[string]*terrain.Place
	Words    map[string]string
	Numbers  map[string]float64
	Vehicles map[string][]*knowledge.Unit
	// Beside holds the vehicles that were named as places.
	Beside map[string]*knowledge.Unit
}

// Output is what the command AI decided between two hand-overs.
//
// Its events have no ids until the game logs them. Until then, and ever after
// as far as the command AI knows, its n-th event of the run goes by -n.
type Output struct {
	Events     []event.Event
	Directives []*Directive
	FireOrders []FireOrder
	// Settled lists the orders whose tasks have ended or are in position, each with the event that says so.
	Settled []Settlement
	// Codes lists the go codes that units sent as part of their orders.
	Codes []Code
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

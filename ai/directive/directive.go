// Package directive is what passes between the game, the command AI and the control AI: the orders that come in, and
// the directives that leaders give their soldiers.
package directive

import (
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
	// For is the place that their task is about. It is only ever compared.
	For      *terrain.Place
	Activity Activity
	Conduct  Conduct
	Posts    []Post

	// Route is the way that they share, if the posts are far off.
	Route []terrain.Waypoint
	// ByBounds has them take it in two halves, each moving while the other is still.
	ByBounds bool
	// OpensOut has them keep twice as far apart wherever the ground is open.
	OpensOut bool
	// Threats are those that anyone who goes his own way keeps out of sight of.
	Threats []terrain.Threat
}

// Conduct is how soldiers behave on the way to their posts, and once they are there.
type Conduct struct {
	Run, Crawl bool
	// Urgent means that nobody stops to take cover or return fire on the way.
	Urgent bool
	// Assault has them press on under heavier fire than they otherwise would, and suppress whenever they are still.
	Assault bool
	// FallsBack has a man who is pinned crawl on, where he would otherwise stay down.
	FallsBack bool

	// HoldFire means that nobody fires unless he is fired on, whatever his standing rule.
	HoldFire bool
	// OpensAtM is the range beyond which nobody fires first, or zero for his weapon's own.
	OpensAtM float64
	// Suppress is a place to keep under fire from the posts. Blind has them do that though nobody is known to be there.
	Suppress *terrain.Place
	Blind    bool
	// Rapid has them fire at the rapid rate throughout.
	Rapid bool
	// Digs has them dig in at their posts whenever it is quiet. Faces has an armoured vehicle turn to what it watches.
	Digs, Faces bool
}

// Activity is what sort of directive it is: Move, Halt, Mount, Dismount, Steer, Helm or Fly.
//
//sumtype:decl
type Activity interface{ activity() }

// Is reports whether an activity is of a sort.
func Is[A Activity](activity Activity) bool {
	_, is := activity.(A)
	return is
}

// Move has each go to his post.
type Move struct {
	// Grenade is a room to throw one into before anyone enters, or nil.
	Grenade *terrain.Room
	// Rope has a helicopter hover over its post, for its passengers to slide down.
	Rope bool
}

// Halt has each stay where he is, whatever his post says.
type Halt struct{}

// Mount has them board a vehicle, from their posts.
type Mount struct{ Vehicle event.EntityID }

// Dismount has those who are aboard get off on one side, whatever their posts say.
type Dismount struct{ Side catalog.Side }

// Steer puts a team, one member of it, or a vehicle under the trainee's hand. What is nil or empty stays as it was.
type Steer struct {
	// Member is zero for the whole.
	Member                       event.EntityID
	SpeedMps, TurnDegS, ClimbMps *float64
	Behaviour                    event.Formation
	// Joined is false for a member who leaves the team, and true for one who comes back.
	Joined *bool
}

// Rates is how fast something that is steered by hand goes, turns and climbs.
type Rates struct{ SpeedMps, TurnDegS, ClimbMps float64 }

// Apply changes the rates that the steering sets.
func (s Steer) Apply(rates *Rates) {
	if s.SpeedMps != nil {
		rates.SpeedMps = *s.SpeedMps
	}
	if s.TurnDegS != nil {
		rates.TurnDegS = *s.TurnDegS
	}
	if s.ClimbMps != nil {
		rates.ClimbMps = *s.ClimbMps
	}
}

func (Move) activity() {}

func (Halt) activity() {}

func (Mount) activity() {}

func (Dismount) activity() {}

func (Steer) activity() {}

func (Helm) activity() {}

func (Fly) activity() {}

// Fly has a drone take off, and watch from over its post.
type Fly struct {
	// Strike is a place for it to dive on instead, or nil.
	Strike *terrain.Place
	// Home has it come back to its operator instead.
	Home bool
}

// Helm is an order for a ship, in place of sailing to her post. What is nil stays as it was.
type Helm struct {
	HeadingDeg, Knots *float64
	// Flying has her choose the course on which her deck is steadiest.
	Flying bool
	// Guide is a ship to keep station on, and Station the place in the guide's axes. From there she passes so many
	// Loads.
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
	// BehindM drops his place back, to leave a gap behind the leading team.
	BehindM float64
	// Covers puts him, in a move by bounds, in the half that starts out still.
	Covers  bool
	Errands []Errand
	// Stays keeps him off the vehicle that the rest mount.
	Stays bool
}

// FireRule says when a soldier may fire.
type FireRule string

// The first three rules stand until changed. The next four last until the unit's next task, which sends Reset.
const (
	WeaponsHold   FireRule = "hold"
	WeaponsTight  FireRule = "tight"
	WeaponsFree   FireRule = "free"
	ShiftFire     FireRule = "shift"
	CeaseFire     FireRule = "cease"
	SustainedRate FireRule = "sustained"
	RapidRate     FireRule = "rapid"
	ResetFire     FireRule = "reset"
)

// FireOrder gives some soldiers a rule.
type FireOrder struct {
	People []event.EntityID
	Rule   FireRule
	Cause  event.ID
}

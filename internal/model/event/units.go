package event

// Echelon is a unit's size class.
type Echelon string

// The echelons.
const (
	Company Echelon = "company"
	Platoon Echelon = "platoon"
	Squad   Echelon = "squad"
	Team    Echelon = "team"
	// Element is sub-units grouped for the length of one task.
	Element Echelon = "element"
	// Crowd is a group of civilians.
	Crowd Echelon = "crowd"
	// Vehicle is a unit whose one member is a vehicle.
	Vehicle Echelon = "vehicle"
)

// Arm is the branch that a unit belongs to. A unit with none is infantry.
type Arm string

// The arms.
const (
	Infantry     Arm = "infantry"
	Mechanised   Arm = "mechanised"
	Armour       Arm = "armour"
	HeavyWeapons Arm = "weapons"
	Mortars      Arm = "mortars"
	Engineers    Arm = "engineers"
	Scouts       Arm = "scouts"
	Medics       Arm = "medics"
	Staff        Arm = "headquarters"
)

// Arms lists them.
var Arms = []Arm{Infantry, Mechanised, Armour, HeavyWeapons, Mortars, Engineers, Scouts, Medics, Staff}

// Formation is the shape in which a unit moves.
type Formation string

// The formations.
const (
	// In NoFormation each keeps the place that he has.
	NoFormation Formation = "none"
	Wedge       Formation = "wedge"
	Line        Formation = "line"
	Column      Formation = "column"
	// Bound is a line in which one half moves while the other covers it.
	Bound Formation = "bound"
	// In Hold each stays where he stands, while the reference point moves.
	Hold Formation = "hold"
)

// Behaviours lists what a team that is steered by hand can do.
var Behaviours = []string{string(Wedge), string(Line), string(Column), string(NoFormation), string(Hold), string(Bound)}

// UnitCreated introduces a unit. Members holds all its people, sub-units' too.
type UnitCreated struct {
	Unit      UnitID     `json:"unit"`
	Name      string     `json:"name"`
	Parent    UnitID     `json:"parent"`
	Side      Side       `json:"side"`
	Echelon   Echelon    `json:"echelon"`
	Arm       Arm        `json:"arm,omitempty"`
	Members   []EntityID `json:"members"`
	Leader    EntityID   `json:"leader"`
	Formation Formation  `json:"formation"`
	Purpose   string     `json:"purpose"`
	// Parts lists the sub-units that an element borrows.
	Parts []UnitID `json:"parts,omitempty"`
}

// UnitUpdated holds what changed about a unit.
type UnitUpdated struct {
	Unit      UnitID    `json:"unit"`
	Leader    EntityID  `json:"leader,omitempty"`
	Formation Formation `json:"formation,omitempty"`
	Purpose   *string   `json:"purpose,omitempty"`
	Detached  *bool     `json:"detached,omitempty"`
	Dissolved bool      `json:"dissolved,omitempty"`
}

// Status is the state of a task.
type Status string

// The states of a task.
const (
	Waiting   Status = "waiting"
	Active    Status = "active"
	Complete  Status = "complete"
	Abandoned Status = "abandoned"
	Cancelled Status = "cancelled"
)

// Ended reports whether the task is over, in whatever way.
func (s Status) Ended() bool { return s != Waiting && s != Active }

// TaskCreated introduces a task, which starts out waiting.
type TaskCreated struct {
	Task   TaskID `json:"task"`
	Name   string `json:"name"`
	Unit   UnitID `json:"unit"`
	Parent TaskID `json:"parent"`
	// Text and Doing word the task: "clear the Mill", "clearing the Mill".
	Text  string `json:"text"`
	Doing string `json:"doing"`
	// Target is how they name the place that it is about.
	Target string `json:"target,omitempty"`
	// Members are the people who do it. They are named later if the step is for any free sub-unit.
	Members []EntityID    `json:"members,omitempty"`
	At      *FlatLocation `json:"at,omitempty"`
}

// TaskUpdated gives a task's new status, and its unit and people if those changed.
type TaskUpdated struct {
	Task       TaskID `json:"task"`
	Status     Status `json:"status"`
	Reason     string `json:"reason"`
	InPosition bool   `json:"in_position,omitempty"`
	// Fault is the error in its Lua that ended it, if one did.
	Fault string `json:"fault,omitempty"`
	// NotReady is set while its people are at their posts, but cannot do the job.
	NotReady bool       `json:"not_ready,omitempty"`
	Unit     UnitID     `json:"unit,omitempty"`
	Members  []EntityID `json:"members,omitempty"`
	// Vehicles lists those that the task has the use of from now on.
	Vehicles []UnitID `json:"vehicles,omitempty"`
}

// Route is the way that a unit chose for a task.
type Route struct {
	Task   TaskID  `json:"task"`
	Points Track   `json:"points"`
	Length float64 `json:"length"`
	// Ordered is set if the order named the route.
	Ordered bool `json:"ordered,omitempty"`
	// Aboard is set if it is on a ship, whose place at that moment the points give.
	Aboard bool `json:"aboard,omitempty"`
	// Exposed is how many metres of it known or suspected enemies can see.
	Exposed float64 `json:"exposed"`
	// HiddenBy lists the features of the map that hide it from them, the most used first.
	HiddenBy []string `json:"hidden_by,omitempty"`
}

// Type implements Body.
func (*UnitCreated) Type() string { return "unit.created" }

// Type implements Body.
func (*UnitUpdated) Type() string { return "unit.updated" }

// Type implements Body.
func (*TaskCreated) Type() string { return "task.created" }

// Type implements Body.
func (*TaskUpdated) Type() string { return "task.updated" }

// Type implements Body.
func (*Route) Type() string { return "route" }

// ScriptFailed starts the reason of a task that was ended by a fault in its Lua.
const ScriptFailed = "its script failed at "

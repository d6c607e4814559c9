package event

// KindPerson is the kind of every entity that is not a vehicle.
const KindPerson = "person"

// Mount records that someone is aboard a vehicle.
type Mount struct {
	Entity  EntityID `json:"entity"`
	Carrier EntityID `json:"carrier"`
}

// Dismount records that someone has left a vehicle.
type Dismount struct {
	Entity  EntityID `json:"entity"`
	Carrier EntityID `json:"carrier"`
}

// Kill is what damage has cost a vehicle.
type Kill string

// After a mobility kill a vehicle can still fire. After an operational one it can do nothing.
const (
	MobilityKill    Kill = "mobility"
	OperationalKill Kill = "operational"
)

// Health returns the state that a frame shows for a vehicle after a kill.
func (k Kill) Health() Health {
	if k == MobilityKill {
		return Wounded
	}
	return Killed
}

// Result words what has become of the vehicle.
func (k Kill) Result() string {
	if k == MobilityKill {
		return "immobilised"
	}
	return "destroyed"
}

// Mishap is what stopped a vehicle.
type Mishap string

// The mishaps. Disabled is the word of an instructor, of the mission's script or of another simulator.
const (
	Hit       Mishap = "hit"
	OutOfFuel Mishap = "out_of_fuel"
	Crashed   Mishap = "crashed"
	Disabled  Mishap = "disabled"
)

// Damage records a kill on a vehicle.
type Damage struct {
	Entity EntityID `json:"entity"`
	Kill   Kill     `json:"kill"`
	At     Location `json:"at"`
	// Mishap is missing from the first release's recordings.
	Mishap Mishap `json:"mishap,omitempty"`
}

// FlagState is where a flag stands in the game.
type FlagState string

// The states of a flag.
const (
	FlagHome     FlagState = "home"
	FlagTaken    FlagState = "taken"
	FlagDropped  FlagState = "dropped"
	FlagCaptured FlagState = "captured"
)

// Flag records a change in a side's flag. Both sides are told.
type Flag struct {
	Name  string    `json:"name"`
	Side  Side      `json:"side"`
	State FlagState `json:"state"`
	// Entity is whoever took, dropped, returned or captured it.
	Entity EntityID     `json:"entity"`
	At     FlatLocation `json:"at"`
}

// Type implements Body.
func (*Mount) Type() string { return "mount" }

// Type implements Body.
func (*Dismount) Type() string { return "dismount" }

// Type implements Body.
func (*Damage) Type() string { return "damage" }

// Type implements Body.
func (*Flag) Type() string { return "flag" }

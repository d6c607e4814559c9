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

// Kill is how badly a vehicle has been damaged, in the military sense of the word.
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

// Result returns the word for what has become of the vehicle.
func (k Kill) Result() string {
	if k == MobilityKill {
		return "immobilised"
	}
	return "destroyed"
}

// Aspect is a side of a vehicle.
type Aspect string

// The aspects.
const (
	Front Aspect = "front"
	Flank Aspect = "flank"
	Rear  Aspect = "rear"
)

// Mishap is what stopped a vehicle.
type Mishap string

// The mishaps. Disabled means that no weapon or accident in this simulation did the damage: an instructor or the
// mission's script ordered it, or another simulator reported it.
const (
	Hit       Mishap = "hit"
	OutOfFuel Mishap = "out_of_fuel"
	Crashed   Mishap = "crashed"
	Disabled  Mishap = "disabled"
	// Spent is the end of a one-way drone that has struck, and LinkLost of one that has been jammed.
	Spent    Mishap = "spent"
	LinkLost Mishap = "link_lost"
)

// Damage records a kill on a vehicle.
type Damage struct {
	Entity EntityID `json:"entity"`
	Kill   Kill     `json:"kill"`
	At     Location `json:"at"`
	// Mishap is missing from the first release's recordings.
	Mishap Mishap `json:"mishap,omitempty"`
}

// Type implements Body.
func (*Mount) Type() string { return "mount" }

// Type implements Body.
func (*Dismount) Type() string { return "dismount" }

// Type implements Body.
func (*Damage) Type() string { return "damage" }

package event

// FlagState is the state of a side's flag in a game of capture the flag.
type FlagState string

// The states of a flag. It starts at home, is taken by an opponent, is dropped if he becomes a casualty, and is
// captured once he brings it to his own flag's home.
const (
	FlagHome     FlagState = "home"
	FlagTaken    FlagState = "taken"
	FlagDropped  FlagState = "dropped"
	FlagCaptured FlagState = "captured"
)

// Flag records a change in the state of a side's flag, in a game of capture the flag. Both sides are told.
type Flag struct {
	Name  string    `json:"name"`
	Side  Side      `json:"side"`
	State FlagState `json:"state"`
	// Entity is whoever took, dropped, returned or captured the flag.
	Entity EntityID     `json:"entity"`
	At     FlatLocation `json:"at"`
}

// Type implements Body.
func (*Flag) Type() string { return "flag" }

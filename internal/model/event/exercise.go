package event

import (
	"regexp"
	"strings"
)

// Side is blue, red or civilian.
type Side string

// The sides.
const (
	Blue     Side = "blue"
	Red      Side = "red"
	Civilian Side = "civilian"
)

// Sides lists the sides in the order that tables show them.
var Sides = [...]Side{Blue, Red, Civilian}

// Opposes reports whether s and o are at war.
func (s Side) Opposes(o Side) bool { return s != o && s != Civilian && o != Civilian }

// Mission is the first event of a run.
type Mission struct {
	Title string `json:"title"`
}

// Source says where an order came from.
type Source string

// The sources of orders.
const (
	FromPlan     Source = "plan"
	FromFrago    Source = "frago"
	FromScript   Source = "script"
	FromControls Source = "controls"
	// FromEstimate marks an order of the computer's, as red's commander.
	FromEstimate Source = "estimate"
	// FromInstructor marks a line of Lua, which is for no side.
	FromInstructor Source = "instructor"
)

// Order is an order as it was given. With no unit it is for the whole side.
type Order struct {
	Text   string `json:"text"`
	Source Source `json:"source"`
	Side   Side   `json:"side,omitempty"`
	Unit   UnitID `json:"unit"`
	Phase  string `json:"phase,omitempty"`
	// By is the seat of a leader who gave it to his own unit.
	By string `json:"by,omitempty"`
	// Controls is set for a touch of the first-person controls, which is for one soldier and no unit.
	Controls *Controls `json:"controls,omitempty"`
}

// Phase marks the start of a column of a side's matrix.
type Phase struct {
	Side   Side   `json:"side"`
	Index  int    `json:"index"`
	Name   string `json:"name"`
	Reason string `json:"reason"`
	// Code is the go code that began it, if one did.
	Code string `json:"code,omitempty"`
}

// RadioKind sorts radio messages.
type RadioKind string

// The kinds of radio message.
const (
	RadioOrder    RadioKind = "order"
	RadioReadBack RadioKind = "read_back"
	RadioUnable   RadioKind = "unable"
	RadioContact  RadioKind = "contact"
	RadioCasualty RadioKind = "casualty"
	RadioStatus   RadioKind = "status"
	RadioMessage  RadioKind = "message"
	// RadioTalk is what a player typed.
	RadioTalk RadioKind = "talk"
)

// Headquarters is who speaks for a side as a whole.
const Headquarters = "Headquarters"

// Radio is one message on a side's net.
type Radio struct {
	Side Side          `json:"side"`
	From string        `json:"from"`
	Unit UnitID        `json:"unit,omitempty"`
	Kind RadioKind     `json:"kind"`
	Text string        `json:"text"`
	At   *FlatLocation `json:"at,omitempty"`
	// Delay is the seconds that it took to get through, and Lost how many tries did not.
	Delay float64 `json:"delay,omitempty"`
	Lost  int     `json:"lost,omitempty"`
	// Claim holds the facts that the text was worded from, if it is a report.
	Claim *Claim `json:"claim,omitempty"`
}

// Objective records that an objective is met or can no longer be, and at the end how each stands.
type Objective struct {
	Name   string `json:"name"`
	Met    bool   `json:"met"`
	Reason string `json:"reason"`
	// TurnsOn lists the enemies or civilians whom blue would have to see to know of it.
	TurnsOn []EntityID `json:"turns_on,omitempty"`
}

// Trigger records that one of the mission's triggers ran, or was stopped by an error.
type Trigger struct {
	Line  int    `json:"line"`
	When  string `json:"when"`
	Error string `json:"error,omitempty"`
}

// Outcome is how a run ended.
type Outcome string

// The outcomes.
const (
	Success    Outcome = "success"
	Failure    Outcome = "failure"
	Unfinished Outcome = "unfinished"
)

// End is the last event of a run.
type End struct {
	Outcome Outcome `json:"outcome"`
	Reason  string  `json:"reason"`
}

// Type implements Body.
func (*Mission) Type() string { return "mission" }

var oneAction = regexp.MustCompile(`^game:(\w+) ?[({] ?(.*?) ?[)}]$`)

// Injected puts the instructor's line of Lua into plain words, if it is one action. It is empty for any other order.
func (o *Order) Injected() string {
	if o.Source != FromInstructor {
		return ""
	}
	if m := oneAction.FindStringSubmatch(o.Text); m != nil {
		return strings.ToUpper(m[1][:1]) + m[1][1:] + ": " + strings.NewReplacer(
			`\"`, `"`, `"`, "", " = ", " ",
		).Replace(m[2])
	}
	return o.Text
}

// Type implements Body.
func (*Order) Type() string { return "order" }

// Type implements Body.
func (*Phase) Type() string { return "phase" }

// Type implements Body.
func (*Radio) Type() string { return "radio" }

// Type implements Body.
func (*Objective) Type() string { return "objective" }

// Type implements Body.
func (*Trigger) Type() string { return "trigger" }

// Type implements Body.
func (*End) Type() string { return "end" }

// Dice records that a what-if changed the seed of the dice.
type Dice struct {
	Seed int64 `json:"seed"`
}

// Type implements Body.
func (*Dice) Type() string { return "dice" }

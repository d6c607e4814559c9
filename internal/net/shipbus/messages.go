// Package shipbus is the flight deck's core, and the providers and clients that come with it. docs/network.md describes
// the messages.
package shipbus

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"hotwash/internal/model/sea"
	"hotwash/internal/net/connection"
)

// Port is the usual one.
const Port = 7401

// The range of a core's rate.
const (
	SlowestHz = 1
	FastestHz = 500
)

const (
	// A member that leaves a frame unanswered for this long is dropped.
	silence = time.Second
	// While it stands still, the core calls at this interval.
	callEvery = 100 * time.Millisecond
	// The limits on what members send.
	mostBytes     = 16 << 10
	mostMembers   = 256
	mostStates    = 256
	mostNameBytes = 64
)

// Phase is what a core is doing.
type Phase string

// The phases.
const (
	Waiting Phase = "waiting"
	Running Phase = "running"
	Paused  Phase = "paused"
	Stopped Phase = "stopped"
)

// Frame is the core's one message of each cycle. It gives clients the states at T, and asks providers for theirs at
// Next.
type Frame struct {
	Phase Phase `json:"phase"`
	// N counts from 1. Frame 0 has no states, and only asks for the first.
	N      int64   `json:"n"`
	T      float64 `json:"t"`
	Next   float64 `json:"next"`
	States []State `json:"states"`
}

// Types lists what a state can be of.
var Types = []string{"ship", "helicopter", "weather", "generic"}

// State is one provider's.
type State struct {
	Name string `json:"name"`
	Type string `json:"type"`
	// T is the time that it is for, which the core fills in. It is behind the frame's if its provider is slow.
	T float64 `json:"t"`
	// Values holds the positions, the velocities and the accelerations, each from surge to yaw.
	Values []float64 `json:"values"`
	// Hull names a built-in ship. Course, if not nil, puts it on a mission's map.
	Hull     string  `json:"hull,omitempty"`
	SpeedMps float64 `json:"speed,omitempty"`
	Course   *Course `json:"course,omitempty"`
}

// Course is the point that the values are measured from, and its heading in degrees.
type Course struct {
	X          float64 `json:"x"`
	Y          float64 `json:"y"`
	HeadingDeg float64 `json:"heading"`
}

// CheckName refuses one that a state cannot have.
func CheckName(name string) error {
	if name == "" || len(name) > mostNameBytes {
		return fmt.Errorf("a provider's name has from 1 to %d letters", mostNameBytes)
	}
	return nil
}

func (s *State) sound() bool {
	return CheckName(s.Name) == nil && len(s.Hull) <= mostNameBytes && slices.Contains(
		Types,
		s.Type,
	) && len(s.Values) == 18
}

// Motion returns its values.
func (s *State) Motion() (m sea.Motion) {
	copy(m.Pos[:], s.Values)
	copy(m.Vel[:], s.Values[6:])
	copy(m.Acc[:], s.Values[12:])
	return m
}

// Ship returns the hull that it names, or else the first.
func (s *State) Ship() *sea.Hull {
	if hull := sea.HullNamed(s.Hull); hull != nil {
		return hull
	}
	return sea.Hulls[0]
}

// reply is a member's answer to a frame. The first makes it a member.
type reply struct {
	From string `json:"from"`
	N    int64  `json:"n"`
	// States are those at the frame's Next.
	States []State `json:"states,omitempty"`
	Bye    bool    `json:"bye,omitempty"`
}

// Status answers a command.
type Status struct {
	Phase   Phase    `json:"phase"`
	N       int64    `json:"n"`
	T       float64  `json:"t"`
	Members []string `json:"members"`
	// Lost counts the members that fell silent, and Dropped the messages that were malformed, too large or too many.
	Lost    int `json:"lost"`
	Dropped int `json:"dropped"`
	// RateHz is the cycles in each second that it has run. The rest is how late they began, in milliseconds.
	RateHz   float64 `json:"rate"`
	LateMs   float64 `json:"late_mean"`
	JitterMs float64 `json:"late_deviation"`
	LatestMs float64 `json:"late_most"`
	Error    string  `json:"error,omitempty"`
}

// Subjects is the start of every subject of one bus.
type Subjects string

// Named returns those of a bus.
func Named(name string) Subjects { return Subjects("hotwash.bus." + connection.Token(name) + ".") }

func (s Subjects) frame() string   { return string(s) + "frame" }
func (s Subjects) core() string    { return string(s) + "core" }
func (s Subjects) control() string { return string(s) + "control" }
func (s Subjects) set(provider string) string {
	return string(s) + "set." + connection.Token(provider)
}

var errNoCore = errors.New("the core does not answer")

// Package shipbus is a message bus on which programs share the motion of ships and aircraft. A core keeps time,
// providers supply states, and clients read them. The package has the core and the built-in providers and clients.
// docs/network.md describes the messages.
package shipbus

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"hotwash/internal/model/sea"
	"hotwash/internal/net/connection"
)

// Port is the default port of a bus.
const Port = 7401

// The range of a core's rate.
const (
	SlowestHz = 1
	FastestHz = 500
)

const (
	// A member that leaves a frame unanswered for this long is dropped.
	maxSilence = time.Second
	// While it is waiting or paused, the core sends a frame at this interval.
	callEvery = 100 * time.Millisecond
	// The limits on what members send.
	maxBytes     = 16 << 10
	maxMembers   = 256
	maxStates    = 256
	maxNameBytes = 64
)

// Phase is what a core is doing.
type Phase string

// The phases of a core.
const (
	Waiting Phase = "waiting"
	Running Phase = "running"
	Paused  Phase = "paused"
	Stopped Phase = "stopped"
)

// Frame is the message that the core sends in each cycle. It gives clients the states at time T, and asks providers for
// their states at time Next.
type Frame struct {
	Phase Phase `json:"phase"`
	// N counts from 1. Frame 0 has no states, and only asks the providers for their first ones.
	N      int64   `json:"n"`
	T      float64 `json:"t"`
	Next   float64 `json:"next"`
	States []State `json:"states"`
}

// Types lists the kinds of thing that a state can describe.
var Types = []string{"ship", "helicopter", "weather", "generic"}

// State is the motion of one thing at one time, as its provider gives it.
type State struct {
	Name string `json:"name"`
	Type string `json:"type"`
	// T is the state's time, which the core fills in. It lags the frame's time if the provider is slow.
	T float64 `json:"t"`
	// Values holds the positions, the velocities and the accelerations, each from surge to yaw.
	Values []float64 `json:"values"`
	// Hull names a built-in ship. Course, if not nil, puts it on a mission's map.
	Hull     string  `json:"hull,omitempty"`
	SpeedMps float64 `json:"speed,omitempty"`
	Course   *Course `json:"course,omitempty"`
}

// Course is the point of the map that a state's values are measured from, with the heading there in degrees.
type Course struct {
	X          float64 `json:"x"`
	Y          float64 `json:"y"`
	HeadingDeg float64 `json:"heading"`
}

// CheckName returns an error if a name is not valid for a state.
func CheckName(name string) error {
	if name == "" || len(name) > maxNameBytes {
		return fmt.Errorf("a provider's name has from 1 to %d bytes in UTF-8, and this has %d", maxNameBytes, len(name))
	}
	return nil
}

func (s *State) isValid() bool {
	const valueCount = 18 // a position, a velocity and an acceleration in each of six degrees of freedom
	return CheckName(s.Name) == nil && len(s.Hull) <= maxNameBytes &&
		slices.Contains(Types, s.Type) && len(s.Values) == valueCount
}

// Motion returns the state's values as positions, velocities and accelerations.
func (s *State) Motion() (m sea.Motion) {
	copy(m.Pos[:], s.Values)
	copy(m.Vel[:], s.Values[6:])
	copy(m.Acc[:], s.Values[12:])
	return m
}

// Ship returns the built-in hull that the state names, or else the first built-in hull.
func (s *State) Ship() *sea.Hull {
	if hull := sea.HullNamed(s.Hull); hull != nil {
		return hull
	}
	return sea.Hulls[0]
}

// reply is a member's answer to a frame. A program joins the bus by sending its first reply.
type reply struct {
	From string `json:"from"`
	N    int64  `json:"n"`
	// States holds the member's states at the frame's Next time.
	States []State `json:"states,omitempty"`
	Bye    bool    `json:"bye,omitempty"`
}

// Status is the core's reply to a command.
type Status struct {
	Phase   Phase    `json:"phase"`
	N       int64    `json:"n"`
	T       float64  `json:"t"`
	Members []string `json:"members"`
	// Lost counts the members that fell silent, and Dropped the messages that were malformed, too large or too many.
	Lost    int `json:"lost"`
	Dropped int `json:"dropped"`
	// RateHz is the measured number of cycles a second. The next three fields are the mean, the standard deviation and
	// the maximum of how late the cycles began, in milliseconds.
	RateHz   float64 `json:"rate"`
	LateMs   float64 `json:"late_mean"`
	JitterMs float64 `json:"late_deviation"`
	LatestMs float64 `json:"late_most"`
	Error    string  `json:"error,omitempty"`
}

// Subjects is the prefix of every NATS subject of one bus.
type Subjects string

// Named returns the subjects of the named bus.
func Named(name string) Subjects { return Subjects("hotwash.bus." + connection.Token(name) + ".") }

func (s Subjects) frame() string   { return string(s) + "frame" }
func (s Subjects) core() string    { return string(s) + "core" }
func (s Subjects) control() string { return string(s) + "control" }
func (s Subjects) set(provider string) string {
	return string(s) + "set." + connection.Token(provider)
}

var errNoCore = errors.New("the core does not answer")

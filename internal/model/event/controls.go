package event

import (
	"fmt"
	"strings"
)

// Controls is how the trainee holds the controls of his own soldier. They stay so until the next.
type Controls struct {
	Entity EntityID `json:"entity"`
	// Ahead and Right are each -1, 0 or 1.
	Ahead      int     `json:"ahead,omitempty"`
	Right      int     `json:"right,omitempty"`
	HeadingDeg float64 `json:"heading"`
	PitchDeg   float64 `json:"pitch"`
	Stance     Stance  `json:"stance,omitempty"`
	Run        bool    `json:"run,omitempty"`
	Binoculars bool    `json:"binoculars,omitempty"`
	Trigger    bool    `json:"trigger,omitempty"`
	// Act is done once.
	Act Act `json:"act,omitempty"`
}

// Act is one touch of the controls.
type Act string

// The acts.
const (
	// Use opens or shuts a door, or gets on or off a vehicle.
	Use          Act = "use"
	Jump         Act = "jump"
	FireOnce     Act = "fire"
	ThrowGrenade Act = "throw a grenade"
	ThrowSmoke   Act = "throw smoke"
	// LetGo gives the soldier back to the AI.
	LetGo Act = "let go"
)

// String words the controls as an order.
func (c Controls) String() string {
	if c.Act != "" {
		return string(c.Act)
	}
	words := []string{fmt.Sprintf("face %.0f", c.HeadingDeg)}
	for _, w := range []struct {
		said bool
		word string
	}{
		{c.Stance != Standing, c.Stance.String()},
		{c.Run, "run"},
		{c.Ahead > 0, "ahead"},
		{c.Ahead < 0, "back"},
		{c.Right > 0, "right"},
		{c.Right < 0, "left"},
		{c.Binoculars, "binoculars"},
		{c.Trigger, "fire"},
	} {
		if w.said {
			words = append(words, w.word)
		}
	}
	return strings.Join(words, ", ")
}

// Door records that someone opened or shut a door, which is numbered among the map's doors and stairs.
type Door struct {
	Entity EntityID `json:"entity"`
	Door   int      `json:"door"`
	Open   bool     `json:"open"`
}

// Type implements Body.
func (*Door) Type() string { return "door" }

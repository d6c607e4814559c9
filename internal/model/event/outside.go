package event

import (
	"strconv"
	"strings"

	"hotwash/internal/base/geom"
)

// Key names an entity between programs. One of ours is # and its number.
type Key string

// KeyOf returns the key of one of our entities.
func KeyOf(id EntityID) Key { return Key("#" + strconv.Itoa(int(id))) }

// Ours returns the entity that a key names, or zero if that is another program's.
func (k Key) Ours() EntityID {
	digits, ours := strings.CutPrefix(string(k), "#")
	n, err := strconv.ParseInt(digits, 10, 32)
	if ours && err == nil {
		return EntityID(n)
	}
	return 0
}

// Saying is the sort of thing that another program says.
type Saying string

// The sayings.
const (
	SaysState     Saying = "state"
	SaysGone      Saying = "gone"
	SaysFire      Saying = "fire"
	SaysBurst     Saying = "burst"
	SaysCollision Saying = "collision"
	SaysWords     Saying = "words"
)

// Outside is what another program said of one of its entities. It is an input, so a rerun needs no network.
type Outside struct {
	Says Saying `json:"says"`
	Key  Key    `json:"key"`
	Name string `json:"name,omitempty"`
	Side Side   `json:"side,omitempty"`
	// Role is a vehicle's model, or empty for a person.
	Role string `json:"role,omitempty"`
	// At is where it is, fired from or burst. A ship that only gives its Motion has none.
	At         *geom.Vec3 `json:"at,omitempty"`
	Velocity   geom.Vec3  `json:"velocity,omitzero"`
	HeadingDeg float64    `json:"heading,omitempty"`
	Stance     Stance     `json:"stance,omitempty"`
	Health     Health     `json:"health,omitempty"`
	Running    bool       `json:"running,omitempty"`
	// Offset is its place on its Carrier: to the right, ahead and up.
	Carrier Key       `json:"carrier,omitempty"`
	Offset  geom.Vec3 `json:"offset,omitzero"`
	// Motion holds positions, velocities and accelerations about its course, each from surge to yaw.
	Motion *[3][6]float64 `json:"motion,omitempty"`

	// Target is what it fired at, struck or ran into, and To where its round went.
	Target Key       `json:"target,omitempty"`
	To     geom.Vec3 `json:"to,omitzero"`
	Weapon string    `json:"weapon,omitempty"`
	// Hit says that the round struck its target. Later is set if it was still in flight, so that its burst does the
	// harm.
	Hit   bool   `json:"hit,omitempty"`
	Later bool   `json:"later,omitempty"`
	Text  string `json:"text,omitempty"`
}

// Type implements Body.
func (*Outside) Type() string { return "outside" }

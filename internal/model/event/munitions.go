package event

import "hotwash/internal/base/geom"

// Munition is something that is thrown, laid or dropped, and goes off later.
type Munition string

// The munitions.
const (
	Grenade      Munition = "grenade"
	SmokeGrenade Munition = "smoke grenade"
	Charge       Munition = "charge"
	MortarBomb   Munition = "mortar bomb"
	MortarSmoke  Munition = "mortar smoke"
	// Shell is any that another program fired.
	Shell Munition = "shell"
)

// Launch records that someone threw, laid or called for one munition.
type Launch struct {
	Entity   EntityID  `json:"entity"`
	Munition Munition  `json:"munition"`
	From     geom.Vec3 `json:"from"`
	// To is the point of aim.
	To geom.Vec3 `json:"to"`
}

// Detonation is a munition going off.
type Detonation struct {
	Munition Munition  `json:"munition"`
	Side     Side      `json:"side"`
	At       geom.Vec3 `json:"at"`
	// Radius is how far it can hurt, how far its smoke spreads, or half the gap that a charge makes in a wall.
	Radius float64 `json:"radius"`
	// Exposed lists everyone whom it could have hurt.
	Exposed []Exposure `json:"exposed,omitempty"`
	// Smoke lasts for so many seconds, and drifts by so many metres in each.
	Lasts float64  `json:"lasts,omitempty"`
	Drift geom.Vec `json:"drift,omitzero"`
}

// Exposure is one roll of a detonation against one entity.
type Exposure struct {
	Entity EntityID `json:"entity"`
	Chance float64  `json:"chance"`
	Hit    bool     `json:"hit"`
}

// Cloud returns the middle and the radius of a detonation's smoke at an age. The radius is zero once it has cleared.
func (d *Detonation) Cloud(age Tick) (geom.Vec, float64) {
	const (
		buildS = 8.0
		thinS  = 15.0
	)
	s := age.Seconds()
	return d.At.Flat().Along(d.Drift, s), geom.Mul(d.Radius, geom.Clamp(min(s/buildS, (d.Lasts-s)/thinS), 0, 1))
}

// Ammunition records rounds for his own weapon that someone was given or, if negative, gave up.
type Ammunition struct {
	Entity EntityID `json:"entity"`
	Rounds int      `json:"rounds"`
}

// Type implements Body.
func (*Launch) Type() string { return "launch" }

// Type implements Body.
func (*Detonation) Type() string { return "detonation" }

// Type implements Body.
func (*Ammunition) Type() string { return "ammunition" }

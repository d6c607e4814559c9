package event

import "hotwash/internal/base/geom"

// Shell stands in place of a munition's name for any that another program fired.
const Shell = "shell"

// Launch records that someone threw, laid or fired one munition. One from off the map is put down to whoever called
// for it.
type Launch struct {
	Entity EntityID `json:"entity"`
	// Munition is a name in the catalog.
	Munition string   `json:"munition"`
	From     Location `json:"from"`
	// To is the point of aim.
	To Location `json:"to"`
	// Flight is how many seconds a bomb or a shell takes to arrive. Battery names the one off the map that fired it.
	Flight  float64 `json:"flight,omitempty"`
	Battery string  `json:"battery,omitempty"`
}

// Detonation is a munition going off.
type Detonation struct {
	Munition string   `json:"munition"`
	Side     Side     `json:"side"`
	At       Location `json:"at"`
	// Radius is how far it can hurt, how far its smoke or its light spreads, or half the gap that a charge makes in a
	// wall.
	Radius float64 `json:"radius"`
	// Exposed lists everyone whom it could have hurt.
	Exposed []Exposure `json:"exposed,omitempty"`
	// Smoke lasts for so many seconds, and drifts by so many metres in each.
	Lasts float64  `json:"lasts,omitempty"`
	Drift geom.Vec `json:"drift,omitzero"`
	// Lights is how many seconds a flare burns for.
	Lights float64 `json:"lights,omitempty"`
}

// Exposure is one roll of a detonation against one entity.
type Exposure struct {
	Entity EntityID `json:"entity"`
	Chance float64  `json:"chance"`
	Hit    bool     `json:"hit"`
}

// IsExplosion tells a detonation that can hurt from smoke or a flare.
func (d *Detonation) IsExplosion() bool { return d.Lasts == 0 && d.Lights == 0 }

// Cloud returns the middle and the radius of a detonation's smoke at an age.
func (d *Detonation) Cloud(age Tick) (geom.Vec, float64) {
	return d.At.Flat().Along(d.Drift, age.Seconds()), d.CloudRadius(age)
}

// CloudRadius returns how far its smoke has spread at an age. It is zero once that has cleared.
func (d *Detonation) CloudRadius(age Tick) float64 {
	const (
		buildS = 8.0
		thinS  = 15.0
	)
	built := age.Seconds() / buildS
	left := (d.Lasts - age.Seconds()) / thinS
	return geom.Mul(d.Radius, geom.Clamp(min(built, left), 0, 1))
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

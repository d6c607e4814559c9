package catalog

import "slices"

// Munition is something that is thrown, laid or dropped, and goes off later. It either hurts or makes smoke.
type Munition struct {
	Name     string   `json:"name"`
	Delivery Delivery `json:"delivery"`
	// RadiusM is how far it can hurt or how far its smoke spreads. For a charge it is also half the gap in a wall.
	RadiusM float64 `json:"radius"`
	// Hurts is the chance that it hits a standing man beside it.
	Hurts float64 `json:"hurts,omitempty"`
	// LastsS is how long its smoke takes to clear, or zero if it makes none.
	LastsS float64 `json:"lasts,omitempty"`
	// HandlingS is how long it takes to throw, lay or call for. It goes off FuseS later, unless a mortar fires it.
	HandlingS float64 `json:"handling"`
	FuseS     float64 `json:"fuse,omitempty"`
	// SafeDistanceM is how far it is kept from a known prisoner, or zero if it is harmless.
	SafeDistanceM float64 `json:"safe_distance,omitempty"`
	// HeardM is how far off its burst is heard or its smoke seen.
	HeardM float64 `json:"heard"`
	Issue  Issue   `json:"issue,omitzero"`
}

// EntryName implements Entry.
func (m *Munition) EntryName() string { return m.Name }

// ThrowM is how far a man can throw.
const ThrowM = 30.0

// UsuallyHeardM is how far off a burst is heard if its entry does not say.
const UsuallyHeardM = 1500

// Delivery is how a munition gets to where it goes off.
type Delivery string

// The deliveries.
const (
	Thrown Delivery = "thrown"
	Laid   Delivery = "laid"
	Mortar Delivery = "mortar"
)

// Use is the job that a munition does. Doctrine asks for a use, and gets whichever munition a soldier has for it.
type Use int

// The uses.
const (
	Grenade Use = iota
	Smoke
	Charge
	Bomb
	SmokeBomb
	uses
)

// FromMortar reports whether munitions of the use come from a side's mortars, and not from a soldier's own kit.
func (u Use) FromMortar() bool { return u == Bomb || u == SmokeBomb }

// MakesSmoke reports whether it makes smoke, and hurts nobody.
func (m *Munition) MakesSmoke() bool { return m.LastsS > 0 }

// Use returns the job that it does, which follows from its properties.
func (m *Munition) Use() Use {
	switch {
	case m.Delivery == Laid:
		return Charge
	case m.Delivery == Mortar && m.MakesSmoke():
		return SmokeBomb
	case m.Delivery == Mortar:
		return Bomb
	case m.MakesSmoke():
		return Smoke
	default:
		return Grenade
	}
}

// Kit counts, by use, what someone has to throw or lay, or what a side has to call on.
type Kit [uses]int

// Loadout gives the munition that someone has for each use.
type Loadout [uses]*Munition

// UsualLoadout returns the first munition of each use. A use has none if a mission has changed its only one.
func (c *Catalog) UsualLoadout() Loadout {
	var loadout Loadout
	for _, munition := range slices.Backward(c.Munitions) {
		loadout[munition.Use()] = munition
	}
	return loadout
}

// HasUse reports whether the munition with a name does a job. One from another simulator does none.
func (c *Catalog) HasUse(name string, use Use) bool {
	munition := c.Munition(name)
	return munition != nil && munition.Use() == use
}

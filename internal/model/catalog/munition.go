package catalog

import "slices"

// Munition is something that is thrown, laid or dropped, and goes off later. It hurts, makes smoke or gives
// light. Wire and mines are munitions too, though they stay where they are laid.
type Munition struct {
	Name     string   `json:"name"`
	Delivery Delivery `json:"delivery"`
	// RadiusM is how far it can hurt or how far its smoke spreads. For a charge it is also half the gap in a wall.
	RadiusM float64 `json:"radius"`
	// Hurts is the chance that it hits a standing man beside it.
	Hurts float64 `json:"hurts,omitempty"`
	// Damage and Pierce are as for a weapon.
	Damage float64 `json:"damage,omitempty"`
	Pierce float64 `json:"pierce,omitempty"`
	// LastsS is how long its smoke takes to clear or its light to burn out, or zero if it makes neither.
	LastsS float64 `json:"lasts,omitempty"`
	Lights bool    `json:"lights,omitempty"`
	// BlindsThermal is set for smoke that a thermal sight cannot see through.
	BlindsThermal bool `json:"blinds_thermal,omitempty"`

	// ClearsM is the length of the lane that it blows through wire and mines, or zero.
	ClearsM float64 `json:"clears,omitempty"`
	// Forms is the obstacle that it is a piece of, if any.
	Forms Barrier `json:"forms,omitempty"`

	// HandlingS is how long it takes to throw, lay or call for. What is thrown or laid goes off FuseS later.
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

// ObstaclePieceM is the length of the wire or of the minefield that one munition lays.
const ObstaclePieceM = 10.0

// UsuallyHeardM is how far off a burst is heard if its entry does not say.
const UsuallyHeardM = 1500

// Delivery is how a munition gets to where it goes off.
type Delivery string

// The deliveries.
const (
	Thrown    Delivery = "thrown"
	Laid      Delivery = "laid"
	Mortar    Delivery = "mortar"
	Artillery Delivery = "artillery"
	Flown     Delivery = "drone"
)

// Barrier is a kind of obstacle that can be laid.
type Barrier string

// The barriers.
const (
	WireBarrier Barrier = "wire"
	MineBarrier Barrier = "mines"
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
	Flare
	LineCharge
	Wire
	Mines
	Warhead
	uses
)

// IsIndirect reports whether munitions of the use are fired on call, by mortars or artillery.
func (u Use) IsIndirect() bool { return u == Bomb || u == SmokeBomb || u == Flare }

// MakesSmoke reports whether it makes smoke, and hurts nobody.
func (m *Munition) MakesSmoke() bool { return m.LastsS > 0 && !m.Lights }

// Use returns the job that it does, which follows from its properties.
func (m *Munition) Use() Use {
	switch {
	case m.Delivery == Laid:
		return m.useWhenLaid()
	case m.Delivery == Flown:
		return Warhead
	case m.Delivery == Thrown && m.MakesSmoke():
		return Smoke
	case m.Delivery == Thrown:
		return Grenade
	case m.Lights:
		return Flare
	case m.MakesSmoke():
		return SmokeBomb
	default:
		return Bomb
	}
}

func (m *Munition) useWhenLaid() Use {
	switch {
	case m.Forms == WireBarrier:
		return Wire
	case m.Forms == MineBarrier:
		return Mines
	case m.ClearsM > 0:
		return LineCharge
	default:
		return Charge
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

// LoadoutFor returns the first munition of each use that has a delivery.
func (c *Catalog) LoadoutFor(delivery Delivery) Loadout {
	var loadout Loadout
	for _, munition := range slices.Backward(c.Munitions) {
		if munition.Delivery == delivery {
			loadout[munition.Use()] = munition
		}
	}
	return loadout
}

// HasUse reports whether the munition with a name does a job. One from another simulator does none.
func (c *Catalog) HasUse(name string, use Use) bool {
	munition := c.Munition(name)
	return munition != nil && munition.Use() == use
}

// UseOfRounds returns the use that an order means by "smoke" or "illumination". Any other word means high explosive.
func UseOfRounds(word string) Use {
	switch word {
	case "smoke":
		return SmokeBomb
	case "illumination":
		return Flare
	}
	return Bomb
}

// DeliveryOfGuns returns the delivery that an order means by "mortars" or "artillery", or "" for any other word.
func DeliveryOfGuns(word string) Delivery {
	switch word {
	case "mortars":
		return Mortar
	case "artillery":
		return Artillery
	}
	return ""
}

package event

import (
	"fmt"
	"slices"
)

// Stance is how a person holds their body.
type Stance uint8

// The stances, from the highest down.
const (
	Standing Stance = iota
	Kneeling
	Prone
)

func (s Stance) String() string { return nameOf([]string{"standing", "kneeling", "prone"}, int(s)) }

// Health is whether a person is hurt. Only the fit move and fight.
type Health uint8

// The states of health.
const (
	Fit Health = iota
	Wounded
	Killed
)

var healthNames = []string{"fit", "wounded", "killed"}

func (h Health) String() string { return nameOf(healthNames, int(h)) }

// MarshalText writes the state's name.
func (h Health) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// UnmarshalText reads the state's name.
func (h *Health) UnmarshalText(text []byte) error {
	i := slices.Index(healthNames, string(text))
	if i < 0 {
		return fmt.Errorf("unknown health %q", text)
	}
	*h = Health(i)
	return nil
}

func nameOf(names []string, i int) string {
	if i < len(names) {
		return names[i]
	}
	return "unknown"
}

// EntityCreated introduces a person or a vehicle. A vehicle's role is its platform's name in the catalog.
type EntityCreated struct {
	Entity EntityID `json:"entity"`
	Name   string   `json:"name"`
	Side   Side     `json:"side"`
	Kind   string   `json:"kind"`
	Role   string   `json:"role"`
	Weapon string   `json:"weapon,omitempty"`
	// Bombs lists those that he carries for a mortar. Operator is who flies a drone, at first.
	Bombs    []Load   `json:"bombs,omitempty"`
	Operator EntityID `json:"operator,omitempty"`
	// HeavyWeapon is its second, which is for use on vehicles or is a mortar.
	HeavyWeapon string `json:"heavy_weapon,omitempty"`
	Ammo        int    `json:"ammo,omitempty"`
	Seats       int    `json:"seats,omitempty"`
	// NoUniform marks a fighter who passes for a civilian until he shows a weapon.
	NoUniform   bool `json:"no_uniform,omitempty"`
	NightVision bool `json:"night_vision,omitempty"`
	// Sensors names those that it has, in the catalog.
	Sensors []string `json:"sensors,omitempty"`
	// Outside is set if another program moves it.
	Outside bool `json:"outside,omitempty"`
	// Limits is set for a helicopter in a mission with ships.
	Limits *DeckLimits `json:"deck_limits,omitempty"`
}

// Effect is what a round did.
type Effect string

// The effects of a round. A hit has no effect when armour stops it.
const (
	NoEffect Effect = "none"
	Wounds   Effect = "wounded"
	Kills    Effect = "killed"
)

// Fire is one round. It has no target when it is fired at a place.
type Fire struct {
	Shooter EntityID `json:"shooter"`
	Target  EntityID `json:"target"`
	// Struck is whom it hit, if that is not its target.
	Struck EntityID `json:"struck,omitempty"`
	Weapon string   `json:"weapon"`
	Range  float64  `json:"range"`
	Cover  float64  `json:"cover"`
	Chance float64  `json:"chance"`
	Hit    bool     `json:"hit"`
	Effect Effect   `json:"effect"`
	// Flight is how many seconds a rocket or a missile takes to arrive. What it does comes about only then.
	Flight float64 `json:"flight,omitempty"`
	// Aspect is the side of a vehicle that it hit.
	Aspect Aspect `json:"aspect,omitempty"`
	// Kill is what it did to a vehicle. Its effect is only what it did to a person.
	Kill Kill     `json:"kill,omitempty"`
	From Location `json:"from"`
	To   Location `json:"to"`
}

// Casualty records that a person was wounded or killed.
type Casualty struct {
	Entity EntityID `json:"entity"`
	Health Health   `json:"health"`
	At     Location `json:"at"`
	// Urgent is set for a wound that will kill him even if it is dressed, unless he is put aboard a vehicle.
	Urgent bool `json:"urgent,omitempty"`
}

// Aid records that someone's wound was dressed, by a comrade or by a vehicle's crew.
type Aid struct {
	Entity EntityID `json:"entity"`
	By     EntityID `json:"by"`
}

// Load is how many of one munition someone carries.
type Load struct {
	Munition string `json:"munition"`
	Count    int    `json:"count"`
}

// Takeover records that someone took up the weapon of a gunner who had fallen, with its rounds.
type Takeover struct {
	Entity EntityID `json:"entity"`
	From   EntityID `json:"from"`
	Weapon string   `json:"weapon"`
	// Ammo is the rounds that he now has for his own weapon.
	Ammo int `json:"ammo"`
	// Heavy is set if he took it as a second weapon, and kept his own.
	Heavy bool `json:"heavy,omitempty"`
}

// Type implements Body.
func (*Takeover) Type() string { return "takeover" }

// Escort records that a guard took a prisoner in charge or, if it is Over, no longer has him.
type Escort struct {
	Entity   EntityID `json:"entity"`
	Prisoner EntityID `json:"prisoner"`
	Over     bool     `json:"over,omitempty"`
}

// Type implements Body.
func (*Escort) Type() string { return "escort" }

// Surrender records that someone gave himself up.
type Surrender struct {
	Entity EntityID `json:"entity"`
}

// Type implements Body.
func (*Aid) Type() string { return "aid" }

// Type implements Body.
func (*Surrender) Type() string { return "surrender" }

// Contact records that a unit became aware of someone.
type Contact struct {
	Side     Side     `json:"side"`
	Unit     UnitID   `json:"unit"`
	Observer EntityID `json:"observer"`
	Entity   EntityID `json:"entity"`
	Heard    bool     `json:"heard,omitempty"`
	// Harmless is set if he was taken for a civilian, or was already out of the fight.
	Harmless bool `json:"harmless,omitempty"`
	// At is where the observer believes them to be.
	At    Location `json:"at"`
	Range float64  `json:"range"`
}

// Report records that word of a contact, which is its cause, reached another unit. The company stands for its
// commander.
type Report struct {
	Side   Side     `json:"side"`
	Unit   UnitID   `json:"unit"`
	Entity EntityID `json:"entity"`
	At     Location `json:"at"`
}

// Type implements Body.
func (*Report) Type() string { return "report" }

// RoomEntered records the first of a side's soldiers to enter a room.
type RoomEntered struct {
	Side     Side     `json:"side"`
	Entity   EntityID `json:"entity"`
	Room     int      `json:"room"`
	Building string   `json:"building"`
}

// Type implements Body.
func (*EntityCreated) Type() string { return "entity.created" }

// Type implements Body.
func (*Fire) Type() string { return "fire" }

// Type implements Body.
func (*Casualty) Type() string { return "casualty" }

// Type implements Body.
func (*Contact) Type() string { return "contact" }

// Type implements Body.
func (*RoomEntered) Type() string { return "room.entered" }

// AmmoState is the colour that a unit reports for a class of weapon.
type AmmoState string

// The ammunition states.
const (
	AmmoGreen AmmoState = "green"
	AmmoRed   AmmoState = "red"
	AmmoBlack AmmoState = "black"
)

// AmmoStateOf is green under 75% used, red from 75%, and black when none is left.
func AmmoStateOf(left, issued int) AmmoState {
	switch {
	case left <= 0:
		return AmmoBlack
	case 4*left <= issued:
		return AmmoRed
	}
	return AmmoGreen
}

package catalog

import (
	"slices"

	"hotwash/internal/base/geom"
)

// Weapon is something that fires rounds straight at a target or, if it is indirect, lobs bombs.
type Weapon struct {
	Name string `json:"name"`
	// Rounds is how many its user starts with, and Burst how many he fires at a time.
	Rounds float64 `json:"rounds"`
	Burst  float64 `json:"burst"`
	// Magazine is how many he fires before he must spend ReloadS on reloading, or zero if he never need.
	Magazine float64 `json:"magazine,omitempty"`
	ReloadS  float64 `json:"reload,omitempty"`
	// BeatenZoneM is the length of ground, along the line of fire, that its rounds fall on.
	BeatenZoneM float64 `json:"beaten_zone,omitempty"`
	// RangeM is the distance beyond which he does not fire, and LeastRangeM the one within which he cannot.
	RangeM      float64 `json:"range"`
	LeastRangeM float64 `json:"least_range,omitempty"`
	// SpeedMps is how fast its rounds fly, or zero if they are too fast for that to matter.
	SpeedMps float64 `json:"speed,omitempty"`
	// CloseRangeM is the distance within which he fires on the move.
	CloseRangeM float64 `json:"close_range"`
	// Accuracy is the chance of a hit, at no range, on a standing man in the open. At HalfRangeM it has halved.
	Accuracy   float64 `json:"accuracy"`
	HalfRangeM float64 `json:"half_range"`
	// The time between bursts grows from RapidS at no range to SlowS at SlowRangeM. That is the sustained rate.
	RapidS     float64 `json:"rapid_interval"`
	SlowS      float64 `json:"slow_interval"`
	SlowRangeM float64 `json:"slow_range"`
	// Suppression is what one round adds at its point of aim.
	Suppression float64 `json:"suppression"`
	// Damage is the chance that a hit stops a vehicle, and Pierce the share of that which armour leaves.
	Damage float64 `json:"damage"`
	Pierce float64 `json:"pierce"`
	// Crew is how many serve it, if that is more than its gunner. SetUpS is how long they need after a move.
	Crew   int     `json:"crew,omitempty"`
	SetUpS float64 `json:"set_up,omitempty"`
	// Indirect is set for a mortar, which fires its unit's bombs on call, and never at a target that its gunner picks.
	Indirect bool `json:"indirect,omitempty"`
	// Shell names the munition that its rounds burst as among people, if they do.
	Shell string `json:"shell,omitempty"`

	// Automatic is set for what people would call a machine gun.
	Automatic bool  `json:"automatic,omitempty"`
	Issue     Issue `json:"issue,omitzero"`

	Mesh  WeaponMesh `json:"mesh"`
	Sound Sound      `json:"sound"`
	// DIS is the munition type that its rounds are sent as.
	DIS string `json:"dis,omitempty"`
}

// EntryName implements Entry.
func (w *Weapon) EntryName() string { return w.Name }

// IsServed reports whether it needs more than one man.
func (w *Weapon) IsServed() bool { return w.Crew > 1 }

// OutOfRangeM returns by how much a distance is too great for it, or too small.
func (w *Weapon) OutOfRangeM(distM float64) float64 {
	return max(0, distM-w.RangeM, w.LeastRangeM-distM)
}

// FlightS returns how long a round takes over a distance.
func (w *Weapon) FlightS(rangeM float64) float64 {
	if w.SpeedMps == 0 {
		return 0
	}
	return geom.Round(rangeM/w.SpeedMps, 1)
}

// WeaponMesh is how a weapon is drawn.
type WeaponMesh string

// The meshes of weapons.
const (
	RifleMesh      WeaponMesh = "rifle"
	MachineGunMesh WeaponMesh = "machine gun"
)

// Sound is how a shot is heard.
type Sound string

// The sounds of shots.
const (
	RifleSound      Sound = "rifle"
	MachineGunSound Sound = "machine gun"
	CannonSound     Sound = "cannon"
)

// Issue says who gets a weapon or a munition when a force lists it among what it carries.
type Issue struct {
	// CarriedAs is the word in that list. It is empty for something that cannot be listed.
	CarriedAs string     `json:"carried_as"`
	To        Recipients `json:"to"`
	// Count is how many of a munition each of them gets.
	Count int `json:"count,omitempty"`
}

// Recipients is which people of a unit get something.
type Recipients string

// The recipients.
const (
	Everyone   Recipients = "everyone"
	Leaders    Recipients = "leaders"
	OneInATeam Recipients = "one in a team"
)

// Reaches reports whether the item goes to someone, given what his force carries and his place in his own unit.
// The leader's place is 0.
func (i Issue) Reaches(carried []string, place int) bool {
	const firstRifleman = 2 // after the leader and the gunner
	if !slices.Contains(carried, i.CarriedAs) {
		return false
	}
	switch i.To {
	case Leaders:
		return place == 0
	case OneInATeam:
		return place == firstRifleman
	default:
		return true
	}
}

// Stores is the word with which a vehicle carries ammunition for others.
const Stores = "ammunition"

// Equipment lists the words that a force on foot can have among what it carries.
func (c *Catalog) Equipment() []string {
	words := Names(c.Sensors)
	add := func(issue Issue) {
		if issue.CarriedAs != "" && !slices.Contains(words, issue.CarriedAs) {
			words = append(words, issue.CarriedAs)
		}
	}
	for _, munition := range c.Munitions {
		add(munition.Issue)
	}
	for _, weapon := range c.Weapons {
		add(weapon.Issue)
	}
	return words
}

// VehicleEquipment is Equipment for a vehicle.
func (c *Catalog) VehicleEquipment() []string {
	return append(Names(c.Sensors), Stores)
}

// SmallArm returns the first weapon, which stands in for one that another simulator does not name.
func (c *Catalog) SmallArm() *Weapon { return c.Weapons[0] }

// AntiArmour is SmallArm for a shell or a missile: the first weapon that pierces armour.
func (c *Catalog) AntiArmour() *Weapon {
	for _, weapon := range c.Weapons {
		if weapon.Pierce > 0 {
			return weapon
		}
	}
	return c.SmallArm()
}

// SmallArmsRangeM returns the range of the longest-reaching weapon that one man fires at people. That is how far off
// an enemy is taken to be dangerous.
func (c *Catalog) SmallArmsRangeM() float64 {
	rangeM := 0.0
	for _, weapon := range c.Weapons {
		if weapon.Pierce == 0 && !weapon.IsServed() && !weapon.Indirect {
			rangeM = max(rangeM, weapon.RangeM)
		}
	}
	return rangeM
}

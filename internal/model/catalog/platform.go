package catalog

import "slices"

// Platform is a type of vehicle, helicopter, drone or ship.
type Platform struct {
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
	// Number stands for it in a frame's blips. Ships and others, which are never contacts, have none.
	Number uint8 `json:"number,omitempty"`

	// SpeedMps is its speed on a road or in level flight, and OffRoad the share of that which it makes across country.
	SpeedMps float64 `json:"speed"`
	OffRoad  float64 `json:"off_road"`
	// Toughness divides the chance that a hit stops it.
	Toughness float64 `json:"toughness"`
	// FrontArmour divides that chance again for a hit on its front.
	FrontArmour float64 `json:"front_armour,omitempty"`
	// ProofAgainst is the most pierce that does nothing to it, if it is armoured.
	ProofAgainst float64 `json:"proof_against,omitempty"`
	// Tracked is set for a ground vehicle that runs on tracks, and so crosses ditches, hedges and marsh.
	Tracked  bool `json:"tracked,omitempty"`
	Armoured bool `json:"armoured,omitempty"`
	Seats    int  `json:"seats"`

	// NoseM and TailM are how far it reaches ahead of its centre and behind it.
	NoseM      float64 `json:"nose"`
	TailM      float64 `json:"tail"`
	HalfWidthM float64 `json:"half_width"`
	RotorM     float64 `json:"rotor,omitempty"`
	// ShipHull names a ship's hull and deck plan.
	ShipHull string `json:"hull,omitempty"`

	Gun         string `json:"gun,omitempty"`
	HeavyWeapon string `json:"heavy_weapon,omitempty"`
	// HeavyLoads multiplies the rounds that its heavy weapon starts with.
	HeavyLoads int      `json:"heavy_loads"`
	Sensors    []string `json:"sensors,omitempty"`

	// A drone flies at HeightM above the ground, for EnduranceS on each of its Batteries, and within LinkM of its
	// operator. One with a Warhead, which names a munition, does not come back.
	HeightM    float64 `json:"height,omitempty"`
	EnduranceS float64 `json:"endurance,omitempty"`
	Batteries  int     `json:"batteries,omitempty"`
	LinkM      float64 `json:"link,omitempty"`
	Warhead    string  `json:"warhead,omitempty"`

	Mesh PlatformMesh `json:"mesh"`
	// DIS is the entity type that it is sent as, unless it is blue's and has a DISBlue.
	DIS     string `json:"dis,omitempty"`
	DISBlue string `json:"dis_blue,omitempty"`
}

// EntryName implements Entry.
func (p *Platform) EntryName() string { return p.Name }

// Kind is how a platform moves. Recordings and orders use the same words, and it decides the symbol on the map.
type Kind string

// The kinds of platform.
const (
	GroundVehicle Kind = "vehicle"
	Helicopter    Kind = "helicopter"
	Drone         Kind = "drone"
	Ship          Kind = "ship"
	// Other is for what another simulator has and Hotwash only shows.
	Other Kind = "other"
)

// PlatformMesh is how a platform is drawn. A ship is drawn from her deck plan instead.
type PlatformMesh string

// The meshes of platforms.
const (
	BoxMesh        PlatformMesh = "box"
	TruckMesh      PlatformMesh = "truck"
	CarrierMesh    PlatformMesh = "carrier"
	TankMesh       PlatformMesh = "tank"
	HelicopterMesh PlatformMesh = "helicopter"
	DroneMesh      PlatformMesh = "drone"
)

// What another simulator's ships, and its rounds in flight, are shown as.
const (
	OutsideShip     = "vessel"
	OutsideMunition = "munition"
)

// DivesFromM is how far off a drone begins its dive.
const DivesFromM = 100.0

// Flies reports whether it is a helicopter or a drone.
func (p *Platform) Flies() bool { return p.Kind == Helicopter || p.Kind == Drone }

// IsDrone reports whether it is flown from the ground.
func (p *Platform) IsDrone() bool { return p.Kind == Drone }

// IsProofAgainst reports whether its armour stops all that has so much pierce.
func (p *Platform) IsProofAgainst(pierce float64) bool { return p.Armoured && pierce <= p.ProofAgainst }

// Floats reports whether it is a ship.
func (p *Platform) Floats() bool { return p.Kind == Ship }

// OnlyShown reports whether nobody sights it, fires on it or rides in it.
func (p *Platform) OnlyShown() bool { return p.Kind == Other }

// PlatformsOf lists the platforms of some kinds, in the catalog's order.
func (c *Catalog) PlatformsOf(kinds ...Kind) []*Platform {
	var found []*Platform
	for _, platform := range c.Platforms {
		if slices.Contains(kinds, platform.Kind) {
			found = append(found, platform)
		}
	}
	return found
}

// UsualHelicopter returns the one that ground is judged for, where no helicopter is named.
func (c *Catalog) UsualHelicopter() *Platform { return c.PlatformsOf(Helicopter)[0] }

// Numbered returns the platform that a blip's number stands for, or nil for a person.
func (c *Catalog) Numbered(number uint8) *Platform {
	for _, platform := range c.Platforms {
		if number != 0 && platform.Number == number {
			return platform
		}
	}
	return nil
}

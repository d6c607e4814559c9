package world

import (
	"math"
	"slices"

	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
)

// floorM is the height of a vehicle's floor.
const floorM = 0.5

// Vehicle is what only a vehicle, a helicopter, a drone or a ship has.
type Vehicle struct {
	Platform *catalog.Platform
	// Seats is the mission's number of them, which may not be the platform's.
	Seats  int
	Riders []*Entity
	// Stores is set if it carries ammunition for others.
	Stores   bool
	Immobile bool
	// Mishap is the last thing that damaged it.
	Mishap event.Mishap

	// Rotor runs from 0, still, to 1, fit to fly. Roping is set while it hovers with its ropes down.
	Rotor  float64
	Roping bool
	// FuelS is how long a helicopter or a drone can still fly, and EnduranceS how long when it is full.
	FuelS, EnduranceS float64
	// Limits is set for a helicopter in a mission with ships.
	Limits *event.DeckLimits
	// Operators lists those who can fly a drone. JammedTo is when its link works again, after the umpire has cut it.
	Operators []event.EntityID
	JammedTo  event.Tick
}

// NewVehicle returns a vehicle or a ship with its platform's weapons, which is yet to be enrolled.
func (w *World) NewVehicle(name string, side event.Side, platform *catalog.Platform) *Entity {
	e := &Entity{
		Name:     name,
		Side:     side,
		Kind:     VehicleKind,
		Sight:    catalog.Sight{Magnifies: 1},
		Training: w.Values.Soldier,
		Arms:     Arms{Weapon: w.Catalog.Weapon(platform.Gun), Heavy: w.Catalog.Weapon(platform.HeavyWeapon)},
		Vehicle:  &Vehicle{Platform: platform},
	}
	switch {
	case platform.Floats():
		e.Kind = ShipKind
	case platform.IsDrone():
		e.Kind = DroneKind
	}
	if e.Arms.Heavy != nil {
		e.Arms.HeavyAmmo = int(e.Arms.Heavy.Rounds) * platform.HeavyLoads
	}
	return e
}

var (
	damageRoll = dice.PurposeOf("damage")
	killRoll   = dice.PurposeOf("kill")
	wreckRoll  = dice.PurposeOf("wreck")
)

// Aloft returns how far a vehicle is above the ground.
func (w *World) Aloft(v *Entity) float64 { return v.Z - w.Map.Height(v.Pos.Vec) }

// IsAirborne reports whether an entity is an aircraft that is off the ground.
func (w *World) IsAirborne(e *Entity) bool {
	return !e.IsPerson() && e.Platform().Flies() && w.Aloft(e) > 0
}

// Move moves a vehicle and those aboard, who also take a step toward their seats.
func (w *World) Move(v *Entity, to geom.Vec, z float64, facing geom.Vec) {
	const shuffleM = 0.14
	moved := to != v.Pos.Vec || z != v.Z || facing != v.Facing
	v.Facing = facing
	if moved {
		w.Put(v, to.On(geom.Ground), z, v.Created)
	}
	for _, rider := range v.Vehicle.Riders {
		p := rider.Person
		if !moved && p.Offset == p.Seat {
			continue
		}
		p.Offset = p.Offset.Step(p.Seat, shuffleM)
		rider.Facing = facing.Right().Scale(math.Copysign(1, p.Seat.X)) // he looks out of his own side
		w.Put(rider, v.Axes().ToMap(p.Offset).On(geom.Ground), z+floorM, rider.Created)
	}
}

// Board puts a person aboard from where he stands. The crew dress the wounded.
func (w *World) Board(e, v *Entity, cause event.ID) {
	e.Carrier = v
	e.Person.Offset = v.Axes().ToLocal(e.Pos.Vec)
	e.Person.Seat = v.Vehicle.freeSeat()
	e.Person.Bearer = nil
	e.Person.Suppression = 0
	v.Vehicle.Riders = append(v.Vehicle.Riders, e)

	aboard := w.Log.Add(&event.Mount{Entity: e.ID, Carrier: v.ID}, cause)
	if e.Fit() {
		w.SetStance(e, event.Kneeling)
	} else {
		w.Dress(e, v, aboard)
		e.Person.Wound.killsAt = 0 // he is as good as on his way to a surgeon
	}
}

func (v *Vehicle) freeSeat() geom.Vec {
	for i := 0; ; i++ {
		seat := catalog.Seat(i, v.Seats)
		taken := slices.ContainsFunc(v.Riders, func(rider *Entity) bool { return rider.Person.Seat == seat })
		if !taken {
			return seat
		}
	}
}

// Seat puts a person straight into a seat, as at the start of a mission.
func (w *World) Seat(e, v *Entity, cause event.ID) {
	w.Board(e, v, cause)
	e.Person.Offset = e.Person.Seat
	w.Put(e, v.Axes().ToMap(e.Person.Seat).On(geom.Ground), v.Z+floorM, cause)
}

// Alight takes a rider off his vehicle, to a place and a height.
func (w *World) Alight(e *Entity, at geom.Pos, z float64, cause event.ID) {
	v := e.Carrier
	v.Vehicle.Riders = slices.DeleteFunc(v.Vehicle.Riders, func(rider *Entity) bool { return rider == e })
	e.Carrier = nil
	e.Person.Offset = geom.Vec{}
	e.Person.Seat = geom.Vec{}

	dismounted := w.Log.Add(&event.Dismount{Entity: e.ID, Carrier: v.ID}, cause)
	w.Put(e, at, z, dismounted)
}

// killBy rolls for what a hit does to the vehicle. A light weapon mostly only stops it.
func (v *Vehicle) killBy(b blow, roll roller) event.Kill {
	const fromTheRear = 1.3
	chance := b.damage / v.Platform.Toughness
	if v.Platform.Armoured {
		chance *= b.pierce
	}
	switch b.aspect {
	case event.Front:
		chance /= max(1, v.Platform.FrontArmour)
	case event.Rear:
		chance *= fromTheRear
	case event.Flank:
	}

	switch {
	case v.Platform.IsProofAgainst(b.pierce), roll(damageRoll) >= chance:
		return ""
	case v.Immobile || v.Platform.IsDrone() || roll(killRoll) < geom.Lerp(0.25, 0.65, b.damage):
		return event.OperationalKill
	default:
		return event.MobilityKill
	}
}

func (w *World) damage(v *Entity, kill event.Kill, mishap event.Mishap, by event.Side, cause event.ID) {
	v.Vehicle.Immobile = true
	v.Vehicle.Mishap = mishap
	v.Last.Change = w.Now
	v.Last.Casualty = w.Log.Add(&event.Damage{Entity: v.ID, Kill: kill, At: w.locationOf(v), Mishap: mishap}, cause)
	if kill == event.OperationalKill {
		v.Health = event.Killed
		w.hurtRiders(v, by)
	}
}

// hurtRiders rolls for each of those who are aboard a wreck.
func (w *World) hurtRiders(v *Entity, by event.Side) {
	for _, rider := range v.Vehicle.Riders {
		roll := func(purpose dice.Purpose) float64 {
			return w.Dice.Roll(int(rider.ID), wreckRoll+purpose, int(w.Now))
		}
		effect := w.effectOn(rider, rider.Training.Armour, roll)
		if roll(hitRoll) < w.Values.WreckHurts && effect != event.NoEffect {
			w.hurt(rider, effect, by, v.Last.Casualty)
		}
	}
}

// RunDry stops the engines of a helicopter that has no fuel left.
func (w *World) RunDry(v *Entity, cause event.ID) {
	w.damage(v, event.MobilityKill, event.OutOfFuel, "", cause)
}

// Lose puts an end to a drone.
func (w *World) Lose(drone *Entity, mishap event.Mishap, cause event.ID) {
	w.damage(drone, event.OperationalKill, mishap, "", cause)
}

// Crash brings a damaged helicopter to the ground hard. Nobody lives through it where there is nowhere to get out.
func (w *World) Crash(v *Entity, escapable bool) {
	if v.Fit() {
		w.damage(v, event.OperationalKill, event.Crashed, "", v.Last.Casualty)
	} else if escapable {
		w.hurtRiders(v, "")
	}
	if escapable {
		return
	}
	for _, rider := range v.Vehicle.Riders {
		if rider.Health != event.Killed {
			w.hurt(rider, event.Kills, "", v.Last.Casualty)
		}
	}
}

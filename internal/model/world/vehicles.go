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

// Craft is what makes an entity a vehicle.
type Craft struct {
	*catalog.Platform
	*Performance
	// Seats replaces the model's.
	Seats  int
	Riders []*Entity
	// Stores is set if it carries ammunition for others.
	Stores   bool
	Immobile bool
	// Mishap is the last thing that damaged it.
	Mishap event.Mishap
	// Rotor runs from 0, still, to 1, fit to fly.
	Rotor float64
	// FuelS is how long a helicopter can still fly, and EnduranceS how long when it is full.
	FuelS, EnduranceS float64
	// Limits is set for a helicopter in a mission with ships, and Ship for a ship.
	Limits *event.DeckLimits
	Ship   *Ship
}

// rider is a person's place aboard a vehicle, in its axes.
type rider struct {
	Carrier *Entity
	Offset  geom.Vec
	// Seat is where he is making for, or sits.
	Seat geom.Vec
}

var (
	damageRoll = dice.PurposeOf("damage")
	killRoll   = dice.PurposeOf("kill")
	wreckRoll  = dice.PurposeOf("wreck")
)

// Axes returns an entity's own axes.
func (p *Entity) Axes() geom.Axes { return geom.Axes{Origin: p.Pos.Vec, Forward: p.Facing} }

// Aloft returns how far a vehicle is above the ground.
func (w *World) Aloft(v *Entity) float64 { return v.Z - w.Map.Height(v.Pos.Vec) }

// Move moves a vehicle and those aboard, who also take a step toward their seats.
func (w *World) Move(v *Entity, to geom.Vec, z float64, facing geom.Vec) {
	const shuffleM = 0.14
	moved := to != v.Pos.Vec || z != v.Z || facing != v.Facing
	v.Facing = facing
	if moved {
		w.Put(v, to.On(geom.Ground), z, v.Created)
	}
	for _, p := range v.Craft.Riders {
		if moved || p.Offset != p.Seat {
			p.Offset = p.Offset.Step(p.Seat, shuffleM)
			p.Facing = facing.Right().Scale(math.Copysign(1, p.Seat.X)) // he looks out of his own side
			w.Put(p, v.Axes().ToMap(p.Offset).On(geom.Ground), z+floorM, p.Created)
		}
	}
}

// Board puts a person aboard from where he stands. The crew dress the wounded.
func (w *World) Board(p, v *Entity, cause event.ID) {
	c := v.Craft
	p.rider = rider{Carrier: v, Offset: v.Axes().ToLocal(p.Pos.Vec)}
	p.Bearer = nil
	p.Suppression = 0
	for i := 0; i == 0 || slices.ContainsFunc(c.Riders, func(o *Entity) bool { return o.Seat == p.Seat }); i++ {
		p.Seat = c.Seat(i, c.Seats)
	}
	c.Riders = append(c.Riders, p)
	aboard := w.Log.Add(&event.Mount{Entity: p.ID, Carrier: v.ID}, cause)
	if p.Fit() {
		w.SetStance(p, event.Kneeling)
	} else {
		w.Dress(p, v, aboard)
	}
}

// Seat puts a person straight into a seat, as at the start of a mission.
func (w *World) Seat(p, v *Entity, cause event.ID) {
	w.Board(p, v, cause)
	p.Offset = p.Seat
	w.Put(p, v.Axes().ToMap(p.Seat).On(geom.Ground), v.Z+floorM, cause)
}

// Alight takes a rider off his vehicle, to a place and a height.
func (w *World) Alight(p *Entity, at geom.Pos, z float64, cause event.ID) {
	v := p.Carrier
	v.Craft.Riders = slices.DeleteFunc(v.Craft.Riders, func(o *Entity) bool { return o == p })
	p.rider = rider{}
	w.Put(p, at, z, w.Log.Add(&event.Dismount{Entity: p.ID, Carrier: v.ID}, cause))
}

// killBy rolls for what a hit does to the vehicle. A light weapon mostly only stops it.
func (c *Craft) killBy(weapon *Weapon, roll func(dice.Purpose) float64) event.Kill {
	chance := weapon.Damage / c.Toughness
	if c.Armoured {
		chance *= weapon.Pierce
	}
	switch {
	case roll(damageRoll) >= chance:
		return ""
	case c.Immobile || roll(killRoll) < geom.Lerp(0.25, 0.65, weapon.Damage):
		return event.OperationalKill
	}
	return event.MobilityKill
}

func (w *World) damage(v *Entity, kill event.Kill, mishap event.Mishap, by event.Side, cause event.ID) {
	v.Craft.Immobile = true
	v.Craft.Mishap = mishap
	v.ChangedAt = w.Now
	v.Casualty = w.Log.Add(&event.Damage{Entity: v.ID, Kill: kill, At: v.Pos.At(v.Z).Round(), Mishap: mishap}, cause)
	if kill == event.OperationalKill {
		v.Health = event.Killed
		w.hurtRiders(v, w.Values.WreckHurts, by)
	}
}

func (w *World) hurtRiders(v *Entity, chance float64, by event.Side) {
	for _, p := range v.Craft.Riders {
		roll := func(purpose dice.Purpose) float64 { return w.Dice.Roll(int(p.ID), wreckRoll+purpose, int(w.Now)) }
		effect := w.effectOn(p, roll)
		if roll(hitRoll) < chance && effect != event.NoEffect {
			w.hurt(p, effect, by, v.Casualty)
		}
	}
}

// RunDry stops the engines of a helicopter that has no fuel left.
func (w *World) RunDry(v *Entity, cause event.ID) {
	w.damage(v, event.MobilityKill, event.OutOfFuel, "", cause)
}

// Crash brings a damaged helicopter to the ground hard. Nobody lives through it where there is nowhere to get out.
func (w *World) Crash(v *Entity, escapable bool) {
	if v.Fit() {
		w.damage(v, event.OperationalKill, event.Crashed, "", v.Casualty)
	} else if escapable {
		w.hurtRiders(v, w.Values.WreckHurts, "")
	}
	for _, p := range v.Craft.Riders {
		if !escapable && p.Health != event.Killed {
			w.hurt(p, event.Kills, "", v.Casualty)
		}
	}
}

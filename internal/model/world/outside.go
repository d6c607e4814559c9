package world

import (
	"cmp"
	"math"

	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/sea"
	"hotwash/internal/model/terrain"
)

// Outside is the last that another program said of its entity. Between its words, that goes on in a straight line.
// Its owner alone says what harm it has come to.
type Outside struct {
	event.Outside
	Since event.Tick
	// Event is that of the word, or zero before the first.
	Event event.ID
	// Loose is set if its heights are to be believed, and not fitted to our ground.
	Loose bool
}

// Reckon returns where it should be at a time.
func (o *Outside) Reckon(t event.Tick) geom.Vec3 {
	return o.At.Along(o.Velocity, (t - o.Since).Seconds())
}

// Still reports whether it is as good as at rest.
func (o *Outside) Still() bool { return o.Velocity.Dist(geom.Vec3{}) < 0.3 }

// Restate takes up a new word of an entity's state. The carrier may be nil.
func (w *World) Restate(e *Entity, said event.Outside, carrier *Entity, cause event.ID) {
	e.Outside.Outside = said
	e.Outside.Since = w.Now
	e.Outside.Event = cause
	e.Absent = false

	w.changeCarrier(e, carrier, cause)
	switch e.Kind {
	case PersonKind:
		w.restatePerson(e, said, cause)
	case VehicleKind:
		w.restateVehicle(e, said, cause)
	case ShipKind: // she takes it up when the ships next sail
	}
}

func (w *World) changeCarrier(e, carrier *Entity, cause event.ID) {
	if e.Carrier == carrier {
		return
	}
	if e.Carrier != nil {
		w.Log.Add(&event.Dismount{Entity: e.ID, Carrier: e.Carrier.ID}, cause)
	}
	e.Carrier = carrier
	if carrier != nil {
		w.Log.Add(&event.Mount{Entity: e.ID, Carrier: carrier.ID}, cause)
	}
}

func (w *World) restatePerson(e *Entity, said event.Outside, cause event.ID) {
	if said.Health > e.Health {
		w.Strike(e, said.Health != event.Wounded, cause)
		e.Person.Wound.killsAt = 0 // his owner will say if he dies
	} else if e.Fit() {
		w.SetStance(e, said.Stance)
	}
}

func (w *World) restateVehicle(e *Entity, said event.Outside, cause event.ID) {
	switch {
	case said.Health == event.Killed && e.Health != event.Killed:
		w.damage(e, event.OperationalKill, event.Disabled, "", cause)
	case said.Health == event.Wounded && !e.Vehicle.Immobile:
		w.damage(e, event.MobilityKill, event.Disabled, "", cause)
	}
	e.Vehicle.Rotor = 0
	if e.Platform().Flies() && said.Running {
		e.Vehicle.Rotor = 1
	}
}

// Withdraw takes an outside entity off the map.
func (w *World) Withdraw(p *Entity) {
	p.Absent = true
	p.Carrier = nil
	w.Put(p, offMap, 0, p.Created)
}

// Follow moves each outside entity to where it should be now. Call it last in a frame, so that riders keep to their
// seats.
func (w *World) Follow() {
	for _, riding := range [...]bool{false, true} { // carriers move before those who ride them
		for _, e := range w.Outsiders {
			placed := !e.Absent && e.Outside.At != nil && !e.IsShip()
			if placed && riding == (e.Carrier != nil) {
				w.follow(e)
			}
		}
	}
}

func (w *World) follow(e *Entity) {
	o := e.Outside
	at := o.Reckon(w.Now)
	if e.Carrier != nil {
		at = e.Carrier.Axes().ToMap(o.Offset.Flat()).At(e.Carrier.Z + o.Offset.Z)
	}
	to, z := w.settle(e, at)
	facing := geom.Dir(o.HeadingDeg)
	if !e.IsPerson() {
		w.Move(e, to.Vec, z, facing)
		return
	}
	e.Facing = facing
	if to != e.Pos || z != e.Z {
		w.Put(e, to, z, o.Event)
	}
}

// settle fits a place to our ground, which is never quite another program's.
func (w *World) settle(e *Entity, at geom.Vec3) (geom.Pos, float64) {
	const landedM = 1.0
	to := at.Flat().On(geom.Ground)
	if e.Carrier != nil || e.Outside.Loose {
		return to, at.Z
	}
	if e.IsPerson() {
		if b := w.Map.BuildingAt(to.Vec); b != nil {
			storey := math.Round((at.Z - b.Base) / terrain.StoreyM)
			to.Surface = b.Floors[int(geom.Clamp(storey, 0, float64(len(b.Floors)-1)))].Surface
		}
		return to, w.Map.Z(to)
	}

	ground := w.Map.Z(to)
	lowest := ground
	if e.Outside.Still() {
		lowest += landedM
	}
	inTheAir := e.Platform().Flies() && at.Z >= lowest
	if inTheAir || e.Platform().OnlyShown() {
		return to, at.Z
	}
	return to, ground
}

// ride gives a ship the course and the motion that another program last said she had.
func (s *Ship) ride(o *Outside, now event.Tick) {
	const longestS = 0.5 // for which her motion is carried on
	if o.At != nil {
		s.At = o.Reckon(now).Flat()
		s.HeadingDeg = o.HeadingDeg
		s.SpeedMps = o.Velocity.Flat().Len()
	}
	if m := o.Motion; m != nil {
		s.Motion = sea.Motion{WaveM: s.Motion.WaveM, Vel: m[1], Acc: m[2]}
		for i := range m[0] {
			s.Motion.Pos[i] = m[0][i] + geom.Mul(m[1][i], min(longestS, (now-o.Since).Seconds()))
		}
	}
}

// Incoming logs a round that another program fired, and works out what it does to a target of ours. The target may be
// nil.
func (w *World) Incoming(shooter, target *Entity, said event.Outside, cause event.ID) event.ID {
	shooter.Last.Shot = w.Now
	shooter.Arms.fired++
	weapon := cmp.Or(w.Catalog.Weapon(said.Weapon), w.Catalog.SmallArm())
	round := &event.Fire{
		Shooter: shooter.ID,
		Weapon:  weapon.Name,
		Range:   geom.Round(said.At.Dist(said.To), 1),
		Hit:     said.Hit,
		Effect:  event.NoEffect,
		From:    event.Location{Vec3: *said.At},
		To:      event.Location{Vec3: said.To},
	}
	if said.Hit {
		round.Chance = 1 // the other program has rolled for it
	}

	at := terrain.Eye{Vec3: said.To}
	if target != nil {
		round.Target = target.ID
		at = w.Eye(target)
	}
	if target != nil && said.Hit && !said.Later {
		round.Effect, round.Kill = w.harmBy(blowFrom(weapon, shooter, target), target, w.rollerFor(shooter))
	}
	fired := w.Log.Add(round, cause)

	w.suppress(
		shooter,
		weapon.Suppression,
		newBeatenZone(weapon, shooter.Pos.Vec, at),
		Threat{From: w.Eye(shooter), At: w.Now, Event: fired},
	)
	w.harm(target, round.Effect, round.Kill, shooter.Side, fired)
	return fired
}

func blowFrom(weapon *catalog.Weapon, shooter, target *Entity) blow {
	return blowOf(weapon, target.AspectFrom(shooter.Pos.Vec))
}

// Shell has another program's munition go off. It bursts as a grenade, and strikes the target, if there is one, as its
// weapon would.
func (w *World) Shell(target *Entity, said event.Outside, cause event.ID) {
	shell := *w.Catalog.UsualLoadout()[catalog.Grenade]
	shell.Name = event.Shell
	below := said.At.Flat().On(geom.Ground)
	burst := w.detonate(munition{
		entry:    &shell,
		side:     said.Side,
		at:       below,
		aloftM:   max(0, said.At.Z-w.Map.Z(below)-burstHeightM),
		due:      w.Now,
		launched: cause,
	})
	if target == nil || !said.Hit {
		return
	}

	weapon := cmp.Or(w.Catalog.Weapon(said.Weapon), w.Catalog.AntiArmour())
	effect, kill := w.harmBy(blowOf(weapon, ""), target, func(purpose dice.Purpose) float64 {
		return w.Dice.Roll(int(target.ID), purpose, int(burst))
	})
	w.harm(target, effect, kill, said.Side, burst)
}

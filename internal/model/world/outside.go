package world

import (
	"cmp"
	"math"

	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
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
func (w *World) Restate(p *Entity, said event.Outside, carrier *Entity, cause event.ID) {
	o := p.Outside
	o.Since = w.Now
	o.Outside = said
	o.Event = cause
	p.Absent = false
	if p.Carrier != carrier {
		if p.Carrier != nil {
			w.Log.Add(&event.Dismount{Entity: p.ID, Carrier: p.Carrier.ID}, cause)
		}
		p.Carrier = carrier
		if carrier != nil {
			w.Log.Add(&event.Mount{Entity: p.ID, Carrier: carrier.ID}, cause)
		}
	}
	c := p.Craft
	switch {
	case p.IsShip():
	case c == nil && said.Health > p.Health:
		w.hurt(p, map[event.Health]event.Effect{event.Wounded: event.Wounds, event.Killed: event.Kills}[said.Health], "", cause)
		p.diesAt = 0
	case c == nil && p.Fit():
		w.SetStance(p, said.Stance)
	case c != nil && said.Health == event.Killed && p.Health != event.Killed:
		w.damage(p, event.OperationalKill, event.Disabled, "", cause)
	case c != nil && said.Health == event.Wounded && !c.Immobile:
		w.damage(p, event.MobilityKill, event.Disabled, "", cause)
	}
	if p.Craft != nil && p.Craft.Flies {
		p.Craft.Rotor = event.Truth(said.Running)
	}
}

// Withdraw takes an outside entity off the map.
func (w *World) Withdraw(p *Entity) {
	p.Absent = true
	p.Carrier = nil
	w.Put(p, offMap, 0, p.Created)
}

// Follow moves each outside entity to where it should be now. Call it last in a frame, so that riders keep to their seats.
func (w *World) Follow() {
	for _, riding := range [...]bool{false, true} {
		for _, p := range w.Outsiders {
			if !p.Absent && p.Outside.At != nil && !p.IsShip() && riding == (p.Carrier != nil) {
				w.follow(p)
			}
		}
	}
}

func (w *World) follow(p *Entity) {
	o := p.Outside
	at := o.Reckon(w.Now)
	facing := geom.Dir(o.HeadingDeg)
	if c := p.Carrier; c != nil {
		at = c.Axes().ToMap(o.Offset.Flat()).At(c.Z + o.Offset.Z)
	}
	to, z := w.settle(p, at)
	if p.Craft != nil {
		w.Move(p, to.Vec, z, facing)
	} else {
		p.Facing = facing
		if to != p.Pos || z != p.Z {
			w.Put(p, to, z, o.Event)
		}
	}
}

// settle fits a place to our ground, which is never quite another program's.
func (w *World) settle(p *Entity, at geom.Vec3) (geom.Pos, float64) {
	const landedM = 1.0
	to := at.Flat().On(geom.Ground)
	c := p.Craft
	if p.Carrier != nil || p.Outside.Loose || c != nil && c.Plain {
		return to, at.Z
	}
	b := w.Map.BuildingAt(to.Vec)
	if b != nil && c == nil {
		to.Surface = b.Floors[int(geom.Clamp(math.Round((at.Z-b.Base)/terrain.StoreyM), 0, float64(len(b.Floors)-1)))].Surface
	}
	ground := w.Map.Z(to)
	if c == nil || !c.Flies || at.Z < ground+landedM*event.Truth(p.Outside.Still()) {
		return to, ground
	}
	return to, at.Z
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

// Incoming logs a round that another program fired, and works out what it does to a target of ours. The target may be nil.
func (w *World) Incoming(p, target *Entity, said event.Outside, cause event.ID) event.ID {
	weapon := cmp.Or(w.Values.Weapon(said.Weapon), &w.Values.Rifle)
	round := &event.Fire{
		Shooter: p.ID, Weapon: weapon.Name, Range: geom.Round(said.At.Dist(said.To), 1), Chance: event.Truth(said.Hit), Hit: said.Hit, Effect: event.NoEffect, From: *said.At, To: said.To,
	}
	p.FiredAt = w.Now
	p.shots++
	at := terrain.Eye{Vec3: said.To}
	if target != nil {
		round.Target = target.ID
		at = w.Eye(target)
		if said.Hit && !said.Later {
			round.Effect, round.Kill = w.harmBy(weapon, target, func(purpose dice.Purpose) float64 {
				return w.Dice.Roll(int(p.ID), purpose, p.shots)
			})
		}
	}
	fired := w.Log.Add(round, cause)
	w.suppress(p, weapon, at, Threat{w.Eye(p), w.Now, fired})
	w.harm(target, round.Effect, round.Kill, p.Side, fired)
	return fired
}

// Shell has another program's munition go off. It strikes the target, if there is one, as its weapon would, and bursts as a grenade.
func (w *World) Shell(target *Entity, said event.Outside, cause event.ID) {
	on := said.At.Flat().On(geom.Ground)
	burst := w.detonate(munition{kind: event.Shell, side: said.Side, at: on, aloftM: max(0, said.At.Z-w.Map.Z(on)-burstHeightM), due: w.Now, launched: cause})
	if target != nil && said.Hit {
		weapon := cmp.Or(w.Values.Weapon(said.Weapon), &w.Values.Rocket)
		effect, kill := w.harmBy(weapon, target, func(purpose dice.Purpose) float64 {
			return w.Dice.Roll(int(target.ID), purpose, int(burst))
		})
		w.harm(target, effect, kill, said.Side, burst)
	}
}

package world

import (
	"cmp"

	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

const (
	// beatenZoneM is how near to the point of aim someone must be for a round fired at a place to hit them.
	beatenZoneM = 1.5
	// inLineM is how near to its path someone must be to take a round that was meant for another.
	inLineM = 0.4
)

var (
	hitRoll    = dice.PurposeOf("hit")
	armourRoll = dice.PurposeOf("armour")
	woundRoll  = dice.PurposeOf("wound")
	riderRoll  = dice.PurposeOf("rider")
	seatRoll   = dice.PurposeOf("seat")
)

// roller rolls the dice for one round or one burst.
type roller func(dice.Purpose) float64

// rollerFor returns the dice of the round that an entity has just fired.
func (w *World) rollerFor(shooter *Entity) roller {
	return func(purpose dice.Purpose) float64 {
		return w.Dice.Roll(int(shooter.ID), purpose, shooter.Arms.fired)
	}
}

// Fire fires one round at an entity, or with no target at a point. It returns the round's event, and whoever it hurt.
func (w *World) Fire(
	shooter *Entity,
	weapon *catalog.Weapon,
	target *Entity,
	at terrain.Eye,
	cause event.ID,
) (fired event.ID, hurt *Entity) {
	shooter.Last.Shot = w.Now
	shooter.Arms.fired++
	if weapon == shooter.Arms.Heavy && shooter.Arms.HeavyAmmo > 0 {
		shooter.Arms.HeavyAmmo--
	} else {
		shooter.Arms.Ammo--
	}

	from := w.Eye(shooter)
	aim := w.Map.EyeFrom(from.Flat(), at)
	round := &event.Fire{
		Shooter: shooter.ID,
		Weapon:  weapon.Name,
		Range:   geom.Round(from.Dist(aim.Vec3), 1),
		Effect:  event.NoEffect,
		From:    w.Locate(from.Vec3),
		To:      w.Locate(at.Vec3),
	}
	if target != nil {
		round.Target = target.ID
	}

	inTheWay := cmp.Or(w.bystander(shooter, from, aim), target)
	if inTheWay == nil {
		inTheWay = w.inBeatenZone(shooter, at)
	}
	if inTheWay != nil {
		hurt = w.resolve(round, shooter, weapon, inTheWay)
	}
	fired = w.Log.Add(round, cause)

	w.suppress(shooter, weapon, at, Threat{From: w.Map.EyeFrom(at.Flat(), from), At: w.Now, Event: fired})
	if !w.harm(hurt, round.Effect, round.Kill, shooter.Side, fired) {
		return fired, nil
	}
	return fired, hurt
}

// bystander returns a friend or a civilian who is in the path of a round, or nil.
func (w *World) bystander(shooter *Entity, from, to terrain.Eye) *Entity {
	const (
		muzzleM    = 1.5 // nobody so close is fired through
		aboveEyesM = 0.1
	)
	path := geom.Segment{A: from.Flat(), B: to.Flat()}
	box := path.Bounds().Grow(inLineM)
	for _, e := range w.All.Around(box) {
		if !box.Contains(e.Pos.Vec) || !e.Afoot() || e.Side.Opposes(shooter.Side) {
			continue
		}
		if e.Pos.Within(path.A, muzzleM) || path.Dist(e.Pos.Vec) > inLineM {
			continue
		}
		head := w.Eye(e)
		roundZ := geom.Lerp(from.Z, to.Z, path.Share(e.Pos.Vec))
		if roundZ >= e.Z && roundZ <= head.Z+aboveEyesM && w.Map.InLineOfFire(from, head) {
			return e
		}
	}
	return nil
}

func (w *World) inBeatenZone(shooter *Entity, at terrain.Eye) *Entity {
	for e := range w.Near(at.Flat(), beatenZoneM) {
		if e != shooter && e.Afoot() && w.Map.Floor(e.Pos.Surface) == at.Floor {
			return e
		}
	}
	return nil
}

// resolve rolls for a round against whatever is in its way, fills in its event, and returns what it ends in.
func (w *World) resolve(round *event.Fire, shooter *Entity, weapon *catalog.Weapon, target *Entity) *Entity {
	round.Cover = geom.Round(w.Cover(w.Eye(shooter), w.Body(target)), 2)
	round.Chance = Shot{
		Weapon:        weapon,
		Skill:         shooter.Training.Skill,
		Suppression:   shooter.Suppression(),
		RangeM:        round.Range,
		Cover:         round.Cover,
		Gloom:         1 - w.Light(shooter),
		Shooter:       shooter.Stance,
		Target:        target.Stance,
		ShooterMoving: w.Moving(shooter),
		TargetMoving:  w.Moving(target),
		AtArea:        round.Target != target.ID,
		AtVehicle:     !target.IsPerson(),
	}.Chance(w.Values)

	roll := w.rollerFor(shooter)
	round.Hit = roll(hitRoll) < round.Chance
	if !round.Hit {
		return target
	}
	if !target.IsPerson() {
		_, round.Kill = w.harmBy(weapon, target, roll)
		rider := w.riderHit(target.Vehicle, roll)
		if round.Kill != "" || rider == nil {
			return target
		}
		target = rider
	}
	if round.Target != target.ID {
		round.Struck = target.ID
	}
	round.Effect = w.effectOn(target, roll)
	return target
}

// riderHit returns the passenger whom a round reaches through a vehicle's side, or nil.
func (w *World) riderHit(v *Vehicle, roll roller) *Entity {
	if v.Platform.Armoured || len(v.Riders) == 0 || roll(riderRoll) >= w.Values.RiderHit {
		return nil
	}
	return v.Riders[int(roll(seatRoll)*float64(len(v.Riders)))]
}

// harmBy rolls for what a hit does to a person or to a vehicle.
func (w *World) harmBy(weapon *catalog.Weapon, target *Entity, roll roller) (event.Effect, event.Kill) {
	switch {
	case target.Outside != nil || target.IsShip() || target.Health == event.Killed:
		return event.NoEffect, ""
	case target.IsPerson():
		return w.effectOn(target, roll), ""
	default:
		return event.NoEffect, target.Vehicle.killBy(weapon, roll)
	}
}

// effectOn rolls for what a hit does to a person.
func (w *World) effectOn(e *Entity, roll roller) event.Effect {
	switch {
	case e.Health == event.Killed || e.Outside != nil:
		return event.NoEffect
	case roll(armourRoll) < e.Training.Armour:
		return event.NoEffect
	case roll(woundRoll) < w.Values.Kills:
		return event.Kills
	case e.Health == event.Wounded:
		return event.NoEffect
	default:
		return event.Wounds
	}
}

// harm brings about what harmBy rolled, and reports whether there was any.
func (w *World) harm(target *Entity, effect event.Effect, kill event.Kill, by event.Side, cause event.ID) bool {
	switch {
	case kill != "":
		w.damage(target, kill, event.Hit, by, cause)
	case effect != event.NoEffect:
		w.hurt(target, effect, by, cause)
	default:
		return false
	}
	return true
}

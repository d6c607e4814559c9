package world

import (
	"cmp"
	"slices"

	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

const (
	// beatenWidthM is how near to its beaten zone someone must be for a round that is not aimed at him to hit him.
	beatenWidthM = 1.5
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
		Flight:  weapon.FlightS(from.Dist(aim.Vec3)),
		From:    w.Locate(from.Vec3),
		To:      w.Locate(at.Vec3),
	}
	if target != nil {
		round.Target = target.ID
	}
	shot := Shot{
		Weapon:        weapon,
		Skill:         shooter.Training.Skill,
		Suppression:   shooter.Unsteadiness(),
		Haste:         w.haste(shooter),
		RangeM:        round.Range,
		Gloom:         1 - w.LightAt(shooter, at.Flat()),
		Shooter:       shooter.Stance,
		ShooterMoving: w.Moving(shooter) && shooter.IsPerson(),
	}
	origin := w.Map.EyeFrom(at.Flat(), from)
	zone := newBeatenZone(weapon, origin.Flat(), at)

	first := cmp.Or(w.bystander(shooter, from, aim), target)
	struck := w.rollToHit(round, shooter, shot, w.inTheWay(shooter, first, zone))
	if struck != nil {
		hurt = w.resolveHit(round, shooter, weapon, struck)
	}
	fired = w.Log.Add(round, cause)

	threat := Threat{From: origin, At: w.Now, Event: fired}
	w.suppress(shooter, shot.Weight(w.Values), zone, threat)
	if target != nil && target.isArmourWeakerThan(weapon) {
		target.Last.Piercing = threat
	}
	if weapon.Shell != "" && (target == nil || target.IsPerson()) {
		w.burstShell(shooter, weapon, at, round, fired)
	}
	if round.Flight > 0 {
		w.missiles = append(w.missiles, missile{
			round: round, fired: fired, by: shooter.Side, target: hurt,
			due: w.Now + event.TickAt(round.Flight),
		})
		return fired, nil
	}
	if !w.harm(hurt, round.Effect, round.Kill, shooter.Side, fired) {
		return fired, nil
	}
	return fired, hurt
}

func (e *Entity) isArmourWeakerThan(weapon *catalog.Weapon) bool {
	return !e.IsPerson() && e.Platform().Armoured && !e.Platform().IsProofAgainst(weapon.Pierce)
}

// missile is a slow round on its way. What it will do has been rolled already.
type missile struct {
	round *event.Fire
	fired event.ID
	by    event.Side
	// target is what it ends in, or nil if it misses.
	target *Entity
	due    event.Tick
}

func (w *World) landMissiles() {
	due := func(m missile) bool { return m.due <= w.Now }
	for _, m := range w.missiles {
		if due(m) && m.target != nil && m.canStillHarm() {
			w.harm(m.target, m.round.Effect, m.round.Kill, m.by, m.fired)
		}
	}
	w.missiles = slices.DeleteFunc(w.missiles, due)
}

// canStillHarm is false if something else has done as much to its target while it flew.
func (m missile) canStillHarm() bool {
	switch {
	case m.target.Health == event.Killed:
		return false
	case m.target.IsPerson():
		return m.target.Health == event.Fit || m.round.Effect == event.Kills
	default:
		return !m.target.Immobile() || m.round.Kill == event.OperationalKill
	}
}

// inTheWay lists those whom a round may hit: the first, if that is not nil, and then a few others in its beaten zone.
// So fire along a line of men does more than fire at its front.
func (w *World) inTheWay(shooter, first *Entity, zone beatenZone) []*Entity {
	const most = 4
	var all []*Entity
	if first != nil {
		all = append(all, first)
	}
	for e := range w.Near(zone.aim.Flat(), zone.reachM(beatenWidthM)) {
		isAnother := e != shooter && e != first && e.Afoot()
		// He picks his moment for an aimed shot, so that no friend or civilian beside his target is hit.
		isAtRisk := first == nil || e.Side.Opposes(shooter.Side)
		if isAnother && isAtRisk && len(all) < most && zone.Dist(e.Pos.Vec) <= beatenWidthM && w.isLevelWith(zone, e) {
			all = append(all, e)
		}
	}
	return all
}

// rollToHit returns the one of some people whom a round hits, or nil. It records the chance that it would hit any of
// them, and the cover of the first.
func (w *World) rollToHit(round *event.Fire, shooter *Entity, shot Shot, inTheWay []*Entity) (struck *Entity) {
	roll := w.rollerFor(shooter)(hitRoll)
	from := w.Eye(shooter)
	for i, e := range inTheWay {
		shot.Cover = geom.Round(w.Cover(from, w.Body(e)), 2)
		shot.Target = e.Stance
		shot.TargetMoving = w.Moving(e)
		shot.TargetRunning = shot.TargetMoving && e.IsPerson() && e.Person.Running
		shot.SideOn = e.isSideOnTo(w.Where(e, shooter))
		shot.AtArea = round.Target != e.ID
		shot.AtVehicle = !e.IsPerson()
		shot.AtDrone = e.IsDrone()
		if i == 0 {
			round.Cover = shot.Cover
		}
		round.Chance = geom.Round(geom.Lerp(round.Chance, 1, shot.Chance(w.Values)), 5)
		if struck == nil && roll < round.Chance {
			struck = e
		}
	}
	round.Hit = struck != nil
	return struck
}

// resolveHit rolls for what a hit does, fills in the round's event, and returns what the round ends in.
func (w *World) resolveHit(round *event.Fire, shooter *Entity, weapon *catalog.Weapon, target *Entity) *Entity {
	roll := w.rollerFor(shooter)
	if !target.IsPerson() {
		if target.IsArmoured() {
			round.Aspect = target.AspectFrom(w.Where(target, shooter))
		}
		_, round.Kill = w.harmBy(blowOf(weapon, round.Aspect), target, roll)
		rider := w.riderHit(target.Vehicle, roll)
		if round.Kill != "" || rider == nil {
			return target
		}
		target = rider
	}
	if round.Target != target.ID {
		round.Struck = target.ID
	}
	round.Effect = w.effectOn(target, target.Training.Armour, roll)
	return target
}

// bystander returns a friend or a civilian who is in the path of a round, or nil.
func (w *World) bystander(shooter *Entity, from, to terrain.Eye) *Entity {
	const (
		muzzleM    = 1.5 // nobody so close is fired through
		aboveEyesM = 0.1
	)
	path := geom.Segment{A: from.Flat(), B: to.Flat()}
	box := path.Bounds().Grow(inLineM)
	for e := range w.All.Around(box, Everyone) {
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

// riderHit returns the passenger whom a round reaches through a vehicle's side, or nil.
func (w *World) riderHit(v *Vehicle, roll roller) *Entity {
	if v.Platform.Armoured || len(v.Riders) == 0 || roll(riderRoll) >= w.Values.RiderHit {
		return nil
	}
	return v.Riders[int(roll(seatRoll)*float64(len(v.Riders)))]
}

// blow is what a hit brings to bear.
type blow struct {
	// damage and pierce are a weapon's, or a munition's.
	damage, pierce float64
	// aspect is the side of a vehicle that it falls on. It is empty from above, from below and for splinters.
	aspect event.Aspect
	// direct is set if no body armour is of use against it.
	direct bool
}

func blowOf(weapon *catalog.Weapon, aspect event.Aspect) blow {
	return blow{damage: weapon.Damage, pierce: weapon.Pierce, aspect: aspect}
}

// harmBy rolls for what a hit does to a person or to a vehicle.
func (w *World) harmBy(b blow, target *Entity, roll roller) (event.Effect, event.Kill) {
	switch {
	case target.Outside != nil || target.IsShip() || target.Health == event.Killed:
		return event.NoEffect, ""
	case target.IsPerson() && b.direct:
		return w.effectOn(target, 0, roll), ""
	case target.IsPerson():
		return w.effectOn(target, target.Training.Armour, roll), ""
	default:
		return event.NoEffect, target.Vehicle.killBy(b, roll)
	}
}

// effectOn rolls for what a hit does to a person, whose armour stops a share of such hits.
func (w *World) effectOn(e *Entity, armour float64, roll roller) event.Effect {
	switch {
	case e.Health == event.Killed || e.Outside != nil:
		return event.NoEffect
	case roll(armourRoll) < armour:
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

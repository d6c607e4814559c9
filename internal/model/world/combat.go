package world

import (
	"cmp"
	"math"

	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

const (
	// beatenZoneM is how near to the point of aim someone must be for a round fired at a place to hit them.
	beatenZoneM = 1.5
	// inLineM is how near to its path someone must be to take a round that was meant for another.
	inLineM = 0.4
	// darkestAim is the share of its range that a weapon is good for in total darkness.
	darkestAim = 0.4
)

var (
	hitRoll    = dice.PurposeOf("hit")
	armourRoll = dice.PurposeOf("armour")
	woundRoll  = dice.PurposeOf("wound")
	riderRoll  = dice.PurposeOf("rider")
	seatRoll   = dice.PurposeOf("seat")
)

// Body returns a person as sight lines meet them.
func (w *World) Body(p *Entity) terrain.Body {
	return terrain.Body{Feet: terrain.Eye{Vec3: p.Pos.At(p.Z), Floor: w.Map.Floor(p.Pos.Surface)}, Stance: p.Stance}
}

// Eye returns where a person sees from.
func (w *World) Eye(p *Entity) terrain.Eye { return w.Body(p).Head() }

// Cover returns the share of a body that is protected from an eye.
func (w *World) Cover(from terrain.Eye, b terrain.Body) float64 {
	shown := w.Map.Shown(from, b)
	if b.Feet.Floor == nil && w.Map.Wooded(b.Feet.Flat()) {
		shown *= 1 - w.Values.TreeCover
	}
	return 1 - float64(shown)
}

// Shot is everything that the chance of a hit depends on.
type Shot struct {
	Weapon                      *Weapon
	Skill, Suppression          float64
	RangeM, Cover               float64
	Shooter, Target             event.Stance
	ShooterMoving, TargetMoving bool
	AtArea, AtVehicle           bool
	// Gloom is the share of his daytime sight that the shooter lacks.
	Gloom float64
}

// Chance is the combat calculator: the chance that one round hits.
func (v *Values) Chance(s Shot) float64 {
	far := s.RangeM / s.Weapon.HalfRangeM / geom.Lerp(1, darkestAim, s.Gloom)
	chance := s.Weapon.Accuracy / (1 + geom.Mul(far, far)) * s.Skill * v.Aim[s.Shooter] * (1 - s.Cover)
	chance *= geom.Lerp(1, v.AimSuppressed, s.Suppression)
	size := v.Target[s.Target]
	if s.TargetMoving {
		size *= v.TargetMoving
	}
	chance *= geom.Lerp(1, size, min(1, s.RangeM/v.CloseRangeM))
	if s.AtVehicle {
		chance *= v.VehicleSize
	}
	if s.ShooterMoving {
		chance *= v.AimMoving
	}
	if s.AtArea {
		chance *= v.AimArea
	}
	return geom.Round(min(1, chance), 5)
}

// Fire fires one round at an entity, or with no target at a point. It returns the round's event, and whoever it hurt.
func (w *World) Fire(p *Entity, weapon *Weapon, target *Entity, at terrain.Eye, cause event.ID) (fired event.ID, hurt *Entity) {
	from := w.Eye(p)
	aim := w.Map.EyeFrom(from.Flat(), at)
	p.FiredAt = w.Now
	p.shots++
	if weapon == p.Heavy {
		p.HeavyAmmo--
	} else {
		p.Ammo--
	}
	round := &event.Fire{
		Shooter: p.ID, Weapon: weapon.Name, Range: geom.Round(from.Dist(aim.Vec3), 1),
		Effect: event.NoEffect, From: from.Round(), To: at.Round(),
	}
	if target != nil {
		round.Target = target.ID
	}
	hurt = cmp.Or(w.bystander(p, from, aim), target)
	if hurt == nil {
		hurt = w.inBeatenZone(p, at)
	}
	if hurt != nil {
		hurt = w.resolve(round, p, weapon, hurt)
	}
	fired = w.Log.Add(round, cause)
	w.suppress(p, weapon, at, Threat{w.Map.EyeFrom(at.Flat(), from), w.Now, fired})
	if !w.harm(hurt, round.Effect, round.Kill, p.Side, fired) {
		return fired, nil
	}
	return fired, hurt
}

// harmBy rolls for what a hit does to a person or to a vehicle.
func (w *World) harmBy(weapon *Weapon, target *Entity, roll func(dice.Purpose) float64) (event.Effect, event.Kill) {
	switch {
	case target.Outside != nil || target.IsShip() || target.Health == event.Killed:
		return event.NoEffect, ""
	case target.Craft != nil:
		return event.NoEffect, target.Craft.killBy(weapon, roll)
	}
	return w.effectOn(target, roll), ""
}

// harm brings that about, and reports whether there was any.
func (w *World) harm(target *Entity, effect event.Effect, kill event.Kill, by event.Side, cause event.ID) bool {
	if kill != "" {
		w.damage(target, kill, event.Hit, by, cause)
	} else if effect != event.NoEffect {
		w.hurt(target, effect, by, cause)
	}
	return kill != "" || effect != event.NoEffect
}

// bystander returns a friend or a civilian who is in the path of a round, or nil.
func (w *World) bystander(shooter *Entity, from, to terrain.Eye) *Entity {
	const muzzleM = 1.5 // nobody so close is fired through
	path := geom.Segment{A: from.Flat(), B: to.Flat()}
	box := path.Bounds().Grow(inLineM)
	for _, p := range w.Around(box) {
		if !box.Contains(p.Pos.Vec) || !p.Afoot() || p.Side.Opposes(shooter.Side) || p.Pos.Within(path.A, muzzleM) || path.Dist(p.Pos.Vec) > inLineM {
			continue
		}
		head := w.Eye(p)
		z := geom.Lerp(from.Z, to.Z, path.Share(p.Pos.Vec))
		if z >= p.Z && z <= head.Z+0.1 && w.Map.Sight(from, head) > 0 {
			return p
		}
	}
	return nil
}

func (w *World) inBeatenZone(shooter *Entity, at terrain.Eye) *Entity {
	for p := range w.Near(at.Flat(), beatenZoneM) {
		if p != shooter && p.Afoot() && w.Map.Floor(p.Pos.Surface) == at.Floor {
			return p
		}
	}
	return nil
}

// resolve rolls for the round against whatever is in its way, and returns what it ends in.
func (w *World) resolve(round *event.Fire, p *Entity, weapon *Weapon, target *Entity) *Entity {
	round.Cover = geom.Round(w.Cover(w.Eye(p), w.Body(target)), 2)
	round.Chance = w.Values.Chance(Shot{
		Weapon: weapon, Skill: p.Skill, Suppression: p.Suppression, RangeM: round.Range, Cover: round.Cover, Gloom: 1 - w.Light(p),
		Shooter: p.Stance, Target: target.Stance, ShooterMoving: w.Moving(p), TargetMoving: w.Moving(target),
		AtArea: round.Target != target.ID, AtVehicle: target.Craft != nil,
	})
	roll := func(purpose dice.Purpose) float64 { return w.Dice.Roll(int(p.ID), purpose, p.shots) }
	round.Hit = roll(hitRoll) < round.Chance
	if !round.Hit {
		return target
	}
	if c := target.Craft; c != nil {
		_, round.Kill = w.harmBy(weapon, target, roll)
		if round.Kill != "" || c.Armoured || len(c.Riders) == 0 || roll(riderRoll) >= w.Values.RiderHit {
			return target
		}
		target = c.Riders[int(roll(seatRoll)*float64(len(c.Riders)))]
	}
	if round.Target != target.ID {
		round.Struck = target.ID
	}
	round.Effect = w.effectOn(target, roll)
	return target
}

// effectOn rolls for what a hit does to a person.
func (w *World) effectOn(p *Entity, roll func(dice.Purpose) float64) event.Effect {
	switch {
	case p.Health == event.Killed || p.Outside != nil || roll(armourRoll) < p.Armour:
		return event.NoEffect
	case roll(woundRoll) < w.Values.Kills:
		return event.Kills
	case p.Health == event.Wounded:
		return event.NoEffect
	}
	return event.Wounds
}

// suppress shakes those near the point of aim, and a little the rest of a building that is hit.
func (w *World) suppress(shooter *Entity, weapon *Weapon, at terrain.Eye, threat Threat) {
	v := w.Values
	building := at.Building()
	if building == threat.From.Building() {
		building = nil
	}
	reach := v.SuppressionM
	if building != nil {
		reach = max(reach, 2*building.Place.Radius)
	}
	for p := range w.Near(at.Flat(), reach) {
		if p.Side == shooter.Side || !p.Fit() {
			continue
		}
		share := 0.0
		feet := w.Body(p).Feet
		d := p.Pos.Dist(at.Flat())
		if d < v.SuppressionM && feet.Floor == at.Floor && math.Abs(p.Z-at.Z) < terrain.StoreyM {
			share = 1 - d/(2*v.SuppressionM)
			p.Threat = threat
		} else if building != nil && feet.Building() == building && p.Suppression < v.BuildingMost {
			share = v.BuildingShare
		}
		p.shake(geom.Mul(share, weapon.Suppression))
	}
}

// shake adds to a person's suppression. A vehicle and those aboard have nowhere to duck.
func (p *Entity) shake(by float64) {
	if p.Afoot() {
		p.Suppression = min(1, p.Suppression+by)
	}
}

// Recover lets a person's suppression fade for a while.
func (w *World) Recover(p *Entity, elapsed event.Tick) {
	const strainS = 60.0 // how long being under fire stays with him
	p.Strain = geom.Lerp(p.Strain, p.Suppression, elapsed.Seconds()/strainS)
	p.Suppression = max(0, p.Suppression-w.Values.Recovery*float64(elapsed)/float64(event.Second))
}

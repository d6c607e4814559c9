package world

import (
	"math"

	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/terrain"
)

// beatenZoneM is how near to the point of aim someone must be for a round fired at a place to hit them.
const beatenZoneM = 1.5

var (
	hitRoll    = geom.PurposeOf("hit")
	armourRoll = geom.PurposeOf("armour")
	woundRoll  = geom.PurposeOf("wound")
)

// Body returns a person as sight lines meet them.
func (w *World) Body(p *Person) terrain.Body {
	return terrain.Body{Feet: terrain.Eye{Vec3: p.Pos.At(p.Z), Floor: w.Map.Floor(p.Pos.Surface)}, Stance: p.Stance}
}

// Eye returns where a person sees from.
func (w *World) Eye(p *Person) terrain.Eye { return w.Body(p).Head() }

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
	AtArea                      bool
}

// Chance is the combat calculator: the chance that one round hits.
func (v *Values) Chance(s Shot) float64 {
	far := s.RangeM / s.Weapon.HalfRangeM
	chance := s.Weapon.Accuracy / (1 + geom.Mul(far, far)) * s.Skill * v.Aim[s.Shooter] * (1 - s.Cover)
	chance *= geom.Lerp(1, v.AimSuppressed, s.Suppression)
	size := v.Target[s.Target]
	if s.TargetMoving {
		size *= v.TargetMoving
	}
	chance *= geom.Lerp(1, size, min(1, s.RangeM/v.CloseRangeM))
	if s.ShooterMoving {
		chance *= v.AimMoving
	}
	if s.AtArea {
		chance *= v.AimArea
	}
	return geom.Round(min(1, chance), 5)
}

// Fire fires one round at a person, or with no target at a point. It returns the round's event, and whoever it hurt.
func (w *World) Fire(p, target *Person, at terrain.Eye, cause event.ID) (fired event.ID, hurt *Person) {
	from, inLine := w.Eye(p), target
	p.Ammo, p.FiredAt, p.shots = p.Ammo-1, w.Now, p.shots+1
	round := &event.Fire{
		Shooter: p.ID, Weapon: p.Weapon.Name, Range: geom.Round(from.Dist(at.Vec3), 1),
		Effect: event.NoEffect, From: from.Round(), To: at.Round(),
	}
	if target != nil {
		round.Target = target.ID
	} else {
		inLine = w.inBeatenZone(p.Side, at)
	}
	if inLine != nil {
		w.resolve(round, p, inLine)
	}
	fired = w.Log.Add(round, cause)
	w.suppress(p, at, Threat{from, w.Now, fired})
	if round.Effect == event.NoEffect {
		return fired, nil
	}
	w.hurt(inLine, round.Effect, fired)
	return fired, inLine
}

func (w *World) inBeatenZone(shooter event.Side, at terrain.Eye) *Person {
	for p := range w.Near(at.Flat(), beatenZoneM) {
		if p.Side != shooter && p.Fit() && w.Map.Floor(p.Pos.Surface) == at.Floor {
			return p
		}
	}
	return nil
}

// resolve rolls for the round against the person in its way.
func (w *World) resolve(round *event.Fire, p, target *Person) {
	round.Cover = geom.Round(w.Cover(w.Eye(p), w.Body(target)), 2)
	round.Chance = w.Values.Chance(Shot{
		Weapon: p.Weapon, Skill: p.Skill, Suppression: p.Suppression, RangeM: round.Range, Cover: round.Cover,
		Shooter: p.Stance, Target: target.Stance, ShooterMoving: w.Moving(p), TargetMoving: w.Moving(target), AtArea: round.Target == 0,
	})
	roll := func(purpose geom.Purpose) float64 { return w.Dice.Roll(int(p.ID), purpose, p.shots) }
	if round.Hit = roll(hitRoll) < round.Chance; !round.Hit {
		return
	}
	if round.Target == 0 {
		round.Struck = target.ID
	}
	switch {
	case roll(armourRoll) < target.Armour:
	case roll(woundRoll) < w.Values.Kills:
		round.Effect = event.Kills
	default:
		round.Effect = event.Wounds
	}
}

func (w *World) hurt(p *Person, effect event.Effect, cause event.ID) {
	p.Health, p.Suppression = event.Wounded, 0
	if effect == event.Kills {
		p.Health = event.Killed
	}
	p.Stance, p.ChangedAt = event.Prone, w.Now
	p.Casualty = w.Log.Add(&event.Casualty{Entity: p.ID, Health: p.Health, At: p.Pos.At(p.Z).Round()}, cause)
}

// suppress shakes those near the point of aim, and a little the rest of a building that is hit.
func (w *World) suppress(shooter *Person, at terrain.Eye, threat Threat) {
	v, building := w.Values, at.Building()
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
		share, feet := 0.0, w.Body(p).Feet
		if d := p.Pos.Dist(at.Flat()); d < v.SuppressionM && feet.Floor == at.Floor && math.Abs(p.Z-at.Z) < terrain.StoreyM {
			share, p.Threat = 1-d/(2*v.SuppressionM), threat
		} else if building != nil && feet.Building() == building && p.Suppression < v.BuildingMost {
			share = v.BuildingShare
		}
		p.Suppression = min(1, p.Suppression+geom.Mul(share, shooter.Weapon.Suppression))
	}
}

// Recover lets a person's suppression fade for a while.
func (w *World) Recover(p *Person, elapsed event.Tick) {
	p.Suppression = max(0, p.Suppression-w.Values.Recovery*float64(elapsed)/float64(event.Second))
}

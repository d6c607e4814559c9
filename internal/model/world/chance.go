package world

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// darkestAim is the share of its range that a weapon is good for in total darkness.
const darkestAim = 0.4

// Shot is everything that the chance of a hit depends on.
type Shot struct {
	Weapon                      *catalog.Weapon
	Skill, Suppression          float64
	RangeM, Cover               float64
	Shooter, Target             event.Stance
	ShooterMoving, TargetMoving bool
	AtArea, AtVehicle           bool
	// Gloom is the share of his daytime sight that the shooter lacks.
	Gloom float64
}

// Chance is the combat calculator: the chance that one round hits.
func (s Shot) Chance(v *catalog.Values) float64 {
	halfRanges := s.RangeM / s.Weapon.HalfRangeM / geom.Lerp(1, darkestAim, s.Gloom)
	chance := s.Weapon.Accuracy / (1 + geom.Mul(halfRanges, halfRanges))
	chance *= s.Skill
	chance *= v.Aim[s.Shooter]
	chance *= 1 - s.Cover
	chance *= geom.Lerp(1, v.AimSuppressed, s.Suppression)

	// At very close range, it does not matter how small the target makes himself.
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

// Body returns a person as sight lines meet them.
func (w *World) Body(e *Entity) terrain.Body {
	feet := terrain.Eye{Vec3: e.Pos.At(e.Z), Floor: w.Map.Floor(e.Pos.Surface)}
	return terrain.Body{Feet: feet, Stance: e.Stance}
}

// Eye returns where an entity sees from.
func (w *World) Eye(e *Entity) terrain.Eye { return w.Body(e).Head() }

// Cover returns the share of a body that is protected from fire from a point. What only hides him is no cover.
func (w *World) Cover(from terrain.Eye, b terrain.Body) float64 {
	shown := w.Map.Unshielded(from, b)
	if b.Feet.Floor == nil && w.Map.Wooded(b.Feet.Flat()) {
		shown *= 1 - w.Values.TreeCover
	}
	return 1 - float64(shown) // the conversion keeps the product above from being fused with this
}

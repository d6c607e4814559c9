package world

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// darkestAim is the share of its range that a weapon is good for in total darkness.
const darkestAim = 0.4

// droneSize is how easy a mark a drone makes, next to a standing man.
const droneSize = 0.04

// Shot is everything that the chance of a hit depends on.
type Shot struct {
	Weapon                      *catalog.Weapon
	Skill, Suppression          float64
	RangeM, Cover               float64
	Shooter, Target             event.Stance
	ShooterMoving, TargetMoving bool
	TargetRunning               bool
	AtArea, AtVehicle, AtDrone  bool
	// SideOn is set if the target has his side to the shooter.
	SideOn bool
	// Haste is 1 for a shooter who has just halted, and 0 once he has a rest for his weapon and knows the range.
	Haste float64
	// Gloom is the share of his daytime sight that the shooter lacks.
	Gloom float64
}

// Chance is the combat calculator: the chance that one round hits.
func (s Shot) Chance(v *catalog.Values) float64 {
	halfRanges := s.halfRanges(v)
	chance := s.Weapon.Accuracy * v.Aim[s.Shooter] / (1 + geom.Mul(halfRanges, halfRanges))
	// Across a room, it hardly matters what he fires or how he holds it.
	farness := min(1, s.RangeM/v.CloseRangeM)
	chance = geom.Lerp(1, chance, farness)
	chance *= s.Skill
	chance *= 1 - s.Cover
	chance *= geom.Lerp(1, v.AimSuppressed, s.Suppression)

	// At very close range, it does not matter how small the target makes himself.
	chance *= geom.Lerp(1, s.targetSize(v), farness)

	switch {
	case s.AtDrone:
		chance *= droneSize
	case s.AtVehicle:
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

// halfRanges returns the range, counted in the distances at which this shooter's chance halves.
func (s Shot) halfRanges(v *catalog.Values) float64 {
	halfRangeM := s.Weapon.HalfRangeM * geom.Lerp(1, darkestAim, s.Gloom)
	if s.ShooterMoving {
		return s.RangeM / (halfRangeM * v.AimMovingRange)
	}
	return s.RangeM / (halfRangeM * geom.Lerp(1, v.AimHastyRange, s.Haste))
}

// haste returns how far a shooter is from having settled into his position, from 1 as he halts down to 0.
func (w *World) haste(shooter *Entity) float64 {
	if !shooter.IsPerson() || shooter.Arms.Weapon.IsServed() { // its gun is on a mount
		return 0
	}
	return max(0, 1-(w.Now-shooter.Last.Step).Seconds()/w.Values.SettlingS)
}

// targetSize returns how easy a mark the target makes, next to a man who stands still in the open.
func (s Shot) targetSize(v *catalog.Values) float64 {
	size := v.Target[s.Target]
	if s.Target == event.Prone && s.SideOn {
		size = min(1, size*v.TargetFromFlank)
	}
	switch {
	case s.TargetRunning:
		size *= v.TargetRunning
	case s.TargetMoving:
		size *= v.TargetMoving
	}
	if s.AtVehicle { // even a turret is a fair mark
		return size
	}

	// Cover counts again here, because the little that shows above it is also hard to aim at.
	const plentyShown = 0.8
	shown := min(1, (1-s.Cover)/plentyShown)
	return geom.Mul(size*shown, shown)
}

// Weight returns the suppression that the round adds to a man in the open at its point of aim. Rounds that go wide
// frighten less, though they need not come as close to frighten as to hit.
func (s Shot) Weight(v *catalog.Values) float64 {
	const frightensFurther = 2.5
	wide := s.halfRanges(v) / frightensFurther
	steadiness := geom.Lerp(1, v.AimSuppressed, s.Suppression)
	return s.Weapon.Suppression * steadiness / (1 + geom.Mul(wide, wide))
}

// Body returns an entity as sight lines meet it.
func (w *World) Body(e *Entity) terrain.Body {
	feet := terrain.Eye{Vec3: e.Pos.At(e.Z), Floor: w.Map.Floor(e.Pos.Surface)}
	return terrain.Body{Feet: feet, Stance: e.Stance, IsVehicle: e.Kind == VehicleKind && !e.Platform().Flies()}
}

// Eye returns where an entity sees from.
func (w *World) Eye(e *Entity) terrain.Eye {
	if !e.IsPerson() {
		return w.Body(e).Head()
	}
	return terrain.Eye{Vec3: e.Pos.At(e.Z + terrain.EyeHeightM(e.Stance)), Floor: w.Map.Floor(e.Pos.Surface)}
}

// Cover returns the share of a body that is protected from fire from a point. What only hides him is no cover.
func (w *World) Cover(from terrain.Eye, b terrain.Body) float64 {
	shown := w.Map.Unshielded(from, b)
	if shown > 0 {
		shown = geom.Lerp(1, shown, w.Values.PartialCover)
	}
	const throughASlit = 0.4
	switch {
	case b.Feet.Floor != nil:
	case w.Map.BunkerAt(b.Feet.Flat()) != nil && !b.Feet.Flat().Within(from.Flat(), w.Values.CloseRangeM):
		shown *= throughASlit
	case w.Map.Wooded(b.Feet.Flat()):
		shown *= 1 - w.Values.TreeCover
	}
	return 1 - float64(shown) // the conversion keeps the product above from being fused with this
}

package terrain

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// A line of sight to a body is tested at three heights: head, chest and legs. bodyShares gives the share of the body
// that each height stands for.
var (
	bodyHeightsM = [...][3]float64{
		event.Standing: {1.6, 1.2, 0.5},
		event.Kneeling: {1.1, 0.75, 0.3},
		event.Prone:    {0.35, 0.25, 0.15},
	}
	bodyShares = [3]float64{0.25, 0.45, 0.3}
	// For a vehicle, the three are its turret, its hull and its wheels or tracks.
	vehicleHeightsM = [3]float64{2.4, 1.25, 0.6}
)

// Body is a person or a ground vehicle, as sight lines meet them.
type Body struct {
	Feet      Eye
	Stance    event.Stance
	IsVehicle bool
}

// BodyAt returns a body in a stance at a position.
func (m *Map) BodyAt(p geom.Pos, s event.Stance) Body { return Body{Feet: m.EyeAt(p, 0), Stance: s} }

// VehicleAt returns the body of a ground vehicle at a point.
func (m *Map) VehicleAt(p geom.Vec) Body {
	return Body{Feet: Eye{Vec3: p.At(m.Height(p))}, IsVehicle: true}
}

// Head returns where the person sees from.
func (b Body) Head() Eye { return b.part(0) }

func (b Body) part(i int) Eye {
	if b.IsVehicle {
		return b.Feet.Raised(vehicleHeightsM[i])
	}
	return b.Feet.Raised(bodyHeightsM[b.Stance][i])
}

// EyeHeightM returns how far above his feet a person sees from.
func EyeHeightM(s event.Stance) float64 { return bodyHeightsM[s][0] }

// What a ray is traced for. These are the values of the parameters named bullet.
const (
	forSight  = false
	forBullet = true
)

// Shown returns the share of a body that can be seen from an eye.
func (m *Map) Shown(from Eye, b Body) float64 { return m.shareOf(from, b, forSight) }

// Unshielded returns the share of a body that a bullet or a splinter from a point could reach, seen or not.
func (m *Map) Unshielded(from Eye, b Body) float64 { return m.shareOf(from, b, forBullet) }

func (m *Map) shareOf(from Eye, b Body, bullet bool) float64 {
	reached := 0.0
	for i, share := range bodyShares {
		if m.clarity(from, b.part(i), bullet) > 0 {
			reached += share
		}
	}
	return reached
}

// Shelter returns the feature that is between an eye and someone who is outdoors, or "" if he is in plain view.
func (m *Map) Shelter(from Eye, b Body) Feature {
	const chest = 1
	return m.Screen(from, b.part(chest))
}

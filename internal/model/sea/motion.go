package sea

import (
	"math"

	"hotwash/internal/base/geom"
)

// The six degrees of freedom of a ship. The first three are in metres. The rest are in radians, and follow the
// right-hand rule. freedoms is their count.
const (
	Surge = iota
	Sway
	Heave
	Roll
	Pitch
	Yaw
	freedoms
)

// Names holds the name of each degree of freedom.
var Names = [freedoms]string{"surge", "sway", "heave", "roll", "pitch", "yaw"}

// Motion is how a ship moves about her steady course at one moment.
type Motion struct {
	// WaveM is the height of the sea amidships.
	WaveM         float64
	Pos, Vel, Acc [freedoms]float64
}

// rise returns the vertical component of a set of velocities or accelerations at a point of the ship. The point is
// given as in a deck plan: X to starboard, Y ahead and Z up.
func rise(rates *[freedoms]float64, at geom.Vec3) float64 {
	return rates[Heave] - geom.Mul(at.X, rates[Roll]) - geom.Mul(at.Y, rates[Pitch])
}

// Rise returns the vertical velocity of a point of the ship.
func (m *Motion) Rise(at geom.Vec3) float64 { return rise(&m.Vel, at) }

// Lift returns the vertical acceleration of a point of the ship.
func (m *Motion) Lift(at geom.Vec3) float64 { return rise(&m.Acc, at) }

// Tipping returns how near the deck's motion is to tipping over someone who stands at a point. He tips at 1 or more. He
// is modelled as a rigid block, after Graham (Naval Engineers Journal 102(2), 1990).
func (m *Motion) Tipping(feet geom.Vec3) float64 {
	const (
		heightM = 0.9  // the height of his centre of gravity
		stance  = 0.25 // half the width of his stance, divided by heightM
	)
	sideways := m.Acc[Sway] + geom.Mul(feet.Y, m.Acc[Yaw]) - geom.Mul(feet.Z+heightM, m.Acc[Roll])
	lateral := geom.Mul(heightM/3, m.Acc[Roll]) - sideways - geom.Mul(Gravity, m.Pos[Roll])
	return math.Abs(lateral) / (stance * max(0.1, Gravity+m.Lift(feet)))
}

// Phasor is the amplitude and the phase of one motion, for each metre of a wave's amplitude.
type Phasor struct{ Re, Im float64 }

// Amplitude returns the phasor's magnitude.
func (p Phasor) Amplitude() float64 { return geom.Vec{X: p.Re, Y: p.Im}.Len() }

func (p Phasor) scale(k float64) Phasor { return Phasor{geom.Mul(p.Re, k), geom.Mul(p.Im, k)} }

// plus returns p + k*q.
func (p Phasor) plus(q Phasor, k float64) Phasor {
	return Phasor{p.Re + geom.Mul(q.Re, k), p.Im + geom.Mul(q.Im, k)}
}

// leading returns the phasor multiplied by i, which leads it by a quarter of a period.
func (p Phasor) leading() Phasor { return Phasor{-p.Im, p.Re} }

// Response gives a ship's response amplitude operators: her motion in a regular wave of a frequency, met at an angle
// (see AngleToWaves) and a speed.
type Response interface {
	At(frequency, angleDeg, speedMps float64) [freedoms]Phasor
}

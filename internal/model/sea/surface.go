package sea

import (
	"iter"
	"math"

	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// ChangeS is how long one sea takes to give way to the next.
const ChangeS = 30.0

// Surface is the sea at every place and time. It is determined by a seed and by the list of seas that have been set.
type Surface struct {
	dice   dice.Dice
	trains []train
}

// train is the waves of one sea, which starts to build at fromS.
type train struct {
	event.Sea
	fromS float64
	waves []Wave
}

// Wave is a regular wave. Its height at point p and time t is AmplitudeM cos(Frequency t - Number·p + Phase).
type Wave struct {
	AmplitudeM, Frequency, Phase float64
	// Number is the wave vector. It points the way that the wave runs, and is in radians a metre.
	Number  geom.Vec
	fromDeg float64
}

func (w *Wave) angleTo(headingDeg float64) float64 { return AngleToWaves(headingDeg, w.fromDeg) }

// Angle returns the wave's phase at a place and a time.
func (w *Wave) Angle(at geom.Vec, t float64) float64 {
	return geom.Mul(w.Frequency, t) - w.Number.Dot(at) + w.Phase
}

// NewSurface returns the surface of a sea that has always been running.
func NewSurface(s event.Sea, seed int64) *Surface {
	surface := &Surface{dice: dice.Dice{Seed: seed}}
	surface.Change(s, math.Inf(-1))
	return surface
}

// Change starts a change to another sea at time t, which must be no earlier than the last change.
func (s *Surface) Change(to event.Sea, t float64) {
	next := train{Sea: to, fromS: t}
	for _, w := range wavesOf(to, s.dice, len(s.trains)) {
		next.waves = append(next.waves, Wave{
			AmplitudeM: w.AmplitudeM,
			Frequency:  w.Frequency,
			Phase:      w.PhaseDeg / geom.Degrees,
			Number:     geom.Dir(w.FromDeg).Scale(-w.Frequency * w.Frequency / Gravity),
			fromDeg:    w.FromDeg,
		})
	}
	s.trains = append(s.trains, next)
}

// Sea returns the last sea that has begun to build by a time.
func (s *Surface) Sea(t float64) event.Sea {
	i := len(s.trains) - 1
	for s.trains[i].fromS > t {
		i--
	}
	return s.trains[i].Sea
}

// running yields each train that is running at a time, with the share of its height that it has.
// The squares of the shares add up to one, so that the sea neither dips nor swells on the way from one to the next.
func (s *Surface) running(t float64) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for i, left := len(s.trains)-1, 1.0; ; i-- {
			built := (t - s.trains[i].fromS) / ChangeS
			if built >= 1 {
				yield(i, left)
				return
			}
			if built > 0 {
				sin, cos := geom.SinCos(math.Pi / 2 * built * built * (3 - geom.Mul(2, built)))
				if !yield(i, left*sin) {
					return
				}
				left *= cos
			}
		}
	}
}

// Waves yields every wave at a time, at the height that it then has.
func (s *Surface) Waves(t float64) iter.Seq[Wave] {
	return func(yield func(Wave) bool) {
		for i, share := range s.running(t) {
			for _, w := range s.trains[i].waves {
				w.AmplitudeM *= share
				if !yield(w) {
					return
				}
			}
		}
	}
}

// Height returns how far the surface is above its mean.
func (s *Surface) Height(at geom.Vec, t float64) (z float64) {
	for w := range s.Waves(t) {
		_, cos := geom.SinCos(w.Angle(at, t))
		z += geom.Mul(w.AmplitudeM, cos)
	}
	return z
}

var gustRoll = dice.PurposeOf("gust")

// Wind returns a mean wind with its gusts, which reach about an eighth of its speed.
func (s *Surface) Wind(mean geom.Vec, t float64) geom.Vec {
	const gustShare = 0.04
	gust := 1.0
	for i, periodS := range [...]float64{17, 43, 127} {
		sin, _ := geom.SinCos(2 * math.Pi * (t/periodS + s.dice.Roll(0, gustRoll, i)))
		gust += geom.Mul(gustShare, sin)
	}
	return mean.Scale(gust)
}

// AngleToWaves returns the angle at which waves from one direction meet a ship on a heading: 0 from ahead, 90 from
// port, up to 360.
func AngleToWaves(headingDeg, fromDeg float64) float64 {
	return math.Mod(math.Mod(headingDeg-fromDeg, 360)+360, 360)
}

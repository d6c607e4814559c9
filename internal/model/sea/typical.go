package sea

import (
	"math"

	"hotwash/internal/base/geom"
)

// A ship that runs with the sea keeps pace with its groups of waves. She then meets so few in three hours that
// her motion can be a tenth more or less than the spectrum says, by chance alone.

const (
	typicalS = 3 * 3600.0
	// typicalWithin is how far a variance may be from its expected value, as a share of it. mostRerolls is the most new
	// phases that are tried to achieve that.
	typicalWithin = 0.02
	mostRerolls   = 20 * bands
)

// signals holds a number for each motion, each velocity and the wave itself.
type signals [2*freedoms + 1]float64

// encounter is one wave as a ship meets it. parts holds its phasor in each signal, scaled so that the squared
// amplitudes of all the waves add up to 1.
type encounter struct {
	frequency, phase float64
	parts            [len(signals{})]Phasor
}

// MakeTypical redraws the random phases of some waves, until three hours on the ship's present course have the
// statistics of the spectrum. It changes nothing if they already do, or if the waves were listed one by one. Call it at
// time zero.
func (s *Ship) MakeTypical() {
	train := &s.Surface.trains[0]
	if train.Waves != nil || s.Record != nil {
		return
	}
	all := s.encounters(train.waves)
	var excess signals
	for i := range all {
		excess = excess.plus(beats(all, i, all[i].phase), 0.5)
	}
	for n := 0; n < mostRerolls && len(all) > 0 && excess.worst() > typicalWithin; n++ {
		i := n * 67 % len(all) // this stride visits every band, in a scattered order
		turn := geom.Mul(2*math.Pi, s.Surface.dice.Roll(-1, phaseRoll, n))
		next := excess.plus(beats(all, i, all[i].phase), -1).plus(beats(all, i, all[i].phase+turn), 1)
		if next.size() < 0.97*excess.size() {
			excess = next
			all[i].phase += turn
			train.waves[i].Phase += turn
		}
	}
	s.Motion = s.waveMotion(0)
}

func (s *Ship) encounters(waves []Wave) []encounter {
	all := make([]encounter, len(waves))
	responses := s.retune(0, 0).now
	var variance signals
	for i := range waves {
		w, e := &waves[i], &all[i]
		e.frequency = w.Frequency - w.Number.Dot(s.Velocity())
		e.phase = w.Angle(s.At, 0)
		e.parts[2*freedoms] = Phasor{Re: w.AmplitudeM}
		for j, r := range responses[i] {
			e.parts[j] = r.scale(w.AmplitudeM)
			e.parts[freedoms+j] = r.leading().scale(w.AmplitudeM * e.frequency)
		}
		for j, p := range e.parts {
			variance[j] += p.timesConjugate(p).Re
		}
	}
	for i := range all {
		for j, p := range all[i].parts {
			all[i].parts[j] = p.scale(1 / math.Sqrt(variance[j]+1e-12))
		}
	}
	return all
}

// timesConjugate returns p times the complex conjugate of q.
func (p Phasor) timesConjugate(q Phasor) Phasor { return p.scale(q.Re).plus(p.leading(), -q.Im) }

// beats returns what one wave, with a phase, adds to each variance by beating slowly with the others.
func beats(all []encounter, i int, phase float64) (added signals) {
	const slowest = 50 // faster beats average out
	for j := range all {
		other := &all[j]
		sense := math.Copysign(1, all[i].frequency*all[j].frequency)
		half := geom.Mul(all[i].frequency-geom.Mul(sense, other.frequency), typicalS/2)
		if j == i || math.Abs(half) > slowest {
			continue
		}
		sin, cos := geom.SinCos(phase - geom.Mul(sense, other.phase) + half)
		mean := Phasor{cos, -sin}.scale(2 * sinc(half))
		for k, p := range &other.parts {
			added[k] += all[i].parts[k].timesConjugate(Phasor{p.Re, sense * p.Im}).timesConjugate(mean).Re
		}
	}
	return added
}

func (a signals) plus(b signals, k float64) signals {
	for i := range a {
		a[i] += geom.Mul(b[i], k)
	}
	return a
}

func (a signals) worst() (most float64) {
	for _, v := range a {
		most = max(most, math.Abs(v))
	}
	return most
}

func (a signals) size() (squares float64) {
	for _, v := range a {
		squares += geom.Mul(v, v)
	}
	return squares
}

package sea

import (
	"math"

	"hotwash/internal/base/geom"
)

// A ship's responses are recomputed once her heading has changed by retuneDeg or her speed by retuneMps, but at most
// once in retuneS. They then ease to their new values with the time constant easeS, so that her motion has no jump.
const (
	retuneS   = 2.0
	retuneDeg = 1.0
	retuneMps = 0.1
	easeS     = 2.0
)

// tuning caches a ship's response to each wave of one train, with the heading, speed and time for which it was
// computed.
type tuning struct {
	now, wanted               [][freedoms]Phasor
	headingDeg, speedMps, atS float64
}

// retune brings the ship's responses to a train up to date. stepS is the time since the last call.
func (s *Ship) retune(train int, stepS float64) *tuning {
	for len(s.tunings) <= train {
		s.tunings = append(s.tunings, nil)
	}
	waves := s.Surface.trains[train].waves
	t := s.tunings[train]
	if t == nil {
		t = &tuning{now: make([][freedoms]Phasor, len(waves)), wanted: make([][freedoms]Phasor, len(waves))}
		s.tunings[train] = t
		s.tune(t, waves)
		t.atS = math.Inf(-1) // there is nothing to ease from
		copy(t.now, t.wanted)
		return t
	}

	hasTurned := math.Abs(math.Remainder(s.HeadingDeg-t.headingDeg, 360)) > retuneDeg
	hasChangedSpeed := math.Abs(s.SpeedMps-t.speedMps) > retuneMps
	if s.NowS-t.atS >= retuneS && (hasTurned || hasChangedSpeed) {
		s.tune(t, waves)
	}
	if s.NowS-t.atS < 8*easeS {
		t.ease(min(1, stepS/easeS))
	}
	return t
}

// tune works out her responses to some waves at her present course and speed.
func (s *Ship) tune(t *tuning, waves []Wave) {
	t.headingDeg = s.HeadingDeg
	t.speedMps = s.SpeedMps
	t.atS = s.NowS
	for i := range waves {
		t.wanted[i] = s.Response.At(waves[i].Frequency, waves[i].angleTo(s.HeadingDeg), s.SpeedMps)
	}
}

// ease moves the responses some share of the way to those that are wanted.
func (t *tuning) ease(share float64) {
	for i := range t.now {
		for j, wanted := range &t.wanted[i] {
			t.now[i][j] = t.now[i][j].scale(1-share).plus(wanted, share)
		}
	}
}

// waveMotion returns the ship's motion in the waves. Each wave's phase is taken at her present position, so she meets
// it at the encounter frequency whatever her course and speed have been.
func (s *Ship) waveMotion(stepS float64) (m Motion) {
	if s.Record != nil {
		return s.Record.At(s.NowS)
	}
	velocity := s.Velocity()
	for train, share := range s.Surface.running(s.NowS) {
		responses := s.retune(train, stepS).now
		waves := s.Surface.trains[train].waves
		for i := range waves {
			w := &waves[i]
			sin, cos := geom.SinCos(w.Angle(s.At, s.NowS))
			sin = sin * share * w.AmplitudeM
			cos = geom.Mul(cos*share, w.AmplitudeM)
			encounterFreq := w.Frequency - w.Number.Dot(velocity)
			m.WaveM += cos
			for j, r := range &responses[i] {
				pos := geom.Mul(r.Re, cos) - geom.Mul(r.Im, sin)
				m.Pos[j] += pos
				m.Vel[j] -= geom.Mul(encounterFreq, geom.Mul(r.Re, sin)+geom.Mul(r.Im, cos))
				m.Acc[j] -= geom.Mul(encounterFreq*encounterFreq, pos)
			}
		}
	}
	return m
}

package sea

import (
	"math"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// UsualLimits are a helicopter's limits of deck motion, unless its mission gives others. The angles are those quoted
// for the deck of an FFG-7 frigate.
var UsualLimits = event.DeckLimits{RollDeg: 8, PitchDeg: 3, RiseMps: 2, WindKnots: 45, CalmS: 6}

// Reading is the motion of a deck and the wind over it, in the terms that DeckLimits uses.
type Reading struct{ RollDeg, PitchDeg, RiseMps, WindKnots float64 }

// Read returns the reading at a ship's landing spot. Pilots, the display and the review all use this function, so that
// they agree.
func Read(p event.ShipPose) Reading {
	return Reading{
		RollDeg:   float64(p.Roll) / 100,
		PitchDeg:  float64(p.Pitch) / 100,
		RiseMps:   float64(p.Rise) / 100,
		WindKnots: float64(p.Wind) / 100,
	}
}

// Within reports whether the reading keeps to some limits.
func (r Reading) Within(l event.DeckLimits) bool {
	isLevel := math.Abs(r.RollDeg) <= l.RollDeg && math.Abs(r.PitchDeg) <= l.PitchDeg
	return isLevel && math.Abs(r.RiseMps) <= l.RiseMps && r.WindKnots <= l.WindKnots
}

// Peak returns the greatest absolute value of each field over some readings.
func Peak(readings []Reading) (p Reading) {
	for _, r := range readings {
		p = Reading{
			RollDeg:   max(p.RollDeg, math.Abs(r.RollDeg)),
			PitchDeg:  max(p.PitchDeg, math.Abs(r.PitchDeg)),
			RiseMps:   max(p.RiseMps, math.Abs(r.RiseMps)),
			WindKnots: max(p.WindKnots, r.WindKnots),
		}
	}
	return p
}

// Pose returns the ship as a frame stores her, with the motion of her landing spot and the wind over it.
func (s *Ship) Pose(spot geom.Vec3, wind geom.Vec) event.ShipPose {
	hundredths := func(v float64) int32 { return int32(math.Round(v * 100)) }
	m := &s.Motion
	deck := s.Deck()
	knots, off := s.RelativeWind(wind)
	kinetic, potential := s.Energy(m)
	return event.ShipPose{
		Spot:      event.SpotAt(deck.Origin),
		Heading:   hundredths(deck.Level().Forward.Heading()) % 36000,
		Roll:      hundredths(m.Pos[Roll] * geom.Degrees),
		Pitch:     hundredths(m.Pos[Pitch] * geom.Degrees),
		Rise:      hundredths(m.Rise(spot)),
		Lift:      hundredths(m.Lift(spot)),
		Speed:     hundredths(s.SpeedMps / geom.Knot),
		Wind:      hundredths(knots),
		WindOff:   int32(math.Round(off)),
		Kinetic:   int32(math.Round(kinetic / 1000)),
		Potential: int32(math.Round(potential / 1000)),
	}
}

// Period is a stretch of time.
type Period struct{ From, To event.Tick }

// Holds reports whether a time is in the period.
func (p Period) Holds(t event.Tick) bool { return t >= p.From && t <= p.To }

// CalmPeriods returns each period in which the readings stay within the limits for at least l.CalmS. The readings are a
// frame apart, and the first is at start.
func CalmPeriods(readings []Reading, start event.Tick, l event.DeckLimits) (periods []Period) {
	from := start
	for i, r := range readings {
		now := start + event.Tick(i)*event.TicksPerFrame
		last := len(periods) - 1
		switch {
		case !r.Within(l):
			from = now + event.TicksPerFrame
		case last >= 0 && periods[last].From == from:
			periods[last].To = now
		case (now - from).Seconds() >= l.CalmS:
			periods = append(periods, Period{from, now})
		}
	}
	return periods
}

// ShareWithin returns the share of the time for which the ship would keep within some limits on a steady course. It
// treats roll, pitch and the spot's vertical velocity as independent normal variables, and the wind as steady.
func (s *Ship) ShareWithin(l event.DeckLimits, headingDeg, speedMps float64, spot geom.Vec3, wind geom.Vec) float64 {
	if geom.Dir(headingDeg).Scale(speedMps).Dist(wind) > l.WindKnots*geom.Knot {
		return 0
	}
	rms, riseMps := s.Spread(headingDeg, speedMps, spot)
	roll := withinSigmas(l.RollDeg / geom.Degrees / rms[Roll])
	pitch := withinSigmas(l.PitchDeg / geom.Degrees / rms[Pitch])
	rise := withinSigmas(l.RiseMps / riseMps)
	return roll * pitch * rise
}

// withinSigmas returns the chance that a normal variable is within so many standard deviations, to about four places
// (Winitzki, 2008).
func withinSigmas(n float64) float64 {
	const (
		a       = 0.147
		certain = 10
	)
	x2 := min(n, certain) * min(n, certain) / 2
	return math.Sqrt(1 - geom.Exp(-x2*(4/math.Pi+geom.Mul(a, x2))/(1+geom.Mul(a, x2))))
}

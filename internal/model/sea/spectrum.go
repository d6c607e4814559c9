// Package sea models waves, and how ships move in them. docs/sea.md is its manual.
//
// A sea is a sum of regular waves. Each wave moves a ship according to her Response, at the frequency with which she
// meets it. A Ship adds her steering and any outside forces to that motion. A ship's axes are x to the bow, y to port
// and z up.
package sea

import (
	"math"

	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// Gravity in m/s², and the density of sea water in kg/m³.
const (
	Gravity = 9.81
	density = 1025.0
)

// The bounds on a sea that a user describes.
const (
	MaxHeightM = 20.0
	MinPeriodS = 2.0
	MaxPeriodS = 30.0
)

// State is one of NATO's sea states for the open North Atlantic (STANAG 4194).
type State struct{ HeightM, upToM, PeriodS, WindKnots float64 }

// States lists the sea states by number. The standard gives no period for the first two and no mean for the last, so
// those figures are Hotwash's own.
var States = [...]State{
	{HeightM: 0, upToM: 0, PeriodS: 7.5, WindKnots: 0},
	{HeightM: 0.05, upToM: 0.1, PeriodS: 7.5, WindKnots: 3},
	{HeightM: 0.3, upToM: 0.5, PeriodS: 7.5, WindKnots: 8.5},
	{HeightM: 0.88, upToM: 1.25, PeriodS: 7.5, WindKnots: 13.5},
	{HeightM: 1.88, upToM: 2.5, PeriodS: 8.8, WindKnots: 19},
	{HeightM: 3.25, upToM: 4, PeriodS: 9.7, WindKnots: 24.5},
	{HeightM: 5, upToM: 6, PeriodS: 12.4, WindKnots: 37.5},
	{HeightM: 7.5, upToM: 9, PeriodS: 15, WindKnots: 51.5},
	{HeightM: 11.5, upToM: 14, PeriodS: 16.4, WindKnots: 59.5},
	{HeightM: 16, upToM: math.Inf(1), PeriodS: 20, WindKnots: 66},
}

// StateOf returns the number of the sea state that has waves of a significant height.
func StateOf(heightM float64) (n int) {
	for heightM > States[n].upToM {
		n++
	}
	return n
}

// OfState returns the long-crested Bretschneider sea of a sea state.
func OfState(n int, fromDeg float64) event.Sea {
	return event.Sea{
		HeightM:  States[n].HeightM,
		PeriodS:  States[n].PeriodS,
		FromDeg:  fromDeg,
		Spectrum: event.Bretschneider,
	}
}

// A spectrum is cut into bands of equal width on a logarithmic scale, from lowestBand to highestBand times its modal
// frequency.
const (
	bands       = 192
	lowestBand  = 0.55
	highestBand = 5.0
)

var (
	frequencyRoll = dice.PurposeOf("wave frequency")
	phaseRoll     = dice.PurposeOf("wave phase")
)

// shape returns a spectrum's density, not normalised, at x times its modal frequency.
func shape(s event.Spectrum, x float64) float64 {
	const peakedness = 3.3
	d := geom.Pow(x, -5) * geom.Exp(-1.25*geom.Pow(x, -4))
	if s != event.JONSWAP {
		return d
	}
	width := 0.07
	if x > 1 {
		width = 0.09
	}
	off := (x - 1) / width
	return d * geom.Pow(peakedness, geom.Exp(-off*off/2))
}

// wavesOf returns a sea's regular waves: one for each band, at a random frequency in it so that their sum never
// repeats.
func wavesOf(s event.Sea, dice dice.Dice, n int) []event.Wave {
	if s.Waves != nil || s.HeightM == 0 {
		return s.Waves
	}
	waves := make([]event.Wave, bands)
	energy := 0.0
	for i := range waves {
		x := lowestBand * geom.Pow(
			highestBand/lowestBand,
			(float64(i)+geom.Lerp(0.15, 0.85, dice.Roll(n, frequencyRoll, i)))/bands,
		)
		share := geom.Mul(shape(s.Spectrum, x), x) // a band's width goes with its frequency
		energy += share
		waves[i] = event.Wave{
			FromDeg:    s.FromDeg + geom.Mul(s.SpreadDeg, spreadOf(i)),
			Frequency:  2 * math.Pi * x / s.PeriodS,
			AmplitudeM: math.Sqrt(share),
			PhaseDeg:   360 * dice.Roll(n, phaseRoll, i),
		}
	}
	for i := range waves {
		waves[i].AmplitudeM *= s.HeightM / math.Sqrt(8*energy)
	}
	return waves
}

// spreadOf returns the i-th term of a sequence from -1 to 1, any short run of which has a cosine-squared distribution.
// It takes a golden-ratio sequence, and inverts the cumulative distribution by bisection.
func spreadOf(i int) float64 {
	_, share := math.Modf(geom.Mul(float64(i), math.Phi) + 0.5)
	lo, hi := -1.0, 1.0
	for range 20 {
		mid := geom.Lerp(lo, hi, 0.5)
		if geom.Mul(0.5, mid+1+geom.Sin(math.Pi*mid)/math.Pi) < share {
			lo = mid
		} else {
			hi = mid
		}
	}
	return lo
}

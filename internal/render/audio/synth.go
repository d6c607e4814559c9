// Package audio is what an exercise sounds like. Every sound is synthesised here,
// and mixed for two ears at a place. It knows of no device.
package audio

import (
	"math"
	"sync"

	"hotwash/internal/base/dice"
)

// Rate is samples a second.
const Rate = 44_100

// clip is a sound, and the distance at which it is half as loud as at its source.
type clip struct {
	samples []float32
	halfM   float64
}

type library struct{ rifle, gun, cannon, blast, door, squelch, rotor, engine *clip }

var clips = sync.OnceValue(func() library {
	return library{
		rifle:   report(0.45, 150, 0.035, 0.55, 25),
		gun:     report(0.45, 105, 0.045, 0.45, 30),
		cannon:  report(1.6, 55, 0.2, 0.2, 120),
		blast:   report(2, 42, 0.3, 0.1, 90),
		door:    report(0.2, 190, 0.012, 0.06, 2),
		squelch: squelch(),
		rotor:   rotor(),
		engine:  engine(),
	}
})

// synthesise calls a function for each sample, with its time and some white noise.
func synthesise(seconds, halfM float64, wave func(t, noise float64) float64) *clip {
	c := &clip{make([]float32, int(seconds*Rate)), halfM}
	for i := range c.samples {
		c.samples[i] = float32(wave(float64(i)/Rate, 2*dice.Dice{}.Roll(0, 0, i)-1))
	}
	return c
}

func tone(hz, t float64) float64 { return math.Sin(2 * math.Pi * hz * t) }

// report is a crack of noise, a thump beneath it, and an echo. Brightness runs from 0 to 1.
func report(seconds, thumpHz, decayS, brightness, halfM float64) *clip {
	var crack, echo float64
	return synthesise(seconds, halfM, func(t, noise float64) float64 {
		crack += brightness * (noise - crack)
		echo += 0.05 * (noise - echo)
		return ((0.9*crack+0.5*tone(thumpHz, t))*math.Exp(-t/decayS) + 0.7*echo*math.Exp(
			-t/(4*decayS),
		)) * (1 - t/seconds)
	})
}

// squelch is a radio's click, hiss and pip.
func squelch() *clip {
	return synthesise(0.16, 1, func(t, noise float64) float64 {
		if t > 0.1 {
			return 0.12 * tone(1250, t) * math.Sin(math.Pi*(t-0.1)/0.06)
		}
		return noise * (0.3*math.Exp(-t/0.004) + 0.05)
	})
}

// rotor and engine have whole numbers of beats in their second, so that they repeat without a click.
func rotor() *clip {
	const bladesHz = 17
	var wash float64
	return synthesise(1, 45, func(t, noise float64) float64 {
		wash += 0.08 * (noise - wash)
		slap := math.Exp(-6 * math.Mod(t*bladesHz, 1))
		return slap*(1.3*wash+0.35*tone(4*bladesHz, t)) + 0.25*wash + 0.012*tone(2900, t)
	})
}

func engine() *clip {
	return synthesise(1, 10, func(t, noise float64) float64 {
		return (0.2*tone(46, t) + 0.12*tone(92, t) + 0.06*tone(138, t) + 0.02*noise) * (1 + 0.3*tone(23, t))
	})
}

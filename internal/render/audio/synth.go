// Package audio makes the sound of an exercise. It synthesises every sound, and mixes them in stereo for a listener at
// a position. It does not open an audio device.
package audio

import (
	"math"
	"sync"

	"hotwash/internal/base/dice"
)

// Rate is the sample rate, in samples a second.
const Rate = 44_100

// clip is a sound, and the distance at which it is half as loud as at its source.
type clip struct {
	samples     []float32
	halfVolumeM float64
}

type library struct{ rifle, gun, cannon, blast, mortar, door, squelch, rotor, drone, engine *clip }

var clips = sync.OnceValue(func() library {
	return library{
		rifle:   bang{seconds: 0.45, thumpHz: 150, decayS: 0.035, brightness: 0.55, halfVolumeM: 25}.clip(),
		gun:     bang{seconds: 0.45, thumpHz: 105, decayS: 0.045, brightness: 0.45, halfVolumeM: 30}.clip(),
		cannon:  bang{seconds: 1.6, thumpHz: 55, decayS: 0.2, brightness: 0.2, halfVolumeM: 120}.clip(),
		blast:   bang{seconds: 2, thumpHz: 42, decayS: 0.3, brightness: 0.1, halfVolumeM: 90}.clip(),
		mortar:  bang{seconds: 0.8, thumpHz: 80, decayS: 0.08, brightness: 0.08, halfVolumeM: 60}.clip(),
		door:    bang{seconds: 0.2, thumpHz: 190, decayS: 0.012, brightness: 0.06, halfVolumeM: 2}.clip(),
		squelch: squelch(),
		rotor:   rotor(),
		drone:   drone(),
		engine:  engine(),
	}
})

// synthesise calls a function for each sample, with its time and some white noise.
func synthesise(seconds, halfVolumeM float64, wave func(t, noise float64) float64) *clip {
	c := &clip{make([]float32, int(seconds*Rate)), halfVolumeM}
	for i := range c.samples {
		noise := 2*dice.Dice{}.Roll(0, 0, i) - 1
		c.samples[i] = float32(wave(float64(i)/Rate, noise))
	}
	return c
}

func tone(hz, t float64) float64 { return math.Sin(2 * math.Pi * hz * t) }

// bang describes a sudden sound: a crack of noise, a thump beneath it, and an echo. brightness runs from 0 to 1.
type bang struct{ seconds, thumpHz, decayS, brightness, halfVolumeM float64 }

func (b bang) clip() *clip {
	var crack, echo float64
	return synthesise(b.seconds, b.halfVolumeM, func(t, noise float64) float64 {
		crack += b.brightness * (noise - crack)
		echo += 0.05 * (noise - echo)
		directDecay := math.Exp(-t / b.decayS)
		echoDecay := math.Exp(-t / (4 * b.decayS))
		fadeOut := 1 - t/b.seconds
		return ((0.9*crack+0.5*tone(b.thumpHz, t))*directDecay + 0.7*echo*echoDecay) * fadeOut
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

// rotor is the beat of a helicopter's blades. Like engine, it lasts one second and uses only whole frequencies, so that
// it loops without a click.
func rotor() *clip {
	const bladesHz = 17
	var wash float64
	return synthesise(1, 45, func(t, noise float64) float64 {
		wash += 0.08 * (noise - wash)
		slap := math.Exp(-6 * math.Mod(t*bladesHz, 1))
		return slap*(1.3*wash+0.35*tone(4*bladesHz, t)) + 0.25*wash + 0.012*tone(2900, t)
	})
}

// drone is the whine of four small rotors, which are never quite in tune.
func drone() *clip {
	return synthesise(1, 25, func(t, noise float64) float64 {
		whine := 0.0
		for _, hz := range [...]float64{212, 217, 223, 226} {
			whine += 0.04*tone(hz, t) + 0.025*tone(2*hz, t) + 0.015*tone(3*hz, t)
		}
		return whine + 0.01*noise
	})
}

func engine() *clip {
	return synthesise(1, 10, func(t, noise float64) float64 {
		return (0.2*tone(46, t) + 0.12*tone(92, t) + 0.06*tone(138, t) + 0.02*noise) * (1 + 0.3*tone(23, t))
	})
}

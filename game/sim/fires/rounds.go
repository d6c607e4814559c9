package fires

import (
	"math"

	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
)

// This file is where each round falls, and when.

var (
	errorRoll   = dice.PurposeOf("laying error")
	scatterRoll = dice.PurposeOf("scatter")
)

// spreadM returns how far a mission's rounds scatter from where the guns are laid.
func (d *Direction) spreadM(m *mission) float64 {
	const widerForArtillery = 1.5
	if m.guns.delivery == catalog.Artillery {
		return geom.Mul(widerForArtillery, d.world.Values.MortarSpreadM)
	}
	return d.world.Values.MortarSpreadM
}

// firstError rolls for how far off the guns are laid at first. A planned target has no such error. Nor has smoke or a
// flare that someone can see the place for, as near enough is good enough.
func (d *Direction) firstError(m *mission) geom.Vec {
	if m.planned || m.Use != catalog.Bomb && m.observer != 0 {
		return geom.Vec{}
	}
	return d.rollOffset(m, errorRoll, 2*d.spreadM(m))
}

// rollOffset picks a point within a distance. It adds up two errors, so that most are nearer than half of that.
func (d *Direction) rollOffset(m *mission, purpose dice.Purpose, furthestM float64) geom.Vec {
	const mostRolls = 1 << 15
	roll := func(n int) float64 {
		return d.world.Dice.Roll(int(m.Caller), purpose, m.number*mostRolls+4*m.fired+n)
	}
	oneError := func(n int) geom.Vec { return geom.Dir(360 * roll(n)).Scale(furthestM / 2 * math.Sqrt(roll(n+1))) }
	return oneError(0).Add(oneError(2))
}

// aimPoint returns where the n-th round for effect is aimed. They are spread along a line, and over an area.
func aimPoint(target *terrain.Place, n int) geom.Vec {
	const (
		golden    = 0.618034 // which spreads any number of them evenly
		goldenDeg = 137.5
		// Their scatter covers an area of this radius anyway.
		coveredM = 20.0
	)
	_, share := math.Modf(0.5 + geom.Mul(golden, float64(n)))
	if target.Path != nil {
		return target.Path.At(share * target.Path.Len())
	}
	return target.At.Along(geom.Dir(goldenDeg*float64(n)), max(0, target.Radius-coveredM)*math.Sqrt(share))
}

// flightS returns how long a round is in the air. The gunner is nil for a battery.
func (m *mission) flightS(gunner *world.Entity) float64 {
	const upAndDownS = 15.0
	if gunner == nil {
		return min(batteryFlightS, m.guns.delayS/2)
	}
	return upAndDownS + gunner.Arms.Heavy.FlightS(gunner.Pos.Dist(m.Target.At.Vec))
}

// fire sends one round, from the next of the tubes if there are any.
func (d *Direction) fire(m *mission, tubes []*world.Entity, aim geom.Vec) {
	bomb := world.Bomb{
		Munition: m.munition(),
		Aim:      aim,
		Falls:    aim.Add(m.off).Add(d.rollOffset(m, scatterRoll, d.spreadM(m))),
	}
	if m.guns.isOffMap() {
		bomb.By, bomb.Battery = d.world.Entity(m.Caller), m.guns.name
		bomb.FlightS = m.flightS(nil)
	} else {
		bomb.By = tubes[m.fired%len(tubes)]
		bomb.FlightS = m.flightS(bomb.By)
	}

	m.guns.draw(m.Use)
	d.world.Lob(bomb, m.last)
	m.fired++
	m.lastLands = max(m.lastLands, d.world.Now+event.TickAt(bomb.FlightS))
}

// intervalS returns the time to the next round. A number of rounds is fired as fast as can be. Fire that lasts a time
// is fired at the sustained rate or, if it is smoke or light, only as fast as keeps that going.
func (d *Direction) intervalS(m *mission, tubes []*world.Entity) float64 {
	const (
		// A screen is built with its first few rounds. After those, there are always so many clouds in it.
		buildsWith = 3
		clouds     = 5
		overlaps   = 0.85
	)
	isTimed := m.Lasts > 0 && !m.Final
	switch {
	case isTimed && m.Rounds > 0:
		return max(d.rateS(tubes, false), m.Lasts.Seconds()/float64(m.Rounds))
	case m.Use == catalog.Flare:
		return geom.Mul(overlaps, m.munition().LastsS)
	case isTimed && m.Use == catalog.SmokeBomb && m.forEffect >= buildsWith:
		return m.munition().LastsS / clouds
	default:
		return d.rateS(tubes, isTimed && m.Use == catalog.Bomb)
	}
}

// rateS returns the time from one round to the next, of all the tubes together. A tube without its loader fires at half
// its rate.
func (d *Direction) rateS(tubes []*world.Entity, sustained bool) float64 {
	const batteryRapidS, batterySustainedS = 3.0, 6.0
	switch {
	case tubes == nil && sustained:
		return batterySustainedS
	case tubes == nil:
		return batteryRapidS
	}

	perSecond := 0.0
	for _, gunner := range tubes {
		intervalS := gunner.Arms.Heavy.RapidS
		if sustained {
			intervalS = gunner.Arms.Heavy.SlowS
		}
		if !d.world.IsServed(gunner, gunner.Arms.Heavy) {
			intervalS *= 2
		}
		perSecond += 1 / intervalS
	}
	return 1 / perSecond
}

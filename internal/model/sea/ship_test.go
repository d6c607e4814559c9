package sea

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

func sail(s *Ship, seconds float64, each func()) {
	for end := s.NowS + seconds - 0.05; s.NowS < end; each() {
		s.AdvanceTo(s.NowS + 0.1)
	}
}

func TestUndampedFreeMotionKeepsItsEnergy(t *testing.T) {
	s := under(OfState(0, 0), nil, 0, 0)
	s.Damping = 0
	s.Push(geom.Vec3{Z: 1e8}, geom.Vec3{X: 1, Y: 20})
	s.AdvanceTo(0.1)
	kinetic, potential := s.Energy(&s.Motion)
	start := kinetic + potential
	mostRoll := 0.0
	sail(s, 10*s.PeriodS[Roll], func() {
		kinetic, potential = s.Energy(&s.Motion)
		require.InEpsilon(t, start, kinetic+potential, 0.001)
		mostRoll = max(mostRoll, s.Motion.Pos[Roll])
	})
	// The blow's moment, 1e7 N m s, over her inertia in roll, 4.8e6 × 4.5² × 1.15, and her natural frequency.
	assert.InEpsilon(t, 1e7/1.1178e8/(2*math.Pi/10), mostRoll, 0.01)
}

func TestEnergyCountsTheAddedMass(t *testing.T) {
	kinetic, potential := Hulls[0].Energy(&Motion{
		Pos: [freedoms]float64{Surge: 9, Heave: 1},
		Vel: [freedoms]float64{Pitch: 0.1},
	})
	assert.InEpsilon(t, 0.5*4.8e6*900*2*0.01, kinetic, 1e-9)
	assert.InEpsilon(t, 0.5*4.8e6*3*(2*math.Pi/5)*(2*math.Pi/5), potential, 1e-9)
}

func TestAStillDeckTipsAPersonAtFourteenDegrees(t *testing.T) {
	at := func(deg float64) float64 {
		return (&Motion{Pos: [freedoms]float64{Roll: deg / geom.Degrees}}).Tipping(geom.Vec3{X: 3, Y: -40, Z: 6})
	}
	assert.Less(t, at(14.3), 1.0)
	assert.Greater(t, at(14.35), 1.0)
	assert.Greater(t, at(-14.35), 1.0)
	falling := &Motion{Pos: [freedoms]float64{Roll: 10 / geom.Degrees}, Acc: [freedoms]float64{Heave: -3}}
	assert.Greater(t, falling.Tipping(geom.Vec3{}), 1.0, "he is lighter on a deck that drops")
}

func TestSeaHeadingAndSpeedChangeWithoutAJump(t *testing.T) {
	s := under(OfState(3, 0), nil, 0, 3)
	before := s.Motion
	check := func() {
		for i, name := range Names {
			slip := s.Motion.Pos[i] - before.Pos[i] - 0.05*(s.Motion.Vel[i]+before.Vel[i])
			require.InDelta(t, 0, slip, [...]float64{0.04, 0.2 / geom.Degrees}[i/Roll], "%s at %.1f s", name, s.NowS)
			require.InDelta(t,
				before.Vel[i],
				s.Motion.Vel[i],
				[...]float64{0.6, 1 / geom.Degrees}[i/Roll],
				"%s's velocity at %.1f s",
				name,
				s.NowS,
			)
		}
		before = s.Motion
	}
	sail(s, 30, check)
	s.Surface.Change(OfState(5, 70), s.NowS)
	sail(s, 10, check)
	s.Surface.Change(OfState(6, 100), s.NowS)
	s.RudderDeg = 20
	s.Throttle = 0.7
	sail(s, 300, check)
	assert.InDelta(t, 0.7*28*geom.Knot, s.SpeedMps, 0.1)
	assert.InEpsilon(t, 5, 4*sampledFrom(s), 0.15)
}

func sampledFrom(s *Ship) float64 {
	sum := 0.0
	sail(s, 1800, func() { sum += s.Motion.WaveM * s.Motion.WaveM / 18000 })
	return math.Sqrt(sum)
}

func TestHardOverSheTurnsInFourLengthsAndHeelsOutward(t *testing.T) {
	s := under(OfState(0, 0), nil, 0, 8)
	s.RudderDeg = HardOverDeg
	east := 0.0
	sail(s, 200, func() { east = max(east, s.At.X) })
	assert.InEpsilon(t, 4*124, east, 0.05)
	assert.Negative(t, s.Motion.Pos[Roll], "her port side goes down in a turn to starboard")
}

func TestCalmPeriodsAreTheLongEnoughStretchesWithinLimits(t *testing.T) {
	readings := make([]Reading, 300)
	readings[50].RollDeg, readings[150].PitchDeg, readings[151].WindKnots = -8.1, 3.1, 46
	assert.Equal(t,
		[]Period{{30 + 3*51, 30 + 3*149}, {30 + 3*152, 30 + 3*299}},
		CalmPeriods(readings, event.Second, UsualLimits),
	)
}

func TestTheShareWithinLimitsIsNearToTheCountedShare(t *testing.T) {
	spot := geom.Vec3{Y: -50, Z: 6}
	for _, angle := range []float64{0, 50, 90} {
		s := under(OfState(5, 0), nil, angle, 5)
		within := 0.0
		sail(s, 3600, func() {
			if Read(s.Pose(spot, geom.Vec{})).Within(UsualLimits) {
				within += 1.0 / 36000
			}
		})
		assert.InDelta(t, within, s.ShareWithin(UsualLimits, 0, 5, spot, geom.Vec{}), 0.06, "at %g", angle)
	}
}

// transfer plays the published case for 80 s, with the rudders amidships. It returns the ships, and their mean roll
// while they could be joined.
func transfer(t *testing.T, rigged bool) (supply, frigate *Ship, lean [2]float64) {
	seaway, err := ReadSeaway("ss5.inp", shared(t, "seaway-ss5.inp"))
	require.NoError(t, err)
	surface := NewSurface(seaway, 1)
	supply = Launch(Ship{Hull: HullNamed("supply"), Surface: surface, At: geom.V(-52.25, 0), SpeedMps: 10 * geom.Knot})
	frigate = Launch(Ship{Hull: HullNamed("frigate"), Surface: surface, SpeedMps: 10 * geom.Knot})
	line := Connect(UsualRig, supply, frigate)
	arrivedS := 0.0
	sail(frigate, 80, func() {
		supply.AdvanceTo(frigate.NowS)
		lean[0], lean[1] = lean[0]+supply.Motion.Pos[Roll]/800, lean[1]+frigate.Motion.Pos[Roll]/800
		if !rigged {
			return
		}
		loaded := line.Loaded
		before := line.velocity
		if line.Advance(0.1) {
			arrivedS = frigate.NowS
		}
		sum := line.Pulls[0].Along(line.Pulls[1], 1)
		if loaded { // what the ships are pulled by is the load's weight, less what it takes to speed it up
			sum = sum.Along(line.velocity.Sub(before), 1000/0.1).Along(geom.Vec3{Z: 9.81}, 1000)
		}
		require.InDelta(t, 0, sum.Dist(geom.Vec3{}), 1e-3, "at %.1f s", frigate.NowS)
		require.Greater(t, line.Pulls[0].X, 40_000.0)
		if math.Abs(frigate.NowS-40) < 0.01 {
			line.Send()
		}
	})
	if rigged {
		t.Logf("arrived at %.1f s, %.1f m above the sea at the least", arrivedS, line.ClearanceM)
		assert.InDelta(t, 53, arrivedS, 2)
		assert.Greater(t, line.ClearanceM, 3.0)
	}
	return supply, frigate, lean
}

func TestInReplenishmentTheLoadCrossesDryAndOnlyTheCableDrawsTheShipsTogether(t *testing.T) {
	supply, frigate, upright := transfer(t, false)
	assert.InDelta(t, 52.25, frigate.At.X-supply.At.X, 1e-6)
	assert.InDelta(t, 0, upright[0]*geom.Degrees, 0.2)
	assert.InDelta(t, 0, upright[1]*geom.Degrees, 0.2)

	supply, frigate, lean := transfer(t, true)
	t.Logf(
		"%.1f m apart, leaning %.2f° and %.2f°",
		frigate.At.X-supply.At.X,
		(lean[0]-upright[0])*geom.Degrees,
		(lean[1]-upright[1])*geom.Degrees,
	)
	assert.Greater(t, supply.At.X, -52.0)
	assert.Less(t, frigate.At.X, -2.0)
	assert.Greater(t, (lean[0]-upright[0])*geom.Degrees, 0.1, "the supply ship leans to starboard")
	// 49.45 kN at 15 m, over her spring of 1.1178e8 × (2π/10)².
	assert.InDelta(t, -0.96, (lean[1]-upright[1])*geom.Degrees, 0.15, "the frigate leans to port")
}

func BenchmarkShipState(b *testing.B) {
	for name, rudderDeg := range map[string]float64{"steady": 0, "turning": 20} {
		b.Run(name, func(b *testing.B) {
			s := under(OfState(5, 0), nil, 45, 5)
			s.RudderDeg = rudderDeg
			for b.Loop() {
				s.AdvanceTo(s.NowS + 0.1)
				s.Pose(geom.Vec3{Y: -50}, geom.V(5, 5))
			}
		})
	}
}

func TestMarksAreScoredAgainstTheTruePeriods(t *testing.T) {
	seconds := func(from, to event.Tick) Period { return Period{from * event.Second, to * event.Second} }
	truth := []Period{seconds(10, 20), seconds(40, 60), seconds(80, 90)}
	marked := []Period{seconds(12, 20), seconds(30, 35), seconds(44, 65)}
	// He was wrong from 10 to 12, 30 to 35, 40 to 44, 60 to 65 and 80 to 90.
	assert.Equal(t,
		Score{Periods: 3, Found: 2, Marks: 3, False: 1, DelayS: 3, Agreement: 0.74, Chance: 0.6},
		ScoreMarks(truth, marked, seconds(0, 100)),
	)
}

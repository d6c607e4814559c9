package terrain

import (
	"math"

	"hotwash/internal/base/geom"
)

// steepestDrive is the greatest rise over run that each kind of vehicle can take off a road.
var steepestDrive = [mobilities]float64{Wheels: 0.4, Tracks: 0.6}

// Going returns the speed of a mobility at p, in any direction, as a share of its speed on open, level ground. It is
// zero where the ground is impassable. It ignores slopes, and also walls and buildings, which are treated as obstacles.
func (m *Map) Going(p geom.Vec, by Mobility) float64 {
	here := m.landAt(p)
	going := here.traits().Going[by]
	switch {
	case here&^growthBits == 0:
		return going
	case m.OnRoad(p):
		return 1
	case m.InWater(p):
		return 0
	case here&nearLeg == 0:
		return going
	}
	for _, leg := range m.bucketAt(p).legs {
		if leg.WidthM > 0 && leg.Holds(p) {
			going = min(going, leg.Going[by])
		}
	}
	return going
}

// TooSteep reports whether the ground at p is too steep for a vehicle. People can climb anything but a cliff.
func (m *Map) TooSteep(p geom.Vec, by Mobility) bool {
	return by != Feet && m.Gradient(p).Len() > steepestDrive[by] && !m.OnRoad(p)
}

// SlopeGoing returns the share of his pace that a man keeps on a slope, given as rise over run. It follows Tobler's
// hiking function, except that he goes no faster down a gentle slope than on the level.
func SlopeGoing(slope float64) float64 {
	const gentleDescent = 0.1
	steepness := max(0, slope, -slope-gentleDescent)
	return 1 / (1 + geom.Mul(3.5, steepness) + geom.Mul(7*steepness, steepness))
}

// DarkGoing returns the share of his pace that a man keeps in poor light. light is how far he can see, as a share of
// his daytime range.
func DarkGoing(light float64) float64 {
	const (
		inPitchDark = 0.6
		enoughLight = 0.8
	)
	return geom.Lerp(inPitchDark, 1, min(1, light/enoughLight))
}

// slowestWalk keeps a man moving, however many things hold him back at once.
const slowestWalk = 0.1

// Pace returns the share of his pace that a man keeps as he steps from p in a direction.
func (m *Map) Pace(p, dir geom.Vec) float64 {
	return max(slowestWalk, geom.Mul(m.Going(p, Feet), SlopeGoing(m.Gradient(p).Dot(dir))))
}

// Effort returns how many metres of open, level ground a man would walk in the time that a straight line takes him.
func (m *Map) Effort(line geom.Segment) float64 {
	const (
		strideM = 4.0
		// Near a hedge or another line, the going is sampled this many times a stride, so that a narrow one is not
		// missed.
		closeSamples = 8.0
	)
	lengthM := line.Len()
	strides := math.Ceil(lengthM / strideM)
	effortM := 0.0
	from := line.A
	fromZ := m.Height(from)
	for i := 1.0; i <= strides; i++ {
		to := line.A.Lerp(line.B, i/strides)
		toZ := m.Height(to)
		onSlope := SlopeGoing((toZ - fromZ) / (lengthM / strides))

		samples := 1.0
		if (m.landAt(from)|m.landAt(from.Lerp(to, 0.5))|m.landAt(to))&nearLeg != 0 {
			samples = closeSamples
		}
		for sample := 0.5; sample < samples; sample++ {
			going := geom.Mul(m.Going(from.Lerp(to, sample/samples), Feet), onSlope)
			effortM += lengthM / strides / samples / max(slowestWalk, going)
		}
		from, fromZ = to, toZ
	}
	return effortM
}

// NearGap reports whether p is within a distance of a gate, a bridge or any other gap in a line.
func (m *Map) NearGap(p geom.Vec, withinM float64) bool {
	return len(m.GapsNear(geom.Segment{A: p, B: p}, withinM)) > 0
}

// GapsNear lists the gaps that are within a distance of a straight line.
func (m *Map) GapsNear(line geom.Segment, withinM float64) (near []geom.Vec) {
	m.tiling.each(line.Bounds().Grow(withinM), func(i int) {
		for _, gap := range m.tiling.tiles[i].Gaps {
			if line.Dist(gap.At) <= withinM {
				near = append(near, gap.At)
			}
		}
	})
	return near
}

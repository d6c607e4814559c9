// Package formation gives each member of a team his goal, relative to the
// reference point that the team follows: x forward of it, and y to its right.
package formation

import (
	"math"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

const (
	// IntervalM is the gap between men.
	IntervalM = 5.0
	// BoundM is the length of a bound.
	BoundM = 20.0
)

// Offset returns the goal of the i-th of n members, from zero. A bound is made in line.
// The behaviours none and hold have no shape of their own.
func Offset(f event.Formation, i, n int) geom.Vec {
	switch f {
	case event.Wedge:
		rank := float64((i + 1) / 2)
		side := float64(i%2*2 - 1)
		return geom.V(-rank-1, rank*side).Scale(IntervalM)
	case event.Column:
		return geom.V(geom.Mul(float64(n-2), 0.5)-float64(i), 0).Scale(IntervalM)
	}
	return geom.V(0, -float64(i+1)).Scale(IntervalM)
}

// Covers reports whether the i-th of n members starts a bound still. The smaller half does.
func Covers(i, n int) bool { return i < n/2 }

// Bounded returns how far a member has gone once the reference point has gone a distance.
// The two halves share that distance: one goes ahead, the other catches up, and so on.
func Bounded(covers bool, distM float64) float64 {
	bounds := math.Floor(distM / (2 * BoundM))
	intoM := distM - geom.Mul(bounds, 2*BoundM)
	if covers {
		intoM -= BoundM
	}
	return geom.Mul(bounds, BoundM) + geom.Clamp(intoM, 0, BoundM)
}

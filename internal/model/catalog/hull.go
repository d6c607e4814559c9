package catalog

import (
	"math"

	"hotwash/internal/base/geom"
)

// This file is the shape of a platform: its hull, its door, its seats, and where people stand to get on and off.
// Offsets are in the platform's own axes: x to its right, and y forward of its centre.

// Figures for mounting and dismounting.
const (
	// AlignedM is how near a team's reference point must be to the vehicle's centre before it forms up.
	AlignedM = 0.5
	// AlignedDeg is how near it must be to the vehicle's heading.
	AlignedDeg = 2.0
	// AboardM is how near to the centre someone is when he is aboard.
	AboardM = 1.5
	// ClearM is how far one man is from the door before the next leaves.
	ClearM = 5.0

	// doorM is how far from the centre line someone stands at the door.
	doorM = 1.42
	// clearanceM is kept between a hull and whoever walks past it.
	clearanceM = 0.2
)

// HasDoor reports whether it is narrow enough for someone at its side to be aboard.
func (p *Platform) HasDoor() bool { return p.HalfWidthM+clearanceM < doorM }

// ReachM is the radius of the ground that it needs to itself.
func (p *Platform) ReachM() float64 { return max(p.NoseM, p.TailM) + 2 }

// ApartM is how far apart two vehicles stop.
func (p *Platform) ApartM(other *Platform) float64 {
	return p.ReachM() + other.ReachM() + geom.Mul(0.5, max(p.RotorM, other.RotorM))
}

// Hull yields the boxes that nobody may walk in: the body, and the ground round a tail rotor.
func (p *Platform) Hull(yield func(geom.Box) bool) {
	const tailRotorM = 2.5
	body := geom.Box{Min: geom.V(-p.HalfWidthM, -p.TailM), Max: geom.V(p.HalfWidthM, p.NoseM)}
	if !yield(body.Grow(clearanceM)) || !p.Flies() {
		return
	}
	hub := geom.V(0, 1-p.TailM)
	yield(geom.Box{Min: hub, Max: hub}.Grow(tailRotorM))
}

// Holds reports whether an offset is within a margin of the hull.
func (p *Platform) Holds(offset geom.Vec, marginM float64) bool {
	for box := range p.Hull {
		if box.Grow(marginM).Contains(offset) {
			return true
		}
	}
	return false
}

// Seat returns the i-th of n seats, which are in two rows.
func Seat(i, n int) geom.Vec {
	const cabinM = 2.6
	rows := float64((n + 1) / 2)
	fromFront := (float64(i/2) + 0.5) / rows
	return geom.V(float64(i%2)-0.5, geom.Mul(cabinM, 0.5-fromFront))
}

// Beside reports whether a point is a few steps from the doors of a vehicle, which are at its centre.
func Beside(centre, at geom.Vec) bool {
	const stepsM = 5
	return centre.Within(at, stepsM)
}

// Side is a vehicle's left or right, as the sign of x.
type Side float64

// The sides.
const (
	Left  Side = -1
	Right Side = 1
)

// SideOf returns the side that an x is on.
func SideOf(x float64) Side { return Side(math.Copysign(1, x)) }

func (s Side) String() string {
	if s == Left {
		return "left"
	}
	return "right"
}

// Door returns where someone stands to get on or off.
func (s Side) Door() geom.Vec { return geom.V(geom.Mul(float64(s), doorM), 0) }

// LineUp returns the i-th place of the line abeam. It grows both ways from the door, and stays forward of the tail.
func (s Side) LineUp(i int) geom.Vec {
	const (
		abeamM  = 9.0
		apartM  = 1.2
		perRank = 11
	)
	rank := i / perRank
	inRank := i % perRank
	along := float64((inRank + 1) / 2)
	if inRank%2 == 0 {
		along = -along
	}
	outM := abeamM + geom.Mul(apartM, float64(rank))
	return geom.V(float64(s)*outM, geom.Mul(along, apartM))
}

// HalfCircle returns the i-th of n places in which those who have got off hold, from the nose round to the tail.
func (s Side) HalfCircle(i, n int) geom.Vec {
	const (
		fromDeg = 10.0
		toDeg   = 165.0
		leastM  = 13.0
		apartM  = 2.0
	)
	radius := max(leastM, apartM*float64(n)/math.Pi)
	deg := geom.Lerp(fromDeg, toDeg, (float64(i)+0.5)/float64(n))
	return geom.Dir(float64(s) * deg).Scale(radius)
}

// Package catalog is the shape of each kind of vehicle: its hull, its door, its
// seats, and where people stand to get on and off.
//
// Offsets are in a vehicle's own axes: x to its right, and y forward of its centre.
package catalog

import (
	"math"
	"slices"

	"hotwash/internal/base/geom"
)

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

	doorM     = 1.42
	berthM    = 0.2 // kept between a hull and whoever walks past it
	lineAbeam = 9.0
)

// Platform is a kind of vehicle. How fast and how tough it is are game values.
type Platform struct {
	Name                    string
	Flies, Floats, Armoured bool
	// Plain marks one that is only shown: nobody sights it, fires on it or rides in it.
	Plain            bool
	Seats            int
	NoseM, TailM     float64
	HalfWidthM       float64
	RotorM           float64
	Gun, HeavyWeapon string
}

// Models lists the kinds of vehicle. Recordings refer to one by its place here, so new ones go last.
var Models = []*Platform{
	{Name: "truck", Seats: 16, NoseM: 3.5, TailM: 3.5, HalfWidthM: 1.15},
	{Name: "carrier", Armoured: true, Seats: 10, NoseM: 3.2, TailM: 3.2, HalfWidthM: 1.15, Gun: "machine gun"},
	{Name: "tank", Armoured: true, NoseM: 3.6, TailM: 3.6, HalfWidthM: 1.7, Gun: "machine gun", HeavyWeapon: "cannon"},
	{Name: "transport", Flies: true, Seats: 11, NoseM: 5, TailM: 10.5, HalfWidthM: 1.1, RotorM: 8},
	{Name: "gunship", Flies: true, NoseM: 5, TailM: 10.5, HalfWidthM: 0.9, RotorM: 7, Gun: "machine gun", HeavyWeapon: "rocket"},
}

// Ships lists the kinds of ship. Their decks are terrain, and their hulls are the sea's business.
var Ships = []*Platform{
	{Name: "frigate", Floats: true, NoseM: 62, TailM: 62, HalfWidthM: 7.5},
	{Name: "supply", Floats: true, NoseM: 85, TailM: 85, HalfWidthM: 11.5},
	{Name: "merchant", Floats: true, NoseM: 70, TailM: 70, HalfWidthM: 10.5},
}

// Others lists what only other simulators have.
var Others = []*Platform{
	{Name: "aircraft", Plain: true, NoseM: 6, TailM: 6, HalfWidthM: 1},
	{Name: "vessel", Plain: true, NoseM: 20, TailM: 20, HalfWidthM: 4},
	{Name: "munition", Plain: true, NoseM: 0.8, TailM: 0.8, HalfWidthM: 0.15},
	{Name: "object", Plain: true, NoseM: 1, TailM: 1, HalfWidthM: 1},
}

// Named returns the model of vehicle or ship with a name, or nil.
func Named(name string) *Platform {
	for _, list := range [...][]*Platform{Models, Ships, Others} {
		if i := slices.IndexFunc(list, func(m *Platform) bool { return m.Name == name }); i >= 0 {
			return list[i]
		}
	}
	return nil
}

// Number returns a model's place in Models, from 1, or zero for none.
func (m *Platform) Number() uint8 { return uint8(slices.Index(Models, m) + 1) }

// Numbered is the inverse of Number.
func Numbered(n uint8) *Platform {
	if n == 0 || int(n) > len(Models) {
		return nil
	}
	return Models[n-1]
}

// Kind returns what recordings and orders call it.
func (m *Platform) Kind() string {
	switch {
	case m.Plain:
		return "other"
	case m.Flies:
		return "helicopter"
	case m.Floats:
		return "ship"
	}
	return "vehicle"
}

// HasDoor reports whether it is narrow enough for someone at its side to be aboard.
func (m *Platform) HasDoor() bool { return m.HalfWidthM+berthM < doorM }

// ReachM is the radius of the ground that it needs to itself.
func (m *Platform) ReachM() float64 { return max(m.NoseM, m.TailM) + 2 }

// ApartM is how far apart two vehicles stop.
func (m *Platform) ApartM(o *Platform) float64 {
	return m.ReachM() + o.ReachM() + geom.Mul(0.5, max(m.RotorM, o.RotorM))
}

// Hull yields the boxes that nobody may walk in: the body, and the ground round a tail rotor.
func (m *Platform) Hull(yield func(geom.Box) bool) {
	const tailRotorM = 2.5
	body := geom.Box{Min: geom.V(-m.HalfWidthM, -m.TailM), Max: geom.V(m.HalfWidthM, m.NoseM)}
	hub := geom.V(0, 1-m.TailM)
	if yield(body.Grow(berthM)) && m.Flies {
		yield(geom.Box{Min: hub, Max: hub}.Grow(tailRotorM))
	}
}

// Holds reports whether an offset is within a margin of the hull.
func (m *Platform) Holds(offset geom.Vec, marginM float64) bool {
	for box := range m.Hull {
		if box.Grow(marginM).Contains(offset) {
			return true
		}
	}
	return false
}

// Side is left or right, as the sign of x.
type Side float64

// The sides.
const (
	Left  Side = -1
	Right Side = 1
)

func (s Side) String() string {
	if s == Left {
		return "left"
	}
	return "right"
}

// Door returns where someone stands to get on or off.
func (s Side) Door() geom.Vec { return geom.V(geom.Mul(float64(s), doorM), 0) }

// Beside reports whether a point is a few steps from the doors of a vehicle, which are at its centre.
func Beside(centre, at geom.Vec) bool {
	const stepsM = 5
	return centre.Within(at, stepsM)
}

// LineUp returns the i-th place of the line abeam. It grows from the door, and stays forward of the tail.
func (s Side) LineUp(i int) geom.Vec {
	const (
		apartM = 1.2
		inRank = 11
	)
	along := float64((i%inRank + 1) / 2)
	if i%inRank%2 == 0 {
		along = -along
	}
	return geom.V(float64(s)*(lineAbeam+geom.Mul(apartM, float64(i/inRank))), geom.Mul(along, apartM))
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
	return geom.Dir(float64(s) * geom.Lerp(fromDeg, toDeg, (float64(i)+0.5)/float64(n))).Scale(radius)
}

// Seat returns the i-th of n seats, which are in two rows.
func (m *Platform) Seat(i, n int) geom.Vec {
	const cabinM = 2.6
	rows := float64((n + 1) / 2)
	return geom.V(float64(i%2)-0.5, geom.Mul(cabinM, 0.5-(float64(i/2)+0.5)/rows))
}

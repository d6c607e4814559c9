package pdu

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// The WGS 84 ellipsoid.
const (
	radiusM       = 6378137.0
	eccentricity2 = 0.00669437999014
)

const radiansPerDegree = math.Pi / 180

// Vector converts three coordinates from a PDU to a vector.
func Vector[T float32 | float64](v [3]T) r3.Vec {
	return r3.Vec{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}

// Figures is the inverse of Vector.
func Figures[T float32 | float64](v r3.Vec) [3]T { return [3]T{T(v.X), T(v.Y), T(v.Z)} }

// Place is a place on the Earth. Its height is above the ellipsoid.
type Place struct{ LatDeg, LonDeg, HeightM float64 }

// primeVerticalRadiusM returns the ellipsoid's east-west radius of curvature, given the sine of the latitude.
func primeVerticalRadiusM(sinLat float64) float64 {
	return radiusM / math.Sqrt(1-eccentricity2*sinLat*sinLat)
}

// Geocentric returns the place as a PDU gives it, in metres from the centre of the Earth.
func (p Place) Geocentric() r3.Vec {
	up := p.Level().Up
	n := primeVerticalRadiusM(up.Z)
	return r3.Sub(r3.Scale(n+p.HeightM, up), r3.Vec{Z: eccentricity2 * n * up.Z})
}

// PlaceOf is the inverse of Geocentric.
func PlaceOf(v r3.Vec) Place {
	fromAxisM := math.Hypot(v.X, v.Y)
	lat := 0.0
	heightM := 0.0
	for range 6 { // each iteration gains two digits of precision
		sin := math.Sin(lat)
		z := v.Z + eccentricity2*primeVerticalRadiusM(sin)*sin
		lat = math.Atan2(z, fromAxisM)
		heightM = math.Hypot(fromAxisM, z) - primeVerticalRadiusM(sin)
	}
	return Place{lat / radiansPerDegree, math.Atan2(v.Y, v.X) / radiansPerDegree, heightM}
}

// Level is the local east, north and up at a place, as unit vectors in geocentric axes.
type Level struct{ East, North, Up r3.Vec }

// Level returns the local axes at the place.
func (p Place) Level() Level {
	sinLat, cosLat := math.Sincos(p.LatDeg * radiansPerDegree)
	sinLon, cosLon := math.Sincos(p.LonDeg * radiansPerDegree)
	up := r3.Vec{X: cosLat * cosLon, Y: cosLat * sinLon, Z: sinLat}
	east := r3.Vec{X: -sinLon, Y: cosLon}
	return Level{east, r3.Cross(up, east), up}
}

// ToEarth turns a direction of east, north and up into the Earth's axes.
func (l Level) ToEarth(v r3.Vec) r3.Vec { return combine(l.East, l.North, l.Up, v) }

// ToLevel is the inverse of ToEarth.
func (l Level) ToLevel(v r3.Vec) r3.Vec {
	return r3.Vec{X: r3.Dot(v, l.East), Y: r3.Dot(v, l.North), Z: r3.Dot(v, l.Up)}
}

func combine(x, y, z, by r3.Vec) r3.Vec {
	return r3.Add(r3.Add(r3.Scale(by.X, x), r3.Scale(by.Y, y)), r3.Scale(by.Z, z))
}

// Attitude is an entity's own axes, as unit vectors in geocentric axes.
type Attitude struct{ Ahead, Right, Down r3.Vec }

func attitudeOf(psi, theta, phi float64) Attitude {
	sinPsi, cosPsi := math.Sincos(psi)
	sinTheta, cosTheta := math.Sincos(theta)
	ahead := r3.Vec{X: cosPsi * cosTheta, Y: sinPsi * cosTheta, Z: -sinTheta}
	right := r3.Rotate(r3.Vec{X: -sinPsi, Y: cosPsi}, phi, ahead)
	return Attitude{ahead, right, r3.Cross(ahead, right)}
}

// Attitude returns the attitude of an entity at this place. The heading is clockwise from north, a positive pitch
// raises the nose, and a positive roll lowers the right side.
func (l Level) Attitude(headingDeg, pitchDeg, rollDeg float64) Attitude {
	// The axes of a are north, east and down.
	a := attitudeOf(headingDeg*radiansPerDegree, pitchDeg*radiansPerDegree, rollDeg*radiansPerDegree)
	turn := func(v r3.Vec) r3.Vec { return l.ToEarth(r3.Vec{X: v.Y, Y: v.X, Z: -v.Z}) }
	return Attitude{turn(a.Ahead), turn(a.Right), turn(a.Down)}
}

// Orientation returns the attitude as a PDU gives it: three Euler angles from the geocentric axes, in radians.
func (a Attitude) Orientation() [3]float32 {
	psi := math.Atan2(a.Ahead.Y, a.Ahead.X)
	theta := -math.Asin(max(-1, min(1, a.Ahead.Z)))
	phi := math.Atan2(a.Right.Z, a.Down.Z)
	return [3]float32{float32(psi), float32(theta), float32(phi)}
}

func (a Attitude) toEarth(v r3.Vec) r3.Vec { return combine(a.Ahead, a.Right, a.Down, v) }

// spun returns the attitude after it has rotated for a time. spin is the angular velocity in the entity's own axes.
func (a Attitude) spun(spin r3.Vec, seconds float64) Attitude {
	if spin == (r3.Vec{}) {
		return a
	}
	turn := r3.NewRotation(r3.Norm(spin)*seconds, a.toEarth(spin))
	return Attitude{turn.Rotate(a.Ahead), turn.Rotate(a.Right), turn.Rotate(a.Down)}
}

// Steady is the number of the dead reckoning algorithm that assumes a constant velocity.
const Steady = 2

// Reckon returns where an entity is some time after its state, by the dead reckoning that it asks for.
func (s *State) Reckon(seconds float64) (at, velocity r3.Vec, attitude Attitude) {
	const (
		firstInOwnAxes = 6
		last           = 9
		steps          = 16
	)
	at = Vector(s.Location)
	velocity = Vector(s.Velocity)
	euler := Vector(s.Orientation)
	start := attitudeOf(euler.X, euler.Y, euler.Z)
	if s.Reckoning < Steady || s.Reckoning > last {
		return at, r3.Vec{}, start
	}
	var spin, acceleration r3.Vec
	// Algorithms 2 to 5 work in geocentric axes, and 6 to 9 repeat them in the entity's own axes.
	variant := (s.Reckoning - Steady) % 4 // neither, turning, both, or only gaining speed
	if variant == 1 || variant == 2 {
		spin = Vector(s.Spin)
	}
	if variant >= 2 {
		acceleration = Vector(s.Acceleration)
	}
	moving := func(t float64) r3.Vec {
		v := r3.Add(velocity, r3.Scale(t, acceleration))
		if s.Reckoning >= firstInOwnAxes {
			return start.spun(spin, t).toEarth(v)
		}
		return v
	}
	// Integrate the velocity by the midpoint rule.
	for n := 0.5; n < steps; n++ {
		at = r3.Add(at, r3.Scale(seconds/steps, moving(n*seconds/steps)))
	}
	return at, moving(seconds), start.spun(spin, seconds)
}

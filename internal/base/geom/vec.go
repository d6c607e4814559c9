// Package geom holds vectors, shapes and the maths that gives the same bits on every processor.
//
// Every product here is wrapped in float64(). That stops a compiler from fusing
// it with a later sum, which rounds once instead of twice and would make a run
// on arm64 drift away from the same run on amd64.
package geom

import (
	"math"
	"slices"
)

// Vec is a point or a direction on the map, in metres east and north.
type Vec struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// V is shorthand for a Vec.
func V(x, y float64) Vec { return Vec{x, y} }

// Add returns a+b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y} }

// Sub returns a-b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y} }

// Scale returns a times k.
func (a Vec) Scale(k float64) Vec { return Vec{float64(a.X * k), float64(a.Y * k)} }

// Along returns the point reached from a by k times dir.
func (a Vec) Along(dir Vec, k float64) Vec { return a.Add(dir.Scale(k)) }

// Dot returns the scalar product.
func (a Vec) Dot(b Vec) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) }

// Cross is positive when b lies to the left of a.
func (a Vec) Cross(b Vec) float64 { return float64(a.X*b.Y) - float64(a.Y*b.X) }

// Len returns the length of a.
func (a Vec) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Dist returns the distance from a to b.
func (a Vec) Dist(b Vec) float64 { return a.Sub(b).Len() }

// Within reports whether b is at most r from a.
func (a Vec) Within(b Vec, r float64) bool {
	d := a.Sub(b)
	return d.Dot(d) <= r*r
}

// Unit returns a at length one. The zero vector gives north.
func (a Vec) Unit() Vec {
	l := a.Len()
	if l == 0 {
		return Vec{0, 1}
	}
	return Vec{a.X / l, a.Y / l}
}

// Toward returns the direction from a to b, at length one.
func (a Vec) Toward(b Vec) Vec { return b.Sub(a).Unit() }

// Right returns a turned a quarter circle clockwise.
func (a Vec) Right() Vec { return Vec{a.Y, -a.X} }

// Lerp returns the point that is the share t of the way from a to b.
func (a Vec) Lerp(b Vec, t float64) Vec { return a.Along(b.Sub(a), t) }

// Heading returns a's direction in degrees clockwise from north, from 0 up to 360.
func (a Vec) Heading() float64 {
	deg := float64(Atan2(a.X, a.Y) * (180 / math.Pi))
	if deg < 0 {
		deg += 360
	}
	return deg
}

// CompassPoints names the eight points of the compass, clockwise from north.
var CompassPoints = [...]string{
	"north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west",
}

// Compass names the nearest of the eight compass points to a's direction.
func (a Vec) Compass() string { return CompassPoints[int((a.Heading()+22.5)/45)%8] }

// FromCompass returns the direction of one of CompassPoints.
func FromCompass(point string) (Vec, bool) {
	i := slices.Index(CompassPoints[:], point)
	return Dir(float64(45 * i)), i >= 0
}

// Dir returns the direction of a heading in degrees.
func Dir(headingDeg float64) Vec {
	rad := float64(headingDeg * (math.Pi / 180))
	return Vec{Sin(rad), Cos(rad)}
}

// TurnTo returns the angle from a to b in degrees, from -180 to 180. Clockwise is positive.
func (a Vec) TurnTo(b Vec) float64 { return float64(Atan2(b.Cross(a), a.Dot(b)) * (180 / math.Pi)) }

// Turned returns a turned clockwise by an angle in degrees.
func (a Vec) Turned(deg float64) Vec { return Axes{Forward: a}.ToMap(Dir(deg)) }

// Step returns the point reached by going at most a distance from a toward b.
func (a Vec) Step(b Vec, distM float64) Vec {
	if a.Within(b, distM) {
		return b
	}
	return a.Along(a.Toward(b), distM)
}

// At lifts a to the height z.
func (a Vec) At(z float64) Vec3 { return Vec3{a.X, a.Y, z} }

// Round returns a to the nearest centimetre.
func (a Vec) Round() Vec { return Vec{Round(a.X, 2), Round(a.Y, 2)} }

// Vec3 is a point in the air: metres east, north and up.
type Vec3 struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	Z float64 `json:"z"`
}

// Flat drops the height.
func (a Vec3) Flat() Vec { return Vec{a.X, a.Y} }

// Sub returns a-b.
func (a Vec3) Sub(b Vec3) Vec3 { return a.Along(b, -1) }

// Along returns the point reached from a by k times dir.
func (a Vec3) Along(dir Vec3, k float64) Vec3 {
	return a.Flat().Along(dir.Flat(), k).At(a.Z + float64(dir.Z*k))
}

// Scale returns a times k.
func (a Vec3) Scale(k float64) Vec3 { return Vec3{}.Along(a, k) }

// Dot returns the scalar product.
func (a Vec3) Dot(b Vec3) float64 { return a.Flat().Dot(b.Flat()) + float64(a.Z*b.Z) }

// Lerp returns the point that is the share t of the way from a to b.
func (a Vec3) Lerp(b Vec3, t float64) Vec3 { return a.Along(b.Sub(a), t) }

// Dist returns the distance from a to b.
func (a Vec3) Dist(b Vec3) float64 {
	d := a.Flat().Sub(b.Flat())
	dz := a.Z - b.Z
	return math.Sqrt(d.Dot(d) + float64(dz*dz))
}

// Round returns a to the nearest centimetre.
func (a Vec3) Round() Vec3 { return a.Flat().Round().At(Round(a.Z, 2)) }

// Surface identifies something to stand on: the ground, or one floor of one building.
type Surface int32

// Ground is the surface outdoors: the land, or at a berth a ship's open deck.
const Ground Surface = 0

// Pos is a point on a surface.
type Pos struct {
	Vec
	Surface Surface `json:"surface,omitempty"`
}

// On places a on a surface.
func (a Vec) On(s Surface) Pos { return Pos{a, s} }

// Axes is a local coordinate system on the map, such as a building's own.
type Axes struct {
	Origin  Vec
	Forward Vec // the local y axis, at length one
}

// MapAxes are the map's own axes.
var MapAxes = Axes{Forward: Vec{0, 1}}

// ToMap converts a local point to map coordinates.
func (f Axes) ToMap(p Vec) Vec {
	return f.Origin.Along(f.Forward.Right(), p.X).Along(f.Forward, p.Y)
}

// ToLocal converts a point on the map to these axes.
func (f Axes) ToLocal(p Vec) Vec {
	d := p.Sub(f.Origin)
	return Vec{d.Dot(f.Forward.Right()), d.Dot(f.Forward)}
}

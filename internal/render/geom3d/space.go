// Package geom3d provides the three-dimensional geometry for drawing: vectors, rotations, matrices and meshes of
// flat-coloured triangles. Nothing here feeds the simulation.
package geom3d

import (
	"math"

	"github.com/g3n/engine/math32"

	"hotwash/internal/base/geom"
)

// Vec is a point or a direction.
type Vec math32.Vector3

// V returns a vector.
func V(x, y, z float32) Vec { return Vec{x, y, z} }

// At converts a point on the map to a Vec. A point on a ship's plan comes out in that ship's own axes.
func At(p geom.Vec3) Vec {
	n := p.Flat().Berth()
	if n != geom.Ashore {
		p = p.Sub(geom.Berth(n).At(0))
	}
	return Vec{float32(p.X), float32(p.Y), float32(p.Z)}
}

// The axes.
var (
	X = V(1, 0, 0)
	Y = V(0, 1, 0)
	Z = V(0, 0, 1)
)

// OnMap is the inverse of At.
func (a Vec) OnMap() geom.Vec3 { return geom.V(float64(a.X), float64(a.Y)).At(float64(a.Z)) }

// Add returns a+b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a-b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns a times k.
func (a Vec) Scale(k float32) Vec { return Vec{a.X * k, a.Y * k, a.Z * k} }

// Along returns a moved by k times a direction.
func (a Vec) Along(dir Vec, k float32) Vec { return a.Add(dir.Scale(k)) }

// Lerp returns the point that is the share t of the way to b.
func (a Vec) Lerp(b Vec, t float32) Vec { return a.Along(b.Sub(a), t) }

// Dot returns the dot product.
func (a Vec) Dot(b Vec) float32 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Cross returns the cross product.
func (a Vec) Cross(b Vec) Vec {
	return Vec{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

// Len returns the length.
func (a Vec) Len() float32 { return math32.Sqrt(a.Dot(a)) }

// Dist returns the distance to b.
func (a Vec) Dist(b Vec) float32 { return a.Sub(b).Len() }

// Unit returns a at length 1. Zero stays zero.
func (a Vec) Unit() Vec { return a.Scale(1 / max(a.Len(), 1e-20)) }

// Across returns two unit vectors that are perpendicular to a and to each other.
func (a Vec) Across() (u, v Vec) {
	u = Z.Cross(a)
	if u.Len() < 0.01*a.Len() {
		u = X
	}
	return u.Unit(), a.Cross(u).Unit()
}

// Finite reports whether no component is NaN, infinite, or so large that arithmetic on it would overflow.
func (a Vec) Finite() bool { return a.Dot(a) < 1e18 }

// Sin returns the sine of an angle in degrees.
func Sin(deg float32) float32 { return math32.Sin(deg * math.Pi / 180) }

// Cos returns the cosine of an angle in degrees.
func Cos(deg float32) float32 { return math32.Cos(deg * math.Pi / 180) }

// Bearing returns the direction on the map that has a heading, and a pitch above the level.
func Bearing(headingDeg, pitchDeg float32) Vec {
	return Vec{Sin(headingDeg) * Cos(pitchDeg), Cos(headingDeg) * Cos(pitchDeg), Sin(pitchDeg)}
}

// Turn is a rotation, stored as a unit quaternion.
type Turn math32.Quaternion

// Still is the identity rotation: no rotation at all.
var Still = Turn{W: 1}

// About returns a turn about an axis, anticlockwise as seen from its tip.
func About(axis Vec, deg float32) Turn {
	if axis == (Vec{}) {
		return Still
	}
	v := axis.Unit().Scale(Sin(deg / 2))
	return Turn{v.X, v.Y, v.Z, Cos(deg / 2)}
}

// Facing returns the rotation that takes the x and y axes to two perpendicular unit vectors.
func Facing(x, y Vec) Turn {
	m := math32.Matrix4(Axes(x, y, x.Cross(y), Vec{}))
	return Turn(*new(math32.Quaternion).SetFromRotationMatrix(&m))
}

// Times returns the rotation that applies b and then a.
func (a Turn) Times(b Turn) Turn {
	return Turn(*(*math32.Quaternion)(&a).Multiply((*math32.Quaternion)(&b)))
}

// Back returns the inverse rotation.
func (a Turn) Back() Turn { return Turn{-a.X, -a.Y, -a.Z, a.W} }

// Of returns v rotated by a.
func (a Turn) Of(v Vec) Vec {
	return Vec(*(*math32.Vector3)(&v).ApplyQuaternion((*math32.Quaternion)(&a)))
}

// Toward returns the rotation that is the share t of the way from a to b, by spherical interpolation.
func (a Turn) Toward(b Turn, t float32) Turn {
	return Turn(*(*math32.Quaternion)(&a).Slerp((*math32.Quaternion)(&b), t))
}

// Axis returns the turn as an axis and an angle in radians.
func (a Turn) Axis() (Vec, float32) {
	v := V(a.X, a.Y, a.Z)
	if v.Len() < 1e-6 {
		return Z, 0
	}
	return v.Unit(), 2 * math32.Atan2(v.Len(), a.W)
}

// Matrix is an affine transform, stored column by column. It has no perspective.
type Matrix math32.Matrix4

// Identity is the matrix that leaves every point where it is.
var Identity = Axes(X, Y, Z, Vec{})

// Axes returns the matrix that takes the three axes to x, y and z, and the origin to origin.
func Axes(x, y, z, origin Vec) Matrix {
	return Matrix{x.X, x.Y, x.Z, 0, y.X, y.Y, y.Z, 0, z.X, z.Y, z.Z, 0, origin.X, origin.Y, origin.Z, 1}
}

// Afloat returns the matrix that takes a ship's axes to the map.
func Afloat(d geom.Deck) Matrix {
	return Axes(At(d.Starboard), At(d.Ahead), At(d.Up), At(d.Origin))
}

// Placed returns the matrix that scales, then turns, and then moves.
func Placed(at Vec, turn Turn, scale float32) Matrix {
	return Stretched(at, turn, V(scale, scale, scale))
}

// Scaling returns the matrix that only scales, about the origin.
func Scaling(factor float32) Matrix { return Placed(Vec{}, Still, factor) }

// Stretched is Placed with a scale for each axis.
func Stretched(at Vec, turn Turn, scale Vec) Matrix {
	return Matrix(
		*new(math32.Matrix4).Compose((*math32.Vector3)(&at), (*math32.Quaternion)(&turn), (*math32.Vector3)(&scale)),
	)
}

// Heading returns the matrix that puts a model at a point on the map, with its y axis along a heading.
func Heading(at Vec, headingDeg float32) Matrix { return Placed(at, About(Z, -headingDeg), 1) }

// Times returns the matrix that applies b and then m.
func (m Matrix) Times(b Matrix) Matrix {
	return Matrix(*(*math32.Matrix4)(&m).Multiply((*math32.Matrix4)(&b)))
}

// Of returns p transformed by m.
func (m *Matrix) Of(p Vec) Vec {
	return Vec{
		m[0]*p.X + m[4]*p.Y + m[8]*p.Z + m[12],
		m[1]*p.X + m[5]*p.Y + m[9]*p.Z + m[13],
		m[2]*p.X + m[6]*p.Y + m[10]*p.Z + m[14],
	}
}

// Stretch returns the largest of the matrix's scale factors along the three axes.
func (m *Matrix) Stretch() float32 {
	return max(V(m[0], m[1], m[2]).Len(), V(m[4], m[5], m[6]).Len(), V(m[8], m[9], m[10]).Len())
}

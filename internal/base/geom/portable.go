package geom

import "math"

// Degrees is the number of degrees in a radian, and Knot is one knot in metres a second.
const (
	Degrees = 180 / math.Pi
	Knot    = 1852.0 / 3600
)

// Mul returns a*b, rounded to a float64. The rounding stops the compiler from fusing the product with a later addition,
// which would give different results on different processors.
func Mul(a, b float64) float64 { return float64(a * b) }

// Lerp returns the value that is the share t of the way from a to b.
func Lerp(a, b, t float64) float64 { return a + Mul(b-a, t) }

// Clamp limits x to the range from lo to hi.
func Clamp(x, lo, hi float64) float64 { return Greater(lo, Lesser(hi, x)) }

// Lesser is min for the hottest loops. It is quicker, as it does not look out for NaN in a or for minus zero.
func Lesser(a, b float64) float64 {
	if a <= b {
		return a
	}
	return b
}

// Greater is the same for max.
func Greater(a, b float64) float64 {
	if a >= b {
		return a
	}
	return b
}

// Approach returns x moved toward a goal by at most a step.
func Approach(x, goal, step float64) float64 { return Clamp(goal, x-step, x+step) }

// Round rounds x to a number of decimal places, and never gives minus zero.
func Round(x float64, places int) float64 {
	scale := math.Pow10(places)
	if r := math.Round(x*scale) / scale; r != 0 {
		return r
	}
	return 0
}

// Sin returns the sine of x radians.
func Sin(x float64) float64 {
	x = math.Remainder(x, 2*math.Pi)
	if math.Abs(x) > math.Pi/2 {
		x = math.Copysign(math.Pi, x) - x
	}
	// Sum the Taylor series by Horner's rule.
	sum := 1.0
	for n := 21.0; n > 1; n -= 2 {
		sum = 1 - Mul(x, x)*sum/(n*(n-1))
	}
	return Mul(x, sum)
}

// Cos returns the cosine of x radians.
func Cos(x float64) float64 { return Sin(math.Pi/2 - math.Abs(math.Remainder(x, 2*math.Pi))) }

// SinCos returns the sine and the cosine of x radians, to nine places and several times faster than Sin and Cos.
func SinCos(x float64) (sin, cos float64) {
	quarters := math.Floor(Mul(x, 2/math.Pi) + 0.5)
	x -= Mul(quarters, math.Pi/2)
	x2 := Mul(x, x)
	sin = Mul(x, 1+Mul(x2, -1.0/6+Mul(x2, 1.0/120+Mul(x2, -1.0/5040+Mul(x2, 1.0/362880-Mul(x2, 1.0/39916800))))))
	cos = 1 + Mul(x2, -0.5+Mul(x2, 1.0/24+Mul(x2, -1.0/720+Mul(x2, 1.0/40320-Mul(x2, 1.0/3628800)))))
	switch int64(quarters) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// Atan2 returns the angle of the point (x, y) from the x axis, in radians.
func Atan2(y, x float64) float64 {
	ax := math.Abs(x)
	ay := math.Abs(y)
	if ax == 0 && ay == 0 {
		return 0
	}
	angle := atanUnit(min(ax, ay) / max(ax, ay))
	if ay > ax {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// atanUnit returns the arctangent of t, which must be from 0 to 1. It halves the angle twice first, so that the series
// converges quickly.
func atanUnit(t float64) float64 {
	for range 2 {
		t /= 1 + math.Sqrt(1+Mul(t, t))
	}
	sum := 0.0
	for n := 21.0; n > 0; n -= 2 {
		sum = 1/n - Mul(Mul(t, t), sum)
	}
	return Mul(4*t, sum)
}

// Exp returns e to the power x.
func Exp(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	}
	exponent := math.Round(x / math.Ln2)
	rest := x - Mul(exponent, math.Ln2)
	sum := 1.0
	for n := 15.0; n > 0; n-- {
		sum = 1 + sum*rest/n
	}
	return math.Ldexp(sum, int(exponent))
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if !(x > 0) || math.IsInf(x, 1) {
		return math.Log(x) // only special values, which are the same everywhere
	}
	frac, exponent := math.Frexp(x)
	if frac < math.Sqrt2/2 {
		frac = Mul(frac, 2)
		exponent--
	}
	s := (frac - 1) / (frac + 1)
	sum := 0.0
	for n := 23.0; n > 0; n -= 2 {
		sum = 1/n + Mul(Mul(s, s), sum)
	}
	return Mul(2*s, sum) + Mul(float64(exponent), math.Ln2)
}

// Pow returns x to the power y. Whole powers and square roots are exact where
// the result can be.
func Pow(x, y float64) float64 {
	if y == 0.5 {
		return math.Sqrt(x)
	}
	if y != math.Trunc(y) || math.Abs(y) > 1024 {
		return Exp(Mul(y, Log(x)))
	}
	result := 1.0
	for n := int(math.Abs(y)); n > 0; n /= 2 {
		if n%2 == 1 {
			result *= x
		}
		x *= x
	}
	if y < 0 {
		return 1 / result
	}
	return float64(result)
}

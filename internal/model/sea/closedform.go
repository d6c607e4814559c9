package sea

import (
	"math"

	"hotwash/internal/base/geom"
)

// At implements Response with the closed forms of Jensen, Mansour and Olsen (Ocean Engineering 31, 2004) for the
// amplitudes of heave, pitch and roll. Each takes the phase of the damped spring that the formula stands for.
// They give nothing for surge, sway and yaw, in which the hull is taken to follow the water that it displaces.
func (h *Hull) At(frequency, angleDeg, speedMps float64) (r [freedoms]Phasor) {
	fromPort, fromAhead := geom.SinCos(angleDeg / geom.Degrees)
	k := frequency * frequency / Gravity
	met := frequency + geom.Mul(k*speedMps, fromAhead)
	// even and odd are what is left of the wave along the hull: in all, and as a turning moment.
	s := geom.Mul(k*fromAhead, h.LengthM/2)
	even := sinc(s)
	odd := s / (h.LengthM / 2)
	sin, cos := geom.SinCos(s)
	if math.Abs(s) > 0.02 {
		odd = 6 * (sin - geom.Mul(s, cos)) / (h.LengthM * s * s)
	}
	vertical := h.bob(k, met/frequency)
	deep := geom.Exp(-k * h.DraughtM / 2)
	r[Heave] = vertical.scale(even)
	r[Pitch] = vertical.leading().scale(-odd)
	r[Surge] = Phasor{Im: fromAhead * deep * even}
	r[Sway] = Phasor{Im: fromPort * deep * even}
	r[Yaw] = Phasor{Re: -fromPort * deep * odd}
	r[Roll] = h.roll(met, math.Abs(k*fromAhead)).leading().scale(fromPort)
	return r
}

func sinc(x float64) float64 {
	if math.Abs(x) < 1e-4 {
		return 1
	}
	sin, _ := geom.SinCos(x)
	return sin / x
}

// spring returns the motion of a damped spring under a force of one, from its stiffness and its damping at the force's
// frequency.
func spring(stiffness, damping float64) Phasor {
	size := geom.Mul(stiffness, stiffness) + geom.Mul(damping, damping)
	return Phasor{stiffness / size, -damping / size}
}

// bob returns the heave of one section. It is arranged so that nothing is divided by the ratio of the frequencies,
// which a following sea can make zero.
func (h *Hull) bob(k, ratio float64) Phasor {
	breadth := k * h.Block * h.BreadthM
	draught := geom.Mul(k, h.DraughtM)
	radiated := sinc(breadth*ratio*ratio/2) * geom.Exp(-draught*ratio*ratio)
	damping := breadth * ratio * radiated * radiated
	force := Phasor{1 - draught, damping}.Amplitude() * geom.Exp(-draught)
	return spring(1-geom.Mul(2*draught*ratio, ratio), damping*math.Abs(ratio)).scale(force)
}

// roll returns the roll in beam seas' share, with the hull as two prisms.
func (h *Hull) roll(met, along float64) Phasor {
	const (
		wide    = 0.6
		slowest = 0.1
	) // the share of the length that has the full breadth; below the other, no section makes waves
	narrowing := (h.Waterplane - wide) / (1 - wide)
	area := h.Block * h.BreadthM * h.DraughtM / (wide + geom.Mul(narrowing, 1-wide))
	w := max(slowest, math.Abs(met))
	aft := h.sectionDamping(h.BreadthM, area, w)
	fore := h.sectionDamping(narrowing*h.BreadthM, narrowing*area, w)
	stiffness := density * Gravity * h.Block * h.LengthM * h.BreadthM * h.DraughtM * h.MetacentreM
	damping := geom.Mul(h.LengthM, geom.Lerp(fore, aft, wide)) + h.RollDamping*stiffness*h.PeriodS[Roll]/math.Pi
	arm := func(share, section float64) float64 {
		return geom.Mul(math.Sqrt(section)*share*h.LengthM, sinc(share*h.LengthM*along/2))
	}
	sin, cos := geom.SinCos(h.LengthM * along / 2)
	moment := Phasor{Re: arm(wide, aft)}.plus(
		Phasor{cos, sin},
		arm(1-wide, fore),
	).Amplitude() * math.Sqrt(density*Gravity*Gravity/w)
	tuning := w / h.natural(Roll)
	return spring((1-geom.Mul(tuning, tuning))*stiffness, math.Copysign(w, met)*damping).scale(moment)
}

func (h *Hull) sectionDamping(breadth, area, w float64) float64 {
	r := geom.Clamp(breadth/h.DraughtM, 1, 6)
	line := func(slope, at0 float64) float64 { return geom.Mul(slope, r) + at0 }
	a := line(0.256, -0.286)
	c := line(-0.11, -2.55)
	d := line(0.033, -1.419)
	if r < 3 {
		a = line(-3.94, 13.69)
		c = line(-2.12, -1.89)
		d = line(1.16, -7.97)
	}
	logW := geom.Log(w)
	scale := density * area * breadth * breadth * math.Sqrt(2*Gravity/breadth)
	return scale * a * geom.Exp(geom.Mul(c, geom.Exp(-1.3*logW))+geom.Mul(d, logW))
}

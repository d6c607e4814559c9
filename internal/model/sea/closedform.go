package sea

import (
	"math"

	"hotwash/internal/base/geom"
)

// At implements Response with the closed forms of Jensen, Mansour and Olsen (Ocean Engineering 31, 2004) for the
// amplitudes of heave, pitch and roll. Each motion takes the phase of the damped oscillator that its formula describes.
// The closed forms do not cover surge, sway and yaw, in which the hull is assumed to follow the water that it
// displaces.
func (h *Hull) At(frequency, angleDeg, speedMps float64) (r [freedoms]Phasor) {
	fromPort, fromAhead := geom.SinCos(angleDeg / geom.Degrees)
	k := frequency * frequency / Gravity // the wave number in deep water
	encounterFreq := frequency + geom.Mul(k*speedMps, fromAhead)
	// even is the wave averaged along the hull, which drives heave, surge and sway. odd is its moment about amidships,
	// which drives pitch and yaw.
	s := geom.Mul(k*fromAhead, h.LengthM/2)
	even := sinc(s)
	odd := s / (h.LengthM / 2)
	sin, cos := geom.SinCos(s)
	if math.Abs(s) > 0.02 {
		odd = 6 * (sin - geom.Mul(s, cos)) / (h.LengthM * s * s)
	}
	vertical := h.sectionHeave(k, encounterFreq/frequency)
	depthDecay := geom.Exp(-k * h.DraughtM / 2)
	r[Heave] = vertical.scale(even)
	r[Pitch] = vertical.leading().scale(-odd)
	r[Surge] = Phasor{Im: fromAhead * depthDecay * even}
	r[Sway] = Phasor{Im: fromPort * depthDecay * even}
	r[Yaw] = Phasor{Re: -fromPort * depthDecay * odd}
	r[Roll] = h.roll(encounterFreq, math.Abs(k*fromAhead)).leading().scale(fromPort)
	return r
}

func sinc(x float64) float64 {
	if math.Abs(x) < 1e-4 {
		return 1
	}
	sin, _ := geom.SinCos(x)
	return sin / x
}

// spring returns the response of a damped oscillator to a unit force, from its stiffness and its damping at the force's
// frequency.
func spring(stiffness, damping float64) Phasor {
	size := geom.Mul(stiffness, stiffness) + geom.Mul(damping, damping)
	return Phasor{stiffness / size, -damping / size}
}

// sectionHeave returns the heave of one cross-section of the hull, for wave number k. ratio is the encounter frequency
// over the wave's frequency. A following sea can make ratio zero, so the formula is arranged never to divide by it.
func (h *Hull) sectionHeave(k, ratio float64) Phasor {
	breadth := k * h.Block * h.BreadthM
	draught := geom.Mul(k, h.DraughtM)
	radiated := sinc(breadth*ratio*ratio/2) * geom.Exp(-draught*ratio*ratio)
	damping := breadth * ratio * radiated * radiated
	force := Phasor{1 - draught, damping}.Amplitude() * geom.Exp(-draught)
	return spring(1-geom.Mul(2*draught*ratio, ratio), damping*math.Abs(ratio)).scale(force)
}

// roll returns the roll response, before it is scaled by how far the waves are on the beam. The hull is modelled as two
// prisms: a wide one aft and a narrow one forward. along is the wave number along the hull.
func (h *Hull) roll(encounterFreq, along float64) Phasor {
	const (
		wide    = 0.6 // the share of the length that has the full breadth
		slowest = 0.1 // the least frequency that is used, in rad/s; below it no section makes waves
	)
	narrowing := (h.Waterplane - wide) / (1 - wide)
	area := h.Block * h.BreadthM * h.DraughtM / (wide + geom.Mul(narrowing, 1-wide))
	w := max(slowest, math.Abs(encounterFreq))
	aft := h.sectionDamping(h.BreadthM, area, w)
	fore := h.sectionDamping(narrowing*h.BreadthM, narrowing*area, w)
	stiffness := density * Gravity * h.Block * h.LengthM * h.BreadthM * h.DraughtM * h.MetacentreM
	damping := geom.Mul(h.LengthM, geom.Lerp(fore, aft, wide)) + h.RollDamping*stiffness*h.PeriodS[Roll]/math.Pi
	arm := func(share, section float64) float64 {
		return geom.Mul(math.Sqrt(section)*share*h.LengthM, sinc(share*h.LengthM*along/2))
	}
	sin, cos := geom.SinCos(h.LengthM * along / 2)
	arms := Phasor{Re: arm(wide, aft)}.plus(Phasor{Re: cos, Im: sin}, arm(1-wide, fore))
	moment := arms.Amplitude() * math.Sqrt(density*Gravity*Gravity/w)
	tuning := w / h.naturalFrequency(Roll)
	return spring((1-geom.Mul(tuning, tuning))*stiffness, math.Copysign(w, encounterFreq)*damping).scale(moment)
}

// sectionDamping returns the roll damping per metre of a hull section at frequency w. It is an empirical fit, whose
// coefficients are linear in the ratio of breadth to draught.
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

package sea

import (
	"math"

	"hotwash/internal/base/geom"
)

// How every ship handles. Distances are in her own lengths.
const (
	// HardOverDeg is her greatest rudder, which turns her on a circle of turningRadius.
	HardOverDeg   = 35.0
	turningRadius = 2.0
	rudderDegS    = 4.0
	throttleS     = 0.1
	// coasting is the distance over which a ship loses most of her speed with no power. settling is the distance over
	// which a turn or a sideways drift mostly dies away.
	coasting = 4.0
	settling = 0.5
	// Below steerageMps, settling takes as long as it does at that speed.
	steerageMps = 2.0
	// usualDamping is the share of critical damping in her free heave, roll and pitch.
	usualDamping = 0.2
)

// Ship is one ship under way.
type Ship struct {
	*Hull
	Surface *Surface
	// Her motion in the waves comes from a Record if she has one, and otherwise from her Response.
	Response Response
	Record   *Record

	// RudderDeg, positive to starboard, and Throttle, from -1 to 1, are what her helm asks for.
	RudderDeg, Throttle float64
	// Damping is the share of critical damping in the heave, roll and pitch that outside forces give her.
	Damping float64

	// At, HeadingDeg and SpeedMps are her steady course at NowS. Motion is her oscillation about that course.
	NowS                 float64
	At                   geom.Vec
	HeadingDeg, SpeedMps float64
	TurnDegS             float64
	Motion               Motion

	rudderDeg, throttle, driftMps float64
	// loads holds the outside forces and moments on her for the next step. free is the motion that such loads have
	// given her, which is added to her motion in the waves.
	loads   [freedoms]float64
	free    Motion
	tunings []*tuning
}

// Launch puts a ship on a steady course at time zero. With no response of her own she takes her hull's.
func Launch(s Ship) *Ship {
	if s.Response == nil {
		s.Response = s.Hull
	}
	s.Throttle = s.SpeedMps / geom.Knot / s.TopKnots
	s.throttle = s.Throttle
	s.Damping = usualDamping
	s.Motion = s.waveMotion(0)
	return &s
}

// Course returns her steady axes on the map.
func (s *Ship) Course() geom.Axes {
	return geom.Axes{Origin: s.At, Forward: geom.Dir(s.HeadingDeg)}
}

// Velocity returns her steady velocity.
func (s *Ship) Velocity() geom.Vec {
	return geom.Axes{Forward: geom.Dir(s.HeadingDeg)}.ToMap(geom.V(-s.driftMps, s.SpeedMps))
}

// Deck returns the position and attitude of the ship, including her motion in the waves.
func (s *Ship) Deck() geom.Deck {
	p := &s.Motion.Pos
	centre := s.Course().ToMap(geom.V(-p[Sway], p[Surge])).At(p[Heave])
	headingDeg := s.HeadingDeg - geom.Mul(p[Yaw], geom.Degrees)
	return geom.NewDeck(centre, headingDeg, p[Roll], p[Pitch])
}

// Steer sets rudder and throttle to turn through offDeg and make a speed. The rudder is a proportional-derivative
// controller. To stop, she goes astern.
func (s *Ship) Steer(offDeg, knots float64) {
	offKnots := knots - s.SpeedMps/geom.Knot
	s.RudderDeg = geom.Mul(4, offDeg) - geom.Mul(55, s.TurnDegS)
	s.Throttle = (knots + geom.Mul(4, offKnots)) / s.TopKnots
	if knots == 0 && s.SpeedMps > 0 {
		s.Throttle = -0.7
	}
}

// Push applies a force for the next step, in newtons along the map's axes. The point at which it acts is given as in a
// deck plan: X to starboard, Y ahead and Z up.
func (s *Ship) Push(force, at geom.Vec3) {
	// Her motions have x ahead and y to port.
	level := geom.Axes{Forward: geom.Dir(s.HeadingDeg)}.ToLocal(force.Flat())
	f := geom.Vec3{X: level.Y, Y: -level.X, Z: force.Z}
	arm := geom.Vec3{X: at.Y, Y: -at.X, Z: at.Z}

	s.loads[Surge] += f.X
	s.loads[Sway] += f.Y
	s.loads[Heave] += f.Z
	s.loads[Roll] += geom.V(arm.Y, arm.Z).Cross(geom.V(f.Y, f.Z))
	s.loads[Pitch] += geom.V(arm.Z, arm.X).Cross(geom.V(f.Z, f.X))
	s.loads[Yaw] += arm.Flat().Cross(f.Flat())
}

// AdvanceTo moves her on to a later time. Her steering is good for steps of up to a second.
func (s *Ship) AdvanceTo(t float64) {
	stepS := t - s.NowS
	s.manoeuvre(stepS)
	s.advanceFreeMotion(stepS)
	s.NowS = t
	s.loads = [freedoms]float64{}
	s.Motion = s.waveMotion(stepS)
	for i := Heave; i <= Pitch; i++ {
		s.Motion.Pos[i] += s.free.Pos[i]
		s.Motion.Vel[i] += s.free.Vel[i]
		s.Motion.Acc[i] += s.free.Acc[i]
	}
}

// Coast is AdvanceTo for a ship that keeps the course and the speed that she started with. It is exact for a step of
// any length.
func (s *Ship) Coast(t float64) {
	s.At = s.At.Along(s.Velocity(), t-s.NowS)
	s.NowS = t
	s.Motion = s.waveMotion(0)
}

// manoeuvre moves her over the map. Her turn is Nomoto's first-order model, and her drag goes with the square of her
// speed.
func (s *Ship) manoeuvre(stepS float64) {
	s.rudderDeg = geom.Approach(
		s.rudderDeg,
		geom.Clamp(s.RudderDeg, -HardOverDeg, HardOverDeg),
		geom.Mul(rudderDegS, stepS),
	)
	s.throttle = geom.Approach(s.throttle, geom.Clamp(s.Throttle, -1, 1), geom.Mul(throttleS, stepS))
	driven := s.throttle * s.TopKnots * geom.Knot
	surplus := geom.Mul(driven, math.Abs(driven)) - geom.Mul(s.SpeedMps, math.Abs(s.SpeedMps))
	s.SpeedMps = max(0, s.SpeedMps+geom.Mul(stepS, surplus/(coasting*s.LengthM)+s.loads[Surge]/s.inertia(Surge)))

	settleS := settling * s.LengthM / max(steerageMps, s.SpeedMps)
	steadyDegS := s.rudderDeg / HardOverDeg * geom.Degrees * s.SpeedMps / (turningRadius * s.LengthM)
	s.TurnDegS += geom.Mul(stepS, (steadyDegS-s.TurnDegS)/settleS-geom.Degrees*s.loads[Yaw]/s.inertia(Yaw))
	s.driftMps += geom.Mul(stepS, s.loads[Sway]/s.inertia(Sway)-s.driftMps/settleS)
	s.HeadingDeg = math.Mod(s.HeadingDeg+geom.Mul(s.TurnDegS, stepS)+360, 360)
	s.At = s.At.Along(s.Velocity(), stepS)
	s.loads[Roll] -= geom.Mul(s.MassKg*s.SpeedMps*s.TurnDegS/geom.Degrees, s.DraughtM/2) // she heels outward in a turn
}

// advanceFreeMotion steps the heave, roll and pitch that outside loads cause. Each is a damped oscillator, solved
// exactly for a constant load.
func (s *Ship) advanceFreeMotion(stepS float64) {
	for i := Heave; i <= Pitch; i++ {
		if s.loads[i] == 0 && s.free.Pos[i] == 0 && s.free.Vel[i] == 0 {
			continue
		}
		w := s.naturalFrequency(i)
		decay := geom.Mul(s.Damping, w)
		dampedFreq := w * math.Sqrt(1-geom.Mul(s.Damping, s.Damping))
		equilibrium := s.loads[i] / (s.inertia(i) * w * w)
		sin, cos := geom.SinCos(dampedFreq * stepS)
		fade := geom.Exp(-decay * stepS)

		x0 := s.free.Pos[i] - equilibrium
		v0 := s.free.Vel[i]
		x := geom.Mul(fade, geom.Mul(x0, cos)+(v0+geom.Mul(decay, x0))*sin/dampedFreq)
		v := geom.Mul(fade, geom.Mul(v0, cos)-(geom.Mul(decay, v0)+geom.Mul(w*w, x0))*sin/dampedFreq)
		s.free.Pos[i] = equilibrium + x
		s.free.Vel[i] = v
		s.free.Acc[i] = -geom.Mul(w*w, x) - geom.Mul(2*decay, v)
	}
}

// RelativeWind returns the wind over her deck in knots, and the degrees clockwise from her bow that it comes from.
func (s *Ship) RelativeWind(mean geom.Vec) (knots, offBowDeg float64) {
	from := s.Velocity().Sub(s.Surface.Wind(mean, s.NowS))
	return from.Len() / geom.Knot, geom.Dir(s.HeadingDeg).TurnTo(from)
}

// Spread returns the root mean square of each motion that she would have on a steady course, and of a point's vertical
// velocity.
func (s *Ship) Spread(headingDeg, speedMps float64, at geom.Vec3) (rms [freedoms]float64, riseMps float64) {
	velocity := geom.Dir(headingDeg).Scale(speedMps)
	for w := range s.Surface.Waves(s.NowS) {
		r := s.Response.At(w.Frequency, w.angleTo(headingDeg), speedMps)
		variance := func(p Phasor) float64 {
			size := p.Amplitude() * w.AmplitudeM
			return geom.Mul(size, size/2)
		}
		for i := range rms {
			rms[i] += variance(r[i])
		}
		heaveAtPoint := r[Heave].plus(r[Roll], -at.X).plus(r[Pitch], -at.Y)
		encounterFreq := w.Frequency - w.Number.Dot(velocity)
		riseMps += variance(heaveAtPoint.scale(encounterFreq))
	}
	for i := range rms {
		rms[i] = math.Sqrt(rms[i])
	}
	return rms, math.Sqrt(riseMps)
}

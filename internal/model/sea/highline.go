package sea

import (
	"math"

	"hotwash/internal/base/geom"
)

// Rig is the gear of a highline. The load, the inhaul's tension and the positions of the ends come from the published
// case. The other figures are Hotwash's own.
type Rig struct {
	LoadKg float64
	// A ram keeps the highline at TensionN. The outhaul's winch pulls the trolley along it against InhaulN.
	TensionN, InhaulN, WinchMps float64
	// The wire's ends are amidships, OutboardM from each ship's centreline, and SenderM and ReceiverM above the water.
	// The load hangs PendantM below the trolley.
	OutboardM, SenderM, ReceiverM, PendantM float64
}

// UsualRig carries a tonne.
var UsualRig = Rig{
	LoadKg:    1000,
	TensionN:  45_000,
	InhaulN:   4450,
	WinchMps:  3,
	OutboardM: 4.75,
	SenderM:   18,
	ReceiverM: 15,
	PendantM:  3,
}

const (
	// The trolley starts and stops this far from the ends.
	standOffM = 1.5
	// The outhaul stretches like a damped spring, and the wires damp the trolley's bounce.
	outhaulNPerM   = 8000.0
	outhaulNPerMps = 4000.0
	bounceNPerMps  = 600.0
	winchMps2      = 3.0
	trolleyStepS   = 0.01
)

// Highline is a tensioned wire between two ships, along which a trolley carries loads. Its wires are weightless, so
// each force that they put on the load has an equal and opposite force on a ship.
type Highline struct {
	Rig
	ships [2]*Ship
	// Ends holds the map positions where the wire is made fast: the sender's end, then the receiver's.
	Ends [2]geom.Vec3
	// Loaded is set while a load is crossing. ClearanceM is the least height that the load has had above the sea.
	Loaded     bool
	Trolley    geom.Vec3
	ClearanceM float64
	// Pulls holds the mean force on each ship over the last step.
	Pulls [2]geom.Vec3

	posts              [2]geom.Vec3
	velocity           geom.Vec3
	outhaulM, winchMps float64
}

// Connect rigs a highline between two ships that are side by side.
func Connect(rig Rig, sender, receiver *Ship) *Highline {
	h := &Highline{Rig: rig, ships: [2]*Ship{sender, receiver}}
	for i, heightM := range [...]float64{rig.SenderM, rig.ReceiverM} {
		h.posts[i] = geom.Vec3{
			X: math.Copysign(rig.OutboardM, h.ships[i].Course().ToLocal(h.ships[1-i].At).X),
			Z: heightM,
		}
		h.Ends[i] = h.ships[i].Deck().ToMap(h.posts[i])
	}
	return h
}

// SpanM returns its length from end to end.
func (h *Highline) SpanM() float64 { return h.Ends[0].Dist(h.Ends[1]) }

// Send hooks a load on at the sender's end, and starts the winch.
func (h *Highline) Send() {
	h.Trolley = h.Ends[0].Lerp(h.Ends[1], standOffM/h.SpanM())
	h.Trolley.Z -= standOffM * h.LoadKg * Gravity / h.TensionN
	h.velocity = h.ships[0].Velocity().At(h.ships[0].Motion.Rise(h.posts[0]))
	h.outhaulM = h.Trolley.Dist(h.Ends[1])
	h.winchMps = 0
	h.Loaded = true
	h.ClearanceM = h.Trolley.Z - h.PendantM
}

// Advance moves the wire and its load through the step that the ships have just taken, and applies its pull to them for
// their next step. It reports whether a load has arrived.
func (h *Highline) Advance(stepS float64) (arrived bool) {
	from := h.Ends
	for i, s := range h.ships {
		h.Ends[i] = s.Deck().ToMap(h.posts[i])
	}
	if h.Loaded {
		h.Pulls = h.haulThrough(from, stepS)
	} else {
		pull := h.Ends[1].Sub(h.Ends[0]).Scale((h.TensionN + h.InhaulN) / h.SpanM())
		h.Pulls = [2]geom.Vec3{pull, pull.Scale(-1)}
	}
	for i, s := range h.ships {
		s.Push(h.Pulls[i], h.posts[i])
	}
	if !h.Loaded {
		return false
	}

	waterZ := h.ships[0].Surface.Height(h.Trolley.Flat(), h.ships[0].NowS)
	h.ClearanceM = min(h.ClearanceM, h.Trolley.Z-h.PendantM-waterZ)
	arrived = h.Trolley.Dist(h.Ends[1]) < standOffM+1
	h.Loaded = !arrived
	return arrived
}

// haulThrough moves the trolley in small steps, while the ends go from where they were to where they are.
// It returns the mean pull on each ship.
func (h *Highline) haulThrough(from [2]geom.Vec3, stepS float64) (pulls [2]geom.Vec3) {
	var rates [2]geom.Vec3
	for i := range rates {
		rates[i] = h.Ends[i].Sub(from[i]).Scale(1 / stepS)
	}
	steps := math.Ceil(stepS / trolleyStepS)
	for n := 0.0; n < steps; n++ {
		ends := [2]geom.Vec3{from[0].Lerp(h.Ends[0], n/steps), from[1].Lerp(h.Ends[1], n/steps)}
		for i, force := range h.haul(ends, rates, stepS/steps) {
			pulls[i] = pulls[i].Along(force, -1/steps)
		}
	}
	return pulls
}

// haul moves the trolley for a short time, and returns the force on it from each end.
func (h *Highline) haul(ends, rates [2]geom.Vec3, stepS float64) (forces [2]geom.Vec3) {
	h.winchMps = min(
		h.WinchMps,
		h.winchMps+geom.Mul(winchMps2, stepS),
		math.Sqrt(2*winchMps2*max(0, h.outhaulM-standOffM)),
	)
	h.outhaulM -= geom.Mul(h.winchMps, stepS)
	pull := geom.Vec3{Z: -h.LoadKg * Gravity}
	for i, end := range ends {
		lengthM := max(0.1, h.Trolley.Dist(end))
		toward := end.Sub(h.Trolley).Scale(1 / lengthM)
		moving := h.velocity.Sub(rates[i])
		closing := moving.Dot(toward)
		tension := h.InhaulN
		if i == 1 {
			stretchN := geom.Mul(outhaulNPerM, lengthM-h.outhaulM)
			dampingN := geom.Mul(outhaulNPerMps, h.winchMps-closing)
			tension = geom.Clamp(tension+stretchN+dampingN, 0, h.TensionN)
		}
		forces[i] = toward.Scale(h.TensionN+tension).Along(moving.Along(toward, -closing), -bounceNPerMps)
		pull = pull.Along(forces[i], 1)
	}
	h.velocity = h.velocity.Along(pull, stepS/h.LoadKg)
	h.Trolley = h.Trolley.Along(h.velocity, stepS)
	return forces
}

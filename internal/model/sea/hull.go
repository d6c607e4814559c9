package sea

import (
	"math"

	"hotwash/internal/base/geom"
)

// Hull is a ship's main dimensions, from which her response to waves follows if she has no table.
type Hull struct {
	Name                        string
	LengthM, BreadthM, DraughtM float64
	// Block and Waterplane are the block coefficient and the waterplane area coefficient. MetacentreM is the
	// metacentric height.
	Block, Waterplane, MetacentreM float64
	// RollDamping is the viscous share of critical damping. The closed form overstates a slender hull's roll, so the
	// frigate's is no physical figure: it gives her 5° RMS in beam seas at sea state 5.
	RollDamping float64
	MassKg      float64
	// These are indexed by motion. GyrationM holds the radii of gyration in roll, pitch and yaw. Added holds the added
	// mass or inertia, as a share of the ship's own. PeriodS holds the natural periods in heave, roll and pitch.
	GyrationM, Added, PeriodS [freedoms]float64
	TopKnots                  float64
}

var usuallyAdded = [freedoms]float64{Surge: 0.02, Sway: 0.6, Heave: 2, Roll: 0.15, Pitch: 1, Yaw: 0.3}

// Hulls lists the built-in ships.
var Hulls = []*Hull{
	{
		Name:        "frigate",
		LengthM:     124,
		BreadthM:    15,
		DraughtM:    5,
		Block:       0.5,
		Waterplane:  0.78,
		MetacentreM: 1,
		RollDamping: 1,
		MassKg:      4.8e6,
		GyrationM:   [freedoms]float64{Roll: 4.5, Pitch: 30, Yaw: 30},
		Added:       usuallyAdded,
		PeriodS:     [freedoms]float64{Heave: 5, Roll: 10, Pitch: 5},
		TopKnots:    28,
	},
	{
		Name:        "supply",
		LengthM:     170,
		BreadthM:    23,
		DraughtM:    8,
		Block:       0.6,
		Waterplane:  0.8,
		MetacentreM: 1.8,
		RollDamping: 0.08,
		MassKg:      19.2e6,
		GyrationM:   [freedoms]float64{Roll: 8.1, Pitch: 42, Yaw: 42},
		Added:       usuallyAdded,
		PeriodS:     [freedoms]float64{Heave: 8.5, Roll: 13, Pitch: 7.5},
		TopKnots:    20,
	},
	{
		Name:        "merchant",
		LengthM:     140,
		BreadthM:    21,
		DraughtM:    7.5,
		Block:       0.7,
		Waterplane:  0.84,
		MetacentreM: 1.2,
		RollDamping: 0.08,
		MassKg:      15.8e6,
		GyrationM:   [freedoms]float64{Roll: 7.1, Pitch: 35, Yaw: 35},
		Added:       usuallyAdded,
		PeriodS:     [freedoms]float64{Heave: 8.7, Roll: 14, Pitch: 7.5},
		TopKnots:    16,
	},
}

// HullNamed returns the built-in ship with a name, or nil.
func HullNamed(name string) *Hull {
	for _, h := range Hulls {
		if h.Name == name {
			return h
		}
	}
	return nil
}

// inertia returns the hull's mass or moment of inertia in one motion, including the added mass of the water.
func (h *Hull) inertia(motion int) float64 {
	if motion < Roll {
		return h.MassKg * (1 + h.Added[motion])
	}
	return h.MassKg * (1 + h.Added[motion]) * h.GyrationM[motion] * h.GyrationM[motion]
}

// naturalFrequency returns the hull's natural frequency in heave, roll or pitch, in rad/s.
func (h *Hull) naturalFrequency(motion int) float64 { return 2 * math.Pi / h.PeriodS[motion] }

// Energy returns a motion's kinetic energy, and its potential energy in heave, roll and pitch, in joules.
func (h *Hull) Energy(m *Motion) (kinetic, potential float64) {
	for i, v := range m.Vel {
		kinetic += geom.Mul(h.inertia(i)/2*v, v)
		if h.PeriodS[i] > 0 {
			stretch := h.naturalFrequency(i) * m.Pos[i]
			potential += geom.Mul(h.inertia(i)/2*stretch, stretch)
		}
	}
	return kinetic, potential
}

// SteadyEnergy returns the kinetic energy of the ship's forward speed, in joules.
func (h *Hull) SteadyEnergy(speedMps float64) float64 {
	return h.inertia(Surge) / 2 * speedMps * speedMps
}

// HullNames lists the names of the built-in hulls.
func HullNames() []string {
	var names []string
	for _, h := range Hulls {
		names = append(names, h.Name)
	}
	return names
}

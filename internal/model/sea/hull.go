package sea

import (
	"math"

	"hotwash/internal/base/geom"
)

// Hull is a ship's main dimensions, from which her response to waves follows if she has no table.
type Hull struct {
	Name                        string
	LengthM, BreadthM, DraughtM float64
	// Block and Waterplane are the coefficients, and MetacentreM the metacentric height.
	Block, Waterplane, MetacentreM float64
	// RollDamping is the viscous share of critical damping. The closed form overstates a slender hull's roll, so the
	// frigate's is no physical figure: it gives her 5° RMS in beam seas at sea state 5.
	RollDamping float64
	MassKg      float64
	// GyrationM holds the radii in roll, pitch and yaw, Added the added shares of mass and inertia,
	// and PeriodS the natural periods in heave, roll and pitch.
	GyrationM, Added, PeriodS [freedoms]float64
	TopKnots                  float64
}

var usuallyAdded = [freedoms]float64{0.02, 0.6, 2, 0.15, 1, 0.3}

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
		GyrationM:   [freedoms]float64{Roll: 4.5, 30, 30},
		Added:       usuallyAdded,
		PeriodS:     [freedoms]float64{Heave: 5, 10, 5},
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
		GyrationM:   [freedoms]float64{Roll: 8.1, 42, 42},
		Added:       usuallyAdded,
		PeriodS:     [freedoms]float64{Heave: 8.5, 13, 7.5},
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
		GyrationM:   [freedoms]float64{Roll: 7.1, 35, 35},
		Added:       usuallyAdded,
		PeriodS:     [freedoms]float64{Heave: 8.7, 14, 7.5},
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

// inertia returns her mass or moment of inertia in one motion, with its added share.
func (h *Hull) inertia(motion int) float64 {
	if motion < Roll {
		return h.MassKg * (1 + h.Added[motion])
	}
	return h.MassKg * (1 + h.Added[motion]) * h.GyrationM[motion] * h.GyrationM[motion]
}

// natural returns her natural frequency in heave, roll or pitch.
func (h *Hull) natural(motion int) float64 { return 2 * math.Pi / h.PeriodS[motion] }

// Energy returns the joules of a motion: those of its speed, and those held in the springs of heave, roll and pitch.
func (h *Hull) Energy(m *Motion) (kinetic, potential float64) {
	for i, v := range m.Vel {
		kinetic += geom.Mul(h.inertia(i)/2*v, v)
		if h.PeriodS[i] > 0 {
			stretch := h.natural(i) * m.Pos[i]
			potential += geom.Mul(h.inertia(i)/2*stretch, stretch)
		}
	}
	return kinetic, potential
}

// SteadyEnergy returns the joules of her way through the water.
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

package meshes

import (
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/render/geom3d"
)

const (
	rubber   = geom3d.Colour(0x26282B)
	glass    = geom3d.Colour(0x2E4656)
	gunmetal = geom3d.Colour(0x33373A)
	warning  = geom3d.Colour(0xF2C75C)
)

// Vehicle is a vehicle's meshes, with x to its right, y forward and z up from the ground.
type Vehicle struct {
	Hull *geom3d.Mesh
	// A helicopter's rotors turn about z at Hub, and about x at TailHub.
	Rotor, TailRotor *geom3d.Mesh
	Hub, TailHub     geom3d.Vec
}

// vehicleBuilder builds one vehicle in a side's colours.
type vehicleBuilder struct {
	geom3d.Mesh
	paint, marking geom3d.Colour
}

// NewVehicle returns a platform's meshes in a side's colours.
func NewVehicle(platform *catalog.Platform, side event.Side) Vehicle {
	s := &vehicleBuilder{paint: 0x66734F, marking: SideColour(side)}
	if side == event.Red {
		s.paint = 0x9A8463
	}
	switch platform.Mesh {
	case catalog.HelicopterMesh:
		s.helicopter(platform)
	case catalog.DroneMesh:
		s.drone(float32(platform.HalfWidthM))
	case catalog.TankMesh:
		s.tank()
		s.stretch(platform, hullSize{lengthM: 7.2, halfWidthM: 1.7})
	case catalog.CarrierMesh:
		s.carrier()
		s.stretch(platform, hullSize{lengthM: 6.4, halfWidthM: 1.15})
	case catalog.TruckMesh:
		s.truck()
		s.stretch(platform, hullSize{lengthM: 7, halfWidthM: 1.15})
	default:
		s.plainHull(platform)
	}

	vehicle := Vehicle{Hull: &s.Mesh}
	if platform.Flies() && !platform.IsDrone() {
		onItsSide := geom3d.Placed(geom3d.Vec{}, geom3d.About(geom3d.Y, 90), 1)
		vehicle.Hub = v(0, 0, 3.35)
		vehicle.Rotor = rotor(float32(platform.RotorM), 0.24)
		vehicle.TailHub = v(0.25, 1-float32(platform.TailM), 3)
		vehicle.TailRotor = rotor(1.3, 0.11).Transformed(onItsSide)
	}
	return vehicle
}

type hullSize struct{ lengthM, halfWidthM float64 }

// stretch scales the mesh from the size at which it was built to a platform's size.
func (s *vehicleBuilder) stretch(platform *catalog.Platform, builtAt hullSize) {
	wider := float32(platform.HalfWidthM / builtAt.halfWidthM)
	longer := float32((platform.NoseM + platform.TailM) / builtAt.lengthM)
	middle := v(0, float32(platform.NoseM-platform.TailM)/2, 0)
	built := s.Mesh
	s.Mesh = geom3d.Mesh{}
	s.Add(&built, geom3d.Stretched(middle, geom3d.Still, v(wider, longer, wider)))
}

// plainHull is a box with a pointed nose.
func (s *vehicleBuilder) plainHull(platform *catalog.Platform) {
	nose := float32(platform.NoseM)
	half := float32(platform.HalfWidthM)
	s.body(s.marking, 0.3,
		section{-float32(platform.TailM), half, 0, 2 * half},
		section{nose / 2, half, 0, 2 * half},
		section{nose, half / 4, half * 0.8, half * 1.2},
	)
}

// section is a hull's cross-section at y: its half width, and the heights of its bottom and top.
type section struct{ y, half, z0, z1 float32 }

// body adds a hull whose long edges are bevelled.
func (s *vehicleBuilder) body(col geom3d.Colour, bevel float32, cuts ...section) {
	var rings [][]geom3d.Vec
	for _, c := range cuts {
		dx := c.half * (1 - bevel)
		dz := (c.z1 - c.z0) * bevel * 0.7
		rings = append(rings, []geom3d.Vec{
			v(-dx, c.y, c.z0), v(dx, c.y, c.z0), v(c.half, c.y, c.z0+dz/2), v(c.half, c.y, c.z1-dz),
			v(dx, c.y, c.z1), v(-dx, c.y, c.z1), v(-c.half, c.y, c.z1-dz), v(-c.half, c.y, c.z0+dz/2),
		})
	}
	s.Loft(col, rings...)
}

// pair adds a box on the right, and its mirror on the left.
func (s *vehicleBuilder) pair(col geom3d.Colour, a, b geom3d.Vec) {
	s.Box(col, a, b)
	s.Box(col, v(-a.X, a.Y, a.Z), v(-b.X, b.Y, b.Z))
}

// wheels adds a pair of wheels at each y, with their outer faces x to each side of the middle.
func (s *vehicleBuilder) wheels(x, radius float32, ys ...float32) {
	for _, y := range ys {
		for _, side := range []float32{-1, 1} {
			s.Rod(rubber, v(side*(x-0.6*radius), y, radius), v(side*x, y, radius), radius, radius, 10)
			s.Rod(s.paint.Times(0.8), v(side*x, y, radius), v(side*(x+0.03), y, radius), radius/2, radius/3, 6)
		}
	}
}

func (s *vehicleBuilder) drone(halfWidthM float32) {
	s.Box(s.marking, v(-0.08, -0.14, 0.04), v(0.08, 0.14, 0.14))
	for deg := float32(45); deg < 360; deg += 90 {
		motor := geom3d.Bearing(deg, 0).Scale(halfWidthM).Along(geom3d.Z, 0.12)
		s.Rod(gunmetal, v(0, 0, 0.1), motor, 0.02, 0.02, 4)
		s.Rod(rubber, motor, motor.Along(geom3d.Z, 0.015), halfWidthM/2, halfWidthM/2, 10)
	}
}

func (s *vehicleBuilder) truck() {
	canvas := s.paint.Mix(0xB8B090, 0.3)
	s.Box(gunmetal, v(-0.8, -3.4, 0.38), v(0.8, 3.4, 0.52))
	s.wheels(1.15, 0.48, 2.5, -1.5, -2.6)
	s.body(
		s.paint,
		0.2,
		section{1.6, 1.08, 0.55, 2.35},
		section{2.6, 1.08, 0.55, 2.35},
		section{2.8, 1.08, 0.55, 1.6},
		section{3.45, 0.95, 0.55, 1.45},
	)
	s.Loft(glass, []geom3d.Vec{v(-0.82, 2.62, 2.26), v(0.82, 2.62, 2.26), v(0.82, 2.79, 1.68), v(-0.82, 2.79, 1.68)},
		[]geom3d.Vec{v(-0.82, 2.66, 2.26), v(0.82, 2.66, 2.26), v(0.82, 2.83, 1.68), v(-0.82, 2.83, 1.68)})
	s.pair(glass, v(1, 1.85, 1.55), v(1.1, 2.55, 2.05))
	s.pair(s.marking, v(1, 2, 1), v(1.1, 2.45, 1.3))
	s.pair(0xE8E2C0, v(0.55, 3.4, 1), v(0.8, 3.48, 1.2))
	s.Box(gunmetal, v(-1.1, 3.35, 0.5), v(1.1, 3.5, 0.75))
	s.pair(s.paint, v(0.8, -3.45, 0.5), v(0.9, 1.5, 1.25))
	s.body(canvas, 0.3, section{-3.45, 1.1, 2.1, 2.55}, section{1.5, 1.1, 2.1, 2.55})
	for _, y := range []float32{-3.45, -1.8, 1.42} {
		s.pair(gunmetal, v(0.82, y, 1.25), v(0.89, y+0.07, 2.15))
	}
}

func (s *vehicleBuilder) carrier() {
	s.wheels(1.2, 0.52, 2.2, 0.9, -0.9, -2.2)
	s.body(s.paint, 0.25, section{1.5, 1.12, 0.45, 2.05}, section{2.3, 1.12, 0.5, 1.7}, section{3.2, 0.95, 0.95, 1.25})
	s.body(s.paint, 0.25, section{-3.2, 1.05, 0.7, 1.95}, section{-1.5, 1.12, 0.45, 2.05})
	s.Box(gunmetal, v(-0.9, -1.5, 0.42), v(0.9, 1.5, 0.52))
	s.pair(s.paint, v(0.9, -1.5, 0.5), v(1.12, 1.5, 1.5))
	s.body(s.paint, 0.25, section{-1.5, 1.12, 1.72, 2.05}, section{1.5, 1.12, 1.72, 2.05})
	s.pair(s.marking, v(1.05, -2.6, 1.25), v(1.13, -2, 1.55))
	s.Rod(s.paint.Times(0.9), v(0, 0.6, 2.05), v(0, 0.6, 2.5), 0.6, 0.42, 8)
	s.Rod(gunmetal, v(0, 0.9, 2.3), v(0, 2.3, 2.35), 0.05, 0.035, 5)
}

func (s *vehicleBuilder) tank() {
	for _, side := range []float32{-1, 1} {
		track := func(x float32) []geom3d.Vec {
			return []geom3d.Vec{
				v(x, -2.7, 0),
				v(x, 2.6, 0),
				v(x, 3.5, 0.75),
				v(x, 3.3, 1),
				v(x, -3.4, 1),
				v(x, -3.5, 0.7),
			}
		}
		s.Loft(rubber, track(side*1.05), track(side*1.62))
	}
	s.wheels(1.64, 0.34, -2.3, -1.4, -0.5, 0.4, 1.3, 2.2)
	s.body(s.paint, 0.12, section{-3.55, 1.7, 0.8, 1.55}, section{2, 1.7, 0.75, 1.5}, section{3.6, 1.65, 0.9, 1.08})
	s.body(
		s.paint.Times(0.94),
		0.25,
		section{-2.2, 1, 1.7, 2.25},
		section{-1.2, 1.35, 1.5, 2.3},
		section{0.7, 1.35, 1.5, 2.3},
		section{1.7, 0.55, 1.65, 2.1},
	)
	s.pair(s.marking, v(1.3, -0.8, 1.7), v(1.37, 0, 2.02))
	s.Rod(gunmetal, v(0, 1.6, 1.9), v(0, 5.4, 1.95), 0.11, 0.075, 6)
	s.Rod(s.paint.Times(0.8), v(0.5, -0.5, 2.3), v(0.5, -0.5, 2.5), 0.36, 0.3, 8)
}

func (s *vehicleBuilder) helicopter(model *catalog.Platform) {
	half := float32(model.HalfWidthM)
	tail := float32(model.TailM)
	s.body(s.paint, 0.35, section{1.5, half, 0.4, 2.45}, section{2.6, half, 0.4, 2.4})
	s.body(
		glass,
		0.4,
		section{2.6, half * 0.97, 1.3, 2.38},
		section{3.4, half * 0.88, 1.3, 2.2},
		section{4.15, half * 0.65, 1.25, 1.5},
	)
	s.body(
		s.paint,
		0.35,
		section{2.6, half, 0.4, 1.5},
		section{4.1, half * 0.8, 0.5, 1.42},
		section{5, half * 0.3, 0.8, 1.1},
	)
	s.body(
		s.paint,
		0.35,
		section{-tail + 0.6, 0.14, 1.45, 1.8},
		section{-4.2, 0.5, 1.05, 2.2},
		section{-2.6, half, 0.45, 2.45},
		section{-1.5, half, 0.4, 2.45},
	)
	if model.Seats > 0 { // its doors are open
		s.Box(gunmetal, v(-half, -1.5, 0.38), v(half, 1.5, 0.52))
		s.body(s.paint, 0.35, section{-1.5, half, 2.05, 2.45}, section{1.5, half, 2.05, 2.45})
	} else {
		s.body(s.paint, 0.35, section{-1.5, half, 0.4, 2.45}, section{1.5, half, 0.4, 2.45})
		s.Box(s.paint.Times(0.9), v(-2.3, -0.5, 1.35), v(2.3, 0.4, 1.45))
		for _, x := range []float32{-1.9, 1.9} {
			s.Rod(gunmetal, v(x, -0.7, 1.1), v(x, 0.9, 1.1), 0.22, 0.22, 6)
		}
	}
	s.body(
		s.paint.Times(0.9),
		0.4,
		section{-2.8, 0.45, 2.3, 2.6},
		section{-1.6, 0.8, 2.3, 2.95},
		section{0.8, 0.75, 2.3, 2.95},
		section{2, 0.35, 2.3, 2.5},
	)
	s.Rod(gunmetal, v(0, 0, 2.9), v(0, 0, 3.4), 0.14, 0.12, 6)
	s.body(s.marking, 0.35, section{-6.4, 0.39, 1.18, 2.09}, section{-5.7, 0.44, 1.13, 2.14})
	fin := func(x float32) []geom3d.Vec {
		return []geom3d.Vec{v(x, 1.7-tail, 1.7), v(x, 0.5-tail, 1.5), v(x, 0.1-tail, 3.3), v(x, 1-tail, 3.3)}
	}
	s.Loft(s.paint, fin(-0.08), fin(0.08))
	s.Box(s.paint, v(-1.5, 1-tail, 1.62), v(1.5, 1.7-tail, 1.7))
	s.wheels(half+0.15, 0.28, 1.9)
	s.Rod(gunmetal, v(0, -5, 1.2), v(0, -5.3, 0.15), 0.05, 0.05, 4)
	s.Rod(rubber, v(-0.07, -5.3, 0.18), v(0.07, -5.3, 0.18), 0.18, 0.18, 8)
}

func rotor(radius, halfChord float32) *geom3d.Mesh {
	var blade, all geom3d.Mesh
	blade.Box(gunmetal, v(-halfChord, 0.03*radius, -0.02), v(halfChord, 0.93*radius, 0.02))
	blade.Box(warning, v(-halfChord, 0.93*radius, -0.02), v(halfChord, radius, 0.02))
	for i := range float32s(4) {
		all.Add(&blade, geom3d.Heading(geom3d.Vec{}, 90*i))
	}
	return &all
}

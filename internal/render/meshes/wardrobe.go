package meshes

import (
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/modelfile"
	"hotwash/internal/render/skeleton"
	"hotwash/internal/render/theme"
)

// Colour converts one of the map's colours.
func Colour(c canvas.Colour) geom3d.Colour {
	return geom3d.Colour(c.R)<<16 | geom3d.Colour(c.G)<<8 | geom3d.Colour(c.B)
}

// SideColour returns the colour that a side has on the map.
func SideColour(side event.Side) geom3d.Colour { return Colour(theme.Side(side)) }

// Wardrobe gives each person a body and each vehicle a hull. It uses the mission's own model if there is one, and
// otherwise the built-in one.
type Wardrobe struct {
	Motions skeleton.Repertoire
	Props   []Prop
	// Faults lists the mission's models that did not load.
	Faults []error

	bodies   map[string]*skeleton.Figure // by side; the key "" is for every side
	hulls    map[string]*geom3d.Mesh     // by the platform's name
	figures  map[skeleton.Outfit][2]*skeleton.Figure
	vehicles map[vehicleKey]Vehicle
}

type vehicleKey struct {
	model   *catalog.Platform
	side    event.Side
	wrecked bool
}

// Prop is a mission's own model in its place.
type Prop struct {
	Mesh  *geom3d.Mesh
	Place geom3d.Matrix
}

// Arguments of skeleton.Weapon and skeleton.OurFigure.
const (
	lightWeapon, heavyWeapon = false, true
	coarseFigure, fineFigure = false, true
)

// The meshes of hand-held weapons, in the axes that skeleton.Weapon describes.
var (
	Rifle      = skeleton.Weapon(lightWeapon)
	MachineGun = skeleton.Weapon(heavyWeapon)
)

// The meshes of weapons that are set up on the ground, with y toward their front.
var (
	Mortar = func() *geom3d.Mesh {
		m := &geom3d.Mesh{}
		m.Rod(gunmetal, v(0, 0, 0), v(0, 0, 0.05), 0.28, 0.24, 8)
		m.Rod(gunmetal, v(0, 0, 0.05), v(0, 0.55, 1.15), 0.055, 0.05, 6)
		m.Rod(gunmetal, v(0, 0.38, 0.8), v(-0.35, 0.75, 0), 0.02, 0.02, 4)
		m.Rod(gunmetal, v(0, 0.38, 0.8), v(0.35, 0.75, 0), 0.02, 0.02, 4)
		return m
	}()
	Launcher = func() *geom3d.Mesh {
		m := &geom3d.Mesh{}
		m.Rod(0x4C5440, v(0, -0.55, 0.6), v(0, 0.65, 0.62), 0.08, 0.08, 6)
		for deg := float32(0); deg < 360; deg += 120 {
			m.Rod(gunmetal, v(0, 0, 0.55), geom3d.Bearing(deg, 0).Scale(0.45), 0.02, 0.02, 4)
		}
		return m
	}()
)

// NewWardrobe loads a mission's models.
func NewWardrobe(brief *scenario.Brief, land *Land) *Wardrobe {
	set := brief.Models
	w := &Wardrobe{
		Motions:  skeleton.OurMotions(),
		bodies:   map[string]*skeleton.Figure{},
		hulls:    map[string]*geom3d.Mesh{},
		figures:  map[skeleton.Outfit][2]*skeleton.Figure{},
		vehicles: map[vehicleKey]Vehicle{},
	}
	loaded := map[scenario.ModelSwap]modelfile.Model{}
	for _, swap := range set.Swaps {
		file := scenario.ModelSwap{Use: swap.Use, File: swap.File, StrideM: swap.StrideM, Colour: swap.Colour}
		m, known := loaded[file]
		if !known {
			var err error
			m, err = modelfile.Load(file, set.Open)
			if err != nil {
				w.Faults = append(w.Faults, err)
				continue
			}
			loaded[file] = m
		}
		w.install(swap, m, brief.Catalog.Platform(swap.For), land)
	}
	return w
}

// install puts a loaded model to the use that its swap names.
func (w *Wardrobe) install(swap scenario.ModelSwap, m modelfile.Model, model *catalog.Platform, land *Land) {
	switch {
	case swap.Use == scenario.BodyModel:
		w.bodies[swap.For] = m.Figure
	case swap.Use == scenario.MotionModel && w.Motions[skeleton.Move(swap.For)] != nil:
		w.Motions.Replace(skeleton.Move(swap.For), *m.Motion)
	case swap.Use == scenario.VehicleModel && model != nil:
		turned := m.Mesh.Transformed(geom3d.Heading(geom3d.Vec{}, swap.TurnDeg))
		scale := float32(model.NoseM+model.TailM) / max(turned.Size().Y, turned.Size().Len()/2)
		middle := v(0, float32(model.NoseM-model.TailM)/2, 0)
		place := geom3d.Placed(middle, geom3d.Still, scale).Times(centredOnGround(turned))
		w.hulls[swap.For] = turned.Transformed(place)
	case swap.Use == scenario.PropModel:
		scale := float32(1)
		if swap.HeightM > 0 {
			scale = swap.HeightM / max(m.Mesh.Size().Z, m.Mesh.Size().Len()/100)
		}
		at := land.On(v(swap.At[0], swap.At[1], 0).OnMap().Flat())
		place := geom3d.Placed(at, geom3d.About(geom3d.Z, -swap.TurnDeg), scale).Times(centredOnGround(m.Mesh))
		w.Props = append(w.Props, Prop{m.Mesh, place})
	}
}

// centredOnGround returns the matrix that moves the middle of a mesh's base to the origin.
func centredOnGround(m *geom3d.Mesh) geom3d.Matrix {
	middle, _ := m.Sphere()
	return geom3d.Heading(v(-middle.X, -middle.Y, -m.Min.Z), 0)
}

// Vehicle returns a vehicle's meshes.
func (w *Wardrobe) Vehicle(model *catalog.Platform, side event.Side, wrecked bool) Vehicle {
	key := vehicleKey{model, side, wrecked}
	if _, made := w.vehicles[key]; !made {
		vehicle := NewVehicle(model, side)
		if own := w.hulls[model.Name]; own != nil {
			vehicle.Hull = own
			vehicle.Hub.Z = own.Max.Z + 0.1
		}
		if wrecked {
			vehicle.Hull = vehicle.Hull.Painted(func(c geom3d.Colour) geom3d.Colour { return c.Mix(0x1E1C1A, 0.72) })
		}
		w.vehicles[key] = vehicle
	}
	return w.vehicles[key]
}

// Figures returns two bodies for a person: a detailed one, and a simple one for a distant view.
func (w *Wardrobe) Figures(who *event.EntityCreated) [2]*skeleton.Figure {
	side := who.Side
	if who.NoUniform {
		side = event.Civilian
	}
	outfit := outfitOf(side, int(who.Entity))
	if _, made := w.figures[outfit]; !made {
		near := skeleton.OurFigure(outfit, fineFigure)
		far := skeleton.OurFigure(outfit, coarseFigure)
		w.figures[outfit] = [2]*skeleton.Figure{near, far}
	}
	figures := w.figures[outfit]
	for _, key := range []string{"", string(side)} {
		if own := w.bodies[key]; own != nil {
			figures[0] = own
		}
	}
	return figures
}

func outfitOf(side event.Side, n int) skeleton.Outfit {
	nth := func(colours ...geom3d.Colour) geom3d.Colour { return colours[n%len(colours)] }
	o := skeleton.Outfit{Flesh: nth(0xD9A983, 0xB9835C, 0x8A5C3E), Hair: 0x33291F, Boots: 0x2F2A25}
	switch side {
	case event.Blue:
		o.Shirt = 0x74795A
		o.Trousers = 0x5E634B
		o.Vest = 0x444B3B
		o.Pack = 0x857C58
		o.Helmet = 0x4C5440
		o.Hair = o.Helmet
		o.Band = SideColour(side)
	case event.Red:
		o.Shirt = 0x9B8462
		o.Trousers = 0x4B4741
		o.Vest = 0x594A3A
		o.Band = SideColour(side)
	default:
		o.Shirt = nth(0xE6E3DA, 0x6F93B5, 0xD9B559, 0xA5709A, 0x62A08E)
		o.Trousers = nth(0x3F4C63, 0x6B6258, 0x33363B, 0x8C8370)
	}
	return o
}

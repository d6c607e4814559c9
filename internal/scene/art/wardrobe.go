package art

import (
	"hotwash/internal/craft"
	"hotwash/internal/event"
	"hotwash/internal/hanim"
	"hotwash/internal/models"
	"hotwash/internal/scene/look"
	"hotwash/internal/scene/paint"
	"hotwash/internal/solid"
)

// Colour converts one of the map's colours.
func Colour(c paint.Colour) solid.Colour {
	return solid.Colour(c.R)<<16 | solid.Colour(c.G)<<8 | solid.Colour(c.B)
}

// SideColour returns the colour that a side has on the map.
func SideColour(side event.Side) solid.Colour { return Colour(look.Side(side)) }

// Wardrobe gives each person a body and each vehicle a hull: the mission's own if it has one, and otherwise ours.
type Wardrobe struct {
	Motions hanim.Repertoire
	Props   []Prop
	// Faults lists the mission's models that did not load.
	Faults []error

	bodies   map[string]*hanim.Figure // by side; the empty one is for all
	hulls    map[string]*solid.Mesh   // by type
	figures  map[hanim.Outfit][2]*hanim.Figure
	vehicles map[vehicleKey]Vehicle
}

type vehicleKey struct {
	model   *craft.Model
	side    event.Side
	wrecked bool
}

// Prop is a mission's own model in its place.
type Prop struct {
	Mesh  *solid.Mesh
	Place solid.Matrix
}

// Rifle and MachineGun are as hanim.Weapon gives them.
var (
	Rifle      = hanim.Weapon(false)
	MachineGun = hanim.Weapon(true)
)

// NewWardrobe loads a mission's models.
func NewWardrobe(set models.Set, land *Land) *Wardrobe {
	w := &Wardrobe{
		Motions: hanim.OurMotions(), bodies: map[string]*hanim.Figure{}, hulls: map[string]*solid.Mesh{},
		figures: map[hanim.Outfit][2]*hanim.Figure{}, vehicles: map[vehicleKey]Vehicle{},
	}
	loaded := map[models.Swap]models.Model{}
	for _, swap := range set.Swaps {
		file := models.Swap{Use: swap.Use, File: swap.File, StrideM: swap.StrideM, Colour: swap.Colour}
		m, known := loaded[file]
		if !known {
			var err error
			if m, err = file.Load(set.Open); err != nil {
				w.Faults = append(w.Faults, err)
				continue
			}
			loaded[file] = m
		}
		w.hang(swap, m, land)
	}
	return w
}

func (w *Wardrobe) hang(swap models.Swap, m models.Model, land *Land) {
	switch model := craft.Named(swap.For); {
	case swap.Use == models.Body:
		w.bodies[swap.For] = m.Figure
	case swap.Use == models.Motion && w.Motions[hanim.Move(swap.For)] != nil:
		w.Motions.Replace(hanim.Move(swap.For), *m.Motion)
	case swap.Use == models.Vehicle && model != nil:
		turned := new(solid.Mesh).Add(m.Mesh, solid.Heading(solid.Vec{}, swap.TurnDeg))
		scale := float32(model.NoseM+model.TailM) / max(turned.Size().Y, turned.Size().Len()/2)
		w.hulls[swap.For] = new(solid.Mesh).Add(turned, solid.Placed(v(0, float32(model.NoseM-model.TailM)/2, 0), solid.Still, scale).Times(footed(turned)))
	case swap.Use == models.Prop:
		scale := float32(1)
		if swap.HeightM > 0 {
			scale = swap.HeightM / max(m.Mesh.Size().Z, m.Mesh.Size().Len()/100)
		}
		at := land.On(v(swap.At[0], swap.At[1], 0).OnMap().Flat())
		w.Props = append(w.Props, Prop{m.Mesh, solid.Placed(at, solid.About(solid.Z, -swap.TurnDeg), scale).Times(footed(m.Mesh))})
	}
}

// footed returns the matrix that stands a mesh on the origin.
func footed(m *solid.Mesh) solid.Matrix {
	middle, _ := m.Sphere()
	return solid.Heading(v(-middle.X, -middle.Y, -m.Min.Z), 0)
}

// Vehicle returns a vehicle's meshes.
func (w *Wardrobe) Vehicle(model *craft.Model, side event.Side, wrecked bool) Vehicle {
	key := vehicleKey{model, side, wrecked}
	if _, made := w.vehicles[key]; !made {
		vehicle := NewVehicle(model, side)
		if own := w.hulls[model.Name]; own != nil {
			vehicle.Hull, vehicle.Hub.Z = own, own.Max.Z+0.1
		}
		if wrecked {
			vehicle.Hull = vehicle.Hull.Painted(func(c solid.Colour) solid.Colour { return c.Mix(0x1E1C1A, 0.72) })
		}
		w.vehicles[key] = vehicle
	}
	return w.vehicles[key]
}

// Figures returns a person's body from near and from far.
func (w *Wardrobe) Figures(who *event.EntityCreated) [2]*hanim.Figure {
	side := who.Side
	if who.NoUniform {
		side = event.Civilian
	}
	outfit := outfitOf(side, int(who.Entity))
	if _, made := w.figures[outfit]; !made {
		w.figures[outfit] = [2]*hanim.Figure{hanim.OurFigure(outfit, true), hanim.OurFigure(outfit, false)}
	}
	figures := w.figures[outfit]
	for _, key := range []string{"", string(side)} {
		if own := w.bodies[key]; own != nil {
			figures[0] = own
		}
	}
	return figures
}

func outfitOf(side event.Side, n int) hanim.Outfit {
	nth := func(colours ...solid.Colour) solid.Colour { return colours[n%len(colours)] }
	o := hanim.Outfit{Flesh: nth(0xD9A983, 0xB9835C, 0x8A5C3E), Hair: 0x33291F, Boots: 0x2F2A25}
	switch side {
	case event.Blue:
		o.Shirt, o.Trousers, o.Vest, o.Pack, o.Helmet, o.Hair, o.Band = 0x74795A, 0x5E634B, 0x444B3B, 0x857C58, 0x4C5440, 0x4C5440, SideColour(side)
	case event.Red:
		o.Shirt, o.Trousers, o.Vest, o.Band = 0x9B8462, 0x4B4741, 0x594A3A, SideColour(side)
	default:
		o.Shirt, o.Trousers = nth(0xE6E3DA, 0x6F93B5, 0xD9B559, 0xA5709A, 0x62A08E), nth(0x3F4C63, 0x6B6258, 0x33363B, 0x8C8370)
	}
	return o
}

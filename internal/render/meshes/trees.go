package meshes

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/geom3d"
)

// Wood is the trees of one plot.
type Wood struct {
	Trees []Tree
	// Far holds them all, with few triangles each.
	Far geom3d.Mesh
}

// Tree is one of a few shapes, in its place.
type Tree struct {
	Mesh  *geom3d.Mesh
	Place geom3d.Matrix
	Foot  geom3d.Vec
}

// species holds each shape of tree, a metre tall, from near and from far.
var species = func() (all [][2]*geom3d.Mesh) {
	const bark = 0x5E4B3A
	round := func(z, radius float32, n int) []geom3d.Vec {
		return geom3d.Ring(v(0, 0, z), v(radius, 0, 0), v(0, radius, 0), n)
	}
	for _, needles := range []geom3d.Colour{0x35603F, 0x3F6B45, 0x2F573E} {
		near := &geom3d.Mesh{}
		far := &geom3d.Mesh{}
		near.Rod(bark, v(0, 0, -0.05), v(0, 0, 0.3), 0.02, 0.016, 5)
		for tier := range float32s(3) {
			near.Loft(needles.Times(1+0.06*tier), round(0.2+0.22*tier, 0.23-0.055*tier, 6), round(0.62+0.19*tier, 0, 6))
		}
		far.Loft(needles, round(0.12, 0.22, 4), round(1, 0, 4))
		all = append(all, [2]*geom3d.Mesh{near, far})
	}
	for _, leaves := range []geom3d.Colour{0x557F3E, 0x648A42} {
		near := &geom3d.Mesh{}
		far := &geom3d.Mesh{}
		near.Rod(bark, v(0, 0, -0.05), v(0, 0, 0.4), 0.026, 0.018, 5)
		near.Ball(leaves, v(0, 0, 0.58), v(0.27, 0.27, 0.3), 6)
		near.Ball(leaves.Times(0.92), v(0.15, 0.08, 0.42), v(0.18, 0.18, 0.16), 5)
		far.Loft(leaves, round(0.1, 0, 4), round(0.5, 0.28, 4), round(0.9, 0, 4))
		all = append(all, [2]*geom3d.Mesh{near, far})
	}
	return all
}()

// float32s yields 0, 1, 2 and so on, below n.
func float32s(n int) func(func(float32) bool) {
	return func(yield func(float32) bool) {
		for i := range n {
			if !yield(float32(i)) {
				return
			}
		}
	}
}

// Wood returns the plot's trees.
func (p *Plot) Wood() *Wood {
	const apartM = PlotM / 10
	if p.wood != nil {
		return p.wood
	}
	m := p.land.Map
	p.wood = &Wood{}
	for y := p.Box.Min.Y; y < p.Box.Max.Y-1; y += apartM {
		for x := p.Box.Min.X; x < p.Box.Max.X-1; x += apartM {
			cell := geom.V(x, y)
			at := cell.Add(geom.V(float64(scatter(cell, 2)), float64(scatter(cell, 3))).Scale(0.8 * apartM))
			if !m.Wooded(at) || m.OnRoad(at) || m.InWater(at) || m.BuildingAt(at) != nil {
				continue
			}
			kind := species[int(scatter(cell, 4)*0.999*float32(len(species)))]
			foot := p.land.On(at)
			place := geom3d.Placed(
				foot,
				geom3d.About(geom3d.Z, 360*scatter(cell, 5)),
				terrain.CanopyM*(0.7+0.3*scatter(cell, 6)),
			)
			p.wood.Trees = append(p.wood.Trees, Tree{kind[0], place, foot})
			p.wood.Far.Add(kind[1], place)
		}
	}
	return p.wood
}

// Tufts returns the plot's tufts of grass, in small patches. They give a walker something to judge his pace by.
func (p *Plot) Tufts() []*geom3d.Mesh {
	const (
		patchM = 16.0
		apartM = 2.0
	)
	m := p.land.Map
	for i := 0; len(p.tufts) < (PlotM/patchM)*(PlotM/patchM); i++ {
		patch := &geom3d.Mesh{TwoSided: true}
		corner := p.Box.Min.Add(geom.V(float64(i%(PlotM/patchM)), float64(i/(PlotM/patchM))).Scale(patchM))
		for n := range int(patchM / apartM * patchM / apartM) {
			cell := corner.Add(geom.V(float64(n%(patchM/apartM)), float64(n/(patchM/apartM))).Scale(apartM))
			at := cell.Add(geom.V(float64(scatter(cell, 2)), float64(scatter(cell, 3))).Scale(apartM))
			if scatter(cell, 4) > 0.6 || !p.Box.Contains(at) || m.OnRoad(at) || m.InWater(at) ||
				m.BuildingAt(at) != nil {
				continue
			}
			foot := p.land.On(at)
			tall := 0.1 + 0.14*scatter(cell, 5)
			for blade := range float32s(3) {
				deg := 360*scatter(cell, 6) + 120*blade
				side := geom3d.Bearing(deg+90, 0).Scale(0.03)
				tip := foot.Along(geom3d.Bearing(deg, 62), tall)
				patch.Sheet(p.land.turf(at).Times(1.08), geom3d.Z, foot.Sub(side), foot.Add(side), tip)
			}
		}
		p.tufts = append(p.tufts, patch)
	}
	return p.tufts
}

package meshes

import (
	"iter"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/geom3d"
)

// Wood is the trees of one plot.
type Wood struct {
	Trees []Tree
	// Far is one mesh of all the trees, with few triangles each, for a distant view.
	Far geom3d.Mesh
}

// Tree is one of a few shapes, in its place.
type Tree struct {
	Mesh  *geom3d.Mesh
	Place geom3d.Matrix
	Foot  geom3d.Vec
}

// species holds each shape of tree, a metre tall, as a detailed mesh and a simple one for a distant view.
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

// Wood returns the plot's trees and bushes.
func (p *Plot) Wood() *Wood {
	const apartM = PlotM / 10
	if p.wood != nil {
		return p.wood
	}
	p.wood = &Wood{}
	for cell, at := range p.scattered(p.Box, apartM) {
		growth := p.land.Map.GrowthAt(at)
		kind := species[int(noise(cell, 4)*0.999*float32(len(species)))]
		if growth == terrain.FeatureScrub {
			kind = bush
		} else if growth != terrain.FeatureTrees {
			continue
		}
		foot := p.land.On(at)
		heightM := float32(growth.Traits().HeightM) * (0.7 + 0.3*noise(cell, 6))
		place := geom3d.Placed(foot, geom3d.About(geom3d.Z, 360*noise(cell, 5)), heightM)
		p.wood.Trees = append(p.wood.Trees, Tree{kind[0], place, foot})
		p.wood.Far.Add(kind[1], place)
	}
	return p.wood
}

// scattered divides a box into cells. For each, it yields the cell's corner and a random point in it, unless that point
// is off the plot or on a road, water or a building.
func (p *Plot) scattered(box geom.Box, cellM float64) iter.Seq2[geom.Vec, geom.Vec] {
	m := p.land.Map
	return func(yield func(cell, at geom.Vec) bool) {
		for y := box.Min.Y; y < box.Max.Y-0.01; y += cellM {
			for x := box.Min.X; x < box.Max.X-0.01; x += cellM {
				cell := geom.V(x, y)
				at := cell.Add(geom.V(float64(noise(cell, 2)), float64(noise(cell, 3))).Scale(0.85 * cellM))
				isFree := p.Box.Contains(at) && !m.OnRoad(at) && !m.InWater(at) && m.BuildingAt(at) == nil
				if isFree && !yield(cell, at) {
					return
				}
			}
		}
	}
}

// bush is the shape of scrub, a metre tall, from near and from far.
var bush = func() [2]*geom3d.Mesh {
	const leaves = geom3d.Colour(0x5E7A3E)
	near := &geom3d.Mesh{}
	near.Ball(leaves, v(0, 0, 0.45), v(1, 0.9, 0.6), 6)
	near.Ball(leaves.Times(0.9), v(1.2, 0.7, 0.3), v(0.8, 0.7, 0.5), 5)
	far := &geom3d.Mesh{}
	far.Loft(
		leaves,
		geom3d.Ring(v(0, 0, 0), v(1.3, 0, 0), v(0, 1.3, 0), 4),
		geom3d.Ring(v(0, 0, 1), v(0, 0, 0), v(0, 0, 0), 4),
	)
	return [2]*geom3d.Mesh{near, far}
}()

// Canopy returns the plot's woods as a few large crowns, for a view from so far that no one tree would show.
func (p *Plot) Canopy() *geom3d.Mesh {
	const (
		apartM = PlotM / 4
		leaves = geom3d.Colour(0x416B41)
	)
	if p.canopy != nil {
		return p.canopy
	}
	p.canopy = &geom3d.Mesh{}
	for cell, at := range p.scattered(p.Box, apartM) {
		if !p.land.Map.Wooded(at) {
			continue
		}
		foot := p.land.On(at)
		top := foot.Along(geom3d.Z, terrain.CanopyM*(0.8+0.3*noise(cell, 6)))
		rim := geom3d.Ring(foot, v(0.7*apartM, 0, 0), v(0, 0.7*apartM, 0), 4)
		for i, corner := range rim {
			p.canopy.Sheet(leaves.Times(0.88+0.24*noise(cell, 4)), geom3d.Z, corner, rim[(i+1)%len(rim)], top)
		}
	}
	return p.canopy
}

// Tufts returns the plot's grass, crops and reeds, in small patches. They give a walker something to judge his pace by.
func (p *Plot) Tufts() []*geom3d.Mesh {
	const patchM = 16.0
	if p.tufts != nil {
		return p.tufts
	}
	for y := p.Box.Min.Y; y < p.Box.Max.Y; y += patchM {
		for x := p.Box.Min.X; x < p.Box.Max.X; x += patchM {
			p.tufts = append(p.tufts, p.tuftsIn(geom.Box{Min: geom.V(x, y), Max: geom.V(x+patchM, y+patchM)}))
		}
	}
	return p.tufts
}

func (p *Plot) tuftsIn(box geom.Box) *geom3d.Mesh {
	const (
		apartM     = 1.0
		grassShare = 0.15
	)
	patch := &geom3d.Mesh{TwoSided: true}
	for cell, at := range p.scattered(box, apartM) {
		col := p.land.turf(at)
		tallM := 0.1 + 0.14*noise(cell, 5)
		growth := p.land.Map.GrowthAt(at)
		if growth == terrain.FeatureCrops || growth == terrain.FeatureMarsh {
			col = p.colourAt(at)
			tallM = float32(growth.Traits().HeightM) * (0.9 + 0.3*noise(cell, 5))
		} else if noise(cell, 4) > grassShare {
			continue
		}

		foot := p.land.On(at)
		for blade := range float32s(3) {
			deg := 360*noise(cell, 6) + 120*blade
			side := geom3d.Bearing(deg+90, 0).Scale(0.02 + 0.1*tallM)
			tip := foot.Along(geom3d.Bearing(deg, 68), tallM)
			patch.Sheet(col.Times(0.88+0.1*blade), geom3d.Z, foot.Sub(side), foot.Add(side), tip)
		}
	}
	return patch
}

// colourAt returns the colour of the field at a point, or of the grass if there is no field.
func (p *Plot) colourAt(at geom.Vec) geom3d.Colour {
	for _, area := range slices.Backward(p.things().Areas) {
		if area.Bounds.Contains(at) && area.Outline.Contains(at) {
			return colourOf(area)
		}
	}
	return p.land.turf(at)
}

// Package meshes builds the three-dimensional shapes of the land, buildings, trees, ships and vehicles, and chooses
// each person's body and clothes.
package meshes

import (
	"math"
	"slices"

	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/geom3d"
)

// The land is cut into square plots, each of which is drawn as finely as its distance needs.
const (
	PlotM = terrain.TileM
	// Grades is the number of levels of detail for a plot's ground. Grade 0 has a point every 2 m, and each grade after
	// it doubles the spacing.
	Grades = 5
	// drapeM is the size of the pieces that roads and water are cut into, to follow the ground.
	drapeM = 8.0
)

const (
	grass       = geom3d.Colour(0x7FA060)
	dryGrass    = geom3d.Colour(0xB0B072)
	forestFloor = geom3d.Colour(0x5C7847)
	asphalt     = geom3d.Colour(0x8A8C8C)
	verge       = geom3d.Colour(0xB5AF92)
	roadPaint   = geom3d.Colour(0xD8D6C8)
	water       = geom3d.Colour(0x4A7FA0)
	earth       = geom3d.Colour(0x8E8A68)
	heath       = geom3d.Colour(0x8A9560)
	sedge       = geom3d.Colour(0x6B8F76)
)

var v = geom3d.V

// Land is a map's ground and all that stands on it.
type Land struct {
	Map    *terrain.Map
	Plots  []*Plot
	Houses []*House
	Ships  []*Ship

	// Outland is the ground from the map's edges to the horizon.
	Outland geom3d.Mesh
	cols    int
}

// Plot is one square of the land.
type Plot struct {
	Box geom.Box
	// Centre and Radius make a sphere that holds it, with its trees and their shadows.
	Centre geom3d.Vec
	Radius float32
	// Hilly is set unless it is level.
	Hilly bool
	// Open is set if it is all sea, so that the waves are drawn in its place.
	Open bool

	land *Land
	// Each of these is made when it is first asked for.
	grounds               [Grades]*geom3d.Mesh
	nearDecals, farDecals *Decals
	lines, fences, canopy *geom3d.Mesh
	wood                  *Wood
	tufts                 []*geom3d.Mesh
}

// NewLand lays a map out. Most meshes are made when they are first asked for.
func NewLand(m *terrain.Map) *Land {
	l := &Land{Map: m, cols: int(math.Ceil(m.Size.X / PlotM))}
	for y := 0.0; y < m.Size.Y; y += PlotM {
		for x := 0.0; x < m.Size.X; x += PlotM {
			p := &Plot{
				land: l,
				Box:  geom.Box{Min: geom.V(x, y), Max: geom.V(min(x+PlotM, m.Size.X), min(y+PlotM, m.Size.Y))},
			}
			p.Open = m.Ships != nil && allWater(m, p.Box)
			if p.Open {
				l.Plots = append(l.Plots, p)
				continue
			}
			rough := p.Ground(Grades - 2)
			p.Centre, p.Radius = rough.Sphere()
			p.Radius += terrain.CanopyM
			p.Hilly = rough.Size().Z > skirtM+0.01
			l.Plots = append(l.Plots, p)
		}
	}
	for _, b := range m.Buildings {
		h := &House{Building: b}
		for _, corner := range b.Outline {
			h.slopeM = max(h.slopeM, 2*(b.Base-m.Height(corner)))
		}
		l.Houses = append(l.Houses, h)
	}
	for _, plan := range m.Ships {
		l.Ships = append(l.Ships, NewShip(plan))
	}
	l.addOutland()
	return l
}

// allWater reports whether a box is wholly in water, with no shore or road crossing it.
func allWater(m *terrain.Map, box geom.Box) bool {
	inner := box.Grow(-0.01)
	shoreCrosses := func(shore geom.Polygon) bool {
		return slices.ContainsFunc(slices.Collect(shore.Edges()), inner.Meets)
	}
	roadCrosses := func(r terrain.Road) bool {
		return slices.ContainsFunc(slices.Collect(r.Path.Legs()), inner.Meets)
	}
	return m.InWater(box.Centre()) &&
		!slices.ContainsFunc(m.Waters, shoreCrosses) &&
		!slices.ContainsFunc(m.Roads, roadCrosses)
}

// plotAt returns the plot at a point. For a point off the map, it returns the last plot on the line from the map's
// centre to that point.
func (l *Land) plotAt(p geom.Vec) *Plot {
	half := l.Map.Size.Scale(0.5)
	off := p.Sub(half)
	p = half.Along(off, 0.9999/max(0.9999, math.Abs(off.X)/half.X, math.Abs(off.Y)/half.Y))
	return l.Plots[int(p.Y/PlotM)*l.cols+int(p.X/PlotM)]
}

// Openness returns the factor that scales the waves' height at a point: 1 on the open sea, and 0 at the shore.
func (l *Land) Openness(p geom.Vec) float64 {
	if !l.plotAt(p).Open {
		return 0
	}
	open := 0.0
	for _, d := range [...]geom.Vec{{X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}} {
		for _, away := range [...]float64{PlotM / 2, PlotM} {
			if l.plotAt(p.Along(d, away)).Open {
				open++
			}
		}
	}
	return max(0, open-6) / 2
}

// On returns the point on the ground at a place.
func (l *Land) On(p geom.Vec) geom3d.Vec { return geom3d.At(p.At(l.Map.Height(p))) }

// noise returns a random number from 0 to 1, which is always the same for the same place and purpose. The purpose is an
// arbitrary seed: different values give independent numbers at one place.
func noise(p geom.Vec, purpose int) float32 {
	return float32(dice.Dice{Seed: int64(purpose)}.Roll(int(math.Floor(p.X*3)), 0, int(math.Floor(p.Y*3))))
}

// things lists what is on the plot, which is one of the map's tiles.
func (p *Plot) things() terrain.Things { return p.land.Map.Within(geom.Around(p.Box.Centre(), 0)) }

// turf returns the colour of the grass at a point. It varies in patches, and is drier on high ground.
func (l *Land) turf(p geom.Vec) geom3d.Colour {
	const driestM = 40 // above the lowest ground
	patch := float32(math.Sin(p.X/47+2*math.Sin(p.Y/61))*math.Sin(p.Y/39+1.7*math.Sin(p.X/83))+1) / 2
	lowest, highest := l.Map.Heights()
	height := float32((l.Map.Height(p) - lowest) / max(driestM, 2*(highest-lowest)))
	return grass.Mix(dryGrass, 0.5*patch+height).Times(0.972 + 0.056*noise(p, 1))
}

// skirtM is how far a plot's edges hang down, to hide the cracks between plots of different grades.
const skirtM = 1.5

// Ground returns the plot's ground at a grade.
func (p *Plot) Ground(grade int) *geom3d.Mesh {
	if p.grounds[grade] != nil {
		return p.grounds[grade]
	}
	m := &geom3d.Mesh{}
	size := p.Box.Size()
	cols := int32(math.Ceil(size.X / float64(int(2)<<grade)))
	rows := int32(math.Ceil(size.Y / float64(int(2)<<grade)))
	for y := range rows + 1 {
		for x := range cols + 1 {
			m.Put(p.land.On(p.Box.Min.Add(geom.V(size.X*float64(x)/float64(cols), size.Y*float64(y)/float64(rows)))))
		}
	}
	face := func(a, b, c int32) {
		middle := m.Points[a].Add(m.Points[b]).Add(m.Points[c]).Scale(1.0 / 3)
		m.Faces = append(m.Faces, geom3d.Face{A: a, B: b, C: c, Colour: p.land.turf(middle.OnMap().Flat())})
	}
	for y := range rows {
		for x := range cols {
			sw, nw := y*(cols+1)+x, (y+1)*(cols+1)+x
			if (x+y)%2 == 0 {
				face(sw, sw+1, nw+1)
				face(sw, nw+1, nw)
			} else {
				face(sw, sw+1, nw)
				face(sw+1, nw+1, nw)
			}
		}
	}

	// A skirt hangs from each side, and hides the crack between plots of different grades.
	sides := [...]struct{ first, step, n int32 }{
		{first: 0, step: 1, n: cols},
		{first: cols, step: cols + 1, n: rows},
		{first: (rows+1)*(cols+1) - 1, step: -1, n: cols},
		{first: rows * (cols + 1), step: -cols - 1, n: rows},
	}
	for _, side := range sides {
		for i := range side.n {
			a := side.first + i*side.step
			b := side.first + (i+1)*side.step
			face(a, m.Put(m.Points[a].Lerp(m.Points[b], 0.5).Along(geom3d.Z, -skirtM)), b)
		}
	}
	p.grounds[grade] = m
	return m
}

// Shadow returns the shadow that a mesh casts on the ground.
func (l *Land) Shadow(caster *geom3d.Mesh, toSun geom3d.Vec) *geom3d.Mesh {
	shadow := &geom3d.Mesh{}
	for _, p := range caster.Points {
		toGround := min(0, l.On(p.OnMap().Flat()).Z-p.Z) / toSun.Z // negative, so away from the sun
		shadow.Put(l.On(p.Along(toSun, toGround).OnMap().Flat()))
	}
	for _, f := range caster.Faces {
		if geom3d.Normal(caster.Points[f.A], caster.Points[f.B], caster.Points[f.C]).Dot(toSun) > 0 {
			shadow.Faces = append(shadow.Faces, f)
		}
	}
	return shadow
}

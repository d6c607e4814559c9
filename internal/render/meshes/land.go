// Package meshes is what things look like in three dimensions: the land, buildings,
// trees, vehicles and clothes, as meshes in the map's axes.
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
	PlotM = 64.0
	// Grades counts the meshes that a plot's ground has. The first has a point every 2 m, and each after it half as
	// many.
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
	bank        = geom3d.Colour(0x8E8A68)
)

var v = geom3d.V

// Land is a map's ground and all that stands on it.
type Land struct {
	Map    *terrain.Map
	Plots  []*Plot
	Houses []*House
	Ships  []*Ship

	// Outland runs from the map's edges to the horizon.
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

	// Decals holds its share of the banks and water, of the verges, and of the roads, which are drawn in that order.
	Decals [3]geom3d.Mesh

	land    *Land
	grounds [Grades]*geom3d.Mesh
	wood    *Wood
	tufts   []*geom3d.Mesh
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
	l.addWater()
	l.addRoads()
	l.addOutland()
	return l
}

func allWater(m *terrain.Map, box geom.Box) bool {
	inner := box.Grow(-0.01)
	return m.InWater(box.Centre()) && !slices.ContainsFunc(m.Waters, func(shore geom.Polygon) bool {
		return slices.ContainsFunc(slices.Collect(shore.Edges()), inner.Meets)
	}) && !slices.ContainsFunc(m.Roads, func(r terrain.Road) bool {
		return slices.ContainsFunc(slices.Collect(r.Path.Legs()), inner.Meets)
	})
}

// plotAt returns the plot at a point. Past the map's edge, it is the last on the way out from the middle.
func (l *Land) plotAt(p geom.Vec) *Plot {
	half := l.Map.Size.Scale(0.5)
	off := p.Sub(half)
	p = half.Along(off, 0.9999/max(0.9999, math.Abs(off.X)/half.X, math.Abs(off.Y)/half.Y))
	return l.Plots[int(p.Y/PlotM)*l.cols+int(p.X/PlotM)]
}

// Openness returns the share of their height that the waves have at a point: 1 on the open sea, and 0 at the shore.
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

// scatter returns a number from 0 to 1 that is the same whenever it is asked for the same place and purpose.
func scatter(p geom.Vec, purpose int) float32 {
	return float32(dice.Dice{Seed: int64(purpose)}.Roll(int(math.Floor(p.X*3)), 0, int(math.Floor(p.Y*3))))
}

func (l *Land) turf(p geom.Vec) geom3d.Colour {
	patch := float32(math.Sin(p.X/47+2*math.Sin(p.Y/61))*math.Sin(p.Y/39+1.7*math.Sin(p.X/83))+1) / 2
	lowest, highest := l.Map.Heights()
	col := grass.Mix(dryGrass, min(1, 0.55*patch+float32((l.Map.Height(p)-lowest)/max(40, highest-lowest))))
	if l.Map.Wooded(p) {
		col = col.Mix(forestFloor, 0.75)
	}
	return col.Times(0.972 + 0.056*scatter(p, 1))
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

// slab returns the part of a convex polygon that lies between two distances along an axis.
func slab(polygon []geom3d.Vec, axis geom3d.Vec, from, to float64) []geom3d.Vec {
	beyond := geom3d.Clip(nil, polygon, axis, float32(from))
	return geom3d.Clip(nil, beyond, axis.Scale(-1), -float32(to))
}

// Drape cuts a convex polygon into pieces that follow the ground, and passes on those that are on the map.
func (l *Land) Drape(convex geom.Polygon, overSea bool, add func(middle geom.Vec, piece []geom3d.Vec)) {
	whole := level(convex, 0)
	box := convex.Bounds()
	for y := max(0, math.Floor(box.Min.Y/drapeM)*drapeM); y < min(box.Max.Y, l.Map.Size.Y); y += drapeM {
		strip := slab(whole, geom3d.Y, y, min(y+drapeM, l.Map.Size.Y))
		for x := max(0, math.Floor(box.Min.X/drapeM)*drapeM); x < min(box.Max.X, l.Map.Size.X); x += drapeM {
			if !overSea && l.plotAt(geom.V(x, y)).Open {
				continue
			}
			piece := slab(strip, geom3d.X, x, min(x+drapeM, l.Map.Size.X))
			for i, p := range piece {
				piece[i] = l.On(p.OnMap().Flat())
			}
			if len(piece) >= 3 {
				add(geom.V(x+0.01, y+0.01), piece)
			}
		}
	}
}

// Ribbon returns the convex polygons that make a strip along a path, with round joints.
func Ribbon(path geom.Path, widthM float64) (parts []geom.Polygon) {
	for leg := range path.Legs() {
		if len(parts) > 0 {
			var joint geom.Polygon
			for deg := 0.0; deg < 360; deg += 45 {
				joint = append(joint, leg.A.Along(geom.Dir(deg), widthM/2))
			}
			parts = append(parts, joint)
		}
		across := leg.A.Toward(leg.B).Right().Scale(widthM / 2)
		parts = append(parts, geom.Polygon{leg.A.Sub(across), leg.A.Add(across), leg.B.Add(across), leg.B.Sub(across)})
	}
	return parts
}

func (l *Land) paint(order int, col geom3d.Colour, ripple float32, parts []geom.Polygon) {
	for _, part := range parts {
		l.Drape(part, false, func(at geom.Vec, piece []geom3d.Vec) {
			plot := l.plotAt(at)
			for i := 2; i < len(piece); i++ {
				plot.Decals[order].Sheet(col.Times(1+ripple*scatter(at, i)), geom3d.Z, piece[0], piece[i-1], piece[i])
			}
		})
	}
}

func (l *Land) addWater() {
	for _, shore := range l.Map.Waters {
		l.paint(0, bank, 0, Ribbon(append(geom.Path(slices.Clone(shore)), shore[0]), 2.5))
	}
	for _, shore := range l.Map.Waters {
		l.paint(0, water, 0.06, triangles(shore))
	}
}

func (l *Land) addRoads() {
	const (
		linedFromM = 6
		dashM      = 3
	)
	for _, r := range l.Map.Roads {
		l.paint(1, verge, 0, Ribbon(r.Path, r.Width+1))
		l.paint(2, asphalt, 0, Ribbon(r.Path, r.Width))
	}
	for _, r := range l.Map.Roads {
		for d := 0.0; r.Width >= linedFromM && d < r.Path.Len(); d += 3 * dashM {
			l.paint(2, roadPaint, 0, Ribbon(geom.Path{r.Path.At(d), r.Path.At(d + dashM)}, 0.14))
		}
	}
}

func (l *Land) addOutland() {
	const stepM = 32.0
	bounds := l.Map.Bounds()
	for edge := range bounds.Polygon().Edges() {
		n := math.Ceil(edge.Len() / stepM)
		for i := range int(n) {
			a := edge.A.Lerp(edge.B, float64(i)/n)
			b := edge.A.Lerp(edge.B, float64(i+1)/n)
			out := func(p geom.Vec, m float64) geom3d.Vec {
				return geom3d.At(p.Along(bounds.Centre().Toward(p), m).At(0))
			}
			col := grass.Mix(dryGrass, 0.25).Times(0.94)
			if l.Map.InWater(a.Lerp(b, 0.5).Step(bounds.Centre(), 0.5)) {
				col = water
				if l.Ships != nil {
					continue // the waves go on to the horizon
				}
			}
			l.Outland.Sheet(col, geom3d.Z, l.On(a), l.On(b), out(b, 80), out(a, 80))
			l.Outland.Sheet(col, geom3d.Z, out(a, 80), out(b, 80), out(b, 30_000), out(a, 30_000))
		}
	}
	for deg := 0.0; deg < 360; deg += 9 { // hills on the horizon, for a sense of direction
		at := bounds.Centre().Along(geom.Dir(deg), bounds.Size().Len()/2+1700)
		if l.Openness(at) > 0 {
			continue
		}
		wide := 350 + 350*scatter(at, 11)
		foot := geom3d.At(at.Along(geom.Dir(deg), 1200*float64(scatter(at, 12))).At(0))
		ring := func(share, z float32) []geom3d.Vec {
			return geom3d.Ring(foot.Along(geom3d.Z, z), v(wide*share, 0, 0), v(0, wide*share, 0), 7)
		}
		high := 25 + 110*scatter(at, 13)*scatter(at, 14)
		l.Outland.Loft(forestFloor, ring(1, -1), ring(0.35, 0.8*high), ring(0, high))
	}
}

// Shadow returns the shadow that a mesh casts on the ground.
func (l *Land) Shadow(caster *geom3d.Mesh, toSun geom3d.Vec) *geom3d.Mesh {
	shadow := &geom3d.Mesh{}
	for _, p := range caster.Points {
		shadow.Put(l.On(p.Along(toSun, min(0, l.On(p.OnMap().Flat()).Z-p.Z)/toSun.Z).OnMap().Flat()))
	}
	for _, f := range caster.Faces {
		if geom3d.Normal(caster.Points[f.A], caster.Points[f.B], caster.Points[f.C]).Dot(toSun) > 0 {
			shadow.Faces = append(shadow.Faces, f)
		}
	}
	return shadow
}

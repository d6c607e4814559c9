package meshes

import (
	"math"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/sea"
	"hotwash/internal/render/geom3d"
)

// The sea is drawn as square grids one inside another, each with cells twice the size of the last.
const (
	gridCells     = 44
	finestCellM   = 2.0
	coarsestCellM = 128.0
	gridPoints    = gridCells + 1
	// sunkM lowers the sea, to keep it beneath the land where the two overlap.
	sunkM = 0.25
)

const (
	deepWater = geom3d.Colour(0x1C4459)
	litWater  = geom3d.Colour(0x3F7890)
	foam      = geom3d.Colour(0xD5E6EA)
)

// Waves makes the mesh of a sea, afresh for each picture.
type Waves struct {
	Land *Land
	// Sees reports whether any part of a sphere may be in the picture. Wake returns how white the water is at a point,
	// from 0 to 1.
	Sees func(centre geom3d.Vec, radius float32) bool
	Wake func(geom.Vec) float64

	mesh  geom3d.Mesh
	waves []sea.Wave
	grids []grid
}

type grid struct {
	corner  geom.Vec
	cellM   float64
	heights [gridPoints][gridPoints]float64
}

// Mesh returns the sea at a time t, on grids round a centre. It leaves out the grids that are no wider than withinM, so
// a more distant view gets a coarser sea.
func (w *Waves) Mesh(surface *sea.Surface, t float64, centre geom.Vec, withinM float64) *geom3d.Mesh {
	w.mesh.Clear()
	w.waves = w.waves[:0]
	w.grids = w.grids[:0]
	for wave := range surface.Waves(t) {
		w.waves = append(w.waves, wave)
	}
	for cellM := coarsestCellM; cellM >= finestCellM; cellM /= 2 {
		if cellM != coarsestCellM && cellM*gridCells <= withinM {
			break
		}
		// snap returns a coordinate of the grid's corner, aligned with the points of the next coarser grid.
		snap := func(v float64) float64 {
			return (math.Round(v/cellM/2)*2 - gridCells/2) * cellM
		}
		w.grids = append(w.grids, grid{corner: geom.V(snap(centre.X), snap(centre.Y)), cellM: cellM})
		w.raise(len(w.grids)-1, t)
	}
	crestM := max(0.5, surface.Sea(t).HeightM*0.62)
	for i := range w.grids {
		w.addGrid(i, crestM)
	}
	w.addHorizon()
	return &w.mesh
}

// raise sets a grid's heights, by summing the waves that are long enough to show on it. Near its edges the heights
// blend into those of the next coarser grid, so that no crack opens between the two.
func (w *Waves) raise(i int, t float64) {
	g := &w.grids[i]
	for _, wave := range w.waves {
		if wave.Number.Len()*g.cellM > 2 {
			continue
		}
		var sines, cosines [gridPoints]float64
		for x := range gridPoints {
			sines[x], cosines[x] = geom.SinCos(-wave.Number.X * g.cellM * float64(x))
		}
		for y := range gridPoints {
			sin, cos := geom.SinCos(wave.Angle(g.at(0, y), t))
			sin *= wave.AmplitudeM
			cos *= wave.AmplitudeM
			for x, row := 0, &g.heights[y]; x < gridPoints; x++ {
				row[x] += cos*cosines[x] - sin*sines[x]
			}
		}
	}
	for y := range gridPoints {
		for x := range gridPoints {
			outer := -sunkM
			if i > 0 {
				outer = w.grids[i-1].heightAt(g.at(x, y))
			}
			own := geom.Lerp(-sunkM, g.heights[y][x], w.Land.Openness(g.at(x, y)))
			g.heights[y][x] = geom.Lerp(outer, own, min(1, float64(min(x, y, gridCells-x, gridCells-y))/6))
		}
	}
}

func (g *grid) at(x, y int) geom.Vec {
	return g.corner.Along(geom.V(float64(x), float64(y)), g.cellM)
}

func (g *grid) heightAt(p geom.Vec) float64 {
	cells := p.Sub(g.corner).Scale(1 / g.cellM)
	x, y := int(cells.X), int(cells.Y)
	row := func(y int) float64 { return geom.Lerp(g.heights[y][x], g.heights[y][x+1], cells.X-float64(x)) }
	return geom.Lerp(row(y), row(y+1), cells.Y-float64(y))
}

func (g *grid) holds(p geom.Vec) bool {
	return geom.Box{Min: g.corner, Max: g.at(gridCells, gridCells)}.Contains(p)
}

func (w *Waves) addGrid(i int, crestM float64) {
	g := &w.grids[i]
	first := int32(len(w.mesh.Points))
	for y := range gridPoints {
		for x := range gridPoints {
			w.mesh.Put(geom3d.At(g.at(x, y).At(g.heights[y][x])))
		}
	}
	for y := range gridCells {
		for x := range gridCells {
			middle := g.at(x, y).Add(geom.V(g.cellM/2, g.cellM/2))
			z := g.heights[y][x]
			if i+1 < len(w.grids) && w.grids[i+1].holds(middle) ||
				!w.Sees(geom3d.At(middle.At(z)), float32(g.cellM)+2) {
				continue
			}
			sw := first + int32(y*gridPoints+x)
			nw := sw + gridPoints
			for n, corners := range [...][3]int32{{sw, sw + 1, nw + 1}, {sw, nw + 1, nw}} {
				w.addFacet(corners, middle, float64(noise(middle, n)), crestM, g.cellM)
			}
		}
	}
}

// addFacet colours a triangle by its height and its slope, with foam on the highest crests and in a ship's wake.
func (w *Waves) addFacet(corners [3]int32, middle geom.Vec, roll, crestM, cellM float64) {
	a := w.mesh.Points[corners[0]]
	b := w.mesh.Points[corners[1]]
	c := w.mesh.Points[corners[2]]
	high := float64(a.Z+b.Z+c.Z) / 3 / crestM
	slope := geom3d.Normal(a, b, c).Unit()
	fine := min(1, 6/cellM)
	brightness := geom.Clamp(0.4+0.22*high+1.3*float64(slope.X+slope.Y)+0.12*fine*(roll-0.5), 0, 1)
	col := deepWater.Mix(litWater, float32(brightness))
	white := fine * geom.Clamp(2.5*(high-1)+0.5*roll, 0, 0.75) * min(1, crestM-0.5) * max(0, min(1, 8*(high-0.85)))
	if cellM <= 16 {
		white = max(white, w.Wake(middle)*(0.35+0.65*roll))
	}
	col = col.Mix(foam, float32(white)).Mix(water, float32(1-w.Land.Openness(middle)))
	w.mesh.Faces = append(w.mesh.Faces, geom3d.Face{A: corners[0], B: corners[1], C: corners[2], Colour: col})
}

func (w *Waves) addHorizon() {
	const farM = 30_000
	g := &w.grids[0]
	inner := geom.Box{Min: g.corner, Max: g.at(gridCells, gridCells)}
	near := level(inner.Polygon(), -sunkM)
	far := level(inner.Grow(farM).Polygon(), -8*sunkM)
	for i := range near {
		w.mesh.Sheet(deepWater.Mix(litWater, 0.4), geom3d.Z, near[i], near[(i+1)%4], far[(i+1)%4], far[i])
	}
}

package elevation

import (
	"fmt"
	"math"

	"hotwash/internal/base/geom"
)

// Grid is a rectangular grid of heights, in metres.
type Grid struct {
	// File is the name of the file that the grid was read from.
	File       string
	projection projection
	// first is where the north-western sample is, and step how far apart the samples are, in the projection's units.
	first, step geom.Vec
	cols, rows  int
	heights     []float32 // NaN in a void
}

// Sample is a grid's answer for one place.
type Sample struct {
	HeightM float64
	// BeyondM is how far the place is outside the grid's outermost samples. If it is outside, HeightM is the height at
	// the grid's edge.
	BeyondM float64
	// Filled is set if the height was estimated across a void, which is a gap in the data.
	Filled bool
}

// At returns the height at a place, from the four samples round it.
func (g *Grid) At(latDeg, lonDeg float64) Sample {
	p := g.projection.place(latDeg, lonDeg)
	wanted := geom.V((p.X-g.first.X)/g.step.X, (g.first.Y-p.Y)/g.step.Y)
	at := geom.V(geom.Clamp(wanted.X, 0, float64(g.cols-1)), geom.Clamp(wanted.Y, 0, float64(g.rows-1)))
	s := Sample{BeyondM: wanted.Dist(at) * g.SpacingM()}

	height := func(col, row int) float64 {
		col = min(col, g.cols-1)
		row = min(row, g.rows-1)
		h := float64(g.heights[row*g.cols+col])
		if math.IsNaN(h) {
			s.Filled = true
			return g.fill(col, row)
		}
		return h
	}
	col, row := int(at.X), int(at.Y)
	north := geom.Lerp(height(col, row), height(col+1, row), at.X-float64(col))
	south := geom.Lerp(height(col, row+1), height(col+1, row+1), at.X-float64(col))
	s.HeightM = geom.Lerp(north, south, at.Y-float64(row))
	return s
}

// SpacingM returns about how far apart the samples are.
func (g *Grid) SpacingM() float64 { return g.step.Y * g.projection.metresPerUnit }

// Extent describes the area that the grid covers, for a message.
func (g *Grid) Extent() string {
	last := g.first.Add(geom.V(g.step.X*float64(g.cols-1), -g.step.Y*float64(g.rows-1)))
	return fmt.Sprintf(
		"%.8g to %.8g east and %.8g to %.8g north, in %s", g.first.X, last.X, last.Y, g.first.Y, g.projection.name,
	)
}

// fill estimates the height in a void. It averages the nearest known height in each of eight directions, weighted by
// the inverse square of its distance. If it finds none, it returns sea level.
func (g *Grid) fill(col, row int) float64 {
	const furthest = 300 // samples; a void wider than this is the sea
	sum := 0.0
	weights := 1e-12 // not zero, so that finding no height gives 0 and not NaN
	for _, d := range [...][2]int{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}} {
		for n := 1; n <= furthest; n++ {
			x, y := col+n*d[0], row+n*d[1]
			if x < 0 || y < 0 || x >= g.cols || y >= g.rows {
				break
			}
			h := float64(g.heights[y*g.cols+x])
			if !math.IsNaN(h) {
				weight := 1 / float64((x-col)*(x-col)+(y-row)*(y-row))
				sum += weight * h
				weights += weight
				break
			}
		}
	}
	return sum / weights
}

// void marks a sample that has no data.
var void = float32(math.NaN())

// highestM is more than any height or depth on the Earth.
const highestM = 12_000

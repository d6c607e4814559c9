package map2d

import (
	"fmt"
	"math"

	"hotwash/internal/base/geom"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

const gridM = 100.0

// gridLines visits each line of the military grid that crosses the map, at a spacing of stepM. The grid is turned
// slightly from true north.
func (v *Map) gridLines(stepM float64, visit func(line geom.Segment, valueM float64, easting bool)) {
	grid := v.ground.Grid()
	box := v.ground.Bounds().Polygon().Map(grid.ToGrid).Bounds()
	const isEasting, isNorthing = true, false
	for e := math.Ceil(box.Min.X/stepM) * stepM; e < box.Max.X; e += stepM {
		visit(geom.Segment{A: grid.ToMap(geom.V(e, box.Min.Y)), B: grid.ToMap(geom.V(e, box.Max.Y))}, e, isEasting)
	}
	for n := math.Ceil(box.Min.Y/stepM) * stepM; n < box.Max.Y; n += stepM {
		visit(geom.Segment{A: grid.ToMap(geom.V(box.Min.X, n)), B: grid.ToMap(geom.V(box.Max.X, n))}, n, isNorthing)
	}
}

func (v *Map) drawGrid() {
	const leastApartPx = 30
	stepM := gridM
	if stepM*v.PxPerM < leastApartPx {
		stepM *= 10
	}
	v.gridLines(stepM, func(line geom.Segment, valueM float64, _ bool) {
		opacity := 0.08
		if math.Mod(valueM, 10*gridM) == 0 {
			opacity = 0.2
		}
		near := line.Nearest(v.Centre)
		if near.Within(v.Centre, v.Area.W/v.PxPerM) { // only the stretch in this tile
			half := line.A.Toward(line.B).Scale(v.Area.W / v.PxPerM)
			v.canvas.Line(v.ToScreen(near.Sub(half)), v.ToScreen(near.Add(half)), 1, v.Style().Ink.Fade(opacity))
		}
	})
}

// drawGridNumbers gives each line the three figures that it has in a six-figure reference.
func (v *Map) drawGridNumbers() {
	const leastApartPx = 60
	corner := v.ToMap(geom.V(v.Area.X, v.Area.Y))
	corner = geom.V(max(0, corner.X), min(v.ground.Size.Y, corner.Y))
	stepM := 10 * gridM
	for _, finerM := range []float64{5 * gridM, 2 * gridM, gridM} {
		if finerM*v.PxPerM >= leastApartPx {
			stepM = finerM
		}
	}
	v.gridLines(stepM, func(line geom.Segment, valueM float64, easting bool) {
		edge := geom.Segment{A: corner, B: geom.V(corner.X, 0)}
		nudge := geom.V(4, -8)
		if easting {
			edge.B = geom.V(v.ground.Size.X, corner.Y)
			nudge = geom.V(4, 10)
		}
		t, crossed := line.Crosses(edge)
		if crossed && !line.A.Lerp(line.B, t).Within(corner, 30/v.PxPerM) {
			at := v.ToScreen(line.A.Lerp(line.B, t)).Add(nudge)
			figures := fmt.Sprintf("%03d", int(valueM/gridM)%1000)
			width := v.canvas.Text(at, theme.Figures, v.Style().Legible(theme.Secondary), figures)
			v.Reserve(canvas.Rect{X: at.X, Y: at.Y - 7, W: width, H: 14})
		}
	})
}

// ReferenceAt gives the grid reference of a point of the screen, with its square.
func (v *Map) ReferenceAt(p geom.Vec) string {
	grid := v.ground.Grid()
	return grid.Square(v.ToMap(p)) + " " + grid.Reference(v.ToMap(p))
}

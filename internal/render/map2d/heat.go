package map2d

import (
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// DrawHeat draws a heat map of some points, from a dull red to white where they are densest in the view.
func (v *Map) DrawHeat(points []geom.Vec) {
	const (
		cellPx = 4.0
		blurs  = 3
	)
	cols := int(v.Area.W/cellPx) + 1
	rows := int(v.Area.H/cellPx) + 1
	heat := make([]float64, cols*rows)
	spare := make([]float64, cols*rows)
	for _, p := range points {
		at := v.ToScreen(p)
		if v.Area.Contains(at) {
			heat[int((at.Y-v.Area.Y)/cellPx)*cols+int((at.X-v.Area.X)/cellPx)]++
		}
	}
	reach := int(geom.Clamp(5*v.PxPerM/cellPx, 2, 12))
	for range blurs { // three box blurs come close to a Gaussian blur
		blur(spare, heat, rows, cols, reach)
		blur(heat, spare, cols, rows, reach)
	}
	ramp := [...]canvas.Colour{canvas.RGB(0x8A2B7A), theme.Enemy, theme.Caution, theme.Focus, theme.Civilian}
	hottest := slices.Max(heat)
	for i, h := range heat {
		share := math.Sqrt(h / hottest)
		if share > 0.04 {
			step := min(int(share*4), 3)
			cell := canvas.Rect{
				X: v.Area.X + float64(i%cols)*cellPx,
				Y: v.Area.Y + float64(i/cols)*cellPx,
				W: cellPx,
				H: cellPx,
			}
			v.canvas.Fill(cell, ramp[step].Mix(ramp[step+1], share*4-float64(step)).Fade(min(0.78, 2.2*share)))
		}
	}
}

// blur applies a box blur along each row. It writes the result transposed, so that a second call blurs the columns.
func blur(into, from []float64, rows, cols, reach int) {
	for y := range rows {
		row := from[y*cols : (y+1)*cols]
		sum := 0.0
		for x := -reach; x < cols; x++ {
			if x+reach < cols {
				sum += row[x+reach]
			}
			if x > reach {
				sum -= row[x-reach-1]
			}
			if x >= 0 {
				into[x*rows+y] = sum
			}
		}
	}
}

// DrawStroke draws a line that a reviewer has drawn.
func (v *Map) DrawStroke(line geom.Path) {
	v.canvas.Path(v.path(line), 5, theme.Window.Fade(0.6))
	v.canvas.Path(v.path(line), 3, theme.WhatIf)
}

package terrain

import (
	"math"
	"slices"

	"hotwash/internal/base/geom"
)

const (
	postSpacingM = 2.0
	// Ground is levelled for this far around a building, and blends back over the next stretch.
	terraceM      = 2.5
	terraceBlendM = 5.0
)

// Elevation is the height of the ground at evenly spaced posts, before any hills are added.
type Elevation struct {
	SpacingM float64 `json:"spacing"`
	// Rows runs from the south, and each row from the west. The last row and column go on to the map's edge.
	Rows [][]float32 `json:"rows"`
}

func (e *Elevation) wellFormed() bool {
	if e == nil {
		return true
	}
	isRagged := func(row []float32) bool { return len(row) == 0 || len(row) != len(e.Rows[0]) }
	return e.SpacingM >= 1 && len(e.Rows) > 0 && !slices.ContainsFunc(e.Rows, isRagged)
}

func (e *Elevation) at(p geom.Vec) float64 {
	between := func(m float64, posts int) (int, int, float64) {
		f := geom.Clamp(m/e.SpacingM, 0, float64(posts-1))
		return int(f), min(int(f)+1, posts-1), f - math.Floor(f)
	}
	west, east, tx := between(p.X, len(e.Rows[0]))
	south, north, ty := between(p.Y, len(e.Rows))
	along := func(row []float32) float64 { return geom.Lerp(float64(row[west]), float64(row[east]), tx) }
	return geom.Lerp(along(e.Rows[south]), along(e.Rows[north]), ty)
}

// relief samples the ground's height and its woods at evenly spaced posts.
type relief struct {
	cols, rows      int
	heights         []float32 // nil on a flat map
	wooded          []bool    // nil on a bare one
	lowest, highest float64
}

// each visits the posts inside a box.
func (r *relief) each(box geom.Box, visit func(i int, p geom.Vec)) {
	x0, x1 := span(box.Min.X, box.Max.X, postSpacingM, r.cols)
	y0, y1 := span(box.Min.Y, box.Max.Y, postSpacingM, r.rows)
	for y := y0; y <= y1; y++ {
		for x := x0; x <= x1; x++ {
			visit(y*r.cols+x, geom.V(float64(x), float64(y)).Scale(postSpacingM))
		}
	}
}

// span returns the first and last of n cells that touch a range.
func span(lo, hi, cell float64, n int) (int, int) {
	return int(geom.Clamp(lo/cell, 0, float64(n-1))), int(geom.Clamp(hi/cell, 0, float64(n-1)))
}

func (m *Map) shapeRelief() {
	r := &m.relief
	r.cols = int(m.Size.X/postSpacingM) + 2
	r.rows = int(m.Size.Y/postSpacingM) + 2
	if len(m.Woods) > 0 {
		r.wooded = make([]bool, r.cols*r.rows)
	}
	for _, wood := range m.Woods {
		r.each(wood.Bounds(), func(i int, p geom.Vec) { r.wooded[i] = r.wooded[i] || wood.Contains(p) })
	}
	if len(m.Hills) == 0 && m.Elevation == nil {
		return
	}
	r.heights = make([]float32, r.cols*r.rows)
	if m.Elevation != nil {
		r.each(m.Bounds().Grow(postSpacingM), func(i int, p geom.Vec) { r.heights[i] = float32(m.Elevation.at(p)) })
	}
	for _, h := range m.Hills {
		r.each(geom.Box{Min: h.At, Max: h.At}.Grow(h.Radius), func(i int, p geom.Vec) {
			d := p.Dist(h.At)
			if d < h.Radius {
				r.heights[i] += float32(geom.Mul(h.Height/2, 1+geom.Cos(math.Pi*d/h.Radius)))
			}
		})
	}
	for _, b := range m.Buildings {
		b.Base = m.Height(b.At)
	}
	for _, b := range m.Buildings {
		r.each(b.Outline.Bounds().Grow(terraceM+terraceBlendM), func(i int, p geom.Vec) {
			blend := geom.Clamp((b.Outline.Dist(p)-terraceM)/terraceBlendM, 0, 1)
			r.heights[i] = float32(geom.Lerp(b.Base, float64(r.heights[i]), blend))
		})
	}
	for _, b := range m.Buildings { // so that no neighbour's terrace comes up through a floor
		r.each(b.Outline.Bounds().Grow(postSpacingM), func(i int, p geom.Vec) {
			if b.Outline.Dist(p) < postSpacingM {
				r.heights[i] = min(r.heights[i], float32(b.Base))
			}
		})
	}
	r.lowest = float64(slices.Min(r.heights))
	r.highest = float64(slices.Max(r.heights))
}

// Heights returns those of the lowest and the highest ground.
func (m *Map) Heights() (lowest, highest float64) { return m.relief.lowest, m.relief.highest }

// Height returns the height of the ground at p, or of a ship's deck above her waterline.
func (m *Map) Height(p geom.Vec) float64 {
	if s := m.ShipAt(p); s != nil {
		return s.DeckM
	}
	r := &m.relief
	if r.heights == nil {
		return 0
	}
	fx := geom.Mul(geom.Clamp(p.X, 0, m.Size.X), 1/postSpacingM)
	fy := geom.Mul(geom.Clamp(p.Y, 0, m.Size.Y), 1/postSpacingM)
	x, y := int(fx), int(fy)
	i, tx := y*r.cols+x, fx-float64(x)
	south := geom.Lerp(float64(r.heights[i]), float64(r.heights[i+1]), tx)
	north := geom.Lerp(float64(r.heights[i+r.cols]), float64(r.heights[i+r.cols+1]), tx)
	return geom.Lerp(south, north, fy-float64(y))
}

// Wooded reports whether p is among trees.
func (m *Map) Wooded(p geom.Vec) bool {
	r := &m.relief
	if r.wooded == nil || !m.Bounds().Contains(p) {
		return false
	}
	return r.wooded[int((p.Y+postSpacingM/2)/postSpacingM)*r.cols+int((p.X+postSpacingM/2)/postSpacingM)]
}

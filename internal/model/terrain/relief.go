package terrain

import (
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/parallel"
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

// between takes a distance along a row or column of count posts. It returns the indexes of the two posts that the
// distance lies between, and its share of the way to the second.
func (e *Elevation) between(distM float64, count int) (first, second int, share float64) {
	at := geom.Clamp(distM/e.SpacingM, 0, float64(count-1))
	return int(at), min(int(at)+1, count-1), at - math.Floor(at)
}

// relief samples the ground's height, and what is on it, at evenly spaced posts.
type relief struct {
	cols, rows      int
	heights         []float32 // nil on a flat map
	land            []land
	lowest, highest float64
}

// heightOf returns the height of a post.
func (r *relief) heightOf(x, y int) float64 {
	if r.heights == nil {
		return 0
	}
	return float64(r.heights[y*r.cols+x])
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
	isCliff := func(l Line) bool { return l.Feature == FeatureCliff }
	if len(m.Hills) == 0 && m.Elevation == nil && !slices.ContainsFunc(m.Lines, isCliff) {
		return
	}

	r.heights = make([]float32, r.cols*r.rows)
	if m.Elevation != nil {
		r.spread(m.Elevation)
	}
	for _, h := range m.Hills {
		r.raiseHill(h)
	}
	for _, line := range m.stretches {
		if isCliff(line) {
			r.cutCliff(line)
		}
	}
	m.levelForBuildings()

	lowest, highest := r.heights[0], r.heights[0]
	for _, h := range r.heights {
		if h < lowest {
			lowest = h
		} else if h > highest {
			highest = h
		}
	}
	r.lowest = float64(lowest)
	r.highest = float64(highest)
}

// spread fills the relief's posts by interpolating the map's elevation data.
func (r *relief) spread(e *Elevation) {
	type column struct {
		west, east int
		eastward   float64
	}
	columns := make([]column, r.cols)
	for x := range columns {
		c := &columns[x]
		c.west, c.east, c.eastward = e.between(geom.Mul(float64(x), postSpacingM), len(e.Rows[0]))
	}
	parallel.Each(r.rows, func(y int) {
		south, north, northward := e.between(geom.Mul(float64(y), postSpacingM), len(e.Rows))
		given := make([]float64, len(e.Rows[0]))
		for i := range given {
			given[i] = geom.Lerp(float64(e.Rows[south][i]), float64(e.Rows[north][i]), northward)
		}
		for x, c := range columns {
			r.heights[y*r.cols+x] = float32(geom.Lerp(given[c.west], given[c.east], c.eastward))
		}
	})
}

func (r *relief) raiseHill(h Hill) {
	r.each(geom.Around(h.At, h.Radius), func(i int, p geom.Vec) {
		d := p.Dist(h.At)
		if d < h.Radius {
			r.heights[i] += float32(geom.Mul(h.Height/2, 1+geom.Cos(math.Pi*d/h.Radius)))
		}
	})
}

// cutCliff raises the ground on a cliff's left by half of its height, and lowers that on its right. Both slope back to
// the ground as it was, which keeps a map's own heights true a little way off.
func (r *relief) cutCliff(cliff Line) {
	const (
		reachPerHeight = 4
		furthestM      = 80
	)
	type step struct{ distM, riseM float64 }
	steps := map[int]step{}
	reachM := min(furthestM, geom.Mul(reachPerHeight, cliff.Height))
	lengthM := cliff.Path.Len()
	alongM := 0.0
	for piece := range cliff.Path.Pieces(reachM) {
		right := piece.A.Toward(piece.B).Right()
		r.each(piece.Bounds().Grow(reachM), func(i int, p geom.Vec) {
			distM := piece.Dist(p)
			if before, reached := steps[i]; distM >= reachM || reached && before.distM <= distM {
				return
			}
			atM := alongM + geom.Mul(piece.Share(p), piece.Len())
			fromEnd := min(1, min(atM, lengthM-atM)/cliff.Height)
			riseM := geom.Mul(cliff.Height/2*fromEnd, 1-distM/reachM)
			steps[i] = step{distM, math.Copysign(riseM, -right.Dot(p.Sub(piece.A)))}
		})
		alongM += piece.Len()
	}
	for i, s := range steps {
		r.heights[i] += float32(s.riseM)
	}
}

// levelForBuildings levels a terrace round each building.
func (m *Map) levelForBuildings() {
	r := &m.relief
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
}

// Heights returns the heights of the lowest and the highest ground.
func (m *Map) Heights() (lowest, highest float64) { return m.relief.lowest, m.relief.highest }

// Height returns the height of the ground at p, or of a ship's deck above her waterline. It leaves out ditches and
// banks, which Z takes in.
func (m *Map) Height(p geom.Vec) float64 {
	if s := m.ShipAt(p); s != nil {
		return s.DeckM
	}
	return m.heightAshore(p)
}

func (m *Map) heightAshore(p geom.Vec) float64 {
	r := &m.relief
	if r.heights == nil {
		return 0
	}
	i, share := m.postBefore(p)
	south := geom.Lerp(float64(r.heights[i]), float64(r.heights[i+1]), share.X)
	north := geom.Lerp(float64(r.heights[i+r.cols]), float64(r.heights[i+r.cols+1]), share.X)
	return geom.Lerp(south, north, share.Y)
}

// postBefore returns the index of the post to the south-west of a point, and the point's share of the way to the next
// post east and north.
func (m *Map) postBefore(p geom.Vec) (i int, share geom.Vec) {
	if !m.Bounds().Contains(p) {
		p = geom.V(geom.Clamp(p.X, 0, m.Size.X), geom.Clamp(p.Y, 0, m.Size.Y))
	}
	inPosts := p.Scale(1 / postSpacingM)
	x, y := int(inPosts.X), int(inPosts.Y)
	return y*m.relief.cols + x, inPosts.Sub(geom.V(float64(x), float64(y)))
}

// Gradient returns how steeply the ground rises toward the east and toward the north.
func (m *Map) Gradient(p geom.Vec) geom.Vec {
	r := &m.relief
	if r.heights == nil || p.Berth() != geom.Ashore {
		return geom.Vec{}
	}
	i, share := m.postBefore(p)
	southWest, southEast := float64(r.heights[i]), float64(r.heights[i+1])
	northWest, northEast := float64(r.heights[i+r.cols]), float64(r.heights[i+r.cols+1])
	eastward := geom.Lerp(southEast-southWest, northEast-northWest, share.Y)
	northward := geom.Lerp(northWest-southWest, northEast-southEast, share.X)
	return geom.V(eastward, northward).Scale(1 / postSpacingM)
}

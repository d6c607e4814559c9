package terrain

import (
	"math"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/parallel"
)

// pyramid is a hierarchy of maximum heights, like a mipmap. Its first level holds the greatest height of anything over
// each bucket, the next that over each square of four buckets, and so on up. A sight line passes in one step over any
// square whose top is below it, so a long line costs little more than a short one.
type pyramid []level

type level struct {
	cols, rows int
	sideM      float64
	tops       []float32
	// roofs is nil, except on the first level.
	roofs []roof
}

// roundingM is added to a height that must clear something, as a float32 may round down.
const roundingM = 0.001

// raisePyramid builds the pyramid. The relief, the land cover and the tiles must have been built.
func (m *Map) raisePyramid() {
	base := level{cols: m.tiling.cols * bucketsAcross, rows: m.tiling.rows * bucketsAcross, sideM: bucketM}
	base.tops = make([]float32, base.cols*base.rows)
	base.roofs = make([]roof, len(base.tops))
	parallel.Each(base.rows, func(y int) {
		for x := range base.cols {
			base.tops[y*base.cols+x] = m.topOf(x, y)
			base.roofs[y*base.cols+x] = m.roofOf(x, y)
		}
	})

	m.pyramid = pyramid{base}
	for top := base; max(top.cols, top.rows) > 2; {
		top = top.halved()
		m.pyramid = append(m.pyramid, top)
	}
}

// topOf returns a height that clears the ground of a bucket, and all that stands or grows on it.
func (m *Map) topOf(bucketX, bucketY int) float32 {
	r := &m.relief
	var groundM float32
	if r.heights != nil {
		groundM = -math.MaxFloat32
	}
	var standingM float64
	west := min(bucketX*postsAcrossBucket, r.cols-1)
	south := min(bucketY*postsAcrossBucket, r.rows-1)
	for y := south; y <= min(south+postsAcrossBucket, r.rows-1); y++ {
		for x := west; x <= min(west+postsAcrossBucket, r.cols-1); x++ {
			i := y*r.cols + x
			if r.heights != nil && r.heights[i] > groundM {
				groundM = r.heights[i]
			}
			if tallM := r.land[i].traits().HeightM; tallM > standingM {
				standingM = tallM
			}
		}
	}

	b := m.tiling.bucket(bucketX, bucketY)
	for _, leg := range b.screens {
		standingM = max(standingM, leg.HeightM)
	}
	top := float64(groundM) + standingM
	for _, building := range b.buildings {
		top = max(top, building.Top())
	}
	return float32(top + roundingM)
}

func (l level) halved() level {
	above := level{cols: (l.cols + 1) / 2, rows: (l.rows + 1) / 2, sideM: 2 * l.sideM}
	above.tops = make([]float32, above.cols*above.rows)
	for i := range above.tops {
		above.tops[i] = -math.MaxFloat32
	}
	for i, top := range l.tops {
		over := i/l.cols/2*above.cols + i%l.cols/2
		above.tops[over] = max(above.tops[over], top)
	}
	return above
}

// Skyline returns a height that clears the ground and all that stands on it, within a distance of a point.
func (m *Map) Skyline(p geom.Vec, withinM float64) float64 {
	base := &m.pyramid[0]
	west, east := span(p.X-withinM, p.X+withinM, bucketM, base.cols)
	south, north := span(p.Y-withinM, p.Y+withinM, bucketM, base.rows)
	top := m.Height(p)
	for y := south; y <= north; y++ {
		for x := west; x <= east; x++ {
			top = max(top, float64(base.tops[y*base.cols+x]))
		}
	}
	return top
}

// marchRay follows a ray across the map, using the pyramid to skip the squares that it passes over. It tests each
// bucket whose top is above the ray, and stops as soon as the ray is blocked.
func (m *Map) marchRay(r *ray) {
	t, end, onMap := m.Bounds().Clip(r.Segment)
	if !onMap {
		return
	}
	start := r.A.Lerp(r.B, t)
	xAxis := newAxis(r.A.X, r.B.X, start.X, m.pyramid[0].cols)
	yAxis := newAxis(r.A.Y, r.B.Y, start.Y, m.pyramid[0].rows)

	for tier := 0; ; {
		l := &m.pyramid[tier]
		x, y := xAxis.bucket>>tier, yAxis.bucket>>tier
		leavesX := xAxis.leaves(x, l.sideM)
		leavesY := yAxis.leaves(y, l.sideM)
		leaves := geom.Greater(t, geom.Lesser(geom.Lesser(leavesX, leavesY), end))

		passesOver := geom.Lesser(r.z(t), r.z(leaves)) >= float64(l.tops[y*l.cols+x])
		if !passesOver && tier > 0 {
			tier--
			continue
		}
		if !passesOver {
			m.lookThrough(r, x, y, t, leaves)
		}
		if r.blocked || leaves >= end {
			return
		}

		t = leaves
		if leavesX < leavesY {
			xAxis.stepOut(tier)
			yAxis.follow(t, tier)
		} else {
			yAxis.stepOut(tier)
			xAxis.follow(t, tier)
		}
		if xAxis.isOff() || yAxis.isOff() {
			return
		}
		// It goes up a tier only as it comes into a new square of that tier, or it would come straight down again.
		isNewSquare := xAxis.bucket>>(tier+1) != x>>1 || yAxis.bucket>>(tier+1) != y>>1
		if passesOver && isNewSquare {
			tier = min(tier+1, len(m.pyramid)-1)
		}
	}
}

// axis is a ray's progress through the buckets in one direction: east and west, or north and south.
type axis struct {
	// The ray starts at the coordinate from, and run is its signed length along this axis. perM is 1/run.
	from, run, perM float64
	// bucket is the column or the row that the ray is in, and count is how many there are.
	bucket, count int
}

func newAxis(from, to, start float64, count int) axis {
	return axis{from: from, run: to - from, perM: 1 / (to - from), bucket: max(0, int(start/bucketM)), count: count}
}

// leaves returns the share of its length at which the ray leaves the n-th square along this axis, for squares with
// sides of sideM.
func (a *axis) leaves(n int, sideM float64) float64 {
	switch {
	case a.run > 0:
		return geom.Mul(geom.Mul(float64(n+1), sideM)-a.from, a.perM)
	case a.run < 0:
		return geom.Mul(geom.Mul(float64(n), sideM)-a.from, a.perM)
	default:
		return math.Inf(1)
	}
}

// stepOut moves to the first bucket beyond the ray's present square at a tier of the pyramid.
func (a *axis) stepOut(tier int) {
	first := a.bucket >> tier << tier
	if a.run > 0 {
		a.bucket = first + 1<<tier
	} else {
		a.bucket = first - 1
	}
}

// follow moves to the bucket that the ray has reached at the share t of its length, but stays within its present square
// at a tier of the pyramid.
func (a *axis) follow(t float64, tier int) {
	first := a.bucket >> tier << tier
	reached := int(geom.Mul(a.from+geom.Mul(a.run, t), 1/bucketM))
	a.bucket = max(first, min(reached, first+1<<tier-1, a.count-1))
}

func (a *axis) isOff() bool { return a.bucket < 0 || a.bucket >= a.count }

package terrain

import (
	"math"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/parallel"
)

// pyramid holds the greatest height of anything over each bucket, then over each square of four buckets, and so on up.
// A sight line passes in one step over any square whose top is below it, so a long line costs little more than a short
// one.
type pyramid []level

type level struct {
	cols, rows int
	sideM      float64
	tops       []float32
}

// raisePyramid needs the relief, the land and the tiles.
func (m *Map) raisePyramid() {
	base := level{cols: m.tiling.cols * bucketsAcross, rows: m.tiling.rows * bucketsAcross, sideM: bucketM}
	base.tops = make([]float32, base.cols*base.rows)
	parallel.Each(base.rows, func(y int) {
		for x := range base.cols {
			base.tops[y*base.cols+x] = m.topOf(x, y)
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
	const postsAcross = int(bucketM / postSpacingM)
	r := &m.relief
	var groundM float32
	if r.heights != nil {
		groundM = -math.MaxFloat32
	}
	var standingM float64
	west := min(bucketX*postsAcross, r.cols-1)
	south := min(bucketY*postsAcross, r.rows-1)
	for y := south; y <= min(south+postsAcross, r.rows-1); y++ {
		for x := west; x <= min(west+postsAcross, r.cols-1); x++ {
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
	const roundingM = 0.001 // a float32 may round down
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

// descend follows a ray across the map. It looks closely at each bucket whose top is above the ray, and stops as soon
// as the ray is blocked.
func (m *Map) descend(r *ray) {
	t, end, onMap := m.Bounds().Clip(r.Segment)
	if !onMap {
		return
	}
	start := r.A.Lerp(r.B, t)
	across := newAxis(r.A.X, r.B.X, start.X, m.pyramid[0].cols)
	up := newAxis(r.A.Y, r.B.Y, start.Y, m.pyramid[0].rows)

	for tier := 0; ; {
		l := &m.pyramid[tier]
		x, y := across.bucket>>tier, up.bucket>>tier
		leavesAcross := across.leaves(x, l.sideM)
		leavesUp := up.leaves(y, l.sideM)
		leaves := max(t, min(leavesAcross, leavesUp, end))

		passesOver := min(r.z(t), r.z(leaves)) >= float64(l.tops[y*l.cols+x])
		if !passesOver && tier > 0 {
			tier--
			continue
		}
		if !passesOver {
			m.lookThrough(r, m.tiling.bucket(x, y), t, leaves)
		}
		if r.blocked || leaves >= end {
			return
		}

		t = leaves
		if leavesAcross < leavesUp {
			across.stepOut(tier)
			up.follow(t, tier)
		} else {
			up.stepOut(tier)
			across.follow(t, tier)
		}
		if across.isOff() || up.isOff() {
			return
		}
		if passesOver {
			tier = min(tier+1, len(m.pyramid)-1)
		}
	}
}

// axis is a ray's progress through the buckets in one direction: east and west, or north and south.
type axis struct {
	// The ray starts at from, and goes as far as run.
	from, run, perM float64
	// bucket is the column or the row that it is in, of count.
	bucket, count int
}

func newAxis(from, to, start float64, count int) axis {
	return axis{from: from, run: to - from, perM: 1 / (to - from), bucket: max(0, int(start/bucketM)), count: count}
}

// leaves returns the share of the ray at which it leaves the n-th of some squares.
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

// stepOut moves to the first bucket beyond the square of a tier that it is in.
func (a *axis) stepOut(tier int) {
	first := a.bucket >> tier << tier
	if a.run > 0 {
		a.bucket = first + 1<<tier
	} else {
		a.bucket = first - 1
	}
}

// follow moves to the bucket at a share of the ray, which is in the same square of a tier.
func (a *axis) follow(t float64, tier int) {
	first := a.bucket >> tier << tier
	reached := int(geom.Mul(a.from+geom.Mul(a.run, t), 1/bucketM))
	a.bucket = max(first, min(reached, first+1<<tier-1, a.count-1))
}

func (a *axis) isOff() bool { return a.bucket < 0 || a.bucket >= a.count }

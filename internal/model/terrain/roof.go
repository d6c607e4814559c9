package terrain

import (
	"math"

	"hotwash/internal/base/geom"
)

// roof is a sloping plane that just clears the ground of one bucket, and what grows there. On a hillside it lies far
// closer to the ground than the bucket's top does, so a ray that is above it need not be tested at every step.
type roof struct {
	// z is its height at the bucket's south-west corner, and east and north are its slopes.
	z, east, north float32
}

const postsAcrossBucket = int(bucketM / postSpacingM)

// roofOf fits a roof over a bucket.
func (m *Map) roofOf(bucketX, bucketY int) roof {
	r := &m.relief
	west := min(bucketX*postsAcrossBucket, r.cols-1)
	south := min(bucketY*postsAcrossBucket, r.rows-1)
	east := min(west+postsAcrossBucket, r.cols-1)
	north := min(south+postsAcrossBucket, r.rows-1)

	rise := func(fromX, fromY, toX, toY int) float64 { return r.heightOf(toX, toY) - r.heightOf(fromX, fromY) }
	fitted := roof{
		east:  float32((rise(west, south, east, south) + rise(west, north, east, north)) / (2 * bucketM)),
		north: float32((rise(west, south, west, north) + rise(east, south, east, north)) / (2 * bucketM)),
	}

	groundM, growthM := math.Inf(-1), 0.0
	for y := south; y <= north; y++ {
		for x := west; x <= east; x++ {
			post := geom.V(float64(x-west), float64(y-south)).Scale(postSpacingM)
			groundM = geom.Greater(groundM, r.heightOf(x, y)-fitted.over(post))
			growthM = geom.Greater(growthM, r.land[y*r.cols+x].traits().HeightM)
		}
	}
	fitted.z = float32(groundM + growthM + roundingM)
	return fitted
}

// over returns its height over a point, which is measured from the bucket's corner.
func (f roof) over(p geom.Vec) float64 {
	return float64(f.z) + p.Dot(geom.V(float64(f.east), float64(f.north)))
}

// isUnder reports whether a ray is above the roof of a bucket, all the way between two shares of its length.
func (f roof) isUnder(r *ray, bucketX, bucketY int, from, to float64) bool {
	corner := geom.V(float64(bucketX), float64(bucketY)).Scale(bucketM)
	atStart := r.z0 - f.over(r.A.Sub(corner))
	atEnd := r.z1 - f.over(r.B.Sub(corner))
	return geom.Lerp(atStart, atEnd, from) >= 0 && geom.Lerp(atStart, atEnd, to) >= 0
}

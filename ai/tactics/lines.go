package tactics

import (
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
)

// justInside returns the point of a wood or a field from which to look out at something.
func justInside(outline geom.Polygon, target geom.Vec) geom.Vec {
	const insideM = 4.5
	side := outline.NearestEdge(target)
	inward := side.A.Toward(side.B).Right()
	if outline.Area() > 0 {
		inward = inward.Scale(-1)
	}
	return side.Nearest(target).Along(inward, insideM)
}

// lineUp posts everyone who is left along a hedge, a ditch or a street, or along the edge of a wood.
func (p *planner) lineUp(place *terrain.Place) {
	front := p.frontOf(place)
	path, middleM := place.Path, place.Path.Len()/2
	longestM := path.Len()
	if place.Outline != nil {
		// Going round three times lets the posts run on past the corner at which the outline starts.
		ring := geom.Path(slices.Concat(place.Outline, place.Outline[:1]))
		path = slices.Concat(ring, ring, ring)
		middleM = ring.Len() + ring.DistanceTo(front)
		longestM = ring.Len()
	}
	// outAt returns the way that a man faces, at a distance along the path, and whether that is to its right.
	outAt := func(atM float64) (geom.Vec, bool) {
		right := path.At(atM - 1).Toward(path.At(atM + 1)).Right()
		facesRight := right.Dot(front.Sub(path.At(atM))) >= 0
		if place.Outline != nil {
			facesRight = place.Outline.Area() >= 0
		}
		if facesRight {
			return right, true
		}
		return right.Scale(-1), false
	}

	line := p.newFiringLine()
	line.apartM = min(line.apartM, longestM/float64(max(1, line.count)))
	searchM, behindM := coverM, 1.0
	if place.IsTrench() { // which is manned from end to end, and needs no better cover
		line.apartM = longestM / float64(max(1, line.count))
		searchM, behindM = 0, 0
	}

	_, runsLeftward := outAt(middleM)
	for !p.full() {
		atM := middleM + line.nextOffsetM()
		if runsLeftward {
			atM = middleM - line.nextOffsetM()
		}
		out, _ := outAt(atM)
		line.man(path.At(atM).Along(out, -behindM), out, searchM)
	}
}

// frontOf returns a point on the side of a place that should be faced: the one that was ordered, or the nearest known
// enemy's. With neither, the people face on, the way that they came.
func (p *planner) frontOf(place *terrain.Place) geom.Vec {
	if p.front != nil {
		return *p.front
	}
	if threats := p.Threats(); len(threats) > 0 {
		return threats[0].At
	}
	if place.Dist(p.from.Vec) < coverM { // they start there, so the enemy is toward the middle of the map
		return place.At.Along(place.At.Toward(p.Map.Bounds().Centre()), place.Radius+approachM)
	}
	return place.At.Along(p.from.Toward(place.At.Vec), place.Radius+approachM)
}

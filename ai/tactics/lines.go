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

// lineUp posts everyone who is left along a hedge, a ditch or a street, or along the edge of a wood. They face the
// nearest known enemy, or with none they face on, the way that they came.
func (p *planner) lineUp(place *terrain.Place) {
	const apartM = 6.0
	front := p.frontOf(place)
	line, middleM := place.Path, place.Path.Len()/2
	if place.Outline != nil {
		// Going round three times lets the posts run on past the corner at which the outline starts.
		ring := geom.Path(slices.Concat(place.Outline, place.Outline[:1]))
		line = slices.Concat(ring, ring, ring)
		middleM = ring.Len() + ring.DistanceTo(front)
	}

	count := float64(len(p.people) - len(p.posts))
	lengthM := min(geom.Mul(apartM, count), line.Len())
	if place.Outline != nil {
		lengthM = min(lengthM, line.Len()/3)
	}
	for i := 0.5; !p.full(); i++ {
		atM := middleM + geom.Mul(i/count-0.5, lengthM)
		spot := line.At(atM)
		out := line.At(atM - 1).Toward(line.At(atM + 1)).Right()
		facesBack := out.Dot(front.Sub(spot)) < 0
		if place.Outline != nil {
			facesBack = place.Outline.Area() < 0
		}
		if facesBack {
			out = out.Scale(-1)
		}

		watch := p.sector(spot, out)
		post := spot.Along(out, -1).On(geom.Ground)
		p.nextIsNearest(post)
		p.giveFighting(post, watch, coverM, p.sees(watch))
	}
}

// frontOf returns a point on the side of a place that should be faced.
func (p *planner) frontOf(place *terrain.Place) geom.Vec {
	const beyondM = 100
	if threats := p.Threats(); len(threats) > 0 {
		return threats[0].At
	}
	if place.Dist(p.from.Vec) < coverM { // they start there, so the enemy is toward the middle of the map
		return place.At.Along(place.At.Toward(p.Map.Bounds().Centre()), place.Radius+beyondM)
	}
	return place.At.Along(p.from.Toward(place.At.Vec), place.Radius+beyondM)
}

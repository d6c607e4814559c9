package nav

import (
	"math"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
)

const (
	// coverPitchM is the spacing of the candidate spots along a piece of cover.
	coverPitchM = 2.0
	coverGapM   = 0.9 // from a wall or a hedge to the person behind it
	// inWoodM is the distance inside a wood at which a person can see out without being seen.
	inWoodM = 4.5
	// coverArc is the cosine of the widest angle between a cover's facing and a threat that it shields from.
	coverArc = 0.35
)

// coverSearch collects the spots near a point that have something between them and a threat.
type coverSearch struct {
	*Graph
	threat, near geom.Vec
	withinM      float64
	spots        []geom.Vec
}

// CoverFrom lists the spots within a distance of a point that may shield or hide someone from a threat: behind walls,
// buildings, banks and hedges, in ditches, and just inside woods. The caller must measure how good each spot is.
func (g *Graph) CoverFrom(threat, near geom.Vec, withinM float64) []geom.Vec {
	s := coverSearch{Graph: g, threat: threat, near: near, withinM: withinM}
	things := g.ground.Within(geom.Around(near, withinM))
	for _, leg := range things.Legs {
		s.addLeg(leg)
	}
	for _, pit := range g.ground.Pits {
		if pit.At.Within(near, withinM) {
			s.spots = append(s.spots, pit.Stands()...)
		}
	}
	for _, b := range things.Buildings {
		if b.Outline.Dist(near) > withinM+coverGapM {
			continue
		}
		for _, side := range b.Outline.Sides() {
			s.addBehind(side, coverGapM)
		}
	}
	for _, area := range things.Areas {
		if area.Feature != terrain.FeatureTrees && area.Feature != terrain.FeatureScrub {
			continue
		}
		for edge := range area.Outline.Edges() {
			s.addBehind(edge, inWoodM)
		}
	}
	return s.spots
}

func (s *coverSearch) addLeg(leg *terrain.Leg) {
	halfM := geom.Mul(0.5, leg.WidthM)
	switch {
	case leg.Sunken:
		s.addAlong(leg.Segment)
	case leg.Raised:
		s.addBehind(leg.Segment, halfM)
	case leg.Hides:
		s.addBehind(leg.Segment, halfM+coverGapM)
	}
}

// addBehind adds spots on the far side of a line from the threat, unless the threat looks nearly along the line.
func (s *coverSearch) addBehind(line geom.Segment, gapM float64) {
	if line.Dist(s.near) > s.withinM+gapM {
		return
	}
	away := line.A.Toward(line.B).Right()
	facing := away.Dot(line.Nearest(s.near).Toward(s.threat))
	if math.Abs(facing) >= coverArc {
		by := away.Scale(math.Copysign(gapM, -facing))
		s.addAlong(geom.Segment{A: line.A.Add(by), B: line.B.Add(by)})
	}
}

// addAlong adds spots from one end of a line to the other.
func (s *coverSearch) addAlong(line geom.Segment) {
	count := math.Ceil(line.Len() / coverPitchM)
	for i := 0.0; i <= count && count > 0; i++ {
		at := line.A.Lerp(line.B, i/count)
		if at.Within(s.near, s.withinM) && s.Free(at.On(geom.Ground)) {
			s.spots = append(s.spots, at)
		}
	}
}

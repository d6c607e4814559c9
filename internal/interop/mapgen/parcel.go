package mapgen

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
)

// cut is a straight line of the layout that separates parcels, with the feature that runs along it.
type cut struct {
	geom.Segment
	// feature is empty where one field simply gives way to the next.
	feature terrain.Feature
	widthM  float64
}

// side is one side of a parcel, which has the parcel on its left.
type side struct {
	geom.Segment
	cut *cut
}

func (s side) isRoad() bool { return s.cut.feature == terrain.FeatureRoad }

// inward returns the direction into the parcel.
func (s side) inward() geom.Vec { return s.B.Toward(s.A).Right() }

// parcel is a convex piece of land, as its sides in anticlockwise order.
type parcel []side

func (p parcel) outline() (corners geom.Polygon) {
	for _, s := range p {
		corners = append(corners, s.A)
	}
	return corners
}

func (p parcel) middle() geom.Vec { return p.outline().Mean() }

// leftOf returns the part of the parcel that is to the left of an infinite line, or nil if there is none. The new side
// that this makes is given the cut along.
func (p parcel) leftOf(line geom.Segment, along *cut) parcel {
	const epsilonM = 1e-6
	right := line.A.Toward(line.B).Right()
	beyondM := func(q geom.Vec) float64 { return q.Sub(line.A).Dot(right) }

	var kept parcel
	for _, s := range p {
		start, end := beyondM(s.A), beyondM(s.B)
		switch {
		case start > epsilonM && end > epsilonM:
			continue
		case start > epsilonM:
			s.A = s.A.Lerp(s.B, start/(start-end))
		case end > epsilonM:
			s.B = s.A.Lerp(s.B, start/(start-end))
		}
		if s.Len() > 1000*epsilonM {
			kept = append(kept, s)
		}
	}

	var closed parcel
	for i, s := range kept {
		closed = append(closed, s)
		if next := kept[(i+1)%len(kept)]; !next.A.Within(s.B, 1000*epsilonM) {
			closed = append(closed, side{geom.Segment{A: s.B, B: next.A}, along})
		}
	}
	if len(closed) < 3 {
		return nil
	}
	return closed
}

// split returns the one or two parcels that a cut leaves.
func (p parcel) split(c *cut) (parts []parcel) {
	for _, line := range []geom.Segment{c.Segment, {A: c.B, B: c.A}} {
		if part := p.leftOf(line, c); part != nil {
			parts = append(parts, part)
		}
	}
	return parts
}

// chord returns the segment in which an infinite line crosses the parcel.
func (p parcel) chord(through, dir geom.Vec) geom.Segment {
	probe := &cut{Segment: geom.Segment{A: through, B: through.Add(dir)}}
	for _, s := range p.leftOf(probe.Segment, probe) {
		if s.cut == probe {
			return s.Segment
		}
	}
	return probe.Segment
}

// inset returns the parcel less a margin, which is measured from the edge of whatever runs along each side.
func (p parcel) inset(marginM float64) parcel {
	inner := p
	for _, s := range p {
		by := s.inward().Scale(marginM + geom.Mul(0.5, s.cut.widthM))
		inner = inner.leftOf(geom.Segment{A: s.A.Add(by), B: s.B.Add(by)}, s.cut)
	}
	return inner
}

// longestSide returns the longest of the sides that pass a test, or a side of zero length if none does.
func (p parcel) longestSide(test func(side) bool) (longest side) {
	for _, s := range p {
		if test(s) && s.Len() > longest.Len() {
			longest = s
		}
	}
	return longest
}

// length measures the parcel along and across its longest side, and returns the direction and length of the larger
// measurement.
func (p parcel) length() (dir geom.Vec, lengthM float64) {
	longest := p.longestSide(func(side) bool { return true })
	axes := geom.Axes{Forward: longest.A.Toward(longest.B)}
	size := p.outline().Map(axes.ToLocal).Bounds().Size()
	if size.X > size.Y {
		return axes.Forward.Right(), size.X
	}
	return axes.Forward, size.Y
}

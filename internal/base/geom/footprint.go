package geom

import (
	"math"
	"slices"
)

// Area returns the polygon's area, which is negative if its corners run clockwise.
func (g Polygon) Area() (area float64) {
	for e := range g.Edges() {
		area += Mul(0.5, e.A.Sub(g[0]).Cross(e.B.Sub(g[0])))
	}
	return area
}

// Anticlockwise returns a copy whose corners run anticlockwise, so that the outside is on the right of each side.
func (g Polygon) Anticlockwise() Polygon {
	g = slices.Clone(g)
	if g.Area() < 0 {
		slices.Reverse(g)
	}
	return g
}

// Tangled reports whether any two sides meet other than at the corner between them.
func (g Polygon) Tangled() bool {
	sides := slices.Collect(g.Edges())
	for i, a := range sides {
		// Skip the next side, and for the first side also the last, because they share a corner with it.
		first := min(i+2, len(g))
		end := len(g) - max(0, 1-i)
		for _, b := range sides[first:end] {
			if _, crossed := a.Crosses(b); crossed {
				return true
			}
		}
	}
	return false
}

// Cuts reports whether a segment meets any of the polygon's sides.
func (g Polygon) Cuts(s Segment) bool {
	for e := range g.Edges() {
		if _, crossed := s.Crosses(e); crossed {
			return true
		}
	}
	return false
}

// Clearance returns how far inside the polygon p is, which is zero outside it.
func (g Polygon) Clearance(p Vec) float64 {
	if !g.Contains(p) {
		return 0
	}
	return g.NearestEdge(p).Dist(p)
}

// Middle returns a point well inside the polygon, even if it is shaped like an L or a ring. Among candidates that are
// about equally far from the sides, it prefers the one nearest the centre of the bounding box.
func (g Polygon) Middle() Vec {
	const (
		scanLines        = 9
		offCentrePenalty = 0.01 // for each metre
		outsidePenalty   = 1e6
	)
	box := g.Bounds()
	best := box.Centre()
	merit := func(p Vec) float64 {
		return g.Clearance(p) - Mul(offCentrePenalty, p.Dist(box.Centre())) - Mul(outsidePenalty, outside(g, p))
	}
	most := merit(best)
	xs := []float64(nil)
	for i := range scanLines {
		y := Lerp(box.Min.Y, box.Max.Y, (float64(i)+0.5)/scanLines)
		xs = g.Crossings(xs[:0], y)
		for j := 0; j+1 < len(xs); j += 2 {
			p := V(Lerp(xs[j], xs[j+1], 0.5), y)
			if merit(p) > most {
				best = p
				most = merit(p)
			}
		}
	}
	return best
}

// outside returns 1 if p is outside the polygon, and 0 if it is inside.
func outside(g Polygon, p Vec) float64 {
	if g.Contains(p) {
		return 0
	}
	return 1
}

// WithHoles returns a single anticlockwise polygon that also goes round each hole. Each hole is joined to the outline
// by a seam: a pair of opposite edges with no width between them. Any method that deals with a polygon's inside
// therefore works on the result. Sides leaves the seams out.
func (g Polygon) WithHoles(holes []Polygon) Polygon {
	g = g.Anticlockwise()
	holes = slices.Clone(holes)
	for len(holes) > 0 {
		seam := Segment{}
		shortest := math.Inf(1)
		nearest := 0
		var side Segment
		for _, s := range g.Sides() {
			for i, hole := range holes {
				for _, p := range hole {
					if d := s.Dist(p); d < shortest {
						seam = Segment{s.Nearest(p), p}
						shortest = d
						nearest = i
						side = s
					}
				}
			}
		}
		hole := holes[nearest].Anticlockwise()
		slices.Reverse(hole)
		from := slices.Index(hole, seam.B)
		at := slices.Index(slices.Collect(g.Edges()), side) + 1
		// Splice the hole in: out along the seam, clockwise round the hole, and back along the seam.
		g = slices.Compact(slices.Concat(g[:at], Polygon{seam.A}, hole[from:], hole[:from+1], Polygon{seam.A}, g[at:]))
		if g[0] == g[len(g)-1] {
			g = g[1:]
		}
		holes = slices.Delete(holes, nearest, nearest+1)
	}
	return g
}

// Sides lists the edges that are not seams.
func (g Polygon) Sides() []Segment {
	const maxForLinearSearch = 32
	edges := slices.Collect(g.Edges())
	isSeam := func(e Segment) bool { return slices.Contains(edges, Segment{e.B, e.A}) }
	if len(edges) > maxForLinearSearch {
		all := make(map[Segment]bool, len(edges))
		for _, e := range edges {
			all[e] = true
		}
		isSeam = func(e Segment) bool { return all[Segment{e.B, e.A}] }
	}
	return slices.DeleteFunc(slices.Clone(edges), isSeam)
}

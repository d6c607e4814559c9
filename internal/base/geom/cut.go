package geom

import (
	"cmp"
	"iter"
	"math"
	"slices"
)

// Stretch is a part of a path, in metres along it.
type Stretch struct{ From, To float64 }

// StretchAround returns the stretch of some length that has its middle at a distance along a path.
func StretchAround(middleM, lengthM float64) Stretch {
	return Stretch{middleM - Mul(0.5, lengthM), middleM + Mul(0.5, lengthM)}
}

// DistanceTo returns the distance along the path to where it passes nearest to a point.
func (p Path) DistanceTo(near Vec) float64 { return p.Len() - p.From(near).Len() }

// Nearest returns the point of the path that is nearest to another.
func (p Path) Nearest(near Vec) Vec {
	nearest := p[0]
	for leg := range p.Legs() {
		if q := leg.Nearest(near); q.Dist(near) < nearest.Dist(near) {
			nearest = q
		}
	}
	return nearest
}

// Bounds returns the box round the path.
func (p Path) Bounds() Box { return Polygon(p).Bounds() }

// Part returns a stretch of the path.
func (p Path) Part(s Stretch) Path {
	part := Path{p.At(s.From)}
	alongM := 0.0
	for leg := range p.Legs() {
		alongM += leg.Len()
		if alongM > s.From && alongM < s.To {
			part = append(part, leg.B)
		}
	}
	return slices.Compact(append(part, p.At(s.To)))
}

// Without returns what is left of the path between some gaps. It drops scraps that are under a metre long.
func (p Path) Without(gaps []Stretch) []Path {
	if len(gaps) == 0 {
		return []Path{p}
	}
	gaps = slices.SortedFunc(slices.Values(gaps), func(a, b Stretch) int { return cmp.Compare(a.From, b.From) })
	lengthM := p.Len()

	var left []Path
	fromM := 0.0
	for _, gap := range append(gaps, Stretch{lengthM, lengthM}) {
		if gap.From-fromM >= 1 {
			left = append(left, p.Part(Stretch{fromM, gap.From}))
		}
		fromM = max(fromM, gap.To)
	}
	return left
}

// Pieces yields the path's legs, each cut into equal pieces that are no longer than a length.
func (p Path) Pieces(longestM float64) iter.Seq[Segment] {
	return func(yield func(Segment) bool) {
		for leg := range p.Legs() {
			count := math.Ceil(leg.Len() / longestM)
			for i := 0.0; i < count; i++ {
				if !yield(Segment{leg.A.Lerp(leg.B, i/count), leg.A.Lerp(leg.B, (i+1)/count)}) {
					return
				}
			}
		}
	}
}

// Clip returns the fractions of the way along a segment at which it enters and leaves the box, and whether it meets the
// box at all.
func (b Box) Clip(s Segment) (from, to float64, meets bool) {
	if b.Contains(s.A) && b.Contains(s.B) {
		return 0, 1, true
	}
	from, to = 0, 1
	narrow := func(start, run, least, most float64) {
		if run == 0 {
			if start < least || start > most {
				to = -1
			}
			return
		}
		first := (least - start) / run
		second := (most - start) / run
		from = max(from, min(first, second))
		to = min(to, max(first, second))
	}
	narrow(s.A.X, s.B.X-s.A.X, b.Min.X, b.Max.X)
	narrow(s.A.Y, s.B.Y-s.A.Y, b.Min.Y, b.Max.Y)
	return from, to, from <= to
}

// Scan rasterises the polygon. It calls visit for each horizontal run of integer points inside it, with the columns
// from (inclusive) and to (exclusive). It looks only at rows 0 to rows-1.
func (g Polygon) Scan(rows int, visit func(from, to, row int)) {
	box := g.Bounds()
	first := int(Clamp(math.Ceil(box.Min.Y), 0, float64(rows)))
	end := int(Clamp(math.Ceil(box.Max.Y), 0, float64(rows)))
	crossings := make([][]float64, end-first)
	for e := range g.Edges() {
		low := max(first, int(math.Ceil(min(e.A.Y, e.B.Y))))
		high := min(end, int(math.Ceil(max(e.A.Y, e.B.Y))))
		for row := low; row < high; row++ {
			x := e.A.X + (float64(row)-e.A.Y)*(e.B.X-e.A.X)/(e.B.Y-e.A.Y)
			crossings[row-first] = append(crossings[row-first], x)
		}
	}
	for i, xs := range crossings {
		slices.Sort(xs)
		for ; len(xs) >= 2; xs = xs[2:] {
			visit(int(math.Ceil(xs[0])), int(math.Ceil(xs[1])), first+i)
		}
	}
}

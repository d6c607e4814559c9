package geom

import (
	"iter"
	"math"
	"slices"
)

// Segment is the straight line from A to B.
type Segment struct{ A, B Vec }

// Len returns the segment's length.
func (s Segment) Len() float64 { return s.A.Dist(s.B) }

// Share returns how far along the segment, from 0 to 1, it comes nearest to p.
func (s Segment) Share(p Vec) float64 {
	d := s.B.Sub(s.A)
	if d == (Vec{}) {
		return 0
	}
	return Clamp(p.Sub(s.A).Dot(d)/d.Dot(d), 0, 1)
}

// Nearest returns the point of the segment that is nearest to p.
func (s Segment) Nearest(p Vec) Vec { return s.A.Lerp(s.B, s.Share(p)) }

// Dist returns the distance from p to the segment.
func (s Segment) Dist(p Vec) float64 { return s.Nearest(p).Dist(p) }

// Crosses reports whether s meets o, and how far along s, from 0 to 1.
func (s Segment) Crosses(o Segment) (float64, bool) {
	ours := s.B.Sub(s.A)
	theirs := o.B.Sub(o.A)
	gap := o.A.Sub(s.A)

	// The fraction of the way along each segment is its numerator divided by denominator. Comparing them first saves
	// the division when the segments miss.
	denominator := ours.Cross(theirs)
	ourNumerator := gap.Cross(theirs)
	theirNumerator := gap.Cross(ours)
	if denominator < 0 {
		denominator = -denominator
		ourNumerator = -ourNumerator
		theirNumerator = -theirNumerator
	}
	if denominator == 0 || ourNumerator < 0 || ourNumerator > denominator {
		return 0, false
	}
	if theirNumerator < 0 || theirNumerator > denominator {
		return 0, false
	}
	return ourNumerator / denominator, true
}

// Bounds returns the smallest box around the segment.
func (s Segment) Bounds() Box { return Box{s.A, s.A}.With(s.B) }

// Box is a rectangle along the axes.
type Box struct{ Min, Max Vec }

// Around returns the smallest box that holds everything within a distance of a point.
func Around(p Vec, radius float64) Box { return Box{p, p}.Grow(radius) }

// With returns b grown to hold p.
func (b Box) With(p Vec) Box { return b.Union(Box{p, p}) }

// Union returns the least box that holds both.
func (b Box) Union(o Box) Box {
	return Box{
		Min: Vec{Lesser(b.Min.X, o.Min.X), Lesser(b.Min.Y, o.Min.Y)},
		Max: Vec{Greater(b.Max.X, o.Max.X), Greater(b.Max.Y, o.Max.Y)},
	}
}

// Everywhere returns the box that holds every point.
func Everywhere() Box { return Box{}.Grow(math.Inf(1)) }

// Grow returns b with a margin on every side.
func (b Box) Grow(margin float64) Box {
	return Box{b.Min.Sub(Vec{margin, margin}), b.Max.Add(Vec{margin, margin})}
}

// Contains reports whether p is inside b or on its edge.
func (b Box) Contains(p Vec) bool {
	return p.X >= b.Min.X && p.X <= b.Max.X && p.Y >= b.Min.Y && p.Y <= b.Max.Y
}

// Overlaps reports whether the boxes share any point.
func (b Box) Overlaps(o Box) bool {
	return b.Min.X <= o.Max.X && o.Min.X <= b.Max.X && b.Min.Y <= o.Max.Y && o.Min.Y <= b.Max.Y
}

// Meets reports whether a segment touches the box.
func (b Box) Meets(s Segment) bool {
	if !b.Overlaps(s.Bounds()) {
		return false
	}
	half := b.Size().Scale(0.5)
	direction := s.B.Sub(s.A)
	// The line meets the box if it passes no further from the centre than the box extends across it. Both distances
	// are multiplied by the segment's length.
	offset := math.Abs(direction.Cross(b.Centre().Sub(s.A)))
	extent := Mul(half.X, math.Abs(direction.Y)) + Mul(half.Y, math.Abs(direction.X))
	return offset <= extent
}

// Size returns the box's width and height.
func (b Box) Size() Vec { return b.Max.Sub(b.Min) }

// Centre returns the middle of the box.
func (b Box) Centre() Vec { return b.Min.Lerp(b.Max, 0.5) }

// Polygon returns the box's corners, anticlockwise.
func (b Box) Polygon() Polygon {
	return Polygon{b.Min, {b.Max.X, b.Min.Y}, b.Max, {b.Min.X, b.Max.Y}}
}

// Polygon is a closed shape that does not cross itself.
type Polygon []Vec

// Edges yields each side in turn.
func (g Polygon) Edges() iter.Seq[Segment] {
	return func(yield func(Segment) bool) {
		for i, a := range g {
			if !yield(Segment{a, g[(i+1)%len(g)]}) {
				return
			}
		}
	}
}

// Contains reports whether p is inside the polygon.
func (g Polygon) Contains(p Vec) bool {
	inside := false
	for e := range g.Edges() {
		if (e.A.Y > p.Y) != (e.B.Y > p.Y) && p.X < e.A.X+(p.Y-e.A.Y)*(e.B.X-e.A.X)/(e.B.Y-e.A.Y) {
			inside = !inside
		}
	}
	return inside
}

// Crossings appends, from west to east, each x at which the polygon's sides cross a line of constant y.
func (g Polygon) Crossings(xs []float64, y float64) []float64 {
	for e := range g.Edges() {
		if (e.A.Y > y) != (e.B.Y > y) {
			xs = append(xs, e.A.X+(y-e.A.Y)*(e.B.X-e.A.X)/(e.B.Y-e.A.Y))
		}
	}
	slices.Sort(xs)
	return xs
}

// NearestEdge returns the side that comes nearest to p.
func (g Polygon) NearestEdge(p Vec) Segment {
	best := Segment{}
	bestDist := math.Inf(1)
	for e := range g.Edges() {
		if d := e.Dist(p); d < bestDist {
			best, bestDist = e, d
		}
	}
	return best
}

// Dist returns the distance from p to the polygon, which is zero inside it.
func (g Polygon) Dist(p Vec) float64 {
	if g.Contains(p) {
		return 0
	}
	return g.NearestEdge(p).Dist(p)
}

// Bounds returns the smallest box around the polygon.
func (g Polygon) Bounds() Box {
	b := Box{g[0], g[0]}
	for _, p := range g[1:] {
		b = b.With(p)
	}
	return b
}

// Mean returns the average of the corners.
func (g Polygon) Mean() Vec {
	var sum Vec
	for _, p := range g {
		sum = sum.Add(p)
	}
	return sum.Scale(1 / float64(len(g)))
}

// Map returns the polygon with every corner passed through f.
func (g Polygon) Map(f func(Vec) Vec) Polygon {
	out := make(Polygon, len(g))
	for i, p := range g {
		out[i] = f(p)
	}
	return out
}

// Path is an open line through points.
type Path []Vec

// Legs yields each straight piece in turn.
func (p Path) Legs() iter.Seq[Segment] {
	return func(yield func(Segment) bool) {
		for i := 1; i < len(p); i++ {
			if !yield(Segment{p[i-1], p[i]}) {
				return
			}
		}
	}
}

// Len returns the length of the path.
func (p Path) Len() float64 {
	total := 0.0
	for leg := range p.Legs() {
		total += leg.Len()
	}
	return total
}

// At returns the point at a distance along the path. A distance beyond either end gives that end.
func (p Path) At(distM float64) Vec {
	for leg := range p.Legs() {
		l := leg.Len()
		if distM < l && l > 0 {
			return leg.A.Lerp(leg.B, max(0, distM)/l)
		}
		distM -= l
	}
	return p[len(p)-1]
}

// From returns the rest of the path, from where it comes nearest to a point.
func (p Path) From(near Vec) Path {
	if len(p) < 2 {
		return p
	}
	on := 0
	for i := range len(p) - 1 {
		if (Segment{p[i], p[i+1]}).Dist(near) < (Segment{p[on], p[on+1]}).Dist(near) {
			on = i
		}
	}
	return append(Path{Segment{p[on], p[on+1]}.Nearest(near)}, p[on+1:]...)
}

// Nearest returns the point of the box that is nearest to another.
func (b Box) Nearest(p Vec) Vec { return V(Clamp(p.X, b.Min.X, b.Max.X), Clamp(p.Y, b.Min.Y, b.Max.Y)) }

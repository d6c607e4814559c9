package meshes

import (
	"cmp"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/render/geom3d"
)

// level returns a polygon's corners at a height.
func level(g geom.Polygon, z float64) []geom3d.Vec {
	corners := make([]geom3d.Vec, len(g))
	for i, p := range g {
		corners[i] = geom3d.At(p.At(z))
	}
	return corners
}

// triangles triangulates a simple polygon by ear clipping. For a polygon that crosses itself, it returns the triangles
// that it can find.
func triangles(g geom.Polygon) (cut []geom.Polygon) {
	g = g.Anticlockwise()
	for i, tried := 0, 0; len(g) >= 3 && tried < len(g); i, tried = i+1, tried+1 {
		ear := geom.Polygon{g[i%len(g)], g[(i+1)%len(g)], g[(i+2)%len(g)]}
		holds := func(p geom.Vec) bool { return !slices.Contains(ear, p) && ear.Dist(p) < 1e-9 }
		if ear[1].Sub(ear[0]).Cross(ear[2].Sub(ear[1])) >= 0 && !slices.ContainsFunc(g, holds) {
			tip := (i + 1) % len(g)
			cut = append(cut, ear)
			g = slices.Delete(g, tip, tip+1)
			tried = -1
		}
	}
	return cut
}

// pierced returns convex pieces that cover a level polygon, except for some convex holes.
func pierced(g geom.Polygon, z float64, holes []geom.Polygon) (pieces [][]geom3d.Vec) {
	for _, t := range triangles(g) {
		pieces = append(pieces, level(t, z))
	}
	for _, hole := range holes {
		var around [][]geom3d.Vec
		for _, piece := range pieces {
			for edge := range hole.Anticlockwise().Edges() {
				out := geom3d.At(edge.A.Toward(edge.B).Right().At(0))
				at := out.Dot(geom3d.At(edge.A.At(0)))
				outside := geom3d.Clip(nil, piece, out, at)
				if len(outside) >= 3 {
					around = append(around, outside)
				}
				piece = geom3d.Clip(nil, piece, out.Scale(-1), -at)
			}
		}
		pieces = around
	}
	return pieces
}

// trapezoids returns convex pieces that cover the part of a polygon between the top and the bottom of a box. The
// polygon may have holes.
func trapezoids(g geom.Polygon, box geom.Box) (pieces []geom.Polygon) {
	// Edges that lie wholly to one side of the box still say what is inside, but their corners need no cuts.
	cuts := []float64{box.Min.Y, box.Max.Y}
	var edges []geom.Segment
	for edge := range g.Edges() {
		span := edge.Bounds()
		if span.Max.Y <= box.Min.Y || span.Min.Y >= box.Max.Y {
			continue
		}
		edges = append(edges, edge)
		if span.Max.X >= box.Min.X && span.Min.X <= box.Max.X {
			cuts = append(cuts, max(span.Min.Y, box.Min.Y), min(span.Max.Y, box.Max.Y))
		}
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)

	for i := range len(cuts) - 1 {
		sides := sidesBetween(edges, box, cuts[i], cuts[i+1])
		for ; len(sides) >= 2; sides = sides[2:] {
			west, east := sides[0], sides[1]
			if max(east.A.X, east.B.X) > box.Min.X && min(west.A.X, west.B.X) < box.Max.X {
				pieces = append(pieces, geom.Polygon{west.A, east.A, east.B, west.B})
			}
		}
	}
	return pieces
}

// sidesBetween returns the parts of the edges that cross the band between south and north. Each part runs northward,
// and they are sorted from west to east. An edge that is wholly to one side of the box is moved to just outside it.
func sidesBetween(edges []geom.Segment, box geom.Box, south, north float64) (sides []geom.Segment) {
	middle := (south + north) / 2
	for _, e := range edges {
		if (e.A.Y > middle) == (e.B.Y > middle) {
			continue
		}
		at := func(y float64) geom.Vec {
			switch {
			case max(e.A.X, e.B.X) < box.Min.X:
				return geom.V(box.Min.X-1, y)
			case min(e.A.X, e.B.X) > box.Max.X:
				return geom.V(box.Max.X+1, y)
			default:
				return e.A.Lerp(e.B, (y-e.A.Y)/(e.B.Y-e.A.Y))
			}
		}
		sides = append(sides, geom.Segment{A: at(south), B: at(north)})
	}
	slices.SortFunc(sides, func(a, b geom.Segment) int { return cmp.Compare(a.A.X+a.B.X, b.A.X+b.B.X) })
	return sides
}

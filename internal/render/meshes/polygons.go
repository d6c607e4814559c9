package meshes

import (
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

// triangles cuts any simple polygon up, an ear at a time. Of one that crosses itself, it gives what it can.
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

package nav

import (
	"math"

	"hotwash/internal/base/geom"
)

// Free reports whether a person can stand at p.
func (g *Graph) Free(p geom.Pos) bool {
	s := g.surfaceOf(p)
	c := s.cell(p.Vec)
	return s.Free(c.X, c.Y)
}

// Clear reports whether a person can walk straight from a to b.
func (g *Graph) Clear(a, b geom.Pos) bool {
	return a.Surface == b.Surface && g.Reach(a, b.Vec) == 1
}

// Reach returns the share of the straight way from a to b that can be walked.
func (g *Graph) Reach(a geom.Pos, b geom.Vec) float64 {
	if a.Berth() != b.Berth() {
		return 0
	}
	s := g.surfaceOf(a)
	return s.Reach(s.inCells(a.Vec), s.inCells(b))
}

// Connected reports whether there is any way on foot from a to b.
func (g *Graph) Connected(a, b geom.Pos) bool {
	ra := g.regionAt(a)
	rb := g.regionAt(b)
	return ra != noRegion && rb != noRegion && g.regions[ra].island == g.regions[rb].island
}

// Nearest returns about the nearest position to p, on its surface and within a distance, that passes a test.
func (g *Graph) Nearest(p geom.Pos, withinM float64, test func(geom.Pos) bool) (geom.Pos, bool) {
	if g.Free(p) && test(p) {
		return p, true
	}
	cellM := g.surfaceOf(p).cellM
	for r := cellM; r <= withinM; r += max(cellM, r/6) {
		around := min(48, math.Ceil(2*math.Pi*r/cellM))
		for i := 0.0; i < around; i++ {
			q := p.Along(geom.Dir(360*i/around), r).On(p.Surface)
			if g.Free(q) && test(q) {
				return q, true
			}
		}
	}
	return p, false
}

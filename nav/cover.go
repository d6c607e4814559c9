package nav

import (
	"image"
	"iter"
	"math"
	"slices"

	"hotwash/internal/base/geom"
)

const (
	coverPitchM = 2.0
	coverGapM   = 0.9 // from the wall to the person behind it
	// coverArc is the cosine of the widest angle between a cover's facing and a threat that it shields from.
	coverArc = 0.35
)

// Cover is a spot outdoors beside something solid.
type Cover struct {
	At geom.Vec
	// Facing is the direction that it shields from.
	Facing geom.Vec
}

// findCover lines both sides of every wall, and the outside of every building, with spots.
func (g *Graph) findCover() {
	walls := g.ground.Walls
	buildings := g.ground.Buildings
	for _, s := range g.ground.Ships {
		walls = slices.Concat(walls, s.Cargo)
		buildings = slices.Concat(buildings, s.Houses)
	}
	for _, w := range walls {
		for leg := range w.Path.Legs() {
			g.lineWithCover(leg)
			g.lineWithCover(geom.Segment{A: leg.B, B: leg.A})
		}
	}
	for _, b := range buildings {
		for _, side := range b.Outline.Sides() {
			g.lineWithCover(side)
			g.lineWithCover(geom.Segment{A: side.B, B: side.A})
		}
	}
}

// lineWithCover adds spots along the right of a wall, from end to end.
func (g *Graph) lineWithCover(wall geom.Segment) {
	away := wall.A.Toward(wall.B).Right()
	n := math.Ceil(wall.Len() / coverPitchM)
	for i := 0.0; i <= n && n > 0; i++ {
		at := wall.A.Lerp(wall.B, i/n).Along(away, coverGapM)
		o := g.outdoorsAt(at)
		if g.Free(at.On(geom.Ground)) {
			b := o.blockAt(o.cell(at))
			b.spots = append(b.spots, Cover{at, away.Scale(-1)})
		}
	}
}

// CoverFrom yields the spots within a distance of a point that face a threat.
func (g *Graph) CoverFrom(threat, near geom.Vec, withinM float64) iter.Seq[Cover] {
	return func(yield func(Cover) bool) {
		ground := g.outdoorsAt(near)
		reach := geom.V(withinM, withinM)
		area := image.Rectangle{
			Min: ground.cell(near.Sub(reach)),
			Max: ground.cell(near.Add(reach)),
		}.Intersect(ground.Bounds())
		for y := area.Min.Y / blockCells; y*blockCells < area.Max.Y; y++ {
			for x := area.Min.X / blockCells; x*blockCells < area.Max.X; x++ {
				for _, c := range ground.blocks[y*ground.blockCols+x].spots {
					if c.At.Within(near, withinM) && c.Facing.Dot(c.At.Toward(threat)) >= coverArc && !yield(c) {
						return
					}
				}
			}
		}
	}
}

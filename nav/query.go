package nav

import (
	"math"

	"hotwash/internal/base/geom"
)

// Free reports whether there is room to stand at p.
func (n *network) Free(p geom.Pos) bool {
	if p.Surface == geom.Ground {
		o := n.outdoorsAt(p.Vec)
		return o.free(o.cell(p.Vec))
	}
	floor := &n.floors[p.Surface-1]
	c := floor.cell(p.Vec)
	return floor.Free(c.X, c.Y)
}

// Clear reports whether nothing bars the straight way from a to b.
func (n *network) Clear(a, b geom.Pos) bool {
	return a.Surface == b.Surface && n.Reach(a, b.Vec) == 1
}

// Reach returns the fraction of the straight line from a to b that comes before the first obstacle.
func (n *network) Reach(a geom.Pos, b geom.Vec) float64 {
	if a.Berth() != b.Berth() {
		return 0
	}
	if a.Surface == geom.Ground {
		return n.outdoorsAt(a.Vec).reach(a.Vec, b)
	}
	floor := &n.floors[a.Surface-1]
	return floor.Reach(floor.inCells(a.Vec), floor.inCells(b))
}

// Connected reports whether there is any way from a to b.
func (n *network) Connected(a, b geom.Pos) bool {
	island := n.islandAt(a)
	return island != 0 && island == n.islandAt(b)
}

// Easy reports whether the straight way on foot from a to b is clear, and so quick that no other could be much better.
func (g *Graph) Easy(a, b geom.Pos) bool {
	const slackM = 4
	if !g.Clear(a, b) {
		return false
	}
	line := geom.Segment{A: a.Vec, B: b.Vec}
	return a.Surface != geom.Ground || g.ground.Effort(line) <= line.Len()+slackM
}

// Nearest returns a free position near p that passes a test, on p's surface and within a distance. It samples rings of
// growing radius, so the result is only roughly the nearest.
func (g *Graph) Nearest(p geom.Pos, withinM float64, test func(geom.Pos) bool) (geom.Pos, bool) {
	if g.Free(p) && test(p) {
		return p, true
	}
	cellM := g.gridFrameOf(p).cellM
	for r := cellM; r <= withinM; r += max(cellM, r/6) {
		spokes := min(48, math.Ceil(2*math.Pi*r/cellM))
		for i := 0.0; i < spokes; i++ {
			q := p.Along(geom.Dir(360*i/spokes), r).On(p.Surface)
			if g.Free(q) && test(q) {
				return q, true
			}
		}
	}
	return p, false
}

// OpenGround returns a function that gives how many square metres of ground outdoors can be walked to from a position.
func (g *Graph) OpenGround() func(from geom.Pos) float64 {
	land := g.outdoors[0]
	cells := map[int32]int{} // by island
	for _, t := range land.tiles {
		for _, b := range t.blocks {
			if b.isOpen() {
				cells[g.islands[t.first+b.firstPatch]] += land.blockCells() * land.blockCells()
			}
			var inPatch [math.MaxUint8 + 1]int
			for _, label := range b.patch {
				inPatch[label]++
			}
			for patch := b.firstPatch; patch < b.firstStop; patch++ {
				cells[g.islands[t.first+patch]] += inPatch[patch-b.firstPatch+1]
			}
		}
	}
	return func(from geom.Pos) float64 { return float64(cells[g.islandAt(from)]) * land.cellM * land.cellM }
}

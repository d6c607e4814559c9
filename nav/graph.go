// Package nav finds ways across a map, and cover along them.
//
// Each surface has a fine grid of free cells. Above it, a coarse graph joins
// regions: each room, and each connected patch of a 16 m block of ground. A*
// on that graph picks a route, weighing what the enemy can see; jump-point
// search on the grid walks each leg. Vehicles have a coarser grid of their own. Build makes the Graph once, after which
// any goroutine may read it. Each that searches needs its own Finder.
package nav

import (
	"image"
	"math"
	"sync"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
)

// blockCells is the side of a block of ground, in cells.
const blockCells = 32

// thresholdM is added for each outside door, so that routes do not cut through houses to save a few steps.
const thresholdM = 40.0

// Graph is everything that can be worked out about movement from the map alone.
type Graph struct {
	ground *terrain.Map
	// outdoors holds the land and then each ship's open deck, and floors the other surfaces.
	outdoors []outdoors
	floors   []surface
	regions  []region // the rooms by id, then the patches of ground
	// roadway is made when a vehicle first needs it.
	roadway func() *roadway
}

// outdoors is a surface whose regions are patches of blocks.
type outdoors struct {
	surface
	blocks    []block
	blockCols int
}

type block struct {
	first int32   // its first region
	patch []uint8 // by cell: which of its regions, from 1; nil if every cell is free, or none
	spots []Cover
}

type region struct {
	centre geom.Pos
	island int32 // regions with a way between them share an island
	edges  []edge
}

type edge struct {
	to      int32
	lengthM float32
	via     *terrain.Portal
}

const noRegion = -1

// Build generates the graph of a map.
func Build(m *terrain.Map) *Graph {
	g := &Graph{ground: m, outdoors: []outdoors{{surface: groundSurface(m)}}}
	g.roadway = sync.OnceValue(func() *roadway { return newRoadway(m) })
	for _, s := range m.Ships {
		g.outdoors = append(g.outdoors, outdoors{surface: deckSurface(s)})
	}
	for s := 1; s < m.Surfaces(); s++ {
		f := m.Floor(geom.Surface(s))
		if samePlan(f) {
			g.floors = append(g.floors, g.floors[s-2])
		} else {
			g.floors = append(g.floors, floorSurface(f))
		}
	}
	for _, r := range m.Rooms() {
		g.regions = append(g.regions, region{centre: r.Place.At})
	}
	for n := range g.outdoors {
		o := &g.outdoors[n]
		size := o.Bounds().Size()
		o.blockCols = (size.X + blockCells - 1) / blockCells
		o.blocks = make([]block, o.blockCols*((size.Y+blockCells-1)/blockCells))
		for i := range o.blocks {
			g.divide(o, i)
		}
		for i := range o.blocks {
			g.joinNeighbours(o, i)
		}
	}
	g.joinPortals()
	g.findIslands()
	g.findCover()
	return g
}

// Map returns the map that the graph was built from.
func (g *Graph) Map() *terrain.Map { return g.ground }

func (g *Graph) outdoorsAt(p geom.Vec) *outdoors {
	return &g.outdoors[min(p.Berth()-geom.Ashore, len(g.outdoors)-1)]
}

func (g *Graph) surfaceOf(p geom.Pos) *surface {
	if p.Surface == geom.Ground {
		return &g.outdoorsAt(p.Vec).surface
	}
	return &g.floors[p.Surface-1]
}

func (o *outdoors) blockCorner(i int) image.Point {
	return image.Pt(i%o.blockCols, i/o.blockCols).Mul(blockCells)
}

func (o *outdoors) blockAt(c image.Point) *block {
	return &o.blocks[c.Y/blockCells*o.blockCols+c.X/blockCells]
}

// divide makes a region of each connected patch of a block.
func (g *Graph) divide(ground *outdoors, i int) {
	b := &ground.blocks[i]
	corner := ground.blockCorner(i)
	b.first = int32(len(g.regions))
	free := func(c int) bool { return ground.Free(corner.X+c%blockCells, corner.Y+c/blockCells) }
	switch ground.Blocked(image.Rectangle{Min: corner, Max: corner.Add(image.Pt(blockCells, blockCells))}) {
	case blockCells * blockCells:
		return
	case 0:
		g.regions = append(g.regions, region{
			centre: ground.centre(corner.Add(image.Pt(blockCells/2, blockCells/2))).On(geom.Ground),
		})
		return
	}
	for c, label := 0, uint8(1); c < blockCells*blockCells && label < math.MaxUint8; c++ {
		if b.patch == nil && free(c) {
			b.patch = make([]uint8, blockCells*blockCells)
		}
		if b.patch != nil && b.patch[c] == 0 && free(c) {
			middle := flood(b.patch, c, label, free)
			g.regions = append(g.regions, region{centre: ground.centre(corner.Add(middle)).On(geom.Ground)})
			label++
		}
	}
}

// flood labels the patch around a cell, and returns the cell nearest to its middle.
func flood(patch []uint8, start int, label uint8, free func(int) bool) image.Point {
	patch[start] = label
	cells := []image.Point{{X: start % blockCells, Y: start / blockCells}}
	var sum image.Point
	for i := 0; i < len(cells); i++ {
		sum = sum.Add(cells[i])
		for _, d := range [...]image.Point{{X: 1, Y: 0}, {X: -1, Y: 0}, {X: 0, Y: 1}, {X: 0, Y: -1}} {
			n := cells[i].Add(d)
			c := n.Y*blockCells + n.X
			if n.In(image.Rect(0, 0, blockCells, blockCells)) && patch[c] == 0 && free(c) {
				patch[c] = label
				cells = append(cells, n)
			}
		}
	}
	mean := sum.Div(len(cells))
	best := cells[0]
	gap := func(c image.Point) int {
		d := c.Sub(mean)
		return d.X*d.X + d.Y*d.Y
	}
	for _, c := range cells {
		if gap(c) < gap(best) {
			best = c
		}
	}
	return best
}

func (o *outdoors) region(c image.Point) int32 {
	if !o.Free(c.X, c.Y) {
		return noRegion
	}
	b := o.blockAt(c)
	if b.patch == nil {
		return b.first
	}
	if label := b.patch[c.Y%blockCells*blockCells+c.X%blockCells]; label > 0 {
		return b.first + int32(label) - 1
	}
	return noRegion
}

func (g *Graph) regionAt(p geom.Pos) int32 {
	if p.Surface == geom.Ground {
		o := g.outdoorsAt(p.Vec)
		return o.region(o.cell(p.Vec))
	}
	r := g.ground.RoomAt(p)
	if r != nil && g.Free(p) {
		return int32(r.ID)
	}
	return noRegion
}

// joinNeighbours joins a block's regions to those that they touch to the east
// and north, and across the corners where the way is straight.
func (g *Graph) joinNeighbours(o *outdoors, i int) {
	corner := o.blockCorner(i)
	if o.blocks[i].patch == nil && !o.Free(corner.X, corner.Y) {
		return
	}
	const last = blockCells - 1
	touch := func(cell, step image.Point, onlyStraight bool) {
		a := o.region(corner.Add(cell))
		b := o.region(corner.Add(cell).Add(step))
		if a == noRegion || b == noRegion || g.joined(a, b) {
			return
		}
		from := g.regions[a].centre
		to := g.regions[b].centre
		if g.Clear(from, to) {
			g.join(a, b, from.Dist(to.Vec), nil)
		} else if !onlyStraight {
			border := o.centre(corner.Add(cell))
			g.join(a, b, from.Dist(border)+border.Dist(to.Vec), nil)
		}
	}
	for n := range blockCells {
		touch(image.Pt(last, n), image.Pt(1, 0), false)
		touch(image.Pt(n, last), image.Pt(0, 1), false)
	}
	touch(image.Pt(last, last), image.Pt(1, 1), true)
	touch(image.Pt(0, last), image.Pt(-1, 1), true)
}

func (g *Graph) joined(a, b int32) bool {
	for _, e := range g.regions[a].edges {
		if e.to == b {
			return true
		}
	}
	return false
}

func (g *Graph) join(a, b int32, lengthM float64, via *terrain.Portal) {
	g.regions[a].edges = append(g.regions[a].edges, edge{b, float32(lengthM), via})
	g.regions[b].edges = append(g.regions[b].edges, edge{a, float32(lengthM), via})
}

func (g *Graph) joinPortals() {
	for _, p := range g.ground.Portals() {
		a := g.regionAt(p.Ends[0])
		b := g.regionAt(p.Ends[1])
		if a != noRegion && b != noRegion {
			way := geom.Path{g.regions[a].centre.Vec, p.Ends[0].Vec, p.Ends[1].Vec, g.regions[b].centre.Vec}
			length := way.Len()
			if p.Rooms[0] == nil {
				length += thresholdM
			}
			g.join(a, b, length, p)
		}
	}
}

func (g *Graph) findIslands() {
	var island int32
	for start := range g.regions {
		if g.regions[start].island != 0 {
			continue
		}
		island++
		g.regions[start].island = island
		for todo := []int32{int32(start)}; len(todo) > 0; todo = todo[1:] {
			for _, e := range g.regions[todo[0]].edges {
				if g.regions[e.to].island == 0 {
					g.regions[e.to].island = island
					todo = append(todo, e.to)
				}
			}
		}
	}
}

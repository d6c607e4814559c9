package nav

import (
	"image"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/parallel"
	"hotwash/internal/model/terrain"
)

// network is the graph of regions for one kind of mobility: feet, wheels or tracks.
type network struct {
	ground *terrain.Map
	by     terrain.Mobility
	// outdoors holds the land, and for people each ship's open deck. floors holds the other surfaces.
	outdoors []*outdoors
	floors   []surface
	// regions holds the rooms, indexed by their IDs, and then the regions of the tiles. The old regions of a tile that
	// has been rebuilt are nil.
	regions []*region
	// islands labels each region with its connected component, from 1. Regions with a path between them have the same
	// label.
	islands []int32
}

type region struct {
	centre geom.Pos
	edges  []edge
}

type edge struct {
	to int32
	// effortM is the edge's cost, as the metres of easiest going that would take as long.
	effortM float32
	via     *terrain.Portal
}

const noRegion = -1

// thresholdM is added for each outside door, so that routes do not cut through houses to save a few steps.
const thresholdM = 40.0

func newNetwork(m *terrain.Map, by terrain.Mobility) *network {
	n := &network{ground: m, by: by, outdoors: []*outdoors{newLand(m, by)}}
	var rooms []*terrain.Room
	if by == terrain.Feet {
		for _, ship := range m.Ships {
			n.outdoors = append(n.outdoors, newDeck(ship))
		}
		n.floors = floorSurfaces(m)
		rooms = m.Rooms()
	}

	n.regions = make([]*region, len(rooms))
	for _, o := range n.outdoors {
		parallel.Each(len(o.tiles), func(i int) { o.tiles[i] = n.newTile(o, i) })
		for _, t := range o.tiles {
			n.number(t)
		}
	}
	for _, o := range n.outdoors {
		parallel.Each(len(o.tiles), func(i int) { n.linkTile(o, i) })
	}
	for _, r := range rooms {
		n.linkRoom(r)
	}

	n.islands = make([]int32, len(n.regions))
	n.findIslands(0)
	return n
}

// number gives a new tile's regions their numbers, by appending empty entries to the network's regions.
func (n *network) number(t *tile) {
	t.first = int32(len(n.regions))
	n.regions = append(n.regions, make([]*region, len(t.centres))...)
}

// reopened returns the network for a changed map, on which the given boxes have been opened up and nothing has been
// blocked. It rebuilds only the tiles near those boxes.
func (n *network) reopened(after *terrain.Map, opened []geom.Box) *network {
	land := *n.outdoors[0]
	land.tiles = slices.Clone(land.tiles)
	next := &network{
		ground:   after,
		by:       n.by,
		outdoors: append([]*outdoors{&land}, n.outdoors[1:]...),
		floors:   n.floors,
		regions:  slices.Clone(n.regions),
	}

	var remade, relinked []int
	for _, box := range opened {
		tiles := land.tilesUnder(box.Grow(terrain.ListedWithinM))
		remade = append(remade, land.numbersOf(tiles)...)
		relinked = append(relinked, land.numbersOf(tiles.Inset(-1))...)
	}
	slices.Sort(remade)
	slices.Sort(relinked)

	for _, i := range slices.Compact(remade) {
		old := land.tiles[i]
		clear(next.regions[old.first:][:len(old.centres)])
		land.tiles[i] = next.newTile(&land, i)
		next.number(land.tiles[i])
	}
	for _, i := range slices.Compact(relinked) {
		next.linkTile(&land, i)
		for exit := range next.exitsIn(&land, i) {
			next.linkRoom(exit.Rooms[1])
		}
	}

	next.islands = make([]int32, len(next.regions))
	copy(next.islands, n.islands)
	next.findIslands(len(n.regions))
	return next
}

// findIslands labels the connected components of the regions from index first onward. If one of them connects to an
// existing island, that island is merged into the new one.
func (n *network) findIslands(first int) {
	for start := int32(first); start < int32(len(n.regions)); start++ {
		if n.islands[start] != 0 {
			continue
		}
		island := start + 1
		n.islands[start] = island
		for todo := []int32{start}; len(todo) > 0; todo = todo[1:] {
			for _, e := range n.regions[todo[0]].edges {
				switch n.islands[e.to] {
				case island:
				case 0:
					n.islands[e.to] = island
					todo = append(todo, e.to)
				default:
					n.mergeIslands(n.islands[e.to], island)
				}
			}
		}
	}
}

func (n *network) mergeIslands(old, into int32) {
	for i, island := range n.islands {
		if island == old {
			n.islands[i] = into
		}
	}
}

func (n *network) outdoorsAt(p geom.Vec) *outdoors {
	return n.outdoors[min(p.Berth()-geom.Ashore, len(n.outdoors)-1)]
}

// gridFrameOf returns the frame of the grid that holds a position.
func (n *network) gridFrameOf(p geom.Pos) *gridFrame {
	if p.Surface == geom.Ground {
		return &n.outdoorsAt(p.Vec).gridFrame
	}
	return &n.floors[p.Surface-1].gridFrame
}

func (n *network) regionAt(p geom.Pos) int32 {
	if p.Surface == geom.Ground {
		o := n.outdoorsAt(p.Vec)
		return o.region(o.cell(p.Vec))
	}
	r := n.ground.RoomAt(p)
	if r != nil && n.Free(p) {
		return int32(r.ID)
	}
	return noRegion
}

func (n *network) islandAt(p geom.Pos) int32 {
	r := n.regionAt(p)
	if r == noRegion {
		return 0
	}
	return n.islands[r]
}

// centreAt returns the centre of the region that a free position is in.
func (n *network) centreAt(p geom.Pos) geom.Vec {
	if p.Surface != geom.Ground {
		return n.ground.RoomAt(p).Place.At.Vec
	}
	o := n.outdoorsAt(p.Vec)
	cell := o.cell(p.Vec)
	t := o.tileAt(cell)
	return t.centres[o.region(cell)-t.first]
}

// linkRoom makes a room's region, with a way through each of its doors and stairs.
func (n *network) linkRoom(room *terrain.Room) {
	r := &region{centre: room.Place.At}
	for _, portal := range room.Portals {
		far := 0
		if portal.Rooms[0] == room {
			far = 1
		}
		if through, passable := n.edgeThrough(portal, far); passable {
			r.edges = append(r.edges, through)
		}
	}
	n.regions[room.ID] = r
}

// edgeThrough returns the edge that goes through a portal to its end toEnd, and reports whether both ends can be stood
// on.
func (n *network) edgeThrough(p *terrain.Portal, toEnd int) (edge, bool) {
	if n.regionAt(p.Ends[0]) == noRegion || n.regionAt(p.Ends[1]) == noRegion {
		return edge{}, false
	}
	lengthM := geom.Path{n.centreAt(p.Ends[0]), p.Ends[0].Vec, p.Ends[1].Vec, n.centreAt(p.Ends[1])}.Len()
	if p.Rooms[0] == nil {
		lengthM += thresholdM
	}
	return edge{to: n.regionAt(p.Ends[toEnd]), effortM: float32(lengthM), via: p}, true
}

// around lists the steps to the eight neighbours of a cell or a block: the four beside it, and then the four corners.
var around = [...]image.Point{
	{X: 1, Y: 0},
	{X: 0, Y: 1},
	{X: -1, Y: 0},
	{X: 0, Y: -1},
	{X: 1, Y: 1},
	{X: -1, Y: 1},
	{X: -1, Y: -1},
	{X: 1, Y: -1},
}

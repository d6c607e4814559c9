// Package nav finds routes across a map, and cover along them.
//
// Each surface has a fine grid of free cells. Outdoors the grid is cut into tiles of 64 m, and those into blocks of
// 16 m. Above the grid, a coarse network joins regions: each room, each connected patch of a block, and a few single
// spots such as gates. A* on that network picks a route, weighing the time that it takes against what the enemy can
// see. A search on the grid then finds the way from each region to the next.
//
// People, wheeled vehicles and tracked vehicles each have their own network. Build makes the Graph once, after which
// any goroutine may read it. Each goroutine that searches needs its own Finder.
package nav

import (
	"sync"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
)

// Graph holds everything about movement that can be worked out from the map alone. The methods that it gets from its
// embedded network are for people on foot.
type Graph struct {
	*network
	// The vehicles' networks are made when they are first needed.
	wheels, tracks func() *network
}

// Build generates the graph of a map.
func Build(m *terrain.Map) *Graph {
	return &Graph{
		network: newNetwork(m, terrain.Feet),
		wheels:  sync.OnceValue(func() *network { return newNetwork(m, terrain.Wheels) }),
		tracks:  sync.OnceValue(func() *network { return newNetwork(m, terrain.Tracks) }),
	}
}

// Breached returns the graph of the same map after some more breaches. It remakes only the tiles round them, and shares
// the rest with g, which stays as it was.
func (g *Graph) Breached(after *terrain.Map) *Graph {
	opened := after.Breaches()[len(g.ground.Breaches()):]
	return &Graph{
		network: g.reopened(after, opened),
		wheels:  sync.OnceValue(func() *network { return g.wheels().reopened(after, opened) }),
		tracks:  sync.OnceValue(func() *network { return g.tracks().reopened(after, opened) }),
	}
}

// Map returns the map that the graph was built from.
func (g *Graph) Map() *terrain.Map { return g.ground }

func (g *Graph) networkFor(by terrain.Mobility) *network {
	switch by {
	case terrain.Wheels:
		return g.wheels()
	case terrain.Tracks:
		return g.tracks()
	default:
		return g.network
	}
}

// Open reports whether there is room for a man or a vehicle to be at a point outdoors.
func (g *Graph) Open(p geom.Vec, by terrain.Mobility) bool {
	return g.networkFor(by).Free(p.On(geom.Ground))
}

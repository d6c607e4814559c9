package nav

import (
	"image"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/pqueue"
	"hotwash/internal/model/terrain"
	"hotwash/nav/grid"
)

// Route is a way from its first waypoint to its last. Each leg is straight, and either clear or through a portal.
type Route []terrain.Waypoint

// Path returns the route as a line on the map.
func (r Route) Path() geom.Path {
	path := make(geom.Path, len(r))
	for i, w := range r {
		path[i] = w.Vec
	}
	return path
}

// Finder searches a graph. It reuses its memory, so it serves one goroutine and one side.
type Finder struct {
	graph     *Graph
	nodes     []node      // by region
	cells     []driveNode // by cell of the roadway
	open      pqueue.Min
	legs      grid.Search
	search    uint32
	threats   []terrain.Threat
	threatSet uint32
}

type node struct {
	search, closed uint32 // the searches that last reached it, and last finished with it
	cost           float64
	parent         int32
	via            *terrain.Portal
	weighed        uint32 // the set of threats that danger is for
	danger         float64
}

// NewFinder returns a finder for the graph.
func (g *Graph) NewFinder() *Finder {
	return &Finder{graph: g, nodes: make([]node, len(g.regions))}
}

func (f *Finder) setThreats(threats []terrain.Threat) {
	if !slices.Equal(threats, f.threats) {
		f.threats = append(f.threats[:0], threats...)
		f.threatSet++
	}
}

// Find returns a short route that keeps out of the threats' sight where that is
// worth the detour. It returns nil if there is no way on foot.
func (f *Finder) Find(from, to geom.Pos, threats []terrain.Threat) Route {
	g := f.graph
	if len(threats) == 0 && g.Clear(from, to) {
		return Route{{Pos: from}, {Pos: to}}
	}
	if !g.Connected(from, to) {
		return nil
	}
	f.setThreats(threats)
	if len(threats) == 0 && from.Surface == to.Surface && from.Within(to.Vec, blockCells*groundCellM) {
		if route, ok := f.walk(Route{{Pos: from}}, to); ok {
			return f.straighten(route)
		}
	}
	route := Route{{Pos: from}}
	for _, stop := range append(f.crossRegions(g.regionAt(from), g.regionAt(to)), terrain.Waypoint{Pos: to}) {
		var ok bool
		if stop.Via != nil {
			route = append(route, stop)
		} else {
			route, ok = f.walk(route, stop.Pos)
			if !ok {
				return nil
			}
		}
	}
	return f.straighten(route)
}

// crossRegions is A* between two connected regions. It returns the stops on the
// way: the ends of portals and the centres of patches of ground.
func (f *Finder) crossRegions(start, goal int32) []terrain.Waypoint {
	regions := f.graph.regions
	f.search++
	f.open.Reset()
	f.open.Push(start, 0)
	first := &f.nodes[start]
	first.search = f.search
	first.cost = 0
	first.parent = noRegion
	first.via = nil
	for at := f.open.Pop(); at != goal; at = f.open.Pop() {
		if f.nodes[at].closed == f.search {
			continue
		}
		f.nodes[at].closed = f.search
		for _, e := range regions[at].edges {
			danger := f.danger(at) + f.danger(e.to)
			cost := f.nodes[at].cost + geom.Mul(float64(e.lengthM), 1+geom.Mul(exposureWeight/2, danger))
			n := &f.nodes[e.to]
			if n.search != f.search || cost < n.cost && n.closed != f.search {
				n.search = f.search
				n.cost = cost
				n.parent = at
				n.via = e.via
				f.open.Push(e.to, cost+regions[e.to].centre.Dist(regions[goal].centre.Vec))
			}
		}
	}
	return f.trace(start, goal)
}

func (f *Finder) trace(start, goal int32) []terrain.Waypoint {
	var stops []terrain.Waypoint
	for at := goal; at != start; at = f.nodes[at].parent {
		centre := f.graph.regions[at].centre
		if at != goal && centre.Surface == geom.Ground {
			stops = append(stops, terrain.Waypoint{Pos: centre})
		}
		if p := f.nodes[at].via; p != nil {
			near, far := p.Ends[0], p.Ends[1]
			if f.graph.regionAt(near) == at {
				near, far = far, near
			}
			stops = append(stops, terrain.Waypoint{Pos: far, Via: p}, terrain.Waypoint{Pos: near})
		}
	}
	slices.Reverse(stops)
	return stops
}

// walk extends a route to a nearby point on the surface where it ends.
func (f *Finder) walk(route Route, to geom.Pos) (Route, bool) {
	from := route[len(route)-1].Pos
	if !f.graph.Clear(from, to) {
		s := f.graph.surfaceOf(from)
		a := s.cell(from.Vec)
		b := s.cell(to.Vec)
		window := s.Bounds()
		if from.Surface == geom.Ground {
			window = image.Rectangle{Min: a, Max: b}.Canon().Inset(-2 * blockCells)
		}
		cells, _ := f.legs.Path(s.Grid, window, a, b)
		if cells == nil {
			return route, false
		}
		for _, c := range cells {
			route = append(route, terrain.Waypoint{Pos: s.centre(c).On(from.Surface)})
		}
	}
	return append(route, terrain.Waypoint{Pos: to}), true
}

// straighten drops each corner that a straight line can skip at no greater cost.
func (f *Finder) straighten(route Route) Route {
	const patience = 6 // corners to look past before giving up on a longer line
	out := Route{route[0]}
	for i := 0; i < len(route)-1; {
		best, roundabout := i+1, 0.0
		for j := i + 1; j < len(route) && route[j].Via == nil && j <= best+patience; j++ {
			leg, _ := f.weigh(route[j-1].Pos, route[j].Pos, 0)
			roundabout += leg
			if !f.graph.Clear(route[i].Pos, route[j].Pos) {
				continue
			}
			straight, _ := f.weigh(route[i].Pos, route[j].Pos, 0)
			if straight <= roundabout+sampleM {
				best = j
			}
		}
		out = append(out, route[best])
		i = best
	}
	return out
}

// Along returns a route that joins a path where it is nearest, keeps to it in
// either direction, and leaves it where it is nearest to the goal. It goes round
// whatever stands on the path, and returns nil if there is no way at all.
func (f *Finder) Along(from, to geom.Pos, path geom.Path) Route {
	const slackM = 15
	var stops []geom.Pos
	for _, p := range corners(from.Vec, to.Vec, path) {
		stop, found := f.graph.Nearest(p.On(geom.Ground), slackM, func(q geom.Pos) bool {
			return f.graph.Connected(from, q)
		})
		if found {
			stops = append(stops, stop)
		}
	}
	route := Route{{Pos: from}}
	for _, stop := range append(stops, to) {
		leg := f.Find(route[len(route)-1].Pos, stop, nil)
		if leg == nil {
			return nil
		}
		route = append(route, leg[1:]...)
	}
	return route
}

// corners returns the part of a path between where it is nearest to one point and to another. It is empty for no path.
func corners(from, to geom.Vec, path geom.Path) geom.Path {
	if path == nil {
		return nil
	}
	if path.From(from).Len() < path.From(to).Len() {
		path = slices.Clone(path)
		slices.Reverse(path)
	}
	ahead := path.From(from)
	beyond := path.From(to)
	return append(ahead[:max(1, len(ahead)-len(beyond)+1)], beyond[0])
}

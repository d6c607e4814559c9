package nav

import (
	"image"
	"slices"

	"hotwash/internal/base/geom"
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

// Finder searches a graph. It reuses its memory and caches the danger from one side's threats, so it must be used by
// one goroutine and for one side.
type Finder struct {
	graph   *Graph
	regions regionSearch
	legs    grid.Search
	roads   cellSearch
	// windows caches the window round each tile that was searched recently.
	windows map[*tile]window

	threats  []terrain.Threat
	barriers *terrain.Barriers
	// threatSet changes whenever the threats or the graph do, which invalidates the cached dangers.
	threatSet uint32
	dangers   []danger // by region
}

// NewFinder returns a finder for the graph.
func (g *Graph) NewFinder() *Finder {
	f := &Finder{}
	f.use(g)
	return f
}

// use switches the finder to another graph, and keeps its allocated memory.
func (f *Finder) use(g *Graph) {
	f.graph = g
	f.windows = map[*tile]window{}
	f.threatSet++
}

func (f *Finder) setThreats(threats []terrain.Threat) {
	if !slices.Equal(threats, f.threats) {
		f.threats = append(f.threats[:0], threats...)
		f.threatSet++
	}
}

// Find returns a quick route that keeps out of the threats' sight, and clear of known obstacles, where that is worth
// the detour. It returns nil if there is no way on foot.
func (f *Finder) Find(from, to geom.Pos, threats []terrain.Threat) Route {
	if along := f.alongTrench(from, to); along != nil {
		return along
	}
	return f.walkByLanes(f.search(from, to, threats), threats)
}

// alongTrench returns the route between two positions in one trench, which nobody climbs out of to cut a corner.
func (f *Finder) alongTrench(from, to geom.Pos) (route Route) {
	if from.Surface != geom.Ground || to.Surface != geom.Ground {
		return nil
	}
	for _, p := range f.graph.ground.WayAlongTrench(from.Vec, to.Vec) {
		at := p.On(geom.Ground)
		if route != nil && !f.graph.Clear(route[len(route)-1].Pos, at) {
			return nil
		}
		route = append(route, terrain.Waypoint{Pos: at})
	}
	return route
}

func (f *Finder) search(from, to geom.Pos, threats []terrain.Threat) Route {
	const nearM = 16
	g := f.graph
	isBarred := f.barriers.Bars(geom.Segment{A: from.Vec, B: to.Vec}, terrain.Feet)
	if len(threats) == 0 && !isBarred && g.Easy(from, to) {
		return Route{{Pos: from}, {Pos: to}}
	}
	if !g.Connected(from, to) {
		return nil
	}
	f.setThreats(threats)
	if len(threats) == 0 && !isBarred && from.Surface == to.Surface && from.Within(to.Vec, nearM) {
		if route, ok := f.walk(Route{{Pos: from}}, to); ok {
			return f.straighten(route)
		}
	}

	stops := f.regions.cross(g.network, g.regionAt(from), g.regionAt(to), f)
	route := Route{{Pos: from}}
	for _, stop := range append(stops, terrain.Waypoint{Pos: to}) {
		if stop.Via != nil {
			route = append(route, stop)
			continue
		}
		var ok bool
		route, ok = f.walk(route, stop.Pos)
		if !ok {
			return nil
		}
	}
	return f.straighten(route)
}

// walk extends a route to a nearby point on the surface where it ends.
func (f *Finder) walk(route Route, to geom.Pos) (Route, bool) {
	from := route[len(route)-1].Pos
	if !f.graph.Clear(from, to) {
		corners := f.goRound(from, to)
		if corners == nil {
			return route, false
		}
		for _, corner := range corners {
			route = append(route, terrain.Waypoint{Pos: corner.On(from.Surface)})
		}
	}
	return append(route, terrain.Waypoint{Pos: to}), true
}

// goRound returns the corners of the shortest way between two points that are near each other, or nil.
func (f *Finder) goRound(from, to geom.Pos) (corners []geom.Vec) {
	placement := f.graph.gridFrameOf(from)
	a, b := placement.cell(from.Vec), placement.cell(to.Vec)
	var w window
	var limits image.Rectangle
	if from.Surface == geom.Ground {
		o := f.graph.outdoorsAt(from.Vec)
		if !o.holds(a) {
			return nil
		}
		w = f.windowAround(o, a)
		limits = image.Rectangle{Min: a, Max: b}.Canon().Inset(-2 * o.blockCells()).Sub(w.corner)
	} else {
		w = window{cells: f.graph.floors[from.Surface-1].Grid}
		limits = w.cells.Bounds()
	}

	cells, _ := f.legs.Path(w.cells, limits, a.Sub(w.corner), b.Sub(w.corner))
	for _, c := range cells {
		corners = append(corners, placement.centre(c.Add(w.corner)))
	}
	return corners
}

// window is the cells of a tile and its eight neighbours, as one grid that can be searched.
type window struct {
	cells *grid.Grid
	// corner is the position of the window's first cell on the whole surface.
	corner image.Point
}

func (f *Finder) windowAround(o *outdoors, cell image.Point) window {
	const maxKept = 64
	middle := o.tileAt(cell)
	if w, kept := f.windows[middle]; kept {
		return w
	}
	if len(f.windows) == maxKept {
		clear(f.windows)
	}

	side := o.tileCells()
	w := window{grid.New(3*side, 3*side), o.tileCorner(o.tileNumber(cell)).Sub(image.Pt(side, side))}
	for k := range 9 {
		at := image.Pt(k%3, k/3).Mul(side)
		if first := w.corner.Add(at); o.holds(first) {
			w.cells.Paste(o.tileAt(first).cells, at)
			continue
		}
		for y := range side {
			w.cells.BlockRun(at.X, at.X+side, at.Y+y)
		}
	}
	f.windows[middle] = w
	return w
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

// corners returns the part of a path that runs from its nearest point to from, to its nearest point to to. It returns
// nil for a nil path.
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

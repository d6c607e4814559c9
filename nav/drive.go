package nav

import (
	"image"
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
)

const (
	driveCellM = 2.0
	// A vehicle anywhere in a free cell is clear of walls by more than half its width.
	driveMarginM = 2.9
	// offRoadCost is how many metres of road are worth one across country.
	offRoadCost = 2.5
)

// roadway is where a vehicle can go: not through water, trees, walls or buildings, except that a road crosses the first
// two.
type roadway struct {
	surface
	paved   surface // a blocked cell is a road
	islands []int32 // by cell; zero if it is blocked
}

var neighbours = [...]image.Point{
	{X: 1, Y: 0},
	{X: 0, Y: 1},
	{X: -1, Y: 0},
	{X: 0, Y: -1},
	{X: 1, Y: 1},
	{X: -1, Y: 1},
	{X: -1, Y: -1},
	{X: 1, Y: -1},
}

func newRoadway(m *terrain.Map) *roadway {
	r := &roadway{
		surface: newSurface(geom.MapAxes, m.Size, driveCellM),
		paved:   newSurface(geom.MapAxes, m.Size, driveCellM),
	}
	for _, shape := range slices.Concat(m.Waters, m.Woods) {
		r.blockShape(shape, driveMarginM)
	}
	for _, road := range m.Roads {
		for leg := range road.Path.Legs() {
			r.markLine(leg, max(1.5, geom.Mul(road.Width, 0.5)-1), true)
			r.paved.markLine(leg, max(1.5, geom.Mul(road.Width, 0.5)-1), false)
		}
	}
	for _, wall := range m.Walls {
		for leg := range wall.Path.Legs() {
			r.markLine(leg, driveMarginM, false)
		}
	}
	for _, b := range m.Buildings {
		r.blockShape(b.Outline, driveMarginM)
	}
	for edge := range m.Bounds().Polygon().Edges() {
		r.markLine(edge, driveMarginM, false)
	}
	r.findIslands()
	return r
}

func (r *roadway) index(c image.Point) int32 { return int32(c.Y*r.Bounds().Dx() + c.X) }

func (r *roadway) point(i int32) image.Point {
	return image.Pt(int(i)%r.Bounds().Dx(), int(i)/r.Bounds().Dx())
}

func (r *roadway) findIslands() {
	r.islands = make([]int32, r.Bounds().Dx()*r.Bounds().Dy())
	for start := range int32(len(r.islands)) {
		c := r.point(start)
		if r.islands[start] != 0 || !r.Free(c.X, c.Y) {
			continue
		}
		r.islands[start] = start + 1
		for todo := []int32{start}; len(todo) > 0; todo = todo[1:] {
			for _, d := range neighbours[:4] {
				n := r.point(todo[0]).Add(d)
				if r.Free(n.X, n.Y) && r.islands[r.index(n)] == 0 {
					r.islands[r.index(n)] = start + 1
					todo = append(todo, r.index(n))
				}
			}
		}
	}
}

func (r *roadway) island(p geom.Vec) int32 {
	c := r.cell(p)
	if r.Free(c.X, c.Y) {
		return r.islands[r.index(c)]
	}
	return 0
}

func (r *roadway) cost(c image.Point) float64 {
	if r.paved.Free(c.X, c.Y) {
		return offRoadCost
	}
	return 1
}

// Drivable reports whether a vehicle at one point can drive to another.
func (g *Graph) Drivable(from, to geom.Vec) bool {
	r := g.roadway()
	return r.island(to) != 0 && r.islandBeside(from) == r.island(to)
}

// islandBeside is island for a vehicle that may have pulled in to the very edge of a road.
func (r *roadway) islandBeside(p geom.Vec) int32 {
	c := r.cell(p)
	if r.Free(c.X, c.Y) {
		return r.island(p)
	}
	for _, d := range neighbours {
		n := c.Add(d)
		if r.Free(n.X, n.Y) {
			return r.islands[r.index(n)]
		}
	}
	return 0
}

// Paved reports whether a vehicle at a point is on a road.
func (g *Graph) Paved(p geom.Vec) bool { return g.roadway().cost(g.roadway().cell(p)) == 1 }

// Obstacle is a disc to keep a vehicle's centre out of.
type Obstacle struct {
	At      geom.Vec
	RadiusM float64
}

type driveNode struct {
	search uint32
	cost   float32
	parent int32
}

// Drive returns a vehicle's way through some points, which keeps to roads where that is quicker, or nil if there is
// none.
func (f *Finder) Drive(stops geom.Path, avoid []Obstacle) geom.Path {
	path := geom.Path{stops[0]}
	for leg := range stops.Legs() {
		if !f.graph.Drivable(leg.A, leg.B) {
			return nil
		}
		way := f.searchRoads(leg, avoid)
		if way == nil {
			return nil
		}
		path = append(path, f.graph.roadway().straighten(way, avoid)[1:]...)
	}
	return path
}

// fouls reports whether a step goes into an obstacle. A step out of one is allowed.
func fouls(step geom.Segment, avoid []Obstacle) bool {
	return slices.ContainsFunc(avoid, func(o Obstacle) bool {
		return step.Dist(o.At) < min(o.RadiusM, step.A.Dist(o.At))-1e-9
	})
}

func (f *Finder) searchRoads(leg geom.Segment, avoid []Obstacle) geom.Path {
	r := f.graph.roadway()
	if f.cells == nil {
		f.cells = make([]driveNode, len(r.islands))
	}
	start := r.index(r.cell(leg.A))
	goal := r.index(r.cell(leg.B))
	f.search++
	f.open.Reset()
	f.open.Push(start, 0)
	f.cells[start] = driveNode{f.search, 0, noRegion}
	for f.open.Len() > 0 {
		at := f.open.Pop()
		if at == goal {
			way := geom.Path{leg.B}
			for at = f.cells[at].parent; at != noRegion && at != start; at = f.cells[at].parent {
				way = append(way, r.centre(r.point(at)))
			}
			way = append(way, leg.A)
			slices.Reverse(way)
			return way
		}
		c := r.point(at)
		for _, d := range neighbours {
			n := c.Add(d)
			step := geom.Segment{A: r.centre(c), B: r.centre(n)}
			cutsCorner := r.Free(c.X, c.Y) && (!r.Free(n.X, c.Y) || !r.Free(c.X, n.Y))
			if !r.Free(n.X, n.Y) || cutsCorner || fouls(step, avoid) {
				continue
			}
			cost := f.cells[at].cost + float32(geom.Mul(step.Len(), r.cost(n)))
			next := &f.cells[r.index(n)]
			if next.search != f.search || cost < next.cost-0.01 {
				*next = driveNode{f.search, cost, at}
				f.open.Push(r.index(n), float64(cost)+step.B.Dist(leg.B))
			}
		}
	}
	return nil
}

// weigh returns the cost of driving straight along a line, which is infinite if that is blocked.
func (r *roadway) weigh(line geom.Segment) float64 {
	if r.Reach(r.inCells(line.A), r.inCells(line.B)) < 1 {
		return math.Inf(1)
	}
	samples := math.Ceil(line.Len() / driveCellM)
	cost := 0.0
	for i := 0.5; i < samples; i++ {
		cost += geom.Mul(line.Len()/samples, r.cost(r.cell(line.A.Lerp(line.B, i/samples))))
	}
	return cost
}

// straighten drops each corner that a straight line can skip at no greater cost.
func (r *roadway) straighten(way geom.Path, avoid []Obstacle) geom.Path {
	const (
		patience = 12
		longest  = 150
	)
	out := geom.Path{way[0]}
	for i := 0; i < len(way)-1; {
		best, roundabout := i+1, 0.0
		for j := i + 1; j < len(way) && j <= min(best+patience, i+longest); j++ {
			roundabout += geom.Mul(way[j-1].Dist(way[j]), r.cost(r.cell(way[j])))
			line := geom.Segment{A: way[i], B: way[j]}
			if r.weigh(line) <= roundabout+1 && !fouls(line, avoid) {
				best = j
			}
		}
		out = append(out, way[best])
		i = best
	}
	return out
}

// ByVehicle returns the way for a vehicle, by a path if there is one to keep to, or nil if there is no way.
func (f *Finder) ByVehicle(flies bool, from, to geom.Vec, along geom.Path) Route {
	const slackM = 30
	path := geom.Path{from}
	for _, p := range corners(from, to, along) {
		stop, found := terrain.Search(p, slackM, func(q geom.Vec) bool { return flies || f.graph.Drivable(from, q) })
		if found {
			path = append(path, stop)
		}
	}
	path = append(path, to)
	if !flies {
		path = f.Drive(path, nil)
	}
	var route Route
	for _, p := range path {
		route = append(route, terrain.Waypoint{Pos: p.On(geom.Ground)})
	}
	return route
}

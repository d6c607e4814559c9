package nav

import (
	"image"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/pqueue"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/terrain"
)

// Obstacle is a disc to keep a vehicle's centre out of.
type Obstacle struct {
	At      geom.Vec
	RadiusM float64
}

// Drive returns a vehicle's path through some points, or nil if there is none. The path uses roads where they are
// quicker, and keeps clear of the wire and the mines that its side knows of.
func (f *Finder) Drive(by terrain.Mobility, stops geom.Path, avoid []Obstacle) geom.Path {
	path := geom.Path{stops[0]}
	for leg := range stops.Legs() {
		way := f.driveByLanes(by, f.driveLeg(by, leg, avoid), avoid)
		if way == nil {
			return nil
		}
		path = append(path, way[1:]...)
	}
	return path
}

func (f *Finder) driveLeg(by terrain.Mobility, leg geom.Segment, avoid []Obstacle) geom.Path {
	if !f.graph.Drivable(leg.A, leg.B, by) {
		return nil
	}

	n := f.graph.networkFor(by)
	hazards := hazards{avoid: avoid, finder: f, by: by}
	way := f.roads.find(n.outdoors[0], leg, f.whereToLook(n, leg, hazards), hazards)
	if way == nil {
		return nil
	}
	return n.straighten(way, hazards)
}

// hazards is what one drive keeps clear of, besides what the graph knows of. It implements risks.
type hazards struct {
	avoid  []Obstacle
	finder *Finder
	by     terrain.Mobility
}

// costOf returns what wire and mines add to the cost of driving straight along a line.
func (h hazards) costOf(line geom.Segment) float64 {
	const overOpenGround = offRoadCost / roadCost
	if h.finder.barriers == nil {
		return 0
	}
	return geom.Mul(overOpenGround, h.finder.obstacleCost(line, h.by))
}

// A driver takes no account of the enemy.
func (hazards) danger(int32) float64                 { return 0 }
func (hazards) dangerAtDoor(*terrain.Portal) float64 { return 0 }

func (h hazards) hindrance(from, to geom.Pos) float64 {
	return h.costOf(geom.Segment{A: from.Vec, B: to.Vec})
}

// whereToLook returns a test for the cells that are worth searching for one leg of a drive. Normally those are the
// blocks along the best path through the regions, and their neighbours. The regions take no account of obstacles, so if
// there are any, it accepts a wide box round the leg instead.
func (f *Finder) whereToLook(n *network, leg geom.Segment, h hazards) func(cell image.Point) bool {
	const widestDetourM = 800
	land := n.outdoors[0]
	if len(h.avoid) > 0 {
		box := leg.Bounds().Grow(widestDetourM)
		cells := image.Rectangle{Min: land.cell(box.Min), Max: land.cell(box.Max)}
		return func(cell image.Point) bool { return cell.In(cells) }
	}

	start := n.freeBeside(leg.A)
	end := leg.B.On(geom.Ground)
	stops := f.regions.cross(n, n.regionAt(start), n.regionAt(end), h)
	cols := land.cols*blocksAcross + 2
	blockOf := func(cell image.Point) int { return (cell.Y>>land.blockShift+1)*cols + cell.X>>land.blockShift + 1 }
	corridor := make([]bool, cols*(land.rows*blocksAcross+2))
	for _, stop := range append(stops, terrain.Waypoint{Pos: start}, terrain.Waypoint{Pos: end}) {
		block := blockOf(land.cell(stop.Vec))
		corridor[block] = true
		for _, step := range around {
			corridor[block+step.Y*cols+step.X] = true
		}
	}
	return func(cell image.Point) bool { return corridor[blockOf(cell)] }
}

// entersObstacle reports whether a step goes into an obstacle. A step out of one is allowed.
func entersObstacle(step geom.Segment, avoid []Obstacle) bool {
	return slices.ContainsFunc(avoid, func(o Obstacle) bool {
		return step.Dist(o.At) < min(o.RadiusM, step.A.Dist(o.At))-1e-9
	})
}

// cellSearch is A* over a vehicle's cells. It keeps memory only for the tiles that it has searched.
type cellSearch struct {
	land   *outdoors
	nodes  [][]cellNode // by tile, and then by cell
	open   pqueue.Min
	search uint32
}

// cellNode is a cell's state in the search. search and closed hold the numbers of the searches that last reached the
// cell and last expanded it, so nothing needs clearing between searches.
type cellNode struct {
	search, closed uint32
	cost           float32
	parent         int32
}

func (s *cellSearch) node(c image.Point) *cellNode {
	nodes := &s.nodes[s.land.tileNumber(c)]
	if *nodes == nil {
		*nodes = make([]cellNode, s.land.tileCells()*s.land.tileCells())
	}
	return &(*nodes)[s.land.inTile(c)]
}

func (s *cellSearch) number(c image.Point) int32 { return int32(c.Y*s.land.size.X + c.X) }

func (s *cellSearch) cellOf(number int32) image.Point {
	return image.Pt(int(number)%s.land.size.X, int(number)/s.land.size.X)
}

// find returns the cheapest path along a leg, cell by cell, or nil if there is none. It searches only the wanted cells.
func (s *cellSearch) find(land *outdoors, leg geom.Segment, wanted func(image.Point) bool, h hazards) geom.Path {
	start, goal := land.cell(leg.A), land.cell(leg.B)
	if !land.holds(start) {
		return nil
	}
	s.land = land
	s.nodes = append(s.nodes, make([][]cellNode, max(0, len(land.tiles)-len(s.nodes)))...)
	s.search++
	s.open.Reset()
	s.open.Push(s.number(start), 0)
	*s.node(start) = cellNode{search: s.search, parent: noRegion}

	for s.open.Len() > 0 {
		at := s.cellOf(s.open.Pop())
		if at == goal {
			return s.trace(leg)
		}
		if here := s.node(at); here.closed != s.search {
			here.closed = s.search
			s.expand(at, leg.B, wanted, h)
		}
	}
	return nil
}

func (s *cellSearch) expand(at image.Point, goal geom.Vec, wanted func(image.Point) bool, h hazards) {
	land := s.land
	from := land.centre(at)
	costHere := s.node(at).cost
	for _, way := range around {
		to := at.Add(way)
		if !land.free(to) || !wanted(to) {
			continue
		}
		next := s.node(to)
		if next.closed == s.search {
			continue
		}
		isDiagonal := way.X != 0 && way.Y != 0
		if isDiagonal && land.free(at) && (!land.free(image.Pt(to.X, at.Y)) || !land.free(image.Pt(at.X, to.Y))) {
			continue // it would cut a corner
		}
		step := geom.Segment{A: from, B: land.centre(to)}
		cost := costHere + float32(geom.Mul(step.Len(), land.costAt(to))+h.costOf(step))
		if (next.search != s.search || cost < next.cost-0.01) && !entersObstacle(step, h.avoid) {
			*next = cellNode{search: s.search, cost: cost, parent: s.number(at)}
			s.open.Push(s.number(to), float64(cost)+step.B.Dist(goal))
		}
	}
}

func (s *cellSearch) trace(leg geom.Segment) geom.Path {
	start := s.number(s.land.cell(leg.A))
	way := geom.Path{leg.B}
	for at := s.node(s.land.cell(leg.B)).parent; at != noRegion && at != start; at = s.node(s.cellOf(at)).parent {
		way = append(way, s.land.centre(s.cellOf(at)))
	}
	way = append(way, leg.A)
	slices.Reverse(way)
	return way
}

// straighten drops each corner of a vehicle's way that a straight line can skip at no greater cost.
func (n *network) straighten(way geom.Path, h hazards) geom.Path {
	const (
		lookPast   = 12  // corners to try beyond the best so far
		maxCorners = 150 // that one straight line may replace
	)
	land := n.outdoors[0]
	out := geom.Path{way[0]}
	for i := 0; i < len(way)-1; {
		best, roundabout := i+1, 0.0
		for j := i + 1; j < len(way) && j <= min(best+lookPast, i+maxCorners); j++ {
			roundabout += geom.Mul(way[j-1].Dist(way[j]), land.costAt(land.cell(way[j])))
			roundabout += h.costOf(geom.Segment{A: way[j-1], B: way[j]})
			line := geom.Segment{A: way[i], B: way[j]}
			isClear := land.reach(line.A, line.B) == 1
			if isClear && n.drivingEffort(line)+h.costOf(line) <= roundabout+1 && !entersObstacle(line, h.avoid) {
				best = j
			}
		}
		out = append(out, way[best])
		i = best
	}
	return out
}

// ByVehicle returns a route for a vehicle, or nil if there is none. If along is not nil, the route follows that path.
func (f *Finder) ByVehicle(v *catalog.Platform, from, to geom.Vec, along geom.Path) Route {
	const slackM = 30
	path := geom.Path{from}
	for _, p := range corners(from, to, along) {
		stop, found := terrain.Search(p, slackM, func(q geom.Vec) bool { return f.graph.CanGo(v, from, q) })
		if found {
			path = append(path, stop)
		}
	}
	path = append(path, to)
	if !v.Flies() {
		path = f.Drive(MobilityOf(v), path, nil)
	}
	var route Route
	for _, p := range path {
		route = append(route, terrain.Waypoint{Pos: p.On(geom.Ground)})
	}
	return route
}

// MobilityOf returns a ground vehicle's mobility: tracks or wheels.
func MobilityOf(v *catalog.Platform) terrain.Mobility {
	if v.Tracked {
		return terrain.Tracks
	}
	return terrain.Wheels
}

// CanGo reports whether a vehicle at one point can get to another.
func (g *Graph) CanGo(v *catalog.Platform, from, to geom.Vec) bool {
	return v.Flies() || g.Drivable(from, to, MobilityOf(v))
}

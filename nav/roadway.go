package nav

import (
	"image"
	"math"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/nav/grid"
)

const (
	driveCellM = 2.0
	// driveMarginM makes sure that a vehicle anywhere in a free cell is clear of walls by more than half its width.
	driveMarginM = 2.9
	// lineMarginM keeps a vehicle's centre out of a ditch or a hedge that it cannot cross.
	lineMarginM = 1.5

	// A cell's cost is in tenths of a metre of road.
	roadCost    = 10
	offRoadCost = 25
)

// markForVehicles blocks the cells of a tile that a vehicle cannot be on, and returns the cost of each of the rest.
func (s *surface) markForVehicles(m *terrain.Map, things terrain.Things, by terrain.Mobility) []uint8 {
	for _, area := range things.Areas {
		if area.Feature.Traits().Going[by] == 0 {
			s.blockShape(area.Outline, driveMarginM)
		}
	}
	for _, leg := range things.Legs {
		if leg.WidthM > 0 && leg.Going[by] == 0 {
			s.markLine(leg.Segment, geom.Mul(0.5, leg.WidthM)+lineMarginM, asBlocked)
		}
	}

	side := s.Bounds().Dx()
	paved := surface{grid.New(side, side), s.gridFrame} // a blocked cell is a road
	for _, way := range things.Ways {
		halfM := max(1.5, geom.Mul(0.5, way.WidthM)-1)
		s.markLine(way.Segment, halfM, asFree)
		paved.markLine(way.Segment, halfM, asBlocked)
	}
	s.blockSolids(things, m.Bounds(), driveMarginM)

	costs := make([]uint8, side*side)
	for i := range costs {
		x, y := i%side, i/side
		at := s.centre(image.Pt(x, y))
		switch {
		case !paved.Free(x, y):
			costs[i] = roadCost
		case !s.Free(x, y):
			costs[i] = offRoadCost
		case m.TooSteep(at, by):
			s.Set(x, y, asBlocked)
			costs[i] = offRoadCost
		default:
			costs[i] = uint8(min(math.MaxUint8, offRoadCost/m.Going(at, by)))
		}
	}
	return costs
}

// costAt returns the cost of driving one metre in a cell, as the metres of road that would take as long.
func (o *outdoors) costAt(c image.Point) float64 {
	if !o.holds(c) {
		return offRoadCost / float64(roadCost)
	}
	return float64(o.tileAt(c).costs[o.inTile(c)]) / roadCost
}

// drivingEffort returns the cost of driving a straight line, as the metres of road that would take as long.
func (n *network) drivingEffort(line geom.Segment) float64 {
	land := n.outdoors[0]
	samples := math.Ceil(line.Len() / driveCellM)
	total := 0.0
	for i := 0.5; i < samples; i++ {
		total += land.costAt(land.cell(line.A.Lerp(line.B, i/samples)))
	}
	return geom.Mul(total, line.Len()/max(1, samples))
}

// Drivable reports whether a vehicle at one point can drive to another.
func (g *Graph) Drivable(from, to geom.Vec, by terrain.Mobility) bool {
	n := g.networkFor(by)
	island := n.islandAt(to.On(geom.Ground))
	return island != 0 && n.islandAt(n.freeBeside(from)) == island
}

// freeBeside returns a vehicle's position if its cell is free, and otherwise the centre of a free cell next to it, if
// there is one. A vehicle that has pulled in to the very edge of a road may be in a blocked cell.
func (n *network) freeBeside(p geom.Vec) geom.Pos {
	land := n.outdoors[0]
	c := land.cell(p)
	if land.free(c) {
		return p.On(geom.Ground)
	}
	for _, step := range around {
		if land.free(c.Add(step)) {
			return land.centre(c.Add(step)).On(geom.Ground)
		}
	}
	return p.On(geom.Ground)
}

// Paved reports whether a vehicle at a point is on a road.
func (g *Graph) Paved(p geom.Vec, by terrain.Mobility) bool {
	land := g.networkFor(by).outdoors[0]
	return land.costAt(land.cell(p)) == 1
}

// DrivingPace returns a vehicle's speed at a point, as a fraction of its speed on a road. offRoad is that fraction on
// open, level ground.
func (g *Graph) DrivingPace(p geom.Vec, by terrain.Mobility, offRoad float64) float64 {
	const crawl = 0.2 // the least pace, so that a vehicle can always back out of bad ground
	if g.Paved(p, by) {
		return 1
	}
	slope := geom.Mul(0.5, g.ground.Gradient(p).Len()) // a slope slows a vehicle less than it slows a man
	return offRoad * max(crawl, g.ground.Going(p, by)*terrain.SlopeGoing(slope))
}

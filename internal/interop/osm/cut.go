package osm

import (
	"cmp"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"

	"hotwash/internal/base/geom"
	"hotwash/internal/format/osmfile"
	"hotwash/internal/interop/mapfile"
)

// This file closes the outlines that the edge of a download has cut. What is left of such an outline is a set of lines
// that cross the map from edge to edge. They divide the map into regions that are alternately inside and outside the
// area, so each inside region can be closed along the map's edge.

// rim is a closed line along which cut outlines are closed. The enclosed area is on its right.
type rim geom.Path

// edge returns the map's edge as a clockwise rim.
func (m *Import) edge() rim {
	size := m.file.Size
	return rim{{}, {Y: size.Y}, size, {X: size.X}, {}}
}

// ahead returns how far it is along the rim from one point on it to another.
func (r rim) ahead(from, to geom.Vec) float64 {
	path := geom.Path(r)
	return math.Mod(path.DistanceTo(to)-path.DistanceTo(from)+path.Len(), path.Len())
}

// enclose joins lines into rings. Each line must start and end on the rim, and have the inside on its right.
func (r rim) enclose(lines []geom.Path) (rings []geom.Polygon) {
	lines = slices.Clone(lines)
	for len(lines) > 0 {
		var ring geom.Polygon
		for next := 0; next >= 0; {
			ring = append(ring, lines[next]...)
			lines = slices.Delete(lines, next, next+1)

			// The ring follows the rim to the next start of a line, which may be the ring's own start.
			end, goal := ring[len(ring)-1], ring[0]
			next = -1
			for i, line := range lines {
				if r.ahead(end, line[0]) < r.ahead(end, goal) {
					goal, next = line[0], i
				}
			}
			ring = append(ring, r.cornersBetween(end, goal)...)
		}
		rings = append(rings, slices.Compact(ring.Map(mapfile.Tenths)))
	}
	return rings
}

func (r rim) cornersBetween(from, to geom.Vec) []geom.Vec {
	passed := slices.DeleteFunc(slices.Clone(r[1:]), func(p geom.Vec) bool {
		return r.ahead(from, p) >= r.ahead(from, to)
	})
	slices.SortFunc(passed, func(a, b geom.Vec) int { return cmp.Compare(r.ahead(from, a), r.ahead(from, b)) })
	return passed
}

// alternate reverses lines as needed, so that starts and ends alternate along the rim. The first line keeps its
// direction.
func (r rim) alternate(lines []geom.Path) []geom.Path {
	first := lines[0][0]
	var ends []float64
	for _, line := range lines {
		ends = append(ends, r.ahead(first, line[0]), r.ahead(first, line[len(line)-1]))
	}
	slices.Sort(ends)

	var turned []geom.Path
	for _, line := range lines {
		if slices.Index(ends, r.ahead(first, line[0]))%2 == 1 {
			line = reversed(line)
		}
		turned = append(turned, line)
	}
	return turned
}

func reversed(line geom.Path) geom.Path {
	line = slices.Clone(line)
	slices.Reverse(line)
	return line
}

// across clips open lines, and closed lines that leave the map, to the map. It extends each end of each piece to the
// nearest point of the map's edge.
func (m *Import) across(lines []orb.LineString) (all []geom.Path) {
	edge := geom.Path(m.edge())
	for _, line := range lines {
		off := slices.IndexFunc(line, func(p orb.Point) bool { return !m.clipBox().Contains(p) })
		if osmfile.Closed(line) && off < 0 {
			continue
		}
		if osmfile.Closed(line) { // it must start off the map, or the clip would cut it where it starts
			line = slices.Concat(line[off:], line[1:off+1])
		}
		for _, part := range clip.LineString(m.clipBox(), line) {
			path := geom.Path(corners(part))
			if path.Len() >= 1 {
				start, end := edge.Nearest(path[0]), edge.Nearest(path[len(path)-1])
				all = append(all, slices.Concat(geom.Path{start}, path, geom.Path{end}))
			}
		}
	}
	return all
}

// closeEach makes a ring of each line, by joining its end straight to its start, and clips the ring to the map.
func (m *Import) closeEach(lines []orb.LineString) (rings []geom.Polygon) {
	for _, line := range lines {
		rings = append(rings, polygon(clip.Ring(m.clipBox(), append(orb.Ring(line.Clone()), line[0]))))
	}
	return slices.DeleteFunc(rings, isScrap)
}

// closeCut guesses the area whose outline was cut into the given lines. It takes the side of the lines that holds fewer
// of the dry points. If that is a tie it takes the side that the lines curve round, and then the smaller side.
func (m *Import) closeCut(cut []orb.LineString, dry []geom.Vec) []geom.Polygon {
	cut = m.bridgeGaps(cut)
	var rings []geom.Polygon
	var open []orb.LineString
	for _, line := range cut {
		if osmfile.Closed(line) {
			rings = append(rings, m.closeEach([]orb.LineString{line})...)
		} else {
			open = append(open, line)
		}
	}
	lines := m.across(open)
	if len(lines) == 0 {
		return rings
	}

	edge := m.edge()
	oneSide := slices.DeleteFunc(edge.enclose(edge.alternate(lines)), isScrap)
	lines[0] = reversed(lines[0])
	otherSide := slices.DeleteFunc(edge.enclose(edge.alternate(lines)), isScrap)

	var bentRound []geom.Vec
	for _, ring := range m.closeEach(open) {
		bentRound = append(bentRound, ring.Middle())
	}
	verdict := cmp.Or(
		cmp.Compare(countIn(oneSide, dry), countIn(otherSide, dry)),
		cmp.Compare(countIn(otherSide, bentRound), countIn(oneSide, bentRound)),
		cmp.Compare(areaOf(oneSide), areaOf(otherSide)),
	)
	if verdict > 0 {
		return append(rings, otherSide...)
	}
	return append(rings, oneSide...)
}

// bridgeGaps joins each pair of loose ends on the map that are nearer to each other than to the map's edge. Such a gap
// is probably a short missing piece of the outline.
func (m *Import) bridgeGaps(lines []orb.LineString) []orb.LineString {
	var loose []geom.Vec
	for _, line := range lines {
		for _, end := range []orb.Point{line[0], line[len(line)-1]} {
			if m.clipBox().Contains(end) {
				loose = append(loose, geom.V(end[0], end[1]))
			}
		}
	}
	toEdgeM := func(p geom.Vec) float64 { return geom.Path(m.edge()).Nearest(p).Dist(p) }

	lines = slices.Clone(lines)
	for len(loose) > 1 {
		from := loose[0]
		loose = loose[1:]
		to := slices.MinFunc(loose, func(a, b geom.Vec) int { return cmp.Compare(a.Dist(from), b.Dist(from)) })
		if from.Dist(to) < toEdgeM(from)+toEdgeM(to) {
			lines = append(lines, orb.LineString{{from.X, from.Y}, {to.X, to.Y}})
			i := slices.Index(loose, to)
			loose = slices.Delete(loose, i, i+1)
		}
	}
	const mayReverse = true
	return osmfile.Join(lines, mayReverse)
}

func countIn(rings []geom.Polygon, points []geom.Vec) (count int) {
	for _, p := range points {
		if slices.ContainsFunc(rings, func(ring geom.Polygon) bool { return ring.Contains(p) }) {
			count++
		}
	}
	return count
}

func areaOf(rings []geom.Polygon) (areaM2 float64) {
	for _, ring := range rings {
		areaM2 += math.Abs(ring.Area())
	}
	return areaM2
}

// sea is the water on the right of the coastline.
type sea struct {
	m       *Import
	shores  []geom.Path
	islands []geom.Polygon
	// nodes holds the coastline's nodes, in degrees.
	nodes map[orb.Point]bool
}

func (m *Import) newSea(all []element) *sea {
	var coasts []orb.LineString
	for e := range ofKind(all, kindCoastline) {
		if len(m.paths(e.Lines...)) == 0 {
			m.skip(e.kind, e.ID, offTheMap)
		} else {
			m.keep(e.kind)
		}
		coasts = append(coasts, e.Lines...)
	}

	const mayReverse = false // a coastline's direction says which side the sea is on
	s := &sea{m: m, nodes: map[orb.Point]bool{}}
	for _, coast := range osmfile.Join(coasts, mayReverse) {
		for _, node := range coast {
			s.nodes[node] = true
		}
		placed := m.inMetres(coast, lineSlackM)
		if osmfile.Closed(coast) && m.clipBox().Union(placed.Bound()) == m.clipBox() {
			s.islands = append(s.islands, polygon(placed))
			continue
		}
		s.shores = append(s.shores, m.across([]orb.LineString{placed})...)
	}
	s.islands = slices.DeleteFunc(s.islands, isScrap)
	return s
}

// takeFarBank handles an estuary, where the data has a coastline on one bank and a river's outline on the other. If
// part of the given outline lies in the sea, it makes that part a shore of the sea and returns true.
func (s *sea) takeFarBank(outline []orb.LineString, islands []geom.Polygon) bool {
	if len(s.shores) == 0 {
		return false
	}
	water := s.outlines()
	banks := slices.DeleteFunc(s.m.across(s.offTheCoast(outline)), func(bank geom.Path) bool {
		return countIn(water, []geom.Vec{bank.At(bank.Len() / 2)}) == 0
	})
	if len(banks) == 0 {
		return false
	}
	s.shores = s.m.edge().alternate(append(s.shores, banks...))
	s.islands = append(s.islands, islands...)
	return true
}

// offTheCoast returns, in metres, the stretches of an outline that neither run along the coast nor cross the water to
// it. A closed outline that never meets the coast is a lake, and gives no stretches.
func (s *sea) offTheCoast(outline []orb.LineString) (stretches []orb.LineString) {
	isCoast := func(p orb.Point) bool { return s.nodes[p] }
	for _, line := range outline {
		if osmfile.Closed(line) {
			first := slices.IndexFunc(line, isCoast)
			if first < 0 {
				continue
			}
			line = slices.Concat(line[first:], line[1:first+1])
		}
		for len(line) > 0 {
			end := slices.IndexFunc(line, isCoast)
			if end < 0 {
				end = len(line)
			}
			if end >= 2 {
				stretches = append(stretches, s.m.inMetres(line[:end], lineSlackM))
			}
			line = line[min(end+1, len(line)):]
		}
	}
	return stretches
}

func (s *sea) outlines() []geom.Polygon {
	if len(s.shores) == 0 && len(s.islands) > 0 {
		return []geom.Polygon{s.m.bounds().Polygon()}
	}
	return slices.DeleteFunc(s.m.edge().enclose(s.shores), func(g geom.Polygon) bool {
		return isScrap(g) || g.Area() > 0
	})
}

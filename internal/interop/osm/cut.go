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

// This file closes the outlines that a download has cut. What is left of one is some lines that run across the map from
// edge to edge. They divide it into parts that are by turns inside and outside, so they are closed along the map's
// edge.

// rim is a closed line along which outlines are closed. Whatever they enclose is on its right.
type rim geom.Path

// edge returns the map's, clockwise.
func (m *Import) edge() rim {
	size := m.file.Size
	return rim{{}, {Y: size.Y}, size, {X: size.X}, {}}
}

// ahead returns how far it is along the rim from one point on it to another.
func (r rim) ahead(from, to geom.Vec) float64 {
	path := geom.Path(r)
	return math.Mod(path.DistanceTo(to)-path.DistanceTo(from)+path.Len(), path.Len())
}

// enclose joins some lines into rings. Each starts and ends on the rim, and has the inside on its right.
func (r rim) enclose(lines []geom.Path) (rings []geom.Polygon) {
	lines = slices.Clone(lines)
	for len(lines) > 0 {
		var ring geom.Polygon
		for next := 0; next >= 0; {
			ring = append(ring, lines[next]...)
			lines = slices.Delete(lines, next, next+1)

			// It goes on along the rim to the first start that it comes to, which may be its own.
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

// alternate turns lines round as need be, so that starts and ends take turns along the rim. The first keeps its way.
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

// across returns the parts of some lines that are on the map. One that stops short goes on to the nearest edge.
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
				all = append(
					all,
					slices.Concat(geom.Path{edge.Nearest(path[0])}, path, geom.Path{edge.Nearest(path[len(path)-1])}),
				)
			}
		}
	}
	return all
}

// closeEach closes each of some lines by itself, straight from its end to its start.
func (m *Import) closeEach(lines []orb.LineString) (rings []geom.Polygon) {
	for _, line := range lines {
		rings = append(rings, polygon(clip.Ring(m.clipBox(), append(orb.Ring(line.Clone()), line[0]))))
	}
	return slices.DeleteFunc(rings, isScrap)
}

// closeCut returns the likeliest area that some lines were the outline of. That is the side of them that has fewer of
// the map's dry points. If those do not tell, it is the side that the lines bend round.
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

// bridgeGaps joins the loose ends on the map that are nearer to each other than to its edge. What is missing between
// those is a short piece of the outline.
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
	return osmfile.Join(lines, true)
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
	// nodes holds those of the coastline, in degrees.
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

	s := &sea{m: m, nodes: map[orb.Point]bool{}}
	for _, coast := range osmfile.Join(coasts, false) {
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

// takeFarBank reports whether a river's outline lies out to sea. In an estuary the data has a coastline on one bank and
// a river's edge on the other, and the sea then ends there.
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
// it. A whole outline that never meets the coast is a lake, and gives none.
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

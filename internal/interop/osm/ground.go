package osm

import (
	"cmp"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"

	"hotwash/internal/base/geom"
	"hotwash/internal/format/osmfile"
	"hotwash/internal/model/terrain"
)

// usualWidthM gives the width of each sort of road that is kept.
var usualWidthM = map[string]float64{
	"motorway":       12,
	"trunk":          10,
	"primary":        9,
	"secondary":      8,
	"tertiary":       7,
	"residential":    5.5,
	"unclassified":   5,
	"living_street":  5,
	"road":           5,
	"busway":         6,
	"motorway_link":  5,
	"trunk_link":     5,
	"primary_link":   5,
	"secondary_link": 5,
	"tertiary_link":  5,
	"pedestrian":     4,
	"service":        3.5,
	"track":          3,
	"footway":        2,
	"path":           2,
	"cycleway":       2,
	"bridleway":      2,
	"steps":          2,
}

// usualHeightM gives the height of each sort of barrier that is kept.
var usualHeightM = map[string]float64{"wall": 2, "city_wall": 6, "retaining_wall": 1, "fence": 1.2, "hedge": 1.6}

func buried(tags map[string]string) bool {
	inTunnel := tags["tunnel"] != "" && tags["tunnel"] != "no"
	return inTunnel || tags["location"] == "underground" || tags["indoor"] == "yes"
}

// tagged reports whether a key has one of some values.
func tagged(tags map[string]string, key string, values ...string) bool {
	return slices.Contains(values, tags[key])
}

// taggedMetres reads a tag's metres, or takes the usual ones, and keeps them in a range and to a tenth.
func taggedMetres(typed string, usual, least, most float64) float64 {
	return geom.Round(geom.Clamp(cmp.Or(metres(typed), usual), least, most), 1)
}

func (t *Town) addRoads(features []osmfile.Feature) {
	for _, f := range features {
		usual := usualWidthM[f.Tags["highway"]]
		isArea := f.Tags["area"] == "yes" || f.Tags["type"] == "multipolygon"
		isPartOfAnother := tagged(f.Tags, "footway", "sidewalk", "crossing")
		if usual == 0 || isArea || isPartOfAnother || buried(f.Tags) {
			continue
		}
		for _, path := range t.paths(f) {
			t.ground.Roads = append(t.ground.Roads, terrain.Road{
				Path:  path,
				Width: taggedMetres(f.Tags["width"], usual, 2, 40),
			})
		}
	}
}

// addAreas adds the woods and the inland water. A river that is only a line gets a width.
func (t *Town) addAreas(features []osmfile.Feature) {
	m := t.ground
	for _, f := range features {
		tags := f.Tags
		switch {
		case buried(tags), tags["intermittent"] == "yes":
		case tags["natural"] == "wood", tagged(tags, "landuse", "forest", "orchard"):
			m.Woods = append(m.Woods, t.areas(f)...)
		case tags["natural"] == "water", tags["waterway"] == "riverbank", tagged(tags, "landuse", "reservoir", "basin"):
			m.Waters = append(m.Waters, t.areas(f)...)
		case tagged(tags, "waterway", "river", "canal"):
			widthM := geom.Clamp(cmp.Or(metres(tags["width"]), 8), 2, 200)
			for _, path := range t.paths(f) {
				m.Waters = append(m.Waters, banks(path, widthM))
			}
		}
	}
}

// areas returns the parts of a feature's rings that are on the map, with their islands.
func (t *Town) areas(f osmfile.Feature) (all []geom.Polygon) {
	const leastM2 = 10
	cut := func(lines []orb.LineString) (rings []geom.Polygon) {
		for _, line := range lines {
			if osmfile.Closed(line) {
				rings = append(rings, polygon(clip.Ring(t.bound(), orb.Ring(t.inMetres(line, 2*lineSlackM)))))
			}
		}
		return slices.DeleteFunc(rings, func(g geom.Polygon) bool { return len(g) < 3 || math.Abs(g.Area()) < leastM2 })
	}
	return withIslands(cut(f.Lines), cut(f.Holes))
}

func withIslands(shores, islands []geom.Polygon) (all []geom.Polygon) {
	for _, shore := range shores {
		all = append(all, shore.WithHoles(slices.DeleteFunc(slices.Clone(islands), func(g geom.Polygon) bool {
			return !shore.Contains(g.Middle())
		})).Map(tenths))
	}
	return all
}

func banks(path geom.Path, widthM float64) geom.Polygon {
	g := make(geom.Polygon, 2*len(path))
	for i, p := range path {
		out := path[max(0, i-1)].Toward(path[min(i+1, len(path)-1)]).Right().Scale(widthM / 2)
		g[i], g[len(g)-1-i] = tenths(p.Add(out)), tenths(p.Sub(out))
	}
	return g
}

// addSea closes the coastline, which has the sea on its right, clockwise along the map's edge.
func (t *Town) addSea(features []osmfile.Feature) {
	var lines []orb.LineString
	for _, f := range features {
		if f.Tags["natural"] == "coastline" && len(f.Lines) > 0 && len(f.Lines[0]) > 1 {
			lines = append(lines, f.Lines...)
		}
	}

	edge := t.ground.Bounds().Polygon()
	toEdge := func(p geom.Vec) geom.Path { return geom.Path{edge.NearestEdge(p).Nearest(p)} }
	var coasts []geom.Path
	var islands []geom.Polygon
	for _, line := range osmfile.Join(lines, false) {
		for _, path := range t.paths(osmfile.Feature{Lines: []orb.LineString{line}}) {
			last := len(path) - 1
			if path[0] == path[last] && last > 2 {
				islands = append(islands, geom.Polygon(path[1:]))
			} else { // one that the file cuts short goes on to the nearest edge
				coasts = append(coasts, slices.Concat(toEdge(path[0]), path, toEdge(path[last])))
			}
		}
	}

	seas := t.closeCoasts(coasts)
	if seas == nil && islands != nil {
		seas = []geom.Polygon{edge}
	}
	t.seas = len(seas)
	t.ground.Waters = append(t.ground.Waters, withIslands(seas, islands)...)
}

func (t *Town) closeCoasts(coasts []geom.Path) (seas []geom.Polygon) {
	size := t.ground.Size
	edge := geom.Path{{}, {Y: size.Y}, size, {X: size.X}, {}}
	ahead := func(from, to geom.Vec) float64 {
		return math.Mod(edge.From(from).Len()-edge.From(to).Len()+edge.Len(), edge.Len())
	}
	for len(coasts) > 0 {
		sea, next := geom.Polygon{}, 0
		for closed := false; !closed; {
			sea = append(sea, coasts[next]...)
			coasts = slices.Delete(coasts, next, next+1)
			end, goal := sea[len(sea)-1], sea[0]
			closed = true
			for i, coast := range coasts {
				if ahead(end, coast[0]) < ahead(end, goal) {
					goal = coast[0]
					next = i
					closed = false
				}
			}
			passed := slices.DeleteFunc(slices.Clone(edge[1:]), func(p geom.Vec) bool {
				return ahead(end, p) >= ahead(end, goal)
			})
			sea = append(sea, slices.SortedFunc(slices.Values(passed), func(a, b geom.Vec) int {
				return cmp.Compare(ahead(end, a), ahead(end, b))
			})...)
		}
		sea = slices.Compact(sea)
		if len(sea) > 2 && sea.Area() < 0 {
			seas = append(seas, sea)
		}
	}
	return seas
}

// gateM is the width of a gap in a wall.
const gateM = 3.0

// addWalls leaves a gap at each gate, and wherever a road or a path crosses.
func (t *Town) addWalls(features []osmfile.Feature) {
	var gates []geom.Vec
	for _, f := range features {
		isPoint := len(f.Lines) == 1 && len(f.Lines[0]) == 1
		if isPoint && (f.Tags["barrier"] != "" || f.Tags["entrance"] != "") {
			gates = append(gates, t.place(f.Lines[0][0]))
		}
	}
	for _, f := range features {
		usual := usualHeightM[f.Tags["barrier"]]
		if usual == 0 || isBuilding(f) {
			continue
		}
		for _, path := range t.paths(f) {
			wall := terrain.Wall{Path: path, Height: taggedMetres(f.Tags["height"], usual, 0.2, 50)}
			t.ground.Walls = append(t.ground.Walls, pierce(wall, t.gapsIn(path, gates))...)
		}
	}
}

// gap is a stretch of a wall, in metres along it.
type gap struct{ middle, width float64 }

func along(path geom.Path, p geom.Vec) float64 { return path.Len() - path.From(p).Len() }

func (t *Town) gapsIn(path geom.Path, gates []geom.Vec) (gaps []gap) {
	near := geom.Polygon(path).Bounds().Grow(1)
	for _, p := range gates {
		if near.Contains(p) && path.From(p)[0].Within(p, 2*lineSlackM) {
			gaps = append(gaps, gap{along(path, p), gateM})
		}
	}
	for _, road := range t.ground.Roads {
		for way := range road.Path.Legs() {
			for leg := range path.Legs() {
				if !near.Meets(way) {
					break
				}
				if share, crossed := leg.Crosses(way); crossed {
					gaps = append(gaps, gap{along(path, leg.A.Lerp(leg.B, share)), max(gateM, road.Width+1)})
				}
			}
		}
	}
	return gaps
}

// pierce returns what is left of a wall between some gaps.
func pierce(wall terrain.Wall, gaps []gap) (left []terrain.Wall) {
	slices.SortFunc(gaps, func(a, b gap) int { return cmp.Compare(a.middle-a.width/2, b.middle-b.width/2) })
	from := 0.0
	for _, g := range append(gaps, gap{wall.Path.Len(), 0}) {
		to := g.middle - g.width/2
		if to-from >= 1 {
			piece := geom.Path{tenths(wall.Path.At(from))}
			d := 0.0
			for leg := range wall.Path.Legs() {
				d += leg.Len()
				if d > from && d < to {
					piece = append(piece, leg.B)
				}
			}
			piece = slices.Compact(append(piece, tenths(wall.Path.At(to))))
			if len(piece) > 1 {
				left = append(left, terrain.Wall{Path: piece, Height: wall.Height})
			}
		}
		from = max(from, g.middle+g.width/2)
	}
	return left
}

// breakWalls makes a gap in each wall that comes within a distance of any of some houses, where it is nearest. The data
// seldom has every gate.
func (t *Town) breakWalls(houses []*house, withinM float64) {
	var walls []terrain.Wall
	for _, wall := range t.ground.Walls {
		var gaps []gap
		for _, h := range houses {
			p := wall.Path.From(h.built.At)[0]
			if h.outline.Dist(p) < withinM {
				gaps = append(gaps, gap{along(wall.Path, p), gateM})
			}
		}
		walls = append(walls, pierce(wall, gaps)...)
	}
	t.ground.Walls = walls
}

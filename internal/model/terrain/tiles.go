package terrain

import (
	"image"
	"math"
	"slices"

	"hotwash/internal/base/geom"
)

// The map is cut into tiles, each of which lists what is on it. A change to the ground makes new tiles in place of the
// one or two that it touches, and shares the rest with the map as it was.
const (
	TileM = 64.0
	// A tile is cut again into buckets, so that a question about one spot looks at very few things.
	bucketsAcross = 4
	bucketM       = TileM / bucketsAcross
	// ListedWithinM is how far beyond its own edge a thing is still listed in tiles and buckets.
	ListedWithinM = 3.5
)

// Things lists what is on some part of the map.
type Things struct {
	Buildings []*Building
	// Legs holds the pieces of lines and walls, and Ways those of roads and gates.
	Legs, Ways []*Leg
	Areas      []*Area
	Gaps       []Gap
}

type tile struct {
	Things
	buckets [bucketsAcross * bucketsAcross]bucket
}

type bucket struct {
	buildings []*Building
	// screens holds those of its legs that can stop sight or a bullet.
	legs, screens, ways []*Leg
}

func (b *bucket) addLeg(leg *Leg) {
	b.legs = append(b.legs, leg)
	if leg.Hides {
		b.screens = append(b.screens, leg)
	}
}

// tiling is every tile of a map, row by row from the south.
type tiling struct {
	cols, rows int
	tiles      []*tile
}

// bareTile stands for every tile that has nothing on it. It is never changed.
var bareTile = &tile{}

func newTiling(size geom.Vec) tiling {
	t := tiling{cols: int(size.X/TileM) + 1, rows: int(size.Y/TileM) + 1}
	t.tiles = slices.Repeat([]*tile{bareTile}, t.cols*t.rows)
	return t
}

// covering returns the tiles that a box touches. One that is off the map touches those at the edge.
func (t *tiling) covering(box geom.Box) image.Rectangle {
	west, east := span(box.Min.X, box.Max.X, TileM, t.cols)
	south, north := span(box.Min.Y, box.Max.Y, TileM, t.rows)
	return image.Rect(west, south, east+1, north+1)
}

// each calls visit with the index of each tile that a box touches.
func (t *tiling) each(box geom.Box, visit func(i int)) {
	area := t.covering(box)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			visit(y*t.cols + x)
		}
	}
}

// list adds something to each tile that a box touches.
func (t *tiling) list(box geom.Box, add func(*Things)) {
	t.each(box, func(i int) {
		if t.tiles[i] == bareTile {
			t.tiles[i] = &tile{}
		}
		add(&t.tiles[i].Things)
	})
}

func (t *tiling) bucket(x, y int) *bucket {
	within := y%bucketsAcross*bucketsAcross + x%bucketsAcross
	return &t.tiles[y/bucketsAcross*t.cols+x/bucketsAcross].buckets[within]
}

// sortIntoBuckets fills the buckets of a tile from its lists.
func (t *tiling) sortIntoBuckets(i int) {
	whole := t.tiles[i]
	if whole == bareTile {
		return
	}
	corner := geom.V(float64(i%t.cols), float64(i/t.cols)).Scale(TileM)
	for n := range whole.buckets {
		southWest := corner.Along(geom.V(float64(n%bucketsAcross), float64(n/bucketsAcross)), bucketM)
		square := geom.Box{Min: southWest, Max: southWest.Add(geom.V(bucketM, bucketM))}
		b := &whole.buckets[n]
		for _, building := range whole.Buildings {
			if building.listedIn().Overlaps(square) {
				b.buildings = append(b.buildings, building)
			}
		}
		for _, leg := range whole.Legs {
			if square.Grow(leg.reachM()).Meets(leg.Segment) {
				b.addLeg(leg)
			}
		}
		for _, way := range whole.Ways {
			if square.Grow(way.reachM()).Meets(way.Segment) {
				b.ways = append(b.ways, way)
			}
		}
	}
}

func (b *Building) listedIn() geom.Box { return b.Outline.Bounds().Grow(ListedWithinM) }

func (l *Leg) reachM() float64 { return geom.Mul(0.5, l.WidthM) + ListedWithinM }

func (l *Leg) listedIn() geom.Box { return l.Bounds().Grow(l.reachM()) }

// legsOf cuts a path into legs, none of which is longer than a bucket.
func legsOf(f Feature, path geom.Path, widthM, heightM float64) []*Leg {
	own := f.Traits()
	own.WidthM = widthM
	own.HeightM = heightM
	var legs []*Leg
	for piece := range path.Pieces(bucketM) {
		legs = append(legs, &Leg{Segment: piece, Feature: f, Traits: &own})
	}
	return legs
}

// layTiles lists everything on the map in the tiles that it touches.
func (m *Map) layTiles() {
	m.tiling = newTiling(m.Size)
	for _, road := range m.Roads {
		m.listWays(legsOf(FeatureRoad, road.Path, road.Width, 0))
	}
	for _, line := range m.Lines {
		for _, gate := range line.Gates {
			m.listWays(gateIn(line, gate))
		}
	}
	for _, line := range m.Lines {
		for _, stretch := range m.openGaps(line) {
			m.stretches = append(m.stretches, stretch)
			m.listLegs(legsOf(line.Feature, stretch.Path, line.Width, line.Height))
		}
	}
	for _, wall := range m.Walls {
		m.listLegs(legsOf(FeatureWall, wall.Path, 0, wall.Height))
	}
	for _, b := range m.Buildings {
		m.tiling.list(b.listedIn(), func(t *Things) { t.Buildings = append(t.Buildings, b) })
	}
	for _, area := range m.areas() {
		m.tiling.list(area.Bounds.Grow(ListedWithinM), func(t *Things) { t.Areas = append(t.Areas, area) })
	}
	for i := range m.tiling.tiles {
		m.tiling.sortIntoBuckets(i)
	}
}

// areas lists the patches, the woods and then the waters. Where two overlap, the later one counts.
func (m *Map) areas() []*Area {
	patches := slices.Clone(m.Patches)
	for _, outline := range m.Woods {
		patches = append(patches, Patch{FeatureTrees, outline})
	}
	for _, outline := range m.Waters {
		patches = append(patches, Patch{FeatureWater, outline})
	}
	var areas []*Area
	for _, patch := range patches {
		areas = append(areas, &Area{patch, patch.Outline.Bounds()})
	}
	return areas
}

func (m *Map) listWays(ways []*Leg) {
	for _, way := range ways {
		m.tiling.list(way.listedIn(), func(t *Things) { t.Ways = append(t.Ways, way) })
	}
}

func (m *Map) listLegs(legs []*Leg) {
	for _, leg := range legs {
		m.tiling.list(leg.listedIn(), func(t *Things) { t.Legs = append(t.Legs, leg) })
	}
}

// gateIn returns a way across a line, at the point of it that is nearest to a gate.
func gateIn(line Line, gate geom.Vec) []*Leg {
	alongM := line.Path.DistanceTo(gate)
	at := line.Path.At(alongM)
	across := line.Path.At(alongM - 1).Toward(line.Path.At(alongM + 1)).Right()
	halfM := geom.Mul(0.5, line.Width) + ListedWithinM
	way := geom.Path{at.Along(across, -halfM), at.Along(across, halfM)}
	return legsOf(FeatureGate, way, FeatureGate.Traits().WidthM, 0)
}

// openGaps notes each place where a road or a gate crosses a line, and returns the stretches between them.
func (m *Map) openGaps(line Line) []Line {
	const leastSine = 0.4 // limits the width of the gap for a road that crosses at a shallow angle
	var gaps []geom.Stretch
	alongM := 0.0
	for piece := range line.Path.Pieces(bucketM) {
		for _, way := range m.Within(piece.Bounds()).Ways {
			share, crossed := piece.Crosses(way.Segment)
			if !crossed {
				continue
			}
			sine := math.Abs(piece.A.Toward(piece.B).Cross(way.A.Toward(way.B)))
			lengthM := (way.WidthM + line.Width) / max(sine, leastSine)
			gaps = append(gaps, geom.StretchAround(alongM+geom.Mul(share, piece.Len()), lengthM))

			gap := Gap{At: piece.A.Lerp(piece.B, share), In: line.Feature}
			m.tiling.list(geom.Around(gap.At, 0), func(t *Things) { t.Gaps = append(t.Gaps, gap) })
		}
		alongM += piece.Len()
	}

	var stretches []Line
	for _, path := range line.Path.Without(gaps) {
		stretches = append(stretches, Line{Feature: line.Feature, Path: path, Width: line.Width, Height: line.Height})
	}
	return stretches
}

// Stretches lists the parts of the lines that lie between their gaps.
func (m *Map) Stretches() []Line { return m.stretches }

// Within lists what is on the tiles that a box touches, or on the ship that it is on. The caller must not change the
// lists.
func (m *Map) Within(box geom.Box) Things {
	if s := m.ShipAt(box.Centre()); s != nil {
		return Things{Buildings: s.solids.buildings, Legs: s.solids.legs}
	}
	area := m.tiling.covering(box)
	if area.Size() == image.Pt(1, 1) {
		return m.tiling.tiles[area.Min.Y*m.tiling.cols+area.Min.X].Things
	}

	var all Things
	listed := map[any]bool{}
	m.tiling.each(box, func(i int) {
		t := m.tiling.tiles[i]
		all.Buildings = appendUnlisted(all.Buildings, t.Buildings, listed)
		all.Legs = appendUnlisted(all.Legs, t.Legs, listed)
		all.Ways = appendUnlisted(all.Ways, t.Ways, listed)
		all.Areas = appendUnlisted(all.Areas, t.Areas, listed)
		all.Gaps = append(all.Gaps, t.Gaps...)
	})
	return all
}

// HasBuildingsWithin reports whether Within would list any.
func (m *Map) HasBuildingsWithin(box geom.Box) (has bool) {
	if s := m.ShipAt(box.Centre()); s != nil {
		return len(s.solids.buildings) > 0
	}
	m.tiling.each(box, func(i int) { has = has || len(m.tiling.tiles[i].Buildings) > 0 })
	return has
}

func appendUnlisted[T any](list, more []*T, listed map[any]bool) []*T {
	for _, thing := range more {
		if !listed[thing] {
			listed[thing] = true
			list = append(list, thing)
		}
	}
	return list
}

func (m *Map) bucketAt(p geom.Vec) *bucket {
	if s := m.ShipAt(p); s != nil {
		return &s.solids
	}
	x := int(geom.Clamp(p.X, 0, m.Size.X) / bucketM)
	y := int(geom.Clamp(p.Y, 0, m.Size.Y) / bucketM)
	return m.tiling.bucket(x, y)
}

package osm

import (
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/format/osmfile"
	"hotwash/internal/interop/mapfile"
	"hotwash/internal/model/terrain"
)

// addAreas adds the fields, the woods, the inland water and the sea.
func (m *Import) addAreas(all []element) {
	dry := m.dryPoints(all)
	sea := m.newSea(all)
	var closed []string
	kinds := append(slices.Clone(terrain.PatchFeatures), terrain.FeatureTrees, terrain.FeatureWater)
	for e := range ofKind(all, kinds...) {
		if reason := m.whyNoArea(e); reason != "" {
			m.skip(e.kind, e.ID, reason)
			continue
		}
		if e.strip {
			m.addArea(e, m.strips(e), nil)
			continue
		}

		outlines, cut := m.rings(e.Lines)
		holes, cutHoles := m.rings(e.Holes)
		holes = append(holes, m.closeEach(cutHoles)...)
		if e.kind == terrain.FeatureWater && sea.takeFarBank(e.Lines, holes) {
			m.keep(e.kind)
			continue
		}
		guessed := m.closeCut(cut, dry)
		if len(guessed) > 0 {
			closed = append(closed, e.ID)
		}
		m.addArea(e, append(outlines, guessed...), holes)
	}
	m.addShapes(mapfile.Shape{Feature: terrain.FeatureWater, Sea: true}, sea.outlines(), sea.islands)

	if closed != nil {
		m.note(
			"The download cut the outline of %s (%s). The missing part was guessed, so look at the result.",
			text.Count(len(closed), "area"),
			firstFew(closed),
		)
	}
}

// whyNoArea returns the reason to leave an area out, or "" if there is none.
func (m *Import) whyNoArea(e element) string {
	switch {
	case len(e.Lines) == 0:
		return "the file lacks its outline"
	case !m.touches(e):
		return offTheMap
	case isBuried(e.Tags):
		return underground
	case e.kind == terrain.FeatureWater && e.Tags["intermittent"] == "yes":
		return "it is dry for part of the year"
	default:
		return ""
	}
}

func (m *Import) addArea(e element, outlines, holes []geom.Polygon) {
	if len(outlines) == 0 {
		m.skip(e.kind, e.ID, "too little of it is on the map")
		return
	}
	m.keep(e.kind)
	name, _ := nameOf(e.Tags)
	m.addShapes(mapfile.Shape{Feature: e.kind, Name: name}, outlines, holes)
}

// addShapes adds a copy of a shape for each outline, with the holes that lie inside that outline.
func (m *Import) addShapes(like mapfile.Shape, outlines, holes []geom.Polygon) {
	for _, outline := range outlines {
		s := like
		s.Points = outline
		for _, hole := range holes {
			if outline.Contains(hole.Middle()) && math.Abs(hole.Area()) < math.Abs(outline.Area()) {
				s.Holes = append(s.Holes, hole)
			}
		}
		m.file.Shapes = append(m.file.Shapes, s)
	}
}

// rings converts lines to metres. It returns the closed lines clipped to the map, and the open lines unclipped.
func (m *Import) rings(lines []orb.LineString) (closed []geom.Polygon, cut []orb.LineString) {
	for _, line := range lines {
		placed := m.inMetres(line, 2*lineSlackM)
		if osmfile.Closed(line) {
			closed = append(closed, polygon(clip.Ring(m.clipBox(), orb.Ring(placed))))
		} else {
			cut = append(cut, placed)
		}
	}
	return slices.DeleteFunc(closed, isScrap), cut
}

// isScrap reports whether a polygon is degenerate, or too small to keep.
func isScrap(g geom.Polygon) bool {
	const leastM2 = 10
	return len(g) < 3 || math.Abs(g.Area()) < leastM2
}

// strips returns the outlines of a river or a row of trees that the data gives only as a centre line.
func (m *Import) strips(e element) (outlines []geom.Polygon) {
	halfM := taggedMetres(e.Tags["width"], e.widthM, 2, 200) / 2
	for _, path := range m.paths(e.Lines...) {
		g := make(geom.Polygon, 2*len(path))
		for i, p := range path {
			out := path[max(0, i-1)].Toward(path[min(i+1, len(path)-1)]).Right().Scale(halfM)
			g[i] = mapfile.Tenths(p.Add(out))
			g[len(g)-1-i] = mapfile.Tenths(p.Sub(out))
		}
		outlines = append(outlines, g)
	}
	return slices.DeleteFunc(outlines, isScrap)
}

// dryPoints returns a point on each of the map's buildings and streets. A wood or a lake is unlikely to cover these
// points, so they show which side of a cut outline is the inside.
func (m *Import) dryPoints(all []element) (points []geom.Vec) {
	const streetM = 5
	for e := range ofKind(all, terrain.FeatureBuilding, terrain.FeatureRoad) {
		isTrack := e.kind == terrain.FeatureRoad && e.widthM < streetM
		if len(e.Lines) > 0 && !isTrack && !isSet(e.Tags["bridge"]) {
			points = append(points, m.place(e.Lines[0][len(e.Lines[0])/2]))
		}
	}
	return slices.DeleteFunc(points, func(p geom.Vec) bool { return !m.bounds().Contains(p) })
}

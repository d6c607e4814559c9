package osm

import (
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/interop/mapfile"
	"hotwash/internal/model/terrain"
)

// addLines adds the roads, the walls, and the hedges, streams and the like.
func (m *Import) addLines(all []element) {
	kinds := append(slices.Clone(terrain.LineFeatures), terrain.FeatureRoad, terrain.FeatureWall)
	for e := range ofKind(all, kinds...) {
		paths := m.paths(e.Lines...)
		if reason := whyNoLine(e, paths); reason != "" {
			m.skip(e.kind, e.ID, reason)
			continue
		}
		m.keep(e.kind)
		for _, path := range paths {
			m.overhead[len(m.file.Shapes)] = isSet(e.Tags["bridge"])
			m.file.Shapes = append(m.file.Shapes, lineOf(e, path))
		}
	}
}

// whyNoLine returns the reason to leave a line out, or "" if there is none.
func whyNoLine(e element, onMap []geom.Path) string {
	isRoad := e.kind == terrain.FeatureRoad
	switch {
	case len(e.Lines) == 0:
		return "the file lacks its nodes"
	case len(onMap) == 0:
		return offTheMap
	case isBuried(e.Tags):
		return underground
	case isRoad && (e.Tags["area"] == "yes" || e.Tags["type"] == "multipolygon"):
		return "it is a square, which is open ground"
	case isRoad && tagged(e.Tags, "footway", "sidewalk", "crossing"):
		return "it is a part of another road"
	default:
		return ""
	}
}

func lineOf(e element, path geom.Path) mapfile.Shape {
	const embankmentM = 2.5
	s := mapfile.Shape{Feature: e.kind, Points: path}
	s.Name, _ = nameOf(e.Tags)
	switch e.kind {
	case terrain.FeatureRoad:
		s.WidthM = taggedMetres(e.Tags["width"], e.widthM, 2, 40)
		if s.Name == "" {
			s.Name, _ = nameOf(map[string]string{"name": e.Tags["ref"]})
		}
	case terrain.FeatureStream, terrain.FeatureDitch:
		s.WidthM = taggedMetres(e.Tags["width"], 0, 2, 40)
		if e.Tags["intermittent"] == "yes" {
			s.Feature = terrain.FeatureDitch
		}
	case terrain.FeatureRailway:
		if isSet(e.Tags["embankment"]) {
			s.HeightM = embankmentM
		}
	case terrain.FeatureBank:
		s.HeightM = taggedMetres(e.Tags["height"], e.heightM, 0.5, 10)
	default:
		s.HeightM = taggedMetres(e.Tags["height"], e.heightM, 0.5, 50)
	}
	return s
}

// gateM is the width of a gap in a wall.
const gateM = 3.0

// gate is a node of a barrier.
type gate struct {
	element
	at geom.Vec
	// passable is false if the gate is locked, or is tagged as no entrance. used is set once the gate has been found on
	// a wall, a hedge or a fence.
	passable, used bool
}

// openGates gives the hedges and fences their gates, and leaves a gap in a wall at each gate and wherever a road goes
// through it.
func (m *Import) openGates(all []element) {
	var gates []*gate
	for e := range ofKind(all, terrain.FeatureGate) {
		shut := e.Tags["locked"] == "yes" || e.Tags["entrance"] == "no" && !isSet(e.Tags["barrier"])
		gates = append(gates, &gate{element: e, at: m.place(e.Lines[0][0]), passable: !shut})
	}

	var shapes []mapfile.Shape
	for _, s := range m.file.Shapes {
		switch s.Feature {
		case terrain.FeatureWall:
			shapes = append(shapes, pierce(s, m.gapsIn(s.Points, gatesOn(s.Points, gates)))...)
			continue
		case terrain.FeatureHedge, terrain.FeatureFence:
			for _, g := range gatesOn(s.Points, gates) {
				if g.passable {
					s.Gates = append(s.Gates, mapfile.Tenths(g.at))
				}
			}
		}
		shapes = append(shapes, s)
	}
	m.file.Shapes = shapes

	for _, g := range gates {
		switch {
		case !m.bounds().Contains(g.at):
			m.skip(g.kind, g.ID, offTheMap)
		case !g.used:
			m.skip(g.kind, g.ID, "it is in no wall, hedge or fence")
		case !g.passable:
			m.skip(g.kind, g.ID, "it is locked, or is no way in")
		default:
			m.keep(g.kind)
		}
	}
}

// gatesOn returns the gates that lie on a path, and marks them as used.
func gatesOn(path geom.Path, gates []*gate) (on []*gate) {
	near := path.Bounds().Grow(1)
	for _, g := range gates {
		if near.Contains(g.at) && path.Nearest(g.at).Within(g.at, 2*lineSlackM) {
			g.used = true
			on = append(on, g)
		}
	}
	return on
}

// gapsIn returns the gaps in a wall: one at each passable gate, and one where each road crosses it. A road makes no gap
// if it is a bridge, or if it crosses at a locked gate.
func (m *Import) gapsIn(wall geom.Path, gates []*gate) (gaps []geom.Stretch) {
	for _, g := range gates {
		if g.passable {
			gaps = append(gaps, geom.StretchAround(wall.DistanceTo(g.at), gateM))
		}
	}
	near := wall.Bounds().Grow(1)
	for i, road := range m.file.Shapes {
		if road.Feature != terrain.FeatureRoad || m.overhead[i] {
			continue
		}
		for _, at := range crossings(wall, road.Points, near) {
			if !slices.ContainsFunc(gates, func(g *gate) bool { return !g.passable && g.at.Within(at, gateM) }) {
				gaps = append(gaps, geom.StretchAround(wall.DistanceTo(at), max(gateM, road.WidthM+1)))
			}
		}
	}
	return gaps
}

// crossings returns the points where a road crosses a wall. box must contain the wall.
func crossings(wall, road geom.Path, box geom.Box) (all []geom.Vec) {
	for way := range road.Legs() {
		if !box.Meets(way) {
			continue
		}
		for leg := range wall.Legs() {
			if share, crossed := leg.Crosses(way); crossed {
				all = append(all, leg.A.Lerp(leg.B, share))
			}
		}
	}
	return all
}

// pierce cuts gaps in a wall, and returns the pieces that are left.
func pierce(wall mapfile.Shape, gaps []geom.Stretch) (left []mapfile.Shape) {
	for _, path := range geom.Path(wall.Points).Without(gaps) {
		wall.Points = slices.Compact(geom.Polygon(path).Map(mapfile.Tenths))
		if len(wall.Points) > 1 {
			left = append(left, wall)
		}
	}
	return left
}

package osm

import (
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
)

// This file divides buildings: into parts of different heights, and into the pieces on either side of a passage.

// part is a piece of a building that has a height of its own.
type part struct {
	*house
	used bool
}

func (m *Import) readParts(all []element) (parts []*part) {
	for e := range ofKind(all, kindPart) {
		reason := whyNoBuilding(e)
		var houses []*house
		if !m.touches(e) {
			reason = offTheMap
		} else if reason == "" {
			houses, reason = m.outlinesOf(e)
		}
		if houses == nil {
			m.skip(e.kind, e.ID, reason)
			continue
		}
		houses[0].build()
		parts = append(parts, &part{house: houses[0]})
	}
	return parts
}

// splitIntoParts replaces an outline by its parts, if they cover the whole outline and differ in height.
func splitIntoParts(outlines []*house, parts []*part) (split []*house) {
	const (
		mostParts = 6 // more than this are the details of a roof
		slack     = 0.1
	)
	for _, whole := range outlines {
		var inside []*part
		coveredM2 := 0.0
		floors := map[int]bool{}
		for _, p := range parts {
			if !p.used && whole.Outline.Contains(p.At) {
				inside = append(inside, p)
				coveredM2 += p.areaM2()
				floors[p.Floors] = true
			}
		}

		share := coveredM2 / whole.areaM2()
		if len(floors) < 2 || len(inside) > mostParts || share < 1-slack || share > 1+slack {
			split = append(split, whole)
			continue
		}
		for _, p := range inside {
			p.used = true
			split = append(split, p.house)
		}
	}
	return split
}

// passage is one straight stretch of a road or path that goes through a building. It is a box in its own axes.
type passage struct {
	axes geom.Axes
	box  geom.Box
}

func (m *Import) readPassages(all []element) (passages []passage) {
	const beyondM = 1.5 // extends the passage right through the wall that it ends at
	for e := range ofKind(all, terrain.FeatureRoad) {
		if !isPassage(e.Tags) {
			continue
		}
		halfM := taggedMetres(e.Tags["width"], e.widthM, gateM, 8) / 2
		for _, path := range m.paths(e.Lines...) {
			for leg := range path.Legs() {
				passages = append(passages, passage{
					axes: geom.Axes{Origin: leg.A, Forward: leg.A.Toward(leg.B)},
					box:  geom.Box{Min: geom.V(-halfM, -beyondM), Max: geom.V(halfM, leg.Len()+beyondM)},
				})
			}
		}
	}
	return passages
}

// openPassages cuts each passage out of the outlines that it goes through, from the ground to the roof.
func openPassages(outlines []*house, passages []passage) []*house {
	for _, p := range passages {
		var opened []*house
		for _, h := range outlines {
			opened = append(opened, p.cutOutOf(h)...)
		}
		outlines = opened
	}
	return outlines
}

// cutOutOf returns the pieces of a house that are left when the passage is cut out of it. If nothing would be left, it
// returns the house unchanged.
func (p passage) cutOutOf(h *house) (left []*house) {
	if !h.Outline.Bounds().Overlaps(p.box.Polygon().Map(p.axes.ToMap).Bounds()) {
		return []*house{h}
	}

	// Orient every ring so that the building is on its right.
	rings := []geom.Polygon{geom.Polygon(reversed(geom.Path(h.Outline.Anticlockwise())))}
	for _, yard := range h.Courtyards {
		rings = append(rings, yard.Anticlockwise())
	}
	var whole []geom.Polygon
	var cut []geom.Path
	for _, ring := range rings {
		if lines := p.outside(ring); lines == nil {
			whole = append(whole, ring)
		} else {
			cut = append(cut, lines...)
		}
	}
	if cut == nil {
		return []*house{h}
	}
	sides := p.box.Polygon().Map(p.axes.ToMap).Anticlockwise()
	rings = slices.Concat(whole, rim(slices.Concat(sides, sides[:1])).enclose(cut))

	for _, ring := range rings {
		if len(ring) < 3 || ring.Area() > 0 || terrain.CheckFootprint(ring, nil) != nil {
			continue
		}
		piece := &house{id: h.id}
		piece.Outline = ring
		piece.Floors = h.Floors
		for _, yard := range rings {
			if len(yard) >= 3 && yard.Area() > 0 {
				piece.tryCourtyard(yard)
			}
		}
		left = append(left, piece)
	}
	if left == nil {
		return []*house{h}
	}
	return left
}

// outside returns the stretches of a ring that are outside the passage, or nil if the ring does not cross the passage.
func (p passage) outside(ring geom.Polygon) (lines []geom.Path) {
	start := slices.IndexFunc(ring, func(corner geom.Vec) bool { return !p.box.Contains(p.axes.ToLocal(corner)) })
	if start < 0 {
		return nil
	}
	line := geom.Path{ring[start]}
	for side := range geom.Path(slices.Concat(ring[start:], ring[:start+1])).Legs() {
		enters, leaves, meets := p.box.Clip(geom.Segment{A: p.axes.ToLocal(side.A), B: p.axes.ToLocal(side.B)})
		if meets && enters > 0 {
			lines = append(lines, append(line, side.A.Lerp(side.B, enters)))
			line = nil
		}
		if meets && leaves < 1 {
			line = geom.Path{side.A.Lerp(side.B, leaves)}
		}
		if line != nil {
			line = append(line, side.B)
		}
	}
	if lines != nil { // the last stretch runs on into the first
		lines[0] = append(line, lines[0][1:]...)
	}
	return lines
}

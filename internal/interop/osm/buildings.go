package osm

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"hotwash/internal/base/geom"
	"hotwash/internal/format/osmfile"
	"hotwash/internal/interop/mapfile"
	"hotwash/internal/model/terrain"
)

// house is one outline of a building.
type house struct {
	mapfile.Building
	id string
	// wing is set on every outline of a building but the largest, so that the account counts the building once.
	wing  bool
	built *terrain.Building
}

func (h *house) build() *terrain.Building {
	h.built = terrain.NewShapedBuilding("", h.Outline, h.Courtyards, h.Floors)
	h.At = h.built.At
	return h.built
}

func (h *house) areaM2() float64 { return math.Abs(h.Outline.Area()) }

// addBuildings reads the buildings into m.houses. It drops any that stands in water or overlaps a larger one.
func (m *Import) addBuildings(all []element) {
	parts := m.readParts(all)
	passages := m.readPassages(all)
	var houses []*house
	for e := range ofKind(all, terrain.FeatureBuilding) {
		outlines, reason := m.readBuilding(e)
		if reason != "" {
			m.skip(e.kind, e.ID, reason)
			continue
		}
		outlines = openPassages(splitIntoParts(outlines, parts), passages)
		nameLargest(outlines, e)
		houses = append(houses, outlines...)
	}
	for _, p := range parts {
		if p.used {
			m.keep(kindPart)
		} else {
			m.skip(kindPart, p.id, "its building is kept whole, or not at all")
		}
	}

	slices.SortStableFunc(houses, func(a, b *house) int { return cmp.Compare(b.areaM2(), a.areaM2()) })
	wet := m.ground(nil)
	if wet.Prepare() != nil {
		return // the map is invalid, so no building is placed
	}
	for _, h := range houses {
		b := h.build()
		switch {
		case slices.ContainsFunc(m.houses, func(other *house) bool { return other.built.Overlaps(b) }):
			m.drop(h, "it overlaps a larger one")
		case wet.InWater(b.At):
			m.drop(h, "it stands in water")
		default:
			m.houses = append(m.houses, h)
		}
	}
}

// drop records in the account that a house was left out, unless it is only a wing.
func (m *Import) drop(h *house, reason string) {
	if !h.wing {
		m.skip(terrain.FeatureBuilding, h.id, reason)
	}
}

// nameLargest gives a building's name to the largest of its outlines, and marks the other outlines as wings.
func nameLargest(outlines []*house, e element) {
	for _, h := range outlines {
		h.id = e.ID
		h.Note = e.ID
		h.wing = true
	}
	main := slices.MaxFunc(outlines, func(a, b *house) int { return cmp.Compare(a.areaM2(), b.areaM2()) })
	main.wing = false
	var local string
	main.Name, local = nameOf(e.Tags)
	main.Note = strings.TrimSuffix(e.ID+", "+local, ", ")
}

// readBuilding returns a building's outlines, or the reason that it has none.
func (m *Import) readBuilding(e element) (houses []*house, reason string) {
	if len(e.Lines) > 0 && !m.touches(e) {
		return nil, offTheMap
	}
	if reason := whyNoBuilding(e); reason != "" {
		return nil, reason
	}
	houses, reason = m.outlinesOf(e)
	if houses == nil {
		return nil, reason
	}
	if e.Tags["building"] == "ruins" {
		m.addRuin(houses, e)
		return nil, "it is a ruin, so only its walls are kept"
	}
	if floorsOf(e.Tags) > terrain.MaxFloors {
		m.note("The building %s has %d floors, of which %d are kept.", e.ID, floorsOf(e.Tags), terrain.MaxFloors)
	}
	return houses, ""
}

// whyNoBuilding returns the reason to leave a building out, or "" if there is none.
func whyNoBuilding(e element) string {
	const headroomM = 2.5
	tags := e.Tags
	allBelowGround := tags["building:levels"] == "0" &&
		(tags["building:levels:underground"] != "" || strings.HasPrefix(tags["layer"], "-"))
	switch {
	case e.Partial || len(e.Lines) == 0:
		return incomplete
	case tagged(tags, "building", "roof", "carport"):
		return "it is only a roof"
	case tagged(tags, "building", "construction", "proposed"):
		return "it is not built yet"
	case tags["location"] == "underground" || allBelowGround:
		return underground
	case number(tags["building:min_level"]) >= 1 || number(tags["min_height"]) >= headroomM:
		return "it does not reach the ground"
	default:
		return ""
	}
}

// outlinesOf returns a house for each of an element's outlines that is a valid footprint. If there is none, reason says
// why.
func (m *Import) outlinesOf(e element) (houses []*house, reason string) {
	for _, line := range e.Lines {
		if !osmfile.Closed(line) {
			reason = "its outline is not closed"
			continue
		}
		h := &house{id: e.ID}
		h.Outline = polygon(m.inMetres(line, wallSlackM))
		h.Floors = min(floorsOf(e.Tags), terrain.MaxFloors)
		if slices.ContainsFunc(h.Outline, func(p geom.Vec) bool { return !m.bounds().Contains(p) }) {
			reason = "it is not wholly inside the box"
			continue
		}
		if len(h.Outline) < 3 {
			reason = "it is too small or too narrow to stand in"
			continue
		}
		if err := terrain.CheckFootprint(h.Outline, nil); err != nil {
			reason = err.Error()
			continue
		}
		for _, hole := range e.Holes {
			if osmfile.Closed(hole) {
				h.tryCourtyard(polygon(m.inMetres(hole, wallSlackM)))
			}
		}
		houses = append(houses, h)
	}
	return houses, reason
}

// tryCourtyard adds a courtyard to the house, if the courtyard lies well inside the house's outline.
func (h *house) tryCourtyard(yard geom.Polygon) {
	with := append(slices.Clip(h.Courtyards), yard)
	if terrain.CheckFootprint(h.Outline, with) == nil {
		h.Courtyards = with
	}
}

// addRuin keeps the walls of a ruin, with a way in through the middle of the longest.
func (m *Import) addRuin(houses []*house, e element) {
	const heightM = 1.5
	name, _ := nameOf(e.Tags)
	for _, h := range houses {
		ring := geom.Path(slices.Concat(h.Outline, h.Outline[:1]))
		longest := slices.MaxFunc(h.Outline.Sides(), func(a, b geom.Segment) int {
			return cmp.Compare(a.Len(), b.Len())
		})
		doorway := geom.StretchAround(ring.DistanceTo(longest.A.Lerp(longest.B, 0.5)), gateM)
		wall := mapfile.Shape{Feature: terrain.FeatureWall, Name: name, Points: ring, HeightM: heightM}
		m.file.Shapes = append(m.file.Shapes, pierce(wall, []geom.Stretch{doorway})...)
	}
}

// floorsOf estimates a building's number of floors from its levels tag, or else from its height to the eaves, or else
// from its type.
func floorsOf(tags map[string]string) int {
	const tallest = 1000
	usual := 2.0
	switch tags["building"] {
	case "garage", "garages", "shed", "hut", "cabin", "bungalow", "barn", "kiosk", "service", "greenhouse",
		"warehouse", "industrial", "hangar", "church", "chapel":
		usual = 1
	case "apartments", "office", "hotel", "hospital", "dormitory":
		usual = 4
	}
	eavesM := max(0, number(tags["height"])-number(tags["roof:height"]))
	floors := cmp.Or(number(tags["building:levels"]), eavesM/terrain.StoreyM, usual)
	return int(geom.Clamp(math.Round(floors), 1, tallest))
}

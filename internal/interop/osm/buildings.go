package osm

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/format/osmfile"
	"hotwash/internal/format/table"
	"hotwash/internal/model/terrain"
	"hotwash/nav"
)

// house is one outline of a building.
type house struct {
	id, name string
	// local is its own name, if it goes by its English one.
	local      string
	outline    geom.Polygon
	courtyards []geom.Polygon
	floors     int
	// wing is set for a second outline of one building, which is not counted again.
	wing  bool
	built *terrain.Building
}

func (h *house) build() *terrain.Building {
	h.built = terrain.NewShapedBuilding(h.name, h.outline, h.courtyards, h.floors)
	return h.built
}

func isBuilding(f osmfile.Feature) bool {
	isPoint := len(f.Lines) == 1 && len(f.Lines[0]) == 1
	return f.Tags["building"] != "" && f.Tags["building"] != "no" && f.Tags["building"] != "null" && !isPoint
}

// addBuildings keeps the larger of any two that overlap.
func (t *Town) addBuildings(features []osmfile.Feature) {
	var all []*house
	for _, f := range features {
		if !isBuilding(f) {
			continue
		}
		houses, reason := t.readBuilding(f)
		if reason != "" {
			t.skip(f.ID, reason)
		} else {
			all = append(all, houses...)
		}
	}
	slices.SortStableFunc(all, func(a, b *house) int {
		return cmp.Compare(math.Abs(b.outline.Area()), math.Abs(a.outline.Area()))
	})
	names := map[string]int{}
	for _, h := range all {
		b := h.build()
		if slices.ContainsFunc(t.houses, func(o *house) bool { return o.built.Overlaps(b) }) {
			t.drop(h, "it overlaps a larger one")
			continue
		}
		if t.ground.InWater(b.At) {
			t.drop(h, "it stands in water")
			continue
		}
		for given := h.name; h.name != "" && names[text.Key(h.name)] > 0; {
			names[text.Key(given)]++
			h.name = fmt.Sprint(given, " ", names[text.Key(given)])
		}
		names[text.Key(h.name)]++
		t.houses = append(t.houses, h)
	}
}

func (t *Town) drop(h *house, reason string) {
	if !h.wing {
		t.skip(h.id, reason)
	}
}

// readBuilding returns a building's outlines, the largest first, or the reason that it has none.
func (t *Town) readBuilding(f osmfile.Feature) (houses []*house, reason string) {
	switch {
	case f.Partial || len(f.Lines) == 0:
		return nil, "the file lacks some of its outline"
	case f.Tags["building"] == "roof" || f.Tags["building"] == "carport":
		return nil, "it is only a roof"
	case f.Tags["location"] == "underground":
		return nil, "it is underground"
	}
	for _, line := range f.Lines {
		if !osmfile.Closed(line) {
			reason = "its outline is not closed"
			continue
		}
		h := &house{id: f.ID, outline: polygon(t.inMetres(line, wallSlackM)), floors: floorsOf(f.Tags), wing: true}
		if slices.ContainsFunc(h.outline, func(p geom.Vec) bool { return !t.ground.Bounds().Contains(p) }) {
			reason = "it is not wholly inside the box"
			continue
		}
		if len(h.outline) < 3 {
			reason = "it is too small or too narrow to stand in"
			continue
		}
		if err := terrain.CheckFootprint(h.outline, nil); err != nil {
			reason = err.Error()
			continue
		}
		for _, hole := range f.Holes {
			with := append(slices.Clip(h.courtyards), polygon(t.inMetres(hole, wallSlackM)))
			if osmfile.Closed(hole) && terrain.CheckFootprint(h.outline, with) == nil {
				h.courtyards = with
			}
		}
		houses = append(houses, h)
	}
	if houses == nil {
		return nil, reason
	}
	main := slices.MaxFunc(houses, func(a, b *house) int {
		return cmp.Compare(math.Abs(a.outline.Area()), math.Abs(b.outline.Area()))
	})
	main.wing = false
	main.name, main.local = nameOf(f.Tags)
	return houses, ""
}

var measure = regexp.MustCompile(`^\s*(\d+(?:[.,]\d+)?)\s*(ft|feet|')?`)

// metres reads a tag such as "12", "12.5 m" or "40'". It is zero if the tag is not a number.
func metres(tag string) float64 {
	const footM = 0.3048
	m := measure.FindStringSubmatch(tag)
	if m == nil {
		return 0
	}
	n, _ := strconv.ParseFloat(strings.Replace(m[1], ",", ".", 1), 64) // it is digits
	if m[2] != "" {
		return n * footM
	}
	return n
}

// floorsOf goes by its levels, or its height, or else by what sort of building it is.
func floorsOf(tags map[string]string) int {
	usual := 2.0
	switch tags["building"] {
	case "garage", "garages", "shed", "hut", "cabin", "bungalow", "barn", "kiosk", "service", "greenhouse",
		"warehouse", "industrial", "hangar", "church", "chapel":
		usual = 1
	case "apartments", "office", "hotel", "hospital", "dormitory":
		usual = 4
	}
	floors := cmp.Or(metres(tags["building:levels"]), metres(tags["height"])/terrain.StoreyM, usual)
	return int(geom.Clamp(math.Round(floors), 1, terrain.MaxFloors))
}

// nameOf gives a name that an order can hold. It is the English one if the window has no letters for its own.
func nameOf(tags map[string]string) (name, local string) {
	const longest = 45
	tidy := func(typed string) string {
		runes := []rune(table.Tidy(strings.NewReplacer(`"`, "", "/", " ").Replace(text.Printable(typed))))
		return strings.TrimSpace(string(runes[:min(len(runes), longest)]))
	}
	name = tidy(tags["name"])
	foreign := strings.ContainsFunc(name, func(r rune) bool {
		return unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic)
	})
	english := tidy(tags["name:en"])
	if english != "" && (foreign || name == "") {
		name, local = english, name
	}
	if !strings.ContainsFunc(name, unicode.IsLetter) && name != "" {
		name = "Building " + name // so that it is not taken for coordinates
	}
	return name, local
}

// openUp leaves out each building that nobody could walk into from the town's streets. A gap is first made in any wall
// that would shut one off.
func (t *Town) openUp() error {
	for pass := 0; ; pass++ {
		shut, err := t.shutOff()
		switch {
		case err != nil || len(shut) == 0:
			return err
		case pass < 2:
			t.breakWalls(shut, [...]float64{6, 40}[pass])
		default:
			for _, h := range shut {
				t.drop(h, "other buildings or water shut it off from the streets")
			}
			t.houses = slices.DeleteFunc(t.houses, func(h *house) bool { return slices.Contains(shut, h) })
		}
	}
}

// shutOff builds the map, and lists the houses that are not joined to most of the others.
func (t *Town) shutOff() (shut []*house, err error) {
	m := *t.ground
	for _, h := range t.houses {
		m.Buildings = append(m.Buildings, h.build())
	}
	m.Furnish()
	if len(t.houses) == 0 {
		return nil, nil
	}
	if err := m.Prepare(); err != nil {
		return nil, err
	}
	graph := nav.Build(&m)
	most := 0
	door := func(h *house) geom.Pos { return h.built.Floors[0].Place.At }
	for i := 0; i < len(t.houses) && 2*most < len(t.houses); i++ {
		apart := slices.DeleteFunc(slices.Clone(t.houses), func(h *house) bool {
			return len(h.built.Exits) > 0 && graph.Connected(door(t.houses[i]), door(h))
		})
		joined := len(t.houses) - len(apart)
		if joined > most || i == 0 {
			shut, most = apart, joined
		}
	}
	return shut, nil
}

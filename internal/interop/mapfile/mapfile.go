// Package mapfile writes a map as Lua, in the form that an instructor would type: one line for each thing on the map.
// The importer and the generator both write their maps with it.
package mapfile

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/format/luatext"
	"hotwash/internal/model/terrain"
)

// Map is the content of a map's file.
type Map struct {
	Name, Credit string
	// Preface holds the lines of the comment at the top of the file.
	Preface   []string
	Size      geom.Vec
	Origin    terrain.LatLon
	Places    []Place
	Shapes    []Shape
	Buildings []Building
	Elevation *terrain.Elevation
}

// Place is a named point, or a village if it has a radius.
type Place struct {
	Name    string
	At      geom.Vec
	RadiusM float64
}

// Shape is a line or an area. A field that is zero is left out of the file, and so takes its default value.
type Shape struct {
	Feature terrain.Feature
	Name    string
	Points  []geom.Vec
	// HeightM is a depth for a stream or a ditch.
	WidthM, HeightM float64
	Gates           []geom.Vec
	Holes           []geom.Polygon
	Sea             bool
}

// Building is a rectangle, unless it has an outline.
type Building struct {
	Name           string
	Number, Floors int
	At, Size       geom.Vec
	FacingDeg      float64
	Outline        geom.Polygon
	Courtyards     []geom.Polygon
	// Note is a comment for the end of the building's line.
	Note string
}

// Tenths rounds a point to ten centimetres, which is all that a map needs.
func Tenths(p geom.Vec) geom.Vec { return geom.V(geom.Round(p.X, 1), geom.Round(p.Y, 1)) }

// kindOrder is the order in which the shapes are written. Of two fields that overlap, the later one counts.
var kindOrder = slices.Concat(
	terrain.PatchFeatures,
	[]terrain.Feature{terrain.FeatureTrees, terrain.FeatureWater, terrain.FeatureRoad},
	terrain.LineFeatures,
	[]terrain.Feature{terrain.FeatureWall},
)

// Write writes the file.
func (m *Map) Write(w io.Writer) error {
	out := bufio.NewWriter(w)
	line := func(format string, args ...any) { _, _ = fmt.Fprintf(out, format+"\n", args...) } // Flush has any error

	for _, words := range m.Preface {
		line("-- %s", words)
	}
	line(
		"-- Distances are metres east and north of the south-west corner. Rooms, doors and stairs are made as it loads.\n",
	)
	line("map %s {", luatext.Quote(m.Name))
	line("  size = %s,", luatext.Point(m.Size))
	line("  origin = { lat = %s, lon = %s },", luatext.Number(m.Origin.Lat), luatext.Number(m.Origin.Lon))
	if m.Credit != "" {
		line("  credit = %s,", luatext.Quote(m.Credit))
	}

	section := func(lines []string) {
		if len(lines) > 0 {
			line("\n  %s", strings.Join(lines, "\n  "))
		}
	}
	section(eachLua(m.Places))
	for _, kind := range kindOrder {
		section(eachLua(slices.DeleteFunc(slices.Clone(m.Shapes), func(s Shape) bool { return s.Feature != kind })))
	}
	section(eachLua(m.Buildings))
	section(elevationLua(m.Elevation))
	line("}")
	return out.Flush()
}

func eachLua[T interface{ lua() string }](all []T) (lines []string) {
	for _, one := range all {
		lines = append(lines, one.lua())
	}
	return lines
}

// call writes an entry such as: road "High Street" { ... },
func call(function, name string, fields []string) string {
	if name != "" {
		function += " " + luatext.Quote(name)
	}
	return function + " { " + strings.Join(fields, ", ") + " },"
}

func field(key string, n float64) string { return key + " = " + luatext.Number(n) }

func rings(key string, all []geom.Polygon) string {
	var each []string
	for _, ring := range all {
		each = append(each, "{ "+luatext.Points(ring)+" }")
	}
	return key + " = { " + strings.Join(each, ", ") + " }"
}

func (p Place) lua() string {
	at := "at = " + luatext.Point(p.At)
	if p.RadiusM > 0 {
		return call("village", p.Name, []string{at, field("radius", p.RadiusM)})
	}
	return call("point", p.Name, []string{at})
}

func (s Shape) lua() string {
	fields := []string{luatext.Points(s.Points)}
	if s.WidthM > 0 {
		fields = append(fields, field("width", s.WidthM))
	}
	if s.HeightM > 0 && s.Feature.Traits().Sunken {
		fields = append(fields, field("depth", s.HeightM))
	} else if s.HeightM > 0 {
		fields = append(fields, field("height", s.HeightM))
	}
	if s.Gates != nil {
		fields = append(fields, "gates = { "+luatext.Points(s.Gates)+" }")
	}
	if len(s.Holes) > 0 {
		fields = append(fields, rings("holes", s.Holes))
	}
	if s.Sea {
		fields = append(fields, "sea = true")
	}
	return call(string(s.Feature), s.Name, fields)
}

func (b Building) lua() string {
	var fields []string
	if b.Name == "" && b.Number > 0 {
		fields = append(fields, field("number", float64(b.Number)))
	}
	fields = append(fields, field("floors", float64(b.Floors)))
	if b.Outline == nil {
		fields = append(
			fields,
			"at = "+luatext.Point(b.At),
			"size = "+luatext.Point(b.Size),
			field("facing", b.FacingDeg),
		)
	} else {
		fields = append(fields, "outline = { "+luatext.Points(b.Outline)+" }")
	}
	if len(b.Courtyards) > 0 {
		fields = append(fields, rings("courtyards", b.Courtyards))
	}
	entry := call("building", b.Name, fields)
	if b.Note != "" {
		entry += " -- " + b.Note
	}
	return entry
}

func elevationLua(e *terrain.Elevation) []string {
	if e == nil {
		return nil
	}
	lines := []string{"elevation {", "  " + field("spacing", e.SpacingM) + ","}
	for _, row := range slices.Backward(e.Rows) {
		heights := make([]string, len(row))
		for i, h := range row {
			heights[i] = strconv.FormatFloat(float64(h), 'f', -1, 32)
		}
		lines = append(lines, "  { "+strings.Join(heights, ", ")+" },")
	}
	return append(lines, "},")
}

// NumberBuildings numbers the unnamed buildings in reading order: in bands from north to south, and from west to east
// within each band. So neighbours have close numbers, which do not depend on the order of the source data.
func (m *Map) NumberBuildings() {
	const bandM = 100
	band := func(b Building) int { return int((m.Size.Y - b.At.Y) / bandM) }
	slices.SortStableFunc(m.Buildings, func(a, b Building) int {
		return cmp.Or(cmp.Compare(band(a), band(b)), cmp.Compare(a.At.X, b.At.X), cmp.Compare(a.At.Y, b.At.Y))
	})

	taken := map[string]bool{}
	for _, b := range m.Buildings {
		taken[text.Key(b.Name)] = true
	}
	number := 0
	for i := range m.Buildings {
		if m.Buildings[i].Name != "" {
			continue
		}
		number++
		for taken[text.Key(terrain.NumberedName(number))] {
			number++
		}
		m.Buildings[i].Number = number
	}
}

// Summary says what a map holds.
type Summary struct {
	Name string     `json:"name"`
	Size [2]float64 `json:"size"`
	// Features counts the map's entries by kind.
	Features map[terrain.Feature]int `json:"features"`
}

// Summary counts what the map holds.
func (m *Map) Summary() Summary {
	s := Summary{Name: m.Name, Size: [2]float64{m.Size.X, m.Size.Y}, Features: map[terrain.Feature]int{}}
	for _, shape := range m.Shapes {
		s.Features[shape.Feature]++
	}
	if len(m.Buildings) > 0 {
		s.Features[terrain.FeatureBuilding] = len(m.Buildings)
	}
	return s
}

// String words the summary as a sentence.
func (s Summary) String() string {
	var counts []string
	for _, kind := range slices.Sorted(maps.Keys(s.Features)) {
		counts = append(counts, kind.Counted(s.Features[kind]))
	}
	return fmt.Sprintf(
		"A map of %g by %g m, with %s.\n",
		s.Size[0],
		s.Size[1],
		cmp.Or(text.List(counts, "and"), "nothing on it"),
	)
}

package osm

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"hotwash/internal/format/luatext"
	"hotwash/internal/model/terrain"
)

// luaFile writes lines. Flush has the first error.
type luaFile struct{ *bufio.Writer }

func (f luaFile) line(format string, args ...any) { _, _ = fmt.Fprintf(f, format+"\n", args...) }

// Write writes the map's file, a line for each thing on it.
func (t *Town) Write(w io.Writer) error {
	out := luaFile{bufio.NewWriter(w)}
	m := t.ground
	out.line("-- %s. Whoever shares this file must keep that credit.", m.Credit)
	out.line("-- Rooms, doors, windows and stairs are generated as it loads.\n")
	out.line("map %s {", luatext.Quote(m.Name))
	out.line("  size = %s,", luatext.Point(m.Size))
	out.line("  origin = { lat = %s, lon = %s },", luatext.Number(m.Origin.Lat), luatext.Number(m.Origin.Lon))
	out.line("  credit = %s,\n", luatext.Quote(m.Credit))

	inland := len(m.Waters) - t.seas
	for _, outline := range m.Waters[:inland] {
		out.line("  water { %s },", luatext.Points(outline))
	}
	for _, outline := range m.Waters[inland:] {
		out.line("  water { %s, sea = true },", luatext.Points(outline))
	}
	for _, outline := range m.Woods {
		out.line("  trees { %s },", luatext.Points(outline))
	}
	for _, r := range m.Roads {
		out.line("  road { %s, width = %g },", luatext.Points(r.Path), r.Width)
	}
	for _, wall := range m.Walls {
		out.line("  wall { %s, height = %g },", luatext.Points(wall.Path), wall.Height)
	}
	for _, h := range t.houses {
		out.line("  %s", h.lua())
	}
	if m.Elevation != nil {
		out.elevation(m.Elevation)
	}
	out.line("}")
	return out.Flush()
}

func (f luaFile) elevation(e *terrain.Elevation) {
	f.line("\n  elevation {\n    spacing = %g,", e.SpacingM)
	for _, row := range slices.Backward(e.Rows) {
		var heights []string
		for _, h := range row {
			heights = append(heights, strconv.FormatFloat(float64(h), 'f', -1, 32))
		}
		f.line("    { %s },", strings.Join(heights, ", "))
	}
	f.line("  },")
}

func (h *house) lua() string {
	text := "building "
	if h.name != "" {
		text += luatext.Quote(h.name) + " "
	}
	text += fmt.Sprintf("{ floors = %d, outline = { %s }", h.floors, luatext.Points(h.outline))
	var yards []string
	for _, g := range h.courtyards {
		yards = append(yards, "{ "+luatext.Points(g)+" }")
	}
	if yards != nil {
		text += ", courtyards = { " + strings.Join(yards, ", ") + " }"
	}
	return strings.TrimSuffix(text+" }, -- "+h.id+", "+h.local, ", ")
}

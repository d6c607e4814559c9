package osm

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"hotwash/internal/format/luatext"
)

// Write writes the map's file, a line for each thing on it.
func (t *Town) Write(w io.Writer) error {
	out := bufio.NewWriter(w)
	m := t.ground
	line := func(format string, args ...any) {
		_, _ = fmt.Fprintf(out, format+"\n", args...)
	} // Flush has the first error
	line("-- %s. Whoever shares this file must keep that credit.\n-- Rooms, doors, windows and stairs are generated as it loads.\n", m.Credit)
	line("map %s {\n  size = %s,", luatext.Quote(m.Name), luatext.Point(m.Size))
	line("  origin = { lat = %s, lon = %s },\n  credit = %s,\n", luatext.Number(m.Origin.Lat), luatext.Number(m.Origin.Lon), luatext.Quote(m.Credit))
	for i, g := range m.Waters {
		line("  water { %s%s },", luatext.Points(g), map[bool]string{true: ", sea = true"}[i >= len(m.Waters)-t.seas])
	}
	for _, g := range m.Woods {
		line("  trees { %s },", luatext.Points(g))
	}
	for _, r := range m.Roads {
		line("  road { %s, width = %g },", luatext.Points(r.Path), r.Width)
	}
	for _, wall := range m.Walls {
		line("  wall { %s, height = %g },", luatext.Points(wall.Path), wall.Height)
	}
	for _, h := range t.houses {
		line("  %s", h.lua())
	}
	if e := m.Elevation; e != nil {
		line("\n  elevation {\n    spacing = %g,", e.SpacingM)
		for _, row := range slices.Backward(e.Rows) {
			var heights []string
			for _, h := range row {
				heights = append(heights, strconv.FormatFloat(float64(h), 'f', -1, 32))
			}
			line("    { %s },", strings.Join(heights, ", "))
		}
		line("  },")
	}
	line("}")
	return out.Flush()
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

package missions

import (
	"slices"
	"strings"

	"hotwash/internal/format/luatext"
	"hotwash/internal/model/order"
)

// WriteMatrix returns a plan as a mission writes one. Its points go by their coordinates, as a graphic would be on the
// map for both sides to see.
func WriteMatrix(m order.Matrix, indent string) string {
	m = m.Clone()
	slices.SortFunc(m.Graphics, func(a, b order.Graphic) int { return len(b.Name) - len(a.Name) }) // so 12 before 1
	var pairs []string
	for _, point := range m.Graphics {
		pairs = append(pairs, point.Name, point.Where)
	}
	inline := strings.NewReplacer(pairs...)
	m.Graphics = nil

	source := "matrix {\n"
	for _, row := range m.Cells() {
		for i, cell := range row {
			row[i] = luatext.Quote(inline.Replace(cell))
		}
		source += indent + "  { " + strings.Join(row, ", ") + " },\n"
	}
	return source + indent + "}"
}

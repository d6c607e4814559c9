// Package luatext writes values as Lua source, and finds the position of each value in a Lua file, so that one value
// can be edited while the rest of the file stays as it was written.
package luatext

import (
	"fmt"
	"strconv"
	"strings"

	"hotwash/internal/base/geom"
)

// Quote returns text as a Lua string literal.
func Quote(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case r < ' ' || r == 0x7f:
			fmt.Fprintf(&out, `\%03d`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}

// Number writes a number with no more figures than it needs.
func Number(n float64) string { return strconv.FormatFloat(n+0, 'f', -1, 64) }

// Point writes { x, y }.
func Point(p geom.Vec) string { return "{ " + Number(p.X) + ", " + Number(p.Y) + " }" }

// Points writes some points with commas between them.
func Points(all []geom.Vec) string {
	texts := make([]string, len(all))
	for i, p := range all {
		texts[i] = Point(p)
	}
	return strings.Join(texts, ", ")
}

// Package luatext writes values as Lua, and finds where each is in a Lua file, so that one can be changed and the rest
// left as it was written.
package luatext

import (
	"fmt"
	"strconv"
	"strings"

	"hotwash/internal/base/geom"
)

// Quote writes any text as a string.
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

package luatext

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func FuzzParse(f *testing.F) {
	f.Add(
		"local a = map 'x' { size = { 1, -2.5e1 }, [3] = [==[ } ]==], --[[ } ]]\n run = function(g) g:radio(\"a\\\"\", 2) if x then end end; }",
	)
	f.Fuzz(func(t *testing.T, text string) {
		file := Parse(text)
		var visit func(parent, n *Node)
		visit = func(parent, n *Node) {
			require.Len(t, file.Apply(Replace(n, "0")), len(text)-len(file.Source(n))+1)
			if parent != nil {
				require.LessOrEqual(t, len(file.Apply(file.Remove(parent, n))), len(text))
			}
			if n.Holds() {
				require.Contains(t, file.Apply(file.Add(n, "added", true)...), "added")
			}
			for _, item := range n.Items[:min(len(n.Items), 20)] {
				visit(n, item)
			}
		}
		for _, n := range file.Calls[:min(len(file.Calls), 20)] {
			visit(nil, n)
		}
		if utf8.ValidString(text) {
			assert.Equal(t, text, Parse("x = " + Quote(text)).Locals["x"].Text)
		}
	})
}

package stl

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func FuzzRead(f *testing.F) {
	f.Add(
		[]byte(
			"solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid a\n",
		),
	)
	f.Add(slices.Concat(make([]byte, 80), []byte{1, 0, 0, 0}, make([]byte, 50)))
	f.Fuzz(func(t *testing.T, data []byte) {
		triangles, _ := Read(data)
		assert.LessOrEqual(t, len(triangles), len(data)/9, "a count in the file cannot make more than the file holds")
	})
}

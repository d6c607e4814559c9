package mgrs

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"hotwash/internal/base/geom"
)

func FuzzParse(f *testing.F) {
	grid := At(47.5, 8.2)
	f.Add(grid.Reference(geom.V(120, 80)))
	f.Add("1234 5678")
	f.Fuzz(func(t *testing.T, text string) {
		if p, isReference := grid.Parse(text, geom.Box{Max: geom.V(400, 400)}); isReference {
			assert.False(t, math.IsNaN(p.X+p.Y))
		}
	})
}

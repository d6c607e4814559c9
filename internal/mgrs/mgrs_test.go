package mgrs

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"hotwash/internal/geom"
)

// The expected values are from PROJ 9.8: the corner, and the end of a geodesic to 1,500 m east and 1,000 m north of it.
func TestTheGridIsUTMToAMetre(t *testing.T) {
	for _, c := range []struct {
		lat, lon    float64
		corner, far geom.Vec
	}{
		{47.21, 8.35, geom.V(450777.4, 5228706.0), geom.V(452285.1, 5229693.1)},
		{57.62, -7.48, geom.V(590791.3, 6387422.0), geom.V(592268.0, 6388455.1)},
		{-33.8568, 151.2153, geom.V(334900.6, 6252288.8), geom.V(336382.9, 6253314.6)},
	} {
		g := At(c.lat, c.lon)
		assert.Less(t, g.ToGrid(geom.Vec{}).Dist(c.corner), 1.0)
		assert.Less(t, g.ToGrid(geom.V(1500, 1000)).Dist(c.far), 1.0)
	}
}

func TestLandmarksHaveTheirKnownSquares(t *testing.T) {
	washington, sydney := At(38.8895, -77.0352), At(-33.8568, 151.2153)
	assert.Equal(t, "18S UJ 2348 0648", washington.Square(geom.Vec{})+" "+washington.Reference(geom.Vec{}))
	assert.Equal(t, "56H LH 3490 5228", sydney.Square(geom.Vec{})+" "+sydney.Reference(geom.Vec{}))
}

func TestAReferenceIsReadInAnyUsualForm(t *testing.T) {
	g, want := At(38.8895, -77.0352), geom.V(415, 230)
	assert.Equal(t, "2390 0670", g.Reference(want))
	for text, withinM := range map[string]float64{"grid 2390 0670": 8, "23900670": 8, "18S UJ 2390 0670": 8, "uj23900670": 8, "GR 239 067": 71} {
		got, ok := g.Parse(text, geom.V(300, 200))
		assert.True(t, ok && got.Within(want, withinM), "%s gave %v", text, got)
	}
	for _, text := range []string{"2390 0670", "grid 2390067", "17S UJ 23900670", "UK 23900670", "grid"} {
		_, ok := g.Parse(text, geom.V(300, 200))
		assert.False(t, ok, text)
	}
}

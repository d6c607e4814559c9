package mgrs

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"hotwash/internal/base/geom"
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
	washington := At(38.8895, -77.0352)
	sydney := At(-33.8568, 151.2153)
	assert.Equal(t, "18S UJ 2348 0648", washington.Square(geom.Vec{})+" "+washington.Reference(geom.Vec{}))
	assert.Equal(t, "56H LH 3490 5228", sydney.Square(geom.Vec{})+" "+sydney.Reference(geom.Vec{}))
}

func TestAReferenceIsReadInAnyUsualForm(t *testing.T) {
	g := At(38.8895, -77.0352)
	want := geom.V(415, 230)
	assert.Equal(t, "2390 0670", g.Reference(want))
	cases := map[string]float64{
		"grid 2390 0670":   8,
		"23900670":         8,
		"18S UJ 2390 0670": 8,
		"uj23900670":       8,
		"GR 239 067":       71,
	}
	for text, withinM := range cases {
		got, ok := g.Parse(text, geom.Box{Max: geom.V(600, 400)})
		assert.True(t, ok && got.Within(want, withinM), "%s gave %v", text, got)
	}
	for _, text := range []string{"grid 2390067", "17S UJ 23900670", "UK 23900670", "grid"} {
		_, ok := g.Parse(text, geom.Box{Max: geom.V(600, 400)})
		assert.False(t, ok, text)
	}
}

// The references are those that npm's mgrs 2.2.0 gives for the points.
func TestAReferenceIsReadAcrossAZonesEdgeAndInTheWiderZones(t *testing.T) {
	for _, c := range []struct {
		corner, point [2]float64
		reference     string
	}{
		{[2]float64{45.1, 5.995}, [2]float64{45.105, 6.005}, "32TKQ6437998979"},
		{[2]float64{60.39, 5.31}, [2]float64{60.395, 5.32}, "32VKN9726101066"},
		{[2]float64{78.22, 15.6}, [2]float64{78.225, 15.63}, "33XWG1435183557"},
		{[2]float64{47.995, 8.3}, [2]float64{48.005, 8.31}, "32UMU4853417086"},
		{[2]float64{-33.9, 149.995}, [2]float64{-33.895, 150.005}, "56HKH2303045446"},
		{[2]float64{63.995, 5.5}, [2]float64{64.004, 5.51}, "31WFL2272799876"},
	} {
		g := At(c.corner[0], c.corner[1])
		got, ok := g.Parse(c.reference, geom.Box{Max: geom.V(2000, 2000)})
		assert.True(t, ok, c.reference)
		assert.Less(t, got.Dist(g.FromEarth(c.point[0], c.point[1])), 3.0, c.reference)
	}
}

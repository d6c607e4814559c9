package geom

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestPortableMathsAgreesWithTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float64Range(-50, 50).Draw(t, "x")
		y := rapid.Float64Range(0.01, 50).Draw(t, "y")
		require.InDelta(t, math.Sin(x), Sin(x), 1e-13)
		require.InDelta(t, math.Cos(x), Cos(x), 1e-13)
		require.InDelta(t, math.Atan2(y, x), Atan2(y, x), 1e-13)
		require.InDelta(t, math.Atan2(x, y), Atan2(x, y), 1e-13)
		require.InDelta(t, math.Log(y), Log(y), 1e-13)
		require.InEpsilon(t, math.Exp(x), Exp(x), 1e-13)
		require.InEpsilon(t, math.Pow(y, x), Pow(y, x), 1e-12)
	})
	assert.InDelta(t, 1024, Pow(2, 10), 0)
	assert.InDelta(t, -27, Pow(-3, 3), 0)
}

func TestHeadingsRunClockwiseFromNorth(t *testing.T) {
	assert.InDelta(t, 90, V(1, 0).Heading(), 1e-9)
	assert.InDelta(t, 225, V(-1, -1).Heading(), 1e-9)
	assert.Equal(t, "north-west", V(-1, 1).Compass())
	assert.Equal(t, V(10, 18), Axes{V(10, 20), Dir(90)}.ToMap(V(2, 0)).Round())
}

func TestAPathMayRepeatAPoint(t *testing.T) {
	p := Path{V(1, 1), V(1, 1), V(5, 1), V(5, 1)}
	assert.Equal(t, []Vec{V(1, 1), V(1, 1), V(3, 1), V(5, 1)}, []Vec{p.At(-3), p.At(0), p.At(2), p.At(9)})
	assert.Equal(t, V(3, 1), p.From(V(3, 7))[0])
}

func TestAGridWalkVisitsEachCellThatASegmentTouches(t *testing.T) {
	var cells [][2]int
	for walk, more := NewGridWalk(V(0.5, 0.2), V(2.5, 1.2)), true; more; more = walk.Next() {
		cells = append(cells, [2]int{walk.X, walk.Y})
	}
	assert.Equal(t, [][2]int{{0, 0}, {1, 0}, {2, 0}, {2, 1}}, cells)
}

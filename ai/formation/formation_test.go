package formation

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

func offsets(f event.Formation, n int) (all [][2]float64) {
	for i := range n {
		at := Offset(f, i, n).Round()
		all = append(all, [2]float64{at.X, at.Y})
	}
	return all
}

// The figures are those of DIS-Java-VRML's group behaviours.
func TestFivePeopleHaveThePublishedOffsets(t *testing.T) {
	assert.ElementsMatch(t, [][2]float64{{-5, 0}, {-10, 5}, {-10, -5}, {-15, 10}, {-15, -10}}, offsets(event.Wedge, 5))
	assert.Equal(t, [][2]float64{{0, -5}, {0, -10}, {0, -15}, {0, -20}, {0, -25}}, offsets(event.Line, 5))
	assert.Equal(t, [][2]float64{{7.5, 0}, {2.5, 0}, {-2.5, 0}, {-7.5, 0}, {-12.5, 0}}, offsets(event.Column, 5))
}

func TestAnySizeKeepsItsInterval(t *testing.T) {
	for _, f := range []event.Formation{event.Wedge, event.Line, event.Column} {
		for n := 1; n <= 40; n++ {
			for i := range n {
				for j := range i {
					assert.GreaterOrEqual(t, Offset(f, i, n).Dist(Offset(f, j, n)), 5.0, "%s of %d", f, n)
				}
			}
		}
	}
	assert.Equal(t, geom.V(-20, 15), Offset(event.Wedge, 5, 7))
}

func TestTwoHoldWhileThreeAdvanceTwentyMetresAndThenCatchUp(t *testing.T) {
	at := func(distM float64) (all []float64) {
		for i := range 5 {
			all = append(all, Bounded(Covers(i, 5), distM))
		}
		return all
	}
	assert.Equal(t, []float64{0, 0, 20, 20, 20}, at(20))
	assert.Equal(t, []float64{20, 20, 20, 20, 20}, at(40))
	assert.Equal(t, []float64{20, 20, 30, 30, 30}, at(50))
}

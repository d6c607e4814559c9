package nav

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
)

// across returns a field that a line cuts in two at x = 200, with any gates at those distances north.
func across(f terrain.Feature, gates ...float64) *terrain.Map {
	line := terrain.NewLine(f, geom.Path{{X: 200}, {X: 200, Y: 400}})
	for _, y := range gates {
		line.Gates = append(line.Gates, geom.V(200, y))
	}
	return &terrain.Map{Size: geom.V(400, 400), Lines: []terrain.Line{line}}
}

// crossingOf returns how far north a path is as it crosses x = 200.
func crossingOf(path geom.Path) float64 {
	for leg := range path.Legs() {
		if share, crossed := leg.Crosses(geom.Segment{A: geom.V(200, 0), B: geom.V(200, 400)}); crossed {
			return leg.A.Lerp(leg.B, share).Y
		}
	}
	return -1
}

func TestAManTakesAGateOrABridgeThatIsNearAndOtherwiseGoesStraightOver(t *testing.T) {
	crossing := func(m *terrain.Map) float64 {
		return crossingOf(Build(prepared(t, m)).NewFinder().Find(ground(100, 100), ground(300, 100), nil).Path())
	}
	assert.InDelta(t, 120, crossing(across(terrain.FeatureHedge, 120)), 3)
	assert.InDelta(t, 100, crossing(across(terrain.FeatureHedge, 350)), 15)

	for bridgeY, want := range map[float64]float64{120: 120, 350: 100} {
		stream := across(terrain.FeatureStream)
		stream.Roads = []terrain.Road{{Path: geom.Path{{X: 190, Y: bridgeY}, {X: 210, Y: bridgeY}}, Width: 5}}
		assert.InDelta(t, want, crossing(stream), 10)
	}
	assert.InDelta(t, -1, crossing(across(terrain.FeatureCliff)), 0)
}

func TestWheelsNeedAGateWhereTracksGoThrough(t *testing.T) {
	drive := func(m *terrain.Map, by terrain.Mobility) geom.Path {
		return Build(prepared(t, m)).NewFinder().Drive(by, geom.Path{{X: 100, Y: 100}, {X: 300, Y: 100}}, nil)
	}
	assert.Nil(t, drive(across(terrain.FeatureHedge), terrain.Wheels))
	assert.InDelta(t, 350, crossingOf(drive(across(terrain.FeatureHedge, 350), terrain.Wheels)), 3)
	assert.InDelta(t, 100, crossingOf(drive(across(terrain.FeatureHedge, 350), terrain.Tracks)), 15)
}

func TestAVehicleKeepsToARoadWhereverItLies(t *testing.T) {
	for x := 384.0; x <= 400; x += 4 {
		road := geom.Path{{X: 50, Y: 48}, {X: x, Y: 48}, {X: x, Y: 400}}
		m := prepared(t, &terrain.Map{Size: geom.V(500, 500), Roads: []terrain.Road{{Path: road, Width: 6}}})
		way := Build(m).NewFinder().Drive(terrain.Wheels, geom.Path{road[0], road[2]}, nil)
		assert.InDelta(t, road.Len(), way.Len(), 15, x)
	}
}

func TestARouteGoesRoundAMarshUnlessThatIsFurtherThanItIsWorth(t *testing.T) {
	for halfWidthM, wades := range map[float64]bool{40: false, 450: true} {
		marsh := geom.Box{Min: geom.V(170, 500-halfWidthM), Max: geom.V(230, 500+halfWidthM)}
		m := &terrain.Map{Size: geom.V(400, 1000)}
		m.Patches = []terrain.Patch{{Feature: terrain.FeatureMarsh, Outline: marsh.Polygon()}}
		route := Build(prepared(t, m)).NewFinder().Find(ground(50, 500), ground(350, 500), nil)
		assert.Equal(t, wades, slices.ContainsFunc(slices.Collect(route.Path().Legs()), marsh.Grow(-5).Meets))
	}
}

func TestARouteKeepsBehindAHedgeOnlyWhenThereIsAnEnemy(t *testing.T) {
	hedge := terrain.NewLine(terrain.FeatureHedge, geom.Path{{X: 50, Y: 125}, {X: 350, Y: 125}})
	graph := Build(prepared(t, &terrain.Map{Size: geom.V(400, 400), Lines: []terrain.Line{hedge}}))
	enemy := []terrain.Threat{{At: geom.V(200, 280), RangeM: 350}}
	from, to := ground(30, 140), ground(370, 140)
	assert.Len(t, graph.NewFinder().Find(from, to, nil), 2)

	route := graph.NewFinder().Find(from, to, enemy)
	assert.Less(t, crossingOf(route.Path()), 125.0)
	assert.Equal(t, []terrain.Feature{terrain.FeatureHedge}, graph.Screens(route, enemy))
}

func TestABreachRemakesOnlyItsOwnTilesAndAgreesWithAWholeNewGraph(t *testing.T) {
	walls := func() []terrain.Wall { return []terrain.Wall{{Path: geom.Path{{X: 190}, {X: 200, Y: 640}}, Height: 3}} }
	before := Build(prepared(t, &terrain.Map{Size: geom.V(640, 640), Walls: walls()}))
	dice := rand.New(rand.NewPCG(1, 1))
	for range 8 {
		breached := before.Map().Breached(walls()[0].Path.At(20+600*dice.Float64()), 2)
		after := before.Breached(breached)
		afresh := Build(prepared(t, &terrain.Map{Size: breached.Size, Walls: breached.Walls}))

		from, to := ground(100, 640*dice.Float64()), ground(300, 640*dice.Float64())
		require.Nil(t, before.NewFinder().Find(from, to, nil), "the old graph is as it was")
		want := afresh.NewFinder().Find(from, to, nil)
		require.NotNil(t, want)
		assert.InDelta(t, want.Path().Len(), after.NewFinder().Find(from, to, nil).Path().Len(), 0.01)

		remade := 0
		for i, tile := range after.outdoors[0].tiles {
			if tile != before.outdoors[0].tiles[i] {
				remade++
			}
		}
		assert.LessOrEqual(t, remade, 4)
	}
}

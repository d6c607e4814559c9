package nav

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
)

func prepared(t require.TestingT, m *terrain.Map) *terrain.Map {
	m.Furnish()
	require.NoError(t, m.Prepare())
	return m
}

func ground(x, y float64) geom.Pos { return geom.V(x, y).On(geom.Ground) }

func TestEveryRoomOfAnyBuildingHasARouteThatMeetsNoWall(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := geom.V(rapid.Float64Range(2.5, 50).Draw(t, "width"), rapid.Float64Range(2.5, 30).Draw(t, "depth"))
		b := terrain.NewBuilding(
			"",
			geom.V(50, 50),
			size,
			rapid.Float64Range(0, 360).Draw(t, "facing"),
			rapid.IntRange(1, 4).Draw(t, "floors"),
		)
		fence := geom.Segment{A: geom.V(5, 12), B: geom.V(rapid.Float64Range(20, 95).Draw(t, "fence"), 15)}
		m := prepared(t, &terrain.Map{
			Size:      geom.V(100, 100),
			Buildings: []*terrain.Building{b},
			Walls:     []terrain.Wall{{Path: geom.Path{fence.A, fence.B}, Height: 2}},
		})
		finder := Build(m).NewFinder()
		for _, r := range m.Rooms() {
			route := finder.Find(ground(15, 5), r.Place.At, nil)
			require.NotNil(t, route, "%s on floor %d", r.Name, r.Floor.Level)
			require.Equal(t, r.Place.At, route[len(route)-1].Pos)
			for i, to := range route[1:] {
				walls := append(slices.Collect(b.Outline.Edges()), fence)
				if to.Via != nil {
					require.ElementsMatch(t, to.Via.Ends[:], []geom.Pos{route[i].Pos, to.Pos})
					continue
				}
				if room := m.RoomAt(to.Pos); room != nil {
					walls = slices.Collect(room.Outline.Edges())
				}
				require.Equal(t, route[i].Surface, to.Surface)
				for _, wall := range walls {
					_, crossed := geom.Segment{A: route[i].Vec, B: to.Vec}.Crosses(wall)
					require.False(t, crossed)
				}
			}
		}
	})
}

func TestARoadBridgesWaterButMakesNoGapInAWall(t *testing.T) {
	river := []geom.Polygon{{{X: 40}, {X: 50}, {X: 50, Y: 100}, {X: 40, Y: 100}}}
	road := []terrain.Road{{Path: geom.Path{{Y: 80}, {X: 100, Y: 80}}, Width: 5}}
	wall := []terrain.Wall{{Path: geom.Path{{X: 45}, {X: 45, Y: 100}}, Height: 2}}
	find := func(m *terrain.Map) Route {
		m.Size = geom.V(100, 100)
		return Build(prepared(t, m)).NewFinder().Find(ground(10, 20), ground(80, 20), nil)
	}
	assert.Nil(t, find(&terrain.Map{Waters: river}))
	assert.Nil(t, find(&terrain.Map{Walls: wall, Roads: road}))
	// Up to the near edge of the bridge, across, and down again: 2 × √(30² + 58²) + 10.
	assert.InDelta(t, 140.6, find(&terrain.Map{Waters: river, Roads: road}).Path().Len(), 7)
}

func TestARouteGoesRoundWhatAThreatCanSee(t *testing.T) {
	m := prepared(t, &terrain.Map{
		Size:  geom.V(300, 200),
		Walls: []terrain.Wall{{Path: geom.Path{{X: 40, Y: 60}, {X: 260, Y: 60}}, Height: 3}},
	})
	finder := Build(m).NewFinder()
	threats := []terrain.Threat{{At: geom.V(150, 140), RangeM: 350}}
	direct := finder.Find(ground(20, 80), ground(280, 80), nil)
	covered := finder.Find(ground(20, 80), ground(280, 80), threats)
	assert.InDelta(t, 260, finder.Exposed(direct, threats), 1)
	assert.Less(t, finder.Exposed(covered, threats), 100.0)
	assert.Less(t, covered.Path().At(covered.Path().Len()/2).Y, 60.0, "it runs behind the wall")
}

func TestCoverIsOnTheSideAwayFromTheThreat(t *testing.T) {
	g := Build(prepared(t, &terrain.Map{
		Size:  geom.V(100, 100),
		Walls: []terrain.Wall{{Path: geom.Path{{X: 40, Y: 50}, {X: 60, Y: 50}}, Height: 1}},
	}))
	for _, threat := range []geom.Vec{{X: 50, Y: 90}, {X: 50, Y: 10}} {
		spots := g.CoverFrom(threat, geom.V(50, 50), 5)
		assert.NotEmpty(t, spots)
		for _, c := range spots {
			assert.NotEqual(t, threat.Y > 50, c.Y > 50)
		}
	}
	assert.Empty(t,
		g.CoverFrom(geom.V(95, 50), geom.V(50, 50), 5),
		"a wall gives no cover along its length",
	)
}

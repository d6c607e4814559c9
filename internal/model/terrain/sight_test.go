package terrain

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

func testMap(t *testing.T) *Map {
	house := NewBuilding("House", geom.V(100, 200), geom.V(6, 6), 0, 2)
	for _, f := range house.Floors {
		f.Windows = []geom.Vec{{X: 103, Y: 200}}
	}
	described := &Map{
		Size:      geom.V(300, 300),
		Hills:     []Hill{{At: geom.V(100, 50), Radius: 40, Height: 8}},
		Walls:     []Wall{{Path: geom.Path{{X: 100, Y: 110}, {X: 100, Y: 130}}, Height: 1}},
		Woods:     []geom.Polygon{geom.Box{Min: geom.V(100, 140), Max: geom.V(160, 160)}.Polygon()},
		Buildings: []*Building{house},
	}
	described.Furnish()
	stored, err := json.Marshal(described) // as a recording keeps it
	require.NoError(t, err)
	m := &Map{}
	require.NoError(t, json.Unmarshal(stored, m))
	require.NoError(t, m.Prepare())
	return m
}

func TestAHillIsARaisedCosine(t *testing.T) {
	m := testMap(t)
	for x, height := range map[float64]float64{100: 8, 120: 4, 110: 6.83, 140: 0, 200: 0} {
		assert.InDelta(t, height, m.Height(geom.V(x, 50)), 0.01)
	}
}

func TestSightOutdoors(t *testing.T) {
	m := testMap(t)
	body := func(x, y float64, s event.Stance) Body { return m.BodyAt(geom.V(x, y).On(geom.Ground), s) }
	sight := func(y, x0, x1 float64) float64 {
		return m.Sight(body(x0, y, event.Standing).Head(), body(x1, y, event.Standing).Head())
	}
	assert.InDelta(t, 1, sight(270, 20, 280), 0, "open ground")
	assert.Zero(t, sight(50, 20, 180), "a hill")
	assert.Zero(t, sight(200, 20, 180), "a house")
	assert.InDelta(t, 0.6, sight(150, 90, 114), 0.06, "14 m of 35 m of trees, from close by")
	assert.Zero(t, sight(150, 20, 114), "the same from the daylight beyond")
	assert.Zero(t, sight(150, 20, 140), "40 m of trees")
	shooter := body(150, 120, event.Standing).Head()
	for stance, shown := range map[event.Stance]float64{event.Standing: 0.7, event.Kneeling: 0.25, event.Prone: 0} {
		assert.InDelta(t, shown, m.Shown(shooter, body(99, 120, stance)), 1e-9, "%s behind a low wall", stance)
	}
}

func TestSightThroughAWindow(t *testing.T) {
	m := testMap(t)
	inside := func(floor geom.Surface, y float64, s event.Stance) Eye {
		return m.BodyAt(geom.V(102.4, y).On(floor), s).Head()
	}
	outside := m.EyeAt(geom.V(160, 200).On(geom.Ground), 1.6)
	for floor := geom.Surface(1); floor <= 2; floor++ {
		assert.Positive(t, m.Sight(outside, inside(floor, 200, event.Kneeling)))
		assert.Positive(t, m.Sight(inside(floor, 200, event.Kneeling), outside))
		assert.Zero(t, m.Sight(outside, inside(floor, 200, event.Prone)), "below the sill")
		assert.Zero(t, m.Sight(outside, inside(floor, 202, event.Standing)), "beside the window")
	}
	assert.Zero(t, m.Sight(inside(1, 200, event.Standing), inside(2, 200, event.Standing)), "through the ceiling")
}

func TestNoDoorIsGeneratedAgainstANeighbour(t *testing.T) {
	m := &Map{Size: geom.V(50, 50), Buildings: []*Building{
		NewBuilding("", geom.V(25, 20), geom.V(8, 8), 0, 1), NewBuilding("", geom.V(25, 28.5), geom.V(8, 8), 0, 1),
	}}
	m.Furnish()
	require.NoError(t, m.Prepare())
	for _, b := range m.Buildings {
		assert.Len(t, b.Exits, 2)
	}
}

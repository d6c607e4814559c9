package mapgen

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/testkit"
	"hotwash/missions"
	"hotwash/nav"
)

func luaOf(t *testing.T, kind Kind, sizeM float64, seed int64) string {
	made, err := Generate(kind, sizeM, seed)
	require.NoError(t, err)
	var lua strings.Builder
	require.NoError(t, made.Write(&lua))
	return lua.String()
}

func TestTheSameSeedGivesTheSameMapAndAnotherDoesNot(t *testing.T) {
	for _, kind := range Kinds {
		first := luaOf(t, kind, 600, 1)
		assert.Equal(t, first, luaOf(t, kind, 600, 1))
		assert.NotEqual(t, first, luaOf(t, kind, 600, 2))
	}
}

func TestAKindOrASizeThatCannotBeMadeIsRefused(t *testing.T) {
	_, err := Generate("forrest", 1000, 1)
	require.ErrorContains(t, err, "forest")
	for _, sizeM := range []float64{SmallestM - 1, terrain.MaxSizeM + 1} {
		_, err = Generate(Town, sizeM, 1)
		assert.ErrorContains(t, err, "300")
	}
}

func TestEveryKindOfCountryMakesSense(t *testing.T) {
	for _, kind := range Kinds {
		var facing, all int
		for seed := range int64(testkit.Cases(2, 6)) {
			m, err := missions.ReadMap("made.lua", luaOf(t, kind, float64(SmallestM+350*seed), seed))
			require.NoError(t, err)
			t.Log(kind, seed)
			checkWaterRunsDownhill(t, m)
			checkRoadsJoinTheHouses(t, m)
			facing += countFacingAStreet(m)
			all += len(m.Buildings)
		}
		assert.Greater(t, float64(facing), 0.7*float64(all), "the rest are sheds and barns")
	}
}

func checkWaterRunsDownhill(t *testing.T, m *terrain.Map) {
	const slackM = 0.5 // the heights are given only every few metres
	streams := 0
	for _, line := range m.Lines {
		if line.Feature != terrain.FeatureStream {
			continue
		}
		streams++
		lowest := m.Height(line.Path[0])
		for _, p := range line.Path {
			assert.Less(t, m.Height(p), lowest+slackM, "the stream climbs at %v", p)
			lowest = min(lowest, m.Height(p))
		}
	}
	assert.Positive(t, streams)
}

func nearestRoad(m *terrain.Map, p geom.Vec) geom.Vec {
	nearest := m.Roads[0].Path.Nearest(p)
	for _, road := range m.Roads {
		if q := road.Path.Nearest(p); q.Dist(p) < nearest.Dist(p) {
			nearest = q
		}
	}
	return nearest
}

func countFacingAStreet(m *terrain.Map) (facing int) {
	const (
		nearM    = 25
		parallel = 0.95
	)
	for _, b := range m.Buildings {
		road := nearestRoad(m, b.At)
		front := b.Outline.NearestEdge(road)
		isSquareOn := slices.ContainsFunc(b.Outline.Sides(), func(side geom.Segment) bool {
			return side.A.Toward(side.B).Dot(b.At.Toward(road)) > parallel
		})
		if isSquareOn && front.Dist(road) < nearM {
			facing++
		}
	}
	return facing
}

func checkRoadsJoinTheHouses(t *testing.T, m *terrain.Map) {
	graph := nav.Build(m)
	middle := nearestRoad(m, m.Bounds().Centre())
	for _, b := range m.Buildings {
		assert.Positive(t, b.Outline.Dist(nearestRoad(m, b.At)), "a road runs through %v", b.At)
		require.NotEmpty(t, b.Exits, "the house at %v has no door", b.At)
		assert.True(t, graph.Connected(middle.On(geom.Ground), b.Exits[0].Ends[0]), "no way leads to %v", b.At)
	}
}

package grid

import (
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/fixture"
	"hotwash/internal/geom"
)

func parse(rows []string) *Grid {
	g := New(len(rows[0]), len(rows))
	for y, row := range rows {
		for x, cell := range row {
			g.Set(x, y, cell == '.')
		}
	}
	return g
}

func middle(c image.Point) geom.Vec { return geom.V(float64(c.X)+0.5, float64(c.Y)+0.5) }

// The maps and their optimal lengths are from Nathan Sturtevant's Moving AI benchmarks.
func TestPathsAreOptimalOnTheMovingAIScenarios(t *testing.T) {
	maps, err := filepath.Glob(filepath.Join(fixture.Shared(t, "data/movingai"), "*.map"))
	require.NoError(t, err)
	require.NotEmpty(t, maps)
	for _, path := range maps {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			scenarios, err := os.ReadFile(path + ".scen")
			require.NoError(t, err)
			g, lines := parse(strings.Fields(string(text))[7:]), strings.Split(strings.TrimSpace(string(scenarios)), "\n")[1:]
			var search Search
			for i, line := range lines {
				if strings.TrimSpace(line) == "" || testing.Short() && i%50 != 0 {
					continue
				}
				var from, to image.Point
				var optimal float64
				_, err := fmt.Sscan(strings.Join(strings.Fields(line)[4:], " "), &from.X, &from.Y, &to.X, &to.Y, &optimal)
				require.NoError(t, err)
				corners, length := search.Path(g, g.Bounds(), from, to)
				require.InDelta(t, optimal, length, 0.006, line)
				walked := 0.0
				for i := 1; i < len(corners); i++ {
					require.InDelta(t, 1, g.Reach(middle(corners[i-1]), middle(corners[i])), 0, line)
					walked += middle(corners[i-1]).Dist(middle(corners[i]))
				}
				require.InDelta(t, length, walked, 1e-6, line)
			}
			t.Logf("%d scenarios", len(lines))
		})
	}
}

func TestAPathCutsNoCornerAndKeepsToItsWindow(t *testing.T) {
	g := parse([]string{
		".@.",
		"@..",
		"...",
	})
	var search Search
	corners, _ := search.Path(g, g.Bounds(), image.Pt(0, 0), image.Pt(1, 1))
	assert.Nil(t, corners)
	_, length := search.Path(g, g.Bounds(), image.Pt(2, 0), image.Pt(0, 2))
	assert.InDelta(t, 2+math.Sqrt2, length, 1e-9)
	corners, _ = search.Path(g, image.Rect(1, 0, 3, 3), image.Pt(2, 0), image.Pt(0, 2))
	assert.Nil(t, corners)
}

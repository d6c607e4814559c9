package grid

import (
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"hotwash/internal/base/geom"
	"hotwash/internal/testkit"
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

type scenario struct {
	from, to image.Point
	optimal  float64
}

// The maps and their optimal lengths are from Nathan Sturtevant's Moving AI benchmarks.
func eachMovingAIMap(t testing.TB, visit func(name string, g *Grid, all []scenario)) {
	maps, err := filepath.Glob(filepath.Join(testkit.Shared(t, "data/movingai"), "*.map"))
	require.NoError(t, err)
	require.NotEmpty(t, maps)
	for _, path := range maps {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		lines, err := os.ReadFile(path + ".scen")
		require.NoError(t, err)
		var all []scenario
		for _, line := range strings.Split(strings.TrimSpace(string(lines)), "\n")[1:] {
			s := scenario{}
			fields := strings.Fields(line)
			if len(fields) > 0 {
				_, err := fmt.Sscan(strings.Join(fields[4:], " "), &s.from.X, &s.from.Y, &s.to.X, &s.to.Y, &s.optimal)
				require.NoError(t, err)
				all = append(all, s)
			}
		}
		visit(filepath.Base(path), parse(strings.Fields(string(text))[7:]), all)
	}
}

func TestPathsAreOptimalOnTheMovingAIScenarios(t *testing.T) {
	eachMovingAIMap(t, func(name string, g *Grid, all []scenario) {
		var search Search
		for _, s := range all {
			corners, length := search.Path(g, g.Bounds(), s.from, s.to)
			require.InDelta(t, s.optimal, length, 0.006, "%s %v", name, s)
			walked := 0.0
			for i := 1; i < len(corners); i++ {
				require.InDelta(t, 1, g.Reach(middle(corners[i-1]), middle(corners[i])), 0, "%s %v", name, s)
				walked += middle(corners[i-1]).Dist(middle(corners[i]))
			}
			require.InDelta(t, length, walked, 1e-6, "%s %v", name, s)
		}
	})
}

func asGraph(g *Grid) *simple.WeightedUndirectedGraph {
	built := simple.NewWeightedUndirectedGraph(0, math.Inf(1))
	for i := range g.cols * g.rows {
		x, y := i%g.cols, i/g.cols
		for _, d := range []image.Point{{X: 1, Y: 0}, {X: 0, Y: 1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
			if g.Free(x, y) && g.Free(x+d.X, y+d.Y) && g.Free(x+d.X, y) && g.Free(x, y+d.Y) {
				built.SetWeightedEdge(simple.WeightedEdge{
					F: simple.Node(i),
					T: simple.Node(i + d.Y*g.cols + d.X),
					W: octile(d, image.Point{}),
				})
			}
		}
	}
	return built
}

// BenchmarkPathsAgainstGonum times both on every 20th scenario, with the same estimate of the distance left.
func BenchmarkPathsAgainstGonum(b *testing.B) {
	eachMovingAIMap(b, func(name string, g *Grid, all []scenario) {
		b.Run(name, func(b *testing.B) {
			var search Search
			some := slices.Collect(slices.Chunk(all, 20))
			built := asGraph(g)
			cell := func(n graph.Node) image.Point { return image.Pt(int(n.ID())%g.cols, int(n.ID())/g.cols) }
			began := time.Now()
			for _, s := range some {
				from := simple.Node(s[0].from.Y*g.cols + s[0].from.X)
				to := simple.Node(s[0].to.Y*g.cols + s[0].to.X)
				found, _ := path.AStar(from, to, built, func(a, b graph.Node) float64 {
					return octile(cell(a), cell(b))
				})
				_, length := found.To(to.ID())
				require.InDelta(b, s[0].optimal, length, 0.006)
			}
			theirs := time.Since(began).Seconds()
			g.prepared()
			runtime.GC()
			for b.Loop() {
				for _, s := range some {
					_, length := search.Path(g, g.Bounds(), s[0].from, s[0].to)
					if math.Abs(length-s[0].optimal) > 0.006 {
						b.Fatal(s[0], length)
					}
				}
			}
			ours := b.Elapsed().Seconds() / float64(b.N)
			b.ReportMetric(1e6*ours/float64(len(some)), "µs/path")
			b.ReportMetric(1e3*theirs/float64(len(some)), "gonum-ms/path")
			b.ReportMetric(theirs/ours, "x-faster")
		})
	})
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

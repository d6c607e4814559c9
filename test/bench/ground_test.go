package bench

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/testkit"
	"hotwash/internal/testkit/program"
	"hotwash/missions"
	"hotwash/nav"
)

// importBayreuth imports 6 by 6 km of real country, and returns the map's file and the process that made it.
func importBayreuth(b *testing.B) (string, *os.ProcessState) {
	data := func(name string) string { return testkit.Shared(b, "data/osm/"+name) }
	path := filepath.Join(b.TempDir(), "bayreuth.lua")
	importer := program.Start(b,
		"map", "import", data("rural/de-north-bayreuth.osm.gz"), "--bbox", "11.50,49.98,11.584,50.034",
		"--elevation", data("elevation/N49E011.hgt.zip"), "--elevation", data("elevation/N50E011.hgt.zip"),
		"--out", path,
	)
	importer.Output()
	return path, importer.Cmd.ProcessState
}

// bayreuth returns that map, with a wall added across a field for breaching.
func bayreuth(b *testing.B) *terrain.Map {
	path, _ := importBayreuth(b)
	lua, err := os.ReadFile(path)
	require.NoError(b, err)
	walled := strings.Replace(string(lua), "  road ", "  wall { { 3000, 4500 }, { 3600, 4700 } },\n  road ", 1)
	m, err := missions.ReadMap(path, walled)
	require.NoError(b, err)
	return m
}

func BenchmarkGroundImport(b *testing.B) {
	for b.Loop() {
		began := time.Now()
		_, process := importBayreuth(b)
		b.ReportMetric(time.Since(began).Seconds(), "s")
		b.ReportMetric(peakMB(process), "peak-MB")
	}
}

func BenchmarkGroundFirstTick(b *testing.B) {
	ground, _ := importBayreuth(b)
	mission := filepath.Join(filepath.Dir(ground), "mission.lua")
	program.Start(b, "new", mission, "--map", ground).Output()
	var toFirstTickS, wholeS float64
	for b.Loop() {
		began := time.Now()
		briefing, err := game.Brief(game.Setup{Mission: mission, Seed: 1})
		require.NoError(b, err)
		exercise, err := briefing.Prepare(game.Run{Record: func() (io.Writer, error) { return io.Discard, nil }})
		require.NoError(b, err)
		exercise.Step()
		toFirstTickS += time.Since(began).Seconds()

		whole := measure(b, mission, "--until", "1s") // which also reads its recording back, for the summary
		wholeS += whole.seconds
		b.ReportMetric(whole.peakMB, "peak-MB")
	}
	b.ReportMetric(toFirstTickS/float64(b.N), "s-to-the-first-tick")
	b.ReportMetric(wholeS/float64(b.N), "s-for-the-whole-command")
}

func BenchmarkGroundBreach(b *testing.B) {
	m := bayreuth(b)
	graph := nav.Build(m)
	wall := m.Walls[0].Path
	for b.Loop() {
		graph.Breached(m.Breached(wall.At(rand.Float64()*wall.Len()), 2))
	}
	b.ReportMetric(1000*b.Elapsed().Seconds()/float64(b.N), "ms")
}

// linesOf returns random lines of a length, both of whose ends pass a test.
func linesOf(m *terrain.Map, count int, lengthM float64, wanted func(from, to geom.Pos) bool) (lines [][2]geom.Pos) {
	dice := rand.New(rand.NewPCG(1, 1))
	for len(lines) < count {
		from := geom.V(dice.Float64()*m.Size.X, dice.Float64()*m.Size.Y).On(geom.Ground)
		to := from.Along(geom.Dir(360*dice.Float64()), lengthM).On(geom.Ground)
		if m.Bounds().Contains(to.Vec) && wanted(from, to) {
			lines = append(lines, [2]geom.Pos{from, to})
		}
	}
	return lines
}

// BenchmarkGroundRoute finds routes between points 3 km apart, with and without an enemy half way.
func BenchmarkGroundRoute(b *testing.B) {
	graph := nav.Build(bayreuth(b))
	lines := linesOf(graph.Map(), 200, 3000, graph.Connected)
	for enemies := range 2 {
		b.Run(fmt.Sprint(enemies, "-enemy"), func(b *testing.B) {
			finder := graph.NewFinder()
			var took []float64
			for b.Loop() {
				for _, ends := range lines {
					threats := slices.Repeat(
						[]terrain.Threat{{At: ends[0].Lerp(ends[1].Vec, 0.5), RangeM: 600}},
						enemies,
					)
					began := time.Now()
					require.NotNil(b, finder.Find(ends[0], ends[1], threats))
					took = append(took, 1000*time.Since(began).Seconds())
				}
			}
			slices.Sort(took)
			b.ReportMetric(1000*b.Elapsed().Seconds()/float64(len(took)), "mean-ms")
			b.ReportMetric(took[len(took)*95/100], "95th-ms")
		})
	}
}

// BenchmarkGroundSight compares lines of 2 km and of 200 m between standing men: any lines, and those that are clear,
// which must be followed to the end.
func BenchmarkGroundSight(b *testing.B) {
	m := bayreuth(b)
	sight := func(from, to geom.Pos) float64 { return m.Sight(m.EyeAt(from, 1.6), m.EyeAt(to, 1.6)) }
	for name, wanted := range map[string]func(from, to geom.Pos) bool{
		"any":   func(geom.Pos, geom.Pos) bool { return true },
		"clear": func(from, to geom.Pos) bool { return sight(from, to) == 1 },
	} {
		b.Run(name, func(b *testing.B) {
			lines := [][][2]geom.Pos{linesOf(m, 5000, 200, wanted), linesOf(m, 5000, 2000, wanted)}
			var spent [2]time.Duration
			for b.Loop() {
				for i := range lines {
					began := time.Now()
					for _, ends := range lines[i] {
						sight(ends[0], ends[1])
					}
					spent[i] += time.Since(began)
				}
			}
			b.ReportMetric(float64(spent[1].Microseconds())/float64(5000*b.N), "µs-for-2-km")
			b.ReportMetric(spent[1].Seconds()/spent[0].Seconds(), "x-200-m")
		})
	}
}

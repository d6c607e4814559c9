package bench

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/internal/format/mcap"
	"hotwash/internal/recording"
	"hotwash/internal/testkit"
	"hotwash/internal/testkit/program"
	"hotwash/missions"
)

var peakMemory = regexp.MustCompile(`Maxrss:(\d+)`)

// cost is that of a whole run command: start-up, the run, its recording and its summary.
type cost struct{ seconds, played, peakMB float64 }

func measure(b *testing.B, args ...string) cost {
	began := time.Now()
	s, process := program.Run(b, nil, args...)
	return cost{seconds: time.Since(began).Seconds(), played: s.Duration, peakMB: peakMB(process)}
}

// peakMB returns the most memory that a process used. It is zero except on Linux.
func peakMB(process *os.ProcessState) float64 {
	m := peakMemory.FindStringSubmatch(fmt.Sprintf("%+v", process.SysUsage()))
	if m == nil {
		return 0
	}
	kb, _ := strconv.ParseFloat(m[1], 64)
	return kb / 1024
}

func (c cost) speed() float64 { return c.played / c.seconds }

func (c cost) report(b *testing.B) {
	b.ReportMetric(c.speed(), "x-real-time")
	b.ReportMetric(c.peakMB, "peak-MB")
}

// altered returns the path of a shipped mission with some of its text replaced.
func altered(b *testing.B, name string, pairs ...string) string {
	source, _ := missions.Source(name)
	for pair := range slices.Chunk(pairs, 2) {
		require.Contains(b, source, pair[0])
	}
	return testkit.File(b, name+".lua", strings.NewReplacer(pairs...).Replace(source))
}

func BenchmarkSizeOfARecording(b *testing.B) {
	path := filepath.Join(b.TempDir(), "company.mcap")
	var c cost
	for b.Loop() {
		c = measure(b, "company", "--out", path, "--force")
	}
	data, err := os.ReadFile(path)
	require.NoError(b, err)
	b.ReportMetric(float64(len(data))/1e6*3600/c.played, "MB/h")
	b.ReportMetric(float64(sizeAtRealTime(b, data))/1e6*3600/c.played, "MB/h-at-speed-1")
}

// sizeAtRealTime writes a recording's messages again with a chunk each second, as --speed 1 does.
func sizeAtRealTime(b *testing.B, data []byte) int {
	file, err := mcap.Scan(data)
	require.NoError(b, err)
	var out bytes.Buffer
	w, err := mcap.NewWriter(&out, "", []mcap.Channel{{Topic: "each in turn"}})
	require.NoError(b, err)
	for _, chunks := range file.Chunks {
		second := uint64(0)
		for _, c := range chunks {
			messages, err := c.Messages()
			require.NoError(b, err)
			for _, m := range messages {
				now := (m.Time + 5e8) / 1e9
				if now != second { // the clock's beat seldom falls on a keyframe, which also starts a chunk
					second = now
					require.NoError(b, w.Flush())
				}
				w.Add(0, m)
			}
			require.NoError(b, w.Flush())
		}
	}
	require.NoError(b, w.Close())
	return out.Len()
}

// BenchmarkTwoHours has company fight its battle, and then wait for an objective that it is never sent to.
func BenchmarkTwoHours(b *testing.B) {
	path := filepath.Join(b.TempDir(), "long.mcap")
	mission := altered(
		b,
		"company",
		`time_limit = "1:10:00"`,
		`time_limit = "2:00:00"`,
		"objectives = {",
		`objectives = { objective "Never" { cleared = "Works Office" },`,
	)
	require.InDelta(b, 7200, measure(b, mission, "--out", path).played, 1)
	for b.Loop() {
		began := time.Now()
		r, err := recording.Open(path)
		require.NoError(b, err)
		r.FrameAt(0)
		b.ReportMetric(time.Since(began).Seconds(), "s-to-open")
		var slowest time.Duration
		for range 500 {
			began = time.Now()
			require.NotEmpty(b, r.FrameAt(rand.N(r.End())).Poses)
			slowest = max(slowest, time.Since(began))
		}
		b.ReportMetric(1000*slowest.Seconds(), "slowest-seek-ms")
		began = time.Now()
		explain.Of(r)
		b.ReportMetric(time.Since(began).Seconds(), "s-more-for-every-event")
	}
}

func BenchmarkWhatIfFromMinuteTwenty(b *testing.B) {
	path := filepath.Join(b.TempDir(), "company.mcap")
	orders := testkit.File(b, "orders.csv", "Time,Unit,Order\n20:00,4th Platoon,move to Crossroads")
	measure(b, "company", "--out", path)
	for b.Loop() {
		program.Start(b, "whatif", path, "--orders", orders, "--until", "25:00", "--json").Output()
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s")
}

package bench

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/internal/testkit"
	"hotwash/internal/testkit/program"
)

// This file compares whole programs, as users build them. scripts/bench builds them, and says where they are.

// build is a program, with the folder of the source that it was built from.
type build struct{ program, source string }

// builtAs returns the build that two variables of the environment name.
func builtAs(b *testing.B, name string) build {
	found := build{program: os.Getenv(name + "_PROGRAM"), source: os.Getenv(name + "_SOURCE")}
	if found.program == "" {
		b.Skip("scripts/bench builds the programs that this needs")
	}
	return found
}

func (built build) mission(name string) string {
	return filepath.Join(built.source, "missions", "shipped", name+".lua")
}

// command is a run command of one build.
type command struct {
	build
	env, args []string
}

func (c command) measure(b *testing.B) cost {
	cmd := exec.Command(c.program, append([]string{"run", "--json"}, c.args...)...)
	var log bytes.Buffer
	cmd.Env = slices.Concat(os.Environ(), c.env, []string{"XDG_DATA_HOME=" + b.TempDir()})
	cmd.Stderr = &log

	began := time.Now()
	out, err := cmd.Output()
	seconds := time.Since(began).Seconds()
	require.NoError(b, err, log.String())
	played := program.Decoded[explain.Summary](b, string(out)).Duration
	return cost{seconds: seconds, played: played, peakMB: peakMB(cmd.ProcessState)}
}

// inTurn runs two commands one after the other, again and again. It returns the quickest run of each, as whatever else
// the machine does can only slow one down.
func inTurn(b *testing.B, first, second command) (cost, cost) {
	var best [2]cost
	for b.Loop() {
		for i, c := range [...]command{first, second} {
			if next := c.measure(b); best[i].seconds == 0 || next.speed() > best[i].speed() {
				best[i] = next
			}
		}
	}
	return best[0], best[1]
}

// BenchmarkAgainstACommit runs this build and an older one on the older one's own missions.
func BenchmarkAgainstACommit(b *testing.B) {
	current, older := builtAs(b, "HOTWASH_NEW"), builtAs(b, "HOTWASH_OLD")
	for _, args := range [][]string{{"company"}, {"battalion", "--until", "8:00"}} {
		b.Run(args[0], func(b *testing.B) {
			args := append([]string{older.mission(args[0])}, args[1:]...)
			now, before := inTurn(b, command{build: current, args: args}, command{build: older, args: args})
			now.report(b)
			b.ReportMetric(now.speed()/before.speed(), "x-its-speed")
			b.ReportMetric(before.speed(), "its-x-real-time")
			b.ReportMetric(before.peakMB, "its-peak-MB")
		})
	}
}

func BenchmarkTwoCoresAgainstOne(b *testing.B) {
	current, older := builtAs(b, "HOTWASH_NEW"), builtAs(b, "HOTWASH_OLD")
	args := []string{older.mission("battalion"), "--until", "8:00"}
	two, one := inTurn(b,
		command{build: current, args: args, env: []string{"GOMAXPROCS=2"}},
		command{build: current, args: args, env: []string{"GOMAXPROCS=1"}},
	)
	b.ReportMetric(two.speed()/one.speed(), "x-one-core")
}

// BenchmarkBrigade plays ten minutes of 10,000 people, and of a tenth of them on a tenth of the ground.
func BenchmarkBrigade(b *testing.B) {
	current := builtAs(b, "HOTWASH_NEW")
	tenMinutes := func(sectors int) command {
		return command{build: current, args: []string{testkit.Brigade(b, sectors), "--until", "10:00"}}
	}
	whole, tenth := inTurn(b, tenMinutes(50), tenMinutes(5))
	whole.report(b)
	b.ReportMetric(tenth.speed()/whole.speed(), "x-the-time-of-a-tenth")
}

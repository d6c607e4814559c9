package compat

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/game/experiment/coach"
	"hotwash/internal/app/settings"
	"hotwash/internal/app/web"
	"hotwash/internal/interop/export"
	"hotwash/internal/interop/xml"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
	"hotwash/internal/testkit"
	"hotwash/internal/testkit/program"
)

const formatOne = "testdata/format-1/"

// spoiled cuts a copy short, flips some of its bytes, wipes a stretch or loses one.
func spoiled(data []byte, n int) []byte {
	dice := rand.New(rand.NewPCG(uint64(n), 9))
	data = slices.Clone(data)
	from := dice.IntN(len(data))
	to := min(len(data), from+1+dice.IntN(4096))
	switch n % 4 {
	case 0:
		return data[:from]
	case 1:
		for range 1 + dice.IntN(5) {
			data[dice.IntN(len(data))] ^= byte(1 + dice.IntN(255))
		}
	case 2:
		copy(data[from:to], bytes.Repeat([]byte{0xA5}, to-from))
	case 3:
		return slices.Delete(data, from, to)
	}
	return data
}

func TestAThousandSpoiledRecordingsOpenAndCanBeReviewed(t *testing.T) {
	t.Parallel()
	data, err := os.ReadFile(formatOne + "run.mcap")
	require.NoError(t, err)
	whole, err := recording.Read(data)
	require.NoError(t, err)
	headerEnds := sort.Search(len(data), func(n int) bool {
		_, err := recording.Read(data[:n])
		return err == nil
	})
	tried := map[string]bool{}
	for n := range testkit.Cases(200, 1000) {
		bad := spoiled(data, n)
		r, err := recording.Read(bad)
		if err != nil {
			require.False(t, bytes.HasPrefix(bad, data[:headerEnds]), "copy %d has its header", n)
			require.ErrorContains(t, err, "not a Hotwash recording")
			continue
		}
		require.False(t, r.Whole, n)
		require.NotEmpty(t, r.Missing, n)
		got := r.FrameAt(r.End())
		if got.Poses != nil {
			require.Equal(t, whole.FrameAt(r.End()), got)
		}
		key := fmt.Sprint(r.Missing)
		if !tried[key] && (len(r.Missing) == 1 || n%8 == 1) {
			tried[key] = true
			t.Run(key, func(t *testing.T) { useEveryWay(t, r) })
		}
	}
	assert.Greater(t, len(tried), 20)
}

func useEveryWay(t *testing.T, r *recording.Recording) {
	review := explain.Of(r)
	require.Equal(t, r.Missing, review.Summary().Missing)
	review.Tallies()
	found, err := review.Findings()
	require.NoError(t, err)
	for i, who := range review.Facts().Subjects() {
		for _, question := range explain.Questions() {
			_, err := review.Ask(who, r.Start()+(r.End()-r.Start())*event.Tick(i%5)/4, question)
			require.NoError(t, err)
		}
	}
	coaching, err := coach.New(review, found).Run(t.Context())
	require.NoError(t, err)
	if r.End() > event.Minute { // until then, today's engine plays it the same way
		assert.NotEmpty(t, coaching.Untested, "an older engine's run cannot be played again")
	}
	assert.ElementsMatch(t, found, coaching.Findings)
	require.NoError(t, web.Write(io.Discard, review, coaching, nil))
	var exported, cut bytes.Buffer
	require.NoError(t, xml.Write(&exported, r))
	_, err = xml.Read(io.Discard, "run.xml", &exported)
	require.NoError(t, err)
	require.NoError(t, export.Trim(&cut, r, 0, event.Latest))
	trimmed, err := recording.Read(cut.Bytes())
	require.NoError(t, err)
	require.Equal(t, !r.Gapped, trimmed.Whole, "trimming hides no gap")
	for _, format := range export.Formats() {
		err := format.Write(io.Discard, r)
		if format.Name != "decks" {
			require.NoError(t, err, format.Name)
		}
	}
}

func TestOnAFullDiskTheRunGoesOnAndFailsAndTheEarlierRecordingIsKept(t *testing.T) {
	t.Parallel()
	const script = `trap "" XFSZ; ulimit -f 140; exec hotwash run "$0" --json --out "$1" --force`
	earlier := testkit.File(t, "run.mcap", "the earlier one")
	p := program.StartOther(t,
		testkit.Program(t, "sh"), "-c", script, testkit.File(t, "m.lua", testkit.Drill(testkit.Skirmish)), earlier,
	)

	assert.Regexp(t, "(?s)the exercise goes on.*could not be saved", p.Refusal())
	assert.Equal(t, "success", program.Decoded[explain.Summary](t, p.Out.String()).Outcome)
	kept, err := os.ReadFile(earlier)
	require.NoError(t, err)
	assert.Equal(t, "the earlier one", string(kept))
}

func TestAnInterruptEndsAnExportAtOnce(t *testing.T) {
	t.Parallel()
	pipe := filepath.Join(t.TempDir(), "pipe")
	require.NoError(t, syscall.Mkfifo(pipe, 0o600))
	p := program.Start(t, "export", formatOne+"run.mcap", "--format", "xml", "--out", pipe, "--force")
	reader, err := os.Open(pipe) // which waits until the export has begun, and then holds it up
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, reader.Close()) })

	assert.Contains(t, p.Interrupt().Refusal(), "interrupted")
}

// The files in this folder are never changed. A later format gets a folder of its own.
func TestWhatWasSavedInFormatOneStillOpens(t *testing.T) {
	want, err := os.ReadFile(formatOne + "summary.json")
	require.NoError(t, err)
	assert.Equal(t,
		program.Decoded[explain.Summary](t, string(want)),
		program.ReviewOf(t, formatOne+"run.mcap").Summary(),
	)
	assert.Contains(t,
		program.Start(t,
			"ask", formatOne+"run.mcap", "--unit", "Alpha", "--at", "20s", "What is your mission?",
		).Output(),
		"clear the House",
	)

	assert.Contains(t,
		program.Start(t, "check", formatOne+"mission.lua", "--plan", formatOne+"plan.csv").Output(),
		"0 errors, 0 warnings",
	)
	s, _ := program.Run(t,
		nil, formatOne+"mission.lua", "--plan", formatOne+"plan.csv", "--orders", formatOne+"orders.csv",
	)
	assert.Equal(t, "success", s.Outcome)

	home := t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(home, "hotwash"), os.DirFS(formatOne)))
	t.Setenv("XDG_DATA_HOME", home)
	prefs, err := settings.Load()
	require.NoError(t, err)
	assert.Equal(t, []string{"Ann", "J"}, []string{prefs.Trainee, prefs.Key(settings.Forward)})
	assert.InDelta(t, 0.25, prefs.Volume, 0)
}

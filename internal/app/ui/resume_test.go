package ui

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/screen/execute"
	"hotwash/internal/app/ui/screen/menu"
	"hotwash/internal/app/ui/screen/review"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
	"hotwash/internal/render/canvas"
	"hotwash/internal/testkit"
)

func TestTheMenuResumesAnExerciseThatWasCutOff(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	b, err := game.Brief(game.Setup{Seed: 3, Mission: testkit.File(t, "drill.lua", testkit.Drill(""))})
	require.NoError(t, err)
	spool, err := recording.SpoolFresh("Drill")
	require.NoError(t, err)
	_, err = b.Run(t.Context(), game.Run{
		Orders: testkit.File(t, "o.csv", "Time,Unit,Order\n5s,1st Platoon,move to Flag"),
		Until:  new(time.Minute),
		Record: func() (io.Writer, error) {
			return spool, nil
		},
	})
	require.NoError(t, err)
	whole, err := spool.Bytes()
	require.NoError(t,
		errors.Join(
			err,
			spool.Close(),
			os.Truncate(spool.Path, int64(len(whole)*9/10)),
			os.Chtimes(spool.Path, time.Time{}, time.Now().Add(-time.Hour)),
		),
	)
	cut, err := recording.Open(spool.Path)
	require.NoError(t, err)
	require.Greater(t, cut.End(), 10*event.Second)

	u := &user{newApp(func(a *app) panel.Screen { return menu.New(a) }), t, canvas.NewCanvas(1280, 720, 1)}
	u.press("R")
	require.IsType(t, &execute.Screen{}, u.screen)
	require.NoError(t, u.leave())
	paths, err := filepath.Glob(filepath.Join(recording.Folder("recordings"), "*"))
	require.NoError(t, err)
	resumed, err := recording.Open(slices.DeleteFunc(paths, func(path string) bool { return path == spool.Path })[0])
	require.NoError(t, err)
	assert.True(t, resumed.Whole)
	assert.Equal(t, cut.FrameAt(cut.End()), resumed.FrameAt(cut.End()))
}

func TestTheReviewOpensARecordingThatHasLostItsFirstEvents(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	data, err := os.ReadFile(filepath.Join(testkit.Root(), "test/compat/testdata/format-1/run.mcap"))
	require.NoError(t, err)
	data[len(bytes.Join(bytes.Split(data, []byte("zstd"))[:2], nil))+100] ^= 1
	r, err := recording.Read(data)
	require.NoError(t, err)
	u := &user{newApp(func(a *app) panel.Screen {
		return review.New(a, explain.Of(r), 40*event.Second, nil)
	}), t, canvas.NewCanvas(1280, 720, 1)}
	u.do(widget.Input{})
	assert.Contains(t, u.failure, "lacks the events from 00:00 to 00:1")
	u.press("Escape", "W", "V", "V", "]", "Ctrl+2", "G")
}

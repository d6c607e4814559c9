package recording

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/testkit"
)

var released = filepath.Join(testkit.Root(), "test/compat/testdata/format-1/run.mcap")

// recordAt writes a new recording, and returns it as the owner of notes.
func recordAt(t *testing.T, path string) Owner {
	t.Helper()
	sample, err := Open(released)
	require.NoError(t, err)
	var file bytes.Buffer
	w, err := NewWriter(&file, sample.Header)
	require.NoError(t, err)
	_, err = w.Close()
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, file.Bytes(), 0o644))
	return ownerAt(t, path)
}

func ownerAt(t *testing.T, path string) Owner {
	t.Helper()
	r, err := Open(path)
	require.NoError(t, err)
	return r.Owner()
}

func remark(t *testing.T, o Owner, text string) {
	t.Helper()
	_, err := ChangeNotes(o, func(n *Notes) { n.Remark = text })
	require.NoError(t, err)
}

func remarkOn(t *testing.T, o Owner) string {
	t.Helper()
	n, err := ReadNotes(o)
	require.NoError(t, err)
	return n.Remark
}

func TestNotesStayWithTheirRecordingWhenAnotherTakesItsName(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	path := filepath.Join(folder, "try.mcap")
	moved := filepath.Join(folder, "earlier.mcap")
	remark(t, recordAt(t, path), "first")
	require.NoError(t, os.Rename(path, moved))

	second := recordAt(t, path)
	assert.Empty(t, remarkOn(t, second))
	remark(t, second, "second")
	assert.Equal(t, "second", remarkOn(t, second))
	assert.Equal(t, "first", remarkOn(t, ownerAt(t, moved)))
}

func TestNotesOfTheFirstReleaseOpenWithTheirRecordingAndNotWithALaterOne(t *testing.T) {
	t.Parallel()
	data, err := os.ReadFile(released)
	require.NoError(t, err)
	path := testkit.File(t, "try.mcap", string(data))
	require.NoError(t, os.WriteFile(NotesPath(path), []byte(`{"format":1,"remark":"Good","bookmarks":[]}`), 0o644))
	old := ownerAt(t, path)
	written := old.Made.Add(time.Second)
	require.NoError(t, os.Chtimes(NotesPath(path), written, written))

	assert.Equal(t, "Good", remarkOn(t, old))
	assert.Empty(t, remarkOn(t, recordAt(t, path)))
}

func TestNotesThatAreChangedAtOnceAreAllKept(t *testing.T) {
	t.Parallel()
	const reviewers = 8
	owner := recordAt(t, filepath.Join(t.TempDir(), "try.mcap"))
	var all sync.WaitGroup
	for i := range reviewers {
		all.Go(func() {
			_, err := ChangeNotes(owner, func(n *Notes) { n.Bookmarks = append(n.Bookmarks, Bookmark{T: float64(i)}) })
			assert.NoError(t, err)
		})
	}
	all.Wait()
	n, err := ReadNotes(owner)
	require.NoError(t, err)
	assert.Len(t, n.Bookmarks, reviewers)
}

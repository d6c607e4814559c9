package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestASecondWriterIsRefusedWhileTheFirstIsAtWork(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "out")
	err := Write(path, true, func(w io.Writer) error {
		require.ErrorIs(t, WriteBytes(path, true, []byte("second")), ErrBusy)
		_, err := io.WriteString(w, "first")
		return err
	})
	require.NoError(t, err)
	assert.Equal(t, "first", contents(t, path))

	left, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	assert.Len(t, left, 1)
}

func TestAGrowingFileThatIsCutShortLeavesTheEarlierOne(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "run.mcap")
	require.NoError(t, WriteBytes(path, false, []byte("good")))
	file, err := Create(path, true)
	require.NoError(t, err)
	_, err = io.WriteString(file, "half")
	require.NoError(t, err)

	full := errors.New("no space left")
	require.ErrorIs(t, file.CutShort(full), full)
	assert.Equal(t, "good", contents(t, path))
	parts, err := filepath.Glob(filepath.Join(filepath.Dir(path), "run.unfinished-*.mcap"))
	require.NoError(t, err)
	require.Len(t, parts, 1)
	assert.Equal(t, "half", contents(t, parts[0]))
}

package attemptlist

import (
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/testkit"
)

func TestResultsAreSaidToBeSavedOnlyOnceTheyAre(t *testing.T) {
	s := &Screen{}
	require.ErrorIs(t, s.save(testkit.File(t, "taken.csv", "precious"), nil), fs.ErrExist)
	assert.Empty(t, s.notice)

	path := filepath.Join(t.TempDir(), "results.csv")
	require.NoError(t, s.save(path, nil))
	assert.FileExists(t, path)
	assert.Contains(t, s.notice, path)
}

package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/testkit"
)

func TestOverwritingKeepsALinkAndItsPrivacy(t *testing.T) {
	path := testkit.File(t, "plan.csv", "old")
	link := filepath.Join(t.TempDir(), "link.csv")
	require.NoError(t, errors.Join(os.Chmod(path, 0o600), os.Symlink(path, link)))
	fill := func(w io.Writer) error {
		_, err := io.WriteString(w, "new")
		return err
	}
	require.ErrorIs(t, Write(link, false, fill), fs.ErrExist)
	require.NoError(t, Write(link, true, fill))
	info, err := os.Stat(path)
	require.NoError(t, err)
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "new -rw-------", fmt.Sprint(string(text), " ", info.Mode()))
}

package settings

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestKeysAreSwappedNotSharedAndAreKept(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	s := Defaults()
	require.NoError(t, s.Bind(Use, "F"))
	require.ErrorContains(t, s.Bind(Jump, "Space"), "has another job")
	require.NoError(t, s.Save())
	read, err := Load()
	require.NoError(t, err)
	assert.Equal(t, []string{"F", "E", "J"}, []string{read.Key(Use), read.Key(Fire), read.Key(Jump)})
}

func TestAFileWithAMistakeGivesTheDefaultsAndSaysWhy(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	require.NoError(t, Defaults().Save())
	for text, want := range map[string]string{
		`{"quality": "ultra"}`:    "quality must be",
		`{"volume": 3}`:           "volume must be",
		`{"keys": {"jmup": "K"}}`: `the nearest is "jump"`,
		`{"keys": {"run": "7"}}`:  "run: the key",
	} {
		require.NoError(t, os.WriteFile(filePath(), []byte(text), 0o644))
		s, err := Load()
		require.ErrorContains(t, err, want)
		assert.Equal(t, Defaults(), s)
	}
}

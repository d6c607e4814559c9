package missions

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/model/scenario"
	"hotwash/internal/render/modelfile"
	"hotwash/internal/testkit"
)

const wedge = "solid w\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 1\nendloop\nendfacet\nendsolid w\n"

func TestAModelThatWillNotDoIsAWarningAndOnlyTheMissionsOwnFilesAreRead(t *testing.T) {
	outside := testkit.File(t, "outside.stl", wedge)
	for file, want := range map[string]string{
		"cut.stl":    "cut short",
		"absent.stl": "no such file",
		"huge.stl":   "larger than 16 MB",
		"link.stl":   "own folder",
		"folder.stl": "own folder",
		outside:      "own folder",
		"../" + filepath.Base(filepath.Dir(outside)) + "/outside.stl": "own folder",
		"http://example.invalid/a.stl":                                "own folder",
	} {
		path := testkit.File(t,
			"m.lua",
			testkit.Drill(`models = { prop "good.stl" { at = "Flag" }, hull "`+file+`" { type = "truck" } },`),
		)
		beside := func(name string) string { return filepath.Join(filepath.Dir(path), name) }
		require.NoError(t, os.WriteFile(beside("good.stl"), []byte(wedge), 0o644))
		require.NoError(t, os.WriteFile(beside("cut.stl"), []byte(wedge[:60]), 0o644))
		require.NoError(t, os.WriteFile(beside("huge.stl"), nil, 0o644))
		require.NoError(t, os.Truncate(beside("huge.stl"), modelfile.MaxFileBytes+1))
		require.NoError(t, os.Symlink(outside, beside("link.stl")))
		require.NoError(t, os.Mkdir(beside("folder.stl"), 0o755))

		m, err := Load(path, 1)
		require.NoError(t, err)
		assert.Regexp(t,
			`m\.lua:18: .*`+filepath.Base(file)+": .*"+want+".*; the built-in one is used$",
			strings.Join(m.Scenario().Doubts, "\n"),
		)
		assert.Equal(t,
			scenario.ModelSet{
				Swaps: []scenario.ModelSwap{{Use: scenario.PropModel, File: "good.stl", At: [2]float32{130, 120}}},
				Files: map[string][]byte{"good.stl": []byte(wedge)},
			},
			m.Scenario().Models,
		)
	}
}

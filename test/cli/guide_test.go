package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/testkit"
)

var shellWord = regexp.MustCompile(`"([^"]*)"|(\S+)`)

// TestTheInstructorsGuideWorks types each command of the guide, and saves each piece of Lua where it says.
func TestTheInstructorsGuideWorks(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	folder := t.TempDir()
	commands := codeBlocks(t, "instructor.md", "sh")
	lua := codeBlocks(t, "instructor.md", "lua")
	save := func(name, text string) {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
	}
	require.NoError(t,
		os.Symlink(testkit.Shared(t, "data/osm/mc-monaco-rock.osm.pbf"), filepath.Join(folder, "monaco.osm.pbf")),
	)
	require.NoError(t,
		os.Symlink(testkit.Shared(t, "data/osm/elevation/N43E007.hgt.zip"), filepath.Join(folder, "N43E007.hgt.zip")),
	)
	follow := func(blocks ...string) (printed string) {
		for line := range strings.Lines(strings.Join(blocks, "")) {
			var words []string
			for _, m := range shellWord.FindAllStringSubmatch(line, -1) {
				words = append(words, m[1]+m[2])
			}
			cmd := exec.Command(words[0], words[1:]...)
			cmd.Dir = folder
			cmd.Env = append(os.Environ(), "XDG_DATA_HOME="+t.TempDir())
			out, err := cmd.CombinedOutput()
			require.NoError(t, err, "%s%s", line, out)
			printed += string(out)
		}
		return printed
	}
	assert.Contains(t, follow(commands[:2]...), "Success at")

	save("search.lua", lua[0])
	save("late.lua", lua[1])
	mission, err := os.ReadFile(filepath.Join(folder, "raid.lua"))
	require.NoError(t, err)
	kept, _, _ := strings.Cut(string(mission), "  red = {")
	save("raid.lua", kept+lua[2]+"}")
	printed := follow(commands[2:]...)
	cases := []string{
		"Success at",
		"Our mission is to search",
		"The search began late",
		"of Relief",
		"\nInstructor,Raid,1,",
	}
	for _, want := range cases {
		assert.Contains(t, printed, want)
	}
}

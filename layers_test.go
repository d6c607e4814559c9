package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// rows is the table in docs/architecture.md, from the top.
var rows = [][]string{
	{"."},
	{"internal/cli"},
	{"internal/ui"},
	{"internal/link", "internal/report", "internal/settings", "internal/editor"},
	{"game"},
	{"missions", "internal/convert"},
	{"tasks", "explain", "internal/scene", "internal/sound"},
	{"internal/findings"},
	{"ai/command", "ai/control", "internal/record", "internal/ledger"},
	{"internal/doctrine"},
	{"internal/tactics"},
	{"nav", "internal/world"},
	{"internal/known", "internal/scenario"},
	{"internal/terrain", "internal/order", "internal/sandbox", "internal/sea"},
	{"internal/models"},
	{"internal/formation", "internal/hanim", "internal/position"},
	{"internal/event", "internal/format", "internal/craft", "internal/sky", "internal/mgrs", "internal/solid"},
	{"internal/geom", "internal/luaapi", "internal/spell", "internal/queue", "internal/safefile", "assets"},
}

func place(t *testing.T, pkg string) (family string, row int) {
	for row, families := range rows {
		for _, family := range families {
			if pkg == family || strings.HasPrefix(pkg, family+"/") {
				return family, row
			}
		}
	}
	t.Fatalf("%s is in no row", pkg)
	return "", 0
}

// imports lists what each package imports, leaving out tests and their fixtures.
func imports(t *testing.T) map[string][]string {
	all := map[string][]string{}
	require.NoError(t, filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		pkg := filepath.ToSlash(filepath.Dir(path))
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") || pkg == "internal/fixture" {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		require.NoError(t, err)
		for _, spec := range file.Imports {
			name, _ := strconv.Unquote(spec.Path.Value)
			all[pkg] = append(all[pkg], name)
		}
		return nil
	}))
	require.Greater(t, len(all), 30)
	return all
}

func TestPackagesImportOnlyDownward(t *testing.T) {
	for pkg, names := range imports(t) {
		family, row := place(t, pkg)
		for _, name := range names {
			if strings.Contains(name, "hajimehoshi/ebiten") {
				assert.Equal(t, "internal/ui", pkg, "only the window imports Ebitengine")
			}
			imported, ours := strings.CutPrefix(name, "hotwash/")
			if !ours {
				continue
			}
			otherFamily, otherRow := place(t, imported)
			assert.True(t, otherRow > row || otherFamily == family, "%s imports %s", pkg, imported)
			assert.True(t, family != "internal/format" || otherFamily == family || imported == "internal/geom", "%s knows nothing of Hotwash", pkg)
			if imported == "internal/world" {
				assert.Contains(t, []string{"game", "ai/control"}, family, "only these may know the truth")
			}
			if family == "explain" {
				assert.NotContains(t, []string{"ai/command", "ai/control"}, imported, "answers come from the recording alone")
			}
		}
	}
}

func TestTheSimulationHasNoClockOrRandomSource(t *testing.T) {
	simulation := []string{"ai/command", "ai/control", "tasks", "nav", "internal/world", "internal/known", "internal/tactics", "internal/terrain", "internal/doctrine", "internal/sky",
		"internal/sea", "internal/order", "internal/formation"}
	for pkg, names := range imports(t) {
		if family, _ := place(t, pkg); slices.Contains(simulation, family) || strings.HasPrefix(pkg, "game/internal/") {
			assert.NotContains(t, names, "time", pkg)
		}
		makesNames := strings.HasPrefix(pkg, "internal/link/") || pkg == "internal/record"
		random := slices.ContainsFunc(names, func(n string) bool { return strings.Contains(n, "/rand") })
		assert.False(t, random && !makesNames, pkg)
	}
}

package luaapi

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	syntax "github.com/yuin/gopher-lua/parse"
)

var update = flag.Bool("update", false, "write docs/lua.md")

func TestTheManualsPageIsMadeFromTheDeclaration(t *testing.T) {
	const path = "../../../docs/lua.md"
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(Manual()), 0o644))
	}
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, Manual(), string(page), "run: go test ./internal/script/luaapi -update")
}

func TestTheStubsAreLuaAndEverythingInThemIsExplained(t *testing.T) {
	_, err := syntax.Parse(strings.NewReader(Stubs()), "hotwash.lua")
	require.NoError(t, err)
	functions := declared().functions
	for _, c := range declared().classes {
		functions = append(functions, c.Methods...)
		for _, f := range c.Fields {
			assert.NotEmpty(t, f.Doc, "%s.%s", c.Name, f.Name)
		}
	}
	for _, f := range functions {
		assert.NotEmpty(t, f.Doc, f.Name)
	}
	assert.Equal(t, []string{"at", "carries", "reinforcement", "squads"}, Global("platoon").Spec.Keys)
	actions := ClassNamed("Game").Methods
	assert.Equal(t, []string{"success", "failure"}, actions[len(actions)-1].Params[0].Words())
}

func TestNoNameIsDeclaredTwice(t *testing.T) {
	seen := map[string]bool{}
	declaration := regexp.MustCompile(`(?m)^(?:---@(?:class|alias) (\w+)|function (\w+\())`)
	for _, m := range declaration.FindAllStringSubmatch(Stubs(), -1) {
		name := strings.ToLower(m[1] + m[2]) // classes are looked up in any case
		assert.False(t, seen[name], name)
		seen[name] = true
	}
}

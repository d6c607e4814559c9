package tasks

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/ai/doctrine"
	"hotwash/internal/script/luaapi"
	"hotwash/internal/testkit"
)

func load(t *testing.T, source string) (*doctrine.Library, error) {
	files, err := Read(filepath.Dir(testkit.File(t, "own.lua", source)))
	require.NoError(t, err)
	return files.Load()
}

func TestALaterConditionReplacesOneThatOtherTasksUse(t *testing.T) {
	library, err := load(t, `condition "isolated" { measure = function() return 1 end, at_least = 0.5 }`)
	require.NoError(t, err)
	need := library.Task("assault building").Needs[0]
	assert.InDelta(t, 0.5, need.Threshold, 0)
	assert.Equal(t, "own.lua", need.Source.File)
}

func TestATaskIsWordedByItsPhraseOrItsName(t *testing.T) {
	library, err := load(t, `local m = method "m" { steps = function() return {} end }
		task "dig in" { m }
		task "search building" { m }
		task "watch" { phrase = "observe {target:place} [for {what:men|trucks}]", m }`)
	require.NoError(t, err)
	args := doctrine.Args{"target": {Word: "the Mill"}}
	cases := map[string]string{
		"dig in":          "digging in",
		"search building": "searching the Mill",
		"watch":           "observing the Mill",
	}
	for name, doing := range cases {
		assert.Equal(t, doing, args.Fill(library.Task(name).Doing))
	}
}

func TestAMistakeNamesItsFileAndLine(t *testing.T) {
	const method = `method "m" { steps = function() end }`
	for source, want := range map[string]string{
		"task 'a' {\nacheives = 'isolated', " + method + "}":        `own.lua:2: task "a": unknown field "acheives"; the nearest is "achieves"`,
		"task 'a' {\n\nfallback = 'hodl', " + method + "}":          `own.lua:3: task "a": unknown task "hodl"; the nearest is "hold"`,
		"task 'a' { phrase = 'go {to:plase}', " + method + "}":      `own.lua:1: task "a": unknown kind of slot "plase"; the nearest is "place"`,
		"condition 'c' { measure = print,\nshown_as = '{percnt}' }": `own.lua:2: condition "c": unknown slot "percnt"; the nearest is "percent"`,
		"\ntask 'a' {}":                    `own.lua:2: task "a": it has no method`,
		"task 'a' { method 'm' {} }":       "give it either steps or act",
		"condition 'c' { says = 'it is' }": "measure is missing",
	} {
		_, err := load(t, source)
		assert.ErrorContains(t, err, want)
	}
}

func TestTheBindingHasWhatTheAPIDeclares(t *testing.T) {
	for name := range primitives {
		assert.Equal(t, "Action", luaapi.Global(name).Returns, name)
	}
	assert.Len(t, primitives, strings.Count(luaapi.Stubs(), "@return Action"))
	b := newBinding()
	assert.ElementsMatch(t,
		luaapi.ClassNamed("Unit").Keys,
		slices.AppendSeq(slices.Collect(maps.Keys(b.unitFields())), maps.Keys(b.unitFunctions())),
	)
	assert.ElementsMatch(t, luaapi.ClassNamed("Place").Keys, slices.Collect(maps.Keys(b.placeFields())))
}

// Package missions holds the shipped missions and loads any mission file.
// docs/missions.md is the manual for those files.
package missions

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/sandbox"
	"hotwash/internal/scenario"
	"hotwash/internal/spell"
)

//go:embed shipped/*.lua
var shipped embed.FS

// Names lists the shipped missions, the simplest first.
func Names() []string { return []string{"schoolhouse", "company"} }

// Mission is a loaded mission. Its triggers share a Lua state, so it serves one run.
type Mission struct {
	scenario *scenario.Scenario
	box      *sandbox.Box
	scripts  []*lua.LFunction // by trigger
}

// Scenario returns the mission as plain data.
func (m *Mission) Scenario() *scenario.Scenario { return m.scenario }

// Load reads a shipped mission by name, or else a file. The seed feeds the script's math.random.
func Load(nameOrPath string, seed int64) (*Mission, error) {
	l := newLoader(seed)
	folder, name, shown := fs.FS(nil), filepath.Base(nameOrPath), nameOrPath
	for _, known := range Names() {
		if spell.Same(known, nameOrPath) {
			folder, name, shown = shipped, "shipped/"+known+".lua", known+".lua"
		}
	}
	if folder == nil {
		l.folder = filepath.Dir(nameOrPath)
		folder = os.DirFS(l.folder)
	}
	text, err := sandbox.ReadSource(folder, name)
	switch pathErr := new(fs.PathError); {
	case errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(nameOrPath, `./\`):
		return nil, fmt.Errorf("%w; hotwash missions lists them all", spell.Unknown("mission", nameOrPath, Names()))
	case errors.As(err, &pathErr):
		return nil, fmt.Errorf("%s: %w", shown, pathErr.Err)
	case err != nil:
		return nil, err
	}
	if _, err := l.run(shown, text); err != nil {
		return nil, err
	}
	if l.mission == nil {
		return nil, &sandbox.Error{File: shown, Line: 1, Text: `the file has no mission "Title" { ... }`}
	}
	l.mission.scenario.Sources = l.sources
	return l.mission, nil
}

// loader is a Lua state with the mission API in it.
type loader struct {
	box *sandbox.Box
	// folder holds the mission file. It is empty for a shipped mission.
	folder  string
	sources []scenario.Source
	lastMap *mapSpec
	begun   bool
	mission *Mission
}

var entryKinds = []string{
	"hill", "road", "trees", "water", "wall", "building", "room", "point", "area",
	"commander", "platoon", "squad", "cell", "crowd", "matrix", "objective", "trigger",
}

func newLoader(seed int64) *loader {
	l := &loader{box: sandbox.New(seed)}
	for _, kind := range entryKinds {
		l.box.L.SetGlobal(kind, l.box.Maker(kind, func(f sandbox.Fields) lua.LValue { return sandbox.Wrap(l.box, entry{kind, f}) }))
	}
	l.box.L.SetGlobal("map", l.box.Maker("map", func(f sandbox.Fields) lua.LValue {
		l.lastMap = &mapSpec{f}
		return sandbox.Wrap(l.box, l.lastMap)
	}))
	l.box.L.SetGlobal("mission", l.box.Maker("mission", l.readMission))
	return l
}

func (l *loader) run(file string, text []byte) (lua.LValue, error) {
	l.sources = append(l.sources, scenario.Source{Name: filepath.Base(file), Text: string(text)})
	return l.box.Run(file, text)
}

// entry is something that a script has described. It is read when the mission is, because only then is the map known.
type entry struct {
	kind string
	sandbox.Fields
}

// entries returns a list whose items must be of some kinds.
func entries(list sandbox.Fields, kinds ...string) []entry {
	wanted := "a " + spell.List(kinds, "or")
	all := sandbox.Items[entry](list, wanted)
	for _, e := range all {
		if !slices.Contains(kinds, e.kind) {
			e.Fail("it does not belong here, where each entry must be %s", wanted)
		}
	}
	return all
}

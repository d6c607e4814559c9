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

	"hotwash/internal/base/text"
	"hotwash/internal/model/scenario"
	"hotwash/internal/script/luaapi"
	"hotwash/internal/script/sandbox"
)

//go:embed shipped/*.lua
var shipped embed.FS

// Names lists the shipped missions. The first is the one that the demo plays.
func Names() []string {
	return []string{
		"schoolhouse", "tutorial", "air-assault", "night-raid", "defence", "convoy-ambush", "room-clearing", "company", "capture-the-flag",
		"ship-to-shore", "boarding", "deck-landing", "replenishment", "battalion",
	}
}

// Mission is a loaded mission. Its triggers share a Lua state, so it serves one run.
type Mission struct {
	scenario *scenario.Scenario
	box      *sandbox.Box
	scripts  []*lua.LFunction // by trigger
}

// Scenario returns the mission as plain data.
func (m *Mission) Scenario() *scenario.Scenario { return m.scenario }

// Load reads a shipped mission by name, or else a file. The seed feeds math.random and one_of.
//
// Its error joins every mistake that it found. Along with it comes as much of
// the mission as could be read, or nil, so that the rest can be checked too.
func Load(nameOrPath string, seed int64) (*Mission, error) {
	return LoadDraft(nameOrPath, seed, nil)
}

// LoadDraft is Load, with some texts in place of the files at their paths.
func LoadDraft(nameOrPath string, seed int64, drafts map[string]string) (*Mission, error) {
	l := newLoader(seed)
	l.drafts = drafts
	return l.finish(l.runFile(nameOrPath))
}

// Source returns the text of a shipped mission, or false if there is none of that name.
func Source(name string) (string, bool) {
	i := slices.IndexFunc(Names(), func(known string) bool { return text.Same(known, name) })
	if i < 0 {
		return "", false
	}
	text, err := shipped.ReadFile("shipped/" + Names()[i] + ".lua")
	return string(text), err == nil
}

// Restore is Load from what a recording kept: the mission's file, then those that it ran, and the files in its brief.
func Restore(sources []scenario.Source, brief *scenario.Brief, seed int64) (*Mission, error) {
	if len(sources) == 0 {
		return nil, errors.New("the recording holds no mission file")
	}
	l := newLoader(seed)
	l.kept = sources[1:]
	l.keptBrief = brief
	_, err := l.run(sources[0].Name, sources[0].Name, []byte(sources[0].Text))
	return l.finish(sources[0].Name, err)
}

func (l *loader) finish(shown string, err error) (*Mission, error) {
	if err == nil && l.mission == nil {
		err = &sandbox.Error{File: shown, Line: 1, Text: `the file has no mission "Title" { ... }`}
	}
	if l.mission != nil {
		l.mission.scenario.Sources = l.sources
		l.mission.scenario.Unread = l.unread
	}
	return l.mission, err
}

// CheckMap reads a file that holds only a map. It returns what is doubtful about it, and its mistakes.
func CheckMap(path string) (doubts []string, err error) {
	l := newLoader(1)
	s := &scenario.Scenario{}
	l.box.L.SetGlobal("map", l.box.Maker("map", func(f sandbox.Fields) lua.LValue {
		l.readMap(f).doubtBuildings(s)
		return lua.LNil
	}))
	_, err = l.runFile(path)
	return s.Doubts, err
}

// runFile runs a shipped mission or a file, and returns the name that errors know it by.
func (l *loader) runFile(nameOrPath string) (string, error) {
	folder := fs.FS(nil)
	name := filepath.Base(nameOrPath)
	shown := nameOrPath
	for _, known := range Names() {
		if text.Same(known, nameOrPath) {
			folder = shipped
			name = "shipped/" + known + ".lua"
			shown = known + ".lua"
		}
	}
	if folder == nil {
		l.folder = filepath.Dir(nameOrPath)
		folder = os.DirFS(l.folder)
	}
	typed, err := sandbox.ReadSource(folder, name)
	if draft, given := l.drafts[nameOrPath]; given {
		typed, err = []byte(draft), nil
	}
	pathErr := new(fs.PathError)
	switch {
	case errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(nameOrPath, `./\`):
		err = fmt.Errorf("%w; hotwash missions lists them all", text.Unknown("mission", nameOrPath, Names()))
	case errors.As(err, &pathErr):
		err = fmt.Errorf("%s: %w", shown, pathErr.Err)
	case err == nil:
		_, err = l.run(shown, filepath.Base(shown), typed)
	}
	return shown, err
}

// loader is a Lua state with the mission API in it.
type loader struct {
	box  *sandbox.Box
	seed int64
	// folder holds the mission file. It is empty for a shipped mission.
	folder  string
	drafts  map[string]string
	sources []scenario.Source
	// kept and keptBrief stand in for that folder when a recording is restored.
	kept      []scenario.Source
	keptBrief *scenario.Brief
	lastMap   *mapSpec
	begun     bool
	// unread names the places and forces that were left out over a mistake.
	unread  []string
	mission *Mission
}

func newLoader(seed int64) *loader {
	l := &loader{box: sandbox.New(seed), seed: seed}
	for _, kind := range luaapi.MissionWords() {
		l.box.L.SetGlobal(kind, l.box.Maker(kind, func(f sandbox.Fields) lua.LValue {
			return sandbox.Wrap(l.box, entry{kind, f})
		}))
	}
	l.box.L.SetGlobal("map", l.box.Maker("map", func(f sandbox.Fields) lua.LValue {
		l.lastMap = &mapSpec{f}
		return sandbox.Wrap(l.box, l.lastMap)
	}))
	l.box.OpenOneOf()
	l.box.OpenRequire(l.runBeside)
	l.box.L.SetGlobal("mission", l.box.Maker("mission", l.readMission))
	return l
}

// run runs a file, which errors know by its path and recordings by its name.
func (l *loader) run(path, name string, text []byte) (lua.LValue, error) {
	l.sources = append(l.sources, scenario.Source{Name: name, Text: string(text)})
	return l.box.Run(path, text)
}

// entry is something that a script has described. It is read when the mission is, because only then is the map known.
type entry struct {
	kind string
	sandbox.Fields
}

// each reads a list whose items must be of some kinds. A mistake in one leaves it out, and the rest are still read.
func (l *loader) each(list sandbox.Fields, kinds []string, read func(entry)) {
	wanted := "a " + text.List(kinds, "or")
	for _, e := range sandbox.Items[entry](list, wanted) {
		whole := list.Attempt(func() {
			if !slices.Contains(kinds, e.kind) {
				e.Fail("it does not belong here, where each entry must be %s", wanted)
			}
			read(e)
		})
		if !whole && e.Name != "" {
			l.unread = append(l.unread, e.Name)
		}
	}
}

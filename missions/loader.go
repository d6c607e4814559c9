package missions

import (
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
	"hotwash/internal/script/luacatalog"
	"hotwash/internal/script/sandbox"
)

// loader is a Lua state with the mission API in it.
type loader struct {
	box     *sandbox.Box
	entries *luacatalog.Reader
	seed    int64

	// folder holds the mission file. It is empty for a shipped mission.
	folder string
	drafts map[string]string
	// kept and keptBrief stand in for that folder when a recording is restored.
	kept      []scenario.Source
	keptBrief *scenario.Brief

	// sources holds each file that has been run.
	sources []scenario.Source
	lastMap *mapSpec
	// unread names the places and forces that were left out over a mistake.
	unread []string
	// begun is set once the file has called mission, and mission once that has been read.
	begun   bool
	mission *Mission
}

func newLoader(seed int64) *loader {
	l := &loader{box: sandbox.New(seed), seed: seed}
	for _, kind := range luaapi.MissionWords() {
		l.define(kind, func(f sandbox.Fields) lua.LValue { return sandbox.Wrap(l.box, entry{kind, f}) })
	}
	l.define("map", func(f sandbox.Fields) lua.LValue {
		l.lastMap = &mapSpec{f}
		return sandbox.Wrap(l.box, l.lastMap)
	})
	l.define("mission", l.readMission)

	l.entries = luacatalog.Open(l.box)
	l.box.OpenOneOf()
	l.box.OpenRequire(l.runBeside)
	return l
}

// define makes a Lua function that is called like: name "Title" { ... }
func (l *loader) define(name string, build func(sandbox.Fields) lua.LValue) {
	l.box.L.SetGlobal(name, l.box.Maker(name, build))
}

// find reads a shipped mission or a file. Even with an error, it gives the name that errors know the file by.
func (l *loader) find(nameOrPath string) (sandbox.File, error) {
	if name, isShipped := shippedName(nameOrPath); isShipped {
		source, err := sandbox.ReadSource(shipped, "shipped/"+name+".lua")
		if draft, given := l.drafts[nameOrPath]; given {
			source = []byte(draft)
		}
		return sandbox.File{Name: name + ".lua", Source: source}, err
	}

	l.folder = filepath.Dir(nameOrPath)
	if draft, given := l.drafts[nameOrPath]; given {
		return sandbox.File{Name: nameOrPath, Source: []byte(draft)}, nil
	}
	source, err := sandbox.ReadSource(os.DirFS(l.folder), filepath.Base(nameOrPath))
	return sandbox.File{Name: nameOrPath, Source: source}, whyUnread(nameOrPath, err)
}

// whyUnread words a failure to read a mission's file for whoever typed its name.
func whyUnread(nameOrPath string, err error) error {
	looksLikePath := strings.ContainsAny(nameOrPath, `./\`)
	if errors.Is(err, fs.ErrNotExist) && !looksLikePath {
		return fmt.Errorf("%w; hotwash missions lists them all", text.Unknown("mission", nameOrPath, Names()))
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: %w", nameOrPath, pathErr.Err)
	}
	return err
}

// runFile runs a shipped mission or a file, and returns the name that errors know it by.
func (l *loader) runFile(nameOrPath string) (string, error) {
	file, err := l.find(nameOrPath)
	if err == nil {
		_, err = l.run(file.Name, filepath.Base(file.Name), file.Source)
	}
	return file.Name, err
}

// run runs a file, which errors know by its path and recordings by its name.
func (l *loader) run(path, name string, source []byte) (lua.LValue, error) {
	l.sources = append(l.sources, scenario.Source{Name: name, Text: string(source)})
	return l.box.Run(path, source)
}

// finish returns the mission, once its file has been run.
func (l *loader) finish(path string, err error) (*Mission, error) {
	if l.mission != nil {
		l.mission.scenario.Sources = l.sources
		l.mission.scenario.Unread = l.unread
		return l.mission, err
	}
	if err == nil {
		err = &sandbox.Error{File: path, Line: 1, Text: `the file has no mission "Title" { ... }`}
	}
	return nil, err
}

// entry is something that a script has described, with the function that it used.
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

// fieldsGiven returns those of some keys that a table has.
func fieldsGiven(f sandbox.Fields, keys []string) []string {
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !f.Has(key) })
}

// onlyOneOf returns the one of some keys that a table has. None, or more than one, is a mistake.
func onlyOneOf(f sandbox.Fields, keys ...string) string {
	given := fieldsGiven(f, keys)
	if len(given) != 1 {
		f.Fail("give it one of %s", text.List(keys, "or"))
	}
	return given[0]
}

// readDegrees reads a direction, which may be written up to two turns either way.
func readDegrees(f sandbox.Fields, key string, usual float64) float64 {
	return f.Number(key, usual, -720, 720)
}

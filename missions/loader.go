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
	// drafts holds texts to use in place of the files at their paths.
	drafts map[string]string
	// kept and keptBrief hold a recording's copies of the files, which replace the folder when a mission is restored.
	kept      []scenario.Source
	keptBrief *scenario.Brief

	// sources holds each file that has been run.
	sources []scenario.Source
	lastMap *mapSpec
	// unread names the places and forces that were left out because of a mistake.
	unread []string
	// begun is set once the file has called the Lua function mission. mission is set once that call has finished.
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

// find reads a shipped mission or a file. Even on failure, the result has the name to use for the file in errors.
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

// whyUnread rewords a failure to read a mission's file, for the user who typed its name.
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

// runFile runs a shipped mission or a file, and returns the name to use for the file in errors.
func (l *loader) runFile(nameOrPath string) (string, error) {
	file, err := l.find(nameOrPath)
	if err == nil {
		_, err = l.run(file.Name, filepath.Base(file.Name), file.Source)
	}
	return file.Name, err
}

// run runs a file, and keeps its source. Errors refer to the file by path, and recordings store it under name.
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

// entry is a table that a script passed to a function of the mission API. kind is that function's name.
type entry struct {
	kind string
	sandbox.Fields
}

// each reads a list whose entries must be of the given kinds. An entry with a mistake is left out, and the rest are
// still read.
func (l *loader) each(list sandbox.Fields, kinds []string, read func(entry)) {
	wanted := "a " + text.List(kinds, "or")
	for _, e := range sandbox.Items[entry](list, wanted) {
		ok := list.Attempt(func() {
			if !slices.Contains(kinds, e.kind) {
				e.Fail("it does not belong here, where each entry must be %s", wanted)
			}
			read(e)
		})
		if !ok && e.Name != "" {
			l.unread = append(l.unread, e.Name)
		}
	}
}

// fieldsGiven returns the keys, of those listed, that a table has.
func fieldsGiven(f sandbox.Fields, keys []string) []string {
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !f.Has(key) })
}

// onlyOneOf returns the single listed key that a table has. It is a mistake to have none, or more than one.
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

// Package missions holds the shipped missions, and loads any mission file into a scenario.
// docs/missions.md is the manual for those files.
//
// Loading has two steps. First the file is run, and each function of the Lua API only stores the table that it is
// given. When the file calls mission, those tables are read and checked, since only then is the map known.
package missions

import (
	"embed"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/base/text"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/internal/script/sandbox"
)

//go:embed shipped/*.lua
var shipped embed.FS

// Names lists the shipped missions. The first is the one that the demo plays.
func Names() []string {
	return []string{
		"schoolhouse", "tutorial", "air-assault", "night-raid", "defence", "convoy-ambush", "room-clearing", "company",
		"capture-the-flag", "ship-to-shore", "boarding", "deck-landing", "replenishment", "battalion",
		"outpost", "mill-race", "quarry", "causeway", "hill-line", "ridge", "tank-village", "breach", "delay",
		"night-attack",
	}
}

// shippedName returns the shipped mission that a name stands for, whatever its letter case.
func shippedName(typed string) (string, bool) {
	i := slices.IndexFunc(Names(), func(known string) bool { return text.Same(known, typed) })
	if i < 0 {
		return "", false
	}
	return Names()[i], true
}

// Source returns the text of a shipped mission, or false if there is none of that name.
func Source(typed string) (string, bool) {
	name, found := shippedName(typed)
	if !found {
		return "", false
	}
	source, err := shipped.ReadFile("shipped/" + name + ".lua")
	return string(source), err == nil
}

// Mission is a loaded mission.
type Mission struct {
	scenario *scenario.Scenario
	seed     int64
	// unused holds the triggers from the Lua state that loaded the mission, until a run takes them.
	unused atomic.Pointer[Triggers]
}

// Scenario returns the mission as plain data.
func (m *Mission) Scenario() *scenario.Scenario { return m.scenario }

// Triggers returns the mission's scripts in a Lua state that has run none of them. Any goroutine may call it. The first
// caller gets the state that loaded the mission. For each later caller, the mission is loaded again.
func (m *Mission) Triggers() (*Triggers, error) {
	first := m.unused.Swap(nil)
	if first != nil {
		return first, nil
	}
	again, err := Restore(m.scenario.Sources, &m.scenario.Brief, m.seed)
	if err != nil {
		return nil, err
	}
	return again.Triggers()
}

// Load reads a shipped mission by name, or else a file. The seed feeds math.random and one_of.
//
// Its error joins every mistake that it found. Even with an error it returns as much of the mission as it could read,
// so that the rest can be checked too. The mission is nil if none of it could be read.
func Load(nameOrPath string, seed int64) (*Mission, error) {
	return LoadDraft(nameOrPath, seed, nil)
}

// LoadDraft is like Load, but drafts maps some paths to texts that are used in place of the files there.
func LoadDraft(nameOrPath string, seed int64, drafts map[string]string) (*Mission, error) {
	l := newLoader(seed)
	l.drafts = drafts
	return l.finish(l.runFile(nameOrPath))
}

// Restore loads a mission from a recording's copies of its files. sources holds the mission's own file first, and then
// the files that it ran. brief holds the other files, such as models and tables.
func Restore(sources []scenario.Source, brief *scenario.Brief, seed int64) (*Mission, error) {
	if len(sources) == 0 {
		return nil, errors.New("the recording holds no mission file")
	}
	l := newLoader(seed)
	l.kept = sources[1:]
	l.keptBrief = brief

	main := sources[0]
	_, err := l.run(main.Name, main.Name, []byte(main.Text))
	return l.finish(main.Name, err)
}

// CheckMap reads a file that holds only a map. It returns warnings about the map, and its mistakes as the error.
func CheckMap(path string) (doubts []string, err error) {
	s := &scenario.Scenario{}
	_, err = newMapLoader(func(r *mapReader) { r.doubtBuildings(s) }).runFile(path)
	return s.Doubts, err
}

// ReadMap returns the map that some Lua source describes. file is the name to use in errors.
func ReadMap(file, source string) (m *terrain.Map, err error) {
	l := newMapLoader(func(r *mapReader) { m = r.Map })
	if _, err := l.run(file, file, []byte(source)); err != nil {
		return nil, err
	}
	if m == nil {
		return nil, fmt.Errorf(`%s has no map "Name" { ... }`, file)
	}
	m.NameHilltops()
	return m, nil
}

// newMapLoader returns a loader that reads each map as soon as the script defines it, and passes it to use.
func newMapLoader(use func(*mapReader)) *loader {
	l := newLoader(1)
	l.define("map", func(f sandbox.Fields) lua.LValue {
		use(l.readMap(f))
		return lua.LNil
	})
	return l
}

// LoadCatalog returns the catalog of a mission, or of a file that holds only entries for one.
func LoadCatalog(nameOrPath string) (*catalog.Catalog, error) {
	if KindOf(nameOrPath) != KindCatalog {
		mission, err := Load(nameOrPath, 1)
		if err != nil {
			return nil, err
		}
		return mission.scenario.Catalog, nil
	}

	l := newLoader(1)
	file, err := l.find(nameOrPath)
	if err != nil {
		return nil, err
	}
	var built *catalog.Catalog
	err = l.box.RunAll([]sandbox.File{file}, func() { built = l.entries.Build() })
	return built, err
}

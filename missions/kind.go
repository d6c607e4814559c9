package missions

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Kind is what a Lua file is for.
type Kind string

// The kinds of file. A module defines nothing by itself.
const (
	KindMission  Kind = "mission"
	KindMap      Kind = "map"
	KindFindings Kind = "findings"
	KindTasks    Kind = "tasks"
	KindCatalog  Kind = "catalog"
	KindModule   Kind = "module"
)

// definers lists the Lua functions that mark each kind of file. A file that calls functions of several kinds is of the
// earliest kind listed.
var definers = []struct {
	kind      Kind
	functions []string
}{
	{KindMission, []string{"mission"}},
	{KindMap, []string{"map"}},
	{KindFindings, []string{"finding"}},
	{KindTasks, []string{"task", "drill", "condition", "method", "need"}},
	{KindCatalog, []string{"weapon", "munition", "sensor", "platform", "unit_type"}},
}

// KindOf runs a file to see what it defines. A file that fails before it defines anything is assumed to be a mission,
// so that the mission loader will report the error.
func KindOf(path string) Kind {
	l := newLoader(1)
	var defined []Kind
	for _, d := range definers {
		for _, name := range d.functions {
			// Later lines of the file may use a map or an entry of the catalog, so those must really be built.
			builds := d.kind == KindMap || d.kind == KindCatalog
			spyOn(l.box.L, name, builds, func() { defined = append(defined, d.kind) })
		}
	}

	_, err := l.runFile(path)
	for _, d := range definers {
		if slices.Contains(defined, d.kind) {
			return d.kind
		}
	}
	if err != nil {
		return KindMission
	}
	return KindModule
}

// spyOn replaces a global Lua function with one that reports each call. It calls the original function only if builds
// is set.
func spyOn(L *lua.LState, name string, builds bool, called func()) {
	original := L.G.Global.RawGetString(name)
	ignore := L.NewFunction(func(*lua.LState) int { return 0 })
	L.SetGlobal(name, L.NewFunction(func(L *lua.LState) int {
		called()
		if !builds {
			L.Push(ignore)
			return 1
		}
		L.Insert(original, 1)
		L.Call(L.GetTop()-1, 1)
		return 1
	}))
}

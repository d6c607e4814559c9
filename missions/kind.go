package missions

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Kind is what a Lua file is for.
type Kind string

// The kinds. A module defines nothing by itself.
const (
	KindMission  Kind = "mission"
	KindMap      Kind = "map"
	KindFindings Kind = "findings"
	KindTasks    Kind = "tasks"
	KindCatalog  Kind = "catalog"
	KindModule   Kind = "module"
)

// definers lists the Lua functions that each kind of file calls. A file that calls several is of the first kind.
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

// KindOf runs a file to see what it defines. One that fails before it defines anything is taken for a mission,
// whose loader will say what is wrong.
func KindOf(path string) Kind {
	l := newLoader(1)
	var defined []Kind
	for _, d := range definers {
		for _, name := range d.functions {
			// What follows may use a map or an entry of the catalog. Nothing else needs to be built.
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

// spyOn replaces a global function with one that reports each call. It passes the call on only if it builds.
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

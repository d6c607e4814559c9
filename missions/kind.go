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
	KindModule   Kind = "module"
)

// definers gives the kind of file that calls each function.
var definers = map[string]Kind{
	"mission": KindMission, "map": KindMap, "finding": KindFindings,
	"task": KindTasks, "drill": KindTasks, "condition": KindTasks, "method": KindTasks, "need": KindTasks,
}

// KindOf runs a file to see what it defines. One that fails before it defines anything is taken for a mission,
// whose loader will say what is wrong.
func KindOf(path string) Kind {
	l := newLoader(1)
	L := l.box.L
	ignore := L.NewFunction(func(*lua.LState) int { return 0 })
	var defined []Kind
	for name, kind := range definers {
		definer := L.G.Global.RawGetString(name)
		L.SetGlobal(name, L.NewFunction(func(L *lua.LState) int {
			defined = append(defined, kind)
			if kind != KindMap { // what follows may use a map, and nothing else needs to be built
				L.Push(ignore)
				return 1
			}
			L.Insert(definer, 1)
			L.Call(L.GetTop()-1, 1)
			return 1
		}))
	}

	_, err := l.runFile(path)
	for _, kind := range []Kind{KindMission, KindMap, KindFindings, KindTasks} {
		if slices.Contains(defined, kind) {
			return kind
		}
	}
	if err != nil {
		return KindMission
	}
	return KindModule
}

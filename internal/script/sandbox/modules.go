package sandbox

import (
	"errors"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/base/text"
)

// OpenRequire defines the Lua function require, which runs each module once. It calls run with a file's name, such as
// "lib/town.lua", to get that module's result.
func (b *Box) OpenRequire(run func(file string) (lua.LValue, error)) {
	const maxModules = 100
	loaded := map[string]lua.LValue{} // a module's entry is nil while that module is running
	b.L.SetGlobal("require", b.L.NewFunction(func(L *lua.LState) int {
		name := strings.TrimSuffix(L.CheckString(1), ".lua")
		if !strings.Contains(name, "/") {
			name = strings.ReplaceAll(name, ".", "/")
		}
		result, begun := loaded[name]
		var err error
		switch {
		case begun && result == nil:
			err = errors.New("it requires itself, by way of this file")
		case begun:
		case b.layouts == nil || len(loaded) == maxModules:
			err = fmt.Errorf("modules are required at the top of the file, and there may be %d", maxModules)
		default:
			loaded[name] = nil
			result, err = run(name + ".lua")
			if result == lua.LNil {
				result = lua.LTrue
			}
			loaded[name] = result
			b.roots = append(b.roots, result)
		}
		placed := new(Error)
		if errors.As(err, &placed) {
			b.Raise(err)
		} else if err != nil {
			b.Raise(fmt.Errorf("require %s: %w", text.Quote(L.CheckString(1)), err))
		}
		L.Push(result)
		return 1
	}))
}

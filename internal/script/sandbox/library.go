package sandbox

import (
	"iter"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
)

// forbidden lists the standard globals that are not available. Reading one stops the script.
var forbidden = []string{
	"io", "os", "debug", "package", "coroutine", "require", "module", "dofile", "loadfile", "load", "loadstring",
	"getfenv", "setfenv",
}

// functions is a library's contents. It is installed in order of name, so pairs gives the same order every time.
type functions map[string]lua.LGFunction

func (b *Box) install(into *lua.LTable, fns functions) *lua.LTable {
	for _, name := range slices.Sorted(maps.Keys(fns)) {
		into.RawSetString(name, b.L.NewFunction(fns[name]))
	}
	return into
}

// stock returns the functions of one of gopher-lua's standard libraries. It opens the library in a temporary state.
func stock(open lua.LGFunction) functions {
	L := lua.NewState(lua.Options{SkipOpenLibs: true, CallStackSize: 8, RegistrySize: 128})
	defer L.Close()
	L.Push(L.NewFunction(open))
	L.Call(0, 1)
	fns := functions{}
	L.CheckTable(-1).ForEach(func(name, value lua.LValue) {
		if fn, ok := value.(*lua.LFunction); ok {
			fns[name.String()] = fn.GFunction
		}
	})
	return fns
}

func (f functions) only(names ...string) functions {
	maps.DeleteFunc(f, func(name string, _ lua.LGFunction) bool { return !slices.Contains(names, name) })
	return f
}

// before wraps the named function, so that check runs first on each call.
func (f functions) before(name string, check func(*lua.LState)) {
	inner := f[name]
	f[name] = func(L *lua.LState) int {
		check(L)
		return inner(L)
	}
}

func (b *Box) openLibraries() {
	L, globals := b.L, b.L.G.Global
	b.install(globals, b.baseLibrary())
	globals.RawSetString("_G", globals)
	mathTable := b.install(L.NewTable(), b.mathLibrary())
	mathTable.RawSetString("pi", lua.LNumber(math.Pi))
	mathTable.RawSetString("huge", lua.LNumber(math.Inf(1)))
	globals.RawSetString("math", mathTable)
	globals.RawSetString("table", b.install(L.NewTable(), b.tableLibrary()))
	stringTable := b.install(L.NewTable(), b.stringLibrary())
	globals.RawSetString("string", stringTable)
	L.SetMetatable(lua.LString(""), b.Metatable(stringTable))
	L.SetMetatable(globals, b.Metatable(L.NewFunction(b.missingGlobal)))
}

// Metatable returns a metatable with an __index, which scripts can neither read nor replace.
func (b *Box) Metatable(index lua.LValue) *lua.LTable {
	meta := b.L.NewTable()
	meta.RawSetString("__index", index)
	meta.RawSetString("__metatable", lua.LString("locked"))
	return meta
}

func (b *Box) missingGlobal(L *lua.LState) int {
	name := L.Get(2).String()
	if slices.Contains(forbidden, name) {
		b.halt(name + " is not available; scripts have no files, processes, network or clock")
	}
	b.Spend(20)
	b.unknown = name
	b.unknownAt = b.Here()
	return 0
}

func (b *Box) baseLibrary() functions {
	fns := stock(lua.OpenBase).only("assert", "error", "getmetatable", "setmetatable", "next", "pcall",
		"rawequal", "rawget", "rawset", "select", "tonumber", "type", "unpack")
	fns.before("rawset", func(L *lua.LState) { b.allocateCell(L.Get(1), L.Get(2)) })
	fns.before("setmetatable", func(L *lua.LState) { L.CheckTable(1) })
	fns.before("unpack", func(L *lua.LState) { b.returning(L.OptInt(3, L.CheckTable(1).Len()) - L.OptInt(2, 1)) })
	fns["tostring"] = func(L *lua.LState) int {
		L.Push(describe(L.CheckAny(1)))
		return 1
	}
	fns["print"] = func(*lua.LState) int { return 0 } // standard output is for results
	fns["pairs"] = b.iterator(fns["next"], lua.LNil)
	fns["ipairs"] = b.iterator(nextInList, lua.LNumber(0))
	fns["pcall"] = b.uncatchable(fns["pcall"])
	fns["xpcall"] = withHandler(fns["pcall"])
	fns.before("tonumber", readNumeral)
	return fns
}

// decimal matches a decimal numeral of Lua 5.1.
var decimal = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

// readNumeral converts tonumber's argument in advance if it is a decimal numeral, because gopher-lua can parse only
// some of their forms.
func readNumeral(L *lua.LState) {
	text, isText := L.Get(1).(lua.LString)
	numeral := strings.TrimSpace(string(text))
	if isText && L.OptInt(2, 10) == 10 && decimal.MatchString(numeral) {
		n, _ := strconv.ParseFloat(numeral, 64) // too large reads as infinity
		L.Replace(1, lua.LNumber(n))
	}
}

// withHandler builds xpcall on top of pcall, so that the two catch the same errors.
func withHandler(pcall lua.LGFunction) lua.LGFunction {
	return func(L *lua.LState) int {
		handler := L.CheckFunction(2)
		L.SetTop(1)
		results := pcall(L)
		if L.Get(-results) != lua.LFalse {
			return results
		}
		fault := L.Get(-1)
		L.Pop(1)
		L.Push(handler)
		L.Push(fault)
		L.Call(1, 1)
		return results
	}
}

// describe is tostring without addresses, which differ from run to run.
func describe(v lua.LValue) lua.LString {
	if v.Type() <= lua.LTString {
		return lua.LString(v.String())
	}
	return lua.LString(v.Type().String())
}

func (b *Box) iterator(step lua.LGFunction, first lua.LValue) lua.LGFunction {
	fn := b.L.NewFunction(step)
	return func(L *lua.LState) int {
		table := L.CheckTable(1)
		L.Push(fn)
		L.Push(table)
		L.Push(first)
		return 3
	}
}

func nextInList(L *lua.LState) int {
	i := L.CheckInt(2) + 1
	value := L.CheckTable(1).RawGetInt(i)
	if value == lua.LNil {
		return 0
	}
	L.Push(lua.LNumber(i))
	L.Push(value)
	return 2
}

// uncatchable wraps pcall, so that a stack overflow stops the script even if it is caught, as a spent budget does.
func (b *Box) uncatchable(pcall lua.LGFunction) lua.LGFunction {
	return func(L *lua.LState) int {
		results := pcall(L)
		if L.Get(-results) == lua.LFalse {
			b.Spend(2000) // gopher-lua formats a whole stack trace for each error
			if isOverflow(L.Get(-1).String()) {
				b.halt(overflowReason)
			}
		}
		return results
	}
}

func (b *Box) tableLibrary() functions {
	fns := stock(lua.OpenTable).only("concat", "insert", "remove", "sort", "maxn")
	fns["unpack"] = b.L.GetGlobal("unpack").(*lua.LFunction).GFunction
	fns.before("insert", func(L *lua.LState) {
		list := L.CheckTable(1)
		at := lua.LValue(lua.LNumber(list.Len() + 1))
		if L.GetTop() > 2 {
			b.Spend(list.Len() / 16)
			at = max(L.CheckNumber(2), at.(lua.LNumber))
		}
		b.allocateCell(list, at)
	})
	fns.before("remove", func(L *lua.LState) { b.Spend(L.CheckTable(1).Len() / 16) })
	fns.before("sort", func(L *lua.LState) { b.Spend(L.CheckTable(1).Len() * (16 + b.widest>>5)) })
	fns.before("concat", func(L *lua.LState) {
		list := L.CheckTable(1)
		length := 0
		b.Spend(list.Len())
		for i := 1; i <= list.Len(); i++ {
			length += len(list.RawGetInt(i).String()) + len(L.OptString(2, ""))
		}
		b.allocateString(length)
	})
	return fns
}

func (b *Box) mathLibrary() functions {
	fns := stock(lua.OpenMath).only("abs", "ceil", "floor", "fmod", "max", "min", "modf", "sqrt")
	for name, f := range map[string]func(x, y float64) float64{
		"sin":   func(x, _ float64) float64 { return geom.Sin(x) },
		"cos":   func(x, _ float64) float64 { return geom.Cos(x) },
		"tan":   func(x, _ float64) float64 { return geom.Sin(x) / geom.Cos(x) },
		"asin":  func(x, _ float64) float64 { return geom.Atan2(x, math.Sqrt(1-geom.Mul(x, x))) },
		"acos":  func(x, _ float64) float64 { return geom.Atan2(math.Sqrt(1-geom.Mul(x, x)), x) },
		"atan":  geom.Atan2,
		"atan2": geom.Atan2,
		"exp":   func(x, _ float64) float64 { return geom.Exp(x) },
		"log":   func(x, _ float64) float64 { return geom.Log(x) },
		"log10": func(x, _ float64) float64 { return geom.Log(x) / math.Ln10 },
		"pow":   geom.Pow,
		"deg":   func(x, _ float64) float64 { return x * 180 / math.Pi },
		"rad":   func(x, _ float64) float64 { return x * math.Pi / 180 },
	} {
		fns[name] = func(L *lua.LState) int {
			L.Push(lua.LNumber(f(float64(L.CheckNumber(1)), float64(L.OptNumber(2, 1)))))
			return 1
		}
	}
	fns["random"] = b.random
	fns["randomseed"] = func(L *lua.LState) int {
		b.seed = L.CheckInt64(1)
		b.rolls = 0
		return 0
	}
	return fns
}

var scriptRoll = dice.PurposeOf("script")

func (b *Box) random(L *lua.LState) int {
	b.rolls++
	roll := dice.Dice{Seed: b.seed}.Roll(0, scriptRoll, b.rolls)
	if L.GetTop() > 0 {
		lo := 1
		hi := L.CheckInt(L.GetTop())
		if L.GetTop() > 1 {
			lo = L.CheckInt(1)
		}
		if lo > hi {
			L.RaiseError("math.random was given an empty range")
		}
		roll = float64(lo + int(roll*float64(hi-lo+1)))
	}
	L.Push(lua.LNumber(roll))
	return 1
}

// Pairs yields a table's keys and values: its list, then the rest in the order that they were set.
func Pairs(t *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(lua.LValue, lua.LValue) bool) {
		for key, value := t.Next(lua.LNil); key != lua.LNil && yield(key, value); {
			key, value = t.Next(key)
		}
	}
}

var oneOfRoll = dice.PurposeOf("one_of")

// OpenOneOf defines the Lua function one_of { ... }, which picks one of its entries according to the seed.
func (b *Box) OpenOneOf() {
	choices := 0
	b.L.SetGlobal("one_of", b.Maker("one_of", func(f Fields) lua.LValue {
		options := f.List()
		choices++
		if len(options) == 0 {
			f.Fail("it needs something to choose from")
		}
		return options[dice.Dice{Seed: b.seed}.Pick(0, oneOfRoll, choices, len(options))]
	}))
}

package sandbox

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
)

var hostile = map[string]string{
	"loop":               `while true do end`,
	"recursion":          `local function f() return 1 + f() end f()`,
	"tail recursion":     `local function f(...) return f(1, ...) end f()`,
	"wide recursion":     `local function f(...) return 1 + f(1, 1, 1, 1, 1, 1, 1, 1, 1, ...) end f()`,
	"unpack":             `local function f(...) end f(unpack({}, 1, 1e9))`,
	"bytes":              `local s = ("x"):rep(1e6) while true do local t = { s:byte(1, -1) } end`,
	"metatable chain":    `local t = {} setmetatable(t, { __index = function(s, k) return s[k + 1] end }) return t[1]`,
	"doubling string":    `local s = "x" while true do s = s .. s end`,
	"many strings":       `local t, s = {}, ("x"):rep(1e5) for i = 1, 1e9 do t[i] = s .. i end`,
	"many tables":        `local t = {} while true do t = { t, {}, {}, {} } end`,
	"many keys":          `local t = {} while true do local n = {} n.next = t t = n end`,
	"many closures":      `local f while true do local g = f f = function() return g end end`,
	"sparse arrays":      `local t = {} for i = 1, 1e9 do local a = {} a[1e5] = 1 t[i] = a end`,
	"sparse constructor": `local t = {} for i = 1, 1e9 do t[i] = { [1e5] = 1 } end`,
	"sparse rawset":      `local t = {} for i = 1, 1e9 do t[i] = rawset({}, 1e5, 1) end`,
	"sparse insert":      `local t = {} for i = 1, 1e9 do t[i] = {} table.insert(t[i], 1e5, 1) end`,
	"rep":                `local s = ("x"):rep(1e10)`,
	"concat":             `local t = {} for i = 1, 2000 do t[i] = "" end table.concat(t, ("x"):rep(1e6))`,
	"gsub":               `local s = ("x"):rep(1e4) s:gsub(".", s)`,
	"gsub function":      `local s = ("x"):rep(1e4) s:gsub(".", function() return s end)`,
	"long comparisons":   `local a, b = ("x"):rep(1e6), ("x"):rep(1e6) while a <= b do end`,
	"shifting a list":    `local t = {} while true do table.insert(t, 1, 0) end`,
	"explosive pattern":  `("a"):rep(40):find(("a*"):rep(40) .. "b")`,
	"lazy pattern":       `for _ in ("a"):rep(3000):gmatch(".-.-.-.-b") do end`,
	"caught errors":      `while true do pcall(error, "x") end`,
	"file":               `io.open("secrets")`,
	"process":            `os.execute("true")`,
	"module":             `require "io"`,
}

func TestHostileScriptsAreStoppedEvenInsidePcall(t *testing.T) {
	for name, script := range hostile {
		t.Run(name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := New(1).Run("bad.lua", []byte("\npcall(function() "+script+" end)\nfinished = true"))
			runtime.ReadMemStats(&after)
			require.Error(t, err)
			assert.Regexp(t, `^bad.lua:2: stopped: `, err.Error())
			assert.Less(t, after.HeapAlloc-min(after.HeapAlloc, before.HeapAlloc), uint64(300<<20))
		})
	}
}

// BenchmarkStopping times how long each hostile script runs.
func BenchmarkStopping(b *testing.B) {
	for name, script := range hostile {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, err := New(1).Run("bad.lua", []byte(script))
				require.Error(b, err)
			}
		})
	}
}

func TestOrdinaryLuaStillWorks(t *testing.T) {
	for script, want := range map[string]string{
		`local function f(n) return n < 2 and 1 or n * f(n - 1) end return f(5)`:                     "120",
		`local t = { 1, 2 } t[1], t[2] = t[2], t[1] return t[1] .. "," .. t[2]`:                      "2,1",
		`local a, b, c = 1, 2, 3 a, b, c = c, a, b return a .. b .. c`:                               "312",
		`local a, b, c = 1, 2, 3 a, b, c = b, a return a .. b .. tostring(c)`:                        "21nil",
		`local t = { a = {} } t.a.b = 2 ^ 10 return t.a.b`:                                           "1024",
		`local function f(...) return select("#", ...), ... end return #{ f(1, 2) }`:                 "3",
		`local t = {} for i = 1, 20000 do t[#t + 1] = i end return #t`:                               "20000",
		`local s = "" for k in pairs { c = 1, a = 2, b = 3 } do s = s .. k end return s`:             "cab",
		`return ("  trim me "):match "^%s*(.-)%s*$"`:                                                 "trim me",
		`local s = "" for k, v in ("a=1, b=2"):gmatch "(%w+)=(%w+)" do s = s .. v .. k end return s`: "1a2b",
		`return (("hello"):gsub("l+", { ll = "LL" }))`:                                               "heLLo",
		`return ("%s is %.1f"):format("Вяз", math.sin(math.pi / 2))`:                                 "Вяз is 1.0",
		`local t = { 3, 1, 2 } table.sort(t) return table.concat(t, "")`:                             "123",
		`return tostring {} .. tostring(pcall(error))`:                                               "tablefalse",
		`return tonumber "1e2" + tonumber " 010 " + tonumber "0x10" + tonumber("11", 2)`:             "129",
		"return\u00a01":     "1",
		`return 045 + 00.5`: "45.5",
		`return select(2, xpcall(function() error "x" end, function() return "handled" end))`: "handled",
		`return select(2, xpcall(function() return 7 end, error))`:                            "7",
		`return pcall(string.find, "a b", "%f[%w]")`:                                          "false",
		"\ufeffreturn math.random(1, 1)\r\n":                                                  "1",
	} {
		got, err := New(1).Run("ok.lua", []byte(script))
		require.NoError(t, err, script)
		assert.Equal(t, want, got.String(), script)
	}
}

func TestRandomFollowsTheSeed(t *testing.T) {
	roll := func(seed int64) lua.LValue {
		v, err := New(seed).Run("roll.lua", []byte("return math.random()"))
		require.NoError(t, err)
		return v
	}
	assert.Equal(t, []bool{true, false}, []bool{roll(1) == roll(1), roll(1) == roll(2)})
}

func TestMistakesNameTheirLine(t *testing.T) {
	for script, want := range map[string]string{
		"\nlocal x = = 1":                        `m.lua:2: syntax error near "="`,
		"local t = {\n1,\n":                      "m.lua:2: the file ends too soon",
		"\n\ntostrng(1)":                         `m.lua:3: unknown name "tostrng"; the nearest is "tostring"`,
		"\nlocal s = 'a' .. nil":                 "m.lua:2: cannot join a nil value",
		"x = “Süd”":                              "m.lua:1: Lua cannot read a character here",
		"\nerror('mine')":                        "m.lua:2: mine",
		"\x89PNG\r\n\x1a\n\x00\x00":              "this is not a text file",
		"\nerror('S\xfcd')":                      "m.lua:2: Süd",
		"x=" + strings.Repeat("not ", 999) + "1": "m.lua:1: this is nested too deeply",
	} {
		_, err := New(1).Run("m.lua", []byte(script))
		assert.ErrorContains(t, err, want)
	}
}

func TestAFunctionThatHoardsOverManyCallsIsStoppedAndOthersGoOn(t *testing.T) {
	box := New(1)
	var hoard, fine *lua.LFunction
	box.L.SetGlobal("keep", box.Maker("keep", func(f Fields) lua.LValue {
		hoard = f.Function("hoard")
		fine = f.Function("fine")
		return lua.LNil
	}))
	_, err := box.Run("slow.lua", []byte(`local kept = {}
		keep { hoard = function() kept[#kept + 1] = ("x"):rep(9e5) end, fine = function() return 1 end }`))
	require.NoError(t, err)
	for calls := 0; err == nil; calls++ {
		require.Less(t, calls, 200)
		_, err = box.Call(hoard)
	}
	require.ErrorContains(t, err, "slow.lua:2: stopped: the script keeps too much in memory")
	_, err = box.Call(fine)
	assert.NoError(t, err)
}

func TestAListOfAnyLengthKeepsEveryEntryWhateverFollowsIt(t *testing.T) {
	const script = `local function two() return "x", "y" end
		local t = { %s %s }
		return table.concat(t, " ") .. "|" .. tostring(t.k)`
	for _, length := range []int{1, 49, 50, 51, 64, 99, 100, 101, 150} {
		var entries, listed []string
		for i := range length {
			entries = append(entries, fmt.Sprintf("tostring(%d),", i))
			listed = append(listed, fmt.Sprint(i))
		}
		for ending, more := range map[string]string{
			"":                    "|nil",
			"k = 7":               "|7",
			"j = 1, k = two()":    "|x",
			"two()":               " x y|nil",
			"k = { 1 } and 7, 99": " 99|7",
			"k = 7, two()":        " x y|7",
		} {
			got, err := New(1).Run("ok.lua", fmt.Appendf(nil, script, strings.Join(entries, ""), ending))
			require.NoError(t, err)
			require.Equal(t, strings.Join(listed, " ")+more, got.String(), "%d entries, then %s", length, ending)
		}
	}
}

func TestAssigningToTheLastParameterLeavesTheOtherLocalsAlone(t *testing.T) {
	for _, value := range []string{`x .. "b"`, `2 ^ 3`, `{ x }`, `(tostring(x))`, `x .. "b", 1`} {
		source := fmt.Sprintf(`local function f(x) local kept = "kept" x = %s return kept end return f("a")`, value)
		result, err := New(1).Run("own.lua", []byte(source))
		require.NoError(t, err, value)
		assert.Equal(t, lua.LString("kept"), result, value)
	}
}

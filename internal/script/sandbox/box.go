// Package sandbox runs untrusted Lua.
//
// A script has no files, processes, network or clock. Each call from Go gets a
// budget of instructions and of bytes. Both are counted, never timed, so a
// script is stopped at the same place on every machine, and pcall cannot
// catch the stop.
package sandbox

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/base/text"
)

// MaxSourceBytes is the size of the largest file that will be run.
const MaxSourceBytes = 4 << 20

// Error is a fault at a line of a file.
type Error struct {
	File string
	Line int
	Text string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %s", e.File, e.Text)
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Text)
}

// Where is a line of a file.
type Where struct {
	File string
	Line int
}

// Errorf returns an error at this line.
func (w Where) Errorf(format string, args ...any) *Error {
	return &Error{w.File, w.Line, fmt.Sprintf(format, args...)}
}

// Box is one sandboxed Lua state. It is not safe for concurrent use.
type Box struct {
	L *lua.LState

	budget
	// While a file loads, layouts maps each table to the constructor that made it. At other times it is nil.
	layouts map[*lua.LTable]*layout
	// faults holds the mistakes found so far in the file being loaded, which did not stop the loading.
	faults []error
	// unknown is the last global that was read before being set, which is the
	// likely cause of a later attempt to call nil.
	unknown   string
	unknownAt Where
	// banned holds the functions that the sandbox has stopped. Calling one again fails at once, with the same error.
	banned map[*lua.LFunction]error
	// roots holds the globals and the values that Go keeps. The check on retained memory starts from them.
	roots []lua.LValue
	// rolls counts the calls of math.random since it was seeded.
	rolls int
	seed  int64
}

// New returns an empty box whose math.random follows a seed.
func New(seed int64) *Box {
	b := &Box{seed: seed, banned: map[*lua.LFunction]error{}}
	b.L = lua.NewState(lua.Options{
		SkipOpenLibs:     true,
		CallStackSize:    maxCalls,
		RegistrySize:     4096,
		RegistryGrowStep: 16384,
		// The VM cannot recover from a full stack of values, so there is room for every call to hold its maximum.
		RegistryMaxSize: 4 * maxCalls * maxValues,
	})
	b.state = b.L
	b.roots = []lua.LValue{b.L.G.Global}
	b.openLibraries()
	b.L.SetContext(&b.budget)
	return b
}

// Run executes a file, and returns its first result. Its error joins every mistake that was found.
func (b *Box) Run(file string, source []byte) (lua.LValue, error) {
	compiled, err := programs.get(file, source)
	if err != nil {
		return nil, err
	}
	b.widest = max(b.widest, compiled.widest)
	fn := b.L.NewFunctionFromProto(compiled.code)
	guards := b.guardsFor(compiled)
	if b.depth > 0 { // one file is loading another, out of the same budget
		return b.protected(fn, guards)
	}
	return b.load(fn, guards)
}

// File is the source of a script.
type File struct {
	Name   string
	Source []byte
}

// RunAll executes several files as if they were one, and then calls read, which may inspect the tables that they made.
func (b *Box) RunAll(files []File, read func()) error {
	all := b.L.NewFunction(func(*lua.LState) int {
		for _, file := range files {
			_, err := b.Run(file.Name, file.Source)
			if err != nil {
				b.Raise(err)
			}
		}
		read()
		return 0
	})
	_, err := b.load(all, nil)
	return err
}

// load calls a function with the budget of a whole file. Its error joins all the mistakes that were found.
func (b *Box) load(fn *lua.LFunction, args []lua.LValue) (lua.LValue, error) {
	b.refill(loadAllowance)
	b.layouts = map[*lua.LTable]*layout{}
	b.faults = nil
	defer func() { b.layouts = nil }()

	result, err := b.protected(fn, args)
	return result, errors.Join(append(b.faults, err)...)
}

// maxFaults is how many mistakes are collected before the loading of a file is abandoned.
const maxFaults = 100

// note records a mistake and returns, if a file is loading. At any other time, or after too many mistakes, it stops the
// script.
func (b *Box) note(err error) {
	if b.layouts == nil || b.stopped != nil || len(b.faults) == maxFaults {
		b.Raise(err)
	}
	b.faults = append(b.faults, err)
}

// Attempt calls read, which reads one part of a file, and reports whether it finished. If read raises an error, that is
// recorded as a mistake and the loading goes on.
func (b *Box) Attempt(read func()) bool {
	_, err := b.protected(b.L.NewFunction(func(*lua.LState) int {
		read()
		return 0
	}), nil)
	if err != nil {
		b.note(err)
	}
	return err == nil
}

// Call calls one of the script's functions, and returns its first result.
func (b *Box) Call(fn *lua.LFunction, args ...lua.LValue) (lua.LValue, error) {
	return b.CallLong(1, fn, args...)
}

// CallLong is like Call, but multiplies the budget of instructions by times. It is for a function with much work to do.
func (b *Box) CallLong(times int, fn *lua.LFunction, args ...lua.LValue) (lua.LValue, error) {
	if err := b.banned[fn]; err != nil {
		return nil, err
	}
	b.refill(allowance{steps: times * callAllowance.steps, bytes: callAllowance.bytes})
	result, err := b.protected(fn, args)
	if err == nil && b.retainsTooMuch(b.roots) {
		b.stop(definedAt(fn), "the script keeps too much in memory")
		err = b.stopped
	}
	if b.stopped != nil {
		b.banned[fn] = err
	}
	return result, err
}

// protected calls a function in Lua's protected mode, and returns its first result.
func (b *Box) protected(fn *lua.LFunction, args []lua.LValue) (lua.LValue, error) {
	b.depth++
	defer func() { b.depth-- }()
	b.unknown = ""
	if err := b.L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true}, args...); err != nil {
		return nil, b.explain(err, fn)
	}
	result := b.L.Get(-1)
	b.L.Pop(1)
	if b.stopped != nil {
		return nil, b.stopped
	}
	return result, nil
}

// placed matches an error message of the form "file:line: text".
var placed = regexp.MustCompile(`(?s)^(.+?):(\d+): (.*)$`)

// explain turns whatever Lua raised into an Error with a file and a line.
func (b *Box) explain(err error, fn *lua.LFunction) error {
	if b.stopped != nil {
		return b.stopped
	}
	typed := "the script raised an error without a message"
	raised := new(lua.ApiError)
	if errors.As(err, &raised) && lua.LVCanConvToString(raised.Object) {
		typed = raised.Object.String()
	}
	e := definedAt(fn).Errorf("%s", typed)
	if m := placed.FindStringSubmatch(typed); m != nil {
		e.File = m[1]
		e.Text = m[3]
		e.Line, _ = strconv.Atoi(m[2])
	}
	switch {
	case isOverflow(typed):
		b.stop(Where{e.File, e.Line}, overflowReason)
		return b.stopped
	case b.unknown != "" && (strings.Contains(typed, "non-function") || strings.Contains(typed, "object(nil)")):
		return b.unknownAt.Errorf("%v", text.Unknown("name", b.unknown, b.globalNames()))
	}
	return e
}

const overflowReason = "the script recurses too deeply"

func isOverflow(text string) bool {
	return strings.Contains(text, "stack overflow") || strings.Contains(text, "registry overflow")
}

func definedAt(fn *lua.LFunction) Where {
	if fn.Proto == nil {
		return Where{}
	}
	return Where{fn.Proto.SourceName, max(1, fn.Proto.LineDefined)}
}

func (b *Box) globalNames() []string {
	var names []string
	for key := range Pairs(b.L.G.Global) {
		names = append(names, key.String())
	}
	return names
}

// Here returns the line of Lua that is being run.
func (b *Box) Here() Where { return here(b.L) }

func here(L *lua.LState) Where {
	for level := 0; ; level++ {
		frame, ok := L.GetStack(level)
		if !ok {
			return Where{}
		}
		_, err := L.GetInfo("Sl", frame, lua.LNil)
		if err == nil && frame.CurrentLine > 0 {
			return Where{frame.Source, frame.CurrentLine}
		}
	}
}

// Raise stops the running script with an error, at the error's own line if it has one.
func (b *Box) Raise(err error) {
	e := new(Error)
	if !errors.As(err, &e) {
		err = b.Here().Errorf("%v", err)
	}
	b.L.Error(lua.LString(err.Error()), 0)
}

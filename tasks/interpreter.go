package tasks

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"hotwash/ai/doctrine"
	"hotwash/internal/script/sandbox"
)

// Interpreter runs a library's functions in a Lua state of its own. It implements doctrine.Interpreter.
type Interpreter struct {
	binding *binding
	// loaded is the fingerprint of its Lua state before any function was called.
	loaded uint64
}

// NewInterpreter loads a library's files again. The same files always number their functions in the same way.
func NewInterpreter(library *doctrine.Library) (*Interpreter, error) {
	b, err := Restore(library.Sources).bind()
	if err != nil {
		return nil, err
	}
	b.library = library // so that its steps name the tasks that the planner knows
	return &Interpreter{binding: b, loaded: b.box.Fingerprint()}, nil
}

// KeepsState reports whether a function has remembered anything between calls, which the manual forbids.
// A fresh interpreter would then not do as this one does.
func (in *Interpreter) KeepsState() bool { return in.binding.box.Fingerprint() != in.loaded }

// function is one of the library's, with where it was written.
type function struct {
	lua *lua.LFunction
	at  sandbox.Fields
}

func (f function) errorf(format string, args ...any) error {
	return f.at.Where.Errorf("%s: %s", f.at.What, fmt.Sprintf(format, args...))
}

// number keeps the function in a field, and returns its number, or zero if the field is missing.
func (b *binding) number(f sandbox.Fields, key string) doctrine.Function {
	fn := f.Function(key)
	if fn == nil {
		return 0
	}
	b.functions = append(b.functions, function{lua: fn, at: f.Field(key)})
	return doctrine.Function(len(b.functions))
}

func (in *Interpreter) function(n doctrine.Function) function { return in.binding.functions[n-1] }

// Measure calls a condition's measure. True counts as 1, and false or nothing as 0.
func (in *Interpreter) Measure(n doctrine.Function, ctx doctrine.Context) (float64, error) {
	const largest = 1e15
	f := in.function(n)
	result, err := in.binding.invoke(f.lua, ctx)
	if err != nil {
		return 0, err
	}

	number, numeric := result.(lua.LNumber)
	switch {
	case numeric && math.Abs(float64(number)) < largest:
		return float64(number), nil
	case result == lua.LTrue:
		return 1, nil
	case result == lua.LFalse || result == lua.LNil:
		return 0, nil
	default:
		return 0, f.errorf("measure must return a finite number, true or false")
	}
}

// About calls a need's function of the order.
func (in *Interpreter) About(n doctrine.Function, args doctrine.Args) (doctrine.Arg, error) {
	b := in.binding
	b.begin(doctrine.Context{})
	defer b.end()

	result, err := b.box.Call(in.function(n).lua, b.orderTable(args))
	if err != nil {
		return doctrine.Arg{}, err
	}
	target, _ := argOf(result)
	return target, nil
}

// Steps calls a method's steps. An entry that is false or nil is left out.
func (in *Interpreter) Steps(n doctrine.Function, ctx doctrine.Context) ([]doctrine.Step, error) {
	const mostSteps = 2000
	f := in.function(n)
	result, err := in.binding.invoke(f.lua, ctx)
	if err != nil {
		return nil, err
	}

	steps, ok := stepsIn(result)
	if !ok || len(steps) > mostSteps {
		return nil, f.errorf("steps must return a list of up to %d step(...)", mostSteps)
	}
	return steps, nil
}

func stepsIn(result lua.LValue) (steps []doctrine.Step, ok bool) {
	list, isList := result.(*lua.LTable)
	if !isList {
		return nil, false
	}
	for i := 1; i <= list.MaxN(); i++ {
		entry := list.RawGetInt(i)
		if lua.LVIsFalse(entry) {
			continue
		}
		step, isStep := sandbox.Unwrap[doctrine.Step](entry)
		if !isStep {
			return nil, false
		}
		steps = append(steps, step)
	}
	return steps, true
}

// Act calls a method's act.
func (in *Interpreter) Act(n doctrine.Function, ctx doctrine.Context) (doctrine.Action, error) {
	f := in.function(n)
	result, err := in.binding.invoke(f.lua, ctx)
	if err != nil {
		return doctrine.Action{}, err
	}
	action, isAction := sandbox.Unwrap[doctrine.Action](result)
	if !isAction {
		return action, f.errorf("act must return move {...} or another primitive")
	}
	return action, nil
}

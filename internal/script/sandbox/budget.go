package sandbox

import (
	"time"

	lua "github.com/yuin/gopher-lua"
)

// allowance is what one call from Go may spend.
type allowance struct{ steps, bytes int }

var (
	loadAllowance = allowance{steps: 4_000_000, bytes: 96 << 20}
	callAllowance = allowance{steps: 2_000_000, bytes: 48 << 20}
)

const (
	maxStringBytes = 1 << 20
	// maxCalls limits the depth of calls, and maxValues the number of values on the stack of one call.
	maxCalls  = 200
	maxValues = 2000
	// maxKeptBytes limits the memory that a script can retain from one call to the next.
	maxKeptBytes = 96 << 20

	// These are the bytes that Go uses for each kind of Lua value, rounded up.
	slotBytes    = 32
	fieldBytes   = 200  // a field in a constructor, which sizes the table to fit
	keyBytes     = 1500 // a key added later, which may allocate a hash part with room for 32
	tableBytes   = 200
	closureBytes = 160
)

// budget limits what a script may use. It is installed as the Lua state's context.Context, because the VM calls Done
// before every instruction, which makes that the place to count them.
type budget struct {
	state   *lua.LState
	left    allowance
	stopped error
	depth   int
	// widest is the length of the longest string or list so far. One instruction can compare or scan the whole of it,
	// so it raises the cost of every instruction.
	widest    int
	uncounted int // bytes allocated since retainsTooMuch last measured the heap
}

const tooManyValues = "the script passes too many values at once"

var closed = func() chan struct{} {
	c := make(chan struct{})
	close(c)
	return c
}()

func (b *budget) Done() <-chan struct{} {
	b.left.steps -= 1 + b.widest>>8 + b.state.GetTop()>>6
	if b.left.steps < 0 {
		b.stop(here(b.state), "the script runs for too long; look for a loop that never ends")
	}
	if b.state.GetTop() > maxValues {
		b.stop(here(b.state), tooManyValues)
	}
	if b.stopped != nil {
		return closed
	}
	return nil
}

func (b *budget) Err() error                  { return b.stopped }
func (b *budget) Deadline() (time.Time, bool) { return time.Time{}, false }
func (b *budget) Value(any) any               { return nil }

func (b *budget) refill(a allowance) {
	if b.stopped != nil {
		b.widest = 0 // what the stopped call built is not held against other calls
	}
	b.left = a
	b.stopped = nil
}

func (b *budget) stop(at Where, reason string) {
	if b.stopped == nil {
		b.stopped = at.Errorf("stopped: %s", reason)
	}
}

// halt stops the script from inside a Go function, and does not return.
func (b *budget) halt(reason string) {
	b.stop(here(b.state), reason)
	b.state.RaiseError("%s", reason)
}

// Spend charges for work that Go does on the script's behalf, in instructions.
func (b *budget) Spend(steps int) {
	b.left.steps -= steps
	if b.left.steps < 0 {
		b.halt("the script runs for too long")
	}
}

// Allocate charges for memory that Go takes on the script's behalf.
func (b *budget) Allocate(bytes int) {
	b.uncounted += bytes
	b.left.bytes -= bytes
	if b.left.bytes < 0 {
		b.halt("the script uses too much memory")
	}
}

func (b *budget) allocateString(length int) {
	if length > maxStringBytes {
		b.halt("the script uses too much memory; a string is longer than 1 MB")
	}
	b.widest = max(b.widest, length)
	b.Allocate(slotBytes + length)
}

// returning charges for a function that is about to return some values.
func (b *budget) returning(values int) {
	if values > maxValues {
		b.halt(tooManyValues)
	}
	b.Spend(max(0, values))
}

// retainsTooMuch reports whether the values that can be reached from the roots exceed maxKeptBytes. It measures them
// only once enough has been allocated since the last time.
func (b *budget) retainsTooMuch(roots []lua.LValue) bool {
	if b.uncounted < callAllowance.bytes/2 {
		return false
	}
	b.uncounted = 0
	total := 0
	seen := map[lua.LValue]bool{}
	for todo := append([]lua.LValue(nil), roots...); len(todo) > 0; {
		v := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		total += slotBytes
		switch v := v.(type) {
		case lua.LString:
			total += len(v)
		case *lua.LTable:
			if !seen[v] {
				seen[v] = true
				total = total + tableBytes + slotBytes*v.MaxN()
				todo = append(todo, v.Metatable)
				v.ForEach(func(key, value lua.LValue) { todo = append(todo, key, value) })
			}
		case *lua.LFunction:
			if !seen[v] {
				seen[v] = true
				total += closureBytes
				for _, up := range v.Upvalues {
					todo = append(todo, up.Value())
				}
			}
		}
	}
	return total > maxKeptBytes
}

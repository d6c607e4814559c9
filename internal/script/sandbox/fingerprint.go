package sandbox

import (
	"hash/maphash"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Fingerprint hashes all that a script could remember from one call to the next: what its globals and its functions'
// upvalues lead to, how far math.random has got, and how many of its functions have been stopped. It stays the same
// for as long as the script keeps no state. It can be compared only with another from the same box.
func (b *Box) Fingerprint() uint64 {
	w := heapWalk{seen: map[lua.LValue]int{}}
	w.hash.SetSeed(fingerprintSeed)
	maphash.WriteComparable(&w.hash, [...]int64{b.seed, int64(b.rolls), int64(len(b.banned))})

	w.todo = slices.Clone(b.roots)
	for len(w.todo) > 0 {
		next := w.todo[len(w.todo)-1]
		w.todo = w.todo[:len(w.todo)-1]
		w.visit(next)
	}
	return w.hash.Sum64()
}

var fingerprintSeed = maphash.MakeSeed()

// heapWalk hashes Lua values. A table or a function is hashed as the number of its first visit, then by its contents.
type heapWalk struct {
	hash maphash.Hash
	seen map[lua.LValue]int
	todo []lua.LValue
}

func (w *heapWalk) visit(value lua.LValue) {
	switch value := value.(type) {
	case *lua.LTable:
		if w.isNew(value) {
			w.todo = append(w.todo, value.Metatable)
			for key, entry := range Pairs(value) {
				w.todo = append(w.todo, key, entry)
			}
		}
	case *lua.LFunction:
		if w.isNew(value) {
			for _, upvalue := range value.Upvalues {
				w.todo = append(w.todo, upvalue.Value())
			}
		}
	case lua.LNumber:
		maphash.WriteComparable(&w.hash, math.Float64bits(float64(value))) // NaN would hash differently each time
	default:
		maphash.WriteComparable(&w.hash, value)
	}
}

func (w *heapWalk) isNew(value lua.LValue) bool {
	number, seen := w.seen[value]
	if !seen {
		number = len(w.seen)
		w.seen[value] = number
	}
	maphash.WriteComparable(&w.hash, number)
	return !seen
}

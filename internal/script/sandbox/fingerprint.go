package sandbox

import (
	"hash/maphash"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Fingerprint hashes all the state that a script could keep from one call to the next: the values reachable from its
// globals and its functions' upvalues, the position of math.random, and the number of its functions that have been
// stopped. The hash stays the same as long as the script keeps no state. Only fingerprints from the same box can be
// compared.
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

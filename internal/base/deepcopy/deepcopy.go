// Package deepcopy copies a graph of Go values, so that the copy and the original can change independently.
//
// It follows pointers, slices, maps and interfaces, through unexported fields too. Two pointers to one value become two
// pointers to one copy. What it cannot keep is any other kind of sharing, so the values must have:
//
//   - no pointer into the middle of a struct, an array or a slice, unless that part never changes;
//   - no two slices over one array, unless that never changes;
//   - no functions or channels, unless in a field tagged `copy:"-"`, which is left zero.
//
// It works out once for each type where its references are, so a value with none costs only a move of memory.
package deepcopy

import (
	"reflect"
	"sync"
	"unsafe"
)

// Copier copies values. It may be used from many goroutines at once.
type Copier struct {
	rules map[reflect.Type]Rule

	mutex  sync.Mutex
	shapes map[reflect.Type]*shape
}

// Rule is a special treatment for one type of pointer.
type Rule struct {
	pointer reflect.Type
	// copy is nil if the pointer is shared.
	copy func(reflect.Value) reflect.Value
}

// Share returns a rule that the copy points to the same T as the original. Use it for types that never change.
func Share[T any]() Rule {
	return Rule{pointer: reflect.TypeFor[*T]()}
}

// With returns a rule that copyOf copies each T. It is called once for each distinct pointer, and may return its
// argument.
func With[T any](copyOf func(*T) *T) Rule {
	return Rule{
		pointer: reflect.TypeFor[*T](),
		copy: func(v reflect.Value) reflect.Value {
			return reflect.ValueOf(copyOf((*T)(v.UnsafePointer())))
		},
	}
}

// New returns a copier with some rules.
func New(rules ...Rule) *Copier {
	c := &Copier{rules: map[reflect.Type]Rule{}, shapes: map[reflect.Type]*shape{}}
	for _, rule := range rules {
		c.rules[rule.pointer] = rule
	}
	return c
}

// Copy returns a deep copy of what a pointer points to. Nothing may change the original meanwhile.
func Copy[T any](c *Copier, original *T) *T {
	job := copying{copier: c, copies: map[address]unsafe.Pointer{}}
	copied := original
	job.detach(unsafe.Pointer(&copied), c.shapeOf(reflect.TypeFor[*T]()))
	return copied
}

// address identifies a pointer that has been copied. It includes the shape because a struct and its first field are at
// the same memory address.
type address struct {
	at    unsafe.Pointer
	shape *shape
}

// copying is the state of one call of Copy.
type copying struct {
	copier *Copier
	copies map[address]unsafe.Pointer
}

// detach turns a shallow copy of a value into a deep one, by copying everything that it still shares with the original.
func (c *copying) detach(at unsafe.Pointer, s *shape) {
	if s == nil {
		return
	}
	switch s.typ.Kind() {
	case reflect.Pointer:
		c.detachPointer((*unsafe.Pointer)(at), s)
	case reflect.Struct:
		c.detachStruct(at, s)
	case reflect.Array:
		c.detachElements(at, s.typ.Len(), s)
	case reflect.Slice:
		c.detachSlice(valueAt(at, s.typ), s)
	case reflect.Map:
		c.detachMap(valueAt(at, s.typ), s)
	case reflect.Interface:
		c.detachInterface(valueAt(at, s.typ))
	default:
		if !valueAt(at, s.typ).IsZero() {
			panic("deepcopy: cannot copy a " + s.typ.String())
		}
	}
}

// valueAt returns a value that can be set, even if it is an unexported field.
func valueAt(at unsafe.Pointer, t reflect.Type) reflect.Value {
	return reflect.NewAt(t, at).Elem()
}

func (c *copying) detachPointer(pointer *unsafe.Pointer, s *shape) {
	if *pointer == nil {
		return
	}
	key := address{*pointer, s}
	if copied, done := c.copies[key]; done {
		*pointer = copied
		return
	}

	original := reflect.NewAt(s.typ.Elem(), *pointer)
	if s.custom != nil {
		*pointer = s.custom(original).UnsafePointer()
		c.copies[key] = *pointer
		return
	}
	copied := reflect.New(s.typ.Elem())
	copied.Elem().Set(original.Elem())
	*pointer = copied.UnsafePointer()
	c.copies[key] = *pointer // before going deeper, as a cycle may lead back here
	c.detach(*pointer, s.elem)
}

func (c *copying) detachStruct(at unsafe.Pointer, s *shape) {
	for _, f := range s.fields {
		fieldAt := unsafe.Add(at, f.offset)
		if f.zeroed != nil {
			valueAt(fieldAt, f.zeroed).SetZero()
		} else {
			c.detach(fieldAt, f.shape)
		}
	}
}

func (c *copying) detachElements(first unsafe.Pointer, count int, s *shape) {
	if s.elem == nil {
		return
	}
	size := s.typ.Elem().Size()
	for i := range count {
		c.detach(unsafe.Add(first, uintptr(i)*size), s.elem)
	}
}

func (c *copying) detachSlice(slice reflect.Value, s *shape) {
	if slice.IsNil() {
		return
	}
	copied := reflect.MakeSlice(s.typ, slice.Len(), slice.Len())
	reflect.Copy(copied, slice)
	slice.Set(copied)
	c.detachElements(copied.UnsafePointer(), copied.Len(), s)
}

func (c *copying) detachMap(original reflect.Value, s *shape) {
	if original.IsNil() {
		return
	}
	copied := reflect.MakeMapWithSize(s.typ, original.Len())
	key := reflect.New(s.typ.Key())
	value := reflect.New(s.typ.Elem())
	for entries := original.MapRange(); entries.Next(); {
		key.Elem().SetIterKey(entries)
		value.Elem().SetIterValue(entries)
		c.detach(key.UnsafePointer(), s.key)
		c.detach(value.UnsafePointer(), s.elem)
		copied.SetMapIndex(key.Elem(), value.Elem())
	}
	original.Set(copied)
}

func (c *copying) detachInterface(holder reflect.Value) {
	if holder.IsNil() {
		return
	}
	held := holder.Elem()
	s := c.copier.shapeOf(held.Type())
	if s == nil {
		return
	}
	copied := reflect.New(held.Type())
	copied.Elem().Set(held)
	c.detach(copied.UnsafePointer(), s)
	holder.Set(copied.Elem())
}

package sandbox

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/script/luaapi"
)

// Fields reads a table that a script passed to Go. A mistake in it stops the
// script with the table's line and the name of what was being made, so it must
// be used inside a function that Lua called.
type Fields struct {
	box   *Box
	table *lua.LTable
	// What describes the table in errors: the kind of thing, with its name if it has one.
	What  string
	Name  string
	Where Where
}

// Maker returns the Lua function for `kind "name" { ... }`, in which the name may be left out. The function refuses any
// field that the Lua API does not declare for that kind, and then calls build.
func (b *Box) Maker(kind string, build func(Fields) lua.LValue) *lua.LFunction {
	declared := luaapi.Global(kind)
	finish := func(L *lua.LState, name string, at Where) int {
		f := Fields{box: b, What: kind, Name: name, Where: at}
		if name != "" {
			f.What += " " + text.Quote(name)
		}
		b.Spend(50)
		f = f.Table("its settings", L.Get(1))
		if declared != nil && declared.Spec != nil {
			f.Allow(declared.Spec.Keys...)
		}
		L.Push(build(f))
		return 1
	}
	return b.L.NewFunction(func(L *lua.LState) int {
		at := b.Here()
		typed, named := L.Get(1).(lua.LString)
		if !named {
			return finish(L, "", at)
		}
		name := strings.Join(strings.Fields(string(typed)), " ")
		if len(name) > 200 || strings.ContainsFunc(name, unicode.IsControl) {
			b.Raise(at.Errorf("%s: %s is too long for a name, or has a control character", kind, text.Quote(name)))
		}
		L.Push(L.NewFunction(func(L *lua.LState) int { return finish(L, name, at) }))
		return 1
	})
}

// Row is the named fields of a table that Go gives to a script.
type Row = map[string]lua.LValue

// TableOf returns a new table with some fields.
func (b *Box) TableOf(row Row) *lua.LTable {
	t := b.L.NewTable()
	for _, key := range slices.Sorted(maps.Keys(row)) { // as pairs gives them in the order that they were set
		t.RawSetString(key, row[key])
	}
	return t
}

// Wrap hands a Go value to the script, which can only pass it back.
func Wrap[T any](b *Box, value T) *lua.LUserData {
	b.Allocate(tableBytes)
	return &lua.LUserData{Value: value, Metatable: lua.LNil}
}

// Unwrap returns the Go value of a type inside v, if there is one.
func Unwrap[T any](v lua.LValue) (value T, ok bool) {
	if data, isData := v.(*lua.LUserData); isData {
		value, ok = data.Value.(T)
	}
	return value, ok
}

// Fail stops the script with an error about this table.
func (f Fields) Fail(format string, args ...any) {
	f.box.Raise(f.Where.Errorf("%s: %s", f.What, fmt.Sprintf(format, args...)))
}

// Check stops the script if err is not nil.
func (f Fields) Check(err error) {
	if err != nil {
		f.Fail("%v", err)
	}
}

// Allow reports a mistake for each named field that is not one of keys.
func (f Fields) Allow(keys ...string) {
	for key := range Pairs(f.table) {
		name, named := key.(lua.LString)
		if named && !slices.Contains(keys, string(name)) {
			f.box.note(f.lineOf(string(name)).Errorf("%s: %v", f.What, text.Unknown("field", string(name), keys)))
		}
	}
}

// As reports a mistake for each named field that the given class of the Lua API does not declare.
func (f Fields) As(class string) Fields {
	f.Allow(luaapi.ClassNamed(class).Keys...)
	return f
}

// Field returns the same table, but with errors placed at the line of one of its fields.
func (f Fields) Field(key string) Fields {
	f.Where = f.lineOf(key)
	return f
}

func (f Fields) lineOf(key string) Where {
	layout := f.box.layouts[f.table]
	if layout != nil && layout.fields[key] > 0 {
		return Where{layout.File, layout.fields[key]}
	}
	return f.Where
}

// Get returns a field's raw value.
func (f Fields) Get(key string) lua.LValue { return f.table.RawGetString(key) }

// Has reports whether a field is set.
func (f Fields) Has(key string) bool { return f.Get(key) != lua.LNil }

// Need stops the script if the table lacks any of these fields.
func (f Fields) Need(keys ...string) {
	for _, key := range keys {
		if !f.Has(key) {
			f.Fail("%s is missing", key)
		}
	}
}

// Mismatch stops the script because a value is not of the wanted sort.
func (f Fields) Mismatch(what, wanted string, got lua.LValue) {
	found := "a " + got.Type().String()
	if got.Type() <= lua.LTString {
		found = text.Quote(got.String())
	}
	f.Field(what).Fail("%s must be %s, not %s", what, wanted, found)
}

// Table reads a value inside this table as a table of its own.
func (f Fields) Table(what string, v lua.LValue) Fields {
	table, ok := v.(*lua.LTable)
	if !ok {
		f.Mismatch(what, "a table in braces", v)
	}
	layout := f.box.layouts[table]
	if layout != nil && f.table != nil {
		f.Where = layout.Where
	}
	f.table = table
	return f
}

// Sub reads a field as a table. A missing field reads as an empty table.
func (f Fields) Sub(key string) Fields {
	if !f.Has(key) {
		return f.Table(key, &lua.LTable{})
	}
	return f.Table(key, f.Get(key))
}

// Keys lists the named fields, in the order that they were written.
func (f Fields) Keys() []string {
	var keys []string
	for key := range Pairs(f.table) {
		if name, named := key.(lua.LString); named {
			keys = append(keys, string(name))
		}
	}
	return keys
}

// List returns the table's unnamed entries. A nil entry, such as a misspelt variable gives, is an error.
func (f Fields) List() []lua.LValue {
	list := make([]lua.LValue, f.table.MaxN())
	f.box.Spend(len(list))
	f.box.Allocate(len(list) * slotBytes)
	for i := range list {
		list[i] = f.table.RawGetInt(i + 1)
		if list[i] == lua.LNil {
			f.Fail("entry %d of the list is nil", i+1)
		}
	}
	return list
}

// Text returns a string field, or "" if it is missing.
func (f Fields) Text(key string) string {
	if f.Has(key) && !lua.LVCanConvToString(f.Get(key)) {
		f.Mismatch(key, "text in quotes", f.Get(key))
	}
	return text.Printable(lua.LVAsString(f.Get(key)))
}

// Texts returns the list as strings.
func (f Fields) Texts() []string {
	var texts []string
	for _, v := range f.List() {
		if !lua.LVCanConvToString(v) {
			f.Mismatch("each entry", "text in quotes", v)
		}
		texts = append(texts, text.Printable(v.String()))
	}
	return texts
}

// Word returns a field that must be one of the given words, or the first word if the field is missing.
func (f Fields) Word(key string, words ...string) string {
	if !f.Has(key) {
		return words[0]
	}
	i := slices.IndexFunc(words, func(w string) bool { return text.Same(w, f.Text(key)) })
	if i < 0 {
		f.Field(key).Check(text.Unknown(key, f.Text(key), words))
	}
	return words[i]
}

// Flag returns a boolean field, or false if it is missing.
func (f Fields) Flag(key string) bool {
	if f.Has(key) && f.Get(key).Type() != lua.LTBool {
		f.Mismatch(key, "true or false", f.Get(key))
	}
	return f.Get(key) == lua.LTrue
}

// Number returns a field that must lie in a range, or a fallback if it is missing.
func (f Fields) Number(key string, fallback, lo, hi float64) float64 {
	if !f.Has(key) {
		return fallback
	}
	n, ok := f.Get(key).(lua.LNumber)
	if !ok || !(float64(n) >= lo && float64(n) <= hi) {
		f.Mismatch(key, fmt.Sprintf("a number from %g to %g", lo, hi), f.Get(key))
	}
	return float64(n)
}

// Whole is like Number, for a field that must be an integer.
func (f Fields) Whole(key string, fallback, lo, hi int) int {
	n := f.Number(key, float64(fallback), float64(lo), float64(hi))
	if n != math.Trunc(n) {
		f.Mismatch(key, "a whole number", f.Get(key))
	}
	return int(n)
}

// Function returns a function field, or nil if it is missing.
func (f Fields) Function(key string) *lua.LFunction {
	fn, ok := f.Get(key).(*lua.LFunction)
	if !ok && f.Has(key) {
		f.Mismatch(key, "a function", f.Get(key))
	}
	if ok {
		f.box.roots = append(f.box.roots, fn)
	}
	return fn
}

// Items returns the list's entries, which must all have been wrapped from one Go type.
func Items[T any](f Fields, wanted string) []T {
	var items []T
	for _, v := range f.List() {
		item, ok := Unwrap[T](v)
		if !ok {
			f.Mismatch("each entry", wanted, v)
		}
		items = append(items, item)
	}
	return items
}

// Time returns a field written like "12:30" or "5 min", or a fallback if it is missing.
// A Lua number is seconds, as game.time is.
func (f Fields) Time(key string, fallback event.Tick) event.Tick {
	if !f.Has(key) {
		return fallback
	}
	if f.Get(key).Type() == lua.LTNumber {
		return event.TickAt(f.Number(key, 0, 0, event.Latest.Seconds()))
	}
	t, err := event.ParseTime(f.Text(key))
	f.Field(key).Check(err)
	return t
}

// Origin returns where the table was written, as a recording names it.
func (f Fields) Origin() event.Origin {
	return event.Origin{File: f.Where.File, Line: f.Where.Line}
}

// Named stops the script if the thing was given no name.
func (f Fields) Named() {
	if f.Name == "" {
		f.Fail(`it needs a name, as in %s "Name" { ... }`, f.What)
	}
}

// Fields reads a table that was passed to a plain function.
func (b *Box) Fields(what string, v lua.LValue) Fields {
	return Fields{box: b, What: what, Where: b.Here()}.Table("its settings", v)
}

// Attempt calls Box.Attempt on the box that the table belongs to.
func (f Fields) Attempt(read func()) bool { return f.box.Attempt(read) }

// Raw returns the table itself.
func (f Fields) Raw() *lua.LTable { return f.table }

// Raise stops the script with an error that already includes its file and line.
func (f Fields) Raise(err error) { f.box.L.Error(lua.LString(err.Error()), 0) }

package luacatalog

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/base/text"
	"hotwash/internal/format/pdu"
	"hotwash/internal/model/catalog"
	"hotwash/internal/script/sandbox"
)

// Each of these reads one field if it is given, and otherwise leaves the inherited value as it is.

func readFlag(f sandbox.Fields, key string, into *bool) {
	if f.Has(key) {
		*into = f.Flag(key)
	}
}

// readWord reads a field that must be one of a few words.
func readWord[W ~string](f sandbox.Fields, key string, into *W, valid ...W) {
	if !f.Has(key) {
		return
	}
	words := make([]string, len(valid))
	for i, word := range valid {
		words[i] = string(word)
	}
	*into = W(f.Word(key, words...))
}

// readName reads a field that names another entry. With false or "" it names none.
func readName[E catalog.Entry](f sandbox.Fields, key string, into *string, entries []E) {
	switch f.Get(key) {
	case lua.LNil:
	case lua.LFalse, lua.LString(""):
		*into = ""
	default:
		*into = nameIn(f, key, entries)
	}
}

// nameIn returns the entry's own spelling of the name in a field.
func nameIn[E catalog.Entry](f sandbox.Fields, key string, entries []E) string {
	typed := f.Text(key)
	for _, entry := range entries {
		if text.Same(entry.EntryName(), typed) {
			return entry.EntryName()
		}
	}
	f.Field(key).Fail("%s: %v", key, text.Unknown("name", typed, catalog.Names(entries)))
	return ""
}

// readNames reads a list, each of whose entries must be one of some names.
func readNames(f sandbox.Fields, key string, into *[]string, what string, valid []string) {
	if !f.Has(key) {
		return
	}
	names := spelledAs(f.Sub(key).Texts(), valid)
	for _, name := range names {
		if !slices.Contains(valid, name) {
			f.Field(key).Check(text.Unknown(what, name, valid))
		}
	}
	*into = names
}

func readDISType(f sandbox.Fields, key string, into *string) {
	if !f.Has(key) {
		return
	}
	_, err := pdu.ParseType(f.Text(key))
	f.Field(key).Check(err)
	*into = f.Text(key)
}

// Package luaapi is the one declaration of Hotwash's Lua API: the annotated files beside this one.
//
// They are the stubs for the Lua language server as they stand. The bindings take their names and their fields from
// them, and so do the editor's forms and the manual's page, docs/lua.md.
package luaapi

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

var (
	//go:embed missions.lua
	missions string
	//go:embed catalog.lua
	catalog string
	//go:embed doctrine.lua
	doctrine string
	//go:embed findings.lua
	findings string
	//go:embed schemes.lua
	schemes string
)

// Stubs returns the whole API as one file for the Lua language server.
func Stubs() string {
	return strings.Join([]string{"---@meta\n", missions, catalog, doctrine, findings, schemes}, "\n")
}

// Field is a field of a table, or a parameter.
type Field struct {
	Name, Type, Doc string
	Optional        bool
}

// List is the name of the field that stands for a table's entries without names.
const List = "[integer]"

// Words returns the texts that the field's type lists, if it lists any.
func (f Field) Words() []string {
	var words []string
	for choice := range strings.SplitSeq(f.Type, "|") {
		if strings.HasPrefix(choice, `"`) {
			words = append(words, strings.Trim(choice, `"`))
		}
	}
	return words
}

// Class is a sort of table or object.
type Class struct {
	Name, Doc string
	// Fields begins with those that it inherits, and Keys holds the names of those that have one.
	Fields  []Field
	Keys    []string
	Methods []*Function

	parent  *Class
	section string
}

// Function is a global function or a method.
type Function struct {
	Name, Doc, Returns string
	Params             []Field
	// Spec is the table that it takes, if it is written like kind "name" { ... } or kind { ... }.
	Spec *Class
	// Named is set for the first of those.
	Named bool

	section string
}

type api struct {
	sections  []string
	aliases   []Field
	classes   []*Class
	functions []*Function
}

var declared = sync.OnceValue(func() *api { return parse(Stubs()) })

// ClassNamed returns a class, or nil.
func ClassNamed(name string) *Class { return declared().class(name) }

// Global returns a global function, or nil.
func Global(name string) *Function {
	for _, f := range declared().functions {
		if f.Name == name {
			return f
		}
	}
	return nil
}

// MissionWords lists the functions with which a mission file describes things.
func MissionWords() []string {
	var words []string
	for _, f := range declared().functions {
		takesTable := f.Spec != nil && strings.Contains(missions, "\nfunction "+f.Name+"(")
		if takesTable || f.Name == "matrix" || f.Name == "finding" {
			words = append(words, f.Name)
		}
	}
	return words
}

func (a *api) class(name string) *Class {
	i := slices.IndexFunc(a.classes, func(c *Class) bool { return strings.EqualFold(c.Name, name) })
	if i < 0 {
		return nil
	}
	return a.classes[i]
}

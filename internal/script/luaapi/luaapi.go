// Package luaapi is the one declaration of Hotwash's Lua API: the annotated files beside this one.
// They are the stubs for the Lua language server as they stand. The bindings take their names and
// their fields from them, and so do the editor's forms and the manual's page, docs/lua.md.
package luaapi

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
)

var (
	//go:embed missions.lua
	missions string
	//go:embed doctrine.lua
	doctrine string
	//go:embed findings.lua
	findings string
)

// Stubs returns the whole API as one file for the Lua language server.
func Stubs() string {
	return strings.Join([]string{"---@meta\n", missions, doctrine, findings}, "\n")
}

// Field is a field of a table, or a parameter.
type Field struct {
	Name, Type, Doc string
	Optional        bool
}

// List is the name of the field that stands for a table's entries without names.
const List = "[integer]"

// Words returns the texts that the field can be, if it is one of a few.
func (f Field) Words() []string {
	if !strings.HasPrefix(f.Type, `"`) {
		return nil
	}
	return strings.Split(strings.Trim(f.Type, `"`), `"|"`)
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
	// Spec is the table that it takes, if it is written like kind "name" { ... } or kind { ... }. Named is set for the first.
	Spec  *Class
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
	i := slices.IndexFunc(declared().functions, func(f *Function) bool { return f.Name == name })
	if i >= 0 {
		return declared().functions[i]
	}
	return nil
}

// MissionWords lists the functions with which a mission file describes things.
func MissionWords() (words []string) {
	for _, f := range declared().functions {
		if f.Spec != nil && strings.Contains(missions, "\nfunction "+f.Name+"(") || f.Name == "matrix" || f.Name == "finding" {
			words = append(words, f.Name)
		}
	}
	return words
}

func (a *api) class(name string) *Class {
	i := slices.IndexFunc(a.classes, func(c *Class) bool { return strings.EqualFold(c.Name, name) })
	if i >= 0 {
		return a.classes[i]
	}
	return nil
}

var (
	annotation = regexp.MustCompile(`^---@(\w+) ([^ ?:]+)(\??):? ?(.*?)(?: # (.*))?$`)
	heading    = regexp.MustCompile(`^function (?:(\w+):)?(\w+)`)
	curried    = regexp.MustCompile(`^fun\(spec: (\w+)\)`)
)

func parse(text string) *api {
	a := &api{}
	f := &Function{}
	section := ""
	for line := range strings.SplitSeq(text, "\n") {
		m := append(annotation.FindStringSubmatch(line), make([]string, 6)...)
		field := Field{m[2], m[4], m[5], m[3] != ""}
		switch {
		case strings.HasPrefix(line, "-- ## "):
			section = line[len("-- ## "):]
			a.sections = append(a.sections, section)
		case strings.HasPrefix(line, "--- "):
			f.Doc = line[len("--- "):]
		case m[1] == "alias":
			a.aliases = append(a.aliases, field)
		case m[1] == "class":
			a.addClass(&Class{Name: field.Name, Doc: f.Doc, parent: a.class(field.Type), section: section})
			f = &Function{}
		case m[1] == "field":
			a.classes[len(a.classes)-1].add(field)
		case m[1] == "param":
			f.Params = append(f.Params, field)
		case m[1] == "return":
			f.Returns = line[len("---@return "):]
		case heading.MatchString(line):
			f.section = section
			a.addFunction(f, heading.FindStringSubmatch(line))
			f = &Function{}
		}
	}
	return a
}

func (a *api) addClass(c *Class) {
	a.classes = append(a.classes, c)
	if c.parent != nil {
		c.Fields = slices.Clone(c.parent.Fields)
		c.Keys = slices.Clone(c.parent.Keys)
	}
}

func (c *Class) add(f Field) {
	c.Fields = append(c.Fields, f)
	if f.Name != List {
		c.Keys = append(c.Keys, f.Name)
	}
}

func (a *api) addFunction(f *Function, heading []string) {
	f.Name = heading[2]
	if owner := a.class(heading[1]); owner != nil {
		owner.Methods = append(owner.Methods, f)
		return
	}
	m := curried.FindStringSubmatch(f.Returns)
	if m != nil {
		f.Spec = a.class(m[1])
		f.Named = true
	} else if f.Params[0].Name == "spec" {
		f.Spec = a.class(f.Params[0].Type)
	}
	a.functions = append(a.functions, f)
}

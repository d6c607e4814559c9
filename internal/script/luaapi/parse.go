package luaapi

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// annotation matches a line like: ---@field name? type # What it holds
	annotation = regexp.MustCompile(`^---@(\w+) ([^ ?:]+)(\??):? ?(.*?)(?: # (.*))?$`)
	heading    = regexp.MustCompile(`^function (?:(\w+):)?(\w+)`)
	curried    = regexp.MustCompile(`^fun\(spec: (\w+)\)`)
)

// parser reads the stubs a line at a time.
type parser struct {
	api     api
	section string
	// next gathers the lines above a function or a class.
	next Function
}

func parse(stubs string) *api {
	p := &parser{}
	for line := range strings.SplitSeq(stubs, "\n") {
		p.read(line)
	}
	return &p.api
}

func (p *parser) read(line string) {
	if title, found := strings.CutPrefix(line, "-- ## "); found {
		p.section = title
		p.api.sections = append(p.api.sections, title)
	}
	if doc, found := strings.CutPrefix(line, "--- "); found {
		p.next.Doc = doc
	}
	if returns, found := strings.CutPrefix(line, "---@return "); found {
		p.next.Returns = returns
	}
	if m := annotation.FindStringSubmatch(line); m != nil {
		p.annotate(m[1], Field{Name: m[2], Optional: m[3] != "", Type: m[4], Doc: m[5]})
	}
	if m := heading.FindStringSubmatch(line); m != nil {
		p.addFunction(m[1], m[2])
	}
}

func (p *parser) annotate(tag string, field Field) {
	switch tag {
	case "alias":
		p.api.aliases = append(p.api.aliases, field)
	case "class":
		p.addClass(field.Name, p.api.class(field.Type))
	case "field":
		p.api.classes[len(p.api.classes)-1].add(field)
	case "param":
		p.next.Params = append(p.next.Params, field)
	}
}

func (p *parser) addClass(name string, parent *Class) {
	c := &Class{Name: name, Doc: p.next.Doc, parent: parent, section: p.section}
	if parent != nil {
		c.Fields = slices.Clone(parent.Fields)
		c.Keys = slices.Clone(parent.Keys)
	}
	p.api.classes = append(p.api.classes, c)
	p.next = Function{}
}

func (c *Class) add(f Field) {
	c.Fields = append(c.Fields, f)
	if f.Name != List {
		c.Keys = append(c.Keys, f.Name)
	}
}

// addFunction adds a method of a class, or with no owner a global function.
func (p *parser) addFunction(owner, name string) {
	f := new(p.next)
	f.Name = name
	f.section = p.section
	p.next = Function{}

	if class := p.api.class(owner); class != nil {
		class.Methods = append(class.Methods, f)
		return
	}
	if m := curried.FindStringSubmatch(f.Returns); m != nil {
		f.Spec = p.api.class(m[1])
		f.Named = true
	} else if f.Params[0].Name == "spec" {
		f.Spec = p.api.class(f.Params[0].Type)
	}
	p.api.functions = append(p.api.functions, f)
}

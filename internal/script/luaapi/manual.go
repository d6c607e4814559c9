package luaapi

import (
	"fmt"
	"slices"
	"strings"
)

// Manual returns the manual's page.
func Manual() string {
	a := declared()
	p := &page{shownUnder: map[*Class]string{}}
	p.print("# Lua reference\n\n")
	p.print("<!-- Made from internal/script/luaapi by: go test ./internal/script/luaapi -update -->\n\n")
	p.print("The pages on [missions](missions.md), [the catalog](catalog.md), [doctrine](doctrine.md), ")
	p.print(
		"[findings](review.md#your-own-findings) and [schemes](solve.md#your-own-schemes) say how these fit together. ",
	)
	p.print("A field in bold must be given, and the first of a field's words is its default.\n\n")

	p.print("| Type | Is |\n|---|---|\n")
	for _, alias := range a.aliases {
		p.print("| `%s` | %s. %s |\n", alias.Name, code(alias.Type), alias.Doc)
	}
	for _, section := range a.sections {
		p.section(a, section)
	}
	return p.String()
}

// section prints its functions, and then the classes that none of those has shown.
func (p *page) section(a *api, section string) {
	p.print("\n## %s\n", section)
	for _, f := range a.functions {
		if f.section == section {
			p.function(f)
		}
	}
	for _, c := range a.classes {
		if c.section == section && p.shownUnder[c] == "" && a.standsAlone(c) {
			p.print("\n### %s\n", c.Name)
			p.paragraph(c.Doc)
			p.fields(c, c.Name)
		}
	}
}

// standsAlone reports whether a class has fields, and is more than a base for others.
func (a *api) standsAlone(c *Class) bool {
	isBase := slices.ContainsFunc(a.classes, func(other *Class) bool { return other.parent == c })
	isLastParam := strings.Contains(Stubs(), " "+c.Name+"\nfunction")
	return len(c.Fields) > 0 && (!isBase || isLastParam)
}

type page struct {
	strings.Builder
	// shownUnder gives the heading that has each class's table.
	shownUnder map[*Class]string
}

func (p *page) print(format string, args ...any) { fmt.Fprintf(&p.Builder, format, args...) }

func (p *page) paragraph(text string) {
	if text != "" {
		p.print("\n%s\n", text)
	}
}

func code(text string) string { return "`" + strings.ReplaceAll(text, "|", `\|`) + "`" }

func (f *Function) signature() string {
	var params []string
	for _, p := range f.Params {
		params = append(params, p.Name+": "+p.Type)
	}
	return strings.TrimSuffix(fmt.Sprintf("%s(%s): %s", f.Name, strings.Join(params, ", "), f.Returns), ": ")
}

func (p *page) function(f *Function) {
	p.print("\n### %s\n", f.Name)
	switch {
	case f.Named:
		p.paragraph(fmt.Sprintf("`%s %q { ... }` %s", f.Name, f.Params[0].Name, f.Doc))
	case f.Spec != nil:
		p.paragraph(fmt.Sprintf("`%s { ... }` %s", f.Name, f.Doc))
	default:
		p.paragraph(fmt.Sprintf("`%s` %s", f.signature(), f.Doc))
	}
	if f.Spec != nil {
		p.fields(f.Spec, f.Name)
	}
}

// fields prints a class's table of them, without those that an earlier heading has.
func (p *page) fields(c *Class, heading string) {
	fields := c.Fields
	for shown := c; shown != nil; shown = shown.parent {
		under := p.shownUnder[shown]
		if under != "" && len(shown.Fields) > 0 {
			fields = fields[len(shown.Fields):]
			p.paragraph(fmt.Sprintf("It has the fields of [%s](#%s).", under, strings.ToLower(under)))
			break
		}
	}
	if p.shownUnder[c] == "" {
		p.shownUnder[c] = heading
	}

	if len(fields) > 0 {
		p.print("\n| Field | Type | Holds |\n|---|---|---|\n")
	}
	isSpec := slices.ContainsFunc(declared().functions, func(maker *Function) bool { return maker.Spec == c })
	for _, f := range fields {
		name := code(f.Name)
		if f.Name == List {
			name = "Entries"
		} else if isSpec && !f.Optional {
			name = "**" + name + "**"
		}
		p.print("| %s | %s | %s |\n", name, code(f.Type), f.Doc)
	}
	p.methods(c)
}

func (p *page) methods(c *Class) {
	if c.Methods != nil {
		p.print("\n| Method | Does |\n|---|---|\n")
	}
	for _, m := range c.Methods {
		p.print("| %s | %s |\n", code(strings.ToLower(c.Name)+":"+m.signature()), m.Doc)
	}
}

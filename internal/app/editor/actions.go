package editor

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"hotwash/internal/format/luatext"
	"hotwash/internal/script/luaapi"
)

// Action is a call to a method of the Lua game object, presented as a form.
type Action struct {
	*luaapi.Function
	// Fields has a field for each parameter. A parameter that is a table is expanded into the table's fields.
	Fields []Field
}

// Actions returns a blank form for each method of the Lua game object.
func Actions() (all []Action) {
	for _, method := range luaapi.ClassNamed("Game").Methods {
		a := Action{Function: method}
		for _, p := range method.Params {
			declared := []luaapi.Field{p}
			if table := luaapi.ClassNamed(p.Type); table != nil {
				declared = table.Fields
			}
			for _, f := range declared {
				f.Doc = cmp.Or(f.Doc, method.Doc)
				a.Fields = append(a.Fields, Field{Field: f, Path: []string{f.Name}})
			}
		}
		all = append(all, a)
	}
	return all
}

func (a Action) takesTable() bool { return luaapi.ClassNamed(a.Params[0].Type) != nil }

// Lua returns the action as Lua source: a method call on the named object.
func (a Action) Lua(object string) (string, error) {
	var args []string
	for _, f := range a.Fields {
		value, err := f.Lua(f.Text)
		switch {
		case err != nil:
			return "", err
		case !a.takesTable():
			args = append(args, cmp.Or(value, `""`))
		case value != "":
			args = append(args, f.Name+" = "+value)
		}
	}
	if a.takesTable() {
		return object + ":" + a.Name + " { " + strings.Join(args, ", ") + " }", nil
	}
	return object + ":" + a.Name + "(" + strings.Join(args, ", ") + ")", nil
}

// ActionsOf lists the actions at the top level of a trigger's function. If any argument of an action is code and not a
// literal, all of that action's fields are marked Fixed.
func (d *Document) ActionsOf(r Ref) (all []Action) {
	e, _ := d.Entry(r)
	run := e.node.Field("run")
	if run == nil || run.Kind != luatext.Function {
		return nil
	}
	for _, call := range run.Items {
		a := Action{Function: &luaapi.Function{Name: call.Text, Doc: "There is no such action."}}
		fixed := false
		i := slices.IndexFunc(Actions(), func(a Action) bool { return a.Name == call.Text })
		if i >= 0 {
			a = Actions()[i]
		}
		for i := range a.Fields {
			var arg *luatext.Node
			if a.takesTable() && len(call.Items) > 0 {
				arg = call.Items[0].Field(a.Fields[i].Name)
				fixed = fixed || call.Items[0].Kind != luatext.Table
			} else if i < len(call.Items) {
				arg = call.Items[i]
			}
			if arg != nil {
				a.Fields[i].Text, a.Fields[i].Fixed = asTyped(d.parsed[e.File], arg)
			}
			fixed = fixed || a.Fields[i].Fixed
		}
		for i := range a.Fields {
			a.Fields[i].Fixed = fixed
		}
		all = append(all, a)
	}
	return all
}

// SetAction replaces a trigger's n-th action, or appends the action if n is past the last. If a is nil, it removes the
// n-th action.
func (d *Document) SetAction(r Ref, n int, a *Action) error {
	return d.edit(r, func(e Entry) error {
		f := d.parsed[e.File]
		run := e.node.Field("run")
		switch {
		case !run.Holds() || run.Kind != luatext.Function:
			return d.notEditable(e.File, run, "what it does")
		case a == nil && n >= len(run.Items):
			return errors.New("it is no longer there")
		case a == nil:
			d.apply(e.File, f.Remove(run, run.Items[n]))
			return nil
		}
		text, err := a.Lua(run.Text)
		if n < len(run.Items) {
			d.apply(e.File, luatext.Replace(run.Items[n], text))
		} else {
			d.apply(e.File, f.Add(run, text, onOwnLine)...)
		}
		return err
	})
}

package editor

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/format/luatext"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
	"hotwash/internal/script/luaapi"
)

// Field is one line of an entry's form, as the API declares it.
type Field struct {
	luaapi.Field
	// Path is the keys that lead to the field through the entry's nested tables. The last is the field's name.
	Path []string
	// Text is the field's value as the user would type it. If Fixed is set, the value is Lua code, and the form cannot
	// edit it.
	Text  string
	Fixed bool
}

// Group returns the heading of the nested table that holds the field, or "" if the field is directly in the entry.
func (f Field) Group() string {
	return strings.NewReplacer("_", " ", "opord", "the order").Replace(strings.Join(f.Path[:len(f.Path)-1], " "))
}

// Label returns the field's name as the form shows it.
func (f Field) Label() string {
	return text.Capital(strings.ReplaceAll(f.Path[len(f.Path)-1], "_", " "))
}

// Choices lists the values that the field can take, or returns nil if it has no fixed set of them.
func (f Field) Choices() []string {
	if f.Type == "boolean" {
		return []string{"true", "false"}
	}
	return f.Words()
}

// typable lists the Lua API types whose values can be typed on one line.
var typable = []string{
	"string", "number", "integer", "boolean", "Time", "Point", "Location", "string[]", "Equipment[]",
	"string|string[]", "(string|Finding)[]",
}

// Fields returns the form of an entry, with the fields of each group together. The mission's own form includes its
// sides' settings.
func (d *Document) Fields(r Ref) []Field {
	e, _ := d.Entry(r)
	maker := luaapi.Global(e.Kind)
	if maker != nil && maker.Spec != nil {
		all := d.fieldsOf(e.File, e.node, maker.Spec.Fields, nil)
		first := map[string]int{}
		for i, f := range slices.Backward(all) {
			first[f.Group()] = i
		}
		slices.SortStableFunc(all, func(a, b Field) int { return first[a.Group()] - first[b.Group()] })
		return all
	}
	return nil
}

func (d *Document) fieldsOf(file string, n *luatext.Node, declared []luaapi.Field, path []string) []Field {
	var all []Field
	for _, decl := range declared {
		f := Field{Field: decl, Path: append(slices.Clip(path), decl.Name)}
		f.Fixed = n != nil && !n.Holds()
		value := n.Field(decl.Name)
		if inner := luaapi.ClassNamed(decl.Type); inner != nil && file == d.Path {
			all = append(all, d.fieldsOf(file, d.resolve(value), inner.Fields, f.Path)...)
			continue
		}

		fitsALine := decl.Words() != nil || slices.Contains(typable, decl.Type)
		if decl.Name == luaapi.List || !fitsALine {
			continue
		}
		if value != nil {
			f.Text, f.Fixed = asTyped(d.parsed[file], value)
		}
		all = append(all, f)
	}
	return all
}

// asTyped returns a Lua value as the user would type it. If the value is not a simple literal, it returns the source
// code and sets isCode.
func asTyped(f *luatext.File, n *luatext.Node) (words string, isCode bool) {
	if p, isPoint := n.Point(); isPoint {
		return luatext.Number(p.X) + " " + luatext.Number(p.Y), false
	}
	isBoolean := n.Kind == luatext.Name && (n.Text == "true" || n.Text == "false")
	if isBoolean || n.Kind == luatext.String || n.Kind == luatext.Figure {
		return table.Tidy(n.Text), false
	}

	var list []string
	for _, item := range n.Items {
		if item.Kind == luatext.String && item.Key == "" {
			list = append(list, item.Text)
		}
	}
	if n.Kind == luatext.Table && len(list) == len(n.Items) {
		return strings.Join(list, ", "), false
	}
	return table.Tidy(f.Source(n)), true
}

// numberPair matches two numbers, such as "120 80", "14x10" or "{ 120, 80 }".
var numberPair = regexp.MustCompile(`^\{? ?(-?\d+(?:\.\d+)?)[ ,x×]+(-?\d+(?:\.\d+)?) ?\}?$`)

// Lua converts what was typed into the field to Lua source. Empty text gives an empty result.
func (f Field) Lua(words string) (string, error) {
	words = table.Tidy(words)
	xy := numberPair.FindStringSubmatch(words)
	switch {
	case words == "":
		return "", nil
	case f.Choices() != nil:
		return f.choiceAsLua(words)
	case f.Type == "number" || f.Type == "integer":
		return f.numberAsLua(words)
	case xy != nil && (f.Type == "Point" || f.Type == "Location"):
		x, _ := strconv.ParseFloat(xy[1], 64) // the pattern matches only well-formed numbers
		y, _ := strconv.ParseFloat(xy[2], 64)
		return luatext.Point(geom.V(x, y)), nil
	case f.Type == "Point":
		return "", fmt.Errorf("%s is not two numbers, like 120 80", text.Quote(words))
	case f.Type == "Time":
		_, err := event.ParseTime(words)
		return luatext.Quote(words), err
	case strings.HasSuffix(f.Type, "[]"):
		var items []string
		for item := range strings.SplitSeq(words, ",") {
			items = append(items, luatext.Quote(strings.TrimSpace(item)))
		}
		return "{ " + strings.Join(items, ", ") + " }", nil
	}
	return luatext.Quote(words), nil
}

func (f Field) choiceAsLua(words string) (string, error) {
	isBoolean := f.Type == "boolean"
	switch {
	case isBoolean && text.Same(words, "yes"):
		return "true", nil
	case isBoolean && text.Same(words, "no"):
		return "false", nil
	}

	choices := f.Choices()
	i := slices.IndexFunc(choices, func(choice string) bool { return text.Same(choice, words) })
	switch {
	case i >= 0 && isBoolean:
		return choices[i], nil
	case i >= 0:
		return luatext.Quote(choices[i]), nil
	case strings.HasSuffix(f.Type, "|string"): // the mission's catalog may add choices, which loading checks
		return luatext.Quote(words), nil
	}
	return "", text.Unknown(f.Name, words, choices)
}

func (f Field) numberAsLua(words string) (string, error) {
	number, err := strconv.ParseFloat(strings.Replace(words, ",", ".", 1), 64)
	isOrdinary := err == nil && math.Abs(number) < 1e9
	switch {
	case f.Type == "integer" && (!isOrdinary || number != math.Trunc(number)):
		return "", fmt.Errorf("%s is not a whole number", text.Quote(words))
	case !isOrdinary:
		return "", fmt.Errorf("%s is not a number", text.Quote(words))
	}
	return luatext.Number(number), nil
}

// exclusiveFields lists, for each kind of entry, the fields that are mutually exclusive.
var exclusiveFields = map[string][]string{
	"trigger": {"at", "on", "code", "enters", "crosses", "casualties", "status"},
	"objective": {
		"cleared", "holds", "reaches", "defeated", "blue_casualties_at_most", "civilian_casualties_at_most",
		"captures", "receives", "recoveries", "calls",
	},
	"helicopter": {"at", "over"},
}

// Set sets a field to the typed text, or removes the field if the text is empty. Setting one of the exclusiveFields
// removes the others.
func (d *Document) Set(r Ref, f Field, text string) error {
	value, err := f.Lua(text)
	if err != nil {
		return err
	}
	return d.edit(r, func(e Entry) error {
		for _, rival := range exclusiveFields[e.Kind] {
			if rival != f.Name && value != "" && slices.Contains(exclusiveFields[e.Kind], f.Name) {
				e, _ = d.Entry(r)
				_ = d.put(e.File, e.node, []string{rival}, "") // taking a field away cannot fail
			}
		}
		e, _ = d.Entry(r)
		return d.put(e.File, e.node, f.Path, value)
	})
}

// put sets the field at a path in a table to a Lua value, creating nested tables as needed. An empty value removes the
// field.
func (d *Document) put(file string, in *luatext.Node, path []string, value string) error {
	f := d.parsed[file]
	old := in.Field(path[0])
	switch {
	case !in.Holds():
		return d.notEditable(file, in, "it")
	case old != nil && len(path) > 1:
		return d.put(file, d.resolve(old), path[1:], value)
	case old != nil && value == "":
		d.apply(file, f.Remove(in, old))
	case old != nil:
		d.apply(file, luatext.Replace(old, value))
	case value != "":
		for _, key := range slices.Backward(path[1:]) {
			value = "{ " + key + " = " + value + " }"
		}
		d.apply(file, f.Add(in, path[0]+" = "+value, onSameLine)...)
	}
	return nil
}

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
	// Path leads to it through the tables inside the entry, and ends with its name.
	Path []string
	// Text is its value as it would be typed. If Fixed is set, that is code, which the form leaves alone.
	Text  string
	Fixed bool
}

// Group names the table that it is in, if that is not the entry's own.
func (f Field) Group() string {
	return strings.NewReplacer("_", " ", "opord", "the order").Replace(strings.Join(f.Path[:len(f.Path)-1], " "))
}

// Label names it.
func (f Field) Label() string {
	return text.Capital(strings.ReplaceAll(f.Path[len(f.Path)-1], "_", " "))
}

// Choices lists the texts that it can be, if they are few.
func (f Field) Choices() []string {
	if f.Type == "boolean" {
		return []string{"true", "false"}
	}
	return f.Words()
}

// typable lists the types that a line of text can hold.
var typable = []string{
	"string", "number", "integer", "boolean", "Time", "Point", "Location", "string[]", "Equipment[]",
	"string|string[]", "(string|Finding)[]",
}

// Fields lists the form of an entry, or of the mission with its sides' settings.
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
			f.Text, f.Fixed = typed(d.parsed[file], value)
		}
		all = append(all, f)
	}
	return all
}

// typed returns a value as it would be typed, or else its code.
func typed(f *luatext.File, n *luatext.Node) (words string, isCode bool) {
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

var pair = regexp.MustCompile(`^\{? ?(-?\d+(?:\.\d+)?)[ ,x×]+(-?\d+(?:\.\d+)?) ?\}?$`)

// Lua returns what is typed into a field as Lua. Nothing gives nothing.
func (f Field) Lua(words string) (string, error) {
	words = table.Tidy(words)
	xy := pair.FindStringSubmatch(words)
	switch {
	case words == "":
		return "", nil
	case f.Choices() != nil:
		return f.choiceAsLua(words)
	case f.Type == "number" || f.Type == "integer":
		return f.numberAsLua(words)
	case xy != nil && (f.Type == "Point" || f.Type == "Location"):
		x, _ := strconv.ParseFloat(xy[1], 64) // they are digits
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
	case strings.HasSuffix(f.Type, "|string"): // the mission's catalog may add to them, and loading it will tell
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

// alone lists, for a kind of entry, the fields of which it has only one.
var alone = map[string][]string{
	"trigger": {"at", "on", "code", "enters", "crosses", "casualties", "status"},
	"objective": {
		"cleared", "holds", "reaches", "defeated", "blue_casualties_at_most", "civilian_casualties_at_most",
		"captures", "receives", "recoveries", "calls",
	},
	"helicopter": {"at", "over"},
}

// Set gives a field what was typed, or with nothing takes it away. It takes the place of any field that it cannot stand
// beside.
func (d *Document) Set(r Ref, f Field, text string) error {
	value, err := f.Lua(text)
	if err != nil {
		return err
	}
	return d.edit(r, func(e Entry) error {
		for _, rival := range alone[e.Kind] {
			if rival != f.Name && value != "" && slices.Contains(alone[e.Kind], f.Name) {
				e, _ = d.Entry(r)
				_ = d.put(e.File, e.node, []string{rival}, "") // taking a field away cannot fail
			}
		}
		e, _ = d.Entry(r)
		return d.put(e.File, e.node, f.Path, value)
	})
}

func (d *Document) put(file string, in *luatext.Node, path []string, value string) error {
	f := d.parsed[file]
	old := in.Field(path[0])
	switch {
	case !in.Holds():
		return d.inCode(file, in, "it")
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
		d.apply(file, f.Add(in, path[0]+" = "+value, false)...)
	}
	return nil
}

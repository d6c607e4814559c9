package editor

import (
	"cmp"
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
var typable = []string{"string", "number", "integer", "boolean", "Time", "Point", "Location", "string[]", "Equipment[]", "string|string[]", "(string|Finding)[]"}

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

func (d *Document) fieldsOf(file string, n *luatext.Node, declared []luaapi.Field, path []string) (all []Field) {
	for _, decl := range declared {
		f := Field{Field: decl, Path: append(slices.Clip(path), decl.Name)}
		value := n.Field(decl.Name)
		f.Fixed = n != nil && !n.Holds()
		inner := luaapi.ClassNamed(decl.Type)
		if inner != nil && file == d.Path {
			all = append(all, d.fieldsOf(file, d.resolve(value), inner.Fields, f.Path)...)
		} else if decl.Name != luaapi.List && (decl.Words() != nil || slices.Contains(typable, decl.Type)) {
			if value != nil {
				f.Text, f.Fixed = typed(d.parsed[file], value)
			}
			all = append(all, f)
		}
	}
	return all
}

// typed returns a value as it would be typed, or else its code.
func typed(f *luatext.File, n *luatext.Node) (text string, code bool) {
	if p, isPoint := n.Point(); isPoint {
		return luatext.Number(p.X) + " " + luatext.Number(p.Y), false
	}
	var words []string
	for _, item := range n.Items {
		if item.Kind == luatext.String && item.Key == "" {
			words = append(words, item.Text)
		}
	}
	switch {
	case n.Kind == luatext.String || n.Kind == luatext.Figure || n.Kind == luatext.Name && (n.Text == "true" || n.Text == "false"):
		return table.Tidy(n.Text), false
	case n.Kind == luatext.Table && len(words) == len(n.Items):
		return strings.Join(words, ", "), false
	}
	return table.Tidy(f.Source(n)), true
}

var pair = regexp.MustCompile(`^\{? ?(-?\d+(?:\.\d+)?)[ ,x×]+(-?\d+(?:\.\d+)?) ?\}?$`)

// Lua returns what is typed into a field as Lua. Nothing gives nothing.
func (f Field) Lua(words string) (string, error) {
	words = table.Tidy(words)
	if f.Type == "boolean" {
		words = cmp.Or(map[string]string{"yes": "true", "no": "false"}[text.Key(words)], words)
	}
	number, notANumber := strconv.ParseFloat(strings.Replace(words, ",", ".", 1), 64)
	xy := pair.FindStringSubmatch(words)
	choices := f.Choices()
	switch {
	case words == "":
		return "", nil
	case choices != nil:
		i := slices.IndexFunc(choices, func(c string) bool { return text.Same(c, words) })
		if i < 0 {
			return "", text.Unknown(f.Name, words, choices)
		}
		if f.Type == "boolean" {
			return choices[i], nil
		}
		return luatext.Quote(choices[i]), nil
	case f.Type == "number" || f.Type == "integer":
		if notANumber != nil || !(math.Abs(number) < 1e9) || f.Type == "integer" && number != math.Trunc(number) {
			return "", fmt.Errorf("%s is not %s", text.Quote(words), map[string]string{"number": "a number", "integer": "a whole number"}[f.Type])
		}
		return luatext.Number(number), nil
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

// alone lists, for a kind of entry, the fields of which it has only one.
var alone = map[string][]string{
	"trigger":    {"at", "on", "code", "enters", "crosses", "casualties", "status"},
	"objective":  {"cleared", "holds", "reaches", "defeated", "blue_casualties_at_most", "civilian_casualties_at_most", "captures", "receives", "recoveries", "calls"},
	"helicopter": {"at", "over"},
}

// Set gives a field what was typed, or with nothing takes it away. It takes the place of any field that it cannot stand beside.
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

package editor

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hotwash/assets"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/format/luatext"
	"hotwash/internal/format/table"
)

// List is the Lua key of one of the mission's lists of entries.
type List string

// The lists.
const (
	Ground     List = "map"
	Graphics   List = "graphics"
	Blue       List = "blue"
	Red        List = "red"
	Civilians  List = "civilians"
	Objectives List = "objectives"
	Triggers   List = "triggers"
)

// Ref identifies an entry by its list and its index. The zero value refers to the mission itself.
type Ref struct {
	List  List
	Index int
}

// Entry is one thing that the mission describes.
type Entry struct {
	Ref
	// Kind is the Lua function that creates the entry, such as "building". It is empty if other code computes the
	// entry.
	Kind, Name string
	// Points holds the entry's position or the corners of its shape, if they are written as coordinates. At is the name
	// of a place, if the position is written that way instead.
	Points []geom.Vec
	At     string
	// File and Line locate the entry in the source.
	File string
	Line int

	node   *luatext.Node
	points []*luatext.Node
}

// call returns the last top-level call of the named function in a file, or nil.
func (d *Document) call(path, kind string) *luatext.Node {
	if f := d.parsed[path]; f != nil {
		for _, n := range slices.Backward(f.Calls) {
			if n.Text == kind {
				return n
			}
		}
	}
	return nil
}

func (d *Document) mission() *luatext.Node { return d.call(d.Path, "mission") }

// resolve returns the value of a local variable of the mission's file if n names one, and otherwise n itself.
func (d *Document) resolve(n *luatext.Node) *luatext.Node {
	if n != nil && n.Kind == luatext.Name && d.parsed[d.Path].Locals[n.Text] != nil {
		return d.parsed[d.Path].Locals[n.Text]
	}
	return n
}

// holder returns the file that holds a list, and the list's Lua table. The table is nil if the list is not written.
func (d *Document) holder(list List) (string, *luatext.Node) {
	path := d.mapPath()
	if list == Ground && path != "" {
		return path, d.call(path, "map")
	}
	n := d.resolve(d.mission().Field(string(list)))
	if n != nil && n.Kind == luatext.Call && n.Text != string(Ground) {
		// A call such as one_of computes the list, so it has no entries to edit.
		return d.Path, &luatext.Node{Start: n.Start}
	}
	return d.Path, n
}

// Entries returns the entries that are written in a list.
func (d *Document) Entries(list List) (all []Entry) {
	path, holder := d.holder(list)
	line, counted := 1, 0
	for i, n := range holder.List() {
		line += strings.Count(d.now[path][counted:n.Start], "\n")
		counted = n.Start
		all = append(all, newEntry(Ref{list, i}, n, path, line))
	}
	return all
}

// Entry returns the entry that r refers to, and reports whether it exists.
func (d *Document) Entry(r Ref) (Entry, bool) {
	path := d.Path
	n := d.mission()
	if r.List != "" {
		path, n = d.holder(r.List)
		list := n.List()
		if r.Index >= 0 && r.Index < len(list) {
			n = list[r.Index]
		} else {
			n = nil
		}
	}
	if n == nil {
		return Entry{}, false
	}
	return newEntry(r, n, path, d.parsed[path].Line(n)), true
}

func newEntry(r Ref, n *luatext.Node, path string, line int) Entry {
	e := Entry{Ref: r, File: path, Line: line, node: n}
	if n.Kind != luatext.Call || n.Text == "one_of" {
		return e
	}
	e.Kind = n.Text
	if n.Label != nil {
		e.Name = n.Label.Text
	}
	at := cmp.Or(n.Field("at"), n.Field("over"))
	if at != nil && at.Kind == luatext.String && e.Kind != "trigger" {
		e.At = at.Text
	}
	for _, corner := range slices.Concat([]*luatext.Node{n, at}, n.List(), n.Field("outline").List()) {
		p, isPoint := corner.Point()
		if isPoint && e.Kind != "elevation" {
			e.Points = append(e.Points, p)
			e.points = append(e.points, corner)
		}
	}
	return e
}

// Label returns the text that stands for the entry in a list on the screen.
func (e Entry) Label() string {
	if e.Kind == "" {
		return fmt.Sprint("code, line ", e.Line)
	}
	for _, key := range exclusiveFields["trigger"] {
		n := e.node.Field(key)
		if n != nil && e.Kind == "trigger" {
			return strings.TrimSpace(text.Capital(key) + " " + strings.ReplaceAll(n.Text, "_", " "))
		}
	}
	return cmp.Or(e.Name, text.Capital(strings.ReplaceAll(e.Kind, "_", " ")))
}

// Number returns the value of a field that is written as a number, or else fallback.
func (e Entry) Number(key string, fallback float64) float64 {
	if n, written := e.node.Field(key).Number(); written {
		return n
	}
	return fallback
}

// Footprint returns a building's outline. It is nil for anything else.
func (e Entry) Footprint() geom.Polygon {
	if e.Kind != "building" {
		return nil
	}
	if len(e.Points) > 2 {
		return e.Points
	}
	size, sized := e.node.Field("size").Point()
	if len(e.Points) != 1 || !sized {
		return nil
	}
	axes := geom.Axes{Origin: e.Points[0], Forward: geom.Dir(e.Number("facing", 0))}
	return geom.Box{Min: size.Scale(-0.5), Max: size.Scale(0.5)}.Polygon().Map(axes.ToMap)
}

// notEditable returns the error for something that the editor cannot change, because code computes it or it is missing.
func (d *Document) notEditable(path string, n *luatext.Node, what string) error {
	if n == nil {
		return fmt.Errorf("%s cannot be found; mend %s in a text editor", what, filepath.Base(path))
	}
	return fmt.Errorf(
		"%s is made by code, at line %d of %s; change it in a text editor",
		what,
		d.parsed[path].Line(n),
		filepath.Base(path),
	)
}

// Add puts an entry's Lua at the end of a list.
func (d *Document) Add(list List, text string) (added Ref, err error) {
	return added, d.change(func() error {
		if list == Ground {
			d.copyShippedMap()
		}
		path, holder := d.holder(list)
		if holder == nil && list != Ground && d.mission().Holds() {
			d.apply(path, d.parsed[path].Add(d.mission(), string(list)+" = {}", onOwnLine)...)
			path, holder = d.holder(list)
		}
		if !holder.Holds() {
			return d.notEditable(path, holder, "the list of "+string(list))
		}
		added = Ref{list, len(holder.List())}
		d.apply(path, d.parsed[path].Add(holder, text, onOwnLine)...)
		return nil
	})
}

// copyShippedMap gives the mission a map of its own, if it has been using one that is built in.
func (d *Document) copyShippedMap() {
	for _, m := range assets.Maps() {
		path := d.mapPath()
		if d.parsed[path] != nil || !text.Same(filepath.Base(path), m.Name+".lua") {
			continue
		}
		stem := strings.TrimSuffix(d.Path, filepath.Ext(d.Path)) + "-map"
		for _, err := os.Stat(stem + ".lua"); err == nil; _, err = os.Stat(stem + ".lua") {
			stem += "-copy"
		}
		now := maps.Clone(d.now)
		now[stem+".lua"] = m.Source
		now[d.Path] = d.parsed[d.Path].Apply(luatext.Replace(
			d.resolve(d.mission().Field("map")),
			luatext.Quote(filepath.Base(stem)),
		))
		d.set(now)
	}
}

// edit runs do on an entry as one undo step. It fails if the entry no longer exists or is computed by code.
func (d *Document) edit(r Ref, do func(Entry) error) error {
	e, found := d.Entry(r)
	if !found {
		return errors.New("it is no longer there")
	}
	if e.Kind == "" {
		return d.notEditable(e.File, e.node, "it")
	}
	return d.change(func() error { return do(e) })
}

// plansOf lists, for each side, the matrices in which its forces have rows.
var plansOf = map[List][]Plan{Blue: {SamplePlan, "bad_plan"}, Red: {RedPlan}}

// Remove deletes an entry. If the entry is a force, its rows in its side's matrices are deleted too.
func (d *Document) Remove(r Ref) error {
	return d.edit(r, func(e Entry) error {
		path, holder := d.holder(r.List)
		d.apply(path, d.parsed[path].Remove(holder, e.node))
		for _, key := range plansOf[r.List] {
			d.removeRow(key, e.Name)
		}
		return nil
	})
}

// Move shifts one corner of an entry by an offset. If corner is negative, it shifts the whole entry.
func (d *Document) Move(r Ref, corner int, by geom.Vec) error {
	return d.edit(r, func(e Entry) error {
		points := e.points
		if corner >= 0 && corner < len(points) {
			points = points[corner : corner+1]
		} else if cmp.Or(e.node.Field("outline"), e.node.Field("holes"), e.node.Field("gates")) != nil {
			// The entry's rooms, holes and gates are in map coordinates too, so they must move with it.
			points = pointsIn(e.node)
		}

		var edits []luatext.Edit
		for _, n := range points {
			was, _ := n.Point()
			moved := was.Add(by)
			for i, coordinate := range []float64{moved.X, moved.Y} {
				edits = append(edits, luatext.Replace(n.List()[i], luatext.Number(geom.Round(coordinate, 1))))
			}
		}
		d.apply(e.File, edits...)
		return nil
	})
}

func pointsIn(n *luatext.Node) (all []*luatext.Node) {
	if _, isPoint := n.Point(); isPoint {
		return []*luatext.Node{n}
	}
	for _, item := range n.Items {
		all = append(all, pointsIn(item)...)
	}
	return all
}

// placeKinds lists the kinds of map entry that exist only to name a place, and so must have a name.
var placeKinds = []string{"point", "area", "village"}

// Rename renames an entry, and updates references to its old name in the mission's fields, plans and actions.
func (d *Document) Rename(r Ref, name string) error {
	name = table.Tidy(name)
	return d.edit(r, func(e Entry) error {
		mayBeNameless := e.Kind == "commander" || r.List == Ground && !slices.Contains(placeKinds, e.Kind)
		if name == "" && !mayBeNameless {
			return fmt.Errorf("a %s needs a name", e.Kind)
		}
		d.apply(e.File, luatext.Rename(e.node, name))

		canBeReferredTo := r.List != "" && r.List != Objectives
		if canBeReferredTo && e.Name != "" && name != "" {
			const inOrder = false
			edits := newRenaming(e.Name, name).edits(d.mission(), inOrder)
			d.apply(d.Path, edits...)
		}
		return nil
	})
}

// renaming changes a name wherever a string refers to it.
type renaming struct {
	old string
	// asWord matches the old name as a whole word. replacement is the new name, with the characters that were matched
	// on either side put back.
	asWord      *regexp.Regexp
	replacement string
}

func newRenaming(old, name string) renaming {
	return renaming{
		old:         old,
		asWord:      regexp.MustCompile(`(?i)(^|[^\pL\pN])` + regexp.QuoteMeta(old) + `($|[^\pL\pN])`),
		replacement: "${1}" + strings.ReplaceAll(name, "$", "$$") + "${2}",
	}
}

// edits returns the edits that rename references in a node and its children. Inside an order (inOrder), the name may be
// one word among others. Elsewhere it must be the whole string.
func (r renaming) edits(n *luatext.Node, inOrder bool) []luatext.Edit {
	var edits []luatext.Edit
	mayRefer := n.Kind == luatext.String && n.Key != "map" && n.Key != "type"
	if mayRefer && r.asWord.MatchString(n.Text) && (inOrder || text.Same(n.Text, r.old)) {
		renamed := r.asWord.ReplaceAllString(n.Text, r.replacement)
		edits = append(edits, luatext.Replace(n, luatext.Quote(renamed)))
	}

	holdsOrders := n.Kind == luatext.Call && (n.Text == "matrix" || n.Text == "order")
	for _, item := range n.Items {
		edits = append(edits, r.edits(item, inOrder || holdsOrders)...)
	}
	return edits
}

// FreshName returns a name that the mission does not use yet, such as "House 2", or "2nd Platoon" if ordinal is set.
func (d *Document) FreshName(stem string, ordinal bool) string {
	for n := 1; ; n++ {
		name := fmt.Sprint(stem, " ", n)
		if ordinal {
			name = text.Ordinal(n) + " " + stem
		}
		usesName := func(source string) bool { return strings.Contains(source, luatext.Quote(name)) }
		if !slices.ContainsFunc(slices.Collect(maps.Values(d.now)), usesName) {
			return name
		}
	}
}

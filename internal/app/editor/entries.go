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

// List is one of the mission's lists.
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

// Ref is an entry by its place in its list. The zero value is the mission itself.
type Ref struct {
	List  List
	Index int
}

// Entry is one thing that the mission describes.
type Entry struct {
	Ref
	// Kind is the function that makes it, like "building". It is empty for one that code makes.
	Kind, Name string
	// Points holds the corners of its shape, or its place, where those are written as numbers. At is the name of its
	// place, if that is written instead.
	Points []geom.Vec
	At     string
	// File and Line are where it is written.
	File string
	Line int

	node   *luatext.Node
	points []*luatext.Node
}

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

// resolve follows a variable of the mission's file to its value.
func (d *Document) resolve(n *luatext.Node) *luatext.Node {
	if n != nil && n.Kind == luatext.Name && d.parsed[d.Path].Locals[n.Text] != nil {
		return d.parsed[d.Path].Locals[n.Text]
	}
	return n
}

// holder returns the table of a list, which is nil if there is none, and the file that it is in.
func (d *Document) holder(list List) (string, *luatext.Node) {
	path := d.mapPath()
	if list == Ground && path != "" {
		return path, d.call(path, "map")
	}
	n := d.resolve(d.mission().Field(string(list)))
	if n != nil && n.Kind == luatext.Call && n.Text != string(Ground) {
		return d.Path, &luatext.Node{Start: n.Start} // such as one_of
	}
	return d.Path, n
}

// Entries lists what is written in a list.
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

// Entry returns one entry, or the mission, and reports whether there is one.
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
			e.Points, e.points = append(e.Points, p), append(e.points, corner)
		}
	}
	return e
}

// Label is what a list calls it.
func (e Entry) Label() string {
	if e.Kind == "" {
		return fmt.Sprint("code, line ", e.Line)
	}
	for _, key := range alone["trigger"] {
		n := e.node.Field(key)
		if n != nil && e.Kind == "trigger" {
			return strings.TrimSpace(text.Capital(key) + " " + strings.ReplaceAll(n.Text, "_", " "))
		}
	}
	return cmp.Or(e.Name, text.Capital(strings.ReplaceAll(e.Kind, "_", " ")))
}

// Number returns a field that is written as one, or else a fallback.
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

func (d *Document) inCode(path string, n *luatext.Node, what string) error {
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
			d.apply(path, d.parsed[path].Add(d.mission(), string(list)+" = {}", true)...)
			path, holder = d.holder(list)
		}
		if !holder.Holds() {
			return d.inCode(path, holder, "the list of "+string(list))
		}
		added = Ref{list, len(holder.List())}
		d.apply(path, d.parsed[path].Add(holder, text, true)...)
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

// edit changes an entry, unless code makes it.
func (d *Document) edit(r Ref, do func(Entry) error) error {
	e, found := d.Entry(r)
	if !found {
		return errors.New("it is no longer there")
	}
	if e.Kind == "" {
		return d.inCode(e.File, e.node, "it")
	}
	return d.change(func() error { return do(e) })
}

// plansOf lists the matrices in which each side's forces have rows.
var plansOf = map[List][]Plan{Blue: {SamplePlan, "bad_plan"}, Red: {RedPlan}}

// Remove takes an entry out. A force's row of its side's matrix goes with it.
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

// Move shifts one of an entry's points, or with a corner below zero the whole of it.
func (d *Document) Move(r Ref, corner int, by geom.Vec) error {
	return d.edit(r, func(e Entry) error {
		points := e.points
		if corner >= 0 && corner < len(points) {
			points = points[corner : corner+1]
		} else if cmp.Or(e.node.Field("outline"), e.node.Field("holes"), e.node.Field("gates")) != nil {
			// Its rooms, its holes and its gates are measured on the map too.
			points = pointsIn(e.node)
		}

		var edits []luatext.Edit
		for _, n := range points {
			was, _ := n.Point()
			moved := was.Add(by)
			for i, figure := range []float64{moved.X, moved.Y} {
				edits = append(edits, luatext.Replace(n.List()[i], luatext.Number(geom.Round(figure, 1))))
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

// placeKinds lists the entries of a map that are nothing but a name.
var placeKinds = []string{"point", "area", "village"}

// Rename names an entry, and changes its old name in the mission's fields, plans and actions.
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
			d.apply(d.Path, newRenaming(e.Name, name).edits(d.mission(), false)...)
		}
		return nil
	})
}

// renaming changes a name wherever a string refers to it.
type renaming struct {
	old string
	// asWord finds the old name between other words, and replacement keeps what is on either side.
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

// edits goes through a node. In an order the name may be among other words, and elsewhere it is the whole string.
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

// FreshName returns a name that nothing in the mission has: a stem and a number, or a number's ordinal and a stem.
func (d *Document) FreshName(stem string, ordinal bool) string {
	for n := 1; ; n++ {
		name := fmt.Sprint(stem, " ", n)
		if ordinal {
			name = text.Ordinal(n) + " " + stem
		}
		if !slices.ContainsFunc(slices.Collect(maps.Values(d.now)), func(text string) bool {
			return strings.Contains(text, luatext.Quote(name))
		}) {
			return name
		}
	}
}

// Package osmfile reads OpenStreetMap data as XML, PBF, JSON or GeoJSON, and gives it as tagged shapes.
package osmfile

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/paulmach/orb"
)

// Limits on a file. A city of a million people is within them.
const (
	MaxBytes    = 1 << 30
	maxElements = 12_000_000
	maxDepth    = 32
)

// Feature is a tagged node, way or relation. Its points are longitude and latitude.
type Feature struct {
	// ID is like "way 123".
	ID   string
	Tags map[string]string
	// Lines holds a node's one point, a way's line, or a relation's outer rings. A ring ends where it starts.
	Lines []orb.LineString
	Holes []orb.LineString
	// Partial is set if the file lacks some of the feature's nodes or members.
	Partial bool
}

// Closed reports whether a line is a ring.
func Closed(line orb.LineString) bool { return len(line) > 3 && line[0] == line[len(line)-1] }

// File is all that a file holds.
type File struct {
	Features []Feature
	// Bounds is the area that was asked for, if the file says.
	Bounds *orb.Bound
}

// Read reads a file, and detects its format from the contents, which may be compressed by gzip or bzip2. An error reads
// "name: message", or "name:line:column: message" if its position is known.
func Read(name string, r io.Reader) (*File, error) {
	whole, err := unpacked(r)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	limited := &io.LimitedReader{R: whole, N: MaxBytes + 1}
	d := &data{nodes: map[int64]orb.Point{}, lines: map[int64][]int64{}}
	err = d.read(bufio.NewReaderSize(limited, 1<<16))
	if limited.N == 0 {
		err = fmt.Errorf("the file is larger than %d MB; export a smaller area", MaxBytes>>20)
	}
	if errors.As(err, new(positionedError)) {
		return nil, fmt.Errorf("%s:%w", name, err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &File{Features: append(d.shapes, d.features()...), Bounds: d.bounds}, nil
}

// positionedError marks an error whose text starts with "line:column:", which follows the file's name with no space.
type positionedError struct{ error }

func (e positionedError) Unwrap() error { return e.error }

func unpacked(r io.Reader) (io.Reader, error) {
	in := bufio.NewReader(r)
	head, _ := in.Peek(3) // a shorter file is not packed
	switch string(head) {
	case "\x1f\x8b\x08":
		return gzip.NewReader(in)
	case "BZh":
		return bzip2.NewReader(in), nil
	default:
		return in, nil
	}
}

func (d *data) read(in *bufio.Reader) error {
	head, _ := in.Peek(1024) // a shorter file is detected from the bytes that it has
	// Skip byte order marks, the zero bytes of UTF-16, white space and GeoJSON's record separator.
	text := bytes.TrimLeft(head, "\xef\xbb\xbf\xff\xfe\x00 \t\r\n\x1e")
	switch {
	case bytes.Contains(head[:min(len(head), 20)], []byte("OSMHeader")):
		return d.readPBF(in)
	case bytes.HasPrefix(text, []byte("<")):
		return d.readXML(in)
	case bytes.HasPrefix(text, []byte("{")):
		return d.readJSON(in)
	default:
		return errors.New("this is not OpenStreetMap XML, PBF or JSON, nor GeoJSON; unzip it first if it is a zip file")
	}
}

type element struct {
	id   int64
	tags map[string]string
	// outer and inner are a relation's ways.
	outer, inner []int64
}

// data holds a file's elements while it is being read, when they still refer to each other by id.
type data struct {
	nodes                   map[int64]orb.Point
	lines                   map[int64][]int64
	points, ways, relations []element
	// shapes holds the features of a format that has no elements.
	shapes []Feature
	bounds *orb.Bound
	size   int
	// unnumbered counts the nodes that the file gives with no id.
	unnumbered int64
}

// addBounds extends the file's bounds by a box that the file says it covers. It ignores an invalid box.
func (d *data) addBounds(west, south, east, north float64) {
	box := orb.Bound{Min: orb.Point{west, south}, Max: orb.Point{east, north}}
	if !onEarth(box.Min) || !onEarth(box.Max) || west >= east || south >= north {
		return
	}
	if d.bounds != nil {
		box = box.Union(*d.bounds)
	}
	d.bounds = &box
}

// newID returns an unused id for a node that has none. Overpass writes the points of a way's geometry without ids.
func (d *data) newID() int64 {
	d.unnumbered++
	return math.MinInt64 + d.unnumbered
}

// addMemberWay keeps the nodes of a way that is written out inside a relation, unless the file has the way itself.
func (d *data) addMemberWay(id int64, nodes []int64) error {
	if _, known := d.lines[id]; known || len(nodes) == 0 {
		return nil
	}
	d.lines[id] = nodes
	return d.count(len(nodes))
}

// count adds n to the file's size in elements, and returns an error once that is over the limit.
func (d *data) count(n int) error {
	d.size += n
	if d.size > maxElements {
		return fmt.Errorf(
			"the file has more than %d million nodes, tags and members; export a smaller area",
			maxElements/1_000_000,
		)
	}
	return nil
}

func (d *data) addNode(e element, lon, lat float64) error {
	if !onEarth(orb.Point{lon, lat}) {
		return fmt.Errorf("node %d is at latitude %g and longitude %g, which is not on the Earth", e.id, lat, lon)
	}
	d.nodes[e.id] = orb.Point{lon, lat}
	if len(e.tags) > 0 {
		d.points = append(d.points, e)
	}
	return d.count(1 + len(e.tags))
}

func onEarth(p orb.Point) bool { return p[0] >= -180 && p[0] <= 180 && p[1] >= -90 && p[1] <= 90 }

func (d *data) addWay(e element, nodes []int64) error {
	if len(e.tags) > 0 {
		d.ways = append(d.ways, e)
	}
	d.lines[e.id] = nodes
	return d.count(1 + len(nodes) + len(e.tags))
}

func (e *element) addMember(way int64, role string) {
	switch role {
	case "inner":
		e.inner = append(e.inner, way)
	case "outer", "outline", "":
		e.outer = append(e.outer, way)
	}
}

func (d *data) addRelation(e element) error {
	d.relations = append(d.relations, e)
	return d.count(1 + len(e.outer) + len(e.inner) + len(e.tags))
}

func (d *data) features() []Feature {
	var all []Feature
	for _, e := range d.points {
		all = append(all, Feature{
			ID:    fmt.Sprint("node ", e.id),
			Tags:  e.tags,
			Lines: []orb.LineString{{d.nodes[e.id]}},
		})
	}

	ways := map[int64]int{} // from a way's id to its index in all
	for _, e := range d.ways {
		if _, repeated := ways[e.id]; repeated {
			continue
		}
		f := Feature{ID: fmt.Sprint("way ", e.id), Tags: e.tags}
		f.Lines = d.stretches(e.id, &f.Partial)
		ways[e.id] = len(all)
		all = append(all, f)
	}

	for _, e := range d.relations {
		if e.tags["type"] != "multipolygon" && e.tags["building"] == "" {
			continue
		}
		f := Feature{ID: fmt.Sprint("relation ", e.id), Tags: e.tags}
		f.Lines = d.rings(e.outer, &f.Partial)
		f.Holes = d.rings(e.inner, new(bool)) // a hole that is cut short does not spoil the outline

		// Until 2017, an area with holes could have its tags on its outer way.
		if len(e.tags) == 1 && len(e.outer) == 1 {
			if outer, isTagged := ways[e.outer[0]]; isTagged {
				all[outer].Holes = f.Holes
				continue
			}
		}
		all = append(all, f)
	}
	return all
}

// stretches returns the runs of a way whose nodes are in the file. It sets *partial if the way or any node is missing.
func (d *data) stretches(way int64, partial *bool) (parts []orb.LineString) {
	nodes, present := d.lines[way]
	parts = []orb.LineString{nil}
	*partial = *partial || !present
	for _, id := range nodes {
		p, found := d.nodes[id]
		if found {
			parts[len(parts)-1] = append(parts[len(parts)-1], p)
		} else {
			parts = append(parts, nil)
			*partial = true
		}
	}
	return slices.DeleteFunc(parts, func(line orb.LineString) bool { return len(line) < 2 })
}

func (d *data) rings(ways []int64, partial *bool) []orb.LineString {
	var parts []orb.LineString
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ways))) {
		parts = append(parts, d.stretches(id, partial)...)
	}
	const anyDirection = true
	return Join(parts, anyDirection)
}

// Join links lines that share an end. If anyDirection is set, it may reverse a line to make it fit.
func Join(lines []orb.LineString, anyDirection bool) []orb.LineString {
	j := joiner{
		lines:        lines,
		anyDirection: anyDirection,
		used:         make([]bool, len(lines)),
		touching:     map[orb.Point][]int{},
	}
	for i, line := range lines {
		first, last := line[0], line[len(line)-1]
		j.touching[first] = append(j.touching[first], i)
		j.touching[last] = append(j.touching[last], i)
	}

	var joined []orb.LineString
	for i, line := range lines {
		if j.used[i] {
			continue
		}
		j.used[i] = true
		const asDrawn, reversed = false, true
		whole := j.extend(line.Clone(), asDrawn)
		whole.Reverse()
		whole = j.extend(whole, reversed)
		whole.Reverse()
		joined = append(joined, whole)
	}
	return joined
}

type joiner struct {
	lines        []orb.LineString
	anyDirection bool
	used         []bool
	// touching lists the lines that have an end at each point.
	touching map[orb.Point][]int
}

// extend appends unused lines to the end of line for as long as one fits. If direction matters, a line fits if it
// starts at that end or, when reversed says that line is back to front, if it finishes there.
func (j *joiner) extend(line orb.LineString, reversed bool) orb.LineString {
	for !Closed(line) {
		end := line[len(line)-1]
		found := slices.IndexFunc(j.touching[end], func(i int) bool {
			startsHere := j.lines[i][0] == end
			return !j.used[i] && (j.anyDirection || startsHere != reversed)
		})
		if found < 0 {
			break
		}

		i := j.touching[end][found]
		j.used[i] = true
		next := j.lines[i].Clone()
		if next[0] != end {
			next.Reverse()
		}
		line = append(line, next[1:]...)
	}
	return line
}

// Package osmfile reads OpenStreetMap data as XML, PBF or GeoJSON, and gives it as tagged shapes.
package osmfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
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
	// Partial is set if the file lacks some of its nodes or members.
	Partial bool
}

// Closed reports whether a line is a ring.
func Closed(line orb.LineString) bool { return len(line) > 3 && line[0] == line[len(line)-1] }

// Read tells the format from the contents.
func Read(file string, r io.Reader) (features []Feature, err error) {
	limited := &io.LimitedReader{R: r, N: MaxBytes + 1}
	in := bufio.NewReaderSize(limited, 1<<16)
	d := &data{nodes: map[int64]orb.Point{}, lines: map[int64][]int64{}}
	head, _ := in.Peek(1024) // a short file is told by what it has
	text := bytes.TrimLeft(head, "\xef\xbb\xbf\xff\xfe\x00 \t\r\n\x1e")
	switch {
	case bytes.Contains(head[:min(len(head), 20)], []byte("OSMHeader")):
		err = d.readPBF(in)
	case bytes.HasPrefix(text, []byte("<")):
		err = d.readXML(in)
	case bytes.HasPrefix(text, []byte("{")):
		features, err = readGeoJSON(in)
	default:
		err = errors.New(" this is not OpenStreetMap XML, PBF or GeoJSON; unpack it first if it is compressed")
	}
	if limited.N == 0 {
		err = fmt.Errorf(" the file is larger than %d MB; export a smaller area", MaxBytes>>20)
	}
	if err != nil {
		return nil, fmt.Errorf("%s:%w", file, err)
	}
	return append(features, d.features()...), nil
}

type element struct {
	id   int64
	tags map[string]string
	// outer and inner are a relation's ways.
	outer, inner []int64
}

// data is a file's elements as they refer to each other.
type data struct {
	nodes                   map[int64]orb.Point
	lines                   map[int64][]int64
	points, ways, relations []element
	size                    int
}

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
	_, repeated := d.lines[e.id]
	if !repeated && len(e.tags) > 0 {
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
	for _, e := range d.ways {
		f := Feature{ID: fmt.Sprint("way ", e.id), Tags: e.tags}
		f.Lines = d.stretches(e.id, &f.Partial)
		all = append(all, f)
	}
	for _, e := range d.relations {
		if e.tags["type"] != "multipolygon" && e.tags["building"] == "" {
			continue
		}
		f := Feature{ID: fmt.Sprint("relation ", e.id), Tags: e.tags}
		f.Lines = d.rings(e.outer, &f.Partial)
		f.Holes = d.rings(e.inner, new(bool)) // a hole that is cut short does not spoil the outline
		all = append(all, f)
	}
	return all
}

// stretches returns the parts of a way whose nodes the file has.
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
	return Join(parts, true)
}

// Join links lines that share an end. If their direction means nothing, it turns them round as need be.
func Join(lines []orb.LineString, anyWay bool) []orb.LineString {
	j := joiner{lines: lines, anyWay: anyWay, used: make([]bool, len(lines)), touching: map[orb.Point][]int{}}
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
		whole := j.extend(line.Clone(), false)
		whole.Reverse()
		whole = j.extend(whole, true)
		whole.Reverse()
		joined = append(joined, whole)
	}
	return joined
}

type joiner struct {
	lines  []orb.LineString
	anyWay bool
	used   []bool
	// touching lists the lines that have an end at each point.
	touching map[orb.Point][]int
}

// extend adds lines to the end of one, each of which starts there or, if the one has been turned round, ends there.
func (j *joiner) extend(line orb.LineString, turned bool) orb.LineString {
	for !Closed(line) {
		end := line[len(line)-1]
		found := slices.IndexFunc(j.touching[end], func(i int) bool {
			startsHere := j.lines[i][0] == end
			return !j.used[i] && (j.anyWay || startsHere != turned)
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

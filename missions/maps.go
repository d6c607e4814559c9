package missions

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"hotwash/assets"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
	"hotwash/internal/model/terrain"
	"hotwash/internal/script/sandbox"
)

// Bounds on what a map may ask the program to build.
const (
	maxFloorAreaM2 = 2_500_000
	// maxHillsM2 limits the total area of the bounding squares of a map's hills. maxAreasM2 does the same for the
	// bounding boxes of its woods, waters and fields.
	maxHillsM2 = 500e6
	maxAreasM2 = 2000e6
	// maxLinesM limits the total length of a map's roads, walls and other lines, and of the edges of its areas.
	maxLinesM = 4000e3
)

type mapSpec struct{ sandbox.Fields }

// mapReader builds one map.
type mapReader struct {
	*terrain.Map
	loader *loader
	names  map[string]bool
	// These are running totals, which checkBounds compares with the limits above.
	floorM2, hillsM2, areasM2, linesM float64
	// given holds the Lua table of each building, so that its doors and stairs can be checked once it has rooms.
	given []sandbox.Fields
	// named holds the features that have names, in the order of the file.
	named []*namedFeature
}

// findMap reads the mission's map field: a map itself, the name of a file beside the mission, or of a shipped map.
func (l *loader) findMap(mission sandbox.Fields) *mapReader {
	mission.Need("map")
	if spec, ok := sandbox.Unwrap[*mapSpec](mission.Get("map")); ok {
		return l.readMap(spec.Fields)
	}
	f := mission.Field("map")
	if f.Get("map").Type() != lua.LTString {
		f.Mismatch("map", "a map or the name of one", f.Get("map"))
	}
	file := strings.TrimSuffix(f.Text("map"), ".lua") + ".lua"
	l.lastMap = nil
	_, err := l.runBeside(file)
	if errors.Is(err, errNotBeside) {
		err = l.runShippedMap(f.Text("map"), file)
	}
	placed := new(sandbox.Error)
	if errors.As(err, &placed) {
		l.box.Raise(err)
	}
	f.Check(err)
	if l.lastMap == nil {
		f.Fail(`%s has no map "Name" { ... }`, file)
	}
	return l.readMap(l.lastMap.Fields)
}

func (l *loader) runShippedMap(name, file string) error {
	var known []string
	for _, m := range assets.Maps() {
		known = append(known, m.Name)
		if text.Same(m.Name+".lua", file) {
			_, err := l.run(m.Name+".lua", file, []byte(m.Source))
			return err
		}
	}
	return fmt.Errorf("there is no %s beside the mission: %w", text.Quote(file), text.Unknown("map", name, known))
}

// featureKinds lists what a map can hold.
var featureKinds = []string{
	"elevation", "hill", "road", "trees", "water", "wall", "building", "point", "area", "village",
	"stream", "ditch", "hedge", "fence", "bank", "cliff", "railway", "crops", "scrub", "marsh",
	"trench", "bunker", "fighting_position", "wire", "minefield",
}

func (l *loader) readMap(f sandbox.Fields) *mapReader {
	const smallestM = 20
	f.Need("size")
	m := &terrain.Map{
		Name:   f.Name,
		Credit: table.Tidy(f.Text("credit")),
		Size:   pair(f, "size", f.Get("size"), smallestM, terrain.MaxSizeM),
	}
	origin := f.Sub("origin").As("Origin")
	m.Origin = terrain.LatLon{Lat: origin.Number("lat", 0, -90, 90), Lon: origin.Number("lon", 0, -180, 180)}

	r := &mapReader{loader: l, Map: m, names: map[string]bool{}}
	l.each(f, featureKinds, r.add)
	r.checkBounds(f)
	r.markNamedFeatures()
	r.numberBuildings()

	r.Furnish()
	f.Check(r.Prepare())
	for i, b := range r.Buildings {
		f.Attempt(func() { checkOpenings(r.given[i], b) })
	}
	return r
}

func (r *mapReader) checkBounds(f sandbox.Fields) {
	const tooMuch = "it has %.4g %s, and a map can have %g"
	switch {
	case r.floorM2 > maxFloorAreaM2:
		f.Fail(tooMuch, r.floorM2/1e6, "km² of floors", maxFloorAreaM2/1e6)
	case r.hillsM2 > maxHillsM2:
		f.Fail(tooMuch, r.hillsM2/1e6, "km² of hills", maxHillsM2/1e6)
	case r.areasM2 > maxAreasM2:
		f.Fail(tooMuch, r.areasM2/1e6, "km² of woods, water and fields", maxAreasM2/1e6)
	case r.linesM > maxLinesM:
		f.Fail(tooMuch, r.linesM/1e3, "km of lines and edges", maxLinesM/1e3)
	}
}

func (r *mapReader) add(e entry) {
	switch e.kind {
	case "hill":
		r.addHill(e.Fields)
	case "elevation":
		r.addElevation(e.Fields)
	case "building":
		r.addBuilding(e.Fields)
	case "point":
		r.Marks = append(r.Marks, r.point(e))
	case "area":
		r.Marks = append(r.Marks, r.area(e))
	case "village":
		mark := r.area(e)
		mark.Feature = terrain.FeatureVillage
		r.Marks = append(r.Marks, mark)
	case "trees", "water", "crops", "scrub", "marsh":
		r.addArea(e)
	case "bunker", "fighting_position":
		r.addPit(e)
	case "wire", "minefield":
		r.addObstacle(e)
	default:
		r.addLine(e)
	}
}

func (r *mapReader) addHill(f sandbox.Fields) {
	f.Need("at", "radius", "height")
	hill := terrain.Hill{
		At:     point(f, "at", f.Get("at")),
		Radius: f.Number("radius", 0, 5, terrain.MaxSizeM),
		Height: f.Number("height", 0, -1000, 1000),
	}
	r.Hills = append(r.Hills, hill)
	r.hillsM2 += min(geom.Mul(4*hill.Radius, hill.Radius), geom.Mul(r.Size.X, r.Size.Y))
	if f.Name != "" {
		r.Marks = append(r.Marks, terrain.Mark{Name: r.name(f), At: r.onMap(f, hill.At), Feature: terrain.FeatureHill})
	}
}

func (r *mapReader) addElevation(f sandbox.Fields) {
	f.Need("spacing")
	if r.Elevation != nil {
		f.Fail("a map has only one")
	}
	e := &terrain.Elevation{SpacingM: f.Number("spacing", 0, 1, terrain.MaxSizeM)}
	for _, v := range slices.Backward(f.List()) { // the file has the northernmost first
		row := f.Table("each row", v)
		heights := readHeights(row)
		e.Rows = append(e.Rows, heights)
		if len(heights) == 0 || len(heights) != len(e.Rows[0]) {
			row.Fail("this row has %s, and the last has %d", text.Count(len(heights), "height"), len(e.Rows[0]))
		}
	}
	if e.Rows == nil {
		f.Fail("it has no rows of heights")
	}
	r.Elevation = e
}

func readHeights(row sandbox.Fields) []float32 {
	const highestM = 12_000
	var heights []float32
	for _, v := range row.List() {
		height, isNumber := v.(lua.LNumber)
		onEarth := math.Abs(float64(height)) < highestM // false for NaN
		if !isNumber || !onEarth {
			row.Mismatch("each height", "a number of metres", v)
		}
		heights = append(heights, float32(height))
	}
	return heights
}

func (r *mapReader) point(e entry) terrain.Mark {
	at := e.Get("at")
	if at == lua.LNil {
		at = e.Raw()
	}
	return terrain.Mark{At: r.spot(e.Fields, "its place", at), Name: r.name(e.Fields)}
}

func (r *mapReader) area(e entry) terrain.Mark {
	e.Need("at", "radius")
	return terrain.Mark{
		At:     r.spot(e.Fields, "at", e.Get("at")),
		Radius: e.Number("radius", 0, 1, terrain.MaxSizeM),
		Name:   r.name(e.Fields),
	}
}

// spot reads coordinates on the map or, once the map has places, the name of one.
func (r *mapReader) spot(f sandbox.Fields, what string, v lua.LValue) geom.Vec {
	name, named := v.(lua.LString)
	if named && len(r.Places()) > 0 {
		place, err := r.Find(string(name))
		f.Check(err)
		return place.At.Vec
	}
	return r.onMap(f, point(f, what, v))
}

// name returns a place's name and reserves it. The name must be given, and not yet be in use.
func (r *mapReader) name(f sandbox.Fields) string {
	f.Named()
	if r.names[text.Key(f.Name)] {
		f.Fail("another place has this name already")
	}
	r.names[text.Key(f.Name)] = true
	return f.Name
}

func (r *mapReader) onMap(f sandbox.Fields, p geom.Vec) geom.Vec {
	if !r.Bounds().Contains(p) {
		f.Fail("%g %g is off the map, which runs from 0 0 to %g %g", p.X, p.Y, r.Size.X, r.Size.Y)
	}
	return p
}

// pair reads { a, b }, each in a range.
func pair(f sandbox.Fields, what string, v lua.LValue, least, most float64) geom.Vec {
	given := f.Table(what, v)
	list := given.List()
	var numbers []float64
	for _, item := range list {
		n, isNumber := item.(lua.LNumber)
		if isNumber && float64(n) >= least && float64(n) <= most {
			numbers = append(numbers, float64(n))
		}
	}
	if len(list) != 2 || len(numbers) != 2 {
		given.Fail("%s must be two numbers from %g to %g, like { 120, 80 }", what, least, most)
	}
	return geom.V(numbers[0], numbers[1])
}

// point reads { x, y }, which may lie some way off the map.
func point(f sandbox.Fields, what string, v lua.LValue) geom.Vec {
	return pair(f, what, v, -terrain.MaxSizeM, 2*terrain.MaxSizeM)
}

// points reads a table's list of points, and drops consecutive duplicates. At least the given number must remain.
func points(f sandbox.Fields, least int) []geom.Vec {
	var all []geom.Vec
	for _, v := range f.List() {
		all = append(all, point(f, "each corner", v))
	}
	all = slices.Compact(all)
	if len(all) < least {
		f.Fail("it needs at least %d different corners", least)
	}
	return all
}

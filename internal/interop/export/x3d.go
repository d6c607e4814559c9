package export

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"hotwash/explain/facts"
	"hotwash/internal/format/x3d"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/recording"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/meshes"
)

// yUp turns the map's axes into X3D's, in which y is up and north is -z.
var yUp = geom3d.Axes(geom3d.X, geom3d.Z.Scale(-1), geom3d.Y, geom3d.Vec{})

const clockName = "Clock"

// x3dScene builds the X3D scene of a recording. One looping clock drives everything in the scene.
type x3dScene struct {
	*recording.Recording
	land     *meshes.Land
	wardrobe *meshes.Wardrobe
	scene    *x3d.Node
	// wiring holds the interpolators and routes. They are written last, after the nodes that they refer to.
	wiring []*x3d.Node
	// defined holds the DEF name of each part that has been written, so that the part can be reused.
	defined map[part]string
}

// part is a mesh, or the piece of it that follows one joint.
type part struct {
	mesh  *geom3d.Mesh
	joint int
}

// writeX3D writes the land, and each person and vehicle with its movement.
func writeX3D(w io.Writer, r *recording.Recording) error {
	land := meshes.NewLand(r.Map)
	index := facts.New(r.Catalog, r.Events())
	s := &x3dScene{
		Recording: r,
		land:      land,
		wardrobe:  meshes.NewWardrobe(&r.Brief, land),
		scene:     x3d.New("Scene"),
		defined:   map[part]string{},
	}
	middle := yUp.Of(land.On(r.Map.Bounds().Centre()))
	back := float32(r.Map.Size.Len()) * 0.55
	s.scene.Add(
		x3d.New("WorldInfo", "title", r.Title),
		x3d.New("Background", "skyColor", "0.36 0.57 0.8 0.78 0.84 0.89", "skyAngle", "1.57"),
		x3d.New("DirectionalLight", "direction", "-0.4 -0.8 -0.45", "global", "true", "ambientIntensity", "0.6"),
		x3d.New(
			"Viewpoint",
			"description", "The whole map",
			"position", points(middle.Add(geom3d.V(0, back, back))),
			"orientation", "1 0 0 -0.785",
			"centerOfRotation", points(middle),
			points(middle),
		),
		x3d.New(
			"TimeSensor", "DEF", clockName, "cycleInterval", number(float32(s.span().Seconds()), 3), "loop", "true",
		),
	)
	s.addLand()
	tracks := map[event.EntityID]*track{}
	for _, who := range slices.Concat(index.People, index.Vehicles) {
		tracks[who.Entity] = newTrack(s, who)
	}
	for frame := range r.Frames() {
		for _, pose := range frame.Poses {
			if t := tracks[pose.Entity]; t != nil {
				t.add(float32(frame.Tick-r.Start())/float32(s.span()), pose)
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(tracks)) {
		s.addEntity(tracks[id])
	}
	head := x3d.New("head").Add(
		x3d.New("component", "name", "HAnim", "level", "1"),
		x3d.New("meta", "name", "title", "content", r.Title),
		x3d.New("meta", "name", "generator", "content", "Hotwash"),
	)
	return x3d.Write(w, x3d.New("X3D", "profile", "Immersive", "version", "4.0").Add(head, s.scene.Add(s.wiring...)))
}

func (s *x3dScene) span() event.Tick { return max(event.TicksPerFrame, s.End()-s.Start()) }

func (s *x3dScene) addLand() {
	const (
		decalGapM = 0.04
		// hillyFiner is how many levels of detail finer than the coarsest a hilly plot is written at.
		hillyFiner = 3
		// A map with more plots than this is written at the detail of a distant view, so that a viewer can still open
		// it.
		mostInDetail = 1000
	)
	isLarge := len(s.land.Plots) > mostInDetail
	var ground, standing geom3d.Mesh
	for _, p := range s.land.Plots {
		grade := meshes.Grades - 1
		if p.Hilly && !isLarge {
			grade -= hillyFiner
		}
		ground.Add(p.Ground(grade), yUp)
		decals := p.Decals(isLarge)
		for i := range decals {
			raised := geom3d.Heading(geom3d.Z.Scale(decalGapM*float32(i+1)), 0)
			ground.Add(&decals[i], yUp.Times(raised))
		}
		standing.Add(p.Lines(), yUp).Add(p.Fences(), yUp)
		if isLarge {
			standing.Add(p.Canopy(), yUp)
		} else {
			standing.Add(&p.Wood().Far, yUp)
		}
	}
	for _, prop := range s.wardrobe.Props {
		standing.Add(prop.Mesh, yUp.Times(prop.Place))
	}
	standing.Add(meshes.Walls(s.Map), yUp)
	standing.Add(s.land.Works(terrain.Works{Obstacles: s.Map.Obstacles}), yUp)
	s.scene.Add(x3d.New("Group", "DEF", "Land").Add(shapes(&ground)...).Add(shapes(&standing)...))

	for i, h := range s.land.Houses {
		group := x3d.New("Group", "DEF", fmt.Sprint("Building", i+1))
		group.Add(label(h.Place.Spoken))
		group.Add(shapes(new(geom3d.Mesh).Add(h.Whole(), yUp))...)
		s.scene.Add(group)
	}
}

// label returns a metadata node that names its parent. X3D wants the value as a list of quoted strings.
func label(name string) *x3d.Node {
	escaped := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(name)
	return x3d.New("MetadataString", "containerField", "metadata", "name", "name", "value", `"`+escaped+`"`)
}

// shapes returns one Shape node for each colour in a mesh. The colours are first rounded, to keep them few.
func shapes(m *geom3d.Mesh) (nodes []*x3d.Node) {
	const topFiveBits = 0xF8F8F8 // of red, green and blue
	byColour := map[geom3d.Colour][]geom3d.Face{}
	for _, f := range m.Faces {
		rounded := f.Colour & topFiveBits
		byColour[rounded] = append(byColour[rounded], f)
	}
	for _, col := range slices.Sorted(maps.Keys(byColour)) {
		var used []geom3d.Vec
		numbered := map[int32]int{}
		index := indices(byColour[col], func(point int32) int {
			if _, seen := numbered[point]; !seen {
				numbered[point] = len(used)
				used = append(used, m.Points[point])
			}
			return numbered[point]
		})
		nodes = append(nodes, shape(col, index, m.TwoSided, x3d.New("Coordinate", "point", points(used...))))
	}
	return nodes
}

func shape(col geom3d.Colour, index string, twoSided bool, coordinates *x3d.Node) *x3d.Node {
	return x3d.New("Shape").Add(
		x3d.New("Appearance").Add(x3d.New("Material", "diffuseColor", points(col.Parts()), "ambientIntensity", "0.6")),
		x3d.New("IndexedFaceSet", "coordIndex", index, "solid", strconv.FormatBool(!twoSided)).Add(coordinates),
	)
}

func indices(faces []geom3d.Face, numberOf func(int32) int) string {
	var text []byte
	for _, f := range faces {
		text = fmt.Appendf(text, "%d %d %d -1 ", numberOf(f.A), numberOf(f.B), numberOf(f.C))
	}
	return strings.TrimSpace(string(text))
}

// once returns a group that holds a part. The first call builds and defines it, and later calls refer to it by USE.
func (s *x3dScene) once(key part, build func() *geom3d.Mesh) *x3d.Node {
	if name, written := s.defined[key]; written {
		return x3d.New("Group", "USE", name)
	}
	s.defined[key] = fmt.Sprint("Part", len(s.defined)+1)
	return x3d.New("Group", "DEF", s.defined[key]).Add(shapes(build())...)
}

// drive adds an interpolator that takes its input from one node's output and sets a field of another node. It returns
// the interpolator's name. A ScalarInterpolator sets no field, because it only feeds other interpolators.
func (s *x3dScene) drive(kind, from, output, to, field string, keys []float32, values string) string {
	route := func(from, output, to, input string) *x3d.Node {
		return x3d.New("ROUTE", "fromNode", from, "fromField", output, "toNode", to, "toField", input)
	}
	name := to + "_" + field
	interpolator := x3d.New(kind, "DEF", name, "key", numbers(7, keys...), "keyValue", values)
	s.wiring = append(s.wiring, interpolator, route(from, output, name, "set_fraction"))
	if kind != "ScalarInterpolator" {
		s.wiring = append(s.wiring, route(name, "value_changed", to, "set_"+field))
	}
	return name
}

func number(x float32, decimals int) string {
	scale := math.Pow10(decimals)
	return strconv.FormatFloat(math.Round(float64(x)*scale)/scale+0, 'f', -1, 64)
}

func numbers(decimals int, xs ...float32) string {
	words := make([]string, len(xs))
	for i, x := range xs {
		words[i] = number(x, decimals)
	}
	return strings.Join(words, " ")
}

func points(ps ...geom3d.Vec) string {
	var xs []float32
	for _, p := range ps {
		xs = append(xs, p.X, p.Y, p.Z)
	}
	return numbers(3, xs...)
}

// turns formats rotations as X3D's axis and angle.
func turns(ts ...geom3d.Turn) string {
	var xs []float32
	for _, t := range ts {
		axis, angle := t.Axis()
		xs = append(xs, axis.X, axis.Y, axis.Z, angle)
	}
	return numbers(3, xs...)
}

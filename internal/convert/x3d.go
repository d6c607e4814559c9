package convert

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"hotwash/internal/event"
	"hotwash/internal/format/x3d"
	"hotwash/internal/ledger"
	"hotwash/internal/record"
	"hotwash/internal/scene/art"
	"hotwash/internal/solid"
)

// yUp turns the map's axes into X3D's, in which y is up and north is -z.
var yUp = solid.Axes(solid.X, solid.Z.Scale(-1), solid.Y, solid.Vec{})

const clockName = "Clock"

// x3dScene is a recording on its way to X3D. One clock, which loops, drives everything in it.
type x3dScene struct {
	*record.Recording
	land     *art.Land
	wardrobe *art.Wardrobe
	scene    *x3d.Node
	// wiring holds the interpolators and routes, which go last, after all that they name.
	wiring []*x3d.Node
	// defined names the shapes that have been written, for using again.
	defined map[part]string
}

// part is a mesh, or the piece of it that follows one joint.
type part struct {
	mesh  *solid.Mesh
	joint int
}

// writeX3D writes the land, and each person and vehicle with its movement.
func writeX3D(w io.Writer, r *record.Recording) error {
	land, l := art.NewLand(r.Map), ledger.New(r.Events())
	s := &x3dScene{Recording: r, land: land, wardrobe: art.NewWardrobe(r.Models, land), scene: x3d.New("Scene"), defined: map[part]string{}}
	middle := yUp.Of(land.On(r.Map.Bounds().Centre()))
	back := float32(r.Map.Size.Len()) * 0.55
	s.scene.Add(
		x3d.New("WorldInfo", "title", r.Title),
		x3d.New("Background", "skyColor", "0.36 0.57 0.8 0.78 0.84 0.89", "skyAngle", "1.57"),
		x3d.New("DirectionalLight", "direction", "-0.4 -0.8 -0.45", "global", "true", "ambientIntensity", "0.6"),
		x3d.New("Viewpoint", "description", "The whole map", "position", points(middle.Add(solid.V(0, back, back))), "orientation", "1 0 0 -0.785", "centerOfRotation", points(middle)),
		x3d.New("TimeSensor", "DEF", clockName, "cycleInterval", number(float32(s.span().Seconds()), 3), "loop", "true"),
	)
	s.addLand()
	tracks := map[event.EntityID]*track{}
	for _, who := range slices.Concat(l.People, l.Vehicles) {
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
	head := x3d.New("head").Add(x3d.New("component", "name", "HAnim", "level", "1"), x3d.New("meta", "name", "title", "content", r.Title), x3d.New("meta", "name", "generator", "content", "Hotwash"))
	return x3d.Write(w, x3d.New("X3D", "profile", "Immersive", "version", "4.0").Add(head, s.scene.Add(s.wiring...)))
}

func (s *x3dScene) span() event.Tick { return max(event.TicksPerFrame, s.End()-s.Start()) }

func (s *x3dScene) addLand() {
	var ground, standing solid.Mesh
	for _, p := range s.land.Plots {
		ground.Add(p.Ground(art.Grades-1-3*int(event.Truth(p.Hilly))), yUp)
		for i := range p.Decals {
			ground.Add(&p.Decals[i], yUp.Times(solid.Heading(solid.Z.Scale(0.04*float32(i+1)), 0)))
		}
		standing.Add(&p.Wood().Far, yUp)
	}
	for _, prop := range s.wardrobe.Props {
		standing.Add(prop.Mesh, yUp.Times(prop.Place))
	}
	s.scene.Add(x3d.New("Group", "DEF", "Land").Add(shapes(&ground)...).Add(shapes(standing.Add(art.Walls(s.Map), yUp))...))
	for i, h := range s.land.Houses {
		s.scene.Add(x3d.New("Group", "DEF", fmt.Sprint("Building", i+1)).Add(label(h.Place.Spoken)).Add(shapes(new(solid.Mesh).Add(h.Whole(), yUp))...))
	}
}

// label carries a name. Its value is a list of strings, each in quotes.
func label(name string) *x3d.Node {
	return x3d.New("MetadataString", "containerField", "metadata", "name", "name", "value", `"`+strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(name)+`"`)
}

// shapes returns a mesh as a shape for each of its colours, which are rounded so that they are few.
func shapes(m *solid.Mesh) (nodes []*x3d.Node) {
	byColour := map[solid.Colour][]solid.Face{}
	for _, f := range m.Faces {
		byColour[f.Colour&0xF8F8F8] = append(byColour[f.Colour&0xF8F8F8], f)
	}
	for _, col := range slices.Sorted(maps.Keys(byColour)) {
		var used []solid.Vec
		numbered := map[int32]int{}
		index := indices(byColour[col], func(point int32) int {
			if _, seen := numbered[point]; !seen {
				numbered[point], used = len(used), append(used, m.Points[point])
			}
			return numbered[point]
		})
		nodes = append(nodes, shape(col, index, m.TwoSided, x3d.New("Coordinate", "point", points(used...))))
	}
	return nodes
}

func shape(col solid.Colour, index string, twoSided bool, coordinates *x3d.Node) *x3d.Node {
	return x3d.New("Shape").Add(
		x3d.New("Appearance").Add(x3d.New("Material", "diffuseColor", points(col.Parts()), "ambientIntensity", "0.6")),
		x3d.New("IndexedFaceSet", "coordIndex", index, "solid", strconv.FormatBool(!twoSided)).Add(coordinates),
	)
}

func indices(faces []solid.Face, numberOf func(int32) int) string {
	var text []byte
	for _, f := range faces {
		text = fmt.Appendf(text, "%d %d %d -1 ", numberOf(f.A), numberOf(f.B), numberOf(f.C))
	}
	return strings.TrimSpace(string(text))
}

// once returns a group that is built the first time, and used again after that.
func (s *x3dScene) once(key part, build func() *solid.Mesh) *x3d.Node {
	if name, written := s.defined[key]; written {
		return x3d.New("Group", "USE", name)
	}
	s.defined[key] = fmt.Sprint("Part", len(s.defined)+1)
	return x3d.New("Group", "DEF", s.defined[key]).Add(shapes(build())...)
}

// drive adds an interpolator that is fed by one node's output, and sets another's field.
func (s *x3dScene) drive(kind, from, output, to, field string, keys []float32, values string) string {
	name := to + "_" + field
	route := func(from, output, to, input string) *x3d.Node {
		return x3d.New("ROUTE", "fromNode", from, "fromField", output, "toNode", to, "toField", input)
	}
	s.wiring = append(s.wiring, x3d.New(kind, "DEF", name, "key", numbers(7, keys...), "keyValue", values), route(from, output, name, "set_fraction"))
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

func points(ps ...solid.Vec) string {
	var xs []float32
	for _, p := range ps {
		xs = append(xs, p.X, p.Y, p.Z)
	}
	return numbers(3, xs...)
}

func turns(ts ...solid.Turn) string {
	var xs []float32
	for _, t := range ts {
		axis, angle := t.Axis()
		xs = append(xs, axis.X, axis.Y, axis.Z, angle)
	}
	return numbers(3, xs...)
}

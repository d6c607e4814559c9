package export

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"hotwash/internal/format/x3d"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/meshes"
	"hotwash/internal/render/scene3d"
	"hotwash/internal/render/skeleton"
)

// zForward turns a vehicle's axes into a figure's.
var zForward = geom3d.Axes(geom3d.X.Scale(-1), geom3d.Z, geom3d.Y, geom3d.Vec{})

// plainName matches a joint's name that is safe in a DEF, and that no other part of a figure has.
var plainName = regexp.MustCompile(`^([lr]_[a-z_0-9]+|v[clt][0-9]+|humanoid_root|sacroiliac|skullbase)$`)

func (s *x3dScene) addEntity(t *track) {
	if len(t.place.Keys) == 0 {
		return
	}
	name := fmt.Sprint("Entity", t.who.Entity)
	var headings []geom3d.Turn
	for _, dir := range t.heading.Values {
		headings = append(headings, geom3d.About(geom3d.Y, 180-float32(dir.OnMap().Flat().Heading())))
	}
	node := x3d.New("Transform", "DEF", name, "translation", points(t.place.Values[0]), "rotation", turns(headings[0]))
	node.Add(label(t.who.Name))
	s.scene.Add(node)

	const fraction = "fraction_changed"
	s.drive("PositionInterpolator", clockName, fraction, name, "translation", t.place.Keys, points(t.place.Values...))
	s.drive("OrientationInterpolator", clockName, fraction, name, "rotation", t.heading.Keys, turns(headings...))

	berth := slices.IndexFunc(s.Map.Ships, func(ship *terrain.Ship) bool { return ship.Name == t.who.Name })
	switch {
	case !t.who.IsVehicle():
		node.Add(s.humanoid(name, t))
	case t.who.IsShip() && berth >= 0:
		node.Add(shapes(new(geom3d.Mesh).Add(s.land.Ships[berth].Whole(), zForward))...)
	default:
		v := s.wardrobe.Vehicle(t.who.Platform(), t.who.Side, false)
		node.Add(s.once(part{mesh: v.Hull}, func() *geom3d.Mesh { return inOnePiece(v) }))
	}
}

// inOnePiece merges a vehicle's hull and any rotors into one mesh.
func inOnePiece(v meshes.Vehicle) *geom3d.Mesh {
	whole := new(geom3d.Mesh).Add(v.Hull, zForward)
	if v.Rotor != nil {
		whole.Add(v.Rotor, zForward.Times(geom3d.Heading(v.Hub, 45)))
		whole.Add(v.TailRotor, zForward.Times(geom3d.Heading(v.TailHub, 0)))
	}
	return whole
}

// humanoid returns a person as an H-Anim figure, and wires its joints to his reel of animations (see track).
func (s *x3dScene) humanoid(name string, t *track) *x3d.Node {
	spots := make([]float32, len(t.reel.Values))
	for i, spot := range t.reel.Values {
		spots[i] = spot.X / float32(len(t.acts))
	}
	reel := s.drive(
		"ScalarInterpolator", clockName, "fraction_changed", name, "reel", t.reel.Keys, numbers(4, spots...),
	)
	keys, poses := t.film()
	human := x3d.New("HAnimHumanoid", "DEF", name+"_body", "name", name, "version", "2.0")
	joints := make([]*x3d.Node, len(t.figure.Joints))
	var listed []*x3d.Node
	rigid := t.figure.Rigid()
	for i, j := range t.figure.Joints {
		def := fmt.Sprint(name, "_joint", i)
		if plainName.MatchString(j.Name) && t.figure.Joint(j.Name) == i {
			def = name + "_" + j.Name
		}
		joints[i] = s.joint(t, i, def, rigid)
		listed = append(listed, x3d.New("HAnimJoint", "USE", def, "containerField", "joints"))
		if j.Parent >= 0 {
			joints[j.Parent].Add(joints[i])
		} else {
			joints[i].Fields = append(joints[i].Fields, x3d.Field{Name: "containerField", Value: "skeleton"})
			human.Add(joints[i])
		}
		var turned []geom3d.Turn
		var shifted []geom3d.Vec
		for _, pose := range poses {
			turned = append(turned, pose.Turns[i])
			shifted = append(shifted, pose.Shift)
		}
		if slices.ContainsFunc(turned, func(turn geom3d.Turn) bool { return turn != geom3d.Still }) {
			s.drive("OrientationInterpolator", reel, "value_changed", def, "rotation", keys, turns(turned...))
		}
		if j.Parent < 0 {
			s.drive("PositionInterpolator", reel, "value_changed", def, "translation", keys, points(shifted...))
		}
	}
	if !rigid {
		human.Add(s.skin(name, t.figure)...)
	}
	return human.Add(listed...)
}

// joint returns the node for a figure's joint. It holds the joint's segment if the figure is rigid, and otherwise the
// joint's skin weights.
func (s *x3dScene) joint(t *track, i int, def string, rigid bool) *x3d.Node {
	f, j := t.figure, t.figure.Joints[i]
	node := x3d.New("HAnimJoint", "DEF", def, "name", cmp.Or(j.Name, "joint"), "center", points(j.Centre))
	segment := x3d.New("HAnimSegment", "name", cmp.Or(j.Segment, j.Name+"_segment"))
	if rigid {
		segment.Add(s.once(part{&f.Skin, i}, func() *geom3d.Mesh { return f.Segment(i) }))
	} else if len(j.Pulls) > 0 {
		var index, weights []float32
		for _, pull := range j.Pulls {
			index = append(index, float32(pull.Point))
			weights = append(weights, pull.Weight)
		}
		node.Fields = append(
			node.Fields,
			x3d.Field{Name: "skinCoordIndex", Value: numbers(0, index...)},
			x3d.Field{Name: "skinCoordWeight", Value: numbers(3, weights...)},
		)
	}
	if j.Name == skeleton.RightHand && scene3d.Armed(event.Pose{}, t.who.EntityCreated) {
		rifle := s.once(part{mesh: meshes.Rifle}, func() *geom3d.Mesh { return meshes.Rifle })
		segment.Add(x3d.New("Transform", "translation", points(j.Centre)).Add(rifle))
	}
	if len(segment.Children) > 0 {
		node.Add(segment)
	}
	return node
}

func (s *x3dScene) skin(name string, f *skeleton.Figure) []*x3d.Node {
	nodes := []*x3d.Node{
		x3d.New("Coordinate", "DEF", name+"_skin", "containerField", "skinCoord", "point", points(f.Skin.Points...)),
	}
	byColour := map[geom3d.Colour][]geom3d.Face{}
	for _, face := range f.Skin.Faces {
		byColour[face.Colour] = append(byColour[face.Colour], face)
	}
	for _, col := range slices.Sorted(maps.Keys(byColour)) {
		index := indices(byColour[col], func(point int32) int { return int(point) })
		const twoSided = true
		part := shape(col, index, twoSided, x3d.New("Coordinate", "USE", name+"_skin"))
		part.Fields = append(part.Fields, x3d.Field{Name: "containerField", Value: "skin"})
		nodes = append(nodes, part)
	}
	return nodes
}

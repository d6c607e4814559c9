package modelfile

import (
	"errors"
	"math"

	"hotwash/internal/format/x3d"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/skeleton"
)

const (
	maxJoints = 500
	// noJoint is the joint index of a node that is not inside any joint.
	noJoint = -1
)

// fields reads the numeric fields of X3D nodes, and keeps the first error.
type fields struct{ err error }

func (f *fields) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

func (f *fields) numbers(n *x3d.Node, name string, group int) []float32 {
	numbers, err := n.Numbers(name, group)
	f.fail(err)
	return numbers
}

func (f *fields) number(n *x3d.Node, name string, fallback float32) float32 {
	return append(f.numbers(n, name, 1), fallback)[0]
}

func (f *fields) points(n *x3d.Node, name string) (points []geom3d.Vec) {
	for p := f.numbers(n, name, 3); len(p) > 0; p = p[3:] {
		points = append(points, geom3d.V(p[0], p[1], p[2]))
	}
	return points
}

func (f *fields) point(n *x3d.Node, name string, fallback geom3d.Vec) geom3d.Vec {
	return append(f.points(n, name), fallback)[0]
}

func (f *fields) turns(n *x3d.Node, name string) (turns []geom3d.Turn) {
	for p := f.numbers(n, name, 4); len(p) > 0; p = p[4:] {
		turns = append(turns, geom3d.About(geom3d.V(p[0], p[1], p[2]), p[3]*180/math.Pi))
	}
	return turns
}

// transform reads the fields that place a node's children.
func (f *fields) transform(n *x3d.Node) geom3d.Matrix {
	centre := f.point(n, "center", geom3d.Vec{})
	turn := append(f.turns(n, "rotation"), geom3d.Still)[0]
	scaleAxes := append(f.turns(n, "scaleOrientation"), geom3d.Still)[0]
	translation := f.point(n, "translation", geom3d.Vec{})
	scale := f.point(n, "scale", geom3d.V(1, 1, 1))

	// X3D scales and rotates about the centre, and scales along the axes of scaleOrientation.
	intoScaleAxes := geom3d.Placed(scaleAxes.Back().Of(centre.Scale(-1)), scaleAxes.Back(), 1)
	intoParent := geom3d.Stretched(centre.Add(translation), turn.Times(scaleAxes), scale)
	return intoParent.Times(intoScaleAxes)
}

// figureReader gathers a humanoid's joints and shapes.
type figureReader struct {
	fields
	skeleton.Figure
	joints map[*x3d.Node]int
	// skin maps each Coordinate node of the skin to the index of its first point in the figure's mesh.
	skin map[*x3d.Node]int32
	// firstSkin is the Coordinate node that the joints' skinCoordIndex fields refer to.
	firstSkin *x3d.Node
}

func readFigure(data []byte) (*skeleton.Figure, error) {
	doc, err := x3d.Read(data)
	if err != nil {
		return nil, err
	}
	r, err := gatherFigure(doc)
	if err != nil {
		return nil, err
	}
	return &r.Figure, check(&r.Skin)
}

func gatherFigure(doc *x3d.Document) (*figureReader, error) {
	humanoid := doc.First("HAnimHumanoid")
	if humanoid == nil {
		return nil, errors.New("it has no HAnimHumanoid")
	}
	r := &figureReader{joints: map[*x3d.Node]int{}, skin: map[*x3d.Node]int32{}}
	r.Skin.TwoSided = true
	scale := geom3d.Stretched(geom3d.Vec{}, geom3d.Still, r.point(humanoid, "scale", geom3d.V(1, 1, 1)))
	for _, child := range humanoid.Children {
		if child.Kind != "HAnimSegment" && child.Kind != "HAnimSite" { // those only list what the joints hold
			r.add(child, scale, noJoint)
		}
	}
	if len(r.Joints) == 0 {
		r.fail(humanoid.Errorf("it has no HAnimJoint"))
	}
	if r.err == nil {
		r.weighSkin()
		r.Normalise()
	}
	return r, r.err
}

// add gathers a node and its children. joint is the index of the joint that the node is inside, or noJoint.
func (r *figureReader) add(n *x3d.Node, place geom3d.Matrix, joint int) {
	_, listed := r.joints[n]
	if listed || r.err != nil {
		return
	}
	switch n.Kind {
	case "Inline":
		r.fail(n.Errorf("it refers to %.80s, and a body must be whole in one file", n.Text("url")))
	case "Shape":
		r.addShape(n, place, joint)
	case "HAnimJoint":
		place = place.Times(r.transform(n))
		if len(r.Joints) == maxJoints {
			r.fail(n.Errorf("there are more than %d joints", maxJoints))
		}
		centre := place.Of(r.point(n, "center", geom3d.Vec{}))
		name := skeleton.JointName(n.Text("name"))
		r.Joints = append(r.Joints, skeleton.Joint{Name: name, Parent: joint, Centre: centre})
		joint = len(r.Joints) - 1
		r.joints[n] = joint
	case "Transform", "HAnimSite":
		place = place.Times(r.transform(n))
	case "LOD":
		if len(n.Children) > 0 { // the first level of detail is the finest
			r.add(n.Children[0], place, joint)
		}
		return
	}
	for _, child := range n.Children {
		r.add(child, place, joint)
	}
}

func (r *figureReader) addShape(shape *x3d.Node, place geom3d.Matrix, joint int) {
	first := len(r.Skin.Points)
	col := geom3d.Colour(defaultColour)
	if material := shape.First("Material"); material != nil {
		col = geom3d.RGB(r.point(material, "diffuseColor", geom3d.V(0.8, 0.8, 0.8)))
	}
	for _, n := range shape.Children {
		var simple geom3d.Mesh
		half := geom3d.Y.Scale(r.number(n, "height", 2) / 2)
		switch n.Kind {
		case "IndexedFaceSet", "IndexedTriangleSet":
			isSkin := joint == noJoint
			r.addFaces(n, col, place, isSkin)
		case "Box":
			size := r.point(n, "size", geom3d.V(2, 2, 2))
			simple.Box(col, size.Scale(-0.5), size.Scale(0.5))
		case "Sphere":
			simple.Ball(col, geom3d.Vec{}, geom3d.V(1, 1, 1).Scale(r.number(n, "radius", 1)), 8)
		case "Cylinder":
			simple.Rod(col, half.Scale(-1), half, r.number(n, "radius", 1), r.number(n, "radius", 1), 8)
		case "Cone":
			simple.Rod(col, half.Scale(-1), half, r.number(n, "bottomRadius", 1), 0, 8)
		}
		r.Skin.Add(&simple, place)
	}
	if joint != noJoint {
		r.Attach(joint, first)
	}
	if len(r.Skin.Faces) > MaxFaces || len(r.Skin.Points) > maxPoints {
		r.fail(errTooLarge)
	}
}

// addFaces adds polygons. The shapes of a skin share their points.
func (r *figureReader) addFaces(n *x3d.Node, col geom3d.Colour, place geom3d.Matrix, skin bool) {
	coordinates := n.First("Coordinate")
	points := r.points(coordinates, "point")
	first, shared := r.skin[coordinates]
	if !skin || !shared {
		first = int32(len(r.Skin.Points))
		for _, p := range points {
			r.Skin.Put(place.Of(p))
		}
	}
	if skin && !shared {
		r.skin[coordinates] = first
		if r.firstSkin == nil {
			r.firstSkin = coordinates
		}
	}
	var polygon []int32
	for _, i := range append(r.numbers(n, "coordIndex", 1), r.numbers(n, "index", 3)...) {
		if int(i) >= len(points) {
			r.fail(n.Errorf("a face has corner %g, and there are only %d points", i, len(points)))
			return
		}
		if i < 0 || len(polygon) == 3 && n.Kind == "IndexedTriangleSet" {
			polygon = polygon[:0]
		}
		if i >= 0 {
			polygon = append(polygon, first+int32(i))
		}
		if last := len(polygon) - 1; last >= 2 {
			r.Skin.Faces = append(r.Skin.Faces, geom3d.Face{
				A:      polygon[0],
				B:      polygon[last-1],
				C:      polygon[last],
				Colour: col,
			})
		}
	}
}

// weighSkin reads each joint's skin weights.
func (r *figureReader) weighSkin() {
	count := len(r.points(r.firstSkin, "point"))
	for n, joint := range r.joints {
		points := r.numbers(n, "skinCoordIndex", 1)
		weights := r.numbers(n, "skinCoordWeight", 1)
		for i := 0; i < len(points) && count > 0; i++ {
			if points[i] < 0 || int(points[i]) >= count || i >= len(weights) {
				r.fail(n.Errorf("its skinCoordIndex does not match its weights or the skin's %d points", count))
				return
			}
			weight := skeleton.SkinWeight{Point: r.skin[r.firstSkin] + int32(points[i]), Weight: max(0, weights[i])}
			r.Joints[joint].Pulls = append(r.Joints[joint].Pulls, weight)
		}
	}
}

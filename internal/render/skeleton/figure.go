// Package skeleton animates human figures on the standard H-Anim skeleton (ISO/IEC 19774). A Figure is a tree of joints
// with a mesh for its skin. A Motion rotates joints by name, so it plays on any figure. A Pose blends motions and
// deforms the skin to match. The package also has Hotwash's built-in figure and motions.
//
// Its axes are H-Anim's, in metres: x to the figure's left, y up and z forward.
package skeleton

import (
	"slices"
	"strings"

	"hotwash/internal/render/geom3d"
)

// The joints that Hotwash itself refers to.
const (
	Root      = "humanoid_root"
	RightHand = "r_radiocarpal"
	spine     = "vl5"
	skull     = "skullbase"
	pelvis    = "sacroiliac"
)

// HipM is the height of the built-in figure's hips. Motions are made for that height, and scaled for other figures.
const HipM = 0.91

// Figure is a body in its rest pose.
type Figure struct {
	// Joints lists every parent before its children.
	Joints []Joint
	Skin   geom3d.Mesh
	// Size is the length of the figure's legs, relative to the built-in figure's.
	Size float32
}

// Joint turns its children and a part of the skin about its centre.
type Joint struct {
	Name, Segment string
	// Parent is the index of the parent joint, or -1 for a root.
	Parent int
	Centre geom3d.Vec
	// Pulls lists the joint's skin weights: the points that it moves, and how strongly.
	Pulls []SkinWeight
}

// SkinWeight says how strongly a joint moves one point of the skin. Point is an index into the skin's points. The
// weights that all the joints have for a point add up to 1.
type SkinWeight struct {
	Point  int32
	Weight float32
}

// Joint returns a joint's index, or -1.
func (f *Figure) Joint(name string) int {
	return slices.IndexFunc(f.Joints, func(j Joint) bool { return j.Name == name })
}

// Attach binds the skin's points, from index firstPoint to the last, rigidly to one joint: each gets a weight of 1.
// Call it straight after adding the points of that joint's segment.
func (f *Figure) Attach(joint, firstPoint int) {
	for i := firstPoint; i < len(f.Skin.Points); i++ {
		f.Joints[joint].Pulls = append(f.Joints[joint].Pulls, SkinWeight{Point: int32(i), Weight: 1})
	}
}

// Normalise prepares an imported figure for animation. If its height is not plausible for a person, as when its file is
// not in metres, Normalise scales it to a usual height. It then normalises the skin weights, and sets Size.
func (f *Figure) Normalise() {
	const (
		minHeightM   = 0.8
		usualHeightM = 1.75
		maxHeightM   = 2.6
		minSize      = 0.2
	)
	scale := float32(1)
	height := f.Skin.Max.Y
	if height > 0 && (height < minHeightM || height > maxHeightM) {
		scale = usualHeightM / height
	}
	f.Skin = *f.Skin.Transformed(geom3d.Scaling(scale))
	for i := range f.Joints {
		f.Joints[i].Centre = f.Joints[i].Centre.Scale(scale)
	}

	f.normaliseWeights()

	f.Size = max(minHeightM, f.Skin.Max.Y) / usualHeightM // an estimate, for a figure with no hip joint
	hip := f.Joint("l_hip")
	if hip >= 0 {
		f.Size = max(minSize, f.Joints[hip].Centre.Y/HipM)
	}
}

// normaliseWeights makes each point's weights add up to 1. It binds any point that has no weight to the root joint.
func (f *Figure) normaliseWeights() {
	totals := make([]float32, len(f.Skin.Points))
	for _, j := range f.Joints {
		for _, w := range j.Pulls {
			totals[w.Point] += w.Weight
		}
	}
	for _, j := range f.Joints {
		for i, w := range j.Pulls {
			j.Pulls[i].Weight /= max(totals[w.Point], 1e-9)
		}
	}
	root := &f.Joints[0]
	for point, total := range totals {
		if total == 0 {
			root.Pulls = append(root.Pulls, SkinWeight{Point: int32(point), Weight: 1})
		}
	}
}

// Rigid reports whether each triangle of the skin follows one joint.
func (f *Figure) Rigid() bool {
	owners := make([]int, len(f.Skin.Points))
	for i, j := range f.Joints {
		for _, w := range j.Pulls {
			owners[w.Point] = i
			if w.Weight != 1 {
				return false
			}
		}
	}
	return !slices.ContainsFunc(f.Skin.Faces, func(face geom3d.Face) bool {
		return owners[face.A] != owners[face.B] || owners[face.A] != owners[face.C]
	})
}

// Segment returns the part of a rigid figure that follows a joint. It shares the figure's points.
func (f *Figure) Segment(joint int) *geom3d.Mesh {
	follows := make([]bool, len(f.Skin.Points))
	part := f.Skin
	for _, w := range f.Joints[joint].Pulls {
		follows[w.Point] = true
	}
	part.Faces = slices.DeleteFunc(slices.Clone(part.Faces), func(face geom3d.Face) bool { return !follows[face.A] })
	return &part
}

// version1Names replaces the parts of a joint's name that differ between versions 1 and 2 of H-Anim. Each line is the
// old text and then the new.
var version1Names = strings.NewReplacer(
	"hanim_", "",
	"humanoidroot", Root,
	"_ankle", "_talocrural",
	"_subtalar", "_tarsometatarsal_2",
	"_midtarsal", "_metatarsophalangeal_2",
	"_wrist", "_radiocarpal",
)

// JointName converts a joint's name from either version of H-Anim to its lower-case name in version 2.
func JointName(name string) string { return version1Names.Replace(strings.ToLower(name)) }

// Pose is a figure with its joints turned.
type Pose struct {
	*Figure
	// Shift moves the whole figure. Turns holds each joint's rotation relative to its parent.
	Shift geom3d.Vec
	Turns []geom3d.Turn
	// Places holds, for each joint, the matrix that takes its part of the skin from the rest pose to this pose. Settle
	// brings it up to date.
	Places []geom3d.Matrix
}

// NewPose returns the figure at rest.
func (f *Figure) NewPose() *Pose {
	noRotation := geom3d.Still
	return &Pose{
		Figure: f,
		Turns:  slices.Repeat([]geom3d.Turn{noRotation}, len(f.Joints)),
		Places: make([]geom3d.Matrix, len(f.Joints)),
	}
}

// Blend mixes a motion into the pose. progress picks the instant of the motion, from 0 at its start to 1 at its end.
// weight says how much of it to mix in: 0 leaves the pose as it is, and 1 replaces it. A joint that the motion has no
// track for is blended toward its rest pose, unless the motion is Partial.
func (p *Pose) Blend(m *Motion, progress, weight float32) {
	noRotation := geom3d.Still
	for i := range p.Joints {
		track, hasTrack := m.Turns[p.Joints[i].Name]
		if hasTrack {
			target := track.At(progress, geom3d.Turn.Toward)
			p.Turns[i] = p.Turns[i].Toward(target, weight)
		} else if !m.Partial {
			p.Turns[i] = p.Turns[i].Toward(noRotation, weight)
		}
	}
	if !m.Partial {
		shift := m.Shifts.At(progress, geom3d.Vec.Lerp).Scale(p.Size)
		p.Shift = p.Shift.Lerp(shift, weight)
	}
}

// Twist turns the hips and legs about the vertical, and leaves the chest facing as it did. It does so by turning the
// root joint one way and the spine back the other.
func (p *Pose) Twist(deg float32) {
	const rootIndex = 0
	spineIndex := p.Joint(spine)
	if spineIndex <= rootIndex {
		return
	}
	p.Turns[rootIndex] = geom3d.About(geom3d.Y, deg).Times(p.Turns[rootIndex])
	p.Turns[spineIndex] = geom3d.About(geom3d.Y, -deg).Times(p.Turns[spineIndex])
}

// Settle computes Places from Turns and Shift by forward kinematics: each joint's matrix is its parent's, combined with
// its own rotation. Call it after Blend or Twist, and before Centre or Shape.
func (p *Pose) Settle() {
	for i, j := range p.Joints {
		// This translation makes the rotation pivot on the joint's centre, and not on the origin.
		offset := j.Centre.Sub(p.Turns[i].Of(j.Centre))
		if j.Parent < 0 {
			p.Places[i] = geom3d.Placed(offset.Add(p.Shift), p.Turns[i], 1)
		} else {
			p.Places[i] = p.Places[j.Parent].Times(geom3d.Placed(offset, p.Turns[i], 1))
		}
	}
}

// Centre returns the position of a joint in the pose, as of the last call of Settle.
func (p *Pose) Centre(joint int) geom3d.Vec { return p.Places[joint].Of(p.Joints[joint].Centre) }

// Shape writes the posed skin to a mesh, by linear blend skinning: each point goes to the weighted average of the
// places that its joints would move it to. It reuses the memory of the mesh's points, and the mesh shares the figure's
// faces.
func (p *Pose) Shape(into *geom3d.Mesh) {
	count := len(p.Skin.Points)
	points := slices.Grow(into.Points[:0], count)[:count]
	clear(points)
	for i := range p.Joints {
		for _, w := range p.Joints[i].Pulls {
			moved := p.Places[i].Of(p.Skin.Points[w.Point])
			points[w.Point] = points[w.Point].Along(moved, w.Weight)
		}
	}
	*into = geom3d.Mesh{Points: points, Faces: p.Skin.Faces, TwoSided: p.Skin.TwoSided}
	into.UpdateBounds()
}

// Stand returns the matrix that puts a figure on the map, facing a heading.
func Stand(at geom3d.Vec, headingDeg float32) geom3d.Matrix {
	return geom3d.Axes(geom3d.Bearing(headingDeg-90, 0), geom3d.Z, geom3d.Bearing(headingDeg, 0), at)
}

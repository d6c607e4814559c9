// Package skeleton is people on the H-Anim skeleton (ISO/IEC 19774): figures,
// the motions that play on any of them, and Hotwash's own body and motions.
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

// HipM is the height of our own figure's hips, which motions are made for.
const HipM = 0.91

// Figure is a body at rest. A rigid one is a skin whose points each follow one joint.
type Figure struct {
	// Joints has each before its children.
	Joints []Joint
	Skin   geom3d.Mesh
	// Size is the length of its legs as a share of our own figure's.
	Size float32
}

// Joint turns its children and a part of the skin about its centre.
type Joint struct {
	Name, Segment string
	// Parent is -1 for a root.
	Parent int
	Centre geom3d.Vec
	Pulls  []Pull
}

// Pull is a joint's share in one point of the skin.
type Pull struct {
	Point  int32
	Weight float32
}

// Joint returns a joint's index, or -1.
func (f *Figure) Joint(name string) int {
	return slices.IndexFunc(f.Joints, func(j Joint) bool { return j.Name == name })
}

// Attach gives a joint the whole of every point of the skin from one on.
func (f *Figure) Attach(joint, first int) {
	for i := first; i < len(f.Skin.Points); i++ {
		f.Joints[joint].Pulls = append(f.Joints[joint].Pulls, Pull{int32(i), 1})
	}
}

// Complete readies a figure from outside. It makes each point's weights add up to one,
// gives the root any point that has none, and brings a body of no human height to ours.
func (f *Figure) Complete() {
	const (
		leastM = 0.8
		usualM = 1.75
		mostM  = 2.6
	)
	weights := make([]float32, len(f.Skin.Points))
	scale := float32(1)
	height := f.Skin.Max.Y
	if height > 0 && (height < leastM || height > mostM) {
		scale = usualM / height
	}
	f.Skin = *new(geom3d.Mesh).Add(&f.Skin, geom3d.Placed(geom3d.Vec{}, geom3d.Still, scale))
	for i := range f.Joints {
		f.Joints[i].Centre = f.Joints[i].Centre.Scale(scale)
		for _, pull := range f.Joints[i].Pulls {
			weights[pull.Point] += pull.Weight
		}
	}
	for _, j := range f.Joints {
		for i, pull := range j.Pulls {
			j.Pulls[i].Weight /= max(weights[pull.Point], 1e-9)
		}
	}
	for point, weight := range weights {
		if weight == 0 {
			f.Joints[0].Pulls = append(f.Joints[0].Pulls, Pull{int32(point), 1})
		}
	}
	f.Size = max(leastM, f.Skin.Max.Y) / usualM
	if f.Joint("l_hip") >= 0 {
		f.Size = max(0.2, f.Joints[f.Joint("l_hip")].Centre.Y/HipM)
	}
}

// Rigid reports whether each triangle of the skin follows one joint.
func (f *Figure) Rigid() bool {
	owners := make([]int, len(f.Skin.Points))
	for i, j := range f.Joints {
		for _, pull := range j.Pulls {
			owners[pull.Point] = i
			if pull.Weight != 1 {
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
	for _, pull := range f.Joints[joint].Pulls {
		follows[pull.Point] = true
	}
	part.Faces = slices.DeleteFunc(slices.Clone(part.Faces), func(face geom3d.Face) bool { return !follows[face.A] })
	return &part
}

var version1 = strings.NewReplacer(
	"hanim_",
	"",
	"humanoidroot",
	Root,
	"_ankle",
	"_talocrural",
	"_subtalar",
	"_tarsometatarsal_2",
	"_midtarsal",
	"_metatarsophalangeal_2",
	"_wrist",
	"_radiocarpal",
)

// JointName gives a joint of either version its name in version 2.
func JointName(name string) string { return version1.Replace(strings.ToLower(name)) }

// Pose is a figure with its joints turned.
type Pose struct {
	*Figure
	// Shift moves the whole, and Turns holds each joint's turn within its parent.
	Shift geom3d.Vec
	Turns []geom3d.Turn
	// Places holds the matrix that moves each joint's part from rest. Settle brings it up to date.
	Places []geom3d.Matrix
}

// NewPose returns the figure at rest.
func (f *Figure) NewPose() *Pose {
	return &Pose{
		Figure: f,
		Turns:  slices.Repeat([]geom3d.Turn{geom3d.Still}, len(f.Joints)),
		Places: make([]geom3d.Matrix, len(f.Joints)),
	}
}

// Blend moves the pose by a weight toward a motion, at a share of the way through that.
func (p *Pose) Blend(m *Motion, at, weight float32) {
	for i := range p.Joints {
		track, moved := m.Turns[p.Joints[i].Name]
		if moved {
			p.Turns[i] = p.Turns[i].Toward(track.At(at, geom3d.Turn.Toward), weight)
		} else if !m.Partial {
			p.Turns[i] = p.Turns[i].Toward(geom3d.Still, weight)
		}
	}
	if !m.Partial {
		p.Shift = p.Shift.Lerp(m.Shifts.At(at, geom3d.Vec.Lerp).Scale(p.Size), weight)
	}
}

// Twist turns the legs about the upright, and leaves the chest facing as it did.
func (p *Pose) Twist(deg float32) {
	if i := p.Joint(spine); i > 0 {
		p.Turns[0], p.Turns[i] = geom3d.About(geom3d.Y, deg).Times(p.Turns[0]), geom3d.About(
			geom3d.Y,
			-deg,
		).Times(p.Turns[i])
	}
}

// Settle works out Places.
func (p *Pose) Settle() {
	for i, j := range p.Joints {
		at := j.Centre.Sub(p.Turns[i].Of(j.Centre))
		if j.Parent < 0 {
			p.Places[i] = geom3d.Placed(at.Add(p.Shift), p.Turns[i], 1)
		} else {
			p.Places[i] = p.Places[j.Parent].Times(geom3d.Placed(at, p.Turns[i], 1))
		}
	}
}

// Centre returns where a joint has settled.
func (p *Pose) Centre(joint int) geom3d.Vec { return p.Places[joint].Of(p.Joints[joint].Centre) }

// Shape makes a mesh into the skin as it has settled. The mesh shares the figure's faces.
func (p *Pose) Shape(into *geom3d.Mesh) {
	points := slices.Grow(into.Points[:0], len(p.Skin.Points))[:len(p.Skin.Points)]
	clear(points)
	for i := range p.Joints {
		for _, pull := range p.Joints[i].Pulls {
			points[pull.Point] = points[pull.Point].Along(p.Places[i].Of(p.Skin.Points[pull.Point]), pull.Weight)
		}
	}
	*into = geom3d.Mesh{Points: points[:0], Faces: p.Skin.Faces, TwoSided: p.Skin.TwoSided}
	into.Put(points...)
}

// Stand returns the matrix that puts a figure on the map, facing a heading.
func Stand(at geom3d.Vec, headingDeg float32) geom3d.Matrix {
	return geom3d.Axes(geom3d.Bearing(headingDeg-90, 0), geom3d.Z, geom3d.Bearing(headingDeg, 0), at)
}

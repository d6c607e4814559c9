// Package modelfile reads the bodies, motions, vehicles and props that a mission swaps in. The files are untrusted, so
// every size is bounded, and only a mission's own files are read.
package modelfile

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"hotwash/internal/format/stl"
	"hotwash/internal/model/scenario"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/skeleton"
)

// Limits on one model.
const (
	MaxFileBytes = 16 << 20
	MaxFaces     = 100_000
	maxPoints    = 3 * MaxFaces
)

// Model is the contents of a swap's file. Exactly one of its fields is set.
type Model struct {
	Figure *skeleton.Figure
	Motion *skeleton.Motion
	// Mesh has z up and y forward.
	Mesh *geom3d.Mesh
}

// Opener returns a file by its path from the mission's folder.
type Opener func(name string) ([]byte, error)

var errTooLarge = fmt.Errorf("it has more than %d triangles", MaxFaces)

// Load reads a swap's file. An error names the file and the cause.
func Load(s scenario.ModelSwap, open Opener) (m Model, err error) {
	data, err := open(s.File)
	ending := strings.ToLower(path.Ext(s.File))
	switch {
	case err != nil:
	case (s.Use == scenario.BodyModel || s.Use == scenario.MotionModel) && ending != ".x3d":
		err = fmt.Errorf("a %s must be an H-Anim file that ends in .x3d", s.Use)
	case s.Use == scenario.BodyModel:
		m.Figure, err = readFigure(data)
	case s.Use == scenario.MotionModel:
		m.Motion, err = readMotion(data)
		if err == nil {
			m.Motion.StrideM = s.StrideM
		}
	case ending == ".stl":
		m.Mesh, err = readSTL(data)
	case ending == ".gltf" || ending == ".glb":
		m.Mesh, err = readGLTF(data, func(name string) ([]byte, error) {
			return open(path.Join(path.Dir(s.File), name))
		})
	default:
		err = errors.New("it must end in .stl, .gltf or .glb")
	}
	if err == nil && m.Mesh != nil {
		err = check(m.Mesh)
		if s.Colour != 0 {
			m.Mesh = m.Mesh.Painted(func(geom3d.Colour) geom3d.Colour { return geom3d.Colour(s.Colour) })
		}
	}
	if err != nil {
		return Model{}, fmt.Errorf("%s: %w", s.File, err)
	}
	return m, nil
}

// defaultColour is for any surface that has no colour of its own.
const defaultColour = 0x9A9C94

// check returns an error if a mesh is empty or has a point that cannot be drawn.
func check(m *geom3d.Mesh) error {
	for _, p := range m.Points {
		if !p.Finite() {
			return errors.New("one of its points is not a number, or is absurdly far off")
		}
	}
	if len(m.Faces) == 0 || m.Size().Len() < 1e-6 {
		return errors.New("it has no triangles")
	}
	return nil
}

func readSTL(data []byte) (*geom3d.Mesh, error) {
	triangles, err := stl.Read(data)
	if len(triangles) > MaxFaces {
		return nil, errTooLarge
	}
	m := &geom3d.Mesh{TwoSided: true}
	seen := map[[3]float32]int32{}
	shared := func(p [3]float32) int32 {
		if _, known := seen[p]; !known {
			at := m.Put(geom3d.V(p[0], p[1], p[2]))
			seen[p] = at
			return at
		}
		return seen[p]
	}
	for _, t := range triangles {
		m.Faces = append(m.Faces, geom3d.Face{A: shared(t[0]), B: shared(t[1]), C: shared(t[2]), Colour: defaultColour})
	}
	return m, err
}

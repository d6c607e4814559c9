// Package models reads the bodies, motions, vehicles and props that a mission swaps in.
// They come from strangers, so every size is bounded, and only a mission's own files are read.
package models

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"hotwash/internal/format/stl"
	"hotwash/internal/hanim"
	"hotwash/internal/solid"
)

// Limits on one model.
const (
	MaxFileBytes = 16 << 20
	MaxFaces     = 100_000
	maxPoints    = 3 * MaxFaces
)

// Use is what a model is for.
type Use string

// The uses.
const (
	Body    Use = "body"
	Motion  Use = "motion"
	Vehicle Use = "hull"
	Prop    Use = "prop"
)

// Swap is one model that a mission names.
type Swap struct {
	Use  Use    `json:"use"`
	File string `json:"file"`
	// For is the side that a body is for, the move that a motion is, or the type of a vehicle. Empty means every side.
	For string `json:"for,omitempty"`
	// StrideM is the ground that one cycle of a gait covers.
	StrideM float32 `json:"stride,omitempty"`
	// A prop stands at a place, and is scaled to a height if it has one. A prop or a vehicle is turned clockwise.
	At      [2]float32   `json:"at,omitzero"`
	HeightM float32      `json:"height,omitempty"`
	TurnDeg float32      `json:"turn,omitempty"`
	Colour  solid.Colour `json:"colour,omitempty"`
}

// Set is a mission's swaps with the files that they need, which a recording keeps.
type Set struct {
	Swaps []Swap            `json:"swaps,omitempty"`
	Files map[string][]byte `json:"files,omitempty"`
}

// Open returns one of the set's files.
func (s Set) Open(name string) ([]byte, error) {
	if data, kept := s.Files[name]; kept {
		return data, nil
	}
	return nil, errors.New("it is not in the recording")
}

// Model is what a swap's file holds: one of these.
type Model struct {
	Figure *hanim.Figure
	Motion *hanim.Motion
	// Mesh has z up and y forward.
	Mesh *solid.Mesh
}

// Opener returns a file by its path from the mission's folder.
type Opener func(name string) ([]byte, error)

var errTooLarge = fmt.Errorf("it has more than %d triangles", MaxFaces)

// Load reads a swap's file. An error names the file and the cause.
func (s Swap) Load(open Opener) (m Model, err error) {
	data, err := open(s.File)
	switch ending := strings.ToLower(path.Ext(s.File)); {
	case err != nil:
	case (s.Use == Body || s.Use == Motion) && ending != ".x3d":
		err = fmt.Errorf("a %s must be an H-Anim file that ends in .x3d", s.Use)
	case s.Use == Body:
		m.Figure, err = readFigure(data)
	case s.Use == Motion:
		if m.Motion, err = readMotion(data); err == nil {
			m.Motion.StrideM = s.StrideM
		}
	case ending == ".stl":
		m.Mesh, err = readSTL(data)
	case ending == ".gltf" || ending == ".glb":
		m.Mesh, err = readGLTF(data, func(name string) ([]byte, error) { return open(path.Join(path.Dir(s.File), name)) })
	default:
		err = errors.New("it must end in .stl, .gltf or .glb")
	}
	if err == nil && m.Mesh != nil {
		if err = check(m.Mesh); s.Colour != 0 {
			m.Mesh = m.Mesh.Painted(func(solid.Colour) solid.Colour { return s.Colour })
		}
	}
	if err != nil {
		return Model{}, fmt.Errorf("%s: %w", s.File, err)
	}
	return m, nil
}

// plain is the colour of whatever has none of its own.
const plain = 0x9A9C94

func check(m *solid.Mesh) error {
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

func readSTL(data []byte) (*solid.Mesh, error) {
	triangles, err := stl.Read(data)
	if len(triangles) > MaxFaces {
		return nil, errTooLarge
	}
	m, seen := &solid.Mesh{TwoSided: true}, map[[3]float32]int32{}
	shared := func(p [3]float32) int32 {
		if _, known := seen[p]; !known {
			at := m.Put(solid.V(p[0], p[1], p[2]))
			seen[p] = at
			return at
		}
		return seen[p]
	}
	for _, t := range triangles {
		m.Faces = append(m.Faces, solid.Face{A: shared(t[0]), B: shared(t[1]), C: shared(t[2]), Colour: plain})
	}
	return m, err
}

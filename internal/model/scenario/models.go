package scenario

import "errors"

// ModelUse is what a model is for.
type ModelUse string

// The uses.
const (
	BodyModel    ModelUse = "body"
	MotionModel  ModelUse = "motion"
	VehicleModel ModelUse = "hull"
	PropModel    ModelUse = "prop"
)

// ModelSwap is one model that a mission names.
type ModelSwap struct {
	Use  ModelUse `json:"use"`
	File string   `json:"file"`
	// For is the side that a body is for, the move that a motion is, or the type of a vehicle. Empty means every side.
	For string `json:"for,omitempty"`
	// StrideM is the ground that one cycle of a gait covers.
	StrideM float32 `json:"stride,omitempty"`
	// A prop stands at a place, and is scaled to a height if it has one. A prop or a vehicle is turned clockwise.
	At      [2]float32 `json:"at,omitzero"`
	HeightM float32    `json:"height,omitempty"`
	TurnDeg float32    `json:"turn,omitempty"`
	// Colour is 0xRRGGBB, or zero for the model's own.
	Colour uint32 `json:"colour,omitempty"`
}

// ModelSet is a mission's swaps with the files that they need, which a recording keeps.
type ModelSet struct {
	Swaps []ModelSwap       `json:"swaps,omitempty"`
	Files map[string][]byte `json:"files,omitempty"`
}

// Open returns one of the set's files.
func (s ModelSet) Open(name string) ([]byte, error) {
	if data, kept := s.Files[name]; kept {
		return data, nil
	}
	return nil, errors.New("it is not in the recording")
}

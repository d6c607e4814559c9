package skeleton

import (
	"slices"

	"hotwash/internal/render/geom3d"
)

// Motion is an animation. It has a track for each joint by name, so it plays on any figure.
type Motion struct {
	Seconds float32
	// StrideM is the ground that one cycle of a gait covers, and zero for any other motion.
	StrideM float32
	// Loops is set for a motion that repeats. Any other motion holds its last pose.
	Loops bool
	// Partial is set for a motion that is layered over another. It leaves alone the joints that it has no track for.
	Partial bool
	// Shifts moves the whole figure. Its distances are for the built-in figure, and are scaled by Figure.Size.
	Shifts Track[geom3d.Vec]
	Turns  map[string]Track[geom3d.Turn]
}

// Track is a series of keyframes. Keys holds their times in rising order, as fractions of the motion's length.
type Track[T any] struct {
	Keys   []float32
	Values []T
}

// Add appends a value.
func (t *Track[T]) Add(key float32, value T) {
	t.Keys = append(t.Keys, key)
	t.Values = append(t.Values, value)
}

// At returns the value at a fraction of the motion, interpolated by mix between the keyframes on each side. An empty
// track gives the zero value.
func (t Track[T]) At(at float32, mix func(T, T, float32) T) (value T) {
	i, _ := slices.BinarySearch(t.Keys, at)
	switch {
	case len(t.Keys) == 0:
		return value
	case i == 0:
		return t.Values[0]
	case i == len(t.Keys):
		return t.Values[i-1]
	default:
		return mix(t.Values[i-1], t.Values[i], (at-t.Keys[i-1])/(t.Keys[i]-t.Keys[i-1]))
	}
}

// AddTurn appends a turn to a joint's track.
func (m *Motion) AddTurn(joint string, key float32, turn geom3d.Turn) {
	track := m.Turns[joint]
	track.Add(key, turn)
	m.Turns[joint] = track
}

// Move names a motion by what it is for.
type Move string

// The moves of the whole body.
const (
	Standing  Move = "stand"
	Walking   Move = "walk"
	Running   Move = "run"
	Jumping   Move = "jump"
	Kneeling  Move = "kneel"
	Crouching Move = "crouch"
	Lying     Move = "prone"
	Crawling  Move = "crawl"
	Falling   Move = "fall"
	Sitting   Move = "sit"
)

// The moves of the arms, which are layered over a move of the whole body.
const (
	Carrying     Move = "carry"
	Aiming       Move = "aim"
	Surrendering Move = "surrender"
	SignalOn     Move = "signal advance"
	SignalHalt   Move = "signal halt"
)

// Repertoire is a motion for each move.
type Repertoire map[Move]*Motion

// Replace makes m the motion for a move. m inherits the old motion's Loops and Partial, and a partial motion keeps only
// the tracks of the joints that the old one moved.
func (r Repertoire) Replace(move Move, m Motion) {
	ours := r[move]
	m.Loops, m.Partial = ours.Loops, ours.Partial
	if m.StrideM == 0 || ours.StrideM == 0 {
		m.StrideM = ours.StrideM
	}
	if m.Partial {
		all := m.Turns
		m.Turns = map[string]Track[geom3d.Turn]{}
		for joint := range ours.Turns {
			if track, moved := all[joint]; moved {
				m.Turns[joint] = track
			}
		}
	}
	r[move] = &m
}

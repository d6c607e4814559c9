package skeleton

import (
	"slices"

	"hotwash/internal/render/geom3d"
)

// Motion is tracks for joints by name, so it plays on any figure.
type Motion struct {
	Seconds float32
	// StrideM is the ground that one cycle of a gait covers, and zero for any other motion.
	StrideM float32
	// Loops is set for one that repeats. Any other holds its last pose.
	Loops bool
	// Partial is set for one that lies over another, and leaves the joints that it has no track for alone.
	Partial bool
	// Shifts moves the whole figure, as it would our own.
	Shifts Track[geom3d.Vec]
	Turns  map[string]Track[geom3d.Turn]
}

// Track is values at shares of a motion, in order.
type Track[T any] struct {
	Keys   []float32
	Values []T
}

// Add appends a value.
func (t *Track[T]) Add(key float32, value T) {
	t.Keys = append(t.Keys, key)
	t.Values = append(t.Values, value)
}

// At returns the value at a share, mixed from the two beside it. An empty track gives zero.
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

// The moves of the arms, which lie over those.
const (
	Carrying     Move = "carry"
	Aiming       Move = "aim"
	Surrendering Move = "surrender"
	SignalOn     Move = "signal advance"
	SignalHalt   Move = "signal halt"
)

// Repertoire is a motion for each move.
type Repertoire map[Move]*Motion

// Replace has another motion play for a move. It takes over how the move repeats, and which joints it may turn.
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

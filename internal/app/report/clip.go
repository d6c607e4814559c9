package report

import (
	"image"
	"io"
	"time"

	"hotwash/internal/format/film"
	"hotwash/internal/model/event"
)

// The size of a clip, in pixels.
const (
	ClipWidth  = 960
	ClipHeight = 600
)

// Clip writes a span as an animated GIF of ten pictures a second. It plays in real time if it is short, and otherwise
// is sped up to fit.
func Clip(w io.Writer, from, to event.Tick, draw func(event.Tick) (*image.RGBA, error)) error {
	steps := int((to - from) / event.TicksPerFrame)
	frames := min(film.MaxFrames, steps+1)
	return film.Write(w, frames, 100*time.Millisecond, func(n int) (*image.RGBA, error) {
		return draw(from + event.Tick(n*steps/max(1, frames-1))*event.TicksPerFrame)
	})
}

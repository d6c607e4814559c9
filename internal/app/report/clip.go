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

// Clip writes a span of a recording as an animated GIF at ten frames a second. A short span plays in real time, and a
// longer one is sped up to fit in film.MaxFrames.
func Clip(w io.Writer, from, to event.Tick, draw func(event.Tick) (*image.RGBA, error)) error {
	steps := int((to - from) / event.TicksPerFrame)
	frames := min(film.MaxFrames, steps+1)
	const frameDelay = 100 * time.Millisecond
	return film.Write(w, frames, frameDelay, func(n int) (*image.RGBA, error) {
		return draw(from + event.Tick(n*steps/max(1, frames-1))*event.TicksPerFrame)
	})
}

package widget

import (
	"math"

	"hotwash/internal/base/geom"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Slider sets a number from Min to Max, in steps. Less and More are the keys that decrease and increase it. A slider
// with an ID can take the focus instead, and then uses the arrow keys.
type Slider struct {
	ID                   string
	Label, Reading, Help string
	Min, Max, Step       float64
	Less, More           string
}

// Slider draws a slider with its label and its reading, and returns its value now.
func (f *Frame) Slider(r canvas.Rect, s Slider, value float64) float64 {
	if s.ID != "" && f.Focusable("slider:"+s.ID, r) {
		s.Less, s.More = "Left", "Right"
	}
	if f.Hover(r) && s.ID != "" {
		f.Help = s.Help
	} else if f.Hover(r) {
		f.Help = s.Help + " (" + s.Less + ", " + s.More + ")"
	}
	r.CutLeft(f.Left(r, theme.Label, theme.Secondary, s.Label) + theme.Gap)
	f.Left(r.CutRight(76), theme.Figures, theme.Text, s.Reading)
	track := r.Inset(theme.Gap, 0)
	x := func(v float64) float64 { return track.X + track.W*(v-s.Min)/(s.Max-s.Min) }
	f.Round(track.Tall(4), 2, theme.Line)
	origin := x(geom.Clamp(0, s.Min, s.Max))
	filled := canvas.Rect{X: min(origin, x(value)), Y: track.Centre().Y - 2, W: math.Abs(x(value) - origin), H: 4}
	f.Fill(filled, theme.Focus)
	f.Disc(geom.V(x(value), track.Centre().Y), 7, theme.Text)
	f.List(s.Less+" "+s.More, s.Label)
	switch {
	case f.Drag("slider:"+s.ID+s.Label, r):
		value = geom.Lerp(s.Min, s.Max, (f.Mouse.X-track.X)/track.W)
	case f.Take(s.Less):
		value -= s.Step
	case f.Take(s.More):
		value += s.Step
	}
	return geom.Round(geom.Clamp(math.Round(value/s.Step)*s.Step, s.Min, s.Max), 2)
}

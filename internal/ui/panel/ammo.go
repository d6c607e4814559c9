package panel

import (
	"strings"

	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/scene/look"
	"hotwash/internal/scene/paint"
	"hotwash/internal/ui/widget"
)

// AmmoChip draws a state of ammunition as its colour and its letter.
func AmmoChip(f *widget.Frame, at geom.Vec, state event.AmmoState) {
	chip, fill, ink := paint.Around(at, 26, 17), look.Panel.Mix(look.Good, 0.25), look.Good
	switch state {
	case event.AmmoRed:
		fill, ink = look.Enemy, look.Window
	case event.AmmoBlack:
		fill, ink = paint.RGB(0), look.Text
		defer f.Outline(chip, 3, 1, look.Text)
	}
	f.Round(chip, 3, fill)
	f.Centred(at, look.Tiny, ink, strings.ToUpper(string(state)[:1]))
}

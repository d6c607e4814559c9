package panel

import (
	"strings"

	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// AmmoChip draws an ammunition state as a coloured chip with the state's initial.
func AmmoChip(f *widget.Frame, at geom.Vec, state event.AmmoState) {
	chip := canvas.Around(at, 26, 17)
	fill := theme.Panel.Mix(theme.Good, 0.25)
	ink := theme.Good
	switch state {
	case event.AmmoRed:
		fill, ink = theme.Enemy, theme.Window
	case event.AmmoBlack:
		fill = canvas.RGB(0)
		ink = theme.Text
		defer f.Outline(chip, 3, 1, theme.Text)
	}
	f.Round(chip, 3, fill)
	f.Centred(at, theme.Tiny, ink, strings.ToUpper(string(state)[:1]))
}

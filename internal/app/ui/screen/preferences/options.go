// Package preferences is the dialog in which the user changes the settings.
package preferences

import (
	"fmt"
	"slices"

	"hotwash/internal/app/settings"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/text"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

const rowH = 36.0

// Dialog is the state of the dialog.
type Dialog struct {
	// binding is the action that is waiting for a key. refusal is why the last key was rejected.
	binding settings.Action
	refusal string
}

// Draw draws the dialog. Changes take effect at once, and done is called when it closes.
func (d *Dialog) Draw(f *widget.Frame, s *settings.Settings, done func()) {
	f.Dialog("Settings", 900, 500, func(body, buttons *canvas.Rect) {
		d.takeKey(f, s)
		drawGeneral(f, body.CutLeft(400), s)
		body.CutLeft(2 * theme.Pad)
		d.drawKeys(f, *body, s)
		if f.ButtonRight(buttons, widget.Button{Label: "Close", Key: "Escape", Primary: true}) {
			*d = Dialog{}
			done()
		}
		if f.ButtonLeft(buttons, widget.Button{Label: "Restore the defaults"}) {
			name := s.Trainee
			*s = settings.Defaults()
			s.Trainee = name
		}
		f.Left(*buttons, theme.Caption, theme.Caution, d.refusal)
	})
}

func (d *Dialog) takeKey(f *widget.Frame, s *settings.Settings) {
	switch {
	case d.binding == "":
	case f.Take("Escape"):
		d.binding = ""
	case len(f.Struck) > 0 && f.Struck[0] != "Escape":
		err := s.Bind(d.binding, f.Struck[0])
		if err != nil {
			d.refusal = text.Capital(err.Error()) + "."
		} else {
			*d = Dialog{}
		}
	}
}

func drawGeneral(f *widget.Frame, area canvas.Rect, s *settings.Settings) {
	row := func(label string) canvas.Rect {
		r := area.CutTop(rowH + 6)
		f.Left(r.CutLeft(130), theme.Body, theme.Text, label)
		return r
	}
	choose := func(label, help string, setting *float64, values []float64, labels ...string) {
		was := slices.Index(values, *setting)
		now := f.Choice(row(label), help, was, labels...)
		if now != was {
			*setting = values[now]
		}
	}
	f.Left(area.CutTop(24), theme.Heading, theme.Secondary, "PICTURE, SOUND AND MOUSE")
	choose(
		"Interface size",
		"The size of the interface, as far as the window has room",
		&s.Scale,
		[]float64{1, 1.25, 1.5, 2},
		"100%",
		"125%",
		"150%",
		"200%",
	)
	s.Quality = settings.Qualities[f.Choice(
		row("3D quality"),
		"Low has no shadows, and high keeps detail further off",
		slices.Index(settings.Qualities, s.Quality),
		"Low",
		"Medium",
		"High",
	)]
	s.PaperMaps = f.Either(row("Map colours"), "The colours of the ground on every map", s.PaperMaps, "Dark", "Paper")
	s.Volume = f.Slider(
		row("Volume"),
		widget.Slider{
			ID:      "volume",
			Reading: fmt.Sprintf("%.0f%%", 100*s.Volume),
			Help:    "How loud it is",
			Max:     1,
			Step:    0.1,
		},
		s.Volume,
	)
	s.MouseSpeed = f.Slider(row("Mouse speed"), widget.Slider{
		ID:      "mouse",
		Reading: fmt.Sprintf("%.2f×", s.MouseSpeed),
		Help:    "How fast the mouse turns you",
		Min:     0.25,
		Max:     4,
		Step:    0.25,
	}, s.MouseSpeed)
	const invertHelp = "Which way you look when the mouse goes forward"
	s.InvertMouse = f.Either(row("Mouse forward"), invertHelp, s.InvertMouse, "Looks up", "Looks down")
}

func (d *Dialog) drawKeys(f *widget.Frame, area canvas.Rect, s *settings.Settings) {
	f.Left(area.CutTop(24), theme.Heading, theme.Secondary, "KEYS IN FIRST PERSON")
	columns := [2]canvas.Rect{area.CutLeft(area.W / 2), area}
	rows := (len(settings.Bindings) + 1) / 2
	for i, b := range settings.Bindings {
		row := columns[i/rows].CutTop(rowH + 4)
		key := row.CutLeft(72).Tall(theme.ControlHeight)
		text := s.Key(b.Action)
		edge := theme.Line
		if d.binding == b.Action {
			text, edge = "Press…", theme.Focus
		}
		f.Round(key, theme.Corner, theme.Control)
		f.Outline(key, theme.Corner, 1, edge)
		f.Centred(key.Centre(), theme.Label, theme.Text, text)
		f.Left(row.Inset(theme.Gap, 0), theme.Body, theme.Secondary, b.Does)
		if f.Pressable("keys:"+b.Does, key, "Choose another key for this.") {
			*d = Dialog{binding: b.Action}
		}
	}
}

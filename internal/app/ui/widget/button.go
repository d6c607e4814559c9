package widget

import (
	"cmp"
	"strings"

	"hotwash/internal/base/geom"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Button is a button with a label, an icon or both.
type Button struct {
	Label, Key, Help string
	// ID distinguishes buttons that have the same label.
	ID      string
	Icon    theme.Icon
	Primary bool
	// Unavailable is the reason why the button is disabled. It is empty if the button is enabled.
	Unavailable string
}

var keyFont = canvas.Font{Size: 11}

// KeyCap draws a key's name at the left of an area, and returns its width.
func (f *Frame) KeyCap(r canvas.Rect, key string, col canvas.Colour) float64 {
	r = r.Tall(18)
	r.W = f.KeyWidth(key)
	f.Outline(r, 3, 1, col.Fade(0.45))
	f.Centred(r.Centre(), keyFont, col, key)
	return r.W
}

// KeyWidth returns the width of a key's cap.
func (f *Frame) KeyWidth(key string) float64 { return max(18, f.Width(keyFont, key)+10) }

// ButtonWidth returns the width that a button needs for its label, icon and key.
func (f *Frame) ButtonWidth(b Button) float64 {
	if b.Label == "" {
		return theme.ControlHeight
	}
	w := f.Width(theme.Label, b.Label) + 20
	if b.Icon != nil {
		w += 18
	}
	if b.Key != "" {
		w += f.KeyWidth(b.Key) + 6
	}
	return w
}

// Button draws a button, and reports whether it was clicked or its key was pressed.
func (f *Frame) Button(r canvas.Rect, b Button) bool {
	fill := theme.Control
	ink := theme.Text
	edge := theme.Line
	switch {
	case b.Unavailable != "":
		ink = theme.Secondary.Fade(0.7)
	case b.Primary:
		fill = theme.Focus
		ink = theme.Window
		edge = theme.Focus
	}
	if f.Hover(r) && b.Unavailable == "" {
		fill = fill.Mix(theme.Text, 0.1)
	}
	f.Round(r, theme.Corner, fill)
	f.Outline(r, theme.Corner, 1, edge)
	inside := r.Inset((r.W-f.ButtonWidth(b))/2+10, 0)
	if b.Label == "" {
		b.Icon(f.Canvas, r.Centre(), ink)
	} else {
		if b.Icon != nil {
			b.Icon(f.Canvas, inside.CutLeft(18).Centre().Sub(geom.V(3, 0)), ink)
		}
		inside.CutLeft(f.Left(inside, theme.Label, ink, b.Label) + 8)
		if b.Key != "" {
			f.KeyCap(inside, b.Key, ink.Mix(fill, 0.25))
		}
	}
	does := cmp.Or(b.Label, b.Help)
	pressed := f.Pressable(cmp.Or(b.ID, "button:"+does), r, cmp.Or(b.Unavailable, b.Help))
	if b.Unavailable != "" && f.receivesKeys() {
		f.Controls[len(f.Controls)-1].disabled = true
	}
	return (f.Shortcut(b.Key, does) || pressed) && b.Unavailable == ""
}

// Pressable makes an area act as a button, and reports whether it was clicked, or entered from the keyboard.
func (f *Frame) Pressable(id string, r canvas.Rect, help string) bool {
	focused := f.Focusable(id, r)
	if f.Hover(r) || focused && f.Help == "" {
		f.Help = help
	}
	return f.Click(r) || focused && f.Take("Enter")
}

// ButtonLeft cuts a button, and a gap after it, off the left of a row.
func (f *Frame) ButtonLeft(row *canvas.Rect, b Button) bool {
	defer row.CutLeft(theme.Gap)
	return f.Button(row.CutLeft(f.ButtonWidth(b)).Tall(theme.ControlHeight), b)
}

// ButtonRight is ButtonLeft from the right.
func (f *Frame) ButtonRight(row *canvas.Rect, b Button) bool {
	defer row.CutRight(theme.Gap)
	return f.Button(row.CutRight(f.ButtonWidth(b)).Tall(theme.ControlHeight), b)
}

// Choice draws options side by side, and returns the index of the chosen one, which a click may have changed.
func (f *Frame) Choice(r canvas.Rect, help string, chosen int, options ...string) int {
	r = r.Tall(theme.ControlHeight)
	f.Round(r, theme.Corner, theme.Window)
	f.Outline(r, theme.Corner, 1, theme.Line)
	row := r.Inset(2, 2)
	spare := r.W - 4
	for _, o := range options {
		spare -= f.Width(theme.Label, o)
	}
	now := chosen
	for i, o := range options {
		cell := row.CutLeft(f.Width(theme.Label, o) + spare/float64(len(options)))
		ink := theme.Secondary
		if i == chosen {
			ink = theme.Text
			f.Round(cell, 3, theme.Raised)
		}
		f.Centred(cell.Centre(), theme.Label, ink, o)
		if f.Pressable(help+":"+o, cell, help) {
			now = i
		}
	}
	return now
}

// Toggle cuts a check box off the right of a row.
func (f *Frame) Toggle(row *canvas.Rect, on *bool, label, key, help string) {
	r := row.CutRight(f.Width(theme.Label, label) + 34).Tall(theme.ControlHeight)
	inside := r.Inset(6, 0)
	box := inside.CutLeft(14).Tall(14)
	if *on {
		f.Round(box, 3, theme.Text)
		theme.Tick(f.Canvas, box.Centre(), theme.Window)
	} else {
		f.Outline(box, 3, 1.5, theme.Secondary)
	}
	f.Right(inside, theme.Label, theme.Text, label)
	pressed := f.Pressable("toggle:"+label, r, strings.TrimSuffix(help+" ("+key+")", " ()"))
	if f.Shortcut(key, help) || pressed {
		*on = !*on
	}
}

// Bar draws a progress bar that is filled to share, from 0 to 1.
func (f *Frame) Bar(r canvas.Rect, share float64, col canvas.Colour) {
	f.Round(r, r.H/2, theme.Line)
	r.W *= geom.Clamp(share, 0, 1)
	f.Round(r, r.H/2, col)
}

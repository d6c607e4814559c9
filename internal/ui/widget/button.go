package widget

import (
	"cmp"
	"strings"

	"hotwash/internal/geom"
	"hotwash/internal/scene/look"
	"hotwash/internal/scene/paint"
)

// Button is a button with a label, an icon or both.
type Button struct {
	Label, Key, Help string
	// ID tells apart buttons with one label.
	ID      string
	Icon    look.Icon
	Primary bool
	// Unavailable says why it cannot be pressed, and is empty if it can.
	Unavailable string
}

var keyFont = paint.Font{Size: 11}

// KeyCap draws a key's name at the left of an area, and returns its width.
func (f *Frame) KeyCap(r paint.Rect, key string, col paint.Colour) float64 {
	r = r.Tall(18)
	r.W = f.KeyWidth(key)
	f.Outline(r, 3, 1, col.Fade(0.45))
	f.Centred(r.Centre(), keyFont, col, key)
	return r.W
}

// KeyWidth returns the width of a key's cap.
func (f *Frame) KeyWidth(key string) float64 { return max(18, f.Width(keyFont, key)+10) }

// ButtonWidth returns how wide a button wants to be.
func (f *Frame) ButtonWidth(b Button) float64 {
	if b.Label == "" {
		return look.ControlHeight
	}
	w := f.Width(look.Label, b.Label) + 20
	if b.Icon != nil {
		w += 18
	}
	if b.Key != "" {
		w += f.KeyWidth(b.Key) + 6
	}
	return w
}

// Button draws a button, and reports whether it was pressed or its key was.
func (f *Frame) Button(r paint.Rect, b Button) bool {
	fill, ink, edge := look.Control, look.Text, look.Line
	switch {
	case b.Unavailable != "":
		ink = look.Secondary.Fade(0.7)
	case b.Primary:
		fill, ink, edge = look.Focus, look.Window, look.Focus
	}
	if f.Hover(r) && b.Unavailable == "" {
		fill = fill.Mix(look.Text, 0.1)
	}
	f.Round(r, look.Corner, fill)
	f.Outline(r, look.Corner, 1, edge)
	inside := r.Inset((r.W-f.ButtonWidth(b))/2+10, 0)
	if b.Label == "" {
		b.Icon(f.Canvas, r.Centre(), ink)
	} else {
		if b.Icon != nil {
			b.Icon(f.Canvas, inside.CutLeft(18).Centre().Sub(geom.V(3, 0)), ink)
		}
		inside.CutLeft(f.Left(inside, look.Label, ink, b.Label) + 8)
		if b.Key != "" {
			f.KeyCap(inside, b.Key, ink.Mix(fill, 0.25))
		}
	}
	does := cmp.Or(b.Label, b.Help)
	pressed := f.Pressable(cmp.Or(b.ID, "button:"+does), r, cmp.Or(b.Unavailable, b.Help))
	return (f.Shortcut(b.Key, does) || pressed) && b.Unavailable == ""
}

// Pressable makes an area act as a button, and reports whether it was clicked, or entered from the keyboard.
func (f *Frame) Pressable(id string, r paint.Rect, help string) bool {
	focused := f.Focusable(id, r)
	if f.Hover(r) || focused && f.Help == "" {
		f.Help = help
	}
	return f.Click(r) || focused && f.Take("Enter")
}

// ButtonLeft cuts a button, and a gap after it, off the left of a row.
func (f *Frame) ButtonLeft(row *paint.Rect, b Button) bool {
	defer row.CutLeft(look.Gap)
	return f.Button(row.CutLeft(f.ButtonWidth(b)).Tall(look.ControlHeight), b)
}

// ButtonRight is ButtonLeft from the right.
func (f *Frame) ButtonRight(row *paint.Rect, b Button) bool {
	defer row.CutRight(look.Gap)
	return f.Button(row.CutRight(f.ButtonWidth(b)).Tall(look.ControlHeight), b)
}

// Choice draws options side by side in an area, and returns the one that is chosen now.
func (f *Frame) Choice(r paint.Rect, help string, chosen int, options ...string) int {
	r = r.Tall(look.ControlHeight)
	f.Round(r, look.Corner, look.Window)
	f.Outline(r, look.Corner, 1, look.Line)
	row, spare := r.Inset(2, 2), r.W-4
	for _, o := range options {
		spare -= f.Width(look.Label, o)
	}
	now := chosen
	for i, o := range options {
		cell, ink := row.CutLeft(f.Width(look.Label, o)+spare/float64(len(options))), look.Secondary
		if i == chosen {
			ink = look.Text
			f.Round(cell, 3, look.Raised)
		}
		f.Centred(cell.Centre(), look.Label, ink, o)
		if f.Pressable(help+":"+o, cell, help) {
			now = i
		}
	}
	return now
}

// Toggle cuts a check box off the right of a row.
func (f *Frame) Toggle(row *paint.Rect, on *bool, label, key, help string) {
	r := row.CutRight(f.Width(look.Label, label) + 34).Tall(look.ControlHeight)
	inside := r.Inset(6, 0)
	box := inside.CutLeft(14).Tall(14)
	if *on {
		f.Round(box, 3, look.Text)
		look.Tick(f.Canvas, box.Centre(), look.Window)
	} else {
		f.Outline(box, 3, 1.5, look.Secondary)
	}
	f.Right(inside, look.Label, look.Text, label)
	if pressed := f.Pressable("toggle:"+label, r, strings.TrimSuffix(help+" ("+key+")", " ()")); f.Shortcut(key, help) || pressed {
		*on = !*on
	}
}

// Bar draws a bar that is filled to a share.
func (f *Frame) Bar(r paint.Rect, share float64, col paint.Colour) {
	f.Round(r, r.H/2, look.Line)
	r.W *= geom.Clamp(share, 0, 1)
	f.Round(r, r.H/2, col)
}

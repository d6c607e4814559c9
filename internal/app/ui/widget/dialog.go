package widget

import (
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Dialog dims the screen and draws a modal box in the middle of it. It calls content with the area below the title, and
// with the row for the buttons.
func (f *Frame) Dialog(title string, w, h float64, content func(body, buttons *canvas.Rect)) {
	f.Above(f.Bounds(), func() {
		f.Fill(f.Bounds(), theme.Window.Fade(0.7))
		body := f.Popup(canvas.Around(
			f.Bounds().Centre(), min(w, f.Bounds().W-32), min(h, f.Bounds().H-32),
		)).Inset(20, 14)
		f.Left(body.CutTop(32), theme.Title, theme.Text, title)
		body.CutTop(theme.Gap)
		buttons := body.CutBottom(36)
		if f.cover != f.Bounds() { // the key or click that opened it must not also answer it
			f.Key = ""
			f.Char = 0
			f.Pressed = false
			f.Busy = true
		}
		content(&body, &buttons)
	})
}

// Confirm asks a question. Once it is answered it calls done, with true for yes.
func (f *Frame) Confirm(title, text, yes, no string, done func(bool)) {
	const width = 520
	f.Dialog(title, width, 132+f.Height(theme.Body, text, width-48), func(body, buttons *canvas.Rect) {
		f.Paragraph(body, theme.Body, theme.Text, text)
		f.Answers(buttons, yes, no, done)
	})
}

// Answers draws a dialog's yes and no buttons, and calls done when one is pressed. If no is empty, that button is left
// out. The no button is drawn first, so that Enter while it has the focus is not taken for yes.
func (f *Frame) Answers(row *canvas.Rect, yes, no string, done func(bool)) {
	accept := Button{Label: yes, Key: "Enter", Primary: true}
	last := row.CutRight(f.ButtonWidth(accept) + theme.Gap)
	refused := no != "" && f.ButtonRight(row, Button{Label: no, Key: "Escape"})
	if refused || f.Take("Escape") {
		done(false)
	}
	if f.ButtonRight(&last, accept) {
		done(true)
	}
}

// KeyList shows the screen's keyboard shortcuts in a dialog, and calls done when that is closed.
func (f *Frame) KeyList(done func()) {
	const rowH = 26.0
	f.List("Tab", "Next control")
	f.List("F6", "Next panel. With Shift, the one before")
	f.List("Up Down", "Move along a list that has the focus")
	f.List("Enter", "Press the control that has the focus")
	f.List("PageUp PageDown", "Scroll a panel")
	rows := (len(f.Shortcuts) + 1) / 2
	f.Dialog("Keys", 980, 128+rowH*float64(rows), func(body, buttons *canvas.Rect) {
		columns := [2]canvas.Rect{body.CutLeft(body.W / 2), *body}
		for i, s := range f.Shortcuts {
			row := columns[i/rows].CutTop(rowH)
			f.KeyCap(row.CutLeft(130), s.Key, theme.Text)
			f.Left(row.Inset(4, 0), theme.Body, theme.Secondary, s.Does)
		}
		if f.ButtonRight(buttons, Button{Label: "Close", Key: "Escape"}) || f.Take("F1") {
			done()
		}
	})
}

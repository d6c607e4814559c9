package widget

import (
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Entry draws a field that edits a value in place. It reports the new text once Enter is pressed or the focus leaves.
// Escape discards the edit.
func (f *Frame) Entry(r canvas.Rect, value string, style FieldStyle) (typed string, changed bool) {
	field, typing := f.lastEntries[style.ID]
	if !typing {
		field = &Field{}
		field.Set(value)
		field.caret = 0 // so that a long value shows its start
	}
	if f.Focused(style.ID) && !typing {
		field.Set(value)
		field.SelectAll()
	}
	if f.Focused(style.ID) && f.Take("Escape") {
		field.Set(value)
		f.Focus("")
	}
	if f.Field(r, field, style) {
		f.Focus("")
	}
	if f.Focused(style.ID) {
		f.entries[style.ID] = field
		if !typing && field.Text() == value && f.Width(theme.Body, value) < r.W-20 {
			field.SelectAll() // a short value is usually typed afresh
		}
		return value, false
	}
	f.Busy = f.Busy || field.Text() != value
	return field.Text(), field.Text() != value
}

// Typing returns the field of the Entry with this id if it is being edited, and otherwise nil.
func (f *Frame) Typing(id string) *Field { return f.lastEntries[id] }

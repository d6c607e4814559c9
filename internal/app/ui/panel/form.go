package panel

import (
	"cmp"
	"strings"

	"hotwash/internal/app/editor"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// FormRowHeight is the height of a line of a form.
const FormRowHeight = 34.0

// Names returns a Suggest function that offers the names that contain the typed text. It offers none once the text
// matches a name exactly.
func Names(names ...string) func(string) []widget.Suggestion {
	return func(typed string) (all []widget.Suggestion) {
		for _, name := range names {
			if strings.EqualFold(name, typed) {
				return nil
			}
			if strings.Contains(strings.ToLower(name), strings.ToLower(typed)) {
				all = append(all, widget.Suggestion{Text: name, Label: name})
			}
		}
		return all
	}
}

// FormRow cuts one labelled field off the top of an area, and reports what was typed into it. The API's description of
// the field is its line of help.
func FormRow(
	f *widget.Frame,
	area *canvas.Rect,
	field editor.Field,
	style widget.FieldStyle,
) (typed string, changed bool) {
	whole := area.CutTop(FormRowHeight).Inset(theme.Pad, 2)
	row, ink := whole, theme.Text
	if field.Text == "" {
		ink = theme.Secondary
	}
	label := row.CutLeft(min(136, row.W*0.42))
	lines := f.Lines(theme.Small, field.Label(), label.W-4)
	label = label.Tall(14 * float64(min(2, len(lines))))
	for _, line := range lines[:min(2, len(lines))] {
		f.Left(label.CutTop(14), theme.Small, ink, line)
	}
	if f.Hover(whole) || f.Focused(style.ID) {
		f.Help = field.Label() + ": " + field.Doc
	}
	if field.Fixed {
		f.Left(row.Inset(10, 0), theme.Quote, theme.Secondary, cmp.Or(field.Text, "code"))
		return "", false
	}
	style.Below = true
	if field.Choices() != nil {
		style.Placeholder = f.Fit(theme.Body, strings.Join(field.Choices(), ", "), row.W-24)
		style.Suggest = func(typed string) []widget.Suggestion {
			if typed == field.Text {
				typed = "" // offer every choice until the user changes the text
			}
			return Names(field.Choices()...)(typed)
		}
	}
	return f.Entry(row, field.Text, style)
}

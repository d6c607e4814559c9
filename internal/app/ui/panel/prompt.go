package panel

import (
	"errors"
	"io/fs"
	"strings"

	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/text"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Prompt is a dialog that asks for one line of text. It stays open until its action succeeds or the user cancels.
type Prompt struct {
	title, verb, note, failure string
	field                      widget.Field
	do                         func(text string) error
}

// Ask opens the prompt. The verb labels the button that calls do with the typed text.
func (p *Prompt) Ask(title, verb, note, initial string, do func(text string) error) {
	*p = Prompt{title: title, verb: verb, note: note, do: do}
	p.field.Set(initial)
	p.field.SelectAll()
}

// Draw draws the prompt if it is open.
func (p *Prompt) Draw(f *widget.Frame) {
	if p.do == nil {
		return
	}
	f.Dialog(p.title, 720, 240, func(body, buttons *canvas.Rect) {
		if !f.Focused("button:Cancel") && !f.Focused("button:"+p.verb) {
			f.Focus("prompt")
		}
		entered := f.Field(body.CutTop(36), &p.field, widget.FieldStyle{ID: "prompt"})
		body.CutTop(theme.Gap)
		f.Paragraph(body, theme.Body, theme.Secondary, p.note)
		f.Paragraph(body, theme.Body, theme.Caution, p.failure)
		answered, yes := entered, true
		f.Answers(buttons, p.verb, "Cancel", func(said bool) { answered, yes = true, said })
		if !answered {
			return
		}
		var err error
		if yes {
			err = p.do(strings.TrimSpace(p.field.Text()))
		}
		switch {
		case errors.Is(err, fs.ErrExist):
			p.failure = "There is a file of that name already. Choose another."
		case err != nil:
			p.failure = text.Capital(err.Error())
		default:
			p.do = nil
			f.Focus("")
		}
	})
}

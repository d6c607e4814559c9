package panel

import (
	"strings"

	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/order"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// OrderStyle returns the style of a field in which an order is typed, and sets the line of help for it.
func OrderStyle(f *widget.Frame, id string, v *order.Vocabulary, text string) widget.FieldStyle {
	style := widget.FieldStyle{ID: id, Suggest: func(text string) []widget.Suggestion {
		var all []widget.Suggestion
		for _, c := range v.Complete(text) {
			all = append(all, widget.Suggestion{Text: c.Text + " ", Label: c.Adds, Note: c.Note})
		}
		return all
	}}
	if unclear := v.Unclear(text); unclear != nil {
		style.Question = "Is " + unclear.Pair + " a grid reference, or metres east and north?"
		style.Suggest = func(string) []widget.Suggestion {
			return []widget.Suggestion{
				{Text: unclear.AsGrid, Label: "grid " + unclear.Pair, Note: "by the numbers on the grid lines"},
				{Text: unclear.AsMetres, Label: unclear.Pair + " m", Note: "from the south-west corner"},
			}
		}
	}
	phrase := v.PhraseOf(text)
	if phrase != nil && f.Focused(id) {
		style.Hint = phrase.Usage()
		f.Help = phrase.Usage() + ": " + phrase.Help
	}
	return style
}

// WithPlace returns a partly typed order with a place added, or false if no place can go there.
func WithPlace(v *order.Vocabulary, text, place string) (string, bool) {
	text = strings.TrimSpace(text) + " " + place + " "
	_, err := v.Parse(text)
	return text, err == nil || len(v.Complete(text)) > 0
}

// Menu offers a few choices at a point of the screen.
type Menu struct {
	at          geom.Vec
	choices     []widget.Suggestion
	highlighted int // the index of the highlighted choice
}

// Show opens the menu.
func (m *Menu) Show(choices []widget.Suggestion, at geom.Vec) {
	*m = Menu{at: at, choices: choices}
}

// ShowOrders opens the menu with the orders that can be given about a place. Some may be unfinished.
func (m *Menu) ShowOrders(v *order.Vocabulary, place string, at geom.Vec) {
	var moves, others []widget.Suggestion
	for _, start := range v.Complete("") {
		words, fits := WithPlace(v, start.Text, place)
		if !fits {
			continue
		}
		choice := widget.Suggestion{Text: words, Label: strings.TrimSpace(words)}
		if _, err := v.Parse(words); err != nil { // the order needs more words, such as "from PLACE"
			completions := v.Complete(words)
			// The required continuation is listed after the optional ones.
			choice.Text = completions[len(completions)-1].Text + " "
			choice.Label = choice.Text + "…"
		}

		if strings.HasPrefix(choice.Text, "move to") {
			moves = append(moves, choice)
		} else {
			others = append(others, choice)
		}
	}
	m.Show(append(moves, others...), at) // the commonest order is the one that Enter gives
}

// Draw draws the menu if it is open, and calls choose with the text of a choice.
func (m *Menu) Draw(f *widget.Frame, choose func(text string)) {
	const rowH = 28.0
	n := len(m.choices)
	if n == 0 {
		return
	}
	box := canvas.Rect{H: rowH*float64(n) + 8}
	for _, c := range m.choices {
		box.W = max(box.W, f.Width(theme.Label, c.Label)+96)
	}
	box.X = min(m.at.X+8, f.Bounds().W-box.W-4)
	box.Y = max(0, min(m.at.Y+8, f.Bounds().H-box.H-32))

	pick := func(i int) {
		picked := m.choices[i].Text
		m.choices = nil
		choose(picked)
	}
	m.highlighted = (m.highlighted + n + f.Step("Up", "Down")) % n
	clickedAway := f.Pressed && !box.Contains(f.Mouse)
	switch {
	case f.Take("Enter"):
		pick(m.highlighted)
	case f.Take("Escape") || clickedAway:
		m.choices = nil
		f.Pressed = false
	}

	f.Above(box, func() {
		if len(m.choices) == 0 {
			return
		}
		rows := f.Popup(box)
		for i, c := range m.choices {
			if f.MenuRow(rows.CutTop(rowH), c, i == m.highlighted, "Enter") {
				pick(i)
			}
		}
	})
}

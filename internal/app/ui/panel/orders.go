package panel

import (
	"strings"

	"hotwash/internal/app/ui/widget"
	"hotwash/internal/model/order"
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

// AddressedStyle is OrderStyle for an order on the radio, which may begin with its unit's name and a phase.
func AddressedStyle(f *widget.Frame, id string, v *order.Vocabulary, typed string) widget.FieldStyle {
	start, rest := CutAddress(v, typed)
	style := OrderStyle(f, id, v, rest)
	forRest := style.Suggest
	style.Suggest = func(typed string) []widget.Suggestion {
		start, rest = CutAddress(v, typed)
		all := forRest(rest)
		for i := range all {
			all[i].Text = start + all[i].Text
		}
		if start != "" || rest == "" {
			return all
		}

		var units []widget.Suggestion
		for _, u := range v.Units {
			units = append(units, widget.Suggestion{Text: u.Text + ": ", Label: u.Text, Note: u.Kind})
		}
		return append(all, widget.Starting(units)(typed)...)
	}
	return style
}

// CutAddress splits what was typed into the order itself, and whatever says whom and when it is for.
func CutAddress(v *order.Vocabulary, typed string) (address, rest string) {
	_, rest, isNamed := v.Addressee(typed)
	if isNamed && rest == "" && !strings.HasSuffix(typed, " ") { // the name may not be finished
		return "", typed
	}
	_, rest = v.CutPhase(rest)
	return typed[:len(typed)-len(rest)], rest
}

// WithPlace returns a partly typed order with a place added, or false if no place can go there.
func WithPlace(v *order.Vocabulary, text, place string) (string, bool) {
	text = strings.TrimSpace(text) + " " + place + " "
	_, err := v.Parse(text)
	return text, err == nil || len(v.Complete(text)) > 0
}

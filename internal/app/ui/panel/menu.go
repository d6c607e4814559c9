package panel

import (
	"strings"

	"hotwash/internal/app/desk"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Menu offers a few choices at a point of the screen.
type Menu struct {
	at      geom.Vec
	title   string
	choices []widget.Suggestion
	// more holds the choices that take the place of these, if the user asks for more.
	more        []widget.Suggestion
	highlighted int
}

const moreChoices = "More orders…"

// Show opens the menu.
func (m *Menu) Show(choices []widget.Suggestion, at geom.Vec) {
	*m = Menu{at: at, choices: choices}
}

// ShowOffers opens the menu with some orders under a title, and with others a click further on. The text of an order
// that needs another place ends in a space.
func (m *Menu) ShowOffers(title string, first, rest []desk.Offer, at geom.Vec) {
	if len(first) == 0 {
		first, rest = rest, nil
	}
	*m = Menu{at: at, title: title, choices: choicesOf(first), more: choicesOf(rest)}
	if len(rest) > 0 {
		m.choices = append(m.choices, widget.Suggestion{Text: moreChoices, Label: moreChoices})
	}
}

func choicesOf(offers []desk.Offer) (choices []widget.Suggestion) {
	for _, o := range offers {
		choice := widget.Suggestion{Text: o.Text, Label: o.Text, Note: o.Note, Help: o.Help}
		if o.NeedsPlace {
			choice.Label = strings.TrimSpace(o.Text) + " …"
		}
		choices = append(choices, choice)
	}
	return choices
}

// Draw draws the menu if it is open, and calls choose with the text of a choice. A long list runs on in more columns.
func (m *Menu) Draw(f *widget.Frame, choose func(text string)) {
	const (
		rowH     = 28.0
		mostRows = 16
	)
	n := len(m.choices)
	if n == 0 {
		return
	}
	columnW := f.Width(theme.Caption, m.title) + 24
	for _, c := range m.choices {
		columnW = max(columnW, f.Width(theme.Label, c.Label)+f.Width(theme.Caption, c.Note)+88)
	}
	columns := (n + mostRows - 1) / mostRows
	rows := (n + columns - 1) / columns
	columnW = min(columnW, (f.Bounds().W-16)/float64(columns))

	box := canvas.Rect{W: columnW*float64(columns) + 8, H: rowH*float64(rows) + 8}
	titleH := 0.0
	if m.title != "" {
		titleH = 24
	}
	box.H += titleH
	box.X = min(m.at.X+8, f.Bounds().W-box.W-4)
	box.Y = max(0, min(m.at.Y+8, f.Bounds().H-box.H-32))
	m.takeKeys(f, box, choose)

	f.Above(box, func() {
		if len(m.choices) != n {
			return
		}
		inside := f.Popup(box)
		f.Left(inside.CutTop(titleH).Inset(theme.Gap, 0), theme.Caption, theme.Secondary, m.title)
		var column canvas.Rect
		for i, c := range m.choices {
			if i%rows == 0 {
				column = inside.CutLeft(columnW)
			}
			if f.MenuRow(column.CutTop(rowH), c, i == m.highlighted, "Enter") {
				m.pick(f, i, choose)
				return
			}
		}
	})
}

func (m *Menu) takeKeys(f *widget.Frame, box canvas.Rect, choose func(text string)) {
	n := len(m.choices)
	m.highlighted = (m.highlighted + n + f.Step("Up", "Down")) % n
	clickedAway := f.Pressed && !box.Contains(f.Mouse)
	switch {
	case f.Take("Enter"):
		m.pick(f, m.highlighted, choose)
	case f.Take("Escape") || clickedAway:
		m.choices = nil
		f.Pressed = false
	}
}

func (m *Menu) pick(f *widget.Frame, i int, choose func(text string)) {
	picked := m.choices[i].Text
	m.choices = nil
	f.Busy = true
	if picked == moreChoices {
		m.choices, m.highlighted = m.more, 0
		return
	}
	choose(picked)
}

package ask

import (
	"fmt"

	"hotwash/explain/facts"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Opened returns the facts of the table that is open, or nil.
func (p *Panel) Opened() []facts.Link {
	if !p.showsDetails || len(p.Answer.Rows) < 2 {
		return nil
	}
	return p.Answer.Rows
}

// drawDetails draws the button for an answer's measurements and its table, if it has either, and then the table.
func (p *Panel) drawDetails(f *widget.Frame, page *canvas.Rect) {
	a := p.Answer
	button := widget.Button{Label: "Details", Help: "Show the measurements, thresholds and lines of Lua."}
	switch {
	case p.showsDetails:
		button = widget.Button{Label: "Less", Help: "Show only the answer."}
	case a.Count > 1:
		button = widget.Button{Label: fmt.Sprintf("List all %d", a.Count), Help: "List them, and mark them on the map."}
	case len(a.Details) <= len(a.Answer):
		return
	}
	row := page.CutTop(34)
	if f.ButtonLeft(&row, button) {
		p.showsDetails = !p.showsDetails
	}
	page.CutTop(theme.Gap)

	for i, fact := range p.Opened() {
		p.drawFact(f, page, fact, i)
	}
	if more := a.Count - len(a.Rows); p.showsDetails && more > 0 {
		f.Left(page.CutTop(24), theme.Caption, theme.Secondary, fmt.Sprintf("And %d more", more))
	}
}

func (p *Panel) drawFact(f *widget.Frame, page *canvas.Rect, fact facts.Link, index int) {
	numbered := fmt.Sprintf("%d. %s", index+1, fact.Text)
	row := page.CutTop(f.Height(theme.Caption, numbered, page.W-timeW) + theme.Gap)
	if p.Claim == fact.Event {
		f.Round(row, 4, theme.Selected)
	}
	if f.Pressable(fmt.Sprint("fact:", index), row, "Go to this moment, and show it on the map.") {
		p.Claim = fact.Event
		p.Host.Seek(f, fact.Event)
	}
	row = row.Inset(0, theme.Gap/2)
	clock := row.CutLeft(timeW)
	f.Paragraph(&clock, theme.Caption, theme.Focus, fact.Event.Tick.String())
	f.Paragraph(&row, theme.Caption, theme.Text, numbered)
}

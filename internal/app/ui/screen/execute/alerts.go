package execute

import (
	"fmt"

	"hotwash/explain/facts"
	"hotwash/internal/app/desk"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// drawAlert cuts the most pressing alert off the top of an area.
func (s *Screen) drawAlert(f *widget.Frame, area *canvas.Rect) {
	const mostLines = 6
	if len(s.watch.Unseen) == 0 {
		return
	}
	alert := s.watch.Unseen[s.watch.MostPressing()]
	wordsH := min(f.Height(theme.Body, alert.Text, area.W-2*theme.Pad), mostLines*theme.Body.Leading())
	card := area.CutTop(wordsH+84).Inset(theme.Gap, 6)
	f.Round(card, 6, theme.Panel.Mix(theme.Caution, 0.12))
	f.Outline(card, 6, 1, theme.Caution)

	body := card.Inset(theme.Gap, 4)
	head := body.CutTop(26)
	theme.Warning(f.Canvas, head.CutLeft(18).Centre(), theme.Caution)
	head.CutRight(f.Right(head, theme.Figures, theme.Secondary, alert.Tick.String()))
	heading := string(alert.Concern)
	if alert.Unit != nil {
		heading += ": " + alert.Unit.Name
	}
	f.Left(head.Inset(6, 0), theme.Strong, theme.Caution, heading)

	buttons := body.CutBottom(32)
	f.Brief(body, theme.Body, theme.Text, alert.Text)
	s.drawAlertButtons(f, buttons, alert)
}

func (s *Screen) drawAlertButtons(f *widget.Frame, row canvas.Rect, alert desk.Alert) {
	onMap := func(key string) string { // in first person, the letters walk
		if s.inPerson {
			return ""
		}
		return key
	}
	seen := f.ButtonRight(&row, widget.Button{Label: "Seen", Key: onMap("A"), Help: "Take this alert away."})

	at, isPlaced := s.placeOf(alert)
	switch {
	case alert.Answer != "":
		answer := widget.Button{Label: text.Capital(alert.Answer), Key: onMap("Y"), Primary: true, Help: "Do so."}
		if f.ButtonRight(&row, answer) {
			s.transmit(f, "", alert.Answer, alert.Answer)
			seen = true
		}
	case isPlaced:
		show := widget.Button{Label: "Show", Key: onMap("S"), Help: "Select the unit, and find this on the map."}
		if f.ButtonRight(&row, show) {
			s.selectUnit(alert.Unit)
			s.view.Show(f, at)
		}
	}

	if others := len(s.watch.Unseen) - 1; others > 0 {
		f.Left(row, theme.Caption, theme.Secondary, fmt.Sprintf("+%d", others))
	}
	if seen {
		s.watch.Dismiss(s.watch.MostPressing())
	}
}

// placeOf returns where an alert is shown on the map: at its unit, unless it is about somewhere else.
func (s *Screen) placeOf(alert desk.Alert) (geom.Vec, bool) {
	isElsewhere := alert.Concern == desk.NewContact || alert.Concern == desk.Decision
	switch {
	case alert.At != nil && isElsewhere:
		return *alert.At, true
	case alert.Unit != nil:
		return facts.Subject{Unit: alert.Unit}.Centre(s.frame)
	}
	return geom.Vec{}, false
}

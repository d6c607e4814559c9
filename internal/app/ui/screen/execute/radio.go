package execute

import (
	"fmt"
	"strings"

	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// radio is the state of the radio log.
type radio struct{ filter int }

const (
	allMessages = iota
	onlyContacts
	onlySelected
)

// drawNet draws the phases, the go codes and the radio log.
func (s *Screen) drawNet(f *widget.Frame, area canvas.Rect) {
	f.Heading(&area, "Phases and go codes", "")
	now := -1
	if e := s.facts.Phases.Last(); e != nil {
		now = e.Body.(*event.Phase).Index
	}
	s.drawPhases(f, area.CutTop(38).Inset(theme.Pad, 0), now)
	s.drawCodes(f, &area, now)
	f.Rule(area)
	area.CutTop(4)
	row := f.Heading(&area, "Radio", "")
	s.filter = f.Choice(row.CutRight(190), "Which messages the log shows", s.filter, "All", "Contacts", "Unit")
	s.drawLog(f, area)
}

func (s *Screen) drawLog(f *widget.Frame, area canvas.Rect) {
	f.Log("radio", area, func(log *canvas.Rect) {
		for _, e := range s.facts.Radio {
			m := e.Body.(*event.Radio)
			if s.shows(m) {
				s.drawMessage(f, log, e.Tick, m)
			}
		}
	})
}

func (s *Screen) drawPhases(f *widget.Frame, area canvas.Rect, now int) {
	phases := s.plan.Phases
	width := area.W / float64(max(1, len(phases)))
	bars := area.CutTop(4)
	for i, p := range phases {
		bar := bars.CutLeft(width).Inset(2, 0)
		col := theme.Line
		ink := theme.Secondary
		if i < now {
			col = theme.Good
		} else if i == now {
			col, ink = theme.Focus, theme.Focus
		}
		f.Round(bar, 2, col)
		if len(phases) <= 4 {
			f.Centred(geom.V(bar.Centre().X, area.Y+14), theme.Small, ink, f.Fit(theme.Small, p.Name, width-4))
		} else if i == now {
			f.Left(area.Inset(2, 0), theme.Small, ink, fmt.Sprintf("%s, phase %d of %d", p.Name, i+1, len(phases)))
		}
	}
}

func (s *Screen) drawCodes(f *widget.Frame, area *canvas.Rect, now int) {
	var row canvas.Rect
	n := 0
	for i, p := range s.plan.Phases {
		for _, start := range p.Starts {
			if start.Code == "" {
				continue
			}
			n++
			if n%2 == 1 {
				row = area.CutTop(60).Inset(theme.Pad-4, 0)
			}
			s.drawCode(f,
				row.CutLeft((area.W-2*theme.Pad)/2+4).Inset(4, 0), start.Code, p.Name, fmt.Sprint("Ctrl+", n), i <= now,
			)
		}
	}
}

func (s *Screen) drawCode(f *widget.Frame, card canvas.Rect, code, phase, key string, begun bool) {
	card.H -= 10
	fill := theme.Raised.Mix(theme.Control, 0.5)
	ink := theme.Text
	note := "Starts " + phase
	if begun {
		fill = theme.Panel
		ink = theme.Secondary
		note = phase + " has begun"
	}
	f.Round(card, theme.Corner, fill)
	f.Outline(card, theme.Corner, 1, theme.Raised)

	inside := card.Inset(theme.Gap, 4)
	top := inside.CutTop(22)
	f.Left(inside, theme.Caption, theme.Secondary, note)
	if !begun {
		f.KeyCap(top.CutRight(f.KeyWidth(key)), key, theme.Secondary)
	}
	f.Left(top, theme.Code, ink, code)
	if begun {
		return
	}

	help := "Send " + code + ", which starts " + phase + " at once."
	if f.Pressable("codes:"+code, card, help) || f.Shortcut(key, "Send "+code) {
		s.sent = "go " + code
		if s.live.Order("", s.sent) != nil {
			s.propose(f, s.sent)
		}
	}
}

func (s *Screen) radioText() string {
	var text strings.Builder
	for _, e := range s.facts.Radio {
		text.WriteString(e.Body.(*event.Radio).Text)
	}
	return text.String()
}

func (s *Screen) shows(m *event.Radio) bool {
	switch {
	case s.filter == onlyContacts:
		return m.Kind == event.RadioContact || m.Kind == event.RadioCasualty
	case s.filter == onlySelected && s.selected.Unit != nil:
		from := s.facts.Unit(m.Unit)
		return from != nil && from.Top() == s.selected.Unit.Top()
	default:
		return true
	}
}

func (s *Screen) drawMessage(f *widget.Frame, log *canvas.Rect, at event.Tick, m *event.Radio) {
	const timeW = 56.0
	entry := log.CutTop(f.Height(theme.Body, m.Text, log.W-2*theme.Pad-timeW) + 30)
	if f.Hides(entry) {
		return
	}
	if m.At != nil && f.Hover(entry) {
		f.Fill(entry, theme.Card)
		f.Help = "Click to find this on the map."
	}
	typed := entry.Inset(theme.Pad, 5)
	stamp := typed.CutLeft(timeW)
	head := typed.CutTop(20)
	stamp.H = head.H
	f.Left(stamp, theme.Figures, theme.Focus, at.String())
	from := m.From
	col := theme.Friendly.Mix(theme.Text, 0.45)
	mark := head.CutRight(16).Centre()
	switch m.Kind {
	case event.RadioOrder:
		col = theme.Text
		if s.seat == nil || text.Same(from, s.seat.Name) || s.seat.Role == scenario.Opposing {
			from = "You"
		}
	case event.RadioTalk:
		col = theme.Focus
	case event.RadioContact:
		f.Polygon(theme.Diamond(mark, 6), theme.Enemy)
	case event.RadioCasualty:
		theme.Plus(f.Canvas, mark, theme.Caution)
	case event.RadioUnable:
		theme.Warning(f.Canvas, mark, theme.Caution)
	}
	if m.Lost > 0 && m.Kind != event.RadioOrder {
		head.CutRight(
			f.Right(head.Inset(4, 0), theme.Caption, theme.Caution, event.TickAt(m.Delay).Span()+" late") + theme.Gap,
		)
	}
	f.Left(head, theme.Label, col, from)
	f.Paragraph(&typed, theme.Body, theme.Text, m.Text)
	if m.At != nil && f.Click(entry) {
		s.view.Show(f, m.At.Vec)
	}
}

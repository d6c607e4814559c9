package execute

import (
	"fmt"
	"strings"

	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/scenario"
	"hotwash/internal/scene/look"
	"hotwash/internal/scene/paint"
	"hotwash/internal/spell"
	"hotwash/internal/ui/widget"
)

// radio is the state of the radio log.
type radio struct{ filter int }

const (
	allMessages = iota
	onlyContacts
	onlySelected
)

// drawNet draws the phases, the go codes and the radio log.
func (s *Screen) drawNet(f *widget.Frame, area paint.Rect) {
	f.Heading(&area, "Phases and go codes", "")
	now := -1
	if e := s.ledger.Phases.Last(); e != nil {
		now = e.Body.(*event.Phase).Index
	}
	s.drawPhases(f, area.CutTop(38).Inset(look.Pad, 0), now)
	s.drawCodes(f, &area, now)
	f.Rule(area)
	area.CutTop(4)
	row := f.Heading(&area, "Radio", "")
	s.filter = f.Choice(row.CutRight(190), "Which messages the log shows", s.filter, "All", "Contacts", "Unit")
	s.drawLog(f, area)
}

func (s *Screen) drawLog(f *widget.Frame, area paint.Rect) {
	f.Log("radio", area, func(log *paint.Rect) {
		for _, e := range s.ledger.Radio {
			if m := e.Body.(*event.Radio); s.shows(m) {
				s.drawMessage(f, log, e.Tick, m)
			}
		}
	})
}

func (s *Screen) drawPhases(f *widget.Frame, area paint.Rect, now int) {
	phases := s.plan.Phases
	width, bars := area.W/float64(max(1, len(phases))), area.CutTop(4)
	for i, p := range phases {
		bar, col, ink := bars.CutLeft(width).Inset(2, 0), look.Line, look.Secondary
		if i < now {
			col = look.Good
		} else if i == now {
			col, ink = look.Focus, look.Focus
		}
		if f.Round(bar, 2, col); len(phases) <= 4 {
			f.Centred(geom.V(bar.Centre().X, area.Y+14), look.Small, ink, f.Fit(look.Small, p.Name, width-4))
		} else if i == now {
			f.Left(area.Inset(2, 0), look.Small, ink, fmt.Sprintf("%s, phase %d of %d", p.Name, i+1, len(phases)))
		}
	}
}

func (s *Screen) drawCodes(f *widget.Frame, area *paint.Rect, now int) {
	var row paint.Rect
	n := 0
	for i, p := range s.plan.Phases {
		for _, start := range p.Starts {
			if start.Code == "" {
				continue
			}
			if n++; n%2 == 1 {
				row = area.CutTop(60).Inset(look.Pad-4, 0)
			}
			s.drawCode(f, row.CutLeft((area.W-2*look.Pad)/2+4).Inset(4, 0), start.Code, p.Name, fmt.Sprint("Ctrl+", n), i <= now)
		}
	}
}

func (s *Screen) drawCode(f *widget.Frame, card paint.Rect, code, phase, key string, begun bool) {
	card.H -= 10
	fill, ink, note := look.Raised.Mix(look.Control, 0.5), look.Text, "Starts "+phase
	if begun {
		fill, ink, note = look.Panel, look.Secondary, phase+" has begun"
	}
	f.Round(card, look.Corner, fill)
	f.Outline(card, look.Corner, 1, look.Raised)
	inside := card.Inset(look.Gap, 4)
	top := inside.CutTop(22)
	if f.Left(inside, look.Caption, look.Secondary, note); !begun {
		f.KeyCap(top.CutRight(f.KeyWidth(key)), key, look.Secondary)
	}
	f.Left(top, look.Code, ink, code)
	if !begun && (f.Pressable("codes:"+code, card, "Send "+code+", which starts "+phase+" at once.") || f.Shortcut(key, "Send "+code)) {
		if s.sent = "go " + code; s.live.Order("", s.sent) != nil {
			s.propose(f, s.sent)
		}
	}
}

func (s *Screen) radioText() string {
	var text strings.Builder
	for _, e := range s.ledger.Radio {
		text.WriteString(e.Body.(*event.Radio).Text)
	}
	return text.String()
}

func (s *Screen) shows(m *event.Radio) bool {
	switch from := s.ledger.Unit(m.Unit); s.filter {
	case onlyContacts:
		return m.Kind == event.RadioContact || m.Kind == event.RadioCasualty
	case onlySelected:
		return s.selected.Unit == nil || from != nil && from.Top() == s.selected.Unit.Top()
	}
	return true
}

func (s *Screen) drawMessage(f *widget.Frame, log *paint.Rect, at event.Tick, m *event.Radio) {
	const timeW = 56.0
	entry := log.CutTop(f.Height(look.Body, m.Text, log.W-2*look.Pad-timeW) + 30)
	if f.Hides(entry) {
		return
	}
	if m.At != nil && f.Hover(entry) {
		f.Fill(entry, look.Card)
		f.Help = "Click to find this on the map."
	}
	text := entry.Inset(look.Pad, 5)
	stamp, head := text.CutLeft(timeW), text.CutTop(20)
	stamp.H = head.H
	f.Left(stamp, look.Figures, look.Focus, at.String())
	from, col := m.From, look.Friendly.Mix(look.Text, 0.45)
	switch mark := head.CutRight(16).Centre(); m.Kind {
	case event.RadioOrder:
		if col = look.Text; s.seat == nil || spell.Same(from, s.seat.Name) || s.seat.Role == scenario.Opposing {
			from = "You"
		}
	case event.RadioTalk:
		col = look.Focus
	case event.RadioContact:
		f.Polygon(look.Diamond(mark, 6), look.Enemy)
	case event.RadioCasualty:
		look.Plus(f.Canvas, mark, look.Caution)
	case event.RadioUnable:
		look.Warning(f.Canvas, mark, look.Caution)
	}
	if m.Lost > 0 && m.Kind != event.RadioOrder {
		head.CutRight(f.Right(head.Inset(4, 0), look.Caption, look.Caution, event.TickAt(m.Delay).Span()+" late") + look.Gap)
	}
	f.Left(head, look.Label, col, from)
	f.Paragraph(&text, look.Body, look.Text, m.Text)
	if m.At != nil && f.Click(entry) {
		s.view.Show(f, *m.At)
	}
}

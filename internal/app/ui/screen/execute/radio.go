package execute

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/internal/app/desk"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// radio is the state of the radio log.
type radio struct {
	traffic desk.Traffic
	filter  int
	// guided counts the messages that the guide has been told of.
	guided int
}

const (
	allMessages = iota
	noRoutine
	onlyContacts
	onlySelected
)

// drawNet draws the phases, the go codes and the radio log.
func (s *Screen) drawNet(f *widget.Frame, area canvas.Rect) {
	f.Heading(&area, "Phases and go codes", "")
	now := s.progress.Phase
	s.drawPhases(f, area.CutTop(38).Inset(theme.Pad, 0), now)
	s.drawCodes(f, &area, now)
	f.Rule(area)
	area.CutTop(4)
	row := f.Heading(&area, "Radio", "")
	const help = "Which messages the log shows. Key leaves out read-backs and other routine"
	s.filter = f.Choice(row.CutRight(196), help, s.filter, "All", "Key", "Enemy", "Unit")
	s.drawLog(f, area)
}

func (s *Screen) drawLog(f *widget.Frame, area canvas.Rect) {
	f.Log("radio", area, func(log *canvas.Rect) {
		for _, entry := range s.traffic.Entries {
			if s.shows(entry) {
				s.drawMessage(f, log, entry)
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
		s.transmit(f, "", "go "+code, "go "+code)
	}
}

func (s *Screen) radioText() string {
	var text strings.Builder
	for _, e := range s.facts.Radio {
		text.WriteString(e.Body.(*event.Radio).Text)
	}
	return text.String()
}

func (s *Screen) shows(entry desk.Entry) bool {
	switch {
	case s.filter == noRoutine:
		return !desk.IsRoutine(entry.Radio)
	case s.filter == onlyContacts:
		return entry.Kind == event.RadioContact || entry.Kind == event.RadioCasualty
	case s.filter == onlySelected && s.selected.Unit != nil:
		return slices.ContainsFunc(entry.Messages(), func(m *event.Radio) bool {
			from := s.facts.Unit(m.Unit)
			return from != nil && from.Top() == s.selected.Unit.Top()
		})
	default:
		return true
	}
}

// wordEntry returns whom an entry of the log is from, and what it says.
func (s *Screen) wordEntry(entry desk.Entry) (from, words string) {
	isOwn := s.seat == nil || text.Same(entry.From, s.seat.Name) || s.seat.Role == scenario.Opposing
	switch {
	case entry.Kind == event.RadioOrder && isOwn:
		return order.CommandersCallSign + " (you)", entry.Text
	case entry.Kind == event.RadioReadBack && len(entry.Senders()) > 1:
		var signs []string
		for _, sender := range entry.Senders() {
			signs = append(signs, cmp.Or(s.force.CallSigns[sender], sender))
		}
		return strings.Join(signs, ", "), "Wilco."
	case entry.Kind == event.RadioContact && entry.Merged != nil:
		repeats := text.Count(len(entry.Merged), "earlier report")
		return s.force.Station(entry.From), fmt.Sprintf("%s (%s since %s)", entry.Text, repeats, entry.Began)
	}
	return s.force.Station(entry.From), entry.Text
}

func (s *Screen) drawMessage(f *widget.Frame, log *canvas.Rect, entry desk.Entry) {
	const timeW = 56.0
	from, words := s.wordEntry(entry)
	whole := log.CutTop(f.Height(theme.Body, words, log.W-2*theme.Pad) + 30)
	if f.Hides(whole) {
		return
	}
	if entry.At != nil && f.Hover(whole) {
		f.Fill(whole, theme.Card)
		f.Help = "Click to find this on the map."
	}

	body := whole.Inset(theme.Pad, 5)
	head := body.CutTop(20)
	f.Left(head.CutLeft(timeW), theme.Figures, theme.Focus, entry.Tick.String())
	ink := markMessage(f, head.CutRight(16).Centre(), entry.Kind)
	if entry.Lost > 0 && entry.Kind != event.RadioOrder {
		late := event.TickAt(entry.Delay).Span() + " late"
		head.CutRight(f.Right(head.Inset(4, 0), theme.Caption, theme.Caution, late) + theme.Gap)
	}
	f.Left(head, theme.Label, ink, from)
	f.Paragraph(&body, theme.Body, theme.Text, words)

	if entry.At != nil && f.Click(whole) {
		s.view.Show(f, entry.At.Vec)
	}
}

// markMessage draws the mark for a kind of message, if it has one, and returns the colour for its sender.
func markMessage(f *widget.Frame, at geom.Vec, kind event.RadioKind) canvas.Colour {
	switch kind {
	case event.RadioOrder:
		return theme.Text
	case event.RadioTalk, event.RadioMessage:
		return theme.Focus
	case event.RadioContact:
		f.Polygon(theme.Diamond(at, 6), theme.Enemy)
	case event.RadioCasualty:
		theme.Plus(f.Canvas, at, theme.Caution)
	case event.RadioUnable:
		theme.Warning(f.Canvas, at, theme.Caution)
	}
	return theme.Friendly.Mix(theme.Text, 0.45)
}

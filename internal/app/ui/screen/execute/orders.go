package execute

import (
	"hotwash/explain/facts"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/text"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

const orderField = "order"

// orderBox is the state of giving a fragmentary order.
type orderBox struct {
	field widget.Field
	menu  panel.Menu
	// refused is the text that could not be sent, and refusal is the reason.
	refused, refusal string
	// sent is the last order, shown until the exercise goes on and the radio repeats it.
	sent string
}

func (s *Screen) addressee() string {
	if s.selected.Unit == nil {
		return ""
	}
	return s.selected.Unit.Name
}

func (s *Screen) drawOrderBox(f *widget.Frame, area canvas.Rect) {
	row := area.Inset(theme.Pad, 12)
	to := widget.Button{Label: "To all", Help: "Select a unit on the left or on the map to order it alone."}
	name := s.addressee()
	if name != "" {
		to = widget.Button{
			Label: f.Fit(theme.Label, "To "+name, row.W/3),
			Help:  "Click to address the whole company instead.",
		}
	}
	if f.Button(row.CutLeft(f.ButtonWidth(to)), to) {
		s.selected = facts.Subject{}
	}
	s.drawDeckButton(f, &row)
	if !s.onDeck {
		s.drawViewButton(f, &row)
	}
	if !s.inPerson && !s.onDeck {
		hand := widget.Button{
			Label:   "By hand",
			Key:     "F2",
			Primary: s.steering,
			Help:    "Steer the selected unit, one of its men or a vehicle yourself.",
		}
		if f.ButtonRight(&row, hand) {
			s.steering = !s.steering
		}
	}
	send := widget.Button{
		Label:   "Send",
		Primary: true,
		Help:    "Send the order by radio. It replaces the unit's task until its next cell, or until you order \"resume\".",
	}
	pressed := f.Button(row.CutRight(60).Tall(theme.ControlHeight), send)
	style := panel.OrderStyle(f, orderField, s.plan.Vocabulary, s.field.Text())
	style.Placeholder = "Type an order, or point at a place"
	if s.paused && s.sent != "" {
		style.Placeholder = "\"" + s.sent + "\" goes out when you go on"
	} else {
		s.sent = ""
	}
	if s.field.Text() == s.refused {
		style.Problem = s.refusal
	}
	if f.Field(row.Inset(theme.Gap, 0), &s.field, style) || pressed {
		s.submit(f)
	}
	if f.Focused(orderField) && f.Take("Escape") {
		s.field.Set("")
		f.Focus("")
	}
	if f.Shortcut("/", "Type an order") {
		f.Focus(orderField)
	}
}

func (s *Screen) submit(f *widget.Frame) {
	if err := s.live.Order(s.addressee(), s.field.Text()); err != nil {
		s.refused = s.field.Text()
		s.refusal = text.Capital(err.Error()) + "."
		f.Focus(orderField)
		return
	}
	s.sent = s.field.Text()
	s.refusal = ""
	s.field.Set("")
	f.Focus("")
}

// propose puts an order into the box, for the trainee to finish or send.
func (s *Screen) propose(f *widget.Frame, text string) {
	s.field.Set(text)
	f.Focus(orderField)
}

func (s *Screen) clickPlace(f *widget.Frame, place string) {
	text, fits := panel.WithPlace(s.plan.Vocabulary, s.field.Text(), place)
	if fits {
		s.propose(f, text)
	} else {
		s.menu.ShowOrders(s.plan.Vocabulary, place, f.Mouse)
	}
}

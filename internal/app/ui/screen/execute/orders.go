package execute

import (
	"fmt"
	"strings"

	"hotwash/explain/facts"
	"hotwash/internal/app/desk"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

const (
	orderField = "order"
	// atOnce is the phase that an order is for, unless a cell of the matrix is being changed.
	atOnce = -1
)

// orderBox is the state of giving a fragmentary order.
type orderBox struct {
	field widget.Field
	menu  panel.Menu
	// forPhase is the phase whose cell the next order is written in, or atOnce.
	forPhase int
	// unfinished is an order from the menu that is waiting for one more place to be clicked.
	unfinished string
	// toAll is an order that names nobody, while the user is asked whether it is for everyone.
	toAll string
	// refusal is why the last order was not sent. It is shown until the field no longer holds refusedWith.
	refusal, refusedWith string
	// sent is the last order, shown until the exercise goes on and the radio repeats it.
	sent string
}

func (s *Screen) addressee() string {
	if s.selected.Unit == nil {
		return ""
	}
	return s.selected.Unit.Name
}

// selectUnit makes a unit, or with nil nobody, the one that the next order is for.
func (s *Screen) selectUnit(u *facts.Unit) {
	s.selected = facts.Subject{Unit: u}
	s.forPhase = atOnce
	s.unfinished = ""
	s.refusal = ""
}

// title says whom the next order is for, and when.
func (s *Screen) title() string {
	switch {
	case s.selected.Unit == nil:
		return "No unit"
	case s.forPhase != atOnce:
		return s.addressee() + " in " + s.plan.Phases[s.forPhase].Name
	}
	return s.force.Station(s.addressee())
}

func (s *Screen) drawOrderBox(f *widget.Frame, area canvas.Rect) {
	row := area.Inset(theme.Pad, 12)
	to := widget.Button{
		ID:    "addressee",
		Label: f.Fit(theme.Label, s.title(), row.W/3),
		Help:  "Whom the order is for. Select a unit, or begin with its name or call sign. Click to select none.",
	}
	if f.Button(row.CutLeft(f.ButtonWidth(to)), to) {
		s.selectUnit(nil)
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
	s.drawOrderField(f, row.Inset(theme.Gap, 0), pressed)
	s.drawPrompt(f, area)
}

func (s *Screen) drawOrderField(f *widget.Frame, area canvas.Rect, sendPressed bool) {
	style := panel.AddressedStyle(f, orderField, s.plan.Vocabulary, s.field.Text())
	style.Placeholder = "Type an order, or point at a place"
	if !s.paused {
		s.sent = ""
	}
	if s.field.Text() != s.refusedWith {
		s.refusal = ""
	}
	style.Problem = s.refusal

	if f.Field(area, &s.field, style) || sendPressed {
		s.give(f, s.field.Text())
	}
	if f.Focused(orderField) && f.Take("Escape") {
		s.field.SelectAll() // so that it is kept, and yet the next order replaces it
		s.refusal = ""
		f.Focus("")
	}
	if f.Shortcut("/", "Type an order") {
		f.Focus(orderField)
	}
}

// drawPrompt says, above the order box, why an order was not sent, what it still needs, or that it waits for the clock.
func (s *Screen) drawPrompt(f *widget.Frame, box canvas.Rect) {
	words, ink := s.refusal, theme.Caution
	switch {
	case s.unfinished != "":
		words, ink = text.Capital(s.unfinished)+"… Click the place, or press Escape.", theme.Focus
	case words == "" && s.sent != "":
		words, ink = text.Quote(s.sent)+" goes out when the clock runs again.", theme.Focus
	}
	if words == "" || f.Focused(orderField) {
		return
	}

	note := box.Inset(theme.Pad, 0)
	note.H = f.Height(theme.Body, words, note.W-2*theme.Gap) + 2*theme.Gap
	note.Y -= note.H + 4
	f.Round(note, theme.Corner, theme.Window)
	f.Outline(note, theme.Corner, 1, ink)
	f.Paragraph(new(note.Inset(theme.Gap, theme.Gap)), theme.Body, ink, words)
	if !f.Occupied() && f.Take("Escape") {
		s.unfinished = ""
		s.refusal = ""
		s.sent = ""
	}
}

// give sends an order, unless it would be refused. If it names nobody and is not by its nature for all, it asks first.
func (s *Screen) give(f *widget.Frame, typed string) {
	v := s.plan.Vocabulary
	_, rest, isNamed := v.Addressee(typed)
	phase, _ := v.CutPhase(rest)
	whole := typed
	if s.forPhase != atOnce && !isNamed && phase < 0 {
		whole = order.WordAmendment(s.plan.Phases[s.forPhase].Name, typed)
	}

	read, err := v.Address("", whole)
	namesNobody := err == nil && !isNamed && s.selected.Unit == nil && !s.leadsOneUnit()
	if namesNobody && !desk.IsForAll(read.Order) {
		s.toAll = typed
		return
	}
	s.transmit(f, s.addressee(), whole, typed)
}

// leadsOneUnit reports whether the user has a leader's seat, from which an order that names nobody is for his own unit.
func (s *Screen) leadsOneUnit() bool { return s.seat != nil && s.seat.Role == scenario.Leading }

// transmit puts an order on the radio, and empties the field if that is where it was typed. Otherwise it says what is
// wrong.
func (s *Screen) transmit(f *widget.Frame, unit, whole, typed string) {
	isInField := typed == s.field.Text()
	err := s.live.Try(unit, whole)
	if err == nil {
		err = s.live.Order(unit, whole)
	}
	if err != nil {
		s.refusal = "Not sent: " + strings.TrimSuffix(err.Error(), ".") + "."
		s.refusedWith = s.field.Text()
		if isInField {
			f.Focus(orderField)
		}
		return
	}

	s.sent = whole
	s.refusal = ""
	s.forPhase = atOnce
	if isInField {
		s.field.Set("")
		f.Focus("")
	}
}

func (s *Screen) confirmToAll(f *widget.Frame) {
	const question = "No unit is selected, so %s would go to all stations. To order one, select it or begin with its name."
	words := fmt.Sprintf(question, text.Quote(s.toAll))
	f.Confirm("Send it to everyone?", words, "Send to all", "Cancel", func(yes bool) {
		typed := s.toAll
		s.toAll = ""
		if yes {
			s.transmit(f, "", typed, typed)
		} else if typed == s.field.Text() {
			f.Focus(orderField)
		}
	})
}

// takeOffer gives an order from the menu, or waits for the place that it needs.
func (s *Screen) takeOffer(f *widget.Frame, choice string) {
	if strings.HasSuffix(choice, " ") {
		s.unfinished = choice
	} else {
		s.give(f, choice)
	}
}

// awaitsPlace reports whether a click on the map goes into an order that has been begun.
func (s *Screen) awaitsPlace() bool {
	return s.unfinished != "" || strings.HasSuffix(s.field.Text(), " ")
}

// clickSpot finishes an order with a spot, or offers orders about it in a menu.
func (s *Screen) clickSpot(f *widget.Frame, spot desk.Spot, menuAt geom.Vec) {
	if begun := s.unfinished; begun != "" {
		s.unfinished = ""
		s.give(f, begun+spot.Name)
		return
	}

	address, rest := panel.CutAddress(s.plan.Vocabulary, s.field.Text())
	if longer, fits := panel.WithPlace(s.plan.Vocabulary, rest, spot.Name); fits {
		s.field.Set(address + longer)
		f.Focus(orderField)
		return
	}
	s.refusal = ""
	first, others := s.force.Offers(s.ordered(), spot)
	s.menu.ShowOffers(s.title(), first, others, menuAt)
}

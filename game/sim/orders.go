package sim

import (
	"cmp"
	"slices"

	"hotwash/internal/model/event"
)

// CommanderName is who speaks on the radio for whoever gives a side its orders.
const CommanderName = "Commander"

// transmission is an order on its way to its unit.
type transmission struct {
	order   Order
	logged  event.ID
	heardAt event.Tick
}

// giveOrder logs an order, and sends it by radio unless it comes from the direct controls or is a landing officer's
// signal.
func (s *State) giveOrder(o Order, cause event.ID) {
	own := s.side(o.Side)
	logged := &event.Order{Text: o.Text, Source: o.Source, Side: o.Side, Unit: own.progress.UnitID(o.Unit), By: o.By}
	sent := transmission{order: o, logged: s.journal.Add(logged, cause), heardAt: s.Now()}
	if o.Source != event.FromControls && !o.IsSignal() {
		sent.heardAt += s.transmit(o, sent.logged)
	}
	own.unheard = append(own.unheard, sent)
}

// transmit logs an order as a message, and returns how long that takes to get through.
func (s *State) transmit(o Order, logged event.ID) event.Tick {
	var heldUp event.Tick
	var lost int
	if o.By == "" { // a leader who orders his own unit needs no radio
		heldUp, lost = s.side(o.Side).net.Transmit(s.rules.Roster.Find(o.Side, o.Unit))
	}
	s.journal.Add(&event.Radio{
		Side:  o.Side,
		From:  cmp.Or(o.By, CommanderName),
		Kind:  event.RadioOrder,
		Text:  cmp.Or(o.Unit, "All stations") + ": " + o.Text + ".",
		Delay: heldUp.Seconds(),
		Lost:  lost,
	}, logged)
	return heldUp
}

// hearOrders passes on the orders whose transmissions have arrived by now.
func (own *side) hearOrders(now event.Tick) {
	heard := func(t transmission) bool { return t.heardAt <= now }
	for _, t := range own.unheard {
		if heard(t) {
			own.progress.Interrupt(t.order.Addressed, t.logged, t.order.Source == event.FromControls)
		}
	}
	own.unheard = slices.DeleteFunc(own.unheard, heard)
}

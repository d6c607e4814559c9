package lookup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file answers what a unit waited for, and for how long.

// halt is a time in which a unit was kept from going on.
type halt struct {
	ledger.Span
	unit *facts.Unit
	// because follows "it waited".
	because string
}

// haltsOf lists a party's: waits that were ordered, times between orders, and steps that could not start.
func (d *Desk) haltsOf(party ledger.Party) (all []halt) {
	const worthTelling = 15 * event.Second
	last := map[*facts.Unit]*ledger.Row{}
	for _, r := range d.Ledger.Select(ledger.Filter{Deed: ledger.Task, By: party}, d.At) {
		order := d.Cause(r.Task.Created)
		if _, isOrdered := order.BodyOrNil().(*event.Order); !isOrdered {
			continue
		}
		idleFrom := r.Unit.Created.Tick
		if before := last[r.Unit]; before != nil {
			idleFrom = before.Until(r.Start())
		}
		all = append(all, halt{ledger.Span{From: idleFrom, To: r.Start()}, r.Unit, d.awaited(order)})
		if r.Task.Name == "wait" || r.Task.Name == "hold" {
			span := ledger.Span{From: r.Start(), To: r.Until(d.At)}
			all = append(all, halt{span, r.Unit, "because it was ordered to " + r.Task.Text})
		}
		all = append(all, d.heldSteps(r.Task, r.Unit)...)
		last[r.Unit] = r
	}
	return slices.DeleteFunc(all, func(h halt) bool { return h.To-h.From < worthTelling })
}

// awaited says what an order had to wait for.
func (d *Desk) awaited(order *event.Event) string {
	for _, id := range order.Evidence {
		began := d.Event(id)
		phase, isPhase := began.BodyOrNil().(*event.Phase)
		if !isPhase {
			continue
		}
		d.Cite(began)
		said := fmt.Sprintf("for the %s phase, which began %s", phase.Name, phase.Reason)
		if cause := d.Cause(began); cause != nil && d.TaskOf(cause) != nil {
			slowest := d.TaskOf(cause).Root()
			said += fmt.Sprintf("; the last was %s, %s", slowest.State(cause.Tick).Unit.Name, slowest.Doing)
		}
		return said
	}
	return "for an order"
}

// heldSteps lists the times for which the steps of a task were held up by something that they needed.
func (d *Desk) heldSteps(t *facts.Task, u *facts.Unit) (all []halt) {
	for _, e := range t.Decisions.Until(d.At) {
		decision := narrate.DecisionOf(e)
		isItsTurn := func(c event.Check) bool { return c.Condition == event.UnitFree }
		needs := slices.DeleteFunc(slices.Clone(narrate.Deciding(decision)), isItsTurn)
		followsOn := t.Name == "reorganise" || t.Name == "consolidate" // it waits only for the fight to be over
		if decision.Choice == event.OptionWait && len(needs) > 0 && t.Depth <= 1 && !followsOn {
			until := d.At
			if started := t.State(d.At).Started; started != nil {
				until = started.Tick
			} else if t.State(d.At).Status.Ended() {
				break
			}
			because := fmt.Sprintf("to %s, because %s", t.Text, d.Words.FullList(needs, u.Short()))
			all = append(all, halt{ledger.Span{From: e.Tick, To: until}, u, because})
			break
		}
	}
	for _, step := range t.Steps {
		all = append(all, d.heldSteps(step, u)...)
	}
	return all
}

func (d *Desk) waits(l question.Lookup) string {
	const most = 3
	party := l.By.WithSide(d.Own)
	halts := slices.DeleteFunc(d.haltsOf(party), func(h halt) bool {
		return l.Span != nil && (h.From > l.Span.To || h.To < l.Span.From) || l.Place != nil && !d.wasAt(h, l.Place)
	})
	if l.At != nil && d.justBegun(party) != nil {
		return "" // whoever decided on that has the reason
	}
	if len(halts) == 0 && l.Place != nil {
		return narrate.Sentences(d.arrival(l), d.interruptions(party))
	}
	if len(halts) == 0 {
		return d.interruptions(party)
	}

	slices.SortStableFunc(halts, func(a, b halt) int { return cmp.Compare(b.To-b.From, a.To-a.From) })
	halts = halts[:min(len(halts), most)]
	slices.SortStableFunc(halts, func(a, b halt) int { return cmp.Compare(a.From, b.From) })
	var said []string
	if _, sent := d.visitor(l.Clause); sent != nil && l.Want == question.WantWhy {
		said = append(said, d.course(sent), d.interruptions(party))
	}
	for _, h := range halts {
		const waited = "%s waited %s, from %s to %s, %s"
		said = append(said, fmt.Sprintf(waited, d.unitName(h.unit), (h.To-h.From).Span(), h.From, h.To, h.because))
	}
	return sentences(said)
}

// justBegun returns the task or the drill that a party took up in the last few seconds, or nil.
func (d *Desk) justBegun(party ledger.Party) *ledger.Row {
	const lately = 15 * event.Second
	for _, names := range [][]string{nil, haltingDrills} {
		rows := d.Ledger.Select(ledger.Filter{Deed: ledger.Task, By: party, Tasks: names}, d.At)
		if len(rows) > 0 && rows[len(rows)-1].Start() >= d.At-lately {
			return rows[len(rows)-1]
		}
	}
	return nil
}

// haltingDrills lists those for which a unit stops what it is doing.
var haltingDrills = []string{"react to contact", "break contact", "go to ground", "tend the wounded"}

// interruptions lists the drills for which a party broke off what it was doing, or is empty.
func (d *Desk) interruptions(party ledger.Party) string {
	drills := d.Ledger.Select(ledger.Filter{Deed: ledger.Task, By: party, Tasks: haltingDrills}, d.At)
	if drills == nil {
		return ""
	}
	const most = 4
	return "it broke off " + listed(drills, most, func(r *ledger.Row) string {
		return fmt.Sprintf("at %s to %s", r.Start(), r.Task.Text)
	})
}

// wasAt reports whether a unit waited at a place, or to do something there.
func (d *Desk) wasAt(h halt, place *terrain.Place) bool {
	at, present := facts.Subject{Unit: h.unit}.Centre(d.FrameAt((h.From + h.To) / 2))
	next := h.unit.Duty(min(d.At, h.To+2*event.Second))
	return present && ledger.IsNear(place, at) || next != nil && strings.Contains(next.Root().Text, place.Name)
}

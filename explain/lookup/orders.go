package lookup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
)

// This file answers about the plan, its phases, and the orders that were given.

// plan gives a side's, or one unit's part in it.
func (d *Desk) plan(l question.Lookup) string {
	if l.By.Side == d.enemy() && d.Tracks == nil {
		return "that will not be known until the review"
	}
	if cmp.Or(l.By.Side, d.Own) == event.Red {
		return cmp.Or(Outline(d.Header.RedPlan, l.By), "he had no plan")
	}
	outline := cmp.Or(Outline(d.Header.BluePlan, l.By), "the plan gave "+l.By.WithSide(d.Own).Name+" no task")
	if l.By.People != nil {
		return outline
	}
	return narrate.Sentences(d.MissionParagraph(), outline)
}

// Outline words a plan phase by phase, as far as it concerns a party. It is empty if it does not.
func Outline(plan order.Matrix, party ledger.Party) string {
	var said []string
	for i, phase := range plan.Phases {
		var orders []string
		for _, row := range plan.Rows {
			u := party.Who.Unit
			isMeant := u == nil || strings.HasPrefix(u.Name, row.Unit) || strings.HasPrefix(row.Unit, u.Name) ||
				strings.Contains(row.MadeOf, u.Name)
			if i < len(row.Cells) && row.Cells[i] != "" && isMeant {
				orders = append(orders, row.Unit+" was to "+row.Cells[i])
			}
		}
		if orders != nil {
			starts := cmp.Or(phase.Starts, "when ready")
			said = append(said, fmt.Sprintf("in %s (%s), %s", phase.Name, starts, strings.Join(orders, "; ")))
		}
	}
	return sentences(said)
}

func (d *Desk) intent(question.Lookup) string {
	return narrate.Sentences(d.Header.ParagraphPart("Intent"), d.MissionParagraph())
}

func (d *Desk) organisation(l question.Lookup) string {
	party := l.By.WithSide(d.Own)
	if u := party.Who.Unit; u != nil {
		return narrate.Sentences(cmp.Or(d.makeUp(u), d.forceOf(party)), d.leadership(l))
	}
	var said []string
	for _, unit := range d.unitsIn(party) {
		said = append(said, d.makeUp(unit.Who.Unit))
	}
	return narrate.Sentences(d.forceOf(party), sentences(said), d.vehiclesOf(party))
}

func (d *Desk) ordersTo(party ledger.Party) []*ledger.Row {
	return d.Ledger.Select(ledger.Filter{Deed: ledger.Order, By: party}, d.At)
}

// orders lists those that a party was given.
func (d *Desk) orders(l question.Lookup) string {
	if l.IsOfHigher {
		return d.messages(l)
	}
	party := l.Subject().WithSide(d.Own)
	rows := only(d.ordersTo(party), func(r *ledger.Row) bool { return d.spanOf(l.Clause).Holds(r.Start()) })
	if rows == nil {
		return fmt.Sprintf("%s was given no orders%s", party.Name, bounds(l.Clause, d.At))
	}
	rows = d.likeliest(rows, l.Words)
	if l.Pick == "last" {
		rows = rows[len(rows)-1:]
	}
	d.show(rows...)
	if u := party.Who.Unit; u != nil && l.At != nil && u.Duty(d.At) != nil {
		return narrate.Sentences(d.listOfOrders(rows[len(rows)-1:]), d.Progress(u.Duty(d.At), u))
	}
	return d.listOfOrders(rows)
}

func (d *Desk) listOfOrders(rows []*ledger.Row) string {
	const most = 5
	var said []string
	units := groupBy(rows, d.doerOf)
	for _, g := range units[:min(len(units), most)] {
		said = append(said, g.name+" was ordered to "+listed(g.rows, most, func(r *ledger.Row) string {
			return fmt.Sprintf("%s at %s", text.Quote(r.Event.Body.(*event.Order).Text), r.Start())
		}))
	}
	return sentences(said)
}

// fragos lists the orders that were not in the plan, and any change of task from higher headquarters.
func (d *Desk) fragos(l question.Lookup) string {
	side := ledger.SideParty(cmp.Or(l.By.Side, d.Own))
	given := only(d.ordersTo(side), func(r *ledger.Row) bool {
		return r.Event.Body.(*event.Order).Source != event.FromPlan && d.spanOf(l.Clause).Holds(r.Start())
	})
	retasked := d.retaskings(side)
	d.show(slices.Concat(given, retasked)...)
	if l.IsOfHigher && retasked != nil {
		return d.quotes(retasked)
	}
	if retasked == nil {
		d.rule(given != nil)
	}
	return narrate.Sentences(cmp.Or(d.listOfOrders(given), "no order was given beyond the plan"), d.quotes(retasked))
}

// retaskings lists the messages in which higher headquarters gave a side a task, or took one away.
func (d *Desk) retaskings(side ledger.Party) []*ledger.Row {
	return d.messagesOf(side, func(m *event.Radio) bool {
		return m.Claim != nil && (m.Claim.Assigns != "" || m.Claim.Cancels != "")
	})
}

func (d *Desk) phases(l question.Lookup) string {
	side := cmp.Or(l.By.Side, d.Own)
	rows := d.Ledger.Select(ledger.Filter{Deed: ledger.Phase, By: ledger.SideParty(side)}, d.At)
	nameOf := func(r *ledger.Row) string { return r.Event.Body.(*event.Phase).Name }
	length := func(r *ledger.Row) event.Tick { return r.Until(d.At) - r.Start() }
	if i := slices.IndexFunc(rows, func(r *ledger.Row) bool { return nameOf(r) == l.Phase }); i >= 0 {
		r := rows[i]
		d.show(r)
		lasted := fmt.Sprintf("it lasted %s, until %s", length(r).Span(), r.Until(d.At))
		return narrate.Sentences(narrate.Clauses(d.when(rows[i:]), d.lastToBeReady(r.Event)), lasted)
	}
	if len(rows) == 0 {
		return "no phase had begun"
	}

	d.show(rows...)
	all := "the phases were " + listed(rows, mostNamed, func(r *ledger.Row) string {
		return fmt.Sprintf("%s (%s to %s, %s)", nameOf(r), r.Start(), r.Until(d.At), length(r).Span())
	})
	byLength := func(a, b *ledger.Row) int { return cmp.Compare(length(a), length(b)) }
	r, superlative := slices.MaxFunc(rows, byLength), "longest"
	switch l.Pick {
	case "longest", "most":
	case "shortest", "least":
		r, superlative = slices.MinFunc(rows, byLength), "shortest"
	default:
		return all
	}
	d.aside(all)
	const was = "%s was the %s, at %s, from %s to %s"
	return fmt.Sprintf(was, nameOf(r), superlative, length(r).Span(), r.Start(), r.Until(d.At))
}

// lastToBeReady names the task whose end let a phase begin, or is empty.
func (d *Desk) lastToBeReady(began *event.Event) string {
	cause := d.Cause(began)
	if cause == nil || d.TaskOf(cause) == nil {
		return ""
	}
	slowest := d.TaskOf(cause).Root()
	return fmt.Sprintf("the last was %s, %s", slowest.State(cause.Tick).Unit.Name, slowest.Doing)
}

// codeWord says when one was given, and what came of it.
func (d *Desk) codeWord(l question.Lookup) string {
	given := d.ordersToGo(l.Code)
	d.rule(given != nil)
	if given == nil {
		return narrate.Sentences(l.Code+" was never given", d.phases(l))
	}
	return narrate.Sentences(fmt.Sprintf("the commander gave %s at %s", l.Code, given[0].Start()), d.phases(l))
}

func (d *Desk) ordersToGo(code string) []*ledger.Row {
	isIt := func(r *ledger.Row) bool { return text.Same(r.Event.Body.(*event.Order).Text, "go "+code) }
	return d.Ledger.Select(ledger.Filter{Deed: ledger.Order, Keep: isIt}, d.At)
}

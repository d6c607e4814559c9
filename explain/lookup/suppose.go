package lookup

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file makes a what-if into changes to blue's orders. Whoever holds the review runs it.

// Change is some orders to add, and the ids of some to withdraw.
type Change struct {
	Add      []Order    `json:"add,omitempty"`
	Withdraw []event.ID `json:"withdraw,omitempty"`
}

// Order is one that would be given by radio, at a time in seconds. With no unit it is to everyone.
type Order struct {
	T    float64 `json:"t"`
	Unit string  `json:"unit,omitempty"`
	Text string  `json:"text"`
}

// wording is how a sort of task or of fire is ordered, and how long before an assault that usually is.
type wording struct {
	format string
	ahead  event.Tick
}

var wordings = map[string]wording{
	"assault":       {format: "attack %s"},
	"counterattack": {format: "counterattack %s"},
	"withdraw":      {format: "withdraw to %s"},
	"defend":        {format: "defend %s"},
	"move":          {format: "move to %s"},
	"breach":        {format: "breach %s"},
	"support":       {format: "suppress %s", ahead: 5 * event.Minute},
	"isolate":       {format: "isolate %s", ahead: 5 * event.Minute},
	"observe":       {format: "recon %s", ahead: 10 * event.Minute},

	string(ledger.Bomb):  {format: "fire 12 rounds on %s", ahead: 3 * event.Minute},
	string(ledger.Smoke): {format: "smoke %s", ahead: event.Minute},
}

// HowToSuppose says what a what-if needs, to be made into orders.
const HowToSuppose = "To have a what-if run, name a unit, a task, a place and a time, " +
	`as in "what if 2nd Platoon had attacked the Mill at 5:00?", or use F4 or hotwash whatif.`

func (d *Desk) suppose(l question.Lookup) Reply {
	const onlyOurs = "A what-if changes only blue's orders, once the run is over."
	if d.Tracks == nil || l.By.Side == event.Red {
		return Reply{Text: onlyOurs}
	}
	if already := d.alreadySo(l); already != "" {
		return Reply{Text: already}
	}
	change := d.changeFor(l)
	if change.Add == nil && change.Withdraw == nil {
		return Reply{Text: HowToSuppose, IsForTheCoach: true}
	}

	var said []string
	for _, id := range change.Withdraw {
		given := d.Event(id)
		d.Cite(given)
		said = append(said, fmt.Sprintf("withdraw %s, of %s", text.Quote(given.Body.(*event.Order).Text), given.Tick))
	}
	for _, o := range change.Add {
		const tell = "at %s, tell %s %s"
		said = append(said, fmt.Sprintf(tell, event.TickAt(o.T), cmp.Or(o.Unit, "everyone"), text.Quote(o.Text)))
	}
	return Reply{Text: "the changed orders: " + narrate.Clauses(said...), Change: &change}
}

// alreadySo says that two places were ordered taken in the order that a what-if asks for, or is empty.
func (d *Desk) alreadySo(l question.Lookup) string {
	if len(l.Places) != 2 || l.Link == "" {
		return ""
	}
	one, other := d.firstOrderTo(l.Sort, l.Places[0]), d.firstOrderTo(l.Sort, l.Places[1])
	if one == nil || other == nil || one.Start() < other.Start() != (l.Link == question.Before) {
		return ""
	}
	return "that is the order in which it was done: " + d.listOfOrders([]*ledger.Row{one, other})
}

func (d *Desk) changeFor(l question.Lookup) (change Change) {
	switch {
	case l.Code != "" && (l.At != nil || l.IsNegated):
		change.withdraw(d.ordersToGo(l.Code)...)
		if !l.IsNegated {
			change.Add = []Order{{T: l.At.Seconds(), Text: "go " + l.Code}}
		}
	case l.Deed == ledger.Task && l.IsNegated:
		change.withdraw(d.ordersBehind(l.Clause)...)
	case l.Deed == ledger.Task && len(l.Places) == 2 && l.By.People == nil:
		return d.exchanged(l)
	case !l.IsNegated:
		return d.added(l)
	}
	return change
}

func (c *Change) withdraw(orders ...*ledger.Row) {
	for _, r := range orders {
		c.Withdraw = append(c.Withdraw, r.Event.ID)
	}
}

// ordersBehind lists the orders that blue's commander gave for a clause's tasks.
func (d *Desk) ordersBehind(c question.Clause) []*ledger.Row {
	c.By = c.By.WithSide(event.Blue)
	var causes []*event.Event
	for _, r := range d.taskRows(c) {
		causes = append(causes, d.Cause(r.Task.Created))
	}
	isBehind := func(r *ledger.Row) bool { return slices.Contains(causes, r.Event) && r.Unit != nil }
	return d.Ledger.Select(ledger.Filter{Deed: ledger.Order, Keep: isBehind}, d.At)
}

func (d *Desk) firstOrderTo(sort string, place *terrain.Place) *ledger.Row {
	c := tasksOf(sort)
	c.Place = place
	if orders := d.ordersBehind(c); orders != nil {
		return orders[0]
	}
	return nil
}

// exchanged gives the orders for two places at each other's times.
func (d *Desk) exchanged(l question.Lookup) (change Change) {
	one, other := d.firstOrderTo(l.Sort, l.Places[0]), d.firstOrderTo(l.Sort, l.Places[1])
	if one == nil || other == nil {
		return change
	}
	again := func(r *ledger.Row, at event.Tick) Order {
		return Order{T: at.Seconds(), Unit: r.Unit.Name, Text: r.Event.Body.(*event.Order).Text}
	}
	change.withdraw(one, other)
	change.Add = []Order{again(one, other.Start()), again(other, one.Start())}
	return change
}

// added makes one new order. What the question leaves unsaid is taken from the order that it replaces, or else from the
// first assault.
func (d *Desk) added(l question.Lookup) (change Change) {
	sort := l.Sort
	if l.Means != nil {
		sort = string(l.Means[0])
	}
	how, isKnown := wordings[sort]
	if !isKnown {
		return change
	}

	place, unit, at := l.Place, l.By.Who.Unit, event.Tick(0)
	like := tasksOf("assault")
	like.By, like.Place = l.Instead.WithSide(event.Blue), place
	assaults := d.taskRows(like)
	if assaults == nil && l.Means != nil { // nobody got so far, so it is for the last move
		assaults = d.taskRows(tasksOf("move"))
		slices.Reverse(assaults)
	}
	if assaults != nil {
		named, _ := d.Header.Map.Find(assaults[0].Task.Target)
		place = cmp.Or(place, named)
		at = max(0, assaults[0].Start()-how.ahead)
		if l.Means != nil || sort == "assault" {
			unit = cmp.Or(unit, assaults[0].Unit.Top())
		}
	}
	if place == nil || unit == nil {
		return change
	}

	replaced := l.Clause
	replaced.Place = place
	if !l.Instead.IsAnyone() {
		replaced.By = l.Instead
	}
	if orders := d.ordersBehind(replaced); l.Deed == ledger.Task && orders != nil {
		if l.At == nil && l.Instead.IsAnyone() {
			return change // it was so ordered, and the question changes nothing that an order can say
		}
		change.withdraw(orders[0])
	}
	if l.At != nil {
		at = *l.At
	}
	seconds := (at / event.Second * event.Second).Seconds()
	change.Add = []Order{{T: seconds, Unit: unit.Name, Text: fmt.Sprintf(how.format, place.Spoken)}}
	return change
}

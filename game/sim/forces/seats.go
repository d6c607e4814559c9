package forces

import (
	"errors"
	"fmt"
	"slices"

	"hotwash/ai/knowledge"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
)

// SoldierOf returns the soldier whom a seat can be in first person, or zero.
func (r *Roster) SoldierOf(seat scenario.Seat) event.EntityID {
	switch seat.Role {
	case scenario.Commanding:
		return r.Trainee()
	case scenario.Leading:
		return event.EntityID(1 + slices.IndexFunc(r.People, func(p Recruit) bool { return comesFrom(p, seat) }))
	case scenario.Opposing:
		return r.opponent()
	default:
		return 0
	}
}

// opponent returns red's commander, or else the first of its people who is there from the start, or zero.
func (r *Roster) opponent() event.EntityID {
	var id event.EntityID
	for i, p := range r.People {
		f := p.Force
		if f.Side != event.Red {
			continue
		}
		presentOnFoot := f.Platform == nil && !f.Late
		if f.Kind == scenario.Commander || presentOnFoot && id == 0 {
			id = event.EntityID(i + 1)
		}
	}
	return id
}

// Allows says why a seat may not give an order to its side, if it may not.
func (r *Roster) Allows(seat scenario.Seat, o order.Addressed) error {
	switch {
	case seat.Role == scenario.Observing:
		return errors.New("an observer gives no orders")
	case seat.Role != scenario.Leading:
		return nil
	case slices.ContainsFunc(o.Commands, isTheCommandersAlone) || o.IsSignal():
		return errors.New("only the commander sends go codes and signals, starts phases and reports to higher")
	case !r.leads(seat, r.Find(event.Blue, o.Unit)):
		return fmt.Errorf("%s can order only its own units", seat.Name)
	}
	return nil
}

func isTheCommandersAlone(c order.Command) bool {
	return c.Task == order.Go || c.Task == order.StartPhase || c.Task == order.Sitrep
}

// leads reports whether a unit is a leader's to order. A plan may regroup his squads, and he keeps whatever is led by
// one of his own people, with all that has been put under it.
func (r *Roster) leads(seat scenario.Seat, u *knowledge.Unit) bool {
	for ; u != nil && u.Echelon != event.Company; u = u.Parent {
		people := u.People()
		if len(people) > 0 && comesFrom(r.People[people[0]-1], seat) {
			return true
		}
	}
	return false
}

func comesFrom(p Recruit, seat scenario.Seat) bool {
	return p.Force.Side == event.Blue && p.Force.Name == seat.Name
}

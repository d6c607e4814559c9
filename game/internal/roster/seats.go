package roster

import (
	"errors"
	"fmt"
	"slices"

	"hotwash/internal/event"
	"hotwash/internal/order"
	"hotwash/internal/scenario"
)

// SoldierOf returns the soldier whom a seat can be in first person, or zero.
func (r *Roster) SoldierOf(seat scenario.Seat) (id event.EntityID) {
	switch seat.Role {
	case scenario.Commanding:
		return r.Trainee()
	case scenario.Leading:
		if u := r.Find(event.Blue, seat.Name); u != nil && len(u.People()) > 0 {
			return u.People()[0]
		}
	case scenario.Opposing:
		for i, p := range r.People {
			if f := p.Force; f.Side == event.Red && (f.Kind == scenario.Commander || id == 0 && f.Model == nil && !f.Late) {
				id = event.EntityID(i + 1)
			}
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
	case slices.ContainsFunc(o.Commands, func(c order.Command) bool { return c.Task == order.Go }) || o.IsSignal():
		return errors.New("only the commander sends go codes and signals")
	case !slices.Contains(r.Find(event.Blue, seat.Name).All(), r.Find(event.Blue, o.Unit)):
		return fmt.Errorf("%s can order only its own units", seat.Name)
	}
	return nil
}
